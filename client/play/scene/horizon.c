#include "client/play/scene/horizon.h"

#include "client/play/draw/shader.h"
#include "client/play/draw/textures.h"

/* The far land reaches so far in under the near, and is drawn from both sides. So whichever of the
 * two is higher where they meet, no sky shows between them. */
enum { OVERLAP_BLOCKS = 24 };

static const char vertex_shader[] =
    "layout(location = 0) in vec3 position;\n"
    "layout(location = 1) in vec2 light;\n"
    "layout(location = 2) in vec4 mean;\n"
    "uniform sampler2D lights;\n"
    "uniform vec3 corner;\n"
    "out vec3 place;\n"
    "flat out vec4 colour;\n"
    "flat out float blue;\n"
    "void main() {\n"
    "    place = corner + position;\n"
    "    place.y -= LIQUID ? 0.125 : 0.0;\n"
    "    gl_Position = matrix * vec4(place, 1);\n"
    "    vec3 tint = texelFetch(lights, ivec2(light.yx * 15.0 + 0.5), 0).rgb;\n"
    "    colour = vec4(mean.rgb * tint, mean.a);\n"
    "    blue = tint.b;\n"
    "}\n";

static const char fragment_shader[] =
    "uniform float hole;\n"
    "in vec3 place;\n"
    "flat in vec4 colour;\n"
    "flat in float blue;\n"
    "out vec4 pixel;\n"
    "void main() {\n"
    "    if (length(place.xz) < hole) discard;\n"
    "    pixel = through_air(colour, blue, sky_colour(normalize(place)), place, LIQUID);\n"
    "}\n";

bool horizon_init(Horizon *horizon, Error *error) {
    bool built = true;
    for (int liquids = 0; liquids <= 1 && built; liquids++) {
        char *shared =
            text_format("#define LIQUID %s\n%s", liquids ? "true" : "false", daylight_shader);
        GLuint *program = &horizon->programs[liquids];
        built = shader_build(program, shared, vertex_shader, fragment_shader, error);
        free(shared);
        if (built) {
            glUseProgram(*program);
            glUniform1i(glGetUniformLocation(*program, "lights"), UNIT_LIGHT);
        }
    }
    return built;
}

/* The radius within which only the near land is drawn. */
static float hole_of(const View *view) {
    return MAX_OF(view->covered - OVERLAP_BLOCKS, view->covered / 2);
}

static int nearest_first(const void *a, const void *b) {
    return COMPARE(((const FarSighting *)a)->distance, ((const FarSighting *)b)->distance);
}

static void sight_quarter(Horizon *horizon, const FarBuffer *tile, int number, View *view,
                          float reach) {
    int32_t span = HAMLET_FAR_SAMPLES << tile->level;
    FarSighting sighting = {&tile->quarters[number]};
    view_offset(view, (double)tile->x * span, 0, (double)tile->z * span, sighting.corner);
    float edge = (float)span / 2, x = sighting.corner[0] + (number & 1 ? edge : 0),
          z = sighting.corner[2] + (number & 2 ? edge : 0), y = sighting.corner[1];
    vec3 box[2] = {{x, y, z}, {x + edge, y + sighting.quarter->top, z + edge}};
    sighting.distance = hypotf(CLAMP(0, x, x + edge), CLAMP(0, z, z + edge));
    float furthest = hypotf(MAX_OF(-x, x + edge), MAX_OF(-z, z + edge));
    if (sighting.distance < reach && furthest > hole_of(view) &&
        glm_aabb_frustum(box, view->planes)) {
        ARRAY_PUSH(&horizon->seen, sighting);
    }
}

void horizon_prepare(Horizon *horizon, const FarBuffers *buffers, View *view,
                     const Daylight *daylight) {
    horizon->seen.count = 0;
    size_t cursor = 0;
    for (const FarBuffer *tile;
         !daylight->under_water && (tile = map_next(&buffers->tiles, &cursor));) {
        for (int i = 0; i < QUARTERS; i++) {
            if (tile->quarters[i].quads &&
                !far_buffers_have(buffers, tile->level - 1, 2 * tile->x + i % 2,
                                  2 * tile->z + i / 2)) {
                sight_quarter(horizon, tile, i, view, daylight->fog[1]);
            }
        }
    }
    ARRAY_SORT(&horizon->seen, nearest_first);
}

void horizon_draw(const Horizon *horizon, bool liquids, const View *view,
                  const Daylight *daylight) {
    if (!horizon->seen.count) {
        return;
    }
    GLuint program = horizon->programs[liquids];
    daylight_use(daylight, view, program);
    glUniformMatrix4fv(glGetUniformLocation(program, "matrix"), 1, false, view->far_matrix[0]);
    glUniform1f(glGetUniformLocation(program, "hole"), hole_of(view));
    (liquids ? glEnable : glDisable)(GL_BLEND);
    glDisable(GL_CULL_FACE);
    GLint corner = glGetUniformLocation(program, "corner");
    ARRAY_EACH (i, &horizon->seen) {
        const FarSighting *sighting = &horizon->seen.items[i];
        const FarQuarter *part = sighting->quarter;
        int32_t first = liquids ? part->solid_quads : 0,
                end = liquids ? part->quads : part->solid_quads;
        if (end > first) {
            glUniform3fv(corner, 1, sighting->corner);
            glBindVertexArray(part->array);
            glDrawElements(GL_TRIANGLES, 6 * (end - first), GL_UNSIGNED_SHORT,
                           (const void *)(6 * first * sizeof(uint16_t)));
        }
    }
    if (!liquids) {
        glEnable(GL_CULL_FACE);
    }
}

void horizon_free(Horizon *horizon) {
    ARRAY_FREE(&horizon->seen);
}
