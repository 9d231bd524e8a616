#include "server/report/output.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>
#include <uv.h>

#include "base/bytes.h"
#include "base/text.h"

enum { DRAIN_NS = 1000000000 };

/* It lasts as long as the process, since its thread may be stuck in a write. */
typedef struct {
    int descriptor;
    bool threaded;
    uv_mutex_t mutex;
    uv_cond_t changed;
    Buffer waiting, writing;
    size_t dropped;
    char *(*make_note)(const char *note);
} Stream;

static Stream streams[OUTPUT_COUNT] = {{STDOUT_FILENO}, {STDERR_FILENO}};
static void (*before_write)(Output output), (*after_write)(Output output);

static bool write_all(int descriptor, Bytes bytes) {
    while (bytes.size) {
        ssize_t written = write(descriptor, bytes.data, bytes.size);
        if (written < 0 && errno != EINTR) {
            return false;
        }
        if (written > 0) {
            bytes = (Bytes){bytes.data + written, bytes.size - (size_t)written};
        }
    }
    return true;
}

static bool write_out(const Stream *stream, Bytes bytes) {
    if (!before_write) {
        return write_all(stream->descriptor, bytes);
    }
    before_write((Output)(stream - streams));
    bool written = write_all(stream->descriptor, bytes);
    after_write((Output)(stream - streams));
    return written;
}

static void note_dropped(Stream *stream) {
    char note[80];
    text_print(note, sizeof note, "%zu lines were dropped, as nobody read them", stream->dropped);
    char *line = stream->make_note ? stream->make_note(note) : text_format("(%s)\n", note);
    buffer_append_text(&stream->waiting, line);
    free(line);
}

static void run(void *context) {
    Stream *stream = context;
    uv_mutex_lock(&stream->mutex);
    for (;;) {
        while (stream->waiting.size == 0) {
            uv_cond_wait(&stream->changed, &stream->mutex);
        }
        if (stream->dropped) {
            note_dropped(stream);
        }
        stream->writing = stream->waiting;
        stream->waiting = (Buffer){0};
        stream->dropped = 0;
        uv_mutex_unlock(&stream->mutex);
        write_out(stream, buffer_bytes(&stream->writing)); /* nowhere to report to */
        uv_mutex_lock(&stream->mutex);
        buffer_free(&stream->writing);
        uv_cond_broadcast(&stream->changed);
    }
}

void output_set_log_notes(char *(*make_line)(const char *note)) {
    streams[OUTPUT_LOG].make_note = make_line;
}

void output_set_hooks(void (*before)(Output output), void (*after)(Output output)) {
    before_write = before;
    after_write = after;
}

bool output_start_threads(Error *error) {
    int result = 0;
    for (Stream *stream = streams; stream < streams + OUTPUT_COUNT && !result; stream++) {
        uv_thread_t thread;
        result = uv_mutex_init(&stream->mutex);
        result = result ? result : uv_cond_init(&stream->changed);
        result = result ? result : uv_thread_create(&thread, run, stream);
        stream->threaded = result == 0;
    }
    return result == 0 || FAIL(error, "cannot start the output threads: %s", uv_strerror(result));
}

void output_drain(void) {
    for (Stream *stream = streams; stream < streams + OUTPUT_COUNT && stream->threaded; stream++) {
        uv_mutex_lock(&stream->mutex);
        while ((stream->waiting.size || stream->writing.size) &&
               uv_cond_timedwait(&stream->changed, &stream->mutex, DRAIN_NS) == 0) {
        }
        uv_mutex_unlock(&stream->mutex);
    }
}

bool output_write(Output output, const char *text) {
    Stream *stream = &streams[output];
    size_t size = strlen(text);
    if (!stream->threaded) {
        return write_out(stream, (Bytes){(const uint8_t *)text, size});
    }
    uv_mutex_lock(&stream->mutex);
    bool fits = stream->waiting.size < OUTPUT_WAITING_MAX;
    buffer_append(&stream->waiting, text, fits ? size : 0);
    stream->dropped += !fits;
    uv_cond_broadcast(&stream->changed);
    uv_mutex_unlock(&stream->mutex);
    return fits;
}

bool output_has_room(Output output) {
    Stream *stream = &streams[output];
    if (!stream->threaded) {
        return true;
    }
    uv_mutex_lock(&stream->mutex);
    bool has_room = stream->waiting.size < OUTPUT_WAITING_MAX / 2;
    uv_mutex_unlock(&stream->mutex);
    return has_room;
}
