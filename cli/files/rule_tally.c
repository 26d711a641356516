#include "files/rule_tally.h"

#include "files/level_notes.h"

#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* How many levels had no use for a rule. The line 0 stands for the mapping: it counts every level,
 * and its `name` is the first one's file. */
typedef struct tally {
    char *mapping, *name;
    int line;
    size_t count;
} tally;

/* The lock of standard error guards it. */
static struct {
    tally *items;
    size_t count, capacity;
} tallies;

static tally *find(const char *mapping, int line) {
    for (size_t i = 0; i < tallies.count; i++) {
        if (tallies.items[i].line == line && strcmp(tallies.items[i].mapping, mapping) == 0) {
            return &tallies.items[i];
        }
    }
    return NULL;
}

void cli_count_unmatched_rule(const char *level, const char *mapping, const char *name, int line) {
    flockfile(stderr);
    tally *known = find(mapping, line);
    if (known) {
        known->count++;
    } else if (LW_RESERVE(tallies.items, tallies.capacity, tallies.count + 1)) {
        tally added = {strdup(mapping), strdup(name ? name : level), line, 1};
        if (added.mapping && added.name) {
            tallies.items[tallies.count++] = added;
        } else {
            free(added.mapping);
            free(added.name);
        }
    }
    funlockfile(stderr);
}

static bool is_unmatched(const tally *rule) {
    const tally *whole = rule->line ? find(rule->mapping, 0) : NULL;
    return whole && whole->count == rule->count;
}

bool cli_has_unmatched_rule(const char *mapping) {
    bool found = false;
    flockfile(stderr);
    for (size_t i = 0; !found && i < tallies.count; i++) {
        found = strcmp(tallies.items[i].mapping, mapping) == 0 && is_unmatched(&tallies.items[i]);
    }
    funlockfile(stderr);
    return found;
}

void cli_settle_tally(void (*look_further)(const void *user, const char *mapping,
                                           const char *level),
                      const void *user) {
    flockfile(stderr);
    for (size_t i = 0; i < tallies.count; i++) {
        if (!tallies.items[i].line && cli_has_unmatched_rule(tallies.items[i].mapping)) {
            look_further(user, tallies.items[i].mapping, tallies.items[i].name);
        }
    }
    for (size_t i = 0; i < tallies.count; i++) {
        const tally *rule = &tallies.items[i];
        if (is_unmatched(rule)) {
            char text[200];
            snprintf(text, sizeof text, "the rule for '%.100s' matched nothing in the levels here",
                     rule->name);
            cli_note(rule->mapping, rule->line, text);
        }
    }
    while (tallies.count) {
        free(tallies.items[--tallies.count].mapping);
        free(tallies.items[tallies.count].name);
    }
    free(tallies.items);
    memset(&tallies, 0, sizeof tallies);
    funlockfile(stderr);
}
