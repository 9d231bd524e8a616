#include "tests/fuzz/yard.h"

enum { USES_MAX = 300 };

Rig *yard_start(void) {
    static const char *const works[] = {
        "fill -1 4 -1 1 6 1 coke_brick",
        "setblock 2 4 3 chest",
        "setblock -2 4 3 furnace",
        "setblock 2 5 4 hopper",
        "setblock -2 4 5 glass",
        "setblock 3 4 5 conveyor",
        "setblock 4 3 3 water",
        "give ada hammer",
        "give ada coal 40",
        "give ada log 20",
        "give ada cobblestone 60",
    };
    Rig *rig = rig_start(FLAT "--max-view 2", NULL);
    Actor *ada = rig_join(rig, "ada");
    for (size_t i = 0; i < COUNT_OF(works); i++) {
        rig_do(rig, "%s", works[i]);
    }
    actor_stand(ada, YARD_FEET);
    assert_string_equal(actor_hammer(ada, YARD_TRIGGER, FACE_SOUTH), "");
    assert_string_equal(actor_await(ada, hamlet_drop(ada->client, 3, 1)), "");
    actor_leave(ada);
    rig_settle(rig);
    return rig;
}

static Rig *shared;

static void finish_shared(void) {
    rig_finish(shared);
}

Rig *yard_shared(void) {
    static int uses;
    if (uses++ % USES_MAX == 0) {
        if (shared) {
            finish_shared();
        } else {
            assert_int_equal(atexit(finish_shared), 0);
        }
        shared = yard_start();
    }
    return shared;
}
