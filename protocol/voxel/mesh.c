/* Records are written a field at a time, and places as gaps, so that like bytes stand together
 * for the compressor. */
#include "protocol/voxel/mesh.h"

enum { GAP_LOW, GAP_HIGH, BLOCK_LOW, BLOCK_HIGH, SHARED_COLUMNS };
enum { QUAD_SIZE = SHARED_COLUMNS, QUAD_DETAIL, QUAD_LIGHT };
enum { SHAPE_HIDDEN = SHARED_COLUMNS, SHAPE_LIGHTS };

/* Writes a number whose high byte is in the next column. */
static void put_pair(uint8_t *record, size_t count, int column, unsigned value) {
    record[column * count] = (uint8_t)value;
    record[(column + 1) * count] = (uint8_t)(value >> 8);
}

static unsigned get_pair(const uint8_t *record, size_t count, int column) {
    return record[column * count] | (unsigned)record[(column + 1) * count] << 8;
}

static void encode_quads(const Quad *quads, size_t count, uint8_t *columns) {
    unsigned next = 0;
    for (size_t i = 0; i < count; i++) {
        const Quad quad = quads[i];
        uint8_t *record = columns + i;
        unsigned place = quad.face * SECTION_CELLS + quad.cell;
        put_pair(record, count, GAP_LOW, place - next);
        put_pair(record, count, BLOCK_LOW, quad.block);
        record[QUAD_SIZE * count] = quad.size;
        record[QUAD_DETAIL * count] = quad.detail;
        record[QUAD_LIGHT * count] = quad.light;
        next = place + 1;
    }
}

static void encode_shapes(const PlacedShape *shapes, size_t count, uint8_t *columns) {
    unsigned next = 0;
    for (size_t i = 0; i < count; i++) {
        const PlacedShape shape = shapes[i];
        uint8_t *record = columns + i;
        put_pair(record, count, GAP_LOW, shape.cell - next);
        put_pair(record, count, BLOCK_LOW, shape.block);
        record[SHAPE_HIDDEN * count] = shape.hidden;
        for (int face = 0; face < FACE_COUNT; face++) {
            record[(SHAPE_LIGHTS + face) * count] = shape.light[face];
        }
        next = shape.cell + 1U;
    }
}

void section_mesh_encode(const SectionMesh *mesh, Buffer *out) {
    size_t quads = mesh->quads.count, shapes = mesh->shapes.count;
    buffer_number(out, quads, 2);
    buffer_number(out, shapes, 2);
    encode_quads(mesh->quads.items, quads, buffer_extend(out, quads * QUAD_ENCODED_SIZE));
    encode_shapes(mesh->shapes.items, shapes, buffer_extend(out, shapes * SHAPE_ENCODED_SIZE));
}

static bool quad_fits(const Quad *quad) {
    FaceAxes axes = face_axes((Face)quad->face);
    return cell_coordinate(quad->cell, axes.u) + quad_width(quad) <= CHUNK_EDGE &&
           cell_coordinate(quad->cell, axes.v) + quad_height(quad) <= CHUNK_EDGE;
}

/* The bound on the area also bounds what an unmerged expansion allocates. */
static bool decode_quads(SectionMesh *mesh, const uint8_t *columns, size_t count, size_t id_count) {
    unsigned next = 0, area = 0;
    for (size_t i = 0; i < count; i++) {
        const uint8_t *record = columns + i;
        unsigned place = next + get_pair(record, count, GAP_LOW);
        Quad quad = {.cell = (uint16_t)(place % SECTION_CELLS),
                     .block = (BlockId)get_pair(record, count, BLOCK_LOW),
                     .face = (uint8_t)(place / SECTION_CELLS),
                     .size = record[QUAD_SIZE * count],
                     .light = record[QUAD_LIGHT * count],
                     .detail = record[QUAD_DETAIL * count]};
        area += quad_width(&quad) * quad_height(&quad);
        if (place >= SECTION_FACES_MAX || area > SECTION_FACES_MAX || quad.block >= id_count ||
            !quad_fits(&quad)) {
            return false;
        }
        ARRAY_PUSH(&mesh->quads, quad);
        next = place + 1;
    }
    return true;
}

static bool decode_shapes(SectionMesh *mesh, const uint8_t *columns, size_t count,
                          size_t id_count) {
    unsigned next = 0;
    for (size_t i = 0; i < count; i++) {
        const uint8_t *record = columns + i;
        unsigned cell = next + get_pair(record, count, GAP_LOW);
        PlacedShape shape = {.cell = (uint16_t)cell,
                             .block = (BlockId)get_pair(record, count, BLOCK_LOW),
                             .hidden = record[SHAPE_HIDDEN * count]};
        for (int face = 0; face < FACE_COUNT; face++) {
            shape.light[face] = record[(SHAPE_LIGHTS + face) * count];
        }
        if (cell >= SECTION_CELLS || shape.block >= id_count || shape.hidden >> FACE_COUNT) {
            return false;
        }
        ARRAY_PUSH(&mesh->shapes, shape);
        next = cell + 1;
    }
    return true;
}

void section_mesh_decode(SectionMesh *mesh, Reader *reader, size_t id_count) {
    section_mesh_free(mesh);
    size_t quad_count = (size_t)read_at_most(reader, 2, SECTION_FACES_MAX);
    size_t shape_count = (size_t)read_at_most(reader, 2, SECTION_CELLS);
    Bytes quads = read_bytes(reader, quad_count * QUAD_ENCODED_SIZE);
    Bytes shapes = read_bytes(reader, shape_count * SHAPE_ENCODED_SIZE);
    if (reader->failed ||
        !decode_quads(mesh, quads.data, quads.size / QUAD_ENCODED_SIZE, id_count) ||
        !decode_shapes(mesh, shapes.data, shapes.size / SHAPE_ENCODED_SIZE, id_count)) {
        reader->failed = true;
        section_mesh_free(mesh);
    }
}

void section_mesh_free(SectionMesh *mesh) {
    ARRAY_FREE(&mesh->quads);
    ARRAY_FREE(&mesh->shapes);
}

void chunk_mesh_free(ChunkMesh *mesh) {
    for (int i = 0; i < CHUNK_SECTIONS; i++) {
        section_mesh_free(&mesh->sections[i]);
    }
}

void chunk_mesh_areas(const ChunkMesh *mesh, const BlockTable *blocks,
                      uint32_t areas[LAYER_COUNT]) {
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        areas[layer] = 0;
    }
    for (int section = 0; section < CHUNK_SECTIONS; section++) {
        ARRAY_EACH (i, &mesh->sections[section].quads) {
            const Quad *quad = &mesh->sections[section].quads.items[i];
            areas[blocks->items[quad->block].layer] += quad_width(quad) * quad_height(quad);
        }
    }
}
