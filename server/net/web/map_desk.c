#include "server/net/web/map_desk.h"

#include <microhttpd.h>

#include "protocol/wire/content_hash.h"
#include "server/access/areas.h"
#include "server/access/hiding.h"
#include "server/access/spawn.h"
#include "server/far/far.h"
#include "server/game/players/players.h"
#include "server/report/reply.h"

enum { PATIENCE_TICKS = 10 * TICKS_PER_SECOND, AREAS_SHOWN_MAX = 1024 };

/* Takes the value. */
static void append_json(Buffer *out, json_t *value) {
    char *text = reply_text(memory_checked(value));
    buffer_append_text(out, text);
    free(text);
}

static void answer_with(Errand *errand, Bytes body, uint64_t hash) {
    errand->status = MHD_HTTP_OK;
    errand->hash = hash;
    if (hash != errand->question.known) {
        buffer_append(&errand->body, body.data, body.size);
    }
}

/* By hand, since a tree of JSON for hundreds of players would take a millisecond of a tick. A
 * player's name has no character that needs an escape. */
static void append_players(Buffer *out, const Sim *sim) {
    const char *comma = "";
    ARRAY_EACH (i, players_online(sim)) {
        const Player *player = players_online(sim)->items[i];
        BlockPos feet = cell_containing(player->entity.motion.feet);
        if (!player->entity.is_spectator && !account_hides_from_map(sim, player->account)) {
            char text[PLAYER_NAME_MAX + 64];
            text_print(text, sizeof text, "%s{\"name\":\"%s\",\"x\":%d,\"z\":%d}", comma,
                       player->account->name, feet.x, feet.z);
            buffer_append_text(out, text);
            comma = ",";
        }
    }
}

/* However many ask, it is made once a second. */
static void answer_live(MapDesk *desk, const Sim *sim, Errand *errand) {
    if (!desk->live.size || sim->real_tick >= desk->live_tick + TICKS_PER_SECOND) {
        Column spawn = spawn_column(sim);
        desk->live.size = 0;
        desk->live_tick = sim->real_tick;
        append_json(&desk->live, json_pack("{s:s,s:[i,i]}", "name", sim->settings->name, "spawn",
                                           spawn.x, spawn.z));
        if (sim->settings->web_map == WEB_MAP_ALL) {
            desk->live.size--; /* the closing brace */
            buffer_append_text(&desk->live, ",\"players\":[");
            append_players(&desk->live, sim);
            buffer_append_text(&desk->live, "]}");
        }
        desk->live_hash = content_hash(buffer_bytes(&desk->live));
    }
    answer_with(errand, buffer_bytes(&desk->live), desk->live_hash);
}

static int by_name(const void *a, const void *b) {
    return strcmp((*(ProtectedArea *const *)a)->name, (*(ProtectedArea *const *)b)->name);
}

static void answer_areas(const Sim *sim, Errand *errand) {
    FarKey key = errand->question.key;
    Area square = area_of_square((GridPos){key.x, key.z}, far_form_span(FAR_PICTURE, key.level));
    AreaList found = {0};
    areas_find_all(sim, square, &found);
    ARRAY_SORT(&found, by_name);
    json_t *list = memory_checked(json_array());
    for (size_t i = 0; i < found.count && json_array_size(list) < AREAS_SHOWN_MAX; i++) {
        const ProtectedArea *area = found.items[i];
        const Account *owner = area->owner ? account_by_id(sim, area->owner) : NULL;
        Area at = area->ground;
        if ((i == 0 || area != found.items[i - 1]) &&
            !(owner && account_hides_from_map(sim, owner))) {
            reply_append(list, json_pack("{s:s,s:s*,s:[i,i,i,i]}", "name", area->name, "owner",
                                         owner ? owner->name : NULL, "corners", at.min.x, at.min.z,
                                         at.max.x, at.max.z));
        }
    }
    Buffer text = {0};
    append_json(&text, list);
    answer_with(errand, buffer_bytes(&text), content_hash(buffer_bytes(&text)));
    buffer_free(&text);
    ARRAY_FREE(&found);
}

static void answer_from_far(Sim *sim, Errand *errand) {
    const Question *question = &errand->question;
    if (!errand->entry) {
        errand->entry = far_hold(sim, question->kind == ERRAND_LAND ? FAR_PICTURE : FAR_VILLAGES,
                                 question->key);
        errand->deadline_tick = sim->real_tick + PATIENCE_TICKS;
    }
    const Payload *payload = far_ask(sim, errand->entry, question->known);
    if (payload) {
        answer_with(errand, buffer_bytes(&payload->whole), payload->hash);
    } else if (sim->real_tick >= errand->deadline_tick) {
        errand->status = MHD_HTTP_SERVICE_UNAVAILABLE;
    }
}

static void try_errand(MapDesk *desk, Sim *sim, Errand *errand) {
    ErrandKind kind = errand->question.kind;
    if (sim->settings->web_map < (kind == ERRAND_AREAS ? WEB_MAP_ALL : WEB_MAP_LAND)) {
        errand->status = MHD_HTTP_NOT_FOUND;
    } else if (kind == ERRAND_LIVE) {
        answer_live(desk, sim, errand);
    } else if (kind == ERRAND_AREAS) {
        answer_areas(sim, errand);
    } else {
        answer_from_far(sim, errand);
    }
}

Errand *map_desk_next_answered(MapDesk *desk, Sim *sim) {
    for (ListLink *link = desk->waiting.first; link; link = link->next) {
        Errand *errand = LIST_OWNER(link, Errand, link);
        try_errand(desk, sim, errand);
        if (errand->status) {
            list_remove(link);
            if (errand->entry) {
                far_release(sim, errand->entry);
            }
            return errand;
        }
    }
    return NULL;
}

void map_desk_free(MapDesk *desk) {
    buffer_free(&desk->live);
}
