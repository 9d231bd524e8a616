#include "client/play/scene/daylight.h"

#include <string.h>

enum { FULL_SKY = (LIGHT_LEVELS - 1) * LIGHT_LEVELS };

const char daylight_shader[] =
    "uniform mat4 matrix;\n"
    "uniform vec3 zenith, horizon, glow, sun;\n"
    "uniform vec2 fog;\n"
    "vec3 sky_colour(vec3 way) {\n"
    "    float low = 1.0 - max(way.y, 0.0), toward = dot(way, sun) * 0.5 + 0.5;\n"
    "    low *= low * low;\n"
    "    return mix(zenith, horizon, low) + glow * low * low * toward * toward * toward;\n"
    "}\n"
    "vec4 through_air(vec4 lit, float blue, vec3 haze, vec3 place, bool is_water) {\n"
    "    float hidden = smoothstep(fog.x, fog.y, length(fog.x < 0.0 ? place : vec3(place.xz, "
    "0)));\n"
    "    float mirror = is_water ? pow(1.0 - abs(normalize(place).y), 5.0) * 0.6 : 0.0;\n"
    "    return vec4(mix(lit.rgb, haze, max(hidden, mirror * 0.4 * blue)),\n"
    "                is_water ? mix(lit.a, 1.0, max(hidden, mirror)) : 1.0);\n"
    "}\n";

static float brightness_of(int level) {
    return powf((float)level / (LIGHT_LEVELS - 1), 1.8F);
}

static void fill_light(Daylight *daylight, float dusk, float gamma) {
    static const vec3 darkest = {0.075F, 0.075F, 0.095F}, lamp_light = {1.12F, 0.93F, 0.66F};
    vec3 sky_light;
    glm_vec3_lerp((vec3){0.15F, 0.18F, 0.30F}, GLM_VEC3_ONE, daylight->day, sky_light);
    glm_vec3_muladds((vec3){0.16F, 0.01F, -0.10F}, dusk, sky_light);
    if (daylight->under_water) {
        glm_vec3_mul(sky_light, daylight->filter, sky_light);
    }
    for (int i = 0; i < LIGHT_LEVELS * LIGHT_LEVELS; i++) {
        int sky = i / LIGHT_LEVELS, lamp = i % LIGHT_LEVELS;
        for (int channel = 0; channel < 3; channel++) {
            float dark = (1 - darkest[channel]) * (1 - sky_light[channel] * brightness_of(sky)) *
                         (1 - lamp_light[channel] * brightness_of(lamp));
            daylight->light[sky][lamp][channel] =
                (uint8_t)(255 * powf(glm_clamp_zo(1 - dark), 1 / gamma));
        }
    }
}

/* Any liquid but water has the colour of its tile, and hides the more the less clear that is. */
static void immerse(Daylight *daylight, const HamletBlock *liquid, bool is_water,
                    const TileTexture *tiles, float range) {
    vec3 colour = {0.08F, 0.22F, 0.48F};
    float sight = 28;
    glm_vec3_copy((vec3){0.5F, 0.85F, 1.3F}, daylight->filter);
    if (!is_water) {
        const uint8_t *mean = tiles->means[(uint32_t)liquid->tiles[HAMLET_UP] % TILE_COUNT_MAX];
        glm_vec3_scale((vec3){mean[0], mean[1], mean[2]}, 0.8F / UINT8_MAX, colour);
        glm_vec3_adds(colour, 0.45F, daylight->filter);
        float clearness = liquid->layer == HAMLET_WATER ? 1 - (float)mean[3] / UINT8_MAX : 0;
        sight = MIN_OF(3 + 80 * clearness, sight);
    }
    float light = MAX_OF(daylight->day, brightness_of(liquid->light));
    glm_vec3_scale(colour, 0.2F + 0.8F * light, daylight->zenith);
    glm_vec3_copy(daylight->zenith, daylight->horizon);
    glm_vec3_zero(daylight->glow);
    glm_vec2_copy((vec2){-8, MIN_OF(sight, range)}, daylight->fog);
}

Daylight daylight_of(const Session *session, const View *view, const TileTexture *tiles,
                     int brightness) {
    float angle = 2 * GLM_PIf * (float)session->status.time_of_day / HAMLET_DAY_TICKS;
    Daylight daylight = {.sun = {cosf(angle), sinf(angle), 0},
                         .fog = {MAX_OF(view->range * 0.62F, view->sight * 0.1F), view->sight},
                         .day = glm_smoothstep(-0.26F, 0.16F, sinf(angle))};
    float dusk = 1 - glm_smoothstep(0, 0.3F, fabsf(sinf(angle)));
    glm_vec3_lerp((vec3){0.01F, 0.015F, 0.05F}, (vec3){0.36F, 0.58F, 0.98F}, daylight.day,
                  daylight.zenith);
    glm_vec3_lerp((vec3){0.04F, 0.055F, 0.12F}, (vec3){0.73F, 0.84F, 0.98F}, daylight.day,
                  daylight.horizon);
    glm_vec3_scale((vec3){0.55F, -0.06F, -0.52F}, dusk, daylight.glow);

    int32_t block = session_block_at(session, view->eye);
    HamletBlock at_eye = session_properties(session, block);
    daylight.under_water = at_eye.shape == HAMLET_LIQUID &&
                           view->eye[1] - floor(view->eye[1]) < at_eye.outline[4] / 16.0;
    if (daylight.under_water) {
        Title name = bare_name(hamlet_block_name(session->client, block));
        immerse(&daylight, &at_eye, strcmp(name.text, "water") == 0, tiles, view->range);
    }
    daylight.near_sight = MIN_OF(view->range, daylight.fog[1]);
    fill_light(&daylight, dusk, 1 + (float)brightness / 50);
    return daylight;
}

Colour daylight_at(const Daylight *daylight, const Session *session, const double point[3]) {
    return daylight_of_level(daylight, hamlet_floor_light(session->client, (int32_t)floor(point[0]),
                                                          (int32_t)floor(point[1]),
                                                          (int32_t)floor(point[2])));
}

Colour daylight_of_level(const Daylight *daylight, int32_t level) {
    level = level < 0 ? FULL_SKY : level;
    const uint8_t *light = daylight->light[level / LIGHT_LEVELS][level % LIGHT_LEVELS];
    return (Colour)light[0] << 24 | (Colour)light[1] << 16 | (Colour)light[2] << 8 | 0xFF;
}

void daylight_use(const Daylight *daylight, const View *view, GLuint program) {
    glUseProgram(program);
    glUniformMatrix4fv(glGetUniformLocation(program, "matrix"), 1, false, view->matrix[0]);
    glUniform3fv(glGetUniformLocation(program, "zenith"), 1, daylight->zenith);
    glUniform3fv(glGetUniformLocation(program, "horizon"), 1, daylight->horizon);
    glUniform3fv(glGetUniformLocation(program, "glow"), 1, daylight->glow);
    glUniform3fv(glGetUniformLocation(program, "sun"), 1, daylight->sun);
    glUniform2fv(glGetUniformLocation(program, "fog"), 1, daylight->fog);
}
