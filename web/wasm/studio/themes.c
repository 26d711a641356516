/* What the studio shows of a pack's theme. */
#include "studio/themes.h"

#include "base/base64.h"
#include "calls.h"
#include "loopwright/sheet.h"

lw_status web_add_assets(const web_call *call, int first, lw_pack *pack) {
    for (int i = first; i + 1 < call->arg_count; i += 2) {
        lw_span bytes = web_span(call, i + 1);
        lw_status status =
            lw_pack_add_asset(pack, web_text(call, i), bytes.at, bytes.size, call->error);
        LW_TRY(lw_explain(status, call->error, "%s", web_text(call, i)));
    }
    return LW_OK;
}

lw_status web_theme_lines(web_call *call) {
    lw_pack *pack;
    LW_TRY(web_pack(call, 0, &pack));
    lw_json *json = call->json;
    lw_json_array(json, NULL);
    lw_theme_line line;
    for (int i = 0; (line = lw_pack_theme_line(pack, i)).key; i++) {
        lw_json_object(json, NULL);
        lw_json_string(json, "key", line.key);
        lw_json_string(json, "subject", line.subject);
        lw_json_string(json, "value", line.value);
        lw_json_string(json, "options", line.options);
        lw_json_bool(json, "names_file", line.names_file);
        lw_json_bool(json, "is_held",
                     line.names_file && lw_pack_asset(pack, line.value, &(size_t){0}));
        lw_json_int(json, "line", line.line);
        lw_json_end_object(json);
    }
    lw_json_end_array(json);
    lw_pack_destroy(pack);
    return LW_OK;
}

lw_status web_pack_assets(web_call *call) {
    lw_pack *pack;
    LW_TRY(web_pack(call, 0, &pack));
    lw_json_array(call->json, NULL);
    for (int i = 1; i < call->arg_count; i++) {
        size_t size;
        const void *bytes = lw_pack_asset(pack, web_text(call, i), &size);
        lw_buffer text = {0};
        lw_base64_encode(bytes, size, &text);
        web_answer_text(call, lw_buffer_take(&text));
    }
    lw_json_end_array(call->json);
    lw_pack_destroy(pack);
    return LW_OK;
}

static void write_sprites(web_call *call, const lw_sheet *sheet) {
    lw_json_array(call->json, "sprites");
    for (int i = 0; i < lw_sheet_count(sheet); i++) {
        lw_json_array(call->json, NULL);
        lw_json_string(call->json, NULL, lw_sheet_id(sheet, i));
        web_answer_text(call, lw_sprite_svg(sheet, i));
        lw_json_end_array(call->json);
    }
    lw_json_end_array(call->json);
}

static void write_kinds(lw_json *json, const lw_registry *registry) {
    lw_json_array(json, "kinds");
    for (int i = 0; i < lw_registry_count(registry); i++) {
        const lw_kind *kind = lw_registry_kind(registry, i);
        lw_json_object(json, NULL);
        lw_json_string(json, "name", kind->name);
        lw_json_string(json, "category", lw_category_name(kind->category));
        lw_json_end_object(json);
    }
    lw_json_end_array(json);
}

static lw_status write_survey(web_call *call, const lw_theme *theme, const lw_registry *registry) {
    lw_sheet *sheet;
    LW_TRY(lw_sheet_create_themed(registry, theme, &sheet, call->error));
    lw_json *json = call->json;
    lw_json_object(json, NULL);
    write_sprites(call, sheet);
    lw_sheet_destroy(sheet);
    write_kinds(json, registry);
    lw_json_object(json, "colours");
    for (int role = 0; role < LW_COLOUR_ROLES; role++) {
        lw_json_uint(json, lw_colour_role_name(role), lw_theme_colour(theme, role));
    }
    lw_json_end_object(json);
    lw_json_array(json, "sounds");
    for (int i = 0; lw_sound_name(i); i++) {
        lw_json_string(json, NULL, lw_sound_name(i));
    }
    lw_json_end_array(json);
    lw_json_string(json, "sheet", theme->sprites);
    lw_json_array(json, "faults");
    for (int i = 0; i < theme->fault_count; i++) {
        lw_json_error(json, NULL, &theme->faults[i]);
    }
    lw_json_end_array(json);
    lw_json_end_object(json);
    return LW_OK;
}

static lw_status survey(web_call *call, lw_pack *pack) {
    lw_span first = web_span(call, 1);
    if (first.size) {
        LW_TRY(lw_pack_set_level_text(pack, 0, first.at, call->error));
    }
    LW_TRY(web_add_assets(call, 2, pack));
    lw_theme *theme;
    lw_status status = lw_theme_load(pack, call->registry, &theme, call->error);
    if (!theme) {
        return status;
    }
    lw_draft *draft = NULL;
    lw_draft_read(call->registry, first.at, first.size, &draft, NULL);
    status = write_survey(call, theme, draft ? lw_draft_registry(draft) : call->registry);
    lw_draft_destroy(draft);
    lw_theme_destroy(theme);
    return status;
}

/* The pack comes as it was written, so that faults have its own lines' numbers. */
lw_status web_theme_survey(web_call *call) {
    lw_pack *pack;
    LW_TRY(web_pack(call, 0, &pack));
    lw_status status = survey(call, pack);
    lw_pack_destroy(pack);
    return status;
}

lw_status web_our_sprites(web_call *call) {
    lw_json_string(call->json, NULL, lw_sprite_sheet());
    return LW_OK;
}
