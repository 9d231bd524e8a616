#include "client/play/scene/creatures.h"

#include "client/play/draw/textures.h"

enum { SKINS_ACROSS = 64, EDGE = HAMLET_TILE_PIXELS, CUBE_INDICES = 36 };
/* In a frame. Whoever would take it past that is left out. */
enum { INSTANCES_MAX = 1 << 16 };

_Static_assert(HAMLET_SKINS_MAX == SKINS_ACROSS * SKINS_ACROSS, "the shader knows their layout");

/* A corner of the cube is its share of each edge, and its face. */
static const char vertex_shader[] =
    "layout(location = 0) in vec4 share;\n"
    "layout(location = 1) in vec3 corner;\n"
    "layout(location = 2) in vec3 right;\n"
    "layout(location = 3) in vec3 up;\n"
    "layout(location = 4) in vec3 back;\n"
    "layout(location = 5) in vec3 pixels;\n"
    "layout(location = 6) in vec4 side_skins;\n"
    "layout(location = 7) in vec2 end_skins;\n"
    "layout(location = 8) in vec4 light;\n"
    "out vec2 texel;\n"
    "out vec3 tint, added;\n"
    "flat out vec4 skin;\n"
    "void main() {\n"
    "    vec3 place = corner + mat3(right, up, back) * share.xyz, at = pixels * share.xyz;\n"
    "    gl_Position = matrix * vec4(place, 1);\n"
    "    int face = int(share.w);\n"
    "    bool is_end = face > 3, is_side = face % 2 == 1;\n"
    "    vec2 size = is_end ? pixels.xz : is_side ? pixels.zy : pixels.xy;\n"
    "    texel = is_end ? at.xz\n"
    "                   : vec2(is_side ? at.z : face == 0 ? size.x - at.x : at.x, size.y - at.y);\n"
    "    int number = int(is_end ? end_skins[face % 2] : side_skins[face % 4]);\n"
    "    skin = vec4(number % 64 * 16, number / 64 * 16, size);\n"
    "    vec3 normal = is_end ? cross(back, right) : is_side ? cross(up, back) : cross(right, "
    "up);\n"
    "    normal *= (face == 0 || face == 3 || face == 5 ? -1.0 : 1.0) / max(length(normal), "
    "1e-9);\n"
    "    float shade = dot(normal * normal, vec3(0.74, normal.y > 0.0 ? 1.0 : 0.56, 0.88));\n"
    "    float hidden = smoothstep(fog.x, fog.y, length(fog.x < 0.0 ? place : vec3(place.xz, "
    "0)));\n"
    "    tint = light.rgb * shade * (1.0 - 0.45 * light.a) * (1.0 - hidden);\n"
    "    added = mix(vec3(0.4 * light.a, 0, 0), sky_colour(normalize(place)), hidden);\n"
    "}\n";

static const char fragment_shader[] =
    "uniform sampler2D skins;\n"
    "in vec2 texel;\n"
    "in vec3 tint, added;\n"
    "flat in vec4 skin;\n"
    "out vec4 pixel;\n"
    "void main() {\n"
    "    ivec2 at = ivec2(max(min(texel, skin.zw - 0.01), 0.0)) & 15;\n"
    "    pixel = texelFetch(skins, ivec2(skin.xy) + at, 0);\n"
    "    if (pixel.a < 0.5) discard;\n"
    "    pixel = vec4(pixel.rgb * tint + added, 1);\n"
    "}\n";

/* Into the bound vertex array, as its first attribute. */
static void make_cube(void) {
    /* Bits 0 to 2 of a corner say whether it is high in x, y and z. They go round anticlockwise. */
    static const uint8_t faces[6][4] = {{0, 2, 3, 1}, {1, 3, 7, 5}, {4, 5, 7, 6},
                                        {0, 4, 6, 2}, {2, 6, 7, 3}, {0, 1, 5, 4}};
    static const int order[6] = {0, 1, 2, 0, 2, 3};
    vec4 corners[6 * 4];
    uint16_t indices[CUBE_INDICES];
    for (int i = 0; i < CUBE_INDICES; i++) {
        int face = i / 6, bits = faces[face][order[i % 6]];
        indices[i] = (uint16_t)(4 * face + order[i % 6]);
        glm_vec4_copy(
            (vec4){(float)(bits & 1), (float)(bits >> 1 & 1), (float)(bits >> 2), (float)face},
            corners[indices[i]]);
    }
    GLuint buffers[2];
    glGenBuffers(2, buffers);
    glBindBuffer(GL_ARRAY_BUFFER, buffers[0]);
    shader_fill_buffer(GL_ARRAY_BUFFER, corners, sizeof corners, GL_STATIC_DRAW);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers[1]);
    shader_fill_buffer(GL_ELEMENT_ARRAY_BUFFER, indices, sizeof indices, GL_STATIC_DRAW);
    shader_set_attributes(&(Attribute){4, GL_FLOAT}, 1, sizeof(vec4));
}

bool creatures_init(Creatures *creatures, Error *error) {
    static const Attribute attributes[] = {
        {3, GL_FLOAT, false, offsetof(BoxInstance, box.corner)},
        {3, GL_FLOAT, false, offsetof(BoxInstance, box.edges[0])},
        {3, GL_FLOAT, false, offsetof(BoxInstance, box.edges[1])},
        {3, GL_FLOAT, false, offsetof(BoxInstance, box.edges[2])},
        {3, GL_FLOAT, false, offsetof(BoxInstance, box.pixels)},
        {4, GL_UNSIGNED_SHORT, false, offsetof(BoxInstance, box.skins[HAMLET_NORTH])},
        {2, GL_UNSIGNED_SHORT, false, offsetof(BoxInstance, box.skins[HAMLET_UP])},
        {4, GL_UNSIGNED_BYTE, true, offsetof(BoxInstance, light)},
    };
    if (!shader_build(&creatures->program, daylight_shader, vertex_shader, fragment_shader,
                      error)) {
        return false;
    }
    glUseProgram(creatures->program);
    glUniform1i(glGetUniformLocation(creatures->program, "skins"), UNIT_SKINS);
    glGenVertexArrays(1, &creatures->array);
    glBindVertexArray(creatures->array);
    make_cube();
    glGenBuffers(1, &creatures->buffer);
    glBindBuffer(GL_ARRAY_BUFFER, creatures->buffer);
    for (GLuint i = 1; i <= COUNT_OF(attributes); i++) {
        const Attribute *it = &attributes[i - 1];
        glEnableVertexAttribArray(i);
        glVertexAttribPointer(i, it->count, it->type, it->normalized, sizeof(BoxInstance),
                              (const void *)it->offset);
        glVertexAttribDivisor(i, 1);
    }
    glBindVertexArray(0);
    GLuint skins;
    glGenTextures(1, &skins);
    glActiveTexture(GL_TEXTURE0 + UNIT_SKINS);
    glBindTexture(GL_TEXTURE_2D, skins);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, SKINS_ACROSS * EDGE, SKINS_ACROSS * EDGE, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    return true;
}

static void load_new_skins(Models *models) {
    glActiveTexture(GL_TEXTURE0 + UNIT_SKINS);
    for (const uint8_t *pixels; (pixels = hamlet_skin(models->client, models->skins_loaded));) {
        int32_t skin = models->skins_loaded++;
        glTexSubImage2D(GL_TEXTURE_2D, 0, skin % SKINS_ACROSS * EDGE, skin / SKINS_ACROSS * EDGE,
                        EDGE, EDGE, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    }
}

/* A model may reach well past its creature's body. */
static bool is_in_sight(const Stage *stage, const Beast *beast, vec3 feet) {
    HamletCreatureKind kind;
    hamlet_creature_kind(stage->session->client, beast->shown.kind, &kind);
    float reach = (float)MAX_OF(kind.width, kind.height) + 0.5F;
    vec3 bounds[2];
    glm_vec3_subs(feet, reach, bounds[0]);
    glm_vec3_adds(feet, reach, bounds[1]);
    return hypotf(feet[0], feet[2]) < stage->daylight.near_sight &&
           glm_aabb_frustum(bounds, (vec4 *)stage->view.planes);
}

static void add_beast(Creatures *creatures, const Stage *stage, const Beast *beast) {
    const HamletCreature *shown = &beast->shown;
    vec3 feet;
    view_offset(&stage->view, shown->feet[0], shown->feet[1], shown->feet[2], feet);
    if (creatures->instances.count > INSTANCES_MAX - HAMLET_BOXES_MAX ||
        !is_in_sight(stage, beast, feet)) {
        return;
    }
    HamletBox boxes[HAMLET_BOXES_MAX];
    int32_t count = hamlet_creature_boxes(stage->session->client, shown, &beast->animation, boxes,
                                          HAMLET_BOXES_MAX);
    Colour light = daylight_of_level(&stage->daylight, beast->light);
    for (const HamletBox *box = boxes; box < boxes + count; box++) {
        BoxInstance instance = {*box, {[3] = shown->flags & HAMLET_HURT ? UINT8_MAX : 0}};
        glm_vec3_add(instance.box.corner, feet, instance.box.corner);
        for (int i = 0; i < 3; i++) {
            /* A little lighter than the ground, so that it stands out at night. */
            Colour channel = light >> (24 - 8 * i) & UINT8_MAX;
            instance.light[i] =
                (uint8_t)(box->glows ? UINT8_MAX : channel + (UINT8_MAX - channel) / 10);
        }
        ARRAY_PUSH(&creatures->instances, instance);
    }
}

void creatures_draw(Creatures *creatures, const Stage *stage) {
    creatures->instances.count = 0;
    ARRAY_EACH (i, &stage->game->herd.beasts) {
        add_beast(creatures, stage, &stage->game->herd.beasts.items[i]);
    }
    if (!creatures->instances.count) {
        return;
    }
    load_new_skins(stage->models);
    daylight_use(&stage->daylight, &stage->view, creatures->program);
    glDisable(GL_BLEND);
    glEnable(GL_CULL_FACE);
    glBindVertexArray(creatures->array);
    glBindBuffer(GL_ARRAY_BUFFER, creatures->buffer);
    shader_fill_buffer(GL_ARRAY_BUFFER, creatures->instances.items,
                       creatures->instances.count * sizeof(BoxInstance), GL_STREAM_DRAW);
    glDrawElementsInstanced(GL_TRIANGLES, CUBE_INDICES, GL_UNSIGNED_SHORT, NULL,
                            (GLsizei)creatures->instances.count);
}

void creatures_free(Creatures *creatures) {
    ARRAY_FREE(&creatures->instances);
}
