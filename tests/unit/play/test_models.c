/* Two clever pieces, each against a plain model on seeded random cases. */
#include "client/lib/others.h"
#include "server/game/slots.h"
#include "tests/support/testing.h"

enum { KINDS = 3, SLOTS = 4 };

static int below(uint64_t *random, int limit) {
    return (int)(next_random(random) % (uint64_t)limit);
}

/* Tries every way, an item at a time. Item `id` has the tags whose bits are set in `id`. */
static bool can_pay(Stack stacks[SLOTS], int lacking[KINDS]) {
    int kind = 0;
    while (kind < KINDS && lacking[kind] == 0) {
        kind++;
    }
    bool paid = kind == KINDS;
    for (Stack *stack = stacks; stack < stacks + SLOTS && !paid; stack++) {
        if (stack->count && stack->item >> kind & 1) {
            stack->count--, lacking[kind]--;
            paid = can_pay(stacks, lacking);
            stack->count++, lacking[kind]++;
        }
    }
    return paid;
}

static int total_of(const Stack stacks[SLOTS]) {
    return stacks[0].count + stacks[1].count + stacks[2].count + stacks[3].count;
}

TEST(a_recipe_is_paid_whenever_it_can_be_however_its_tags_overlap) {
    Item kinds[] = {{.tags = ""},  {.tags = "a"},   {.tags = "b"},   {.tags = "a b"},
                    {.tags = "c"}, {.tags = "a c"}, {.tags = "b c"}, {.tags = "a b c"}};
    ItemTable items = {kinds, COUNT_OF(kinds)};
    uint64_t random = 1;
    int paid_count = 0;
    for (int round = 0; round < 3000; round++) {
        Stack stacks[SLOTS];
        for (int i = 0; i < SLOTS; i++) {
            stacks[i] = (Stack){(ItemId)(1 + below(&random, 7)), (uint16_t)(1 + below(&random, 3))};
        }
        Recipe recipe = {.take_count = KINDS};
        int lacking[KINDS], price = 0, before = total_of(stacks);
        for (int kind = 0; kind < KINDS; kind++) {
            price += lacking[kind] = 1 + below(&random, 3);
            recipe.takes[kind] = (Ingredient){.tag = {(char)('a' + kind)}, lacking[kind]};
        }
        bool payable = can_pay(stacks, lacking);
        assert_int_equal(!slots_take_ingredients((Slots){stacks, SLOTS, &items}, &recipe, 1),
                         payable);
        assert_int_equal(before - total_of(stacks), payable ? price : 0);
        paid_count += payable;
    }
    assert_in_range(paid_count, 500, 2500);
}

enum { IDS = 12 };

typedef struct {
    bool online, heard;
    uint32_t heard_ms;
    uint16_t yaw;
} Truth;

static void assert_sightings(const Others *others, const Truth truths[IDS], uint32_t now_ms) {
    for (uint32_t id = 0; id < IDS; id++) {
        int count = 0;
        ARRAY_EACH (i, &others->sightings) {
            const Sighting *sighting = &others->sightings.items[i];
            if (sighting->id == id && sighting_is_recent(sighting, now_ms)) {
                Entity entity = entity_decode(&(Reader){{sighting->record, ENTITY_BYTES}});
                assert_true(entity.id == id && entity.look.yaw == truths[id].yaw);
                count++;
            }
        }
        assert_int_equal(count, truths[id].heard && now_ms - truths[id].heard_ms < 3000);
    }
}

TEST(a_client_knows_where_each_player_online_was_last_heard_of) {
    Others others = {0};
    Truth truths[IDS] = {0};
    uint64_t random = 1;
    for (uint32_t now_ms = 0; now_ms < 1000000; now_ms += (uint32_t)below(&random, 600)) {
        int id = below(&random, IDS);
        bool joins = below(&random, 4);
        if (joins != truths[id].online) {
            Message news = {joins ? MESSAGE_JOINED : MESSAGE_LEFT, .player = {id, "name"}};
            assert_true(others_apply(&others, &news, now_ms));
            truths[id] = (Truth){joins};
        }
        Buffer records = {0};
        for (int count = below(&random, 5); count > 0; count--) {
            id = below(&random, IDS);
            uint16_t yaw = (uint16_t)next_random(&random);
            entity_encode(&(Entity){(uint32_t)id, .look.yaw = yaw}, &records);
            truths[id] = (Truth){truths[id].online, truths[id].online, now_ms, yaw};
        }
        Message entities = {MESSAGE_ENTITIES, .entities.entities = buffer_bytes(&records)};
        assert_true(others_apply(&others, &entities, now_ms));
        buffer_free(&records);
        assert_sightings(&others, truths, now_ms);
    }
    others_free(&others);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_recipe_is_paid_whenever_it_can_be_however_its_tags_overlap),
        cmocka_unit_test(a_client_knows_where_each_player_online_was_last_heard_of),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
