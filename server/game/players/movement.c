#include "server/game/players/movement.h"

#include "server/access/border.h"
#include "server/access/spawn.h"
#include "server/game/players/open_land.h"

enum {
    /* For the first inputs, which often come in a burst. */
    STEP_CREDIT_AT_JOIN = TICKS_PER_SECOND,
    OWED_IN_AIR_MAX = 2 * TICKS_PER_SECOND,
    /* Longer than the ticks that a late server makes up in a rush, which pay for a backlog. */
    BACKLOG_TICKS_MAX = 15,
    REQUESTS_AHEAD_MAX = 256,
    REQUEST_WAIT_TICKS_MAX = 2 * TICKS_PER_SECOND,
    PATIENCE_TICKS = TICKS_PER_SECOND,
    FOOTPRINT_TICKS = 2 * TICKS_PER_SECOND,
    BORDER_NOTICE_TICKS = 10 * TICKS_PER_SECOND,
};

/* A client that is told it is held stops predicting, so no more inputs start from a wrong place. */
static bool must_wait(const Player *player) {
    return player->resync_hold_ticks && !player->input_count;
}

/* Skips all but the first `kept` of the inputs that wait, and those that the client makes before it
 * hears of that. */
static void skip_inputs(Player *player, int kept) {
    bool skips_now = player->input_count > kept;
    if (!player->resync_input) {
        player->resync_input = player->last_queued + !skips_now;
    }
    if (skips_now) {
        player->input_count = kept;
        player->resync_hold_ticks = PATIENCE_TICKS;
    }
}

bool movement_is_held(const Player *player) {
    return player->held || must_wait(player);
}

static void displace(Player *player, Vector feet) {
    player->entity.motion = (Motion){feet};
    player->held = player->entity.is_displaced = true;
    player->displacements++;
    player->was_put_at_spawn = false;
    player->in_stride = false;
    memset(player->trail, 0, sizeof player->trail);
}

void movement_enter(Sim *sim, Player *player) {
    displace(player, player->account->feet);
    uint64_t owed = MAX_OF(player->account->rested_tick, sim->real_tick) - sim->real_tick;
    player->step_credit = STEP_CREDIT_AT_JOIN - (int)owed;
    surroundings_hold(sim, player);
    if (!player->account->has_landed) {
        open_land_seek(sim, player->account);
    }
}

void movement_exit(Sim *sim, Player *player) {
    player->account->rested_tick =
        sim->real_tick + (uint64_t)MAX_OF(STEP_CREDIT_AT_JOIN - player->step_credit, 0);
    surroundings_release(sim, player);
}

void movement_teleport(Sim *sim, Account *account, Vector feet) {
    const int64_t edge = (int64_t)WORLD_EDGE * UNIT - BODY_HALF_WIDTH;
    feet.axis[AXIS_X] = CLAMP(feet.axis[AXIS_X], -edge, edge);
    feet.axis[AXIS_Z] = CLAMP(feet.axis[AXIS_Z], -edge, edge);
    account->feet = feet;
    account->has_landed = true;
    account->vitals.fallen = 0;
    account_changed(sim, account);
    Player *player = account_player(account);
    if (player) {
        displace(player, feet);
        player->correct(player);
        movement_forget_recent(sim, player);
    }
}

void movement_set_down(Sim *sim, Account *account, Vector feet) {
    movement_teleport(sim, account, feet);
    account->vitals.is_cushioned = true;
}

void movement_push(Player *player, Vector velocity) {
    player->entity.motion.velocity = velocity;
    player->entity.motion.on_ground = false;
    player->correct(player);
}

void movement_send_to_spawn(Sim *sim, Player *player) {
    movement_set_down(sim, player->account, spawn_position(sim));
    player->account->has_landed = false;
    open_land_seek(sim, player->account);
}

static bool would_stand(const Sim *sim, const Player *player) {
    Motion probe = {player->entity.motion.feet};
    motion_step(&probe, player->entity.size, (Input){0}, &sim->space);
    return probe.on_ground && probe.feet.axis[AXIS_Y] == player->entity.motion.feet.axis[AXIS_Y];
}

/* Each of the two searches may lead to another chunk, whose surroundings are then waited for. */
static void arrive(Sim *sim, Player *player) {
    Column place;
    if (!open_land_found(sim, player->account, &place)) {
        return;
    }
    player->entity.motion.feet = feet_above(place);
    movement_forget_recent(sim, player);
    if (world_area_ready(sim->world, player->entity.chunk)) {
        player->entity.motion.feet = landing_arrival(sim, player->entity.motion.feet);
        player->account->has_landed = player->was_put_at_spawn = true;
        account_changed(sim, player->account);
        movement_forget_recent(sim, player);
    }
}

static void land(Sim *sim, Player *player) {
    player->entity.motion.feet = landing_place(sim, player->account, player->entity.motion.feet);
    player->entity.motion.on_ground = would_stand(sim, player);
    player->account->vitals.is_cushioned &= !player->entity.motion.on_ground;
    player->entity.is_displaced = false;
    player->landing = player->entity.motion.feet;
}

static void update_hold(Sim *sim, Player *player) {
    if (!player->account->has_landed) {
        arrive(sim, player);
    }
    player->has_ground = player->has_ground || world_area_ready(sim->world, player->entity.chunk);
    bool held = !player->has_ground || !player->account->has_landed;
    if (!held && player->entity.is_displaced) {
        land(sim, player);
    }
    if (held != player->held) {
        player->held = held;
        if (held) {
            skip_inputs(player, 0);
        }
        player->correct(player);
    }
}

/* A message starts after the last input that its client has heard acknowledged, unless it is full:
 * then the client may have given up older ones. */
static bool ends_resync(const Player *player, int64_t first, size_t count) {
    return player->resync_input && first > player->resync_input && count < INPUTS_PER_MESSAGE_MAX;
}

void movement_queue_inputs(Player *player, int64_t first, const SentInput *inputs, size_t count) {
    bool was_empty = player->input_count == 0;
    if (ends_resync(player, first, count)) {
        player->in_stride |= player->drifting;
        player->resync_input = player->resync_hold_ticks = 0;
    }
    for (int64_t number = first; number < first + (int64_t)count; number++) {
        player->sent_old_input |= number <= player->last_input;
        if (number <= player->last_queued) {
            continue;
        }
        player->sent_new_input = true;
        if (number > player->last_queued + 1 || player->input_count == INPUT_QUEUE_MAX) {
            skip_inputs(player, player->input_count);
        }
        player->last_queued = number;
        if (player->resync_input) {
            /* Having heard of a hold that is over says nothing about this input. */
            player->resync_input = player->resync_hold_ticks ? player->resync_input : number;
            player->resync_hold_ticks = PATIENCE_TICKS;
        } else {
            int at = (player->input_first + player->input_count++) % INPUT_QUEUE_MAX;
            player->inputs[at] = (QueuedInput){number, inputs[number - first]};
        }
    }
    if (was_empty && player->input_count > 1) { /* a new burst, not more of the last */
        player->backlog_ticks = 0;
    }
}

bool movement_awaits_input(const Player *player, int64_t input) {
    return player->input_count ? input >= player->inputs[player->input_first].number
                               : input > player->last_queued;
}

static void tell_of_border(const Sim *sim, Player *player, const char *text) {
    static const Component component = {sizeof(uint64_t)};
    uint64_t *next_tick = entity_component(&player->entity, &component);
    if (sim->real_tick >= *next_tick) {
        *next_tick = sim->real_tick + BORDER_NOTICE_TICKS;
        player_notify(sim, player, text);
    }
}

/* The step knows no border, so a client finds its prediction corrected. */
static void keep_within_border(const Sim *sim, Player *player, Vector before) {
    Motion *motion = &player->entity.motion;
    if (player->entity.is_spectator || border_holds(sim, cell_containing(motion->feet))) {
        return;
    }
    if (!border_holds(sim, cell_containing(before))) {
        tell_of_border(sim, player,
                       "You are beyond the border of the world. Go back, or type /stuck.");
        return;
    }
    Vector wanted = motion->feet;
    for (Axis axis = AXIS_X; axis <= AXIS_Z; axis += 2) {
        Vector moved = before;
        moved.axis[axis] = wanted.axis[axis];
        if (!border_holds(sim, cell_containing(moved))) {
            motion->feet.axis[axis] = before.axis[axis];
            motion->velocity.axis[axis] = 0;
        }
    }
    if (!body_fits(motion->feet, player->entity.size, &sim->space)) {
        motion->feet = before; /* what is left of the step would cut a corner */
    }
    tell_of_border(sim, player, "You have reached the border of the world.");
}

/* Returns whether it changed the player's motion. A tick's first step is free if it does not, so
 * that standing still saves up credit whether the client sends inputs or not. */
static bool step(Sim *sim, Player *player, Input input) {
    if (!player_may_fly(player)) {
        input.buttons &= (uint8_t)~BUTTON_FLY;
    }
    player->flying = input.buttons & BUTTON_FLY;
    Motion before = player->entity.motion;
    if (!player->held) {
        motion_step(&player->entity.motion, player->entity.size, input, &sim->space);
        keep_within_border(sim, player, before.feet);
        strain_note_step(sim, player, input, &before);
    }
    bool changed = !motion_same(&before, &player->entity.motion);
    player->step_credit -= changed || player->steps_since_tick;
    return changed;
}

/* An edit travels on another channel, and must come between the same two steps as on the client. */
static bool is_ahead_of_request(const Player *player) {
    uint16_t after = player->inputs[player->input_first].sent.after;
    uint16_t ahead = (uint16_t)(after - player->last_answered);
    return after != 0 && ahead > 0 && ahead <= REQUESTS_AHEAD_MAX;
}

void movement_take_inputs(Sim *sim, Player *player) {
    update_hold(sim, player);
    int steps_before = player->steps_since_tick;
    while (player->input_count > 0 && player->step_credit > 0) {
        if (!is_ahead_of_request(player)) {
            player->request_wait_ticks = 0;
        } else if (player->request_wait_ticks < REQUEST_WAIT_TICKS_MAX) {
            break;
        }
        QueuedInput next = player->inputs[player->input_first];
        /* An empty queue starts over, and so stays in one cache line. */
        player->input_first =
            --player->input_count ? (player->input_first + 1) % INPUT_QUEUE_MAX : 0;
        player->in_stride = step(sim, player, next.sent.input);
        player->entity.look = next.sent.input.look;
        player->last_input = next.number;
        player->steps_since_tick++;
        if (!player->held) {
            player->trail[next.number % TRAIL_LENGTH] =
                (Footprint){next.number, sim->real_tick, player->entity.motion.feet};
        }
    }
    player->last_input = player->input_count ? player->last_input : player->last_queued;
    if (player->steps_since_tick != steps_before) {
        surroundings_follow(sim, player);
    }
}

/* Inputs come as fast as credit does, so a backlog would last for as long as they keep coming. The
 * newest are skipped, which leaves actions that are under way the path that they were made on. */
static void skip_lasting_backlog(Player *player) {
    int paid_for = MAX_OF(player->step_credit, 0);
    player->backlog_ticks = player->input_count > paid_for ? player->backlog_ticks + 1 : 0;
    if (player->backlog_ticks >= BACKLOG_TICKS_MAX && player->sent_new_input) {
        skip_inputs(player, paid_for);
        player->backlog_ticks = 0;
    }
}

/* A flier goes on hovering. */
static void step_without_input(Sim *sim, Player *player) {
    bool moved = step(sim, player, (Input){player->flying ? BUTTON_FLY : 0, player->entity.look});
    if (moved && player->in_stride) {
        player->in_stride = false;
        skip_inputs(player, 0);
    }
    if (player->drifting && !moved) { /* no later state would mend its loss */
        player->correct(player);
    }
    player->drifting = moved;
    player->state_changed |= moved;
}

static bool is_supported(const Sim *sim, const Player *player, int steps) {
    /* Inputs that wait, or are waited for, cannot keep one standing on nothing. */
    bool is_waiting = !steps && (player->input_count || player->in_stride);
    return player->held || (player->flying && player_may_fly(player)) ||
           (is_waiting ? would_stand(sim, player) : player->entity.motion.on_ground) ||
           (steps && player->steps_owed_in_air &&
            body_floats(player->entity.motion.feet, player->entity.size, &sim->space));
}

/* The hold ends by itself, as a client may send nothing while it lasts. */
static void update_resync_hold(Player *player) {
    if (must_wait(player) != player->told_to_wait) {
        player->told_to_wait = must_wait(player);
        player->correct(player);
    }
    bool has_settled = player->silent_ticks == PATIENCE_TICKS && !player->drifting;
    player->resync_hold_ticks -= must_wait(player) && has_settled;
}

void movement_tick(Sim *sim, Player *player) {
    int64_t acknowledged = player->last_input;
    player->moved_early = player->steps_since_tick && !player->input_count;
    skip_lasting_backlog(player);
    player->step_credit = MIN_OF(player->step_credit + 1, STEP_CREDIT_MAX);
    movement_take_inputs(sim, player);
    if (player->input_count && player->step_credit > 0) {
        player->request_wait_ticks++;
    }
    int steps = player->steps_since_tick;
    /* A client repeats an input until it hears that it was taken. */
    player->state_changed = steps || player->last_input != acknowledged || player->sent_old_input;
    player->steps_since_tick = 0;
    player->sent_new_input = player->sent_old_input = false;

    /* Neither silence nor a trickle of inputs keeps a player in the air. */
    bool heard = steps || player->input_count;
    player->silent_ticks = heard ? 0 : MIN_OF(player->silent_ticks + 1, PATIENCE_TICKS);
    player->steps_owed_in_air =
        is_supported(sim, player, steps)
            ? 0
            : CLAMP(player->steps_owed_in_air + 1 - steps, 0, OWED_IN_AIR_MAX);
    /* A step without input spoils those that are on their way, so it is put off while it can be. */
    bool is_idle =
        player->silent_ticks == PATIENCE_TICKS && (!player->in_stride || player->resync_input);
    if (!steps && !player->held && (is_idle || player->steps_owed_in_air == OWED_IN_AIR_MAX)) {
        step_without_input(sim, player);
        surroundings_follow(sim, player);
    }
    update_resync_hold(player);
}

Vector movement_feet_at(const Sim *sim, Player *player, int64_t input) {
    const Footprint *print = &player->trail[input % TRAIL_LENGTH];
    if (input >= player->last_input || input < player->last_acted_input || print->input != input ||
        print->tick == 0 || sim->real_tick - print->tick > FOOTPRINT_TICKS) {
        player->last_acted_input = player->last_input;
        return player->entity.motion.feet;
    }
    player->last_acted_input = input;
    return print->feet;
}
