#include <stdio.h>
#include <unistd.h>

#include "base/os/whole_file.h"
#include "client/play/kept/settings.h"
#include "tests/unit/client/client_testing.h"

static char folder[64], inner[80], path[100];

static int make_home(void **state) {
    (void)state;
    text_print(folder, sizeof folder, "%s", P_tmpdir "/hamlet-test-XXXXXX");
    assert_non_null(mkdtemp(folder));
    text_print(inner, sizeof inner, "%s/hamlet", folder);
    text_print(path, sizeof path, "%s/settings.txt", inner);
    return setenv("XDG_CONFIG_HOME", folder, true);
}

static int remove_home(void **state) {
    (void)state;
    (void)remove(path); /* not every test makes them */
    (void)remove(inner);
    return rmdir(folder);
}

static Settings loaded(void) {
    Settings settings;
    settings_load(&settings, NULL, false);
    return settings;
}

static Settings loaded_from(Bytes bytes) {
    Error error;
    whole_file_make_folders(path);
    assert_int_equal(whole_file_write(path, bytes, 0600, true, &error), FILE_WRITTEN);
    return loaded();
}

static const char *saved(const Settings *settings, const Settings *before) {
    static char text[1024];
    Error error;
    assert_true(settings_save(settings, before, &error));
    assert_int_equal(whole_file_read(path, text, sizeof text, &error), FILE_READ);
    return text;
}

TEST(every_action_has_a_key_of_its_own_and_none_needs_ctrl_in_a_page) {
    for (int in_page = 0; in_page < 2; in_page++) {
        Settings settings = settings_defaults(in_page);
        for (Action action = ACTION_NONE + 1; action < ACTION_COUNT; action++) {
            assert_int_equal(settings_action(&settings, settings.keys[action]), action);
            assert_false(in_page && strstr(settings_key_name(&settings, action), "Ctrl"));
        }
    }
}

TEST(each_change_is_there_at_the_next_start) {
    Settings before = loaded(), settings = before;
    assert_string_equal(before.problems, "");
    for (const Option *option = kept_settings; option->name; option++) {
        *settings_value(&settings, option) += 1;
    }
    for (Key key = KEY_A; key < KEY_LIMIT; key++) {
        settings_bind(&settings, (Action)(1 + key % (ACTION_MENU - 1)), key);
        if (memcmp(&settings, &before, sizeof before) != 0) {
            saved(&settings, &before);
            before = loaded();
            assert_string_equal(before.problems, "");
            assert_memory_equal(&before, &settings, sizeof before);
        }
    }
    assert_int_equal(settings.keys[ACTION_MENU], KEY_ESCAPE);
}

TEST(a_key_that_is_taken_is_exchanged) {
    Settings settings = settings_defaults(false);
    assert_int_equal(settings_bind(&settings, ACTION_JUMP, KEY_MOUSE_RIGHT), ACTION_USE);
    assert_string_equal(settings_key_name(&settings, ACTION_JUMP), "Right button");
    assert_string_equal(settings_key_name(&settings, ACTION_USE), "Space");
    assert_int_equal(settings_bind(&settings, ACTION_USE, KEY_NONE), ACTION_NONE);
    assert_string_equal(settings_key_name(&settings, ACTION_USE), "None");
}

TEST(a_file_from_any_editor_is_read) {
    Settings settings = loaded_from(bytes_of_text("\xEF\xBB\xBF"
                                                  "FOV=90\r\n\r\n  # mine\r"
                                                  "Invert_Mouse\t= YES  # always\r\n"
                                                  "key-jump = \"left SHIFT\"\r\nkey-chat = ="));
    assert_string_equal(settings.problems, "");
    assert_int_equal(settings.fov, 90);
    assert_true(settings.invert_mouse);
    assert_string_equal(settings_key_name(&settings, ACTION_JUMP), "Left Shift");
    assert_string_equal(settings_key_name(&settings, ACTION_SNEAK), "None");
    assert_string_equal(settings_key_name(&settings, ACTION_CHAT), "=");
}

TEST(a_wrong_line_is_named_and_stays) {
    const char *lines = "fov = 700\r\nvolume = 5 # quiet\r\nkey-dig = K\r\nkey-use = k\r\nview 3";
    Settings before = loaded_from(bytes_of_text(lines)), settings = before;
    assert_string_equal(
        before.problems,
        "settings.txt, line 1: fov: wanted a whole number from 30 to 110, got \"700\"\n"
        "settings.txt, line 4: key-use: key-dig has that key\n"
        "settings.txt, line 5: wanted NAME = VALUE, got \"view 3\"\n");
    assert_int_equal(before.volume, 5);
    assert_int_equal(before.fov, 70);
    settings.fov = 80;
    settings.volume = 10;
    assert_string_equal(saved(&settings, &before),
                        "fov = 700\r\nvolume = 10 # quiet\r\nkey-dig = K\r\nkey-use = k\r\n"
                        "view 3\r\nfov = 80\r\n");
    assert_int_equal(loaded().fov, 80);
}

TEST(a_file_that_cannot_be_read_whole_is_not_written) {
    static char huge[100000];
    memset(huge, '\n', sizeof huge);
    const Bytes files[] = {{(const uint8_t *)"\xFF\xFE"
                                             "f\0o\0v\0",
                            8},
                           {(const uint8_t *)huge, sizeof huge}};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        Settings before = loaded_from(files[i]), settings = before;
        Error error;
        assert_contains(before.problems, i ? "bytes long" : "is not UTF-8");
        settings.fov = 80;
        assert_false(settings_save(&settings, &before, &error));
    }
    memset(huge, 'x', sizeof huge);
    for (size_t at = 1; at < 2000; at += 2) {
        huge[at] = '\n';
    }
    assert_contains(loaded_from((Bytes){(const uint8_t *)huge, 2000}).problems, "\nand 99");
}

TEST(a_flag_wins_and_is_not_saved) {
    loaded_from(bytes_of_text("fov = 90\nview = 4\n"));
    Settings settings;
    CommandLine line = {.groups = {{kept_settings, &settings}}};
    Error error;
    assert_true(command_line_parse(&line, 2, (char *[]){"--fov=70", "--sensitivity=5"}, &error));
    settings_load(&settings, &line, false);
    command_line_free(&line);
    assert_int_equal(settings.fov, 70);
    assert_int_equal(settings.view, 4);
    Settings before = settings;
    settings.view = 5;
    assert_string_equal(saved(&settings, &before), "fov = 90\nview = 5\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(
            every_action_has_a_key_of_its_own_and_none_needs_ctrl_in_a_page, make_home,
            remove_home),
        cmocka_unit_test_setup_teardown(each_change_is_there_at_the_next_start, make_home,
                                        remove_home),
        cmocka_unit_test_setup_teardown(a_key_that_is_taken_is_exchanged, make_home, remove_home),
        cmocka_unit_test_setup_teardown(a_file_from_any_editor_is_read, make_home, remove_home),
        cmocka_unit_test_setup_teardown(a_wrong_line_is_named_and_stays, make_home, remove_home),
        cmocka_unit_test_setup_teardown(a_file_that_cannot_be_read_whole_is_not_written, make_home,
                                        remove_home),
        cmocka_unit_test_setup_teardown(a_flag_wins_and_is_not_saved, make_home, remove_home),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
