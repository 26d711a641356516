/* A kind is one command, tile, item, actor or goal. The built-in kinds use nothing but this header
 * and world.h, so a host's own kinds can do all that they do. */
#ifndef LOOPWRIGHT_KIND_H
#define LOOPWRIGHT_KIND_H

#include "event.h"

typedef struct lw_level lw_level;
typedef struct lw_world lw_world; /* a state in the middle of a tick: see world.h */
typedef struct lw_setup lw_setup; /* a level while it loads: see world.h */

/* Tiles, items and actors are pieces. An item lies on a tile, and an actor moves. */
typedef enum lw_category { LW_COMMAND, LW_TILE, LW_ITEM, LW_ACTOR, LW_GOAL } lw_category;

/* Actors are numbered in this order, and within a role in reading order. */
typedef enum lw_role { LW_ENEMY, LW_OBJECT, LW_VILLAGER, LW_PLAYER } lw_role;

#define LW_MAX_OPTIONS 4
#define LW_MAX_COLOUR 24  /* bytes in the name of a colour */
#define LW_MAX_RHYTHM 250 /* steps in a pattern, or commands in an actor's loop */

/* Each line says what lw_part.option holds for the type. */
typedef enum lw_option_type {
    LW_OPTION_CHOICE,    /* the index in `choices` */
    LW_OPTION_DIRECTION, /* LW_UP to LW_LEFT. An actor with one has a facing, which starts so. */
    LW_OPTION_NUMBER,    /* 0 to 1,000,000 */
    LW_OPTION_CHANNEL,   /* any word: the channel's number */
    LW_OPTION_PAIR,      /* any word, which exactly two pieces share: see lw_part.partner */
    LW_OPTION_PATTERN,   /* 0s and 1s: a handle for lw_world_pattern */
    LW_OPTION_LOOP,      /* commands between commas: a handle for lw_world_run_loop */
    LW_OPTION_COLOUR,    /* any word, in any letter case: a number if a command needs it, or 0 */
} lw_option_type;

typedef struct lw_option {
    const char *name; /* NULL ends the list */
    lw_option_type type;
    const char *fallback;       /* its text when left out; NULL if required; "" for no loop */
    const char *const *choices; /* ends with NULL */
} lw_option;

/* A glyph that needs no legend line. */
typedef struct lw_glyph {
    char glyph;          /* 0 ends the list */
    const char *options; /* such as "to=up", or NULL */
} lw_glyph;

/* Some bits of the state. */
typedef struct lw_field {
    uint32_t word, mask;
    uint8_t shift;
} lw_field;

/* One piece of a loaded level. */
typedef struct lw_part {
    const lw_kind *kind;
    lw_cell cell;    /* an actor's start; LW_NOWHERE for a tile with no hooks, which cells share */
    lw_cell partner; /* the other piece with its LW_OPTION_PAIR */
    int32_t option[LW_MAX_OPTIONS];
    lw_field own, shared; /* for `setup` to fill in and the hooks to use */
    lw_cell link[4];      /* likewise */
} lw_part;

enum {
    /* Traits. */
    LW_SOLID = 1 << 0,           /* a tile that always blocks */
    LW_LOW = 1 << 1,             /* a tile that leaps and shots pass over even while it blocks */
    LW_WAY_OUT = 1 << 2,         /* a tile that villagers head for and the player escapes by */
    LW_INTERCHANGEABLE = 1 << 3, /* actors with no options or bits, so any one is like another */
    LW_TURNS_PLAYER = 1 << 4,    /* a tile that can change the player's facing */
    LW_TARGET = 1 << 5,          /* a tile that crates are to be pushed onto */
    LW_DECORATION = 1 << 6,      /* no win depends on it, so the design tools leave it alone */

    /* Promises. A level runs and solves faster when all of its kinds make them. */
    /* Its hooks never read the player's facing, except as the direction that they are handed. */
    LW_IGNORES_ROTATION = 1 << 8,
    /* Its hooks move only the actor that they are called for, or one that agrees to a push. */
    LW_MOVES_NO_OTHERS = 1 << 9,
    /* Its `run`, `act` and `carry` make at most one move, and its `enter` teleports only to
     * `leads_to`. Nothing else moves an actor, and only a way out dismisses one. */
    LW_SHORT_RANGE = 1 << 10,
    /* In place of LW_SHORT_RANGE: the same, but it may also slide, rush or leap. */
    LW_GOES_STRAIGHT = 1 << 11,
    /* Its hooks read and change no channel but those that its options name; an actor's, none. */
    LW_OWN_CHANNELS = 1 << 12,
    /* A tile's `blocks` reads nothing but the channel of its one channel option. */
    LW_BLOCKS_BY_CHANNEL = 1 << 13,
    /* In place of LW_IGNORES_ROTATION: the same, but its loops may run in the player's frame. */
    LW_TURNS_ONLY_LOOPS = 1 << 14,
    /* Its hooks kill no enemy but the one that they are called for, or that the hero moves into. */
    LW_SPARES_ENEMIES = 1 << 15,
    /* An actor's hooks move it only by running its loop, if it has one. */
    LW_MOVES_BY_LOOP = 1 << 16,
    /* An actor's `push` agrees exactly when the pusher is the hero. */
    LW_PUSHED_BY_HERO = 1 << 17,
    /* A tile's `blocks` reads nothing but its options and the direction. */
    LW_BLOCKS_BY_DIRECTION = 1 << 18,
    /* A goal's `met` reads neither the hero's place nor a channel. */
    LW_IGNORES_HERO = 1 << 19,
    /* A goal holds only when no actor with its `role` is on the board. */
    LW_LEAVES_NONE = 1 << 20,
    /* A tile that holds a channel (lw_setup_hold) does nothing else to it. */
    LW_ONLY_HOLDS = 1 << 21,
    LW_PLAIN = LW_IGNORES_ROTATION | LW_MOVES_NO_OTHERS | LW_SHORT_RANGE | LW_OWN_CHANNELS,
};

/* A command's direction, beyond LW_UP to LW_LEFT: the way that its actor faces. */
enum { LW_AHEAD = 4 };

/* The hooks are the built-in ruleset's; another reads what it likes. Each is optional, and must be
 * a pure function of its arguments. `self` is the piece, and
 * actors are numbers. */
struct lw_kind {
    const char *name; /* lower case letters, digits and '_' */
    lw_category category;
    const char *summary; /* one sentence for players and designers */
    const char *layer;   /* one of its ruleset's; NULL for the one named as its category is */
    const lw_glyph *glyphs;
    lw_option options[LW_MAX_OPTIONS];
    /* For the generator alone: the name of a kind that it does nothing without, which may be its
     * own, or NULL. */
    const char *companion;
    unsigned flags;
    const void *user; /* the host's own */

    /* Tiles, items and actors. Once for each piece, when all are placed: reserves state bits. */
    void (*setup)(lw_setup *setup, lw_part *self);
    /* A constant string that picks the sprite "NAME-VARIANT", or NULL for "NAME". */
    const char *(*variant)(const lw_world *world, const lw_part *self);

    /* Tiles and items. `mover` is LW_NOBODY for something in flight. */
    bool (*blocks)(const lw_world *world, const lw_part *self, int mover, int direction);
    void (*enter)(lw_world *world, const lw_part *self, int actor, int direction);
    void (*leave)(lw_world *world, const lw_part *self, int actor, int direction);
    /* The tiles phase calls `harm` under every actor, and then `carry` under every actor. */
    void (*harm)(lw_world *world, const lw_part *self, int actor);
    void (*carry)(lw_world *world, const lw_part *self, int actor);
    /* Where `enter` may teleport an actor that travels this way, or LW_NOWHERE. */
    lw_cell (*leads_to)(const lw_part *self, int direction);

    /* Whether it still holds its part of the counter in `shared`, which it gives up only as the
     * hero enters its cell. Searches then plan a tour of such pieces, for a goal with that
     * `counter`. */
    bool (*awaits)(const lw_world *world, const lw_part *self);

    /* Actors. */
    lw_role role;
    /* Its turn in the enemies phase. */
    void (*act)(lw_world *world, const lw_part *self, int actor);
    /* A foe's blow travels in `direction`. Returns whether it kills, as it does with no hook. */
    bool (*hit)(lw_world *world, const lw_part *self, int actor, int attacker, int direction);
    /* Whether `pusher`, walking into it, pushes it. */
    bool (*push)(const lw_world *world, const lw_part *self, int pusher);

    /* Commands. One with no `run` only turns, or only waits. */
    int direction; /* handed to `run` once it is turned by the actor's frame */
    int turn;      /* quarter turns clockwise, after `run`, for an actor with a facing */
    void (*run)(lw_world *world, int actor, int direction);

    /* Goals. One flagged LW_WAY_OUT holds only when every actor with its `role` stands on a way out
     * or has left; one flagged LW_TARGET, exactly when every object with `push` is on a target. */
    const char *counter;                    /* one that it needs to be 0, or NULL */
    bool (*met)(const lw_world *world);     /* without it, the goal is never met */
    bool (*applies)(const lw_level *level); /* it is among the goals of a level that names none */

    /* Pieces, under any ruleset. What one does, given the text of each of its options: a constant
     * string in which "{NAME}" stands for an option. NULL leaves it to `summary`. */
    const char *(*describe)(const char *const *option);
    LW_ROOM_TO_GROW;
};

/* The kinds that levels may use. It must outlive them, and not change while threads read it. */
typedef struct lw_registry lw_registry;

#define LW_MAX_KINDS 2048

/* Holds the built-in kinds. Returns NULL when out of memory. */
LW_API lw_registry *lw_registry_create(void);
LW_API void lw_registry_destroy(lw_registry *registry);

/* `kind` is not copied and must outlive the registry. A name or glyph in use is LW_INVALID, though
 * a piece may share a command's name in a ruleset that is made with both. */
LW_API lw_status lw_registry_add(lw_registry *registry, const lw_kind *kind, lw_error *error);

LW_API int lw_registry_count(const lw_registry *registry);
LW_API const lw_kind *lw_registry_kind(const lw_registry *registry, int index);

/* Ignores letter case. Returns NULL when there is none. */
LW_API const lw_kind *lw_registry_find(const lw_registry *registry, const char *name);

/* "command", "tile", ...; "enemy", "object", ...; "choice", "direction", ... */
/* The words that a choice or a direction can be, ending with NULL; NULL for other types. */
LW_API const char *const *lw_option_choices(const lw_option *option);

LW_API int lw_kind_option_count(const lw_kind *kind);
LW_API const char *lw_category_name(lw_category category);
LW_API const char *lw_role_name(lw_role role);
LW_API const char *lw_option_type_name(lw_option_type type);

#endif
