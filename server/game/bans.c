#include "server/game/bans.h"

#include <arpa/inet.h>

static bool parse_address(const char *text, uint32_t *address) {
    struct in_addr parsed;
    bool valid = inet_pton(AF_INET, text, &parsed) == 1;
    *address = valid ? ntohl(parsed.s_addr) : 0;
    return valid;
}

bool ban_parse_target(const char *text, Ban *ban, Error *error) {
    text_print(ban->target, sizeof ban->target, "%s", text);
    text_make_lower(ban->target);
    ban->address = ban->mask = 0;
    if (player_name_is_valid(text)) {
        return true;
    }
    char host[sizeof ban->target];
    size_t size = strcspn(text, "/");
    int64_t bits = 32;
    text_print(host, sizeof host, "%.*s", (int)size, text);
    if (!parse_address(host, &ban->address) ||
        (text[size] && !text_to_integer(text + size + 1, 8, 32, &bits, error))) {
        return FAIL(error,
                    "wanted a name, an IPv4 address, or a range from /8 to /32, got \"%.80s\"",
                    text);
    }
    ban->mask = UINT32_MAX << (32 - bits);
    return true;
}

bool ban_covers(const Ban *ban, const char *name, const char *address) {
    uint32_t number;
    return ban->mask ? parse_address(address, &number) && ((number ^ ban->address) & ban->mask) == 0
                     : text_same_ignoring_case(ban->target, name);
}

bool ban_is_in_force(const Game *game, const Ban *ban) {
    return ban->until == 0 || game->now < ban->until;
}

VerdictMessage ban_verdict(const Ban *ban) {
    return verdict_refusal("banned", "you are banned%s%s%s%s", ban->until ? " until " : "",
                           ban->until ? time_text(ban->until).text : "", ban->reason[0] ? ": " : "",
                           ban->reason);
}

const Ban *bans_find(const Game *game, const char *name, const char *address) {
    ARRAY_EACH (i, &game->bans) {
        const Ban *ban = game->bans.items[i];
        if (ban_is_in_force(game, ban) && ban_covers(ban, name, address)) {
            return ban;
        }
    }
    return NULL;
}

static void remove_at(Game *game, size_t index) {
    rules_store(game, "ban", game->bans.items[index]->target, NULL);
    free(game->bans.items[index]);
    ARRAY_SWAP_REMOVE(&game->bans, index);
}

bool bans_remove(Game *game, const char *target) {
    ARRAY_EACH (i, &game->bans) {
        if (strcmp(game->bans.items[i]->target, target) == 0) {
            bool in_force = ban_is_in_force(game, game->bans.items[i]);
            remove_at(game, i);
            return in_force;
        }
    }
    return false;
}

/* Only when their room is needed: a clock that is ahead for a while must not end any for good. */
static void forget_ended(Game *game) {
    for (size_t i = game->bans.count; i-- > 0 && game->bans.count >= BANS_MAX;) {
        if (!ban_is_in_force(game, game->bans.items[i])) {
            remove_at(game, i);
        }
    }
}

bool bans_add(Game *game, const Ban *ban) {
    bans_remove(game, ban->target);
    forget_ended(game);
    if (game->bans.count >= BANS_MAX) {
        return false;
    }
    ARRAY_PUSH(&game->bans, memory_copy(ban, sizeof *ban));
    rules_store(game, "ban", ban->target,
                memory_checked(json_pack("{s:I,s:s,s:s}", "until", (json_int_t)ban->until, "by",
                                         ban->by, "reason", ban->reason)));
    return true;
}

bool bans_load(Game *game, const char *target, json_t *rule) {
    Ban ban = {""};
    Error unused;
    json_int_t until;
    const char *by, *reason;
    if (!ban_parse_target(target, &ban, &unused) ||
        json_unpack(rule, "{s:I,s:s,s:s}", "until", &until, "by", &by, "reason", &reason) != 0) {
        return false;
    }
    ban.until = until;
    text_print(ban.by, sizeof ban.by, "%s", by);
    text_print(ban.reason, sizeof ban.reason, "%s", reason);
    ARRAY_PUSH(&game->bans, memory_copy(&ban, sizeof ban));
    return true;
}

void bans_load_damaged(Game *game, const char *target) {
    Ban ban = {.reason = "the record of this ban is damaged, so its end is not known"};
    Error unused;
    if (ban_parse_target(target, &ban, &unused)) {
        ARRAY_PUSH(&game->bans, memory_copy(&ban, sizeof ban));
    }
}

void bans_free(Game *game) {
    ARRAY_EACH (i, &game->bans) {
        free(game->bans.items[i]);
    }
    ARRAY_FREE(&game->bans);
}
