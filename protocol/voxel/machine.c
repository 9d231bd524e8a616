#include "protocol/voxel/machine.h"

#include <string.h>

#include "base/text.h"

static size_t part_bytes(BlockPos size) {
    return (size_t)(size.x * size.y * size.z + 7) / 8;
}

Machine *machine_create(BlockPos corner, BlockPos size) {
    Machine *machine = memory_zeroed(1, sizeof(Machine) + part_bytes(size));
    machine->references = 1;
    machine->corner = corner;
    machine->size = size;
    return machine;
}

Machine *machine_copy(const Machine *machine) {
    Machine *copy = memory_copy(machine, sizeof(Machine) + part_bytes(machine->size));
    copy->references = 1;
    return copy;
}

int machine_box_cells(const Machine *machine) {
    return machine->size.x * machine->size.y * machine->size.z;
}

BlockPos machine_box_cell(const Machine *machine, int index) {
    BlockPos size = machine->size;
    return block_plus(machine->corner,
                      (BlockPos){index % size.x, index / size.x / size.z, index / size.x % size.z});
}

Machine *machine_retain(Machine *machine) {
    machine->references++;
    return machine;
}

void machine_release(Machine *machine) {
    if (--machine->references == 0) {
        free(machine);
    }
}

/* -1 outside the box. */
static int part_bit(const Machine *machine, BlockPos block) {
    BlockPos at = block_minus(block, machine->corner), size = machine->size;
    bool inside =
        at.x >= 0 && at.x < size.x && at.y >= 0 && at.y < size.y && at.z >= 0 && at.z < size.z;
    return inside ? (at.y * size.z + at.z) * size.x + at.x : -1;
}

void machine_add_part(Machine *machine, BlockPos block) {
    int bit = part_bit(machine, block);
    if (bit >= 0) {
        machine->parts[bit / 8] |= (uint8_t)(1 << bit % 8);
    }
}

bool machine_has_part(const Machine *machine, BlockPos block) {
    int bit = part_bit(machine, block);
    return bit >= 0 && (machine->parts[bit / 8] >> bit % 8 & 1);
}

static BlockPos far_corner(BlockPos corner, BlockPos size) {
    return block_plus(corner, block_minus(size, (BlockPos){1, 1, 1}));
}

bool machine_touches(const Machine *machine, ChunkPos chunk) {
    ChunkPos low = chunk_containing(machine->corner);
    ChunkPos high = chunk_containing(far_corner(machine->corner, machine->size));
    return chunk.x >= low.x && chunk.x <= high.x && chunk.z >= low.z && chunk.z <= high.z;
}

Transform machine_transform(Face side, bool mirrored) {
    return (Transform){(uint8_t)((side + 4 - FACE_SOUTH) % 4), mirrored};
}

static void encode_position(BlockPos block, Buffer *out) {
    buffer_number(out, (uint32_t)block.x, 4);
    buffer_number(out, (uint32_t)block.y, 4);
    buffer_number(out, (uint32_t)block.z, 4);
}

void machine_encode(const Machine *machine, Buffer *out) {
    buffer_text(out, machine->name);
    encode_position(machine->origin, out);
    encode_position(machine->master, out);
    encode_position(machine->corner, out);
    encode_position(machine->size, out);
    buffer_number(out, machine->side, 1);
    buffer_number(out, machine->mirrored, 1);
    buffer_number(out, machine->working, 1);
    buffer_append(out, machine->parts, part_bytes(machine->size));
}

/* Bounded loosely, so that sums cannot overflow; an origin may lie just outside the world. */
static BlockPos decode_position(Reader *reader) {
    int32_t axes[3];
    for (int i = 0; i < 3; i++) {
        axes[i] = (int32_t)read_number(reader, 4);
        reader->failed |= axes[i] < -2 * WORLD_EDGE || axes[i] > 2 * WORLD_EDGE;
    }
    return (BlockPos){axes[0], axes[1], axes[2]};
}

static bool edge_is_valid(int32_t edge) {
    return edge >= 1 && edge <= MACHINE_EDGE_MAX;
}

Machine *machine_decode(Reader *reader) {
    char *name = read_text(reader, BLOCK_WORD_MAX);
    BlockPos origin = decode_position(reader), master = decode_position(reader);
    BlockPos corner = decode_position(reader), size = decode_position(reader);
    if (reader->failed || !edge_is_valid(size.x) || !edge_is_valid(size.y) ||
        !edge_is_valid(size.z) || !block_in_world(corner) ||
        !block_in_world(far_corner(corner, size))) {
        reader->failed = true;
        free(name);
        return NULL;
    }
    Machine *machine = machine_create(corner, size);
    text_print(machine->name, sizeof machine->name, "%s", name);
    free(name);
    machine->origin = origin;
    machine->master = master;
    machine->side = (Face)read_at_most(reader, 1, FACE_WEST);
    machine->mirrored = read_at_most(reader, 1, 1);
    machine->working = read_at_most(reader, 1, 1);
    Bytes parts = read_bytes(reader, part_bytes(size));
    if (parts.data) {
        memcpy(machine->parts, parts.data, parts.size);
    }
    if (reader->failed || !machine_has_part(machine, master)) {
        reader->failed = true;
        machine_release(machine);
        return NULL;
    }
    return machine;
}
