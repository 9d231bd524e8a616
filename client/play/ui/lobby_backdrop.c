/* The picture behind the screens outside a world: a village from the side, in blocks. */
#include <math.h>

#include "client/play/ui/lobby_parts.h"

enum { BLOCK = 4, GROUND_HEIGHT = BLOCK + 2, PLOT_WIDTH = 13 * BLOCK, SKY_BANDS = 24 };

/* Each letter is a block, and each picture stands on its last row. */
static const char cottage[] =
    "      c  |   rrrc  |  rRRRr  | rRwwwRr |rRwwwwwRr| lwdwywl | lwdwwwl ";
static const char tree[] = "  ggg  | gGggg |gggggGg| gGggg |   l   |   l   ";
static const char spruce[] = "   G   |  GGG  |  gGG  | GGGgG |GGgGGGG|   l   ";
static const char field[] = "y y y  r|yyyyy  g";

static Colour colour_of_block(char letter) {
    static const Colour colours[128] = {['c'] = 0x8C8880FF, ['r'] = 0xCF553AFF, ['R'] = 0x9E3D2AFF,
                                        ['w'] = 0xF0E4C8FF, ['l'] = 0x6B4A2CFF, ['d'] = 0x8A5A30FF,
                                        ['y'] = 0xF4CB55FF, ['g'] = 0x4E9A3AFF, ['G'] = 0x36782FFF};
    return colours[(int)letter];
}

static void draw_blocks(Canvas *canvas, int x, int ground, const char *picture) {
    int width = (int)strcspn(picture, "|") + 1, rows = (int)strlen(picture) / width + 1;
    for (int i = 0; picture[i]; i++) {
        if (colour_of_block(picture[i])) {
            canvas_fill(
                canvas,
                (Rect){x + i % width * BLOCK, ground - (rows - i / width) * BLOCK, BLOCK, BLOCK},
                colour_of_block(picture[i]));
        }
    }
}

static void draw_sky(Canvas *canvas, uint64_t now_ms) {
    int band = canvas->height / SKY_BANDS + 1, lap = canvas->width + 80;
    for (int i = 0; i < SKY_BANDS; i++) {
        canvas_fill(canvas, (Rect){0, i * band, canvas->width + 1, band},
                    0x4686D8FFU + (Colour)i * 0x06040100U);
    }
    canvas_fill(canvas, (Rect){canvas->width - 46, 6, 26, 26}, 0xFFF2B040);
    canvas_fill(canvas, (Rect){canvas->width - 42, 10, 18, 18}, 0xFFF2B0FF);
    for (int i = 0, y = 10; y < canvas->height - 90; i++, y += 37) {
        uint64_t chance = mix_bits((uint64_t)i + 3);
        int x = (int)((chance % 1000 + now_ms / (400 + chance % 300)) % (uint64_t)lap) - 70;
        int width = 36 + (int)(chance >> 20 & 3) * 8;
        canvas_fill(canvas, (Rect){x + 8, y - BLOCK, width / 2, BLOCK}, 0xFFFFFF48);
        canvas_fill(canvas, (Rect){x, y, width, 2 * BLOCK}, 0xFFFFFF48);
    }
}

static void draw_hills(Canvas *canvas, int ground, double height, Colour colour) {
    for (int x = 0; x <= canvas->width; x += 2 * BLOCK) {
        double wave = 0.7 + 0.22 * sin(x / (height * 0.7) + height) + 0.1 * sin(x / 17.0 + height);
        int top = (int)(height * wave / BLOCK) * BLOCK;
        canvas_fill(canvas, (Rect){x, ground - top, 2 * BLOCK, top}, colour);
    }
}

static void draw_ground(Canvas *canvas, int ground) {
    for (int x = 0; x <= canvas->width; x += BLOCK) {
        for (int y = 0; y <= GROUND_HEIGHT; y += BLOCK) {
            Colour shade = (Colour)(mix_bits((uint64_t)x << 8 | (uint64_t)y) % 3) * 0x08080400U;
            canvas_fill(canvas, (Rect){x, ground + y, BLOCK, BLOCK},
                        (y ? 0x855C3AFFU : 0x68B044FFU) - shade);
        }
    }
}

void backdrop_draw(Canvas *canvas, uint64_t now_ms) {
    static const char *const plots[] = {tree, cottage, field, cottage, spruce, cottage, tree};
    int ground = canvas->height - GROUND_HEIGHT;
    draw_sky(canvas, now_ms);
    draw_hills(canvas, ground, canvas->height * 0.42, 0x9CC4D4FF);
    draw_hills(canvas, ground, canvas->height * 0.22, 0x8CBE8CFF);
    draw_ground(canvas, ground);
    for (int i = 0; i * PLOT_WIDTH < canvas->width; i++) {
        draw_blocks(canvas, BLOCK * (1 + i % 3) + i * PLOT_WIDTH, ground,
                    plots[(size_t)i % COUNT_OF(plots)]);
    }
}
