#include "client/play/scene/land.h"

#include "client/play/draw/textures.h"

/* A merged quad meets its neighbours in the middle of their edges, where rounding would open
 * pinholes. So solid ones are grown by a small part of a pixel. */
static const char vertex_shader[] =
    "layout(location = 0) in vec4 position_tile;\n"
    "layout(location = 1) in vec2 texel;\n"
    "layout(location = 2) in vec4 light;\n"
    "layout(location = 3) in vec4 outward;\n"
    "uniform sampler2D lights;\n"
    "uniform vec3 corner;\n"
    "uniform vec2 drift;\n"
    "out vec3 uv_tile, tint, haze, place;\n"
    "void main() {\n"
    "    place = corner + position_tile.xyz / 16.0;\n"
    "    vec3 grown = place + outward.xyz * (LAYER == 0 ? length(place) * 0.00008 : 0.0);\n"
    "    gl_Position = matrix * vec4(grown, 1);\n"
    "    uv_tile = vec3(texel / 16.0 + drift, position_tile.w);\n"
    "    tint = texelFetch(lights, ivec2(light.yx * 15.0 + 0.5), 0).rgb * light.z * light.w;\n"
    "    haze = sky_colour(normalize(place));\n"
    "}\n";

static const char fragment_shader[] =
    "uniform sampler2DArray tiles;\n"
    "in vec3 uv_tile, tint, haze, place;\n"
    "out vec4 pixel;\n"
    "void main() {\n"
    "    pixel = texture(tiles, uv_tile);\n"
    "    if (LAYER == 1 && pixel.a < 0.45) discard;\n"
    "    pixel = through_air(vec4(pixel.rgb * tint, pixel.a), tint.b, haze, place, LAYER == 2);\n"
    "}\n";

bool land_init(Land *land, Error *error) {
    for (int layer = 0; layer < HAMLET_COLLIDER; layer++) {
        char *shared = text_format("#define LAYER %d\n%s", layer, daylight_shader);
        GLuint *program = &land->programs[layer];
        bool built = shader_build(program, shared, vertex_shader, fragment_shader, error);
        free(shared);
        if (!built) {
            return false;
        }
        glUseProgram(*program);
        glUniform1i(glGetUniformLocation(*program, "tiles"), UNIT_TILES);
        glUniform1i(glGetUniformLocation(*program, "lights"), UNIT_LIGHT);
    }
    GLuint lights;
    glGenTextures(1, &lights);
    glActiveTexture(GL_TEXTURE0 + UNIT_LIGHT);
    glBindTexture(GL_TEXTURE_2D, lights);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    return true;
}

static int nearest_first(const void *a, const void *b) {
    return COMPARE(((const Sighting *)a)->distance, ((const Sighting *)b)->distance);
}

void land_prepare(Land *land, const ChunkBuffers *buffers, View *view, const Daylight *daylight) {
    glActiveTexture(GL_TEXTURE0 + UNIT_LIGHT);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, LIGHT_LEVELS, LIGHT_LEVELS, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, daylight->light);
    land->seen.count = 0;
    size_t cursor = 0;
    for (const ChunkBuffer *chunk; (chunk = map_next(&buffers->chunks, &cursor));) {
        Sighting sighting = {chunk};
        const float *at = sighting.corner, half = CHUNK_BLOCKS / 2.0F;
        view_offset(view, (double)chunk->x * CHUNK_BLOCKS, 0, (double)chunk->z * CHUNK_BLOCKS,
                    sighting.corner);
        sighting.distance = hypotf(at[0] + half, at[2] + half);
        vec3 box[2] = {{at[0], at[1] + chunk->bottom, at[2]},
                       {at[0] + CHUNK_BLOCKS, at[1] + chunk->top, at[2] + CHUNK_BLOCKS}};
        if (chunk->array && chunk->vertex_count &&
            sighting.distance - GLM_SQRT2f * half < daylight->near_sight &&
            glm_aabb_frustum(box, view->planes)) {
            ARRAY_PUSH(&land->seen, sighting);
        }
    }
    ARRAY_SORT(&land->seen, nearest_first);
}

void land_draw(const Land *land, int32_t layer, const View *view, const Daylight *daylight,
               uint64_t now_ms) {
    bool is_water = layer == HAMLET_WATER;
    GLuint program = land->programs[layer];
    daylight_use(daylight, view, program);
    (is_water ? glEnable : glDisable)(GL_BLEND);
    (is_water ? glDisable : glEnable)(GL_CULL_FACE);
    if (is_water) {
        double phase = (double)now_ms / 2200;
        glUniform2f(glGetUniformLocation(program, "drift"), (float)sin(phase) / 6,
                    (float)-fmod(phase / 4, 1));
    }
    GLint corner = glGetUniformLocation(program, "corner");
    ARRAY_EACH (i, &land->seen) {
        const Sighting *sighting = &land->seen.items[is_water ? land->seen.count - 1 - i : i];
        const int32_t *start = &sighting->chunk->layer_starts[layer];
        if (start[1] > start[0]) {
            glUniform3fv(corner, 1, sighting->corner);
            glBindVertexArray(sighting->chunk->array);
            glDrawElements(GL_TRIANGLES, start[1] - start[0], GL_UNSIGNED_INT,
                           (const void *)(start[0] * sizeof(uint32_t)));
        }
    }
}

void land_free(Land *land) {
    ARRAY_FREE(&land->seen);
}
