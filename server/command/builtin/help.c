/* The commands that say what can be typed. */
#include "server/command/arguments.h"
#include "server/command/choices.h"

static json_t *run_names(Call *call) {
    TextList names = {0};
    Choices choices = {call->values[1].text, &names};
    choices_offer_names(&choices, call, (NameList)call->values[0].number);
    json_t *reply =
        reply_ok("{s:o,s:b}", "names", reply_names((const char **)names.items, names.count), "more",
                 choices.has_more);
    text_list_free(&names);
    return reply;
}

static json_t *run_help(Call *call) {
    const Value *asked = &call->values[0];
    json_t *lines = json_array();
    EACH_COMMAND (command, call->shell->table) {
        const char *prefix = call_prefix_for(call, command);
        char synopsis[100];
        text_print(synopsis, sizeof synopsis, "%s%s %s", prefix, command->name,
                   command_usage(command).text);
        if (command->role > call_role(call)) {
            continue;
        }
        if (!asked->is_given) {
            reply_append(lines, json_sprintf("%-44s %s", synopsis, command->help));
        } else if (command_starts_with(command, command_without_prefix(asked->text))) {
            reply_append(lines, json_string(synopsis));
            reply_append(lines, json_sprintf("  %s. Example: %s%s", command->help, prefix,
                                             command->example));
        }
    }
    ARRAY_EACH (i, &call->shell->added.list) {
        const AddedCommand *added = &call->shell->added.list.items[i];
        if (call_may_use(call, added) && call_find_added(call, added->name) &&
            (!asked->is_given || text_same_ignoring_case(added->name, asked->text))) {
            reply_append(lines, json_sprintf("%-44s %s", added->name, added->help));
        }
    }
    if (json_array_size(lines) == 0) {
        json_decref(lines);
        return reply_error("unknown_command", "there is no command \"%s\"", asked->text);
    }
    return reply_ok("{s:o}", "lines", lines);
}

static const ArgumentType command_argument = {parse_word, .has_names = true,
                                              .names = NAMES_COMMANDS};

/* clang-format off */
const Command help_commands[] = {
    {"names", ROLE_ADMIN, COMMAND_LOOKS, run_names,
     "List blocks, items, players, permissions or mods' commands", "names blocks coke",
     {{"LIST", &choice_argument, .choices = name_lists}, {"START", &word_argument, true}},
     .says = "[Found {names}|Found none][{?more}, and more]."},
    {"help", ROLE_GUEST, COMMAND_LOOKS, run_help,
     "List the commands, or show one's example", "help fill",
     {{"COMMAND", &command_argument, true}},
     .says = ITS_LINES},
    {0},
};
/* clang-format on */
