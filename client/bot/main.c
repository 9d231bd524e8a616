/* hamlet-bot: a headless player, driven by lines on standard input. */
#include <errno.h>
#include <signal.h>
#include <sodium.h>
#include <string.h>
#include <unistd.h>

#include "base/options.h"
#include "base/os/descriptors.h"
#include "client/bot/lines.h"
#include "client/bot/swarm.h"
#include "protocol/voxel/player.h"

enum { LINE_MAX_BYTES = 4096 };

typedef struct {
    const char *name, *claim, *key, *cache, *language;
    int cache_mib, forget_server, swarm, seconds;
} Flags;

static const Option options[] = {
    {"name", OPTION_TEXT, offsetof(Flags, name), "NAME", NULL, "The player's name"},
    {"key", OPTION_TEXT, offsetof(Flags, key), "FILE", NULL,
     "The player's key; created if absent (default under $XDG_CONFIG_HOME/hamlet)"},
    {"claim", OPTION_TEXT, offsetof(Flags, claim), "CODE", NULL,
     "Take the name with a one-time code from an admin"},
    {"language", OPTION_TEXT, offsetof(Flags, language), "CODE", NULL,
     "The language that the player reads, such as de or pt_BR (default en)"},
    {"cache", OPTION_TEXT, offsetof(Flags, cache), "FILE", NULL,
     "Keep what the server sends there, so that a later visit is sent only what changed"},
    {"cache-mib", OPTION_INTEGER, offsetof(Flags, cache_mib), "N", "256",
     "The most that the cache's file may take", 1, 1024},
    {"forget-server", OPTION_SWITCH, offsetof(Flags, forget_server), NULL, NULL,
     "Drop the key that is pinned for this address and port"},
    {"swarm", OPTION_INTEGER, offsetof(Flags, swarm), "N", NULL,
     "Join N players who walk and edit, and print one report", 1, SWARM_MAX},
    {"seconds", OPTION_INTEGER, offsetof(Flags, seconds), "S", "10", "How long the swarm plays", 1,
     86400},
    {0},
};

/* Reads a line without stdio, which would block while the connection needs serving. Returns its
 * size, which may be more than it stored, or -1 at the end. */
static long read_line(Bot *bot, char line[LINE_MAX_BYTES + 1]) {
    static char incoming[LINE_MAX_BYTES];
    static ssize_t taken, count;
    memset(line, 0, LINE_MAX_BYTES + 1);
    for (long size = 0;; size++) {
        while (taken == count) {
            while (!bot_wait(bot, STDIN_FILENO)) {
                json_decref(bot_follow(bot)); /* the next line shows a failure */
            }
            taken = 0;
            count = read(STDIN_FILENO, incoming, sizeof incoming);
            bool ended = count == 0 || (count < 0 && errno != EINTR && errno != EAGAIN);
            count = count < 0 ? 0 : count;
            if (ended) {
                return size ? size : -1;
            }
        }
        if (incoming[taken++] == '\n') {
            return size;
        }
        if (size < LINE_MAX_BYTES) {
            line[size] = incoming[taken - 1];
        }
    }
}

static ExitStatus obey_lines(Bot *bot) {
    char line[LINE_MAX_BYTES + 1];
    for (long size; (size = read_line(bot, line)) >= 0;) {
        bool whole = strlen(line) == (size_t)size;
        char *words = text_trim_line(line);
        if (whole && (!*words || *words == '#')) {
            continue;
        }
        if (!print_reply(whole ? bot_run_line(bot, words)
                               : failure("usage", "a line is UTF-8 text of at most %d bytes",
                                         LINE_MAX_BYTES))) {
            return EXIT_FAILED;
        }
    }
    return bot->closed ? EXIT_FAILED : EXIT_DONE;
}

static ExitStatus finish(json_t *reply) {
    bool ok = json_is_true(json_object_get(reply, "ok"));
    return print_reply(reply) && ok ? EXIT_DONE : EXIT_FAILED;
}

static ExitStatus play(Target *target, const Flags *flags) {
    Identity *identity = &target->identity;
    Bot bot = bot_of(target_connect(target, flags->name, identity->secret));
    if (flags->cache && !hamlet_use_cache(bot.client, flags->cache, flags->cache_mib)) {
        (void)fprintf(stderr,
                      "hamlet-bot: %s cannot be written or is not a cache; going on without\n",
                      flags->cache);
    }
    json_t *failed = flags->claim && !hamlet_claim(bot.client, flags->claim)
                         ? failure("bad_claim", "that is not a claim code")
                     : flags->language && !hamlet_set_language(bot.client, flags->language)
                         ? failure("bad_language", "wanted a language such as de or pt_BR")
                         : bot_join(&bot);
    Error error;
    if (!failed && !identity_pin(identity, hamlet_server_key(bot.client), &error)) {
        failed = failure("key_file", "%s", error.message);
    }
    char where[] = "where";
    ExitStatus status = finish(failed ? failed : bot_run_line(&bot, where));
    status = status == EXIT_DONE ? obey_lines(&bot) : status;
    bot_free(&bot);
    return status;
}

static ExitStatus refuse_usage(const Error *error) {
    (void)fprintf(stderr, "hamlet-bot: %s\n", error->message);
    if (!isatty(STDOUT_FILENO)) {
        print_reply(failure("usage", "%s", error->message));
    }
    return EXIT_USAGE;
}

static ExitStatus run(const Flags *flags, const char *address, Target *target) {
    Identity *identity = &target->identity;
    Error error;
    bool swarming = flags->swarm != OPTION_UNSET;
    if (!(address || FAIL(&error, "give the server's ADDRESS:PORT; --help shows the usage")) ||
        !target_parse(target, address, &error) ||
        !(flags->name || swarming || flags->forget_server ||
          FAIL(&error, "--name NAME is needed"))) {
        return refuse_usage(&error);
    }
    if (flags->name && !player_name_is_valid(flags->name)) {
        return finish(failure("bad_name", PLAYER_NAME_RULE));
    }
    bool joining = flags->name || swarming;
    if (!identity_load_pin(identity, flags->forget_server, &error) ||
        (joining &&
         !identity_load_key(identity, flags->key, flags->name ? flags->name : "swarm", &error))) {
        return finish(failure("key_file", "%s", error.message));
    }
    return swarming  ? finish(swarm_run(target, flags->swarm, flags->seconds))
           : joining ? play(target, flags)
                     : finish(success(json_object()));
}

static ExitStatus print_help(const CommandLine *line) {
    char *flags = command_line_help(line), *lines = bot_lines_help();
    bool printed = printf("%s\nLines:\n%s", flags, lines) > 0;
    free(flags);
    free(lines);
    return printed ? EXIT_DONE : EXIT_FAILED;
}

static ExitStatus print_version(const CommandLine *line) {
    char *version = command_line_version(line);
    bool printed = fputs(version, stdout) >= 0;
    free(version);
    return printed ? EXIT_DONE : EXIT_FAILED;
}

static bool prepare_process(Error *error) {
    if (!descriptors_open_standard(error)) {
        return false;
    }
    return (signal(SIGPIPE, SIG_IGN) != SIG_ERR && sodium_init() >= 0) ||
           FAIL(error, "cannot start");
}

int main(int argc, char **argv) {
    Flags flags;
    CommandLine line = {
        "hamlet-bot ADDRESS:PORT --name NAME [FLAGS]",
        "A headless player. It prints a JSON reply when it has joined or been refused, then one\n"
        "for each line of standard input, and leaves at the end of input.\n"
        "With ws://ADDRESS:PORT it joins over a WebSocket, as a browser does.\n"
        "--version prints the version.",
        "echo 'view 4 0' | hamlet-bot 127.0.0.1:28450 --name ada",
        {{options, &flags}},
        .operands_max = 1,
    };
    Error error;
    Target target = {0};
    ExitStatus status;
    if (!prepare_process(&error) || !command_line_parse(&line, argc - 1, argv + 1, &error)) {
        status = refuse_usage(&error);
    } else if (line.wants_help) {
        status = print_help(&line);
    } else if (line.wants_version) {
        status = print_version(&line);
    } else {
        status = run(&flags, line.operands.count ? line.operands.items[0] : NULL, &target);
    }
    identity_free(&target.identity);
    command_line_free(&line);
    return status;
}
