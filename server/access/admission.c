#include "server/access/admission.h"

#include <sodium.h>

#include "base/keys.h"
#include "server/access/bans.h"
#include "server/access/spawn.h"
#include "server/sim/key_values.h"

enum { CLAIM_LETTERS = 16 };

bool allowlist_is_on(const Sim *sim) {
    const json_t *option = kv_option(sim, "allowlist");
    return sim->settings->allowlist || (option && !json_is_false(json_object_get(option, "on")));
}

void allowlist_set(Sim *sim, bool on) {
    kv_set_option(sim, "allowlist", json_pack("{s:b}", "on", on));
}

bool allowlist_admits(const Sim *sim, const Account *account) {
    return !allowlist_is_on(sim) || (account && account->is_allowed) || account_is_staff(account);
}

static void make_newcomer(Sim *sim, Account *account) {
    account->mode = (Mode)sim->settings->mode;
    account->feet = spawn_position(sim);
}

Account *account_reserve(Sim *sim, const char *name) {
    Account *account = account_create(sim, name);
    make_newcomer(sim, account);
    return account;
}

void account_start_anew(Sim *sim, Account *account) {
    account->is_damaged = false;
    make_newcomer(sim, account);
    account_changed(sim, account);
}

/* Only the hash is kept. Letter case and dashes do not count. */
static void hash_claim(const char *code, uint8_t hash[CLAIM_HASH_SIZE]) {
    char plain[64] = "";
    for (size_t size = 0; *code && size + 1 < sizeof plain; code++) {
        plain[size] = *code;
        size += *code != '-' && *code != ' ';
        plain[size] = '\0';
    }
    text_make_lower(plain);
    (void)crypto_generichash(hash, CLAIM_HASH_SIZE, (const uint8_t *)plain, strlen(plain), NULL,
                             0); /* takes these sizes */
}

ClaimCode account_assign(Sim *sim, Account *account, const uint8_t *key) {
    static const char letters[] = "23456789abcdefghijkmnpqrstuvwxyz";
    ClaimCode code = {""};
    uint8_t nobodys[PLAYER_KEY_SIZE];
    randombytes_buf(nobodys, sizeof nobodys);
    account_change_key(sim, account, key ? key : nobodys);
    for (int i = 0, size = 0; i < CLAIM_LETTERS && !key; i++) {
        if (i && i % 4 == 0) {
            code.text[size++] = '-';
        }
        code.text[size++] = letters[randombytes_uniform(sizeof letters - 1)];
    }
    hash_claim(code.text, account->claim_hash);
    account->claim_until = key ? 0 : sim->now + (int64_t)CLAIM_DAYS * DAY_SECONDS;
    account_changed(sim, account);
    return code;
}

static bool claim_fits(const Sim *sim, const Account *account, const char *code) {
    uint8_t hash[CLAIM_HASH_SIZE];
    hash_claim(code, hash);
    return account && account->claim_until && sim->now < account->claim_until &&
           sodium_memcmp(hash, account->claim_hash, sizeof hash) == 0;
}

static Verdict check_identity(const Sim *sim, const Applicant *applicant, const Account *owner) {
    const Account *own = account_by_key(sim, applicant->key);
    if (own && own != owner) {
        return owner && !owner->claim_until
                   ? verdict_refusal("name_taken", "the name %s belongs to another key",
                                     applicant->name)
                   : verdict_refusal("wrong_name",
                                     "this key plays here as %s; for %s, use a new key", own->name,
                                     applicant->name);
    }
    if (!own && applicant->claim[0] && !claim_fits(sim, owner, applicant->claim)) {
        return verdict_refusal("bad_claim", "that claim code is wrong, used or expired");
    }
    if (!own && owner && !applicant->claim[0]) {
        return verdict_refusal("name_taken", "the name %s %s", applicant->name,
                               owner->claim_until ? "is kept for whoever has its claim code"
                                                  : "belongs to another key");
    }
    return own && own->is_damaged
               ? verdict_refusal("unreadable",
                                 "your record on this server is damaged; tell its host")
               : verdict_ok();
}

static Verdict check_welcome(const Sim *sim, const Applicant *applicant, const Account *account) {
    const Ban *ban = bans_find(sim, applicant->name, applicant->address);
    if (ban) {
        return ban_verdict(ban);
    }
    if (!allowlist_admits(sim, account)) {
        return verdict_refusal("not_allowed", "%s is not on the allowlist; the key is %s",
                               applicant->name, key_to_text(applicant->key).text);
    }
    bool has_place = applicant->players_online < (size_t)sim->settings->max_players ||
                     (account && account->entity) || account_is_staff(account);
    return has_place ? verdict_ok()
                     : verdict_refusal("server_full", "the server has all of its %d players",
                                       sim->settings->max_players);
}

Account *account_admit(Sim *sim, const Applicant *applicant, Verdict *verdict) {
    Account *account = account_by_name(sim, applicant->name);
    *verdict = player_name_is_valid(applicant->name)
                   ? check_identity(sim, applicant, account)
                   : verdict_refusal("bad_name", PLAYER_NAME_RULE);
    if (verdict->error[0] || (*verdict = check_welcome(sim, applicant, account)).error[0]) {
        return NULL;
    }
    account = account ? account : account_reserve(sim, applicant->name);
    verdict->saving = memcmp(account->key, applicant->key, PLAYER_KEY_SIZE) != 0;
    if (verdict->saving) {
        account_assign(sim, account, applicant->key);
    }
    return account;
}
