/* Assets on their way to a client. They come last of all that it is sent. */
#include "server/stream/session.h"

enum {
    NEAR_CHUNKS = 2,    /* no asset goes while land this near is missing */
    PART_MIN = 1024,    /* less room than this is left unused */
    PART_OVERHEAD = 16, /* of the message round it */
};

static const Rate rate_of_one = {64 << 10, 256 << 10, TICKS_PER_SECOND};
static const Rate rate_of_all = {1 << 20, 8 << 20, TICKS_PER_SECOND};

bool downloads_take_fetch(Session *session, const Message *fetch, Error *error) {
    const Map *files = &session->hub->sim->content->assets.files;
    Downloads *downloads = &session->downloads;
    if (!downloads->was_asked) {
        downloads->was_asked = memory_zeroed(files->count, sizeof *downloads->was_asked);
    }
    for (Reader reader = {fetch->asset.hashes}; reader.rest.size;) {
        const AssetFile *file = map_get(files, read_number(&reader, CONTENT_HASH_BYTES));
        if (reader.failed || !file) {
            return FAIL(error, "fetch: no asset has that hash");
        }
        if (downloads->was_asked[file->serial]) {
            return FAIL(error, "fetch: an asset is asked for once on a connection");
        }
        downloads->was_asked[file->serial] = true;
        ARRAY_PUSH(&downloads->asked, file);
    }
    return true;
}

static bool awaits_near_land(const View *view) {
    return view->fresh.count &&
           chunk_distance(view->centre, view->fresh.items[0].viewed->position) <= NEAR_CHUNKS;
}

static bool may_send(Session *session, size_t size) {
    Hub *hub = session->hub;
    Allowance own = session->downloads.bytes;
    bool may = allowance_spend(&own, rate_of_one, hub->sim->real_tick, size) &&
               allowance_spend(&hub->asset_bytes, rate_of_all, hub->sim->real_tick, size);
    session->downloads.bytes = may ? own : session->downloads.bytes;
    return may;
}

static bool send_part(Session *session, size_t most) {
    Downloads *downloads = &session->downloads;
    const AssetFile *file = downloads->asked.items[downloads->next];
    Bytes part = {file->bytes.data + downloads->sent,
                  MIN_OF(file->bytes.size - downloads->sent, most)};
    if (!may_send(session, part.size)) {
        return false;
    }
    Buffer *hash = &session->hub->scratch;
    hash->size = 0;
    buffer_number(hash, file->hash, CONTENT_HASH_BYTES);
    outbox_send(&session->outbox, &(Message){MESSAGE_ASSET, .asset = {buffer_bytes(hash), part}});
    downloads->sent += part.size;
    if (downloads->sent == file->bytes.size) {
        downloads->next++;
        downloads->sent = 0;
    }
    return true;
}

void downloads_send(Session *session, size_t room) {
    const Downloads *downloads = &session->downloads;
    while (downloads->next < downloads->asked.count && !awaits_near_land(&session->view)) {
        size_t taken = outbox_backlog(&session->outbox, CHANNEL_WORLD) + PART_OVERHEAD;
        if (taken + PART_MIN > room || !send_part(session, MIN_OF(room - taken, ASSET_PART_MAX))) {
            return;
        }
    }
}

void downloads_free(Downloads *downloads) {
    ARRAY_FREE(&downloads->asked);
    free(downloads->was_asked);
}
