#include "manual/manual.h"
#include "commands.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

static void list_option(void *user, const struct poptOption *option) {
    cli_option_list *list = user;
    if (option->longName && option->descrip && list->count < CLI_MAX_OPTIONS) {
        list->items[list->count++] = *option;
    }
}

static void fill_page(void *user, const struct poptOption *own, const struct poptOption *shared) {
    cli_page *page = user;
    cli_each_option(own, list_option, &page->own);
    cli_each_option(shared, list_option, &page->shared);
}

static lw_status write_pages(cli_app *app, void (*write)(const cli_page *pages, int count)) {
    int count = 0;
    while (cli_commands[count]) {
        count++;
    }
    cli_page *pages = calloc((size_t)count + 1, sizeof *pages);
    if (!pages) {
        return cli_out_of_memory(app);
    }
    for (int i = 0; i < count; i++) {
        pages[i].command = cli_commands[i];
        cli_commands[i]->run(
            &(cli_app){.command = cli_commands[i], .show_options = fill_page, .viewer = &pages[i]});
    }
    write(pages, count);
    free(pages);
    return LW_OK;
}

static lw_status run(cli_app *app) {
    static const struct {
        const char *name;
        void (*write)(const cli_page *pages, int count);
    } forms[] = {{"man", cli_write_man},
                 {"markdown", cli_write_markdown},
                 {"bash", cli_write_bash},
                 {"zsh", cli_write_zsh},
                 {"fish", cli_write_fish}};
    LW_TRY(cli_start(app, NULL, 1, 1));
    for (size_t i = 0; i < LW_COUNT_OF(forms); i++) {
        if (strcmp(app->args[0], forms[i].name) == 0) {
            return write_pages(app, forms[i].write);
        }
    }
    return cli_misuse(app, "the manual comes as man, markdown, bash, zsh or fish");
}

const cli_command cli_manual_command = {
    .name = "manual",
    .arguments = "man|markdown|bash|zsh|fish",
    .summary = "Print the manual, or a shell's completions",
    .details = "Installing the program installs the man page and the completions too.\n\n"
               "Examples:\n"
               "  loopwright manual man | man -l -\n"
               "  source <(loopwright manual bash)\n",
    .run = run,
};
