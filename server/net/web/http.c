#include "server/net/web/http.h"

#include <errno.h>
#include <poll.h>
#include <unistd.h>

#include "base/os/threads.h"
#include "server/net/web/exchange.h"
#include "server/net/web/listener.h"
#include "server/report/log.h"

enum {
    REQUEST_MEMORY = 32 << 10,
    ACCEPTS_AT_ONCE = 16,
    VISITS_MIN = 16, /* sockets that WebSockets leave free */
    SWEEP_MS = 250,
    REST_PER_RUN = 4,
    TLS_HANDSHAKE_BYTE = 0x16,
    ERRAND_BYTES = 96 << 10, /* one is given the time of such a download */
};

/* Finite-field groups would let a client choose a handshake that costs a hundred times as much. */
static const char tls_priorities[] =
    "NORMAL:-VERS-ALL:+VERS-TLS1.3:+VERS-TLS1.2:-GROUP-DH-ALL:-DHE-RSA:-RSA";

typedef struct {
    Visit visit;
    Stream stream;
    Errand errand;
    ListLink suspended; /* in one of the thread's four lists */
    struct MHD_Connection *connection;
    Certificate *certificate;
    IpAddress peer, local;
    char *target;
    bool was_upgraded;
} Client;

static Client *client_of(struct MHD_Connection *connection) {
    return MHD_get_connection_info(connection, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
}

static Client *add_client(Http *http, struct MHD_Connection *connection) {
    Client *client = NEW(Client);
    int socket = MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
    struct sockaddr_storage local = {0};
    (void)getsockname(socket, (void *)&local, &(socklen_t){sizeof local}); /* else it is :: */
    IpAddress peer = socket_address(
        (void *)MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CLIENT_ADDRESS)
            ->client_addr);
    *client =
        (Client){{.socket = socket, ip_limit_key(peer), trust_is_proxy(&http->site.trust, peer)},
                 {.socket = socket},
                 .connection = connection,
                 .peer = peer,
                 .local = socket_address(&local)};
    if (MHD_get_connection_info(connection, MHD_CONNECTION_INFO_DAEMON)->daemon ==
        http->daemons[1]) {
        client->stream.tls =
            MHD_get_connection_info(connection, MHD_CONNECTION_INFO_GNUTLS_SESSION)->tls_session;
        client->certificate = http->certificate;
        client->certificate->holders++;
        memory_check_status(gnutls_credentials_set(client->stream.tls, GNUTLS_CRD_CERTIFICATE,
                                                   client->certificate->credentials));
    }
    visits_add(&http->visits, &client->visit,
               MIN_OF(VISITS_MAX, http->sockets_max - http->upgraded_count), http->now_ms);
    return client;
}

static void on_connection(void *context, struct MHD_Connection *connection, void **state,
                          enum MHD_ConnectionNotificationCode change) {
    Http *http = context;
    Client *client = *state;
    if (change == MHD_CONNECTION_NOTIFY_STARTED) {
        *state = add_client(http, connection);
    } else if (client) {
        visits_remove(&http->visits, &client->visit);
        certificate_release(client->certificate);
        buffer_free(&client->errand.body);
        free(client->target);
        free(client);
    }
}

static void *on_target(void *context, const char *target, struct MHD_Connection *connection) {
    (void)context;
    Client *client = client_of(connection);
    free(client->target);
    client->target = text_copy(target ? target : "");
    return NULL;
}

static void on_answered(void *context, struct MHD_Connection *connection, void **state,
                        enum MHD_RequestTerminationCode outcome) {
    (void)state, (void)outcome;
    Http *http = context;
    visits_renew(&http->visits, &client_of(connection)->visit, 0, http->now_ms);
}

/* A player sees nothing of a proxy's mistakes, so the host is told of each, once. */
static void warn_of_proxy(Http *http, const Client *client, const Request *request,
                          unsigned status) {
    bool is_named = client->visit.is_proxy, forwards = request->headers[HEADER_FORWARDED_FOR];
    const char *own_path = page_url_path(&http->site.trust.page);
    const struct {
        bool is_made;
        const char *words;
    } mistakes[] = {
        {forwards && !is_named && trust_is_insider(client->peer, client->local),
         "forwards requests, and its players all count as that one address; if it is your proxy, "
         "name it with --web-proxy"},
        {is_named && !forwards && status == MHD_HTTP_SWITCHING_PROTOCOLS,
         "is a proxy that sends no X-Forwarded-For, so its players all count as that one address"},
        {is_named && status == MHD_HTTP_UPGRADE_REQUIRED,
         "asked for the game without a WebSocket; if nobody can join, the proxy must pass on the "
         "headers Upgrade and Connection"},
        {is_named && status == MHD_HTTP_NOT_FOUND && text_starts_with(request->target, own_path) &&
             strlen(own_path) > 1,
         "passes on the path of --web-url, which a proxy must take off; in nginx, end proxy_pass "
         "with a slash"},
    };
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        if (mistakes[i].is_made && !(http->warnings_given >> i & 1)) {
            http->warnings_given |= 1U << i;
            log_line(LOG_WARNING, "%s %s", ip_text(client->peer).text, mistakes[i].words);
        }
    }
}

static Response answer(Http *http, const Client *client, const char *method) {
    Request request = {method, client->target, .peer = client->peer, client->local,
                       client->stream.tls != NULL};
    Buffer texts[HEADER_COUNT] = {0};
    exchange_read_headers(client->connection, &request, texts);
    Response response = site_answer(&http->site, &request);
    warn_of_proxy(http, client, &request, response.status);
    for (HttpHeader i = 0; i < HEADER_COUNT; i++) {
        buffer_free(&texts[i]);
    }
    return response;
}

static size_t size_sent(const Response *response) {
    return response->status == MHD_HTTP_NOT_MODIFIED ? 0
           : response->to_unzip                      ? response->to_unzip->plain_size
                                                     : response->body.size;
}

static void apply_limits(Http *http, Response *response) {
    if ((response->question.kind &&
         !visits_allow_errand(&http->visits, response->client, http->now_ms)) ||
        !visits_allow(&http->visits, response->client, size_sent(response), http->now_ms)) {
        response_say(response, MHD_HTTP_TOO_MANY_REQUESTS,
                     "This address asks too often. Try again in a minute.");
    } else if (response->question.kind && http->errand_count == ERRANDS_MAX) {
        response_say(response, MHD_HTTP_SERVICE_UNAVAILABLE, "The server is busy. Try again soon.");
    } else if (response->status == MHD_HTTP_SWITCHING_PROTOCOLS &&
               http->upgraded_count + VISITS_MIN >= http->sockets_max) {
        response_say(response, MHD_HTTP_SERVICE_UNAVAILABLE, "The server has no socket to spare.");
    } else if (response->to_unzip && web_file_unzip(response->to_unzip)) {
        response->body = buffer_bytes(&response->to_unzip->plain);
    } else if (response->to_unzip) {
        response_say(response, MHD_HTTP_INTERNAL_SERVER_ERROR, "The server's file is damaged.");
    }
}

/* The library's own upgrade would copy all that a player sends under TLS through this thread. One
 * that is suspended is left alone instead, until it is resumed to be closed. */
static void upgrade(Http *http, Client *client, const Response *response) {
    client->stream.client = response->client;
    client->stream.opening = response->opening;
    client->was_upgraded = true;
    visits_remove(&http->visits, &client->visit);
    list_append(&http->upgrading, &client->suspended);
    http->upgraded_count++;
    MHD_suspend_connection(client->connection);
}

static void begin_errand(Http *http, Client *client, Question question) {
    client->errand = (Errand){.question = question};
    visits_renew(&http->visits, &client->visit, ERRAND_BYTES, http->now_ms);
    list_append(&http->asking, &client->suspended);
    http->errand_count++;
    MHD_suspend_connection(client->connection);
}

static enum MHD_Result respond(Http *http, Client *client, const Response *response) {
    http->requests++;
    http->refusals += response->status >= MHD_HTTP_BAD_REQUEST;
    http->bytes_sent += size_sent(response);
    visits_renew(&http->visits, &client->visit, size_sent(response), http->now_ms);
    if (response->status != MHD_HTTP_SWITCHING_PROTOCOLS) {
        return exchange_respond(client->connection, response);
    }
    upgrade(http, client, response);
    return MHD_YES;
}

/* It is called once the headers are in, again after the body, and once more after an errand. An
 * answer to the first call skips the body and closes the connection, which is how a request is
 * refused. */
static enum MHD_Result on_request(void *context, struct MHD_Connection *connection,
                                  const char *path, const char *method, const char *version,
                                  const char *body, size_t *body_size, void **state) {
    (void)path, (void)version, (void)body, (void)body_size;
    Http *http = context;
    Client *client = client_of(connection);
    if (client->was_upgraded) {
        return MHD_NO;
    }
    Response response = answer(http, client, method);
    enum MHD_Result result = MHD_YES;
    if (client->errand.status) {
        response = (Response){.made = response.made};
        response_from_errand(&response, &client->errand);
        result = respond(http, client, &response);
    } else if (!*state &&
               (response.status < MHD_HTTP_BAD_REQUEST || response.status == MHD_HTTP_NOT_FOUND)) {
        *state = client;
    } else {
        apply_limits(http, &response);
        if (response.question.kind) {
            begin_errand(http, client, response.question);
        } else {
            result = respond(http, client, &response);
        }
    }
    buffer_free(&response.made);
    return result;
}

/* Returns how long the thread may sleep if nothing comes. The library asks for no sleep at all
 * while a TLS handshake waits for the client, so it is made to rest for longer than it has run. */
static int run_daemons(Http *http) {
    uint64_t began_ns = uv_hrtime();
    int wait_ms = INT32_MAX;
    for (size_t i = 0; i < COUNT_OF(http->daemons) && http->daemons[i]; i++) {
        MHD_UNSIGNED_LONG_LONG asked_ms;
        (void)MHD_run(http->daemons[i]); /* fails only for one that has its own thread */
        if (MHD_get_timeout(http->daemons[i], &asked_ms)) {
            uint64_t rest_ms = i ? 1 + REST_PER_RUN * (uv_hrtime() - began_ns) / 1000000 : 0;
            wait_ms = MIN_OF(wait_ms, (int)CLAMP(asked_ms, rest_ms, SWEEP_MS));
        }
    }
    return wait_ms;
}

/* Not before the library's run is over. */
static void hand_over(Http *http) {
    while (http->asking.first) {
        Client *client = LIST_OWNER(http->asking.first, Client, suspended);
        list_append(&http->on_errands, &client->suspended);
        handover_push(&http->asked, &client->errand.link);
        http->asked_count++;
    }
    while (http->upgrading.first) {
        Client *client = LIST_OWNER(http->upgrading.first, Client, suspended);
        list_append(&http->upgraded, &client->suspended);
        handover_push(&http->lent, &client->stream.link);
    }
}

/* Plain HTTP is answered beside HTTPS, since a browser tries that for an address without either. */
static struct MHD_Daemon *daemon_for(const Http *http, int socket) {
    uint8_t first = TLS_HANDSHAKE_BYTE;
    if (http->daemons[1]) {
        (void)recv(socket, &first, 1, MSG_PEEK); /* one that is silent is taken for TLS */
    }
    return http->daemons[http->daemons[1] && first == TLS_HANDSHAKE_BYTE];
}

/* Returns whether more may be waiting. */
static bool accept_one(Http *http) {
    struct sockaddr_storage from = {0};
    socklen_t size = sizeof from;
    int socket = accept4(http->listener, (void *)&from, &size, SOCK_CLOEXEC | SOCK_NONBLOCK);
    if (socket < 0) {
        http->paused_until_ms = errno == EAGAIN ? 0 : http->now_ms + SWEEP_MS;
        return false;
    }
    IpAddress peer = socket_address(&from);
    if (!trust_is_proxy(&http->site.trust, peer) &&
        !visits_allow(&http->visits, peer, 0, http->now_ms)) {
        http->refusals++;
        (void)close(socket); /* nothing was written to it */
    } else if (!MHD_add_connection(daemon_for(http, socket), socket, (void *)&from, size)) {
        http->refusals++; /* and it is closed */
    }
    return true;
}

static void take_back(Http *http, Client *client) {
    list_remove(&client->suspended);
    --*(client->was_upgraded ? &http->upgraded_count : &http->errand_count);
    MHD_resume_connection(client->connection);
}

static void take_certificate(Http *http) {
    Certificate *certificate = atomic_exchange(&http->new_certificate, NULL);
    if (certificate) {
        certificate_release(http->certificate);
        http->certificate = certificate;
    }
}

static void run(void *context) {
    Http *http = context;
    background_enter();
    web_files_load(http->folder, &http->site.files);
    struct pollfd watched[] = {{-1, POLLIN},
                               {-1, POLLIN},
                               {http->returned.bell, POLLIN},
                               {-1, POLLIN},
                               {http->answered.bell, POLLIN}};
    for (size_t i = 0; i < COUNT_OF(http->daemons) && http->daemons[i]; i++) {
        watched[i].fd = MHD_get_daemon_info(http->daemons[i], MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd;
    }
    for (;;) {
        http->now_ms = uv_hrtime() / 1000000;
        for (Stream *stream; (stream = stream_take(&http->returned));) {
            take_back(http, LIST_OWNER(stream, Client, stream));
        }
        for (ListLink *link; (link = handover_take(&http->answered));) {
            take_back(http, LIST_OWNER(link, Client, errand.link));
        }
        if (http->stopping) {
            return;
        }
        take_certificate(http);
        for (int i = 0; i < ACCEPTS_AT_ONCE && accept_one(http); i++) {
        }
        int wait_ms = run_daemons(http);
        hand_over(http);
        visits_sweep(&http->visits, http->now_ms);
        bool is_paused = http->now_ms < http->paused_until_ms;
        watched[3].fd = is_paused ? -1 : http->listener;
        /* After a failure it only looks again too soon. */
        (void)poll(watched, COUNT_OF(watched),
                   is_paused || http->visits.count ? MIN_OF(wait_ms, SWEEP_MS) : wait_ms);
    }
}

/* Each session is given its certificate in add_client, but the library wants a way of its own. */
static int find_no_certificate(void) {
    return -1;
}

static struct MHD_Daemon *start_daemon(Http *http, bool has_tls) {
    return MHD_start_daemon(MHD_USE_EPOLL | MHD_USE_NO_LISTEN_SOCKET | MHD_ALLOW_SUSPEND_RESUME |
                                (has_tls ? MHD_USE_TLS : 0),
                            0, NULL, NULL, on_request, http, MHD_OPTION_NOTIFY_CONNECTION,
                            on_connection, http, MHD_OPTION_URI_LOG_CALLBACK, on_target, http,
                            MHD_OPTION_NOTIFY_COMPLETED, on_answered, http,
                            MHD_OPTION_CONNECTION_LIMIT,
                            (unsigned)http->sockets_max + 2 * ACCEPTS_AT_ONCE + ERRANDS_MAX,
                            MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t)REQUEST_MEMORY,
                            has_tls ? MHD_OPTION_HTTPS_PRIORITIES : MHD_OPTION_END, tls_priorities,
                            MHD_OPTION_HTTPS_CERT_CALLBACK, find_no_certificate, MHD_OPTION_END);
}

bool http_open(Http *http, Error *error) {
    bool has_queues = handover_init(&http->lent);
    has_queues &= handover_init(&http->returned);
    has_queues &= handover_init(&http->asked);
    has_queues &= handover_init(&http->answered);
    return (has_queues && (http->daemons[0] = start_daemon(http, false)) &&
            (!http->site.has_https || (http->daemons[1] = start_daemon(http, true)))) ||
           FAIL(error, "cannot start the HTTP server: %s", strerror(errno));
}

bool http_start(Http *http, Error *error) {
    int result = uv_thread_create(&http->thread, run, http);
    http->running = result == 0;
    return http->running || FAIL(error, "cannot start the HTTP thread: %s", uv_strerror(result));
}

void http_close(Http *http) {
    if (http->running) {
        http->stopping = true;
        handover_ring(&http->returned);
        (void)uv_thread_join(&http->thread); /* fails only for one that was never started */
    }
    while (http->upgraded.first) {
        take_back(http, LIST_OWNER(http->upgraded.first, Client, suspended));
    }
    while (http->on_errands.first) {
        take_back(http, LIST_OWNER(http->on_errands.first, Client, suspended));
    }
    for (size_t i = 0; i < COUNT_OF(http->daemons) && http->daemons[i]; i++) {
        MHD_stop_daemon(http->daemons[i]);
    }
    (void)close(http->listener); /* nothing was written to it */
    certificate_release(http->certificate);
    certificate_release(http->new_certificate);
    handover_free(&http->lent);
    handover_free(&http->returned);
    handover_free(&http->asked);
    handover_free(&http->answered);
    visits_free(&http->visits);
    web_files_free(&http->site.files);
    trust_free(&http->site.trust);
    free(http->folder);
}
