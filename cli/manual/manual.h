/* The man page, the completions and the reference, all written from the commands' own tables. */
#ifndef CLI_MANUAL_H
#define CLI_MANUAL_H

#include "app.h"

enum { CLI_MAX_OPTIONS = 32 };

typedef struct cli_option_list {
    struct poptOption items[CLI_MAX_OPTIONS];
    int count;
} cli_option_list;

typedef struct cli_page {
    const cli_command *command;
    cli_option_list own, shared;
} cli_page;

void cli_write_man(const cli_page *pages, int count);
void cli_write_markdown(const cli_page *pages, int count);
void cli_write_bash(const cli_page *pages, int count);
void cli_write_zsh(const cli_page *pages, int count);
void cli_write_fish(const cli_page *pages, int count);

#endif
