/* What a client asks of the server. */
#include <string.h>

#include "base/text.h"
#include "client/lib/client.h"

enum { DIG_SLACK_TICKS = 3 };

int64_t hamlet_set_view(HamletClient *client, int32_t block_radius, int32_t mesh_radius) {
    ViewMessage view = {block_radius, mesh_radius};
    if (MIN_OF(block_radius, mesh_radius) >= 0 &&
        MAX_OF(block_radius, mesh_radius) <= client->status.max_view) {
        cache_set_view(&client->cache, view);
        client_offer_view(client);
    }
    return send_request(client, (Message){MESSAGE_VIEW, .view = view});
}

int64_t hamlet_sync(HamletClient *client) {
    return send_request(client, (Message){MESSAGE_SYNC});
}

static int64_t send_line(HamletClient *client, MessageType type, const char *text) {
    Message message = {type};
    text_print(message.chat.text, sizeof message.chat.text, "%s", text);
    return strlen(text) <= CHAT_TEXT_MAX ? send_request(client, message) : 0;
}

int64_t hamlet_say(HamletClient *client, const char *text) {
    return send_line(client, MESSAGE_SAY, text_or_empty(text));
}

int64_t hamlet_complete(HamletClient *client, const char *line) {
    return send_line(client, MESSAGE_COMPLETE, text_or_empty(line));
}

/* Without a start, the server takes the whole time of the dig before the block goes. */
static bool dig_is_done(const HamletClient *client, BlockPos cell, BlockId block) {
    const Belongings *own = &client->belongings;
    const StartedDig *dig = &client->dig;
    int32_t yields,
        ticks = hamlet_dig_ticks(client, block, own->slots[own->selected].item, &yields);
    int64_t spent = MAX_OF(client->prediction.last - dig->input,
                           (client_now_ms(client) - dig->since_ms) / HAMLET_STEP_MS);
    return ticks == 0 || (ticks > 0 && dig->is_on && block_same(dig->cell, cell) &&
                          spent + DIG_SLACK_TICKS >= ticks);
}

/* Whether the action will change the cell as soon as it arrives, and into what. */
static bool outcome_of(const HamletClient *client, const Space *space, const Message *action,
                       BlockPos cell, BlockId *block) {
    const Block *present = block_in_world(cell) ? space_block(space, cell) : NULL;
    if (!present) {
        return false;
    }
    BlockId id = (BlockId)(present - space->blocks->items);
    *block = (BlockId)action->action.block;
    if (action->type == MESSAGE_PLACE) {
        return *block < space->blocks->count && present->replaceable &&
               !body_meets_block(client->prediction.motion.feet, PLAYER_BODY, cell,
                                 &space->blocks->items[*block]) &&
               !fauna_meets_block(&client->fauna, client_now_ms(client), cell,
                                  &space->blocks->items[*block]);
    }
    if (action->type == MESSAGE_USE) {
        *block = present->toggled;
        return *block != id;
    }
    return action->type == MESSAGE_DIG && dig_is_done(client, cell, id);
}

static int64_t act(HamletClient *client, MessageType type, const HamletAim *aim,
                   ActionMessage rest) {
    Look look = look_of_degrees(aim->yaw, aim->pitch);
    BlockPos cell = {aim->x, aim->y, aim->z};
    Message action = {type, .action = {look.yaw, look.pitch, cell.x, cell.y, cell.z, aim->face,
                                       rest.block, rest.item, rest.sneaking}};
    int64_t request = send_request(client, action);
    Prediction *prediction = &client->prediction;
    BlockOverride overrides[FORESEEN_MAX];
    Space space = client_space(client, overrides);
    BlockId outcome;
    if (request && outcome_of(client, &space, &action, cell, &outcome)) {
        foresight_add(&prediction->foresight, &space, cell, outcome, prediction->last, request);
        prediction->last_foreseen_request = request;
    }
    if (type == MESSAGE_START_DIG || type == MESSAGE_DIG) {
        client->dig =
            (StartedDig){cell, prediction->last, client_now_ms(client), type == MESSAGE_START_DIG};
    }
    return request;
}

int64_t hamlet_dig(HamletClient *client, const HamletAim *aim) {
    return act(client, MESSAGE_DIG, aim, (ActionMessage){0});
}

int64_t hamlet_hammer(HamletClient *client, const HamletAim *aim) {
    return act(client, MESSAGE_HAMMER, aim, (ActionMessage){0});
}

int64_t hamlet_hammer_sneaking(HamletClient *client, const HamletAim *aim) {
    return act(client, MESSAGE_HAMMER, aim, (ActionMessage){.sneaking = true});
}

int64_t hamlet_apply(HamletClient *client, const HamletAim *aim, int32_t item) {
    const ItemTable *items = &client->replica.items;
    HamletAim own = *aim;
    if (item >= 0 && (size_t)item < items->count && item_is_empty_bucket(&items->items[item])) {
        aim_at_water(client, &own);
    }
    return act(client, MESSAGE_APPLY, &own, (ActionMessage){.item = item});
}

int64_t hamlet_place(HamletClient *client, const HamletAim *aim, int32_t block) {
    return act(client, MESSAGE_PLACE, aim, (ActionMessage){.block = block});
}

int64_t hamlet_start_dig(HamletClient *client, const HamletAim *aim) {
    return act(client, MESSAGE_START_DIG, aim, (ActionMessage){0});
}

int64_t hamlet_use(HamletClient *client, const HamletAim *aim) {
    return act(client, MESSAGE_USE, aim, (ActionMessage){0});
}

int64_t hamlet_select(HamletClient *client, int32_t slot) {
    return send_request(client, (Message){MESSAGE_SELECT, .items = {slot}});
}

int64_t hamlet_move(HamletClient *client, int32_t from, int32_t to, int32_t count) {
    return send_request(client, (Message){MESSAGE_MOVE, .items = {from, to, count}});
}

int64_t hamlet_drop(HamletClient *client, int32_t slot, int32_t count) {
    return send_request(client, (Message){MESSAGE_DROP, .items = {slot, 0, count}});
}

int64_t hamlet_close_window(HamletClient *client) {
    return send_request(client, (Message){MESSAGE_CLOSE});
}

int64_t hamlet_eat(HamletClient *client, int32_t slot) {
    return send_request(client, (Message){MESSAGE_EAT, .items = {slot}});
}

int64_t hamlet_wear(HamletClient *client, int32_t slot) {
    return send_request(client, (Message){MESSAGE_WEAR, .items = {slot, -1}});
}

int64_t hamlet_take_off(HamletClient *client, int32_t part, int32_t slot) {
    return send_request(client, (Message){MESSAGE_WEAR, .items = {slot, part}});
}

static int64_t send_named(HamletClient *client, MessageType type, const char *topic,
                          const char *name, int32_t count) {
    Message message = {type, .items = {.count = count}};
    text_print(message.items.topic, sizeof message.items.topic, "%s", topic);
    text_print(message.items.name, sizeof message.items.name, "%s", name);
    return MAX_OF(strlen(topic), strlen(name)) < sizeof(ShortText) ? send_request(client, message)
                                                                   : 0;
}

int64_t hamlet_craft(HamletClient *client, const char *recipe, int32_t times) {
    return send_named(client, MESSAGE_CRAFT, "", text_or_empty(recipe), times);
}

int64_t hamlet_ask(HamletClient *client, const char *topic, const char *name) {
    return send_named(client, MESSAGE_ASK, text_or_empty(topic), text_or_empty(name), 0);
}

const char *hamlet_answer(const HamletClient *client, int64_t request) {
    for (size_t i = 0; i < HAMLET_ANSWERS_KEPT; i++) {
        if (client->answers[i].json && client->answers[i].request == request) {
            return client->answers[i].json;
        }
    }
    return "";
}

/* The greeting is still waiting for the handshake, and another takes its place. */
static bool greet_again(HamletClient *client, const char *claim, Language language) {
    Transfer *transfer = &client->transfer;
    Message greeting = {claim ? MESSAGE_CLAIM : MESSAGE_HELLO, HAMLET_JOIN_REQUEST,
                        .hello.features = FEATURES_KNOWN};
    HelloMessage *hello = &greeting.hello;
    memcpy(hello->name, transfer->name, sizeof hello->name);
    text_print(hello->claim, sizeof hello->claim, "%s", text_or_empty(claim));
    text_print(hello->language, sizeof hello->language, "%s", language.text);
    Error unused;
    if (!message_check(&greeting, &unused) || client->last_request != HAMLET_JOIN_REQUEST ||
        handshake_done(&client->link.handshake) ||
        outbox_take(&client->link.outbox, CHANNEL_CONTROL, SIZE_MAX).size == 0) {
        return false;
    }
    outbox_send(&client->link.outbox, &greeting);
    memcpy(transfer->claim, hello->claim, sizeof transfer->claim);
    transfer->language = language;
    return true;
}

int32_t hamlet_claim(HamletClient *client, const char *code) {
    return greet_again(client, text_or_empty(code), client->transfer.language);
}

int32_t hamlet_set_language(HamletClient *client, const char *language) {
    Language parsed;
    return language_parse(text_or_empty(language), &parsed) &&
           greet_again(client, client->transfer.claim[0] ? client->transfer.claim : NULL, parsed);
}
