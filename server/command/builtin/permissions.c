/* The commands that decide who has which of the mods' permissions. */
#include "server/command/arguments.h"

static const Permissions *declared(const Call *call) {
    return &call->shell->added.permissions;
}

/* A name whose mod is away can be changed, but a mistyped one is not stored. */
static json_t *decide(Call *call, json_t *decision) {
    const Account *account = call->values[0].account;
    const char *name = call->values[1].text;
    const Permission *permission = permission_find(declared(call), name);
    if (permissions_are_damaged(call->sim, account)) {
        return reply_error("damaged",
                           "their permissions are damaged; first type: damage clear "
                           "permissions %s",
                           account->name);
    }
    if (!permission && !json_object_get(permissions_decided(call->sim, account), name)) {
        return reply_error("unknown_permission",
                           "no mod has a permission \"%s\"; permission list shows them", name);
    }
    permission_decide(call->sim, account, name, decision);
    return reply_ok("{s:b}", "allowed",
                    permission && permission_holds(call->sim, account, name, permission->role));
}

static json_t *run_grant(Call *call) {
    return decide(call, json_true());
}

static json_t *run_revoke(Call *call) {
    return decide(call, json_false());
}

static json_t *run_reset(Call *call) {
    return decide(call, NULL);
}

static json_t *run_list(Call *call) {
    json_t *list = json_array();
    ARRAY_EACH (i, declared(call)) {
        const Permission *it = &declared(call)->items[i];
        reply_append(list, json_pack("{s:s,s:s,s:s}", "name", it->name, "role", role_name(it->role),
                                     "help", it->help));
    }
    return reply_ok("{s:o}", "permissions", list);
}

static json_t *run_list_of_player(Call *call) {
    const Account *account = call->values[0].account;
    json_t *allowed = json_array(), *granted = json_array(), *revoked = json_array(), *decision;
    ARRAY_EACH (i, declared(call)) {
        const Permission *it = &declared(call)->items[i];
        if (permission_holds(call->sim, account, it->name, it->role)) {
            reply_append(allowed, json_string(it->name));
        }
    }
    const char *name;
    json_object_foreach(permissions_decided(call->sim, account), name, decision) {
        reply_append(json_is_true(decision) ? granted : revoked, json_string(name));
    }
    return reply_ok("{s:o,s:o,s:o}", "allowed", allowed, "granted", granted, "revoked", revoked);
}

static bool parse_permission(Parser *parser, Value *value) {
    bool is_word = parse_word(parser, value);
    text_make_lower(value->text);
    return is_word;
}

static const ArgumentType permission_argument = {parse_permission, .has_names = true,
                                                 .names = NAMES_PERMISSIONS};

/* clang-format off */
const Command permission_commands[] = {
    {"permission grant", ROLE_ADMIN, COMMAND_SAVES, run_grant,
     "Give a player a mod's permission", "permission grant ada shop.edit",
     {{"NAME", &player_argument}, {"PERMISSION", &permission_argument}},
     .says = "Granted {PERMISSION} to {NAME}."},
    {"permission revoke", ROLE_ADMIN, COMMAND_SAVES, run_revoke,
     "Deny it, whatever their role", "permission revoke ada shop.edit",
     {{"NAME", &player_argument}, {"PERMISSION", &permission_argument}},
     .says = "Revoked {PERMISSION} from {NAME}."},
    {"permission reset", ROLE_ADMIN, COMMAND_SAVES, run_reset,
     "Leave it to their role again", "permission reset ada shop.edit",
     {{"NAME", &player_argument}, {"PERMISSION", &permission_argument}},
     .says = "By their role, {NAME} [{?allowed}has|lacks] {PERMISSION}."},
    {"permission list", ROLE_MODERATOR, COMMAND_LOOKS, run_list,
     "List the mods' permissions", "permission list",
     .says = "[{each permissions}{name}, from the role {role} up[: {help}]|No mod has a "
             "permission.]"},
    {"permission list", ROLE_MODERATOR, COMMAND_LOOKS, run_list_of_player,
     "Show which a player has", "permission list ada",
     {{"NAME", &player_argument}},
     .says = "{NAME} has [{allowed}|no permission].[\nGranted: {granted}.][\nRevoked: {revoked}.]"},
    {0},
};
/* clang-format on */
