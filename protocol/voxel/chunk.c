#include "protocol/voxel/chunk.h"

#include "base/text.h"

Chunk *chunk_create(void) {
    Chunk *chunk = NEW(Chunk);
    chunk->references = 1;
    return chunk;
}

Chunk *chunk_retain(Chunk *chunk) {
    chunk->references++;
    return chunk;
}

static void release_machines(Chunk *chunk) {
    ARRAY_EACH (i, &chunk->machines) {
        machine_release(chunk->machines.items[i]);
    }
    ARRAY_FREE(&chunk->machines);
}

void chunk_release(Chunk *chunk) {
    if (!chunk || --chunk->references > 0) {
        return;
    }
    for (int i = 0; i < CHUNK_SECTIONS; i++) {
        section_fill(&chunk->sections[i], BLOCK_AIR);
    }
    release_machines(chunk);
    ARRAY_FREE(&chunk->working);
    ARRAY_FREE(&chunk->drops);
    ARRAY_EACH (i, &chunk->attachments) {
        buffer_free(&chunk->attachments.items[i].bytes);
    }
    ARRAY_FREE(&chunk->attachments);
    free(chunk);
}

Chunk *chunk_copy_blocks(const Chunk *chunk) {
    Chunk *copy = chunk_create();
    for (int i = 0; i < CHUNK_SECTIONS; i++) {
        copy->sections[i] = section_copy(&chunk->sections[i]);
    }
    return copy;
}

Chunk *chunk_make_writable(Chunk **chunk) {
    Chunk *shared = *chunk;
    if (shared->references > 1) {
        *chunk = chunk_copy_blocks(shared);
        ARRAY_EACH (i, &shared->machines) {
            ARRAY_PUSH(&(*chunk)->machines, machine_retain(shared->machines.items[i]));
        }
        ARRAY_EACH (i, &shared->working) {
            ARRAY_PUSH(&(*chunk)->working, shared->working.items[i]);
        }
        ARRAY_EACH (i, &shared->drops) {
            ARRAY_PUSH(&(*chunk)->drops, shared->drops.items[i]);
        }
        ARRAY_EACH (i, &shared->attachments) {
            const Attachment *attached = &shared->attachments.items[i];
            buffer_append(chunk_change_attachment(*chunk, attached->name), attached->bytes.data,
                          attached->bytes.size);
        }
        shared->references--;
    }
    return *chunk;
}

void chunk_unpack(const Chunk *chunk, BlockId cells[CHUNK_CELLS]) {
    for (int i = 0; i < CHUNK_SECTIONS; i++) {
        section_unpack(&chunk->sections[i], &cells[i * SECTION_CELLS]);
    }
}

size_t chunk_memory(const Chunk *chunk) {
    size_t size = sizeof(Chunk) + chunk->drops.capacity * sizeof(Drop) +
                  chunk->machines.count * sizeof(Machine) + chunk_attached_bytes(chunk);
    for (int i = 0; i < CHUNK_SECTIONS; i++) {
        size += section_memory(&chunk->sections[i]);
    }
    return size;
}

size_t chunk_copy_memory(const Chunk *chunk) {
    enum { MACHINE_PARTS_BYTES = MACHINE_EDGE_MAX * MACHINE_EDGE_MAX * MACHINE_EDGE_MAX / 8 };
    return chunk_memory(chunk) - chunk_attached_bytes(chunk) +
           chunk->machines.count * MACHINE_PARTS_BYTES;
}

Machine *chunk_machine_at(const Chunk *chunk, BlockPos block) {
    ARRAY_EACH (i, &chunk->machines) {
        if (machine_has_part(chunk->machines.items[i], block)) {
            return chunk->machines.items[i];
        }
    }
    return NULL;
}

void chunk_remove_machine(Chunk *chunk, BlockPos master) {
    ARRAY_EACH (i, &chunk->machines) {
        if (block_same(chunk->machines.items[i]->master, master)) {
            machine_release(chunk->machines.items[i]);
            ARRAY_SWAP_REMOVE(&chunk->machines, i);
            return;
        }
    }
}

static Attachment *find_attachment(const Chunk *chunk, const char *name) {
    ARRAY_EACH (i, &chunk->attachments) {
        if (strcmp(chunk->attachments.items[i].name, name) == 0) {
            return &chunk->attachments.items[i];
        }
    }
    return NULL;
}

Bytes chunk_attachment(const Chunk *chunk, const char *name) {
    const Attachment *found = find_attachment(chunk, name);
    return found ? buffer_bytes(&found->bytes) : (Bytes){0};
}

Buffer *chunk_change_attachment(Chunk *chunk, const char *name) {
    if (!find_attachment(chunk, name)) {
        Attachment added = {""};
        text_print(added.name, sizeof added.name, "%s", name);
        ARRAY_PUSH(&chunk->attachments, added);
    }
    return &find_attachment(chunk, name)->bytes;
}

size_t chunk_attached_bytes(const Chunk *chunk) {
    size_t size = 0;
    ARRAY_EACH (i, &chunk->attachments) {
        size += sizeof(Attachment) + chunk->attachments.items[i].bytes.size;
    }
    return size;
}

void chunk_encode_blocks(const Chunk *chunk, Buffer *out) {
    for (int i = 0; i < CHUNK_SECTIONS; i++) {
        section_encode(&chunk->sections[i], out);
    }
}

void chunk_encode_machines(const Chunk *chunk, Buffer *out) {
    buffer_number(out, chunk->machines.count, 2);
    ARRAY_EACH (i, &chunk->machines) {
        machine_encode(chunk->machines.items[i], out);
    }
}

void chunk_decode_blocks(Chunk *chunk, Reader *reader, size_t id_count) {
    for (int i = 0; i < CHUNK_SECTIONS; i++) {
        section_decode(&chunk->sections[i], reader, id_count);
    }
}

void chunk_decode_machines(Chunk *chunk, Reader *reader) {
    release_machines(chunk);
    for (size_t left = (size_t)read_at_most(reader, 2, CHUNK_MACHINES_MAX); left > 0; left--) {
        Machine *machine = machine_decode(reader);
        if (!machine) {
            return;
        }
        ARRAY_PUSH(&chunk->machines, machine);
    }
}

void chunk_encode_working(const Chunk *chunk, Buffer *out) {
    buffer_number(out, chunk->working.count, 2);
    ARRAY_EACH (i, &chunk->working) {
        buffer_number(out, chunk->working.items[i], 2);
    }
}

void chunk_decode_working(Chunk *chunk, Reader *reader) {
    ARRAY_FREE(&chunk->working);
    for (size_t left = (size_t)read_at_most(reader, 2, CHUNK_WORKING_MAX); left > 0; left--) {
        uint16_t cell = (uint16_t)read_number(reader, 2);
        ARRAY_PUSH(&chunk->working, cell);
    }
}

void chunk_encode_drops(const Chunk *chunk, Buffer *out) {
    buffer_number(out, chunk->drops.count, 2);
    ARRAY_EACH (i, &chunk->drops) {
        const Drop *drop = &chunk->drops.items[i];
        buffer_number(out, drop->cell | (uint64_t)drop->item << 16 | (uint64_t)drop->wear << 32, 6);
        buffer_number(out, drop->count, 4);
    }
}

void chunk_decode_drops(Chunk *chunk, Reader *reader, size_t item_count) {
    ARRAY_FREE(&chunk->drops);
    for (size_t left = (size_t)read_at_most(reader, 2, CHUNK_DROPS_MAX);
         left > 0 && !reader->failed; left--) {
        Drop drop = {(uint16_t)read_number(reader, 2)};
        drop.item = (ItemId)read_at_most(reader, 2, item_count - 1);
        drop.wear = (uint16_t)read_number(reader, 2);
        drop.count = (uint32_t)read_number(reader, 4);
        reader->failed |= drop.item == 0 || drop.count == 0;
        ARRAY_PUSH(&chunk->drops, drop);
    }
}
