#include "server/net/web/exchange.h"

static const char *const on_every_response[][2] = {
    {"Content-Security-Policy",
     "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; "
     "img-src 'self' data:; connect-src 'self' ws: wss:; manifest-src 'self'; base-uri 'none'; "
     "form-action 'none'; frame-ancestors 'none'"},
    {"X-Content-Type-Options", "nosniff"},
    {"Referrer-Policy", "no-referrer"},
    {"Cross-Origin-Resource-Policy", "same-origin"},
    {"Cache-Control", "no-cache"}, /* kept, but asked after at each visit */
    {"Vary", "Accept-Encoding"},
};

static enum MHD_Result take_header(void *context, enum MHD_ValueKind kind, const char *name,
                                   const char *value) {
    (void)kind;
    Buffer *texts = context;
    for (HttpHeader i = 0; i < HEADER_COUNT; i++) {
        if (value && text_same_ignoring_case(name, header_names[i])) {
            if (texts[i].size) {
                texts[i].data[texts[i].size - 1] = ',';
            }
            buffer_append(&texts[i], value, strlen(value) + 1);
        }
    }
    return MHD_YES;
}

void exchange_read_headers(struct MHD_Connection *connection, Request *request,
                           Buffer texts[HEADER_COUNT]) {
    (void)MHD_get_connection_values(connection, MHD_HEADER_KIND, take_header, texts); /* a count */
    for (HttpHeader i = 0; i < HEADER_COUNT; i++) {
        request->headers[i] = (const char *)texts[i].data;
    }
}

static bool add_headers(struct MHD_Response *out, const char *const headers[][2], size_t count) {
    bool added = true;
    for (size_t i = 0; i < count; i++) {
        added &= !headers[i][1] || MHD_add_response_header(out, headers[i][0], headers[i][1]);
    }
    return added;
}

enum MHD_Result exchange_respond(struct MHD_Connection *connection, const Response *response) {
    unsigned status = response->status;
    const char *const own[][2] = {
        {"Content-Type", response->type},
        {"Content-Encoding", response->is_gzipped ? "gzip" : NULL},
        {"ETag", response->etag[0] ? response->etag : NULL},
        {"Location", response->redirects ? (const char *)response->body.data : NULL},
        {"Connection", status == MHD_HTTP_TOO_MANY_REQUESTS ? "close" : NULL},
        {"Allow", status == MHD_HTTP_METHOD_NOT_ALLOWED ? "GET, HEAD" : NULL},
        {"Sec-WebSocket-Version", status == MHD_HTTP_UPGRADE_REQUIRED ? "13" : NULL},
    };
    struct MHD_Response *out = memory_checked(MHD_create_response_from_buffer(
        response->body.size, (void *)response->body.data,
        response->made.size ? MHD_RESPMEM_MUST_COPY : MHD_RESPMEM_PERSISTENT));
    bool queued = add_headers(out, on_every_response, COUNT_OF(on_every_response)) &&
                  add_headers(out, own, COUNT_OF(own)) &&
                  MHD_queue_response(connection, status, out);
    MHD_destroy_response(out);
    return queued ? MHD_YES : MHD_NO;
}
