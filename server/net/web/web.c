#include "server/net/web/web.h"

#include <errno.h>
#include <sys/resource.h>

#include "server/far/far.h"
#include "server/game/players/players.h"
#include "server/net/web/http.h"
#include "server/net/web/listener.h"
#include "server/net/web/map_desk.h"
#include "server/net/web/tcp.h"
#include "server/report/log.h"

/* Descriptors for all else: the world's readers, the control socket, metrics, a backup. Under a low
 * limit they get half of it. */
enum { OTHER_DESCRIPTORS = 1024, SOCKETS_MIN = 32 };
/* With fewer, the tick is too short for the map to get in its way. */
enum { BUSY_PLAYERS = 16 };

struct Web {
    Http http;
    IpAddress address;
    int port;
    PageUrl link;
    _Atomic uint64_t websockets;
    uint64_t certificate_expires;
    MapDesk map;
};

typedef struct {
    IpAddress address;
    Trust trust;
    Certificate *certificate;
} Choices;

static void free_choices(Choices *choices) {
    trust_free(&choices->trust);
    certificate_release(choices->certificate);
}

static bool read_choices(const Settings *settings, Choices *choices, Error *error) {
    const char *bind = settings->web_bind ? settings->web_bind : settings->bind;
    *choices = (Choices){0};
    bool read = (ip_parse(bind, &choices->address) ||
                 FAIL(error, "web-bind: wanted an IP address such as ::1, got \"%.80s\"", bind)) &&
                trust_read(settings, &choices->trust, error) &&
                certificate_load(settings, &choices->certificate, error);
    if (!read) {
        free_choices(choices);
    } else if (choices->certificate && choices->certificate->flaw.message[0]) {
        /* Those who play by UDP need not wait for a new one. */
        log_line(LOG_WARNING, "%s", choices->certificate->flaw.message);
    }
    return read;
}

bool web_check_settings(const Settings *settings, Error *error) {
    Choices choices;
    if (!settings->web) {
        return true;
    }
    bool read = read_choices(settings, &choices, error);
    if (read) {
        free_choices(&choices);
    }
    return read;
}

bool web_is_required(const Settings *settings) {
    return settings->web != OPTION_UNSET || settings->web_port != OPTION_UNSET ||
           settings->web_bind || settings->web_url || settings->web_proxy ||
           settings->web_certificate || settings->web_map != WEB_MAP_OFF;
}

/* Raises the limit on open files, and returns how many sockets that leaves room for. */
static size_t allow_sockets(const Settings *settings, size_t wanted) {
    struct rlimit files = {0};
    rlim_t needed = wanted + OTHER_DESCRIPTORS;
    if (getrlimit(RLIMIT_NOFILE, &files) == 0 && files.rlim_cur < needed) {
        struct rlimit raised = {MIN_OF(files.rlim_max, needed), files.rlim_max};
        files = setrlimit(RLIMIT_NOFILE, &raised) == 0 ? raised : files;
    }
    rlim_t others = MIN_OF(files.rlim_cur / 2, OTHER_DESCRIPTORS);
    size_t room = CLAMP(files.rlim_cur - others, SOCKETS_MIN, wanted);
    if (room < (size_t)settings->max_players + SOCKETS_MIN) {
        log_line(LOG_WARNING,
                 "the limit on open files leaves the web port %zu sockets; raise ulimit -Hn to %zu",
                 room, (size_t)needed);
    }
    return room;
}

/* ../share/hamlet-web from the program's own file. The caller frees it. */
static char *files_folder(void) {
    char program[PATH_MAX] = "/";
    (void)uv_exepath(program, &(size_t){sizeof program}); /* the start fails for its content */
    return text_format("%.*s/../share/hamlet-web", (int)(strrchr(program, '/') - program), program);
}

ExitStatus web_listen(const Settings *settings, int game_port, size_t capacity, Web **out,
                      Error *error) {
    Choices choices;
    *out = NULL;
    if (!settings->web) {
        return EXIT_DONE;
    }
    if (!read_choices(settings, &choices, error)) {
        return EXIT_USAGE;
    }
    int port = settings->web_port == OPTION_UNSET ? game_port : settings->web_port;
    int listener = listener_open(choices.address, &port);
    if (listener < 0) {
        error_set(error, "cannot serve browsers on TCP port %d of %s: %s", port,
                  ip_text(choices.address).text, strerror(errno));
        free_choices(&choices);
        return EXIT_FAILED;
    }
    Web *web = NEW(Web);
    *web = (Web){{{choices.trust, .name = settings->name, choices.certificate != NULL, 0,
                   settings->max_players, settings->web_map != WEB_MAP_OFF},
                  files_folder(),
                  listener,
                  allow_sockets(settings, capacity + VISITS_MAX)},
                 choices.address,
                 port,
                 choices.trust.page};
    visits_init(&web->http.visits, settings->max_per_address);
    web_set_certificate(web, choices.certificate);
    if (!http_open(&web->http, error)) {
        web_destroy(web);
        return EXIT_FAILED;
    }
    *out = web;
    return EXIT_DONE;
}

Transport *web_create_transport(Web *web) {
    return tcp_create(&web->http.lent, &web->http.returned, &web->websockets);
}

bool web_start(Web *web, Error *error) {
    if (!web) {
        return true;
    }
    if (!web->link.text[0]) {
        IpAddress address = listener_public_address(web->address);
        bool is_v4 = ip_is_v4(address);
        text_print(web->link.text, sizeof web->link.text, "http%s://%s%s%s:%d/",
                   web->http.site.has_https ? "s" : "", is_v4 ? "" : "[", ip_text(address).text,
                   is_v4 ? "" : "]", web->port);
    }
    log_line(LOG_INFO, "players can join in a browser at %s (TCP port %d)", web->link.text,
             web->port);
    if (web->http.site.has_map) {
        log_line(LOG_INFO, "anyone can see the map at %smap", web->link.text);
    }
    return http_start(&web->http, error);
}

void web_destroy(Web *web) {
    if (web) {
        http_close(&web->http);
        map_desk_free(&web->map);
    }
    free(web);
}

const char *web_link(const Web *web) {
    return web ? web->link.text : NULL;
}

void web_serve_map(Web *web, Sim *sim, bool is_lull) {
    if (!web) {
        return;
    }
    Http *http = &web->http;
    http->site.has_map = sim->settings->web_map != WEB_MAP_OFF;
    bool is_busy = players_online(sim)->count >= BUSY_PLAYERS;
    if (is_busy && !is_lull) {
        return;
    }
    far_pause_map(sim, false);
    for (; http->asked_count > 0; http->asked_count--) {
        list_append(&web->map.waiting, handover_take(&http->asked));
    }
    for (Errand *errand; (errand = map_desk_next_answered(&web->map, sim));) {
        handover_push(&http->answered, &errand->link);
    }
    far_pause_map(sim, is_busy);
}

bool web_map_is_asked(const Web *web) {
    return web && (web->http.asked_count > 0 || web->map.waiting.first);
}

void web_publish_players(Web *web, int players, int max_players) {
    if (web) {
        web->http.site.players = players;
        web->http.site.max_players = max_players;
    }
}

WebFigures web_figures(const Web *web) {
    return web ? (WebFigures){web->websockets, web->http.requests, web->http.refusals,
                              web->http.bytes_sent, web->certificate_expires}
               : (WebFigures){0};
}

void web_set_certificate(Web *web, Certificate *certificate) {
    if (web && certificate) {
        web->certificate_expires = (uint64_t)MAX_OF(certificate->expires, 0);
        certificate = atomic_exchange(&web->http.new_certificate, certificate);
    }
    certificate_release(certificate);
}
