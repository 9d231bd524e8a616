#include "server/far/products.h"

#include <png.h>

#include "protocol/wire/content_hash.h"
#include "server/far/shading.h"
#include "server/report/reply.h"
#include "server/worldgen/villages.h"

enum { LOOKS_PER_STEP = 24, PICTURE_PIXELS = PICTURE_EDGE * PICTURE_EDGE };

static bool advance_tile(FarProduct *product, FarKey key, Worker *worker, int *looks) {
    product->making.draft.key = key;
    product->is_partial |=
        !far_making_advance(&product->making, worker, looks, &product->rows, &(Error){""});
    return far_making_is_done(&product->making);
}

static void append_frame(Worker *worker, const uint8_t raw[FAR_TILE_BYTES], Buffer *out) {
    Bytes frame = compress_bytes(&worker->compressor, (Bytes){raw, FAR_TILE_BYTES});
    buffer_append(out, frame.data, frame.size);
}

static bool make_tile(FarProduct *product, Worker *worker, int *looks) {
    if (!advance_tile(product, product->key, worker, looks)) {
        return false;
    }
    uint8_t raw[FAR_TILE_BYTES];
    far_samples_encode(product->making.draft.tile.samples, FAR_SAMPLES, raw);
    append_frame(worker, raw, &product->payload.whole);
    Bytes earlier = buffer_bytes(&product->earlier), old;
    if (earlier.size && !bytes_same(earlier, buffer_bytes(&product->payload.whole)) &&
        expand_bytes(&worker->compressor, earlier, FAR_TILE_BYTES, &old)) {
        far_bytes_toggle(raw, old.data);
        append_frame(worker, raw, &product->payload.patch);
        product->payload.base = content_hash(earlier);
    }
    return true;
}

static void encode_picture(const Content *content, int level, const FarSample *samples,
                           Buffer *png) {
    MapPixel *pixels = memory_alloc(PICTURE_PIXELS * sizeof *pixels);
    for (int z = 0; z < PICTURE_EDGE; z++) {
        shade_row(content, level, &samples[z * PICTURE_EDGE], &samples[abs(z - 1) * PICTURE_EDGE],
                  z == 0, PICTURE_EDGE, &pixels[z * PICTURE_EDGE]);
    }
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = PICTURE_EDGE,
                       .height = PICTURE_EDGE,
                       .format = PNG_FORMAT_RGB,
                       .flags = PNG_IMAGE_FLAG_FAST};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    uint8_t *room = memory_alloc(size);
    memory_check_status(!png_image_write_to_memory(&image, room, &size, 0, pixels, 0, NULL));
    *png = (Buffer){memory_resize(room, size), size, size};
    free(pixels);
}

static bool make_picture(FarProduct *product, Worker *worker, int *looks) {
    FarKey key = product->key;
    if (!product->samples) {
        product->samples = memory_alloc(PICTURE_PIXELS * sizeof(FarSample));
    }
    for (; product->tiles_made < PICTURE_TILES * PICTURE_TILES; product->tiles_made++) {
        int x = product->tiles_made % PICTURE_TILES, z = product->tiles_made / PICTURE_TILES;
        FarKey part = {key.level, key.x * PICTURE_TILES + x, key.z * PICTURE_TILES + z};
        if (!advance_tile(product, part, worker, looks)) {
            return false;
        }
        for (int row = 0; row < FAR_EDGE; row++) {
            memcpy(&product->samples[(z * FAR_EDGE + row) * PICTURE_EDGE + x * FAR_EDGE],
                   &product->making.draft.tile.samples[row * FAR_EDGE],
                   FAR_EDGE * sizeof(FarSample));
        }
        memset(&product->making, 0, sizeof product->making);
    }
    encode_picture(&worker->setup->content, key.level, product->samples, &product->payload.whole);
    return true;
}

static bool list_villages(FarProduct *product, Worker *worker, int *looks) {
    (void)looks;
    FarKey key = product->key;
    Area area = area_of_square((GridPos){key.x, key.z}, far_form_span(FAR_VILLAGES, key.level));
    Villages villages = villages_in(worker->setup->generator, area);
    json_t *wells = memory_checked(json_array());
    ARRAY_EACH (i, &villages) {
        Column well = village_middle(&villages.items[i]);
        if (area_holds(area_shared(area, area_of_world()), well)) {
            reply_append(wells, json_pack("[i,i]", well.x, well.z));
        }
    }
    char *text = reply_text(wells);
    buffer_append_text(&product->payload.whole, text);
    free(text);
    villages_free(&villages);
    return true;
}

bool far_product_advance(FarProduct *product, Worker *worker) {
    static bool (*const makers[FAR_FORM_COUNT])(FarProduct *, Worker *,
                                                int *) = {make_tile, make_picture, list_villages};
    bool is_done = makers[product->form](product, worker, &(int){LOOKS_PER_STEP});
    if (is_done) {
        product->payload.hash = content_hash(buffer_bytes(&product->payload.whole));
    }
    return is_done;
}

void far_product_free(FarProduct *product) {
    buffer_free(&product->earlier);
    far_making_free(&product->making);
    free(product->samples);
    row_changes_free(&product->rows);
    buffer_free(&product->payload.whole);
    buffer_free(&product->payload.patch);
}
