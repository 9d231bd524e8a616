#include "server/admin/people_commands.h"

#include "base/keys.h"
#include "server/game/admission.h"
#include "server/game/bans.h"
#include "server/game/chat.h"
#include "server/game/saving.h"
#include "server/stream/session.h"

static const Session *session_of(const Player *player) {
    return player->session;
}

json_t *run_players(Call *call) {
    const Game *game = call->admin->game;
    json_t *list = json_array();
    ARRAY_EACH (i, &game->players) {
        const Player *player = game->players.items[i];
        reply_append(list, json_pack("{s:s,s:s,s:s*}", "name", player->account->row.name, "role",
                                     role_name(account_role(game, player->account)), "address",
                                     call_role(call) >= ROLE_MODERATOR ? session_of(player)->address
                                                                       : NULL));
    }
    return reply_ok("{s:o}", "players", list);
}

json_t *run_say(Call *call) {
    chat_announce(call->admin->game, "%s", call->text);
    return reply_ok("{}");
}

json_t *run_kick(Call *call) {
    json_t *refusal = call_check_outranks(call, call->account);
    if (refusal || !call->account->player) {
        return refusal ? refusal
                       : reply_error("offline", "%s is not online", call->account->row.name);
    }
    session_end(
        call->account->player->session,
        verdict_refusal("kicked", "you were kicked%s%s", call->text[0] ? ": " : "", call->text));
    return reply_ok("{}");
}

/* Nobody can ban their betters by their address either. */
static json_t *check_ban(const Call *call, const Ban *ban) {
    const Game *game = call->admin->game;
    const Account *named = roster_by_name(&game->roster, ban->target);
    json_t *refusal = named ? call_check_outranks(call, named) : NULL;
    for (size_t i = 0; i < game->players.count && !refusal; i++) {
        const Player *player = game->players.items[i];
        refusal = ban_covers(ban, "", session_of(player)->address)
                      ? call_check_outranks(call, player->account)
                      : NULL;
    }
    return refusal;
}

/* [DURATION] [REASON]. A duration that is mistyped or misplaced must not pass for a reason. */
static bool parse_terms(const char *text, int64_t now, Ban *ban, Error *error) {
    char words[CHAT_TEXT_MAX + 1], *rest = words;
    text_print(words, sizeof words, "%s", text);
    const char *word = text_next_word(&rest);
    int64_t seconds;
    if (word && strpbrk(word, "0123456789")) {
        if (!parse_duration(word, &seconds, error)) {
            return false;
        }
        ban->until = now + seconds;
        text_print(ban->reason, sizeof ban->reason, "%s", rest);
        word = text_next_word(&rest); /* as in "1d 12h" */
    } else {
        text_print(ban->reason, sizeof ban->reason, "%s", text);
        while (*rest) {
            word = text_next_word(&rest); /* as in "Griefing 7d" */
        }
    }
    return !word || !parse_duration(word, &seconds, error) ||
           FAIL(error, "wanted one time, before the reason; did not expect \"%s\"", word);
}

json_t *run_ban(Call *call) {
    Game *game = call->admin->game;
    Ban ban = {""};
    Error error;
    if (!ban_parse_target(call->words[0], &ban, &error)) {
        return reply_error("usage", "%s", error.message);
    }
    if (!parse_terms(call->text, game->now, &ban, &error)) {
        return reply_error("usage", "DURATION: %s", error.message);
    }
    json_t *refusal = check_ban(call, &ban);
    if (refusal) {
        return refusal;
    }
    text_print(ban.by, sizeof ban.by, "%s", call->caller ? call->caller->row.name : "");
    if (!bans_add(game, &ban)) {
        return reply_error("too_many", "there are %d bans already", BANS_MAX);
    }
    int kicked = 0;
    for (size_t i = game->players.count; i-- > 0;) {
        const Player *player = game->players.items[i];
        if (ban_covers(&ban, player->account->row.name, session_of(player)->address)) {
            session_end(player->session, ban_verdict(&ban));
            kicked++;
        }
    }
    return reply_ok("{s:s*,s:i}", "until", ban.until ? time_text(ban.until).text : NULL, "kicked",
                    kicked);
}

json_t *run_unban(Call *call) {
    Ban ban;
    Error error;
    if (!ban_parse_target(call->words[0], &ban, &error)) {
        return reply_error("usage", "%s", error.message);
    }
    return bans_remove(call->admin->game, ban.target)
               ? reply_ok("{}")
               : reply_error("not_banned", "%s is not banned", ban.target);
}

json_t *run_bans(Call *call) {
    const Game *game = call->admin->game;
    json_t *list = json_array();
    ARRAY_EACH (i, &game->bans) {
        const Ban *ban = game->bans.items[i];
        if (ban_is_in_force(game, ban)) {
            reply_append(list, json_pack("{s:s,s:s*,s:s*,s:s}", "target", ban->target, "until",
                                         ban->until ? time_text(ban->until).text : NULL, "by",
                                         ban->by[0] ? ban->by : NULL, "reason", ban->reason));
        }
    }
    return reply_ok("{s:o}", "bans", list);
}

int enforce_allowlist(Game *game) {
    int kicked = 0;
    for (size_t i = game->players.count; i-- > 0;) {
        const Player *player = game->players.items[i];
        if (!allowlist_admits(game, player->account)) {
            session_end(player->session,
                        verdict_refusal("not_allowed", "you are not on the allowlist"));
            kicked++;
        }
    }
    return kicked;
}

json_t *run_allowlist_on(Call *call) {
    allowlist_set(call->admin->game, true);
    return reply_ok("{s:i}", "kicked", enforce_allowlist(call->admin->game));
}

json_t *run_allowlist_off(Call *call) {
    if (call->admin->game->settings->allowlist) {
        return reply_error("not_allowed", "the setting \"allowlist\" keeps it on");
    }
    allowlist_set(call->admin->game, false);
    return reply_ok("{}");
}

/* Gives the name's account a key, or a claim code if `key_text` is empty. With `always` false, an
 * account that has a key keeps it. Returns the reply, with *account set if it is a success. */
static json_t *provide_account(Call *call, char *key_text, bool always, Account **account) {
    Game *game = call->admin->game;
    const char *name = call->words[0];
    Account *found = roster_by_name(&game->roster, name);
    uint8_t key[KEY_SIZE];
    *account = NULL;
    if (!player_name_is_valid(name) || (*key_text && !key_from_text(key_text, key))) {
        return reply_error("usage", "%s",
                           *key_text && player_name_is_valid(name)
                               ? "a key is 64 hexadecimal digits"
                               : PLAYER_NAME_RULE);
    }
    const Account *holder = *key_text ? roster_by_key(&game->roster, key) : NULL;
    bool keeps_key = found && !always && !found->row.claim_until;
    if (holder != found && (holder || (*key_text && keeps_key))) {
        return holder ? reply_error("key_taken", "that key plays here as %s", holder->row.name)
                      : reply_error("name_taken", "%s has another key; reset changes it", name);
    }
    if (found && found->row.is_damaged) {
        return reply_error("unreadable", "the row of %s is damaged", name);
    }
    /* A code for a name that waits to be claimed is that name's role. */
    json_t *refusal = found && !keeps_key ? call_check_outranks(call, found) : NULL;
    if (refusal) {
        return refusal;
    }
    *account = found ? found : account_reserve(game, name);
    saving_add_account(game, *account);
    ClaimCode code =
        keeps_key ? (ClaimCode){""} : account_assign(game, *account, *key_text ? key : NULL);
    return reply_ok("{s:s*}", "claim", code.text[0] ? code.text : NULL);
}

json_t *run_allowlist_add(Call *call) {
    Account *account;
    json_t *reply = provide_account(call, call->text, false, &account);
    if (account) {
        account->row.is_allowed = true;
    }
    return reply;
}

json_t *run_allowlist_remove(Call *call) {
    json_t *refusal = call_check_outranks(call, call->account);
    if (refusal) {
        return refusal;
    }
    call->account->row.is_allowed = false;
    saving_add_account(call->admin->game, call->account);
    return reply_ok("{s:i}", "kicked", enforce_allowlist(call->admin->game));
}

json_t *run_allowlist_list(Call *call) {
    const Game *game = call->admin->game;
    ARRAY(const char *) names = {0};
    size_t cursor = 0;
    for (const Account *account; (account = map_next(&game->roster.by_id, &cursor));) {
        if (account->row.is_allowed) {
            ARRAY_PUSH(&names, account->row.name);
        }
    }
    json_t *reply = reply_ok("{s:b,s:o}", "on", allowlist_is_on(game), "names",
                             reply_names(names.items, names.count));
    ARRAY_FREE(&names);
    return reply;
}

json_t *run_role(Call *call) {
    int index;
    Error error;
    if (!text_to_choice(call->words[1], role_names, &index, &error)) {
        return reply_error("usage", "ROLE: %s", error.message);
    }
    Account *account;
    json_t *reply = provide_account(call, call->text, false, &account);
    if (account) {
        account->row.role = (Role)(ROLE_GUEST + index);
        enforce_allowlist(call->admin->game);
    }
    return reply;
}

json_t *run_reset(Call *call) {
    if (!roster_by_name(&call->admin->game->roster, call->words[0])) {
        return reply_error("unknown_player", "nobody named %s has joined", call->words[0]);
    }
    Account *account;
    json_t *reply = provide_account(call, call->text, true, &account);
    if (account && account->player) {
        session_end(account->player->session,
                    verdict_refusal("kicked", "your name has been given another key"));
    }
    return reply;
}
