#include "base/numbers.h"
#include "client/play/game/spaces.h"
#include "tests/unit/client/client_testing.h"

/* Buttons at the top and the bottom of the right edge, which leave y from 30 up to 144. */
static Spaces phone(void) {
    Spaces spaces = {240};
    spaces_take(&spaces, (Spot){336, 4, 60, 24});
    spaces_take(&spaces, (Spot){314, 146, 80, 84});
    return spaces;
}

TEST(a_spot_moves_as_little_as_it_must_and_is_cut_only_if_it_fits_nowhere) {
    Spaces spaces = phone();
    assert_int_equal(spaces_find(&spaces, (Spot){300, 0, 98, 40}).y, 30);
    assert_int_equal(spaces_find(&spaces, (Spot){300, 70, 98, 40}).y, 70);
    assert_int_equal(spaces_find(&spaces, (Spot){300, 200, 98, 40}).y, 104);
    assert_int_equal(spaces_find(&spaces, (Spot){2, 200, 98, 40}).y, 198);
    Spot tall = spaces_find(&spaces, (Spot){300, 20, 98, 200});
    assert_int_equal(tall.y, 30);
    assert_int_equal(tall.height, 114);
}

TEST(nothing_that_is_found_covers_what_is_taken) {
    uint64_t dice = 1;
    Spaces spaces = phone();
    for (int i = 0; i < 500; i++) {
        uint64_t bits = next_random(&dice);
        Spot it =
            spaces_find(&spaces, (Spot){(int)(bits % 360), (int)(bits >> 16 & 255) - 8,
                                        10 + (int)(bits >> 32 & 31), 4 + (int)(bits >> 48 & 63)});
        for (const Spot *other = spaces.taken; it.height && other < spaces.taken + spaces.count;
             other++) {
            assert_true(it.y > 0 && it.y + it.height < 240);
            assert_true(it.x >= other->x + other->width || other->x >= it.x + it.width ||
                        it.y > other->y + other->height || other->y > it.y + it.height);
        }
        if (it.height) {
            spaces_take(&spaces, it);
        }
    }
    assert_true(spaces.count > 30);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_spot_moves_as_little_as_it_must_and_is_cut_only_if_it_fits_nowhere),
        cmocka_unit_test(nothing_that_is_found_covers_what_is_taken),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
