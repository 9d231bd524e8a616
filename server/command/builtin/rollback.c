/* The commands that take back what players did. */
#include "server/game/rollback/rollback.h"

#include "server/command/arguments.h"
#include "server/command/builtin/regenerate.h"

/* A stop of the server cancels it. */
static json_t *advance(Call *call) {
    if (call->shell->is_closing) {
        rollback_cancel(call->sim);
    }
    return rollback_advance(call->sim, &call->shell->cell_allowance);
}

/* NULL while it waits for its turn. */
static json_t *wait_for_turn(const Call *call) {
    return call->shell->is_closing
               ? reply_error("cancelled", "nothing was changed, as the server is stopping")
               : NULL;
}

/* `rest` is the duration, the place and the flag. */
static json_t *roll_back(Call *call, RollbackScope scope, const Value *rest) {
    if (!call->progress && land_is_busy(call->shell)) {
        return wait_for_turn(call);
    }
    if (!call->progress) {
        scope.since = call->sim->now - rest[0].number;
        scope.has_area = rest[1].is_given;
        scope.area = rest[1].area;
        rollback_begin(call->sim, scope, rest[2].is_given);
        call->progress = 1;
    }
    json_t *reply = advance(call);
    if (reply && !rest[2].is_given) { /* one that has changed something is now the last itself */
        call->shell->passed_regeneration = regeneration_to_undo(call->sim);
    }
    return reply;
}

static json_t *run_rollback(Call *call) {
    const Account *account = call->values[0].account;
    json_t *refusal = call->progress ? NULL : call_check_outranks(call, account);
    return refusal ? refusal : roll_back(call, (RollbackScope){account->id}, &call->values[1]);
}

/* An admin's is of everyone; a moderator's of those below. */
static json_t *run_rollback_place(Call *call) {
    Role role = call_role(call);
    return roll_back(call, (RollbackScope){.spared_role = role + (role == ROLE_ADMIN)},
                     call->values);
}

static json_t *check_undo(const Call *call) {
    Ledger last = ledger_load(call->sim);
    json_t *refusal =
        rollback_to_undo(call->sim)
            ? NULL
            : reply_error(
                  "nothing_to_undo",
                  "there has been no rollback or regeneration, or the last is undone already");
    for (size_t i = 0; i < last.balances.count && !refusal; i++) {
        const Account *account = account_by_id(call->sim, last.balances.items[i].player);
        refusal = account ? call_check_outranks(call, account) : NULL;
    }
    ledger_free(&last);
    return refusal;
}

static json_t *run_undo(Call *call) {
    if (!call->progress && land_is_busy(call->shell)) {
        return wait_for_turn(call);
    }
    int64_t regeneration = call->progress ? 0 : regeneration_to_undo(call->sim);
    if (regeneration) {
        bool is_passed = regeneration == call->shell->passed_regeneration;
        call->shell->passed_regeneration = 0;
        return is_passed
                   ? reply_error("nothing_to_undo", "the last rollback changed nothing; another "
                                                    "undo takes back the regeneration before it")
                   : undo_regeneration(call);
    }
    if (!call->progress) {
        json_t *refusal = check_undo(call);
        if (refusal) {
            return refusal;
        }
        rollback_begin_undo(call->sim);
        call->progress = 1;
    }
    return advance(call);
}

static json_t *run_cancel(Call *call) {
    bool rolls_back = rollback_cancel(call->sim);
    json_t *names = json_array();
    for (ListLink *link = call->shell->cancellable.first; link; link = link->next) {
        Call *other = LIST_OWNER(link, Call, cancellable);
        other->is_cancelled = true;
        reply_append(names, json_string(other->command->name));
    }
    if (!rolls_back && !json_array_size(names)) {
        json_decref(names);
        return reply_error("nothing_to_cancel",
                           "no rollback, regenerate, undo or tick is under way");
    }
    return reply_ok("{s:b,s:o}", "rollback", rolls_back, "commands", names);
}

#define OUTCOME                                                                                    \
    "[\nNames changed back: {renamed}.]"                                                           \
    "[\nNo room for {creatures_without_room:creature}: make some, and roll back again.]"           \
    "[\nThe content lacks the kind of {creatures_undefined:creature}: add it, and roll "           \
    "back again.][\nCould not remove {creatures_gone:creature} that had gone since.]"              \
    "[\nTook back {machines:stroke} of a hammer at machines.]"                                     \
    "[\nLeft {left_alone:place} alone, where others have worked since:\n]"                         \
    "[{each places_left_alone}  {it}][\nTaken from inventories: {taken_back}.]"                    \
    "[\nTaken from where it was put: {followed}.]"                                                 \
    "[\nWith others by now, and not moved: {picked_up_by_others}.]"                                \
    "[\nMade good, of what was made anew before: {made_good}.]"                                    \
    "[\n{?left_on_ground}Left on the ground:\n][{each left_on_ground}  {count} {item} at {at}]"    \
    "[\nNot found, and so made anew: {created}.][\nReturned: {returned}.]"                         \
    "[\nLost for lack of room: {no_room_for}.][\n{?cancelled}It was cancelled part of the way.]"
#define PUT_BACK "{blocks:block}[, {creatures:creature}] and {items:item}."
#define ROLLED_BACK "[{?preview}This would put|Put] back " PUT_BACK OUTCOME

/* clang-format off */
const Command rollback_commands[] = {
    {"rollback", ROLE_MODERATOR, COMMAND_SAVES, run_rollback,
     "Take back what a player did", "rollback ada 2h preview",
     {{"NAME", &player_argument}, {"DURATION", &duration_argument},
      {"X Z RADIUS", &square_argument, true}, {"preview", &flag_argument, true}},
     .says = ROLLED_BACK},
    {"rollback", ROLE_MODERATOR, COMMAND_SAVES, run_rollback_place,
     "Take back what anyone did at a place", "rollback 2h 100 -40 20 preview",
     {{"DURATION", &duration_argument}, {"X Z RADIUS", &square_argument},
      {"preview", &flag_argument, true}},
     .says = ROLLED_BACK},
    {"undo", ROLE_MODERATOR, COMMAND_SAVES, run_undo,
     "Take back the last rollback or regeneration", "undo",
     .says = "Undid the rollback of " PUT_BACK OUTCOME},
    {"cancel", ROLE_MODERATOR, COMMAND_ACTS, run_cancel,
     "Stop a rollback, regenerate, undo or tick", "cancel",
     .says = "[{?rollback}The rollback stops where it is; undo takes back what it did.\n]"
             "[Stopped: {commands}.]"},
    {0},
};
/* clang-format on */
