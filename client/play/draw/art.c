#include "client/play/draw/art.h"

#include "base/numbers.h"

/* These are drawn at twice their size. */
static const char *const heads[8] = {
    "00000000|00000000|00100010", "01001010|00100100|01000100", "02222220|00001022|00010001",
    "22222222|01000222|10000100", "24522542|00023222|00100000", "22233222|00223222|00001001",
    "22666622|02222222|01000010", "32222223|33222223|00010000",
};
static const Colour head_colours[] = {0x4A3020FF, 0x5C3D28FF, 0xDDA982FF, 0xC48F6AFF,
                                      0xF4F4F0FF, 0x35607AFF, 0xA3634FFF};

static const char *const symbols[16] = {
    "................|................", ".......1........|................",
    ".......11.......|.........3......", "......111.......|.........33.....",
    "......1111..1...|.........333....", "...1.11111..1...|.........3333...",
    "...1.112111.11..|33333333333333..", "..111122211111..|333333333333333.",
    "..111222211111..|333333333333333.", "..112223222111..|33333333333333..",
    "..112233322211..|.........3333...", "..112333332211..|.........333....",
    "...1223333221...|.........33.....", "....12233221....|.........3......",
    "......1111......|................", "................|................",
};
static const Colour symbol_colours[] = {0, 0xE0521CFF, 0xFFB02EFF, WHITE};

/* The stage at which each pixel breaks. */
static const char *const cracks[16] = {
    "..7......6....7.", "...6.....5...6..", "7...5...4...5...", ".66..4..3..4..7.",
    "...5.33.2.3..6..", "7......2.2..5...", ".6...7.1.1.4....", "..54....0.1.23..",
    "....3210.0....45", "..6.....0.1.6...", ".7..5..1...2..7.", "...4.32..5.3....",
    "..5...3...6.45..", ".6.....4..7...6.", "7...76.5.......7", "........67......",
};

Colour art_pixel(int art, int x, int y) {
    if (art >= GLYPH_FIRST) {
        return glyph_has_pixel(art, x, y) ? WHITE : 0;
    }
    if (art >= ART_CRACKS) {
        return cracks[y][x] != '.' && cracks[y][x] - '0' <= art - ART_CRACKS ? 0x101010B8 : 0;
    }
    if (art >= ART_FLAME) {
        char pixel = symbols[y][(art - ART_FLAME) * 17 + x];
        return pixel == '.' ? 0 : symbol_colours[pixel - '0'];
    }
    if (art >= ART_FACE) {
        return head_colours[heads[y / 2][(art - ART_FACE) * 9 + x / 2] - '0'];
    }
    int thread = y / 2 * 8 + x / 4 + 1;
    Colour darker = art == ART_CLOTH ? (Colour)mix_bits((uint64_t)thread) % 24 : 0;
    return WHITE - darker * 0x01010100;
}
