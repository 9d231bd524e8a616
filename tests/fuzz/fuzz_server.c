/* Messages to the server: through a session's gate into a game that ticks. A real client reads the
 * answers, and must find nothing wrong with them. */
#include "protocol/wire/records.h"
#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/script.h"
#include "tests/fuzz/yard.h"

enum { IN_SURVIVAL = 1, OWN_HELLO = 2, TICKS_MAX = 60 };

bool fuzz_one(Bytes input) {
    Reader script = {input};
    uint64_t flags = read_number(&script, 1);
    Rig *rig = yard_shared();
    rig_do(rig, "mode ada %s", flags & IN_SURVIVAL ? "survival" : "creative");
    rig_do(rig, "tp ada 0.5 4 3.5");
    Actor *ada = rig_connect(rig, "ada", "ada");
    Step step = {0};
    if (flags & OWN_HELLO) {
        outbox_take(&ada->client->link.outbox, CHANNEL_CONTROL, SIZE_MAX);
    } else {
        step.last_request = HAMLET_JOIN_REQUEST;
        rig_ticks(rig, 1);
    }
    for (int ticks = 0; script_next(&script, &step); ticks += step.ticks) {
        if (!ada->session->ended) {
            session_receive(ada->session, step.channel, buffer_bytes(&step.packet));
            rig_ticks(rig, ticks < TICKS_MAX ? step.ticks : 0);
        }
    }
    rig_ticks(rig, 1);
    ARRAY_EACH (i, &ada->events) {
        const HamletEvent *event = &ada->events.items[i];
        assert_false(!event->name[0] && strcmp(event->text, YARD_ALARM) == 0);
    }
    bool accepted = !ada->session->ended;
    actor_leave(ada);
    return accepted;
}

static Message action(const Actor *ada, MessageType type, BlockPos cell) {
    HamletAim aim = {XYZ(cell), HAMLET_ANY_FACE};
    assert_true(hamlet_aim_at(ada->client, &aim, type == MESSAGE_PLACE));
    Look look = look_of_degrees(aim.yaw, aim.pitch);
    return (Message){
        type, .action = {look.yaw, look.pitch, XYZ(cell), aim.face, block_id("cobblestone")}};
}

/* In both modes, and once more as raw bytes. The story ends with a message of no type. */
static void add_story(Seeds *seeds, const Message *story) {
    Buffer fields = {0}, raw = {0}, packet = {0};
    for (int i = 0; story[i].type; i++) {
        Message message = story[i];
        script_add(&fields, message, 2);
        message.request = HAMLET_JOIN_REQUEST + 1 + i;
        packet.size = 0;
        message_encode(&message, &packet);
        script_add_raw(&raw, message_spec(message.type)->channel, buffer_bytes(&packet));
    }
    seeds_add(seeds, 0, buffer_bytes(&fields));
    seeds_add(seeds, IN_SURVIVAL, buffer_bytes(&fields));
    seeds_add(seeds, 0, buffer_bytes(&raw));
    buffer_free(&fields);
    buffer_free(&raw);
    buffer_free(&packet);
}

#define STORY(...) add_story(seeds, (const Message[]){__VA_ARGS__, {0}})

void fuzz_seeds(Seeds *seeds) {
    Actor *ada = rig_join(yard_shared(), "ada");
    Buffer bytes = {0};
    for (int i = 0; i < 6; i++) {
        input_encode((SentInput){{HAMLET_BACK | HAMLET_JUMP, {(uint16_t)(i * 900)}}}, &bytes);
    }
    STORY({MESSAGE_VIEW, .view = {1, 1}}, {MESSAGE_INPUTS, .inputs = {1, buffer_bytes(&bytes)}},
          {MESSAGE_SYNC, .input = 6});
    STORY({MESSAGE_SELECT, .items = {3}}, action(ada, MESSAGE_PLACE, YARD_FREE_CELL),
          action(ada, MESSAGE_START_DIG, AT(0, 3, 5)), action(ada, MESSAGE_DIG, AT(0, 3, 5)));
    STORY({MESSAGE_SELECT}, action(ada, MESSAGE_HAMMER, YARD_TRIGGER),
          action(ada, MESSAGE_USE, YARD_TRIGGER), {MESSAGE_MOVE, .items = {1, -1, 2}});
    STORY(action(ada, MESSAGE_USE, YARD_CHEST), {MESSAGE_MOVE, .items = {2, 36, 1}},
          action(ada, MESSAGE_USE, YARD_FURNACE), {MESSAGE_MOVE, .items = {1, 39, 1}},
          {MESSAGE_CLOSE}, {MESSAGE_DROP, .items = {3, .count = 1}});
    STORY({MESSAGE_CRAFT, .items = {.count = 1, .name = "planks"}},
          {MESSAGE_ASK, .items = {.topic = "machine", .name = "coke_oven"}},
          {MESSAGE_ASK, .items = {.topic = "recipe", .name = "hammer"}},
          {MESSAGE_SAY, .chat = {.text = "good day"}});
    STORY({MESSAGE_ATTACK, .swing = {.target = 1 << 29, .tick = 40}},
          {MESSAGE_INTERACT, .swing = {.target = 1, .text = "Dolly"}}, {MESSAGE_DRAW},
          {MESSAGE_SHOOT, .swing.ticks = 5});
    static const uint8_t values[] = {3, 0, 'a', 'b', 'c', 5, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0};
    STORY({MESSAGE_SAY, .chat = {.text = "/form"}},
          {MESSAGE_ANSWER, .answer = {1, 4, 0, {values, sizeof values}}},
          {MESSAGE_SAY, .chat = {.text = "/menu"}}, {MESSAGE_ANSWER, .answer = {2, 1, 3}},
          {MESSAGE_ANSWER, .answer = {3, 1}}, {MESSAGE_DISMISS, .screen.opening = 2});
    bytes.size = 0;
    script_add(&bytes, (Message){MESSAGE_HELLO, .hello = {"ada"}}, 1);
    seeds_add(seeds, OWN_HELLO, buffer_bytes(&bytes));
    buffer_free(&bytes);
    actor_leave(ada);
}
