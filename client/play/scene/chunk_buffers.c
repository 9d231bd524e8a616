#include "client/play/scene/chunk_buffers.h"

#include <string.h>

#include "base/array.h"
#include "client/play/draw/shader.h"
#include "client/play/game/session.h"

/* A view gets several times the vertices of real land, so that its width also bounds the time of a
 * frame. The most take 1.6 GiB with their indices. */
enum { VERTICES_PER_CHUNK = 32 << 10, VERTICES_HELD_MIN = 16 << 20, VERTICES_HELD_MAX = 64 << 20 };
enum { NEW_VERTICES_MAX = 2 << 20, SECTIONS = 16 };

/* Lengths are in sixteenths of a block. */
typedef struct {
    int16_t position_tile[4], uv[2];
    uint8_t light[4];
    int8_t outward[4]; /* from the middle of its quad */
} Vertex;

typedef struct {
    ARRAY(Vertex) vertices;
    ARRAY(uint32_t) indices[HAMLET_COLLIDER];
} Arrays;

static void take_off_card(ChunkBuffer *chunk) {
    if (chunk->array) {
        glDeleteVertexArrays(1, &chunk->array);
        glDeleteBuffers(2, chunk->buffers);
        chunk->array = 0;
    }
}

static void free_buffer(ChunkBuffer *chunk) {
    if (chunk) {
        take_off_card(chunk);
        free(chunk);
    }
}

static uint64_t key_of(int32_t chunk_x, int32_t chunk_z) {
    return (uint64_t)(uint32_t)chunk_x << 32 | (uint32_t)chunk_z;
}

void chunk_buffers_note(ChunkBuffers *buffers, int32_t chunk_x, int32_t chunk_z) {
    uint64_t key = key_of(chunk_x, chunk_z);
    uint32_t areas[3];
    buffers->is_settled = false;
    if (!hamlet_mesh_areas(buffers->client, chunk_x, chunk_z, areas)) {
        free_buffer(map_remove(&buffers->chunks, key));
        return;
    }
    ChunkBuffer *chunk = map_get(&buffers->chunks, key);
    if (!chunk) {
        chunk = memory_copy(&(ChunkBuffer){chunk_x, chunk_z}, sizeof *chunk);
        map_put(&buffers->chunks, key, chunk);
    }
    chunk->stale = true;
}

static Vertex vertex_of(const HamletTriangles *part, int32_t index) {
    const float *position = part->positions + 3 * index,
                *across = part->positions + 3 * (index ^ 3);
    const float *uv = part->uvs + 2 * index;
    Vertex vertex = {{[3] = (int16_t)part->tiles[index]},
                     {(int16_t)(uv[0] * 16), (int16_t)(uv[1] * 16)}};
    memcpy(vertex.light, part->lights + 4 * index, sizeof vertex.light);
    for (int axis = 0; axis < 3; axis++) {
        vertex.position_tile[axis] = (int16_t)(position[axis] * 16);
        vertex.outward[axis] = (int8_t)COMPARE(position[axis], across[axis]);
    }
    return vertex;
}

static void upload(ChunkBuffer *chunk, const Arrays *arrays) {
    static const Attribute attributes[] = {
        {4, GL_SHORT, false, offsetof(Vertex, position_tile)},
        {2, GL_SHORT, false, offsetof(Vertex, uv)},
        {4, GL_UNSIGNED_BYTE, true, offsetof(Vertex, light)},
        {4, GL_BYTE, false, offsetof(Vertex, outward)},
    };
    if (!chunk->array) {
        glGenVertexArrays(1, &chunk->array);
        glGenBuffers(2, chunk->buffers);
    }
    glBindVertexArray(chunk->array);
    glBindBuffer(GL_ARRAY_BUFFER, chunk->buffers[0]);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, chunk->buffers[1]);
    size_t vertex_bytes = arrays->vertices.count * sizeof(Vertex);
    shader_fill_buffer(GL_ARRAY_BUFFER, arrays->vertices.items, vertex_bytes, GL_STATIC_DRAW);
    shader_fill_buffer(GL_ELEMENT_ARRAY_BUFFER, NULL,
                       chunk->layer_starts[HAMLET_COLLIDER] * sizeof(uint32_t), GL_STATIC_DRAW);
    for (int32_t layer = 0; layer < HAMLET_COLLIDER; layer++) {
        if (arrays->indices[layer].count) {
            glBufferSubData(GL_ELEMENT_ARRAY_BUFFER,
                            (GLintptr)(chunk->layer_starts[layer] * sizeof(uint32_t)),
                            (GLsizeiptr)(arrays->indices[layer].count * sizeof(uint32_t)),
                            arrays->indices[layer].items);
        }
    }
    shader_set_attributes(attributes, COUNT_OF(attributes), sizeof(Vertex));
}

static void add_geometry(ChunkBuffer *chunk, const HamletGeometry *geometry, Arrays *arrays) {
    for (int32_t layer = 0; layer < HAMLET_COLLIDER; layer++) {
        HamletTriangles part;
        hamlet_triangles(geometry, layer, &part);
        for (int32_t i = 0; i < part.index_count; i++) {
            ARRAY_PUSH(&arrays->indices[layer], part.indices[i] + (uint32_t)arrays->vertices.count);
        }
        for (int32_t i = 0; i < part.vertex_count; i++) {
            ARRAY_PUSH(&arrays->vertices, vertex_of(&part, i));
            chunk->bottom = MIN_OF(chunk->bottom, part.positions[3 * i + 1]);
            chunk->top = MAX_OF(chunk->top, part.positions[3 * i + 1]);
        }
    }
}

static void renew(ChunkBuffers *buffers, ChunkBuffer *chunk) {
    Arrays arrays = {0};
    chunk->stale = false;
    chunk->bottom = FLT_MAX;
    chunk->top = 0;
    /* A whole chunk may be too much for one expansion, but a section never is. */
    for (int section = 0; section < SECTIONS; section++) {
        hamlet_expand_mesh(buffers->client, chunk->x, chunk->z, 1 << section, HAMLET_MERGED,
                           buffers->scratch);
        add_geometry(chunk, buffers->scratch, &arrays);
    }
    chunk->vertex_count = (int32_t)arrays.vertices.count;
    for (int32_t layer = 0; layer < HAMLET_COLLIDER; layer++) {
        chunk->layer_starts[layer + 1] =
            chunk->layer_starts[layer] + (int32_t)arrays.indices[layer].count;
    }
    upload(chunk, &arrays);
    ARRAY_FREE(&arrays.vertices);
    for (int32_t layer = 0; layer < HAMLET_COLLIDER; layer++) {
        ARRAY_FREE(&arrays.indices[layer]);
    }
}

static int nearest_first(const void *a, const void *b) {
    const ChunkBuffer *first = *(ChunkBuffer *const *)a, *second = *(ChunkBuffer *const *)b;
    return COMPARE(first->distance, second->distance);
}

/* Returns whether all that fits is on the card. */
static bool fill_card(ChunkBuffers *buffers, ChunkBuffer *const *sorted, size_t count,
                      int new_max) {
    int64_t edge = 2 * buffers->view_chunks + 1, new_vertices = 0;
    int64_t room = CLAMP(edge * edge * VERTICES_PER_CHUNK, VERTICES_HELD_MIN, VERTICES_HELD_MAX);
    bool is_complete = true;
    buffers->vertex_count = 0;
    buffers->range = (float)(buffers->view_chunks * CHUNK_BLOCKS);
    for (size_t i = 0; i < count; i++) {
        ChunkBuffer *chunk = sorted[i];
        bool is_new = !chunk->array;
        if (chunk->stale ? room >= 0 : is_new && chunk->vertex_count <= room) {
            if (!is_new || (new_max-- > 0 && new_vertices < NEW_VERTICES_MAX)) {
                renew(buffers, chunk);
                new_vertices += is_new ? chunk->vertex_count : 0;
            } else {
                is_complete = false;
            }
        }
        room -= chunk->vertex_count;
        if (room < 0) {
            take_off_card(chunk);
            buffers->range =
                MIN_OF(buffers->range, MAX_OF(chunk->distance - CHUNK_BLOCKS / 2.0F, CHUNK_BLOCKS));
        }
        buffers->vertex_count += chunk->array ? chunk->vertex_count : 0;
    }
    return is_complete;
}

bool chunk_buffers_update(ChunkBuffers *buffers, const double eye[3], int32_t view_chunks,
                          int new_max) {
    /* The centre lags, so that going to and fro does not swap chunks at the edge. */
    if (hypot(eye[0] - buffers->centre_x, eye[2] - buffers->centre_z) > CHUNK_BLOCKS / 2.0) {
        buffers->centre_x = eye[0];
        buffers->centre_z = eye[2];
    } else if (buffers->is_settled && view_chunks == buffers->view_chunks) {
        return true;
    }
    buffers->view_chunks = view_chunks;
    buffers->scratch = buffers->scratch ? buffers->scratch : hamlet_geometry_create();
    ARRAY(ChunkBuffer *) sorted = {0};
    size_t cursor = 0;
    for (ChunkBuffer *chunk; (chunk = map_next(&buffers->chunks, &cursor));) {
        chunk->distance = (float)hypot((chunk->x + 0.5) * CHUNK_BLOCKS - buffers->centre_x,
                                       (chunk->z + 0.5) * CHUNK_BLOCKS - buffers->centre_z);
        ARRAY_PUSH(&sorted, chunk);
    }
    ARRAY_SORT(&sorted, nearest_first);
    buffers->is_settled = fill_card(buffers, sorted.items, sorted.count, new_max);
    ARRAY_FREE(&sorted);
    return buffers->is_settled;
}

float chunk_buffers_covered(const ChunkBuffers *buffers, const double eye[3]) {
    double covered = buffers->range;
    int32_t radius = buffers->view_chunks, own_x = (int32_t)floor(eye[0] / CHUNK_BLOCKS),
            own_z = (int32_t)floor(eye[2] / CHUNK_BLOCKS);
    for (int32_t z = own_z - radius; z <= own_z + radius; z++) {
        for (int32_t x = own_x - radius; x <= own_x + radius; x++) {
            const ChunkBuffer *chunk = map_get(&buffers->chunks, key_of(x, z));
            if (!chunk || !chunk->array) {
                double east = (double)x * CHUNK_BLOCKS - eye[0],
                       south = (double)z * CHUNK_BLOCKS - eye[2];
                covered = fmin(covered, hypot(CLAMP(0, east, east + CHUNK_BLOCKS),
                                              CLAMP(0, south, south + CHUNK_BLOCKS)));
            }
        }
    }
    return (float)covered;
}

void chunk_buffers_free(ChunkBuffers *buffers) {
    MAP_FREE_WITH(&buffers->chunks, free_buffer);
    hamlet_geometry_free(buffers->scratch);
}
