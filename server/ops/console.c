#include "server/ops/console.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <unistd.h>
#include <uv.h>

#include "server/ops/prompt/line_editor.h"
#include "server/report/output.h"

/* With the editor, lines come through a pipe, which is also what bounds them. */
static int source = STDIN_FILENO, typed_lines;

/* It lasts as long as the process or the terminal. */
static void pass_on_lines(void *unused) {
    (void)unused;
    for (EditorResult result = EDITOR_LINE; result != EDITOR_GONE;) {
        char *line = NULL;
        result = line_editor_read(&line);
        if (result == EDITOR_LINE && dprintf(typed_lines, "%s", line) < 0) {
            result = EDITOR_GONE;
        }
        free(line);
    }
}

bool console_open(Completion given, Error *error) {
    static Completion completion;
    completion = given;
    if (!line_editor_open(complete_command, &completion)) {
        return true;
    }
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) {
        return FAIL(error, "cannot start the console: %s", strerror(errno));
    }
    source = ends[0];
    typed_lines = ends[1];
    uv_thread_t thread;
    int result = uv_thread_create(&thread, pass_on_lines, NULL);
    result = result ? result : -pthread_detach(thread);
    return result == 0 || FAIL(error, "cannot start the console: %s", uv_strerror(result));
}

void console_close(void) {
    line_editor_close();
}

/* Plain poll and read take terminals, pipes, files and devices alike, where libuv's streams abort
 * on some of them and make a shared terminal non-blocking. */
void console_read(Terminal *console) {
    struct pollfd input = {source, POLLIN};
    if (!terminal_wants_input(console) || poll(&input, 1, 0) <= 0) {
        return;
    }
    char part[COMMAND_LINE_MAX];
    ssize_t size = read(source, part, sizeof part);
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
