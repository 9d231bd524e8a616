/* Stamps the village pieces that reach into a chunk. */
#include "server/worldgen/populate.h"
#include "server/worldgen/villages.h"

static int ground_at(const Canvas *canvas, Column column) {
    return canvas->surface->height[column_index(column)];
}

/* A piece's turns are its facing, since templates are written facing north. */
static BlockId block_for(const Generator *generator, const Piece *piece, const LocalBlock *block,
                         Face facing) {
    return block_transformed(generator->blocks, block->in[piece->biome],
                             (Transform){(uint8_t)facing, false});
}

/* Where the template's column x, z stands. */
static Column column_of(const Piece *piece, int x, int z) {
    Area box = piece->box;
    Column corner = {
        piece->facing == FACE_NORTH || piece->facing == FACE_WEST ? box.min.x : box.max.x,
        piece->facing == FACE_NORTH || piece->facing == FACE_EAST ? box.min.z : box.max.z};
    BlockPos offset =
        offset_transformed((BlockPos){x, 0, z}, (Transform){(uint8_t)piece->facing, false});
    return (Column){corner.x + offset.x, corner.z + offset.z};
}

static void draw_road(const Canvas *canvas, const Piece *road) {
    const VillageRules *rules = &rules_of(canvas->generator)->villages;
    int sea = canvas->generator->land.sea_level;
    Area part = area_shared(road->box, canvas->area);
    EACH_BETWEEN (Column, column, part.min, part.max) {
        int ground = ground_at(canvas, column);
        canvas_put(canvas, column, MAX_OF(ground, sea), ground < sea ? rules->bridge : rules->road);
    }
}

/* Fills from `y` down through air and water, and through a cave that a cutting has laid open. */
static void underpin(const Canvas *canvas, Column column, int y, BlockId block) {
    for (; y > ground_at(canvas, column) || canvas_get(canvas, column, y) == BLOCK_AIR; y--) {
        canvas_put(canvas, column, y, block);
    }
}

static const BuildingShape *shape_of(const Generator *generator, const Piece *piece) {
    const Building *building = &generator->buildings.kinds[piece->kind];
    return building->variant.letters && piece->draws[0] == 1 ? &building->variant
                                                             : &building->usual;
}

/* False on a ".". */
static bool block_at(const Generator *generator, const Piece *piece, BlockPos offset,
                     BlockId *block) {
    const BuildingShape *shape = shape_of(generator, piece);
    const TemplateKey *key = template_at(&shape->template, offset);
    if (key) {
        const BuildingLetter *letter = &shape->letters[key - shape->template.keys.items];
        *block = block_for(generator, piece, &letter->outcomes[piece->draws[letter->draw]],
                           piece->facing);
    }
    return key != NULL;
}

BlockPlacements village_piece_blocks(const Generator *generator, const Piece *piece) {
    BlockPlacements blocks = {0};
    BlockPos size = piece->info->size;
    int bottom = piece->level - piece->info->sunk;
    for (int32_t i = 0; piece->kind != PIECE_ROAD && i < size.x * size.y * size.z; i++) {
        BlockPos offset = template_cell_offset(size, i);
        Column column = column_of(piece, offset.x, offset.z);
        BlockOverride set = {{column.x, bottom + offset.y, column.z}};
        if (block_in_world(set.cell) && block_at(generator, piece, offset, &set.block)) {
            ARRAY_PUSH(&blocks, set);
        }
    }
    return blocks;
}

static void draw_building_column(const Canvas *canvas, const Piece *piece, int x, int z) {
    const Building *building = &canvas->generator->buildings.kinds[piece->kind];
    const BuildingShape *shape = shape_of(canvas->generator, piece);
    Column column = column_of(piece, x, z);
    BlockId foundation = building->foundation.in[piece->biome];
    int bottom = piece->level - piece->info->sunk;
    underpin(canvas, column, piece->level - 1, foundation);
    canvas_fill(canvas, column, piece->level + 1, ground_at(canvas, column), BLOCK_AIR);
    if (bottom < piece->level && template_at(&shape->template, (BlockPos){x, 0, z})) {
        canvas_put(canvas, column, bottom - 1, foundation);
    }
    for (int y = 0; y < shape->template.size.y; y++) {
        BlockId block;
        if (block_at(canvas->generator, piece, (BlockPos){x, y, z}, &block)) {
            canvas_put(canvas, column, bottom + y, block);
        }
    }
}

static void draw_building(const Canvas *canvas, const Piece *piece) {
    BlockPos size = piece->info->size;
    for (int z = 0; z < size.z; z++) {
        for (int x = 0; x < size.x; x++) {
            if (area_holds(canvas->area, column_of(piece, x, z))) {
                draw_building_column(canvas, piece, x, z);
            }
        }
    }
}

static bool is_built_on(const Canvas *canvas, Column column) {
    ARRAY_EACH (i, &canvas->pieces) {
        const Piece *piece = &canvas->pieces.items[i];
        if (piece->kind != PIECE_ROAD && area_holds(piece->box, column)) {
            return true;
        }
    }
    return false;
}

/* Steps climb from the road to a floor above it, or are cut into the road down to one below. Each
 * column is a block further from the floor than the last, until it meets the ground. */
static void draw_steps(const Canvas *canvas, const Piece *piece) {
    const Buildings *buildings = &canvas->generator->buildings;
    int32_t entrance = buildings->kinds[piece->kind].entrance;
    for (int step = 0; step < ROAD_WIDTH && entrance != NO_ENTRANCE; step++) {
        Column column = column_of(piece, entrance, piece->info->size.z + step);
        if (!area_holds(canvas->area, column) || is_built_on(canvas, column)) {
            continue;
        }
        int road = MAX_OF(ground_at(canvas, column), canvas->generator->land.sea_level);
        int raised = piece->level - step, sunken = piece->level + step;
        if (road < raised) {
            canvas_fill(canvas, column, road + 1, raised - 1,
                        buildings->under_steps.in[piece->biome]);
            canvas_put(canvas, column, raised,
                       block_for(canvas->generator, piece, &buildings->steps, piece->facing));
        } else if (road > sunken) {
            canvas_fill(canvas, column, sunken + 1, road, BLOCK_AIR);
            canvas_put(canvas, column, sunken,
                       step == 0 ? rules_of(canvas->generator)->villages.road
                                 : block_for(canvas->generator, piece, &buildings->steps,
                                             face_opposite(piece->facing)));
        }
    }
}

void draw_villages(const Canvas *canvas) {
    ARRAY_EACH (i, &canvas->pieces) {
        const Piece *piece = &canvas->pieces.items[i];
        if (areas_overlap(piece->box, canvas->area)) {
            (piece->kind == PIECE_ROAD ? draw_road : draw_building)(canvas, piece);
        }
    }
    ARRAY_EACH (i, &canvas->pieces) {
        if (canvas->pieces.items[i].kind != PIECE_ROAD) {
            draw_steps(canvas, &canvas->pieces.items[i]);
        }
    }
}
