#include "client/play/kept/keyring.h"

#include "base/os/whole_file.h"
#include "base/text.h"
#include "client/identity/identity.h"

enum { TEXT_SIZE = 1024 };

void keyring_last_name(char name[PLAYER_NAME_MAX + 1]) {
    char text[TEXT_SIZE] = "", *path = user_file_path(USER_CONFIG, "name.txt");
    Error unused;
    const char *kept = path && whole_file_read(path, text, sizeof text, &unused) == FILE_READ
                           ? text_trim_line(text)
                           : "";
    text_print(name, PLAYER_NAME_MAX + 1, "%s", player_name_is_valid(kept) ? kept : "");
    free(path);
}

static bool write_line(const char *path, const char *text, Error *error) {
    char *line = text_format("%s\n", text);
    whole_file_make_folders(path);
    bool written = whole_file_write(path, bytes_of_text(line), 0600, true, error) == FILE_WRITTEN;
    free(line);
    return written;
}

bool keyring_keep_name(const char *name, Error *error) {
    char last[PLAYER_NAME_MAX + 1], *path = identity_path("name.txt", error);
    keyring_last_name(last);
    bool kept = path && (strcmp(last, name) == 0 || write_line(path, name, error));
    free(path);
    return kept;
}

KeyFileName keyring_file_name(const char *name, int number) {
    KeyFileName file;
    text_print(file.text, sizeof file.text, number ? "%s.old-%d.key" : "%s.key", name, number);
    text_make_lower(file.text);
    return file;
}

static char *key_path(const char *name, int number, Error *error) {
    char *file = text_format("keys/%s", keyring_file_name(name, number).text);
    char *path = identity_path(file, error);
    free(file);
    return path;
}

static FileOutcome read_text_of(const char *name, int number, char text[TEXT_SIZE], Error *error) {
    char *path = key_path(name, number, error);
    FileOutcome outcome = path ? whole_file_read(path, text, TEXT_SIZE, error) : FILE_FAILED;
    free(path);
    return outcome;
}

int keyring_old_count(const char *name) {
    char text[TEXT_SIZE];
    Error unused;
    int count = 0;
    while (count < OLD_KEYS_MAX && read_text_of(name, count + 1, text, &unused) == FILE_READ) {
        count++;
    }
    return count;
}

bool keyring_read_old(const char *name, int number, uint8_t key[KEY_SIZE], Error *error) {
    char *path = key_path(name, number, error);
    bool read = path && key_file_read(path, key, error);
    free(path);
    return read;
}

static bool parse(const char *text, uint8_t key[KEY_SIZE]) {
    char *copy = text_copy(text);
    bool valid = key_from_text(copy, key);
    free(copy);
    return valid;
}

/* As it is, since even a damaged one may be mended. One that is there already is not doubled. */
static bool set_aside(const char *name, const char *text, int *number, Error *error) {
    for (*number = 1; *number <= OLD_KEYS_MAX; ++*number) {
        char there[TEXT_SIZE];
        FileOutcome outcome = read_text_of(name, *number, there, error);
        if (outcome == FILE_ABSENT) {
            char *path = key_path(name, *number, error);
            bool written = path && whole_file_write(path, bytes_of_text(text), 0600, false,
                                                    error) == FILE_WRITTEN;
            free(path);
            return written;
        }
        if (outcome == FILE_FAILED || strcmp(there, text) == 0) {
            return outcome == FILE_READ;
        }
    }
    return FAIL(error, "%s has %d earlier keys, and there is no room for more", name, OLD_KEYS_MAX);
}

bool keyring_import(const char *name, const char *text, int *old_number, Error *error) {
    uint8_t key[KEY_SIZE], old[KEY_SIZE];
    *old_number = 0;
    if (!parse(text, key)) {
        return FAIL(error,
                    "that is not a key. A key is a file such as %s, with one line of 64 digits and "
                    "letters from a to f",
                    keyring_file_name(name, 0).text);
    }
    char kept[TEXT_SIZE];
    FileOutcome outcome = read_text_of(name, 0, kept, error);
    if (outcome == FILE_READ && parse(kept, old) && memcmp(old, key, KEY_SIZE) == 0) {
        return true;
    }
    if (outcome == FILE_FAILED ||
        (outcome == FILE_READ && !set_aside(name, kept, old_number, error))) {
        return false;
    }
    char *path = key_path(name, 0, error);
    bool written = path && write_line(path, key_to_text(key).text, error);
    free(path);
    return written;
}
