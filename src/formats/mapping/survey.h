/* What a look over some files finds, before anything is known of their game: whether they are
 * levels, the names that nothing explains, and from those a first mapping. */
#ifndef LW_FORMATS_MAPPING_SURVEY_H
#define LW_FORMATS_MAPPING_SURVEY_H

#include "base/buffer.h"
#include "formats/mapping/mapping.h"

enum { LW_MAX_SURVEYED = 2000 };

typedef enum lw_need {
    LW_NEEDS_RULE,    /* a level uses it */
    LW_IS_REMARK,     /* an object that has only this name, which its game may well go by */
    LW_HAS_OUR_NAME,  /* but also properties, which may make it something else */
    LW_MAY_NEED_RULE, /* the project defines it, so another level may use it */
    LW_IS_DECORATION, /* until a rule says otherwise */
} lw_need;

typedef struct lw_unknown {
    char name[128];
    char place[64];   /* the layer where it was first seen, or "" */
    lw_cell cell;     /* likewise, or LW_NOWHERE */
    char fields[256]; /* the names of its properties, each after a space */
    lw_need need;
} lw_unknown;

/* Start from {0}; free `items`. */
typedef struct lw_survey {
    lw_unknown *items;
    size_t count, capacity;
    char level_fields[256];
    bool has_hero;
    const char *not_a_level; /* why not, if that is plain whatever it holds */
    int grids[2];            /* two sizes of cell that its layers have, in pixels; or 0 */
    bool asks_fill;          /* some cells are empty, and the file does not say what they are */
} lw_survey;

/* The entry for a name, new or not; NULL past LW_MAX_SURVEYED. `place` may be NULL. */
lw_status lw_survey_add(lw_survey *survey, lw_span name, lw_need need, const char *place,
                        lw_cell cell, lw_unknown **entry, lw_error *error);
/* Adds a name to a list of `size` bytes, unless it is there or does not fit. */
void lw_fields_add(char *fields, size_t size, const char *name);

/* Every format's reader. With a survey it adds to that, and `draft` is not wanted. */
typedef lw_status lw_reader(const lw_source *source, lw_survey *survey, lw_draft **draft,
                            lw_error *error);

/* Reads a level. A refusal of one unknown name lists the others too. */
lw_status lw_read_naming_unknowns(lw_reader *read, const lw_source *source, lw_draft **draft,
                                  lw_error *error);

/* Tells the host why a file is not taken for a level. `name` is NULL unless it holds several. */
void lw_survey_tell_skipped(const lw_survey *survey, const lw_source *source, const char *name);

/* Adds "NAME = ", quoted as it needs to be. */
void lw_draft_rule_name(lw_buffer *out, const char *name);
/* Adds a rule with a guess at its kind and options, and lists the fields that are left. */
void lw_draft_rule(lw_unknown *unknown, const lw_registry *registry, lw_buffer *out);
/* A mapping of keys and rules, for lw_free. */
lw_status lw_survey_mapping(lw_survey *survey, const lw_registry *registry, char **text,
                            lw_error *error);

#define LW_DRAFT_SIZE_QUESTION                                                                     \
    "; How many cells wide and high is the board? Give two numbers, or 'fit' if it ends\n"         \
    "; where its pieces do.\n"                                                                     \
    "size: ?\n"

#define LW_DRAFT_HEADING                                                                           \
    "; Drafted from a sample. Check each line, and replace each ? with a kind\n"                   \
    "; ('loopwright kinds' lists them), an option's value, or the word nothing.\n"                 \
    "version: 1\n"

#endif
