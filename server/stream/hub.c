#include "server/stream/hub.h"

#include <sodium.h>

#include "server/game/inventory.h"
#include "server/game/movement.h"
#include "server/game/windows.h"
#include "server/stream/requests.h"

enum { REFRESHES_PER_TICK = 64, NEARBY_RADIUS_MIN = 4 };

/* Empties `raw`. */
static PackedTable pack_table(Buffer *raw) {
    Compressor compressor = {0};
    Bytes frame = compress_bytes(&compressor, buffer_bytes(raw));
    PackedTable table = {.raw_size = (int64_t)raw->size, .hash = content_hash(frame)};
    buffer_append(&table.frame, frame.data, frame.size);
    compressor_free(&compressor);
    raw->size = 0;
    return table;
}

void hub_init(Hub *hub, Game *game) {
    *hub = (Hub){game};
    uint64_t each = (uint64_t)game->settings->max_per_address;
    hub->new_names.rate = (Rate){16 * each, each, 60 * TICKS_PER_SECOND};
    randombytes_buf(&hub->new_names.salt, sizeof hub->new_names.salt);
    watchers_init(&hub->watchers, game->world, game->settings->max_view);
    block_table_encode(&game->content->blocks, &hub->scratch);
    hub->block_table = pack_table(&hub->scratch);
    item_table_encode(&game->content->items, &hub->scratch);
    hub->item_table = pack_table(&hub->scratch);
    hub->atlas_hash = content_hash(buffer_bytes(&game->content->atlas_png));
}

void hub_free(Hub *hub) {
    allowances_free(&hub->new_names);
    watchers_free(&hub->watchers);
    figures_free(&hub->figures);
    buffer_free(&hub->block_table.frame);
    buffer_free(&hub->item_table.frame);
    buffer_free(&hub->scratch);
}

/* The chunks in which the session's player sees others. */
static ChunkRect range_of(const Session *session) {
    int least = MIN_OF(NEARBY_RADIUS_MIN, session->hub->game->settings->max_view);
    int radius = MAX_OF(MAX_OF(session->radii[FORM_BLOCKS], session->radii[FORM_MESH]), least);
    ChunkPos anchor = session->player->anchor;
    return chunk_rect_grown((ChunkRect){anchor, anchor}, radius, radius);
}

static void refresh_nearby(Hub *hub) {
    const Game *game = hub->game;
    for (size_t i = 0; i < MIN_OF(game->players.count, REFRESHES_PER_TICK); i++) {
        Session *session =
            game->players.items[hub->next_to_refresh++ % game->players.count]->session;
        nearby_refresh(&session->nearby, &hub->figures, session->player, range_of(session));
    }
}

static void send_motion(Hub *hub, Session *session) {
    /* What the last tick left unsent is stale. */
    outbox_take(&session->outbox, CHANNEL_MOTION, SIZE_MAX);
    if (session->player->state_changed) {
        movement_send_state(session->player, CHANNEL_MOTION);
    }
    nearby_send(&session->nearby, &hub->figures, range_of(session), hub->game->tick,
                &session->outbox);
}

static void tell_slots(Hub *hub, Player *player) {
    inventory_tell(player, &hub->scratch);
    window_tell(hub->game, player, &hub->scratch);
}

static void prefetch_ground(const Hub *hub) {
    BlockPos feet[PREFETCH_MAX];
    int count = 0;
    for (const ListLink *link = hub->heard.first; link && count < PREFETCH_MAX; link = link->next) {
        feet[count++] = cell_containing(LIST_OWNER(link, Session, heard)->player->motion.feet);
    }
    world_prefetch(hub->game->world, feet, count);
}

void hub_answer(Hub *hub) {
    for (int i = 0; hub->heard.first; i++) {
        if (i % PREFETCH_MAX == 0) {
            prefetch_ground(hub);
        }
        Session *session = LIST_OWNER(list_take_first(&hub->heard), Session, heard);
        game_move(hub->game, session->player);
        if (session->request_count) {
            requests_run(session);
            if (session->player) {
                tell_slots(hub, session->player);
            }
        }
    }
}

void hub_tick(Hub *hub) {
    Game *game = hub->game;
    game_tick(game);
    for (size_t i = 0; i < game->players.count;) {
        Session *session = game->players.items[i]->session;
        if (game->tick % READ_RETRY_TICKS == 0) {
            view_retry(&session->view);
        }
        requests_tick(session);
        i += !session->ended; /* or another player has taken its place in the list */
    }
    figures_gather(&hub->figures, game);
    refresh_nearby(hub);
    ARRAY_EACH (i, &game->players) {
        Player *player = game->players.items[i];
        send_motion(hub, player->session);
        tell_slots(hub, player);
    }
}

void hub_publish(Hub *hub) {
    watchers_publish(&hub->watchers);
}
