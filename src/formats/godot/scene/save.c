#include "formats/godot/scene/save.h"

#include "formats/godot/header.h"

#include <stdlib.h>

bool lw_tscn_wants(const lw_tscn_save *save, lw_cell cell, const lw_piece *lacking, lw_stamp stamp,
                   lw_stamp replaced) {
    const lw_import *import = &save->level.import;
    bool wants = lw_same_piece(lw_stamp_on(stamp, lacking->layer), lacking);
    for (int i = 0; wants && i < stamp.count; i++) {
        const lw_piece *piece = stamp.pieces[i];
        wants = lw_same_piece(piece, lw_piece_or_void(save->target, cell, piece->layer)) &&
                (lw_piece_is(piece, LW_TILE) || !lw_import_has(import, cell, piece) ||
                 lw_stamp_on(replaced, piece->layer));
    }
    for (int i = 0; wants && i < replaced.count; i++) {
        wants = lw_stamp_on(stamp, replaced.pieces[i]->layer) ||
                replaced.pieces[i] == lw_import_under(import, stamp);
    }
    return wants;
}

/* What the scene already does comes before what only its mapping says can be done. */
static lw_status put(lw_tscn_save *save, lw_cell cell, const lw_piece *lacking) {
    lw_status status = lw_tscn_nodes_move(save, cell, lacking);
    for (int is_usual = 1; status == LW_NO && is_usual >= 0; is_usual--) {
        status = lw_tile_edits_put(save, cell, lacking, is_usual);
        status = status == LW_NO ? lw_tscn_nodes_add(save, cell, lacking, is_usual) : status;
    }
    return status != LW_NO
               ? status
               : lw_fail(
                     save->error, LW_E_UNSUPPORTED,
                     "no tile, node to copy or rule named by a scene's res:// path gives '%s' at "
                     "(%d, %d), so the scene was left as it is",
                     lacking->text, cell.x, cell.y);
}

static bool has_changed(const lw_tscn_save *save, lw_cell was, lw_cell cell) {
    const lw_import *import = &save->level.import;
    return !lw_same_piece(lw_piece_or_void(import->draft, was, import->ground->layer),
                          lw_piece_or_void(save->target, cell, import->ground->layer));
}

static lw_status complete_cell(lw_tscn_save *save, lw_cell was, lw_cell cell) {
    lw_import *import = &save->level.import;
    for (const lw_piece *lacking; (lacking = lw_import_lacks(import, save->target, cell));) {
        LW_TRY(put(save, cell, lacking));
    }
    /* Where the game draws its floor, new floor is drawn, though the level reads the same without.
     */
    lw_status status = has_changed(save, was, cell) &&
                               !lw_import_painted(import, cell.x, cell.y, import->ground->layer)
                           ? lw_tile_edits_put(save, cell, import->ground, true)
                           : LW_OK;
    return status == LW_NO ? LW_OK : status;
}

static lw_status write_map(lw_tscn_save *save, lw_cell shift) {
    lw_tscn_level *level = &save->level;
    lw_import *import = &level->import;
    save->shift = shift;
    level->corner = lw_cell_at(level->corner.x - shift.x, level->corner.y - shift.y);
    LW_TRY(lw_links_find(save->target, &save->pairs, save->error));
    LW_TRY(lw_tile_edits_start(save));
    LW_TRY(lw_tscn_nodes_start(save));
    LW_TRY(lw_import_size(import, lw_draft_width(save->target), lw_draft_height(save->target)));
    LW_TRY(lw_tscn_paint(level));
    LW_TRY(lw_tscn_nodes_change_in_place(save));
    for (int y = 0; y < import->height; y++) {
        for (int x = 0; x < import->width; x++) {
            LW_TRY(complete_cell(save, lw_cell_at(x - shift.x, y - shift.y), lw_cell_at(x, y)));
        }
    }
    lw_tile_edits_write(save);
    for (size_t i = 0; i < save->placement_count; i++) {
        const lw_placement *placement = &save->placements[i];
        LW_TRY(lw_tscn_node_blame(placement->piece->node, lw_placement_write(save, placement)));
    }
    return LW_OK;
}

static lw_status write_text(lw_tscn_save *save, const lw_source *source, const lw_draft *draft,
                            lw_buffer *text) {
    LW_TRY(lw_tscn_level_read(&save->level, source, NULL, save->error));
    save->patch = lw_patch_for(&save->level.scene.project);
    const lw_draft *was = save->level.import.draft;
    lw_cell shift;
    LW_TRY(lw_align_draft(draft, was, &save->target, &shift, save->error));
    if (lw_draft_width(was) == lw_draft_width(save->target) &&
        lw_draft_height(was) == lw_draft_height(save->target) &&
        lw_mapping_has_size(source->mapping)) {
        shift = lw_cell_at(0, 0);
    }
    if ((shift.x || shift.y) && lw_mapping_has_size(source->mapping)) {
        return lw_fail(save->error, LW_E_UNSUPPORTED,
                       "with a 'size:', a scene's board starts at its origin, so it can be resized "
                       "only on the right and below; the scene was left as it is");
    }
    LW_TRY(lw_header_write(&save->patch, &save->level.scene.root->object, was, save->target));
    LW_TRY(write_map(save, shift));
    LW_TRY(lw_sections_write(save));
    return lw_patch_finish(&save->patch, text);
}

static void release(lw_tscn_save *save) {
    for (size_t i = 0; i < save->layer_count; i++) {
        free(save->layers[i].slots);
    }
    free((void *)save->spares);
    free(save->recipes);
    free(save->placements);
    free(save->pairs.items);
    lw_patch_release(&save->patch);
    lw_tscn_level_release(&save->level);
}

lw_status lw_tscn_write(const lw_source *previous, const lw_draft *draft, char **text,
                        lw_error *error) {
    lw_tscn_save save = {.error = error};
    lw_buffer written = {0};
    *text = NULL;
    lw_status status = write_text(&save, previous, draft, &written);
    /* After a failed allocation, a refusal may be about text that was never made. */
    status = save.patch.failed ? lw_fail_memory(error) : status;
    status = lw_linked_files_verdict(&save.level.scene.project.files, status);
    release(&save);
    if (status == LW_OK) {
        status = lw_check_saved(lw_tscn_reader, previous, &written, save.target,
                                !lw_mapping_has_size(previous->mapping), text, error);
    }
    lw_draft_destroy(save.target);
    lw_buffer_release(&written);
    return status;
}

lw_cell lw_tscn_to_target(const lw_tscn_save *save, lw_cell on_grid) {
    return lw_cell_at(on_grid.x - save->level.corner.x, on_grid.y - save->level.corner.y);
}

bool lw_tscn_keeps(const lw_tscn_save *save, lw_cell cell, lw_stamp stamp) {
    const lw_import *import = &save->level.import;
    /* Floor stays under whatever is put on it. */
    if (stamp.count == 1 && stamp.pieces[0] == import->ground) {
        return lw_draft_stack(save->target, cell).count > 0;
    }
    return lw_import_keeps(import, lw_cell_at(cell.x - save->shift.x, cell.y - save->shift.y),
                           save->target, cell, stamp);
}
