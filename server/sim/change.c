#include "server/sim/change.h"

#include "server/sim/commits.h"

/* Past this many changed cells, the rest of one action's consequences must wait. */
enum { CONSEQUENCE_CELLS_MAX = 4096 };

static CellEdit *edit_of(const Change *change, BlockPos cell) {
    ARRAY_EACH (i, &change->cells) {
        if (block_same(change->cells.items[i].cell, cell)) {
            return &change->cells.items[i];
        }
    }
    return NULL;
}

BlockId change_block(const Change *change, BlockPos cell) {
    const CellEdit *edit = edit_of(change, cell);
    return edit ? edit->after : block_in_world(cell) ? sim_block(change->sim, cell) : BLOCK_AIR;
}

static void plan_edit(Change *change, BlockPos cell, BlockId block, bool is_restating) {
    CellEdit step = {cell, change_block(change, cell), block, is_restating};
    CellEdit *planned = edit_of(change, cell);
    if (planned) {
        planned->after = block;
        planned->is_restating &= is_restating;
    } else if (step.before != block ||
               (block_in_world(cell) && (sim_machine_at(change->sim, cell) ||
                                         world_lasting_block(change->sim->world, cell) != block))) {
        ARRAY_PUSH(&change->cells, step);
    }
    /* Hooks read the neighbours. Without those the check fails anyway. */
    if (step.before == block || !block_in_world(cell) ||
        !world_area_ready(change->sim->world, chunk_containing(cell))) {
        return;
    }
    for (const Behaviour *const *at = behaviours_of(change->sim, step.before); *at; at++) {
        if ((*at)->removed) {
            (*at)->removed(change, step);
        }
    }
    for (const Behaviour *const *at = behaviours_of(change->sim, block); *at; at++) {
        if ((*at)->placed) {
            (*at)->placed(change, step);
        }
    }
}

void change_set_block(Change *change, BlockPos cell, BlockId block) {
    plan_edit(change, cell, block, false);
}

void change_restate_block(Change *change, BlockPos cell, BlockId block) {
    plan_edit(change, cell, block, true);
}

void change_add_gain(Change *change, BlockPos cell, ItemId item, int count) {
    if (item != ITEM_NONE && count && edit_of(change, cell)) {
        ARRAY_PUSH(&change->gains, (Gain){cell, item, count});
    }
}

void change_set_slots(Change *change, SlotsOwner owner, Stack *slots, const Stack *wanted,
                      int count) {
    size_t size = (size_t)count * sizeof(Stack);
    if (memcmp(slots, wanted, size) != 0) {
        SlotsEdit edit = {owner, slots, count};
        memcpy(edit.before, slots, size);
        memcpy(edit.after, wanted, size);
        ARRAY_PUSH(&change->slots, edit);
    }
}

void change_set_timer(Change *change, BlockPos cell, const Behaviour *behaviour, int ticks) {
    if (block_in_world(cell)) {
        ARRAY_PUSH(&change->timers,
                   (TimerEdit){cell, behaviour, change->sim->tick + (uint64_t)ticks});
    }
}

void change_set_data(Change *change, BlockPos cell, Bytes data) {
    DataEdit edit = {cell};
    buffer_append(&edit.data, data.data, data.size);
    ARRAY_PUSH(&change->data, edit);
}

void change_free(Change *change) {
    ARRAY_EACH (i, &change->data) {
        buffer_free(&change->data.items[i].data);
    }
    ARRAY_FREE(&change->cells);
    ARRAY_FREE(&change->slots);
    ARRAY_FREE(&change->timers);
    ARRAY_FREE(&change->data);
    ARRAY_FREE(&change->gains);
}

static bool check_cell(const Sim *sim, BlockPos cell, Verdict *refusal) {
    return (block_in_world(cell) ||
            REFUSE(refusal, "occupied", "there is no room at %d %d %d", cell.x, cell.y, cell.z)) &&
           (world_area_ready(sim->world, chunk_containing(cell)) ||
            REFUSE(refusal, "not_loaded", "the land there is not loaded")) &&
           (!sim_is_set_aside(sim, cell) ||
            REFUSE(refusal, "unreadable", "the land there is damaged; tell the server's host"));
}

static bool check_land(const Change *change, Verdict *refusal) {
    bool is_sound = true;
    for (size_t i = 0; i < change->cells.count && is_sound; i++) {
        is_sound = check_cell(change->sim, change->cells.items[i].cell, refusal);
    }
    for (size_t i = 0; i < change->data.count && is_sound; i++) {
        is_sound = check_cell(change->sim, change->data.items[i].cell, refusal);
    }
    return is_sound;
}

/* Only what would start something new. A command asks before its first change, and is then seen
 * through, as consequences are. */
static bool check_disk(const Change *change, Verdict *refusal) {
    Cause cause = change->cause;
    return cause.through || (cause.origin != BY_HAND && cause.origin != BY_MOD) ||
           commit_check(change->sim, refusal);
}

static bool refuse_stale(Verdict *refusal) {
    return REFUSE(refusal, "cancelled", "a plugin of this server has changed that block");
}

/* What a plugin has left there matters only if it does not give way. */
static bool is_stale(const Change *change, const CellEdit *edit) {
    const Block *blocks = change->sim->content->blocks.items;
    BlockId present = sim_block(change->sim, edit->cell);
    return present != edit->before && !(change->event && blocks[present].replaceable);
}

static bool check_rules(const Change *change, Verdict *refusal) {
    if (!check_land(change, refusal) || !check_disk(change, refusal)) {
        return false;
    }
    for (const Feature *const *at = change->sim->game->features; *at; at++) {
        if ((*at)->check_change && !(*at)->check_change(change, refusal)) {
            return false;
        }
    }
    if (change->condition && !change->condition(change, refusal)) {
        return false;
    }
    ARRAY_EACH (i, &change->cells) {
        if (is_stale(change, &change->cells.items[i])) {
            return refuse_stale(refusal);
        }
    }
    return true;
}

static bool is_a_drop(const Gain *gain, const Event *dig) {
    return gain->count > 0 && (!dig->through || block_same(gain->cell, dig->place));
}

static void replace_drops(Change *change, const Event *dig, const EventDrops *drops) {
    BlockPos cell = dig->place;
    size_t kept = 0;
    ARRAY_EACH (i, &change->gains) {
        if (is_a_drop(&change->gains.items[i], dig)) {
            cell = change->gains.items[i].cell;
        } else {
            change->gains.items[kept++] = change->gains.items[i];
        }
    }
    change->gains.count = kept;
    for (int i = 0; i < drops->count; i++) {
        change_add_gain(change, cell, drops->items[i].item, drops->items[i].count);
    }
    change->has_chosen_drops = true;
}

static const char *ask_about_dig(Change *change, Event dig) {
    EventOutcome outcome = {0};
    ARRAY_EACH (i, &change->gains) {
        const Gain *gain = &change->gains.items[i];
        if (is_a_drop(gain, &dig)) {
            event_drops_add(&outcome.drops, gain->item, gain->count);
        }
    }
    dig.outcome = &outcome;
    const char *reason = events_ask(change->sim, &dig);
    if (outcome.are_drops_changed && !change->only_records_gains) {
        replace_drops(change, &dig, &outcome.drops);
    }
    return reason;
}

static bool ask_about(Change *change, const Event *event, Verdict *refusal) {
    const Sim *sim = change->sim;
    ChunkPos chunk = chunk_containing(event->place);
    BlockId before = sim_block(sim, event->place);
    const char *reason =
        event->type == EVENT_DIG ? ask_about_dig(change, *event) : events_ask(sim, event);
    /* A timer that is "cancelled" is tried again, which a veto must not bring about. */
    const char *code = change->cause.is_delayed ? "vetoed" : "cancelled";
    return (!reason || REFUSE(refusal, code, "%s", reason)) &&
           ((world_area_ready(sim->world, chunk) && sim_block(sim, event->place) == before) ||
            refuse_stale(refusal));
}

/* What goes is dug, and what comes is placed. Water that only rises or drains is neither. */
static bool ask_about_edit(Change *change, const CellEdit *edit, Verdict *refusal) {
    const Block *blocks = change->sim->content->blocks.items;
    bool was_liquid = blocks[edit->before].shape == SHAPE_LIQUID;
    bool goes = edit->before != BLOCK_AIR && !was_liquid;
    bool comes =
        edit->after != BLOCK_AIR && !(was_liquid && blocks[edit->after].shape == SHAPE_LIQUID);
    Event dig = {EVENT_DIG,
                 change->cause.player,
                 true,
                 true,
                 .place = edit->cell,
                 .block = edit->before,
                 .through = change->cause.through ? change->cause.through : "other_half"};
    Event place = dig;
    place.type = EVENT_PLACE;
    place.block = edit->after;
    return check_cell(change->sim, edit->cell, refusal) &&
           (!goes || ask_about(change, &dig, refusal)) &&
           (!comes || ask_about(change, &place, refusal));
}

/* About the action, and then about each other cell that a player changes by it. */
static bool ask_plugins(Change *change, Verdict *refusal) {
    bool agree = !change->event || ask_about(change, change->event, refusal);
    for (size_t i = 0; i < change->cells.count && agree; i++) {
        const CellEdit *edit = &change->cells.items[i];
        agree = edit->is_restating ||
                (change->event && block_same(edit->cell, change->event->place)) ||
                ask_about_edit(change, edit, refusal);
    }
    return agree;
}

static bool concerns_plugins(const Change *change) {
    const Sim *sim = change->sim;
    return (change->event && events_are_heard(sim, change->event->type)) ||
           (change->cause.origin == BY_HAND && change->cells.count && !change->slots.count &&
            (events_are_heard(sim, EVENT_DIG) || events_are_heard(sim, EVENT_PLACE)));
}

bool change_check(Change *change, Verdict *refusal) {
    return check_rules(change, refusal) &&
           (!concerns_plugins(change) ||
            (ask_plugins(change, refusal) && check_rules(change, refusal)));
}

/* Adds the cells that got another block to `changed`, which may be NULL if there are none. */
static void apply_alone(Change *change, CellList *changed) {
    Sim *sim = change->sim;
    ARRAY_EACH (i, &change->cells) {
        CellEdit *edit = &change->cells.items[i];
        edit->before = world_lasting_block(sim->world, edit->cell);
        if (edit->before != edit->after) {
            world_set_block(sim->world, edit->cell, edit->after,
                            change->cause.is_delayed ? SAVE_LATER : SAVE_NOW);
            ARRAY_PUSH(changed, edit->cell);
        } else {
            world_set_passing_block(sim->world, edit->cell, edit->after); /* which ends any other */
        }
    }
    ARRAY_EACH (i, &change->slots) {
        const SlotsEdit *edit = &change->slots.items[i];
        memcpy(edit->slots, edit->after, (size_t)edit->count * sizeof(Stack));
    }
    SIM_CALL_HOOK(sim, change_applied, change);
    change_free(change);
}

/* `changed` is NULL if no more cells may change now. */
static void tell_behaviour(Sim *sim, Cause cause, const Behaviour *behaviour, BlockPos cell,
                           BlockPos beside, CellList *changed) {
    cause.through = behaviour->name;
    Change consequence = {sim, cause};
    behaviour->neighbour_changed(&consequence, cell, beside);
    bool can_wait = behaviour->timer != NULL;
    if (consequence.cells.count &&
        (!changed ||
         (can_wait && (cause_is_replay(cause) || !check_land(&consequence, &(Verdict){0}))))) {
        change_free(&consequence);
        if (can_wait) {
            change_set_timer(&consequence, cell, behaviour, 1);
        }
    }
    Verdict unused; /* nobody asked for it */
    if (!change_is_empty(&consequence) && change_check(&consequence, &unused)) {
        apply_alone(&consequence, changed);
    }
    change_free(&consequence);
}

static void tell_neighbour(Sim *sim, Cause cause, BlockPos cell, BlockPos beside,
                           CellList *changed) {
    BlockId block = sim_block(sim, cell);
    for (const Behaviour *const *at = behaviours_of(sim, block); *at; at++) {
        /* A plugin may have sent the player away, and so let the land go. */
        if ((*at)->neighbour_changed && world_area_ready(sim->world, chunk_containing(beside)) &&
            sim_block(sim, cell) == block) {
            tell_behaviour(sim, cause, *at, cell, beside, changed);
        }
    }
}

static void tell_neighbours(Sim *sim, Cause cause, CellList *changed) {
    size_t most = changed->count + CONSEQUENCE_CELLS_MAX;
    for (size_t i = 0; i < changed->count; i++) {
        BlockPos centre = changed->items[i];
        for (Face face = 0; face <= FACE_COUNT; face++) {
            BlockPos cell = face < FACE_COUNT ? block_plus(centre, face_steps[face]) : centre;
            if (block_in_world(cell) && world_chunk(sim->world, chunk_containing(cell))) {
                tell_neighbour(sim, cause, cell, centre, changed->count < most ? changed : NULL);
            }
        }
    }
    ARRAY_FREE(changed);
}

void change_apply(Change *change) {
    CellList changed = {0};
    apply_alone(change, &changed);
    tell_neighbours(change->sim, change->cause, &changed);
}

bool change_commit(Change *change, Verdict *refusal) {
    bool passed = change_check(change, refusal);
    passed ? change_apply(change) : change_free(change);
    return passed;
}

bool bulk_set_block(BulkChange *bulk, BlockPos cell, BlockId block) {
    Change change = {bulk->sim, bulk->cause};
    change_set_block(&change, cell, block);
    Verdict unused;
    bool changes = change.cells.count && change_check(&change, &unused);
    changes ? apply_alone(&change, &bulk->changed) : change_free(&change);
    return changes;
}

void bulk_finish(BulkChange *bulk) {
    tell_neighbours(bulk->sim, bulk->cause, &bulk->changed);
}
