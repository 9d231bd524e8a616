/* Looking at the client's copy of the world. */
#include "base/text.h"
#include "client/lib/client.h"

static const Chunk *chunk_with(const HamletClient *client, BlockPos block) {
    return block_in_world(block) ? replica_chunk(&client->replica, chunk_containing(block)) : NULL;
}

int32_t hamlet_block(const HamletClient *client, int32_t x, int32_t y, int32_t z) {
    const Chunk *chunk = chunk_with(client, (BlockPos){x, y, z});
    return chunk ? chunk_get(chunk, cell_index(x, y, z)) : -1;
}

int32_t hamlet_chunk_blocks(const HamletClient *client, int32_t chunk_x, int32_t chunk_z,
                            uint16_t *blocks) {
    const Chunk *chunk = replica_chunk(&client->replica, (ChunkPos){chunk_x, chunk_z});
    if (chunk) {
        chunk_unpack(chunk, blocks);
    }
    return chunk != NULL;
}

const char *hamlet_block_name(const HamletClient *client, int32_t block) {
    const BlockTable *blocks = &client->replica.blocks;
    return block >= 0 && (size_t)block < blocks->count ? blocks->items[block].text : NULL;
}

int32_t hamlet_block_named(const HamletClient *client, const char *name) {
    BlockId id;
    Error unused;
    return block_table_find_defined(&client->replica.blocks, text_or_empty(name), &id, &unused)
               ? id
               : -1;
}

int32_t hamlet_machine(const HamletClient *client, int32_t x, int32_t y, int32_t z,
                       HamletMachine *machine) {
    const Chunk *chunk = chunk_with(client, (BlockPos){x, y, z});
    const Machine *found = chunk ? chunk_machine_at(chunk, (BlockPos){x, y, z}) : NULL;
    if (found) {
        *machine = (HamletMachine){{found->origin.x, found->origin.y, found->origin.z},
                                   {found->master.x, found->master.y, found->master.z},
                                   (int32_t)found->side,
                                   found->mirrored,
                                   found->working};
        text_print(machine->name, sizeof machine->name, "%s", found->name);
    }
    return found != NULL;
}

static HamletWork work_of(BlockPos corner, BlockPos size, int32_t block, const char *name) {
    HamletWork work = {{corner.x, corner.y, corner.z}, {size.x, size.y, size.z}, block};
    text_print(work.name, sizeof work.name, "%.*s", (int)strcspn(name, "["), name);
    return work;
}

int32_t hamlet_working(const HamletClient *client, int32_t chunk_x, int32_t chunk_z,
                       HamletWork *work, int32_t capacity) {
    ChunkPos position = {chunk_x, chunk_z};
    const Chunk *chunk = replica_chunk(&client->replica, position);
    int32_t count = 0;
    for (size_t i = 0; chunk && i < chunk->machines.count; i++) {
        const Machine *machine = chunk->machines.items[i];
        if (machine->working && chunk_same(chunk_containing(machine->master), position) &&
            count++ < capacity) {
            work[count - 1] = work_of(machine->corner, machine->size, 0, machine->name);
        }
    }
    for (size_t i = 0; chunk && i < chunk->working.count; i++) {
        int cell = chunk->working.items[i];
        BlockId block = chunk_get(chunk, cell);
        if (block != BLOCK_AIR && count++ < capacity) {
            work[count - 1] = work_of(block_of_cell(position, cell), (BlockPos){1, 1, 1}, block,
                                      hamlet_block_name(client, block));
        }
    }
    return count;
}

_Static_assert((int)HAMLET_BLOCK_CHANGES_KEPT == REPLICA_CHANGES_MAX, "the header's is the limit");

int32_t hamlet_block_changes(HamletClient *client, HamletBlockChange *changes, int32_t capacity) {
    CellChange *noted = client->replica.changes.items;
    int32_t count = CLAMP(capacity, 0, (int32_t)client->replica.changes.count);
    for (int32_t i = 0; i < count; i++) {
        BlockPos cell = noted[i].cell;
        changes[i] = (HamletBlockChange){cell.x, cell.y, cell.z, noted[i].before, noted[i].after};
    }
    if (count) {
        client->replica.changes.count -= (size_t)count;
        memmove(noted, noted + count, client->replica.changes.count * sizeof *noted);
    }
    return count;
}

int32_t hamlet_border(const HamletClient *client, int32_t corners[4]) {
    const BorderMessage *border = &client->border;
    const int64_t told[4] = {border->x0, border->z0, border->x1, border->z1};
    for (int i = 0; i < 4; i++) {
        corners[i] = (int32_t)told[i];
    }
    return border->is_set;
}

int32_t hamlet_mesh_areas(const HamletClient *client, int32_t chunk_x, int32_t chunk_z,
                          uint32_t areas[3]) {
    const ChunkMesh *mesh = replica_mesh(&client->replica, (ChunkPos){chunk_x, chunk_z});
    if (mesh) {
        chunk_mesh_areas(mesh, &client->replica.blocks, areas);
    }
    return mesh != NULL;
}

const uint8_t *hamlet_atlas(const HamletClient *client, int32_t *size) {
    *size = (int32_t)client->replica.atlas.size;
    return client->replica.atlas.data;
}

void hamlet_motion(const HamletClient *client, HamletMotion *motion) {
    const Prediction *prediction = &client->prediction;
    Space space = replica_space(&client->replica);
    const Block *at_feet = space_block(&space, cell_containing(prediction->motion.feet));
    *motion = (HamletMotion){0};
    to_blocks(prediction->motion.feet, motion->feet);
    motion->on_ground = prediction->motion.on_ground;
    motion->in_liquid = at_feet && at_feet->shape == SHAPE_LIQUID;
    motion->held = prediction->held || prediction->serial == 0 || prediction_is_paused(prediction);
    if (!motion->held) {
        to_blocks(prediction->motion.velocity, motion->velocity);
    }
    uint8_t flying =
        prediction->inputs[prediction->last % INPUTS_PER_MESSAGE_MAX].input.buttons & BUTTON_FLY;
    Motion next = prediction_peek(
        prediction, (Input){client->belongings.mode == MODE_CREATIVE ? flying : 0}, &space);
    motion->at_rest = motion->held || motion_same(&next, &prediction->motion);
}

static HamletEntity describe(const HamletClient *client, const Sighting *sighting) {
    EntityRecord seen = entity_decode(&(Reader){{sighting->record, ENTITY_BYTES}});
    HamletEntity entity = {.id = (int32_t)seen.id, .kind = seen.kind};
    to_blocks(seen.feet, entity.feet);
    if (sighting->is_falling) {
        entity.block = seen.look.yaw;
    } else {
        entity.yaw = degrees_of_angle(seen.look.yaw);
        entity.pitch = degrees_of_angle(seen.look.pitch);
        text_print(entity.name, sizeof entity.name, "%s", others_name(&client->others, seen.id));
        Outfit outfit = sighting_outfit(sighting, client_now_ms(client));
        entity.flags = outfit.flags;
        entity.held = outfit.held;
        for (int part = 0; part < ARMOUR_SLOTS; part++) {
            entity.worn[part] = outfit.worn[part];
        }
    }
    return entity;
}

int32_t hamlet_entities(const HamletClient *client, HamletEntity *entities, int32_t capacity) {
    const Others *others = &client->others;
    int32_t count = 0;
    uint32_t now_ms = client_now_ms(client);
    for (size_t i = 0, players = others->sightings.count; i < players + others->falling.count;
         i++) {
        const Sighting *sighting =
            i < players ? &others->sightings.items[i] : &others->falling.items[i - players];
        if (sighting_is_recent(sighting, now_ms) && count++ < capacity) {
            entities[count - 1] = describe(client, sighting);
        }
    }
    return count;
}

int32_t hamlet_piles(const HamletClient *client, int32_t chunk_x, int32_t chunk_z,
                     HamletPile *piles, int32_t capacity) {
    ChunkPos position = {chunk_x, chunk_z};
    const Chunk *chunk = replica_chunk(&client->replica, position);
    int32_t count = chunk ? (int32_t)chunk->drops.count : 0;
    for (int32_t i = 0; i < MIN_OF(count, capacity); i++) {
        const Drop *drop = &chunk->drops.items[i];
        BlockPos at = block_of_cell(position, drop->cell);
        piles[i] = (HamletPile){
            at.x, at.y, at.z, {drop->item, (int32_t)MIN_OF(drop->count, INT32_MAX), drop->wear}};
    }
    return count;
}
