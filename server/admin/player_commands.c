#include "server/admin/player_commands.h"

#include "base/keys.h"
#include "server/game/admission.h"
#include "server/game/inventory.h"
#include "server/game/landing.h"
#include "server/game/movement.h"
#include "server/game/tickets.h"

json_t *run_player(Call *call) {
    const Account *account = call->account;
    Vector at = landing_expected_feet(call->admin->game, account);
    const int64_t *feet = at.axis;
    return reply_ok(
        "{s:s,s:s,s:s*,s:b,s:s,s:[f,f,f],s:o,s:o}", "name", account->row.name, "role",
        role_name(account_role(call->admin->game, account)), "key",
        account->row.claim_until ? NULL : key_to_text(account->row.key).text, "online",
        account->player != NULL, "mode", mode_names[account->row.mode], "pos",
        (double)feet[AXIS_X] / UNIT, (double)feet[AXIS_Y] / UNIT, (double)feet[AXIS_Z] / UNIT,
        "items", items_json(call->admin->game, account->row.slots, INVENTORY_SLOTS), "advancements",
        reply_names((const char **)account->advancements.items, account->advancements.count));
}

json_t *run_teleport(Call *call) {
    json_t *refusal =
        call->account == call->caller ? NULL : call_check_outranks(call, call->account);
    if (refusal) {
        return refusal;
    }
    movement_teleport(call->admin->game, call->account, call->point);
    return reply_ok("{}");
}

json_t *run_give(Call *call) {
    Game *game = call->admin->game;
    ItemId item = item_named(&game->content->items, call->words[0]);
    int64_t count = 1;
    Error error;
    if (item == ITEM_NONE || game->content->items.items[item].missing) {
        return reply_error("unknown_item", "there is no item named \"%s\"", call->words[0]);
    }
    if (call->word_count > 1 &&
        !text_to_integer(call->words[1], 1, INVENTORY_SLOTS * STACK_MAX, &count, &error)) {
        return reply_error("usage", "COUNT: %s", error.message);
    }
    int left = (int)inventory_add(game, call->account, item, 0, (uint32_t)count);
    return left == count
               ? reply_error("no_room", "%s has no room for that", call->account->row.name)
               : reply_ok("{s:i,s:i}", "given", (int)count - left, "no_room_for", left);
}

json_t *run_mode(Call *call) {
    int mode;
    Error error;
    if (!text_to_choice(call->words[0], mode_names, &mode, &error)) {
        return reply_error("usage", "MODE: %s", error.message);
    }
    call->account->row.mode = (Mode)mode;
    inventory_changed(call->admin->game, call->account);
    return reply_ok("{}");
}

json_t *run_transfer(Call *call) {
    const Account *account = call->account;
    Error error;
    return !account->player ? reply_error("offline", "%s is not online", account->row.name)
           : ticket_send(call->admin->game, account->player, call->words[0], &error)
               ? reply_ok("{s:s}", "sent_to", call->words[0])
               : reply_error("no_transfer", "%s", error.message);
}
