#include "storage/tables/header_rows.h"

#include <string.h>

#include "storage/db/audit.h"
#include "storage/db/seal.h"

static void read_profile(Database *database, Header *header) {
    Query query =
        query_start(database, "SELECT generator, seed, ore_key, terrain, villages FROM profile");
    while (query_next(&query)) {
        header->present = true;
        header->generator = (int)row_integer(&query, 1, INT32_MAX);
        header->seed = row_integer(&query, INT64_MIN, INT64_MAX);
        row_fixed(&query, header->ore_key, sizeof header->ore_key);
        text_print(header->terrain, sizeof header->terrain, "%s", row_text(&query));
        header->villages = row_integer(&query, 0, 1);
    }
    for (query = query_start(database, "SELECT name, text FROM profile_files ORDER BY name");
         query_next(&query);) {
        FileRow file = {text_copy(row_text(&query))};
        Bytes text = row_blob(&query);
        buffer_append(&file.text, text.data, text.size);
        ARRAY_PUSH(&header->files, file);
    }
}

static void read_names(Database *database, const char *sql, const char *first, TextList *names) {
    Query query = query_start(database, sql);
    while (query_next(&query)) {
        size_t id = (size_t)row_integer(&query, 0, BLOCK_IDS_MAX - 1);
        const char *text = row_text(&query);
        BlockName name;
        Error unused;
        if (id != names->count ||
            (id == 0 ? strcmp(text, first) != 0 : !block_name_parse(text, &name, &unused))) {
            database_fail(database, "the list of blocks or of items is damaged at id %zu",
                          names->count);
        }
        ARRAY_PUSH(names, text_copy(text));
    }
}

/* Of the profile and the names, as they are stored. */
static int64_t stored_checksum(Database *database) {
    static const char *const parts[] = {
        ("SELECT generator || ' ' || seed || ' ' || hex(ore_key) || "
         "terrain || villages FROM profile"),
        "SELECT name FROM profile_files ORDER BY name",
        "SELECT text FROM profile_files ORDER BY name", "SELECT name FROM blocks ORDER BY id",
        "SELECT name FROM items ORDER BY id"};
    uint64_t checksum = 0;
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        for (Query query = query_start(database, parts[i]); query_next(&query);) {
            checksum = checksum_of(row_blob(&query), checksum);
        }
    }
    return (int64_t)checksum;
}

static bool has_its_checksum(Database *database) {
    return stored_checksum(database) == database_number(database, "SELECT checksum FROM profile");
}

static void header_rows_read(Database *database, Header *header) {
    *header = (Header){0};
    read_profile(database, header);
    read_names(database, "SELECT id, name FROM blocks ORDER BY id", "air", &header->block_names);
    read_names(database, "SELECT id, name FROM items ORDER BY id", "", &header->item_names);
    if (!header->present || !has_its_checksum(database)) {
        database_fail(database,
                      "the generator profile, or the list of blocks or of items, is damaged");
    }
}

bool header_read(Database *database, Header *header, Error *error) {
    database_begin(database);
    header_rows_read(database, header);
    return database_end(database, error);
}

void header_free(Header *header) {
    ARRAY_EACH (i, &header->files) {
        free(header->files.items[i].name);
        buffer_free(&header->files.items[i].text);
    }
    ARRAY_FREE(&header->files);
    text_list_free(&header->block_names);
    text_list_free(&header->item_names);
}

static void write_profile(Database *database, const Header *header) {
    Query query = query_start(database, "INSERT INTO profile VALUES (1, ?, ?, ?, ?, ?, 0)");
    query_integer(&query, header->generator);
    query_integer(&query, header->seed);
    query_blob(&query, (Bytes){header->ore_key, sizeof header->ore_key});
    query_text(&query, header->terrain);
    query_integer(&query, header->villages);
    query_run(&query);
}

static void write_files(Database *database, const Header *header) {
    ARRAY_EACH (i, &header->files) {
        Query query = query_start(database, "INSERT INTO profile_files VALUES (?, ?)");
        query_text(&query, header->files.items[i].name);
        query_blob(&query, buffer_bytes(&header->files.items[i].text));
        query_run(&query);
    }
}

static void write_name(Database *database, const char *sql, size_t id, const char *name) {
    Query query = query_start(database, sql);
    query_integer(&query, (int64_t)id);
    query_text(&query, name);
    query_run(&query);
}

/* Each from the id `first` on. */
static void write_blocks(Database *database, const BlockTable *blocks, size_t first) {
    for (size_t id = first; id < blocks->count; id++) {
        write_name(database, "INSERT INTO blocks VALUES (?, ?)", id, blocks->items[id].text);
    }
}

static void write_items(Database *database, const ItemTable *items, size_t first) {
    for (size_t id = first; id < items->count; id++) {
        write_name(database, "INSERT INTO items VALUES (?, ?)", id, items->items[id].name);
    }
}

bool header_complete(Database *database, const Header *header, const BlockTable *blocks,
                     const ItemTable *items, Error *error) {
    database_begin(database);
    if (!header->present) {
        write_profile(database, header);
        write_files(database, header);
    }
    write_blocks(database, blocks, header->block_names.count);
    write_items(database, items, header->item_names.count);
    Query query = query_start(database, "UPDATE profile SET checksum = ?1 WHERE checksum != ?1");
    query_integer(&query, stored_checksum(database));
    query_run(&query);
    return database_end(database, error);
}

bool header_restore(Database *database, const Header *spare, const BlockTable *blocks,
                    const ItemTable *items, Error *error) {
    enum { FILES = 1, BLOCKS = 2, ITEMS = 4 };
    bool restored = false;
    database_begin(database);
    database_run(database, "SAVEPOINT as_found");
    for (int parts = 1; parts <= (FILES | BLOCKS | ITEMS) && !restored; parts++) {
        database_run(database, "ROLLBACK TO as_found");
        if (parts & FILES) {
            database_run(database, "DELETE FROM profile_files");
            write_files(database, spare);
        }
        if (parts & BLOCKS) {
            database_run(database, "DELETE FROM blocks");
            write_blocks(database, blocks, 0);
        }
        if (parts & ITEMS) {
            database_run(database, "DELETE FROM items");
            write_items(database, items, 0);
        }
        restored = has_its_checksum(database);
    }
    database_run(database, restored ? "" : "ROLLBACK TO as_found");
    return database_end(database, error) &&
           (restored ||
            FAIL(error,
                 "the world's seed, its generator's files or its lists of blocks and items are "
                 "lost, and the content files cannot stand in for them: restore a backup"));
}

/* One checksum covers all four tables. */
static void audit_header(Audit *audit) {
    Header header;
    header_rows_read(audit->database, &header);
    const char *cause = database_take_failure(audit->database);
    audit_refuse_file(audit, "the header", cause);
    audit->has_header = !cause;
    if (audit->has_header) {
        audit->ids = (IdCounts){header.block_names.count, header.item_names.count};
    }
    header_free(&header);
}

/* No repair gets this far without a sound header. */
static void explain_restored(Mending *mending, Problem *problem) {
    (void)mending;
    problem_set_outcome(problem, "nothing is lost: the header has its checksum again");
}

const Table profile_table = {
    "profile",
    "id INTEGER PRIMARY KEY CHECK (id = 1), generator INTEGER NOT NULL,"
    "  seed INTEGER NOT NULL, ore_key BLOB NOT NULL, terrain TEXT NOT NULL,"
    "  villages INTEGER NOT NULL, checksum INTEGER NOT NULL DEFAULT 0",
    "generator, seed, ore_key, terrain, villages",
    .since_format = 1,
    .audit = audit_header,
    .mend_after = explain_restored,
};

const Table profile_files_table = {
    "profile_files",     "name TEXT PRIMARY KEY, text BLOB NOT NULL",
    "name, text",        .since_format = 1,
    .audit = audit_skip, .mend_after = explain_restored,
};

const Table blocks_table = {
    "blocks",
    "id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE",
    "id, name",
    .since_format = 1,
    .audit = audit_skip,
    .mend_after = explain_restored,
};

const Table items_table = {
    "items",
    "id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE",
    "id, name",
    .since_format = 1,
    .audit = audit_skip,
    .mend_after = explain_restored,
};
