/* The sounds and particles that wait for the library's user. */
#include "base/text.h"
#include "client/lib/client.h"

_Static_assert((int)HAMLET_PARTICLES_MAX == (int)PARTICLES_MAX,
               "hamlet.h has the protocol's limit");

static void to_doubles(const int64_t units[3], double blocks[3]) {
    for (int axis = 0; axis < 3; axis++) {
        blocks[axis] = (double)units[axis] / UNIT;
    }
}

static HamletEffect sound_effect(const SoundMessage *sound) {
    HamletEffect effect = {.kind = HAMLET_EFFECT_SOUND,
                           .is_placed = sound->is_placed,
                           .volume = (double)sound->volume / 100,
                           .pitch = (double)sound->pitch / 100};
    to_doubles(sound->place, effect.place);
    text_print(effect.name, sizeof effect.name, "%s", sound->name);
    return effect;
}

static HamletEffect particles_effect(const ParticlesMessage *burst) {
    HamletEffect effect = {.kind = HAMLET_EFFECT_PARTICLES,
                           .is_placed = 1,
                           .count = (int32_t)burst->count,
                           .tile = (int32_t)burst->tile,
                           .colour = (int32_t)burst->colour,
                           .scatter = (double)burst->scatter / UNIT,
                           .gravity = (double)burst->gravity / UNIT,
                           .seconds = (double)burst->ms / 1000,
                           .size = (double)burst->size / UNIT};
    to_doubles(burst->place, effect.place);
    to_doubles(burst->spread, effect.spread);
    to_doubles(burst->velocity, effect.velocity);
    return effect;
}

/* One that overtakes the welcome, or has a tile that the atlas lacks, is left out. */
bool client_take_effect(HamletClient *client, const Message *message) {
    Effects *effects = &client->effects;
    bool is_sound = message->type == MESSAGE_SOUND;
    if (client_state(client) != HAMLET_PLAYING ||
        (!is_sound &&
         message->particles.tile >= hamlet_atlas_rows(client) * HAMLET_ATLAS_COLUMNS)) {
        return true;
    }
    if (!effects->count) {
        client_add_event(client, HAMLET_EFFECTS_CAME, "", "");
    } else if (effects->count == HAMLET_EFFECTS_KEPT) {
        hamlet_next_effect(client, &(HamletEffect){0});
    }
    if (!effects->ring) {
        effects->ring = memory_zeroed(HAMLET_EFFECTS_KEPT, sizeof *effects->ring);
    }
    effects->ring[(effects->first + effects->count++) % HAMLET_EFFECTS_KEPT] =
        is_sound ? sound_effect(&message->sound) : particles_effect(&message->particles);
    return true;
}

int32_t hamlet_next_effect(HamletClient *client, HamletEffect *effect) {
    Effects *effects = &client->effects;
    if (!effects->count) {
        return 0;
    }
    *effect = effects->ring[effects->first];
    effects->first = (effects->first + 1) % HAMLET_EFFECTS_KEPT;
    effects->count--;
    return 1;
}
