#include "storage/tables/history_record.h"

#include "storage/db/record.h"
#include "storage/db/seal.h"

enum {
    EXTRA_THROUGH = 1,
    EXTRA_PARTNER,
    EXTRA_OWNER,
    EXTRA_MACHINE,
    EXTRA_TEXT,
    EXTRA_PORTS,
    EXTRA_DEED,
    EXTRA_DATA
};

static void read_deed(Reader *value, CreatureDeed *deed) {
    deed->kind = (DeedKind)read_at_most(value, 1, DEED_KIND_COUNT - 1);
    value->failed |= !creature_decode(read_bytes(value, read_number(value, 2)), &deed->creature) ||
                     deed->creature.died_tick;
    deed->creature.state.seed = (int64_t)read_at_most(value, 8, INT64_MAX);
    deed->kill_row = (int64_t)read_at_most(value, 8, INT64_MAX);
    read_text_into(value, deed->name, sizeof deed->name);
    for (uint64_t i = 0, count = read_at_most(value, 1, DEED_DROPS_MAX); i < count; i++) {
        deed->drops[i].item = (ItemId)read_number(value, 2);
        deed->drops[i].count = (uint16_t)read_number(value, 2);
    }
}

static void write_deed(const CreatureDeed *deed, Buffer *record) {
    Buffer value = {0}, creature = {0};
    creature_encode(&deed->creature, &creature);
    buffer_number(&value, deed->kind, 1);
    buffer_number(&value, creature.size, 2);
    buffer_append(&value, creature.data, creature.size);
    buffer_number(&value, (uint64_t)deed->creature.state.seed, 8);
    buffer_number(&value, (uint64_t)deed->kill_row, 8);
    buffer_text(&value, deed->name);
    size_t count = 0;
    while (count < DEED_DROPS_MAX && deed->drops[count].count) {
        count++;
    }
    buffer_number(&value, count, 1);
    for (size_t i = 0; i < count; i++) {
        buffer_number(&value, deed->drops[i].item | (uint32_t)deed->drops[i].count << 16, 4);
    }
    record_begin_extra(record, EXTRA_DEED, value.size);
    buffer_append(record, value.data, value.size);
    buffer_free(&value);
    buffer_free(&creature);
}

static void read_data(Reader *value, DataPart *part) {
    read_text_into(value, part->mod, sizeof part->mod);
    part->whole_size = (uint16_t)read_number(value, 2);
    part->offset = (uint16_t)read_number(value, 2);
    Bytes bytes = read_bytes(value, read_at_most(value, 1, DATA_PART_MAX));
    part->size = (uint16_t)MIN_OF(bytes.size, DATA_PART_MAX);
    if (part->size) {
        memcpy(part->bytes, bytes.data, part->size);
    }
}

static void write_data(const DataPart *part, Buffer *record) {
    record_begin_extra(record, EXTRA_DATA, 2 + strlen(part->mod) + 5 + part->size);
    buffer_text(record, part->mod);
    buffer_number(record, part->whole_size, 2);
    buffer_number(record, part->offset, 2);
    buffer_number(record, part->size, 1);
    buffer_append(record, part->bytes, part->size);
}

static void read_extra(uint8_t tag, Reader *value, HistoryEntry *entry) {
    if (tag == EXTRA_THROUGH) {
        read_text_into(value, entry->through, sizeof entry->through);
    } else if (tag == EXTRA_PARTNER) {
        entry->partner = block_of_key((int64_t)read_at_most(value, 8, INT64_MAX));
    } else if (tag == EXTRA_OWNER) {
        entry->owner = (uint32_t)read_number(value, 4);
    } else if (tag == EXTRA_TEXT && entry->kind == HISTORY_TEXT) {
        Bytes text = read_bytes(value, MIN_OF(value->rest.size, SIGN_TEXT_MAX));
        text_print(entry->text, sizeof entry->text, "%.*s", (int)text.size,
                   (const char *)text.data);
    } else if (tag == EXTRA_PORTS && entry->kind == HISTORY_PORTS) {
        entry->ports.before = (uint16_t)read_number(value, 2);
        entry->ports.after = (uint16_t)read_number(value, 2);
    } else if (tag == EXTRA_DEED && entry->kind == HISTORY_CREATURE) {
        read_deed(value, &entry->deed);
    } else if (tag == EXTRA_DATA && entry->kind == HISTORY_DATA) {
        read_data(value, &entry->data);
    } else if (tag == EXTRA_MACHINE && entry->kind == HISTORY_BREAKING) {
        BrokenMachine *machine = &entry->machine;
        read_text_into(value, machine->name, sizeof machine->name);
        machine->origin.x = entry->block.x + (int8_t)read_number(value, 1);
        machine->origin.y = entry->block.y + (int8_t)read_number(value, 1);
        machine->origin.z = entry->block.z + (int8_t)read_number(value, 1);
        machine->side = (Face)read_at_most(value, 1, FACE_UP - 1);
        machine->mirrored = read_at_most(value, 1, 1);
        machine->switched_ports = (uint16_t)read_number(value, 2);
    }
}

static void write_machine(const HistoryEntry *entry, Buffer *record) {
    const BrokenMachine *machine = &entry->machine;
    BlockPos offset = block_minus(machine->origin, entry->block);
    const int32_t bytes[] = {offset.x, offset.y, offset.z, (int32_t)machine->side,
                             machine->mirrored};
    record_begin_extra(record, EXTRA_MACHINE, 2 + strlen(machine->name) + COUNT_OF(bytes) + 2);
    buffer_text(record, machine->name);
    for (size_t i = 0; i < COUNT_OF(bytes); i++) {
        buffer_number(record, (uint64_t)bytes[i], 1);
    }
    buffer_number(record, machine->switched_ports, 2);
}

void history_record_decode(Bytes blob, HistoryEntry *entry) {
    Reader record = unseal_blob(blob, block_key(entry->block) ^ entry->author);
    entry->kind = (HistoryKind)read_at_most(&record, 1, HISTORY_KIND_COUNT - 1);
    entry->before = (BlockId)read_number(&record, 2);
    entry->after = (BlockId)read_number(&record, 2);
    entry->item = (ItemId)read_number(&record, 2);
    entry->wear = (uint16_t)read_number(&record, 2);
    entry->count = (int32_t)read_number(&record, 4);
    for (Extra extra = {0}; record_next_extra(&record, &extra);) {
        read_extra(extra.tag, &extra.value, entry);
    }
    entry->is_damaged = record.failed || !block_in_world(entry->block) ||
                        (entry->kind == HISTORY_CREATURE && !entry->deed.creature.kind[0]);
}

Buffer history_record_encode(const HistoryEntry *entry) {
    Buffer record = {0};
    buffer_number(&record, entry->kind, 1);
    buffer_number(&record, entry->before | (uint32_t)entry->after << 16, 4);
    buffer_number(&record, entry->item | (uint32_t)entry->wear << 16, 4);
    buffer_number(&record, (uint32_t)entry->count, 4);
    if (entry->through[0]) {
        record_begin_extra(&record, EXTRA_THROUGH, 2 + strlen(entry->through));
        buffer_text(&record, entry->through);
    }
    if (entry->through[0] && entry->kind == HISTORY_ITEMS) {
        record_begin_extra(&record, EXTRA_PARTNER, 8);
        buffer_number(&record, (uint64_t)block_key(entry->partner), 8);
    }
    if (entry->owner) {
        record_begin_extra(&record, EXTRA_OWNER, 4);
        buffer_number(&record, entry->owner, 4);
    }
    if (entry->kind == HISTORY_BREAKING) {
        write_machine(entry, &record);
    } else if (entry->kind == HISTORY_TEXT) {
        record_begin_extra(&record, EXTRA_TEXT, strlen(entry->text));
        buffer_append_text(&record, entry->text);
    } else if (entry->kind == HISTORY_CREATURE) {
        write_deed(&entry->deed, &record);
    } else if (entry->kind == HISTORY_DATA) {
        write_data(&entry->data, &record);
    } else if (entry->kind == HISTORY_PORTS) {
        record_begin_extra(&record, EXTRA_PORTS, 4);
        buffer_number(&record, entry->ports.before | (uint32_t)entry->ports.after << 16, 4);
    }
    seal_blob(&record, block_key(entry->block) ^ entry->author);
    return record;
}
