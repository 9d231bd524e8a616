#include "server/game/players/landing.h"

#include "server/access/areas.h"
#include "server/access/border.h"
#include "server/access/spawn.h"
#include "server/game/players/ways_out.h"
#include "storage/tables/chunk_rows.h"

static int32_t top_of_column(const Space *space, BlockPos column) {
    for (column.y = CHUNK_HEIGHT - 1; column.y >= 0; column.y--) {
        const Block *block = space_block(space, column);
        if (block && (block->collides || block->shape == SHAPE_LIQUID)) {
            break;
        }
    }
    return column.y + 1;
}

static Vector raised(Vector feet) {
    feet.axis[AXIS_Y] = (floor_divide(feet.axis[AXIS_Y], UNIT / 2) + 1) * (UNIT / 2);
    return feet;
}

static Vector first_room_above(const Space *space, Vector feet) {
    while (!body_fits(feet, PLAYER_BODY, space) &&
           feet.axis[AXIS_Y] < (int64_t)CHUNK_HEIGHT * UNIT) {
        feet = raised(feet);
    }
    return feet;
}

Vector landing_under_the_sky(const Space *space, Vector feet) {
    feet.axis[AXIS_Y] = (int64_t)top_of_column(space, cell_containing(feet)) * UNIT;
    return first_room_above(space, feet);
}

/* The top of the highest cell whose block buries a body there, or 0. */
static int32_t top_of_burial(const Sim *sim, Vector feet) {
    const Block *blocks = sim->content->blocks.items;
    BlockPos middle = cell_containing(feet);
    int32_t top = 0;
    for (int i = 0; i < 27; i++) {
        BlockPos cell = block_plus(middle, (BlockPos){i % 3 - 1, i / 9, i / 3 % 3 - 1});
        const Block *block = space_block(&sim->space, cell);
        if (block && &blocks[block->toggled] == block &&
            body_meets_block(feet, PLAYER_BODY, cell, block)) {
            top = cell.y + 1;
        }
    }
    return top;
}

bool landing_is_buried(const Sim *sim, Vector feet) {
    return !body_fits(feet, PLAYER_BODY, &sim->space) && top_of_burial(sim, feet) > 0;
}

/* Whether there is room right on top of the blocks that bury the feet. */
static bool can_climb_out(const Sim *sim, Vector feet) {
    return first_room_above(&sim->space, feet).axis[AXIS_Y] <=
           (int64_t)top_of_burial(sim, feet) * UNIT;
}

Vector landing_place(const Sim *sim, const Account *account, Vector feet) {
    if (!landing_is_buried(sim, feet)) {
        return feet;
    }
    const ProtectedArea *area = area_at(sim, cell_containing(feet));
    return area && !area_allows(area, account, RIGHT_BUILD) && !can_climb_out(sim, feet)
               ? landing_under_the_sky(&sim->space, feet)
               : first_room_above(&sim->space, feet);
}

static Vector middle_of(Column column, int64_t height) {
    Vector feet = feet_above(column);
    feet.axis[AXIS_Y] = height;
    return feet;
}

/* Outdoors is preferred, so that whoever stands in a wall that is mended is not left within. */
Vector landing_out_of_blocks(const Sim *sim, const Account *account, Vector feet) {
    Vector best = landing_place(sim, account, feet);
    BlockPos cell = cell_containing(feet);
    int64_t least = can_climb_out(sim, feet) ? 0 : INT64_MAX;
    for (Face side = 0; side <= FACE_UP; side++) { /* the last is the player's own cell */
        Vector place =
            middle_of(column_moved((Column){cell.x, cell.z}, side, 1), feet.axis[AXIS_Y]);
        BlockPos beside = cell_containing(place);
        int64_t cost = llabs(place.axis[AXIS_X] - feet.axis[AXIS_X]) +
                       llabs(place.axis[AXIS_Z] - feet.axis[AXIS_Z]) +
                       (top_of_column(&sim->space, beside) > cell.y + 1 ? 4 * UNIT : 0);
        if (cost < least && body_fits(place, PLAYER_BODY, &sim->space) &&
            border_holds(sim, beside) == border_holds(sim, cell)) {
            least = cost;
            best = place;
        }
    }
    return best;
}

/* Where the spawn is protected, its walls are the host's own. */
static bool suits_newcomer(const Sim *sim, WayOut *search, Column column) {
    BlockPos cell = {column.x, 0, column.z};
    Column spawn = spawn_column(sim);
    const ProtectedArea *area = area_at(sim, cell);
    return block_in_world(cell) && border_holds(sim, cell) &&
           (area ? area_holds(area->ground, spawn)
                 : way_out_find(search, landing_under_the_sky(&sim->space, feet_above(column))));
}

Vector landing_arrival(const Sim *sim, Vector feet) {
    BlockPos cell = cell_containing(feet);
    Area loaded = area_grown(area_of_chunk(chunk_containing(cell)), CHUNK_EDGE);
    const Area *border = border_area(sim);
    WayOut search = {&sim->space, area_grown(border ? area_shared(loaded, *border) : loaded, -1)};
    /* In a void world the spawn's own column may be all the ground that there is. */
    bool is_found = sim->setup->profile.terrain == TERRAIN_VOID;
    for (int32_t radius = 0; radius < 2 * CHUNK_EDGE && !is_found; radius++) {
        Area square = area_around((Column){cell.x, cell.z}, radius);
        EACH_BETWEEN (Column, at, square.min, square.max) {
            if (!is_found && (radius == 0 || !area_holds(area_grown(square, -1), at)) &&
                area_holds(loaded, at) && suits_newcomer(sim, &search, at)) {
                is_found = true;
                feet = feet_above(at);
            }
        }
    }
    way_out_free(&search);
    return landing_under_the_sky(&sim->space, feet);
}

/* A newcomer is in the middle of a column, so no other chunk matters. */
static const Chunk *only_chunk(const void *chunk, ChunkPos position) {
    (void)position;
    return chunk;
}

static Vector landing_in(const Sim *sim, const Chunk *chunk, Vector feet) {
    return landing_under_the_sky(&(Space){&sim->content->blocks, only_chunk, chunk}, feet);
}

/* Over land that cannot be read, a newcomer does stay where they wait. */
static Vector landing_in_unloaded(const Sim *sim, ChunkPos position, Vector feet) {
    const Content *content = sim->content;
    Worker worker = {sim->setup};
    StoredChunk stored = {0};
    Error unused; /* the world reports it when it loads the chunk */
    if (worker_reader(&worker, &unused) &&
        chunk_row_read(worker.reader, position,
                       (IdCounts){content->blocks.count, content->items.count}, &stored, &unused) &&
        !stored.is_damaged) {
        stored.chunk =
            stored.chunk ? stored.chunk : generate_chunk(sim->setup->generator, position);
        feet = landing_in(sim, stored.chunk, feet);
    }
    stored_chunk_free(&stored);
    worker_free(&worker);
    return feet;
}

Vector landing_expected_feet(const Sim *sim, const Account *account) {
    Vector feet = account_feet(account);
    if (account->has_landed) {
        return feet;
    }
    ChunkPos position = chunk_containing(cell_containing(feet));
    if (world_area_ready(sim->world, position)) {
        return landing_arrival(sim, feet);
    }
    const Chunk *chunk = world_chunk(sim->world, position);
    return chunk ? landing_in(sim, chunk, feet) : landing_in_unloaded(sim, position, feet);
}
