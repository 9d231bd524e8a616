#include "protocol/wire/sounds.h"

#include "base/numbers.h"
#include "base/text.h"

enum { SOUND_BYTES = 5 };

void sound_encode(Sound sound, Buffer *out) {
    buffer_number(out, sound.first_asset, 2);
    buffer_append(out, (uint8_t[]){sound.variants, sound.volume, sound.pitch}, 3);
}

static void encode_work(const WorkSounds *sounds, Buffer *out) {
    buffer_number(out, sounds->count, 2);
    ARRAY_EACH (i, sounds) {
        buffer_number(out, 2 + strlen(sounds->items[i].name) + SOUND_BYTES, 2);
        buffer_text(out, sounds->items[i].name);
        sound_encode(sounds->items[i].sound, out);
    }
}

void sound_table_encode(const SoundTable *table, Buffer *out) {
    buffer_number(out, table->materials.count, 2);
    ARRAY_EACH (i, &table->materials) {
        buffer_number(out, (size_t)SOUND_OCCASIONS * SOUND_BYTES, 2);
        for (int occasion = 0; occasion < SOUND_OCCASIONS; occasion++) {
            sound_encode(table->materials.items[i].sounds[occasion], out);
        }
    }
    buffer_number(out, table->of_block.size, 2);
    buffer_append(out, table->of_block.data, table->of_block.size);
    encode_work(&table->machines, out);
    encode_work(&table->stations, out);
}

Sound sound_decode(Reader *reader) {
    Sound sound = {(uint16_t)read_number(reader, 2)};
    uint8_t variants = (uint8_t)read_number(reader, 1), volume = (uint8_t)read_number(reader, 1),
            pitch = (uint8_t)read_number(reader, 1);
    sound.variants = MIN_OF(variants, SOUND_VARIANTS_MAX);
    sound.volume = MIN_OF(volume, 100);
    sound.pitch = CLAMP(pitch, SOUND_PITCH_MIN, SOUND_PITCH_MAX);
    return sound;
}

Sound sound_named(const AssetList *list, const char *name) {
    char stem[ASSET_NAME_MAX + 1];
    text_print(stem, sizeof stem, SOUND_FOLDER "%s.", name);
    Sound sound = {.volume = 100, .pitch = 100};
    for (size_t i = list->count; i-- > 0 && sound.variants < SOUND_VARIANTS_MAX;) {
        if (text_starts_with(list->items[i].name, stem)) {
            sound.first_asset = (uint16_t)i;
            sound.variants++;
        }
    }
    return sound;
}

static Reader next_record(Reader *reader) {
    return (Reader){read_bytes(reader, (size_t)read_number(reader, 2))};
}

static void decode_work(Reader *reader, WorkSounds *sounds) {
    for (uint64_t left = read_number(reader, 2); left > 0 && !reader->failed; left--) {
        Reader record = next_record(reader);
        char *name = read_text(&record, BLOCK_WORD_MAX);
        WorkSound work = {.sound = sound_decode(&record)};
        text_print(work.name, sizeof work.name, "%s", name);
        free(name);
        ARRAY_PUSH(sounds, work);
        reader->failed |= record.failed;
    }
}

bool sound_table_decode(Bytes bytes, SoundTable *table) {
    Reader reader = {bytes};
    for (uint64_t left = read_at_most(&reader, 2, MATERIALS_MAX); left > 0; left--) {
        /* Occasions that the record lacks are silent. */
        Reader record = next_record(&reader);
        Material material;
        for (int occasion = 0; occasion < SOUND_OCCASIONS; occasion++) {
            material.sounds[occasion] = sound_decode(&record);
        }
        ARRAY_PUSH(&table->materials, material);
    }
    Bytes of_block = next_record(&reader).rest;
    buffer_append(&table->of_block, of_block.data, of_block.size);
    decode_work(&reader, &table->machines);
    decode_work(&reader, &table->stations);
    return !reader.failed;
}

void sound_table_free(SoundTable *table) {
    ARRAY_FREE(&table->materials);
    buffer_free(&table->of_block);
    ARRAY_FREE(&table->machines);
    ARRAY_FREE(&table->stations);
}

Sound sound_of_block(const SoundTable *table, size_t block, SoundOccasion occasion) {
    size_t number = block < table->of_block.size ? table->of_block.data[block] : 0;
    return number && number <= table->materials.count
               ? table->materials.items[number - 1].sounds[occasion]
               : (Sound){0};
}
