#include "client/play/draw/styled.h"

#include "base/numbers.h"
#include "base/text.h"

#define DOTS "..."

/* Of a luma from 0 to 255. */
enum { PAPER_INK_MAX = 84, DARK_INK_MIN = 150, BUTTON_INK_MIN = 185 };

HamletText styled_plain(const char *text) {
    HamletText plain = {0};
    text_print(plain.text, sizeof plain.text, "%s", text);
    return plain;
}

static HamletSpan span_at(const HamletText *text, int offset) {
    for (int i = text->span_count - 1; i >= 0; i--) {
        if (text->spans[i].start <= offset) {
            return text->spans[i];
        }
    }
    return (HamletSpan){.colour = HAMLET_NO_COLOUR};
}

/* Later scripts may join their letters, which so cannot grow wider. */
static int widening(const HamletText *text, int offset, uint32_t character) {
    return character < FIRST_RIGHT_TO_LEFT && text_advance(character) && span_at(text, offset).bold;
}

/* Fills in the row that starts there, and returns where the next one does. */
static int wrap_row(Styled *styled, int start, int width) {
    const char *text = styled->text->text, *end = text + start, *space = NULL;
    int used = 0, used_at_space = 0;
    while (*end && *end != '\n') {
        const char *next = end;
        uint32_t character = text_next_character(&next);
        int advance =
            text_advance(character) + widening(styled->text, (int)(end - text), character);
        if (character == ' ' && end > text + start) {
            space = end;
            used_at_space = used;
        }
        if (end > text + start && used + advance > width) {
            end = space ? space : end;
            used = space ? used_at_space : used;
            break;
        }
        used += advance;
        end = next;
    }
    styled->rows[styled->count].start = (int16_t)start;
    styled->rows[styled->count].end = (int16_t)(end - text);
    styled->rows[styled->count].width = (int16_t)used;
    return (int)(end - text) + (*end == '\n' || *end == ' ');
}

void styled_wrap(Styled *styled, const HamletText *text, int width, int rows_max) {
    styled->text = text;
    styled->count = styled->width = 0;
    styled->is_cut = false;
    for (int start = 0; text->text[start] && !styled->is_cut; styled->count++) {
        int next = wrap_row(styled, start, width);
        styled->is_cut = text->text[next] && styled->count + 1 >= MIN_OF(rows_max, STYLED_ROWS_MAX);
        if (styled->is_cut) {
            wrap_row(styled, start, width - text_width(DOTS));
            styled->rows[styled->count].width += (int16_t)text_width(DOTS);
        }
        styled->width = MAX_OF(styled->width, styled->rows[styled->count].width);
        start = next;
    }
}

int styled_width(const HamletText *text) {
    Styled styled;
    styled_wrap(&styled, text, INT16_MAX, STYLED_ROWS_MAX);
    return styled.width;
}

/* The same hue, darker for paper or paler for the dark. */
static Colour legible(int32_t rgb, Ground ground) {
    int luma = (77 * (rgb >> 16 & 255) + 150 * (rgb >> 8 & 255) + 29 * (rgb & 255)) >> 8;
    int least = ground == ON_BUTTON ? BUTTON_INK_MIN : DARK_INK_MIN;
    Colour colour = 0xFF;
    for (int shift = 0; shift < 24; shift += 8) {
        int value = rgb >> shift & 255;
        if (ground == ON_PAPER && luma > PAPER_INK_MAX) {
            value = value * PAPER_INK_MAX / luma;
        } else if (ground != ON_PAPER && luma < least) {
            value += (255 - value) * (least - luma) / (255 - luma);
        }
        colour |= (Colour)value << (shift + 8);
    }
    return colour;
}

static void lay_out_row(const Styled *styled, int row, TextOrder order, TextLine *line) {
    int start = styled->rows[row].start, wider = 0;
    char text[sizeof styled->text->text + sizeof DOTS];
    text_print(text, sizeof text, "%.*s%s", styled->rows[row].end - start,
               styled->text->text + start, styled->is_cut && row == styled->count - 1 ? DOTS : "");
    text_lay_out(line, text, order);
    for (PlacedGlyph *glyph = line->glyphs; glyph < line->glyphs + line->count; glyph++) {
        glyph->offset = MIN_OF(glyph->offset + start, styled->rows[row].end - 1);
        glyph->x += wider;
        wider += widening(styled->text, glyph->offset, glyph->character);
    }
}

typedef enum { LAYER_OUTLINE, LAYER_SHADOW, LAYER_LETTERS } Layer;

static void draw_layer(Canvas *canvas, const HamletText *text, const TextLine *line, float x,
                       float y, Pen pen, Layer layer) {
    int pixels = canvas->scale * (1 + pen.larger), thicker_pixels = (pixels + 1) / 2;
    double strength = CLAMP(1 - pen.faded, 0, 1);
    for (const PlacedGlyph *glyph = line->glyphs; glyph < line->glyphs + line->count; glyph++) {
        HamletSpan span = span_at(text, glyph->offset);
        Colour colour = span.colour < 0 ? pen.usual : legible(span.colour, pen.ground);
        /* Outlines lie on each other, and so must fade sooner. */
        colour = layer == LAYER_LETTERS
                     ? colour_faded(colour, strength)
                     : colour_faded(colour_times(colour, 0x303030FF),
                                    layer == LAYER_SHADOW ? strength : pow(strength, 4));
        /* Bold is a second stroke: in whole pixels, or for the finer letters a part of their own.
         */
        float thicker = glyph->character < GLYPH_UNKNOWN
                            ? (float)thicker_pixels / (float)canvas->scale
                            : 0.3F * (float)(1 + pen.larger);
        for (int stroke = 0; stroke <= !!span.bold; stroke++) {
            text_draw_glyph(canvas->batch, glyph, x + (float)stroke * thicker, y,
                            (float)(1 + pen.larger), layer == LAYER_SHADOW, colour);
        }
    }
}

void styled_draw_row(Canvas *canvas, const Styled *styled, int row, int x, int y, Pen pen) {
    static const int around[][2] = {{-1, -1}, {0, -1}, {1, -1}, {-1, 0},
                                    {1, 0},   {-1, 1}, {0, 1},  {1, 1}};
    TextLine line;
    lay_out_row(styled, row, pen.order, &line);
    for (size_t i = 0; pen.ground == ON_ANYTHING && i < COUNT_OF(around); i++) {
        draw_layer(canvas, styled->text, &line, (float)(x + around[i][0]),
                   (float)(y + around[i][1]), pen, LAYER_OUTLINE);
    }
    if (pen.ground == ON_DARK || pen.ground == ON_BUTTON) {
        draw_layer(canvas, styled->text, &line, (float)x, (float)y, pen, LAYER_SHADOW);
    }
    draw_layer(canvas, styled->text, &line, (float)x, (float)y, pen, LAYER_LETTERS);
}

static int draw_rows(Canvas *canvas, const Styled *styled, int x, int y, Pen pen, bool is_centred) {
    int size = 1 + pen.larger, pitch = size * LINE_HEIGHT;
    for (int row = 0; row < styled->count; row++, y += pitch) {
        if (y > -pitch && y < canvas->height) {
            styled_draw_row(canvas, styled, row,
                            x - is_centred * size * styled->rows[row].width / 2, y, pen);
        }
    }
    return styled->count * pitch;
}

int styled_draw(Canvas *canvas, const Styled *styled, int x, int y, Pen pen) {
    return draw_rows(canvas, styled, x, y, pen, false);
}

int styled_draw_centred(Canvas *canvas, const Styled *styled, int middle, int y, Pen pen) {
    return draw_rows(canvas, styled, middle, y, pen, true);
}
