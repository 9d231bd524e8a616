/* The `hamlet` program: picks a subcommand. */
#include <errno.h>
#include <signal.h>
#include <sodium.h>
#include <string.h>

#include "base/os/descriptors.h"
#include "server/app/app.h"
#include "server/net/ping.h"
#include "server/ops/prompt/ctl.h"
#include "server/report/reply.h"
#include "server/tools/tools.h"

/* Read by jemalloc. Without the thread, an idle server would keep what it has freed. */
extern const char *malloc_conf;
__attribute__((visibility("default"))) const char *malloc_conf =
    "background_thread:true,max_background_threads:1,dirty_decay_ms:4000";

static ExitStatus run_ctl(int argc, char **argv) {
    return ctl_main(built_in_commands, argc, argv);
}

static const struct {
    const char *name, *summary;
    ExitStatus (*run)(int argc, char **argv);
} subcommands[] = {
    {"serve", "Serve a world", run_serve},
    {"ctl", "Run a console command on a running server", run_ctl},
    {"check", "Verify or repair a world; try settings and content", run_check},
    {"dump", "Write an area's blocks to a file", run_dump},
    {"export", "Write an area's meshes as glTF", run_export},
    {"import", "Turn a build from Minecraft into a template", run_import},
    {"key", "Print a server's public key", run_key},
    {"map", "Draw an area from above", run_map},
    {"mod", "Make a new mod, or run a mod's tests", run_mod},
    {"ping", "Show a server's name, players and version", run_ping},
    {"survey", "List an area's biomes, villages and deposits", run_survey},
    {"village", "Print the layout of a region's village", run_village},
};

static ExitStatus print_help(void) {
    Buffer text = {0};
    buffer_append_text(&text, "Usage: hamlet COMMAND [FLAGS]\n\nCommands:\n");
    for (size_t i = 0; i < COUNT_OF(subcommands); i++) {
        buffer_append_format(&text, "  %-9s%s\n", subcommands[i].name, subcommands[i].summary);
    }
    buffer_append_text(&text, "\nEach has its own --help. hamlet --version prints the "
                              "version.\n\nExample:\n  hamlet serve --seed 7\n");
    ExitStatus status = finish_with_text(buffer_finish_text(&text));
    buffer_free(&text);
    return status;
}

static bool prepare_process(Error *error) {
    if (!descriptors_open_standard(error)) {
        return false;
    }
    /* These would kill or suspend the process, where a failed write or read is wanted. */
    if (signal(SIGPIPE, SIG_IGN) == SIG_ERR || signal(SIGXFSZ, SIG_IGN) == SIG_ERR ||
        signal(SIGTTIN, SIG_IGN) == SIG_ERR || signal(SIGTTOU, SIG_IGN) == SIG_ERR) {
        return FAIL(error, "cannot ignore signals: %s", strerror(errno));
    }
    return sodium_init() >= 0 || FAIL(error, "libsodium cannot start");
}

int main(int argc, char **argv) {
    Error error;
    if (!prepare_process(&error)) {
        return finish_with_error(EXIT_FAILED, &error);
    }
    if (argc < 2) {
        print_help();
        return EXIT_USAGE;
    }
    int unused;
    if (text_to_choice(argv[1], (const char *[]){"--help", "-h", "help", NULL}, &unused, &error)) {
        return print_help();
    }
    if (strcmp(argv[1], "--version") == 0) {
        return finish_with_text("hamlet " HAMLET_VERSION "\n");
    }
    for (size_t i = 0; i < COUNT_OF(subcommands); i++) {
        if (strcmp(argv[1], subcommands[i].name) == 0) {
            return subcommands[i].run(argc - 2, argv + 2);
        }
    }
    error_set(&error, "there is no command \"%.80s\"; hamlet --help lists them", argv[1]);
    return finish_with_error(EXIT_USAGE, &error);
}
