/* One player of a swarm, who wanders and edits a block once a second. */
#include "client/bot/swarm.h"

#include <string.h>

#include "client/bot/walking.h"
#include "protocol/voxel/coords.h"

enum { VIEW_RADIUS = 6, STEPS_PER_EDIT = 20, STEPS_PER_TURN = 60, LOOKS_TRIED = 8 };
/* How often one looks at its socket while it waits for an answer, and while others join. */
enum { WAITING_TURN_MS = 10, IDLE_TURN_MS = 200 };

static double random_yaw(Member *member) {
    return (double)(next_random(&member->random) % 360);
}

/* Behind the player, who so does not fall into what it digs. */
static int64_t send_edit(Member *member) {
    for (int i = 0; i < LOOKS_TRIED; i++) {
        HamletAim aim = {.yaw = member->yaw + 120 + random_yaw(member) / 3, .pitch = -25.0 - 8 * i};
        if (!hamlet_aim_along(member->client, &aim)) {
            continue;
        }
        member->digs_next = !member->digs_next;
        HamletStatus status;
        hamlet_status(member->client, &status);
        if (member->digs_next || status.mode != HAMLET_CREATIVE) {
            return hamlet_dig(member->client, &aim);
        }
        BlockPos step = face_steps[aim.face];
        aim = (HamletAim){aim.x + step.x, aim.y + step.y, aim.z + step.z,
                          aim.face,       aim.yaw,        aim.pitch};
        return hamlet_place(member->client, &aim, hamlet_block_named(member->client, "planks"));
    }
    return 0;
}

static void take_step(Member *member, Tally *tally) {
    if (member->steps % STEPS_PER_TURN == 0) {
        member->yaw = random_yaw(member);
    }
    HamletMotion motion;
    hamlet_motion(member->client, &motion);
    hamlet_step(member->client, HAMLET_FORWARD | jump_if_needed(&motion, WALKING_SPEED),
                member->yaw, 0);
    if (++member->steps % STEPS_PER_EDIT == 0 && !member->edit) {
        member->edit = send_edit(member);
        member->edit_sent_ms = now_ms();
        tally->edits_waiting += member->edit != 0;
    }
}

static void end_edit(Member *member, Tally *tally) {
    tally->edits_waiting -= member->edit != 0;
    member->edit = 0;
}

static void take_event(Member *member, const HamletEvent *event, Tally *tally) {
    if (member->edit && event->type == HAMLET_SAVED && event->request >= member->edit) {
        uint64_t took_ms = now_ms() - member->edit_sent_ms;
        tally->edits_by_ms[MIN_OF(took_ms, EDIT_MS_MAX)]++;
        tally->edits++;
        end_edit(member, tally);
    } else if (event->type == HAMLET_VERDICT && event->request == member->edit && !event->saving) {
        tally->edits_cancelled += strcmp(event->name, "cancelled") == 0;
        end_edit(member, tally);
    }
}

static void begin_playing(Member *member, Tally *tally) {
    HamletStatus status;
    hamlet_status(member->client, &status);
    hamlet_set_view(member->client, MIN_OF(VIEW_RADIUS, status.max_view), 0);
    member->joined = true;
    member->yaw = random_yaw(member);
    member->steps = next_random(&member->random) % STEPS_PER_EDIT; /* not all edit at once */
    tally->joined++;
}

static void receive(Member *member, Tally *tally) {
    int32_t state = hamlet_poll(member->client, 0);
    for (HamletEvent event; hamlet_next_event(member->client, &event);) {
        take_event(member, &event, tally);
    }
    if (state == HAMLET_PLAYING && !member->joined) {
        begin_playing(member, tally);
    } else if (state == HAMLET_CLOSED && !member->closed) {
        member->closed = true;
        *(member->joined ? &tally->dropped : &tally->refused) += 1;
        end_edit(member, tally);
    }
}

void member_take_turn(Member *member, uint64_t now, bool playing, Tally *tally) {
    if (now >= member->next_step_ms) {
        /* Steps that were missed are made up, as a real client's would be. */
        member->next_step_ms = MAX_OF(member->next_step_ms + HAMLET_STEP_MS, now - 500);
        if (playing && member->joined) {
            take_step(member, tally);
        }
    }
    receive(member, tally);
    uint64_t next_ms = now + (member->edit || !member->joined ? WAITING_TURN_MS : IDLE_TURN_MS);
    member->next_turn_ms = playing ? MIN_OF(member->next_step_ms, next_ms) : next_ms;
}
