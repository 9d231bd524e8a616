#include "server/tools/import/import_translation.h"

#include "base/map.h"
#include "server/content/structures.h"

/* The choices made for an entry of the palette: 0 for none yet, else 1 + the index. */
typedef struct {
    uint16_t over[OVER_COUNT];
} EntryChoices;

/* Returns 1 + its index. */
static uint16_t add_choice(ImportTranslation *translation, ImportChoice choice) {
    char *note = choice.outcome >= IMPORT_GUESSED ? foreign_block_text(choice.from) : NULL;
    if (note) {
        ARRAY_PUSH(&translation->notes, note);
    }
    ARRAY_PUSH(&translation->kinds, (DraftKind){choice.block, note});
    ARRAY_PUSH(&translation->choices, choice);
    return (uint16_t)translation->choices.count;
}

/* An entry that becomes the same block over different things stays one kind, with one letter. */
static uint16_t choose(ImportTranslation *translation, const ImportTable *table,
                       const ForeignBlock *from, ImportOver over, const EntryChoices *made) {
    ImportChoice choice = {from};
    choice.outcome = import_table_find(table, from, over, &choice.block);
    if (choice.outcome == IMPORT_GAP) {
        choice.block = BLOCK_AIR;
    }
    for (int i = 0; i < OVER_COUNT; i++) {
        const ImportChoice *other =
            made->over[i] ? &translation->choices.items[made->over[i] - 1] : NULL;
        if (other && other->block == choice.block && other->outcome == choice.outcome) {
            return made->over[i];
        }
    }
    return add_choice(translation, choice);
}

/* What the cell above this one is over. A gap keeps the world's block, which may be the ground. */
static ImportOver over_next(const BlockTable *blocks, const ImportChoice *choice, ImportOver over) {
    const Block *block = &blocks->items[choice->block];
    if (choice->outcome == IMPORT_GAP || block->collides) {
        return OVER_FLOOR;
    }
    if (block->climbable) {
        return OVER_LADDER;
    }
    return over == OVER_FLOOR && block->shape != SHAPE_LIQUID ? OVER_LOW_GAP : OVER_GAP;
}

static void choose_cells(const StructureFile *file, const ImportTable *table,
                         ImportTranslation *translation) {
    size_t layer = (size_t)file->size.x * (size_t)file->size.z;
    EntryChoices *entries = memory_zeroed(file->palette.count + 1, sizeof *entries);
    ImportOver *columns = memory_zeroed(layer, sizeof *columns);
    for (size_t i = 0; i < structure_volume(file->size); i++) {
        ImportOver *over = &columns[i % layer];
        uint16_t entry = file->cells[i], *made = &entries[entry].over[*over];
        if (!entry) {
            *over = OVER_FLOOR;
            continue;
        }
        if (!*made) {
            *made =
                choose(translation, table, &file->palette.items[entry - 1], *over, &entries[entry]);
        }
        translation->cells[i] = *made;
        *over = over_next(table->blocks, &translation->choices.items[*made - 1], *over);
    }
    free(columns);
    free(entries);
}

/* The cells, while they are made to hold together by the rules of our blocks. */
typedef struct {
    BlockPos size;
    const ImportTable *table;
    ImportTranslation *translation;
    Map changed; /* a cell's value and another block, to the value that stands for both */
} Mending;

/* NULL outside the box. */
static uint16_t *cell_at(const Mending *it, BlockPos at) {
    return structure_holds(it->size, at)
               ? &it->translation->cells[structure_cell_index(it->size, at)]
               : NULL;
}

/* False where the world keeps its own block. */
static bool block_at(const Mending *it, BlockPos at, BlockId *block) {
    const uint16_t *cell = cell_at(it, at);
    const ImportChoice *choice = cell && *cell ? &it->translation->choices.items[*cell - 1] : NULL;
    *block = choice ? choice->block : BLOCK_AIR;
    return choice && choice->outcome != IMPORT_GAP;
}

/* Puts the block at `at`, as what the cell at `source` became. With no choices left, as only a file
 * with far too many kinds for a template can have, it does nothing. */
static void put_block(Mending *it, BlockPos at, BlockPos source, BlockId block) {
    uint16_t like = *cell_at(it, source);
    uint64_t key = (uint64_t)like << 16 | block;
    uint16_t *made = map_get(&it->changed, key);
    if (!made && it->translation->choices.count < UINT16_MAX) {
        ImportChoice choice = it->translation->choices.items[like - 1];
        choice.block = block;
        made = memory_alloc(sizeof *made);
        *made = add_choice(it->translation, choice);
        map_put(&it->changed, key, made);
    }
    if (made) {
        *cell_at(it, at) = *made;
    }
}

/* Half a door or a bed gets its other half where there is room, or else goes. The first half's
 * states win: before 1.13, only a door's bottom had them. */
static void mend_halves(Mending *it, BlockPos at, BlockId id) {
    const Block *blocks = it->table->blocks->items, *half = &blocks[id];
    if (half->other_side == FACE_COUNT) {
        return;
    }
    BlockPos beside = block_plus(at, face_steps[half->other_side]);
    BlockId other;
    (void)block_at(it, beside, &other);
    bool is_own_top = half->other_side == FACE_UP && blocks[other].other_side == FACE_DOWN;
    if (other != half->other_half) {
        bool has_room = cell_at(it, beside) && (other == BLOCK_AIR || is_own_top);
        put_block(it, has_room ? beside : at, at, has_room ? half->other_half : BLOCK_AIR);
    }
}

/* What rests on the world's own block is taken to stay. */
static bool stays(const Mending *it, BlockPos at, BlockId id) {
    const BlockTable *blocks = it->table->blocks;
    Face side = it->table->rules->items[id].support;
    BlockId support;
    if (block_has_tag(&blocks->items[id], "falls") &&
        block_at(it, block_plus(at, face_steps[FACE_DOWN]), &support) &&
        blocks->items[support].replaceable) {
        return false;
    }
    return side == FACE_COUNT || !block_at(it, block_plus(at, face_steps[side]), &support) ||
           block_rests_on(blocks, it->table->rules, id, support);
}

static void mend_support(Mending *it, BlockPos at, BlockId id) {
    if (stays(it, at, id)) {
        return;
    }
    const Block *block = &it->table->blocks->items[id];
    BlockId substitute = import_table_substitute(it->table, id), other;
    put_block(it, at, at, stays(it, at, substitute) ? substitute : BLOCK_AIR);
    if (block->other_side != FACE_COUNT) {
        BlockPos beside = block_plus(at, face_steps[block->other_side]);
        if (block_at(it, beside, &other) && other == block->other_half) {
            put_block(it, beside, beside, BLOCK_AIR);
        }
    }
}

/* Bottom up, so that each block meets its floor as that will be. */
static void mend_each(Mending *it, void (*mend)(Mending *it, BlockPos at, BlockId id)) {
    for (size_t i = 0; i < structure_volume(it->size); i++) {
        BlockPos at = template_cell_offset(it->size, (int32_t)i);
        BlockId id;
        if (block_at(it, at, &id)) {
            mend(it, at, id);
        }
    }
}

void import_translate(const StructureFile *file, const ImportTable *table, bool keep_air,
                      ImportTranslation *translation) {
    size_t volume = structure_volume(file->size);
    uint16_t *cells = memory_zeroed(volume, sizeof *cells);
    *translation = (ImportTranslation){.cells = cells};
    choose_cells(file, table, translation);
    Mending mending = {file->size, table, translation};
    mend_each(&mending, mend_halves);
    mend_each(&mending, mend_support);
    MAP_FREE_WITH(&mending.changed, free);
    for (size_t i = 0; i < volume; i++) {
        if (cells[i]) {
            ImportChoice *choice = &translation->choices.items[cells[i] - 1];
            choice->cell_count++;
            if (choice->outcome == IMPORT_GAP || (choice->block == BLOCK_AIR && !keep_air)) {
                cells[i] = 0;
            }
        }
    }
    translation->draft =
        (Draft){file->size, translation->kinds.items, translation->kinds.count, cells};
}

void import_translation_free(ImportTranslation *translation) {
    ARRAY_FREE(&translation->choices);
    ARRAY_FREE(&translation->kinds);
    text_list_free(&translation->notes);
    free(translation->cells);
}
