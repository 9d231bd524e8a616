/* The client's copy of the far land. */
#include "client/lib/client.h"

_Static_assert(HAMLET_FAR_SAMPLES == (int)FAR_EDGE, "the header's tiles are the protocol's");

const FarTile *client_far_tile(const HamletClient *client, FarKey key) {
    bool is_valid = key.level >= 1 && key.level <= HORIZON_LEVEL_MAX &&
                    chunk_in_world((ChunkPos){key.x, key.z});
    return is_valid ? map_get(&client->far_tiles, far_key_number(key)) : NULL;
}

/* `old` may be NULL. */
static bool decode(Replica *replica, const FarMessage *message, const FarTile *old, FarTile *tile) {
    Bytes raw;
    if (!expand_bytes(&replica->compressor, message->data, FAR_TILE_BYTES, &raw) ||
        raw.size != FAR_TILE_BYTES || (message->is_patch && !old)) {
        return false;
    }
    uint8_t *bytes = memory_zeroed(FAR_TILE_BYTES, 1);
    if (message->is_patch) {
        far_samples_encode(old->samples, FAR_SAMPLES, bytes);
    }
    far_bytes_toggle(bytes, raw.data);
    bool is_sound = far_samples_decode(bytes, FAR_SAMPLES, replica->blocks.count, tile->samples);
    free(bytes);
    return is_sound;
}

bool client_take_far(HamletClient *client, const Message *message) {
    const FarMessage *sent = &message->tile;
    FarKey key = {(int32_t)sent->level, (int32_t)sent->x, (int32_t)sent->z};
    FarTile *old = map_remove(&client->far_tiles, far_key_number(key));
    FarTile *tile = sent->data.size ? NEW(FarTile) : NULL;
    bool is_sound = !tile || (client->far_tiles.count < HORIZON_TILES_MAX &&
                              decode(&client->replica, sent, old, tile));
    if (tile && is_sound) {
        map_put(&client->far_tiles, far_key_number(key), tile);
    } else {
        free(tile);
    }
    free(old);
    HamletEvent *event = client_add_event(client, HAMLET_FAR_CHANGED, "", "");
    event->x = key.x;
    event->y = key.level;
    event->z = key.z;
    return is_sound;
}

void client_free_far(HamletClient *client) {
    MAP_FREE_WITH(&client->far_tiles, free);
}

int64_t hamlet_set_horizon(HamletClient *client, int32_t blocks) {
    return send_request(client, (Message){MESSAGE_HORIZON, .horizon = blocks});
}

int32_t hamlet_far_top(const HamletClient *client, int32_t x, int32_t z, int32_t *y) {
    *y = -1;
    for (int32_t level = 1; level <= HORIZON_LEVEL_MAX; level++) {
        FarKey key = far_key_at(level, x, z);
        const FarTile *tile = client_far_tile(client, key);
        if (tile) {
            int32_t east = x - key.x * far_span(level), south = z - key.z * far_span(level);
            FarSample sample = tile->samples[(south >> level) * FAR_EDGE + (east >> level)];
            *y = far_top_y(sample);
            return far_top_block(sample);
        }
    }
    return -1;
}
