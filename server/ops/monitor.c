#include "server/ops/monitor.h"

#include <arpa/inet.h>
#include <errno.h>
#include <microhttpd.h>
#include <pthread.h>
#include <unistd.h>
#include <uv.h>

#include "server/far/far.h"
#include "server/game/creatures/creatures.h"
#include "server/game/players/players.h"
#include "server/report/log.h"
#include "server/sim/commits.h"
#include "server/sim/ticking.h"

/* Further connections wait in the kernel's queue. */
enum { CONNECTIONS_MAX = 64, SILENCE_S = 5, REQUEST_BYTES_MAX = 16 << 10 };

struct Monitor {
    Metrics gathering, published;
    pthread_mutex_t mutex; /* for `published`, and held only to copy it */
    struct MHD_Daemon *http;
};

/* A plain mutex's lock and unlock cannot fail. */
static void copy_locked(Monitor *monitor, Metrics *to, const Metrics *from) {
    (void)pthread_mutex_lock(&monitor->mutex);
    *to = *from;
    (void)pthread_mutex_unlock(&monitor->mutex);
}

/* NULL while the server is healthy, else what is wrong. */
static const char *monitor_trouble(Monitor *monitor) {
    Metrics metrics;
    copy_locked(monitor, &metrics, &monitor->published);
    return metrics_trouble(&metrics, uv_hrtime());
}

static enum MHD_Result respond(struct MHD_Connection *connection, unsigned status, Bytes body) {
    struct MHD_Response *response = memory_checked(
        MHD_create_response_from_buffer(body.size, (void *)body.data, MHD_RESPMEM_MUST_COPY));
    bool queued = MHD_add_response_header(response, MHD_HTTP_HEADER_CONTENT_TYPE,
                                          "text/plain; version=0.0.4; charset=utf-8") &&
                  MHD_add_response_header(response, MHD_HTTP_HEADER_ALLOW, "GET, HEAD") &&
                  MHD_queue_response(connection, status, response);
    MHD_destroy_response(response);
    return queued ? MHD_YES : MHD_NO;
}

static enum MHD_Result respond_line(struct MHD_Connection *connection, unsigned status,
                                    const char *text) {
    char line[80];
    text_print(line, sizeof line, "%s\n", text);
    return respond(connection, status, bytes_of_text(line));
}

/* Answering at the first call makes the library skip any body, and close the connection. */
static enum MHD_Result on_request(void *context, struct MHD_Connection *connection,
                                  const char *path, const char *method, const char *version,
                                  const char *body, size_t *body_size, void **state) {
    (void)version, (void)body, (void)body_size, (void)state;
    Monitor *monitor = context;
    if (!text_has_word("GET HEAD", method)) {
        return respond_line(connection, MHD_HTTP_METHOD_NOT_ALLOWED, "use GET");
    }
    if (strcmp(path, "/healthz") == 0) {
        const char *trouble = monitor_trouble(monitor);
        return respond_line(connection, trouble ? MHD_HTTP_SERVICE_UNAVAILABLE : MHD_HTTP_OK,
                            trouble ? trouble : "ok");
    }
    if (strcmp(path, "/metrics") != 0) {
        return respond_line(connection, MHD_HTTP_NOT_FOUND, "there are /healthz and /metrics");
    }
    Metrics metrics;
    Buffer text = {0};
    copy_locked(monitor, &metrics, &monitor->published);
    metrics_print(&metrics, uv_hrtime(), &text);
    enum MHD_Result result = respond(connection, MHD_HTTP_OK, buffer_bytes(&text));
    buffer_free(&text);
    return result;
}

/* Leaves errno set on failure. The socket is opened here, as the library would hide the cause. */
static bool start_http(Monitor *monitor, struct sockaddr_in *address) {
    int end = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    if (end < 0) {
        return false;
    }
    if (setsockopt(end, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) != 0 ||
        bind(end, (void *)address, sizeof *address) != 0 || listen(end, SOMAXCONN) != 0 ||
        getsockname(end, (void *)address, &(socklen_t){sizeof *address}) != 0) {
        int cause = errno;
        (void)close(end);
        errno = cause;
        return false;
    }
    monitor->http = MHD_start_daemon(
        MHD_USE_POLL_INTERNAL_THREAD | MHD_USE_ITC, 0, NULL, NULL, on_request, monitor,
        MHD_OPTION_LISTEN_SOCKET, end, MHD_OPTION_CONNECTION_LIMIT, (unsigned)CONNECTIONS_MAX,
        MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)SILENCE_S, MHD_OPTION_CONNECTION_MEMORY_LIMIT,
        (size_t)REQUEST_BYTES_MAX, MHD_OPTION_END);
    return monitor->http != NULL;
}

static bool address_of(const Settings *settings, struct sockaddr_in *address, Error *error) {
    *address = (struct sockaddr_in){AF_INET, htons((uint16_t)settings->metrics_port)};
    return inet_pton(AF_INET, settings->metrics_bind, &address->sin_addr) == 1 ||
           FAIL(error, "metrics_bind: wanted an IPv4 address such as 127.0.0.1, got \"%.80s\"",
                settings->metrics_bind);
}

bool monitor_check_settings(const Settings *settings, Error *error) {
    return address_of(settings, &(struct sockaddr_in){0}, error);
}

ExitStatus monitor_start(const Settings *settings, Monitor **monitor, Error *error) {
    *monitor = NEW(Monitor);
    **monitor = (Monitor){.mutex = PTHREAD_MUTEX_INITIALIZER};
    struct sockaddr_in address;
    if (!address_of(settings, &address, error)) {
        return EXIT_USAGE;
    }
    if (settings->metrics_port == OPTION_UNSET) {
        return EXIT_DONE;
    }
    if (!start_http(*monitor, &address)) {
        error_set(error, "cannot serve metrics on %s:%d: %s", settings->metrics_bind,
                  settings->metrics_port, strerror(errno));
        return EXIT_FAILED;
    }
    log_line(LOG_INFO, "/healthz and /metrics are at http://%s:%d", settings->metrics_bind,
             ntohs(address.sin_port));
    return EXIT_DONE;
}

void monitor_destroy(Monitor *monitor) {
    if (monitor && monitor->http) {
        MHD_stop_daemon(monitor->http);
    }
    free(monitor);
}

Metrics *monitor_metrics(Monitor *monitor) {
    return &monitor->gathering;
}

void monitor_watch_saving(Monitor *monitor, const Sim *sim) {
    CommitStats commits = commit_stats(sim);
    Metrics *metrics = &monitor->gathering;
    if (commits.in_flight && !commits.is_probe && !metrics->commit_ns) {
        metrics->commit_ns = uv_hrtime();
    } else if (!commits.in_flight && metrics->commit_ns) {
        histogram_add(&metrics->commits, uv_hrtime() - metrics->commit_ns);
        metrics->commit_failures += commit_failure(sim) != NULL;
        metrics->commit_ns = 0;
    }
    metrics->saving_fails = commit_failure(sim) != NULL;
}

void monitor_publish_tick(Monitor *monitor, const Sim *sim, uint64_t busy_ns) {
    Metrics *metrics = &monitor->gathering;
    WorldStats world = world_stats(sim->world);
    metrics->tick_ns = uv_hrtime();
    histogram_add(&metrics->ticks, busy_ns);
    metrics->players = players_online(sim)->count;
    metrics->max_players = (uint64_t)sim->settings->max_players;
    metrics->chunks_loaded = world.chunks_loaded;
    metrics->chunks_generated = world.chunks_generated;
    metrics->chunks_stored = (uint64_t)commit_stats(sim).chunks_stored;
    metrics->chunks_ticking = ticking_count(sim);
    metrics->creatures_active = creature_counts(sim).active;
    metrics->creatures_kept = creature_counts(sim).kept;
    metrics->damaged_rows = world.damaged_rows;
    metrics->chunk_cache_bytes = world.chunk_cache_bytes;
    metrics->send_cache_bytes = world.send_cache_bytes;
    metrics->far_cache_bytes = far_stats(sim).cache_bytes;
    metrics->far_made = far_stats(sim).made;
    metrics->jobs_run = world.jobs_run;
    copy_locked(monitor, &monitor->published, metrics);
}
