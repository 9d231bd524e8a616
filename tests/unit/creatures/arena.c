#include "tests/unit/creatures/arena.h"

Rig *arena_start(const char *flags) {
    char all[200];
    text_print(all, sizeof all, SURVIVAL "--creatures false %s", flags);
    return rig_start(all, "creatures/dummy.yaml",
                     "model: zombie\nsize: [0.6, 1.8]\nhealth: 255\nspeed: [1, 2]\n"
                     "behaviours: [wander]\n",
                     NULL);
}

Actor *arena_join(Rig *rig, const char *name) {
    Actor *actor = rig_connect(rig, name, name);
    actor_keep_rig_time(actor);
    assert_done(actor_await(actor, HAMLET_JOIN_REQUEST));
    actor_view(actor, 2, 0);
    actor_stand(actor, AT(0, 4, 0));
    return actor;
}

static Vector on_ground(double x, double z) {
    return (Vector){{(int64_t)(x * UNIT), 4 * UNIT, (int64_t)(z * UNIT)}};
}

Creature *arena_add(Rig *rig, const char *kind, double x, double z) {
    Creature *creature = creature_add(
        rig->sim, creature_kind_named(&rig->sim->content->creatures, kind), 0, on_ground(x, z));
    assert_true(creature->is_active);
    creature->think_tick = UINT64_MAX;
    return creature;
}

void arena_move(Rig *rig, Creature *creature, double x, double z) {
    creature->entity.motion = (Motion){on_ground(x, z), .on_ground = true};
    creature->think_tick = UINT64_MAX;
    creature->is_still = true;
    creature_moved(rig->sim, creature);
}

HamletCreature arena_seen(const Actor *actor, uint32_t id) {
    static HamletCreature all[1024];
    int32_t count = hamlet_creatures(actor->client, all, COUNT_OF(all));
    assert_in_range(count, 0, COUNT_OF(all));
    for (int32_t i = 0; i < count; i++) {
        if (all[i].id == (int32_t)id) {
            return all[i];
        }
    }
    return (HamletCreature){0};
}
