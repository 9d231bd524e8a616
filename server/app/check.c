/* `hamlet check`. */

#include "base/os/folders.h"
#include "server/app/app.h"
#include "server/app/local_server.h"
#include "server/content/host/server_key.h"
#include "server/net/enet/udp.h"
#include "server/net/web/web.h"
#include "server/ops/monitor.h"
#include "server/ops/operations.h"
#include "server/report/reply.h"
#include "server/tools/economy.h"
#include "server/tools/verify.h"
#include "storage/db/folder.h"

typedef struct {
    const char *repair;
} Flags;

static const Option options[] = {
    {"repair", OPTION_TEXT, offsetof(Flags, repair), "NEWDIR", NULL,
     "Write what can be saved into a new world folder"},
    {0},
};

static ExitStatus finish_with_content(const Content *content) {
    economy_warn(content);
    return finish_with_reply(reply_ok("{s:I,s:I}", "blocks", (json_int_t)content->blocks.count,
                                      "items", (json_int_t)content->items.count));
}

/* Starts as `serve` would, mods and all, but saves nothing. `finish` may be NULL. */
static ExitStatus try_start(const WorldChoice *choice, Settings *settings,
                            ExitStatus (*finish)(const Content *content), Error *error) {
    LocalServer server = {{.choice = choice, .settings = settings}};
    ExitStatus status = local_server_open(&server, error);
    if (status == EXIT_DONE && finish) {
        status = finish(&server.setup.content);
    }
    (void)local_server_close(&server, &(Error){""}); /* nothing of it is kept */
    local_server_free(&server);
    return status;
}

/* Against the world that `serve` would open, or the one that it would create. */
static ExitStatus check_content(WorldChoice choice, Settings *settings,
                                const Extensions *extensions) {
    choice.folder = choice.folder ? choice.folder : DEFAULT_WORLD;
    if (!folder_holds(choice.folder, WORLD_FILE)) {
        choice.folder = NULL;
        choice.seed = choice.seed ? choice.seed : "0";
    }
    Error error = {"cannot write the reply"};
    ExitStatus status;
    if (choice.folder || extensions->has_lua) {
        status = try_start(&choice, settings, finish_with_content, &error);
    } else {
        Setup setup;
        status = setup_open_with(&setup, &choice, extensions->mods, SETUP_READ, &error);
        status = status == EXIT_DONE ? finish_with_content(&setup.content) : status;
        setup_close(&setup);
    }
    return status == EXIT_DONE ? status : finish_with_error(status, &error);
}

static ExitStatus check(CommandLine *line, const Flags *flags, const WorldChoice *choice,
                        Settings *settings, Extensions *extensions) {
    /* A world that a settings file merely names is not read through. */
    bool is_of_world = choice->folder || flags->repair ||
                       !(settings->config || choice->mods || choice->content || settings->plugins ||
                         settings->network);
    Error error;
    /* Without this command's own flags, which are no settings. */
    line->groups[2] = (OptionGroup){0};
    if (!settings_complete(line, settings, &error) ||
        (settings->server_key && !server_key_check(settings->server_key, &error)) ||
        !udp_check_settings(settings, &error) || !monitor_check_settings(settings, &error) ||
        !web_check_settings(settings, &error) ||
        !extensions_read(choice, settings, extensions, &error) ||
        !plugins_compile(extensions->mods, &error)) {
        return finish_with_error(EXIT_USAGE, &error);
    }
    if (!is_of_world) {
        return check_content(*choice, settings, extensions);
    }
    if (!choice->folder) {
        error_set(&error, "%s",
                  flags->repair ? "say which world to repair, with --world DIR"
                                : "say what to check, with --world DIR, --config FILE, --mods DIR, "
                                  "--content DIR, --plugins DIR or --network FILE");
        return finish_with_error(EXIT_USAGE, &error);
    }
    if (!folder_holds(choice->folder, WORLD_FILE)) {
        error_set(&error, "there is no world in %s", choice->folder);
        return finish_with_error(EXIT_FAILED, &error);
    }
    /* Any other failure is damage, which the verifying describes better. */
    if (!flags->repair && extensions->has_lua &&
        try_start(choice, settings, NULL, &error) == EXIT_USAGE) {
        return finish_with_error(EXIT_USAGE, &error);
    }
    return flags->repair ? verify_and_repair(choice, flags->repair) : verify_world(choice);
}

ExitStatus run_check(int argc, char **argv) {
    Flags flags;
    WorldChoice choice = {0};
    Settings settings;
    CommandLine line = {
        "hamlet check [--world DIR [--repair NEWDIR]] [--config FILE] [--mods DIR]... "
        "[--content DIR]... [--plugins DIR]",
        "With --world, verifies every stored row of a world, which may be in use and is only "
        "read;\n"
        "the status is 1 if there are problems. With --repair, saves what it can into a new "
        "folder,\n"
        "and says what was lost. Settings and content are tried as hamlet serve would take them,\n"
        "with its flags and environment, and nothing is created; the status is 2 if they are "
        "wrong.",
        "hamlet check --world valley --repair valley-mended",
        {{world_choice_options, &choice}, {settings_options, &settings}, {options, &flags}},
    };
    ExitStatus status;
    if (start_command(&line, argc, argv, &status)) {
        Extensions extensions = {0};
        status = check(&line, &flags, &choice, &settings, &extensions);
        extensions_free(&extensions);
    }
    command_line_free(&line);
    return status;
}
