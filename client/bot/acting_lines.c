/* Lines that move the player or act on blocks. The bot judges nothing: it aims as well as it can,
 * and sends the action in any case. */

#include <string.h>

#include "client/bot/hands.h"
#include "client/bot/lines.h"
#include "client/bot/walking.h"
#include "protocol/voxel/cell_data.h"
#include "protocol/voxel/coords.h"

static json_t *run_walk(Bot *bot, const Arguments *given) {
    json_t *failed = bot_walk(bot, given->decimal[0], given->decimal[1], false);
    return failed ? failed : run_where(bot, given);
}

static json_t *run_sneak(Bot *bot, const Arguments *given) {
    json_t *failed = bot_walk(bot, given->decimal[0], given->decimal[1], true);
    return failed ? failed : run_where(bot, given);
}

static json_t *run_fly(Bot *bot, const Arguments *given) {
    json_t *failed = bot_fly(bot, given->decimal[0]);
    return failed ? failed : run_where(bot, given);
}

static json_t *run_land(Bot *bot, const Arguments *given) {
    json_t *failed = bot_land(bot);
    return failed ? failed : run_where(bot, given);
}

static HamletAim aim_at(Bot *bot, const Arguments *given, int32_t face, bool placing) {
    HamletAim aim = {given->whole[0], given->whole[1], given->whole[2], face};
    hamlet_aim_at(bot->client, &aim, placing);
    return aim;
}

static json_t *run_dig(Bot *bot, const Arguments *given) {
    bot_hold_tool_for(bot, given->whole[0], given->whole[1], given->whole[2]);
    HamletAim aim = aim_at(bot, given, HAMLET_ANY_FACE, false);
    return plain_outcome(bot, hamlet_dig(bot->client, &aim));
}

static json_t *run_place(Bot *bot, const Arguments *given) {
    int32_t block = hamlet_block_named(bot->client, given->text[3]);
    if (block < 0) {
        return failure("unknown_block", "this server has no block \"%.80s\"", given->text[3]);
    }
    const char *name = hamlet_block_name(bot->client, block);
    if (text_starts_with(name, "wall_")) { /* which the item for a floor places too */
        char *floor = text_copy_part(name + strlen("wall_"), strcspn(name, "[") - strlen("wall_"));
        bot_hold_item(bot, hamlet_item_named(bot->client, floor));
        free(floor);
    }
    bot_hold_item(bot, hamlet_block_item(bot->client, block));
    HamletAim aim = aim_at(bot, given, HAMLET_ANY_FACE, true);
    return plain_outcome(bot, hamlet_place(bot->client, &aim, block));
}

static json_t *run_hammer(Bot *bot, const Arguments *given) {
    int face;
    Error error;
    if (!text_to_choice(given->text[3], face_names, &face, &error)) {
        return failure("usage", "FACE: %s", error.message);
    }
    bool sneaks = *given->text[4];
    if (sneaks && !text_same_ignoring_case(given->text[4], "sneak")) {
        return failure("usage", "wanted sneak or nothing, got \"%.80s\"", given->text[4]);
    }
    bot_hold_hammer(bot);
    HamletAim aim = aim_at(bot, given, face, false);
    json_t *failed =
        bot_await(bot, (sneaks ? hamlet_hammer_sneaking : hamlet_hammer)(bot->client, &aim));
    return failed ? failed : success(json_pack("{s:s}", bot->verdict.text, bot->verdict.detail));
}

static json_t *run_apply(Bot *bot, const Arguments *given) {
    int32_t item = bot_held_item(bot);
    HamletBlock there;
    hamlet_block_properties(
        bot->client, hamlet_block(bot->client, given->whole[0], given->whole[1], given->whole[2]),
        &there);
    HamletAim aim = aim_at(bot, given, HAMLET_ANY_FACE, there.replaceable);
    return plain_outcome(bot, hamlet_apply(bot->client, &aim, item));
}

/* No block is below the world. */
static json_t *run_wield(Bot *bot, const Arguments *given) {
    (void)given;
    int64_t request = hamlet_apply(bot->client, &(HamletAim){.y = -1}, bot_held_item(bot));
    return plain_outcome(bot, request);
}

/* Replies with the window if one opened there, or else with the block as it is now. */
static json_t *run_use(Bot *bot, const Arguments *given) {
    HamletAim aim = aim_at(bot, given, HAMLET_ANY_FACE, false);
    json_t *failed = bot_await(bot, hamlet_use(bot->client, &aim));
    if (failed || !bot->verdict.saving) {
        return failed ? failed : run_window(bot, given);
    }
    return success(
        json_pack("{s:s?}", "block", hamlet_block_name(bot->client, bot->verdict.block)));
}

static json_t *run_say(Bot *bot, const Arguments *given) {
    int64_t request = hamlet_say(bot->client, given->text[0]);
    return request
               ? plain_outcome(bot, request)
               : failure("bad_text", "chat is 1 to 256 bytes of UTF-8, without control characters");
}

/* A JSON string can hold line breaks, or nothing. Any other text is taken as it is. */
static json_t *write_sign(Bot *bot, const Arguments *given) {
    json_t *quoted = json_loads(given->text[3], JSON_DECODE_ANY, NULL);
    const char *text = json_is_string(quoted) ? json_string_value(quoted) : given->text[3];
    bool is_valid = sign_text_is_valid(bytes_of_text(text));
    HamletAim aim = aim_at(bot, given, HAMLET_ANY_FACE, false);
    int64_t request = hamlet_write_sign(bot->client, &aim, text);
    json_decref(quoted);
    return request    ? bot_await(bot, request)
           : is_valid ? failure("no_sign", "this server has no signs")
                      : failure("bad_text", SIGN_TEXT_RULE);
}

static json_t *run_sign(Bot *bot, const Arguments *given) {
    const int32_t x = given->whole[0], y = given->whole[1], z = given->whole[2];
    json_t *failed = bot_sync(bot);
    failed = failed || !*given->text[3] ? failed : write_sign(bot, given);
    HamletSign sign;
    if (failed || hamlet_sign(bot->client, x, y, z, &sign)) {
        return failed ? failed : success(json_pack("{s:s}", "text", sign.text));
    }
    return hamlet_block(bot->client, x, y, z) < 0
               ? failure("not_loaded", "%d %d %d is outside the view", x, y, z)
               : failure("no_sign", "there is no sign at %d %d %d", x, y, z);
}

const Line acting_lines[] = {
    {"walk", "X Z", "dd", run_walk, "Go straight there, jumping and climbing as needed"},
    {"sneak", "X Z", "dd", run_sneak, "Go there slowly, with no jump and over no edge"},
    {"fly", "Y", "d", run_fly, "In creative, fly to that height and stay aloft"},
    {"land", "", "", run_land, "Stop flying"},
    {"dig", "X Y Z", "www", run_dig, "Dig a block, with the best tool at hand"},
    {"place", "X Y Z BLOCK", "wwwr", run_place, "Place a block"},
    {"hammer", "X Y Z FACE [sneak]", "wwwt?t", run_hammer,
     "Form a machine, switch a port or turn a block"},
    {"apply", "X Y Z", "www", run_apply, "Use the item in hand there: a hoe, seeds, a bucket"},
    {"wield", "", "", run_wield, "Use the item in hand on nothing, for a mod"},
    {"use", "X Y Z", "www", run_use, "Use a block; the same as open"},
    {"open", "X Y Z", "www", run_use, "Open a window, a door or a grave, or take a bed"},
    {"sign", "X Y Z [TEXT]", "www?r", run_sign, "Read a sign, or write it"},
    {"say", "TEXT", "r", run_say, "Chat"},
    {0},
};
