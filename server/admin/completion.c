#include "server/admin/completion.h"

#include <ctype.h>
#include <sys/socket.h>
#include <unistd.h>

#include "server/admin/control_socket.h"

enum { NAMES_MAX = 300, ANSWER_PATIENCE_S = 2 };

typedef enum { NAMES_BLOCKS, NAMES_ITEMS, NAMES_PLAYERS, NAMES_COMMANDS } NameKind;
static const char *const name_kinds[] = {"blocks", "items", "players", "commands", NULL};

typedef struct {
    const char *start;
    TextList *words;
    bool has_more;
} Choices;

/* Takes the first `size` bytes of `word`, if they fit and are new. */
static void offer(Choices *choices, const char *word, size_t size) {
    size_t typed = strlen(choices->start);
    if (choices->has_more || size < typed || strncasecmp(word, choices->start, typed) != 0) {
        return;
    }
    ARRAY_EACH (i, choices->words) {
        if (strncmp(choices->words->items[i], word, size) == 0 && !choices->words->items[i][size]) {
            return;
        }
    }
    choices->has_more = choices->words->count == NAMES_MAX;
    if (!choices->has_more) {
        ARRAY_PUSH(choices->words, text_copy_part(word, size));
    }
}

static void offer_names(Choices *choices, const Call *call, NameKind kind) {
    const Game *game = call->admin->game;
    const Content *content = game->content;
    for (size_t id = 0; kind == NAMES_BLOCKS && id < content->blocks.count; id++) {
        const Block *block = &content->blocks.items[id];
        if (!block->missing) {
            offer(choices, block->text, strcspn(block->text, "["));
        }
    }
    for (size_t id = ITEM_NONE + 1; kind == NAMES_ITEMS && id < content->items.count; id++) {
        const Item *item = &content->items.items[id];
        if (!item->missing) {
            offer(choices, item->name, strlen(item->name));
        }
    }
    for (size_t i = 0; kind == NAMES_COMMANDS && i < game->added_commands.count; i++) {
        const char *name = game->added_commands.items[i].name;
        if (call_find_added(call, name)) {
            offer(choices, name, strlen(name));
        }
    }
    size_t cursor = 0;
    for (const Account *account; kind == NAMES_PLAYERS && !choices->has_more &&
                                 (account = map_next(&game->roster.by_id, &cursor));) {
        offer(choices, account->row.name, strlen(account->row.name));
    }
}

json_t *run_names(Call *call) {
    int kind;
    Error error;
    if (!text_to_choice(call->words[0], name_kinds, &kind, &error)) {
        return reply_error("usage", "%s", error.message);
    }
    TextList names = {0};
    Choices choices = {call->words[1], &names};
    offer_names(&choices, call, (NameKind)kind);
    json_t *reply =
        reply_ok("{s:o,s:b}", "names", reply_names((const char **)names.items, names.count), "more",
                 choices.has_more);
    text_list_free(&names);
    return reply;
}

/* A server that does not answer has nothing to offer. */
static void ask_for_names(Choices *choices, const char *world, NameKind kind) {
    Error error;
    int end = control_socket_connect(world, &error);
    if (end < 0) {
        return;
    }
    FILE *server = memory_checked(fdopen(end, "r"));
    struct timeval patience = {ANSWER_PATIENCE_S};
    bool asked = text_is_printable(choices->start, strlen(choices->start)) &&
                 setsockopt(end, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience) == 0 &&
                 dprintf(end, "names %s %s\n", name_kinds[kind], choices->start) > 0;
    json_t *reply = asked ? json_loadf(server, JSON_DISABLE_EOF_CHECK, NULL) : NULL;
    const json_t *names = json_object_get(reply, "names");
    for (size_t i = 0; i < json_array_size(names); i++) {
        const json_t *name = json_array_get(names, i);
        if (json_is_string(name)) {
            offer(choices, json_string_value(name), json_string_length(name));
        }
    }
    choices->has_more |= json_is_true(json_object_get(reply, "more"));
    json_decref(reply);
    (void)fclose(server);
}

static void offer_all(Choices *choices, const char *const *words) {
    for (; *words; words++) {
        offer(choices, *words, strlen(*words));
    }
}

static void offer_commands(Choices *choices, const char *world) {
    bool has_prefix = command_without_prefix(choices->start) != choices->start;
    for (const Command *command = commands; command->name; command++) {
        char *name = text_format("%s%s", has_prefix ? BUILT_IN_PREFIX : "", command->name);
        offer(choices, name, strcspn(name, " "));
        free(name);
    }
    ask_for_names(choices, world, NAMES_COMMANDS);
}

static bool is_of_a_plugin(const char *world, const char *line) {
    char *name = text_copy_part(line, strcspn(line, " "));
    TextList names = {0};
    ask_for_names(&(Choices){name, &names}, world, NAMES_COMMANDS);
    /* They come sorted, so the name itself is before any that it starts. */
    bool found = names.count && text_same_ignoring_case(names.items[0], name);
    text_list_free(&names);
    free(name);
    return found;
}

static bool names_a_player(const Command *command, const char *slot) {
    return strcmp(slot, "OWNER") == 0 ||
           (text_starts_with(slot, "NAME") && !command_starts_with(command, "structure"));
}

/* `slot` is a word of the command's name or usage. In lower case it stands for itself. */
static void offer_slot(Choices *choices, const char *world, const Command *command,
                       const char *slot) {
    if (islower((unsigned char)*slot)) {
        offer(choices, slot, strlen(slot));
    } else if (strcmp(slot, "LIST") == 0) {
        offer_all(choices, name_kinds);
    } else if (strcmp(slot, "COMMAND") == 0) {
        offer_commands(choices, world);
    } else if (strcmp(slot, "MODE") == 0) {
        offer_all(choices, mode_names);
    } else if (strcmp(slot, "ROLE") == 0) {
        offer_all(choices, role_names);
    } else if (strcmp(slot, "BLOCK") == 0) {
        ask_for_names(choices, world, NAMES_BLOCKS);
    } else if (strcmp(slot, "ITEM") == 0) {
        ask_for_names(choices, world, NAMES_ITEMS);
    } else if (names_a_player(command, slot)) {
        ask_for_names(choices, world, NAMES_PLAYERS);
    }
}

/* Walks the command's synopsis along the finished words. */
static void offer_of_command(Choices *choices, const char *world, const Command *command,
                             const char *line) {
    char *synopsis = text_format("%s %s", command->name, command->usage), *slots;
    char *finished = text_copy_part(line, (size_t)(choices->start - line)), *words;
    char *slot = strtok_r(synopsis, " []", &slots);
    for (const char *word = strtok_r(finished, " /", &words); word && slot;
         word = strtok_r(NULL, " ", &words)) {
        bool is_of_name = slot < synopsis + strlen(command->name);
        slot = is_of_name && !text_same_ignoring_case(word, slot) ? NULL
                                                                  : strtok_r(NULL, " []", &slots);
    }
    if (slot) {
        offer_slot(choices, world, command, slot);
    }
    free(synopsis);
    free(finished);
}

bool complete_command(void *world, const char *line, TextList *words) {
    const char *space = strrchr(line, ' ');
    Choices choices = {space ? space + 1 : line, words};
    line += strspn(line, " /");
    if (line >= choices.start) {
        offer_commands(&choices, world);
    } else if (!is_of_a_plugin(world, line)) {
        for (const Command *command = commands; command->name; command++) {
            offer_of_command(&choices, world, command, command_without_prefix(line));
        }
    }
    return !choices.has_more;
}
