/* Small pieces, each against a plain model or a promise, on seeded random cases. */
#include "client/lib/others.h"
#include "server/game/items/slots.h"
#include "server/stream/nearby.h"
#include "tests/unit/play/rig.h"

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
                EntityRecord entity = entity_decode(&(Reader){{sighting->record, ENTITY_BYTES}});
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
            entity_encode(&(EntityRecord){(uint32_t)id, .look.yaw = yaw}, &records);
            truths[id] = (Truth){truths[id].online, truths[id].online, now_ms, yaw};
        }
        Message entities = {MESSAGE_ENTITIES, .entities.entities = buffer_bytes(&records)};
        assert_true(others_apply(&others, &entities, now_ms));
        buffer_free(&records);
        assert_sightings(&others, truths, now_ms);
    }
    others_free(&others);
}

enum { OTHERS = NEAREST_MAX + FURTHER_MAX };

static bool note_heard(void *context, const Message *message, Error *error) {
    (void)error;
    for (Reader reader = {message->entities.entities}; reader.rest.size;) {
        ((int64_t *)context)[entity_decode(&reader).id] = message->entities.tick;
    }
    return true;
}

TEST(in_a_milling_crowd_the_nearest_are_heard_of_every_tick_and_the_rest_every_second) {
    static Entity crowd[1 + OTHERS];
    Rig *rig = rig_start(FLAT, NULL);
    for (uint32_t id = 0; id <= OTHERS; id++) {
        crowd[id].id = id;
        entities_add(rig->sim, &crowd[id]);
    }
    EntityRecords records = {0};
    Nearby nearby = {0};
    Outbox outbox = {0};
    int64_t heard[1 + OTHERS] = {0};
    Inbox inbox = {CLIENT_PLAYING, MOTION_PLAIN_MAX, note_heard, heard};
    uint64_t random = 1;
    for (int64_t tick = 1; tick <= 200; tick++) {
        for (int id = 1; id <= OTHERS; id++) { /* those with the lowest ids stay the nearest */
            crowd[id].motion.feet.axis[AXIS_X] = below(&random, UNIT) + (id > NEAREST_MAX) * UNIT;
        }
        entity_records_gather(&records, rig->sim);
        ChunkRect range = {{-4, -4}, {4, 4}};
        nearby_refresh(&nearby, rig->sim, &crowd[0], range);
        nearby_send(&nearby, &records, &crowd[0], range, (uint64_t)tick, &outbox);
        Error error;
        ASSERT_OK(inbox_receive(&inbox, CHANNEL_MOTION,
                                outbox_take(&outbox, CHANNEL_MOTION, SIZE_MAX), &error),
                  &error);
        for (int id = 1; id <= OTHERS; id++) {
            assert_in_range(tick - heard[id], 0, id > NEAREST_MAX ? TICKS_PER_SECOND - 1 : 0);
        }
    }
    entity_records_free(&records);
    outbox_free(&outbox);
    inbox_free(&inbox);
    for (int id = 0; id <= OTHERS; id++) {
        entities_remove(rig->sim, &crowd[id]);
    }
    rig_finish(rig);
}

TEST(the_index_finds_the_entities_that_a_scan_would) {
    static Entity all[100];
    Rig *rig = rig_start(FLAT, NULL);
    uint64_t random = 1;
    for (int round = 0; round < 3000; round++) {
        Entity *entity = &all[below(&random, COUNT_OF(all))];
        if (entity->id && below(&random, 4) == 0) {
            entities_remove(rig->sim, entity);
            entity->id = 0;
        } else {
            for (Axis axis = AXIS_X; axis <= AXIS_Z; axis += 2) {
                entity->motion.feet.axis[axis] = below(&random, 400 * UNIT) - 200 * UNIT;
            }
            (entity->id ? entities_moved : entities_add)(rig->sim, entity);
            entity->id = 1;
        }
        ChunkPos low = {below(&random, 30) - 15, below(&random, 30) - 15};
        ChunkRect area = {low, {low.x + below(&random, 10), low.z + below(&random, 10)}};
        EntityList found = {0};
        entities_in(rig->sim, ENTITY_PLAYER, area, &found);
        for (const Entity *at = all; at < all + COUNT_OF(all); at++) {
            size_t before = found.count;
            ARRAY_REMOVE(&found, at);
            assert_int_equal(before - found.count,
                             at->id && chunk_rect_holds(area, chunk_containing(cell_containing(
                                                                  at->motion.feet))));
        }
        assert_int_equal(found.count, 0);
        ARRAY_FREE(&found);
    }
    while (entities_all(rig->sim, ENTITY_PLAYER)->count) {
        entities_remove(rig->sim, entities_all(rig->sim, ENTITY_PLAYER)->items[0]);
    }
    rig_finish(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_recipe_is_paid_whenever_it_can_be_however_its_tags_overlap),
        cmocka_unit_test(a_client_knows_where_each_player_online_was_last_heard_of),
        cmocka_unit_test(
            in_a_milling_crowd_the_nearest_are_heard_of_every_tick_and_the_rest_every_second),
        cmocka_unit_test(the_index_finds_the_entities_that_a_scan_would),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
