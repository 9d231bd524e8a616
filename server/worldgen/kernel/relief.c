/* From the landform to the columns of a chunk. */
#include "server/worldgen/kernel/landform.h"

/* The window has the chunk's rows and one more on each side, and its columns and a biome cell
 * more on each side. */
enum {
    WINDOW_WIDTH = CHUNK_EDGE + 2 * BIOME_CELL,
    WINDOW_ROWS = CHUNK_EDGE + 2,
    WINDOW_SIZE = WINDOW_WIDTH * WINDOW_ROWS,
    HEIGHT_MAX = CHUNK_HEIGHT - 6,
    STEEP = 3, /* a drop to a side neighbour that holds no tree and no snow */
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

/* Turns a slope into ledges and cliffs. The groves noise tilts the beds, and says where. */
VECTOR_INLINE Floats with_cliffs(const MountainRules *rules, Floats elevation, Floats mountain,
                                 Floats groves) {
    Floats beds = clamped((elevation + groves * 3) * (1 / rules->cliff_height), 0, 999);
    Floats within = beds - to_floats(to_ints(beds));
    Floats shift = (smooth_step(within, 0.32F, 0.68F) - within) * rules->cliff_height;
    return elevation +
           shift * clamped(mountain * 8, 0, 1) * clamped(0.6F + groves * 0.4F, 0.1F, 0.9F);
}

static void find_heights(const Landscape *land, ChunkPos position, Window *window) {
    int32_t sea = land->rules.sea_level;
    Column origin = {position.x * CHUNK_EDGE - BIOME_CELL, position.z * CHUNK_EDGE - 1};
    for (int at = 0; at < WINDOW_SIZE; at += LANES) {
        Points points = {origin, counting_from(at) % WINDOW_WIDTH,
                         counting_from(at) / WINDOW_WIDTH};
        Floats detail = noise_at(&land->noises[NOISE_DETAIL], &points);
        Floats smooth = load_floats(&window->forms[FORM_ELEVATION][at]);
        Floats mountain = load_floats(&window->forms[FORM_MOUNTAIN][at]);
        Floats rough = smooth + detail * (0.11F + clamped(mountain * 6 + 0.5F, 0, 1.15F));
        Floats scarp = choose(mountain > 0, clamped(1 + mountain * 90, 1, 3), all_floats(0));
        Floats elevation = scarp + with_cliffs(&land->rules.mountains, rough, mountain,
                                               load_floats(&window->forms[FORM_GROVES][at]));
        /* The smooth field alone decides what is land, so that the detail makes no specks. */
        Ints height = to_ints(clamped(elevation + (float)sea, 2, HEIGHT_MAX));
        height = choose_ints((smooth > 0) | (mountain > 0), greater_ints(height, all_ints(sea)),
                             lesser_ints(height, all_ints(sea - 1)));
        store_floats(&window->detail[at], detail);
        store_ints(&window->height[at], height);
    }
}

/* A vector of columns and their four side neighbours. */
typedef struct {
    Ints height, lowest_beside;
    Ints mountain, mountain_all_round;
} Sides;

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

VECTOR_INLINE Ints ground_of(const WorldgenRules *rules, const Window *window, int at,
                             const Sides *sides, Floats temperature) {
    Floats detail = load_floats(&window->detail[at]);
    Floats groves = load_floats(&window->forms[FORM_GROVES][at]);
    Floats mountain = load_floats(&window->forms[FORM_MOUNTAIN][at]);
    Floats beach_top = (1 + groves * 0.35F + detail * 0.1F) * rules->water.beach_height;
    Floats snow_line =
        rules->mountains.snow_line + clamped(temperature, -1.2F, 1) * 18 + detail * 2;
    Ints snowy =
        (to_floats(sides->height) > snow_line) & (sides->height - sides->lowest_beside < STEEP);
    Ints ground = choose_ints(mountain > (detail - groves * 2) * 0.006F - 0.004F,
                              all_ints(GROUND_SCREE), all_ints(GROUND_SOIL));
    ground = choose_ints(load_floats(&window->forms[FORM_ELEVATION][at]) < beach_top,
                         all_ints(GROUND_SAND), ground);
    ground = choose_ints(sides->mountain,
                         choose_ints(snowy, all_ints(GROUND_SNOW), all_ints(GROUND_ROCK)), ground);
    return choose_ints(lesser_ints(sides->height, sides->lowest_beside) < rules->sea_level,
                       all_ints(GROUND_SAND), ground);
}

static void describe_columns(const Landscape *land, Column origin, const Window *window, int column,
                             Surface *surface, Relief *relief) {
    const WorldgenRules *rules = &land->rules;
    Points points = {origin, counting_from(column % CHUNK_EDGE), all_ints(column / CHUNK_EDGE)};
    int at = (column / CHUNK_EDGE + 1) * WINDOW_WIDTH + column % CHUNK_EDGE + BIOME_CELL;
    Sides sides = look_around(window, at);
    Floats detail = load_floats(&window->detail[at]);
    Floats temperature = load_floats(&window->forms[FORM_TEMPERATURE][at]) + detail * 0.016F;
    Floats humidity = load_floats(&window->forms[FORM_HUMIDITY][at]) + detail * 0.016F;
    Ints ground = ground_of(rules, window, at, &sides, temperature);
    Ints lowest = lesser_ints(sides.height, sides.lowest_beside);
    Ints wet = sides.height < rules->sea_level, near_water = lowest < rules->sea_level;

    /* Ice holds fast to the coast, and breaks into floes over deep water. */
    Floats floes =
        load_floats(&window->forms[FORM_GROVES][at]) + detail * 0.45F +
        greater(load_floats(&window->forms[FORM_ELEVATION][at]) * 0.3F + 3.5F, all_floats(0.2F));
    Ints frozen = wet &
                  (lesser(floes, (rules->climate.cold_below - temperature) * 12 + floes - 4) > 0) &
                  (temperature < rules->climate.cold_below);
    Ints fertile = (ground == GROUND_SOIL) & (sides.height - lowest < STEEP);
    store_narrowed(&surface->flags[column],
                   (sides.mountain & ~sides.mountain_all_round & COLUMN_MOUNTAIN_EDGE) |
                       (near_water & ~wet & COLUMN_SHORE) | (fertile & COLUMN_FERTILE) |
                       (frozen & COLUMN_FROZEN));
    store_narrowed(&surface->height[column], sides.height);
    store_narrowed((uint8_t *)&surface->mountain[column], sides.mountain & 1);
    store_narrowed(&surface->scenery[column],
                   biome_of(land, &points, temperature, humidity, detail * 0.016F));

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
        Floats groves = load_floats(&landform->forms[FORM_GROVES][at]);
        store_narrowed(lushness, to_ints(clamped(128 + groves * 85, 8, 248)));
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
