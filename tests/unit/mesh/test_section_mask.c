#include "server/mesh/section_mask.h"
#include "tests/support/testing.h"

enum { IDS = 300 };

TEST(masks_match_the_cells_at_every_packing_with_and_without_vectors) {
    static const int palette_sizes[] = {1, 2, 3, 4, 5, 16, 17, 256, IDS};
    uint64_t random = 1;
    Section section = {0};
    for (size_t round = 0; round < 8 * COUNT_OF(palette_sizes); round++) {
        uint8_t traits[IDS];
        for (int id = 0; id < IDS; id++) {
            traits[id] = (uint8_t)random_below(&random, 4);
        }
        BlockId cells[SECTION_CELLS];
        for (int cell = 0; cell < SECTION_CELLS; cell++) {
            cells[cell] = (BlockId)random_below(&random, palette_sizes[round / 8]);
        }
        section_pack(&section, cells);
        SectionMask wanted = {0}, fast, portable;
        for (int cell = 0; cell < SECTION_CELLS; cell++) {
            wanted.rows[cell / 16] |= (uint16_t)(traits[cells[cell]] / 2 << cell % 16);
        }
        section_mask(&section, traits, 2, &fast);
        section_mask_portable(&section, traits, 2, &portable);
        assert_memory_equal(&fast, &wanted, sizeof wanted);
        assert_memory_equal(&portable, &wanted, sizeof wanted);
    }
    section_fill(&section, BLOCK_AIR);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(masks_match_the_cells_at_every_packing_with_and_without_vectors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
