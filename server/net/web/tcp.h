/* The transport on the web port: WebSockets, over the streams that the HTTP thread lends. */
#pragma once

#include "server/net/transport.h"
#include "server/net/web/stream.h"

/* It keeps `count` at the number of its connections. All three must outlive it. */
Transport *tcp_create(Handover *lent, Handover *returned, _Atomic uint64_t *count);
