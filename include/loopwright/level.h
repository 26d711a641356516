/* A level is fixed once loaded, so any number of threads may share one. */
#ifndef LOOPWRIGHT_LEVEL_H
#define LOOPWRIGHT_LEVEL_H

#include "draft.h"
#include "world.h"

#define LW_MAX_GOALS 8
#define LW_MAX_COST 1000000
#define LW_MAX_LIMIT 1000000000 /* a budget or a tick limit */

typedef struct lw_offer {
    const lw_kind *kind;
    int cost;
    /* Unless it is empty, the command runs only on paint of this colour, and otherwise waits. */
    char colour[LW_MAX_COLOUR + 1];
    int mark;         /* that paint's, as in its look; or -1 */
    const char *name; /* as players write it: "cw", or "cw@red" */
} lw_offer;

typedef struct lw_level_info {
    const char *name, *author, *hint, *point; /* "" when not given */
    lw_mode mode;
    int max_loop;
    int64_t budget, ticks; /* or LW_UNLIMITED */
    int width, height;
    int palette_size;
    lw_offer palette[LW_MAX_PALETTE];
    int goal_count;
    const lw_kind *goals[LW_MAX_GOALS];
    int layer_count;
    int actor_count, counter_count; /* as in the model's looks */
    size_t state_size;
    bool thread_safe; /* several threads may load and use levels under these rules at once */

    /* The designer's intent. */
    int solution_count;
    const lw_commands *solutions;
    /* Why some `solution` line does not fit the palette or the loop length, or NULL. Such a line is
     * not among `solutions`, and counts as one that fails. */
    const char *unfit_solution;
    int64_t max_routes; /* `routes:`, or LW_UNLIMITED */
    int required_count; /* the entries of `requires:`, which lw_check holds every win to */
    const struct lw_requirement *required;
} lw_level_info;

/* Kinds of which any one will do, such as "portal" or "cw|ccw|flip". */
typedef struct lw_kind_list {
    const char *text;
    int count;
    const lw_kind *any_of[LW_MAX_PALETTE];
} lw_kind_list;

/* Checks and loads a draft, which is copied. */
LW_API lw_status lw_level_create(const lw_draft *draft, lw_level **level, lw_error *error);

/* lw_draft_read and lw_level_create in one. */
LW_API lw_status lw_level_read(const lw_registry *registry, const char *text, size_t size,
                               lw_level **level, lw_error *error);

/* Loads any draft for drawing alone, so that an editor can show a map that is not yet playable:
 * keys are ignored, and so are missing heroes, twins and goals. Its start can be looked at, but it
 * cannot be played or searched. */
LW_API lw_status lw_level_preview(const lw_draft *draft, lw_level **level, lw_error *error);
/* lw_level_create, taking over the draft whether or not it succeeds. */
LW_API lw_status lw_level_adopt(lw_draft *draft, lw_level **level, lw_error *error);

LW_API void lw_level_destroy(lw_level *level);

/* What these return lasts as long as the level. */
LW_API const lw_level_info *lw_level_about(const lw_level *level);
LW_API const lw_draft *lw_level_draft(const lw_level *level);
LW_API const lw_model *lw_level_model(const lw_level *level);
LW_API const void *lw_level_start(const lw_level *level);

/* NULL for a number out of range. */
LW_API const char *lw_level_counter_name(const lw_level *level, int counter);

/* Whether the cell is within the map's width and height. */
LW_API bool lw_level_contains(const lw_level *level, lw_cell cell);
LW_API int lw_level_count_role(const lw_level *level, lw_role role);

/* Whether any piece on the map has all of these flags. */
LW_API bool lw_level_has_flags(const lw_level *level, unsigned flags);
LW_API bool lw_level_has_counter(const lw_level *level, const char *name);

/* Reads command names between spaces or commas, in any letter case. They must be in the palette
 * and, in loop mode, number from 1 to the level's `loop` and have its shape. A walk may also be
 * given in LURD. */
LW_API lw_status lw_commands_read(const lw_level *level, const char *text, lw_commands *commands,
                                  lw_error *error);
/* The same for the beginning of a loop, which need not have the level's shape.
 * It ends at any '?', and may be empty. */
LW_API lw_status lw_commands_read_beginning(const lw_level *level, const char *text,
                                            lw_commands *commands, lw_error *error);
LW_API void lw_commands_release(lw_commands *commands);

/* Their names between spaces, for lw_free; NULL when out of memory. */
LW_API char *lw_commands_write(const lw_level *level, const uint8_t *commands, size_t count);

/* The same in LURD, with a capital for each push. LW_NO if any is not one of the four moves. */
LW_API lw_status lw_commands_write_lurd(const lw_model *model, lw_commands walk, char **text,
                                        lw_error *error);

#endif
