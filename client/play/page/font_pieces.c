/* Writes the font's pieces for the browser into the current folder. */
#include <stdio.h>

#include "client/play/system/font.h"

int main(void) {
    Bitmap probe;
    if (bitmap_load('A', &probe) != BITMAP_FOUND) {
        return 1; /* it has said why */
    }
    for (uint32_t number = 0; number < CHARACTER_LIMIT / FONT_PIECE_CHARACTERS; number++) {
        FontPiece piece = {0};
        for (uint32_t i = 0; i < FONT_PIECE_CHARACTERS; i++) {
            piece.found[i] =
                bitmap_load(number * FONT_PIECE_CHARACTERS + i, &piece.bitmaps[i]) == BITMAP_FOUND;
        }
        char name[32];
        (void)snprintf(name, sizeof name, "%u.bin", number);
        FILE *file = fopen(name, "wb");
        if (!file || fwrite(&piece, sizeof piece, 1, file) != 1 || fclose(file) != 0) {
            perror(name);
            return 1;
        }
    }
    return 0;
}
