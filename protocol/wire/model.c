#include "protocol/wire/model.h"

#include "base/text.h"

static void encode_values(const int16_t *values, int count, Buffer *out) {
    for (int i = 0; i < count; i++) {
        buffer_number(out, (uint16_t)values[i], 2);
    }
}

static void encode_box(const ModelBox *box, Buffer *out) {
    buffer_append(out, (uint8_t[]){box->part, box->glows, box->showing.when, box->showing.unless},
                  4);
    buffer_number(out, box->showing.variants, 2);
    encode_values(box->corners[0], 3, out);
    encode_values(box->corners[1], 3, out);
    buffer_append(out, box->textures, FACE_COUNT);
}

void model_encode(const CreatureModel *model, Buffer *out) {
    const size_t counts[] = {(size_t)model->scale,         model->skins.size / SKIN_BYTES,
                             (size_t)model->texture_count, (size_t)model->variant_count,
                             (size_t)model->part_count,    (size_t)model->box_count,
                             (size_t)model->track_count};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        buffer_number(out, counts[i], 1);
    }
    for (int i = 0; i < model->variant_count; i++) {
        buffer_text(out, model->variants[i].name);
        buffer_append(out, model->variants[i].skins, (size_t)model->texture_count);
    }
    for (const ModelPart *part = model->parts; part < model->parts + model->part_count; part++) {
        buffer_append(out, (uint8_t[]){part->parent, part->looks}, 2);
        encode_values(part->rest, PART_AXES, out);
    }
    for (int i = 0; i < model->box_count; i++) {
        encode_box(&model->boxes[i], out);
    }
    for (const Track *it = model->tracks; it < model->tracks + model->track_count; it++) {
        buffer_append(out, (uint8_t[]){it->animation, it->part, it->axis, it->key_count}, 4);
        buffer_number(out, it->variants, 2);
        encode_values(it->keys, it->key_count, out);
    }
    for (int i = 0; i < ANIMATION_COUNT; i++) {
        buffer_number(out, model->periods[i], 2);
    }
    for (int i = 0; i < VOICE_COUNT; i++) {
        sound_encode(model->sounds[i], out);
    }
    buffer_append(out, model->skins.data, model->skins.size);
}

static uint8_t decode_byte(Reader *reader, int least, int most) {
    int value = (int)read_number(reader, 1);
    reader->failed |= value < least || value > most;
    return reader->failed ? 0 : (uint8_t)value;
}

static void decode_values(Reader *reader, int16_t *values, int count) {
    for (int i = 0; i < count; i++) {
        values[i] = (int16_t)read_number(reader, 2);
    }
}

static void decode_variant(Reader *reader, int textures, int skins, ModelVariant *variant) {
    char *name = read_text(reader, BLOCK_WORD_MAX);
    text_print(variant->name, sizeof variant->name, "%s", name);
    free(name);
    for (int i = 0; i < textures; i++) {
        variant->skins[i] = decode_byte(reader, 0, skins - 1);
    }
}

static void decode_box(Reader *reader, const CreatureModel *model, ModelBox *box) {
    box->part = decode_byte(reader, 0, model->part_count - 1);
    box->glows = read_number(reader, 1) & 1;
    box->showing.when = (uint8_t)read_number(reader, 1);
    box->showing.unless = (uint8_t)read_number(reader, 1);
    box->showing.variants = (uint16_t)read_number(reader, 2);
    decode_values(reader, box->corners[0], 3);
    decode_values(reader, box->corners[1], 3);
    for (int face = 0; face < FACE_COUNT; face++) {
        box->textures[face] = decode_byte(reader, 0, model->texture_count - 1);
        reader->failed |= box->corners[0][face % 3] > box->corners[1][face % 3];
    }
}

static void decode_track(Reader *reader, const CreatureModel *model, Track *track) {
    track->animation = (uint8_t)read_number(reader, 1); /* a later kind is never played */
    track->part = decode_byte(reader, 0, model->part_count - 1);
    track->axis = decode_byte(reader, 0, PART_AXES - 1);
    track->key_count = decode_byte(reader, 1, TRACK_KEYS_MAX);
    track->variants = (uint16_t)read_number(reader, 2);
    decode_values(reader, track->keys, track->key_count);
}

bool model_decode(Bytes bytes, CreatureModel *model) {
    Reader reader = {bytes};
    model->scale = decode_byte(&reader, MODEL_SCALE_MIN, MODEL_SCALE_MAX);
    int skins = decode_byte(&reader, 1, MODEL_SKINS_MAX);
    model->texture_count = decode_byte(&reader, 1, MODEL_TEXTURES_MAX);
    model->variant_count = decode_byte(&reader, 1, CREATURE_VARIANTS_MAX);
    model->part_count = decode_byte(&reader, 1, MODEL_PARTS_MAX);
    model->box_count = decode_byte(&reader, 1, MODEL_BOXES_MAX);
    model->track_count = decode_byte(&reader, 0, MODEL_TRACKS_MAX);
    for (int i = 0; i < model->variant_count; i++) {
        decode_variant(&reader, model->texture_count, skins, &model->variants[i]);
    }
    for (int i = 0; i < model->part_count; i++) {
        ModelPart *part = &model->parts[i];
        part->parent = (uint8_t)read_number(&reader, 1);
        part->looks = read_number(&reader, 1) & 1;
        decode_values(&reader, part->rest, PART_AXES);
        reader.failed |= part->parent >= i && part->parent != NO_PARENT;
    }
    for (int i = 0; i < model->box_count; i++) {
        decode_box(&reader, model, &model->boxes[i]);
    }
    for (int i = 0; i < model->track_count; i++) {
        decode_track(&reader, model, &model->tracks[i]);
    }
    for (int i = 0; i < ANIMATION_COUNT; i++) {
        model->periods[i] = (uint16_t)read_number(&reader, 2);
        reader.failed |= !model->periods[i];
    }
    for (int i = 0; i < VOICE_COUNT; i++) {
        model->sounds[i] = sound_decode(&reader);
    }
    Bytes pixels = read_bytes(&reader, (uint64_t)skins * SKIN_BYTES);
    buffer_append(&model->skins, pixels.data, pixels.size);
    return !reader.failed;
}
