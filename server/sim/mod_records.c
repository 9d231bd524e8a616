#include "server/sim/mod_records.h"

#include "server/sim/commits.h"

/* The rest of a chunk's room is for the server's own attachments. */
enum { CHUNK_SHARE_MAX = CHUNK_ATTACHED_MAX / 2 };

_Static_assert(2 * CHUNK_MOD_BYTES_MAX <= CHUNK_SHARE_MAX, "a rollback may pass the share by one");

static const char *const prefixes[RECORDS_KINDS] = {"mod data ", "mod timers "};

typedef struct {
    char text[sizeof((Attachment *)0)->name];
} RecordsName;

static RecordsName records_name(RecordsKind kind, const char *mod) {
    RecordsName name;
    text_print(name.text, sizeof name.text, "%s%s", prefixes[kind], mod);
    return name;
}

static const Chunk *chunk_of(const Sim *sim, BlockPos cell) {
    return world_chunk(sim->world, chunk_containing(cell));
}

const char *mod_of_records(const Attachment *attachment, RecordsKind kind) {
    return text_starts_with(attachment->name, prefixes[kind])
               ? attachment->name + strlen(prefixes[kind])
               : NULL;
}

Bytes mod_record(const Sim *sim, RecordsKind kind, const char *mod, BlockPos cell) {
    return cell_data_find(chunk_attachment(chunk_of(sim, cell), records_name(kind, mod).text),
                          cell_of(cell));
}

static int count_records(Bytes records) {
    int count = 0;
    Reader reader = {records};
    for (CellData record; cell_data_next(&reader, &record);) {
        count++;
    }
    return count;
}

bool mod_record_check(const Sim *sim, RecordsKind kind, const char *mod, BlockPos cell, Bytes data,
                      Verdict *refusal) {
    if (!commit_check(sim, refusal)) {
        return false;
    }
    const Chunk *chunk = chunk_of(sim, cell);
    Bytes records = chunk_attachment(chunk, records_name(kind, mod).text);
    size_t before = cell_data_find(records, cell_of(cell)).size;
    if (data.size <= before) {
        return true;
    }
    size_t added = CELL_DATA_HEAD_BYTES + data.size - before;
    return (data.size <= MOD_RECORD_MAX && records.size + added <= CHUNK_MOD_BYTES_MAX &&
            (before || count_records(records) < CHUNK_MOD_RECORDS_MAX) &&
            chunk_attached_bytes(chunk) + added <= CHUNK_SHARE_MAX) ||
           REFUSE(refusal, "too_large",
                  "a mod keeps at most %d bytes on a block, and in a chunk %d KiB on %d blocks",
                  MOD_RECORD_MAX, CHUNK_MOD_BYTES_MAX >> 10, CHUNK_MOD_RECORDS_MAX);
}

static void put(Sim *sim, const char *name, BlockPos cell, Bytes data, Urgency urgency) {
    /* Untouched land stays unstored. */
    if (data.size ||
        cell_data_find(chunk_attachment(chunk_of(sim, cell), name), cell_of(cell)).size) {
        cell_data_put(world_change_attachment(sim->world, chunk_containing(cell), name, urgency),
                      (CellData){cell_of(cell), data});
    }
}

void mod_record_put(Sim *sim, RecordsKind kind, const char *mod, BlockPos cell, Bytes data) {
    put(sim, records_name(kind, mod).text, cell, data, SAVE_NOW);
}

bool mod_data_restore(Sim *sim, const char *mod, BlockPos cell, Bytes data) {
    bool fits =
        data.size <= MOD_RECORD_MAX && chunk_attached_bytes(chunk_of(sim, cell)) + data.size <=
                                           CHUNK_SHARE_MAX + CHUNK_MOD_BYTES_MAX;
    if (fits) {
        mod_record_put(sim, RECORDS_DATA, mod, cell, data);
    }
    return fits;
}

bool mod_records_go(const Sim *sim, const CellEdit *edit) {
    return sim_block_type(sim, edit->before)->family != sim_block_type(sim, edit->after)->family;
}

/* It is saved with the block that replaces it. */
static void wipe(Sim *sim, BlockPos cell) {
    ARRAY_EACH (i, &chunk_of(sim, cell)->attachments) {
        const Attachment *own = &chunk_of(sim, cell)->attachments.items[i];
        if (mod_of_records(own, RECORDS_DATA) || mod_of_records(own, RECORDS_TIMERS)) {
            RecordsName name; /* as the chunk may be copied */
            memcpy(name.text, own->name, sizeof name.text);
            put(sim, name.text, cell, (Bytes){0}, SAVE_LATER);
        }
    }
}

static void change_applied(const Change *change) {
    Sim *sim = change->sim;
    ARRAY_EACH (i, &change->cells) {
        const CellEdit *edit = &change->cells.items[i];
        if (!mod_records_go(sim, edit)) {
            continue;
        }
        wipe(sim, edit->cell);
        if (events_are_heard_of(sim, EVENT_PLACED, edit->after)) {
            uint32_t player = change->cause.origin == BY_HAND ? change->cause.player : 0;
            events_report(sim,
                          (Event){EVENT_PLACED, player, true, true, .place = edit->cell,
                                  .block = edit->after},
                          NULL);
        }
    }
}

const Feature mod_records_feature = {.change_applied = change_applied};
