#include "server/ops/prompt/control_socket.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include "base/text.h"

static bool start_listening(int end, const struct sockaddr *address, socklen_t size) {
    /* On Linux the file takes the socket's mode, so it is never open to others. */
    return fchmod(end, 0600) == 0 && bind(end, address, size) == 0 && listen(end, SOMAXCONN) == 0;
}

/* Leaves errno set on failure. */
static int open_socket(const char *folder, bool listening) {
    int directory = open(folder, O_PATH | O_DIRECTORY | O_CLOEXEC);
    if (directory < 0) {
        return -1;
    }
    /* A socket's address holds only 107 bytes, so the folder is named by its descriptor. */
    struct sockaddr_un address = {AF_UNIX};
    text_print(address.sun_path, sizeof address.sun_path, "/proc/self/fd/%d/" CONTROL_SOCKET_FILE,
               directory);
    int end = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    bool opened = end >= 0 && (listening ? start_listening(end, (void *)&address, sizeof address)
                                         : connect(end, (void *)&address, sizeof address) == 0);
    int cause = errno;
    (void)close(directory);
    if (end >= 0 && !opened) {
        (void)close(end);
    }
    errno = cause;
    return opened ? end : -1;
}

int control_socket_connect(const char *folder, Error *error) {
    int end = open_socket(folder, false);
    if (end < 0 && (errno == ENOENT || errno == ECONNREFUSED)) {
        error_set(error, "no server is running on the world %s, or its socket was deleted", folder);
    } else if (end < 0) {
        error_set(error, "cannot reach %s/" CONTROL_SOCKET_FILE ": %s", folder, strerror(errno));
    }
    return end;
}

int control_socket_listen(const char *folder, Error *error) {
    char *path = text_format("%s/" CONTROL_SOCKET_FILE, folder);
    (void)unlink(path); /* if one stays, listening says so */
    free(path);
    int end = open_socket(folder, true);
    if (end < 0) {
        error_set(error, "cannot listen on %s/" CONTROL_SOCKET_FILE ": %s", folder,
                  strerror(errno));
    }
    return end;
}
