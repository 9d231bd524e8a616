#include "server/tools/import/import_translation.h"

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

/* Gives each door's top half the states of its bottom half. Before 1.13, only that had them. */
static void match_door_halves(BlockPos size, const BlockTable *blocks,
                              ImportTranslation *translation) {
    size_t layer = (size_t)size.x * (size_t)size.z;
    uint16_t *tops = memory_zeroed(translation->choices.count + 1, sizeof *tops);
    for (size_t i = layer; i < structure_volume(size); i++) {
        uint16_t below = translation->cells[i - layer], *cell = &translation->cells[i];
        if (!below || !*cell) {
            continue;
        }
        ImportChoice top = translation->choices.items[*cell - 1];
        BlockId bottom = translation->choices.items[below - 1].block, fitting, unused;
        if (block_other_half(blocks, top.block, &unused) == FACE_DOWN &&
            block_other_half(blocks, bottom, &fitting) == FACE_UP && fitting != top.block) {
            top.block = fitting;
            tops[below] = tops[below] ? tops[below] : add_choice(translation, top);
            *cell = tops[below];
        }
    }
    free(tops);
}

void import_translate(const StructureFile *file, const ImportTable *table, bool keep_air,
                      ImportTranslation *translation) {
    size_t volume = structure_volume(file->size);
    uint16_t *cells = memory_zeroed(volume, sizeof *cells);
    *translation = (ImportTranslation){.cells = cells};
    choose_cells(file, table, translation);
    match_door_halves(file->size, table->blocks, translation);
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
