#include "server/ops/prompt/ctl.h"

#include <string.h>
#include <unistd.h>

#include "base/path.h"
#include "server/command/arguments.h"
#include "server/content/settings.h"
#include "server/ops/prompt/completion.h"
#include "server/ops/prompt/control_socket.h"
#include "server/ops/prompt/line_editor.h"
#include "server/ops/prompt/remote_server.h"

typedef struct {
    const char *world, *server, *name, *key;
    int json, forget_server;
    CommandTable table;
} Flags;

/* One of the two. */
typedef struct {
    FILE *socket;
    RemoteServer *remote;
} Server;

static const Option options[] = {
    {"world", OPTION_TEXT, offsetof(Flags, world), "DIR", DEFAULT_WORLD,
     "The running server's world"},
    {"json", OPTION_SWITCH, offsetof(Flags, json), NULL, NULL, "Print replies as JSON lines"},
    {"server", OPTION_TEXT, offsetof(Flags, server), "HOST:PORT", NULL,
     "Reach a server through its game port instead, as an admin"},
    {"name", OPTION_TEXT, offsetof(Flags, name), "NAME", NULL,
     "With --server: use the key with which this admin plays"},
    {"key", OPTION_TEXT, offsetof(Flags, key), "FILE", NULL,
     "With --server: use this key; created if absent"},
    {"forget-server", OPTION_SWITCH, offsetof(Flags, forget_server), NULL, NULL,
     "With --server: drop the key that is pinned for it"},
    {0},
};

static ExitStatus show(const Flags *flags, json_t *reply) {
    const char *code = json_string_value(json_object_get(reply, "error"));
    ExitStatus status = json_is_true(json_object_get(reply, "ok"))             ? EXIT_DONE
                        : code && text_has_word("usage unknown_command", code) ? EXIT_USAGE
                                                                               : EXIT_FAILED;
    if (flags->json) {
        ExitStatus printing = finish_with_reply(reply);
        return MAX_OF(status, printing);
    }
    char *words = reply_in_words(reply);
    /* Another's server must not steer the terminal. */
    for (char *line = words, *end; flags->server && (end = strchr(line, '\n')); line = end + 1) {
        *end = '\0';
        text_make_printable(line);
        *end = '\n';
    }
    if (status == EXIT_DONE) {
        status = finish_with_text(words);
    } else {
        (void)fputs(words, stderr);
    }
    free(words);
    return status;
}

/* The server answers neither of these. */
static bool is_blank(const char *command) {
    return !*command || *command == '#';
}

/* A folder counts from where it is typed, which the server does not know. */
static bool send_command(FILE *server, const char *command) {
    char *copy = text_copy(command + (*command == '/')), *folder = copy;
    const char *name = text_next_word(&folder);
    bool is_backup =
        name && text_same_ignoring_case(command_without_prefix(name), "backup") && *folder;
    Error unused; /* the server refuses it in the same words */
    char *path = is_backup ? path_expand_home(text_unquote(folder), &unused) : NULL;
    char *here = path && *path != '/' ? getcwd(NULL, 0) : NULL;
    char *line =
        path ? text_format("backup %s%s%s", here ? here : "", here ? "/" : "", path) : NULL;
    int size = dprintf(fileno(server), "%s\n",
                       line && text_is_printable(line, strlen(line)) ? line : command);
    free(line);
    free(here);
    free(path);
    free(copy);
    return size >= 0;
}

/* NULL if the server has gone. */
static json_t *ask_locally(FILE *server, const char *command) {
    if (!send_command(server, command)) {
        return NULL;
    }
    json_t *reply = json_loadf(server, JSON_DISABLE_EOF_CHECK, NULL);
    /* The server hangs up last of all, so whatever runs next finds the world closed. It speaks once
     * more if it could not save. */
    json_t *last_word =
        json_is_true(json_object_get(reply, "stopping")) ? json_loadf(server, 0, NULL) : NULL;
    if (last_word) {
        json_decref(reply);
    }
    return last_word ? last_word : reply;
}

/* Clears *connected if the reply only says why there is none. */
static json_t *ask(Server server, const char *command, bool *connected) {
    json_t *reply = server.remote ? remote_server_ask(server.remote, command)
                                  : ask_locally(server.socket, command);
    *connected = server.remote ? !server.remote->has_failed : reply != NULL;
    return reply ? reply : reply_error("no_server", "the server stopped before it answered");
}

static ExitStatus run_words(const Flags *flags, Server server, const TextList *words) {
    Buffer command = {0};
    ARRAY_EACH (i, words) {
        buffer_append_format(&command, " %s", words->items[i]);
    }
    const char *trimmed = text_trim_line(buffer_finish_text(&command));
    json_t *reply = is_blank(trimmed) || strchr(trimmed, '\n')
                        ? reply_error("usage", "give one command, on one line")
                        : ask(server, trimmed, &(bool){true});
    buffer_free(&command);
    return show(flags, reply);
}

/* NULL at the end. The caller frees it. */
static char *next_line(bool edited) {
    char *line = NULL;
    if (edited) {
        return line_editor_read(&line) == EDITOR_LINE ? line : NULL;
    }
    if (isatty(STDIN_FILENO)) {
        (void)fputs("hamlet> ", stderr);
    }
    if (getline(&line, &(size_t){0}, stdin) < 0) {
        free(line);
        return NULL;
    }
    return line;
}

/* Returns the highest status of any command. */
static ExitStatus run_prompt(const Flags *flags, Server server) {
    if (server.remote) { /* so that a refusal comes before the prompt */
        json_t *reply = remote_server_ask(server.remote, "names commands");
        if (server.remote->has_failed) {
            return show(flags, reply);
        }
        json_decref(reply);
    }
    ExitStatus status = EXIT_DONE;
    Completion completion = {flags->table, flags->world, server.remote};
    bool connected = true, edited = line_editor_open(complete_command, &completion);
    for (char *line; connected && (line = next_line(edited));) {
        const char *command = text_trim_line(line);
        if (!is_blank(command)) {
            ExitStatus own = show(flags, ask(server, command, &connected));
            status = MAX_OF(status, own);
        }
        free(line);
    }
    line_editor_close();
    return status;
}

static ExitStatus talk(const Flags *flags, Server server, const TextList *words) {
    return words->count ? run_words(flags, server, words) : run_prompt(flags, server);
}

static ExitStatus talk_locally(const Flags *flags, const TextList *words) {
    Error error;
    int end = control_socket_connect(flags->world, &error);
    if (end < 0) {
        return show(flags, reply_error("no_server", "%s", error.message));
    }
    FILE *socket = memory_checked(fdopen(end, "r"));
    ExitStatus status = talk(flags, (Server){socket}, words);
    (void)fclose(socket);
    return status;
}

static ExitStatus talk_remotely(const Flags *flags, const TextList *words) {
    RemoteServer remote = {0};
    Identity *identity = &remote.identity;
    Error error;
    if (!identity_parse_address(identity, flags->server, &error) ||
        !(flags->name ? identity_check_name(flags->name, &error)
                      : flags->key ||
                            FAIL(&error, "--server needs an admin's --name NAME or --key FILE"))) {
        return finish_with_error(EXIT_USAGE, &error);
    }
    ExitStatus status =
        identity_load_pin(identity, flags->forget_server, &error) &&
                identity_load_key(identity, flags->key, flags->name ? flags->name : "", &error)
            ? talk(flags, (Server){.remote = &remote}, words)
            : show(flags, reply_error("key_file", "%s", error.message));
    remote_server_close(&remote);
    return status;
}

/* A command must not go to another server than the one that was meant. */
static bool check_flags(const Flags *flags, Error *error) {
    return flags->server ? strcmp(flags->world, DEFAULT_WORLD) == 0 ||
                               FAIL(error, "give --world or --server, not both")
                         : (!flags->name && !flags->key && !flags->forget_server) ||
                               FAIL(error, "--name, --key and --forget-server need --server");
}

ExitStatus ctl_main(CommandTable table, int argc, char **argv) {
    Flags flags = {.table = table};
    CommandLine line = {
        "hamlet ctl [--world DIR | --server HOST:PORT --name NAME] [--json] [COMMAND...]",
        "Runs a console command on a running server. Without one, it reads commands from\n"
        "standard input. The command \"help\" lists them.",
        "hamlet ctl --world world getblock 0 64 -17",
        {{options, &flags}},
        .operands_max = INT32_MAX,
        .operand_ends_flags = true,
    };
    ExitStatus status;
    if (start_command(&line, argc, argv, &status)) {
        const char *from_environment = getenv("HAMLET_WORLD");
        Error error;
        bool valid = check_flags(&flags, &error) &&
                     (flags.server || !from_environment || !*from_environment ||
                      command_line_offer(&line, line.groups, options, from_environment, &error));
        status = valid ? (flags.server ? talk_remotely : talk_locally)(&flags, &line.operands)
                       : finish_with_error(EXIT_USAGE, &error);
    }
    command_line_free(&line);
    return status;
}
