/* The Lua functions for sounds and particles. */
#include "server/stream/effects.h"

#include "protocol/wire/sounds.h"
#include "server/plugin/api/arguments.h"
#include "server/plugin/screens/texts.h"

static const char *const axis_keys[] = {"x", "y", "z"};

/* Leaves `*scaled` as it is where the key is nil. */
static bool key_scaled(Keys keys, const char *key, double min, double max, int scale,
                       int64_t *scaled) {
    double value = (double)*scaled / scale;
    bool is_read = key_number(keys, key, min, max, &value);
    *scaled = is_read ? llround(value * scale) : 0;
    return is_read;
}

static bool keys_axes(Keys keys, double min, double max, int64_t axes[3]) {
    for (int axis = 0; axis < 3; axis++) {
        axes[axis] = 0;
        if (!key_scaled(keys, axis_keys[axis], min, max, UNIT, &axes[axis])) {
            return false;
        }
    }
    return true;
}

static int axes_given(Keys keys) {
    return key_is_given(keys, "x") + key_is_given(keys, "y") + key_is_given(keys, "z");
}

static bool keys_place(Keys keys, int64_t place[3]) {
    return axes_given(keys) == 3
               ? keys_axes(keys, -WORLD_EDGE, WORLD_EDGE, place)
               : description_mistake(keys.description, "a place needs all of x, y and z");
}

static bool key_is_table(Keys keys, const char *key) {
    return lua_istable(keys.description->lua, key_index(keys, key));
}

static bool key_vector(Keys keys, const char *key, double min, int64_t vector[3]) {
    Keys axes;
    return (keys_push(keys.description, key_index(keys, key), "x, y, z", &axes) &&
            keys_axes(axes, min, PARTICLES_LENGTH_MAX, vector)) ||
           description_failed_at(keys.description, key, 0);
}

/* Leaves `*name` as it is where the key is nil. */
static bool key_name(Keys keys, const char *key, const char **name) {
    lua_State *lua = keys.description->lua;
    int index = key_index(keys, key);
    *name = lua_type(lua, index) == LUA_TSTRING ? name_at(lua, index) : *name;
    return *name || lua_isnil(lua, index) ||
           description_mistake(keys.description, "%s: expected a string, got %s", key,
                               luaL_typename(lua, index));
}

/* NULL for everyone. */
static bool keys_audience(Keys keys, Player **only) {
    const char *name = NULL;
    if (!key_name(keys, "player", &name)) {
        return false;
    }
    Account *account = name ? account_by_name(sim_of(keys.description->lua), name) : NULL;
    *only = account ? account_player(account) : NULL;
    return !name || *only || description_refuse(keys.description, "player: not online");
}

static bool read_sound(Description *description, SoundMessage *sound, Player **only) {
    Keys keys;
    if (!keys_push(description, 2, "x, y, z, player, volume, pitch", &keys)) {
        return false;
    }
    sound->is_placed = axes_given(keys) > 0;
    return (!sound->is_placed || keys_place(keys, sound->place)) &&
           key_scaled(keys, "volume", 0, EFFECT_VOLUME_MAX / 100.0, 100, &sound->volume) &&
           key_scaled(keys, "pitch", SOUND_PITCH_MIN / 100.0, SOUND_PITCH_MAX / 100.0, 100,
                      &sound->pitch) &&
           keys_audience(keys, only);
}

static int play_sound(lua_State *lua) {
    const char *name = name_at(lua, 1);
    lua_settop(lua, 2);
    Description description = description_begin(lua);
    SoundMessage sound = {.volume = 100, .pitch = 100};
    Player *only = NULL;
    bool exists = strlen(name) < sizeof sound.name &&
                  sound_named(&sim_of(lua)->content->assets.list, name).variants;
    if ((lua_isnil(lua, 2) || read_sound(&description, &sound, &only)) &&
        description_accepts(&description, exists ? NULL : "there is no such sound")) {
        text_print(sound.name, sizeof sound.name, "%s", name);
        effects_play(sim_of(lua), only, &sound);
    }
    return description_end(&description);
}

static bool keys_looks(Keys keys, ParticlesMessage *burst) {
    const char *tile = NULL;
    int32_t colour = 0xFFFFFF;
    if (!keys_colour(keys, &colour) || !key_name(keys, "tile", &tile)) {
        return false;
    }
    burst->colour = colour;
    burst->tile = tile ? tiles_find(&sim_of(keys.description->lua)->content->tiles, tile) : -1;
    burst->size = tile ? UNIT / 4 : UNIT / 8;
    return tile && burst->tile < 0
               ? description_refuse(keys.description, "tile: there is no such tile")
               : key_scaled(keys, "size", 0.01, PARTICLES_SIZE_MAX, UNIT, &burst->size);
}

static bool keys_spread(Keys keys, int64_t spread[3]) {
    if (key_is_table(keys, "spread")) {
        return key_vector(keys, "spread", 0, spread);
    }
    spread[0] = UNIT / 4;
    bool is_read = key_scaled(keys, "spread", 0, PARTICLES_LENGTH_MAX, UNIT, &spread[0]);
    spread[1] = spread[2] = spread[0];
    return is_read;
}

/* Particles that go one way are scattered by a quarter of their speed, or they would keep rank. */
static bool keys_velocity(Keys keys, ParticlesMessage *burst) {
    const int64_t *way = burst->velocity;
    if (!key_is_table(keys, "velocity")) {
        burst->scatter = UNIT;
        return key_scaled(keys, "velocity", 0, PARTICLES_LENGTH_MAX, UNIT, &burst->scatter);
    }
    bool is_read = key_vector(keys, "velocity", -PARTICLES_LENGTH_MAX, burst->velocity);
    burst->scatter = llround(hypot(hypot((double)way[0], (double)way[1]), (double)way[2]) / 4);
    return is_read;
}

static int show_particles(lua_State *lua) {
    lua_settop(lua, 1);
    Description description = description_begin(lua);
    ParticlesMessage burst = {.count = 16, .ms = 1000};
    Player *only = NULL;
    Keys keys;
    if (keys_push(&description, 1,
                  "x, y, z, player, count, tile, color, spread, velocity, gravity, seconds, size",
                  &keys) &&
        keys_place(keys, burst.place) && keys_looks(keys, &burst) &&
        key_scaled(keys, "count", 1, PARTICLES_MAX, 1, &burst.count) &&
        keys_spread(keys, burst.spread) && keys_velocity(keys, &burst) &&
        key_scaled(keys, "gravity", -PARTICLES_LENGTH_MAX, PARTICLES_LENGTH_MAX, UNIT,
                   &burst.gravity) &&
        key_scaled(keys, "seconds", PARTICLES_MS_MIN / 1000.0, PARTICLES_MS_MAX / 1000.0, 1000,
                   &burst.ms) &&
        keys_audience(keys, &only)) {
        effects_burst(sim_of(lua), only, &burst);
    }
    return description_end(&description);
}

static const ApiFunction functions[] = {
    {"sound", play_sound, API_SPEAKS, "name: string; options?: hamlet.SoundOptions", API_DONE,
     "Plays a sound of the content, at a place or in the ear."},
    {"particles", show_particles, API_SPEAKS, "burst: hamlet.Particles", API_DONE,
     "Shows one burst of particles."},
    {0}};

static const ApiClass classes[] = {
    {"SoundOptions",
     "x?: number; y?: number; z?: number; player?: string; volume?: number; pitch?: number"},
    {"Particles", API_CELL "; player?: string; count?: integer; tile?: string; color?: string; "
                           "spread?: number|hamlet.Vector; velocity?: number|hamlet.Vector; "
                           "gravity?: number; seconds?: number; size?: number"},
    {"Vector", "x?: number; y?: number; z?: number"},
    {0}};

const ApiPart effect_api = {functions, classes};
