/* Answers, errors, cells and jobs: what every other header builds on. */
#ifndef LOOPWRIGHT_BASE_H
#define LOOPWRIGHT_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define LW_LINKAGE extern "C"
#else
#define LW_LINKAGE
#endif

#if defined(_WIN32) && defined(LW_BUILDING_SHARED)
#define LW_API LW_LINKAGE __declspec(dllexport)
#elif defined(LW_BUILDING_SHARED)
#define LW_API LW_LINKAGE __attribute__((visibility("default")))
#else
#define LW_API LW_LINKAGE
#endif

/* Ends each struct that a host fills in. Designated initialisers leave it zero, so a later release
 * can add fields there without changing the binary interface. */
#define LW_ROOM_TO_GROW uint64_t reserved[8]

#define LW_VERSION "1.1.0"

/* The version of the library that is linked, to compare with LW_VERSION. */
LW_API const char *lw_version(void);

/* The four answers. Their values are the program's exit statuses. */
typedef enum lw_status {
    LW_OK = 0,      /* done, won, solvable, passed */
    LW_NO = 1,      /* proved not to be so */
    LW_INVALID = 2, /* bad input; the error says where and why */
    LW_STOPPED = 3, /* a limit came first, so the answer is not known; the error says which */
} lw_status;

typedef enum lw_code {
    LW_E_NONE,
    /* These go with LW_STOPPED. */
    LW_E_MEMORY, /* the job's memory limit, or a failed allocation */
    LW_E_TIMEOUT,
    LW_E_CANCELLED,
    LW_E_GAVE_UP, /* a bounded search used up its allowance */
    /* These go with LW_INVALID. */
    LW_E_ARGUMENT,     /* the caller broke a function's contract */
    LW_E_ENCODING,     /* not UTF-8 text */
    LW_E_SYNTAX,       /* the text has the wrong shape */
    LW_E_UNKNOWN_NAME, /* a key, kind, option, command or glyph that nothing defines */
    LW_E_BAD_VALUE,
    LW_E_MISSING,
    LW_E_DUPLICATE,
    LW_E_TOO_LARGE, /* past a stated limit */
    LW_E_UNSUPPORTED,
    LW_E_FILE,  /* a file could not be read or written */
    LW_E_RULES, /* a host's rules failed, or broke their contract */
} lw_code;

/* Every `lw_error *` parameter may be NULL, and is written only on LW_INVALID or LW_STOPPED. */
typedef struct lw_error {
    lw_code code;
    int line, column;  /* from 1, the column in characters; 0 when there is none */
    char message[320]; /* UTF-8 with no control characters: the cause, and a likely fix */
} lw_error;

/* Frees text that the library returned as a non-const `char *`. */
LW_API void lw_free(void *memory);

/* x grows to the right and y downward. */
typedef struct lw_cell {
    int16_t x, y;
} lw_cell;

static inline lw_cell lw_cell_at(int x, int y) {
    lw_cell cell = {(int16_t)x, (int16_t)y};
    return cell;
}

#define LW_NOWHERE lw_cell_at(-1, -1)

static inline bool lw_same_cell(lw_cell a, lw_cell b) {
    return a.x == b.x && a.y == b.y;
}

/* Clockwise, so that a turn is an addition modulo 4. */
enum { LW_NO_DIRECTION = -1, LW_UP, LW_RIGHT, LW_DOWN, LW_LEFT };

static inline lw_cell lw_neighbour(lw_cell cell, int direction) {
    return lw_cell_at(cell.x + (direction == LW_RIGHT) - (direction == LW_LEFT),
                      cell.y + (direction == LW_DOWN) - (direction == LW_UP));
}

/* "up", "right", "down" or "left"; NULL for anything else. */
LW_API const char *lw_direction_name(int direction);

/* The value of a budget or tick limit that is not set. Zero is a real budget. */
#define LW_UNLIMITED (-1)

/* A job carries the limits of any call that can take long. One job may serve several calls in
 * turn. Once stopped it stays stopped, and every call that is given it answers LW_STOPPED. */
typedef struct lw_job lw_job;

typedef struct lw_progress {
    const char *stage; /* such as "length 12"; valid during the callback only */
    double fraction;   /* of the whole call, from 0 to 1; negative when unknown */
    double seconds;    /* since the job was created */
    /* While loops are counted: the wins of each length that is finished, from length 1. Among
     * peers, those in this one's share. Valid during the callback only. */
    const uint64_t *by_length;
    int lengths;
} lw_progress;

/* The widest vector instructions to use. The answers are the same for all. */
typedef enum lw_vector {
    LW_VECTOR_BEST,
    LW_VECTOR_PORTABLE,
    LW_VECTOR_SIMD128, /* NEON, WebAssembly's SIMD or SSE4.2 */
    LW_VECTOR_AVX2,
    LW_VECTOR_AVX512,
} lw_vector;

#define LW_DEFAULT_MEMORY ((size_t)1536 << 20)
#define LW_MAX_THREADS 256

/* A host's own threads, for a job to use in place of OpenMP's. */
typedef struct lw_thread_pool {
    /* Has `run(task)` called once, on any thread, and returns a handle for `finish`. The job's own
     * thread shares the work, so a task may begin late, or be run here and now, or be turned down.
     * Return NULL when there is nothing to wait for. */
    void *(*start)(void *user, void (*run)(void *task), void *task);
    /* Returns once that call has. */
    void (*finish)(void *user, void *handle);
    void *user;
} lw_thread_pool;

typedef struct lw_bytes_view {
    const char *at;
    size_t size;
} lw_bytes_view;

/* Copies of the library that have no memory in common, such as a browser's workers. Each makes the
 * same call. They divide long counts and the trials of suggestions, and all reach the same answer
 * as one would alone. */
typedef struct lw_peers {
    int count, place; /* this one's, from 0 */
    /* Called when there is first work to divide, so that the others need not start before. */
    void (*wake)(void *user);
    /* Gives `mine` to the others, and waits until each has called this as many times. Then fills in
     * what each gave, by place, to last until the next call. One that has ended is left empty. */
    void (*exchange)(void *user, lw_bytes_view mine, lw_bytes_view *all);
    void *user;
} lw_peers;

typedef struct lw_job_options {
    int threads;            /* 0: one for each core; give a number with a `pool` */
    double timeout_seconds; /* 0: none */
    size_t memory_bytes;    /* 0: LW_DEFAULT_MEMORY */
    lw_vector vector;       /* capped at what the processor has */
    /* Called about every 20 ms, from any of the job's threads but never from two at once.
     * Returning false cancels the job. May be NULL. */
    bool (*on_progress)(void *user, const lw_progress *progress);
    void *user;
    lw_thread_pool pool;
    const lw_peers *peers; /* may be NULL; at most LW_MAX_THREADS of them */
    LW_ROOM_TO_GROW;
} lw_job_options;

/* `options` may be NULL for the defaults. Returns NULL when out of memory. */
LW_API lw_job *lw_job_create(const lw_job_options *options);
/* A part of a job, with its own thread count and memory limit (0: the parent's). It stops when its
 * parent does, but can stop alone. The parent must outlive it. */
LW_API lw_job *lw_job_create_part(lw_job *parent, int threads, size_t memory_bytes);
LW_API void lw_job_destroy(lw_job *job);

/* Safe from any thread and from a signal handler. */
LW_API void lw_job_cancel(lw_job *job);

/* Why the job stopped, or LW_E_NONE. */
LW_API lw_code lw_job_stop_code(const lw_job *job);

/* The most memory that the job's searches have held at once, in bytes. */
LW_API size_t lw_job_peak_memory(const lw_job *job);

/* ---- For a host's rules, or other long work, to keep to a job's limits ---- */

/* Whether to give up now. Reads the clock (about 25 ns) and keeps the progress callback fed: call
 * it from every thread at least every 10 ms. */
LW_API bool lw_job_should_stop(lw_job *job);

/* How many threads its searches may use. */
LW_API int lw_job_threads(const lw_job *job);

/* The first reason is kept, and that may be the parent's. */
LW_API void lw_job_stop(lw_job *job, lw_code code);

/* Says why the job stopped. With no reason on record, an allocation must have failed. */
LW_API lw_status lw_job_fail(const lw_job *job, lw_error *error);

/* Zeroed memory, aligned as by malloc, that counts against the job. A failure stops the job. */
LW_API void *lw_job_alloc(lw_job *job, size_t count, size_t item_size);
/* Makes room for `needed` items in the array that `items` points to, which is from lw_job_alloc or
 * NULL. What it adds is not zeroed. On failure the array is as it was. */
LW_API bool lw_job_reserve(lw_job *job, void *items, size_t *capacity, size_t needed,
                           size_t item_size);
#define LW_JOB_RESERVE(job, array, capacity, needed)                                               \
    lw_job_reserve((job), &(array), &(capacity), (needed), sizeof *(array))
LW_API void lw_job_free(lw_job *job, void *memory);

#endif
