#include "commands.h"
#include "files/built_in_pages.h"
#include "server/server.h"

#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

/* NOLINTNEXTLINE(readability-redundant-declaration): not every libc declares it */
extern char **environ;

/* A browser keeps unsaved work by port, so using the same one lets the next run recover it. */
enum { USUAL_PORT = 7466, NO_PORT_GIVEN = -1 };

static void open_browser(const char *address) {
#ifdef __APPLE__
    char *words[] = {"open", (char *)address, NULL};
#else
    char *words[] = {"xdg-open", (char *)address, NULL};
#endif
    /* Its own process group keeps Ctrl-C here from closing the browser. If it fails, the address
     * has been printed. */
    posix_spawnattr_t options;
    posix_spawnattr_init(&options);
    posix_spawnattr_setflags(&options, POSIX_SPAWN_SETPGROUP);
    posix_spawn_file_actions_t quiet;
    posix_spawn_file_actions_init(&quiet);
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++) {
        posix_spawn_file_actions_addopen(&quiet, stream, "/dev/null", O_RDWR, 0);
    }
    pid_t child;
    posix_spawnp(&child, words[0], &quiet, &options, words, environ);
    posix_spawn_file_actions_destroy(&quiet);
    posix_spawnattr_destroy(&options);
}

static void announce(cli_app *app, const studio_folder *folder, const char *address) {
    if (app->json) {
        lw_json json = {0};
        lw_json_object(&json, NULL);
        lw_json_string(&json, "url", address);
        lw_json_string(&json, "folder", folder->root);
        lw_json_end_object(&json);
        cli_print_json(app, lw_buffer_take(&json.out), LW_OK);
    } else {
        cli_print(app, CLI_PLAIN, "The studio is open on %s\n\n", folder->root);
        cli_print(app, CLI_BOLD, "  %s\n\n", address);
        cli_print(app, CLI_PLAIN, "To play the campaign, press \"The game\" at the top.\n");
        cli_print(app, CLI_DIM, "Edits are saved as you make them. Ctrl-C stops the studio.\n");
    }
    fflush(stdout);
}

static lw_status serve(cli_app *app, const studio_folder *folder, int port, bool browse) {
    studio_server *server;
    lw_error error;
    lw_span page;
    LW_TRY(cli_report(app, NULL, cli_page(&page, &error), &error));
    bool usual = port == NO_PORT_GIVEN;
    lw_status status =
        studio_server_start(folder, page, usual ? USUAL_PORT : port, &server, &error);
    if (status != LW_OK && usual) {
        status = studio_server_start(folder, page, 0, &server, &error);
    }
    LW_TRY(cli_report(app, NULL, status, &error));
    announce(app, folder, studio_server_address(server));
    if (browse) {
        open_browser(studio_server_invitation(server));
    }
    while (lw_job_stop_code(app->job) == LW_E_NONE) {
        nanosleep(&(struct timespec){.tv_nsec = 200000000}, NULL);
    }
    studio_server_stop(server);
    return LW_OK;
}

static lw_status run(cli_app *app) {
    int port = NO_PORT_GIVEN;
    int no_open = 0;
    struct poptOption options[] = {
        {"port", 0, POPT_ARG_INT, &port, 0, "listen on this port (0: any that is free)", "N"},
        {"no-open", 0, POPT_ARG_NONE, &no_open, 0, "print the address, and start no browser", NULL},
        POPT_TABLEEND};
    LW_TRY(cli_start(app, options, 0, 1));
    if (port < NO_PORT_GIVEN || port > UINT16_MAX) {
        return cli_misuse(app, "--port must be from 0 to %d", UINT16_MAX);
    }
    const char *path = app->arg_count > 0 ? app->args[0] : ".";
    studio_folder folder;
    lw_error error;
    LW_TRY(cli_report(app, path, studio_folder_open(&folder, app, path, &error), &error));
    app->fence = folder.root;
    lw_status status = serve(app, &folder, port, !no_open && isatty(STDOUT_FILENO));
    studio_folder_close(&folder);
    return status;
}

const cli_command cli_studio_command = {
    .name = "studio",
    .arguments = "[FOLDER]",
    .summary = "Draw and tighten a folder's levels in the browser",
    .details =
        "Opens the level studio on the levels and packs below FOLDER, or the current folder.\n"
        "It listens on this computer only, at an address with a token that is new for each\n"
        "run, and touches nothing outside the folder.\n\n"
        "Examples:\n"
        "  loopwright studio levels\n"
        "  loopwright studio --port 8000 --no-open\n",
    .run = run,
    .is_interactive = true,
};
