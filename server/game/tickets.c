#include "server/game/tickets.h"

#include <sodium.h>

#include "server/game/rules.h"

/* A ticket is its source's public key, its expiry, a nonce, and the signature. */
enum {
    NONCE_SIZE = 16,
    BODY_SIZE = KEY_SIZE + 8 + NONCE_SIZE,
    SIGNATURE_SIZE = 32,
    CLOCK_SLACK_SECONDS = 300
};

/* False for a key of low order. */
static bool sign(const Game *game, const uint8_t *other_server, const uint8_t *destination,
                 Bytes body, const char *name, const uint8_t *player_key,
                 uint8_t signature[SIGNATURE_SIZE]) {
    uint8_t shared[crypto_box_BEFORENMBYTES];
    if (crypto_box_beforenm(shared, other_server, game->key.secret) != 0) {
        return false;
    }
    Buffer text = {0};
    static const char purpose[] = "hamlet ticket 1";
    buffer_append_text(&text, purpose);
    buffer_append(&text, body.data, body.size);
    buffer_append(&text, destination, KEY_SIZE);
    buffer_append(&text, player_key, PLAYER_KEY_SIZE);
    char *lower = text_copy(name);
    text_make_lower(lower);
    buffer_append_text(&text, lower);
    (void)crypto_auth_hmacsha256(signature, text.data, text.size, shared); /* which cannot fail */
    free(lower);
    buffer_free(&text);
    sodium_memzero(shared, sizeof shared);
    return true;
}

static const NetworkWorld *world_named(const Game *game, const char *name) {
    ARRAY_EACH (i, &game->network) {
        if (text_same_ignoring_case(game->network.items[i].name, name)) {
            return &game->network.items[i];
        }
    }
    return NULL;
}

static const NetworkWorld *world_with_key(const Game *game, const uint8_t *key) {
    ARRAY_EACH (i, &game->network) {
        if (memcmp(game->network.items[i].key, key, KEY_SIZE) == 0) {
            return &game->network.items[i];
        }
    }
    return NULL;
}

bool ticket_send(const Game *game, const Player *player, const char *world, Error *error) {
    const NetworkWorld *to = world_named(game, world),
                       *own = world_with_key(game, game->key.public_key);
    if (!to || !own || to == own) {
        return !to    ? FAIL(error, "the network file names no world \"%.80s\"", world)
               : !own ? FAIL(error, "the network file lacks this server's own key, so no other "
                                    "would believe it")
                      : FAIL(error, "%s is this world", to->name);
    }
    if (!outbox_has_room_to_spare(player->outbox)) {
        return FAIL(error, "their connection is too far behind");
    }
    const PlayerRow *row = &player->account->row;
    Buffer ticket = {0};
    buffer_append(&ticket, game->key.public_key, KEY_SIZE);
    buffer_number(&ticket, (uint64_t)game->now + TICKET_SECONDS, 8);
    randombytes_buf(buffer_extend(&ticket, NONCE_SIZE), NONCE_SIZE);
    uint8_t signature[SIGNATURE_SIZE];
    bool is_signed =
        sign(game, to->key, to->key, buffer_bytes(&ticket), row->name, row->key, signature);
    if (is_signed) {
        buffer_append(&ticket, signature, sizeof signature);
        Message message = {MESSAGE_TRANSFER,
                           .transfer = {to->port, {to->key, KEY_SIZE}, buffer_bytes(&ticket)}};
        memcpy(message.transfer.world, to->name, sizeof to->name);
        memcpy(message.transfer.host, to->host, sizeof to->host);
        outbox_send(player->outbox, &message);
    }
    buffer_free(&ticket);
    return is_signed || FAIL(error, "the key of %s is not a usable one", to->name);
}

/* They are kept well past their expiry, in case the clock is set back. */
static void forget_expired(Game *game) {
    const char *nonce;
    json_t *used;
    void *next;
    json_object_foreach_safe(rules_of_kind(game, "ticket"), next, nonce, used) {
        if (!rule_is_damaged(used) &&
            json_integer_value(json_object_get(used, "until")) + CLOCK_SLACK_SECONDS < game->now) {
            rules_set(game, "ticket", nonce, NULL);
        }
    }
}

VerdictMessage ticket_redeem(Game *game, Bytes ticket, const char *name,
                             const uint8_t key[PLAYER_KEY_SIZE]) {
    Reader reader = {ticket};
    Bytes source = read_bytes(&reader, KEY_SIZE);
    int64_t until = (int64_t)read_number(&reader, 8);
    Bytes nonce = read_bytes(&reader, NONCE_SIZE), signature = read_bytes(&reader, SIGNATURE_SIZE);
    uint8_t expected[SIGNATURE_SIZE];
    if (!reader_finished(&reader) || !world_with_key(game, source.data) ||
        !sign(game, source.data, game->key.public_key, (Bytes){ticket.data, BODY_SIZE}, name, key,
              expected) ||
        sodium_memcmp(expected, signature.data, SIGNATURE_SIZE) != 0) {
        return verdict_refusal(
            "bad_ticket",
            "that ticket was not made for you and this world, by a server that it knows");
    }
    if (game->now > until || until - game->now > CLOCK_SLACK_SECONDS) {
        return verdict_refusal("bad_ticket",
                               "that ticket has expired, or the two servers' clocks differ");
    }
    char id[2 * NONCE_SIZE + 1];
    sodium_bin2hex(id, sizeof id, nonce.data, NONCE_SIZE);
    forget_expired(game);
    if (json_object_get(rules_of_kind(game, "ticket"), id)) {
        return verdict_refusal("bad_ticket", "that ticket has been used");
    }
    rules_set(game, "ticket", id, memory_checked(json_pack("{s:I}", "until", (json_int_t)until)));
    return verdict_changed();
}
