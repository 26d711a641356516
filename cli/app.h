/* What every command of the program shares: options, limits and reporting. */
#ifndef CLI_APP_H
#define CLI_APP_H

#include "base/error.h"
#include "loopwright/loopwright.h"

#include <popt.h>

typedef struct cli_app cli_app;

typedef struct cli_command {
    const char *name;
    const char *arguments; /* "LEVEL COMMAND..." */
    const char *summary;   /* one line, for the list of commands */
    const char *details;   /* for --help: what it does, then "Examples:" */
    lw_status (*run)(cli_app *app);
    bool is_request;  /* the service has a request of this name, whose options it takes */
    bool takes_level; /* its first argument may be one of a file's levels, picked by --level */
    /* It has the terminal, and reads files again as they change. */
    bool is_interactive;
} cli_command;

enum { CLI_ANY_NUMBER = 1 << 30, CLI_MAX_STRING_OPTIONS = 48, CLI_MAX_REQUEST_OPTIONS = 32 };

struct cli_app {
    const cli_command *command;
    int argc;
    const char **argv;

    char *vector; /* for the job, if the command's own options set it */

    /* Set by cli_start. */
    const char **args; /* what is left after the options */
    int arg_count;
    bool json, colour;
    char *mapping; /* the path given with --mapping, or NULL */
    lw_registry *registry;
    lw_level *level;    /* once cli_load_subject has loaded it */
    lw_request request; /* with its name, the options given and the registry */
    lw_job *job;        /* has --threads, --timeout and --memory, the progress line, and Ctrl-C */

    /* A folder, as for cli_is_inside, that the files which levels refer to must be in; or NULL. */
    const char *fence;

    /* The frame's own. */
    /* If set, cli_start only passes it the option tables, and answers LW_NO. */
    void (*show_options)(void *viewer, const struct poptOption *own,
                         const struct poptOption *shared);
    void *viewer;
    poptContext parser;
    char *strings[CLI_MAX_STRING_OPTIONS];
    int string_count;
    char *request_options[CLI_MAX_REQUEST_OPTIONS + 1];
    const char **picked_args;
    char *picked_level; /* the first argument, with --level's number */
    bool printed_json, showing_progress;
    double last_progress;
    char news[200];
    bool has_fresh_news;
};

/* A command's first call. Reads its own options (NULL for none) and the shared ones, answers
 * --help, and checks the number of arguments. String options start as NULL; what popt stores in
 * them is freed with the app. */
lw_status cli_start(cli_app *app, struct poptOption *options, int least_args, int most_args);
void cli_finish(cli_app *app);

/* Gives the request an option, in place of any of that name. A flag's value is "". */
lw_status cli_set_option(cli_app *app, const char *name, const char *value);

/* Refuses an option of the command's own that `is_given` where it does not apply: `where` is such
 * as "with --json". */
lw_status cli_refuse(cli_app *app, bool is_given, const char *option, const char *where);

/* Visits the options of a table, which may be NULL, and of those that it includes. */
void cli_each_option(const struct poptOption *table,
                     void (*visit)(void *user, const struct poptOption *option), void *user);

/* Passes `status` on. For LW_INVALID and LW_STOPPED, first prints "path:line:column: message" on
 * standard error and, under --json when nothing has been printed yet, {"error": ...}. `path` may be
 * NULL. Every cli_ function that takes the app and fails has reported in this way. */
lw_status cli_report(cli_app *app, const char *path, lw_status status, const lw_error *error);

/* Reports a mistake in the command line, and returns LW_INVALID. */
lw_status cli_misuse(cli_app *app, const char *format, ...) LW_PRINTF(2, 3);
lw_status cli_out_of_memory(cli_app *app);

/* Prints and frees a report, and passes `status` on. NULL is reported as out of memory. */
lw_status cli_print_json(cli_app *app, char *json, lw_status status);

/* The job's progress callback, on a terminal. */
bool cli_show_progress(void *app, const lw_progress *progress);

/* A line that stays above the progress line, if the job lasts long enough to have one. */
void cli_show_news(cli_app *app, const char *news);

/* Takes the progress line off the terminal; call it before printing an answer. */
void cli_clear_progress(cli_app *app);

typedef enum cli_style { CLI_PLAIN, CLI_BOLD, CLI_DIM, CLI_GOOD, CLI_BAD, CLI_NOTE } cli_style;

/* printf in a style, on a terminal. Control characters other than line ends are replaced, so it is
 * the way to print users' text and file names. */
void cli_print(cli_app *app, cli_style style, const char *format, ...) LW_PRINTF(3, 4);

/* "1,234,567". Returns `text`. */
const char *cli_grouped(uint64_t number, char text[32]);

#endif
