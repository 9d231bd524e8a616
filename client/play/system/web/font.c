#include "client/play/system/font.h"

#include "base/memory.h"
#include "base/text.h"
#include "client/play/system/web/page.h"

enum { RETRY_MS = 10000 };

static FontPiece *pieces[CHARACTER_LIMIT / FONT_PIECE_CHARACTERS];
static double asked_ms[COUNT_OF(pieces)];

BitmapState bitmap_load(uint32_t character, Bitmap *bitmap) {
    static FontPiece come;
    uint32_t number = character / FONT_PIECE_CHARACTERS, at = character % FONT_PIECE_CHARACTERS;
    if (!pieces[number]) {
        char path[32];
        text_print(path, sizeof path, "font/%u.bin", number);
        int size = page_download(path, asked_ms[number], &come, sizeof come);
        if (size != sizeof come) {
            bool tries_again =
                size != DOWNLOAD_COMING && page_now_ms() > asked_ms[number] + RETRY_MS;
            asked_ms[number] = tries_again ? page_now_ms() : asked_ms[number];
            return BITMAP_COMING;
        }
        pieces[number] = memory_copy(&come, sizeof come);
    }
    *bitmap = pieces[number]->bitmaps[at];
    return pieces[number]->found[at] ? BITMAP_FOUND : BITMAP_ABSENT;
}
