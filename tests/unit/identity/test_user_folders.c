#include "client/identity/identity.h"
#include "tests/support/testing.h"

static void set_variable(const char *name, const char *value) {
    assert_int_equal(value ? setenv(name, value, 1) : unsetenv(name), 0);
}

static void check_path(UserFolder folder, const char *expected) {
    char *path = user_file_path(folder, "x");
    assert_string_equal(path ? path : "none", expected);
    free(path);
}

TEST(only_full_paths_count) {
    static const struct {
        const char *xdg, *home, *config, *cache;
    } cases[] = {
        {"/own", "/home", "/own/hamlet/x", "/own/hamlet/x"},
        {"/own", "home", "/own/hamlet/x", "/own/hamlet/x"},
        {NULL, "/home", "/home/.config/hamlet/x", "/home/.cache/hamlet/x"},
        {"", "/home", "/home/.config/hamlet/x", "/home/.cache/hamlet/x"},
        {"own", "/home", "/home/.config/hamlet/x", "/home/.cache/hamlet/x"},
        {"~/own", "/home", "/home/.config/hamlet/x", "/home/.cache/hamlet/x"},
        {"own", "home", "none", "none"},
        {NULL, "", "none", "none"},
        {NULL, NULL, "none", "none"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        set_variable("HOME", cases[i].home);
        set_variable("XDG_CONFIG_HOME", cases[i].xdg);
        set_variable("XDG_CACHE_HOME", "/other");
        check_path(USER_CONFIG, cases[i].config);
        set_variable("XDG_CONFIG_HOME", "/other");
        set_variable("XDG_CACHE_HOME", cases[i].xdg);
        check_path(USER_CACHE, cases[i].cache);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(only_full_paths_count)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
