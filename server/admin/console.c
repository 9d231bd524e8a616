#include "server/admin/console.h"

#include <errno.h>
#include <poll.h>
#include <unistd.h>

#include "server/report/output.h"

/* Plain poll and read take terminals, pipes, files and devices alike, where libuv's streams abort
 * on some of them and make a shared terminal non-blocking. */
void console_read(Terminal *console) {
    struct pollfd input = {STDIN_FILENO, POLLIN};
    if (!terminal_wants_input(console) || poll(&input, 1, 0) <= 0) {
        return;
    }
    char part[COMMAND_LINE_MAX];
    ssize_t size = read(STDIN_FILENO, part, sizeof part);
    if (size > 0) {
        buffer_append(&console->input, part, (size_t)size);
    }
    /* EIO is a terminal that this process is in the background of, for now. */
    console->input_ended =
        size == 0 || (size < 0 && errno != EINTR && errno != EAGAIN && errno != EIO);
}

void console_advance(Terminal *console) {
    for (json_t *reply; (console->busy || output_has_room(OUTPUT_RESULTS)) &&
                        (reply = terminal_advance(console));) {
        char *words = reply_in_words(reply);
        finish_with_text(words);
        free(words);
    }
}
