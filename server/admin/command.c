#include "server/admin/command.h"

#include <ctype.h>

#include "server/game/admission.h"

/* Service files, scripts and `hamlet ctl` itself rely on these, so a plugin gets them in chat
 * alone.
 */
static const char kept_on_console[] = "stop reload backup status names help";

const AddedCommand *call_find_added(const Call *call, const char *name) {
    ARRAY_EACH (i, &call->admin->game->added_commands) {
        const AddedCommand *added = &call->admin->game->added_commands.items[i];
        if (text_same_ignoring_case(added->name, name)) {
            return call->caller || !text_has_word(kept_on_console, added->name) ? added : NULL;
        }
    }
    return NULL;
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

Role command_role(const Command *command) {
    return command->role ? command->role : ROLE_ADMIN;
}

Role call_role(const Call *call) {
    return call->caller ? account_role(call->admin->game, call->caller) : ROLE_ADMIN;
}

json_t *call_check_outranks(const Call *call, const Account *account) {
    Role theirs = account_role(call->admin->game, account);
    return call_role(call) == ROLE_ADMIN || theirs < call_role(call)
               ? NULL
               : reply_error("not_allowed", "%s has the role %s, which is not below yours",
                             account->row.name, role_name(theirs));
}

bool parse_duration(const char *text, int64_t *seconds, Error *error) {
    static const char units[] = "smhd";
    static const int64_t lengths[] = {1, 60, 3600, DAY_SECONDS};
    size_t digits = strspn(text, "0123456789");
    const char *unit = text[digits] && !text[digits + 1]
                           ? strchr(units, tolower((unsigned char)text[digits]))
                           : NULL;
    if (!unit || digits == 0 || digits > 6) {
        return FAIL(error, "wanted a time such as 30s, 10m, 2h or 7d, got \"%.80s\"", text);
    }
    *seconds = strtoll(text, NULL, 10) * lengths[unit - units];
    return true;
}

json_t *items_json(const Game *game, const Stack *stacks, int count) {
    json_t *items = json_object();
    for (const Stack *stack = stacks; stack < stacks + count; stack++) {
        const char *name = game->content->items.items[stack->item].name;
        json_int_t total = json_integer_value(json_object_get(items, name)) + stack->count;
        if (total) {
            reply_put(items, name, json_integer(total));
        }
    }
    return items;
}
