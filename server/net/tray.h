/* Letters between the loop thread and the network thread. Each direction has a tray, with one
 * writer and one reader, and letters arrive in order. */
#pragma once

#include <stdatomic.h>
#include <uv.h>

#include "base/bytes.h"
#include "base/os/threads.h"

typedef enum {
    /* Both ways. */
    LETTER_PACKET, /* the plain bytes of one, on `channel` */
    LETTER_CLOSE,  /* to the network thread, with a Refusal as `number` */

    /* To the loop thread. */
    LETTER_OPENED,       /* an Introduction */
    LETTER_GARBLED,      /* a packet of `number` bytes, on `channel`, did not decrypt */
    LETTER_ACKNOWLEDGED, /* a reliable packet of `number` bytes has arrived */
    LETTER_PING,         /* a Ping */

    /* To the network thread. */
    LETTER_PONG, /* an ENetAddress, and the datagram for it */
    LETTER_ADMIT_NO_MORE,
    LETTER_END,
} LetterKind;

/* A peer's place is used again, so a connection is known by its serial too. */
typedef struct {
    uint32_t serial;
    uint16_t peer;
} ConnectionId;

typedef struct {
    ConnectionId connection;
    uint8_t kind, channel;
    uint16_t round_trip_ms;
    uint32_t number, size;
} Letter;

typedef struct {
    Wake wake;
    Buffer draft; /* the writer's */
    uv_mutex_t mutex;
    Buffer posted;
    _Atomic size_t unread; /* bytes */
    _Atomic uint64_t readings;
    Buffer collected; /* the reader's */
} Tray;

/* `wake` asks the reader to call tray_read. The tray must not move. */
void tray_init(Tray *tray, Wake wake);
void tray_free(Tray *tray);

/* The reader sees what was written once it is posted. */
void tray_write(Tray *tray, Letter letter, Bytes contents);
void tray_post(Tray *tray);
/* Whether the reader is so far behind that the writer must hold back all that it can. */
bool tray_is_full(const Tray *tray);

/* Calls `take` for each posted letter. Its contents are not aligned. */
void tray_read(Tray *tray, void (*take)(void *context, const Letter *letter, Bytes contents),
               void *context);
