#include "server/world/ore_mask.h"

#include "server/content/generation/worldgen_rules.h"
#include "server/report/log.h"

static void hide_veins(OreMask *mask, const VeinRules *veins, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const Block *block = &mask->blocks->items[veins[i].block];
        mask->is_ore[veins[i].block] = block->hides;
        /* Pockets of air or water are caves, and no secret. */
        if (!block->hides && !block->replaceable) {
            log_line(LOG_WARNING,
                     "the veins of %s cannot be hidden from x-ray, as it is no opaque cube",
                     block->text);
        }
    }
}

bool ore_mask_init(OreMask *mask, const BlockTable *blocks, const Profile *profile, Error *error) {
    *mask = (OreMask){blocks, memory_zeroed(blocks->count, sizeof(bool))};
    WorldgenRules rules;
    if (!worldgen_rules_load(&profile->files, blocks, &rules, error)) {
        return false;
    }
    ARRAY_EACH (id, blocks) {
        mask->is_ore[id] = blocks->items[id].hides && block_has_tag(&blocks->items[id], "ore");
    }
    if (profile->terrain == TERRAIN_NORMAL) {
        hide_veins(mask, rules.veins, (size_t)rules.vein_count);
        hide_veins(mask, profile->added_veins.items, profile->added_veins.count);
    }
    mask->stone = rules.common.stone;
    mask->is_ore[mask->stone] = false;
    return true;
}

void ore_mask_free(OreMask *mask) {
    free(mask->is_ore);
}

static bool is_covered(const OreMask *mask, const Chunk *const chunks[NEIGHBOURHOOD], int cell) {
    BlockPos at = block_of_cell((ChunkPos){1, 1}, cell);
    for (Face face = 0; face < FACE_COUNT; face++) {
        BlockPos next = block_plus(at, face_steps[face]);
        const Chunk *chunk = chunks[next.z / CHUNK_EDGE * 3 + next.x / CHUNK_EDGE];
        if (next.y == CHUNK_HEIGHT ||
            (next.y >= 0 && !mask->blocks->items[chunk_get(chunk, cell_of(next))].hides)) {
            return false;
        }
    }
    return true;
}

BlockId ore_mask_cell(const OreMask *mask, const Chunk *const chunks[NEIGHBOURHOOD], int cell) {
    BlockId id = chunk_get(chunks[NEIGHBOURHOOD_CENTRE], cell);
    return mask->is_ore[id] && is_covered(mask, chunks, cell) ? mask->stone : id;
}

void ore_mask_encode(const OreMask *mask, const Chunk *const chunks[NEIGHBOURHOOD], Buffer *out) {
    Section shown = {0};
    for (int i = 0; i < CHUNK_SECTIONS; i++) {
        const Section *section = &chunks[NEIGHBOURHOOD_CENTRE]->sections[i];
        if (section->bits == 0 && !mask->is_ore[section->uniform]) {
            section_encode(section, out);
            continue;
        }
        BlockId cells[SECTION_CELLS];
        section_unpack(section, cells);
        for (int cell = 0; cell < SECTION_CELLS; cell++) {
            if (mask->is_ore[cells[cell]] && is_covered(mask, chunks, i * SECTION_CELLS + cell)) {
                cells[cell] = mask->stone;
            }
        }
        section_pack(&shown, cells);
        section_encode(&shown, out);
    }
    section_fill(&shown, BLOCK_AIR);
}
