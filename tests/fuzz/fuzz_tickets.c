/* The network file, and tickets. A ticket's body is signed as another world would,
 * so that it reaches the checks behind the signature. */
#include <sodium.h>

#include "server/access/tickets.h"
#include "server/sim/key_values.h"
#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/yard.h"

enum { KIND_NETWORK, KIND_SIGNED, KIND_RAW, KIND_COUNT };
enum { NOW = 1700000000, NONCE_SIZE = 16, BODY_SIZE = KEY_SIZE + 8 + NONCE_SIZE, LIFE_MAX = 300 };

static const uint8_t player_key[PLAYER_KEY_SIZE] = "ada";
static KeyPair own, other;
static uint8_t shared[crypto_box_BEFORENMBYTES];
static char *network_file;
static Rig *rig;

static bool use_network(Bytes text) {
    Network network = {0};
    Error error = {""};
    bool loaded = explained(network_load(path_with(text), &network, &error), &error);
    if (loaded) {
        tickets_swap_network(rig->sim, &network);
    }
    ARRAY_FREE(&network);
    return loaded;
}

static bool try_network(Bytes text) {
    if (!use_network(text)) {
        return false;
    }
    Buffer ticket = {0};
    Error error = {""};
    explained(ticket_issue(rig->sim, account_by_id(rig->sim, 1), "mines", &ticket, &error), &error);
    buffer_free(&ticket);
    assert_true(use_network(bytes_of_text(network_file)));
    return true;
}

static void sign(Buffer *ticket) {
    Buffer text = {0};
    buffer_append_text(&text, "hamlet ticket 1");
    buffer_append(&text, ticket->data, ticket->size);
    buffer_append(&text, own.public_key, KEY_SIZE);
    buffer_append(&text, player_key, sizeof player_key);
    buffer_append_text(&text, "ada");
    assert_int_equal(crypto_auth_hmacsha256(buffer_extend(ticket, crypto_auth_hmacsha256_BYTES),
                                            text.data, text.size, shared),
                     0);
    buffer_free(&text);
}

static bool redeem(const Buffer *ticket, const char *name) {
    rig->sim->now = NOW;
    return !ticket_redeem(rig->sim, buffer_bytes(ticket), name, player_key).error[0];
}

/* A good one holds for its player alone, and once. */
static bool try_ticket(Bytes bytes, bool signs) {
    Buffer ticket = {0};
    buffer_append(&ticket, bytes.data, bytes.size);
    if (signs) {
        sign(&ticket);
    }
    assert_false(redeem(&ticket, "bo"));
    bool accepted = redeem(&ticket, "Ada");
    assert_false(redeem(&ticket, "ada"));
    Reader body = {bytes};
    bool is_known = bytes_same(read_bytes(&body, KEY_SIZE), (Bytes){other.public_key, KEY_SIZE});
    bool is_in_time = read_number(&body, 8) - NOW <= LIFE_MAX;
    assert_true(signs ? accepted == (is_known && is_in_time && bytes.size == BODY_SIZE)
                      : !accepted || (is_known && is_in_time));
    if (accepted) {
        kv_set(rig->sim, "ticket",
               json_object_iter_key(json_object_iter(kv_kind(rig->sim, "ticket"))), NULL);
        rig_settle(rig);
    }
    buffer_free(&ticket);
    return accepted;
}

bool fuzz_one(Bytes input) {
    Reader reader = {input};
    uint64_t kind = read_number(&reader, 1) % KIND_COUNT;
    return kind == KIND_NETWORK ? try_network(reader.rest)
                                : try_ticket(reader.rest, kind == KIND_SIGNED);
}

static void finish(void) {
    rig_finish(rig);
}

void fuzz_seeds(Seeds *seeds) {
    own = key_pair_of_secret((const uint8_t[KEY_SIZE]){0, 1});
    other = key_pair_of_secret((const uint8_t[KEY_SIZE]){0, 2});
    assert_int_equal(crypto_box_beforenm(shared, own.public_key, other.secret), 0);
    char keys[2][2 * KEY_SIZE + 1];
    network_file =
        text_format("home: {address: a.example, key: %s}\n"
                    "mines: {address: '192.0.2.1:9', key: %s, page: 'https://b.example/mines'}\n",
                    sodium_bin2hex(keys[0], sizeof keys[0], own.public_key, KEY_SIZE),
                    sodium_bin2hex(keys[1], sizeof keys[1], other.public_key, KEY_SIZE));
    rig = yard_start();
    assert_int_equal(atexit(finish), 0);
    tickets_set_key(rig->sim, &own);
    assert_true(use_network(bytes_of_text(network_file)));
    seeds_add(seeds, KIND_NETWORK, bytes_of_text(network_file));

    Buffer ticket = {0};
    buffer_append(&ticket, other.public_key, KEY_SIZE);
    buffer_number(&ticket, NOW + TICKET_SECONDS, 8);
    buffer_append(&ticket, (const uint8_t[NONCE_SIZE]){1}, NONCE_SIZE);
    seeds_add(seeds, KIND_SIGNED, buffer_bytes(&ticket));
    sign(&ticket);
    seeds_add(seeds, KIND_RAW, buffer_bytes(&ticket));
    buffer_free(&ticket);
}
