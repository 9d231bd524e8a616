#include "client/lib/foresight.h"

Space foresight_space(const Foresight *foresight, Space space, int64_t input,
                      BlockOverride overrides[FORESEEN_MAX]) {
    space.overrides = overrides;
    space.override_count = 0;
    /* The first override of a cell counts: its latest past edit, or else its earliest future one.
     */
    for (size_t i = foresight->count; i-- > 0;) {
        const ForeseenEdit *edit = &foresight->edits[i];
        if (edit->input < input) {
            overrides[space.override_count++] = (BlockOverride){edit->cell, edit->after};
        }
    }
    for (const ForeseenEdit *edit = foresight->edits; edit < foresight->edits + foresight->count;
         edit++) {
        if (edit->input >= input) {
            overrides[space.override_count++] = (BlockOverride){edit->cell, edit->before};
        }
    }
    return space;
}

static BlockId id_at(const Space *space, BlockPos cell) {
    const Block *block = space_block(space, cell);
    return block ? (BlockId)(block - space->blocks->items) : BLOCK_AIR;
}

void foresight_add(Foresight *foresight, const Space *space, BlockPos cell, BlockId block,
                   int64_t input, int64_t request) {
    BlockId before = id_at(space, cell), other_before, other_after = BLOCK_AIR;
    if (foresight->count + 2 > FORESEEN_MAX) {
        return;
    }
    foresight->edits[foresight->count++] = (ForeseenEdit){cell, before, block, input, request};
    Face was = block_other_half(space->blocks, before, &other_before);
    Face becomes = block_other_half(space->blocks, block, &other_after);
    if (was != FACE_COUNT || becomes != FACE_COUNT) {
        BlockPos other = block_plus(cell, face_steps[was != FACE_COUNT ? was : becomes]);
        if (was == FACE_COUNT || id_at(space, other) == other_before) {
            foresight->edits[foresight->count++] =
                (ForeseenEdit){other, id_at(space, other), other_after, input, request};
        }
    }
}

static void drop_edits(Foresight *foresight, int64_t request, int64_t arrived_before_input) {
    size_t kept = 0;
    for (const ForeseenEdit *edit = foresight->edits; edit < foresight->edits + foresight->count;
         edit++) {
        if (edit->request != request && !(edit->arrived && edit->input <= arrived_before_input)) {
            foresight->edits[kept++] = *edit;
        }
    }
    foresight->count = kept;
}

void foresight_drop(Foresight *foresight, int64_t request) {
    drop_edits(foresight, request, -1);
}

void foresight_arrived(Foresight *foresight, int64_t request) {
    for (size_t i = 0; i < foresight->count; i++) {
        foresight->edits[i].arrived |= foresight->edits[i].request <= request;
    }
}

void foresight_acknowledged(Foresight *foresight, int64_t input) {
    drop_edits(foresight, 0, input);
}
