#include "server/game/aim.h"

#include "server/game/block_changes.h"

bool aim_is_settled_by_plugins(Game *game, const Aim *aim, Event event,
                               VerdictMessage (*deed)(Game *, const Aim *),
                               VerdictMessage *verdict) {
    if (aim->was_asked || !events_are_heard(&game->events, event.type)) {
        return false;
    }
    BlockId before = game_block(game, aim->target);
    event.player = aim->player->account->row.id;
    event.has_place = event.has_block = true;
    event.place = aim->target;
    event.block = event.type == EVENT_PLACE ? (BlockId)aim->block : before;
    Aim asked = *aim;
    asked.was_asked = true;
    if (!events_permit(&game->events, &event)) {
        *verdict = verdict_cancelled(game->events.refusal);
    } else if (!world_area_ready(game->world, chunk_containing(aim->target)) ||
               game_block(game, aim->target) != before) {
        *verdict = verdict_cancelled("a plugin of this server has changed that block");
    } else {
        *verdict = deed(game, &asked);
    }
    return true;
}
