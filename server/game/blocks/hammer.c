/* The hammer: it forms machines, switches their ports, and turns blocks. */
#include "server/access/areas.h"
#include "server/game/blocks/actions.h"
#include "server/game/items/inventory.h"
#include "server/game/machines/guarding.h"
#include "server/game/machines/machines.h"
#include "server/game/machines/matcher.h"
#include "server/game/machines/ownership.h"
#include "server/game/machines/waking.h"
#include "server/report/log.h"

static Verdict done(const char *what, const char *detail) {
    Verdict verdict = verdict_changed();
    text_print(verdict.text, sizeof verdict.text, "%s", what);
    text_print(verdict.detail, sizeof verdict.detail, "%s", detail);
    return verdict;
}

/* The struck one; or, for a sneaking player, the one straight across. -1 if there is none. */
static int aimed_port(const Container *container, const Aim *aim) {
    BlockPos cell = aim->target;
    Face face = aim->is_sneaking ? face_opposite(aim->face) : aim->face;
    while (aim->is_sneaking &&
           machine_has_part(container->machine, block_plus(cell, face_steps[face]))) {
        cell = block_plus(cell, face_steps[face]);
    }
    return container_port_at(container, cell, face);
}

static Verdict switch_port(Sim *sim, const Aim *aim, const Machine *machine) {
    Container container;
    int port = container_at(sim, aim->target, &container) ? aimed_port(&container, aim) : -1;
    if (port < 0) {
        return verdict_refusal("no_match", "that is part of a %s already, and %s", machine->name,
                               aim->is_sneaking ? "has no port opposite" : "no port");
    }
    container_switch(sim, by_hand_of(aim->player), &container, aim->target, 1U << port);
    return done("port", container_port(&container, (size_t)port).is_output ? "output" : "input");
}

static Verdict switch_side(Sim *sim, const Aim *aim, Container *container, Face side) {
    container_switch(sim, by_hand_of(aim->player), container, aim->target, 1U << side);
    char detail[16];
    text_print(detail, sizeof detail, "%s %s", face_names[side],
               container->station->row.switched_ports >> side & 1 ? "shut" : "open");
    return done("side", detail);
}

/* The next way round in which it still has its support; or for a sneaking player the last. */
static BlockId turned_block(const Change *change, const Aim *aim, BlockId block) {
    const Sim *sim = change->sim;
    BlockId chosen = block, next = sim_block_type(sim, block)->refaced;
    for (int turn = 0; turn < FACE_COUNT && next != block && (aim->is_sneaking || chosen == block);
         turn++) {
        chosen = has_support(change, aim->target, next) || !has_support(change, aim->target, block)
                     ? next
                     : chosen;
        next = sim_block_type(sim, next)->refaced;
    }
    return chosen;
}

static Verdict turn_block(Sim *sim, const Aim *aim) {
    BlockId id = sim_block(sim, aim->target);
    const Block *block = sim_block_type(sim, id);
    Container container;
    Face side = aim->is_sneaking ? face_opposite(aim->face) : aim->face;
    if (container_at(sim, aim->target, &container) && container.kind &&
        container.kind->sides >> side & 1) {
        return switch_side(sim, aim, &container, side);
    }
    if (block->refaced == id) {
        return verdict_refusal("no_match", "no machine is formed by striking %s", block->text);
    }
    Change change = {sim, by_hand_of(aim->player)};
    const BlockRules *rules = sim_rules(sim, id);
    if (!rules->is_fixed && !rules->joins && block->other_side >= FACE_UP) {
        change_restate_block(&change, aim->target, turned_block(&change, aim, id));
    }
    if (change_is_empty(&change)) {
        return verdict_refusal("no_match", "%s cannot be turned", block_name_of(block).name);
    }
    Verdict refusal;
    return change_commit(&change, &refusal)
               ? done("turned", space_block(&sim->space, aim->target)->text)
               : refusal;
}

static Verdict describe_miss(const Match *miss) {
    BlockPos at = miss->first_wrong;
    Verdict verdict = verdict_refusal("no_match", "the closest is %s, which needs %s at %d %d %d%s",
                                      miss->multiblock->name, miss->expected.text, at.x, at.y, at.z,
                                      miss->taken ? ", where another machine stands" : "");
    text_print(verdict.detail, sizeof verdict.detail, "%s", miss->expected.text);
    verdict.place = at;
    return verdict;
}

/* The first name in the list that is no machine's. The caller frees it. */
static char *unknown_machine(const Sim *sim, const char *list) {
    char *words = text_copy(list ? list : ""), *rest = words, *word;
    while ((word = text_next_word(&rest)) && multiblocks_find(&sim->content->multiblocks, word)) {
    }
    char *unknown = word ? text_copy(word) : NULL;
    free(words);
    return unknown;
}

static Verdict check_hammer(const Sim *sim, const Aim *aim, const Item *hammer) {
    if (hammer->tool != TOOL_HAMMER && !player_is_creative(aim->player)) {
        return verdict_refusal("no_item", "you are not holding a hammer");
    }
    char *unknown = unknown_machine(sim, hammer->allowed);
    unknown = unknown ? unknown : unknown_machine(sim, hammer->denied);
    Verdict verdict = unknown ? verdict_refusal("bad_hammer", "%s lists %s, which is no machine",
                                                hammer->name, unknown)
                              : verdict_ok();
    free(unknown);
    return verdict;
}

static Match match_aim(const Sim *sim, const Aim *aim, const Item *hammer) {
    return match_strike(&sim->content->multiblocks, hammer, &sim->space, aim->target,
                        struck_side(aim->face, aim->look));
}

typedef struct {
    const Aim *aim;
    Match match;
    Machine *machine;
} Forming;

static bool still_matches(const Change *change, Verdict *refusal) {
    const Forming *forming = change->context;
    const Aim *aim = forming->aim;
    const Item *hammer = player_held_item(change->sim, aim->player);
    Match now = match_aim(change->sim, aim, hammer);
    *refusal = check_hammer(change->sim, aim, hammer);
    if (!refusal->error[0]) {
        *refusal =
            now.multiblock && now.wrong_cells ? describe_miss(&now)
            : now.multiblock != forming->match.multiblock || now.mirrored != forming->match.mirrored
                ? verdict_cancelled("a plugin of this server has changed that machine")
                : areas_check_machine(change->sim, aim->player->account, forming->machine);
    }
    return !refusal->error[0];
}

/* Forming empties the containers among its parts. */
static bool may_open_parts(Sim *sim, const Aim *aim, const Machine *machine, Verdict *refusal) {
    for (int i = 0; i < machine_box_cells(machine) && events_are_heard(sim, EVENT_OPEN); i++) {
        BlockPos part = machine_box_cell(machine, i);
        if (machine_has_part(machine, part) &&
            !container_ask(sim, part, aim->player->account->id, "hammer", refusal)) {
            return false;
        }
    }
    return world_area_ready(sim->world, chunk_containing(aim->target)) ||
           REFUSE(refusal, "not_loaded", "the land there is not loaded");
}

static Verdict form(Sim *sim, const Aim *aim, Match match) {
    const char *name = match.multiblock->name;
    Account *account = aim->player->account;
    Forming forming = {aim, match, machine_of_match(&match)};
    Event event = aim_event(aim, EVENT_FORM, sim_block(sim, aim->target));
    text_print(event.name, sizeof event.name, "%s", name);
    Change change = {sim, by_hand_of(aim->player), .condition = still_matches, .context = &forming,
                     .event = &event};
    Verdict refusal;
    if (!may_open_parts(sim, aim, forming.machine, &refusal) || !change_check(&change, &refusal)) {
        machine_release(forming.machine);
        return refusal;
    }
    if (!machine_form(sim, change.cause, forming.machine, match.multiblock,
                      block_plus(aim->target, face_steps[aim->face]))) {
        return verdict_refusal("too_many_machines", "a chunk holds at most %d machines",
                               CHUNK_MACHINES_MAX);
    }
    log_line(LOG_INFO, "%s formed a %s at %d %d %d", account->name, name, aim->target.x,
             aim->target.y, aim->target.z);
    player_wear_tool(sim, aim->player);
    if (account_advance(sim, account, name)) {
        events_report(sim, (Event){EVENT_ADVANCEMENT, account->id}, name);
    }
    return done("formed", name);
}

static Verdict strike(Sim *sim, const Aim *aim) {
    const Item *hammer = player_held_item(sim, aim->player);
    Verdict usable = check_hammer(sim, aim, hammer);
    const Machine *present = sim_machine_at(sim, aim->target);
    if (usable.error[0] || present) {
        return usable.error[0] ? usable : switch_port(sim, aim, present);
    }
    Match match = match_aim(sim, aim, hammer);
    if (match.multiblock && !match.wrong_cells) {
        return form(sim, aim, match);
    }
    Match unlisted = match_aim(sim, aim, &(Item){0});
    if (unlisted.multiblock && (!match.multiblock || !unlisted.wrong_cells)) {
        return verdict_refusal("not_allowed", "%s cannot form a %s", hammer->name,
                               unlisted.multiblock->name);
    }
    return match.multiblock ? describe_miss(&match) : turn_block(sim, aim);
}

Verdict strike_with_hammer(Sim *sim, const Aim *aim) {
    Verdict theirs = check_hammer(sim, aim, player_held_item(sim, aim->player)), refusal;
    const Machine *machine = sim_machine_at(sim, aim->target);
    Event event = aim_event(aim, EVENT_HAMMER, sim_block(sim, aim->target));
    text_print(event.name, sizeof event.name, "%s", machine ? machine->name : "");
    if (theirs.error[0] || !aim_ask(sim, aim, event, &theirs)) {
        return theirs;
    }
    return aim_ask_to_open(sim, aim, "hammer", &refusal)
               ? verdict_after_plugins(strike(sim, aim), theirs)
               : refusal;
}
