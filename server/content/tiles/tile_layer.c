#include "server/content/tiles/tile_layer.h"

#include "base/numbers.h"
#include "base/text.h"

enum { PALETTE_MAX = 10, NOISE_LEVELS = 256 };

typedef struct {
    int count;
    Colour colours[PALETTE_MAX];
} Palette;

Colour colour_over(Colour top, Colour under) {
    int near = top.alpha * 255, far = under.alpha * (255 - top.alpha), both = near + far;
    if (far == 0) {
        return top;
    }
    return (Colour){(uint8_t)((top.red * near + under.red * far) / both),
                    (uint8_t)((top.green * near + under.green * far) / both),
                    (uint8_t)((top.blue * near + under.blue * far) / both), (uint8_t)(both / 255)};
}

static Colour read_plain_colour(Node node, bool may_be_named) {
    const char *text = node_text(node);
    size_t size = strlen(text);
    if (strcmp(text, "clear") == 0) {
        return (Colour){0};
    }
    if ((size != 6 && size != 8) || strspn(text, "0123456789abcdefABCDEF") != size) {
        node_fail(node, "wanted a colour as RRGGBB, RRGGBBAA or clear%s, got \"%.80s\"",
                  may_be_named ? ", or a name that this file defines" : "", text);
        return (Colour){0};
    }
    unsigned long value = strtoul(text, NULL, 16);
    value = size == 6 ? value << 8 | UINT8_MAX : value;
    return (Colour){(uint8_t)(value >> 24), (uint8_t)(value >> 16), (uint8_t)(value >> 8),
                    (uint8_t)value};
}

static uint8_t shaded(uint8_t channel, int64_t percent) {
    return (uint8_t)(channel + (percent < 0 ? channel : UINT8_MAX - channel) * percent / 100);
}

Colour colour_read(Node node, const ColourNames *names) {
    if (!names) {
        return read_plain_colour(node, false);
    }
    const char *text = node_text(node), *shade = text + strcspn(text, "+-");
    char *name = text_copy_part(text, (size_t)(shade - text));
    Node named = node_get(names->own, name);
    named = node_present(named) ? named : node_get(names->shared, name);
    free(name);
    if (!node_present(named)) {
        return read_plain_colour(node, true);
    }
    int64_t percent = 0;
    Error cause;
    if (*shade && !text_to_integer(shade + (*shade == '+'), -100, 100, &percent, &cause)) {
        node_fail(node, "after the colour's name: %s", cause.message);
    }
    Colour colour = read_plain_colour(named, false);
    return (Colour){shaded(colour.red, percent), shaded(colour.green, percent),
                    shaded(colour.blue, percent), colour.alpha};
}

static Palette read_palette(Node list, const ColourNames *names) {
    size_t count = node_item_count(list);
    if (count == 0 || count > PALETTE_MAX) {
        node_fail(list, "wanted a list of 1 to %d colours", PALETTE_MAX);
        return (Palette){1};
    }
    Palette palette = {(int)count};
    for (size_t i = 0; i < count; i++) {
        palette.colours[i] = colour_read(node_item(list, i), names);
    }
    return palette;
}

/* It repeats with the tile, so that tiles join. */
static int random_at(uint64_t seed, int x, int y) {
    return (int)(mix_bits(seed + (y % TILE_EDGE) * TILE_EDGE + x % TILE_EDGE) % NOISE_LEVELS);
}

/* Blends the random values at the corners of the blotch that the pixel lies in. */
static int blotch_at(uint64_t seed, const int32_t size[2], int x, int y) {
    int across = x % size[0], down = y % size[1], sum = 0;
    for (int corner = 0; corner < 4; corner++) {
        int right = corner & 1, lower = corner >> 1;
        sum += random_at(seed, x - across + right * size[0], y - down + lower * size[1]) *
               (right ? across : size[0] - across) * (lower ? down : size[1] - down);
    }
    return sum / (size[0] * size[1]);
}

static void paint_noise(Node layer, const ColourNames *names, uint64_t seed,
                        Colour pixels[TILE_PIXELS]) {
    static const char *const keys[] = {"noise", "blotch", "grain", NULL};
    node_allow_keys(layer, keys);
    Palette palette = read_palette(node_get(layer, "noise"), names);
    Node blotch = node_get(layer, "blotch"), grain = node_get(layer, "grain");
    int32_t size[2] = {1, 1};
    if (node_present(blotch)) {
        node_integers(blotch, 2, 1, TILE_EDGE, size);
        if (TILE_EDGE % size[0] || TILE_EDGE % size[1]) {
            node_fail(blotch, "wanted a width and a height of 1, 2, 4, 8 or 16");
        }
    }
    int percent = node_present(grain) ? (int)node_integer(grain, 0, 100) : 0;
    int levels[TILE_PIXELS], below[NOISE_LEVELS + 1] = {0};
    for (int at = 0; at < TILE_PIXELS; at++) {
        int x = at % TILE_EDGE, y = at / TILE_EDGE;
        levels[at] =
            (blotch_at(seed, size, x, y) * (100 - percent) + random_at(~seed, x, y) * percent) /
            100;
        below[levels[at] + 1]++;
    }
    for (int level = 1; level < NOISE_LEVELS; level++) {
        below[level] += below[level - 1];
    }
    /* By rank, so that each colour gets an equal share whatever the seed. */
    for (int at = 0; at < TILE_PIXELS; at++) {
        Colour colour = palette.colours[below[levels[at]] * palette.count / TILE_PIXELS];
        pixels[at] = colour_over(colour, pixels[at]);
    }
}

typedef struct {
    int width, height;
    Colour pixels[TILE_EDGE][TILE_EDGE];
} Pattern;

static bool read_pattern(Node rows, const Palette *palette, Pattern *pattern) {
    const char *row = node_text(rows);
    *pattern = (Pattern){.width = (int)strcspn(row, "\n")};
    do {
        int width = (int)strcspn(row, "\n"), y = pattern->height++;
        if (width == 0 || width > TILE_EDGE || width != pattern->width || y == TILE_EDGE) {
            node_fail_line(rows, y, "wanted 1 to %d rows of one length, from 1 to %d", TILE_EDGE,
                           TILE_EDGE);
            return false;
        }
        for (int x = 0; x < width; x++) {
            if (row[x] >= '0' && row[x] < '0' + palette->count) {
                pattern->pixels[y][x] = palette->colours[row[x] - '0'];
            } else if (row[x] != '.') {
                node_fail_line(rows, y, "pixel %d: wanted a dot, or a colour from 0 to %d", x + 1,
                               palette->count - 1);
                return false;
            }
        }
        row += width + (row[width] == '\n');
    } while (*row);
    return true;
}

static void paint_pixels(Node layer, const ColourNames *names, Colour pixels[TILE_PIXELS]) {
    static const char *const keys[] = {"pixels", "colours", "at", NULL};
    node_allow_keys(layer, keys);
    Palette palette = read_palette(node_require(layer, "colours"), names);
    Pattern pattern;
    if (!read_pattern(node_get(layer, "pixels"), &palette, &pattern)) {
        return;
    }
    Node at = node_get(layer, "at");
    int32_t corner[2] = {0, 0};
    if (node_present(at)) {
        node_integers(at, 2, 0, TILE_EDGE - 1, corner);
    }
    int width = node_present(at) ? pattern.width : TILE_EDGE;
    int height = node_present(at) ? pattern.height : TILE_EDGE;
    if (corner[0] + width > TILE_EDGE || corner[1] + height > TILE_EDGE) {
        node_fail(at, "from there, %d by %d pixels leave the tile", width, height);
        return;
    }
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            Colour *pixel = &pixels[(corner[1] + y) * TILE_EDGE + corner[0] + x];
            *pixel = colour_over(pattern.pixels[y % pattern.height][x % pattern.width], *pixel);
        }
    }
}

bool tile_layer_paint(Node layer, const ColourNames *names, uint64_t *seeds,
                      Colour pixels[TILE_PIXELS]) {
    if (node_present(node_get(layer, "noise"))) {
        paint_noise(layer, names, next_random(seeds), pixels);
    } else if (node_present(node_get(layer, "pixels"))) {
        paint_pixels(layer, names, pixels);
    } else {
        return false;
    }
    return true;
}

uint64_t seed_of_name(const char *name) {
    uint64_t seed = 0;
    for (const char *letter = name; *letter; letter++) {
        seed = mix_bits(seed + (uint8_t)*letter);
    }
    return seed;
}
