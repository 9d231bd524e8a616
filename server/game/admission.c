#include "server/game/admission.h"

#include <sodium.h>

#include "base/keys.h"
#include "server/game/bans.h"
#include "server/game/saving.h"

enum { SPAWN_TRIES = 16, CLAIM_LETTERS = 16 };

Role account_role(const Game *game, const Account *account) {
    return account->row.role ? account->row.role
                             : (Role)(ROLE_GUEST + game->settings->default_role);
}

bool account_is_staff(const Account *account) {
    return account && account->row.role >= ROLE_MODERATOR;
}

bool allowlist_is_on(const Game *game) {
    const json_t *option = rules_option(game, "allowlist");
    return game->settings->allowlist || (option && !json_is_false(json_object_get(option, "on")));
}

void allowlist_set(Game *game, bool on) {
    rules_set_option(game, "allowlist", json_pack("{s:b}", "on", on));
}

bool allowlist_admits(const Game *game, const Account *account) {
    return !allowlist_is_on(game) || (account && account->row.is_allowed) ||
           account_is_staff(account);
}

static int32_t scatter(Game *game, int32_t centre) {
    int32_t radius = game->settings->spawn_radius;
    int32_t place =
        centre - radius + (int32_t)(next_random(&game->random) % (uint64_t)(2 * radius + 1));
    return CLAMP(place, -WORLD_EDGE, WORLD_EDGE - 1);
}

Vector feet_above(Column column) {
    return (Vector){{(int64_t)column.x * UNIT + UNIT / 2, (int64_t)CHUNK_HEIGHT * UNIT,
                     (int64_t)column.z * UNIT + UNIT / 2}};
}

static Vector spawn_position(Game *game) {
    const Column spawn = game_spawn(game);
    Column column = spawn;
    for (int tries = 0; tries < SPAWN_TRIES && game->settings->spawn_radius; tries++) {
        column.x = scatter(game, spawn.x);
        column.z = scatter(game, spawn.z);
        if (generator_is_dry(world_generator(game->world), column)) {
            break;
        }
    }
    return feet_above(column);
}

Account *account_reserve(Game *game, const char *name) {
    PlayerRow row = {.mode = (Mode)game->settings->mode, .feet = spawn_position(game)};
    text_print(row.name, sizeof row.name, "%s", name);
    randombytes_buf(row.key, sizeof row.key);
    return roster_add(&game->roster, row);
}

void account_start_anew(Game *game, Account *account) {
    account->row.is_damaged = false;
    account->row.mode = (Mode)game->settings->mode;
    account->row.feet = spawn_position(game);
    saving_add_account(game, account);
}

/* Only the hash is kept. Letter case and dashes do not count. */
static void hash_claim(const char *code, uint8_t hash[CLAIM_HASH_SIZE]) {
    ShortText plain = "";
    for (size_t size = 0; *code && size + 1 < sizeof plain; code++) {
        plain[size] = *code;
        size += *code != '-' && *code != ' ';
        plain[size] = '\0';
    }
    text_make_lower(plain);
    (void)crypto_generichash(hash, CLAIM_HASH_SIZE, (const uint8_t *)plain, strlen(plain), NULL,
                             0); /* takes these sizes */
}

ClaimCode account_assign(Game *game, Account *account, const uint8_t *key) {
    static const char letters[] = "23456789abcdefghijkmnpqrstuvwxyz";
    ClaimCode code = {""};
    uint8_t nobodys[PLAYER_KEY_SIZE];
    randombytes_buf(nobodys, sizeof nobodys);
    roster_change_key(&game->roster, account, key ? key : nobodys);
    for (int i = 0, size = 0; i < CLAIM_LETTERS && !key; i++) {
        if (i && i % 4 == 0) {
            code.text[size++] = '-';
        }
        code.text[size++] = letters[randombytes_uniform(sizeof letters - 1)];
    }
    hash_claim(code.text, account->row.claim_hash);
    account->row.claim_until = key ? 0 : game->now + (int64_t)CLAIM_DAYS * DAY_SECONDS;
    saving_add_account(game, account);
    return code;
}

static bool claim_fits(const Game *game, const Account *account, const char *code) {
    uint8_t hash[CLAIM_HASH_SIZE];
    hash_claim(code, hash);
    return account && account->row.claim_until && game->now < account->row.claim_until &&
           sodium_memcmp(hash, account->row.claim_hash, sizeof hash) == 0;
}

static VerdictMessage check_identity(const Game *game, const Applicant *applicant,
                                     const Account *owner) {
    const Account *own = roster_by_key(&game->roster, applicant->key);
    if (own && own != owner) {
        return owner && !owner->row.claim_until
                   ? verdict_refusal("name_taken", "the name %s belongs to another key",
                                     applicant->name)
                   : verdict_refusal("wrong_name",
                                     "this key plays here as %s; for %s, use a new key",
                                     own->row.name, applicant->name);
    }
    if (!own && applicant->claim[0] && !claim_fits(game, owner, applicant->claim)) {
        return verdict_refusal("bad_claim", "that claim code is wrong, used or expired");
    }
    if (!own && owner && !applicant->claim[0]) {
        return verdict_refusal("name_taken", "the name %s %s", applicant->name,
                               owner->row.claim_until ? "is kept for whoever has its claim code"
                                                      : "belongs to another key");
    }
    return own && own->row.is_damaged
               ? verdict_refusal("unreadable",
                                 "your record on this server is damaged; tell its host")
               : verdict_ok();
}

static VerdictMessage check_welcome(const Game *game, const Applicant *applicant,
                                    const Account *account) {
    const Ban *ban = bans_find(game, applicant->name, applicant->address);
    if (ban) {
        return ban_verdict(ban);
    }
    if (!allowlist_admits(game, account)) {
        return verdict_refusal("not_allowed", "%s is not on the allowlist; the key is %s",
                               applicant->name, key_to_text(applicant->key).text);
    }
    bool has_place = game->players.count < (size_t)game->settings->max_players ||
                     (account && account->player) || account_is_staff(account);
    return has_place ? verdict_ok()
                     : verdict_refusal("server_full", "the server has all of its %d players",
                                       game->settings->max_players);
}

Account *game_admit(Game *game, const Applicant *applicant, VerdictMessage *verdict) {
    Account *account = roster_by_name(&game->roster, applicant->name);
    *verdict = player_name_is_valid(applicant->name)
                   ? check_identity(game, applicant, account)
                   : verdict_refusal("bad_name", PLAYER_NAME_RULE);
    if (verdict->error[0] || (*verdict = check_welcome(game, applicant, account)).error[0]) {
        return NULL;
    }
    account = account ? account : account_reserve(game, applicant->name);
    verdict->saving = memcmp(account->row.key, applicant->key, PLAYER_KEY_SIZE) != 0;
    if (verdict->saving) {
        account_assign(game, account, applicant->key);
    }
    return account;
}
