#include "manual/manual.h"

#include <stdio.h>
#include <string.h>

/* Descriptions are for a glance, so whatever a shell would have to escape is left out. */
static void put_plain(const char *text) {
    for (; *text; text++) {
        if (!strchr("'\\[]:", *text)) {
            putchar(*text);
        }
    }
}

static const struct poptOption *option_at(const cli_page *page, int index) {
    if (index < page->own.count) {
        return &page->own.items[index];
    }
    index -= page->own.count;
    return index < page->shared.count ? &page->shared.items[index] : NULL;
}

void cli_write_bash(const cli_page *pages, int count) {
    fputs("_loopwright() {\n  local words=\n  if ((COMP_CWORD == 1)); then\n"
          "    words='--help --version",
          stdout);
    for (int i = 0; i < count; i++) {
        printf(" %s", pages[i].command->name);
    }
    puts("'\n  elif [[ $2 == -* ]]; then\n    case ${COMP_WORDS[1]} in");
    for (const cli_page *page = pages; page < pages + count; page++) {
        printf("      %s) words='", page->command->name);
        for (int i = 0; option_at(page, i); i++) {
            printf(" --%s", option_at(page, i)->longName);
        }
        puts("' ;;");
    }
    puts("    esac\n  fi\n  mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$2\")\n}\n"
         "complete -o default -F _loopwright loopwright");
}

void cli_write_zsh(const cli_page *pages, int count) {
    puts("#compdef loopwright\nif ((CURRENT == 2)); then\n  local -a names=(");
    for (int i = 0; i < count; i++) {
        printf("    '%s:", pages[i].command->name);
        put_plain(pages[i].command->summary);
        puts("'");
    }
    puts("  )\n  _describe command names\n  return\nfi\nshift words\n((CURRENT--))\n"
         "case $words[1] in");
    for (const cli_page *page = pages; page < pages + count; page++) {
        printf("  %s) _arguments", page->command->name);
        for (int i = 0; option_at(page, i); i++) {
            const struct poptOption *option = option_at(page, i);
            printf(" '--%s%s[", option->longName, option->argDescrip ? "=" : "");
            put_plain(option->descrip);
            printf("]%s'", option->argDescrip ? ":value:_files" : "");
        }
        puts(" '*:file:_files' ;;");
    }
    puts("esac");
}

void cli_write_fish(const cli_page *pages, int count) {
    for (const cli_page *page = pages; page < pages + count; page++) {
        printf("complete -c loopwright -f -n __fish_use_subcommand -a %s -d '",
               page->command->name);
        put_plain(page->command->summary);
        puts("'");
        for (int i = 0; option_at(page, i); i++) {
            const struct poptOption *option = option_at(page, i);
            printf("complete -c loopwright -n '__fish_seen_subcommand_from %s' -l %s%s -d '",
                   page->command->name, option->longName, option->argDescrip ? " -r" : "");
            put_plain(option->descrip);
            puts("'");
        }
    }
}
