#include "client/play/draw/batch.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "client/play/draw/textures.h"

static const char vertex_shader[] = "layout(location = 0) in vec3 position;\n"
                                    "layout(location = 1) in vec3 uv_tile;\n"
                                    "layout(location = 2) in vec4 colour;\n"
                                    "uniform mat4 matrix;\n"
                                    "out vec2 uv;\n"
                                    "flat out float tile;\n"
                                    "flat out vec4 tint;\n"
                                    "void main() {\n"
                                    "    gl_Position = matrix * vec4(position, 1);\n"
                                    "    uv = uv_tile.xy;\n"
                                    "    tile = uv_tile.z;\n"
                                    "    tint = colour;\n"
                                    "}\n";

_Static_assert(GLYPH_FIRST == 32 && ART_COUNT == 128,
               "the shader knows glyphs and bitmaps by tile");

/* A letter's pixels need not match the window's, so it is shown by how much of each it covers.
 * A fine tile is shown at about the window's pixels, and never coarser than the atlas. */
static const char fragment_shader[] =
    "uniform sampler2DArray tiles, art;\n"
    "uniform usampler2D bitmaps;\n"
    "in vec2 uv;\n"
    "flat in float tile;\n"
    "flat in vec4 tint;\n"
    "out vec4 pixel;\n"
    "float ink(ivec2 at) {\n"
    "    int character = int(-129.0 - tile);\n"
    "    if (at != clamp(at, 0, 15)) return 0.0;\n"
    "    if (character < 0) return texelFetch(art, ivec3(at, -1.0 - tile), 0).a;\n"
    "    ivec2 row = ivec2(character % 128 * 16 + at.y, character / 128);\n"
    "    return float(texelFetch(bitmaps, row, 0).r >> at.x & 1u);\n"
    "}\n"
    "float cover(vec2 size) {\n"
    "    vec2 end = uv * 16.0 + size / 2.0, share = min(fract(end) / size, 1.0);\n"
    "    ivec2 at = ivec2(floor(end));\n"
    "    return mix(mix(ink(at - 1), ink(at - ivec2(0, 1)), share.x),\n"
    "               mix(ink(at - ivec2(1, 0)), ink(at), share.x), share.y);\n"
    "}\n"
    "vec4 tile_texel(vec2 size) {\n"
    "    int edge = textureSize(tiles, 0).x, level = 0;\n"
    "    while (edge >> level > 16 && float(edge >> level) * max(size.x, size.y) > 24.0) level++;\n"
    "    edge >>= level;\n"
    "    return texelFetch(tiles, ivec3(clamp(ivec2(uv * float(edge)), 0, edge - 1), tile), "
    "level);\n"
    "}\n"
    "void main() {\n"
    "    ivec2 at = clamp(ivec2(uv * 16.0), 0, 15);\n"
    "    vec2 size = clamp(fwidth(uv) * 16.0, 0.001, 1.0);\n"
    "    pixel = tint * (tile < -32.0  ? vec4(1, 1, 1, cover(size))\n"
    "                    : tile < 0.0  ? texelFetch(art, ivec3(at, -1.0 - tile), 0)\n"
    "                                  : tile_texel(size));\n"
    "    if (pixel.a < 0.01) discard;\n"
    "}\n";

bool batch_init(Batch *batch, Error *error) {
    static const Attribute attributes[] = {
        {3, GL_FLOAT, false, offsetof(BatchVertex, position)},
        {3, GL_FLOAT, false, offsetof(BatchVertex, uv_tile)},
        {4, GL_UNSIGNED_BYTE, true, offsetof(BatchVertex, colour)},
    };
    if (!shader_build(&batch->program, "", vertex_shader, fragment_shader, error)) {
        return false;
    }
    glUseProgram(batch->program);
    glUniform1i(glGetUniformLocation(batch->program, "tiles"), UNIT_TILES);
    glUniform1i(glGetUniformLocation(batch->program, "art"), UNIT_ART);
    glUniform1i(glGetUniformLocation(batch->program, "bitmaps"), UNIT_BITMAPS);
    glGenVertexArrays(1, &batch->array);
    glGenBuffers(1, &batch->buffer);
    glBindVertexArray(batch->array);
    glBindBuffer(GL_ARRAY_BUFFER, batch->buffer);
    shader_set_attributes(attributes, COUNT_OF(attributes), sizeof(BatchVertex));
    textures_load_art();
    return true;
}

void batch_begin(Batch *batch, mat4 matrix) {
    glUseProgram(batch->program);
    glUniformMatrix4fv(glGetUniformLocation(batch->program, "matrix"), 1, false, matrix[0]);
    glBindVertexArray(batch->array);
    glBindBuffer(GL_ARRAY_BUFFER, batch->buffer);
    glDisable(GL_CULL_FACE);
    glEnable(GL_BLEND);
}

void batch_flush(Batch *batch) {
    shader_fill_buffer(GL_ARRAY_BUFFER, batch->vertices, batch->count * sizeof(BatchVertex),
                       GL_STREAM_DRAW);
    glDrawArrays(GL_TRIANGLES, 0, batch->count);
    batch->count = 0;
}

void batch_add(Batch *batch, const Panel *panel, mat4 transform, Colour tint) {
    static const int order[6] = {0, 1, 3, 0, 3, 2};
    if (batch->count == BATCH_VERTICES) {
        batch_flush(batch);
    }
    tint = colour_times(tint, (Colour)(panel->shade * 255) * 0x01010100 | 0xFF);
    for (int i = 0; i < 6; i++) {
        const float *corner = panel->corners[order[i]], *uv = panel->uvs[order[i]];
        BatchVertex *vertex = &batch->vertices[batch->count++];
        *vertex = (BatchVertex){
            {corner[0], corner[1], corner[2]},
            {uv[0], uv[1], (float)panel->tile},
            {(uint8_t)(tint >> 24), (uint8_t)(tint >> 16), (uint8_t)(tint >> 8), (uint8_t)tint}};
        if (transform) {
            glm_mat4_mulv3(transform, vertex->position, 1, vertex->position);
        }
    }
}

void batch_add_box(Batch *batch, const vec3 low, const vec3 high, const int tiles[6],
                   mat4 transform, Colour tint) {
    /* Bits 0 to 2 of a corner say whether it is high in x, y and z. Sides run from back to front.
     */
    static const struct {
        uint8_t corners[4];
        float shade;
    } faces[6] = {{{3, 2, 1, 0}, 0.86F}, {{7, 3, 5, 1}, 0.72F}, {{6, 7, 4, 5}, 0.86F},
                  {{6, 2, 4, 0}, 0.72F}, {{2, 3, 6, 7}, 1},     {{0, 1, 4, 5}, 0.56F}};
    for (int face = 0; face < 6; face++) {
        Panel panel = panel_flat(0, 0, 0, 0, tiles[face]);
        panel.shade = faces[face].shade;
        for (int i = 0; i < 12; i++) {
            int corner = i / 3, axis = i % 3;
            panel.corners[corner][axis] =
                (faces[face].corners[corner] >> axis & 1 ? high : low)[axis];
        }
        batch_add(batch, &panel, transform, tint);
    }
}

Panel panel_flat(float x0, float y0, float x1, float y1, int tile) {
    return (Panel){{{x0, y0}, {x1, y0}, {x0, y1}, {x1, y1}},
                   {{0, 0}, {1, 0}, {0, 1}, {1, 1}},
                   {0, 0, 1},
                   tile,
                   1};
}

Colour colour_times(Colour a, Colour b) {
    Colour product = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        product |= (a >> shift & 255) * (b >> shift & 255) / 255 << shift;
    }
    return product;
}

Colour colour_faded(Colour colour, double share) {
    return colour_times(colour, 0xFFFFFF00 | (Colour)(CLAMP(share, 0, 1) * 255));
}
