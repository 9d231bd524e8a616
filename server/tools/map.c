/* hamlet map: an area from above, as a PNG. It is written row by row, so memory does not grow with
 * its depth. */
#include <errno.h>
#include <inttypes.h>
#include <png.h>
#include <unistd.h>

#include "server/far/shading.h"
#include "server/tools/map_strips.h"
#include "server/tools/tool.h"
#include "server/tools/tools.h"
#include "server/worldgen/villages.h"

enum { PIXELS_MAX = 1 << 30, SIDE_MAX = 1 << 16, MARKED_CHUNKS_MAX = 1 << 26, BAR_LENGTH = 40 };

typedef struct {
    const char *chunks, *out;
    int level, mark_villages;
} Flags;

static const char *const scales[FAR_LEVEL_MAX + 2] = {"1",  "2",  "4",   "8",  "16",
                                                      "32", "64", "128", "256"};

static const Option options[] = {
    CHUNKS_OPTION(Flags, chunks),
    {"out", OPTION_TEXT, offsetof(Flags, out), "FILE.png", NULL, "Where to write",
     .required = true},
    {"scale", OPTION_CHOICE, offsetof(Flags, level), NULL, "1", "Blocks to a pixel's side",
     .choices = scales},
    {"mark-villages", OPTION_SWITCH, offsetof(Flags, mark_villages), NULL, "false",
     "Draw a ring round each village"},
    {0},
};

typedef struct {
    MapStrips strips; /* which have a sample more to the north and the west, for the shading */
    Area pixels;      /* counted in samples, from the world's origin */
    int32_t width, depth;
    ARRAY(Column) rings; /* their middles, likewise */
    FarSample *north;
    MapPixel *row;
    Error *error;
} Mapping;

/* The bar is a courtesy, so a failure to show it is not one of the map. */
static void show_progress(int32_t done, int32_t total) {
    int percent = done * 100 / total;
    if (percent != (done - 1) * 100 / total && isatty(STDERR_FILENO)) {
        char bar[BAR_LENGTH + 1] = "";
        memset(bar, '#', (size_t)(percent * BAR_LENGTH / 100));
        (void)fprintf(stderr, "\r[%-*s] %3d%%%s", BAR_LENGTH, bar, percent,
                      percent == 100 ? "\n" : "");
    }
}

static void find_villages(Mapping *mapping, Area area) {
    const Generator *generator = mapping->strips.setup->generator;
    Villages villages = villages_in(generator, area);
    ARRAY_EACH (i, &villages) {
        GridPos at =
            grid_containing(village_middle(&villages.items[i]), 1 << mapping->strips.level);
        ARRAY_PUSH(&mapping->rings, (Column){at.x, at.z});
    }
    villages_free(&villages);
}

/* A ring is about as wide as a village, but never too small to see. */
static void draw_rings(const Mapping *mapping, int32_t z, MapPixel *row) {
    const MapPixel red = {225, 30, 40}, white = {255, 255, 255};
    int level = mapping->strips.level;
    int64_t stroke = 1 + (MIN_OF(MAX_OF(mapping->width, mapping->depth) / 1024, 8) >> level);
    int64_t radius = (60 >> level) + 4 * stroke, inner = radius - 2 * stroke,
            outer = radius + 2 * stroke;
    Area line = {{mapping->pixels.min.x, z}, {mapping->pixels.max.x, z}};
    ARRAY_EACH (i, &mapping->rings) {
        Area part = area_shared(area_around(mapping->rings.items[i], (int32_t)outer), line);
        EACH_BETWEEN (Column, pixel, part.min, part.max) {
            int64_t distance = distance_squared(pixel, mapping->rings.items[i]);
            if (distance >= inner * inner && distance < outer * outer) {
                bool middle = distance >= (radius - stroke) * (radius - stroke) &&
                              distance < (radius + stroke) * (radius + stroke);
                row[pixel.x - line.min.x] = middle ? red : white;
            }
        }
    }
}

static bool write_rows(Mapping *mapping, png_structp png) {
    MapStrips *strips = &mapping->strips;
    int32_t width = map_strips_width(strips);
    for (int32_t z = strips->samples.first.z; z <= strips->samples.last.z; z++) {
        const FarSample *samples = map_strips_row(strips, z, mapping->error);
        if (!samples) {
            return false;
        }
        if (z >= mapping->pixels.min.z) {
            shade_row(&strips->setup->content, strips->level, samples, mapping->north, false, width,
                      mapping->row);
            draw_rings(mapping, z, mapping->row + 1);
            png_write_row(png, (png_const_bytep)(mapping->row + 1));
            show_progress(z - mapping->pixels.min.z + 1, mapping->depth);
        }
        memcpy(mapping->north, samples, (size_t)width * sizeof *samples);
    }
    png_write_end(png, NULL);
    return true;
}

static void on_png_error(png_structp png, const char *message) {
    (void)message; /* only writing can fail, and errno says why */
    png_longjmp(png, 1);
}

static bool write_png(Mapping *mapping, png_structp png, png_infop info, const char *path) {
    if (setjmp(png_jmpbuf(png))) {
        return FAIL(mapping->error, "cannot write %s: %s", path, strerror(errno));
    }
    png_set_IHDR(png, info, (png_uint_32)mapping->width, (png_uint_32)mapping->depth, 8,
                 PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
                 PNG_FILTER_TYPE_DEFAULT);
    png_set_filter(png, 0,
                   PNG_FILTER_NONE); /* a map has few colours, which filters would multiply */
    png_set_compression_level(png, 4);
    png_write_info(png, info);
    return write_rows(mapping, png);
}

static bool write_map(Mapping *mapping, const char *path) {
    FILE *file = fopen(path, "wbe");
    if (!file) {
        return FAIL(mapping->error, "cannot write %s: %s", path, strerror(errno));
    }
    png_structp png =
        memory_checked(png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, on_png_error, NULL));
    png_infop info = memory_checked(png_create_info_struct(png));
    png_init_io(png, file);
    bool written = write_png(mapping, png, info, path);
    png_destroy_write_struct(&png, &info);
    bool closed = fclose(file) == 0;
    return written &&
           (closed || FAIL(mapping->error, "cannot write %s: %s", path, strerror(errno)));
}

static bool check_size(const Mapping *mapping, const Flags *flags, ChunkRect area) {
    if (MAX_OF(mapping->width, mapping->depth) > SIDE_MAX ||
        (int64_t)mapping->width * mapping->depth > PIXELS_MAX) {
        return FAIL(mapping->error,
                    "--chunks: %d by %d pixels are over this command's limit of %d, and %d a side; "
                    "give a larger --scale",
                    mapping->width, mapping->depth, PIXELS_MAX, SIDE_MAX);
    }
    return !flags->mark_villages || area_width(area) * area_depth(area) <= MARKED_CHUNKS_MAX ||
           FAIL(mapping->error, "--mark-villages: %" PRId64 " chunks are over its limit of %d",
                area_width(area) * area_depth(area), MARKED_CHUNKS_MAX);
}

static ExitStatus map_area(const Setup *setup, void *values) {
    const Flags *flags = values;
    ChunkRect chunks;
    Error error;
    if (!parse_chunk_area(flags->chunks, INT64_MAX, &chunks, &error)) {
        return finish_with_error(EXIT_USAGE, &error);
    }
    Area area = area_of_chunks(chunks.low, chunks.high);
    Grid grid = grid_over(area, 1 << flags->level);
    Mapping mapping = {{setup, flags->level, {{grid.first.x - 1, grid.first.z - 1}, grid.last}},
                       {{grid.first.x, grid.first.z}, {grid.last.x, grid.last.z}},
                       grid.last.x - grid.first.x + 1,
                       grid.last.z - grid.first.z + 1,
                       .error = &error};
    if (!check_size(&mapping, flags, chunks)) {
        return finish_with_error(EXIT_USAGE, &error);
    }
    if (flags->mark_villages) {
        find_villages(&mapping, area);
    }
    mapping.north = memory_zeroed((size_t)mapping.width + 1, sizeof *mapping.north);
    mapping.row = memory_zeroed((size_t)mapping.width + 1, sizeof *mapping.row);
    bool written = write_map(&mapping, flags->out);
    map_strips_free(&mapping.strips);
    ARRAY_FREE(&mapping.rings);
    free(mapping.north);
    free(mapping.row);
    return written ? finish_with_reply(
                         reply_ok("{s:i,s:i}", "width", mapping.width, "height", mapping.depth))
                   : finish_with_error(EXIT_FAILED, &error);
}

ExitStatus run_map(int argc, char **argv) {
    Flags flags;
    CommandLine line = {
        "hamlet map (--seed SEED | --world DIR) --chunks X0,Z0,X1,Z1 --out FILE.png",
        "Draws the area from above with hill shading, north up. A world's map shows what its\n"
        "players have built. At most 65,536 pixels a side, and 2^30 in all.",
        "hamlet map --seed 7 --chunks -512,-512,511,511 --scale 8 --mark-villages --out map.png",
        {{options, &flags}},
    };
    return tool_run(&line, argc, argv, map_area);
}
