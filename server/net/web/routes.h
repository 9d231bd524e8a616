/* What the web port answers to a request. It knows no socket. */
#pragma once

#include <stdatomic.h>

#include "server/net/web/errand.h"
#include "server/net/web/files.h"
#include "server/net/web/trust.h"

/* The HTTP thread reads it all, and other threads write only the atomic members. */
typedef struct {
    Trust trust;
    WebFiles files;
    const char *name;
    bool has_https;
    _Atomic int players, max_players;
    _Atomic bool has_map;
} Site;

/* Those that are read. */
typedef enum {
    HEADER_HOST,
    HEADER_ORIGIN,
    HEADER_FORWARDED_FOR,
    HEADER_ACCEPT_ENCODING,
    HEADER_IF_NONE_MATCH,
    HEADER_UPGRADE,
    HEADER_WEBSOCKET_KEY,
    HEADER_WEBSOCKET_VERSION,
    HEADER_CONTENT_LENGTH,
    HEADER_TRANSFER_ENCODING,
    HEADER_COUNT
} HttpHeader;

extern const char *const header_names[HEADER_COUNT];

typedef struct {
    const char *method;
    const char *target;                /* the path and the query, as they were sent */
    const char *headers[HEADER_COUNT]; /* NULL if absent; repeats are joined with commas */
    IpAddress peer, local;
    bool is_https;
} Request;

/* What is known of a WebSocket before its first byte. */
typedef struct {
    uint32_t version; /* of the protocol */
    bool is_foreign;  /* a page of another site's has opened it */
    char accept[32];  /* for Sec-WebSocket-Accept */
} Opening;

typedef struct {
    unsigned status; /* 101 for a WebSocket */
    IpAddress client;
    const char *type;
    Bytes body;  /* in `made`, or else it lasts as long as the site */
    Buffer made; /* the caller frees it */
    bool is_gzipped;
    WebFile *to_unzip; /* the body, for the caller to make once the client may have it */
    char etag[24];
    bool redirects; /* to the text of the body */
    Opening opening;
    Question question; /* if it has a kind, the answer is that of an errand */
} Response;

Response site_answer(const Site *site, const Request *request);
/* Takes the errand's body. */
void response_from_errand(Response *response, Errand *errand);
/* Makes it a line of plain text. */
void response_say(Response *response, unsigned status, const char *format, ...) PRINTF_LIKE(3);
