#include "commands.h"

#include "answer.h"

static void print_option(cli_app *app, const lw_option *option) {
    const char *const *choices = lw_option_choices(option);
    cli_print(app, CLI_NOTE, " %s%s=", option->fallback ? "[" : "", option->name);
    for (int i = 0; choices && choices[i]; i++) {
        cli_print(app, CLI_NOTE, "%s%s", i ? "|" : "", choices[i]);
    }
    if (!choices) {
        cli_print(app, CLI_NOTE, "%s",
                  option->fallback && *option->fallback ? option->fallback : "...");
    }
    cli_print(app, CLI_NOTE, "%s", option->fallback ? "]" : "");
}

static void print_kind(cli_app *app, const lw_kind *kind) {
    cli_print(app, CLI_BOLD, "  %s", kind->name);
    for (int i = 0; i < lw_kind_option_count(kind); i++) {
        print_option(app, &kind->options[i]);
    }
    for (const lw_glyph *glyph = kind->glyphs; glyph && glyph->glyph; glyph++) {
        cli_print(app, CLI_GOOD, "%s %c", glyph == kind->glyphs ? "  " : "", glyph->glyph);
    }
    cli_print(app, CLI_PLAIN, "\n      %s\n", kind->summary);
}

static lw_status tell(cli_app *app, const lw_report *report, void *user) {
    for (lw_category category = LW_COMMAND; category <= LW_GOAL; category++) {
        cli_print(app, CLI_DIM, "%s%ss\n", category ? "\n" : "", lw_category_name(category));
        for (int i = 0; i < lw_registry_count(app->registry); i++) {
            if (lw_registry_kind(app->registry, i)->category == category) {
                print_kind(app, lw_registry_kind(app->registry, i));
            }
        }
    }
    return LW_OK;
}

static lw_status run(cli_app *app) {
    LW_TRY(cli_start(app, NULL, 0, 0));
    return cli_answer(app, tell, NULL);
}

const cli_command cli_kinds_command = {
    .name = "kinds",
    .arguments = "",
    .summary = "List the commands, tiles, items, actors and goals that levels can use",
    .details = "Each comes with its options and its built-in glyphs.\n\n"
               "Examples:\n"
               "  loopwright kinds\n"
               "  loopwright kinds --json\n",
    .run = run,
    .is_request = true,
};
