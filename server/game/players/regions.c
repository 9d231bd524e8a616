/* The index is a stack of grids. A region lies in the finest whose squares are as wide as it is,
 * and so in at most four of them. */
#include "server/game/players/regions.h"

#include "protocol/wire/content_hash.h"

/* A grid's squares are four times as wide as the last one's. */
enum { FINEST_BITS = 4, GRID_COUNT = 12 };

_Static_assert(1 << (FINEST_BITS + 2 * (GRID_COUNT - 1)) > 2 * WORLD_EDGE, "the last takes all");

typedef ARRAY(Region *) Square;

typedef struct {
    Map by_key;
    Map grids[GRID_COUNT]; /* of squares that are not empty */
    uint64_t revision, owners;
} Regions;

extern const Feature regions_feature;

static Regions *regions_of(const Sim *sim) {
    return sim_state(sim, &regions_feature);
}

static uint64_t square_key(int grid, int32_t x, int32_t z) {
    int bits = FINEST_BITS + 2 * grid;
    return (uint64_t)((uint32_t)x >> bits) << 32 | (uint32_t)z >> bits;
}

typedef struct {
    Map *grid;
    uint64_t keys[4];
    int count;
} Squares;

static Squares squares_of(Regions *regions, const Region *region) {
    int width = MAX_OF(region->high.x - region->low.x, region->high.z - region->low.z), grid = 0;
    while (width >> (FINEST_BITS + 2 * grid)) {
        grid++;
    }
    Squares squares = {&regions->grids[grid]};
    for (int corner = 0; corner < 4; corner++) {
        uint64_t key = square_key(grid, corner & 1 ? region->high.x : region->low.x,
                                  corner & 2 ? region->high.z : region->low.z);
        bool is_new = true;
        for (int i = 0; i < squares.count; i++) {
            is_new &= squares.keys[i] != key;
        }
        squares.keys[squares.count] = key;
        squares.count += is_new;
    }
    return squares;
}

static bool has_room(Regions *regions, const Region *wanted) {
    Squares squares = squares_of(regions, wanted);
    int most = 0;
    for (int i = 0; i < squares.count; i++) {
        const Square *square = map_get(squares.grid, squares.keys[i]);
        int others = 0;
        for (size_t at = 0; square && at < square->count; at++) {
            others +=
                square->items[at]->owner == wanted->owner && square->items[at]->key != wanted->key;
        }
        most = MAX_OF(most, others);
    }
    return most < REGIONS_TOGETHER_MAX;
}

static void add(Regions *regions, Region *region) {
    Squares squares = squares_of(regions, region);
    for (int i = 0; i < squares.count; i++) {
        Square *square = map_get(squares.grid, squares.keys[i]);
        if (!square) {
            square = NEW(Square);
            map_put(squares.grid, squares.keys[i], square);
        }
        ARRAY_PUSH(square, region);
    }
    map_put(&regions->by_key, region->key, region);
    list_append(&region->owner->regions, &region->link);
    region->owner->count++;
    regions->revision++;
}

static void discard(Regions *regions, Region *region) {
    Squares squares = squares_of(regions, region);
    for (int i = 0; i < squares.count; i++) {
        Square *square = map_get(squares.grid, squares.keys[i]);
        ARRAY_REMOVE(square, region);
        if (!square->count) {
            ARRAY_FREE(square);
            free(map_remove(squares.grid, squares.keys[i]));
        }
    }
    map_remove(&regions->by_key, region->key);
    list_remove(&region->link);
    region->owner->count--;
    regions->revision++;
    free(region);
}

static uint64_t key_of(const RegionOwner *owner, const char *name) {
    return content_hash(bytes_of_text(name)) ^ mix_bits(owner->serial);
}

static Region *find(const Sim *sim, const RegionOwner *owner, const char *name) {
    Region *region = map_get(&regions_of(sim)->by_key, key_of(owner, name));
    return region && region->owner == owner && strcmp(region->name, name) == 0 ? region : NULL;
}

bool region_set(Sim *sim, RegionOwner *owner, const char *name, BlockPos first, BlockPos last,
                Error *error) {
    Regions *regions = regions_of(sim);
    owner->serial = owner->serial ? owner->serial : ++regions->owners;
    Region wanted = {key_of(owner, name), owner, .low = block_lowest(first, last),
                     .high = block_highest(first, last)};
    text_print(wanted.name, sizeof wanted.name, "%s", name);
    Region *before = find(sim, owner, name);
    if (!before && map_get(&regions->by_key, wanted.key)) {
        return FAIL(error, "that name cannot be told from another region's");
    }
    if (!before && owner->count == REGIONS_MAX) {
        return FAIL(error, "a mod has at most %d regions", REGIONS_MAX);
    }
    if (!has_room(regions, &wanted)) {
        return FAIL(error, "a mod has at most %d regions of about one size in one place",
                    REGIONS_TOGETHER_MAX);
    }
    if (before) {
        discard(regions, before);
    }
    Region *region = NEW(Region);
    *region = wanted;
    add(regions, region);
    return true;
}

bool region_remove(Sim *sim, RegionOwner *owner, const char *name) {
    Region *region = find(sim, owner, name);
    if (!region) {
        return false;
    }
    discard(regions_of(sim), region);
    return true;
}

void regions_remove_all(Sim *sim, RegionOwner *owner) {
    for (ListLink *link = owner->regions.first, *next; link; link = next) {
        next = link->next;
        discard(regions_of(sim), LIST_OWNER(link, Region, link));
    }
}

const Region *region_named(const Sim *sim, const RegionOwner *owner, const char *name) {
    return find(sim, owner, name);
}

const Region *region_by_key(const Sim *sim, uint64_t key) {
    return map_get(&regions_of(sim)->by_key, key);
}

bool region_holds(const Region *region, BlockPos cell) {
    return cell.x >= region->low.x && cell.x <= region->high.x && cell.y >= region->low.y &&
           cell.y <= region->high.y && cell.z >= region->low.z && cell.z <= region->high.z;
}

void regions_at(const Sim *sim, BlockPos cell, RegionKeys *found) {
    const Regions *regions = regions_of(sim);
    for (int grid = 0; grid < GRID_COUNT; grid++) {
        const Square *square = map_get(&regions->grids[grid], square_key(grid, cell.x, cell.z));
        for (size_t i = 0; square && i < square->count; i++) {
            if (region_holds(square->items[i], cell)) {
                ARRAY_PUSH(found, square->items[i]->key);
            }
        }
    }
}

uint64_t regions_revision(const Sim *sim) {
    const Regions *regions = regions_of(sim);
    return regions->by_key.count ? regions->revision : 0;
}

/* The owners have removed theirs. */
static void free_state(void *state) {
    Regions *regions = state;
    map_free(&regions->by_key);
    for (int grid = 0; grid < GRID_COUNT; grid++) {
        map_free(&regions->grids[grid]);
    }
}

const Feature regions_feature = {sizeof(Regions), .free = free_state};
