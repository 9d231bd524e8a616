#include "server/tools/glb.h"

#include <math.h>
#include <string.h>

#include "base/numbers.h"
#include "protocol/voxel/mesh_atlas.h"
#include "server/report/reply.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "arrays are written as they are");

/* glTF's codes. */
enum { UNSIGNED_SHORT = 5123, UNSIGNED_INT = 5125, FLOAT = 5126 };
enum { VERTEX_BUFFER = 34962, INDEX_BUFFER = 34963, NEAREST = 9728, CLAMP_TO_EDGE = 33071 };
enum { FILE_HEADER_SIZE = 12, PART_HEADER_SIZE = 8 };

typedef uint16_t LinearColour[4];

#define PACK(...) ((json_t *)memory_checked(json_pack(__VA_ARGS__)))

/* Returns the item's index. */
static int add(json_t *array, json_t *item) {
    reply_append(array, item);
    return (int)json_array_size(array) - 1;
}

static size_t padded(size_t size) {
    return (size + 3) / 4 * 4;
}

static int add_view(Glb *glb, size_t size) {
    json_t *view = PACK("{s:i,s:I,s:I}", "buffer", 0, "byteOffset", (json_int_t)glb->binary_size,
                        "byteLength", (json_int_t)size);
    glb->binary_size += padded(size);
    return add(glb->views, view);
}

Glb glb_create(Bytes atlas_png) {
    Glb glb = {atlas_png, PACK("[]"), PACK("[]"), PACK("[]"), PACK("[]")};
    add_view(&glb, atlas_png.size);
    return glb;
}

void glb_free(Glb *glb) {
    json_decref(glb->nodes);
    json_decref(glb->meshes);
    json_decref(glb->accessors);
    json_decref(glb->views);
    free(glb->description);
}

GeometryStyle glb_style(const Glb *glb) {
    return (GeometryStyle){.atlas_rows = atlas_row_count(glb->atlas_png)};
}

static int add_accessor(Glb *glb, const char *type, int component, size_t count, size_t size) {
    int view = add_view(glb, count * size);
    reply_put(json_array_get(glb->views, view), "target",
              json_integer(component == UNSIGNED_INT ? INDEX_BUFFER : VERTEX_BUFFER));
    return add(glb->accessors, PACK("{s:i,s:s,s:i,s:b,s:I}", "bufferView", view, "type", type,
                                    "componentType", component, "normalized",
                                    component == UNSIGNED_SHORT, "count", (json_int_t)count));
}

static void state_bounds(json_t *accessor, const Triangles *triangles) {
    float min[3] = {INFINITY, INFINITY, INFINITY}, max[3] = {-INFINITY, -INFINITY, -INFINITY};
    for (size_t i = 0; i < triangles->vertex_count; i++) {
        for (int axis = 0; axis < 3; axis++) {
            min[axis] = MIN_OF(min[axis], triangles->positions[i][axis]);
            max[axis] = MAX_OF(max[axis], triangles->positions[i][axis]);
        }
    }
    reply_put(accessor, "min", PACK("[f,f,f]", min[0], min[1], min[2]));
    reply_put(accessor, "max", PACK("[f,f,f]", max[0], max[1], max[2]));
}

/* In the order of write_triangles. */
static json_t *describe_triangles(Glb *glb, const Triangles *triangles, int material) {
    size_t count = triangles->vertex_count;
    int positions = add_accessor(glb, "VEC3", FLOAT, count, sizeof *triangles->positions);
    int normals = add_accessor(glb, "VEC3", FLOAT, count, sizeof *triangles->normals);
    int uvs = add_accessor(glb, "VEC2", FLOAT, count, sizeof *triangles->uvs);
    int colours = add_accessor(glb, "VEC4", UNSIGNED_SHORT, count, sizeof(LinearColour));
    int indices = add_accessor(glb, "SCALAR", UNSIGNED_INT, triangles->index_count,
                               sizeof *triangles->indices);
    state_bounds(json_array_get(glb->accessors, positions), triangles);
    glb->triangles += triangles->index_count / 3;
    return PACK("{s:{s:i,s:i,s:i,s:i},s:i,s:i}", "attributes", "POSITION", positions, "NORMAL",
                normals, "TEXCOORD_0", uvs, "COLOR_0", colours, "indices", indices, "material",
                material);
}

void glb_describe(Glb *glb, const char *name, ChunkPos place, const Geometry *geometry) {
    json_t *primitives = PACK("[]");
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        if (geometry->layers[layer].vertex_count) {
            add(primitives, describe_triangles(glb, &geometry->layers[layer], layer));
        }
    }
    json_t *node = PACK("{s:s,s:[i,i,i]}", "name", name, "translation", place.x * CHUNK_EDGE, 0,
                        place.z * CHUNK_EDGE);
    if (json_array_size(primitives)) {
        reply_put(node, "mesh",
                  json_integer(add(glb->meshes, PACK("{s:O}", "primitives", primitives))));
    }
    json_decref(primitives);
    add(glb->nodes, node);
}

/* Unlit, since the light is in the colours. */
static json_t *material(const char *name, const char *alpha_mode, bool double_sided) {
    return PACK("{s:s,s:s,s:b,s:{s:{s:i},s:i},s:{s:{}}}", "name", name, "alphaMode", alpha_mode,
                "doubleSided", double_sided, "pbrMetallicRoughness", "baseColorTexture", "index", 0,
                "metallicFactor", 0, "extensions", "KHR_materials_unlit");
}

static size_t description_size(const Glb *glb) {
    return padded(strlen(glb->description));
}

static uint64_t file_size(const Glb *glb) {
    return FILE_HEADER_SIZE + 2 * PART_HEADER_SIZE + description_size(glb) + glb->binary_size;
}

uint64_t glb_finish_description(Glb *glb) {
    json_t *shown = PACK("[]");
    for (size_t i = 0; i < json_array_size(glb->nodes); i++) {
        add(shown, json_integer((json_int_t)i));
    }
    json_t *root = PACK("{s:{s:s,s:s},s:[s],s:i,s:[{s:o}],s:O,s:O}", "asset", "version", "2.0",
                        "generator", "Hamlet", "extensionsUsed", "KHR_materials_unlit", "scene", 0,
                        "scenes", "nodes", shown, "nodes", glb->nodes, "bufferViews", glb->views);
    if (json_array_size(glb->meshes)) { /* glTF forbids empty lists */
        reply_put(root, "meshes", json_incref(glb->meshes));
        reply_put(root, "accessors", json_incref(glb->accessors));
    }
    reply_put(root, "materials",
              PACK("[o,o,o]", material("opaque", "OPAQUE", false),
                   material("cutout", "MASK", false), material("water", "BLEND", true)));
    reply_put(root, "textures", PACK("[{s:i,s:i}]", "source", 0, "sampler", 0));
    reply_put(root, "images", PACK("[{s:i,s:s}]", "bufferView", 0, "mimeType", "image/png"));
    reply_put(root, "samplers",
              PACK("[{s:i,s:i,s:i,s:i}]", "magFilter", NEAREST, "minFilter", NEAREST, "wrapS",
                   CLAMP_TO_EDGE, "wrapT", CLAMP_TO_EDGE));
    reply_put(root, "buffers", PACK("[{s:I}]", "byteLength", (json_int_t)glb->binary_size));
    glb->description = memory_checked(json_dumps(root, JSON_COMPACT));
    json_decref(root);
    return file_size(glb);
}

static void append_padded(Buffer *out, const void *data, size_t size, char filler) {
    buffer_append(out, data, size);
    memset(buffer_extend(out, padded(size) - size), filler, padded(size) - size);
}

bool glb_write_start(const Glb *glb, FILE *file) {
    Buffer start = {0};
    buffer_append(&start, "glTF", 4);
    buffer_number(&start, 2, 4);
    buffer_number(&start, file_size(glb), 4);
    buffer_number(&start, description_size(glb), 4);
    buffer_append(&start, "JSON", 4);
    append_padded(&start, glb->description, strlen(glb->description), ' ');
    buffer_number(&start, glb->binary_size, 4);
    buffer_append(&start, "BIN", 4);
    append_padded(&start, glb->atlas_png.data, glb->atlas_png.size, 0);
    bool written = fwrite(start.data, start.size, 1, file) == 1;
    buffer_free(&start);
    return written;
}

/* glTF multiplies colours in linear light, where the geometry's factors are for sRGB. */
static LinearColour *linear_colours(const Triangles *triangles) {
    uint16_t linear[256];
    for (int value = 0; value < 256; value++) {
        linear[value] = (uint16_t)lround(pow(value / 255.0, 2.2) * UINT16_MAX);
    }
    LinearColour *colours = memory_zeroed(triangles->vertex_count, sizeof *colours);
    for (size_t i = 0; i < triangles->vertex_count; i++) {
        for (int channel = 0; channel < 4; channel++) {
            colours[i][channel] = linear[triangles->colours[i][channel]];
        }
    }
    return colours;
}

static bool write_triangles(const Triangles *triangles, FILE *file) {
    size_t count = triangles->vertex_count, indices = triangles->index_count;
    LinearColour *colours = linear_colours(triangles);
    bool written =
        fwrite(triangles->positions, sizeof *triangles->positions, count, file) == count &&
        fwrite(triangles->normals, sizeof *triangles->normals, count, file) == count &&
        fwrite(triangles->uvs, sizeof *triangles->uvs, count, file) == count &&
        fwrite(colours, sizeof *colours, count, file) == count &&
        fwrite(triangles->indices, sizeof *triangles->indices, indices, file) == indices;
    free(colours);
    return written;
}

bool glb_write_chunk(const Geometry *geometry, FILE *file) {
    bool written = true;
    for (int layer = 0; layer < LAYER_COUNT && written; layer++) {
        const Triangles *triangles = &geometry->layers[layer];
        written = triangles->vertex_count == 0 || write_triangles(triangles, file);
    }
    return written;
}
