#include "client/play/scene/far_buffers.h"

#include "base/array.h"
#include "base/numbers.h"
#include "client/play/draw/shader.h"

/* Several times what real land takes, and 200 MiB. Past it, new tiles stay off the card. */
enum { QUADS_HELD_MAX = 4 << 20, DRAWN_LAYERS = HAMLET_COLLIDER };

/* Lengths are in blocks. */
typedef struct {
    int16_t position[3];
    uint8_t light[2];  /* of the sky, and of lamps */
    uint8_t colour[4]; /* its tile's mean, in the shade of its side */
} Vertex;

typedef ARRAY(Vertex) Vertices;

static uint64_t key_of(int32_t level, int32_t x, int32_t z) {
    return (uint64_t)level << 56 | (uint64_t)(x & 0xFFFFFF) << 24 | (uint64_t)(z & 0xFFFFFF);
}

static void take_off_card(FarBuffers *buffers, FarBuffer *tile) {
    for (FarQuarter *part = tile->quarters; part < tile->quarters + QUARTERS; part++) {
        if (part->array) {
            glDeleteVertexArrays(1, &part->array);
            glDeleteBuffers(1, &part->buffer);
        }
        buffers->quads -= part->quads;
        *part = (FarQuarter){0};
    }
    tile->is_on_card = false;
}

void far_buffers_note(FarBuffers *buffers, int32_t level, int32_t x, int32_t z) {
    buffers->scratch = buffers->scratch ? buffers->scratch : hamlet_geometry_create();
    buffers->is_settled = false;
    FarBuffer *tile = map_get(&buffers->tiles, key_of(level, x, z));
    if (!tile) {
        tile = memory_copy(&(FarBuffer){level, x, z}, sizeof *tile);
        map_put(&buffers->tiles, key_of(level, x, z), tile);
    }
    tile->is_stale = true;
    if (!hamlet_expand_far(buffers->client, level, x, z, 0, 0, buffers->scratch)) {
        take_off_card(buffers, tile);
        free(map_remove(&buffers->tiles, key_of(level, x, z)));
    }
}

/* Every quad has the same six, since none is culled. Call it with a vertex array bound. */
static void bind_indices(FarBuffers *buffers) {
    static const uint16_t corners[6] = {0, 1, 3, 0, 3, 2};
    bool is_new = !buffers->indices;
    if (is_new) {
        glGenBuffers(1, &buffers->indices);
    }
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers->indices);
    if (is_new) {
        size_t count = QUARTER_QUADS_MAX * COUNT_OF(corners);
        uint16_t *indices = memory_zeroed(count, sizeof *indices);
        for (size_t i = 0; i < count; i++) {
            indices[i] = (uint16_t)(i / 6 * 4 + corners[i % 6]);
        }
        shader_fill_buffer(GL_ELEMENT_ARRAY_BUFFER, indices, count * sizeof *indices,
                           GL_STATIC_DRAW);
        free(indices);
    }
}

static void add_layer(const HamletTriangles *layer, const TileTexture *tiles, Vertices *vertices) {
    for (int32_t i = 0; i < layer->vertex_count && vertices->count < 4 * QUARTER_QUADS_MAX; i++) {
        const float *at = layer->positions + 3 * i;
        const uint8_t *light = layer->lights + 4 * i,
                      *mean = tiles->means[layer->tiles[i] % TILE_COUNT_MAX];
        Vertex vertex = {{(int16_t)at[0], (int16_t)(at[1] + 0.5F), (int16_t)at[2]},
                         {light[0], light[1]},
                         {[3] = mean[3]}};
        for (int channel = 0; channel < 3; channel++) {
            vertex.colour[channel] = (uint8_t)(mean[channel] * light[3] / UINT8_MAX);
        }
        ARRAY_PUSH(vertices, vertex);
    }
}

static void upload(FarBuffers *buffers, FarQuarter *part, const TileTexture *tiles) {
    static const Attribute attributes[] = {{3, GL_SHORT, false, offsetof(Vertex, position)},
                                           {2, GL_UNSIGNED_BYTE, true, offsetof(Vertex, light)},
                                           {4, GL_UNSIGNED_BYTE, true, offsetof(Vertex, colour)}};
    Vertices vertices = {0};
    for (int32_t number = 0; number < DRAWN_LAYERS; number++) {
        HamletTriangles layer;
        hamlet_triangles(buffers->scratch, number, &layer);
        part->solid_quads = (int32_t)vertices.count / 4;
        add_layer(&layer, tiles, &vertices);
    }
    part->quads = (int32_t)vertices.count / 4;
    buffers->quads += part->quads;
    ARRAY_EACH (i, &vertices) {
        part->top = MAX_OF(part->top, vertices.items[i].position[1]);
    }
    glGenVertexArrays(1, &part->array);
    glGenBuffers(1, &part->buffer);
    glBindVertexArray(part->array);
    glBindBuffer(GL_ARRAY_BUFFER, part->buffer);
    bind_indices(buffers);
    shader_fill_buffer(GL_ARRAY_BUFFER, vertices.items, vertices.count * sizeof(Vertex),
                       GL_STATIC_DRAW);
    shader_set_attributes(attributes, COUNT_OF(attributes), sizeof(Vertex));
    ARRAY_FREE(&vertices);
}

static void renew(FarBuffers *buffers, FarBuffer *tile, const TileTexture *tiles) {
    take_off_card(buffers, tile);
    tile->is_stale = false;
    tile->is_on_card = buffers->quads < QUADS_HELD_MAX;
    for (int i = 0; i < QUARTERS && tile->is_on_card; i++) {
        hamlet_expand_far(buffers->client, tile->level, tile->x, tile->z, 1 << i, HAMLET_MERGED,
                          buffers->scratch);
        upload(buffers, &tile->quarters[i], tiles);
    }
}

/* A new tile comes before any that has only changed, and so before its own children. */
static int urgency(const FarBuffer *tile) {
    return !tile || !tile->is_stale ? 0 : tile->is_on_card ? 1 : 1 + tile->level;
}

bool far_buffers_update(FarBuffers *buffers, const TileTexture *tiles, int most) {
    for (; !buffers->is_settled && most > 0; most--) {
        FarBuffer *first = NULL;
        size_t cursor = 0;
        for (FarBuffer *tile; (tile = map_next(&buffers->tiles, &cursor));) {
            first = urgency(tile) > urgency(first) ? tile : first;
        }
        buffers->is_settled = !first;
        if (first) {
            renew(buffers, first, tiles);
        }
    }
    return buffers->is_settled;
}

bool far_buffers_have(const FarBuffers *buffers, int32_t level, int32_t x, int32_t z) {
    const FarBuffer *tile = map_get(&buffers->tiles, key_of(level, x, z));
    return tile && tile->is_on_card;
}

void far_buffers_free(FarBuffers *buffers) {
    size_t cursor = 0;
    for (FarBuffer *tile; (tile = map_next(&buffers->tiles, &cursor)); free(tile)) {
        take_off_card(buffers, tile);
    }
    map_free(&buffers->tiles);
    hamlet_geometry_free(buffers->scratch);
    if (buffers->indices) {
        glDeleteBuffers(1, &buffers->indices);
    }
}
