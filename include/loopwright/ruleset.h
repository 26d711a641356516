/* A ruleset says which pieces and commands a game has and how they look, and builds a model of each
 * level. Every tool works on any ruleset; the built-in kinds are one. docs/rulesets.md walks
 * through another. */
#ifndef LOOPWRIGHT_RULESET_H
#define LOOPWRIGHT_RULESET_H

#include "kind.h"
#include "model.h"

#define LW_MAX_LAYERS 256

typedef struct lw_draft lw_draft;

typedef enum lw_mode { LW_MODE_LOOP, LW_MODE_WALK } lw_mode;

/* One of a game's rules, where they are written out one by one. LW_EVENT_RULE says when it fires.
 */
typedef struct lw_named_rule {
    const char *name; /* such as "rule 3"; NULL ends a list */
    const char *text;
    int line;
    bool matters;        /* it can bear on winning */
    const char *message; /* what the player is told when it fires; or NULL */
} lw_named_rule;

typedef struct lw_ruleset {
    /* Its commands, pieces and goals, in the order that palettes show them, ending with NULL. */
    const lw_kind *const *kinds;
    /* Bottom first, ending with NULL. NULL means "tile", "item" and "actor". */
    const char *const *layers;
    /* The piece that fills its layer in every cell that is not void, such as "floor"; or NULL. */
    const char *ground;
    /* Its maps have no void, but may have any stack and any number of heroes. The editor then
     * paints just what it is told to. */
    bool has_free_maps;

    lw_mode mode; /* of a level that names none */
    /* For each lw_mode, the palette of a level that names none. NULL means every command. */
    const char *commands[2];

    /* An SVG sprite sheet, as art/README.md describes; or NULL for the built-in one. */
    const char *sprites;
    /* One sentence on the order of a tick, for those who play on paper; or NULL. */
    const char *tick_summary;

    const lw_named_rule *rules; /* or NULL */

    /* Unless 0, its walks are played in real time: the idle command plays itself this often. */
    int clock_milliseconds;

    void *user; /* the first argument of the callbacks */

    /* Fills in the model, which starts zeroed, of a level whose draft, keys and palette can be
     * read. The level picks its palette out of the model's commands by name, and lays its costs,
     * and any budget and tick limit that it states, over the model's.
     *
     * A map that the game does not allow is LW_INVALID: say why in `error`, which is never NULL,
     * and where with lw_draft_locate. The code LW_E_RULES is for the rules' own failure, and ends
     * any tool that is trying edits. */
    lw_status (*build)(void *user, lw_level *level, lw_model *model, lw_error *error);
    /* Optional: the same for lw_level_preview, which needs only `rules`, a start and the looks, and
     * refuses no map. Without it, a preview shows the pieces as drafted. */
    lw_status (*preview)(void *user, lw_level *level, lw_model *model, lw_error *error);
    /* Optional: frees what either of them made, after it answered LW_OK. */
    void (*release)(void *user, const lw_model *model);

    /* Optional: a text form other than .level, for lw_draft_read and lw_draft_write. `read` answers
     * LW_NO for text that is not in it, and may give a draft of another registry. */
    lw_status (*read)(void *user, const char *text, size_t size, lw_draft **draft, lw_error *error);
    char *(*write)(void *user, const lw_draft *draft);

    /* Optional: with it, lw_registry_destroy puts off its work until the registry's last draft has
     * gone, and then calls this. */
    void (*destroy)(void *user);

    /* Several threads may build and use different models at once. Otherwise all is called on the
     * caller's thread, though more than one model may be alive. */
    bool thread_safe;
    LW_ROOM_TO_GROW;
} lw_ruleset;

/* A registry of this ruleset's kinds. The ruleset is copied, but what it points to must outlive the
 * registry. */
LW_API lw_status lw_registry_create_for(const lw_ruleset *ruleset, lw_registry **registry,
                                        lw_error *error);

/* With its defaults filled in. */
LW_API const lw_ruleset *lw_registry_ruleset(const lw_registry *registry);
LW_API int lw_registry_layer_count(const lw_registry *registry);

/* The layer that the kind's pieces lie on, from 0 at the bottom; -1 for a command or a goal. */
LW_API int lw_registry_layer_of(const lw_registry *registry, const lw_kind *kind);

/* ---- For `build` ---- */

/* Zeroed memory that lasts as long as the level; NULL when out of memory. */
LW_API void *lw_level_alloc(lw_level *level, size_t count, size_t item_size);

/* Gives the level a goal to show to players. Its `goal` key has added any that it names. */
LW_API lw_status lw_level_add_goal(lw_level *level, const lw_kind *goal, lw_error *error);

/* The `rules` of the model that `build` is filling in, or has. */
LW_API void *lw_level_rules(const lw_level *level);

/* The ruleset that built the level: its registry's, or that with its draft's rules. */
LW_API const lw_ruleset *lw_level_ruleset(const lw_level *level);

/* ---- Other rules for the same pieces ---- */

/* A game that has kinds in common with a registry can leave all else to it, and bring only its
 * rules. Register its own pieces, commands and goal as kinds, which need no hooks. */
typedef struct lw_rules_source {
    void *user;
    /* As a ruleset's, but it reads only the map, and the model is the host's until `release`.
     * Answer LW_NO for a map that the game does not allow, which an edit may produce; LW_INVALID or
     * LW_STOPPED ends a tool. */
    lw_status (*build)(void *user, const lw_draft *draft, const lw_model **model, lw_error *error);
    void (*release)(void *user, const lw_model *model);
    bool thread_safe;
    LW_ROOM_TO_GROW;
} lw_rules_source;

/* Levels made from this draft and its copies follow these rules, which are copied; or for NULL,
 * those of its registry's ruleset. */
LW_API void lw_draft_set_rules(lw_draft *draft, const lw_rules_source *rules);

#endif
