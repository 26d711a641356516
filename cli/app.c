/* Reads a command's options, and makes its job. */
#include "app.h"

#include "base/memory.h"
#include "base/text.h"
#include "files/read_history.h"
#include "process/memory_limit.h"
#include "process/openmp.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

/* A signal handler can reach nothing else. */
static lw_job *volatile interrupted_job;

static void on_interrupt(int signal_number) {
    if (interrupted_job) {
        lw_job_cancel(interrupted_job);
    }
}

/* A second Ctrl-C ends the program in the usual way. */
static void cancel_on_interrupt(lw_job *job) {
    struct sigaction action = {.sa_handler = on_interrupt, .sa_flags = SA_RESETHAND};
    interrupted_job = job;
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    /* A file past the size limit is then a failed write, which leaves the old file alone. */
    signal(SIGXFSZ, SIG_IGN);
}

typedef struct unit {
    const char *suffix;
    double scale;
} unit;

/* A number above 0 with one of the units, which end with a NULL suffix. */
static bool read_quantity(const char *text, const unit *units, double *quantity) {
    char *end;
    double number = strtod(text, &end);
    for (end += strspn(end, " "); units->suffix; units++) {
        if (strcasecmp(end, units->suffix) == 0) {
            *quantity = number * units->scale;
            return *quantity > 0 && *quantity < 1e18;
        }
    }
    return false;
}

typedef struct shared_options {
    int json, help;
    char *threads, *timeout, *memory;
} shared_options;

static lw_status read_vector(cli_app *app, lw_vector *vector) {
    static const char *const names[] = {[LW_VECTOR_PORTABLE] = "portable",
                                        [LW_VECTOR_SIMD128] = "simd128",
                                        [LW_VECTOR_AVX2] = "avx2",
                                        [LW_VECTOR_AVX512] = "avx512"};
    for (lw_vector named = LW_VECTOR_PORTABLE; app->vector && named <= LW_VECTOR_AVX512; named++) {
        *vector = lw_span_is(lw_span_of(app->vector), names[named]) ? named : *vector;
    }
    return app->vector && !*vector
               ? cli_misuse(app, "--vector takes portable, simd128, avx2 or avx512")
               : LW_OK;
}

static lw_status make_job(cli_app *app, const shared_options *given) {
    static const unit times[] = {{"", 1}, {"s", 1}, {"ms", 1e-3}, {"m", 60}, {"h", 3600}, {0}};
    static const unit sizes[] = {{"", 0x1p20},
                                 {"K", 0x1p10},
                                 {"KB", 0x1p10},
                                 {"KiB", 0x1p10},
                                 {"M", 0x1p20},
                                 {"MB", 0x1p20},
                                 {"MiB", 0x1p20},
                                 {"G", 0x1p30},
                                 {"GB", 0x1p30},
                                 {"GiB", 0x1p30},
                                 {0}};
    lw_job_options options = {.user = app};
    int64_t threads = 0;
    double bytes = 0;
    if (given->threads &&
        !lw_span_number(lw_span_of(given->threads), 1, LW_MAX_THREADS, &threads)) {
        return cli_misuse(app, "--threads takes a whole number from 1 to %d", LW_MAX_THREADS);
    }
    if (given->timeout && !read_quantity(given->timeout, times, &options.timeout_seconds)) {
        return cli_misuse(app, "--timeout takes seconds above 0, such as 2.5, 300ms or 10m");
    }
    if (given->memory && (!read_quantity(given->memory, sizes, &bytes) || bytes < 1)) {
        return cli_misuse(app, "--memory takes MiB above 0, or a size such as 512M or 4G");
    }
    LW_TRY(read_vector(app, &options.vector));
    options.threads = (int)threads;
    options.memory_bytes = bytes < (double)SIZE_MAX ? (size_t)bytes : SIZE_MAX;
    options.on_progress =
        isatty(STDERR_FILENO) && !app->command->is_interactive ? cli_show_progress : NULL;
    app->job = lw_job_create(&options);
    app->registry = lw_registry_create();
    if (!app->job || !app->registry) {
        return cli_out_of_memory(app);
    }
    app->request.registry = app->registry;
    cancel_on_interrupt(app->job);
    cli_guard_exit(true);
    cli_limit_memory(options.memory_bytes ? options.memory_bytes : LW_DEFAULT_MEMORY);
    if (!app->command->is_interactive) {
        cli_history_begin();
    }
    return LW_OK;
}

static bool is_end(const struct poptOption *option) {
    return !option->longName && !option->shortName && !option->arg;
}

void cli_each_option(const struct poptOption *table,
                     void (*visit)(void *user, const struct poptOption *option), void *user) {
    for (; table && !is_end(table); table++) {
        if ((table->argInfo & POPT_ARG_MASK) == POPT_ARG_INCLUDE_TABLE) {
            cli_each_option(table->arg, visit, user);
        } else {
            visit(user, table);
        }
    }
}

static void keep_string(void *user, const struct poptOption *option) {
    cli_app *app = user;
    if ((option->argInfo & POPT_ARG_MASK) == POPT_ARG_STRING && option->arg &&
        app->string_count < CLI_MAX_STRING_OPTIONS) {
        app->strings[app->string_count++] = *(char **)option->arg;
    }
}

static void offer_name(void *guess, const struct poptOption *option) {
    char name[64];
    snprintf(name, sizeof name, "--%s", option->longName ? option->longName : "");
    lw_guess_offer(guess, name);
}

static lw_status refuse_option(cli_app *app, const struct poptOption *table, int code) {
    lw_span word = lw_span_of(poptBadOption(app->parser, POPT_BADOPTION_NOALIAS));
    lw_span value;
    if (code != POPT_ERROR_BADOPT) {
        return cli_misuse(app, "%.*s: %s", LW_SHOWN(word), poptStrerror(code));
    }
    lw_span_split(word, '=', &word, &value);
    lw_guess guess = lw_guess_for(word);
    cli_each_option(table, offer_name, &guess);
    return cli_misuse(app, "unknown option '%.*s'%s", LW_SHOWN(word), guess.advice);
}

static void print_help(cli_app *app, const struct poptOption *table) {
    char usage[200];
    snprintf(usage, sizeof usage, "%s [OPTION...] %s\n\n%s.", app->command->name,
             app->command->arguments, app->command->summary);
    poptContext helper = poptGetContext(NULL, 1, (const char *[]){"loopwright", NULL}, table, 0);
    poptSetOtherOptionHelp(helper, usage);
    poptPrintHelp(helper, stdout, 0);
    poptFreeContext(helper);
    const char *details = app->command->details;
    printf("\n%s%s", details, *details && details[strlen(details) - 1] != '\n' ? "\n" : "");
}

lw_status cli_set_option(cli_app *app, const char *name, const char *value) {
    char **place = app->request_options;
    size_t size = strlen(name);
    while (*place && !(strncmp(*place, name, size) == 0 && (*place)[size] == '=')) {
        place++;
    }
    char *option;
    if (place == app->request_options + CLI_MAX_REQUEST_OPTIONS ||
        asprintf(&option, "%s=%s", name, value) < 0) {
        return cli_out_of_memory(app);
    }
    free(*place);
    *place = option;
    return LW_OK;
}

lw_status cli_refuse(cli_app *app, bool is_given, const char *option, const char *where) {
    return is_given ? cli_misuse(app, "%s does not apply %s", option, where) : LW_OK;
}

/* The request's options as popt takes them, and then the command's own. */
typedef struct option_table {
    struct poptOption rows[CLI_MAX_REQUEST_OPTIONS + 3];
    char *level;
    char *texts[CLI_MAX_REQUEST_OPTIONS];
    int flags[CLI_MAX_REQUEST_OPTIONS];
    int count; /* of the request's */
} option_table;

static void list_options(const cli_command *command, struct poptOption *own, option_table *table) {
    const lw_request_option *option =
        command->is_request ? lw_request_options(command->name) : NULL;
    for (; option && option->name && table->count < CLI_MAX_REQUEST_OPTIONS; option++) {
        int i = table->count;
        if (option->help) {
            table->rows[table->count++] = (struct poptOption){
                .longName = option->name,
                .argInfo = option->value ? POPT_ARG_STRING : POPT_ARG_NONE,
                .arg = option->value ? (void *)&table->texts[i] : &table->flags[i],
                .descrip = option->help,
                .argDescrip = option->value};
        }
    }
    struct poptOption *next = &table->rows[table->count];
    if (command->takes_level) {
        *next++ = (struct poptOption){.longName = "level",
                                      .argInfo = POPT_ARG_STRING,
                                      .arg = &table->level,
                                      .descrip = "which of a file's levels, from 1",
                                      .argDescrip = "N"};
    }
    if (own) {
        *next = (struct poptOption){.argInfo = POPT_ARG_INCLUDE_TABLE, .arg = own};
    }
}

static lw_status pick_level(cli_app *app, const char *number) {
    int64_t level;
    if (!lw_span_number(lw_span_of(number), 1, LW_MAX_PACK_LEVELS, &level)) {
        return cli_misuse(app, "--level takes a whole number from 1 to %d", LW_MAX_PACK_LEVELS);
    }
    LW_TRY(cli_refuse(app, !app->arg_count, "--level", "without a file"));
    app->picked_args = lw_duplicate(app->args, ((size_t)app->arg_count + 1) * sizeof *app->args);
    if (!app->picked_args || asprintf(&app->picked_level, "%s#%d", app->args[0], (int)level) < 0) {
        app->picked_level = NULL;
        return cli_out_of_memory(app);
    }
    app->args = app->picked_args;
    app->args[0] = app->picked_level;
    return LW_OK;
}

static lw_status make_request(cli_app *app, const option_table *table) {
    app->request = (lw_request){.name = app->command->name,
                                .options = (const char *const *)app->request_options};
    for (int i = 0; i < table->count; i++) {
        if (table->texts[i] || table->flags[i]) {
            LW_TRY(cli_set_option(app, table->rows[i].longName,
                                  table->texts[i] ? table->texts[i] : ""));
        }
    }
    lw_error error;
    return app->command->is_request && lw_request_validate(&app->request, &error) != LW_OK
               ? cli_misuse(app, "%s", error.message)
               : LW_OK;
}

lw_status cli_start(cli_app *app, struct poptOption *options, int least_args, int most_args) {
    option_table own = {0};
    list_options(app->command, options, &own);
    shared_options given = {0};
    struct poptOption shared[] = {
        {"json", 0, POPT_ARG_NONE, &given.json, 0, "answer in JSON", NULL},
        {"threads", 0, POPT_ARG_STRING, &given.threads, 0, "default: one a core", "N"},
        {"timeout", 0, POPT_ARG_STRING, &given.timeout, 0, "stop after this long", "SECONDS"},
        {"memory", 0, POPT_ARG_STRING, &given.memory, 0, "default: 1536 (MiB); or 4G", "SIZE"},
        {"mapping", 0, POPT_ARG_STRING, &app->mapping, 0, "how to read another game's files",
         "FILE"},
        {"help", 'h', POPT_ARG_NONE, &given.help, 0, "show this text", NULL},
        POPT_TABLEEND};
    struct poptOption all[] = {
        {NULL, 0, POPT_ARG_INCLUDE_TABLE, own.rows, 0, "Options:", NULL},
        {NULL, 0, POPT_ARG_INCLUDE_TABLE, shared, 0, "Options of every command:", NULL},
        POPT_TABLEEND};
    if (app->show_options) {
        app->show_options(app->viewer, own.rows, shared);
        return LW_NO;
    }
    const struct poptOption *table = options || own.rows->longName ? all : all + 1;
    app->parser = poptGetContext(NULL, app->argc, app->argv, table, POPT_CONTEXT_NO_EXEC);
    int code;
    while ((code = poptGetNextOpt(app->parser)) > 0) {
    }
    cli_each_option(table, keep_string, app);
    app->json = given.json;
    if (given.help) {
        print_help(app, table);
        cli_finish(app);
        exit(0);
    }
    if (code < -1) {
        return refuse_option(app, table, code);
    }
    app->args = poptGetArgs(app->parser);
    while (app->args && app->args[app->arg_count]) {
        app->arg_count++;
    }
    if (app->arg_count < least_args || app->arg_count > most_args) {
        return cli_misuse(app, "too %s arguments; use: loopwright %s %s",
                          app->arg_count < least_args ? "few" : "many", app->command->name,
                          app->command->arguments);
    }
    const char *no_colour = getenv("NO_COLOR");
    app->colour = isatty(STDOUT_FILENO) && !(no_colour && *no_colour);
    LW_TRY(own.level ? pick_level(app, own.level) : LW_OK);
    LW_TRY(make_request(app, &own));
    return make_job(app, &given);
}

void cli_finish(cli_app *app) {
    cli_clear_progress(app);
    interrupted_job = NULL;
    cli_guard_exit(false);
    cli_history_end();
    lw_level_destroy(app->level);
    lw_job_destroy(app->job);
    lw_registry_destroy(app->registry);
    poptFreeContext(app->parser);
    free(app->picked_args);
    free(app->picked_level);
    for (int i = 0; i < app->string_count; i++) {
        free(app->strings[i]);
    }
    for (char **option = app->request_options; *option; option++) {
        free(*option);
    }
}
