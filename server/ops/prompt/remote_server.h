/* The end of `hamlet ctl --server` that is on the admin's machine. It connects when it has a
 * command, so nothing needs serving while a person types. */
#pragma once

#include "client/identity/identity.h"
#include "client/lib/link.h"
#include "server/report/reply.h"

/* Set `identity` in a zeroed one. It must not move. */
typedef struct RemoteServer {
    Identity identity;
    Link link;
    uint32_t used_ms;
    int64_t request;
    Buffer reply;
    bool has_reply;
    bool has_failed; /* the last reply is no command's, but says why the connection ended */
} RemoteServer;

/* Never NULL. A command is never sent twice. */
json_t *remote_server_ask(RemoteServer *server, const char *command);
void remote_server_close(RemoteServer *server);
