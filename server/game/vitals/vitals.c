/* What time does to players: falls, breath, hunger and healing; and their deaths. */
#include "server/game/players/movement.h"
#include "server/game/players/players.h"
#include "server/game/players/regions.h"
#include "server/game/vitals/beds.h"
#include "server/game/vitals/difficulty.h"
#include "server/game/vitals/food.h"
#include "server/game/vitals/graves.h"
#include "server/game/vitals/health.h"
#include "server/report/log.h"
#include "server/sim/change.h"
#include "server/sim/commits.h"

/* Each player is looked at closely once a beat, and not all in the same tick. */
enum { BEAT_TICKS = TICKS_PER_SECOND / 2, BEATS_TO_HEAL = 8, BREATHS_A_BEAT = 6 };
enum { SHIELD_TICKS_AT_JOIN = 2 * TICKS_PER_SECOND, SHIELD_TICKS = 5 * TICKS_PER_SECOND };

static void suffer(Sim *sim, Player *player, HarmKind kind, int points) {
    if (points > 0) {
        (void)player_hurt(sim, player, (Harm){kind, points},
                          &(Verdict){0}); /* or they are spared */
    }
}

/* They may sink, but not swim off. */
static bool is_spared(const Player *player, BlockPos head) {
    Condition *condition = player_condition(player);
    BlockPos gone = block_minus(head, condition->flooded_at);
    condition->is_flooded &= abs(gone.x) <= 1 && abs(gone.z) <= 1 && gone.y <= 1;
    return condition->is_flooded;
}

static void breathe(Sim *sim, Player *player) {
    int *held = &player->account->vitals.breath_held, before = *held;
    BlockPos head = cell_containing(eye_position(player->entity.motion.feet));
    const Block *block = space_block(&sim->space, head);
    bool is_under = block && block->shape == SHAPE_LIQUID && !is_spared(player, head);
    *held = CLAMP(before + (is_under ? 1 : -BREATHS_A_BEAT), 0, BREATH_MAX + 1);
    if (*held > BREATH_MAX && before > BREATH_MAX) {
        *held = BREATH_MAX;
        suffer(sim, player, HARM_DROWNING, 2);
    }
    if (*held != before) {
        account_save_later(sim, player->account);
    }
}

/* The worst of the blocks that the middle of the body is in. */
static void suffer_from_blocks(Sim *sim, Player *player) {
    Vector feet = player->entity.motion.feet;
    BlockPos head = cell_containing(eye_position(feet));
    Harm harm = {HARM_BLOCK};
    for (BlockPos cell = cell_containing(feet); cell.y <= head.y; cell.y++) {
        const Block *block = space_block(&sim->space, cell);
        BlockId id = block ? (BlockId)(block - sim->space.blocks->items) : BLOCK_AIR;
        if (sim_rules(sim, id)->damage > harm.points) {
            harm.points = sim_rules(sim, id)->damage;
            harm.block = sim_block_type(sim, id)->text;
        }
    }
    if (harm.points && !is_spared(player, head)) {
        (void)player_hurt(sim, player, harm, &(Verdict){0}); /* or they are spared */
    }
}

static const char *fate_of(const Condition *condition) {
    return condition->fate[0] ? condition->fate : "died";
}

/* Whether they still die. A plugin that sends them somewhere has chosen where they come back. */
static bool ask_about_death(Sim *sim, Player *player, BlockPos at, EventOutcome *outcome) {
    Account *account = player->account;
    Harm harm = player_condition(player)->last_harm;
    uint32_t displacements = player->displacements;
    Event event = {EVENT_DEATH, account->id, true, .place = at, .harm = &harm, .outcome = outcome};
    const char *refusal = events_ask(sim, &event);
    if (refusal) {
        account->vitals.wounds = MIN_OF(account->vitals.wounds, HEALTH_MAX - 1);
        account_changed(sim, account);
        player_tell_refusal(sim, player, refusal);
    }
    if (player->displacements != displacements && !outcome->has_respawn) {
        outcome->has_respawn = true;
        outcome->respawn = player->entity.motion.feet;
    }
    return account_health(account) == 0;
}

/* The inventory, the grave, its stone and the new place all go with the same commit. */
static void die(Sim *sim, Player *player, BlockPos at, const EventOutcome *outcome) {
    Account *account = player->account;
    Condition *condition = player_condition(player);
    log_line(LOG_INFO, "%s %s at %d %d %d", account->name, fate_of(condition), at.x, at.y, at.z);
    if (outcome->text[0]) {
        events_report(sim, (Event){EVENT_ANNOUNCEMENT, .text = outcome->text}, NULL);
    }
    if (!outcome->keeps_items) {
        graves_bury(sim, player, at);
    }
    account_heal(sim, account);
    account->calm_tick = 0;
    condition->deaths++;
    condition->has_arrived = false;
    crossings_forget_way_back(player);
    if (outcome->has_respawn) {
        movement_set_down(sim, account, outcome->respawn);
    } else {
        beds_send_back(sim, player);
    }
}

static void face_death(Sim *sim, Player *player) {
    BlockPos at = cell_containing(player->entity.motion.feet);
    EventOutcome outcome = {0};
    text_print(outcome.text, sizeof outcome.text, "%s %s", player->account->name,
               fate_of(player_condition(player)));
    /* For the grave, should a plugin send them away. */
    world_hold(sim->world, chunk_containing(at), NEED_AREA, 0);
    if (ask_about_death(sim, player, at, &outcome)) {
        die(sim, player, at, &outcome);
    }
    world_release(sim->world, chunk_containing(at), NEED_AREA);
}

static void beat(Sim *sim, Player *player, uint64_t count) {
    Account *account = player->account;
    Condition *condition = player_condition(player);
    if (!condition->has_arrived) {
        condition->has_arrived = true;
        condition->shield_tick =
            sim->real_tick + (condition->deaths ? SHIELD_TICKS : SHIELD_TICKS_AT_JOIN);
    }
    graves_tend(sim, account);
    if (player_is_mortal(sim, player)) {
        breathe(sim, player);
        suffer_from_blocks(sim, player);
        food_digest(sim, player, count % BEATS_TO_HEAL == 0 && account_health(account) > 0);
        return;
    }
    account->vitals.exertion = account->vitals.breath_held = 0;
    if (difficulty_of(sim) == DIFFICULTY_PEACEFUL &&
        (account->vitals.wounds || account->vitals.hunger)) {
        account_heal(sim, account);
    }
}

static void live(Sim *sim, Player *player) {
    PlayerVitals *vitals = &player->account->vitals;
    if (vitals->is_returning) {
        beds_receive(sim, player);
    }
    if (player->held) {
        return;
    }
    suffer(sim, player, HARM_FALL, vitals->impact / UNIT - SAFE_FALL_BLOCKS);
    vitals->impact = 0;
    uint64_t phase = sim->real_tick + player->entity.id;
    if (phase % BEAT_TICKS == 0 && !commit_failure(sim)) {
        beat(sim, player, phase / BEAT_TICKS);
    }
    if (account_health(player->account) == 0 && !player->held) {
        face_death(sim, player);
    }
}

static void tick(Sim *sim) {
    const PlayerList *online = players_online(sim);
    ARRAY_EACH (i, online) {
        live(sim, online->items[i]);
    }
    if (sim->real_tick % TICKS_PER_SECOND == 0) {
        beds_pass_night(sim);
    }
}

static bool is_floor_of(const Entity *entity, BlockPos cell, const Block *block) {
    Vector sunk = entity->motion.feet;
    sunk.axis[AXIS_Y]--;
    return body_meets_block(sunk, entity->size, cell, block);
}

/* One who may not strike a player does not kill them by taking their floor, or their air. */
static void foil_tricks(const Change *change, const CellEdit *edit) {
    Sim *sim = change->sim;
    const Block *before = sim_block_type(sim, edit->before);
    bool floods = sim_block_type(sim, edit->after)->shape == SHAPE_LIQUID ||
                  sim_rules(sim, edit->after)->damage;
    EntityList near = {0};
    if (floods || before->collides) {
        entities_in(sim, ENTITY_PLAYER, chunks_around(edit->cell, 1), &near);
    }
    ARRAY_EACH (i, &near) {
        const Entity *entity = near.items[i];
        BlockPos head = cell_containing(eye_position(entity->motion.feet));
        BlockPos gap = block_minus(head, edit->cell);
        bool drops = is_floor_of(entity, edit->cell, before);
        bool drowns = (floods || drops) && !gap.x && !gap.z && gap.y >= 0 && gap.y <= 2;
        Account *victim = account_by_id(sim, entity->id);
        if ((drops || drowns) && entity->id != change->cause.player &&
            !pvp_check(sim, account_by_id(sim, change->cause.player), victim, &(Verdict){0})) {
            Condition *condition = player_condition(account_player(victim));
            victim->vitals.is_cushioned |= drops;
            condition->is_flooded = true;
            condition->flooded_at = head;
        }
    }
    ARRAY_FREE(&near);
}

static void note_change(const Change *change) {
    bool is_a_players =
        change->cause.origin == BY_HAND && account_by_id(change->sim, change->cause.player);
    for (size_t i = 0; is_a_players && i < change->cells.count; i++) {
        foil_tricks(change, &change->cells.items[i]);
    }
    /* Digging is work, and building is not. */
    bool digs = change->event && change->event->type == EVENT_DIG;
    Player *player = digs ? cause_player(change->sim, change->cause) : NULL;
    if (player) {
        player_exert(player, 2);
    }
}

const Feature vitals_feature = {.real_tick = tick, .change_applied = note_change};
