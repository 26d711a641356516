#include "commands.h"
#include "files/level_notes.h"
#include "files/unmatched_rules.h"

#include "base/text.h"

#include <stdio.h>
#include <string.h>

#define ADDRESS(name) &cli_##name##_command,
const cli_command *const cli_commands[] = {CLI_COMMANDS(ADDRESS) NULL};

static void print_help(FILE *out) {
    fputs("Loopwright finds every way to win a grid puzzle, and helps to tighten it.\n\n"
          "Usage: loopwright COMMAND [OPTION...] ARGUMENT...\n\nCommands:\n",
          out);
    for (const cli_command *const *command = cli_commands; *command; command++) {
        fprintf(out, "  %-10s %s\n", (*command)->name, (*command)->summary);
    }
    fputs("\nExamples:\n"
          "  loopwright solve stairway.level            every way to win\n"
          "  loopwright run stairway.level right down   watch one loop\n"
          "  loopwright solve --help                    a command's options\n\n"
          "A LEVEL of '-' is read from standard input. Exit status: 0 yes, 1 no, 2 bad input,\n"
          "3 stopped by a limit before the answer was known.\n",
          out);
}

static lw_status dispatch(int argc, const char **argv) {
    lw_span name = lw_span_of(argv[0]);
    lw_guess guess = lw_guess_for(name);
    cli_app app = {.argc = argc, .argv = argv};
    for (const cli_command *const *command = cli_commands; *command; command++) {
        if (lw_span_is(name, (*command)->name)) {
            app.command = *command;
            lw_status status = app.command->run(&app);
            fflush(stdout);
            cli_note_unmatched_rules(&app);
            cli_notes_end();
            cli_finish(&app);
            return status;
        }
        lw_guess_offer(&guess, (*command)->name);
    }
    return cli_misuse(&app, "unknown command '%.*s'%s", LW_SHOWN(name), guess.advice);
}

int main(int argc, const char **argv) {
    if (argc < 2) {
        print_help(stderr);
        return LW_INVALID;
    }
    lw_status status = LW_OK;
    if (strcmp(argv[1], "--version") == 0 || strcmp(argv[1], "-V") == 0) {
        printf("loopwright %s\n", lw_version());
    } else if (strcmp(argv[1], "help") == 0 && argc > 2) {
        status = dispatch(2, (const char *[]){argv[2], "--help", NULL});
    } else if (strcmp(argv[1], "help") == 0 || strcmp(argv[1], "--help") == 0 ||
               strcmp(argv[1], "-h") == 0) {
        print_help(stdout);
    } else {
        status = dispatch(argc - 1, argv + 1);
    }
    if (fflush(stdout) != 0 || ferror(stdout)) {
        fputs("loopwright: could not write all of the output\n", stderr);
        return LW_INVALID;
    }
    return (int)status;
}
