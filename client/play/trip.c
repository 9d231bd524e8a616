#include "client/play/trip.h"

#include <sodium.h>

#include "client/play/system/system.h"
#include "client/play/ui/screens.h"

/* A server that answers a ping, and yet not the connection, no longer knows the player's address.
 */
enum { PROBE_AFTER_MS = 4000, PROBE_GRACE_MS = 2000 };

static const Invitation *destination(const Trip *trip) {
    return trip->is_far ? &trip->far.where : &trip->first;
}

static Session *session_of(const Trip *trip) {
    return &trip->visit->game.player.session;
}

static void stop_probing(Trip *trip) {
    ping_free(trip->probe.ping);
    trip->probe = (Probe){0};
}

/* Returns the client, which is still open; NULL if there was no visit. */
static HamletClient *end_visit(Trip *trip) {
    Visit *visit = trip->visit;
    trip->visit = NULL;
    trip->is_welcomed = false;
    stop_probing(trip);
    return visit ? visit_end(visit) : NULL;
}

static void hang_up(Trip *trip) {
    hamlet_close(end_visit(trip));
    ping_free(trip->lookup);
    trip->lookup = NULL;
}

/* Of tries that follow each other, only the end is said. */
static void fail(Trip *trip, const char *code, const char *cause) {
    bool key_changed = strcmp(code, "server_key_changed") == 0;
    trouble_set(&trip->trouble, key_changed && trip->is_far ? "world_key_changed" : code, cause);
    hang_up(trip);
    trip->accepts_new_key = false;
    trip->has_failed =
        trip->flags->screenshot ||
        !reconnect_plan(&trip->reconnect, trip->trouble.code, trip->was_shown, system_now_ms());
    if (trip->has_failed || trip->reconnect.tries == 1) {
        (void)fprintf(stderr, "hamlet-play: %s%s\n", trip->trouble.cause.message,
                      key_changed && !trip->is_far
                          ? ". If you know that it was replaced, start with --forget-server"
                          : "");
    }
}

/* ---- Setting out ---- */

static void look_up(Trip *trip, bool far) {
    trip->is_far = far;
    trip->lookup = ping_start(destination(trip)->host, 0);
}

static bool load_pin(Trip *trip, bool forget, Error *error) {
    Identity *identity = &trip->identity;
    identity_free(identity);
    identity->pinned = false;
    memcpy(identity->host, trip->first.host, sizeof identity->host);
    identity->port = trip->first.port;
    return identity_load_pin(identity, forget, error);
}

bool trip_start(Trip *trip, bool forgets_server) {
    Error error;
    hang_up(trip);
    trip->has_failed = false;
    trip->reconnect = (Reconnect){randombytes_random()};
    if (!load_pin(trip, forgets_server, &error) ||
        !identity_load_key(&trip->identity, trip->key_file, trip->first.name, &error)) {
        fail(trip, "own_files", error.message);
        return false;
    }
    look_up(trip, false);
    return true;
}

void trip_accept_new_key(Trip *trip) {
    trip->accepts_new_key = trip_start(trip, false);
}

void trip_try_now(Trip *trip) {
    trip->reconnect.due_ms = 0;
}

void trip_give_up(Trip *trip) {
    hang_up(trip);
    trip->has_failed = true;
}

static void connect_to(Trip *trip, const char *host) {
    const Identity *identity = &trip->identity;
    const uint8_t *pin = trip->is_far                                 ? trip->far.key
                         : identity->pinned && !trip->accepts_new_key ? identity->pin
                                                                      : NULL;
    HamletClient *client =
        hamlet_connect(host, destination(trip)->port, trip->first.name, identity->secret, pin);
    (void)hamlet_set_language(client, trip->flags->language); /* or it is English */
    char *cache = trip->flags->cache_mib ? identity_cache_path() : NULL;
    if (cache && !hamlet_use_cache(client, cache, trip->flags->cache_mib) &&
        !trip->reconnect.tries) {
        (void)fprintf(stderr, "hamlet-play: cannot use %s as a cache\n", cache);
    }
    free(cache);
    trip->visit = visit_begin(trip->ui, trip->flags, trip->first.name, client, &trip->keepsake);
    if (trip->first.claim[0] && !hamlet_claim(client, trip->first.claim)) {
        fail(trip, "bad_claim", "that is not a claim code");
    }
}

static void follow_lookup(Trip *trip) {
    PingResult found = ping_result(trip->lookup);
    if (found.state == PING_DONE) {
        hang_up(trip);
        connect_to(trip, found.host);
    } else if (found.state != PING_WAITING) {
        Error error;
        error_set(&error, "cannot find %s: wanted a host with an IPv4 address",
                  destination(trip)->host);
        fail(trip, "unknown_host", error.message);
    }
}

/* ---- In a visit ---- */

static void greet(Trip *trip) {
    Session *session = session_of(trip);
    if (trip->reconnect.tries) {
        session_log(
            session, TONE_GOOD, "%s",
            !trip->is_far && trip->far.name[0] && !visit_is_return(trip->visit)
                ? "Reconnected, to the first world: the one that you were in cannot be joined"
                : "Reconnected");
    } else if (!trip->flags->screenshot) {
        overlay_greet(trip->ui, session);
    }
}

static bool keep_server_key(Trip *trip, Error *error) {
    bool replaces = trip->accepts_new_key;
    trip->accepts_new_key = false;
    return trip->is_far ||
           ((!replaces || load_pin(trip, true, error)) &&
            identity_pin(&trip->identity, hamlet_server_key(session_of(trip)->client), error));
}

static void take_welcome(Trip *trip) {
    Error error;
    greet(trip);
    trip->is_welcomed = true;
    trip->first.claim[0] = '\0';
    reconnect_note_join(&trip->reconnect, trip->is_far, system_now_ms());
    if (!keep_server_key(trip, &error)) {
        fail(trip, "own_files", error.message);
    } else if (!tiles_load_atlas(&trip->visit->tiles, session_of(trip)->client, &error)) {
        fail(trip, "graphics", error.message);
    }
}

static void follow_transfer(Trip *trip) {
    memcpy(trip->far.name, trip->visit->game.next_world, sizeof trip->far.name);
    HamletClient *client = hamlet_follow(end_visit(trip));
    const uint8_t *key = hamlet_server_key(client);
    Invitation *where = &trip->far.where;
    text_print(where->host, sizeof where->host, "%s", hamlet_address(client, &where->port));
    memcpy(trip->far.key, key, KEY_SIZE);
    trip->is_far = memcmp(key, trip->identity.pin, KEY_SIZE) != 0;
    trip->visit = visit_begin(trip->ui, trip->flags, trip->first.name, client, &trip->keepsake);
}

static bool is_cut_off(Trip *trip, uint64_t now_ms) {
    const Game *game = &trip->visit->game;
    if (!game->arrived || now_ms - game->heard_ms < PROBE_AFTER_MS) {
        stop_probing(trip);
        return false;
    }
    Probe *probe = &trip->probe;
    if (!probe->ping) {
        *probe = (Probe){ping_start(destination(trip)->host, destination(trip)->port)};
    }
    PingState state = ping_result(probe->ping).state;
    probe->over_ms = probe->over_ms || state == PING_WAITING ? probe->over_ms : now_ms;
    if (!probe->over_ms || now_ms - probe->over_ms < PROBE_GRACE_MS) {
        return false;
    }
    stop_probing(trip);
    return state == PING_DONE;
}

static bool follow_visit(Trip *trip, uint64_t now_ms) {
    const Game *game = &trip->visit->game;
    const Session *session = session_of(trip);
    game_receive(&trip->visit->game, now_ms);
    if (game->next_world[0]) {
        follow_transfer(trip);
    } else if (session->state == HAMLET_CLOSED) {
        Trouble trouble; /* the texts go with the client */
        trouble_set(&trouble, hamlet_error(session->client), hamlet_error_text(session->client));
        fail(trip, trouble.code, trouble.cause.message);
    } else if (game->joined && !trip->is_welcomed) {
        take_welcome(trip);
        return true;
    } else if (is_cut_off(trip, now_ms)) {
        fail(trip, "disconnected", "the connection was lost");
    }
    return false;
}

/* A frame takes every step that it can, as the next may be long in coming. */
bool trip_receive(Trip *trip, bool shown) {
    uint64_t now_ms = system_now_ms();
    bool is_back_in_view = shown && !trip->was_shown;
    trip->was_shown = shown;
    if (!trip->has_failed && !trip->lookup && !trip->visit &&
        (is_back_in_view || now_ms >= trip->reconnect.due_ms)) {
        look_up(trip, trip->reconnect.goes_far);
    }
    if (trip->lookup) {
        follow_lookup(trip);
    }
    return trip->visit && follow_visit(trip, now_ms);
}

TripState trip_state(const Trip *trip) {
    return trip->has_failed                         ? TRIP_FAILED
           : trip->reconnect.tries                  ? TRIP_RECONNECTING
           : trip->visit && trip->visit->is_playing ? TRIP_PLAYING
                                                    : TRIP_JOINING;
}

const char *trip_place(const Trip *trip) {
    return trip->is_far ? trip->far.name : trip->first.address;
}

void trip_end(Trip *trip) {
    hang_up(trip);
    identity_free(&trip->identity);
    sodium_memzero(trip, sizeof *trip);
}
