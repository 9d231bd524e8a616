/* Requests and responses, from libmicrohttpd's form and into it. */
#pragma once

#include <microhttpd.h>

#include "server/net/web/routes.h"

/* Fills in the request's headers, whose texts are put in `texts`. The caller frees those. */
void exchange_read_headers(struct MHD_Connection *connection, Request *request,
                           Buffer texts[HEADER_COUNT]);
enum MHD_Result exchange_respond(struct MHD_Connection *connection, const Response *response);
