#include "server/content/assets/assets.h"

#include "base/text.h"

size_t assets_name(Assets *assets, const char *name) {
    AssetEntry entry = {0};
    text_print(entry.name, sizeof entry.name, "%s", name);
    ARRAY_PUSH(&assets->list, entry);
    return assets->list.count - 1;
}

static const AssetFile *file_of(Assets *assets, Bytes bytes) {
    uint64_t hash = content_hash(bytes);
    AssetFile *file = map_get(&assets->files, hash);
    if (!file) {
        file = NEW(AssetFile);
        *file = (AssetFile){hash,
                            assets->files.count,
                            {memory_copy(bytes.data, bytes.size), bytes.size, bytes.size}};
        map_put(&assets->files, hash, file);
    }
    return file;
}

bool assets_fill(Assets *assets, size_t number, Bytes bytes, Error *error) {
    assets->size += bytes.size;
    if (bytes.size > ASSET_BYTES_MAX || assets->list.count > ASSETS_MAX ||
        assets->size > ASSETS_BYTES_MAX) {
        return FAIL(error, "clients take at most %d assets, of %d MiB each and %d MiB in all",
                    ASSETS_MAX, ASSET_BYTES_MAX >> 20, ASSETS_BYTES_MAX >> 20);
    }
    assets->list.items[number].hash = file_of(assets, bytes)->hash;
    assets->list.items[number].size = bytes.size;
    return true;
}

void assets_finish(Assets *assets) {
    Buffer bytes = {0};
    asset_list_encode(&assets->list, &bytes);
    assets->list_file = file_of(assets, buffer_bytes(&bytes));
    buffer_free(&bytes);
}

static void free_file(AssetFile *file) {
    buffer_free(&file->bytes);
    free(file);
}

void assets_free(Assets *assets) {
    MAP_FREE_WITH(&assets->files, free_file);
    ARRAY_FREE(&assets->list);
}
