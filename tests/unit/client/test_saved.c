/* What the start screen keeps: servers, the name, and keys. */
#include <ftw.h>
#include <sodium.h>
#include <stdio.h>
#include <sys/stat.h>

#include "base/os/whole_file.h"
#include "base/text.h"
#include "client/identity/identity.h"
#include "client/play/kept/keyring.h"
#include "client/play/kept/servers.h"
#include "tests/unit/client/client_testing.h"

#define KEY_OF(digits) digits digits digits digits digits digits digits digits
#define FIRST KEY_OF("0123abcd")
#define SECOND KEY_OF("4567ef89")

static char folder[64];
static ServerList list;
static Error error;

/* Pings that the test answers. */
struct Ping {
    int port;
};
static int pings_started;
static PingState answer;

Ping *ping_start(const char *host, int port) {
    (void)host;
    pings_started++;
    return memory_copy(&(Ping){port}, sizeof(Ping));
}

PingResult ping_result(const Ping *ping) {
    return (PingResult){answer, .status.players = ping->port};
}

void ping_free(Ping *ping) {
    free(ping);
}

static int set_up(void **state) {
    (void)state;
    strcpy(folder, "/tmp/hamlet-saved-XXXXXX");
    return !mkdtemp(folder) || setenv("XDG_CONFIG_HOME", folder, 1) || sodium_init() < 0;
}

static int remove_one(const char *path, const struct stat *about, int kind, struct FTW *walk) {
    (void)about, (void)kind, (void)walk;
    return remove(path);
}

static int tear_down(void **state) {
    (void)state;
    servers_free(&list);
    return nftw(folder, remove_one, 4, FTW_DEPTH | FTW_PHYS);
}

static const char *path_of(const char *name) {
    static char path[256];
    text_print(path, sizeof path, "%s/hamlet/%s", folder, name);
    return path;
}

static void put(const char *name, const char *text) {
    whole_file_make_folders(path_of(name));
    assert_int_equal(whole_file_write(path_of(name), bytes_of_text(text), 0600, true, &error),
                     FILE_WRITTEN);
}

static const char *text_of(const char *name) {
    static char text[4096];
    Error unused;
    return whole_file_read(path_of(name), text, sizeof text, &unused) == FILE_READ ? text
                                                                                   : "absent";
}

TEST(the_list_reads_the_same_from_any_editor) {
    put("servers.txt",
        "\xEF\xBB\xBFOne.org\r\n\r\n  \r\nhttp://two.org:2/#claim=x\r\none.org:28450");
    assert_true(servers_load(&list, &error));
    assert_int_equal(list.count, 2);
    assert_string_equal(list.items[0].address, "one.org:28450");
    assert_string_equal(list.items[1].address, "two.org:2");
}

TEST(saving_puts_a_server_first_and_loses_no_line) {
    assert_true(servers_save(&list, "a:1", &error));
    put("servers.txt", "a:1\nnot an address\nb:2\n"); /* by another window, or by hand */
    assert_true(servers_save(&list, "b:2", &error));
    assert_string_equal(text_of("servers.txt"), "b:2\na:1\nnot an address\n");
    assert_true(servers_remove(&list, "not an address", &error));
    assert_true(servers_remove(&list, "never:1", &error));
    assert_string_equal(text_of("servers.txt"), "b:2\na:1\n");
}

TEST(a_full_list_takes_no_more_but_still_shows_one) {
    for (int port = 1; port <= SERVERS_MAX; port++) {
        char address[16];
        text_print(address, sizeof address, "a:%d", port);
        assert_true(servers_save(&list, address, &error));
    }
    assert_false(servers_save(&list, "b:1", &error));
    assert_non_null(strstr(error.message, "remove one"));
    servers_ping(&list, 1);
    servers_show(&list, "b:1");
    assert_int_equal(servers_find(&list, "b:1"), 0);
    assert_true(servers_save(&list, "a:1", &error));
    assert_int_equal(list.count, SERVERS_MAX);
    assert_null(strstr(text_of("servers.txt"), "b:1"));
}

TEST(a_file_that_cannot_be_read_whole_is_left_alone) {
    char many[1024] = "";
    for (int port = 1; port <= SERVERS_MAX + 1; port++) {
        text_print(many + strlen(many), 16, "a:%d\n", port);
    }
    const char *const texts[] = {"\xff\xfez", many};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        put("servers.txt", texts[i]);
        assert_false(servers_save(&list, "a:2", &error));
        assert_false(servers_remove(&list, "a:2", &error));
        assert_string_equal(text_of("servers.txt"), texts[i]);
    }
    assert_int_equal(list.count, SERVERS_MAX);
}

TEST(each_server_is_asked_in_its_turn_and_its_answer_stays_meanwhile) {
    put("servers.txt", "a:7\nnot an address\n");
    assert_true(servers_load(&list, &error));
    pings_started = 0;
    answer = PING_DONE;
    servers_ping(&list, 1);
    answer = PING_WAITING;
    servers_ping(&list, PING_PERIOD_MS);
    assert_int_equal(pings_started, 1);
    servers_ping(&list, PING_PERIOD_MS + 1);
    assert_true(servers_load(&list, &error));
    servers_ping(&list, (uint64_t)9 * PING_PERIOD_MS);
    assert_int_equal(pings_started, 2);
    assert_int_equal(list.items[0].result.state, PING_DONE);
    assert_int_equal(list.items[0].result.status.players, 7);
    assert_int_equal(list.items[1].result.state, PING_UNKNOWN_HOST);
}

TEST(the_name_is_remembered_if_it_is_one) {
    char name[PLAYER_NAME_MAX + 1];
    assert_true(keyring_keep_name("Ada", &error));
    keyring_last_name(name);
    assert_string_equal(name, "Ada");
    put("name.txt", "../ada\n");
    keyring_last_name(name);
    assert_string_equal(name, "");
}

static int import(const char *text) {
    int old_number = -1;
    assert_true(keyring_import("Ada", text, &old_number, &error));
    return old_number;
}

TEST(an_imported_key_is_the_one_that_plays) {
    assert_int_equal(import("\xEF\xBB\xBF" FIRST "\r\n"), 0);
    Identity identity = {0};
    assert_true(identity_load_key(&identity, NULL, "ADA", &error));
    assert_string_equal(key_to_text(identity.secret).text, FIRST);
    struct stat about;
    assert_int_equal(stat(path_of("keys/ada.key"), &about), 0);
    assert_int_equal(about.st_mode & 0077, 0);
}

TEST(no_import_loses_a_key) {
    put("keys/ada.key", "damaged");
    assert_int_equal(import(FIRST), 1);
    assert_int_equal(import(FIRST), 0);
    assert_int_equal(import(SECOND), 2);
    assert_int_equal(import(FIRST), 3);
    assert_int_equal(import(SECOND), 2);
    assert_int_equal(keyring_old_count("ada"), 3);
    assert_string_equal(text_of("keys/ada.old-1.key"), "damaged");
    assert_string_equal(text_of("keys/ada.old-2.key"), FIRST "\n");
    assert_string_equal(text_of("keys/ada.key"), SECOND "\n");
}

TEST(a_key_that_cannot_be_set_aside_stays) {
    int old_number;
    import(FIRST);
    assert_int_equal(mkdir(path_of("keys/ada.old-1.key"), 0700), 0);
    assert_false(keyring_import("ada", SECOND, &old_number, &error));
    assert_string_equal(text_of("keys/ada.key"), FIRST "\n");
}

TEST(a_wrong_file_changes_nothing) {
    static const char *const texts[] = {"", "\x89PNG", FIRST "0", FIRST "\n" SECOND, "0123abcd"};
    import(FIRST);
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        int old_number;
        assert_false(keyring_import("ada", texts[i], &old_number, &error));
        assert_non_null(strstr(error.message, "not a key"));
    }
    assert_string_equal(text_of("keys/ada.key"), FIRST "\n");
    assert_int_equal(keyring_old_count("ada"), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(the_list_reads_the_same_from_any_editor, set_up, tear_down),
        cmocka_unit_test_setup_teardown(saving_puts_a_server_first_and_loses_no_line, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(a_full_list_takes_no_more_but_still_shows_one, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(a_file_that_cannot_be_read_whole_is_left_alone, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(
            each_server_is_asked_in_its_turn_and_its_answer_stays_meanwhile, set_up, tear_down),
        cmocka_unit_test_setup_teardown(the_name_is_remembered_if_it_is_one, set_up, tear_down),
        cmocka_unit_test_setup_teardown(an_imported_key_is_the_one_that_plays, set_up, tear_down),
        cmocka_unit_test_setup_teardown(no_import_loses_a_key, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_key_that_cannot_be_set_aside_stays, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_wrong_file_changes_nothing, set_up, tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
