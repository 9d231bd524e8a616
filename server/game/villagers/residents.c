#include "server/game/villagers/residents.h"

#include "server/game/creatures/creatures.h"

typedef struct {
    const CreatureKind *kind; /* NULL if none fits the building */
    int variant;
} Profession;

typedef struct {
    const Piece *piece;
    Profession profession;
    bool is_staffed;
} Premises;

typedef struct {
    BlockPos cell;
    Premises *house;
    bool is_taken;
} Bed;

typedef struct {
    const Generator *generator;
    const BlockTable *blocks;
    const Piece *well;
    ARRAY(Premises) premises;
    ARRAY(Bed) beds;
    Residents residents;
} Census;

static bool is_dwelling(const Premises *premises) {
    PieceKind kind = premises->piece->info->like;
    return kind == PIECE_COTTAGE || kind == PIECE_HUT || kind == PIECE_LARGE_HOUSE;
}

static bool have_one_profession(const Premises *a, const Premises *b) {
    return a->profession.kind == b->profession.kind &&
           a->profession.variant == b->profession.variant;
}

static Column middle_of(const Piece *piece) {
    Area box = piece->box;
    return (Column){box.min.x + (box.max.x - box.min.x) / 2,
                    box.min.z + (box.max.z - box.min.z) / 2};
}

static bool belongs_in(const CreatureVariant *variant, const PieceKindInfo *building) {
    return variant->buildings &&
           (text_has_word(variant->buildings, building->name) ||
            text_has_word(variant->buildings, stock_piece_kinds.items[building->like].name));
}

/* By weight, among all that fit. */
static Profession profession_for(const Generator *generator, const CreatureKinds *kinds,
                                 const Piece *piece) {
    const BiomeRules *biome = &generator_rules(generator)->biomes[piece->biome];
    uint64_t random = grid_key((GridPos){piece->box.min.x, piece->box.min.z}), total = 0;
    Profession chosen = {0};
    for (const CreatureKind *kind = kinds->items; kind < kinds->items + kinds->count; kind++) {
        ARRAY_EACH (i, &kind->variants) {
            uint64_t weight = (uint64_t)kind->weight * (uint64_t)kind->variants.items[i].weight;
            if (kind->appearing == APPEARS_IN_VILLAGES && creature_kind_lives_in(kind, biome) &&
                belongs_in(&kind->variants.items[i], piece->info) && weight) {
                total += weight;
                chosen =
                    next_random(&random) % total < weight ? (Profession){kind, (int)i} : chosen;
            }
        }
    }
    return chosen;
}

static BlockPlacements beds_of(const Census *census, const Piece *piece) {
    BlockPlacements all = village_piece_blocks(census->generator, piece);
    size_t count = 0;
    ARRAY_EACH (i, &all) {
        if (block_is_bed_foot(&census->blocks->items[all.items[i].block])) {
            all.items[count++] = all.items[i];
        }
    }
    all.count = count;
    return all;
}

/* The beds of a chunk are counted in the order of their cells, as two villages may share it. */
static int seed_number(const Census *census, BlockPos bed) {
    ChunkPos chunk = chunk_containing(bed);
    Pieces pieces = village_pieces_in(census->generator, area_of_chunk(chunk));
    int number = HERD_SEEDS;
    ARRAY_EACH (i, &pieces) {
        BlockPlacements beds = beds_of(census, &pieces.items[i]);
        ARRAY_EACH (at, &beds) {
            BlockPos other = beds.items[at].cell;
            number += chunk_same(chunk_containing(other), chunk) && cell_of(other) < cell_of(bed);
        }
        ARRAY_FREE(&beds);
    }
    ARRAY_FREE(&pieces);
    return number;
}

static void move_in(Census *census, Bed *bed, Premises *work) {
    int number = seed_number(census, bed->cell);
    bed->is_taken = work->is_staffed = true;
    if (number < CHUNK_SEEDS) {
        ARRAY_PUSH(&census->residents,
                   (Resident){seed_key(chunk_containing(bed->cell), number), work->profession.kind,
                              work->profession.variant, bed->cell, *bed->house->piece, *work->piece,
                              *census->well});
    }
}

/* With the nearest free bed, if there is one. */
static void staff(Census *census, Premises *work) {
    Bed *nearest = NULL;
    int64_t least = INT64_MAX;
    ARRAY_EACH (i, &census->beds) {
        Bed *bed = &census->beds.items[i];
        int64_t distance =
            bed->house == work
                ? 0
                : distance_squared(middle_of(work->piece), (Column){bed->cell.x, bed->cell.z});
        if (!bed->is_taken && distance < least) {
            least = distance;
            nearest = bed;
        }
    }
    if (nearest) {
        move_in(census, nearest, work);
    }
}

/* The nearest of its profession that is no dwelling; or else itself. */
static Premises *workplace_near(const Census *census, Premises *house) {
    Premises *nearest = house;
    int64_t least = INT64_MAX;
    ARRAY_EACH (i, &census->premises) {
        Premises *other = &census->premises.items[i];
        int64_t distance = distance_squared(middle_of(house->piece), middle_of(other->piece));
        if (!is_dwelling(other) && have_one_profession(house, other) && distance < least) {
            least = distance;
            nearest = other;
        }
    }
    return nearest;
}

static size_t staffed_like(const Census *census, const Premises *premises) {
    size_t count = 0;
    ARRAY_EACH (i, &census->premises) {
        const Premises *other = &census->premises.items[i];
        count += other->is_staffed && have_one_profession(premises, other);
    }
    return count;
}

/* Beds may be too few, so each profession gets one worker before any gets a second. One that has
 * only dwellings works in the first. */
static void staff_in_rounds(Census *census) {
    for (size_t round = 0; round < census->premises.count; round++) {
        ARRAY_EACH (i, &census->premises) {
            Premises *work = &census->premises.items[i];
            if (work->profession.kind && !work->is_staffed &&
                (!is_dwelling(work) || (round == 0 && workplace_near(census, work) == work)) &&
                staffed_like(census, work) == round) {
                staff(census, work);
            }
        }
    }
}

static void fill_beds(Census *census, bool in_dwellings) {
    ARRAY_EACH (i, &census->beds) {
        Bed *bed = &census->beds.items[i];
        if (!bed->is_taken && bed->house->profession.kind &&
            is_dwelling(bed->house) == in_dwellings) {
            move_in(census, bed, workplace_near(census, bed->house));
        }
    }
}

Residents residents_of_region(const Generator *generator, const BlockTable *blocks,
                              const CreatureKinds *kinds, GridPos region) {
    Village village = village_of_region(generator, region);
    /* A village whose well gave way to another village meets at its first building. */
    Census census = {generator, blocks};
    ARRAY_EACH (i, &village.pieces) {
        const Piece *piece = &village.pieces.items[i];
        if (piece->kind != PIECE_ROAD) {
            census.well = census.well ? census.well : piece;
            ARRAY_PUSH(&census.premises,
                       (Premises){piece, profession_for(generator, kinds, piece)});
        }
    }
    ARRAY_EACH (i, &census.premises) {
        BlockPlacements beds = beds_of(&census, census.premises.items[i].piece);
        ARRAY_EACH (at, &beds) {
            ARRAY_PUSH(&census.beds, (Bed){beds.items[at].cell, &census.premises.items[i]});
        }
        ARRAY_FREE(&beds);
    }
    fill_beds(&census, false);
    staff_in_rounds(&census);
    fill_beds(&census, true);
    ARRAY_FREE(&census.beds);
    ARRAY_FREE(&census.premises);
    ARRAY_FREE(&village.pieces);
    return census.residents;
}
