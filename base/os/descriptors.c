#include "base/os/descriptors.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

bool descriptors_open_standard(Error *error) {
    for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++) {
        if (fcntl(descriptor, F_GETFD) < 0 && open("/dev/null", O_RDWR) < 0) {
            return FAIL(error, "cannot open /dev/null: %s", strerror(errno));
        }
    }
    return true;
}
