#include "server/game/creatures/wounds.h"

#include "server/access/areas.h"
#include "server/access/border.h"
#include "server/access/history.h"
#include "server/game/creatures/creatures.h"
#include "server/game/creatures/walking.h"
#include "server/game/items/ground.h"
#include "server/sim/commits.h"

enum {
    FRIGHT_TICKS = 8 * TICKS_PER_SECOND,
    REEL_TICKS = 6,
    PUSH_SPEED = 2000,
    PUSH_RISE = 1400, /* lifts it less than half a block */
    HERD_REACH = 8 * UNIT,
};

static bool is_fair_game(const Creature *creature) {
    return kind_is_monster(creature->kind) && !creature->state.name[0];
}

bool creature_allows(const Sim *sim, const Creature *creature, const Account *account,
                     Verdict *refusal) {
    if (is_fair_game(creature)) {
        return true;
    }
    BlockPos cell = creature_cell(creature);
    cell.y = MIN_OF(cell.y, CHUNK_HEIGHT - 1);
    Verdict allowed = areas_check_block(sim, account, cell, RIGHT_BUILD);
    if (allowed.error[0]) {
        *refusal = allowed;
        return false;
    }
    if (!areas_let_build(sim, account, creature->state.home)) {
        return REFUSE(refusal, "protected", "the %s is at home in an area where you may not build",
                      creature->kind->name);
    }
    return border_check(sim, cell, refusal) && creature_can_be_kept(sim, creature, refusal) &&
           (!world_is_set_aside(sim->world, creature->entity.chunk) ||
            REFUSE(refusal, "protected", "the land here is damaged, so nothing in it can change"));
}

void creature_alarm(const Sim *sim, Creature *creature, Vector threat) {
    if (kind_does(creature->kind, DOES_FLEE)) {
        if (sim->tick >= creature->calm_tick) {
            creature->think_tick = 0;
        }
        creature->threat = threat;
        creature->calm_tick = sim->tick + FRIGHT_TICKS;
    }
}

/* Lays the items on the ground under it, as the cause's doing. Its chunk is loaded. */
static void creature_drop(Sim *sim, const Creature *creature, Cause cause, ItemId item, int count) {
    Stack stack = {item, (uint16_t)count};
    if (count && !world_is_set_aside(sim->world, creature->entity.chunk)) {
        history_note_ground(sim, cause, ground_drop(sim, creature_cell(creature), stack), stack,
                            -count);
    }
}

HistoryEntry creature_history_entry(const Sim *sim, Creature *creature, DeedKind kind) {
    if (!creature->state.serial) {
        creature->state.serial = sim->tick << 32 | creature->entity.id;
    }
    BlockPos cell = creature_cell(creature);
    cell.y = CLAMP(cell.y, 0, CHUNK_HEIGHT - 1);
    return (HistoryEntry){
        .block = cell, .kind = HISTORY_CREATURE, .deed = {kind, creature_row(creature)}};
}

static void choose_drops(Sim *sim, const Creature *creature, Cause cause, EventDrops *drops) {
    _Static_assert(CREATURE_DROPS_MAX + 2 <= EVENT_DROPS_MAX, "there is also a lead and a fleece");
    const Account *killer = account_by_id(sim, cause.player);
    event_drops_add(drops, creature_lead_item(sim), creature->state.leader != 0);
    if (creature_is_young(sim, creature) || !killer || killer->mode == MODE_CREATIVE) {
        return;
    }
    ARRAY_EACH (i, &creature->kind->drops) {
        Yield drop = creature->kind->drops.items[i];
        event_drops_add(drops, drop.item, yield_roll(drop, &sim->random));
    }
    Yield fleece = creature_variant(creature)->fleece;
    event_drops_add(drops, fleece.item, creature->state.is_shorn ? 0 : fleece.least);
}

/* The row, the drops and the death are all in one commit. */
static void drop_remains(Sim *sim, Creature *creature, Cause cause, const EventDrops *drops) {
    _Static_assert((int)EVENT_DROPS_MAX <= DEED_DROPS_MAX, "the history has room");
    HistoryEntry kill = creature_history_entry(sim, creature, DEED_KILLED);
    kill.deed.creature.state.health = 1; /* no row has none */
    for (int i = 0; i < drops->count && !world_is_set_aside(sim->world, creature->entity.chunk);
         i++) {
        kill.deed.drops[i].item = drops->items[i].item;
        kill.deed.drops[i].count = drops->items[i].count;
    }
    if (creature->is_kept || creature->state.seed) {
        history_note(sim, cause, kill);
    }
    cause.through = "killing";
    for (int i = 0; i < DEED_DROPS_MAX; i++) {
        creature_drop(sim, creature, cause, kill.deed.drops[i].item, kill.deed.drops[i].count);
    }
}

ItemId creature_lead_item(const Sim *sim) {
    const ItemTable *items = &sim->content->items;
    ARRAY_EACH (id, items) {
        if (!items->items[id].missing && text_has_word(items->items[id].tags, "leads")) {
            return (ItemId)id;
        }
    }
    return ITEM_NONE;
}

static void alarm_herd(const Sim *sim, const Creature *victim, Vector threat) {
    CreatureList near = {0};
    ChunkPos chunk = victim->entity.chunk;
    creatures_in(sim, chunk_rect_grown((ChunkRect){chunk, chunk}, 1, 1), &near);
    ARRAY_EACH (i, &near) {
        Creature *other = near.items[i];
        if (other->kind == victim->kind &&
            level_distance(other->entity.motion.feet, victim->entity.motion.feet) < HERD_REACH) {
            creature_alarm(sim, other, threat);
        }
    }
    ARRAY_FREE(&near);
}

static void reel(const Sim *sim, Creature *creature, Harm harm) {
    Motion *motion = &creature->entity.motion;
    Vector from = point_along(motion->feet, harm.push_yaw, -UNIT);
    alarm_herd(sim, creature, from);
    creature->hurt_tick = sim->real_tick;
    creature->pose = POSE_STANDING;
    if (harm.cause.player && kind_is_monster(creature->kind)) {
        creature->target = harm.cause.player;
    }
    walk_stop(creature);
    creature_wait(sim, creature, REEL_TICKS);
    if (harm.pushes && !creature->kind->is_fixed) {
        /* In the air, it is lifted no further, or blows would carry it over a wall. */
        int64_t rise = motion->on_ground ? PUSH_RISE : motion->velocity.axis[AXIS_Y];
        creature_push(creature, point_along((Vector){{0, rise, 0}}, harm.push_yaw, PUSH_SPEED));
    }
}

/* Returns the creature if it lives on. It has a point of health while the plugins are asked. */
static Creature *face_death(Sim *sim, Creature *creature, Harm harm) {
    EventOutcome outcome = {0};
    choose_drops(sim, creature, harm.cause, &outcome.drops);
    Event event = creature_event(creature, EVENT_DEATH);
    event.harm = &harm;
    event.outcome = &outcome;
    creature->state.health = 1;
    bool is_spared = events_ask(sim, &event) != NULL;
    creature = active_creature_by_id(sim, event.entity);
    if (!creature || is_spared || creature->state.health > 1) {
        return creature;
    }
    alarm_herd(sim, creature, point_along(creature->entity.motion.feet, harm.push_yaw, -UNIT));
    drop_remains(sim, creature, harm.cause, &outcome.drops);
    entities_note_death(sim, &creature->entity);
    (harm.cause.origin == BY_MOD ? creature_dismiss : creature_remove)(sim, creature);
    return NULL;
}

bool creature_hurt(Sim *sim, Creature *creature, Harm harm, Verdict *refusal) {
    const Account *account = account_by_id(sim, harm.cause.player);
    bool is_a_mods = harm.cause.origin == BY_MOD;
    if (creature->kind->is_invulnerable || creature->is_dismissed) {
        return REFUSE(refusal, "protected", "the %s cannot be hurt", creature->kind->name);
    }
    if (account &&
        !(commit_check(sim, refusal) && creature_allows(sim, creature, account, refusal))) {
        return false;
    }
    Event event = creature_event(creature, EVENT_DAMAGE);
    if (!events_allow_harm(sim, event, &harm, refusal)) {
        return false;
    }
    if (!(creature = active_creature_by_id(sim, event.entity))) {
        return true;
    }
    /* Only players and mods kill, so nothing is lost while nobody looks. */
    creature->state.health = MAX_OF(creature->state.health - harm.points, !account && !is_a_mods);
    if (creature->state.health == 0 && !(creature = face_death(sim, creature, harm))) {
        return true;
    }
    reel(sim, creature, harm);
    creature->has_moved = true;
    if ((account || is_a_mods) && (creature->is_kept || creature->state.seed)) {
        creature_keep(sim, creature);
    }
    return true;
}
