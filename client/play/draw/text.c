#include "client/play/draw/text.h"

#include <fribidi.h>

#include "base/numbers.h"
#include "base/text.h"
#include "client/play/draw/textures.h"

/* A bitmap is as high as a line, and shares the baseline of the built-in font. */
#define BITMAP_PIXEL ((float)LINE_HEIGHT / BITMAP_EDGE)
#define BITMAP_TOP (GLYPH_HEIGHT - 1 - BITMAP_BASELINE * BITMAP_PIXEL)

typedef struct {
    enum { UNTRIED, INVISIBLE, BUILT_IN, LOADED } __attribute__((packed)) source;
    int8_t advance;
    int8_t left; /* of a bitmap, in its own pixels */
} Glyph;

/* Joiners, direction marks, variation selectors and tags, for which the font has labelled boxes. */
static bool is_invisible(uint32_t character) {
    static const uint32_t ranges[][2] = {{0xAD, 0xAD},     {0x34F, 0x34F},   {0x61C, 0x61C},
                                         {0x180B, 0x180F}, {0x200B, 0x200F}, {0x2060, 0x206F},
                                         {0xFE00, 0xFE0F}, {0xFEFF, 0xFEFF}, {0xE0000, 0xE0FFF}};
    for (size_t i = 0; i < COUNT_OF(ranges); i++) {
        if (character >= ranges[i][0] && character <= ranges[i][1]) {
            return true;
        }
    }
    return false;
}

static int built_in_glyph(uint32_t character) {
    return character >= GLYPH_FIRST && character < GLYPH_UNKNOWN ? (int)character : GLYPH_UNKNOWN;
}

static Glyph load_glyph(uint32_t character) {
    Bitmap bitmap;
    if (is_invisible(character)) {
        return (Glyph){INVISIBLE};
    }
    BitmapState state = character > GLYPH_UNKNOWN && character < CHARACTER_LIMIT
                            ? bitmap_load(character, &bitmap)
                            : BITMAP_ABSENT;
    if (state == BITMAP_COMING) {
        return (Glyph){UNTRIED, LINE_HEIGHT / 2};
    }
    if (state == BITMAP_ABSENT) {
        return (Glyph){BUILT_IN, (int8_t)(glyph_width(built_in_glyph(character)) + 1)};
    }
    /* The font's narrow letters are thinner than the built-in ones beside them. */
    for (int row = 0; character < FIRST_RIGHT_TO_LEFT && row < BITMAP_EDGE; row++) {
        uint16_t ink = bitmap.rows[row];
        bitmap.rows[row] |= (uint16_t)(ink << 1 & ~(ink >> 1)); /* without closing a gap */
    }
    textures_put_bitmap(character, &bitmap);
    return (Glyph){LOADED, (int8_t)(bitmap.advance * LINE_HEIGHT / BITMAP_EDGE), bitmap.left};
}

static Glyph glyph_of(uint32_t character) {
    static Glyph known[CHARACTER_LIMIT];
    if (character < CHARACTER_LIMIT && known[character].source == UNTRIED) {
        known[character] = load_glyph(character);
    }
    return character < CHARACTER_LIMIT ? known[character] : load_glyph(character);
}

uint32_t text_next_character(const char **text) {
    uint32_t lead = (uint8_t) * (*text)++;
    int missing = lead < 0xC0 ? 0 : lead < 0xE0 ? 1 : lead < 0xF0 ? 2 : 3;
    uint32_t character = missing ? lead & 0x3FU >> missing : lead;
    for (; (**text & 0xC0) == 0x80; missing--) {
        character = character << 6 | (*(*text)++ & 0x3F);
    }
    return missing ? GLYPH_UNKNOWN : character;
}

void text_lay_out(TextLine *line, const char *text, TextOrder order) {
    FriBidiChar typed[LINE_GLYPHS_MAX], shown[LINE_GLYPHS_MAX];
    FriBidiStrIndex sources[LINE_GLYPHS_MAX];
    FriBidiLevel levels[LINE_GLYPHS_MAX];
    int offsets[LINE_GLYPHS_MAX], count = 0;
    bool may_turn = false;
    for (const char *at = text; *at && *at != '\n' && count < LINE_GLYPHS_MAX; count++) {
        offsets[count] = (int)(at - text);
        typed[count] = text_next_character(&at);
        may_turn |= typed[count] >= FIRST_RIGHT_TO_LEFT;
    }
    /* This also gives Arabic letters their joined forms. */
    FriBidiParType direction = order == FROM_THE_LEFT ? FRIBIDI_PAR_LTR : FRIBIDI_PAR_ON;
    bool is_ordered =
        may_turn && fribidi_log2vis(typed, count, &direction, shown, NULL, sources, levels);
    line->count = count;
    line->width = 0;
    for (int i = 0; i < count; i++) {
        uint32_t character = is_ordered ? shown[i] : typed[i];
        int source = is_ordered ? sources[i] : i;
        line->glyphs[i] = (PlacedGlyph){character, line->width, glyph_of(character).advance,
                                        offsets[source], is_ordered && levels[source] % 2};
        line->width += line->glyphs[i].advance;
    }
}

int text_cursor_x(const TextLine *line, int offset) {
    const PlacedGlyph *before = NULL;
    for (const PlacedGlyph *glyph = line->glyphs; glyph < line->glyphs + line->count; glyph++) {
        if (glyph->offset < offset && (!before || glyph->offset > before->offset)) {
            before = glyph;
        }
    }
    if (before) {
        return before->x + (before->is_right_to_left ? 0 : before->advance);
    }
    return line->count && line->glyphs[line->count - 1].offset == 0 &&
                   line->glyphs[line->count - 1].is_right_to_left
               ? line->width
               : 0;
}

/* Moved right and down by `shift` of the glyph's own pixels. */
static Panel panel_of(const PlacedGlyph *placed, float x, float y, float size, float shift) {
    Glyph glyph = glyph_of(placed->character);
    bool is_loaded = glyph.source == LOADED;
    float pixel = size * (is_loaded ? BITMAP_PIXEL : 1);
    const float margin = 1, across = is_loaded ? BITMAP_EDGE : BITMAP_EDGE / 2;
    x += size * (float)placed->x + pixel * ((float)glyph.left + shift);
    y += size * (is_loaded ? BITMAP_TOP : 0) + pixel * shift;
    Panel panel = {.tile = is_loaded ? bitmap_tile(placed->character)
                                     : art_tile(built_in_glyph(placed->character)),
                   .shade = 1};
    for (int corner = 0; corner < 4; corner++) {
        float u = corner & 1 ? across + margin : -margin,
              v = corner & 2 ? across + margin : -margin;
        glm_vec3_copy((vec3){x + u * pixel, y + v * pixel}, panel.corners[corner]);
        glm_vec2_copy((vec2){u / BITMAP_EDGE, v / BITMAP_EDGE}, panel.uvs[corner]);
    }
    return panel;
}

void text_draw(Batch *batch, const TextLine *line, float x, float y, float size, mat4 transform,
               Colour colour) {
    for (int shift = colour & 0x80808000 ? 1 : 0; shift >= 0; shift--) {
        for (const PlacedGlyph *glyph = line->glyphs; glyph < line->glyphs + line->count; glyph++) {
            if (glyph_of(glyph->character).source >= BUILT_IN) {
                Panel panel = panel_of(glyph, x, y, size, (float)shift);
                batch_add(batch, &panel, transform,
                          shift ? colour_times(colour, 0x383838FF) : colour);
            }
        }
    }
}

void text_draw_glyph(Batch *batch, const PlacedGlyph *glyph, float x, float y, float size,
                     float shift, Colour colour) {
    if (glyph_of(glyph->character).source >= BUILT_IN) {
        Panel panel = panel_of(glyph, x, y, size, shift);
        batch_add(batch, &panel, NULL, colour);
    }
}

int text_advance(uint32_t character) {
    return glyph_of(character).advance;
}

int text_width(const char *text) {
    TextLine line;
    text_lay_out(&line, text, FROM_THE_LEFT);
    return line.width;
}

void text_wrap(Wrapped *wrapped, const char *text, int width) {
    for (wrapped->count = 0; *text && wrapped->count < WRAPPED_LINES_MAX; wrapped->count++) {
        const char *end = text, *after_space = NULL;
        for (int used = 0; *end && *end != '\n';) {
            const char *next = end;
            used += glyph_of(text_next_character(&next)).advance;
            if (end > text && (used > width || next - text > WRAPPED_BYTES_MAX)) {
                end = after_space ? after_space : end;
                break;
            }
            after_space = *end == ' ' ? next : after_space;
            end = next;
        }
        text_print(wrapped->lines[wrapped->count], WRAPPED_BYTES_MAX + 1, "%.*s", (int)(end - text),
                   text);
        text = end + (*end == '\n');
    }
}
