/* The hammer: it forms machines, switches their ports, and turns blocks. */
#include "server/game/aim.h"
#include "server/game/areas.h"
#include "server/game/block_changes.h"
#include "server/game/chat.h"
#include "server/game/doors.h"
#include "server/game/inventory.h"
#include "server/game/matcher.h"
#include "server/game/stations.h"
#include "server/report/log.h"

static VerdictMessage done(const char *what, const char *detail) {
    VerdictMessage verdict = verdict_changed();
    text_print(verdict.text, sizeof verdict.text, "%s", what);
    text_print(verdict.detail, sizeof verdict.detail, "%s", detail);
    return verdict;
}

static VerdictMessage switch_port(Game *game, const Aim *aim, const Machine *machine) {
    Holder holder;
    int port = holder_at(game, aim->target, &holder)
                   ? holder_port_at(&holder, aim->target, aim->face)
                   : -1;
    if (port < 0) {
        return verdict_refusal("no_match", "that is part of a %s already, and no port",
                               machine->name);
    }
    holder.station->row.switched_ports ^= (uint16_t)(1U << port);
    stations_changed(game, &holder);
    return done("port", holder_port(&holder, (size_t)port).is_output ? "output" : "input");
}

static VerdictMessage turn_block(Game *game, const Aim *aim) {
    const Block *block = space_block(&game->space, aim->target);
    Face facing = block_facing(block);
    for (int step = 1; step < FACE_COUNT && facing < FACE_COUNT; step++) {
        if (restate_both_halves(game, aim->target, "facing",
                                face_names[(facing + step) % FACE_COUNT])) {
            return done("turned", space_block(&game->space, aim->target)->text);
        }
    }
    return verdict_refusal("no_match", "no machine is formed by striking %s", block->text);
}

static VerdictMessage describe_miss(const Match *miss) {
    BlockPos at = miss->first_wrong;
    VerdictMessage verdict = verdict_refusal(
        "no_match", "the closest is %s, which needs %s at %d %d %d%s", miss->multiblock->name,
        miss->expected.text, at.x, at.y, at.z, miss->taken ? ", where another machine stands" : "");
    text_print(verdict.detail, sizeof verdict.detail, "%s", miss->expected.text);
    verdict.x = at.x;
    verdict.y = at.y;
    verdict.z = at.z;
    return verdict;
}

static void note_advancement(Game *game, Account *account, const char *machine) {
    if (roster_advance(account, machine)) {
        advancement_row_add(&game->saving.changes, account->row.id, machine);
        events_report(&game->events, (Event){EVENT_ADVANCEMENT, account->row.id}, machine);
        chat_announce(game, "%s has formed their first %s", account->row.name, machine);
    }
}

static VerdictMessage form(Game *game, const Aim *aim, const Match *match) {
    const char *name = match->multiblock->name;
    Machine *machine = machine_of_match(match);
    VerdictMessage permitted = areas_check_machine(game, aim->player->account, machine);
    Event event = {EVENT_FORM};
    text_print(event.machine, sizeof event.machine, "%s", name);
    if (permitted.error[0] ||
        aim_is_settled_by_plugins(game, aim, event, strike_with_hammer, &permitted)) {
        machine_release(machine);
        return permitted;
    }
    if (!game_form_machine(game, machine, match->multiblock,
                           block_plus(aim->target, face_steps[aim->face]))) {
        return verdict_refusal("too_many_machines", "a chunk holds at most %d machines",
                               CHUNK_MACHINES_MAX);
    }
    log_line(LOG_INFO, "%s formed a %s at %d %d %d", aim->player->account->row.name, name,
             aim->target.x, aim->target.y, aim->target.z);
    player_wear_tool(game, aim->player);
    note_advancement(game, aim->player->account, name);
    return done("formed", name);
}

/* The first name in the list that is no machine's. The caller frees it. */
static char *unknown_machine(const Game *game, const char *list) {
    char *words = text_copy(list ? list : ""), *rest = words, *word;
    while ((word = text_next_word(&rest)) && multiblocks_find(&game->content->multiblocks, word)) {
    }
    char *unknown = word ? text_copy(word) : NULL;
    free(words);
    return unknown;
}

static VerdictMessage check_hammer(const Game *game, const Aim *aim, const Item *hammer) {
    if (hammer->tool != TOOL_HAMMER && !player_is_creative(aim->player)) {
        return verdict_refusal("no_item", "you are not holding a hammer");
    }
    char *unknown = unknown_machine(game, hammer->allowed);
    unknown = unknown ? unknown : unknown_machine(game, hammer->denied);
    VerdictMessage verdict = unknown
                                 ? verdict_refusal("bad_hammer", "%s lists %s, which is no machine",
                                                   hammer->name, unknown)
                                 : verdict_ok();
    free(unknown);
    return verdict;
}

VerdictMessage strike_with_hammer(Game *game, const Aim *aim) {
    const Item *hammer = player_held_item(game, aim->player);
    VerdictMessage usable = check_hammer(game, aim, hammer);
    const Machine *present = game_machine_at(game, aim->target);
    if (usable.error[0] || present) {
        return usable.error[0] ? usable : switch_port(game, aim, present);
    }
    const Multiblocks *multiblocks = &game->content->multiblocks;
    Face side = struck_side(aim->face, aim->look);
    Match match = match_strike(multiblocks, hammer, &game->space, aim->target, side);
    if (match.multiblock && !match.wrong_cells) {
        return form(game, aim, &match);
    }
    Match unlisted = match_strike(multiblocks, &(Item){0}, &game->space, aim->target, side);
    if (unlisted.multiblock && (!match.multiblock || !unlisted.wrong_cells)) {
        return verdict_refusal("not_allowed", "%s cannot form a %s", hammer->name,
                               unlisted.multiblock->name);
    }
    return match.multiblock ? describe_miss(&match) : turn_block(game, aim);
}
