#include "server/world/setup.h"

#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <unistd.h>
#include <uv.h>

#include "base/os/folders.h"
#include "server/content/files/removals.h"
#include "server/content/files/sources.h"
#include "server/content/generator_changes.h"
#include "server/content/generator_files.h"
#include "server/report/log.h"
#include "storage/db/folder.h"
#include "storage/db/migration.h"
#include "storage/db/schema.h"
#include "storage/tables/key_value_rows.h"
#include "storage/tables/registry.h"

char *setup_installed_path(const char *name, Error *error) {
    char program[PATH_MAX];
    size_t size = sizeof program;
    int result = uv_exepath(program, &size);
    if (result) {
        error_set(error, "cannot find this program's own file: %s", uv_strerror(result));
        return NULL;
    }
    int folder_size = (int)(strrchr(program, '/') - program);
    char *path = text_format("%.*s/../share/hamlet/%s", folder_size, program, name);
    char *plain = realpath(path, NULL);
    free(plain ? path : NULL);
    return plain ? plain : path;
}

Mods *setup_read_mods(const WorldChoice *choice, const Sources *plugins, Error *error) {
    char *stock = setup_installed_path("content", error);
    ModPlaces places = {stock, choice->mods, choice->mod_folders, choice->content, plugins};
    Mods *mods = stock ? mods_read(&places, error) : NULL;
    free(stock);
    return mods;
}

static bool lock_world(Setup *setup, const WorldChoice *choice, Error *error) {
    return setup->lock >= 0 || (setup->lock = folder_lock(choice->folder, error)) >= 0;
}

/* Leaves the header empty if there is no world yet. */
static bool read_header(Setup *setup, const WorldChoice *choice, SetupPurpose purpose,
                        Header *header, Error *error) {
    if (!choice->folder) {
        return true;
    }
    bool serving = purpose == SETUP_SERVE;
    setup->path = text_format("%s/%s", choice->folder, WORLD_FILE);
    if (serving && !folder_check_no_rescue_waits(choice->folder, error)) {
        return false;
    }
    if (path_is_absent(setup->path)) {
        return serving || FAIL(error, "there is no world in %s", choice->folder);
    }
    if (serving && !lock_world(setup, choice, error)) {
        return false;
    }
    setup->database = serving ? schema_inspect(&world_schema, setup->path, error)
                              : schema_open(&world_schema, setup->path, false, error);
    return setup->database && header_read(setup->database, header, error);
}

static bool profile_of_header(const Header *header, const char *path, Profile *profile,
                              Error *error) {
    int terrain;
    if (!text_to_choice(header->terrain, terrain_names, &terrain, error)) {
        return FAIL(error, "%s: terrain: %s", path, error->message);
    }
    *profile = (Profile){header->generator, header->seed, {0}, (Terrain)terrain, header->villages};
    memcpy(profile->ore_key, header->ore_key, ORE_KEY_SIZE);
    ARRAY_EACH (i, &header->files) {
        const FileRow *file = &header->files.items[i];
        char *where = text_format("%s, its copy of %s", path, file->name);
        sources_put(&profile->files, file->name, where, buffer_bytes(&file->text));
        free(where);
    }
    return true;
}

void setup_describe_profile(const Profile *profile, Header *header) {
    header->generator = profile->version;
    header->seed = profile->seed;
    memcpy(header->ore_key, profile->ore_key, ORE_KEY_SIZE);
    text_print(header->terrain, sizeof header->terrain, "%s", terrain_names[profile->terrain]);
    header->villages = profile->villages;
    ARRAY_EACH (i, &profile->files) {
        const Source *source = &profile->files.items[i];
        FileRow file = {text_copy(source->name)};
        buffer_append(&file.text, source->text.data, source->text.size);
        ARRAY_PUSH(&header->files, file);
    }
}

static bool check_choice(const WorldChoice *choice, const Profile *stored, Error *error) {
    if (choice->seed && seed_of_text(choice->seed) != stored->seed) {
        error_set(error, "seed %" PRId64, stored->seed);
    } else if (choice->terrain != OPTION_UNSET && choice->terrain != (int)stored->terrain) {
        error_set(error, "terrain %s", terrain_names[stored->terrain]);
    } else if (choice->villages != OPTION_UNSET && choice->villages != stored->villages) {
        error_set(error, "villages %s", stored->villages ? "true" : "false");
    } else {
        return true;
    }
    return FAIL(error,
                "the world %s was created with %s, which cannot change: leave that setting out, or "
                "name a new world",
                choice->folder, error->message);
}

/* The host's word beats the content's. */
static bool choose_terrain(Setup *setup, const WorldChoice *choice, Error *error) {
    WorldgenRules rules;
    if (!worldgen_rules_load(&setup->profile.files, &setup->content.blocks, &rules, error)) {
        return false;
    }
    Terrain terrain = choice->terrain == OPTION_UNSET ? rules.terrain : (Terrain)choice->terrain;
    if (rules.chooses_terrain && rules.terrain != terrain) {
        log_line(LOG_WARNING,
                 "a mod asks for terrain %s, but the setting terrain says %s, and wins. For the "
                 "mod's, leave that setting out and name a new world",
                 terrain_names[rules.terrain], terrain_names[terrain]);
    }
    setup->profile.terrain = terrain;
    return true;
}

static bool create_profile(Setup *setup, const WorldChoice *choice, const Sources *sources,
                           Error *error) {
    Sources files = {0};
    bool merged = generator_files_merge(sources, &setup->content, &files, error);
    setup->profile =
        profile_create(choice->seed, TERRAIN_NORMAL, choice->villages != false, &files);
    sources_free(&files);
    return merged && choose_terrain(setup, choice, error);
}

static bool load_profile(Setup *setup, const WorldChoice *choice, const Header *header,
                         const Sources *sources, Error *error) {
    bool loaded = header->present
                      ? profile_of_header(header, setup->path, &setup->profile, error) &&
                            check_choice(choice, &setup->profile, error)
                      : create_profile(setup, choice, sources, error);
    return loaded && generator_changes_apply(sources, &setup->content.blocks, !header->present,
                                             &setup->profile, error);
}

static bool load(Setup *setup, const WorldChoice *choice, const Header *header, Error *error) {
    if (!setup->mods && !(setup->mods = setup_read_mods(choice, NULL, error))) {
        return false;
    }
    Sources sources = mods_content(setup->mods);
    const BlockTable *blocks = &setup->content.blocks;
    if (content_load(&sources, &(KnownNames){header->block_names, header->item_names},
                     &setup->content, error) &&
        load_profile(setup, choice, header, &sources, error) &&
        loot_load(&setup->profile, &setup->content.items, &setup->loot, error) &&
        loot_extend(&sources, &setup->content.items, &setup->loot, error)) {
        setup->generator = generator_create(&setup->profile, blocks, (Simd)choice->simd, error);
    }
    bool loaded =
        setup->generator && ore_mask_init(&setup->ore_mask, blocks, &setup->profile, error);
    if (!loaded) {
        removals_explain(&sources, error);
    }
    sources_free(&sources);
    return loaded;
}

/* A world without this row is from before there was any harm, and so is peaceful. */
static bool write_difficulty(Database *database, Error *error) {
    RowChanges rows = {0};
    key_value_row_set(&rows, "option", "difficulty", "{\"level\":\"normal\"}");
    database_begin(database);
    row_changes_write(database, &rows);
    row_changes_free(&rows);
    return database_end(database, error);
}

static bool create_file(Setup *setup, const WorldChoice *choice, Header *header, Error *error) {
    if (!lock_world(setup, choice, error) ||
        !(path_is_absent(setup->path) ||
          FAIL(error, "another server has just created %s", choice->folder))) {
        return false;
    }
    setup_describe_profile(&setup->profile, header);
    char *draft = folder_begin_world(choice->folder, error);
    Database *database = draft ? schema_create(&world_schema, draft, error) : NULL;
    bool written =
        database &&
        header_complete(database, header, &setup->content.blocks, &setup->content.items, error) &&
        write_difficulty(database, error);
    database_close(database);
    free(draft);
    setup->created = written && folder_finish_draft(choice->folder, WORLD_FILE, error);
    setup->database = setup->created ? schema_open(&world_schema, setup->path, true, error) : NULL;
    return setup->database != NULL;
}

/* At every start, since the one that made a copy may not have lived to say so. */
static void log_old_copies(const char *path) {
    for (int format = 1; format < world_schema.format; format++) {
        char *copy = migration_copy_path(path, format);
        if (!path_is_absent(copy)) {
            log_line(LOG_INFO,
                     "%s is this world as it was in format %d, for the server from before the "
                     "upgrade. Delete it once you are sure that you will not go back",
                     copy, format);
        }
        free(copy);
    }
}

/* Only now, so that a start that is refused leaves an older world to the older server. */
static bool write_header(Setup *setup, const WorldChoice *choice, Header *header, Error *error) {
    if (!header->present) {
        return create_file(setup, choice, header, error);
    }
    if (setup->database->format < world_schema.format) {
        log_line(LOG_INFO, "converting %s from format %d to %d", setup->path,
                 setup->database->format, world_schema.format);
    }
    setup->database = schema_make_writable(setup->database, error);
    if (!setup->database) {
        return false;
    }
    log_old_copies(setup->path);
    return header_complete(setup->database, header, &setup->content.blocks, &setup->content.items,
                           error);
}

ExitStatus setup_open(Setup *setup, const WorldChoice *choice, SetupPurpose purpose, Error *error) {
    return setup_open_with(setup, choice, NULL, purpose, error);
}

ExitStatus setup_open_with(Setup *setup, const WorldChoice *choice, Mods *mods,
                           SetupPurpose purpose, Error *error) {
    *setup = (Setup){.mods = mods ? mods_hold(mods) : NULL, .lock = -1, .workers = choice->workers};
    if (choice->workers == OPTION_UNSET) {
        setup->workers = (int)uv_available_parallelism();
    }
    if (!choice->folder && !choice->seed) {
        error_set(error, "say which world, with --seed SEED or --world DIR");
        return EXIT_USAGE;
    }
    Header header = {0};
    ExitStatus status = EXIT_FAILED;
    if (read_header(setup, choice, purpose, &header, error)) {
        if (!load(setup, choice, &header, error)) {
            status = EXIT_USAGE;
        } else if (purpose == SETUP_READ || write_header(setup, choice, &header, error)) {
            status = EXIT_DONE;
        }
    }
    if (setup->database) {
        setup->database->blocks = &setup->content.blocks;
        setup->database->items = &setup->content.items;
    }
    header_free(&header);
    return status;
}

void setup_close(Setup *setup) {
    if (setup->generator) {
        generator_destroy(setup->generator);
    }
    ARRAY_FREE(&setup->loot);
    ore_mask_free(&setup->ore_mask);
    profile_free(&setup->profile);
    content_free(&setup->content);
    mods_release(setup->mods);
    database_close(setup->database);
    free(setup->path);
    if (setup->lock >= 0) {
        (void)close(setup->lock);
    }
}
