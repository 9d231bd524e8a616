#include "protocol/wire/status.h"

#include <string.h>

#include "base/text.h"

/* To ENet the first two bytes say "compressed", which no client's datagram is. */
static const char request_mark[] = "\xff\xffhamlet?", reply_mark[] = "\xff\xffhamlet!";
enum { MARK_SIZE = sizeof request_mark - 1 };

_Static_assert(MARK_SIZE + sizeof(uint64_t) + sizeof(Status) <= STATUS_REQUEST_SIZE,
               "a reply must not be larger than its request");

static bool read_mark(Reader *reader, const char *mark) {
    Bytes bytes = read_bytes(reader, MARK_SIZE);
    return bytes.data && memcmp(bytes.data, mark, MARK_SIZE) == 0;
}

void status_write_request(uint64_t token, Buffer *out) {
    uint8_t *mark = memset(buffer_extend(out, STATUS_REQUEST_SIZE), 0, STATUS_REQUEST_SIZE);
    memcpy(mark, request_mark, MARK_SIZE);
    for (size_t i = 0; i < sizeof token; i++) {
        mark[MARK_SIZE + i] = (uint8_t)(token >> 8 * i);
    }
}

bool status_read_request(Bytes datagram, uint64_t *token) {
    Reader reader = {datagram};
    bool is_request = datagram.size >= STATUS_REQUEST_SIZE && read_mark(&reader, request_mark);
    *token = read_number(&reader, sizeof *token);
    return is_request;
}

void status_write_reply(const Status *status, uint64_t token, Buffer *out) {
    buffer_append(out, reply_mark, MARK_SIZE);
    buffer_number(out, token, sizeof token);
    buffer_number(out, (uint64_t)status->protocol, 2);
    buffer_number(out, (uint64_t)status->players, 2);
    buffer_number(out, (uint64_t)status->max_players, 2);
    buffer_text(out, status->version);
    buffer_text(out, status->name);
}

bool status_read_reply(Bytes datagram, uint64_t token, Status *status) {
    Reader reader = {datagram};
    if (!read_mark(&reader, reply_mark) || read_number(&reader, sizeof token) != token) {
        return false;
    }
    status->protocol = (int)read_number(&reader, 2);
    status->players = (int)read_number(&reader, 2);
    status->max_players = (int)read_number(&reader, 2);
    read_text_into(&reader, status->version, sizeof status->version);
    read_text_into(&reader, status->name, sizeof status->name);
    return !reader.failed;
}
