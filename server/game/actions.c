#include "server/game/actions.h"

#include "server/game/aim.h"
#include "server/game/areas.h"
#include "server/game/block_changes.h"
#include "server/game/movement.h"

static BlockPos target_of(const Message *request) {
    const ActionMessage *action = &request->action;
    return (BlockPos){(int32_t)action->x, (int32_t)action->y, (int32_t)action->z};
}

static bool read_failure(const Game *game, const Player *player, ChunkPos chunk) {
    return world_area_failure(game->world, player->anchor) ||
           world_area_failure(game->world, chunk);
}

bool action_waits_for_land(const Game *game, const Player *player, const Message *request) {
    BlockPos target = target_of(request);
    ChunkPos chunk = chunk_containing(target);
    bool near = block_in_world(target) && chunk_distance(chunk, player->anchor) <= 1;
    return !read_failure(game, player, chunk) &&
           (player->held || (near && !world_area_ready(game->world, chunk)));
}

/* For `place`, the target is the cell to fill: in front of the face that is hit, or the hit cell.
 */
static bool shows_target(const Aim *aim, bool placing) {
    return aim->hit.face == aim->face &&
           (block_same(aim->hit.cell, aim->target) ||
            (placing && block_same(block_plus(aim->hit.cell, face_steps[aim->face]), aim->target)));
}

/* Fills in what the ray hits. */
static VerdictMessage check_aim(Game *game, Aim *aim, const Message *request) {
    BlockPos at = aim->target;
    Vector eye = eye_position(movement_feet_at(game, aim->player, request->input));
    if (!block_in_world(at) || !cell_in_reach(eye, at)) {
        return verdict_refusal("out_of_reach", "%d %d %d is %s", at.x, at.y, at.z,
                               block_in_world(at) ? "more than 6 blocks from your eye"
                                                  : "outside the world");
    }
    if (read_failure(game, aim->player, chunk_containing(at))) {
        return verdict_refusal("unreadable",
                               "the server cannot read the land there; tell its host");
    }
    if (aim->player->held || !world_area_ready(game->world, chunk_containing(at))) {
        return verdict_refusal("not_loaded", "the land there is not loaded");
    }
    if (game_is_set_aside(game, at)) {
        return verdict_refusal("unreadable", "the land there is damaged; tell the server's host");
    }
    bool placing = request->type == MESSAGE_PLACE;
    VerdictMessage verdict =
        ray_cast(&game->space, eye, aim->look, &aim->hit) && shows_target(aim, placing)
            ? verdict_ok()
            : verdict_refusal("not_visible",
                              "you are not looking at the %s face of a block %s %d %d %d",
                              face_names[aim->face], placing ? "next to" : "at", at.x, at.y, at.z);
    verdict.block = world_shown_block(game->world, at);
    return verdict;
}

bool action_perform(Game *game, Player *player, const Message *request, VerdictMessage *verdict) {
    static VerdictMessage (*const deeds[MESSAGE_TYPE_LIMIT])(Game *, const Aim *) = {
        [MESSAGE_START_DIG] = dig_start, [MESSAGE_DIG] = dig_finish,
        [MESSAGE_PLACE] = place_block,   [MESSAGE_HAMMER] = strike_with_hammer,
        [MESSAGE_USE] = use_block,
    };
    const ActionMessage *action = &request->action;
    Aim aim = {player, target_of(request), (Face)action->face,
               (Look){(uint16_t)action->yaw, (int16_t)action->pitch}, .block = action->block};
    *verdict = check_aim(game, &aim, request);
    if (!verdict->error[0]) {
        *verdict = areas_check_block(game, player->account, aim.target);
        verdict->block = world_shown_block(game->world, aim.target);
    }
    if (verdict->error[0]) {
        return true;
    }
    if (request->type == MESSAGE_DIG && dig_takes_longer(game, &aim)) {
        return false;
    }
    *verdict = deeds[request->type](game, &aim);
    verdict->block = world_shown_block(game->world, aim.target);
    return true;
}
