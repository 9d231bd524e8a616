#include "tests/unit/storage/old_world.h"

#include <stdio.h>

#include "base/os/folders.h"
#include "base/os/whole_file.h"
#include "storage/db/folder.h"

OldWorld old_world_copy(void) {
    OldWorld world = {"/tmp/hamlet-storage-XXXXXX"};
    assert_non_null(mkdtemp(world.top));
    text_print(world.folder, sizeof world.folder, "%s/world", world.top);
    text_print(world.path, sizeof world.path, "%s/" WORLD_FILE, world.folder);
    Buffer saved = file_bytes(TESTS_DIR "/e2e/worlds/format-1/" WORLD_FILE);
    Error error;
    ASSERT_OK(folder_make(world.folder, &error) &&
                  whole_file_write(world.path, buffer_bytes(&saved), 0640, false, &error) ==
                      FILE_WRITTEN,
              &error);
    buffer_free(&saved);
    return world;
}

void old_world_remove(const OldWorld *world) {
    assert_true(folder_remove_tree(world->top));
}

Buffer file_bytes(const char *path) {
    Buffer bytes = {0};
    FILE *file = fopen(path, "rb");
    uint8_t part[4096];
    while (file && !feof(file) && !ferror(file)) {
        buffer_append(&bytes, part, fread(part, 1, sizeof part, file));
    }
    assert_true(!file || fclose(file) == 0);
    return bytes;
}

Database *open_world(const char *path, bool writable) {
    Error error;
    Database *database = schema_open(&world_schema, path, writable, &error);
    ASSERT_OK(database, &error);
    return database;
}

void commit(Database *database) {
    Error error;
    ASSERT_OK(database_end(database, &error), &error);
}

void run_sql(const char *path, const char *sql) {
    Error error;
    Database *database = database_open(path, true, &error);
    ASSERT_OK(database, &error);
    database_run(database, sql);
    commit(database);
    database_close(database);
}

int64_t number_in(const char *path, const char *sql) {
    Error error;
    Database *database = database_open(path, false, &error);
    ASSERT_OK(database, &error);
    int64_t number = database_number(database, sql);
    commit(database);
    database_close(database);
    return number;
}

const char *problem_lines(Problems *problems) {
    static char text[4096];
    text[0] = '\0';
    ARRAY_EACH (i, problems) {
        const Problem *it = &problems->items[i];
        size_t size = strlen(text);
        text_print(text + size, sizeof text - size, "%s: %s%s%s\n", it->place, it->cause,
                   it->outcome ? ": " : "", it->outcome ? it->outcome : "");
    }
    problems_free(problems);
    return text;
}

const char *problems_in(const char *path) {
    Database *database = open_world(path, false);
    Problems problems = {0};
    audit_world(database, &(RowCounts){0}, &problems);
    database_close(database);
    return problem_lines(&problems);
}
