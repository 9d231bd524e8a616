#include "protocol/wire/creature_records.h"

#include "base/text.h"

enum { KIND_MONSTER = 1, KIND_TRADES = 2 };
enum { HAS_LEADER = 16, HAS_NAME = 32, POSE_LIMIT = 16 };

static CreatureWord read_word(Reader *reader) {
    CreatureWord word;
    char *text = read_text(reader, CREATURE_NAME_MAX);
    text_print(word.text, sizeof word.text, "%s", text);
    free(text);
    return word;
}

void kind_encode(const KindRecord *kind, Buffer *out) {
    Buffer record = {0};
    buffer_text(&record, kind->name.text);
    buffer_text(&record, kind->model.text);
    buffer_number(&record, (uint64_t)kind->size.half_width, 2);
    buffer_number(&record, (uint64_t)kind->size.height, 2);
    buffer_number(&record, (uint64_t)kind->health, 2);
    buffer_number(&record, kind->is_monster * KIND_MONSTER + kind->trades * KIND_TRADES, 1);
    buffer_number(&record, (uint64_t)kind->variant_count, 1);
    for (int i = 0; i < kind->variant_count; i++) {
        buffer_text(&record, kind->variants[i].text);
    }
    buffer_number(out, record.size, 2);
    buffer_append(out, record.data, record.size);
    buffer_free(&record);
}

KindRecord kind_decode(Reader *reader) {
    Reader record = {read_bytes(reader, read_number(reader, 2))};
    KindRecord kind = {read_word(&record)};
    kind.model = read_word(&record);
    kind.size.half_width = (int32_t)read_number(&record, 2);
    kind.size.height = (int32_t)read_number(&record, 2);
    kind.health = (int)read_number(&record, 2);
    uint64_t flags = read_number(&record, 1);
    kind.is_monster = flags & KIND_MONSTER;
    kind.trades = flags & KIND_TRADES;
    kind.variant_count = (int)read_at_most(&record, 1, CREATURE_VARIANTS_MAX);
    for (int i = 0; i < kind.variant_count; i++) {
        kind.variants[i] = read_word(&record);
    }
    reader->failed |= record.failed || kind.variant_count == 0;
    return kind;
}

/* Returns where the next goes. Creatures are too many for buffer_number. */
static uint8_t *put(uint8_t *out, uint32_t value, size_t size) {
    for (size_t i = 0; i < size; i++) {
        *out++ = (uint8_t)(value >> 8 * i);
    }
    return out;
}

void creature_record_encode(const CreatureRecord *creature, Buffer *out) {
    uint8_t *at = put(buffer_extend(out, CREATURE_BYTES), creature->id, 4);
    at = put(at, (uint32_t)(creature->kind * CREATURE_VARIANTS_MAX + creature->variant), 2);
    for (int axis = 0; axis < 3; axis++) {
        at = put(at, creature->feet[axis], 2);
    }
    *at++ = (uint8_t)((creature->look.yaw + 128) / 256);
    *at++ = (uint8_t)(creature->look.pitch / 256);
    *at++ = (uint8_t)(creature->pose + (creature->leader ? HAS_LEADER : 0) +
                      creature->tells_name * HAS_NAME);
    *at++ = creature->flags;
    put(at, creature->health, 2);
    if (creature->leader) {
        buffer_number(out, creature->leader, 4);
    }
    if (creature->tells_name) {
        buffer_text(out, creature->name.text);
    }
}

CreatureRecord creature_record_decode(Reader *reader) {
    CreatureRecord creature = {(uint32_t)read_number(reader, 4)};
    uint64_t kind = read_number(reader, 2);
    creature.kind = (uint16_t)(kind / CREATURE_VARIANTS_MAX);
    creature.variant = (uint8_t)(kind % CREATURE_VARIANTS_MAX);
    for (int axis = 0; axis < 3; axis++) {
        creature.feet[axis] = (uint16_t)read_number(reader, 2);
    }
    creature.look.yaw = (uint16_t)(read_number(reader, 1) * 256);
    int pitch = (int8_t)read_number(reader, 1) * 256;
    creature.look.pitch = (int16_t)CLAMP(pitch, -QUARTER_TURN, QUARTER_TURN);
    uint64_t pose = read_number(reader, 1);
    creature.pose = (uint8_t)(pose % POSE_LIMIT);
    creature.flags = (uint8_t)read_number(reader, 1);
    creature.health = (uint16_t)read_number(reader, 2);
    creature.leader = (uint32_t)read_number(reader, pose & HAS_LEADER ? 4 : 0);
    creature.tells_name = pose & HAS_NAME;
    if (creature.tells_name) {
        creature.name = read_word(reader);
    }
    return creature;
}

void arrow_record_encode(const ArrowRecord *arrow, Buffer *out) {
    uint8_t *at = put(buffer_extend(out, ARROW_BYTES), arrow->id, 2);
    for (int axis = 0; axis < 3; axis++) {
        at = put(at, arrow->tip[axis], 2);
    }
    memcpy(at, arrow->velocity, 3);
    at[3] = arrow->flown_ticks;
    at[4] = arrow->stopped_ticks;
}

ArrowRecord arrow_record_decode(Reader *reader) {
    ArrowRecord arrow = {(uint16_t)read_number(reader, 2)};
    for (int axis = 0; axis < 3; axis++) {
        arrow.tip[axis] = (uint16_t)read_number(reader, 2);
    }
    for (int axis = 0; axis < 3; axis++) {
        arrow.velocity[axis] = (int8_t)read_number(reader, 1);
    }
    arrow.flown_ticks = (uint8_t)read_number(reader, 1);
    arrow.stopped_ticks = (uint8_t)read_number(reader, 1);
    return arrow;
}

void outfit_encode(const Outfit *outfit, Buffer *out) {
    uint8_t *at = put(buffer_extend(out, OUTFIT_BYTES), outfit->player, 4);
    at = put(put(at, outfit->flags, 1), outfit->held, 2);
    for (int part = 0; part < ARMOUR_SLOTS; part++) {
        at = put(at, outfit->worn[part], 2);
    }
}

Outfit outfit_decode(Reader *reader) {
    Outfit outfit = {(uint32_t)read_number(reader, 4)};
    outfit.flags = (uint16_t)read_number(reader, 1);
    outfit.held = (ItemId)read_number(reader, 2);
    for (int part = 0; part < ARMOUR_SLOTS; part++) {
        outfit.worn[part] = (ItemId)read_number(reader, 2);
    }
    return outfit;
}
