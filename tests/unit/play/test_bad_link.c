/* An honest player who builds and digs while running about, at 200 ms round trip with 5% loss. */
#include "tests/unit/play/rig.h"

enum { ONE_WAY_TICKS = 2, RESEND_TICKS = 6, LOSS_PERCENT = 5 };

typedef struct {
    uint64_t tick;
    Buffer bytes;
} Packet;

/* One channel in one direction. A lost reliable packet comes again, and holds up those behind it.
 */
typedef ARRAY(Packet) Lane;

typedef struct {
    Rig *rig;
    Actor *actor;
    Lane up[CHANNEL_COUNT], down[CHANNEL_COUNT];
    uint64_t random;
    int refusals, changes;
} Path;

static void depart(Path *path, Lane *lane, Outbox *outbox, Channel channel) {
    Bytes bytes = outbox_take(outbox, channel, SIZE_MAX);
    Packet packet = {path->rig->game->tick + ONE_WAY_TICKS};
    for (int wait = RESEND_TICKS; bytes.size && random_below(&path->random, 100) < LOSS_PERCENT;
         wait *= 2) {
        packet.tick += (uint64_t)wait;
        bytes.size = channel == CHANNEL_MOTION ? 0 : bytes.size;
    }
    if (bytes.size) {
        buffer_append(&packet.bytes, bytes.data, bytes.size);
        ARRAY_PUSH(lane, packet);
    }
}

/* False if nothing is due. The caller frees the bytes. */
static bool arrive(const Path *path, Lane *lane, Buffer *bytes) {
    if (lane->count == 0 || lane->items[0].tick > path->rig->game->tick) {
        return false;
    }
    *bytes = lane->items[0].bytes;
    memmove(lane->items, lane->items + 1, --lane->count * sizeof(Packet));
    return true;
}

static void pass_tick(Path *path) {
    Session *session = path->actor->session;
    Link *link = &path->actor->client->link;
    for (Channel channel = 0; channel < CHANNEL_COUNT; channel++) {
        depart(path, &path->up[channel], &link->outbox, channel);
        for (Buffer bytes; arrive(path, &path->up[channel], &bytes); buffer_free(&bytes)) {
            session_receive(session, channel, buffer_bytes(&bytes));
        }
    }
    rig_ticks(path->rig, 1);
    session_fill(session, WIDE_OPEN);
    for (Channel channel = 0; channel < CHANNEL_COUNT; channel++) {
        depart(path, &path->down[channel], &session->outbox, channel);
        for (Buffer bytes; arrive(path, &path->down[channel], &bytes); buffer_free(&bytes)) {
            Error error;
            ASSERT_OK(inbox_receive(&link->inbox, channel, buffer_bytes(&bytes), &error), &error);
        }
    }
    for (HamletEvent event; hamlet_next_event(path->actor->client, &event);) {
        path->changes += event.saving;
        if (event.type == HAMLET_VERDICT && event.name[0]) {
            print_message("%s\n", event.text);
            path->refusals++;
        }
    }
}

/* Whatever the player's screen shows to be possible, close to the feet where it matters most. */
static void edit_nearby(Path *path, double yaw) {
    HamletClient *client = path->actor->client;
    HamletAim aim = {.yaw = yaw, .pitch = -30 - random_below(&path->random, 60)};
    if (!hamlet_aim_along(client, &aim)) {
        return;
    }
    BlockOverride overrides[FORESEEN_MAX];
    Space space = client_space(client, overrides);
    BlockPos hit = {aim.x, aim.y, aim.z}, cell = block_plus(hit, face_steps[aim.face]);
    BlockId block = block_id(random_below(&path->random, 2) ? "planks" : "planks_slab");
    if (random_below(&path->random, 2) && hit.y > 1) {
        hamlet_dig(client, &aim);
    } else if (space_block(&space, cell)->replaceable &&
               !body_meets_block(client->prediction.motion.feet, cell,
                                 &space.blocks->items[block])) {
        hamlet_place(client, &(HamletAim){XYZ(cell), aim.face, aim.yaw, aim.pitch}, block);
    }
}

TEST(an_honest_player_is_never_corrected_or_refused) {
    for (uint64_t seed = 1; seed <= 4; seed++) {
        print_message("seed %d\n", (int)seed);
        Rig *rig = rig_start(FLAT, NULL);
        Path path = {rig, rig_join(rig, "ada"), .random = seed};
        actor_view(path.actor, 2, 0);
        rig->actors[0] = NULL; /* its bytes are carried here */
        double yaw = 0;
        for (int tick = 0; tick < 2400; tick++) {
            yaw += tick % 25 ? 0 : random_below(&path.random, 180);
            hamlet_step(path.actor->client,
                        HAMLET_FORWARD | (tick % 40 < 25 ? HAMLET_JUMP : HAMLET_SPRINT), yaw, 0);
            if (tick % 5 == 0) {
                edit_nearby(&path, yaw);
            }
            pass_tick(&path);
        }
        assert_int_equal(path.refusals, 0);
        assert_int_equal(path.actor->client->prediction.corrections, 0);
        assert_true(path.changes > 200);
        for (int i = 0; i < 2 * CHANNEL_COUNT; i++) {
            Lane *lane = i < CHANNEL_COUNT ? &path.up[i] : &path.down[i - CHANNEL_COUNT];
            ARRAY_EACH (at, lane) {
                buffer_free(&lane->items[at].bytes);
            }
            ARRAY_FREE(lane);
        }
        actor_leave(path.actor);
        rig_finish(rig);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_honest_player_is_never_corrected_or_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
