#include "server/world/formed_look.h"

static void apply_looks(const Content *content, const Machine *machine, ChunkPos position,
                        Chunk *chunk) {
    const Multiblock *multiblock = multiblocks_find(&content->multiblocks, machine->name);
    if (!multiblock) {
        return;
    }
    Transform transform = machine_transform(machine->side, machine->mirrored);
    ARRAY_EACH (i, &multiblock->parts) {
        const MultiblockPart *part = &multiblock->parts.items[i];
        BlockPos block = block_plus(machine->origin, offset_transformed(part->offset, transform));
        BlockId look = part->looks[machine->working];
        if (look == BLOCK_AIR || !machine_has_part(machine, block) ||
            !chunk_same(chunk_containing(block), position)) {
            continue;
        }
        const Block *built = &content->blocks.items[chunk_get(chunk, cell_of(block))];
        if (built->hides && !built->light) {
            chunk_set(chunk, cell_of(block), block_transformed(&content->blocks, look, transform));
        }
    }
}

Chunk *chunk_with_formed_looks(const Content *content, ChunkPos position, const Chunk *chunk) {
    if (chunk->machines.count == 0) {
        return NULL;
    }
    Chunk *shown = chunk_copy_blocks(chunk);
    ARRAY_EACH (i, &chunk->machines) {
        apply_looks(content, chunk->machines.items[i], position, shown);
    }
    return shown;
}
