#include "base/compress.h"
#include "base/text.h"
#include "client/lib/client.h"

_Static_assert((int)HAMLET_ASSETS_MAX == ASSETS_MAX && (int)HAMLET_SOUND_FLOW == SOUND_FLOW &&
                   sizeof(HamletAsset){0}.name == ASSET_NAME_MAX + 1,
               "the header's numbers are the protocol's");

/* So that no call of hamlet_fetch takes long. */
enum { BYTES_PER_CALL = 256 << 10, BYTES_PER_LOOK_UP = 1 << 10 };

/* One call of hamlet_fetch. */
typedef struct {
    HamletClient *client;
    size_t work; /* in bytes read and checked */
    Buffer hashes;
} Fetch;

void client_assets_welcome(ClientAssets *assets, const WelcomeMessage *welcome) {
    Reader hash = {welcome->assets_hash};
    assets->list_entry.hash = read_number(&hash, CONTENT_HASH_BYTES);
    bool has_list = welcome->features & FEATURE_ASSETS && !hash.failed &&
                    welcome->assets_size <= ASSET_BYTES_MAX;
    assets->list_entry.size = has_list ? (size_t)welcome->assets_size : 0;
}

bool client_assets_take_part(ClientAssets *assets, Cache *cache, const AssetMessage *part) {
    Reader hash = {part->hashes};
    Download *download = map_get(&assets->downloads, read_number(&hash, CONTENT_HASH_BYTES));
    if (hash.failed || !download || !part->data.size ||
        part->data.size > download->size - download->bytes.size) {
        return false;
    }
    buffer_append(&download->bytes, part->data.data, part->data.size);
    if (download->bytes.size < download->size) {
        return true;
    }
    if (content_hash(buffer_bytes(&download->bytes)) != download->hash) {
        buffer_free(&download->bytes);
        return false;
    }
    cache_keep_asset(cache, download->hash, buffer_bytes(&download->bytes));
    return true;
}

static void free_model(HeldModel *held) {
    buffer_free(&held->model.skins);
    free(held);
}

static void free_download(Download *download) {
    buffer_free(&download->bytes);
    free(download);
}

void client_assets_free(ClientAssets *assets) {
    MAP_FREE_WITH(&assets->downloads, free_download);
    ARRAY_FREE(&assets->list);
    free(assets->states);
    sound_table_free(&assets->sounds);
    ARRAY_EACH (i, &assets->models) {
        free_model(assets->models.items[i]);
    }
    ARRAY_FREE(&assets->models);
    ARRAY_FREE(&assets->pictures);
    ARRAY_FREE(&assets->source_names);
    ARRAY_FREE(&assets->own_names);
}

const HeldModel *client_assets_model(const ClientAssets *assets, const char *name) {
    ARRAY_EACH (i, &assets->models) {
        if (strcmp(assets->models.items[i]->name, name) == 0) {
            return assets->models.items[i];
        }
    }
    return NULL;
}

/* NULL until it is whole. */
static const Download *obtain(Fetch *fetch, const AssetEntry *entry) {
    Map *downloads = &fetch->client->assets.downloads;
    Download *download = map_get(downloads, entry->hash);
    if (!download) {
        download = NEW(Download);
        *download = (Download){entry->hash, entry->size};
        map_put(downloads, entry->hash, download);
        fetch->work += BYTES_PER_LOOK_UP;
        if (!cache_read_asset(&fetch->client->cache, entry->hash, entry->size, &download->bytes)) {
            buffer_number(&fetch->hashes, entry->hash, CONTENT_HASH_BYTES);
        }
    }
    return download->bytes.size == download->size ? download : NULL;
}

static bool has_names_in(const AssetEntry *entry, Language language) {
    return text_starts_with(entry->name, NAMES_FOLDER) &&
           strcmp(entry->name + strlen(NAMES_FOLDER), language.text) == 0;
}

/* Of the tables of names, only the source's and one language's are fetched. */
static void refuse_other_languages(ClientAssets *assets, Language language) {
    bool is_listed = false;
    ARRAY_EACH (i, &assets->list) {
        is_listed |= has_names_in(&assets->list.items[i], language);
    }
    ARRAY_EACH (i, &assets->list) {
        const AssetEntry *entry = &assets->list.items[i];
        assets->states[i].is_refused |=
            text_starts_with(entry->name, NAMES_FOLDER) && strcmp(entry->name, SOURCE_NAMES) != 0 &&
            !has_names_in(entry, is_listed ? language : language_base(language));
    }
}

/* What is over a limit is done without, since a later server may have wider ones. */
static void take_list(HamletClient *client, const Download *download) {
    ClientAssets *assets = &client->assets;
    if (!asset_list_decode(buffer_bytes(&download->bytes), &assets->list)) {
        assets->list.count = 0;
    }
    assets->states = memory_zeroed(assets->list.count + 1, sizeof *assets->states);
    size_t total = 0;
    ARRAY_EACH (i, &assets->list) {
        size_t size = assets->list.items[i].size;
        bool fits = size > 0 && size <= ASSET_BYTES_MAX && total + size <= ASSETS_BYTES_MAX;
        assets->states[i].is_refused = !fits;
        total += fits ? size : 0;
        ListedPicture picture = {.asset = i};
        if (fits && picture_name_read(assets->list.items[i].name, &picture.name) &&
            picture.name.tile < hamlet_atlas_rows(client) * ATLAS_COLUMNS) {
            ARRAY_PUSH(&assets->pictures, picture);
        }
    }
    Language language = client->transfer.language;
    refuse_other_languages(assets, language.text[0] ? language : LANGUAGE_DEFAULT);
}

static bool accept_names(ClientAssets *assets, const char *name, Bytes bytes) {
    DisplayNames *names =
        strcmp(name, SOURCE_NAMES) == 0 ? &assets->source_names : &assets->own_names;
    names->count = 0;
    bool is_sound = display_names_decode(bytes, names);
    names->count = is_sound ? names->count : 0;
    return is_sound;
}

static bool accept_model(ClientAssets *assets, const char *name, Bytes frame) {
    HeldModel *held = NEW(HeldModel);
    Compressor compressor = {0};
    Bytes bytes;
    bool is_sound = assets->models.count < MODELS_MAX &&
                    expand_bytes(&compressor, frame, MODEL_BYTES_MAX, &bytes) &&
                    model_decode(bytes, &held->model) &&
                    assets->skin_count + held->model.skins.size / SKIN_BYTES <= SKINS_MAX;
    compressor_free(&compressor);
    if (!is_sound) {
        free_model(held);
        return false;
    }
    text_print(held->name, sizeof held->name, "%s", name);
    held->first_skin = 1 + assets->skin_count; /* after the plain box's */
    assets->skin_count += held->model.skins.size / SKIN_BYTES;
    ARRAY_PUSH(&assets->models, held);
    return true;
}

static bool accept_asset(ClientAssets *assets, const AssetEntry *entry, Bytes bytes) {
    const char *ending = strrchr(entry->name, '.');
    Error unused;
    if (strcmp(entry->name, SOUND_TABLE_NAME) == 0) {
        sound_table_free(&assets->sounds);
        if (!sound_table_decode(bytes, &assets->sounds)) {
            sound_table_free(&assets->sounds);
        }
    }
    return bytes.size == entry->size &&
           (!text_starts_with(entry->name, NAMES_FOLDER) ||
            accept_names(assets, entry->name, bytes)) &&
           (!text_starts_with(entry->name, MODEL_FOLDER) ||
            accept_model(assets, entry->name + strlen(MODEL_FOLDER), bytes)) &&
           (!ending || strcmp(ending, SOUND_ENDING) != 0 || sound_file_check(bytes, &unused));
}

static int32_t fetch_listed(Fetch *fetch, const char *prefix) {
    ClientAssets *assets = &fetch->client->assets;
    int32_t waiting = 0;
    ARRAY_EACH (i, &assets->list) {
        const AssetEntry *entry = &assets->list.items[i];
        AssetState *state = &assets->states[i];
        if (state->whole || state->is_refused || !text_starts_with(entry->name, prefix)) {
            continue;
        }
        const Download *whole = fetch->work < BYTES_PER_CALL ? obtain(fetch, entry) : NULL;
        if (whole) {
            fetch->work += whole->size;
            state->is_refused = !accept_asset(assets, entry, buffer_bytes(&whole->bytes));
            state->whole = state->is_refused ? NULL : whole;
        }
        waiting += !whole;
    }
    return waiting;
}

int32_t hamlet_fetch(HamletClient *client, const char *prefix) {
    ClientAssets *assets = &client->assets;
    if (client_state(client) != HAMLET_PLAYING || !assets->list_entry.size) {
        return 0;
    }
    Fetch fetch = {client};
    const Download *list = assets->states ? NULL : obtain(&fetch, &assets->list_entry);
    if (list) {
        take_list(client, list);
    }
    int32_t waiting = assets->states ? fetch_listed(&fetch, text_or_empty(prefix)) : 1;
    const size_t most = (size_t)FETCHES_PER_MESSAGE_MAX * CONTENT_HASH_BYTES;
    for (Reader reader = {buffer_bytes(&fetch.hashes)}; reader.rest.size;) {
        Bytes hashes = read_bytes(&reader, MIN_OF(reader.rest.size, most));
        outbox_send(&client->link.outbox, &(Message){MESSAGE_FETCH, .asset = {hashes}});
    }
    buffer_free(&fetch.hashes);
    return waiting;
}

int32_t hamlet_asset(const HamletClient *client, int32_t number, HamletAsset *asset) {
    const ClientAssets *assets = &client->assets;
    *asset = (HamletAsset){0};
    if (number < 0 || (size_t)number >= assets->list.count) {
        return 0;
    }
    const Download *whole = assets->states[number].whole;
    asset->bytes = whole ? whole->bytes.data : NULL;
    asset->size = (int32_t)MIN_OF(assets->list.items[number].size, INT32_MAX);
    text_print(asset->name, sizeof asset->name, "%s", assets->list.items[number].name);
    return 1;
}

static int32_t describe_sound(const HamletClient *client, Sound found, HamletSound *sound) {
    bool is_heard =
        found.variants && (size_t)found.first_asset + found.variants <= client->assets.list.count;
    *sound = is_heard ? (HamletSound){found.first_asset, found.variants, found.volume / 100.0,
                                      found.pitch / 100.0}
                      : (HamletSound){0};
    return is_heard;
}

int32_t hamlet_block_sound(const HamletClient *client, int32_t block, int32_t occasion,
                           HamletSound *sound) {
    Sound found = {0};
    if (block >= 0 && occasion >= 0 && occasion < SOUND_OCCASIONS) {
        found = sound_of_block(&client->assets.sounds, (size_t)block, (SoundOccasion)occasion);
    }
    return describe_sound(client, found, sound);
}

int32_t hamlet_work_sound(const HamletClient *client, const HamletWork *work, HamletSound *sound) {
    const SoundTable *table = &client->assets.sounds;
    const WorkSounds *sounds = work->block ? &table->stations : &table->machines;
    ARRAY_EACH (i, sounds) {
        if (strncmp(sounds->items[i].name, work->name, sizeof work->name) == 0) {
            return describe_sound(client, sounds->items[i].sound, sound);
        }
    }
    return describe_sound(client, (Sound){0}, sound);
}

int32_t hamlet_named_sound(const HamletClient *client, const char *name, HamletSound *sound) {
    return describe_sound(client, sound_named(&client->assets.list, text_or_empty(name)), sound);
}

int32_t hamlet_creature_sound(const HamletClient *client, int32_t kind, int32_t occasion,
                              HamletSound *sound) {
    HamletCreatureKind about;
    const HeldModel *held = hamlet_creature_kind(client, kind, &about)
                                ? client_assets_model(&client->assets, about.model)
                                : NULL;
    bool is_known = held && occasion >= 0 && occasion < VOICE_COUNT;
    return describe_sound(client, is_known ? held->model.sounds[occasion] : (Sound){0}, sound);
}
