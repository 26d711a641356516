#include "formats/mapping/references.h"

#include <stdlib.h>
#include <string.h>

typedef struct lw_reference reference;

static bool takes_channel(const lw_piece_rule *piece, lw_span property) {
    for (int i = 0; piece->kind && i < LW_MAX_OPTIONS && piece->kind->options[i].name; i++) {
        const lw_option *option = &piece->kind->options[i];
        const char *name = piece->options[i].property ? piece->options[i].property : option->name;
        if (option->type == LW_OPTION_CHANNEL && lw_span_is(property, name)) {
            return true;
        }
    }
    return false;
}

bool lw_names_a_channel(const lw_registry *registry, const lw_mapping *mapping,
                        const char *property) {
    bool found = false;
    for (int i = 0; i < lw_registry_count(registry); i++) {
        found |= takes_channel(&(lw_piece_rule){.kind = lw_registry_kind(registry, i)},
                               lw_span_of(property));
    }
    for (const lw_mapping_rule *rule = mapping->rules; rule; rule = rule->next) {
        for (int i = 0; i < rule->count; i++) {
            found |= takes_channel(&rule->pieces[i], lw_span_of(property));
        }
    }
    return found;
}

lw_status lw_references_add(lw_references *all, const char *from, const char *to, lw_error *error) {
    if (!LW_RESERVE(all->items, all->capacity, all->count + 2)) {
        return lw_fail_memory(error);
    }
    all->is_sorted = false;
    all->items[all->count++] = (reference){from, to};
    all->items[all->count++] = (reference){to, from};
    return LW_OK;
}

static int by_ends(const void *a, const void *b) {
    int order = strcmp(((const reference *)a)->from, ((const reference *)b)->from);
    return order ? order : strcmp(((const reference *)a)->to, ((const reference *)b)->to);
}

/* The first reference from an id that comes at least `order` after this one. */
static size_t bound(const lw_references *all, const char *id, int order) {
    size_t low = 0;
    for (size_t high = all->count; low < high;) {
        size_t middle = (low + high) / 2;
        if (strcmp(all->items[middle].from, id) < order) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static bool has_one_partner(const lw_references *all, const char *id) {
    return strcmp(all->items[bound(all, id, 0)].to, all->items[bound(all, id, 1) - 1].to) == 0;
}

lw_status lw_references_hub(lw_references *all, const char *id, const char **hub, lw_error *error) {
    if (!all->is_sorted && all->count) {
        qsort(all->items, all->count, sizeof *all->items, by_ends);
        all->is_sorted = true;
    }
    size_t first = bound(all, id, 0);
    size_t end = bound(all, id, 1);
    *hub = first < end ? id : NULL;
    if (*hub && has_one_partner(all, id)) {
        const char *other = all->items[first].to;
        *hub = has_one_partner(all, other) && strcmp(id, other) < 0 ? id : other;
        return LW_OK;
    }
    for (size_t i = first; i < end; i++) {
        if (!has_one_partner(all, all->items[i].to)) {
            return lw_fail(error, LW_E_UNSUPPORTED,
                           "it is linked with several things, one of which is linked with others "
                           "too; a channel cannot say that, so give each a word for its channel");
        }
    }
    return LW_OK;
}
