/* The commands that decide who is on the server, and what they may do. */
#include "server/access/admission.h"
#include "server/access/mutes.h"
#include "server/command/arguments.h"
#include "server/stream/chat.h"

static json_t *run_players(Call *call) {
    const Sim *sim = call->sim;
    json_t *list = json_array();
    ARRAY_EACH (i, players_online(sim)) {
        const Player *player = players_online(sim)->items[i];
        bool tells_all = call_role(call) >= ROLE_MODERATOR;
        reply_append(list, json_pack("{s:s,s:s,s:s*,s:s*}", "name", player->account->name, "role",
                                     role_name(account_role(sim, player->account)), "address",
                                     tells_all ? ip_text(player->session->address).text : NULL,
                                     "transport", tells_all ? player->session->transport : NULL));
    }
    return reply_ok("{s:o}", "players", list);
}

static json_t *run_say(Call *call) {
    json_t *refusal = refusal_of(mute_check(call->sim, call->caller));
    if (refusal) {
        return refusal;
    }
    chat_announce(call->sim, "%s", call->values[0].text);
    return reply_ok("{}");
}

static json_t *run_kick(Call *call) {
    const Account *account = call->values[0].account;
    const char *reason = call->values[1].text;
    json_t *refusal = call_check_outranks(call, account);
    if (refusal || !account_player(account)) {
        return refusal ? refusal : reply_error("offline", "%s is not online", account->name);
    }
    session_end(account_player(account)->session,
                verdict_refusal("kicked", "you were kicked%s%s", *reason ? ": " : "", reason));
    return reply_ok("{}");
}

/* Nobody can ban their betters by their address either. */
static json_t *check_ban(const Call *call, const Ban *ban) {
    const Sim *sim = call->sim;
    const Account *named = account_by_name(sim, ban->target);
    json_t *refusal = named ? call_check_outranks(call, named) : NULL;
    for (size_t i = 0; i < players_online(sim)->count && !refusal; i++) {
        const Player *player = players_online(sim)->items[i];
        refusal = ban_covers(ban, "", player->session->address)
                      ? call_check_outranks(call, player->account)
                      : NULL;
    }
    return refusal;
}

/* ban: its target. */
static bool parse_ban_target(Parser *parser, Value *value) {
    Value word;
    return parse_word(parser, &word) && ban_parse_target(word.text, &value->ban, &parser->error);
}

static const ArgumentType ban_target_argument = {parse_ban_target, .has_names = true,
                                                 .names = NAMES_PLAYERS};

static json_t *run_ban(Call *call) {
    Sim *sim = call->sim;
    Ban ban = call->values[0].ban;
    bool ends = call->command->arguments[1].type == &duration_argument && call->values[1].is_given;
    if (ends && call->values[1].number == 0) {
        return reply_error("usage", "DURATION: wanted at least 1s; kick only disconnects");
    }
    ban.until = ends ? sim->now + call->values[1].number : 0;
    text_print(ban.reason, sizeof ban.reason, "%s", call->values[2].text);
    json_t *refusal = check_ban(call, &ban);
    if (refusal) {
        return refusal;
    }
    const Account *by = call->caller ? call->caller : call->remote_admin;
    text_print(ban.by, sizeof ban.by, "%s", by ? by->name : "");
    if (!bans_add(sim, &ban)) {
        return reply_error("too_many", "there are %d bans already", BANS_MAX);
    }
    int kicked = 0;
    for (size_t i = players_online(sim)->count; i-- > 0;) {
        const Player *player = players_online(sim)->items[i];
        if (ban_covers(&ban, player->account->name, player->session->address)) {
            session_end(player->session, ban_verdict(&ban));
            kicked++;
        }
    }
    return reply_ok("{s:s*,s:i}", "until", ban.until ? time_text(ban.until).text : NULL, "kicked",
                    kicked);
}

static json_t *run_unban(Call *call) {
    const char *target = call->values[0].ban.target;
    return bans_remove(call->sim, target) ? reply_ok("{}")
                                          : reply_error("not_banned", "%s is not banned", target);
}

static json_t *run_bans(Call *call) {
    const Sim *sim = call->sim;
    json_t *list = json_array();
    ARRAY_EACH (i, bans_all(sim)) {
        const Ban *ban = &bans_all(sim)->items[i];
        if (ban_is_in_force(sim, ban)) {
            reply_append(list, json_pack("{s:s,s:s*,s:s*,s:s}", "target", ban->target, "until",
                                         ban->until ? time_text(ban->until).text : NULL, "by",
                                         ban->by[0] ? ban->by : NULL, "reason", ban->reason));
        }
    }
    return reply_ok("{s:o}", "bans", list);
}

static json_t *run_allowlist_on(Call *call) {
    allowlist_set(call->sim, true);
    return reply_ok("{s:i}", "kicked", sessions_enforce_allowlist(call->sim));
}

static json_t *run_allowlist_off(Call *call) {
    if (call->sim->settings->allowlist) {
        return reply_error("not_allowed", "the setting \"allowlist\" keeps it on");
    }
    allowlist_set(call->sim, false);
    return reply_ok("{}");
}

/* Gives the first argument's account the key, or a claim code if none is given. With `always`
 * false, an account that has a key keeps it. Returns the reply, with *account set if it is a
 * success. */
static json_t *provide_account(Call *call, const Value *given, bool always, Account **account) {
    Sim *sim = call->sim;
    const char *name = call->values[0].text;
    Account *found = account_by_name(sim, name);
    const uint8_t *key = given->is_given ? given->key : NULL;
    const Account *holder = key ? account_by_key(sim, key) : NULL;
    *account = NULL;
    bool keeps_key = found && !always && !found->claim_until;
    if (holder != found && (holder || (key && keeps_key))) {
        return holder ? reply_error("key_taken", "that key plays here as %s", holder->name)
                      : reply_error("name_taken", "%s has another key; reset changes it", name);
    }
    if (found && found->is_damaged) {
        return reply_error("unreadable", "the row of %s is damaged", name);
    }
    /* A code for a name that waits to be claimed is that name's role. */
    json_t *refusal = found && !keeps_key ? call_check_outranks(call, found) : NULL;
    if (refusal) {
        return refusal;
    }
    *account = found ? found : account_reserve(sim, name);
    account_changed(sim, *account);
    ClaimCode code = keeps_key ? (ClaimCode){""} : account_assign(sim, *account, key);
    if (!code.text[0]) {
        return reply_ok("{}");
    }
    /* A browser sends no server what follows the #. */
    PageUrl page = {"/"};
    Error unused;
    if (sim->settings->web_url) { /* one that is wrong leaves the page as it is */
        (void)page_url_parse(sim->settings->web_url, &page, &unused);
    }
    char link[sizeof page + 128];
    text_print(link, sizeof link, "%s?name=%s#claim=%s", page.text, (*account)->name, code.text);
    return reply_ok("{s:s,s:s*}", "claim", code.text, "link", sim->settings->web ? link : NULL);
}

static json_t *run_allowlist_add(Call *call) {
    Account *account;
    json_t *reply = provide_account(call, &call->values[1], false, &account);
    if (account) {
        account->is_allowed = true;
    }
    return reply;
}

static json_t *run_allowlist_remove(Call *call) {
    json_t *refusal = call_check_outranks(call, call->values[0].account);
    if (refusal) {
        return refusal;
    }
    call->values[0].account->is_allowed = false;
    account_changed(call->sim, call->values[0].account);
    return reply_ok("{s:i}", "kicked", sessions_enforce_allowlist(call->sim));
}

static json_t *run_allowlist_list(Call *call) {
    const Sim *sim = call->sim;
    ARRAY(const char *) names = {0};
    size_t cursor = 0;
    for (const Account *account; (account = accounts_next(sim, &cursor));) {
        if (account->is_allowed) {
            ARRAY_PUSH(&names, account->name);
        }
    }
    json_t *reply = reply_ok("{s:b,s:o}", "on", allowlist_is_on(sim), "names",
                             reply_names(names.items, names.count));
    ARRAY_FREE(&names);
    return reply;
}

static json_t *run_role(Call *call) {
    Account *account;
    json_t *reply = provide_account(call, &call->values[2], false, &account);
    if (account) {
        account->role = (Role)(ROLE_GUEST + call->values[1].number);
        sessions_enforce_allowlist(call->sim);
    }
    return reply;
}

static json_t *run_reset(Call *call) {
    if (!account_by_name(call->sim, call->values[0].text)) {
        return reply_error("unknown_player", "nobody named %s has joined", call->values[0].text);
    }
    Account *account;
    json_t *reply = provide_account(call, &call->values[1], true, &account);
    if (account && account_player(account)) {
        session_end(account_player(account)->session,
                    verdict_refusal("kicked", "your name has been given another key"));
    }
    return reply;
}

#define HOW_TO_CLAIM "[\nThey join once with --claim {claim}][\nIn a browser: {link}]"

/* clang-format off */
const Command people_commands[] = {
    {"players", ROLE_GUEST, COMMAND_LOOKS, run_players,
     "List who is online", "players",
     .says = "[{players:player} online:\n{each players}{name} ({role}[, from {address}][ by "
             "{transport}])|Nobody is online.]"},
    {"say", ROLE_MODERATOR, COMMAND_ACTS, run_say,
     "Tell everyone, as the server", "say Restarting in a minute",
     {{"TEXT", &text_argument}},
     .says = "Told everyone."},
    {"kick", ROLE_MODERATOR, COMMAND_ACTS, run_kick,
     "Disconnect a player", "kick ada Mind the crops",
     {{"NAME", &player_argument}, {"REASON", &text_argument, true}},
     .says = "Kicked {NAME}."},
    {"ban", ROLE_MODERATOR, COMMAND_SAVES, run_ban,
     "Keep out for good", "ban ada forever Griefed for 3 days",
     {{"NAME_OR_ADDRESS", &ban_target_argument}, {"forever", &flag_argument},
      {"REASON", &text_argument, true}},
     .says = "Banned {NAME_OR_ADDRESS} [for {until}|for good].[ Disconnected {kicked:player}.]"},
    {"ban", ROLE_MODERATOR, COMMAND_SAVES, run_ban,
     "Keep out a name, an address or a range", "ban ada 7d Griefing",
     {{"NAME_OR_ADDRESS", &ban_target_argument}, {"DURATION", &duration_argument, true},
      {"REASON", &ban_reason_argument, true}},
     .says = "Banned {NAME_OR_ADDRESS} [for {until}|for good].[ Disconnected {kicked:player}.]"},
    {"unban", ROLE_MODERATOR, COMMAND_SAVES, run_unban,
     "End a ban", "unban 203.0.113.0/24",
     {{"NAME_OR_ADDRESS", &ban_target_argument}},
     .says = "{NAME_OR_ADDRESS} is no longer banned."},
    {"bans", ROLE_MODERATOR, COMMAND_LOOKS, run_bans,
     "List the bans in force", "bans",
     .says = "[{each bans}{target} is banned [for {until}|for good][ by {by}][: "
             "{reason}|.]|Nobody is banned.]"},
    {"allowlist on", ROLE_ADMIN, COMMAND_SAVES, run_allowlist_on,
     "Admit only those on it, moderators and admins", "allowlist on",
     .says = "The allowlist is on.[ Disconnected {kicked:player}.]"},
    {"allowlist off", ROLE_ADMIN, COMMAND_SAVES, run_allowlist_off,
     "Admit everyone", "allowlist off",
     .says = "The allowlist is off."},
    {"allowlist add", ROLE_MODERATOR, COMMAND_SAVES, run_allowlist_add,
     "Give a place; a new name without KEY gets a claim code", "allowlist add ada",
     {{"NAME", &name_argument}, {"KEY", &key_argument, true}},
     .says = "{NAME} is on the allowlist." HOW_TO_CLAIM},
    {"allowlist remove", ROLE_MODERATOR, COMMAND_SAVES, run_allowlist_remove,
     "Take a place away", "allowlist remove ada",
     {{"NAME", &player_argument}},
     .says = "{NAME} is off the allowlist.[ Disconnected {kicked:player}.]"},
    {"allowlist list", ROLE_MODERATOR, COMMAND_LOOKS, run_allowlist_list,
     "Show who has one", "allowlist list",
     .says = "The allowlist is [{?on}on|off], and [has {names}|is empty]."},
    {"role", ROLE_ADMIN, COMMAND_SAVES, run_role,
     "Make a player a guest, player, moderator or admin", "role ada admin",
     {{"NAME", &name_argument}, {"ROLE", &choice_argument, .choices = role_names},
      {"KEY", &key_argument, true}},
     .says = "{NAME} has the role {ROLE} now." HOW_TO_CLAIM},
    {"reset", ROLE_ADMIN, COMMAND_SAVES, run_reset,
     "Replace a lost key with KEY, or with a claim code", "reset ada",
     {{"NAME", &name_argument}, {"KEY", &key_argument, true}},
     .says = "The old key of {NAME} no longer works." HOW_TO_CLAIM},
    {0},
};
/* clang-format on */
