#include "server/game/vitals/beds.h"

#include "server/access/areas.h"
#include "server/access/border.h"
#include "server/game/players/movement.h"
#include "server/game/players/players.h"
#include "server/game/vitals/health.h"
#include "server/sim/behaviours.h"
#include "server/sim/daytime.h"

/* One who dies that often in a row, each time that soon after the last, is in a trap. */
enum { QUICK_DEATHS_MAX = 2, QUICK_DEATH_TICKS = 60 * TICKS_PER_SECOND };
enum { BEDTIME = DAY_TICKS / 2, SLEEP_TICKS = 3 * TICKS_PER_SECOND, BEDSIDE_BLOCKS = 7 };

static bool is_bed(const Block *block, const BlockRules *rules) {
    (void)rules;
    return block && block_has_tag(block, "beds");
}

static bool can_stand_in(const Sim *sim, BlockPos cell) {
    const Block *floor = space_block(&sim->space, block_plus(cell, face_steps[FACE_DOWN]));
    const Block *head = space_block(&sim->space, block_plus(cell, face_steps[FACE_UP]));
    return floor && floor->collides && head && head->shape != SHAPE_LIQUID &&
           body_fits(feet_in(cell), PLAYER_BODY, &sim->space) && border_holds(sim, cell);
}

/* Beside either half, or else on top; with a floor, and air to breathe. */
static bool find_bedside(const Sim *sim, const Account *account, BlockPos bed, Vector *feet) {
    const Block *block = space_block(&sim->space, bed);
    BlockPos halves[] = {bed,
                         block->other_half ? block_plus(bed, face_steps[block->other_side]) : bed};
    for (Face face = 0; face <= FACE_UP; face++) {
        for (size_t half = 0; half < COUNT_OF(halves); half++) {
            BlockPos cell = block_plus(halves[half], face_steps[face]);
            const ProtectedArea *area = area_at(sim, cell);
            if (can_stand_in(sim, cell) && (!area || area_allows(area, account, RIGHT_BUILD))) {
                *feet = feet_in(cell);
                return true;
            }
        }
    }
    return false;
}

static bool is_hunted(const Sim *sim, const Player *player) {
    return sim->real_tick < player_condition(player)->hunted_tick;
}

static Verdict use_bed(Sim *sim, uint32_t id, BlockPos cell) {
    Account *account = account_by_id(sim, id);
    Player *player = account_player(account);
    if (!find_bedside(sim, account, cell, &(Vector){{0}})) {
        return verdict_refusal("no_room", "there is no room to stand by that bed");
    }
    account->vitals.has_bed = true;
    account->vitals.has_place = false;
    account->vitals.bed = cell;
    account_changed(sim, account);
    bool is_night = daytime_now(sim) >= BEDTIME;
    bool sleeps = is_night && !account_is_in_danger(sim, account) && !is_hunted(sim, player);
    player_condition(player)->sleep_tick = sleeps ? sim->real_tick : 0;
    player_notify(sim, player,
                  sleeps ? "You will come back to this bed. Stay by it: once everyone is in bed, "
                           "the night passes."
                  : is_night ? "You will come back to this bed, but cannot sleep while monsters "
                               "see you, or in a fight."
                             : "You will come back to this bed.");
    return verdict_changed();
}

const Behaviour bed_behaviour = {"bed", is_bed, .used_by = use_bed};

void beds_set_place(Sim *sim, Account *account, const BlockPos *cell) {
    PlayerVitals *vitals = &account->vitals;
    vitals->has_bed = vitals->is_returning = false;
    vitals->has_place = cell != NULL;
    vitals->bed = cell ? *cell : (BlockPos){0};
    account_changed(sim, account);
}

void beds_send_back(Sim *sim, Player *player) {
    Condition *condition = player_condition(player);
    PlayerVitals *vitals = &player->account->vitals;
    if (vitals->has_place) {
        movement_set_down(sim, player->account, feet_in(vitals->bed));
        return;
    }
    bool is_quick =
        condition->death_tick && sim->real_tick < condition->death_tick + QUICK_DEATH_TICKS;
    condition->quick_deaths = is_quick ? condition->quick_deaths + 1 : 0;
    condition->death_tick = sim->real_tick;
    vitals->is_returning = vitals->has_bed && condition->quick_deaths < QUICK_DEATHS_MAX;
    if (vitals->is_returning) {
        movement_set_down(sim, player->account,
                          feet_in(block_plus(vitals->bed, face_steps[FACE_UP])));
        return;
    }
    if (vitals->has_bed) {
        player_notify(sim, player, "Your bed is not safe just now, so you come back at the spawn.");
    }
    movement_send_to_spawn(sim, player);
}

void beds_receive(Sim *sim, Player *player) {
    Account *account = player->account;
    BlockPos bed = account->vitals.bed;
    if (player->held && !world_area_failure(sim->world, player->entity.chunk)) {
        return;
    }
    Vector feet = {{0}};
    const char *trouble = player->held ? "is in land that the server cannot read"
                          : !is_bed(space_block(&sim->space, bed), NULL) ? "is gone"
                          : !areas_allow(sim, account, bed, RIGHT_BUILD)
                              ? "is in an area that is closed to you"
                          : !find_bedside(sim, account, bed, &feet) ? "is blocked"
                                                                    : NULL;
    account->vitals.is_returning = false;
    if (!trouble) {
        movement_set_down(sim, account, feet);
        return;
    }
    account->vitals.has_bed = player->held || is_bed(space_block(&sim->space, bed), NULL);
    char text[120];
    text_print(text, sizeof text, "Your bed %s, so you come back at the spawn.", trouble);
    player_notify(sim, player, text);
    movement_send_to_spawn(sim, player);
}

static bool is_asleep(const Sim *sim, const Player *player) {
    uint64_t since = player_condition(player)->sleep_tick;
    BlockPos way =
        block_minus(cell_containing(player->entity.motion.feet), player->account->vitals.bed);
    uint64_t night_ticks = (uint64_t)(daytime_now(sim) - BEDTIME);
    return since && !is_hunted(sim, player) && sim->real_tick >= since + SLEEP_TICKS &&
           sim->real_tick <= since + night_ticks &&
           MAX_OF(MAX_OF(abs(way.x), abs(way.y)), abs(way.z)) <= BEDSIDE_BLOCKS;
}

void beds_pass_night(Sim *sim) {
    const PlayerList *online = players_online(sim);
    bool has_sleeper = false;
    for (size_t i = 0; i < online->count && daytime_now(sim) >= BEDTIME; i++) {
        const Player *player = online->items[i];
        if (player->entity.is_spectator || account_role(sim, player->account) == ROLE_GUEST) {
            continue;
        }
        if (!is_asleep(sim, player)) {
            return;
        }
        has_sleeper = true;
    }
    for (size_t i = 0; i < online->count && has_sleeper; i++) {
        player_condition(online->items[i])->sleep_tick = 0;
        player_notify(sim, online->items[i], "The night has passed.");
    }
    if (has_sleeper) {
        daytime_set(sim, 0);
    }
}
