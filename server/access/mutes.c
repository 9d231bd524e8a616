#include "server/access/mutes.h"

#include "server/sim/key_values.h"

bool mute_find(const Sim *sim, const Account *account, Mute *mute) {
    json_t *row = json_object_get(kv_kind(sim, "mute"), account->name);
    const char *reason = json_string_value(json_object_get(row, "reason"));
    *mute = (Mute){json_integer_value(json_object_get(row, "until")),
                   reason ? reason : "the record of this mute is damaged"};
    return row && (mute->until == 0 || sim->now < mute->until);
}

void mute_set(Sim *sim, const Account *account, const Mute *mute) {
    kv_set(sim, "mute", account->name,
           mute ? memory_checked(json_pack("{s:I,s:s}", "until", (json_int_t)mute->until, "reason",
                                           mute->reason))
                : NULL);
}

Verdict mute_check(const Sim *sim, const Account *account) {
    Mute mute;
    return account && mute_find(sim, account, &mute)
               ? verdict_refusal("muted", "you are muted%s%s%s%s", mute.until ? " for " : "",
                                 mute.until ? time_span_text(mute.until - sim->now).text : "",
                                 *mute.reason ? ": " : "", mute.reason)
               : verdict_ok();
}

json_t *ignored_by(const Sim *sim, const Account *listener) {
    return kv_names(sim, "ignore", listener->name);
}

void ignore_set(Sim *sim, const Account *listener, const Account *speaker, bool is_ignored) {
    kv_set_name(sim, "ignore", listener->name, speaker->name, is_ignored ? json_true() : NULL);
}

bool ignores(const Sim *sim, const Account *listener, const Account *speaker) {
    return !account_is_staff(speaker) && json_object_get(ignored_by(sim, listener), speaker->name);
}
