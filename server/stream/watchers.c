#include "server/game/blocks/signs.h"
#include "server/stream/view.h"

/* A client that is further behind gets the chunk whole when it has caught up, so that deltas never
 * pile up. */
enum { DELTA_BACKLOG_MAX = 128 << 10 };

static int by_distance(const void *a, const void *b) {
    const SpiralStep *first = a, *second = b;
    int order = COMPARE(first->x * first->x + first->z * first->z,
                        second->x * second->x + second->z * second->z);
    return order ? order : memcmp(a, b, sizeof(SpiralStep));
}

void watchers_init(Watchers *watchers, World *world, int max_view) {
    *watchers = (Watchers){world, VIEW_MEMORY_MAX};
    for (int z = -max_view; z <= max_view; z++) {
        for (int x = -max_view; x <= max_view; x++) {
            ARRAY_PUSH(&watchers->spiral, (SpiralStep){(int8_t)x, (int8_t)z});
        }
    }
    ARRAY_SORT(&watchers->spiral, by_distance);
}

void watchers_free(Watchers *watchers) {
    for (Form form = 0; form < FORM_COUNT; form++) {
        map_free(&watchers->holders[form]);
    }
    ARRAY_FREE(&watchers->spiral);
    buffer_free(&watchers->part);
    for (int i = 0; i < CHUNK_PARTS; i++) {
        buffer_free(&watchers->encoded[i]);
    }
}

void viewed_chunk_set_held(ViewedChunk *viewed, Form form, uint64_t revision) {
    Map *by_chunk = &viewed->view->watchers->holders[form];
    ViewedChunks *holders = map_get(by_chunk, chunk_key(viewed->position));
    if (!holders) {
        holders = NEW(ViewedChunks);
        map_put(by_chunk, chunk_key(viewed->position), holders);
    }
    if (revision && !viewed->held[form]) {
        ARRAY_PUSH(holders, viewed);
    } else if (!revision) {
        ARRAY_REMOVE(holders, viewed);
    }
    if (holders->count == 0) {
        ARRAY_FREE(holders);
        free(map_remove(by_chunk, chunk_key(viewed->position)));
    }
    viewed->held[form] = revision;
}

void viewed_chunk_mark_outdated(ViewedChunk *viewed, Form form) {
    /* A delivery that is under way checks for itself, when it is sent. */
    if (viewed->held[form] && !viewed->coming[form] && !viewed->outdated[form].list) {
        list_append(&viewed->view->outdated[form], &viewed->outdated[form]);
    }
}

void viewed_chunk_set_memory(ViewedChunk *viewed, Form form, size_t memory) {
    viewed->view->memory += memory - viewed->memory[form];
    viewed->memory[form] = (uint32_t)memory;
}

size_t viewed_blocks_memory(const Chunk *chunk) {
    return chunk_copy_memory(chunk) + MIN_OF(block_data_records(chunk).size, CHUNK_SIGN_BYTES_MAX);
}

/* In the order of Watchers.encoded, and of sending. */
static const MessageType parts[CHUNK_PARTS] = {MESSAGE_DELTA, MESSAGE_MACHINES, MESSAGE_WORKING,
                                               MESSAGE_DROPS, MESSAGE_SIGNS};

static void write_part(World *world, const ChunkChange *change, MessageType type, Buffer *out) {
    for (size_t i = 0; type == MESSAGE_DELTA && i < change->cell_count; i++) {
        int cell = change->cells[i];
        buffer_number(out, cell, 2);
        buffer_number(out, world_shown_block(world, block_of_cell(change->position, cell)), 2);
    }
    for (size_t i = 0; type == MESSAGE_SIGNS && i < change->data_count; i++) {
        int cell = change->data_cells[i];
        CellData record = {cell, cell_data_find(block_data_records(change->chunk), cell)};
        bool shows = sign_shows(world_space(world).blocks, change->chunk, record);
        cell_data_append(out, shows ? record : (CellData){cell});
    }
    if (type == MESSAGE_MACHINES && change->machines) {
        chunk_encode_machines(change->chunk, out);
    } else if (type == MESSAGE_WORKING && change->working) {
        chunk_encode_working(change->chunk, out);
    } else if (type == MESSAGE_DROPS && change->drops) {
        chunk_encode_drops(change->chunk, out);
    }
}

static Message part_message(MessageType type, ChunkPos position, uint64_t revision,
                            const Buffer *part) {
    return (Message){
        type, .chunk = {position.x, position.z, (int64_t)revision, .data = buffer_bytes(part)}};
}

static void encode_change(Watchers *watchers, const ChunkChange *change, uint64_t revision) {
    for (int i = 0; i < CHUNK_PARTS; i++) {
        watchers->part.size = watchers->encoded[i].size = 0;
        write_part(watchers->world, change, parts[i], &watchers->part);
        if (watchers->part.size) {
            Message message = part_message(parts[i], change->position, revision, &watchers->part);
            message_encode(&message, &watchers->encoded[i]);
        }
    }
}

/* Empties the part. */
static void send_part(ViewedChunk *viewed, MessageType type, Buffer *part) {
    if (part->size) {
        Message message = part_message(type, viewed->position, viewed->held[FORM_BLOCKS], part);
        outbox_send(viewed->view->outbox, &message);
    }
    part->size = 0;
}

void viewed_chunk_send_extras(ViewedChunk *viewed) {
    Watchers *watchers = viewed->view->watchers;
    const Chunk *chunk = world_chunk(watchers->world, viewed->position);
    watchers->part.size = 0;
    if (chunk->working.count) {
        chunk_encode_working(chunk, &watchers->part);
        send_part(viewed, MESSAGE_WORKING, &watchers->part);
    }
    if (outbox_accepts(viewed->view->outbox, MESSAGE_SIGNS)) {
        signs_encode(world_space(watchers->world).blocks, chunk, &watchers->part);
        send_part(viewed, MESSAGE_SIGNS, &watchers->part);
    }
}

static void prefetch_outboxes(const ViewedChunks *holders) {
    ARRAY_EACH (i, holders) {
        const View *view = holders->items[i]->view;
        memory_prefetch(view, offsetof(View, viewed));
        memory_prefetch(view->outbox, sizeof(Outbox));
    }
    ARRAY_EACH (i, holders) {
        const Buffer *waiting = &holders->items[i]->view->outbox->channels[CHANNEL_WORLD];
        memory_prefetch(waiting->data ? waiting->data + waiting->size : NULL, 1);
    }
}

static void blocks_changed(void *context, const ChunkChange *change) {
    Watchers *watchers = context;
    const ViewedChunks *holders =
        map_get(&watchers->holders[FORM_BLOCKS], chunk_key(change->position));
    if (!holders) {
        return;
    }
    prefetch_outboxes(holders);
    uint64_t revision = world_revision(watchers->world, change->position, NEED_BLOCKS_PAYLOAD);
    size_t memory = viewed_blocks_memory(change->chunk);
    encode_change(watchers, change, revision);
    ARRAY_EACH (i, holders) {
        ViewedChunk *viewed = holders->items[i];
        const View *view = viewed->view;
        if (viewed->coming[FORM_BLOCKS] || viewed->outdated[FORM_BLOCKS].list ||
            change->cell_count > CHANGED_CELLS_MAX || change->data_count > CHANGED_DATA_MAX ||
            outbox_backlog(view->outbox, CHANNEL_WORLD) > DELTA_BACKLOG_MAX) {
            viewed_chunk_mark_outdated(viewed, FORM_BLOCKS);
            continue;
        }
        viewed->held[FORM_BLOCKS] = revision;
        viewed_chunk_set_memory(viewed, FORM_BLOCKS, memory);
        for (int part = 0; part < CHUNK_PARTS; part++) {
            if (watchers->encoded[part].size) {
                outbox_send_encoded(view->outbox, parts[part],
                                    buffer_bytes(&watchers->encoded[part]),
                                    !view_is_close(view, change->position));
            }
        }
    }
}

static void mesh_changed(void *context, ChunkPos position) {
    const Watchers *watchers = context;
    const ViewedChunks *holders = map_get(&watchers->holders[FORM_MESH], chunk_key(position));
    for (size_t i = 0; holders && i < holders->count; i++) {
        viewed_chunk_mark_outdated(holders->items[i], FORM_MESH);
    }
}

void watchers_publish(Watchers *watchers) {
    world_publish_changes(watchers->world,
                          &(ChangeListener){blocks_changed, mesh_changed, watchers});
}
