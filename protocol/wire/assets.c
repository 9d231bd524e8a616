#include "protocol/wire/assets.h"

#include "base/numbers.h"
#include "base/text.h"

void asset_list_encode(const AssetList *list, Buffer *out) {
    buffer_number(out, list->count, 2);
    ARRAY_EACH (i, list) {
        const AssetEntry *entry = &list->items[i];
        buffer_number(out, 2 + strlen(entry->name) + CONTENT_HASH_BYTES + 4, 2);
        buffer_text(out, entry->name);
        buffer_number(out, entry->hash, CONTENT_HASH_BYTES);
        buffer_number(out, entry->size, 4);
    }
}

bool asset_list_decode(Bytes bytes, AssetList *list) {
    Reader reader = {bytes};
    size_t count = (size_t)read_number(&reader, 2);
    while (list->count < MIN_OF(count, ASSETS_MAX) && !reader.failed) {
        Reader record = {read_bytes(&reader, (size_t)read_number(&reader, 2))};
        AssetEntry entry;
        char *name = read_text(&record, ASSET_NAME_MAX);
        text_print(entry.name, sizeof entry.name, "%s", name);
        free(name);
        entry.hash = read_number(&record, CONTENT_HASH_BYTES);
        entry.size = (size_t)read_number(&record, 4);
        ARRAY_PUSH(list, entry);
        reader.failed |= record.failed;
    }
    return !reader.failed;
}
