#include "server/command/choices.h"

#include <ctype.h>

#include "server/command/arguments.h"

enum { CONSOLE_WORDS_MAX = 300, CHAT_WORDS_MAX = 64 };

const char *const name_lists[NAMES_COUNT + 1] = {"blocks",   "items",       "players",
                                                 "commands", "permissions", NULL};

void choices_offer(Choices *choices, const char *word, size_t size) {
    size_t typed = strlen(choices->start);
    if (choices->has_more || size < typed || strncasecmp(word, choices->start, typed) != 0) {
        return;
    }
    ARRAY_EACH (i, choices->words) {
        if (strncmp(choices->words->items[i], word, size) == 0 && !choices->words->items[i][size]) {
            return;
        }
    }
    choices->has_more =
        choices->words->count == (choices->most ? choices->most : CONSOLE_WORDS_MAX);
    if (!choices->has_more) {
        ARRAY_PUSH(choices->words, text_copy_part(word, size));
    }
}

/* Who has ever joined is for moderators to know. In chat they get those once a letter is typed. */
static void offer_players(Choices *choices, const Call *call) {
    const Sim *sim = call->sim;
    ARRAY_EACH (i, players_online(sim)) {
        const char *name = players_online(sim)->items[i]->account->name;
        choices_offer(choices, name, strlen(name));
    }
    bool wants_all = !choices->most || *choices->start;
    size_t cursor = 0;
    for (const Account *account; wants_all && call_role(call) >= ROLE_MODERATOR &&
                                 !choices->has_more && (account = accounts_next(sim, &cursor));) {
        choices_offer(choices, account->name, strlen(account->name));
    }
}

void choices_offer_names(Choices *choices, const Call *call, NameList kind) {
    const Sim *sim = call->sim;
    const Content *content = sim->content;
    for (size_t id = 0; kind == NAMES_BLOCKS && id < content->blocks.count; id++) {
        const Block *block = &content->blocks.items[id];
        if (!block->missing) {
            choices_offer(choices, block->text, strcspn(block->text, "["));
        }
    }
    for (size_t id = ITEM_NONE + 1; kind == NAMES_ITEMS && id < content->items.count; id++) {
        const Item *item = &content->items.items[id];
        if (!item->missing) {
            choices_offer(choices, item->name, strlen(item->name));
        }
    }
    for (size_t i = 0; kind == NAMES_COMMANDS && i < call->shell->added.list.count; i++) {
        const AddedCommand *added = &call->shell->added.list.items[i];
        if (call_may_use(call, added) && call_find_added(call, added->name)) {
            choices_offer(choices, added->name, strlen(added->name));
        }
    }
    const Permissions *permissions = &call->shell->added.permissions;
    for (size_t i = 0; kind == NAMES_PERMISSIONS && i < permissions->count; i++) {
        choices_offer(choices, permissions->items[i].name, strlen(permissions->items[i].name));
    }
    if (kind == NAMES_PLAYERS) {
        offer_players(choices, call);
    }
}

/* ---- Along a line ---- */

static void offer_list(Choices *choices, const Typist *typist, NameList kind) {
    if (typist->call) {
        choices_offer_names(choices, typist->call, kind);
    } else {
        typist->ask_for_names(typist->context, choices, kind);
    }
}

static bool may_run(const Typist *typist, const Command *command) {
    return !typist->call || command->role <= call_role(typist->call);
}

static void offer_commands(Choices *choices, const Typist *typist) {
    bool has_prefix = command_without_prefix(choices->start) != choices->start;
    EACH_COMMAND (command, typist->table) {
        const char *prefix = has_prefix     ? BUILT_IN_PREFIX
                             : typist->call ? call_prefix_for(typist->call, command)
                                            : "";
        char name[64];
        text_print(name, sizeof name, "%s%s", prefix, command->name);
        if (may_run(typist, command)) {
            choices_offer(choices, name, strcspn(name, " "));
        }
    }
    offer_list(choices, typist, NAMES_COMMANDS);
}

static bool is_of_a_plugin(const Typist *typist, const char *name) {
    if (typist->call) {
        return call_find_added(typist->call, name);
    }
    TextList names = {0};
    offer_list(&(Choices){name, &names}, typist, NAMES_COMMANDS);
    /* They come sorted, so the name itself is before any that it starts. */
    bool found = names.count && text_same_ignoring_case(names.items[0], name);
    text_list_free(&names);
    return found;
}

static bool is_keyword(const Argument *argument) {
    return islower((unsigned char)*argument->label);
}

static void offer_argument(Choices *choices, const Typist *typist, const Argument *argument) {
    const ArgumentType *type = argument->type;
    if (is_keyword(argument)) {
        choices_offer(choices, argument->label, strlen(argument->label));
    } else if (type->has_names && type->names == NAMES_COMMANDS) {
        offer_commands(choices, typist);
    } else if (type->has_names) {
        offer_list(choices, typist, type->names);
    } else if (type->offer_own && typist->call) {
        type->offer_own(choices, typist->call);
    }
    for (const char *const *word = argument->choices; word && *word; word++) {
        choices_offer(choices, *word, strlen(*word));
    }
}

static bool can_be_passed_over(const Argument *argument) {
    return argument->is_optional && argument->type->has_digits && argument[1].type;
}

/* Moves `name` past the word, if that is its next. */
static bool take_name(const char **name, const char *word) {
    size_t size = strcspn(*name, " ");
    bool is_there = size == strlen(word) && strncasecmp(word, *name, size) == 0;
    *name += is_there ? size + ((*name)[size] == ' ') : 0;
    return is_there;
}

/* Walks the command's name and arguments along the finished words. */
static void offer_of_command(Choices *choices, const Typist *typist, const Command *command,
                             const char *line) {
    char finished[CONSOLE_LINE_MAX + 1], *rest = finished;
    text_print(finished, sizeof finished, "%.*s", (int)MAX_OF(choices->start - line, 0), line);
    const char *name = command->name, *word = text_next_word(&rest);
    while (word && *name && take_name(&name, word)) {
        word = text_next_word(&rest);
    }
    if (*name && word) {
        return;
    }
    const Argument *argument = command->arguments;
    const char *label = argument->label;
    for (; word && label; word = text_next_word(&rest)) {
        while (label == argument->label && can_be_passed_over(argument) &&
               !strpbrk(word, "0123456789~")) {
            label = (++argument)->label;
        }
        if (is_keyword(argument) ? !text_same_ignoring_case(word, label)
                                 : argument->type->has_names && strchr("~-", *word)) {
            return;
        }
        label = strchr(label + 1, ' ') ? strchr(label + 1, ' ') : (++argument)->label;
    }
    for (bool goes_on = !*name && label && label == argument->label; goes_on; argument++) {
        offer_argument(choices, typist, argument);
        goes_on = can_be_passed_over(argument);
    }
    if (*name && name != command->name) {
        choices_offer(choices, name, strlen(name));
    }
    if ((!*name || text_same_ignoring_case(name, command_without_prefix(choices->start))) &&
        choices->form_count < FORMS_MAX) {
        choices->forms[choices->form_count++] = command;
    }
}

void choices_complete(Choices *choices, const Typist *typist, const char *line) {
    line += strspn(line, " /");
    if (line >= choices->start) {
        offer_commands(choices, typist);
    }
    char *first = text_copy_part(line, strcspn(line, " "));
    if (!is_of_a_plugin(typist, first)) {
        EACH_COMMAND (command, typist->table) {
            if (may_run(typist, command)) {
                offer_of_command(choices, typist, command, command_without_prefix(line));
            }
        }
    }
    free(first);
}

/* ---- For chat ---- */

static json_t *usage_json(const Call *call, const Choices *choices, const char *line) {
    json_t *usage = json_array();
    for (int i = 0; i < choices->form_count; i++) {
        const Command *form = choices->forms[i];
        reply_append(usage, json_pack("{s:s+++,s:s}", "form", call_prefix_for(call, form),
                                      form->name, form->arguments[0].type ? " " : "",
                                      command_usage(form).text, "help", form->help));
    }
    char *first = text_copy_part(line, strcspn(line, " "));
    const AddedCommand *added = call_find_added(call, first);
    if (added && call_may_use(call, added)) {
        reply_append(
            usage, json_pack("{s:s,s:o?}", "form", added->name, "help", json_string(added->help)));
    }
    free(first);
    return usage;
}

json_t *choices_for_player(Shell *shell, Account *account, const char *line) {
    const Call call = {shell, shell->sim, account};
    const char *command = line + strspn(line, " /"), *space = strrchr(command, ' ');
    TextList words = {0};
    Choices choices = {space ? space + 1 : command, &words, CHAT_WORDS_MAX};
    choices_complete(&choices, &(Typist){shell->table, &call}, command);
    json_t *answer = json_pack("{s:i,s:o,s:b,s:o}", "start", (int)(choices.start - line), "words",
                               reply_names((const char **)words.items, words.count), "more",
                               choices.has_more, "usage", usage_json(&call, &choices, command));
    text_list_free(&words);
    return memory_checked(answer);
}
