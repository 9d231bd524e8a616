#include "tests/unit/mesh/scene.h"

#include "base/numbers.h"

static const char extra_blocks[] =
    "low_liquid:\n"
    "  shape: liquid\n"
    "  states: {depth: [3, 8, 14]}\n"
    "  when:\n"
    "    depth=3: {boxes: [[0, 0, 0, 16, 3, 16]]}\n"
    "    depth=8: {boxes: [[0, 0, 0, 16, 8, 16]]}\n"
    "    depth=14: {boxes: [[0, 0, 0, 16, 14, 16]]}\n"
    "ember: {light: 5}\n"
    "glowing_slab: {light: 9, boxes: [[0, 0, 0, 16, 8, 16]]}\n"
    "mist: {layer: cutout, collides: false}\n"
    "filler_a:\n"
    "  states: &many {n: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9],\n"
    "                 m: [a, b, c, d, e, f, g, h, i, j, k, l, m, n, o]}\n"
    "filler_b: {states: *many, layer: cutout}\n";

const BlockTable *scene_blocks(void) {
    static Content content;
    if (!content.blocks.count) {
        Sources sources = sources_with("blocks/zz_scene.yaml", extra_blocks);
        Error error;
        ASSERT_OK(content_load(&sources, &(KnownNames){0}, &content, &error), &error);
        sources_free(&sources);
    }
    return &content.blocks;
}

BlockId scene_id(const char *text) {
    BlockId id;
    Error error;
    ASSERT_OK(block_table_find(scene_blocks(), text, &id, &error), &error);
    return id;
}

Scene scene_create(void) {
    Scene scene = {.mesher = mesher_create(scene_blocks())};
    for (int i = 0; i < SCENE_CHUNKS * SCENE_CHUNKS; i++) {
        scene.chunks[i / SCENE_CHUNKS][i % SCENE_CHUNKS] = chunk_create();
    }
    return scene;
}

void scene_free(Scene *scene) {
    for (int i = 0; i < SCENE_CHUNKS * SCENE_CHUNKS; i++) {
        chunk_release(scene->chunks[i / SCENE_CHUNKS][i % SCENE_CHUNKS]);
    }
    mesher_destroy(scene->mesher);
}

static Chunk *chunk_at(const Scene *scene, ChunkPos position) {
    return scene->chunks[position.z + SCENE_RADIUS][position.x + SCENE_RADIUS];
}

bool scene_contains(BlockPos cell) {
    return MIN_OF(cell.x, cell.z) >= SCENE_MIN && MAX_OF(cell.x, cell.z) < SCENE_MIN + SCENE_EDGE &&
           block_in_world(cell);
}

BlockId scene_get(const Scene *scene, BlockPos cell) {
    return scene_contains(cell) ? chunk_get(chunk_at(scene, chunk_containing(cell)), cell_of(cell))
                                : BLOCK_AIR;
}

void scene_set(Scene *scene, BlockPos cell, BlockId block) {
    if (scene_contains(cell)) {
        chunk_set(chunk_at(scene, chunk_containing(cell)), cell_of(cell), block);
    }
}

static void fill_box(Scene *scene, BlockPos low, BlockPos high, BlockId block) {
    for (int y = low.y; y <= high.y; y++) {
        for (int z = low.z; z <= high.z; z++) {
            for (int x = low.x; x <= high.x; x++) {
                scene_set(scene, (BlockPos){x, y, z}, block);
            }
        }
    }
}

void scene_fill(Scene *scene, BlockPos low, BlockPos high, const char *block) {
    fill_box(scene, low, high, scene_id(block));
}

BlockId scene_random_block(uint64_t *random) {
    static const char *const names[] = {"air",
                                        "air",
                                        "stone",
                                        "dirt",
                                        "water",
                                        "water",
                                        "glass",
                                        "leaves",
                                        "ember",
                                        "glowing_slab",
                                        "lantern",
                                        "torch",
                                        "fence",
                                        "tall_grass",
                                        "planks_slab",
                                        "planks_stairs",
                                        "door",
                                        "mist",
                                        "low_liquid[depth=3]",
                                        "low_liquid[depth=8]",
                                        "low_liquid[depth=14]"};
    static BlockId ids[COUNT_OF(names)];
    int choice = random_below(random, COUNT_OF(names));
    ids[choice] = ids[choice] ? ids[choice] : scene_id(names[choice]);
    return ids[choice];
}

static BlockPos random_offset(uint64_t *random, int across, int up) {
    BlockPos offset = {.x = random_below(random, across)};
    offset.y = random_below(random, up);
    offset.z = random_below(random, across);
    return offset;
}

/* Repacks a section, which leaves it as few bits as it needs, or else widens its indices. */
static void vary_packing(Section *section, uint64_t *random) {
    int treatment = random_below(random, 12);
    if (treatment < 6) {
        BlockId cells[SECTION_CELLS];
        section_unpack(section, cells);
        section_pack(section, cells);
    } else if (treatment < 8 && section->bits) {
        BlockId first = scene_id("filler_a");
        for (int i = 0; i < (treatment == 6 ? 30 : 300); i++) {
            section_set(section, i * 13, (BlockId)(first + i));
        }
    }
}

void scene_randomise(Scene *scene, uint64_t seed, int base_y) {
    const BlockPos origin = {SCENE_MIN, base_y, SCENE_MIN};
    BlockId stone = scene_id("stone");
    for (int i = 0; i < 60; i++) {
        BlockPos low = block_plus(origin, random_offset(&seed, SCENE_EDGE - 10, 40));
        BlockPos size = i < 30 ? random_offset(&seed, 45, 9) : random_offset(&seed, 14, 8);
        BlockId block = i < 24 ? stone : scene_random_block(&seed);
        fill_box(scene, low, block_plus(low, size), block);
    }
    for (int patch = 0; patch < 30; patch++) {
        BlockPos low = block_plus(origin, random_offset(&seed, SCENE_EDGE - 6, 43));
        for (int i = 0; i < 200; i++) {
            BlockId block = scene_random_block(&seed);
            /* With lamps everywhere, none would be seen to reach far. */
            if (!scene_blocks()->items[block].light || patch % 4 == 0) {
                scene_set(scene, block_plus(low, random_offset(&seed, 6, 6)), block);
            }
        }
    }
    for (int i = 0; i < SCENE_CHUNKS * SCENE_CHUNKS; i++) {
        for (int y = base_y; y < base_y + 48; y += CHUNK_EDGE) {
            Chunk *chunk = scene->chunks[i / SCENE_CHUNKS][i % SCENE_CHUNKS];
            vary_packing(&chunk->sections[y / CHUNK_EDGE], &seed);
        }
    }
}

const ChunkMesh *scene_mesh(Scene *scene, ChunkPos position) {
    const Chunk *chunks[NEIGHBOURHOOD];
    for (int i = 0; i < NEIGHBOURHOOD; i++) {
        chunks[i] = chunk_at(scene, chunk_neighbour(position, i));
    }
    return mesher_build(scene->mesher, chunks);
}
