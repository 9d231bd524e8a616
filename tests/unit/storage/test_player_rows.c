#include "storage/db/seal.h"
#include "storage/tables/player_rows.h"
#include "tests/support/testing.h"

enum { BYTES_BEFORE_SLOTS = 31, ITEM_COUNT = 2 };

/* Of a moderator who has 7 of item 1 in each slot. */
static bool decode_with_slots(int slot_count, PlayerRow *row) {
    Buffer record = {0};
    buffer_append(&record, (uint8_t[BYTES_BEFORE_SLOTS]){0}, BYTES_BEFORE_SLOTS);
    buffer_number(&record, (uint64_t)slot_count, 1);
    for (int slot = 0; slot < slot_count; slot++) {
        stacks_encode(&(Stack){1, 7}, 1, &record);
    }
    buffer_number(&record, ROLE_MODERATOR, 1);
    buffer_number(&record, false, 1); /* on the allowlist */
    buffer_number(&record, 0, 8);     /* the end of a claim */
    seal_blob(&record, player_row_seal_key(row));
    bool decoded = player_row_decode(buffer_bytes(&record), ITEM_COUNT, row);
    buffer_free(&record);
    return decoded;
}

TEST(a_record_may_have_fewer_slots_than_an_inventory_but_not_more) {
    PlayerRow row = {0};
    assert_false(decode_with_slots(INVENTORY_SLOTS + 1, &row));
    assert_true(decode_with_slots(INVENTORY_SLOTS, &row));
    assert_true(decode_with_slots(2, &row));
    assert_int_equal(row.slots[1].count, 7);
    assert_int_equal(row.slots[2].count, 0);
    assert_int_equal(row.role, ROLE_MODERATOR);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_record_may_have_fewer_slots_than_an_inventory_but_not_more),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
