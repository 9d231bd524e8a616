/* hamlet dump: an area's blocks as plain numbers. */
#include <endian.h>
#include <errno.h>

#include "server/tools/tools.h"
#include "server/tools/walk.h"

enum { CHUNKS_MAX = 1 << 20 };

typedef struct {
    const char *chunks, *out;
    int shuffle;
} Flags;

static const Option options[] = {
    CHUNKS_OPTION(Flags, chunks),
    {"out", OPTION_TEXT, offsetof(Flags, out), "FILE", NULL, "Where to write; may be a device",
     .required = true},
    {"shuffle", OPTION_INTEGER, offsetof(Flags, shuffle), "K", NULL,
     "Seeds a random order of requests; the output stays", -INT32_MAX, INT32_MAX},
    {0},
};

typedef struct {
    const char *path;
    FILE *file;
    BlockId cells[CHUNK_CELLS];
    bool has_blocks[CHUNK_SECTIONS]; /* or its cells are all air, as most stay */
} Dump;

static bool cannot_write(const Dump *dump, Error *error) {
    return FAIL(error, "cannot write %s: %s", dump->path, strerror(errno));
}

static bool write_chunk(void *context, const World *world, ChunkPos position, Error *error) {
    Dump *dump = context;
    const Section *sections = world_chunk(world, position)->sections;
    for (int i = 0; i < CHUNK_SECTIONS; i++) {
        memory_prefetch(sections[i].cells, section_memory(&sections[i]));
    }
    for (int i = 0; i < CHUNK_SECTIONS; i++) {
        bool has_blocks = sections[i].bits || sections[i].uniform != BLOCK_AIR;
        BlockId *cells = &dump->cells[i * SECTION_CELLS];
        if (has_blocks || dump->has_blocks[i]) {
            section_unpack(&sections[i], cells);
        }
        for (int cell = 0; has_blocks && cell < SECTION_CELLS; cell++) {
            cells[cell] = htole16(cells[cell]);
        }
        dump->has_blocks[i] = has_blocks;
    }
    return fwrite(dump->cells, sizeof dump->cells, 1, dump->file) == 1 || cannot_write(dump, error);
}

static bool write_area(const Setup *setup, Walk *walk, Dump *dump, Error *error) {
    dump->file = fopen(dump->path, "wbe");
    if (!dump->file) {
        return cannot_write(dump, error);
    }
    walk->context = dump;
    bool walked = walk_chunks(setup, walk, error);
    bool closed = fclose(dump->file) == 0;
    return walked && (closed || cannot_write(dump, error));
}

static ExitStatus dump_area(const Setup *setup, void *values) {
    const Flags *flags = values;
    Walk walk = {.need = NEED_CHUNK,
                 .shuffle = (uint64_t)((int64_t)flags->shuffle - OPTION_UNSET),
                 .visit = write_chunk};
    Error error;
    if (!parse_chunk_area(flags->chunks, CHUNKS_MAX, &walk.area, &error)) {
        return finish_with_error(EXIT_USAGE, &error);
    }
    Dump *dump = NEW(Dump);
    dump->path = flags->out;
    bool written = write_area(setup, &walk, dump, &error);
    free(dump);
    if (!written) {
        return finish_with_error(EXIT_FAILED, &error);
    }
    json_t *names = json_array();
    ARRAY_EACH (id, &setup->content.blocks) {
        reply_append(names, json_string(setup->content.blocks.items[id].text));
    }
    return finish_with_reply(reply_ok("{s:o}", "blocks", names));
}

ExitStatus run_dump(int argc, char **argv) {
    Flags flags;
    CommandLine line = {
        "hamlet dump (--seed SEED | --world DIR) --chunks X0,Z0,X1,Z1 --out FILE",
        "Writes populated chunks, x outer and z inner. Each is 65,536 little-endian uint16,\n"
        "at (y*16+z)*16+x. The reply lists the block of each number.",
        "hamlet dump --seed 7 --chunks -2,-2,1,1 --out area.bin",
        {{options, &flags}},
    };
    return tool_run(&line, argc, argv, dump_area);
}
