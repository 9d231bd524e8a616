#include "server/world/formed_look.h"

typedef struct {
    const Content *content;
    ChunkPos position;
    Chunk *chunk;
    Glows glows;
} Shown;

/* A look of air is the block itself. */
static void show(Shown *shown, int cell, const BlockId looks[2], bool working) {
    const Block *blocks = shown->content->blocks.items;
    BlockId built = chunk_get(shown->chunk, cell);
    bool may_swap = blocks[built].hides && !blocks[built].light;
    BlockId idle = may_swap && looks[false] ? looks[false] : built;
    BlockId look = may_swap && looks[working] ? looks[working] : built;
    chunk_set(shown->chunk, cell, look);
    if (working) {
        Glow glow = {(uint16_t)cell};
        for (int face = 0; face < FACE_COUNT; face++) {
            bool differs = blocks[look].tiles[face] != blocks[idle].tiles[face];
            glow.bright_faces |= (uint8_t)(differs << face);
        }
        ARRAY_PUSH(&shown->glows, glow);
    }
}

static void show_machine(Shown *shown, const Machine *machine) {
    const BlockTable *blocks = &shown->content->blocks;
    const Multiblock *multiblock = multiblocks_find(&shown->content->multiblocks, machine->name);
    Transform transform = machine_transform(machine->side, machine->mirrored);
    for (size_t i = 0; multiblock && i < multiblock->parts.count; i++) {
        const MultiblockPart *part = &multiblock->parts.items[i];
        BlockPos block = block_plus(machine->origin, offset_transformed(part->offset, transform));
        if (machine_has_part(machine, block) &&
            chunk_same(chunk_containing(block), shown->position)) {
            show(shown, cell_of(block),
                 (BlockId[]){block_transformed(blocks, part->looks[false], transform),
                             block_transformed(blocks, part->looks[true], transform)},
                 machine->working);
        }
    }
}

const ChunkMesh *mesh_with_looks(Mesher *mesher, const Content *content, ChunkPos position,
                                 const Chunk *const chunks[NEIGHBOURHOOD]) {
    const Chunk *centre = chunks[NEIGHBOURHOOD_CENTRE];
    if (centre->machines.count == 0 && centre->working.count == 0) {
        return mesher_build(mesher, chunks);
    }
    Shown shown = {content, position, chunk_copy_blocks(centre)};
    ARRAY_EACH (i, &centre->machines) {
        show_machine(&shown, centre->machines.items[i]);
    }
    ARRAY_EACH (i, &centre->working) {
        int cell = centre->working.items[i];
        show(&shown, cell,
             (BlockId[]){BLOCK_AIR, content->stations.working_looks[chunk_get(centre, cell)]},
             true);
    }
    const Chunk *swapped[NEIGHBOURHOOD];
    memcpy(swapped, chunks, sizeof swapped);
    swapped[NEIGHBOURHOOD_CENTRE] = shown.chunk;
    const ChunkMesh *mesh = mesher_build_glowing(mesher, swapped, &shown.glows);
    ARRAY_FREE(&shown.glows);
    chunk_release(shown.chunk);
    return mesh;
}
