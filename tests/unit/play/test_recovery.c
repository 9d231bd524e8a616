/* Two of ENet's own hosts on loopback, whose clock is put forward by hand. */
#include "protocol/enet/tuning.h"
#include "tests/support/testing.h"

enum { STALL_MS = 8000, TURNS_MAX = 5000 };

static void serve(ENetHost *host) {
    assert_true(enet_host_service(host, &(ENetEvent){0}, 1) >= 0);
}

static void await_answers(ENetHost *server, ENetPeer *peer) {
    for (int turn = 0; turn < 2 || !enet_list_empty(&peer->sentReliableCommands); turn++) {
        assert_in_range(turn, 0, TURNS_MAX);
        serve(peer->host);
        serve(server);
    }
}

TEST(a_stall_is_forgotten_with_the_next_round_trip) {
    assert_int_equal(enet_initialize(), 0);
    ENetAddress address = {0};
    assert_int_equal(enet_address_set_host_ip(&address, "127.0.0.1"), 0);
    ENetHost *server = enet_host_create(&address, 1, 1, 0, 0);
    ENetHost *client = enet_host_create(&address, 1, 1, 0, 0);
    assert_true(server && client);
    ENetPeer *peer = enet_host_connect(client, &server->address, 1, 0);
    await_answers(server, peer);
    enet_peer_ping(peer);
    await_answers(server, peer);

    enet_peer_timeout(peer, 0, 4 * STALL_MS, 4 * STALL_MS);
    enet_peer_ping(peer);
    enet_host_flush(client);
    enet_time_set(enet_time_get() + STALL_MS);
    await_answers(server, peer);
    uint32_t misled_ms = peer->roundTripTime;
    assert_in_range(misled_ms, STALL_MS / 12, STALL_MS);

    peer_hasten_recovery(peer);
    await_answers(server, peer);
    assert_in_range(peer->roundTripTime, 0, misled_ms * 2 / 3);
    enet_host_destroy(client);
    enet_host_destroy(server);
    enet_deinitialize();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stall_is_forgotten_with_the_next_round_trip),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
