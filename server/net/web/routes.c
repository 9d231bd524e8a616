#include "server/net/web/routes.h"

#include <gnutls/crypto.h>
#include <inttypes.h>
#include <microhttpd.h>
#include <sodium.h>

#include "protocol/wire/messages.h"
#include "server/far/products.h"
#include "server/report/reply.h"

enum { TARGET_MAX = 2048, WEBSOCKET_KEY_SIZE = 24, SHA1_SIZE = 20 };

const char *const header_names[HEADER_COUNT] = {
    [HEADER_HOST] = "Host",
    [HEADER_ORIGIN] = "Origin",
    [HEADER_FORWARDED_FOR] = "X-Forwarded-For",
    [HEADER_ACCEPT_ENCODING] = "Accept-Encoding",
    [HEADER_IF_NONE_MATCH] = "If-None-Match",
    [HEADER_UPGRADE] = "Upgrade",
    [HEADER_WEBSOCKET_KEY] = "Sec-WebSocket-Key",
    [HEADER_WEBSOCKET_VERSION] = "Sec-WebSocket-Version",
    [HEADER_CONTENT_LENGTH] = "Content-Length",
    [HEADER_TRANSFER_ENCODING] = "Transfer-Encoding",
};

static const char page_without_client[] =
    "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width\">\n<title>Hamlet</title>\n"
    "<h1>This Hamlet server was built without the browser client</h1>\n"
    "<p>Players can join it with the desktop program, <code>hamlet-play</code>.</p>\n"
    "<p>To let them play here, its host can start it with <code>scripts/run --web</code>, or "
    "install the Debian package or the image, which hold the client.</p>\n";

static const char *header(const Request *request, HttpHeader which) {
    return request->headers[which] ? request->headers[which] : "";
}

static void set_made(Response *response, unsigned status, const char *type, char *text) {
    response->made.size = 0;
    buffer_append(&response->made, text, strlen(text) + 1);
    free(text);
    *response = (Response){status,
                           response->client,
                           type,
                           {response->made.data, response->made.size - 1},
                           response->made};
}

void response_say(Response *response, unsigned status, const char *format, ...) {
    Error words;
    va_list arguments;
    va_start(arguments, format);
    error_set_list(&words, format, arguments);
    va_end(arguments);
    set_made(response, status, "text/plain; charset=utf-8", text_format("%s\n", words.message));
}

static bool accepts_gzip(const Request *request) {
    const char *gzip = strcasestr(header(request, HEADER_ACCEPT_ENCODING), "gzip");
    const char *weight = gzip ? gzip + 4 + strspn(gzip + 4, "; ") : "";
    return gzip && (!text_starts_with(weight, "q=") || strtod(weight + 2, NULL) > 0);
}

static void answer_file(const Site *site, const Request *request, const char *name,
                        Response *response) {
    WebFile *file = web_files_find(&site->files, *name ? name : "index.html");
    if (!file && *name) {
        response_say(response, MHD_HTTP_NOT_FOUND, "There is no such page.");
        return;
    }
    if (!file) {
        response->type = "text/html; charset=utf-8";
        response->body = bytes_of_text(page_without_client);
        return;
    }
    response->type = file->type;
    response->is_gzipped = file->is_gzipped && accepts_gzip(request);
    text_print(response->etag, sizeof response->etag, "\"%016" PRIx64 "%s\"", file->hash,
               response->is_gzipped ? "-gz" : "");
    if (strstr(header(request, HEADER_IF_NONE_MATCH), response->etag)) {
        response->status = MHD_HTTP_NOT_MODIFIED;
    }
    if (response->is_gzipped == file->is_gzipped) {
        response->body = buffer_bytes(&file->stored);
    } else if (response->status == MHD_HTTP_OK) {
        response->to_unzip = file;
    }
}

static void answer_status(const Site *site, const Request *request, const char *rest,
                          Response *response) {
    (void)request, (void)rest;
    json_t *status = json_pack("{s:s,s:i,s:i,s:s,s:i}", "name", site->name, "players",
                               site->players, "max_players", site->max_players, "version",
                               HAMLET_VERSION, "protocol", PROTOCOL_VERSION);
    set_made(response, MHD_HTTP_OK, "application/json", reply_text(memory_checked(status)));
}

/* Reads NUMBER/NUMBER/…, and then the ending. */
static bool read_numbers(const char *path, int count, const char *ending, int32_t *numbers) {
    for (int i = 0; i < count; i++) {
        size_t size = strcspn(path, "/.");
        char digits[16];
        int64_t number;
        text_print(digits, sizeof digits, "%.*s", (int)size, path);
        if (size >= sizeof digits || (i + 1 < count && path[size] != '/') ||
            !text_to_integer(digits, -WORLD_EDGE, WORLD_EDGE, &number, &(Error){""})) {
            return false;
        }
        numbers[i] = (int32_t)number;
        path += size + (i + 1 < count);
    }
    return strcmp(path, ending) == 0;
}

static bool picture_touches_world(FarKey key) {
    if (key.level < 0 || key.level > FAR_BUILD_LEVEL_MAX) {
        return false;
    }
    Grid world = grid_over(area_of_world(), far_form_span(FAR_PICTURE, key.level));
    return key.x >= world.first.x && key.x <= world.last.x && key.z >= world.first.z &&
           key.z <= world.last.z;
}

static Question question_of(const char *name) {
    static const struct {
        const char *folder, *ending;
        int count; /* of its numbers, which end with x and z */
    } kinds[] = {[ERRAND_LIVE] = {"live", ".json"},
                 [ERRAND_LAND] = {"land/", ".png", 3},
                 [ERRAND_VILLAGES] = {"villages/", ".json", 2},
                 [ERRAND_AREAS] = {"areas/", ".json", 2}};
    for (ErrandKind kind = ERRAND_LIVE; kind < COUNT_OF(kinds); kind++) {
        int32_t numbers[3] = {MARKER_LEVEL};
        if (text_starts_with(name, kinds[kind].folder) &&
            read_numbers(name + strlen(kinds[kind].folder), kinds[kind].count, kinds[kind].ending,
                         numbers + 3 - kinds[kind].count) &&
            picture_touches_world((FarKey){numbers[0], numbers[1], numbers[2]})) {
            return (Question){kind, {numbers[0], numbers[1], numbers[2]}};
        }
    }
    return (Question){0};
}

static void answer_map_part(const Site *site, const Request *request, const char *name,
                            Response *response) {
    if (!site->has_map) {
        response_say(response, MHD_HTTP_NOT_FOUND,
                     "This server shows no map. Its host can turn one on with --web-map.");
    } else if (!*name) {
        set_made(response, MHD_HTTP_TEMPORARY_REDIRECT, "text/plain; charset=utf-8",
                 text_copy("../map"));
        response->redirects = true;
    } else if ((response->question = question_of(name)).kind) {
        const char *tag = strchr(header(request, HEADER_IF_NONE_MATCH), '"');
        response->question.known = tag ? strtoull(tag + 1, NULL, 16) : 0;
    } else {
        char *path = text_format("map/%s", name);
        answer_file(site, request, path, response);
        free(path);
    }
}

static void answer_map(const Site *site, const Request *request, const char *rest,
                       Response *response) {
    (void)rest;
    answer_map_part(site, request, "index.html", response);
}

void response_from_errand(Response *response, Errand *errand) {
    if (errand->status == MHD_HTTP_OK) {
        response->status =
            errand->hash == errand->question.known ? MHD_HTTP_NOT_MODIFIED : MHD_HTTP_OK;
        response->type = errand->question.kind == ERRAND_LAND ? "image/png" : "application/json";
        buffer_free(&response->made);
        response->made = errand->body;
        response->body = buffer_bytes(&response->made);
        text_print(response->etag, sizeof response->etag, "\"%016" PRIx64 "\"", errand->hash);
    } else {
        response_say(response, errand->status,
                     errand->status == MHD_HTTP_NOT_FOUND ? "The map does not show that."
                                                          : "The server is busy. Try again soon.");
    }
    *errand = (Errand){0};
}

/* As RFC 6455 has it. */
static bool accept_key(const char *key, Opening *opening) {
    char text[64];
    uint8_t hash[SHA1_SIZE];
    text_print(text, sizeof text, "%s258EAFA5-E914-47DA-95CA-C5AB0DC85B11", key);
    return strlen(key) == WEBSOCKET_KEY_SIZE &&
           gnutls_hash_fast(GNUTLS_DIG_SHA1, text, strlen(text), hash) == 0 &&
           sodium_bin2base64(opening->accept, sizeof opening->accept, hash, sizeof hash,
                             sodium_base64_VARIANT_ORIGINAL);
}

static void answer_play(const Site *site, const Request *request, const char *version,
                        Response *response) {
    int64_t number;
    Error unused;
    if (!text_to_integer(version, 0, UINT16_MAX, &number, &unused)) {
        response_say(response, MHD_HTTP_NOT_FOUND, "There is no such page.");
    } else if (!text_same_ignoring_case(header(request, HEADER_UPGRADE), "websocket") ||
               strcmp(header(request, HEADER_WEBSOCKET_VERSION), "13") != 0) {
        response_say(response, MHD_HTTP_UPGRADE_REQUIRED,
                     "This is a WebSocket, of version 13. A proxy must pass on the headers Upgrade "
                     "and Connection.");
    } else if (strcmp(request->method, "GET") != 0 ||
               !accept_key(header(request, HEADER_WEBSOCKET_KEY), &response->opening)) {
        response_say(response, MHD_HTTP_BAD_REQUEST, "A WebSocket opens with GET and a key.");
    } else {
        const char *origin = request->headers[HEADER_ORIGIN]; /* which every browser sends */
        response->status = MHD_HTTP_SWITCHING_PROTOCOLS;
        response->opening.version = (uint32_t)number;
        response->opening.is_foreign =
            origin && !trust_knows_origin(&site->trust, origin, header(request, HEADER_HOST),
                                          trust_is_insider(response->client, request->local));
    }
}

typedef struct {
    const char *path; /* one that ends with a slash takes all below it, as `rest` */
    void (*answer)(const Site *site, const Request *request, const char *rest, Response *response);
    /* It needs neither HTTPS nor a known host, since Noise protects it and it judges the origin. */
    bool guards_itself;
} Route;

/* The first that fits answers. */
static const Route routes[] = {
    {"/play/", answer_play, .guards_itself = true},
    {"/status.json", answer_status},
    {"/map", answer_map},
    {"/map/", answer_map_part},
    {"/", answer_file},
};

static const Route *find_route(const char *path) {
    const Route *route = routes;
    while (strrchr(route->path, '/')[1] ? strcmp(path, route->path) != 0
                                        : !text_starts_with(path, route->path)) {
        route++;
    }
    return route;
}

static bool is_well_formed(const Request *request) {
    const char *host = header(request, HEADER_HOST);
    for (const char *at = request->target; *at; at++) {
        if (*at <= ' ' || *at > '~') {
            return false;
        }
    }
    return request->target[0] == '/' && strlen(host) < HOST_SIZE &&
           !host[strspn(host, HOST_LETTERS ":[]")];
}

static void follow_route(const Site *site, const Request *request, Response *response) {
    char *path = text_copy_part(request->target, strcspn(request->target, "?"));
    const Route *route = find_route(path);
    const char *host = header(request, HEADER_HOST);
    bool is_guarded =
        route->guards_itself || request->is_https || trust_is_proxy(&site->trust, request->peer);
    if (!is_guarded && site->has_https && *host) {
        set_made(response, MHD_HTTP_TEMPORARY_REDIRECT, "text/plain; charset=utf-8",
                 text_format("https://%s%s", host, request->target));
        response->redirects = true;
    } else if (!is_guarded &&
               !trust_knows_host(&site->trust, host,
                                 trust_is_insider(response->client, request->local))) {
        response_say(
            response, MHD_HTTP_MISDIRECTED_REQUEST,
            "This Hamlet server does not know itself as %s. Use its IP address, or ask its "
            "host to start it with --web-url and this page's address.",
            host);
    } else {
        route->answer(site, request, path + strlen(route->path), response);
    }
    free(path);
}

Response site_answer(const Site *site, const Request *request) {
    Response response = {MHD_HTTP_OK};
    const char *length = header(request, HEADER_CONTENT_LENGTH);
    if (!trust_find_client(&site->trust, request->peer, request->headers[HEADER_FORWARDED_FOR],
                           &response.client)) {
        response.client = request->peer;
        response_say(&response, MHD_HTTP_BAD_REQUEST,
                     "X-Forwarded-For does not end in an address.");
    } else if (strcmp(request->method, "GET") != 0 && strcmp(request->method, "HEAD") != 0) {
        response_say(&response, MHD_HTTP_METHOD_NOT_ALLOWED, "Use GET.");
    } else if (length[strspn(length, "0")] || request->headers[HEADER_TRANSFER_ENCODING]) {
        response_say(&response, MHD_HTTP_CONTENT_TOO_LARGE, "A request has no body here.");
    } else if (strlen(request->target) > TARGET_MAX) {
        response_say(&response, MHD_HTTP_URI_TOO_LONG, "An address has at most %d bytes.",
                     TARGET_MAX);
    } else if (!is_well_formed(request)) {
        response_say(&response, MHD_HTTP_BAD_REQUEST, "The address or the host is malformed.");
    } else {
        follow_route(site, request, &response);
    }
    return response;
}
