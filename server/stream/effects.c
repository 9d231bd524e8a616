#include "server/stream/effects.h"

#include "server/stream/session.h"

/* Well below where chat is left out, so that effects never take its room. */
enum { BACKLOG_MAX = CONTROL_BACKLOG_MAX / 16, ANY_DISTANCE = -1 };

static const Rate sound_rate = {32, 20, TICKS_PER_SECOND};
static const Rate burst_rate = {128, 100, TICKS_PER_SECOND};

typedef struct {
    Allowance sounds, bursts;
} Shares;

static const Component shares = {sizeof(Shares)};

static bool is_within(const Player *player, const int64_t place[3], int64_t range) {
    int64_t squared = 0;
    for (int axis = 0; axis < 3; axis++) {
        int64_t apart = MIN_OF(llabs(player->entity.motion.feet.axis[axis] - place[axis]), range);
        squared += apart * apart;
    }
    return squared < range * range;
}

static void offer(const Sim *sim, Player *player, const Message *message) {
    Outbox *outbox = &player->session->outbox;
    Shares *own = entity_component(&player->entity, &shares);
    bool is_sound = message->type == MESSAGE_SOUND;
    if (outbox_backlog(outbox, CHANNEL_CONTROL) < BACKLOG_MAX &&
        allowance_spend(is_sound ? &own->sounds : &own->bursts, is_sound ? sound_rate : burst_rate,
                        sim->real_tick, 1)) {
        outbox_send(outbox, message);
    }
}

static void send_near(const Sim *sim, Player *only, const Message *message, const int64_t place[3],
                      int64_t range) {
    const PlayerList *online = players_online(sim);
    for (size_t i = 0; i < (only ? 1 : online->count); i++) {
        Player *player = only ? only : online->items[i];
        if (range == ANY_DISTANCE || is_within(player, place, range)) {
            offer(sim, player, message);
        }
    }
}

void effects_play(const Sim *sim, Player *only, const SoundMessage *sound) {
    int64_t range = MAX_OF(sound->volume, 100) * EFFECT_HEARING_BLOCKS * UNIT / 100 + BODY_HEIGHT;
    send_near(sim, only, &(Message){MESSAGE_SOUND, .sound = *sound}, sound->place,
              sound->is_placed ? range : ANY_DISTANCE);
}

void effects_burst(const Sim *sim, Player *only, const ParticlesMessage *particles) {
    send_near(sim, only, &(Message){MESSAGE_PARTICLES, .particles = *particles}, particles->place,
              (int64_t)EFFECT_SIGHT_BLOCKS * UNIT);
}
