#include "server/game/transport.h"

#include "server/game/areas.h"
#include "server/game/block_changes.h"
#include "server/game/stations.h"
#include "server/game/ticking.h"

/* The holder beyond that face of the cell, if items may pass into it there, or with `out` out of
 * it. */
static bool neighbour_through(const Game *game, BlockPos cell, Face face, bool out, Holder *other) {
    BlockPos beyond = block_plus(cell, face_steps[face]);
    if (!holder_at(game, beyond, other) || !other->kind ||
        !ticking_chunk(game, chunk_containing(other->position))) {
        return false;
    }
    if (!areas_let_pass(game, cell, beyond)) {
        return false;
    }
    int port = holder_port_at(other, beyond, face_opposite(face));
    return !other->machine || (port >= 0 && holder_port(other, (size_t)port).is_output == out);
}

/* A working station gives only its results. */
static int first_giving_slot(const Holder *holder) {
    return holder->kind->works ? FIRST_OUTPUT_SLOT : 0;
}

static bool has_something_to_give(const Holder *holder) {
    for (int slot = first_giving_slot(holder);
         holder->station && slot < holder->station->row.slot_count; slot++) {
        if (holder->station->row.slots[slot].count) {
            return true;
        }
    }
    return false;
}

static bool pass_one(Game *game, const Holder *from, Holder *to, Feed feed) {
    holder_open(game, to);
    bool is_belt = to->kind->mover == MOVER_CONVEYOR;
    if (is_belt && has_something_to_give(to)) {
        return false;
    }
    for (int slot = first_giving_slot(from); slot < from->station->row.slot_count; slot++) {
        Stack *stack = &from->station->row.slots[slot];
        if (stack->count &&
            holder_insert(game, to, (Stack){stack->item, 1, stack->wear}, feed) == 0) {
            stack_take(stack, 1);
            if (is_belt) { /* which takes as long to cross as to leave */
                to->station->next_move_tick = game->tick + MOVE_TICKS;
            }
            stations_changed(game, from);
            stations_changed(game, to);
            return true;
        }
    }
    return false;
}

static bool push(Game *game, const Holder *from, BlockPos cell, Face face) {
    Holder to;
    /* A single block takes fuel from the side and ingredients from above. */
    return face < FACE_COUNT && has_something_to_give(from) &&
           neighbour_through(game, cell, face, false, &to) &&
           pass_one(game, from, &to,
                    face != FACE_DOWN && !to.machine ? FEED_FUEL_FIRST : FEED_INPUT_FIRST);
}

static bool source_above(const Game *game, const Holder *hopper, Holder *source) {
    return hopper->kind->mover == MOVER_HOPPER &&
           neighbour_through(game, hopper->position, FACE_UP, true, source) &&
           (has_something_to_give(source) || holder_has_loot(game, source));
}

bool transport_would_pull(const Game *game, const Holder *holder) {
    Holder source;
    return source_above(game, holder, &source);
}

bool transport_move(Game *game, const Holder *holder) {
    bool moved = false;
    for (size_t i = 0; i < holder_port_count(holder); i++) {
        PlacedPort port = holder_port(holder, i);
        moved |= port.is_output && push(game, holder, port.cell, port.face);
    }
    if (holder->kind->mover) {
        const Block *block = space_block(&game->space, holder->position);
        moved |= push(game, holder, holder->position, block_facing(block));
    }
    Holder source, own = *holder;
    if (source_above(game, holder, &source)) {
        holder_open(game, &source);
        moved |= pass_one(game, &source, &own, FEED_INPUT_FIRST);
    }
    return moved;
}
