#include "client/play/scene/chunk_buffers.h"

#include <string.h>

#include "client/play/draw/shader.h"
#include "protocol/base/memory.h"
#include "protocol/base/numbers.h"

enum { VERTICES_HELD_MAX = 64 << 20 }; /* 1.6 GiB with their indices */

/* Lengths are in sixteenths of a block. */
typedef struct {
    int16_t position_tile[4], uv[2];
    uint8_t light[4];
    int8_t outward[4]; /* from the middle of its quad */
} Vertex;

static void free_buffer(ChunkBuffers *buffers, ChunkBuffer *chunk) {
    if (chunk) {
        buffers->vertex_count -= chunk->vertex_count;
        glDeleteVertexArrays(1, &chunk->array);
        glDeleteBuffers(2, chunk->buffers);
        free(chunk);
    }
}

void chunk_buffers_note(ChunkBuffers *buffers, int32_t chunk_x, int32_t chunk_z) {
    uint64_t key = (uint64_t)(uint32_t)chunk_x << 32 | (uint32_t)chunk_z;
    uint32_t areas[3];
    if (!hamlet_mesh_areas(buffers->client, chunk_x, chunk_z, areas)) {
        free_buffer(buffers, map_remove(&buffers->chunks, key));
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

static void upload(ChunkBuffer *chunk, const Vertex *vertices, const uint32_t *indices) {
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
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(chunk->vertex_count * sizeof *vertices), vertices,
                 GL_STATIC_DRAW);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER,
                 (GLsizeiptr)(chunk->layer_starts[HAMLET_COLLIDER] * sizeof *indices), indices,
                 GL_STATIC_DRAW);
    shader_set_attributes(attributes, COUNT_OF(attributes), sizeof *vertices);
}

static void renew(ChunkBuffers *buffers, ChunkBuffer *chunk) {
    buffers->vertex_count -= chunk->vertex_count;
    bool has_room = buffers->vertex_count + HAMLET_VERTICES_MAX <= VERTICES_HELD_MAX;
    hamlet_expand_mesh(buffers->client, chunk->x, chunk->z, has_room ? HAMLET_ALL_SECTIONS : 0,
                       HAMLET_MERGED, buffers->scratch);
    HamletTriangles parts[HAMLET_COLLIDER];
    size_t total = 0;
    for (int32_t layer = 0; layer < HAMLET_COLLIDER; layer++) {
        hamlet_triangles(buffers->scratch, layer, &parts[layer]);
        total += (size_t)parts[layer].vertex_count;
        chunk->layer_starts[layer + 1] = chunk->layer_starts[layer] + parts[layer].index_count;
    }
    Vertex *vertices = memory_alloc(total * sizeof *vertices);
    uint32_t *indices = memory_alloc(chunk->layer_starts[HAMLET_COLLIDER] * sizeof *indices);
    chunk->stale = false;
    chunk->vertex_count = 0;
    chunk->bottom = FLT_MAX;
    chunk->top = 0;
    for (int32_t layer = 0; layer < HAMLET_COLLIDER; layer++) {
        const HamletTriangles *part = &parts[layer];
        for (int32_t i = 0; i < part->index_count; i++) {
            indices[chunk->layer_starts[layer] + i] = part->indices[i] + chunk->vertex_count;
        }
        for (int32_t i = 0; i < part->vertex_count; i++) {
            vertices[chunk->vertex_count++] = vertex_of(part, i);
            chunk->bottom = MIN_OF(chunk->bottom, part->positions[3 * i + 1]);
            chunk->top = MAX_OF(chunk->top, part->positions[3 * i + 1]);
        }
    }
    buffers->vertex_count += chunk->vertex_count;
    upload(chunk, vertices, indices);
    free(vertices);
    free(indices);
}

bool chunk_buffers_update(ChunkBuffers *buffers, int new_max) {
    buffers->scratch = buffers->scratch ? buffers->scratch : hamlet_geometry_create();
    size_t cursor = 0;
    for (ChunkBuffer *chunk; (chunk = map_next(&buffers->chunks, &cursor));) {
        if (chunk->stale && (chunk->array || new_max-- > 0)) {
            renew(buffers, chunk);
        }
    }
    return new_max >= 0;
}

void chunk_buffers_free(ChunkBuffers *buffers) {
    size_t cursor = 0;
    for (ChunkBuffer *chunk; (chunk = map_next(&buffers->chunks, &cursor));) {
        free_buffer(buffers, chunk);
    }
    map_free(&buffers->chunks);
    hamlet_geometry_free(buffers->scratch);
}
