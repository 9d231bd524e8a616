#include "server/ops/completion.h"

#include <ctype.h>
#include <sys/socket.h>
#include <unistd.h>

#include "server/command/choices.h"
#include "server/ops/control_socket.h"
#include "server/ops/remote_server.h"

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
static void ask_for_names(Choices *choices, const Completion *completion, NameList kind) {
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

static void offer_commands(Choices *choices, const Completion *completion) {
    bool has_prefix = command_without_prefix(choices->start) != choices->start;
    EACH_COMMAND (command, completion->table) {
        char *name = text_format("%s%s", has_prefix ? BUILT_IN_PREFIX : "", command->name);
        choices_offer(choices, name, strcspn(name, " "));
        free(name);
    }
    ask_for_names(choices, completion, NAMES_COMMANDS);
}

static bool is_of_a_plugin(const Completion *completion, const char *line) {
    char *name = text_copy_part(line, strcspn(line, " "));
    TextList names = {0};
    ask_for_names(&(Choices){name, &names}, completion, NAMES_COMMANDS);
    /* They come sorted, so the name itself is before any that it starts. */
    bool found = names.count && text_same_ignoring_case(names.items[0], name);
    text_list_free(&names);
    free(name);
    return found;
}

static void offer_argument(Choices *choices, const Completion *completion,
                           const Argument *argument) {
    const ArgumentType *type = argument->type;
    if (islower((unsigned char)*argument->label)) {
        choices_offer(choices, argument->label, strlen(argument->label));
    } else if (type->has_names && type->names == NAMES_COMMANDS) {
        offer_commands(choices, completion);
    } else if (type->has_names) {
        ask_for_names(choices, completion, type->names);
    }
    for (const char *const *word = argument->choices; word && *word; word++) {
        choices_offer(choices, *word, strlen(*word));
    }
}

/* Walks the command's name and arguments along the finished words. */
static void offer_of_command(Choices *choices, const Completion *completion, const Command *command,
                             const char *line) {
    char *finished = text_copy_part(line, (size_t)(choices->start - line)), *rest = finished;
    const char *name = command->name, *word = text_next_word(&rest);
    for (size_t size; word && *name && (size = strcspn(name, " ")) == strlen(word) &&
                      strncasecmp(word, name, size) == 0;
         word = text_next_word(&rest)) {
        name += size + (name[size] == ' ');
    }
    const Argument *argument = command->arguments;
    for (const char *label = argument->label; word && !*name && label;
         word = text_next_word(&rest)) {
        label = strchr(label + 1, ' ') ? strchr(label + 1, ' ') : (++argument)->label;
    }
    if (!word && *name) {
        choices_offer(choices, name, strcspn(name, " "));
    } else if (!word && argument->type) {
        offer_argument(choices, completion, argument);
    }
    free(finished);
}

bool complete_command(void *context, const char *line, TextList *words) {
    const Completion *completion = context;
    const char *space = strrchr(line, ' ');
    Choices choices = {space ? space + 1 : line, words};
    line += strspn(line, " /");
    if (line >= choices.start) {
        offer_commands(&choices, completion);
    } else if (!is_of_a_plugin(completion, line)) {
        EACH_COMMAND (command, completion->table) {
            offer_of_command(&choices, completion, command, command_without_prefix(line));
        }
    }
    return !choices.has_more;
}
