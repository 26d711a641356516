/* What a look over some files finds, before anything is known of their game: whether they are
 * levels, and the names that nothing explains, from which a first mapping is drafted. */
#ifndef LW_FORMATS_MAPPING_SURVEY_H
#define LW_FORMATS_MAPPING_SURVEY_H

#include "base/buffer.h"
#include "formats/mapping/mapping.h"

enum { LW_MAX_SURVEYED = 2000, LW_NAME_SIZE = 128, LW_FIELDS_SIZE = 512 };

typedef enum lw_need {
    LW_NEEDS_RULE,    /* a level uses it */
    LW_IS_REMARK,     /* an object that has only this name, which its game may well go by */
    LW_HAS_OUR_NAME,  /* but also properties, which may make it something else */
    LW_MAY_NEED_RULE, /* the project defines it, so another level may use it */
    LW_IS_DECORATION, /* until a rule says otherwise */
} lw_need;

typedef struct lw_unknown {
    char name[LW_NAME_SIZE];
    char place[64];              /* the layer where it was first seen, or "" */
    lw_cell cell;                /* likewise, or LW_NOWHERE */
    char fields[LW_FIELDS_SIZE]; /* the names of its properties, each after a space */
    lw_need need;
    bool has_collision;
} lw_unknown;

/* Start from {0}; free `items`. */
typedef struct lw_survey {
    lw_unknown *items;
    size_t count, capacity;
    char level_fields[LW_FIELDS_SIZE];
    /* Properties that seem to say what things are, those that say most first. */
    char kind_properties[3][LW_NAME_SIZE];
    bool has_hero;
    const char *not_a_level; /* why not, if that is plain whatever it holds */
    int grids[2];            /* two sizes of cell that its layers have, in pixels; or 0 */
    bool asks_fill;          /* some cells are empty, and the file does not say what they are */
} lw_survey;

/* The entry for a name, new or not; NULL past LW_MAX_SURVEYED. `place` may be NULL. */
lw_status lw_survey_add(lw_survey *survey, lw_span name, lw_need need, const char *place,
                        lw_cell cell, lw_unknown **entry, lw_error *error);
/* Adds a name to a list of `size` bytes, unless it is there or does not fit. */
void lw_fields_add(char *fields, size_t size, lw_span name);
/* Copies as much as fits, made printable. */
void lw_keep_name(char kept[LW_NAME_SIZE], lw_span name);

/* Every format's reader. With a survey it adds to that, and `draft` is not wanted. */
typedef lw_status lw_reader(const lw_source *source, lw_survey *survey, lw_draft **draft,
                            lw_error *error);

/* Reads a level. A refusal of one unknown name lists the others too. */
lw_status lw_read_naming_unknowns(lw_reader *read, const lw_source *source, lw_draft **draft,
                                  lw_error *error);

/* Tells the host why a file is not taken for a level. `name` is NULL unless it holds several. */
void lw_survey_tell_skipped(const lw_survey *survey, const lw_source *source, const char *name);

#endif
