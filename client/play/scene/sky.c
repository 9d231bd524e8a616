#include "client/play/scene/sky.h"

/* Clouds are a pattern of cells that repeats after 256. */
enum { CLOUD_HEIGHT = 200, CLOUD_CELL_BLOCKS = 14, CLOUD_CELLS = 256 };

static const char vertex_shader[] =
    "out vec3 ray;\n"
    "void main() {\n"
    "    gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 1, 1);\n"
    "    ray = (inverse(matrix) * gl_Position).xyz;\n"
    "}\n";

static const char fragment_shader[] =
    "uniform vec3 clouds;\n" /* in cells: the eye's place under them, and their height over it */
    "uniform float day;\n"
    "in vec3 ray;\n"
    "out vec4 pixel;\n"
    "float dice(ivec2 cell) {\n"
    "    uint bits = uint(cell.x) * 374761393u + uint(cell.y) * 668265263u;\n"
    "    bits = (bits ^ bits >> 13) * 1274126177u;\n"
    "    return float((bits ^ bits >> 16) & 65535u) / 65535.0;\n"
    "}\n"
    "float cloud(ivec2 cell) {\n"
    "    ivec2 at = cell >> 2 & 63, next = at + 1 & 63;\n"
    "    vec2 along = vec2(cell & 3) / 4.0;\n"
    "    float broad = mix(mix(dice(at), dice(ivec2(next.x, at.y)), along.x),\n"
    "                      mix(dice(ivec2(at.x, next.y)), dice(next), along.x), along.y);\n"
    "    return step(0.7, broad + 0.14 * dice(cell & 255));\n"
    "}\n"
    "void main() {\n"
    "    vec3 way = normalize(ray), colour = sky_colour(way);\n"
    "    vec3 turned = vec3(way.z, dot(way, vec3(-sun.y, sun.x, 0)), dot(way, sun));\n"
    "    vec2 disc = turned.xy / max(abs(turned.z), 0.001);\n"
    "    float edge = max(abs(disc.x), abs(disc.y)), risen = smoothstep(0.0, 0.06, way.y);\n"
    "    vec3 size = abs(turned), on_cube = turned / max(size.x, max(size.y, size.z));\n"
    "    ivec3 spot = ivec3(on_cube * 200.5 + 201.0);\n"
    "    float star = dice(ivec2(spot.x + 512 * spot.z, spot.y));\n"
    "    colour += risen * (1.0 - day) * (1.0 - day) * max(star - 0.997, 0.0) * 280.0;\n"
    "    float halo = max(1.0 - length(disc) / 0.3, 0.0);\n"
    "    if (turned.z > 0.0) {\n"
    "        colour += risen * vec3(1.0, 0.85, 0.5) * (edge < 0.065 ? 1.0 : halo * halo * 0.6);\n"
    "    } else if (edge < 0.05) {\n"
    "        float crater = step(0.72, dice(ivec2(floor(disc * 80.0))));\n"
    "        colour = mix(colour, vec3(0.86, 0.89, 0.96) - 0.17 * crater, risen);\n"
    "    }\n"
    "    if (way.y * clouds.z > 0.0 && abs(way.y) > 0.04) {\n"
    "        float cover = cloud(ivec2(floor(clouds.xy + way.xz * clouds.z / way.y)));\n"
    "        vec3 lit = mix(vec3(0.09, 0.10, 0.15), vec3(1), day) + 0.3 * glow;\n"
    "        colour = mix(colour, lit, 0.8 * cover * smoothstep(0.04, 0.3, abs(way.y)));\n"
    "    }\n"
    "    pixel = vec4(fog.x < 0.0 ? horizon : colour, 1);\n"
    "}\n";

bool sky_init(Sky *sky, Error *error) {
    glGenVertexArrays(1, &sky->array);
    return shader_build(&sky->program, daylight_shader, vertex_shader, fragment_shader, error);
}

void sky_draw(const Sky *sky, const View *view, const Daylight *daylight, uint64_t now_ms) {
    double drifted = view->eye[0] + (double)now_ms / 1500;
    daylight_use(daylight, view, sky->program);
    glUniform3f(glGetUniformLocation(sky->program, "clouds"),
                (float)fmod(drifted / CLOUD_CELL_BLOCKS, CLOUD_CELLS),
                (float)fmod(view->eye[2] / CLOUD_CELL_BLOCKS, CLOUD_CELLS),
                (float)(CLOUD_HEIGHT - view->eye[1]) / CLOUD_CELL_BLOCKS);
    glUniform1f(glGetUniformLocation(sky->program, "day"), daylight->day);
    glBindVertexArray(sky->array);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}
