/* The web port: the page, and WebSockets. For the loop thread. A NULL Web is a port that is off,
 * and every function takes one. */
#pragma once

#include "server/content/settings.h"
#include "server/net/transport.h"

typedef struct Web Web;
struct Certificate;
struct Sim;

typedef struct {
    uint64_t websockets, requests, refusals, bytes_sent;
    uint64_t certificate_expires; /* Unix time, or 0 */
} WebFigures;

/* Whether web_listen would accept the settings. It opens no socket. */
bool web_check_settings(const Settings *settings, Error *error);
/* Whether the host has asked for the port, so that the server must not go on without it. */
bool web_is_required(const Settings *settings);
/* Takes the TCP port, unless the settings turn it off, with room for `capacity` WebSockets. It
 * answers nobody until it is started. EXIT_FAILED means that the port cannot be had. */
ExitStatus web_listen(const Settings *settings, int game_port, size_t capacity, Web **out,
                      Error *error);
/* Of a port that is on. Destroy the transport first. */
Transport *web_create_transport(Web *web);
/* Says in the log where the page is. */
bool web_start(Web *web, Error *error);
void web_destroy(Web *web);

/* The page's address, or NULL. */
const char *web_link(const Web *web);
/* Answers what the map has asked, as far as the workers have got. Call it in each pass, and with
 * `is_lull` once between two ticks: while many play, the map's work begins only then. */
void web_serve_map(Web *web, struct Sim *sim, bool is_lull);
bool web_map_is_asked(const Web *web);
/* For status.json. */
void web_publish_players(Web *web, int players, int max_players);
WebFigures web_figures(const Web *web);
/* Takes it, for the connections that follow. It may be NULL. */
void web_set_certificate(Web *web, struct Certificate *certificate);
