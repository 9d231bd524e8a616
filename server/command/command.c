#include "server/command/command.h"

/* Service files, scripts and `hamlet ctl` itself rely on these, so a plugin gets them in chat
 * alone.
 */
static const char kept_on_console[] = "stop reload backup status names help";

const AddedCommand *call_find_added(const Call *call, const char *name) {
    ARRAY_EACH (i, &call->shell->added.list) {
        const AddedCommand *added = &call->shell->added.list.items[i];
        if (text_same_ignoring_case(added->name, name)) {
            return call->caller || !text_has_word(kept_on_console, added->name) ? added : NULL;
        }
    }
    return NULL;
}

bool call_may_use(const Call *call, const AddedCommand *added) {
    return call->caller && added->permission[0]
               ? permission_holds(call->sim, call->caller, added->permission, added->role)
               : added->role <= call_role(call);
}

const char *call_prefix_for(const Call *call, const Command *command) {
    char word[BLOCK_WORD_MAX + 1];
    text_print(word, sizeof word, "%.*s", (int)strcspn(command->name, " "), command->name);
    return call_find_added(call, word) ? BUILT_IN_PREFIX : "";
}

const char *command_without_prefix(const char *name) {
    size_t size = strlen(BUILT_IN_PREFIX);
    return strncasecmp(name, BUILT_IN_PREFIX, size) == 0 ? name + size : name;
}

bool command_starts_with(const Command *command, const char *words) {
    size_t size = strlen(words);
    return strncasecmp(command->name, words, size) == 0 &&
           (command->name[size] == '\0' || command->name[size] == ' ');
}

bool command_is_built_in(CommandTable table, const char *name) {
    EACH_COMMAND (command, table) {
        if (command_starts_with(command, name)) {
            return true;
        }
    }
    return false;
}

/* What can follow an optional argument only if that is given goes inside its brackets. */
Usage command_usage(const Command *command) {
    Usage usage = {""};
    int open = 0;
    for (const Argument *argument = command->arguments; argument->type; argument++) {
        bool nests = argument->is_optional && !argument->type->has_digits;
        size_t size = strlen(usage.text);
        open += nests;
        text_print(usage.text + size, sizeof usage.text - size, "%s%s%s%s%.*s", size ? " " : "",
                   argument->is_optional ? "[" : "", argument->label,
                   argument->is_optional && !nests ? "]" : "", argument[1].type ? 0 : open, "]]]]");
    }
    return usage;
}

Cause call_cause(const Call *call) {
    return (Cause){BY_COMMAND, call->caller ? call->caller->id : 0};
}

Role call_role(const Call *call) {
    return call->caller ? account_role(call->sim, call->caller) : ROLE_ADMIN;
}

json_t *call_check_outranks(const Call *call, const Account *account) {
    Role theirs = account_role(call->sim, account);
    return call_role(call) == ROLE_ADMIN || theirs < call_role(call)
               ? NULL
               : reply_error("not_allowed", "%s has the role %s, which is not below yours",
                             account->name, role_name(theirs));
}

json_t *call_check_in_game(const Call *call) {
    return call->caller && call->caller->entity
               ? NULL
               : reply_error("not_allowed", "%s is for players, in chat", call->command->name);
}

json_t *call_check_not_by_mod(const Call *call) {
    return call->mod ? reply_error("not_allowed", "%s uses the host's files, so no mod may run it",
                                   call->command->name)
                     : NULL;
}

json_t *refusal_of(Verdict verdict) {
    return verdict.error[0] ? reply_error(verdict.error, "%s", verdict.text) : NULL;
}

json_t *point_json(Vector point) {
    const int64_t *at = point.axis;
    return json_pack("[f,f,f]", (double)at[AXIS_X] / UNIT, (double)at[AXIS_Y] / UNIT,
                     (double)at[AXIS_Z] / UNIT);
}

json_t *items_json(const Sim *sim, const Stack *stacks, int count) {
    json_t *items = json_object();
    for (const Stack *stack = stacks; stack < stacks + count; stack++) {
        const char *name = sim->content->items.items[stack->item].name;
        json_int_t total = json_integer_value(json_object_get(items, name)) + stack->count;
        if (total) {
            reply_put(items, name, json_integer(total));
        }
    }
    return items;
}
