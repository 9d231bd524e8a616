/* Finds the visible faces with bit masks, and works out the look of those alone. */
#include "server/mesh/mesher.h"

#include "base/numbers.h"
#include "server/mesh/light.h"
#include "server/mesh/merge.h"

enum { NEIGHBOUR_PATTERNS = 1 << 9, IS_GLOWING = 1 << FACE_COUNT };

struct Mesher {
    Volume volume;
    Light light;
    FaceSet faces;
    uint8_t *is_other_liquid; /* than water, by block */
    uint8_t occlusions[NEIGHBOUR_PATTERNS];
    uint8_t glows[CHUNK_CELLS]; /* IS_GLOWING and the bright faces, during a build */
    unsigned glowing_sections;
    ChunkMesh mesh;
};

/* The section being meshed. */
typedef struct {
    Mesher *mesher;
    const Section *section;
    int base_y;
    const Slice *hides, *fills; /* `fills` is NULL without liquids */
    const uint8_t *glows;       /* by cell; NULL if it has none */
    SectionMask cubes, liquids;
    bool has_other_liquid;
} Work;

/* Bit u + 3v of `pattern` says which of the 3x3 cells in front of a face hide. */
static uint8_t occlusion_of(int pattern) {
    int packed = 0;
    for (int corner = 0; corner < 4; corner++) {
        int u = (corner & 1) * 2, v = (corner >> 1) * 2;
        int sides = (pattern >> (u + 3) & 1) + (pattern >> (1 + 3 * v) & 1);
        packed |= (sides == 2 ? OCCLUSION_MAX : sides + (pattern >> (u + 3 * v) & 1)) << 2 * corner;
    }
    return (uint8_t)packed;
}

Mesher *mesher_create(const BlockTable *blocks) {
    Mesher *mesher = NEW(Mesher);
    volume_init(&mesher->volume, blocks);
    mesher->is_other_liquid = memory_alloc(blocks->count);
    ARRAY_EACH (id, blocks) {
        const Block *block = &blocks->items[id];
        mesher->is_other_liquid[id] =
            block->shape == SHAPE_LIQUID && !block_is_named(block, "water");
    }
    for (int pattern = 0; pattern < NEIGHBOUR_PATTERNS; pattern++) {
        mesher->occlusions[pattern] = occlusion_of(pattern);
    }
    return mesher;
}

void mesher_destroy(Mesher *mesher) {
    if (mesher) {
        chunk_mesh_free(&mesher->mesh);
        light_free(&mesher->light);
        volume_free(&mesher->volume);
        free(mesher->is_other_liquid);
        free(mesher);
    }
}

static BlockPos position_of(const Work *work, int cell) {
    return (BlockPos){VOLUME_CENTRE + (cell & 15), work->base_y + (cell >> 8),
                      VOLUME_CENTRE + (cell >> 4 & 15)};
}

static bool is_hiding(const Work *work, BlockPos cell) {
    return slice_has(&work->hides[cell.y], cell.x, cell.z);
}

static inline PackedLight with_glow(const Work *work, int cell, int face, PackedLight light) {
    if (!work->glows || !work->glows[cell]) {
        return light;
    }
    int least = work->glows[cell] >> face & 1 ? LIGHT_MAX : GLOW_LIGHT;
    return (PackedLight)((light & ~LIGHT_MAX) | MAX_OF(light & LIGHT_MAX, least));
}

static inline unsigned pattern_round(const Slice *hides, BlockPos front, int normal_axis) {
    unsigned pattern = 0;
    for (int v = -1; v <= 1; v++) {
        Row line;
        if (normal_axis == 0) {
            const Row *rows = &hides[front.y + v].rows[front.z];
            line = (rows[-1] >> front.x & 1) | (rows[0] >> front.x & 1) << 1 |
                   (rows[1] >> front.x & 1) << 2;
        } else if (normal_axis == 1) {
            line = hides[front.y].rows[front.z + v] >> (front.x - 1) & 7;
        } else {
            line = hides[front.y + v].rows[front.z] >> (front.x - 1) & 7;
        }
        pattern |= (unsigned)line << 3 * (v + 1);
    }
    return pattern;
}

/* In sixteenths; 0 if the cell holds no liquid. Under more liquid it is full. */
static int liquid_height(const Volume *volume, BlockPos cell) {
    BlockId block = volume_block(volume, cell);
    if (!(volume->traits[block] & TRAIT_LIQUID)) {
        return 0;
    }
    BlockId over = volume_block(volume, (BlockPos){cell.x, cell.y + 1, cell.z});
    return volume->traits[over] & TRAIT_LIQUID ? 16 : volume->blocks->items[block].boxes[0].max[1];
}

/* Where two liquids touch, one shows its whole face: not water, and else that with the later id. */
static bool shows_to_liquid(const Work *work, BlockPos own, BlockPos front) {
    const Volume *volume = &work->mesher->volume;
    const uint8_t *is_other = work->mesher->is_other_liquid;
    const Block *blocks = volume->blocks->items;
    BlockId block = volume_block(volume, own), beyond = volume_block(volume, front);
    return is_other[block] && volume->traits[beyond] & TRAIT_LIQUID &&
           (!is_other[beyond] || blocks[block].family > blocks[beyond].family);
}

/* Of the part of a liquid's face that air or another liquid touches, if there is one. */
static FaceLook liquid_look(const Work *work, int cell, Face face) {
    Mesher *mesher = work->mesher;
    const Volume *volume = &mesher->volume;
    BlockPos own = position_of(work, cell), front = block_plus(own, face_steps[face]);
    int top = liquid_height(volume, own), bottom = 0;
    bool is_whole = work->has_other_liquid && shows_to_liquid(work, own, front);
    if (face == FACE_UP) {
        if (!is_whole && volume->traits[volume_block(volume, front)] & TRAIT_LIQUID) {
            return 0;
        }
    } else if (!is_whole) {
        bottom = liquid_height(volume, front);
        if (bottom >= top || (face == FACE_DOWN && bottom > 0)) {
            return 0;
        }
    }
    return look_of(section_get(work->section, cell),
                   light_at(&mesher->light, is_hiding(work, front) ? own : front),
                   (uint8_t)((face == FACE_DOWN ? 0 : 16 - top) << 4 | bottom));
}

/* The part of a plane that lies one step from the section's cells. */
static void shifted_mask(const Work *work, const Slice *slices, BlockPos step, SectionMask *mask) {
    for (int y = 0; y < CHUNK_EDGE; y++) {
        const Row *rows = &slices[work->base_y + y + step.y].rows[VOLUME_CENTRE + step.z];
        for (int z = 0; z < CHUNK_EDGE; z++) {
            mask->rows[y * CHUNK_EDGE + z] = (uint16_t)(rows[z] >> (VOLUME_CENTRE + step.x));
        }
    }
}

/* The cubes that show this face, and the liquids that may. */
static void find_exposed(const Work *work, Face face, SectionMask *exposed) {
    SectionMask covered;
    shifted_mask(work, work->hides, face_steps[face], &covered);
    for (int row = 0; row < SECTION_ROWS; row++) {
        exposed->rows[row] = work->cubes.rows[row] & ~covered.rows[row];
    }
    if (!work->fills) {
        return;
    }
    shifted_mask(work, work->fills, face_steps[face], &covered);
    if (face == FACE_UP) { /* a low liquid has air above it in its own cell */
        SectionMask full;
        shifted_mask(work, work->fills, (BlockPos){0}, &full);
        for (int row = 0; row < SECTION_ROWS; row++) {
            covered.rows[row] &= full.rows[row];
        }
    }
    for (int row = 0; row < SECTION_ROWS; row++) {
        exposed->rows[row] |= work->liquids.rows[row] & ~covered.rows[row];
    }
}

static void expose_to_liquids(const Work *work, Face face, SectionMask *exposed) {
    uint16_t cells[SECTION_CELLS];
    for (int i = 0, count = section_mask_cells(&work->liquids, cells); i < count; i++) {
        BlockPos own = position_of(work, cells[i]);
        BlockPos front = block_plus(own, face_steps[face]);
        if (front.y >= 0 && shows_to_liquid(work, own, front)) {
            exposed->rows[cells[i] / CHUNK_EDGE] |= (uint16_t)(1U << cells[i] % CHUNK_EDGE);
        }
    }
}

static void add_faces(const Work *work, Face face) {
    Mesher *mesher = work->mesher;
    const Section section = *work->section; /* a copy stays in registers */
    const BlockPos step = face_steps[face];
    SectionMask exposed;
    find_exposed(work, face, &exposed);
    if (work->has_other_liquid) {
        expose_to_liquids(work, face, &exposed);
    }
    FaceSet *faces = &mesher->faces;
    int count = faces->count = section_mask_cells(&exposed, faces->cells);
    for (int i = 0; i < count; i++) {
        int cell = faces->cells[i];
        BlockId block = section_get(&section, cell);
        if (mesher->volume.traits[block] & TRAIT_LIQUID) {
            faces->looks[cell] = liquid_look(work, cell, face);
            continue;
        }
        BlockPos front = block_plus(position_of(work, cell), step);
        unsigned pattern = pattern_round(work->hides, front, face_axes(face).normal);
        faces->looks[cell] =
            look_of(block, with_glow(work, cell, face, light_at(&mesher->light, front)),
                    mesher->occlusions[pattern]);
    }
}

static PlacedShape shape_at(const Work *work, int cell) {
    const Mesher *mesher = work->mesher;
    PlacedShape shape = {.cell = (uint16_t)cell, .block = section_get(work->section, cell)};
    BlockPos own = position_of(work, cell);
    PackedLight own_light = light_at(&mesher->light, own);
    bool roofing = mesher->volume.traits[shape.block] & TRAIT_ROOFS;
    for (int face = 0; face < FACE_COUNT; face++) {
        BlockPos front = block_plus(own, face_steps[face]);
        bool hidden = is_hiding(work, front);
        shape.hidden |= (uint8_t)(hidden << face);
        shape.light[face] = with_glow(
            work, cell, face, roofing && !hidden ? light_at(&mesher->light, front) : own_light);
    }
    return shape;
}

static void add_shapes(const Work *work, SectionMesh *mesh) {
    SectionMask shapes;
    section_mask(work->section, work->mesher->volume.traits, TRAIT_SHAPE, &shapes);
    uint16_t cells[SECTION_CELLS];
    for (int i = 0, count = section_mask_cells(&shapes, cells); i < count; i++) {
        ARRAY_PUSH(&mesh->shapes, shape_at(work, cells[i]));
    }
}

static void mesh_section(Mesher *mesher, int storey, SectionMesh *mesh) {
    Volume *volume = &mesher->volume;
    unsigned present = volume->present[storey][NEIGHBOURHOOD_CENTRE];
    mesh->quads.count = mesh->shapes.count = 0;
    if (!(present & (TRAIT_CUBE | TRAIT_LIQUID | TRAIT_SHAPE))) {
        return;
    }
    int low = storey * CHUNK_EDGE - 1, high = low + CHUNK_EDGE + 1;
    Work work = {.mesher = mesher,
                 .section = &volume->chunks[NEIGHBOURHOOD_CENTRE]->sections[storey],
                 .base_y = storey * CHUNK_EDGE,
                 .hides = volume_slices(volume, &volume->hides, low, high)};
    if (mesher->glowing_sections >> storey & 1) {
        work.glows = &mesher->glows[storey * SECTION_CELLS];
    }
    section_mask(work.section, volume->traits, TRAIT_CUBE, &work.cubes);
    if (present & TRAIT_LIQUID) {
        work.fills = volume_slices(volume, &volume->fills, low, high);
        section_mask(work.section, volume->traits, TRAIT_LIQUID, &work.liquids);
        work.has_other_liquid = section_traits(work.section, mesher->is_other_liquid);
    }
    for (Face face = 0; face < FACE_COUNT; face++) {
        add_faces(&work, face);
        face_set_merge(&mesher->faces, face, mesh);
    }
    if (present & TRAIT_SHAPE) {
        add_shapes(&work, mesh);
    }
}

const ChunkMesh *mesher_build(Mesher *mesher, const Chunk *const chunks[NEIGHBOURHOOD]) {
    volume_load(&mesher->volume, chunks);
    light_compute(&mesher->light, &mesher->volume);
    for (int storey = 0; storey < CHUNK_SECTIONS; storey++) {
        mesh_section(mesher, storey, &mesher->mesh.sections[storey]);
    }
    return &mesher->mesh;
}

const ChunkMesh *mesher_build_glowing(Mesher *mesher, const Chunk *const chunks[NEIGHBOURHOOD],
                                      const Glows *glows) {
    ARRAY_EACH (i, glows) {
        mesher->glows[glows->items[i].cell] = IS_GLOWING | glows->items[i].bright_faces;
        mesher->glowing_sections |= 1U << glows->items[i].cell / SECTION_CELLS;
    }
    const ChunkMesh *mesh = mesher_build(mesher, chunks);
    ARRAY_EACH (i, glows) {
        mesher->glows[glows->items[i].cell] = 0;
    }
    mesher->glowing_sections = 0;
    return mesh;
}
