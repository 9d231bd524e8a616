#include "client/play/draw/textures.h"

#include <stb_image_write.h>
#include <string.h>

#include "base/memory.h"
#include "client/play/draw/shader.h"

enum { EDGE = HAMLET_TILE_PIXELS, TILE_PIXELS = EDGE * EDGE, BITMAPS_ACROSS = 128 };

typedef uint8_t Tile[TILE_PIXELS][4];

void textures_bind_array(int unit) {
    GLint bound = 0;
    glActiveTexture(GL_TEXTURE0 + unit);
    glGetIntegerv(GL_TEXTURE_BINDING_2D_ARRAY, &bound);
    glDeleteTextures(1, &(GLuint){(GLuint)bound});
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D_ARRAY, texture);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_NEAREST_MIPMAP_LINEAR);
}

static void make_room_for_bitmaps(void) {
    GLuint texture;
    glGenTextures(1, &texture);
    glActiveTexture(GL_TEXTURE0 + UNIT_BITMAPS);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R16UI, BITMAPS_ACROSS * BITMAP_EDGE,
                 CHARACTER_LIMIT / BITMAPS_ACROSS, 0, GL_RED_INTEGER, GL_UNSIGNED_SHORT, NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
}

void textures_put_bitmap(uint32_t character, const Bitmap *bitmap) {
    glActiveTexture(GL_TEXTURE0 + UNIT_BITMAPS);
    glTexSubImage2D(GL_TEXTURE_2D, 0, (GLint)(character % BITMAPS_ACROSS * BITMAP_EDGE),
                    (GLint)(character / BITMAPS_ACROSS), BITMAP_EDGE, 1, GL_RED_INTEGER,
                    GL_UNSIGNED_SHORT, bitmap->rows);
}

void textures_load_art(void) {
    make_room_for_bitmaps();
    Tile *tiles = memory_zeroed(ART_COUNT, sizeof(Tile));
    for (int art = 0; art < ART_COUNT; art++) {
        for (int i = 0; i < TILE_PIXELS; i++) {
            Colour colour = art_pixel(art, i % EDGE, i / EDGE);
            for (int channel = 0; channel < 4; channel++) {
                tiles[art][i][channel] = (uint8_t)(colour >> (24 - 8 * channel));
            }
        }
    }
    textures_bind_array(UNIT_ART);
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_RGBA8, EDGE, EDGE, ART_COUNT, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, tiles);
    glGenerateMipmap(GL_TEXTURE_2D_ARRAY);
    free(tiles);
}

static void append_to_file(void *file, void *data, int size) {
    memcpy(buffer_extend(file, (size_t)size), data, (size_t)size);
}

Buffer screenshot_take(int width, int height) {
    size_t count = (size_t)width * (size_t)height;
    uint8_t *pixels = memory_zeroed(count, 4);
    glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    for (size_t i = 0; i < count; i++) {
        memmove(pixels + 3 * i, pixels + 4 * i, 3);
    }
    Buffer file = {0};
    stbi_flip_vertically_on_write(1);
    (void)stbi_write_png_to_func(append_to_file, &file, width, height, 3, pixels, 0);
    memory_checked(file.data); /* it fails only for want of memory */
    free(pixels);
    return file;
}
