/* The commands by which players speak, and by which they are not heard. */
#include "server/access/mutes.h"
#include "server/command/arguments.h"
#include "server/stream/chat.h"

static json_t *whisper(const Call *call, const Account *to, const char *text) {
    json_t *refusal = to->entity ? refusal_of(chat_whisper(call->sim, call->caller, to, text))
                                 : reply_error("offline", "%s is not online", to->name);
    return refusal ? refusal : reply_ok("{s:s}", "to", to->name);
}

static json_t *run_msg(Call *call) {
    return whisper(call, call->values[0].account, call->values[1].text);
}

static json_t *run_reply(Call *call) {
    json_t *refusal = call_check_in_game(call);
    if (refusal) {
        return refusal;
    }
    const Account *to = chat_correspondent(call->sim, call->caller);
    return to ? whisper(call, to, call->values[0].text)
              : reply_error("nobody", "there is no player to reply to; use msg NAME TEXT");
}

static json_t *run_me(Call *call) {
    json_t *refusal = call_check_in_game(call);
    refusal =
        refusal ? refusal : refusal_of(chat_act(call->sim, call->caller, call->values[0].text));
    return refusal ? refusal : reply_ok("{}");
}

static json_t *run_motd(Call *call) {
    return reply_ok("{s:s*}", "motd", call->sim->settings->motd);
}

static json_t *run_ignore(Call *call) {
    const Account *other = call->values[0].account;
    json_t *refusal = call_check_in_game(call);
    if (refusal) {
        return refusal;
    }
    if (other == call->caller || account_is_staff(other)) {
        return reply_error("not_allowed", "you cannot ignore yourself, a moderator or an admin");
    }
    if (json_object_size(ignored_by(call->sim, call->caller)) >= IGNORED_MAX) {
        return reply_error("too_many", "you can ignore at most %d players", IGNORED_MAX);
    }
    ignore_set(call->sim, call->caller, other, true);
    return reply_ok("{}");
}

static json_t *run_unignore(Call *call) {
    const Account *other = call->values[0].account;
    json_t *refusal = call_check_in_game(call);
    if (refusal || !json_object_get(ignored_by(call->sim, call->caller), other->name)) {
        return refusal ? refusal : reply_error("not_ignored", "you do not ignore %s", other->name);
    }
    ignore_set(call->sim, call->caller, other, false);
    return reply_ok("{}");
}

static json_t *run_ignored(Call *call) {
    json_t *refusal = call_check_in_game(call);
    return refusal ? refusal
                   : reply_ok("{s:o}", "names", reply_keys(ignored_by(call->sim, call->caller)));
}

static json_t *run_mute(Call *call) {
    const Account *account = call->values[0].account;
    bool ends = call->command->arguments[1].type == &duration_argument && call->values[1].is_given;
    if (ends && call->values[1].number == 0) {
        return reply_error("usage", "DURATION: wanted at least 1s");
    }
    Mute mute = {ends ? call->sim->now + call->values[1].number : 0, call->values[2].text};
    json_t *refusal = call_check_outranks(call, account);
    if (refusal) {
        return refusal;
    }
    mute_set(call->sim, account, &mute);
    Verdict notice = mute_check(call->sim, account);
    if (account_player(account) && notice.error[0]) {
        notice.text[0] = 'Y';
        chat_tell(account_player(account), notice.text);
    }
    return reply_ok("{s:s*}", "until", mute.until ? time_text(mute.until).text : NULL);
}

static json_t *run_unmute(Call *call) {
    const Account *account = call->values[0].account;
    json_t *refusal = call_check_outranks(call, account);
    if (refusal || !mute_find(call->sim, account, &(Mute){0})) {
        return refusal ? refusal : reply_error("not_muted", "%s is not muted", account->name);
    }
    mute_set(call->sim, account, NULL);
    if (account_player(account)) {
        chat_tell(account_player(account), "You are no longer muted.");
    }
    return reply_ok("{}");
}

static json_t *run_mutes(Call *call) {
    json_t *list = json_array();
    size_t cursor = 0;
    for (const Account *account; (account = accounts_next(call->sim, &cursor));) {
        Mute mute;
        if (mute_find(call->sim, account, &mute)) {
            reply_append(list, json_pack("{s:s,s:s*,s:s}", "name", account->name, "until",
                                         mute.until ? time_text(mute.until).text : NULL, "reason",
                                         mute.reason));
        }
    }
    return reply_ok("{s:o}", "mutes", list);
}

/* Those that speak count as looking, so that they are not logged as they were typed. */
/* clang-format off */
const Command talk_commands[] = {
    {"msg", ROLE_GUEST, COMMAND_LOOKS, run_msg,
     "Tell one player, privately", "msg ada Meet me at the well",
     {{"NAME", &player_argument}, {"TEXT", &verbatim_argument}},
     .says = "You tell {to}: {TEXT}"},
    {"reply", ROLE_GUEST, COMMAND_LOOKS, run_reply,
     "Answer the last private message", "reply On my way",
     {{"TEXT", &verbatim_argument}},
     .says = "You tell {to}: {TEXT}"},
    {"me", ROLE_GUEST, COMMAND_LOOKS, run_me,
     "Tell everyone what you do", "me waves",
     {{"TEXT", &verbatim_argument}},
     .says = NOTHING_MORE},
    {"motd", ROLE_GUEST, COMMAND_LOOKS, run_motd,
     "Show the message of the day", "motd",
     .says = "[{motd}|There is no message of the day.]"},
    {"ignore", ROLE_GUEST, COMMAND_SAVES, run_ignore,
     "Stop hearing a player", "ignore bo",
     {{"NAME", &player_argument}},
     .says = "You no longer hear {NAME}."},
    {"unignore", ROLE_GUEST, COMMAND_SAVES, run_unignore,
     "Hear them again", "unignore bo",
     {{"NAME", &player_argument}},
     .says = "You hear {NAME} again."},
    {"ignored", ROLE_GUEST, COMMAND_LOOKS, run_ignored,
     "List whom you ignore", "ignored",
     .says = "You ignore [{names}|nobody]."},
    {"mute", ROLE_MODERATOR, COMMAND_SAVES, run_mute,
     "Silence a player for good", "mute ada forever Shouted for 3 days",
     {{"NAME", &player_argument}, {"forever", &flag_argument}, {"REASON", &text_argument, true}},
     .says = "Muted {NAME} for good."},
    {"mute", ROLE_MODERATOR, COMMAND_SAVES, run_mute,
     "Let nobody hear a player", "mute ada 10m Shouting",
     {{"NAME", &player_argument}, {"DURATION", &duration_argument, true},
      {"REASON", &ban_reason_argument, true}},
     .says = "Muted {NAME} [for {until}|for good]."},
    {"mutes", ROLE_MODERATOR, COMMAND_LOOKS, run_mutes,
     "List the mutes in force", "mutes",
     .says = "[{each mutes}{name} is muted [for {until}|for good][: {reason}|.]|Nobody is muted.]"},
    {"unmute", ROLE_MODERATOR, COMMAND_SAVES, run_unmute,
     "End a mute", "unmute ada",
     {{"NAME", &player_argument}},
     .says = "{NAME} is no longer muted."},
    {0},
};
/* clang-format on */
