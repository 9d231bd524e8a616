/* The sounds of the world: blocks that change, blows, meals, trades, flowing water, and work. */
#include "client/play/sound/soundscape.h"

#include <math.h>
#include <string.h>

#include "client/play/game/work.h"

enum { SILENT = -1, REACH_BLOCKS = 7, OWN_CHANGE_MS = 500 };
enum { SURVEY_MS = 250, FLOW_BLOCKS = 8, WORK_HEARD_MAX = 4 };

/* By the millisecond. With one change a frame, it keeps a fill or a landslide from being a din. */
static const Rate change_rate = {3, 5, 1000};

typedef struct {
    int32_t block, occasion;
    double place[3];
    bool is_own;
} Noise;

static bool is_thing(const HamletBlock *block) {
    return block->shape != HAMLET_NO_SHAPE && block->shape != HAMLET_LIQUID;
}

static bool is_still_liquid(const HamletBlock *block) {
    return block->shape == HAMLET_LIQUID && block->placeable;
}

static bool has_state(const Session *session, int32_t block, const char *state) {
    const char *name = hamlet_block_name(session->client, block), *found = strstr(name, state);
    return found && found > name && (found[-1] == '[' || found[-1] == ',');
}

static bool holds_tool(const Player *player) {
    HamletItem held;
    hamlet_item(player->session.client, hotbar_held(&player->hotbar, &player->session), &held);
    return held.is_hammer || held.is_applied;
}

/* Water that spreads, crops that ripen and fences that join make no noise. A hoe, a hammer or a
 * bucket changes a block much as they do, and is heard only in the player's own hand. */
static Noise noise_of(const Soundscape *scape, const HamletBlockChange *change) {
    const Player *player = scape->player;
    const Session *session = &player->session;
    const HamletAim *aim = &player->hands.aim;
    Noise noise = {change->after, SILENT, {change->x + 0.5, change->y + 0.5, change->z + 0.5}};
    noise.is_own = player->hands.swung_ms &&
                   session->now_ms - player->hands.swung_ms <
                       (uint64_t)OWN_CHANGE_MS + (uint64_t)session->status.round_trip_ms &&
                   distance_to_ear(scape, noise.place) < REACH_BLOCKS;
    HamletBlock before = session_properties(session, change->before),
                after = session_properties(session, change->after);
    bool is_aimed_at = aim->x == change->x && aim->y == change->y && aim->z == change->z;
    if (is_thing(&before) && is_thing(&after) && !before.replaceable) {
        bool opens = has_state(session, change->after, "open=true");
        noise.occasion = opens != has_state(session, change->before, "open=true")
                             ? (opens ? HAMLET_SOUND_OPEN : HAMLET_SOUND_SHUT)
                         : noise.is_own && is_aimed_at && holds_tool(player) ? HAMLET_SOUND_PLACE
                                                                             : SILENT;
    } else if (is_thing(&after) ||
               (noise.is_own && is_still_liquid(&after) && !is_thing(&before))) {
        noise.occasion = HAMLET_SOUND_PLACE;
    } else if (is_thing(&before) || (noise.is_own && is_still_liquid(&before))) {
        noise.block = change->before;
        noise.occasion = HAMLET_SOUND_BREAK;
    }
    return noise;
}

static void hear_changes(Soundscape *scape) {
    const Session *session = &scape->player->session;
    HamletBlockChange changes[HAMLET_BLOCK_CHANGES_KEPT];
    int32_t count = hamlet_block_changes(session->client, changes, HAMLET_BLOCK_CHANGES_KEPT);
    Noise nearest = {.occasion = SILENT};
    double least = HEARING_BLOCKS;
    for (int32_t i = 0; i < count; i++) {
        Noise noise = noise_of(scape, &changes[i]);
        if (noise.occasion != SILENT && distance_to_ear(scape, noise.place) < least) {
            least = distance_to_ear(scape, noise.place);
            nearest = noise;
        }
    }
    if (nearest.occasion != SILENT &&
        allowance_spend(&scape->changes[nearest.is_own], change_rate, session->now_ms, 1)) {
        shot_add(scape, nearest.block, nearest.occasion, nearest.place, 1);
    }
}

static void hear_blow(Soundscape *scape) {
    const Player *player = scape->player;
    const Hands *hands = &player->hands;
    HamletItem held;
    hamlet_item(player->session.client, hotbar_held(&player->hotbar, &player->session), &held);
    if (hands->swung_ms != scape->swung_ms && (hands->dig.since_ms || held.is_hammer)) {
        shot_add(scape, hands->target, HAMLET_SOUND_DIG,
                 (double[]){hands->aim.x + 0.5, hands->aim.y + 0.5, hands->aim.z + 0.5}, 1);
    }
    scape->swung_ms = hands->swung_ms;
}

static void hear_body(Soundscape *scape) {
    const Session *session = &scape->player->session;
    if (session->hurt_ms != scape->hurt_ms) {
        shot_add_named(scape, "hurt", NULL, 0.9);
    }
    scape->hurt_ms = session->hurt_ms;
    if (session->ate_ms && session->now_ms - session->ate_ms < CHEWING_MS &&
        session->now_ms - scape->bitten_ms >= BITE_MS) {
        scape->bitten_ms = session->now_ms;
        shot_add_named(scape, "eat", NULL, 0.6);
    }
}

static void hear_trade(Soundscape *scape) {
    HamletTrader trader;
    if (!hamlet_trader(scape->player->session.client, &trader)) {
        return;
    }
    int64_t left = 0;
    for (int32_t i = 0; i < trader.count; i++) {
        left += trader.trades[i].left;
    }
    if (trader.opening == scape->trades_opening && left < scape->trades_left) {
        shot_add_named(scape, "trade", NULL, 0.6);
    }
    scape->trades_opening = trader.opening;
    scape->trades_left = left;
}

/* One voice for all of it, from where most of it is heard. The nearest says which liquid it is. */
static void survey_flow(Soundscape *scape) {
    enum { EDGE = 2 * FLOW_BLOCKS + 1 };
    const Session *session = &scape->player->session;
    const double *ear = scape->player->body.eye;
    double middle[3] = {0}, total = 0, most = 0;
    int32_t last = 0, nearest = 0;
    HamletBlock about = {0};
    for (int i = 0; i < EDGE * EDGE * EDGE; i++) {
        const int offset[3] = {i % EDGE, i / (EDGE * EDGE), i / EDGE % EDGE};
        double place[3];
        for (int axis = 0; axis < 3; axis++) {
            place[axis] = floor(ear[axis]) + offset[axis] - FLOW_BLOCKS + 0.5;
        }
        int32_t block = session_block_at(session, place);
        about = block == last ? about : session_properties(session, block);
        last = block;
        if (about.shape == HAMLET_LIQUID && !about.placeable) {
            double weight = pow(MAX_OF(1 - distance_to_ear(scape, place) / FLOW_BLOCKS, 0), 2);
            for (int axis = 0; axis < 3; axis++) {
                middle[axis] += weight * place[axis];
            }
            total += weight;
            nearest = weight > most ? block : nearest;
            most = MAX_OF(most, weight);
        }
    }
    HamletSound sound;
    if (total > 0 && hamlet_block_sound(session->client, nearest, HAMLET_SOUND_FLOW, &sound)) {
        loop_want(scape, 2 * (uint64_t)sound.first_asset + 2, &sound,
                  (double[]){middle[0] / total, middle[1] / total, middle[2] / total},
                  MIN_OF(sqrt(total / 2), 1));
    }
}

static void survey_work(Soundscape *scape) {
    const Player *player = scape->player;
    HamletWork work[WORK_HEARD_MAX];
    int count =
        work_nearby(&player->session, player->body.eye, HEARING_BLOCKS, work, WORK_HEARD_MAX);
    for (int i = 0; i < count; i++) {
        HamletSound sound;
        if (hamlet_work_sound(player->session.client, &work[i], &sound)) {
            uint64_t key = (uint64_t)sound.first_asset;
            double place[3];
            for (int axis = 0; axis < 3; axis++) {
                key = mix_bits(key + (uint64_t)work[i].corner[axis]);
            }
            work_nearest_point(&work[i], player->body.eye, place);
            loop_want(scape, key | 1, &sound, place, 1); /* a flow's key is even */
        }
    }
}

void soundscape_update(Soundscape *scape, const Game *game) {
    const Session *session = &game->player.session;
    scape->player = &game->player;
    scape->shot_count = 0;
    hear_changes(scape);
    hear_blow(scape);
    hear_body(scape);
    hear_trade(scape);
    for (int i = 0; i < game->spectacle.sound_count; i++) {
        shot_add_effect(scape, &game->spectacle.sounds[i]);
    }
    steps_update(scape, &game->crowd);
    creatures_hear(scape, &game->herd);
    if (session->now_ms - scape->surveyed_ms >= SURVEY_MS) {
        scape->surveyed_ms = session->now_ms;
        loops_unwant(scape);
        survey_flow(scape);
        survey_work(scape);
    }
    loops_update(scape);
}
