#include "server/stream/view.h"

static const Need needs[FORM_COUNT] = {NEED_BLOCKS_PAYLOAD, NEED_MESH_PAYLOAD};

/* The square of the distance from the middle, in half chunks. */
static int64_t remoteness(const View *view, ChunkPos position) {
    int64_t x = 2 * position.x - view->middle.low.x - view->middle.high.x;
    int64_t z = 2 * position.z - view->middle.low.z - view->middle.high.z;
    return x * x + z * z;
}

static bool wants(const View *view, ChunkPos position, Form form) {
    return view->radii[form] && chunk_rect_holds(view->areas[form], position) &&
           chunk_in_world(position) && (!view->cutoff || remoteness(view, position) < view->cutoff);
}

static void begin_delivery(View *view, Deliveries *deliveries, ViewedChunk *viewed, Form form) {
    World *world = view->watchers->world;
    viewed->coming[form] = true;
    world_hold(world, viewed->position, needs[form],
               chunk_distance(view->centre, viewed->position));
    ARRAY_PUSH(deliveries,
               (Delivery){viewed, form, world_revision(world, viewed->position, needs[form])});
}

static void end_delivery(View *view, Delivery delivery) {
    delivery.viewed->coming[delivery.form] = false;
    world_release(view->watchers->world, delivery.viewed->position, needs[delivery.form]);
}

static void cancel_deliveries(View *view) {
    ARRAY_EACH (i, &view->fresh) {
        end_delivery(view, view->fresh.items[i]);
    }
    view->fresh.count = 0;
    view->cursor = 0;
    view->unreadable = 0;
    view->catch_up = view->catch_up == CATCH_UP_NONE ? CATCH_UP_NONE : CATCH_UP_ASKED;
    for (size_t i = view->update.count; i-- > 0;) {
        Delivery delivery = view->update.items[i];
        if (!wants(view, delivery.viewed->position, delivery.form)) {
            end_delivery(view, delivery);
            ARRAY_SWAP_REMOVE(&view->update, i);
        }
    }
}

/* Returns whether the client is left with nothing of the chunk. */
static bool unload_unwanted(View *view, ViewedChunk *viewed) {
    bool dropped[FORM_COUNT];
    for (Form form = 0; form < FORM_COUNT; form++) {
        dropped[form] = viewed->held[form] && !wants(view, viewed->position, form);
        if (dropped[form]) {
            viewed->held[form] = 0;
            viewed_chunk_set_memory(viewed, form, 0);
            list_remove(&viewed->outdated[form]);
        }
    }
    if (view->outbox && (dropped[FORM_BLOCKS] || dropped[FORM_MESH])) {
        outbox_send(view->outbox,
                    &(Message){MESSAGE_UNLOAD, .chunk = {viewed->position.x, viewed->position.z,
                                                         .blocks = dropped[FORM_BLOCKS],
                                                         .mesh = dropped[FORM_MESH]}});
    }
    return !viewed->held[FORM_BLOCKS] && !viewed->held[FORM_MESH];
}

/* After a change to what is wanted. */
static void start_over(View *view) {
    cancel_deliveries(view);

    ARRAY(ViewedChunk *) gone = {0};
    size_t cursor = 0;
    for (ViewedChunk *viewed; (viewed = map_next(&view->viewed, &cursor));) {
        if (unload_unwanted(view, viewed)) {
            ARRAY_PUSH(&gone, viewed);
        }
    }
    ARRAY_EACH (i, &gone) {
        map_remove(&view->viewed, chunk_key(gone.items[i]->position));
        watchers_remove(view->watchers, gone.items[i]);
        free(gone.items[i]);
    }
    ARRAY_FREE(&gone);
}

void view_move(View *view, ChunkPos centre, ChunkRect middle, const int radii[FORM_COUNT]) {
    if (!chunk_same(centre, view->centre) || !chunk_rect_same(middle, view->middle) ||
        memcmp(radii, view->radii, sizeof view->radii) != 0) {
        view->centre = centre;
        view->middle = middle;
        for (Form form = 0; form < FORM_COUNT; form++) {
            view->radii[form] = radii[form];
            /* No client holds more rows than the widest square has. */
            view->areas[form] = chunk_rect_grown(
                middle, MIN_OF(radii[form], VIEW_MAX - (middle.high.x - middle.low.x)),
                MIN_OF(radii[form], VIEW_MAX - (middle.high.z - middle.low.z)));
        }
        start_over(view);
    }
}

void view_retry(View *view) {
    if (view->unreadable && view->fresh.count == 0) {
        cancel_deliveries(view);
    }
}

void view_free(View *view) {
    view->outbox = NULL;
    view_move(view, view->centre, view->middle, (int[FORM_COUNT]){0});
    map_free(&view->viewed);
    ARRAY_FREE(&view->fresh);
    ARRAY_FREE(&view->update);
}

static ViewedChunk *find_or_add(View *view, ChunkPos position) {
    ViewedChunk *viewed = map_get(&view->viewed, chunk_key(position));
    if (!viewed) {
        viewed = NEW(ViewedChunk);
        *viewed = (ViewedChunk){view, position};
        map_put(&view->viewed, chunk_key(position), viewed);
        watchers_add(view->watchers, viewed, chunk_distance(view->centre, position));
    }
    return viewed;
}

static void request_fresh(View *view) {
    const Watchers *watchers = view->watchers;
    int radius = MAX_OF(view->radii[FORM_BLOCKS], view->radii[FORM_MESH]);
    while (view->cursor < watchers->spiral.count && view->fresh.count + FORM_COUNT <= VIEW_WINDOW) {
        SpiralStep step = watchers->spiral.items[view->cursor++];
        if (step.x * step.x + step.z * step.z > 2 * radius * radius) {
            view->cursor = watchers->spiral.count;
        }
        ChunkPos position = {view->centre.x + step.x, view->centre.z + step.z};
        for (Form form = 0; form < FORM_COUNT; form++) {
            ViewedChunk *viewed = wants(view, position, form) ? find_or_add(view, position) : NULL;
            if (viewed && !viewed->held[form]) {
                begin_delivery(view, &view->fresh, viewed, form);
            }
        }
    }
}

static void send_payload(View *view, const ViewedChunk *viewed, Form form, const Payload *payload) {
    bool staged = form == FORM_MESH && viewed->held[form];
    const Buffer *data =
        staged && payload->base == viewed->held[form] ? &payload->patch : &payload->whole;
    if (data->size == 0) {
        return;
    }
    view->marker_owed |= staged;
    int64_t raw_size = (int64_t)ZSTD_getFrameContentSize(data->data, data->size);
    int64_t offer = staged ? 0 : offered_find(view->offered, payload->hash);
    MessageType in_full = form == FORM_MESH ? MESSAGE_MESH : MESSAGE_CHUNK;
    outbox_send(view->outbox, &(Message){offer ? MESSAGE_CACHED : in_full,
                                         .chunk = {viewed->position.x, viewed->position.z,
                                                   (int64_t)payload->revision, raw_size, staged,
                                                   .mesh = form == FORM_MESH,
                                                   .data = buffer_bytes(data), .offer = offer}});
}

static size_t memory_for(const View *view, Delivery delivery, const Payload *payload) {
    const Buffer *whole = &payload->whole;
    return delivery.form == FORM_MESH
               ? chunk_mesh_memory_max(ZSTD_getFrameContentSize(whole->data, whole->size))
               : viewed_blocks_memory(
                     world_chunk(view->watchers->world, delivery.viewed->position));
}

static bool is_overfull(const View *view) {
    return view->memory > view->watchers->view_memory_max;
}

/* Returns whether the delivery is over. A chunk that cannot be read is left out. */
static bool try_delivery(View *view, Delivery delivery, size_t room) {
    World *world = view->watchers->world;
    ViewedChunk *viewed = delivery.viewed;
    const Payload *payload = world_payload(world, viewed->position, needs[delivery.form]);
    bool ready = payload && payload->revision >= delivery.revision;
    if (ready ? outbox_backlog(view->outbox, CHANNEL_WORLD) >= room || is_overfull(view)
              : !world_area_failure(world, viewed->position)) {
        return false;
    }
    if (ready) {
        send_payload(view, viewed, delivery.form, payload);
        viewed->held[delivery.form] = payload->revision;
        if (delivery.form == FORM_BLOCKS) {
            viewed_chunk_send_extras(viewed);
        }
        viewed_chunk_set_memory(viewed, delivery.form, memory_for(view, delivery, payload));
    }
    view->unreadable += !ready;
    end_delivery(view, delivery);
    if (viewed->held[delivery.form] <
        world_revision(world, viewed->position, needs[delivery.form])) {
        viewed_chunk_mark_outdated(viewed, delivery.form);
    }
    return true;
}

static bool has_whole_view(const View *view) {
    return view->cursor == view->watchers->spiral.count && view->fresh.count == 0;
}

static void begin_update(View *view) {
    if (view->catch_up == CATCH_UP_ASKED && has_whole_view(view)) {
        view->catch_up = CATCH_UP_LAST_UPDATE;
    }
    for (Form form = 0; form < FORM_COUNT; form++) {
        for (ListLink *link; (link = view->outdated[form].first);) {
            list_remove(link);
            begin_delivery(view, &view->update, LIST_OWNER(link - form, ViewedChunk, outdated),
                           form);
        }
    }
}

static void send_update(View *view, size_t room) {
    for (size_t i = view->update.count; i-- > 0;) {
        if (try_delivery(view, view->update.items[i], room)) {
            ARRAY_SWAP_REMOVE(&view->update, i);
        }
    }
    if (view->update.count == 0 && view->marker_owed) {
        outbox_send(view->outbox, &(Message){MESSAGE_MESH_MARKER});
        view->marker_owed = false;
    }
    if (view->update.count == 0 && view->catch_up == CATCH_UP_LAST_UPDATE) {
        view->catch_up = CATCH_UP_DONE;
    }
}

/* Returns whether it sent any. */
static bool send_fresh(View *view, size_t room) {
    size_t sent = 0;
    while (sent < view->fresh.count && try_delivery(view, view->fresh.items[sent], room)) {
        sent++;
    }
    if (sent) {
        view->fresh.count -= sent;
        memmove(view->fresh.items, view->fresh.items + sent, view->fresh.count * sizeof(Delivery));
    }
    return sent > 0;
}

static int64_t most_remote_held(const View *view) {
    int64_t most = 0;
    size_t cursor = 0;
    for (const ViewedChunk *viewed; (viewed = map_next(&view->viewed, &cursor));) {
        if (viewed->held[FORM_BLOCKS] || viewed->held[FORM_MESH]) {
            most = MAX_OF(most, remoteness(view, viewed->position));
        }
    }
    return most;
}

/* The cutoff goes only once much has been freed, so that its edge is not sent over and over. */
static void move_cutoff(View *view) {
    if (view->cutoff && has_whole_view(view) && view->memory < view->memory_when_cut / 4 * 3) {
        view->cutoff = 0;
        start_over(view);
    }
    for (int64_t most; is_overfull(view) && (most = most_remote_held(view));) {
        view->cutoff = most;
        start_over(view);
        view->memory_when_cut = view->memory;
    }
}

void view_send(View *view, size_t room) {
    send_update(view, room);
    do {
        request_fresh(view);
    } while (send_fresh(view, room));
    if (view->update.count == 0) {
        begin_update(view);
        send_update(view, room);
    }
    move_cutoff(view);
}
