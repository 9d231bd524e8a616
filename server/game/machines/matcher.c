#include "server/game/machines/matcher.h"

#include "base/text.h"

Face struck_side(Face face, Look look) {
    return face < FACE_UP ? face : face_opposite(look_heading(look));
}

static BlockPos cell_of_offset(const Match *match, BlockPos offset) {
    return block_plus(match->origin,
                      offset_transformed(offset, machine_transform(match->side, match->mirrored)));
}

static void count_wrong_cells(const Space *space, Match *match) {
    Transform transform = machine_transform(match->side, match->mirrored);
    ARRAY_EACH (i, &match->multiblock->parts) {
        const MultiblockPart *part = &match->multiblock->parts.items[i];
        BlockPos cell = cell_of_offset(match, part->offset);
        const Block *block = block_in_world(cell) ? space_block(space, cell) : NULL;
        bool taken =
            block && chunk_machine_at(space->chunk_at(space->source, chunk_containing(cell)), cell);
        if (block && !taken && template_key_accepts(part->key, transform, block)) {
            continue;
        }
        if (match->wrong_cells++ == 0) {
            match->first_wrong = cell;
            match->expected = template_key_text(part->key, transform);
            match->taken = taken;
        }
    }
}

/* Candidates come by name, unmirrored first, and the earlier wins a tie. */
static bool is_better(const Match *candidate, const Match *best) {
    if (!best->multiblock || candidate->wrong_cells != best->wrong_cells) {
        return !best->multiblock || candidate->wrong_cells < best->wrong_cells;
    }
    return candidate->multiblock->parts.count > best->multiblock->parts.count;
}

static bool may_form(const Item *hammer, const char *machine) {
    return hammer->allowed ? text_has_word(hammer->allowed, machine)
                           : !hammer->denied || !text_has_word(hammer->denied, machine);
}

Match match_strike(const Multiblocks *multiblocks, const Item *hammer, const Space *space,
                   BlockPos struck, Face side) {
    Match best = {0};
    const Block *block = space_block(space, struck);
    for (size_t i = 0; i < multiblocks->count && block; i++) {
        const Multiblock *multiblock = &multiblocks->items[i];
        const TemplateKey *trigger = template_at(&multiblock->template, multiblock->trigger);
        for (int mirrored = 0; mirrored <= multiblock->may_mirror; mirrored++) {
            Transform transform = machine_transform(side, mirrored);
            if (!may_form(hammer, multiblock->name) ||
                !template_key_accepts(trigger, transform, block)) {
                continue;
            }
            BlockPos origin =
                block_minus(struck, offset_transformed(multiblock->trigger, transform));
            Match candidate = {multiblock, side, mirrored, origin};
            count_wrong_cells(space, &candidate);
            if (is_better(&candidate, &best)) {
                best = candidate;
            }
        }
    }
    return best;
}

bool match_holds(const Match *match, const Block *(*free_block)(const void *context, BlockPos cell),
                 const void *context) {
    Transform transform = machine_transform(match->side, match->mirrored);
    ARRAY_EACH (i, &match->multiblock->parts) {
        const MultiblockPart *part = &match->multiblock->parts.items[i];
        const Block *block = free_block(context, cell_of_offset(match, part->offset));
        if (!block || !template_key_accepts(part->key, transform, block)) {
            return false;
        }
    }
    return true;
}

Machine *machine_of_match(const Match *match) {
    const Multiblock *multiblock = match->multiblock;
    BlockPos master = cell_of_offset(match, multiblock->master), low = master, high = master;
    ARRAY_EACH (i, &multiblock->parts) {
        BlockPos cell = cell_of_offset(match, multiblock->parts.items[i].offset);
        low = block_lowest(low, cell);
        high = block_highest(high, cell);
    }
    Machine *machine = machine_create(low, block_plus(block_minus(high, low), (BlockPos){1, 1, 1}));
    ARRAY_EACH (i, &multiblock->parts) {
        machine_add_part(machine, cell_of_offset(match, multiblock->parts.items[i].offset));
    }
    text_print(machine->name, sizeof machine->name, "%s", multiblock->name);
    machine->origin = match->origin;
    machine->master = master;
    machine->side = match->side;
    machine->mirrored = match->mirrored;
    return machine;
}
