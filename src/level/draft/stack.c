/* The pieces of one cell. */
#include "level/draft/draft_data.h"

#include <string.h>

const lw_piece *lw_stack_put(lw_stack_builder *builder, const lw_piece *piece) {
    int at = 0;
    while (at < builder->count && builder->pieces[at]->layer < piece->layer) {
        at++;
    }
    const lw_piece *replaced = NULL;
    if (at < builder->count && builder->pieces[at]->layer == piece->layer) {
        replaced = builder->pieces[at];
    } else {
        memmove(&builder->pieces[at + 1], &builder->pieces[at],
                (size_t)(builder->count++ - at) * sizeof piece);
    }
    builder->pieces[at] = piece;
    return replaced;
}

lw_status lw_stack_parse(lw_draft *draft, lw_span text, lw_stack_builder *builder,
                         const char **fault, lw_error *error) {
    for (bool more = true; more;) {
        lw_span first = text;
        more = lw_span_split(text, '+', &first, &text);
        const lw_piece *piece;
        LW_TRY(lw_draft_parse_piece(draft, lw_span_trim(first), &piece, fault, error));
        const lw_piece *other = lw_stack_put(builder, piece);
        if (other) {
            return lw_fail(error, LW_E_DUPLICATE,
                           "a cell holds at most one %s; remove '%s' or '%s'",
                           lw_registry_ruleset(draft->registry)->layers[piece->layer],
                           other->kind->name, piece->kind->name);
        }
    }
    return LW_OK;
}

lw_status lw_stack_add_ground(lw_draft *draft, lw_stack_builder *builder, lw_error *error) {
    const char *ground = lw_registry_ruleset(draft->registry)->ground;
    if (!ground) {
        return LW_OK;
    }
    if (!draft->ground) {
        LW_TRY(lw_draft_piece(draft, ground, &draft->ground, error));
    }
    const lw_piece *there = lw_stack_put(builder, draft->ground);
    if (there) {
        lw_stack_put(builder, there);
    }
    return LW_OK;
}

bool lw_same_stack(lw_stack a, lw_stack b) {
    bool same = a.count == b.count;
    for (int i = 0; same && i < a.count; i++) {
        same = a.pieces[i] == b.pieces[i];
    }
    return same;
}

bool lw_stack_keep(lw_draft *draft, lw_stack stack, lw_stack *kept) {
    const lw_piece **pieces = lw_arena_alloc(&draft->arena, (size_t)stack.count, sizeof *pieces);
    if (!pieces) {
        return false;
    }
    for (int i = 0; i < stack.count; i++) {
        pieces[i] = &draft->pieces[stack.pieces[i]->number]->piece;
    }
    *kept = (lw_stack){pieces, stack.count};
    return true;
}

void lw_stack_spell(const lw_draft *draft, lw_stack stack, lw_buffer *out) {
    const char *joint = "";
    for (int i = stack.count - 1; i >= 0; i--) {
        if (stack.count == 1 || stack.pieces[i] != draft->ground) {
            lw_buffer_format(out, "%s%s", joint, stack.pieces[i]->text);
            joint = " + ";
        }
    }
}
