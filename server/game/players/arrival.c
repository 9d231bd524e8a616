#include "server/game/players/arrival.h"

#include "server/access/spawn.h"
#include "server/game/players/landing.h"
#include "server/game/players/ways_out.h"

enum { MARGIN = 16 };

bool arrival_is_welcome(const Sim *sim, const Account *account, const Account *host, Vector feet) {
    const ProtectedArea *area = area_at(sim, cell_containing(feet));
    return area ? !area->owner || area_allows(area, account, RIGHT_BUILD) ||
                      (host && area_lets_in(area, host))
                : !areas_have_damage(sim) || account_is_staff(account);
}

bool arrival_is_on_private_land(const Sim *sim, const Account *account) {
    const ProtectedArea *area = area_at(sim, cell_containing(account_feet(account)));
    return account->has_landed && area && area->owner && !area_allows(area, account, RIGHT_BUILD) &&
           !area_holds(area->ground, spawn_column(sim));
}

/* All of an area of a player's size counts, since its wall may stand on its border. */
Area arrival_surroundings(const Sim *sim, const Account *account, Vector feet) {
    BlockPos cell = cell_containing(feet);
    const ProtectedArea *area = area_at(sim, cell);
    Area ground = area_around((Column){cell.x, cell.z}, 0);
    if (area && !area_allows(area, account, RIGHT_BUILD)) {
        ground = area_shared(area->ground, area_grown(ground, PLAYERS_AREA_EDGE_MAX));
    }
    return area_shared(area_grown(ground, MARGIN), area_around((Column){0, 0}, WORLD_EDGE - 1));
}

bool arrival_has_way_out(const Sim *sim, const Account *account, Vector feet) {
    const ProtectedArea *area = area_at(sim, cell_containing(feet));
    if (area && area->owner == account->id) {
        return true;
    }
    Area inside = area_grown(arrival_surroundings(sim, account, feet), -1);
    return way_out_exists(sim, landing_place(sim, account, feet), inside, account);
}

bool arrival_is_shut_in(const Sim *sim, const Account *account, const ProtectedArea *area) {
    Vector feet = account_feet(account);
    ChunkPos own = chunk_containing(cell_containing(feet));
    Area rim = area_grown(area->ground, 1), ground = area->ground;
    EACH_BETWEEN (ChunkPos, chunk, chunk_of_column(rim.min), chunk_of_column(rim.max)) {
        if (!world_chunk(sim->world, chunk)) {
            ground = area_shared(area->ground, area_grown(area_of_chunk(own), CHUNK_EDGE - 1));
        }
    }
    return world_area_ready(sim->world, own) && !way_out_exists(sim, feet, ground, account);
}
