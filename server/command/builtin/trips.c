#include "server/command/builtin/trips.h"

#include "server/access/border.h"
#include "server/game/players/arrival.h"
#include "server/game/players/movement.h"
#include "server/game/vitals/health.h"

enum { TRIP_SECONDS = 5 };

static const Component trips_left = {sizeof(Allowance)};

static json_t *check_welcome(const Sim *sim, const Account *traveller, const Account *host,
                             Vector feet) {
    if (account_is_in_danger(sim, traveller)) {
        return reply_error("in_danger",
                           "%s cannot teleport while falling, or within %d seconds of a fight",
                           traveller->name, FIGHT_SECONDS);
    }
    if (!border_holds(sim, cell_containing(feet))) {
        return reply_error("protected", "that place is beyond the border of the world");
    }
    return arrival_is_welcome(sim, traveller, host, feet)
               ? NULL
               : reply_error("protected", "that place is in an area to which %s is not invited",
                             traveller->name);
}

json_t *trip_begin(Call *call, Account *traveller, const Account *host, Vector feet) {
    json_t *refusal = check_welcome(call->sim, traveller, host, feet);
    if (refusal) {
        return refusal;
    }
    if (!allowance_spend(entity_component(traveller->entity, &trips_left),
                         (Rate){5, 1, (uint64_t)TRIP_SECONDS * TICKS_PER_SECOND},
                         call->sim->real_tick, 1)) {
        return reply_error("too_soon", "%s has teleported too often; wait %d seconds",
                           traveller->name, TRIP_SECONDS);
    }
    Area land = arrival_surroundings(call->sim, traveller, feet);
    return call_hold_area(call, land);
}

json_t *trip_finish(Call *call, Account *traveller, const Account *host, Vector feet) {
    json_t *refusal = check_welcome(call->sim, traveller, host, feet);
    if (refusal) {
        return refusal;
    }
    if (!arrival_has_way_out(call->sim, traveller, feet)) {
        return reply_error("no_way_out", "%s could not get out of that place", traveller->name);
    }
    movement_set_down(call->sim, traveller, feet);
    return NULL;
}
