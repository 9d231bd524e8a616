/* hamlet map: an area from above, as a PNG. */
#include <errno.h>
#include <png.h>
#include <unistd.h>

#include "server/tools/map_picture.h"
#include "server/tools/tools.h"
#include "server/tools/walk.h"
#include "server/worldgen/villages.h"

enum { CHUNKS_MAX = 1 << 18, SIDE_CHUNKS_MAX = 2048, BAR_LENGTH = 40 };

typedef struct {
    const char *chunks, *out;
    int mark_villages;
} Flags;

static const Option options[] = {
    CHUNKS_OPTION(Flags, chunks),
    {"out", OPTION_TEXT, offsetof(Flags, out), "FILE.png", NULL, "Where to write",
     .required = true},
    {"mark-villages", OPTION_SWITCH, offsetof(Flags, mark_villages), NULL, "false",
     "Draw a ring round each village"},
    {0},
};

typedef struct {
    MapPicture picture;
    bool shows_progress;
    int64_t painted, total;
} Mapping;

/* The bar is a courtesy, so a failure to show it is not one of the map. */
static void show_progress(const Mapping *mapping) {
    int percent = (int)(mapping->painted * 100 / mapping->total);
    if (mapping->shows_progress && percent != (mapping->painted - 1) * 100 / mapping->total) {
        char bar[BAR_LENGTH + 1] = "";
        memset(bar, '#', (size_t)(percent * BAR_LENGTH / 100));
        (void)fprintf(stderr, "\r[%-*s] %3d%%%s", BAR_LENGTH, bar, percent,
                      percent == 100 ? "\n" : "");
    }
}

static bool paint_chunk(void *context, const World *world, ChunkPos position, Error *error) {
    (void)error;
    Mapping *mapping = context;
    map_paint_chunk(&mapping->picture, position, world_chunk(world, position));
    mapping->painted++;
    show_progress(mapping);
    return true;
}

static void mark_villages(const Generator *generator, MapPicture *picture) {
    Villages villages = villages_in(generator, picture->area);
    ARRAY_EACH (i, &villages) {
        Column corner = area_of_chunk(villages.items[i].site).min;
        map_mark(picture, (Column){corner.x + WELL_OFFSET + 3, corner.z + WELL_OFFSET + 3});
    }
    villages_free(&villages);
}

static bool draw(const Setup *setup, const Flags *flags, ChunkArea area, FILE *file, Error *error) {
    Mapping mapping = {map_picture_create(&setup->content, area_of_chunks(area.low, area.high)),
                       isatty(STDERR_FILENO), 0, area_width(area) * area_depth(area)};
    MapPicture *picture = &mapping.picture;
    Walk walk = {.area = area, .need = NEED_CHUNK, .visit = paint_chunk, .context = &mapping};
    bool drawn = walk_chunks(setup, &walk, error);
    if (drawn && flags->mark_villages) {
        mark_villages(setup->generator, picture);
    }
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)picture->width,
                       .height = (png_uint_32)picture->depth,
                       .format = PNG_FORMAT_RGB};
    drawn = drawn && (png_image_write_to_stdio(&image, file, 0, picture->pixels, 0, NULL) ||
                      FAIL(error, "cannot write %s: %s", flags->out,
                           ferror(file) ? strerror(errno) : image.message));
    map_picture_free(picture);
    return drawn;
}

static bool write_map(const Setup *setup, const Flags *flags, ChunkArea area, Error *error) {
    FILE *file = fopen(flags->out, "wbe");
    if (file && !draw(setup, flags, area, file, error)) {
        (void)fclose(file);
        return false;
    }
    return (file && fclose(file) == 0) ||
           FAIL(error, "cannot write %s: %s", flags->out, strerror(errno));
}

static ExitStatus map_area(const Setup *setup, void *values) {
    const Flags *flags = values;
    ChunkArea area;
    Error error;
    if (!parse_chunk_area(flags->chunks, CHUNKS_MAX, &area, &error)) {
        return finish_with_error(EXIT_USAGE, &error);
    }
    if (MAX_OF(area_width(area), area_depth(area)) > SIDE_CHUNKS_MAX) {
        error_set(&error, "--chunks: a side is over this command's limit of %d chunks",
                  SIDE_CHUNKS_MAX);
        return finish_with_error(EXIT_USAGE, &error);
    }
    if (!write_map(setup, flags, area, &error)) {
        return finish_with_error(EXIT_FAILED, &error);
    }
    return finish_with_reply(reply_ok("{s:i,s:i}", "width", (int)area_width(area) * CHUNK_EDGE,
                                      "height", (int)area_depth(area) * CHUNK_EDGE));
}

ExitStatus run_map(int argc, char **argv) {
    Flags flags;
    CommandLine line = {
        "hamlet map (--seed SEED | --world DIR) --chunks X0,Z0,X1,Z1 --out FILE.png",
        "Draws the area from above with hill shading, a pixel a block, north up. A world's map\n"
        "shows what its players have built. At most 262,144 chunks, and 2048 a side.",
        "hamlet map --seed 7 --chunks -32,-32,31,31 --mark-villages --out map.png",
        {{options, &flags}},
    };
    return tool_run(&line, argc, argv, map_area);
}
