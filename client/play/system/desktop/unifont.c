/* Reads glyphs from GNU Unifont, whose outlines are squares on a grid of 16 to the em. */
#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <stb_truetype.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "client/play/system/font.h"

/* One for each plane. A file is mapped when it is first needed, and stays so. */
static struct Font {
    const char *path;
    bool is_tried, is_open;
    stbtt_fontinfo info;
} fonts[CHARACTER_LIMIT >> 16] = {{FONT_DIR "/unifont.otf"}, {FONT_DIR "/unifont_upper.otf"}};

static bool open_font(struct Font *font) {
    int file = open(font->path, O_RDONLY | O_CLOEXEC);
    struct stat about;
    const uint8_t *bytes = file >= 0 && fstat(file, &about) == 0
                               ? mmap(NULL, (size_t)about.st_size, PROT_READ, MAP_PRIVATE, file, 0)
                               : MAP_FAILED;
    const char *trouble =
        bytes == MAP_FAILED ? strerror(errno)
        : stbtt_GetFontOffsetForIndex(bytes, 0) != 0 || !stbtt_InitFont(&font->info, bytes, 0)
            ? "it is no font"
            : NULL;
    if (trouble) {
        (void)fprintf(stderr, "hamlet-play: cannot read %s: %s; install fonts-unifont\n",
                      font->path, trouble);
    }
    if (file >= 0) {
        (void)close(file); /* nothing was written */
    }
    return !trouble;
}

BitmapState bitmap_load(uint32_t character, Bitmap *bitmap) {
    struct Font *font = &fonts[character >> 16];
    font->is_open = font->is_tried ? font->is_open : open_font(font);
    font->is_tried = true;
    int glyph = font->is_open ? stbtt_FindGlyphIndex(&font->info, (int)character) : 0;
    if (!glyph) {
        return BITMAP_ABSENT;
    }
    float scale = stbtt_ScaleForMappingEmToPixels(&font->info, BITMAP_EDGE);
    int advance, width = 0, height = 0, left = 0, top = 0;
    stbtt_GetGlyphHMetrics(&font->info, glyph, &advance, NULL);
    uint8_t *pixels =
        stbtt_GetGlyphBitmap(&font->info, scale, scale, glyph, &width, &height, &left, &top);
    *bitmap = (Bitmap){.left = (int8_t)left, .advance = (uint8_t)lroundf((float)advance * scale)};
    for (int i = 0; pixels && i < width * height; i++) {
        int x = i % width, y = i / width + top + BITMAP_BASELINE;
        if (pixels[i] >= 128 && x < BITMAP_EDGE && y >= 0 && y < BITMAP_EDGE) {
            bitmap->rows[y] |= (uint16_t)(1U << x);
        }
    }
    stbtt_FreeBitmap(pixels, NULL);
    return BITMAP_FOUND;
}
