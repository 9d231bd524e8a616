/* hamlet export: an area's meshes as glTF. */
#include <errno.h>
#include <inttypes.h>

#include "server/mesh/mesher.h"
#include "server/tools/glb.h"
#include "server/tools/tools.h"
#include "server/tools/walk.h"
#include "server/world/formed_look.h"

/* Many readers hold the file's offsets in 31 bits. */
enum { CHUNKS_MAX = 1024, FILE_MIB_MAX = 2047 };

typedef struct {
    const char *chunks, *out;
} Flags;

static const Option options[] = {
    CHUNKS_OPTION(Flags, chunks),
    {"out", OPTION_TEXT, offsetof(Flags, out), "FILE.glb", NULL, "Where to write",
     .required = true},
    {0},
};

typedef struct {
    const Content *content;
    ChunkRect area;
    Mesher *mesher;
    Glb glb;
    Buffer packed;     /* every mesh, far smaller than in the file */
    Geometry geometry; /* of one chunk */
} Export;

static const Geometry *expand(Export *job, const ChunkMesh *mesh) {
    geometry_clear(&job->geometry);
    geometry_add_chunk(&job->geometry, mesh, &job->content->blocks, glb_style(&job->glb));
    return &job->geometry;
}

static bool add_chunk(void *context, const World *world, ChunkPos position, Error *error) {
    Export *job = context;
    const Chunk *chunks[NEIGHBOURHOOD];
    for (int i = 0; i < NEIGHBOURHOOD; i++) {
        chunks[i] = world_chunk(world, chunk_neighbour(position, i));
    }
    const ChunkMesh *mesh = mesh_with_looks(job->mesher, job->content, position, chunks);
    for (int i = 0; i < CHUNK_SECTIONS; i++) {
        section_mesh_encode(&mesh->sections[i], &job->packed);
    }
    char name[40];
    text_print(name, sizeof name, "chunk %" PRId32 ",%" PRId32, position.x, position.z);
    ChunkPos place = {position.x - job->area.low.x, position.z - job->area.low.z};
    glb_describe(&job->glb, name, place, expand(job, mesh));
    return job->glb.binary_size >> 20 < FILE_MIB_MAX ||
           FAIL(error, "the file would be over the limit of 2 GiB; export fewer chunks");
}

static bool write_chunks(Export *job, FILE *file) {
    Reader reader = {buffer_bytes(&job->packed)};
    ChunkMesh mesh = {0};
    bool written = true;
    while (written && reader.rest.size > 0 && !reader.failed) {
        for (int i = 0; i < CHUNK_SECTIONS; i++) {
            section_mesh_decode(&mesh.sections[i], &reader, job->content->blocks.count);
        }
        written = glb_write_chunk(expand(job, &mesh), file);
    }
    chunk_mesh_free(&mesh);
    return written;
}

static bool write_file(Export *job, const char *path, Error *error) {
    FILE *file = fopen(path, "wbe");
    bool written = file && glb_write_start(&job->glb, file) && write_chunks(job, file);
    int cause = errno;
    if (file && fclose(file) != 0 && written) {
        written = false;
        cause = errno;
    }
    return written || FAIL(error, "cannot write %s: %s", path, strerror(cause));
}

static ExitStatus run(const Setup *setup, Export *job, const char *path) {
    Walk walk = {.area = job->area, .need = NEED_AREA, .visit = add_chunk, .context = job};
    Error error;
    if (!walk_chunks(setup, &walk, &error)) {
        return finish_with_error(EXIT_FAILED, &error);
    }
    uint64_t size = glb_finish_description(&job->glb);
    if (!write_file(job, path, &error)) {
        return finish_with_error(EXIT_FAILED, &error);
    }
    return finish_with_reply(reply_ok("{s:I,s:I}", "triangles", (json_int_t)job->glb.triangles,
                                      "bytes", (json_int_t)size));
}

static ExitStatus export_area(const Setup *setup, void *values) {
    const Flags *flags = values;
    Export job = {&setup->content};
    Error error;
    if (!parse_chunk_area(flags->chunks, CHUNKS_MAX, &job.area, &error)) {
        return finish_with_error(EXIT_USAGE, &error);
    }
    job.mesher = mesher_create(&setup->content.blocks);
    job.glb = glb_create(buffer_bytes(&setup->content.atlas_png));
    ExitStatus status = run(setup, &job, flags->out);
    geometry_free(&job.geometry);
    buffer_free(&job.packed);
    glb_free(&job.glb);
    mesher_destroy(job.mesher);
    return status;
}

ExitStatus run_export(int argc, char **argv) {
    Flags flags;
    CommandLine line = {
        "hamlet export (--seed SEED | --world DIR) --chunks X0,Z0,X1,Z1 --out FILE.glb",
        "Writes the lit, textured meshes as binary glTF, with the area's north-west corner at the\n"
        "origin. At most 1024 chunks and 2 GiB; a chunk takes about 250 KB.",
        "hamlet export --seed 7 --chunks -4,-4,3,3 --out area.glb",
        {{options, &flags}},
    };
    return tool_run(&line, argc, argv, export_area);
}
