#include "server/stream/view.h"

static const Need needs[FORM_COUNT] = {NEED_BLOCKS_PAYLOAD, NEED_MESH_PAYLOAD};

/* The square of the distance from the middle, in half chunks. */
static int64_t remoteness(const Extent *extent, ChunkPos position) {
    int64_t x = 2 * position.x - extent->middle.low.x - extent->middle.high.x;
    int64_t z = 2 * position.z - extent->middle.low.z - extent->middle.high.z;
    return x * x + z * z;
}

static bool extent_has(const Extent *extent, ChunkPos position, Form form) {
    return extent->radii[form] && chunk_rect_holds(extent->areas[form], position) &&
           chunk_in_world(position) &&
           (!extent->cutoff || remoteness(extent, position) < extent->cutoff);
}

static bool wants(const View *view, ChunkPos position, Form form) {
    return extent_has(&view->extent, position, form);
}

static bool has_whole_view(const View *view) {
    return view->cursor == view->watchers->spiral.count && view->fresh.count == 0;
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

static void unload_unwanted(View *view, ViewedChunk *viewed) {
    ChunkPos position = viewed->position;
    bool dropped[FORM_COUNT];
    for (Form form = 0; form < FORM_COUNT; form++) {
        dropped[form] = viewed->held[form] && !wants(view, position, form);
        if (dropped[form]) {
            viewed_chunk_set_held(viewed, form, 0);
            viewed_chunk_set_memory(viewed, form, 0);
            list_remove(&viewed->outdated[form]);
        }
    }
    if (view->outbox && (dropped[FORM_BLOCKS] || dropped[FORM_MESH])) {
        outbox_send(view->outbox,
                    &(Message){MESSAGE_UNLOAD,
                               .chunk = {position.x, position.z, .blocks = dropped[FORM_BLOCKS],
                                         .mesh = dropped[FORM_MESH]}});
    }
    if (!wants(view, position, FORM_BLOCKS) && !wants(view, position, FORM_MESH)) {
        free(map_remove(&view->viewed, chunk_key(position)));
    }
}

/* A whole view is sure to have only the square round its centre. The rows that the rest of its
 * middle adds are kept if they are there, but not asked for. */
static void keep_settled(View *view, const Extent *next, Form form) {
    bool is_whole = has_whole_view(view) && !view->unreadable && !view->extent.cutoff;
    int radius = view->extent.radii[form];
    ChunkRect square = chunk_rect_grown((ChunkRect){view->centre, view->centre}, radius, radius);
    ChunkRect held =
        is_whole ? chunk_rect_overlap(square, view->extent.areas[form]) : view->settled[form];
    view->settled[form] = chunk_rect_overlap(held, next->areas[form]);
    view->has_settled[form] = (is_whole || view->has_settled[form]) && view->extent.radii[form] &&
                              next->radii[form] && !next->cutoff;
}

static void set_extent(View *view, Extent next) {
    Extent before = view->extent;
    for (Form form = 0; form < FORM_COUNT; form++) {
        keep_settled(view, &next, form);
    }
    view->extent = next;
    cancel_deliveries(view);
    ChunkRect widest = before.areas[before.radii[FORM_MESH] > before.radii[FORM_BLOCKS]];
    EACH_BETWEEN (ChunkPos, at, widest.low, widest.high) {
        bool is_left = (extent_has(&before, at, FORM_BLOCKS) && !wants(view, at, FORM_BLOCKS)) ||
                       (extent_has(&before, at, FORM_MESH) && !wants(view, at, FORM_MESH));
        ViewedChunk *viewed = is_left ? map_get(&view->viewed, chunk_key(at)) : NULL;
        if (viewed) {
            unload_unwanted(view, viewed);
        }
    }
}

void view_move(View *view, ChunkPos centre, ChunkRect middle, const int radii[FORM_COUNT]) {
    if (!chunk_same(centre, view->centre) || !chunk_rect_same(middle, view->extent.middle) ||
        memcmp(radii, view->extent.radii, sizeof view->extent.radii) != 0) {
        Extent next = {middle, .cutoff = view->extent.cutoff};
        for (Form form = 0; form < FORM_COUNT; form++) {
            next.radii[form] = radii[form];
            /* No client holds more rows than the widest square has. */
            next.areas[form] = chunk_rect_grown(
                middle, MIN_OF(radii[form], VIEW_MAX - (middle.high.x - middle.low.x)),
                MIN_OF(radii[form], VIEW_MAX - (middle.high.z - middle.low.z)));
        }
        set_extent(view, next);
        view->centre = centre;
    }
}

void view_retry(View *view) {
    if (view->unreadable && view->fresh.count == 0) {
        cancel_deliveries(view);
    }
}

void view_free(View *view) {
    view->outbox = NULL;
    view_move(view, view->centre, view->extent.middle, (int[FORM_COUNT]){0});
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
    }
    return viewed;
}

static bool may_lack(const View *view, ChunkPos position, Form form) {
    return wants(view, position, form) &&
           !(view->has_settled[form] && chunk_rect_holds(view->settled[form], position));
}

static void request_fresh(View *view, size_t *far_left) {
    const Watchers *watchers = view->watchers;
    int radius = MAX_OF(view->extent.radii[FORM_BLOCKS], view->extent.radii[FORM_MESH]);
    while (view->cursor < watchers->spiral.count && view->fresh.count + FORM_COUNT <= VIEW_WINDOW) {
        SpiralStep step = watchers->spiral.items[view->cursor];
        ChunkPos position = {view->centre.x + step.x, view->centre.z + step.z};
        bool is_far = !view_is_close(view, position);
        if (is_far && *far_left == 0) {
            return;
        }
        bool is_last = step.x * step.x + step.z * step.z > 2 * radius * radius;
        view->cursor = is_last ? watchers->spiral.count : view->cursor + 1;
        size_t before = view->fresh.count;
        for (Form form = 0; form < FORM_COUNT; form++) {
            ViewedChunk *viewed =
                may_lack(view, position, form) ? find_or_add(view, position) : NULL;
            if (viewed && !viewed->held[form]) {
                begin_delivery(view, &view->fresh, viewed, form);
            }
        }
        *far_left -= is_far && view->fresh.count > before;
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
        viewed_chunk_set_held(viewed, delivery.form, payload->revision);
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
            most = MAX_OF(most, remoteness(&view->extent, viewed->position));
        }
    }
    return most;
}

static void set_cutoff(View *view, int64_t cutoff) {
    Extent next = view->extent;
    next.cutoff = cutoff;
    set_extent(view, next);
}

/* The cutoff goes only once much has been freed, so that its edge is not sent over and over. */
static void move_cutoff(View *view) {
    if (view->extent.cutoff && has_whole_view(view) &&
        view->memory < view->memory_when_cut / 4 * 3) {
        set_cutoff(view, 0);
    }
    for (int64_t most; is_overfull(view) && (most = most_remote_held(view));) {
        set_cutoff(view, most);
        view->memory_when_cut = view->memory;
    }
}

size_t view_send(View *view, size_t room, size_t far_most) {
    size_t far_left = far_most;
    send_update(view, room);
    do {
        request_fresh(view, &far_left);
    } while (send_fresh(view, room));
    if (view->update.count == 0) {
        begin_update(view);
        send_update(view, room);
    }
    move_cutoff(view);
    return far_most - far_left;
}
