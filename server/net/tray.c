#include "server/net/tray.h"

#include <string.h>

#include "base/memory.h"

enum { FULL_BYTES = 1 << 20 };

void tray_init(Tray *tray, Wake wake) {
    *tray = (Tray){wake};
    memory_check_status(uv_mutex_init(&tray->mutex));
}

void tray_free(Tray *tray) {
    uv_mutex_destroy(&tray->mutex);
    buffer_free(&tray->draft);
    buffer_free(&tray->posted);
    buffer_free(&tray->collected);
}

void tray_write(Tray *tray, Letter letter, Bytes contents) {
    letter.size = (uint32_t)contents.size;
    buffer_append(&tray->draft, &letter, sizeof letter);
    buffer_append(&tray->draft, contents.data, contents.size);
}

/* Empties `from`, and copies nothing if `to` is empty. */
static void move_letters(Buffer *from, Buffer *to) {
    if (to->size) {
        buffer_append(to, from->data, from->size);
        from->size = 0;
    } else {
        Buffer empty = *to;
        *to = *from;
        *from = empty;
    }
}

void tray_post(Tray *tray) {
    if (tray->draft.size) {
        uv_mutex_lock(&tray->mutex);
        move_letters(&tray->draft, &tray->posted);
        tray->unread = tray->posted.size;
        uv_mutex_unlock(&tray->mutex);
        wake_up(tray->wake);
    }
}

bool tray_is_full(const Tray *tray) {
    return tray->unread >= FULL_BYTES;
}

void tray_read(Tray *tray, void (*take)(void *context, const Letter *letter, Bytes contents),
               void *context) {
    uv_mutex_lock(&tray->mutex);
    move_letters(&tray->posted, &tray->collected);
    tray->unread = 0;
    tray->readings++;
    uv_mutex_unlock(&tray->mutex);
    for (Reader reader = {buffer_bytes(&tray->collected)}; reader.rest.size;) {
        Letter letter;
        memcpy(&letter, reader.rest.data, sizeof letter);
        read_bytes(&reader, sizeof letter);
        take(context, &letter, read_bytes(&reader, letter.size));
    }
    tray->collected.size = 0;
}
