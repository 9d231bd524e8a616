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
    map_free(&watchers->lists);
    ARRAY_FREE(&watchers->spiral);
    buffer_free(&watchers->cells);
    buffer_free(&watchers->machines);
    buffer_free(&watchers->working);
    buffer_free(&watchers->drops);
    buffer_free(&watchers->signs);
}

void watchers_add(Watchers *watchers, ViewedChunk *viewed, int priority) {
    List *list = map_get(&watchers->lists, chunk_key(viewed->position));
    if (!list) {
        list = NEW(List);
        map_put(&watchers->lists, chunk_key(viewed->position), list);
    }
    list_append(list, &viewed->watching);
    world_hold(watchers->world, viewed->position, NEED_AREA, priority);
}

void watchers_remove(Watchers *watchers, ViewedChunk *viewed) {
    const List *list = viewed->watching.list;
    list_remove(&viewed->watching);
    if (!list->first) {
        free(map_remove(&watchers->lists, chunk_key(viewed->position)));
    }
    world_release(watchers->world, viewed->position, NEED_AREA);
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

static ListLink *first_watcher(const Watchers *watchers, ChunkPos position) {
    const List *list = map_get(&watchers->lists, chunk_key(position));
    return list ? list->first : NULL;
}

size_t viewed_blocks_memory(const Chunk *chunk) {
    return chunk_copy_memory(chunk) + MIN_OF(block_data_records(chunk).size, CHUNK_SIGN_BYTES_MAX);
}

static void encode_changed_signs(Watchers *watchers, const ChunkChange *change) {
    watchers->signs.size = 0;
    for (size_t i = 0; i < change->data_count; i++) {
        int cell = change->data_cells[i];
        CellData record = {cell, cell_data_find(block_data_records(change->chunk), cell)};
        bool shows = sign_shows(world_space(watchers->world).blocks, change->chunk, record);
        cell_data_append(&watchers->signs, shows ? record : (CellData){cell});
    }
}

static void encode_change(Watchers *watchers, const ChunkChange *change) {
    encode_changed_signs(watchers, change);
    watchers->cells.size = watchers->machines.size = watchers->working.size = watchers->drops.size =
        0;
    if (change->working) {
        chunk_encode_working(change->chunk, &watchers->working);
    }
    if (change->drops) {
        chunk_encode_drops(change->chunk, &watchers->drops);
    }
    for (size_t i = 0; i < change->cell_count; i++) {
        buffer_number(&watchers->cells, change->cells[i], 2);
        buffer_number(
            &watchers->cells,
            world_shown_block(watchers->world, block_of_cell(change->position, change->cells[i])),
            2);
    }
    if (change->machines) {
        chunk_encode_machines(change->chunk, &watchers->machines);
    }
}

static void send_part(ViewedChunk *viewed, MessageType type, const Buffer *data) {
    if (data->size) {
        outbox_send(viewed->view->outbox,
                    &(Message){type, .chunk = {viewed->position.x, viewed->position.z,
                                               (int64_t)viewed->held[FORM_BLOCKS],
                                               .data = buffer_bytes(data)}});
    }
}

void viewed_chunk_send_extras(ViewedChunk *viewed) {
    Watchers *watchers = viewed->view->watchers;
    const Chunk *chunk = world_chunk(watchers->world, viewed->position);
    if (chunk->working.count) {
        watchers->working.size = 0;
        chunk_encode_working(chunk, &watchers->working);
        send_part(viewed, MESSAGE_WORKING, &watchers->working);
    }
    if (outbox_accepts(viewed->view->outbox, MESSAGE_SIGNS)) {
        watchers->signs.size = 0;
        signs_encode(world_space(watchers->world).blocks, chunk, &watchers->signs);
        send_part(viewed, MESSAGE_SIGNS, &watchers->signs);
    }
}

static void blocks_changed(void *context, const ChunkChange *change) {
    Watchers *watchers = context;
    ListLink *link = first_watcher(watchers, change->position);
    size_t memory = 0;
    if (link) {
        encode_change(watchers, change);
        memory = viewed_blocks_memory(change->chunk);
    }
    for (; link; link = link->next) {
        ViewedChunk *viewed = LIST_OWNER(link, ViewedChunk, watching);
        bool current = viewed->held[FORM_BLOCKS] && !viewed->coming[FORM_BLOCKS] &&
                       !viewed->outdated[FORM_BLOCKS].list;
        if (!current || change->cell_count > CHANGED_CELLS_MAX ||
            change->data_count > CHANGED_DATA_MAX ||
            outbox_backlog(viewed->view->outbox, CHANNEL_WORLD) > DELTA_BACKLOG_MAX) {
            viewed_chunk_mark_outdated(viewed, FORM_BLOCKS);
            continue;
        }
        viewed->held[FORM_BLOCKS] =
            world_revision(watchers->world, change->position, NEED_BLOCKS_PAYLOAD);
        viewed_chunk_set_memory(viewed, FORM_BLOCKS, memory);
        send_part(viewed, MESSAGE_DELTA, &watchers->cells);
        send_part(viewed, MESSAGE_MACHINES, &watchers->machines);
        send_part(viewed, MESSAGE_WORKING, &watchers->working);
        send_part(viewed, MESSAGE_DROPS, &watchers->drops);
        send_part(viewed, MESSAGE_SIGNS, &watchers->signs);
    }
}

static void mesh_changed(void *context, ChunkPos position) {
    for (ListLink *link = first_watcher(context, position); link; link = link->next) {
        viewed_chunk_mark_outdated(LIST_OWNER(link, ViewedChunk, watching), FORM_MESH);
    }
}

void watchers_publish(Watchers *watchers) {
    world_publish_changes(watchers->world,
                          &(ChangeListener){blocks_changed, mesh_changed, watchers});
}
