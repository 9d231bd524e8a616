#include "server/access/history.h"

#include "server/sim/block_data.h"
#include "server/sim/commits.h"
#include "server/sim/mod_records.h"
#include "server/world/station_store.h"

/* Rows are closed this often, and when so many are open. */
enum { OPEN_SECONDS = 10, OPEN_ROWS_MAX = 16384 };
enum { ENTRY_ITEMS_MAX = 1 << 20 }; /* far more than any action moves */

typedef struct {
    Map open; /* of HistoryEntry, by cell: its newest row, if that may take in repeats */
} History;

extern const Feature history_feature;

static History *history_of(const Sim *sim) {
    return sim_state(sim, &history_feature);
}

static void close_rows(void *state) {
    MAP_FREE_WITH(&((History *)state)->open, free);
}

void history_close_rows(Sim *sim) {
    close_rows(history_of(sim));
}

static bool are_items(const Content *content, ItemId item, int32_t count) {
    return item < content->items.count && (item != ITEM_NONE || count == 0) &&
           count >= -ENTRY_ITEMS_MAX && count <= ENTRY_ITEMS_MAX;
}

bool history_entry_is_known(const Content *content, const HistoryEntry *entry) {
    for (int i = 0; i < DEED_DROPS_MAX && entry->kind == HISTORY_CREATURE; i++) {
        if (!are_items(content, entry->deed.drops[i].item, entry->deed.drops[i].count)) {
            return false;
        }
    }
    return !entry->is_damaged && MAX_OF(entry->before, entry->after) < content->blocks.count &&
           are_items(content, entry->item, entry->kind == HISTORY_TEXT ? 0 : entry->count);
}

bool history_entry_is_restating(const Content *content, const HistoryEntry *entry) {
    const Block *blocks = content->blocks.items, *before = &blocks[entry->before];
    size_t size = strcspn(before->text, "[");
    return entry->kind == HISTORY_BLOCK && entry->count == 0 && before->shape != SHAPE_LIQUID &&
           strncmp(before->text, blocks[entry->after].text, size) == 0 &&
           strchr("[", blocks[entry->after].text[size]);
}

static bool may_be_repeated(const Sim *sim, const HistoryEntry *entry) {
    return entry->author > 0 && (entry->kind == HISTORY_ITEMS || entry->kind == HISTORY_GROUND ||
                                 history_entry_is_restating(sim->content, entry));
}

static bool repeats(const HistoryEntry *entry, const HistoryEntry *open) {
    return entry->author == open->author && entry->kind == open->kind &&
           entry->item == open->item && entry->wear == open->wear && entry->before == open->after &&
           (entry->count < 0) == (open->count < 0) && abs(open->count) < INT16_MAX / 2 &&
           block_same(entry->partner, open->partner) && entry->time >= open->time &&
           entry->time < open->time + OPEN_SECONDS;
}

static void add(Sim *sim, const HistoryEntry *entry) {
    Map *rows = &history_of(sim)->open;
    uint64_t key = (uint64_t)block_key(entry->block);
    HistoryEntry *open = map_get(rows, key);
    bool stays_open = may_be_repeated(sim, entry);
    if (open && stays_open && repeats(entry, open)) {
        open->after = entry->after;
        open->count += entry->count;
        history_row_rewrite(commit_rows(sim), open);
        return;
    }
    history_row_add(commit_rows(sim), entry);
    free(map_remove(rows, key));
    if (stays_open && rows->count < OPEN_ROWS_MAX) {
        map_put(rows, key, memory_copy(entry, sizeof *entry));
    }
}

void history_note(Sim *sim, Cause cause, HistoryEntry entry) {
    entry.time = sim->now;
    entry.author = cause.origin == BY_HAND       ? cause.player
                   : cause.origin == BY_ROLLBACK ? -cause.rollback
                                                 : 0;
    text_print(entry.through, sizeof entry.through, "%s", cause.through ? cause.through : "");
    if (entry.author && sim->settings->history_days) {
        add(sim, &entry);
    }
}

void history_note_ground(Sim *sim, Cause cause, BlockPos cell, Stack like, int32_t count) {
    history_note(sim, cause,
                 (HistoryEntry){.block = cell,
                                .kind = HISTORY_GROUND,
                                .item = like.item,
                                .wear = like.wear,
                                .count = count});
}

static int count_like(const Stack *slots, int slot_count, Stack like) {
    int count = 0;
    for (const Stack *stack = slots; stack < slots + slot_count; stack++) {
        count += stack->item == like.item && stack->wear == like.wear ? stack->count : 0;
    }
    return count;
}

/* What was taken from a station, and then what was put in. */
static void note_slots(const Change *change, const SlotsEdit *edit, const StationRow *partner) {
    for (int sign = 1; sign >= -1; sign -= 2) {
        const Stack *more = sign > 0 ? edit->before : edit->after;
        const Stack *less = sign > 0 ? edit->after : edit->before;
        for (int slot = 0; slot < edit->count; slot++) {
            Stack stack = more[slot];
            int surplus =
                count_like(more, edit->count, stack) - count_like(less, edit->count, stack);
            if (stack.count && surplus > 0 && count_like(more, slot, stack) == 0) {
                history_note(change->sim, change->cause,
                             (HistoryEntry){.block = edit->owner.station,
                                            .kind = HISTORY_ITEMS,
                                            .item = stack.item,
                                            .wear = stack.wear,
                                            .count = sign * surplus,
                                            .partner = partner->position,
                                            .owner = partner->ownership.owner});
            }
        }
    }
}

/* What a hopper does is recorded at the end that is not its cause's own. */
static void note_all_slots(const Change *change) {
    ARRAY_EACH (i, &change->slots) {
        const SlotsEdit *edit = &change->slots.items[i];
        if (edit->owner.player) {
            continue;
        }
        if (!change->cause.through) {
            note_slots(change, edit, &(StationRow){0});
        } else if (world_station(change->sim->world, edit->owner.station)->row.ownership.owner !=
                   change->cause.player) {
            BlockPos other = change->slots.items[change->slots.count - 1 - i].owner.station;
            note_slots(change, edit, &world_station(change->sim->world, other)->row);
        }
    }
}

/* Left out are what a rollback brings about again by itself: the joining of fences, and water that
 * merely flows over air, or drains. */
static bool is_worth_noting(const Change *change, const CellEdit *edit) {
    const Block *blocks = change->sim->content->blocks.items, *after = &blocks[edit->after];
    bool was_empty = edit->before == BLOCK_AIR || blocks[edit->before].shape == SHAPE_LIQUID;
    bool is_flow = edit->after == BLOCK_AIR || block_is_flowing(after);
    return edit->before != edit->after &&
           !(change->cause.through && (edit->is_restating || (was_empty && is_flow)));
}

/* The one that goes into the row of the cell's edit. */
static const Gain *first_gain(const Change *change, BlockPos cell) {
    static const Gain none;
    ARRAY_EACH (i, &change->gains) {
        if (block_same(change->gains.items[i].cell, cell)) {
            return &change->gains.items[i];
        }
    }
    return &none;
}

static void note_further_gains(const Change *change) {
    ARRAY_EACH (i, &change->gains) {
        const Gain *gain = &change->gains.items[i];
        if (gain != first_gain(change, gain->cell)) {
            history_note(change->sim, change->cause,
                         (HistoryEntry){.block = gain->cell,
                                        .kind = HISTORY_GAIN,
                                        .item = gain->item,
                                        .count = gain->count});
        }
    }
}

static void note_text(const Change *change, BlockPos cell, BlockId block, Bytes text, int count) {
    if (text.size && block_is_sign(sim_block_type(change->sim, block))) {
        HistoryEntry entry = {.block = cell, .kind = HISTORY_TEXT, .count = count};
        memcpy(entry.text, text.data, MIN_OF(text.size, SIGN_TEXT_MAX));
        history_note(change->sim, change->cause, entry);
    }
}

/* Blocks still have their old data. */
static void note_wiping(const Change *change, const CellEdit *edit) {
    if (!edit->is_restating && edit->before != edit->after) {
        note_text(change, edit->cell, edit->before, block_data(change->sim, edit->cell), 1);
    }
}

static void note_writing(const Change *change, const DataEdit *edit) {
    BlockId block = sim_block(change->sim, edit->cell);
    note_text(change, edit->cell, block, block_data(change->sim, edit->cell), 1);
    note_text(change, edit->cell, block, buffer_bytes(&edit->data), -1);
}

static void note_data_of(const Change *change, const CellEdit *edit, const char *mod) {
    Bytes data = mod_record(change->sim, RECORDS_DATA, mod, edit->cell);
    for (size_t end = data.size, start; end > 0; end = start) {
        start = (end - 1) / DATA_PART_MAX * DATA_PART_MAX;
        HistoryEntry entry = {
            .block = edit->cell,
            .kind = HISTORY_DATA,
            .before = edit->before,
            .data = {"", (uint16_t)data.size, (uint16_t)start, (uint16_t)(end - start)}};
        text_print(entry.data.mod, sizeof entry.data.mod, "%s", mod);
        memcpy(entry.data.bytes, data.data + start, end - start);
        history_note(change->sim, change->cause, entry);
    }
}

/* What mods keep on the blocks that are replaced. */
static void note_mods_data(const Change *change) {
    ARRAY_EACH (i, &change->cells) {
        const CellEdit *edit = &change->cells.items[i];
        if (!mod_records_go(change->sim, edit) || !is_worth_noting(change, edit)) {
            continue;
        }
        const Chunk *chunk = world_chunk(change->sim->world, chunk_containing(edit->cell));
        ARRAY_EACH (at, &chunk->attachments) {
            const char *mod = mod_of_records(&chunk->attachments.items[at], RECORDS_DATA);
            if (mod) {
                note_data_of(change, edit, mod);
            }
        }
    }
}

static void note_contents(const Change *change, BlockPos cell, const StationRow *row) {
    for (const Stack *stack = row->slots; stack < row->slots + row->slot_count; stack++) {
        if (stack->count) {
            history_note(change->sim, change->cause,
                         (HistoryEntry){.block = cell,
                                        .kind = HISTORY_SPILL,
                                        .item = stack->item,
                                        .wear = stack->wear,
                                        .count = stack->count});
        }
    }
}

static void note_breaking(const Change *change, BlockPos cell, const Machine *machine,
                          const Station *station) {
    HistoryEntry entry = {.block = cell,
                          .kind = HISTORY_BREAKING,
                          .machine = {"", machine->origin, machine->side, machine->mirrored}};
    memcpy(entry.machine.name, machine->name, sizeof machine->name);
    if (station) {
        entry.owner = station->row.ownership.owner;
        entry.machine.switched_ports = station->row.switched_ports;
    }
    history_note(change->sim, change->cause, entry);
}

static bool is_first_edit_of(const Change *change, const CellEdit *edit, const Machine *machine) {
    const CellEdit *first = change->cells.items;
    while (!machine_has_part(machine, first->cell)) {
        first++;
    }
    return first == edit;
}

/* In this order, so that a rollback brings back the blocks, then mods' data on them, then the
 * machine, then the contents. Machines and stations are still as they were. */
static void note_edit(const Change *change, const CellEdit *edit) {
    const Machine *machine = sim_machine_at(change->sim, edit->cell);
    const Station *station =
        world_station(change->sim->world, machine ? machine->master : edit->cell);
    bool breaks = machine ? is_first_edit_of(change, edit, machine) : !edit->is_restating;
    if (station && breaks) {
        note_contents(change, edit->cell, &station->row);
    }
    if (machine && breaks) {
        note_breaking(change, edit->cell, machine, station);
    }
    if (station && breaks && !machine && station->row.switched_ports) {
        history_note(change->sim, change->cause,
                     (HistoryEntry){.block = edit->cell,
                                    .kind = HISTORY_PORTS,
                                    .ports = {station->row.switched_ports}});
    }
    if (edit == change->cells.items) { /* for all, as the rows of a door's halves are neighbours */
        note_mods_data(change);
    }
    if (is_worth_noting(change, edit)) {
        world_save_now(change->sim->world, chunk_containing(edit->cell)); /* with its row */
        history_note(change->sim, change->cause,
                     (HistoryEntry){.block = edit->cell,
                                    .before = edit->before,
                                    .after = edit->after,
                                    .item = first_gain(change, edit->cell)->item,
                                    .count = first_gain(change, edit->cell)->count,
                                    .owner = station && breaks && !machine
                                                 ? station->row.ownership.owner
                                                 : 0});
    }
}

static void note_change(const Change *change) {
    if (change->cause.origin == BY_HAND || change->cause.origin == BY_ROLLBACK) {
        /* These come first, so that a rollback has dealt with their blocks when it meets them. */
        note_further_gains(change);
        ARRAY_EACH (i, &change->cells) {
            note_wiping(change, &change->cells.items[i]);
        }
        ARRAY_EACH (i, &change->cells) {
            note_edit(change, &change->cells.items[i]);
        }
        ARRAY_EACH (i, &change->data) {
            note_writing(change, &change->data.items[i]);
        }
        note_all_slots(change);
    }
}

static void tick(Sim *sim) {
    if (sim->real_tick % (OPEN_SECONDS * TICKS_PER_SECOND) == 0) {
        history_close_rows(sim);
    }
}

const Feature history_feature = {sizeof(History), .real_tick = tick, .change_applied = note_change,
                                 .free = close_rows};
