/* From the landform to the columns of a chunk. */
#include "server/worldgen/kernel/columns.h"

/* The window has the chunk's rows and one more on each side, and its columns and a biome cell
 * more on each side. */
enum {
    WINDOW_WIDTH = CHUNK_EDGE + 2 * BIOME_CELL,
    WINDOW_ROWS = CHUNK_EDGE + 2,
    WINDOW_SIZE = WINDOW_WIDTH * WINDOW_ROWS,
};

typedef struct {
    float forms[FORM_COUNT][WINDOW_SIZE], detail[WINDOW_SIZE];
    int32_t height[WINDOW_SIZE];
} Window;

typedef float CellRow __attribute__((vector_size(BIOME_CELL * sizeof(float))));

static void interpolate(const float lattice[LATTICE_ROOM], float window[WINDOW_SIZE]) {
    enum { CELLS = WINDOW_WIDTH / BIOME_CELL, FIRST = (LATTICE_MARGIN - 1) * (LATTICE_EDGE + 1) };
    const CellRow shares = {0, 0.25F, 0.5F, 0.75F};
    CellRow lines[CELLS + 1][CELLS];
    for (int line = 0; line <= CELLS; line++) {
        const float *points = &lattice[FIRST + line * LATTICE_EDGE];
        for (int cell = 0; cell < CELLS; cell++) {
            lines[line][cell] = points[cell] + (points[cell + 1] - points[cell]) * shares;
        }
    }
    for (int row = 0; row < WINDOW_ROWS; row++) {
        int south = row + BIOME_CELL - 1;
        const CellRow *before = lines[south / BIOME_CELL], *after = lines[south / BIOME_CELL + 1];
        float share = (float)(south % BIOME_CELL) / BIOME_CELL;
        for (int cell = 0; cell < CELLS; cell++) {
            CellRow values = before[cell] + (after[cell] - before[cell]) * share;
            memcpy(&window[row * WINDOW_WIDTH + cell * BIOME_CELL], &values, sizeof values);
        }
    }
}

VECTOR_INLINE Lie lie_in(const Window *window, int at, Floats detail) {
    Lie lie = {.detail = detail};
    for (Form form = 0; form < FORM_COUNT; form++) {
        lie.forms[form] = load_floats(&window->forms[form][at]);
    }
    return lie;
}

static void find_heights(const Landscape *land, ChunkPos position, Window *window) {
    Column origin = {position.x * CHUNK_EDGE - BIOME_CELL, position.z * CHUNK_EDGE - 1};
    for (int at = 0; at < WINDOW_SIZE; at += LANES) {
        Points points = {origin, counting_from(at) % WINDOW_WIDTH,
                         counting_from(at) / WINDOW_WIDTH};
        Lie lie = lie_in(window, at, noise_at(&land->noises[NOISE_DETAIL], &points));
        store_floats(&window->detail[at], lie.detail);
        store_ints(&window->height[at], height_of(&land->rules, &lie));
    }
}

VECTOR_INLINE Sides look_around(const Window *window, int at) {
    static const int steps[4] = {-WINDOW_WIDTH, -1, 1, WINDOW_WIDTH};
    const float *mountain = window->forms[FORM_MOUNTAIN];
    Sides sides = {load_ints(&window->height[at]), all_ints(CHUNK_HEIGHT),
                   load_floats(&mountain[at]) > 0, all_ints(-1)};
    for (int side = 0; side < 4; side++) {
        sides.lowest_beside =
            lesser_ints(sides.lowest_beside, load_ints(&window->height[at + steps[side]]));
        sides.mountain_all_round &= load_floats(&mountain[at + steps[side]]) > 0;
    }
    return sides;
}

static void describe_columns(const Landscape *land, Column origin, const Window *window, int column,
                             Surface *surface, Relief *relief) {
    const WorldgenRules *rules = &land->rules;
    Points points = {origin, counting_from(column % CHUNK_EDGE), all_ints(column / CHUNK_EDGE)};
    int at = (column / CHUNK_EDGE + 1) * WINDOW_WIDTH + column % CHUNK_EDGE + BIOME_CELL;
    Sides sides = look_around(window, at);
    Lie lie = lie_in(window, at, load_floats(&window->detail[at]));
    Ints ground = ground_of(rules, &lie, &sides);
    Ints lowest = lesser_ints(sides.height, sides.lowest_beside);
    Ints wet = sides.height < rules->sea_level, near_water = lowest < rules->sea_level;
    Ints frozen = wet & freezes(rules, &lie);
    Ints fertile = (ground == GROUND_SOIL) & (sides.height - lowest < STEEP);
    store_narrowed(&surface->flags[column],
                   (sides.mountain & ~sides.mountain_all_round & COLUMN_MOUNTAIN_EDGE) |
                       (near_water & ~wet & COLUMN_SHORE) | (fertile & COLUMN_FERTILE) |
                       (frozen & COLUMN_FROZEN));
    store_narrowed(&surface->height[column], sides.height);
    store_narrowed((uint8_t *)&surface->mountain[column], sides.mountain & 1);
    store_narrowed(&surface->scenery[column], scenery_of(land, &points, &lie));

    /* Caves keep a roof, except high in the mountains, where nothing is built or planted. */
    Ints roofed = greater_ints(lowest - rules->caves.roof, all_ints(0));
    Ints open = (load_floats(&window->forms[FORM_MOUNTAIN][at]) > 0.12F) &
                sides.mountain_all_round & ~near_water;
    store_narrowed(&relief->ground[column], ground);
    store_narrowed(&relief->cave_top[column], choose_ints(open, sides.height, roofed));
    store_narrowed(&relief->dry_top[column], choose_ints(near_water, roofed, sides.height));
}

/* A biome cell has the climate of its north-west column, which is a point of the lattice. */
static void describe_cells(const Landscape *land, Column origin, const Landform *landform,
                           Surface *surface) {
    uint8_t biomes[LANES_MAX], lushness[LANES_MAX];
    for (int row = 0; row < CHUNK_EDGE / BIOME_CELL; row++) {
        int at = (row + LATTICE_MARGIN) * LATTICE_EDGE + LATTICE_MARGIN;
        Points points = {origin, counting_from(0) * BIOME_CELL, all_ints(row * BIOME_CELL)};
        store_narrowed(biomes,
                       biome_of(land, &points, load_floats(&landform->forms[FORM_TEMPERATURE][at]),
                                load_floats(&landform->forms[FORM_HUMIDITY][at]), all_floats(0)));
        store_narrowed(lushness, lushness_of(load_floats(&landform->forms[FORM_GROVES][at])));
        memcpy(&surface->lushness[row * BIOME_CELL], lushness, BIOME_CELL);
        for (int i = 0; i < BIOME_CELL * BIOME_CELL; i++) {
            memset(&surface->biome[(row * BIOME_CELL * BIOME_CELL + i) * BIOME_CELL],
                   biomes[i % BIOME_CELL], BIOME_CELL);
        }
    }
}

void KERNEL(shape_relief)(const Landscape *land, ChunkPos position, Surface *surface,
                          Relief *relief) {
    Landform landform;
    Window window;
    KERNEL(sample_landform)(land, position, &landform);
    for (Form form = 0; form < FORM_COUNT; form++) {
        interpolate(landform.forms[form], window.forms[form]);
    }
    find_heights(land, position, &window);
    for (int column = 0; column < CHUNK_COLUMNS; column += LANES) {
        describe_columns(land, area_of_chunk(position).min, &window, column, surface, relief);
    }
    describe_cells(land, area_of_chunk(position).min, &landform, surface);
}
