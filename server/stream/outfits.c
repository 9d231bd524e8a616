/* A change goes to those close by, three times against loss. Each viewer is also reminded of its
 * nearest players in turn, unless they have nothing to show. */
#include "server/game/combat/fighting.h"
#include "server/game/vitals/health.h"
#include "server/stream/session.h"

enum {
    SENDS = 3,
    CHANGED_MAX = 64, /* in a tick; the others wait */
    CLOSE_CHUNKS = 2,
    TURN_TICKS = 4,
};

_Static_assert(NEAREST_MAX *TURN_TICKS < OUTFIT_LIFETIME_TICKS, "a round ends in time");

static Outfit outfit_of(const Sim *sim, Player *player, ShownPlayer *shown) {
    const Account *account = player->account;
    int hurts = player_condition(player)->hurts;
    if (hurts != shown->hurts) {
        shown->hurts = hurts;
        shown->hurt_until_tick = sim->real_tick + MOMENT_TICKS;
    }
    uint64_t strike_tick = player_strike_tick(player);
    bool strikes = strike_tick && sim->real_tick - strike_tick < MOMENT_TICKS;
    Outfit outfit = {account->id,
                     (uint16_t)((sim->real_tick < shown->hurt_until_tick) * SHOWN_HURT +
                                strikes * SHOWN_STRIKING +
                                player_is_drawing(sim, player) * SHOWN_DRAWING),
                     account->inventory.slots[account->inventory.selected].item};
    for (int part = 0; part < ARMOUR_SLOTS; part++) {
        outfit.worn[part] = account->inventory.worn[part].item;
    }
    return outfit;
}

static bool outfit_same(const Outfit *a, const Outfit *b) {
    return a->flags == b->flags && a->held == b->held &&
           memcmp(a->worn, b->worn, sizeof a->worn) == 0;
}

static bool is_seen(const Entity *entity) {
    return entity && entity_is_visible(entity);
}

void outfits_gather(Hub *hub) {
    const PlayerList *online = players_online(hub->sim);
    hub->changed_outfits.count = 0;
    ARRAY_EACH (i, online) {
        Player *player = online->items[i];
        ShownPlayer *shown = &player->session->shown;
        Outfit now = outfit_of(hub->sim, player, shown);
        shown->sends_left = outfit_same(&now, &shown->outfit) ? shown->sends_left : SENDS;
        shown->outfit = now;
        if (shown->sends_left && is_seen(&player->entity) &&
            hub->changed_outfits.count < CHANGED_MAX) {
            shown->sends_left--;
            shown->chunk = player->entity.chunk;
            ARRAY_PUSH(&hub->changed_outfits, *shown);
        }
    }
}

void outfits_encode(const Session *session, ChunkRect range, Buffer *out) {
    const Hub *hub = session->hub;
    const Entity *viewer = &session->player->entity;
    out->size = 0;
    ARRAY_EACH (i, &hub->changed_outfits) {
        const ShownPlayer *other = &hub->changed_outfits.items[i];
        if (chunk_distance(other->chunk, viewer->chunk) <= CLOSE_CHUNKS &&
            chunk_rect_holds(range, other->chunk) && other->outfit.player != viewer->id) {
            outfit_encode(&other->outfit, out);
        }
    }
    const Nearby *nearby = &session->nearby;
    if (nearby->count && nearby->ticks % TURN_TICKS == 0) {
        size_t turn = nearby->ticks / TURN_TICKS % MIN_OF(nearby->count, NEAREST_MAX);
        const Account *other = account_by_id(hub->sim, nearby->ids[turn]);
        if (other && is_seen(other->entity) && chunk_rect_holds(range, other->entity->chunk)) {
            const Outfit *outfit = &account_player(other)->session->shown.outfit;
            if (!outfit_same(outfit, &(Outfit){0})) {
                outfit_encode(outfit, out);
            }
        }
    }
}
