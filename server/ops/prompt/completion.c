#include "server/ops/prompt/completion.h"

#include <sys/socket.h>
#include <unistd.h>

#include "server/command/choices.h"
#include "server/ops/prompt/control_socket.h"
#include "server/ops/prompt/remote_server.h"

enum { ANSWER_PATIENCE_S = 2 };

static json_t *ask_locally(const char *world, const char *command) {
    Error error;
    int end = control_socket_connect(world, &error);
    if (end < 0) {
        return NULL;
    }
    FILE *server = memory_checked(fdopen(end, "r"));
    struct timeval patience = {ANSWER_PATIENCE_S};
    bool asked = setsockopt(end, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience) == 0 &&
                 dprintf(end, "%s\n", command) > 0;
    json_t *reply = asked ? json_loadf(server, JSON_DISABLE_EOF_CHECK, NULL) : NULL;
    (void)fclose(server);
    return reply;
}

/* A server that does not answer has nothing to offer. */
static void ask_for_names(const void *context, Choices *choices, NameList kind) {
    const Completion *completion = context;
    char *command = text_format("names %s %s", name_lists[kind], choices->start);
    json_t *reply = !text_is_printable(command, strlen(command)) ? NULL
                    : completion->remote ? remote_server_ask(completion->remote, command)
                                         : ask_locally(completion->world, command);
    free(command);
    const json_t *names = json_object_get(reply, "names");
    for (size_t i = 0; i < json_array_size(names); i++) {
        const json_t *name = json_array_get(names, i);
        if (json_is_string(name) &&
            text_is_printable(json_string_value(name), json_string_length(name))) {
            choices_offer(choices, json_string_value(name), json_string_length(name));
        }
    }
    choices->has_more |= json_is_true(json_object_get(reply, "more"));
    json_decref(reply);
}

bool complete_command(void *context, const char *line, TextList *words) {
    const Completion *completion = context;
    const char *space = strrchr(line, ' ');
    Choices choices = {space ? space + 1 : line, words};
    choices_complete(&choices, &(Typist){completion->table, NULL, ask_for_names, completion}, line);
    return !choices.has_more;
}
