/* The HTTP thread. It does all that is slow on the web port, such as TLS handshakes and downloads,
 * and lends the network thread those connections that become WebSockets. */
#pragma once

#include "server/net/web/certificate.h"
#include "server/net/web/stream.h"
#include "server/net/web/visits.h"

/* Set the first members in a zeroed one. It must not move. */
typedef struct {
    Site site;
    char *folder; /* of the site's files, which the thread reads as it starts */
    int listener;
    size_t sockets_max;
    Visits visits;
    _Atomic(Certificate *) new_certificate; /* the thread takes it, for the next connection */

    /* For any thread. */
    Handover lent, returned;
    Handover asked, answered; /* errands */
    _Atomic int asked_count;
    _Atomic uint64_t requests, refusals, bytes_sent;

    /* The thread's own. */
    struct MHD_Daemon *daemons[2]; /* for HTTP, and for HTTPS or NULL */
    Certificate *certificate;
    List upgrading, upgraded;
    List asking, on_errands;
    size_t upgraded_count, errand_count;
    uint64_t now_ms, paused_until_ms;
    unsigned warnings_given; /* a bit for each */
    bool running;
    _Atomic bool stopping;
    uv_thread_t thread;
} Http;

/* Call http_close afterwards, on failure too. */
bool http_open(Http *http, Error *error);
bool http_start(Http *http, Error *error);
/* Once no other thread uses a stream or an errand. Frees all that it holds. */
void http_close(Http *http);
