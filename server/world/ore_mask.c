#include "server/world/ore_mask.h"

#include "server/content/generation/worldgen_rules.h"
#include "server/mesh/section_mask.h"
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
    *mask = (OreMask){blocks, memory_zeroed(blocks->count, 1)};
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
    for (int i = 0; i < CHUNK_SECTIONS; i++) {
        Section shown = section_copy(&chunks[NEIGHBOURHOOD_CENTRE]->sections[i]);
        SectionMask ores;
        section_mask(&shown, mask->is_ore, 1, &ores);
        uint16_t cells[SECTION_CELLS];
        for (int ore = 0, count = section_mask_cells(&ores, cells); ore < count; ore++) {
            if (is_covered(mask, chunks, i * SECTION_CELLS + cells[ore])) {
                section_set(&shown, cells[ore], mask->stone);
            }
        }
        section_compact(&shown); /* or its palette would tell of the ore */
        section_encode(&shown, out);
        section_fill(&shown, BLOCK_AIR);
    }
}
