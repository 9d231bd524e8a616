#include "server/mesh/section_mask.h"

#include <string.h>

unsigned section_traits(const Section *section, const uint8_t *traits) {
    if (section->bits == 0) {
        return traits[section->uniform];
    }
    unsigned found = section->bits == 16 ? UINT8_MAX : 0;
    for (int i = 0; i < section->palette_size; i++) {
        found |= traits[section->palette[i]];
    }
    return found;
}

void section_mask(const Section *section, const uint8_t *traits, unsigned trait,
                  SectionMask *mask) {
    memset(mask, 0, sizeof *mask);
    for (int cell = 0; cell < SECTION_CELLS; cell++) {
        bool has = traits[section_get(section, cell)] & trait;
        mask->rows[cell >> 4] |= (uint16_t)(has << (cell & 15));
    }
}
