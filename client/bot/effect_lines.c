/* The sounds and particles that the bot has been sent. */
#include "client/bot/lines.h"

static json_t *effect_json(const HamletEffect *effect) {
    json_t *place = effect->is_placed ? triple_json(effect->place) : NULL;
    if (effect->kind == HAMLET_EFFECT_SOUND) {
        return json_pack("{s:s,s:o*,s:f,s:f}", "sound", effect->name, "pos", place, "volume",
                         effect->volume, "pitch", effect->pitch);
    }
    char colour[8];
    text_print(colour, sizeof colour, "#%06x", (unsigned)effect->colour);
    return json_pack("{s:i,s:o,s:o*,s:s,s:o,s:o,s:f,s:f,s:f,s:f}", "particles", effect->count,
                     "pos", place, "tile", effect->tile < 0 ? NULL : json_integer(effect->tile),
                     "color", colour, "spread", triple_json(effect->spread), "velocity",
                     triple_json(effect->velocity), "scatter", effect->scatter, "gravity",
                     effect->gravity, "seconds", effect->seconds, "size", effect->size);
}

static json_t *run_effects(Bot *bot, const Arguments *given) {
    (void)given;
    json_t *failed = bot_sync(bot);
    if (failed) {
        return failed;
    }
    json_t *list = json_array();
    for (HamletEffect effect; hamlet_next_effect(bot->client, &effect);) {
        list_add(list, effect_json(&effect));
    }
    return success(json_pack("{s:o}", "effects", list));
}

const Line effect_lines[] = {
    {"effects", "", "", run_effects, "The sounds and particles since this was last asked"},
    {0},
};
