#include "server/access/tickets.h"

#include <sodium.h>

#include "server/sim/key_values.h"

/* A ticket is its source's public key, its expiry, a nonce, and the signature. */
enum {
    NONCE_SIZE = 16,
    BODY_SIZE = KEY_SIZE + 8 + NONCE_SIZE,
    SIGNATURE_SIZE = 32,
    CLOCK_SLACK_SECONDS = 300
};

typedef struct {
    Network network;
    KeyPair key;
} Tickets;

static void free_state(void *state) {
    ARRAY_FREE(&((Tickets *)state)->network);
}

const Feature tickets_feature = {sizeof(Tickets), .free = free_state};

static Tickets *tickets_of(const Sim *sim) {
    return sim_state(sim, &tickets_feature);
}

void tickets_set_key(Sim *sim, const KeyPair *key) {
    tickets_of(sim)->key = *key;
}

void tickets_swap_network(Sim *sim, Network *network) {
    Network before = tickets_of(sim)->network;
    tickets_of(sim)->network = *network;
    *network = before;
}

/* False for a key of low order. */
static bool sign(const Sim *sim, const uint8_t *other_server, const uint8_t *destination,
                 Bytes body, const char *name, const uint8_t *player_key,
                 uint8_t signature[SIGNATURE_SIZE]) {
    uint8_t shared[crypto_box_BEFORENMBYTES];
    if (crypto_box_beforenm(shared, other_server, tickets_of(sim)->key.secret) != 0) {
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

const NetworkWorld *network_world_named(const Sim *sim, const char *name) {
    ARRAY_EACH (i, &tickets_of(sim)->network) {
        if (text_same_ignoring_case(tickets_of(sim)->network.items[i].name, name)) {
            return &tickets_of(sim)->network.items[i];
        }
    }
    return NULL;
}

static const NetworkWorld *world_with_key(const Sim *sim, const uint8_t *key) {
    ARRAY_EACH (i, &tickets_of(sim)->network) {
        if (memcmp(tickets_of(sim)->network.items[i].key, key, KEY_SIZE) == 0) {
            return &tickets_of(sim)->network.items[i];
        }
    }
    return NULL;
}

static bool check_route(const NetworkWorld *own, const NetworkWorld *to, const char *name,
                        Error *error) {
    return (to || FAIL(error, "the network file names no world \"%.80s\"", name)) &&
           (own ||
            FAIL(error,
                 "the network file lacks this server's own key, so no other would believe it")) &&
           (to != own || FAIL(error, "%s is this world", to->name));
}

const NetworkWorld *ticket_issue(const Sim *sim, const Account *account, const char *world,
                                 Buffer *ticket, Error *error) {
    const uint8_t *own_key = tickets_of(sim)->key.public_key;
    const NetworkWorld *to = network_world_named(sim, world);
    if (!check_route(world_with_key(sim, own_key), to, world, error)) {
        return NULL;
    }
    buffer_append(ticket, own_key, KEY_SIZE);
    buffer_number(ticket, (uint64_t)sim->now + TICKET_SECONDS, 8);
    randombytes_buf(buffer_extend(ticket, NONCE_SIZE), NONCE_SIZE);
    uint8_t signature[SIGNATURE_SIZE];
    if (!sign(sim, to->key, to->key, buffer_bytes(ticket), account->name, account->key,
              signature)) {
        error_set(error, "the key of %s is not a usable one", to->name);
        return NULL;
    }
    buffer_append(ticket, signature, sizeof signature);
    return to;
}

/* They are kept well past their expiry, in case the clock is set back. */
static void forget_expired(Sim *sim) {
    const char *nonce;
    json_t *used;
    void *next;
    json_object_foreach_safe(kv_kind(sim, "ticket"), next, nonce, used) {
        if (!kv_is_damaged(used) &&
            json_integer_value(json_object_get(used, "until")) + CLOCK_SLACK_SECONDS < sim->now) {
            kv_set(sim, "ticket", nonce, NULL);
        }
    }
}

Verdict ticket_redeem(Sim *sim, Bytes ticket, const char *name,
                      const uint8_t key[PLAYER_KEY_SIZE]) {
    Reader reader = {ticket};
    Bytes source = read_bytes(&reader, KEY_SIZE);
    int64_t until = (int64_t)read_number(&reader, 8);
    Bytes nonce = read_bytes(&reader, NONCE_SIZE), signature = read_bytes(&reader, SIGNATURE_SIZE);
    uint8_t expected[SIGNATURE_SIZE];
    if (!reader_finished(&reader) || !world_with_key(sim, source.data) ||
        !sign(sim, source.data, tickets_of(sim)->key.public_key, (Bytes){ticket.data, BODY_SIZE},
              name, key, expected) ||
        sodium_memcmp(expected, signature.data, SIGNATURE_SIZE) != 0) {
        return verdict_refusal(
            "bad_ticket",
            "that ticket was not made for you and this world, by a server that it knows");
    }
    if (sim->now > until || until - sim->now > CLOCK_SLACK_SECONDS) {
        return verdict_refusal("bad_ticket",
                               "that ticket has expired, or the two servers' clocks differ");
    }
    char id[2 * NONCE_SIZE + 1];
    sodium_bin2hex(id, sizeof id, nonce.data, NONCE_SIZE);
    forget_expired(sim);
    if (json_object_get(kv_kind(sim, "ticket"), id)) {
        return verdict_refusal("bad_ticket", "that ticket has been used");
    }
    kv_set(sim, "ticket", id, memory_checked(json_pack("{s:I}", "until", (json_int_t)until)));
    return verdict_changed();
}
