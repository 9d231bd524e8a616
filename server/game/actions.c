#include "server/game/actions.h"

#include "protocol/motion/ray.h"
#include "server/game/door.h"
#include "server/game/matcher.h"
#include "server/game/movement.h"
#include "server/report/log.h"

/* An action whose target is in reach, with what its ray met. */
typedef struct {
    Player *player;
    BlockPos target;
    Face face;
    Look look;
    bool has_hit;
    RayHit hit;
} Aim;

static BlockPos target_of(const Message *request) {
    const ActionMessage *action = &request->action;
    return (BlockPos){(int32_t)action->x, (int32_t)action->y, (int32_t)action->z};
}

static bool read_failure(const Game *game, const Player *player, ChunkPos chunk) {
    return world_area_failure(game->world, player->anchor) ||
           world_area_failure(game->world, chunk);
}

bool action_must_wait(const Game *game, const Player *player, const Message *request) {
    BlockPos target = target_of(request);
    ChunkPos chunk = chunk_containing(target);
    bool near = block_in_world(target) && abs(chunk.x - player->anchor.x) <= 1 &&
                abs(chunk.z - player->anchor.z) <= 1;
    return !read_failure(game, player, chunk) &&
           (player->held || (near && !world_area_ready(game->world, chunk)));
}

static bool sees_target(const Aim *aim) {
    return aim->has_hit && block_same(aim->hit.cell, aim->target) && aim->hit.face == aim->face;
}

static VerdictMessage not_visible(const Aim *aim) {
    return verdict_refusal("not_visible",
                           "you are not looking at the %s face of a block at %d %d %d",
                           face_names[aim->face], aim->target.x, aim->target.y, aim->target.z);
}

static VerdictMessage dig(Game *game, const Aim *aim) {
    if (!sees_target(aim)) {
        return not_visible(aim);
    }
    game_set_block(game, aim->target, BLOCK_AIR);
    return verdict_ok();
}

static const Player *player_in_the_way(const Game *game, BlockPos cell, const Block *block) {
    for (size_t i = 0; i < game->players.count && block->collides; i++) {
        const Player *player = game->players.items[i];
        ChunkPos chunk = chunk_containing(cell);
        if (abs(player->anchor.x - chunk.x) <= 1 && abs(player->anchor.z - chunk.z) <= 1 &&
            body_meets_block(player->motion.feet, cell, block)) {
            return player;
        }
    }
    return NULL;
}

/* The target is the cell to fill: in front of the face that the ray hit, or the hit cell itself. */
static VerdictMessage place(Game *game, const Aim *aim, int64_t id) {
    const BlockTable *blocks = &game->content->blocks;
    bool against = aim->has_hit && aim->hit.face == aim->face &&
                   block_same(block_plus(aim->hit.cell, face_steps[aim->face]), aim->target);
    if (!against && !sees_target(aim)) {
        return verdict_refusal("not_visible", "you are not looking at a face next to %d %d %d",
                               aim->target.x, aim->target.y, aim->target.z);
    }
    if ((size_t)id >= blocks->count || !blocks->items[id].placeable) {
        return verdict_refusal("no_item", "players cannot place that block");
    }
    const Block *present = &blocks->items[game_block(game, aim->target)];
    if (!present->replaceable) {
        return verdict_refusal("occupied", "there is %s there already", present->text);
    }
    const Player *bystander = player_in_the_way(game, aim->target, &blocks->items[id]);
    if (bystander) {
        return verdict_refusal("occupied", "%s is standing there", bystander->account->row.name);
    }
    game_set_block(game, aim->target, (BlockId)id);
    return verdict_ok();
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

static VerdictMessage hammer(Game *game, const Aim *aim) {
    if (!sees_target(aim)) {
        return not_visible(aim);
    }
    const Machine *present = game_machine_at(game, aim->target);
    if (present) {
        return verdict_refusal("no_match", "that is part of a %s already", present->name);
    }
    Match match = match_strike(&game->content->multiblocks, &game->space, aim->target,
                               struck_side(aim->face, aim->look));
    if (!match.multiblock) {
        return verdict_refusal("no_match", "no machine is formed by striking %s",
                               space_block(&game->space, aim->target)->text);
    }
    if (match.wrong_cells) {
        return describe_miss(&match);
    }
    if (!world_add_machine(game->world, machine_of_match(&match))) {
        return verdict_refusal("too_many_machines", "a chunk holds at most %d machines",
                               CHUNK_MACHINES_MAX);
    }
    log_line(LOG_INFO, "%s formed a %s at %d %d %d", aim->player->account->row.name,
             match.multiblock->name, aim->target.x, aim->target.y, aim->target.z);
    VerdictMessage verdict = verdict_ok();
    text_print(verdict.detail, sizeof verdict.detail, "%s", match.multiblock->name);
    return verdict;
}

VerdictMessage action_perform(Game *game, Player *player, const Message *request) {
    const ActionMessage *action = &request->action;
    Aim aim = {player, target_of(request), (Face)action->face,
               (Look){(uint16_t)action->yaw, (int16_t)action->pitch}};
    Vector eye = eye_position(movement_feet_at(game, player, request->input));
    if (!block_in_world(aim.target) || !cell_in_reach(eye, aim.target)) {
        return verdict_refusal(
            "out_of_reach", "%d %d %d is %s", aim.target.x, aim.target.y, aim.target.z,
            block_in_world(aim.target) ? "more than 6 blocks from your eye" : "outside the world");
    }
    if (read_failure(game, player, chunk_containing(aim.target))) {
        return verdict_refusal("unreadable",
                               "the server cannot read the land there; tell its host");
    }
    if (player->held || !world_area_ready(game->world, chunk_containing(aim.target))) {
        return verdict_refusal("not_loaded", "the land there is not loaded");
    }
    aim.has_hit = ray_cast(&game->space, eye, aim.look, &aim.hit);
    VerdictMessage verdict = game->saving.failing
                                 ? verdict_refusal("cannot_save", "the server cannot save just now")
                             : request->type == MESSAGE_DIG   ? dig(game, &aim)
                             : request->type == MESSAGE_PLACE ? place(game, &aim, action->block)
                                                              : hammer(game, &aim);
    verdict.saving = !verdict.error[0];
    verdict.block = game_block(game, aim.target);
    return verdict;
}
