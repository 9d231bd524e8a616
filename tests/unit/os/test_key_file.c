#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/os/folders.h"
#include "base/os/whole_file.h"
#include "server/content/host/server_key.h"
#include "tests/support/testing.h"

static int files_synced, folders_synced;

/* Stands in for the C library's, to count. */
int fsync(int fd) {
    struct stat status;
    assert_int_equal(fstat(fd, &status), 0);
    ++*(S_ISDIR(status.st_mode) ? &folders_synced : &files_synced);
    return (int)syscall(SYS_fsync, fd);
}

TEST(a_new_key_is_private_on_disk_with_its_name_and_never_replaced) {
    char folder[] = "/tmp/hamlet-key-XXXXXX";
    assert_non_null(mkdtemp(folder));
    char *path = text_format("%s/a.key", folder);
    KeyPair key;
    Error error;
    ASSERT_OK(server_key_load(path, &key, &error), &error);
    assert_int_equal(files_synced, 1);
    assert_int_equal(folders_synced, 1);
    struct stat status;
    assert_int_equal(stat(path, &status), 0);
    assert_int_equal(status.st_mode & 0777, 0600);

    uint8_t secret[KEY_SIZE] = {0};
    ASSERT_OK(key_file_create(path, secret, &error) && key_file_read(path, secret, &error), &error);
    assert_memory_equal(secret, key.secret, KEY_SIZE);
    assert_int_equal(unlink(path), 0);
    assert_true(folder_is_vacant(folder) && folder_remove_tree(folder));
    free(path);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_new_key_is_private_on_disk_with_its_name_and_never_replaced),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
