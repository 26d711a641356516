/* Arranging a pack: its text goes in, and comes back changed. */
#include "calls.h"
#include "loopwright/pack.h"
#include "studio/themes.h"

#include <string.h>

/* The arguments after the level are `enough` and then the levels. */
static lw_status set_needs(lw_pack *pack, int level, const web_call *call) {
    int levels[LW_MAX_NEEDS + 1];
    lw_needs needs = {levels, 0, (int)web_int(call, 3)};
    while (needs.count <= LW_MAX_NEEDS && web_span(call, 4 + needs.count).size) {
        levels[needs.count] = (int)web_int(call, 4 + needs.count);
        needs.count++;
    }
    return lw_pack_set_needs(pack, level, needs, call->error);
}

/* As a game by itself. */
static lw_status keep_level(lw_pack *pack, int kept, lw_error *error) {
    for (int level = lw_pack_about(pack).level_count - 1; level >= 0; level--) {
        LW_TRY(level == kept ? LW_OK : lw_pack_remove_level(pack, level, error));
    }
    return lw_pack_set_optional(pack, 0, false, error);
}

static lw_status arrange_theme(lw_pack *pack, const web_call *call) {
    const char *edit = web_text(call, 1);
    if (strcmp(edit, "setTheme") == 0) {
        return lw_pack_set_theme(pack, web_text(call, 2), web_text(call, 3), web_text(call, 4),
                                 call->error);
    }
    if (strcmp(edit, "assets") == 0) {
        return web_add_assets(call, 2, pack);
    }
    if (strcmp(edit, "dropAssets") == 0) {
        lw_pack_drop_assets(pack);
    } else if (strcmp(edit, "clearTheme") == 0) {
        lw_pack_clear_theme(pack);
    } else if (*edit) {
        return lw_fail(call->error, LW_E_UNKNOWN_NAME, "there is no edit '%s'", edit);
    }
    return LW_OK;
}

static lw_status arrange(lw_pack *pack, const web_call *call) {
    const char *edit = web_text(call, 1);
    int first = (int)web_int(call, 2);
    int second = (int)web_int(call, 3);
    lw_error *error = call->error;
    if (strcmp(edit, "set") == 0) {
        return lw_pack_set(pack, web_text(call, 2), web_text(call, 3), error);
    }
    if (strcmp(edit, "addChapter") == 0) {
        return lw_pack_add_chapter(pack, first, web_text(call, 3), error);
    }
    if (strcmp(edit, "setChapter") == 0) {
        return lw_pack_set_chapter(pack, first, web_text(call, 3), web_text(call, 4), error);
    }
    if (strcmp(edit, "moveChapter") == 0) {
        return lw_pack_move_chapter(pack, first, second, error);
    }
    if (strcmp(edit, "removeChapter") == 0) {
        return lw_pack_remove_chapter(pack, first, error);
    }
    if (strcmp(edit, "addLevel") == 0) {
        return lw_pack_add_level(pack, first, (int)web_int(call, 4), web_text(call, 3), NULL,
                                 error);
    }
    if (strcmp(edit, "renameLevel") == 0) {
        return lw_pack_rename_level(pack, first, web_text(call, 3), error);
    }
    if (strcmp(edit, "moveLevel") == 0) {
        return lw_pack_move_level(pack, first, second, (int)web_int(call, 4), error);
    }
    if (strcmp(edit, "removeLevel") == 0) {
        return lw_pack_remove_level(pack, first, error);
    }
    if (strcmp(edit, "setOptional") == 0) {
        return lw_pack_set_optional(pack, first, second, error);
    }
    if (strcmp(edit, "setNeeds") == 0) {
        return set_needs(pack, first, call);
    }
    if (strcmp(edit, "keepLevel") == 0) {
        return keep_level(pack, first, error);
    }
    if (strcmp(edit, "setStory") == 0) {
        return lw_pack_set_level_story(pack, first, web_text(call, 3), web_text(call, 4), error);
    }
    if (strcmp(edit, "texts") == 0) {
        for (int i = 0; i < lw_pack_about(pack).level_count; i++) {
            const char *text = web_text(call, 2 + i);
            LW_TRY(lw_pack_set_level_text(pack, i, *text ? text : NULL, error));
        }
        return LW_OK;
    }
    return arrange_theme(pack, call);
}

lw_status web_pack_arrange(web_call *call) {
    lw_pack *pack;
    LW_TRY(web_pack(call, 0, &pack));
    lw_status status = arrange(pack, call);
    char *written = lw_pack_write(pack, true);
    call->json->out.failed |= !written;
    lw_json_object(call->json, NULL);
    lw_json_string(call->json, "text", written);
    lw_json_pack(call->json, "outline", pack);
    lw_error fault;
    lw_json_string(call->json, "order_fault",
                   lw_pack_check_order(pack, &fault) == LW_OK ? NULL : fault.message);
    lw_json_end_object(call->json);
    lw_free(written);
    lw_pack_destroy(pack);
    return status;
}
