#include "server/mesh/volume.h"

#include <string.h>

#include "base/numbers.h"

static void init_plane(Plane *plane, Trait trait) {
    plane->trait = trait;
    memset(&plane->slices[0], UINT8_MAX, sizeof(Slice));
}

void volume_init(Volume *volume, const BlockTable *blocks) {
    volume->blocks = blocks;
    volume->traits = memory_alloc(blocks->count);
    ARRAY_EACH (id, blocks) {
        volume->traits[id] = traits_of(&blocks->items[id]);
    }
    init_plane(&volume->hides, TRAIT_HIDES);
    init_plane(&volume->roofs, TRAIT_ROOFS);
    init_plane(&volume->shades, TRAIT_SHADES);
    init_plane(&volume->fills, TRAIT_FILLS);
}

void volume_free(Volume *volume) {
    free(volume->traits);
}

static void prefetch_palettes(const Chunk *const chunks[NEIGHBOURHOOD]) {
    for (int chunk = 0; chunk < NEIGHBOURHOOD; chunk++) {
        memory_prefetch(chunks[chunk]->sections, sizeof chunks[chunk]->sections);
    }
    for (int i = 0; i < NEIGHBOURHOOD * CHUNK_SECTIONS; i++) {
        memory_prefetch(chunks[i / CHUNK_SECTIONS]->sections[i % CHUNK_SECTIONS].palette, 1);
    }
}

void volume_load(Volume *volume, const Chunk *const chunks[NEIGHBOURHOOD]) {
    volume->chunks = chunks;
    volume->hides.ready = volume->roofs.ready = volume->shades.ready = volume->fills.ready = 0;
    memset(volume->storeys, 0, sizeof volume->storeys);
    prefetch_palettes(chunks);
    for (int chunk = 0; chunk < NEIGHBOURHOOD; chunk++) {
        for (int storey = 0; storey < CHUNK_SECTIONS; storey++) {
            uint8_t traits =
                (uint8_t)section_traits(&chunks[chunk]->sections[storey], volume->traits);
            volume->present[storey][chunk] = traits;
            volume->storeys[storey] |= traits;
        }
    }
}

static void fill_storey(const Volume *volume, Trait trait, int storey, Slice *slices) {
    if (!(volume->storeys[storey] & trait)) {
        memset(slices, 0, CHUNK_EDGE * sizeof *slices);
        return;
    }
    for (int chunk = 0; chunk < NEIGHBOURHOOD; chunk++) {
        const Section *section = &volume->chunks[chunk]->sections[storey];
        if (volume->present[storey][chunk] & trait) {
            memory_prefetch(section->cells, section_cell_bytes(section));
        }
    }
    for (int band = 0; band < 3; band++) {
        SectionMask masks[3];
        for (int i = 0; i < 3; i++) {
            section_mask(&volume->chunks[band * 3 + i]->sections[storey], volume->traits, trait,
                         &masks[i]);
        }
        for (int y = 0; y < CHUNK_EDGE; y++) {
            uint16_t parts[CHUNK_EDGE][4]; /* interleaving vectorises better than shifting */
            for (int z = 0; z < CHUNK_EDGE; z++) {
                int at = y * CHUNK_EDGE + z;
                parts[z][0] = masks[0].rows[at];
                parts[z][1] = masks[1].rows[at];
                parts[z][2] = masks[2].rows[at];
                parts[z][3] = 0;
            }
            memcpy(&slices[y].rows[band * CHUNK_EDGE], parts, sizeof parts);
        }
    }
}

const Slice *volume_slices(const Volume *volume, Plane *plane, int low, int high) {
    Slice *slices = &plane->slices[1];
    int last = MIN_OF(high, CHUNK_HEIGHT - 1) / CHUNK_EDGE;
    for (int storey = MAX_OF(low, 0) / CHUNK_EDGE; storey <= last; storey++) {
        if (!(plane->ready >> storey & 1)) {
            plane->ready |= 1U << storey;
            fill_storey(volume, plane->trait, storey, &slices[storey * CHUNK_EDGE]);
        }
    }
    return slices;
}
