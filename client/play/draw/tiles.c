#include "client/play/draw/tiles.h"

#include <stb_image.h>
#include <string.h>

#include "base/memory.h"
#include "base/numbers.h"
#include "client/play/draw/shader.h"
#include "client/play/draw/textures.h"

/* Of all tiles together: 85 MiB with their mipmaps. Where they would have more, all are halved. */
enum { TEXTURE_PIXELS_MAX = 16 << 20, PICTURES_A_FRAME = 8 };

typedef struct {
    int edge;
    uint8_t pixels[HAMLET_PICTURE_PIXELS_MAX * HAMLET_PICTURE_PIXELS_MAX][4];
} Square;

/* Clear pixels take the mean colour of the rest, or they would darken the tile from afar. */
static void fill_clear_pixels(Square *square) {
    for (int channel = 0; channel < 3; channel++) {
        int sum = 0, count = 0;
        for (int i = 0; i < square->edge * square->edge; i++) {
            sum += square->pixels[i][3] ? square->pixels[i][channel] : 0;
            count += square->pixels[i][3] != 0;
        }
        for (int i = 0; i < square->edge * square->edge && count; i++) {
            if (!square->pixels[i][3]) {
                square->pixels[i][channel] = (uint8_t)(sum / count);
            }
        }
    }
}

static void halve(Square *square) {
    int wide = square->edge, edge = square->edge /= 2;
    for (int i = 0; i < edge * edge; i++) {
        uint8_t(*from)[4] = &square->pixels[i / edge * 2 * wide + i % edge * 2];
        for (int channel = 0; channel < 4; channel++) {
            int sum =
                from[0][channel] + from[1][channel] + from[wide][channel] + from[wide + 1][channel];
            square->pixels[i][channel] = (uint8_t)((sum + 2) / 4);
        }
    }
}

/* From the end, so that no pixel is overwritten before it is read. */
static void redouble(Square *square) {
    int narrow = square->edge, edge = square->edge *= 2;
    for (int y = edge - 1; y >= 0; y--) {
        for (int x = edge - 1; x >= 0; x--) {
            memmove(square->pixels[y * edge + x], square->pixels[y / 2 * narrow + x / 2], 4);
        }
    }
}

static int level_of(const TileTexture *texture, int edge) {
    int level = 0;
    while (texture->edge >> level > edge) {
        level++;
    }
    return level;
}

/* At every level, since glGenerateMipmap would do all the tiles again. It uses up the square. */
static void put_tile(TileTexture *texture, int tile, Square *square) {
    fill_clear_pixels(square);
    while (square->edge < texture->edge) {
        redouble(square);
    }
    for (; square->edge; halve(square)) {
        if (square->edge <= texture->edge) {
            glTexSubImage3D(GL_TEXTURE_2D_ARRAY, level_of(texture, square->edge), 0, 0, tile,
                            square->edge, square->edge, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                            square->pixels);
        }
    }
    memcpy(texture->means[tile], square->pixels[0], sizeof texture->means[tile]);
}

static void put_atlas(TileTexture *texture, const uint8_t *pixels, int count) {
    textures_bind_array(UNIT_TILES);
    for (int edge = texture->edge; edge; edge /= 2) {
        glTexImage3D(GL_TEXTURE_2D_ARRAY, level_of(texture, edge), GL_RGBA8, edge, edge, count, 0,
                     GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    }
    const size_t line = (size_t)HAMLET_TILE_PIXELS * 4;
    Square *square = NEW(Square);
    for (int tile = 0; tile < count; tile++) {
        square->edge = HAMLET_TILE_PIXELS;
        for (int y = 0; y < HAMLET_TILE_PIXELS; y++) {
            size_t row = tile / HAMLET_ATLAS_COLUMNS * HAMLET_TILE_PIXELS + y;
            memcpy((uint8_t *)square->pixels + y * line,
                   pixels + (row * HAMLET_ATLAS_COLUMNS + tile % HAMLET_ATLAS_COLUMNS) * line,
                   line);
        }
        put_tile(texture, tile, square);
    }
    free(square);
}

static int tile_count(const HamletClient *client) {
    return hamlet_atlas_rows(client) * HAMLET_ATLAS_COLUMNS;
}

static bool load_at_size(TileTexture *texture, const HamletClient *client, int edge) {
    int32_t size, count = tile_count(client);
    const uint8_t *file = hamlet_atlas(client, &size);
    /* The library has checked the size in the file's header, from which it has the rows. */
    int width = 0, height = 0;
    uint8_t *pixels = count ? stbi_load_from_memory(file, size, &width, &height, NULL, 4) : NULL;
    bool read = pixels && width * height == count * HAMLET_TILE_PIXELS * HAMLET_TILE_PIXELS;
    if (read) {
        texture->edge = edge;
        put_atlas(texture, pixels, count);
    }
    stbi_image_free(pixels);
    return read;
}

bool tiles_load_atlas(TileTexture *texture, const HamletClient *client, Error *error) {
    GLint most = 0;
    glGetIntegerv(GL_MAX_ARRAY_TEXTURE_LAYERS, &most);
    if (tile_count(client) > most) {
        return FAIL(error, "the server has %d tiles, and this graphics driver takes %d",
                    tile_count(client), most);
    }
    return load_at_size(texture, client, HAMLET_TILE_PIXELS) ||
           FAIL(error, "the server's texture atlas is damaged");
}

static void enlarge(TileTexture *texture, const HamletClient *client) {
    int edge = HAMLET_TILE_PIXELS;
    HamletPicture picture;
    for (int32_t number = 0; hamlet_picture(client, number, &picture); number++) {
        edge = MAX_OF(edge, picture.edge);
    }
    while (edge * edge * tile_count(client) > TEXTURE_PIXELS_MAX) {
        edge /= 2;
    }
    texture->is_sized = true;
    (void)load_at_size(texture, client, edge); /* it has been read once; else it stays as it is */
}

void tiles_update(TileTexture *texture, HamletClient *client) {
    if (texture->is_complete || !texture->edge) {
        return;
    }
    bool is_fetched = hamlet_fetch(client, "tiles/") == 0;
    HamletPicture picture;
    for (int i = 0; i < PICTURES_A_FRAME; i++) {
        if (!hamlet_picture(client, texture->next_picture, &picture) || !picture.has_come) {
            texture->is_complete = is_fetched;
            return;
        }
        if (!texture->is_sized) {
            enlarge(texture, client);
        }
        Square *square = NEW(Square);
        square->edge = picture.edge;
        if (hamlet_picture_pixels(client, texture->next_picture++, (uint8_t *)square->pixels)) {
            glActiveTexture(GL_TEXTURE0 + UNIT_TILES);
            put_tile(texture, picture.tile, square);
        }
        free(square);
    }
}
