/* Keeps Agones's sidecar told of the server's state, from a thread of its own.
 * Call from the loop thread. Outside Agones the handle is NULL, and the calls do nothing. */
#pragma once

#include "base/options.h"
#include "server/sim/sim.h"

typedef struct Agones Agones;

/* Looks at AGONES_SDK_HTTP_PORT. The sidecar hears nothing before the first tick. */
ExitStatus agones_start(Agones **agones, Error *error);

/* Never waits. */
void agones_publish_tick(Agones *agones, const Sim *sim);

/* Call once the world is closed. Only if it was `saved` does the sidecar hear of a shutdown, which
 * may take 5 s. Otherwise Agones keeps the GameServer, as Unhealthy, for its admin to see. */
void agones_stop(Agones *agones, bool saved);
