/* Lines about creatures. As with blocks, the bot aims as well as it can and sends the request in
 * any case. */
#include <string.h>

#include "base/numbers.h"
#include "client/bot/hands.h"
#include "client/bot/lines.h"
#include "protocol/voxel/coords.h"

enum { CREATURES_MAX = 4096, ENTITIES_MAX = 256 };
/* Longer than the library shows creatures late. */
enum { SETTLE_MS = 200, SETTLE_ROUNDS_MAX = 10 };

typedef struct {
    HamletCreature *items; /* the caller frees them */
    int32_t count;
} Creatures;

static Creatures creatures_now(const Bot *bot) {
    HamletCreature *items = memory_zeroed(CREATURES_MAX, sizeof *items);
    int32_t count = hamlet_creatures(bot->client, items, CREATURES_MAX);
    return (Creatures){items, MIN_OF(count, CREATURES_MAX)};
}

static void pause_for(Bot *bot, uint64_t duration_ms) {
    for (uint64_t end_ms = bot_now_ms(bot) + duration_ms;
         bot_now_ms(bot) < end_ms && !bot->closed;) {
        bot_wait(bot, -1);
    }
}

/* A crowd takes several packets. */
static json_t *await_creatures(Bot *bot) {
    json_t *failed = bot_sync(bot);
    for (int32_t round = 0, before = -1;
         !failed && round < SETTLE_ROUNDS_MAX && hamlet_creatures(bot->client, NULL, 0) > before;
         round++) {
        before = hamlet_creatures(bot->client, NULL, 0);
        pause_for(bot, SETTLE_MS);
    }
    return failed;
}

static int by_id(const void *a, const void *b) {
    return COMPARE(((const HamletCreature *)a)->id, ((const HamletCreature *)b)->id);
}

static const char *unless_empty(const char *text) {
    return *text ? text : NULL;
}

static json_t *describe(const Bot *bot, const HamletCreature *it) {
    HamletCreatureKind kind;
    hamlet_creature_kind(bot->client, it->kind, &kind);
    return json_pack(
        "{s:i,s:s,s:[f,f,f],s:i,s:s*,s:s*,s:o*,s:o*,s:o*}", "id", it->id, "kind", kind.name, "pos",
        it->feet[0], it->feet[1], it->feet[2], "health", it->health, "variant",
        unless_empty(hamlet_variant_name(bot->client, it->kind, it->variant)), "name",
        unless_empty(it->name), "young", it->flags & HAMLET_YOUNG ? json_true() : NULL, "shorn",
        it->flags & HAMLET_SHORN ? json_true() : NULL, "led", it->leader ? json_true() : NULL);
}

static json_t *run_entities(Bot *bot, const Arguments *given) {
    json_t *failed = await_creatures(bot);
    if (failed) {
        return failed;
    }
    Creatures all = creatures_now(bot);
    qsort(all.items, (size_t)all.count, sizeof *all.items, by_id);
    json_t *found = memory_checked(json_array());
    for (const HamletCreature *it = all.items; it < all.items + all.count; it++) {
        double east = it->feet[0] - given->decimal[0], south = it->feet[2] - given->decimal[1];
        bool is_wanted = !*given->text[2] ||
                         east * east + south * south <= given->decimal[2] * given->decimal[2];
        if (is_wanted && !(it->flags & HAMLET_DYING)) {
            list_add(found, describe(bot, it));
        }
    }
    free(all.items);
    return success(json_pack("{s:o}", "entities", found));
}

/* Finds the middle of a creature or a player, given by its id or the player's name. */
static bool locate(const Bot *bot, const char *word, int32_t *id, double middle[3]) {
    int64_t number;
    Error unused;
    *id = text_to_integer(word, 0, INT32_MAX, &number, &unused) ? (int32_t)number : 0;
    Creatures all = creatures_now(bot);
    bool is_found = false;
    for (const HamletCreature *it = all.items; it < all.items + all.count; it++) {
        HamletCreatureKind kind;
        if (it->id == *id && hamlet_creature_kind(bot->client, it->kind, &kind)) {
            memcpy(middle, it->feet, sizeof it->feet);
            middle[1] += kind.height / (it->flags & HAMLET_YOUNG ? 4 : 2);
            is_found = true;
        }
    }
    free(all.items);
    HamletEntity others[ENTITIES_MAX];
    int32_t count = hamlet_entities(bot->client, others, ENTITIES_MAX);
    for (const HamletEntity *it = others; it < others + MIN_OF(count, ENTITIES_MAX); it++) {
        if (!is_found && it->kind == HAMLET_PLAYER &&
            (it->id == *id || text_same_ignoring_case(it->name, word))) {
            *id = it->id;
            memcpy(middle, it->feet, sizeof it->feet);
            middle[1] += 1;
            is_found = true;
        }
    }
    return is_found;
}

/* If it cannot be hit, what the bot knows may be out of date. A failure to learn more shows again
 * in the request that follows. */
static HamletTarget target_named(Bot *bot, const char *word) {
    HamletTarget target = {0};
    double middle[3];
    if (!locate(bot, word, &target.id, middle) || !hamlet_target_at(bot->client, &target)) {
        json_decref(bot_sync(bot));
        locate(bot, word, &target.id, middle);
        hamlet_target_at(bot->client, &target);
    }
    return target;
}

static json_t *outcome(Bot *bot, int64_t request) {
    return request || bot->closed ? plain_outcome(bot, request)
                                  : failure("no_use", "this server has no creatures");
}

static json_t *run_attack(Bot *bot, const Arguments *given) {
    HamletTarget target = target_named(bot, given->text[0]);
    return outcome(bot, hamlet_attack(bot->client, &target));
}

static json_t *run_interact(Bot *bot, const Arguments *given) {
    const char *name = given->text[1];
    if (strlen(name) > HAMLET_NAME_BYTES || !text_is_printable(name, strlen(name))) {
        return failure("bad_text", "a name is up to %d bytes of UTF-8, without control characters",
                       HAMLET_NAME_BYTES);
    }
    HamletTarget target = target_named(bot, given->text[0]);
    return outcome(bot, hamlet_interact(bot->client, &target, name));
}

static void hold_bow(Bot *bot) {
    HamletStack stack;
    bool has_one = hamlet_item_has_tag(bot->client, bot_held_item(bot), "bows");
    for (int32_t slot = 0; slot < HAMLET_INVENTORY_SLOTS && !has_one; slot++) {
        has_one = hamlet_slot(bot->client, slot, &stack) &&
                  hamlet_item_has_tag(bot->client, stack.item, "bows");
        bot_hold_slot(bot, has_one ? slot : -1);
    }
}

static json_t *run_shoot(Bot *bot, const Arguments *given) {
    int64_t x = 0;
    Error error = {"too few arguments"};
    if (*given->text[1] &&
        !(*given->text[2] && text_to_fixed(given->text[0], 1000, WORLD_EDGE, &x, &error))) {
        return failure("usage", "%s; usage: shoot ID|X Y Z", error.message);
    }
    double point[3] = {(double)x / 1000, given->decimal[1], given->decimal[2]}, yaw, pitch;
    hold_bow(bot);
    json_t *reply = outcome(bot, hamlet_draw_bow(bot->client));
    if (!json_is_true(json_object_get(reply, "ok"))) {
        return reply;
    }
    json_decref(reply);
    pause_for(bot, HAMLET_DRAW_MS_MAX);
    int32_t id;
    if (!*given->text[1] && !locate(bot, given->text[0], &id, point)) {
        json_decref(bot_await(bot, hamlet_shoot(bot->client, 0, 0, 0)));
        return failure("not_visible", "the bot sees no %.80s", given->text[0]);
    }
    hamlet_aim_arrow(bot->client, point, &yaw, &pitch);
    return outcome(bot, hamlet_shoot(bot->client, yaw, pitch, HAMLET_DRAW_MS_MAX));
}

const Line creature_lines[] = {
    {"entities", "[X Z RADIUS]", "?ddd", run_entities, "The creatures nearby, from its own copy"},
    {"attack", "ID|PLAYER", "t", run_attack, "Strike with what is in hand"},
    {"interact", "ID [NAME]", "t?r", run_interact, "Use what is in hand on a creature, or trade"},
    {"shoot", "ID|X Y Z", "t?dd", run_shoot, "Draw a bow fully, and shoot at that"},
    {0},
};
