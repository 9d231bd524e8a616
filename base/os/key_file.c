/* A key in a file, as a line of hexadecimal digits. */
#include <stdlib.h>

#include "base/os/whole_file.h"
#include "base/text.h"

bool key_file_create(const char *path, const uint8_t key[KEY_SIZE], Error *error) {
    char *line = text_format("%s\n", key_to_text(key).text);
    FileOutcome outcome = whole_file_write(path, bytes_of_text(line), 0600, false, error);
    free(line);
    return outcome != FILE_FAILED;
}

bool key_file_read(const char *path, uint8_t key[KEY_SIZE], Error *error) {
    char text[256];
    return whole_file_read(path, text, sizeof text, error) == FILE_READ &&
           (key_from_text(text, key) ||
            FAIL(error, "%s is not a key: wanted 64 hexadecimal digits", path));
}
