#include "server/stream/hub.h"

#include <sodium.h>

#include "server/access/border.h"
#include "server/game/items/pickup.h"
#include "server/game/players/movement.h"
#include "server/sim/commits.h"
#include "server/sim/daytime.h"
#include "server/stream/chat.h"
#include "server/stream/requests.h"
#include "server/stream/screens.h"

enum { REFRESHES_PER_TICK = 64, NEARBY_RADIUS_MIN = 4 };
/* Clients count the time of day on by themselves; this keeps them from drifting. */
enum { TIME_REMINDER_TICKS = 30 * TICKS_PER_SECOND };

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

static const char *hear(void *context, const Event *event) {
    const Sim *sim = context;
    if (event->type == EVENT_ALERT) {
        chat_tell_admins(sim, event->text);
    } else if (event->type == EVENT_NOTICE) {
        chat_tell_if_room(account_player(account_by_id(sim, event->player)), event->text);
    } else if (event->type == EVENT_ANNOUNCEMENT) {
        chat_announce(sim, "%s", event->text);
    } else {
        chat_announce(sim, "%s has formed their first %s", account_by_id(sim, event->player)->name,
                      event->name);
    }
    return NULL;
}

void hub_init(Hub *hub, Sim *sim, CommandRunner commands) {
    *hub = (Hub){sim,
                 commands,
                 {1U << EVENT_ALERT | 1U << EVENT_NOTICE | 1U << EVENT_ADVANCEMENT |
                      1U << EVENT_ANNOUNCEMENT,
                  hear, sim},
                 .told_day_offset = daytime_offset(sim),
                 .told_hurry = sim->tick - sim->real_tick,
                 .crew = crew_start(settings_network_threads(sim->settings))};
    events_listen(sim, &hub->listener);
    uint64_t each = (uint64_t)sim->settings->max_per_address;
    hub->new_names.rate = (Rate){16 * each, each, 60 * TICKS_PER_SECOND};
    randombytes_buf(&hub->new_names.salt, sizeof hub->new_names.salt);
    watchers_init(&hub->watchers, sim->world, sim->settings->max_view);
    block_table_encode(&sim->content->blocks, &hub->scratch);
    hub->block_table = pack_table(&hub->scratch);
    item_table_encode(&sim->content->items, &hub->scratch);
    hub->item_table = pack_table(&hub->scratch);
    hub->atlas_hash = content_hash(buffer_bytes(&sim->content->atlas_png));
}

void hub_free(Hub *hub) {
    allowances_free(&hub->new_names);
    watchers_free(&hub->watchers);
    entity_records_free(&hub->entity_records);
    crew_stop(hub->crew);
    for (int member = 0; member < CREW_MAX; member++) {
        creature_scratch_free(&hub->creature_scratch[member]);
    }
    ARRAY_FREE(&hub->changed_outfits);
    list_remove(&hub->listener.link);
    buffer_free(&hub->block_table.frame);
    buffer_free(&hub->item_table.frame);
    buffer_free(&hub->scratch);
    buffer_free(&hub->encoded);
}

/* The chunks in which the session's player sees others. */
static ChunkRect range_of(const Session *session) {
    int least = MIN_OF(NEARBY_RADIUS_MIN, session->hub->sim->settings->max_view);
    int radius = MAX_OF(MAX_OF(session->radii[FORM_BLOCKS], session->radii[FORM_MESH]), least);
    ChunkPos anchor = session->player->entity.chunk;
    return chunk_rect_grown((ChunkRect){anchor, anchor}, radius, radius);
}

/* It reads the world and other sessions, and changes only its own. */
static void send_motion(const Hub *hub, Session *session, CreatureScratch *scratch) {
    const Entity *viewer = &session->player->entity;
    /* What the last tick left unsent is stale. */
    outbox_take(&session->outbox, CHANNEL_MOTION, SIZE_MAX);
    if (hub->overload.is_on && !session->nearby.has_company &&
        (hub->sim->real_tick + viewer->id) % 2) {
        return;
    }
    if (session->player->state_changed) {
        session_send_state(session, CHANNEL_MOTION);
    }
    nearby_send(&session->nearby, &hub->entity_records, viewer, range_of(session),
                hub->sim->real_tick, &session->outbox);
    outfits_encode(session, range_of(session), &scratch->outfits);
    creature_view_send(&session->creatures, hub->sim, viewer, range_of(session), scratch,
                       &session->outbox);
}

static void build_motion_packets(void *context, int member, size_t first, size_t end) {
    Hub *hub = context;
    const PlayerList *online = players_online(hub->sim);
    for (size_t i = first; i < end; i++) {
        const Outbox *outbox = &online->items[i]->session->outbox;
        memory_prefetch(outbox->channels[CHANNEL_MOTION].data, outbox->taken[CHANNEL_MOTION]);
    }
    for (size_t i = first; i < end; i++) {
        Session *session = online->items[i]->session;
        if ((i + online->count - hub->next_to_refresh) % online->count < REFRESHES_PER_TICK) {
            nearby_refresh(&session->nearby, hub->sim, &session->player->entity, range_of(session));
        }
        send_motion(hub, session, &hub->creature_scratch[member]);
    }
}

static void prefetch_for_steps(const Hub *hub) {
    BlockPos feet[PREFETCH_MAX];
    int count = 0;
    for (const ListLink *link = hub->heard.first; link && count < PREFETCH_MAX; link = link->next) {
        const Player *player = LIST_OWNER(link, Session, heard)->player;
        feet[count++] = cell_containing(player->entity.motion.feet);
        memory_prefetch(&player->trail[player->last_queued % TRAIL_LENGTH], sizeof(Footprint));
        memory_prefetch(&player->account->role, 1);
        memory_prefetch(&player->account->vitals, sizeof(PlayerVitals));
    }
    world_prefetch(hub->sim->world, feet, count);
}

static void confirm_saved(Hub *hub) {
    uint64_t committed = commit_stats(hub->sim).committed;
    for (ListLink *link = hub->awaiting_save.first, *next; link && committed != hub->confirmed;
         link = next) {
        next = link->next;
        session_confirm_saved(LIST_OWNER(link, Session, awaiting_save));
    }
    hub->confirmed = committed;
}

/* Takes the steps that the player has sent and earned, ahead of the tick. */
static void move_early(Sim *sim, Player *player) {
    int64_t before = player->last_input;
    movement_take_inputs(sim, player);
    if (player->last_input != before) {
        player_pick_up(sim, player);
    }
}

void hub_answer(Hub *hub) {
    confirm_saved(hub);
    for (int i = 0; hub->heard.first; i++) {
        if (i % PREFETCH_MAX == 0) {
            prefetch_for_steps(hub);
        }
        Session *session = LIST_OWNER(list_take_first(&hub->heard), Session, heard);
        move_early(hub->sim, session->player);
        if (session->request_count) {
            requests_run(session);
            if (session->player) {
                session_send_belongings(session);
            }
        }
    }
}

static void send_time(Hub *hub) {
    hub->told_day_offset = daytime_offset(hub->sim);
    hub->told_hurry = hub->sim->tick - hub->sim->real_tick;
    ARRAY_EACH (i, players_online(hub->sim)) {
        session_send_time(players_online(hub->sim)->items[i]->session);
    }
}

void hub_tick(Hub *hub) {
    enum { AHEAD = 4 };
    Sim *sim = hub->sim;
    const PlayerList *online = players_online(sim);
    bool was_hurried = hub->told_hurry != sim->tick - sim->real_tick;
    if (sim->real_tick % TIME_REMINDER_TICKS == 0 || was_hurried) {
        send_time(hub);
    }
    for (size_t i = 0; i < online->count;) {
        Session *session = online->items[i]->session;
        if (i + AHEAD < online->count) {
            const Player *later = online->items[i + AHEAD];
            memory_prefetch(later->session, offsetof(Session, nearby.ids[NEAREST_MAX / 2]));
        }
        if (sim->real_tick % READ_RETRY_TICKS == 0) {
            view_retry(&session->view);
        }
        if (was_hurried && session->told_station) {
            session->told_station_revision = UINT64_MAX; /* its recipe has less time left */
        }
        screens_tick(session);
        requests_tick(session);
        i += !session->ended; /* or another player has taken its place in the list */
    }
    entity_records_gather(&hub->entity_records, sim);
    outfits_gather(hub);
    hub->next_to_refresh = (hub->next_to_refresh + REFRESHES_PER_TICK) % MAX_OF(online->count, 1);
    crew_run(hub->crew, online->count, build_motion_packets, hub);
    ARRAY_EACH (i, online) {
        session_send_belongings(online->items[i]->session);
    }
}

static void publish_border(Hub *hub) {
    const Area *area = border_area(hub->sim);
    BorderMessage told = hub->told_border, now = {0};
    if (area) {
        now = (BorderMessage){true, area->min.x, area->min.z, area->max.x, area->max.z};
    }
    if (now.is_set != told.is_set || now.x0 != told.x0 || now.z0 != told.z0 || now.x1 != told.x1 ||
        now.z1 != told.z1) {
        hub->told_border = now;
        ARRAY_EACH (i, players_online(hub->sim)) {
            session_send_border(players_online(hub->sim)->items[i]->session);
        }
    }
}

void hub_publish(Hub *hub) {
    publish_border(hub);
    if (hub->told_day_offset != daytime_offset(hub->sim)) {
        send_time(hub);
    }
    watchers_publish(&hub->watchers);
}
