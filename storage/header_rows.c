#include "storage/header_rows.h"

#include <string.h>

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
    for (query = query_start(database, "SELECT name, text FROM profile_files");
         query_next(&query);) {
        FileRow file = {text_copy(row_text(&query))};
        Bytes text = row_blob(&query);
        buffer_append(&file.text, text.data, text.size);
        ARRAY_PUSH(&header->files, file);
    }
}

static void read_block_names(Database *database, TextList *names) {
    Query query = query_start(database, "SELECT id, name FROM blocks ORDER BY id");
    while (query_next(&query)) {
        size_t id = (size_t)row_integer(&query, 0, BLOCK_IDS_MAX - 1);
        const char *text = row_text(&query);
        BlockName name;
        Error unused;
        if (id != names->count || !block_name_parse(text, &name, &unused) ||
            (id == BLOCK_AIR) != (strcmp(text, "air") == 0)) {
            database_fail(database, "the list of blocks is damaged at id %zu", names->count);
        }
        ARRAY_PUSH(names, text_copy(text));
    }
}

bool header_read(Database *database, Header *header, Error *error) {
    *header = (Header){0};
    database_begin(database);
    read_profile(database, header);
    read_block_names(database, &header->block_names);
    if (header->present != (header->block_names.count > 0)) {
        database_fail(database, "the generator profile or the list of blocks is missing");
    }
    return database_end(database, error);
}

void header_free(Header *header) {
    ARRAY_EACH (i, &header->files) {
        free(header->files.items[i].name);
        buffer_free(&header->files.items[i].text);
    }
    ARRAY_FREE(&header->files);
    text_list_free(&header->block_names);
}

static void write_profile(Database *database, const Header *header) {
    Query query = query_start(database, "INSERT INTO profile VALUES (1, ?, ?, ?, ?, ?)");
    query_integer(&query, header->generator);
    query_integer(&query, header->seed);
    query_blob(&query, (Bytes){header->ore_key, sizeof header->ore_key});
    query_text(&query, header->terrain);
    query_integer(&query, header->villages);
    query_run(&query);
    ARRAY_EACH (i, &header->files) {
        query = query_start(database, "INSERT INTO profile_files VALUES (?, ?)");
        query_text(&query, header->files.items[i].name);
        query_blob(&query, buffer_bytes(&header->files.items[i].text));
        query_run(&query);
    }
}

bool header_complete(Database *database, const Header *header, const BlockTable *blocks,
                     Error *error) {
    database_begin(database);
    if (!header->present) {
        write_profile(database, header);
    }
    for (size_t id = header->block_names.count; id < blocks->count; id++) {
        Query query = query_start(database, "INSERT INTO blocks VALUES (?, ?)");
        query_integer(&query, (int64_t)id);
        query_text(&query, blocks->items[id].text);
        query_run(&query);
    }
    return database_end(database, error);
}
