#include "manual/manual.h"

#include "base/text.h"

#include <stdio.h>

#define STATUSES                                                                                   \
    "0 yes (won, solvable, passed); 1 no; 2 bad input or usage; 3 stopped by a limit before the "  \
    "answer was known."

static void put_roff(const char *text) {
    for (const char *c = text; *c; c++) {
        if ((c == text || c[-1] == '\n') && (*c == '.' || *c == '\'')) {
            fputs("\\&", stdout);
        }
        fputs(*c == '-' ? "\\-" : *c == '\\' ? "\\e" : (char[]){*c, 0}, stdout);
    }
}

static void spell(const struct poptOption *option, char text[80]) {
    char brief[8] = "";
    if (option->shortName) {
        snprintf(brief, sizeof brief, "-%c, ", option->shortName);
    }
    snprintf(text, 80, "%s--%s%s%s", brief, option->longName, option->argDescrip ? " " : "",
             option->argDescrip ? option->argDescrip : "");
}

static void write_man_options(const cli_option_list *options) {
    for (int i = 0; i < options->count; i++) {
        char text[80];
        spell(&options->items[i], text);
        fputs(".TP\n.B ", stdout);
        put_roff(text);
        puts("");
        put_roff(options->items[i].descrip);
        puts("");
    }
}

void cli_write_man(const cli_page *pages, int count) {
    printf(".TH LOOPWRIGHT 1 \"\" \"Loopwright %s\"\n.SH NAME\n"
           "loopwright \\- solve, design and play grid puzzles\n.SH SYNOPSIS\n"
           ".B loopwright\n.I COMMAND\n[\\fIOPTION\\fR...] \\fIARGUMENT\\fR...\n"
           ".SH OPTIONS\nEvery command takes these. A LEVEL of \\- is read from standard input.\n",
           lw_version());
    write_man_options(&pages->shared);
    puts(".SH COMMANDS");
    for (const cli_page *page = pages; page < pages + count; page++) {
        printf(".SS \"%s ", page->command->name);
        put_roff(page->command->arguments);
        puts("\"");
        put_roff(page->command->summary);
        puts(".");
        write_man_options(&page->own);
        puts(".PP\n.nf");
        put_roff(page->command->details);
        puts("\n.fi");
    }
    puts(".SH EXIT STATUS\n" STATUSES);
}

static void write_markdown_options(const cli_option_list *options) {
    puts("\n| option | meaning |\n| --- | --- |");
    for (int i = 0; i < options->count; i++) {
        char text[80];
        char row[400];
        spell(&options->items[i], text);
        snprintf(row, sizeof row, "`%s`\t%s", text, options->items[i].descrip);
        fputs("| ", stdout);
        for (const char *c = row; *c; c++) {
            fputs(*c == '|' ? "\\|" : *c == '\t' ? " | " : (char[]){*c, 0}, stdout);
        }
        puts(" |");
    }
}

void cli_write_markdown(const cli_page *pages, int count) {
    puts("# Commands\n\n<!-- Written by `loopwright manual markdown`. -->\n\n"
         "Exit status: " STATUSES "\n\n"
         "A `LEVEL` of `-` is read from standard input. Colour and progress appear only on a "
         "terminal, and\n`NO_COLOR` turns colour off. Every command takes these options:");
    write_markdown_options(&pages->shared);
    for (const cli_page *page = pages; page < pages + count; page++) {
        const cli_command *command = page->command;
        lw_span details = lw_span_trim(lw_span_of(command->details));
        printf("\n## %s\n\n`loopwright %s%s%s`\n\n%s.\n", command->name, command->name,
               *command->arguments ? " " : "", command->arguments, command->summary);
        if (page->own.count) {
            write_markdown_options(&page->own);
        }
        printf("\n```text\n%.*s\n```\n", (int)details.size, details.at);
    }
}
