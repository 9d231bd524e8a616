/* A page can ask only its own server, which has status.json for it. */
#include "client/play/system/ping.h"

#include <jansson.h>

#include "base/memory.h"
#include "base/text.h"
#include "client/play/system/web/page.h"

#define STATUS_PATH "status.json"

struct Ping {
    char host[HOST_SIZE];
    int port;
    double started_ms;
};

Ping *ping_start(const char *host, int port) {
    Ping *ping = NEW(Ping);
    text_print(ping->host, sizeof ping->host, "%s", host);
    ping->port = port;
    ping->started_ms = page_now_ms();
    return ping;
}

static bool read_status(const char *text, size_t size, Status *status) {
    json_t *object = json_loadb(text, size, 0, NULL);
    const char *name, *version;
    bool read = json_unpack(object, "{s:s,s:s,s:i,s:i,s:i}", "name", &name, "version", &version,
                            "players", &status->players, "max_players", &status->max_players,
                            "protocol", &status->protocol) == 0;
    if (read) {
        text_print(status->name, sizeof status->name, "%s", name);
        text_print(status->version, sizeof status->version, "%s", version);
        text_make_printable(status->name);
        text_make_printable(status->version);
    }
    json_decref(object);
    return read;
}

PingResult ping_result(const Ping *ping) {
    PingResult result = {PING_DONE};
    text_print(result.host, sizeof result.host, "%s", ping->host);
    if (ping->port) {
        char text[1024];
        int size = page_download(STATUS_PATH, ping->started_ms, text, sizeof text);
        bool read =
            size > 0 && size <= (int)sizeof text && read_status(text, (size_t)size, &result.status);
        result.state = size == DOWNLOAD_COMING ? PING_WAITING : read ? PING_DONE : PING_NO_ANSWER;
        result.round_trip_ms = page_download_ms(STATUS_PATH);
    }
    return result;
}

void ping_free(Ping *ping) {
    free(ping);
}
