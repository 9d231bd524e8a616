#include "server/tools/verify.h"

#include <errno.h>
#include <inttypes.h>
#include <unistd.h>

#include "server/report/reply.h"
#include "server/tools/repair.h"
#include "server/world/setup.h"
#include "storage/db/folder.h"
#include "storage/db/schema.h"
#include "storage/repair/raw_pages.h"
#include "storage/tables/registry.h"

enum { PROBLEMS_LISTED_MAX = 100 };

/* Adds to the reply, which it returns. */
static json_t *describe(json_t *reply, const RowCounts *counts, const Problems *problems) {
    json_t *list = memory_checked(json_array());
    for (size_t i = 0; i < MIN_OF(problems->count, PROBLEMS_LISTED_MAX); i++) {
        const Problem *problem = &problems->items[i];
        reply_append(list, json_pack("{s:s,s:s,s:s*}", "place", problem->place, "cause",
                                     problem->cause, "outcome", problem->outcome));
    }
    json_t *members = memory_checked(
        json_pack("{s:I,s:I,s:I,s:I,s:I,s:o}", "chunks", (json_int_t)counts->chunks, "machines",
                  (json_int_t)counts->machines, "stations", (json_int_t)counts->stations, "players",
                  (json_int_t)counts->players, "problem_count", (json_int_t)problems->count,
                  "problems", list));
    memory_check_status(json_object_update_new(reply, members));
    return reply;
}

/* Of a file that is cut short, SQLite says only that it is malformed. */
static void refuse_file(const char *path, Error cause, Problems *problems) {
    RawPages pages;
    if (raw_pages_open(&pages, path, &cause) && pages.count < pages.stated_count) {
        error_set(&cause, "it is cut short, with %" PRIu32 " of its %" PRIu32 " pages", pages.count,
                  pages.stated_count);
    }
    raw_pages_close(&pages);
    problems_add(problems, PROBLEM_FILE, NULL, 0, text_copy(WORLD_FILE), cause.message);
}

/* Returns whether the header is sound. */
static bool find_problems(const char *folder, RowCounts *counts, Problems *problems) {
    char *path = text_format("%s/" WORLD_FILE, folder);
    Error cause;
    Database *database = schema_open(&world_schema, path, false, &cause);
    bool has_header = database && audit_world(database, counts, problems);
    if (!database) {
        refuse_file(path, cause, problems);
    }
    database_close(database);
    free(path);
    Buffer key = {0};
    world_key_read(folder, &key, problems);
    buffer_free(&key);
    return has_header;
}

/* What this user may not read, or this program cannot, is not therefore damaged. */
static bool can_judge(const char *folder, Error *error) {
    static const char *const names[] = {WORLD_FILE, WORLD_FILE "-wal", WORLD_FILE "-shm", KEY_FILE};
    bool can = true;
    for (size_t i = 0; i < COUNT_OF(names) && can; i++) {
        char *path = text_format("%s/%s", folder, names[i]);
        can = access(path, R_OK) == 0 || errno != EACCES ||
              FAIL(error, "cannot read %s: %s", path, strerror(errno));
        free(path);
    }
    char *path = text_format("%s/" WORLD_FILE, folder);
    RawPages pages;
    Error unused; /* the check will name it */
    can = (!raw_pages_open(&pages, path, &unused) || !can ||
           schema_knows_format(&world_schema, pages.application, pages.format, error)) &&
          can;
    raw_pages_close(&pages);
    free(path);
    return can;
}

ExitStatus verify_world(const WorldChoice *choice) {
    RowCounts counts = {0};
    Problems problems = {0};
    Error error;
    if (!can_judge(choice->folder, &error)) {
        return finish_with_error(EXIT_FAILED, &error);
    }
    ExitStatus status = EXIT_DONE;
    if (find_problems(choice->folder, &counts, &problems)) {
        Setup setup;
        status = setup_open(&setup, choice, SETUP_READ, &error);
        setup_close(&setup);
    }
    if (status != EXIT_DONE) {
        finish_with_error(status, &error);
    } else if (problems.count) {
        json_t *reply =
            reply_error("damaged", "%s: %s%s", problems.items[0].place, problems.items[0].cause,
                        problems.count > 1 ? "; and more" : "");
        status = finish_with_reply(describe(reply, &counts, &problems));
    } else {
        status = finish_with_reply(describe(reply_ok("{}"), &counts, &problems));
    }
    problems_free(&problems);
    return status;
}

ExitStatus verify_and_repair(const WorldChoice *choice, const char *target) {
    RowCounts counts = {0};
    Problems problems = {0};
    Error error;
    ExitStatus status = can_judge(choice->folder, &error)
                            ? repair_world(choice, target, &counts, &problems, &error)
                            : EXIT_FAILED;
    status = status == EXIT_DONE ? finish_with_reply(describe(reply_ok("{}"), &counts, &problems))
                                 : finish_with_error(status, &error);
    problems_free(&problems);
    return status;
}
