/* The commands for a player's place, mode and items. */
#include "base/keys.h"
#include "server/access/visits.h"
#include "server/command/arguments.h"
#include "server/game/items/inventory.h"
#include "server/game/players/movement.h"
#include "server/game/vitals/health.h"

static void put_visits(const Call *call, const Account *account, json_t *reply) {
    Seen seen = visits_seen(call->sim, account);
    if (seen.first) {
        reply_put(reply, "first_seen", json_string(time_text(seen.first).text));
    }
    if (seen.last) {
        reply_put(reply, "last_seen", json_string(time_text(seen.last).text));
    }
    if (call_role(call) == ROLE_ADMIN) {
        reply_put(reply, "same_address", visits_same_address(call->sim, account));
    }
}

static json_t *run_player(Call *call) {
    const Account *account = call->values[0].account;
    json_t *reply = reply_ok(
        "{s:s,s:s,s:s*,s:b,s:s,s:o,s:o,s:o}", "name", account->name, "role",
        role_name(account_role(call->sim, account)), "key",
        account->claim_until ? NULL : key_to_text(account->key).text, "online",
        account->entity != NULL, "mode", mode_names[account->mode], "pos",
        point_json(landing_expected_feet(call->sim, account)), "items",
        items_json(call->sim, account->inventory.slots, INVENTORY_SLOTS), "advancements",
        reply_names((const char **)account->advancements.items, account->advancements.count));
    reply_put(reply, "health", json_integer(account_health(account)));
    reply_put(reply, "food", json_integer(account_food(account)));
    reply_put(reply, "armour", items_json(call->sim, account->inventory.worn, ARMOUR_SLOTS));
    put_visits(call, account, reply);
    return reply;
}

static json_t *teleport(Call *call, Account *account, Vector feet) {
    if (!account) {
        return reply_error("usage", "say whom to move: tp NAME X Y Z, or tp NAME TO");
    }
    json_t *refusal = account == call->caller ? NULL : call_check_outranks(call, account);
    if (refusal) {
        return refusal;
    }
    movement_teleport(call->sim, account, feet);
    return reply_ok("{}");
}

static json_t *run_send_to_point(Call *call) {
    return teleport(call, call->values[0].account, call->values[1].point);
}

static json_t *run_send_to_player(Call *call) {
    return teleport(call, call->values[0].account,
                    landing_expected_feet(call->sim, call->values[1].account));
}

static json_t *run_go_to_point(Call *call) {
    return teleport(call, call->caller, call->values[0].point);
}

static json_t *run_go_to_player(Call *call) {
    return teleport(call, call->caller, landing_expected_feet(call->sim, call->values[0].account));
}

static json_t *run_give(Call *call) {
    Account *account = call->values[0].account;
    int count = call->values[2].is_given ? (int)call->values[2].number : 1;
    Drop pile = {.item = (ItemId)call->values[1].number, .count = (uint32_t)count};
    Verdict refusal;
    if (!inventory_give(call->sim, call_cause(call), account, &pile, &refusal)) {
        return refusal_of(refusal);
    }
    int left = (int)pile.count;
    return left == count ? reply_error("no_room", "%s has no room for that", account->name)
                         : reply_ok("{s:i,s:i}", "given", count - left, "no_room_for", left);
}

static json_t *run_mode(Call *call) {
    account_set_mode(call->sim, call->values[0].account, (Mode)call->values[1].number);
    return reply_ok("{}");
}

static json_t *run_transfer(Call *call) {
    const Player *player = account_player(call->values[0].account);
    const char *world = call->values[1].text;
    Error error;
    return !player ? reply_error("offline", "%s is not online", call->values[0].account->name)
           : session_transfer(player->session, world, &error)
               ? reply_ok("{s:s}", "sent_to", world)
               : reply_error("no_transfer", "%s", error.message);
}

/* clang-format off */
const Command player_commands[] = {
    {"tp", ROLE_MODERATOR, COMMAND_SAVES, run_send_to_point,
     "Put a player's feet there", "tp ada 8.5 64 -10.5",
     {{"NAME", &player_argument}, {"X Y Z", &point_argument}},
     .says = "Moved {NAME} to {X Y Z}."},
    {"tp", ROLE_MODERATOR, COMMAND_SAVES, run_send_to_player,
     "Put a player where another is", "tp ada bo",
     {{"NAME", &player_argument}, {"TO", &player_argument}},
     .says = "Moved {NAME} to {TO}."},
    {"tp", ROLE_MODERATOR, COMMAND_SAVES, run_go_to_point,
     "Go there", "tp ~ ~20 ~",
     {{"X Y Z", &point_argument}},
     .says = "You are at {X Y Z}."},
    {"tp", ROLE_MODERATOR, COMMAND_SAVES, run_go_to_player,
     "Go to a player", "tp bo",
     {{"TO", &player_argument}},
     .says = "You are where {TO} is."},
    {"transfer", ROLE_ADMIN, COMMAND_ACTS, run_transfer,
     "Send a player to another world of the network", "transfer ada mines",
     {{"NAME", &player_argument}, {"WORLD", &word_argument}},
     .says = "Sent {NAME} to {sent_to}."},
    {"player", ROLE_MODERATOR, COMMAND_LOOKS, run_player,
     "Show a player's place, mode, items and visits", "player ada",
     {{"NAME", &player_argument}},
     .says = "{name} ({role}, {mode}) is [{?online}online|offline], at {pos}.\nThey have "
             "health {health} and food {food}.[ They wear {armour}.]\nThey carry "
             "{items}.[\nThey have formed: {advancements}.][\nTheir key is {key}|\nThe name "
             "waits to be claimed.][\nFirst seen {first_seen}, last seen {last_seen}.|\nLast seen "
             "{last_seen}.][\nFrom the same address: {same_address}.]"},
    {"give", ROLE_ADMIN, COMMAND_SAVES, run_give,
     "Give a player as many as fit", "give ada coke_brick 27",
     {{"NAME", &player_argument}, {"ITEM", &item_argument},
      {"COUNT", &integer_argument, true, .min = 1, .max = INVENTORY_SLOTS * STACK_MAX}},
     .says = "Gave {NAME} {given} {ITEM}.[ There was no room for {no_room_for} more.]"},
    {"mode", ROLE_ADMIN, COMMAND_SAVES, run_mode,
     "Let a player play in survival or creative", "mode ada creative",
     {{"NAME", &player_argument}, {"MODE", &choice_argument, .choices = mode_names}},
     .says = "{NAME} is in {MODE} mode now."},
    {0},
};
/* clang-format on */
