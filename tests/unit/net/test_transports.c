/* The real network thread and the real client library, with no socket between them. */
#include <unistd.h>

#include "server/net/budget.h"
#include "server/net/enet/udp.h"
#include "server/net/net.h"
#include "tests/unit/net/memory.h"
#include "tests/unit/play/rig.h"

enum { CLIENTS_MAX = 64, TURNS_MAX = 60000, TURNS_PER_TICK = 5 };

typedef struct {
    Rig *rig;
    Net *net;
    Memory *memory;
    KeyPair key;
    int udp_port;
    HamletClient *clients[CLIENTS_MAX];
    int client_count, turns;
} Site;

static Site site;

/* With UDP beside the transport in memory. */
static void site_start(const char *flags) {
    char *all_flags = text_format(FLAT "--bind 127.0.0.1 --port 0 %s", flags);
    site = (Site){rig_start(all_flags, NULL), .memory = memory_transport_create()};
    free(all_flags);
    const Settings *settings = &site.rig->settings;
    site.key = key_pair_generate();
    site.net = net_create(settings);
    Transport *udp[NETWORK_THREADS_MAX];
    Error error;
    ASSERT_OK(udp_listen(settings, net_capacity(settings), udp, &site.udp_port, &error) ==
                  EXIT_DONE,
              &error);
    for (int thread = 0; thread < settings_network_threads(settings); thread++) {
        net_add_transport(site.net, thread, udp[thread]);
    }
    net_add_transport(site.net, 0, memory_transport(site.memory));
    ASSERT_OK(net_start(site.net, &site.rig->frame.hub, &site.key, (Wake){0}, &error), &error);
}

static void site_finish(void) {
    for (int i = 0; i < site.client_count; i++) {
        hamlet_close(site.clients[i]);
    }
    net_destroy(site.net);
    rig_finish(site.rig);
}

static void turn(void) {
    assert_true(++site.turns < TURNS_MAX);
    for (int i = 0; i < site.client_count; i++) {
        hamlet_poll(site.clients[i], 0);
    }
    net_receive(site.net);
    if (site.turns % TURNS_PER_TICK == 0) {
        rig_ticks(site.rig, 1);
    }
    rig_exchange(site.rig);
    net_send(site.net);
    usleep(1000);
}

static HamletClient *add_client(Platform platform, const char *host, const char *name,
                                const uint8_t *server_key) {
    uint8_t secret[KEY_SIZE] = {0};
    text_print((char *)secret + 1, sizeof secret - 1, "%s", name);
    assert_true(site.client_count < CLIENTS_MAX);
    return site.clients[site.client_count++] =
               client_connect(platform, host, site.udp_port, name, secret, server_key);
}

static HamletClient *await_outcome(HamletClient *client) {
    while (hamlet_poll(client, 0) == HAMLET_CONNECTING) {
        turn();
    }
    return client;
}

static HamletClient *join_from(const char *address, const char *name) {
    return await_outcome(
        add_client(memory_platform(site.memory), address, name, site.key.public_key));
}

static HamletClient *join_by_udp(const char *name) {
    return await_outcome(add_client(default_platform, "127.0.0.1", name, site.key.public_key));
}

static HamletEvent await_event(HamletClient *client, int32_t type, int64_t request) {
    for (;; turn()) {
        for (HamletEvent event; hamlet_next_event(client, &event);) {
            if (event.type == type && event.request >= request) {
                return event;
            }
        }
        assert_string_equal(hamlet_error_text(client), "");
    }
}

static void await_closing(HamletClient *client, const char *code) {
    while (hamlet_poll(client, 0) != HAMLET_CLOSED) {
        turn();
    }
    assert_string_equal(hamlet_error(client), code);
}

static bool was_carried(const char *text) {
    Bytes carried = memory_carried(site.memory);
    return memmem(carried.data, carried.size, text, strlen(text)) != NULL;
}

TEST(a_player_in_memory_and_one_on_udp_share_a_world) {
    site_start("");
    HamletClient *ada = join_from("2001:db8::1", "adalovelace"), *bob = join_by_udp("bob");
    assert_memory_equal(hamlet_server_key(ada), site.key.public_key, KEY_SIZE);
    assert_int_equal(hamlet_socket(ada), -1);
    assert_int_equal(net_traffic(site.net).connections, 2);

    rig_do(site.rig, "tp adalovelace 0.5 4 0.5");
    hamlet_set_view(ada, 1, 1);
    await_event(ada, HAMLET_SYNCED, hamlet_sync(ada));
    HamletAim aim = {1, 3, 0, HAMLET_ANY_FACE};
    assert_true(hamlet_aim_at(ada, &aim, false));
    await_event(ada, HAMLET_SAVED, hamlet_dig(ada, &aim));
    assert_int_equal(hamlet_block(ada, 1, 3, 0), BLOCK_AIR);
    assert_int_equal(rig_stored_block(site.rig, AT(1, 3, 0)), BLOCK_AIR);

    hamlet_say(ada, "a secret word");
    HamletEvent heard;
    while (!(heard = await_event(bob, HAMLET_CHAT, 0)).name[0]) {
    }
    assert_string_equal(heard.text, "a secret word");
    assert_false(was_carried("a secret word") || was_carried("adalovelace"));

    net_stop(site.net, "");
    await_closing(ada, "stopping");
    await_closing(bob, "stopping");
    await_closing(join_from("192.0.2.1", "late"), "stopping");
    while (net_traffic(site.net).connections) {
        turn();
    }
    site_finish();
}

TEST(a_failure_to_connect_has_its_own_words) {
    site_start("");
    KeyPair other = key_pair_generate();
    await_closing(add_client(memory_platform(site.memory), "192.0.2.1", "ada", other.public_key),
                  "server_key_changed");
    assert_string_equal(hamlet_error_text(join_from("nowhere", "ada")),
                        "that is no address in memory");
    site_finish();
}

TEST(a_client_keeps_time_by_the_clock_that_it_is_given) {
    site_start("");
    HamletClient *ada = join_from("192.0.2.1", "ada");
    await_event(ada, HAMLET_SYNCED, hamlet_sync(ada));
    HamletStatus before, after;
    hamlet_status(ada, &before);
    memory_pass_time(site.memory, 1234 * HAMLET_STEP_MS);
    hamlet_status(ada, &after);
    assert_int_equal(after.time_of_day, (before.time_of_day + 1234) % DAY_TICKS);
    site_finish();
}

TEST(no_more_is_sent_than_the_budget_until_it_is_delivered) {
    site_start("");
    memory_withhold_receipts(site.memory, true);
    HamletClient *ada = add_client(memory_platform(site.memory), "192.0.2.1", "ada", NULL);
    while (memory_carried(site.memory).size < BUDGET_START - 1024) {
        turn();
    }
    for (int i = 0; i < 20 * TURNS_PER_TICK; i++) {
        turn();
    }
    assert_int_equal(hamlet_poll(ada, 0), HAMLET_CONNECTING); /* the welcome is larger */
    assert_in_range(memory_carried(site.memory).size, 0, BUDGET_START + 4096);
    site_finish();
}

TEST(connections_are_limited_by_address_and_an_ipv6_network_is_one) {
    site_start("--max-per-address 1");
    enum { ALLOWED = 2 * 1 + 16 };
    /* They connect, and are never polled, so they hold their places without joining. */
    for (int i = 0; i < ALLOWED; i++) {
        char address[32];
        text_print(address, sizeof address, "2001:db8:0:7::%x", i + 1);
        add_client(memory_platform(site.memory), address, "idle", NULL);
    }
    HamletClient *extra =
        add_client(memory_platform(site.memory), "2001:db8:0:7:1::", "extra", NULL);
    while (hamlet_poll(extra, 0) != HAMLET_CLOSED) {
        usleep(1000);
    }
    assert_string_equal(hamlet_error(extra), "too_fast");
    assert_string_equal(hamlet_error(join_from("2001:db8:0:8::1", "ada")), "");
    site_finish();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_player_in_memory_and_one_on_udp_share_a_world),
        cmocka_unit_test(a_failure_to_connect_has_its_own_words),
        cmocka_unit_test(a_client_keeps_time_by_the_clock_that_it_is_given),
        cmocka_unit_test(no_more_is_sent_than_the_budget_until_it_is_delivered),
        cmocka_unit_test(connections_are_limited_by_address_and_an_ipv6_network_is_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
