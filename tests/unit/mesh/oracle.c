#include "tests/unit/mesh/oracle.h"

#include "base/numbers.h"

enum { SKY, LAMP };

typedef struct {
    BlockId block;
    uint8_t light[2];
} Cell;

struct Oracle {
    const Block *blocks;
    int low, high; /* the blocks, and as far as light goes from them */
    Cell *cells;
};

typedef ARRAY(BlockPos) Queue;

static bool holds(const Oracle *oracle, BlockPos at) {
    return scene_contains(at) && at.y >= oracle->low && at.y <= oracle->high;
}

static Cell *cell_at(const Oracle *oracle, BlockPos at) {
    int row = (at.y - oracle->low) * SCENE_EDGE + at.z - SCENE_MIN;
    return &oracle->cells[row * SCENE_EDGE + at.x - SCENE_MIN];
}

static const Block *block_at(const Oracle *oracle, BlockPos at) {
    return &oracle->blocks[holds(oracle, at) ? cell_at(oracle, at)->block : BLOCK_AIR];
}

static bool hides(const Oracle *oracle, BlockPos at) {
    return at.y < 0 || block_at(oracle, at)->hides;
}

static bool is_roofing(const Block *block) {
    for (int i = 0; i < block->box_count && block->shape == SHAPE_BOXES; i++) {
        BlockBox box = block->boxes[i];
        if ((box.max[0] - box.min[0]) * (box.max[2] - box.min[2]) == 256) {
            return block->layer == LAYER_OPAQUE;
        }
    }
    return false;
}

static void offer(Oracle *oracle, int kind, BlockPos at, int level, Queue *queue) {
    if (holds(oracle, at) && cell_at(oracle, at)->light[kind] < level && !hides(oracle, at)) {
        cell_at(oracle, at)->light[kind] = (uint8_t)level;
        if (!is_roofing(block_at(oracle, at))) {
            ARRAY_PUSH(queue, at);
        }
    }
}

static void offer_round(Oracle *oracle, int kind, BlockPos at, int level, Queue *queue) {
    for (int face = 0; face < FACE_COUNT; face++) {
        offer(oracle, kind, block_plus(at, face_steps[face]), level - 1, queue);
    }
}

static void flood(Oracle *oracle, int kind, Queue *queue) {
    ARRAY_EACH (i, queue) {
        BlockPos at = queue->items[i];
        offer_round(oracle, kind, at, cell_at(oracle, at)->light[kind], queue);
    }
    ARRAY_FREE(queue);
}

static void seed_column(Oracle *oracle, int x, int z, Queue queues[2]) {
    offer(oracle, SKY, (BlockPos){x, oracle->high, z}, LIGHT_MAX - 1, &queues[SKY]);
    bool open = true;
    for (BlockPos at = {x, oracle->high, z}; at.y >= oracle->low; at.y--) {
        const Block *block = block_at(oracle, at);
        open = open && !block->hides && !is_roofing(block) && block->shape != SHAPE_LIQUID &&
               !block_has_tag(block, "leaves");
        if (open) {
            offer(oracle, SKY, at, LIGHT_MAX, &queues[SKY]);
        }
        if (block->light) {
            offer(oracle, LAMP, at, block->light, &queues[LAMP]);
            offer_round(oracle, LAMP, at, block->light, &queues[LAMP]);
        }
    }
}

Oracle *oracle_create(const Scene *scene, int low, int high) {
    Oracle *oracle = NEW(Oracle);
    *oracle =
        (Oracle){scene_blocks()->items, MAX_OF(low - 2, 0), MIN_OF(high + 2, CHUNK_HEIGHT - 1)};
    int count = (oracle->high - oracle->low + 1) * SCENE_EDGE * SCENE_EDGE;
    oracle->cells = memory_zeroed(count, sizeof(Cell));
    for (int i = 0; i < count; i++) {
        BlockPos at = {SCENE_MIN + i % SCENE_EDGE, oracle->low + i / (SCENE_EDGE * SCENE_EDGE),
                       SCENE_MIN + i / SCENE_EDGE % SCENE_EDGE};
        cell_at(oracle, at)->block = scene_get(scene, at);
    }
    Queue queues[2] = {0};
    for (int i = 0; i < SCENE_EDGE * SCENE_EDGE; i++) {
        seed_column(oracle, SCENE_MIN + i % SCENE_EDGE, SCENE_MIN + i / SCENE_EDGE, queues);
    }
    flood(oracle, SKY, &queues[SKY]);
    flood(oracle, LAMP, &queues[LAMP]);
    return oracle;
}

void oracle_destroy(Oracle *oracle) {
    if (oracle) {
        free(oracle->cells);
        free(oracle);
    }
}

static int light_of(const Oracle *oracle, BlockPos at) {
    if (at.y >= CHUNK_HEIGHT) {
        return LIGHT_MAX * 16;
    }
    return cell_at(oracle, at)->light[SKY] * 16 + cell_at(oracle, at)->light[LAMP];
}

/* From a cell to the one that lies `u` and `v` along a face. */
static BlockPos along(BlockPos at, Face face, int u, int v) {
    if (face == FACE_UP || face == FACE_DOWN) {
        return block_plus(at, (BlockPos){u, 0, v});
    }
    return block_plus(at, face_steps[face].x ? (BlockPos){0, v, u} : (BlockPos){u, v, 0});
}

static int occlusion(const Oracle *oracle, BlockPos front, Face face) {
    int packed = 0;
    for (int corner = 0; corner < 4; corner++) {
        int u = corner % 2 ? 1 : -1, v = corner / 2 ? 1 : -1;
        bool first = hides(oracle, along(front, face, u, 0));
        bool second = hides(oracle, along(front, face, 0, v));
        bool between = hides(oracle, along(front, face, u, v)) || (first && second);
        packed += (first + second + between) << corner * 2;
    }
    return packed;
}

/* Of two liquids that touch, the higher shows its whole face. */
static int liquid_rank(const Block *block) {
    return block_is_named(block, "water") ? 0 : block->family;
}

/* How much of a cell's height is free of air, as a liquid beside it sees it. */
static int filled_height(const Oracle *oracle, BlockPos at) {
    const Block *block = block_at(oracle, at);
    if (block->shape != SHAPE_LIQUID) {
        return block->shape == SHAPE_CUBE || at.y < 0 ? 16 : 0;
    }
    bool covered = block_at(oracle, block_plus(at, face_steps[FACE_UP]))->shape == SHAPE_LIQUID;
    return covered ? 16 : block->boxes[0].max[1];
}

/* Block, light and detail in one number, or 0 if the face is not drawn. */
static uint32_t look_of(const Oracle *oracle, BlockPos at, Face face) {
    BlockShape shape = block_at(oracle, at)->shape;
    BlockPos front = block_plus(at, face_steps[face]);
    int detail;
    if (shape == SHAPE_CUBE && !hides(oracle, front)) {
        detail = occlusion(oracle, front, face);
    } else if (shape == SHAPE_LIQUID) {
        int own = filled_height(oracle, at), other = filled_height(oracle, front);
        const Block *beyond = block_at(oracle, front);
        if (beyond->shape == SHAPE_LIQUID &&
            liquid_rank(block_at(oracle, at)) > liquid_rank(beyond)) {
            other = 0;
        }
        bool drawn = face == FACE_UP     ? own < 16 || !other
                     : face == FACE_DOWN ? !other
                                         : other < own;
        if (!drawn) {
            return 0;
        }
        detail = face == FACE_DOWN ? 0 : (16 - own) * 16 + (face == FACE_UP ? 0 : other);
    } else {
        return 0;
    }
    return (uint32_t)cell_at(oracle, at)->block << 16 |
           light_of(oracle, hides(oracle, front) ? at : front) << 8 | detail;
}

static void check_shape(const Oracle *oracle, BlockPos at, const PlacedShape *shape) {
    assert_int_equal(shape->cell, cell_of(at) % SECTION_CELLS);
    assert_int_equal(shape->block, cell_at(oracle, at)->block);
    for (int face = 0; face < FACE_COUNT; face++) {
        BlockPos front = block_plus(at, face_steps[face]);
        bool from_front = is_roofing(block_at(oracle, at)) && !hides(oracle, front);
        assert_int_equal(shape->hidden >> face & 1, hides(oracle, front));
        assert_int_equal(shape->light[face], light_of(oracle, from_front ? front : at));
    }
}

static void spread_quads(const SectionMesh *mesh, uint32_t looks[SECTION_CELLS][FACE_COUNT]) {
    ARRAY_EACH (i, &mesh->quads) {
        const Quad *quad = &mesh->quads.items[i];
        for (int part = 0; part < quad_width(quad) * quad_height(quad); part++) {
            BlockPos at = along(block_of_cell((ChunkPos){0}, quad->cell), quad->face,
                                part % quad_width(quad), part / quad_width(quad));
            assert_true(at.x < CHUNK_EDGE && at.y < CHUNK_EDGE && at.z < CHUNK_EDGE);
            assert_int_equal(looks[cell_of(at)][quad->face], 0);
            looks[cell_of(at)][quad->face] =
                (uint32_t)quad->block << 16 | quad->light << 8 | quad->detail;
        }
    }
}

static int check_section(const Oracle *oracle, ChunkPos position, int storey,
                         const SectionMesh *mesh) {
    uint32_t looks[SECTION_CELLS][FACE_COUNT] = {0};
    spread_quads(mesh, looks);
    int faces = 0;
    size_t shapes = 0;
    for (int cell = 0; cell < SECTION_CELLS; cell++) {
        BlockPos at = block_of_cell(position, storey * SECTION_CELLS + cell);
        const Block *block = block_at(oracle, at);
        for (Face face = 0; face < FACE_COUNT; face++) {
            uint32_t wanted = block->shape == SHAPE_NONE ? 0 : look_of(oracle, at, face);
            faces += wanted != 0;
            if (looks[cell][face] != wanted) {
                fail_msg("%s at %d %d %d, %s: block, light and detail are %08x, wanted %08x",
                         block->text, at.x, at.y, at.z, face_names[face], looks[cell][face],
                         wanted);
            }
        }
        if (block->shape == SHAPE_BOXES || block->shape == SHAPE_CROSS) {
            assert_true(shapes < mesh->shapes.count);
            check_shape(oracle, at, &mesh->shapes.items[shapes++]);
        }
    }
    assert_int_equal(mesh->shapes.count, shapes);
    return faces;
}

int oracle_check(const Oracle *oracle, ChunkPos position, const ChunkMesh *mesh) {
    int faces = 0;
    for (int storey = 0; storey < CHUNK_SECTIONS; storey++) {
        const SectionMesh *section = &mesh->sections[storey];
        if (storey < oracle->low / CHUNK_EDGE || storey > oracle->high / CHUNK_EDGE) {
            assert_int_equal(section->quads.count + section->shapes.count, 0);
        } else {
            faces += check_section(oracle, position, storey, section);
        }
    }
    return faces;
}
