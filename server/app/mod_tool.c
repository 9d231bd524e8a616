/* `hamlet mod`: the tools for makers of mods. */

#include "base/os/folders.h"
#include "server/app/app.h"
#include "server/app/mod_starter.h"
#include "server/app/mod_tests.h"
#include "server/content/mods/mod_search.h"

typedef struct {
    const char *mods, *only;
    int verbose;
} Flags;

static const Option options[] = {
    {"mods", OPTION_TEXT, offsetof(Flags, mods), "DIR", NULL,
     "For test: also run the mods in this folder, and find the mod's needs there", .repeats = true},
    {"only", OPTION_TEXT, offsetof(Flags, only), "TEXT", NULL,
     "For test: run those whose names hold this"},
    {"verbose", OPTION_SWITCH, offsetof(Flags, verbose), NULL, NULL,
     "For test: show the whole log, with what the mods print"},
    {0},
};

static bool lists(const TextList *names, const char *name) {
    ARRAY_EACH (i, names) {
        if (strcmp(names->items[i], name) == 0) {
            return true;
        }
    }
    return false;
}

/* Adds the folder's path as a line, and those of the mods beside it that it needs. What is wrong
 * with any of them shows when they are loaded. */
static void add_with_needs(const char *folder, TextList *neighbours, Buffer *lines) {
    buffer_append(lines, "\n", lines->size > 0);
    buffer_append_text(lines, folder);
    Mod mod;
    Error unused;
    (void)mod_read(folder, MOD_FOLDER, &mod, &unused);
    for (size_t i = 0; i < neighbours->count && mod.needs.count; i++) {
        char *path = neighbours->items[i], *name = text_copy(path[0] ? strrchr(path, '/') + 1 : "");
        if (mod_name_normalise(name) && lists(&mod.needs, name) && strcmp(name, mod.name) != 0) {
            neighbours->items[i] = text_copy(""); /* so that it is taken once */
            add_with_needs(path, neighbours, lines);
            free(path);
        }
        free(name);
    }
    mod_free(&mod);
}

/* The caller frees the lines. */
static char *folders_with_needs(const char *folder, bool looks_beside) {
    TextList neighbours = {0};
    char *parent = text_format("%s/..", folder);
    if (looks_beside) {
        (void)folder_list(parent, &neighbours); /* a need that is not found is reported */
    }
    Buffer lines = {0};
    add_with_needs(folder, &neighbours, &lines);
    text_list_free(&neighbours);
    free(parent);
    return buffer_finish_text(&lines);
}

/* Runs the tests of the mods in those folders. A test is on flat land, unless a mod chooses. */
static ExitStatus run_tests(TestRun *run, const TextList *folders, Error *error) {
    WorldChoice choice = {.seed = "1",
                          .mods = run->parents,
                          .mod_folders = run->folders,
                          .terrain = OPTION_UNSET,
                          .villages = false,
                          .workers = 1};
    Setup setup;
    ExitStatus status = setup_open(&setup, &choice, SETUP_READ, error);
    run->terrain = setup.profile.terrain == TERRAIN_NORMAL ? TERRAIN_FLAT : setup.profile.terrain;
    setup_close(&setup);
    for (size_t i = 0; i < folders->count && status == EXIT_DONE; i++) {
        Mod mod;
        bool ran =
            mod_read(folders->items[i], MOD_FOLDER, &mod, error) && mod_tests_run(run, &mod, error);
        status = ran ? EXIT_DONE : EXIT_USAGE;
        mod_free(&mod);
    }
    return status;
}

static ExitStatus summarise(const TestRun *run, const char *folder, Error *error) {
    if (!run->passed && !run->failed) {
        error_set(error,
                  run->only ? "no test of %s has that name"
                            : "%s has no tests: they are Lua files in a mod's tests/",
                  folder);
        return finish_with_error(EXIT_FAILED, error);
    }
    char summary[64];
    text_print(summary, sizeof summary, "%d passed, %d failed\n", run->passed, run->failed);
    return finish_with_text(summary) == EXIT_DONE && !run->failed ? EXIT_DONE : EXIT_FAILED;
}

static ExitStatus test(const char *folder, const Flags *flags) {
    log_show_from(flags->verbose ? LOG_INFO : LOG_WARNING);
    TestRun run = {flags->mods, .only = flags->only};
    TextList tested = {0};
    char *lines;
    Error error;
    bool found = true;
    if (folder_holds(folder, MANIFEST_FILE)) {
        ARRAY_PUSH(&tested, text_copy(folder));
        run.folders = lines = folders_with_needs(folder, !flags->mods);
    } else {
        found = mod_search(folder, &tested, &error);
        run.parents = lines =
            flags->mods ? text_format("%s\n%s", folder, flags->mods) : text_copy(folder);
    }
    ExitStatus status = found ? run_tests(&run, &tested, &error) : EXIT_USAGE;
    text_list_free(&tested);
    free(lines);
    return status == EXIT_DONE ? summarise(&run, folder, &error)
                               : finish_with_error(status, &error);
}

static ExitStatus write_files(const char *folder, bool is_new) {
    log_show_from(LOG_ERROR);
    Error error;
    if (!(is_new ? mod_starter_write(folder, &error) : mod_search_check_folder(folder, &error)) ||
        !mod_starter_write_stubs(folder, lua_api, &error)) {
        return finish_with_error(EXIT_FAILED, &error);
    }
    return finish_with_reply(reply_ok("{}"));
}

static ExitStatus run_action(const TextList *words, const Flags *flags) {
    enum { ACTION_NEW, ACTION_TEST, ACTION_STUBS };
    int action;
    Error error;
    if (!text_to_choice(words->count ? words->items[0] : "",
                        (const char *[]){"new", "test", "stubs", NULL}, &action, &error) ||
        !(words->count > 1 || action != ACTION_NEW ||
          FAIL(&error, "give the new mod's folder, as in hamlet mod new mods/lamps"))) {
        return finish_with_error(EXIT_USAGE, &error);
    }
    const char *folder = words->count > 1 ? words->items[1] : ".";
    return action == ACTION_TEST ? test(folder, flags) : write_files(folder, action == ACTION_NEW);
}

ExitStatus run_mod(int argc, char **argv) {
    Flags flags;
    CommandLine line = {
        "hamlet mod new|test|stubs [DIR] [FLAGS]",
        "new makes a small mod in the folder DIR, which also names it.\n"
        "test runs the tests of the mod DIR; for a folder of mods, those of all, run together.\n"
        "The status is 1 if one fails. stubs writes the editors' files in a mod's .hamlet anew.",
        "hamlet mod new mods/lamps",
        {{options, &flags}},
        .operands_max = 2,
    };
    ExitStatus status;
    if (start_command(&line, argc, argv, &status)) {
        status = run_action(&line.operands, &flags);
    }
    command_line_free(&line);
    return status;
}
