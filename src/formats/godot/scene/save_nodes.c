/* Chooses the node for a piece: the one that was there, one that is no longer wanted elsewhere, or
 * a new one like the scene's others. */
#include "formats/godot/scene/save.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SPARES_LOOKED_AT = 256 };

/* The scene that a rule names by its path, or by a name of one that the file already lists. */
static const char *scene_named(const lw_tscn_save *save, const lw_mapping_rule *rule) {
    if (strncmp(rule->name, "res://", 6) == 0) {
        return strstr(rule->name, ".tscn") ? rule->name : NULL;
    }
    for (const lw_section *section = save->level.scene.project.tres.header->next;
         section && lw_section_is_external(section); section = section->next) {
        const char *path = lw_section_attribute(section, "path");
        if (path && strstr(path, ".tscn") &&
            (lw_span_is(lw_span_of(lw_file_name(path)), rule->name) ||
             lw_span_is(lw_file_stem(path), rule->name))) {
            return path;
        }
    }
    return NULL;
}

static lw_status recipe_for(lw_tscn_save *save, const lw_mapping_layer *layer,
                            const lw_mapping_rule *rule, lw_tscn_node_recipe **recipe) {
    for (size_t i = 0; i < save->recipe_count; i++) {
        *recipe = &save->recipes[i];
        if ((*recipe)->rule == rule) {
            return LW_OK;
        }
    }
    if (!LW_RESERVE(save->recipes, save->recipe_capacity, save->recipe_count + 1)) {
        return lw_fail_memory(save->error);
    }
    *recipe = &save->recipes[save->recipe_count++];
    **recipe =
        (lw_tscn_node_recipe){layer, rule, .scene = scene_named(save, rule), .next_number = 1};
    return LW_OK;
}

/* The best example has the least that is particular to it, such as being hidden. */
static int peculiarity(const lw_tscn_node *node) {
    int count = node->is_own ? 0 : 1 << 20;
    for (const lw_assignment *set = node->is_own ? node->object.section->properties : NULL; set;
         set = set->next) {
        count += !lw_span_equals(set->name, "position");
    }
    return count;
}

static lw_status add_recipes(lw_tscn_save *save, const lw_mapping_layer *layer,
                             const lw_mapping_rule *first) {
    lw_tscn_node_recipe *recipe;
    for (const lw_mapping_rule *rule = first; rule; rule = rule->next) {
        LW_TRY(rule->count ? recipe_for(save, layer, rule, &recipe) : LW_OK);
    }
    return LW_OK;
}

/* A pair's name may stay while its other end changes, so each end is placed again. */
static bool is_linked(const lw_tscn_save *save, const lw_tscn_piece *piece) {
    return lw_rule_reads(piece->rule, LW_OPTION_PAIR) &&
           lw_links_partner(&save->pairs, save->target, lw_tscn_to_target(save, piece->cell)).x >=
               0;
}

lw_status lw_tscn_nodes_start(lw_tscn_save *save) {
    for (lw_tscn_piece *piece = save->level.pieces; piece; piece = piece->next) {
        const lw_tscn_node *node = piece->node;
        lw_tscn_node_recipe *recipe;
        LW_TRY(recipe_for(save, piece->layer, piece->rule, &recipe));
        if ((node->is_own || node->scene) && !node->parent->piece &&
            (!recipe->example.node || peculiarity(node) < peculiarity(recipe->example.node))) {
            recipe->example = *piece;
            recipe->scene = node->scene;
            recipe->layer = piece->layer;
        }
        piece->is_dropped =
            !lw_tscn_keeps(save, lw_tscn_to_target(save, piece->cell), piece->stamp) ||
            is_linked(save, piece);
        if (!LW_RESERVE(save->spares, save->spare_capacity, save->spare_count + 1)) {
            return lw_fail_memory(save->error);
        }
        save->spares[save->spare_count] = piece;
        save->spare_count += piece->is_dropped;
    }
    for (const lw_mapping_layer *layer = save->level.mapping->layers; layer; layer = layer->next) {
        if (layer->layout == LW_LAYOUT_NODES) {
            LW_TRY(add_recipes(save, layer, layer->rules));
            LW_TRY(add_recipes(save, layer, save->level.mapping->rules));
        }
    }
    return LW_OK;
}

/* Finds the stamp that `piece`'s rule can put on the cell, turning it as little as will do. */
static lw_status fit(lw_tscn_save *save, lw_cell cell, const lw_piece *lacking,
                     lw_tscn_piece *piece) {
    lw_draft *draft = save->level.import.draft;
    bool turns = lw_rule_turns(piece->rule) && !piece->layer->cell;
    lw_stack wanted = lw_stack_or_void(save->target, cell);
    lw_stamp stamp = {0};
    for (int i = 0; i < wanted.count; i++) {
        if (lw_rule_part(piece->rule, wanted.pieces[i]->kind) && stamp.count < LW_STAMP_PIECES) {
            lw_stamp_add(&stamp, wanted.pieces[i]);
        }
    }
    if (!lw_tscn_wants(save, cell, lacking, stamp, (lw_stamp){0})) {
        return LW_NO;
    }
    for (int more = 0; more < (turns ? 4 : 1); more++) {
        lw_turn turn = {(piece->turn.quarters + more) % 4, piece->turn.mirror};
        lw_stamp plain = stamp;
        LW_TRY(turns ? lw_stamp_turn(draft, lw_turn_undone(turn), &plain, save->error) : LW_OK);
        if (lw_rule_fits(piece->rule, (lw_stack){plain.pieces, plain.count}, &(lw_stamp){0})) {
            piece->cell = lw_cell_at(cell.x + save->level.corner.x, cell.y + save->level.corner.y);
            piece->stamp = stamp;
            piece->turn = turn;
            piece->is_dropped = false;
            return LW_OK;
        }
    }
    return LW_NO;
}

static lw_status place(lw_tscn_save *save, lw_placement placement) {
    if (!LW_RESERVE(save->placements, save->placement_capacity, save->placement_count + 1)) {
        return lw_fail_memory(save->error);
    }
    save->placements[save->placement_count++] = placement;
    return lw_import_put(&save->level.import, lw_tscn_to_target(save, placement.piece->cell),
                         placement.piece->stamp);
}

static lw_status take_spare(lw_tscn_save *save, size_t index, lw_tscn_piece fitted) {
    lw_placement placement = {save->spares[index], *save->spares[index], false};
    *placement.piece = fitted;
    save->spares[index] = save->spares[--save->spare_count];
    return place(save, placement);
}

lw_status lw_tscn_nodes_change_in_place(lw_tscn_save *save) {
    for (size_t i = save->spare_count; i-- > 0;) {
        lw_tscn_piece piece = *save->spares[i];
        lw_cell cell = lw_tscn_to_target(save, piece.cell);
        const lw_piece *wanted =
            lw_piece_or_void(save->target, cell, lw_stamp_top(piece.stamp)->layer);
        lw_status status =
            wanted && wanted->kind && !lw_import_has(&save->level.import, cell, wanted)
                ? fit(save, cell, wanted, &piece)
                : LW_NO;
        LW_TRY(status == LW_OK ? take_spare(save, i, piece) : status == LW_NO ? LW_OK : status);
    }
    return LW_OK;
}

lw_status lw_tscn_nodes_move(lw_tscn_save *save, lw_cell cell, const lw_piece *lacking) {
    lw_tscn_piece best = {0};
    size_t best_index = 0;
    int least_cost = 0;
    for (size_t i = 0, seen = 0; i < save->spare_count && seen < SPARES_LOOKED_AT; i++) {
        const lw_tscn_piece *spare = save->spares[i];
        lw_tscn_piece piece = *spare;
        lw_status status =
            lw_rule_part(spare->rule, lacking->kind) ? fit(save, cell, lacking, &piece) : LW_NO;
        LW_TRY(status == LW_NO ? LW_OK : status);
        /* One that comes from another scene can be moved but not removed, so it goes first. */
        int cost = (spare->node->is_own << 20) + (!lw_same_stamp(spare->stamp, piece.stamp) << 18) +
                   abs(spare->cell.x - piece.cell.x) + abs(spare->cell.y - piece.cell.y);
        if (status == LW_OK && (!seen++ || cost < least_cost)) {
            best = piece;
            best_index = i;
            least_cost = cost;
        }
    }
    return best.node ? take_spare(save, best_index, best) : LW_NO;
}

/* Named as Godot names a copy. */
static lw_status make_node(lw_tscn_save *save, lw_tscn_node_recipe *recipe, lw_tscn_node *parent,
                           lw_tscn_node **node) {
    const lw_tscn_node *example = recipe->example.node;
    lw_span stem = example ? lw_tscn_node_stem(example) : lw_file_stem(recipe->scene);
    char name[96];
    do {
        int number = recipe->next_number++;
        snprintf(name, sizeof name, "%.*s%.0d", LW_SHOWN(stem), number > 1 ? number : 0);
        for (char *mark; (mark = strpbrk(name, ".:@/\"%"));) {
            *mark = '_';
        }
    } while (lw_tscn_node_at(parent, lw_span_of(name)));
    LW_TRY(lw_tscn_add(&save->level.scene, parent, name, recipe->scene, node));
    (*node)->is_new = true;
    if (example && example->is_own) {
        (*node)->object.base = &example->object;
        (*node)->object.script = example->object.script;
    } else if ((*node)->is_opaque) {
        return lw_fail(save->error, LW_E_MISSING,
                       "%s was not found, so the scene was left as it is", recipe->scene);
    }
    return LW_OK;
}

lw_status lw_tscn_nodes_add(lw_tscn_save *save, lw_cell cell, const lw_piece *lacking,
                            bool needs_example) {
    lw_tscn_level *level = &save->level;
    for (size_t i = 0; i < save->recipe_count; i++) {
        lw_tscn_node_recipe *recipe = &save->recipes[i];
        const lw_tscn_node *example = recipe->example.node;
        lw_tscn_node *parent =
            example ? example->parent
                    : lw_tscn_node_at(level->scene.root, lw_span_of(recipe->layer->property));
        lw_placement added = {.is_new = true};
        added.was = example && example->is_own
                        ? recipe->example
                        : (lw_tscn_piece){NULL, recipe->layer, .rule = recipe->rule};
        lw_tscn_piece piece = added.was;
        lw_status status = parent && (example || (recipe->scene && !needs_example))
                               ? fit(save, cell, lacking, &piece)
                               : LW_NO;
        if (status != LW_NO) {
            LW_TRY(status);
            LW_TRY(make_node(save, recipe, parent, &piece.node));
            piece.next = NULL;
            LW_TRY(lw_tscn_add_piece(level, piece));
            added.piece = level->last_piece;
            return place(save, added);
        }
    }
    return LW_NO;
}
