/* Every call that the page can make. NAME is the function `web_NAME`, and has its types in the
 * `Calls` interface of src/core/calls.ts. */
#ifndef WEB_CALLS_H
#define WEB_CALLS_H

#include "call.h"

/* clang-format off */
#define WEB_CALLS(X) \
    X(wear) X(reword) X(sheet) X(sprite_svg) X(look_sprites) X(game_frame) \
    X(preview) X(game_open) X(game_close) X(game_restart) X(game_seek) X(game_play) X(game_path) \
    X(game_ask) X(game_routine) X(hint) X(par) X(medals) X(game_pack) X(save_win) X(save_draft) \
    X(save_merge) X(game_pass_time) X(game_undo) \
    X(save_review) X(save_record) X(save_standing) X(share_write) X(share_unsolved) X(share_read) \
    X(log_add) X(log_about) X(log_find) WEB_STUDIO_CALLS(X)

/* An exported game leaves these out, and with them all the code that only they reach. */
#ifdef WEB_GAME_ONLY
#define WEB_STUDIO_CALLS(X)
#else
#define WEB_STUDIO_CALLS(X) \
    X(theme_lines) X(theme_survey) X(pack_assets) X(our_sprites) \
    X(folder_open) X(folder_ask) X(mapping_check) \
    X(playtest) X(export_game) X(export_verdicts) \
    X(palette) X(editor_open) X(editor_close) X(editor_edit) \
    X(editor_copy) X(editor_ruleset) X(editor_brush) X(editor_cell) X(glance) X(level_name) \
    X(pack_arrange) X(intend) X(still_wins) X(any_win) X(collection_source) \
    X(collection_outline) X(collection_bundle) X(collection_save) X(collection_add) X(colour_mark)
#endif
/* clang-format on */

#define WEB_DECLARE(name) lw_status web_##name(web_call *call);
WEB_CALLS(WEB_DECLARE)

/* Any other name is a request to the service, which the exported game leaves out too. */
lw_status web_request(web_call *call, const char *name);

#endif
