/* hamlet import: a Minecraft structure file as a template. */
#include <errno.h>
#include <libgen.h>
#include <sys/stat.h>

#include "base/os/whole_file.h"
#include "server/content/structures.h"
#include "server/tools/import/import_translation.h"
#include "server/tools/tool.h"
#include "server/tools/tools.h"

typedef struct {
    const char *out, *mods, *content, *trigger, *master;
    int palette, mirror;
} Flags;

static const Option options[] = {
    {"out", OPTION_TEXT, offsetof(Flags, out), "FILE.yaml", NULL, "Where to write",
     .required = true},
    {"mods", OPTION_TEXT, offsetof(Flags, mods), "DIR", NULL,
     "A folder of mods, whose blocks and import/ count; may be repeated", .repeats = true},
    {"content", OPTION_TEXT, offsetof(Flags, content), "DIR", NULL,
     "More blocks, and more names in its import/; may be repeated", .repeats = true},
    {"palette", OPTION_INTEGER, offsetof(Flags, palette), "N", "0",
     "Which of several palettes, counted from 0", 0, INT32_MAX},
    {"trigger", OPTION_TEXT, offsetof(Flags, trigger), "X,Y,Z", NULL,
     "Makes it a multiblock, which is struck there"},
    {"master", OPTION_TEXT, offsetof(Flags, master), "X,Y,Z", NULL,
     "The multiblock's master (default: the trigger)"},
    {"mirror", OPTION_SWITCH, offsetof(Flags, mirror), NULL, NULL,
     "The multiblock may be built mirrored"},
    {0},
};

typedef struct {
    const char *path;
    Flags flags;
    BlockPos trigger, master;
    Content content;
    ImportTable table;
    StructureFile file;
    ImportTranslation translation;
    Buffer text;
} Import;

static bool parse_offset(const char *flag, const char *text, BlockPos *offset, Error *error) {
    int32_t axes[3];
    if (!parse_numbers(text, 3, 0, MACHINE_EDGE_MAX - 1, axes, error)) {
        return FAIL(error, "--%s: %s", flag, error->message);
    }
    *offset = (BlockPos){axes[0], axes[1], axes[2]};
    return true;
}

static bool check_flags(Import *job, Error *error) {
    const Flags *flags = &job->flags;
    struct stat in, out;
    if (!job->path) {
        return FAIL(error, "say which FILE; --help shows the usage");
    }
    if (stat(job->path, &in) == 0 && stat(flags->out, &out) == 0 && in.st_dev == out.st_dev &&
        in.st_ino == out.st_ino) {
        return FAIL(error, "--out: %s is the file to import", flags->out);
    }
    if (!flags->trigger) {
        return (!flags->master && !flags->mirror) ||
               FAIL(error, "--master and --mirror are for a multiblock, which needs --trigger");
    }
    return parse_offset("trigger", flags->trigger, &job->trigger, error) &&
           parse_offset("master", flags->master ? flags->master : flags->trigger, &job->master,
                        error);
}

static bool load_table(Import *job, Error *error) {
    Mods *mods = setup_read_mods(
        &(WorldChoice){.mods = job->flags.mods, .content = job->flags.content}, NULL, error);
    if (!mods) {
        return false;
    }
    Sources sources = mods_content(mods);
    mods_release(mods);
    bool loaded = content_load(&sources, &(KnownNames){0}, &job->content, error) &&
                  import_table_load(&sources, &job->content, &job->table, error);
    sources_free(&sources);
    return loaded;
}

static bool read_input(Import *job, Error *error) {
    Source source;
    if (!source_read_up_to(job->path, STRUCTURE_FILE_MIB_MAX, &source, error)) {
        return false;
    }
    bool read =
        structure_file_read(buffer_bytes(&source.text), job->flags.palette, &job->file, error);
    source_free(&source);
    return read || FAIL(error, "%s: %s", job->path, error->message);
}

static bool check_part(const Draft *draft, const char *role, BlockPos at, Error *error) {
    BlockPos last = block_minus(draft->size, (BlockPos){1, 1, 1});
    if (!block_same(block_highest(at, last), last)) {
        return FAIL(error, "the %s %d,%d,%d is outside 0,0,0 to %d,%d,%d", role, at.x, at.y, at.z,
                    last.x, last.y, last.z);
    }
    return draft->cells[structure_cell_index(draft->size, at)] ||
           FAIL(error, "there is no block at the %s %d,%d,%d", role, at.x, at.y, at.z);
}

static bool check_multiblock(const Import *job, Error *error) {
    BlockPos size = job->file.size;
    if (MAX_OF(size.x, MAX_OF(size.y, size.z)) > MACHINE_EDGE_MAX) {
        return FAIL(error, "%d by %d by %d is over a multiblock's limit of %d a side", size.x,
                    size.y, size.z, MACHINE_EDGE_MAX);
    }
    return check_part(&job->translation.draft, "trigger", job->trigger, error) &&
           check_part(&job->translation.draft, "master", job->master, error);
}

static void write_heading(Import *job) {
    char parts[96] = "";
    if (job->flags.trigger) {
        text_print(parts, sizeof parts, "trigger: [%d, %d, %d]\nmaster: [%d, %d, %d]\nmirror: %s\n",
                   job->trigger.x, job->trigger.y, job->trigger.z, job->master.x, job->master.y,
                   job->master.z, job->flags.mirror ? "true" : "false");
    }
    char *heading = text_format("# Imported from a Minecraft structure file.\n%s%s",
                                job->translation.notes.count
                                    ? "# A block with a name beside it stands in for that one.\n"
                                    : "",
                                parts);
    buffer_append_text(&job->text, heading);
    free(heading);
}

static bool make_text(Import *job, Error *error) {
    /* Air in a multiblock would be a part, and a torch set there would break the machine. */
    import_translate(&job->file, &job->table, !job->flags.trigger, &job->translation);
    job->translation.draft.ascii_only = job->flags.trigger != NULL;
    write_heading(job);
    return ((!job->flags.trigger || check_multiblock(job, error)) &&
            template_write(&job->translation.draft, &job->content.blocks, &job->text, error)) ||
           FAIL(error, "%s: %s", job->path, error->message);
}

/* A new world has no structures/. The folder above must exist, so that a mistyped world is told. */
static bool write_output(const Import *job, Error *error) {
    char *copy = text_copy(job->flags.out);
    const char *folder = dirname(copy);
    bool has_folder = mkdir(folder, 0777) == 0 || errno == EEXIST ||
                      FAIL(error, "cannot create %s: %s", folder, strerror(errno));
    free(copy);
    return has_folder && whole_file_write(job->flags.out, buffer_bytes(&job->text), 0666, true,
                                          error) == FILE_WRITTEN;
}

static ExitStatus run(Import *job) {
    Error error;
    if (!check_flags(job, &error) || !load_table(job, &error)) {
        return finish_with_error(EXIT_USAGE, &error);
    }
    if (!read_input(job, &error) || !make_text(job, &error) || !write_output(job, &error)) {
        return finish_with_error(EXIT_FAILED, &error);
    }
    return finish_with_reply(import_reply(&job->file, &job->translation, &job->content.blocks));
}

static void free_job(Import *job) {
    buffer_free(&job->text);
    import_translation_free(&job->translation);
    structure_file_free(&job->file);
    import_table_free(&job->table);
    content_free(&job->content);
}

ExitStatus run_import(int argc, char **argv) {
    Import job = {0};
    CommandLine line = {
        "hamlet import FILE --out FILE.yaml",
        "Turns a build from Minecraft into a template: a structure block's .nbt, a Sponge .schem\n"
        "of version 2 or 3, or a .litematic. Names go through the content's "
        "import/minecraft.yaml;\n"
        "the reply lists what was replaced or left out.\n"
        "At most 32 MiB, packed or expanded, tags 64 deep, 256 blocks a side and 524,288 cells.",
        "hamlet import tower.schem --out world/structures/tower.yaml",
        {{options, &job.flags}},
        .operands_max = 1,
    };
    ExitStatus status;
    if (start_command(&line, argc, argv, &status)) {
        job.path = line.operands.count ? line.operands.items[0] : NULL;
        status = run(&job);
    }
    free_job(&job);
    command_line_free(&line);
    return status;
}
