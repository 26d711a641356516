/* Everything that the program says: answers, failures and progress. */
#include "app.h"
#include "files/collection_files.h"
#include "files/level_notes.h"
#include "files/unmatched_rules.h"

#include "base/json.h"
#include "base/text.h"
#include "process/memory_limit.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define QUIET_SECONDS 0.5
#define REDRAW_SECONDS 0.1

bool cli_show_progress(void *user, const lw_progress *progress) {
    cli_app *app = user;
    if (progress->seconds < QUIET_SECONDS ||
        progress->seconds < app->last_progress + REDRAW_SECONDS) {
        return true;
    }
    app->last_progress = progress->seconds;
    app->showing_progress = true;
    if (app->has_fresh_news) {
        app->has_fresh_news = false;
        fprintf(stderr, "\r\033[K%s\n", app->news);
    }
    fprintf(stderr, "\r\033[K%s  %.0f s", *progress->stage ? progress->stage : "working",
            progress->seconds);
    if (progress->fraction > 0) {
        double left = progress->seconds * (1 - progress->fraction) / progress->fraction;
        double scale = left > 172800 ? 86400 : left > 7200 ? 3600 : left > 120 ? 60 : 1;
        const char *unit = scale == 86400  ? "days"
                           : scale == 3600 ? "h"
                           : scale == 60   ? "min"
                                           : "s";
        fprintf(stderr, "  %.0f%%, about %.0f %s left", 100 * progress->fraction, left / scale,
                unit);
    }
    return true;
}

void cli_show_news(cli_app *app, const char *news) {
    char line[sizeof app->news];
    snprintf(line, sizeof line, "%s", news);
    lw_make_printable(line);
    app->has_fresh_news |= strcmp(line, app->news) != 0;
    memcpy(app->news, line, sizeof line);
}

void cli_clear_progress(cli_app *app) {
    if (app->showing_progress) {
        app->showing_progress = false;
        fputs("\r\033[K", stderr);
    }
}

lw_status cli_report(cli_app *app, const char *path, lw_status status, const lw_error *error) {
    if (status != LW_INVALID && status != LW_STOPPED) {
        return status;
    }
    lw_error explained = *error;
    cli_explain_memory(&explained);
    error = &explained;
    char place[4200];
    snprintf(place, sizeof place, "%s",
             !path               ? "loopwright"
             : strcmp(path, "-") ? path
                                 : "<stdin>");
    /* The line is the file's, so the level's number would only keep an editor from going there. */
    if (path && error->line && cli_level_number_in(path) && strrchr(place, '#')) {
        *strrchr(place, '#') = 0;
    }
    lw_make_printable(place);
    cli_clear_progress(app);
    fflush(stdout);
    fputs(place, stderr);
    if (error->line) {
        fprintf(stderr, ":%d:%d", error->line, error->column ? error->column : 1);
    }
    fprintf(stderr, ": %s%s\n", status == LW_STOPPED ? "stopped: " : "", error->message);
    if (app->json && !app->printed_json) {
        lw_json json = {0};
        lw_json_object(&json, NULL);
        lw_json_string(&json, "file", path);
        lw_json_error(&json, "error", error);
        lw_json_end_object(&json);
        app->printed_json = true;
        cli_print_json(app, lw_buffer_take(&json.out), status);
    }
    return status;
}

lw_status cli_misuse(cli_app *app, const char *format, ...) {
    lw_error error;
    char message[sizeof error.message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    cli_report(app, NULL, lw_fail(&error, LW_E_ARGUMENT, "%s", message), &error);
    fprintf(stderr, "See 'loopwright %s%s--help'.\n", app->command ? app->command->name : "",
            app->command ? " " : "");
    return LW_INVALID;
}

lw_status cli_out_of_memory(cli_app *app) {
    lw_error error;
    return cli_report(app, NULL, lw_fail_memory(&error), &error);
}

lw_status cli_print_json(cli_app *app, char *json, lw_status status) {
    cli_note_unmatched_rules(app);
    json = json ? cli_add_notes(json) : NULL;
    if (!json) {
        return cli_out_of_memory(app);
    }
    cli_clear_progress(app);
    app->printed_json = true;
    puts(json);
    free(json);
    return status;
}

void cli_print(cli_app *app, cli_style style, const char *format, ...) {
    static const char *const codes[] = {[CLI_BOLD] = "1",
                                        [CLI_DIM] = "2",
                                        [CLI_GOOD] = "1;32",
                                        [CLI_BAD] = "1;31",
                                        [CLI_NOTE] = "33"};
    char *text;
    va_list arguments;
    va_start(arguments, format);
    int size = vasprintf(&text, format, arguments);
    va_end(arguments);
    if (size < 0) {
        cli_out_of_memory(app);
        return;
    }
    cli_clear_progress(app);
    bool styled = app->colour && style != CLI_PLAIN;
    if (styled) {
        printf("\033[%sm", codes[style]);
    }
    for (char *rest = text, *line; (line = strsep(&rest, "\n")) != NULL;) {
        lw_make_printable(line);
        printf(rest ? "%s\n" : "%s", line);
    }
    fputs(styled ? "\033[0m" : "", stdout);
    free(text);
}

const char *cli_grouped(uint64_t number, char text[32]) {
    char digits[24];
    int count = snprintf(digits, sizeof digits, "%" PRIu64, number);
    char *end = text;
    for (int i = 0; i < count; i++) {
        if (i && (count - i) % 3 == 0) {
            *end++ = ',';
        }
        *end++ = digits[i];
    }
    *end = 0;
    return text;
}
