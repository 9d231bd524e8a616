#include "tests/simulator/survey.h"

#include "server/access/accounts.h"
#include "server/command/builtin/regenerate.h"
#include "server/game/blocks/actions.h"
#include "server/game/items/item_data.h"
#include "server/sim/block_data.h"
#include "server/sim/daytime.h"
#include "server/sim/key_values.h"
#include "server/sim/mod_records.h"
#include "server/sim/ticking.h"
#include "server/world/station_store.h"
#include "storage/db/seal.h"

enum { OTHER, WOOD, COAL, STALK, BUCKET };

/* From the fourth on, each is the name of an item. */
const char *const material_names[MATERIALS] = {
    "other items", "wood",     "coal",           "stalk",           "bucket",
    "sand",        "bean",     "dirt",           "mill_brick",      "coke_brick",
    "hopper",      "conveyor", "lasting_hammer", "lasting_pickaxe", "sign",
    "purse"};

static const struct {
    const char *item;
    Worth worth;
} products[] = {
    {"log", {WOOD, 8}},     {"charcoal", {WOOD, 8}},       {"planks", {WOOD, 2}},
    {"stick", {WOOD, 1}},   {"chest", {WOOD, 16}},         {"workbench", {WOOD, 8}},
    {"coal", {COAL, 2}},    {"coke", {COAL, 1}},           {"creosote", {COAL, 1}},
    {"sprout", {STALK, 2}}, {"water_bucket", {BUCKET, 1}},
};

void surveyor_init(Surveyor *surveyor, const Content *content) {
    *surveyor = (Surveyor){memory_zeroed(content->items.count, sizeof(Worth)),
                           item_named(&content->items, "coal")};
    for (size_t item = ITEM_NONE + 1; item < content->items.count; item++) {
        Worth *worth = &surveyor->item_worths[item];
        worth->material = OTHER;
        worth->amount = !goat_item_worth(content->items.items[item].name, &worth->goats);
    }
    for (int material = COAL + 1; material < MATERIALS; material++) {
        surveyor->item_worths[item_named(&content->items, material_names[material])].material =
            material;
    }
    for (size_t i = 0; i < COUNT_OF(products); i++) {
        surveyor->item_worths[item_named(&content->items, products[i].item)] = products[i].worth;
    }
}

void surveyor_free(Surveyor *surveyor) {
    free(surveyor->item_worths);
    ARRAY_FREE(&surveyor->purses);
    herd_forget(&surveyor->herd);
}

/* Digests are sums, so the order of a list does not matter. */
static void note(Survey *survey, uint64_t place, uint64_t value) {
    survey->digest += mix_bits(mix_bits(place + 1) + value);
}

static void note_text(Survey *survey, uint64_t place, const char *text) {
    note(survey, place, checksum_of((Bytes){(const uint8_t *)text, strlen(text)}, 0));
}

static void remember_purse(Surveyor *surveyor, Stack purse) {
    ARRAY_EACH (i, &surveyor->purses) {
        if (surveyor->purses.items[i].wear == purse.wear) {
            return;
        }
    }
    ARRAY_PUSH(&surveyor->purses, purse);
}

static void note_items(Surveyor *surveyor, Survey *survey, uint64_t place, Drop items) {
    note(survey, place, (uint64_t)items.count << 32 | (uint64_t)items.wear << 16 | items.item);
    if (items.wear >= FIRST_MARK) {
        remember_purse(surveyor, (Stack){items.item, 1, items.wear});
    }
    Worth worth = surveyor->item_worths[items.item];
    survey->amounts[worth.material] += (int64_t)worth.amount * items.count;
    if (!worth.amount) {
        goat_worth_add(&survey->herd.worth, &worth.goats, items.count);
    }
}

static void note_slots(Surveyor *surveyor, Survey *survey, uint64_t owner, const Stack *slots,
                       int count) {
    for (int i = 0; i < count; i++) {
        if (slots[i].count) {
            note_items(surveyor, survey, mix_bits(owner) + (uint64_t)i,
                       (Drop){0, slots[i].item, slots[i].wear, slots[i].count});
        }
    }
}

static uint64_t raw_digest(const Chunk *chunk) {
    uint64_t digest = 1;
    for (const Section *at = chunk->sections; at < chunk->sections + CHUNK_SECTIONS; at++) {
        digest = mix_bits(digest + at->uniform);
        if (at->bits) {
            Bytes palette = {(const uint8_t *)at->palette, at->palette_size * sizeof(BlockId)};
            digest = checksum_of((Bytes){at->cells, section_cell_bytes(at)},
                                 checksum_of(palette, digest));
        }
    }
    return digest;
}

static Survey survey_blocks(Surveyor *surveyor, const Sim *sim, ChunkPos position) {
    const Chunk *chunk = world_chunk(sim->world, position);
    Survey survey = {0};
    for (int first = 0; first < CHUNK_CELLS; first += SECTION_CELLS) {
        const Section *section = &chunk->sections[first / SECTION_CELLS];
        for (int cell = 0; cell < SECTION_CELLS && (section->bits || section->uniform); cell++) {
            BlockId id = section_get(section, cell);
            const Block *block = &sim->content->blocks.items[id];
            uint64_t key = (uint64_t)cell_key(position, first + cell);
            if (block->shape == SHAPE_LIQUID && block->placeable) {
                note(&survey, key, id); /* a source, which is simply built over */
            } else if (block->shape != SHAPE_LIQUID && id != BLOCK_AIR &&
                       !block_is_named(block, "gravestone") && !sim_rules(sim, id)->is_door) {
                BlockId soil = sim_rules(sim, id)->spreads_over;
                id = soil ? soil : block_has_state(block, "age", NULL) ? block->family : id;
                note_items(surveyor, &survey, key, (Drop){0, block->drop, id, 1});
            }
        }
    }
    return survey;
}

static void note_station(Surveyor *surveyor, Survey *survey, const StationRow *row) {
    uint64_t key = (uint64_t)block_key(row->position);
    const uint64_t fields[] = {row->signature, row->switched_ports, (uint64_t)row->fuel_ticks};
    note_text(survey, checksum_of((Bytes){(const uint8_t *)fields, sizeof fields}, key),
              row->recipe);
    note_slots(surveyor, survey, key, row->slots, row->slot_count);
}

/* Of the plugin's JSON, which need not end in a zero. */
static int coal_in(Bytes data) {
    static const char key[] = "\"coal\":";
    const char *found = data.size ? memmem(data.data, data.size, key, strlen(key)) : NULL;
    return found ? found[strlen(key)] - '0' : 0;
}

static void note_coal(Surveyor *surveyor, Survey *survey, uint64_t place, int64_t coal) {
    note_items(surveyor, survey, place, (Drop){0, surveyor->coal, 0, (uint32_t)coal});
}

/* Returns the coal in them. */
static int note_records(Survey *survey, ChunkPos position, Bytes records) {
    int coal = 0;
    Reader reader = {records};
    for (CellData record; cell_data_next(&reader, &record); coal += coal_in(record.data)) {
        note(survey, (uint64_t)cell_key(position, record.cell), checksum_of(record.data, 0));
    }
    return coal;
}

static void note_attachments(Surveyor *surveyor, const Sim *sim, ChunkPos position,
                             Survey *survey) {
    const Chunk *chunk = world_chunk(sim->world, position);
    int coal = 0;
    note_records(survey, position, block_data_records(chunk));
    ARRAY_EACH (i, &chunk->attachments) {
        const Attachment *own = &chunk->attachments.items[i];
        if (mod_of_records(own, RECORDS_DATA)) {
            coal += note_records(survey, position, buffer_bytes(&own->bytes));
        } else if (mod_of_records(own, RECORDS_TIMERS)) {
            note_records(survey, position, buffer_bytes(&own->bytes));
        }
    }
    note_coal(surveyor, survey, chunk_key(position), coal);
}

static void survey_chunk(Surveyor *surveyor, const Sim *sim, ChunkPos position, ChunkSurvey *out) {
    const Chunk *chunk = world_chunk(sim->world, position);
    uint64_t raw = raw_digest(chunk);
    if (raw != out->raw_digest) {
        out->raw_digest = raw;
        out->blocks = survey_blocks(surveyor, sim, position);
    }
    out->whole = out->blocks;
    note_attachments(surveyor, sim, position, &out->whole);
    ARRAY_EACH (i, &chunk->machines) {
        const Machine *machine = chunk->machines.items[i];
        note_text(&out->whole,
                  mix_bits(chunk_key(position)) + (uint64_t)block_key(machine->master) * 8 +
                      machine->side,
                  machine->name);
    }
    for (size_t i = 0; falling_block_in(chunk, i); i++) {
        note_items(surveyor, &out->whole, mix_bits(chunk_key(position)),
                   (Drop){0, sim_block_type(sim, falling_block_in(chunk, i))->drop, 0, 1});
    }
    ARRAY_EACH (i, &chunk->drops) {
        Drop pile = chunk->drops.items[i];
        note_items(surveyor, &out->whole, ~(uint64_t)cell_key(position, pile.cell), pile);
    }
    size_t cursor = 0;
    for (const Station *station;
         (station = map_next(world_stations(sim->world, position), &cursor));) {
        note_station(surveyor, &out->whole, &station->row);
    }
}

int64_t banked_coal(const Sim *sim, const char *name) {
    const json_t *row = json_object_get(kv_kind(sim, "plugin bank"), name);
    return json_integer_value(json_object_get(json_object_get(row, "value"), "coal"));
}

static void note_accounts(Surveyor *surveyor, const Sim *sim, Survey *survey) {
    size_t cursor = 0;
    for (const Account *account; (account = accounts_next(sim, &cursor));) {
        note_text(survey, account->id, account->name);
        note_slots(surveyor, survey, account->id, account->inventory.slots, INVENTORY_SLOTS);
        note_slots(surveyor, survey, (uint64_t)account->id << 32, account->inventory.worn,
                   ARMOUR_SLOTS);
        ARRAY_EACH (i, &account->graves) {
            const Grave *grave = &account->graves.items[i];
            note_slots(surveyor, survey, mix_bits(account->id) + (uint64_t)block_key(grave->cell),
                       grave->slots, GRAVE_SLOTS);
        }
        ARRAY_EACH (i, &account->advancements) {
            note_text(survey, account->id, account->advancements.items[i]);
        }
        note_coal(surveyor, survey, ~(uint64_t)account->id, banked_coal(sim, account->name));
    }
}

/* Apart from the slots, since a rollback may empty a purse whose chunk is not loaded. */
static void note_purses(Surveyor *surveyor, const Sim *sim, Survey *survey) {
    surveyor->coal_in_purses = 0;
    ARRAY_EACH (i, &surveyor->purses) {
        const char *data = stack_data(sim, surveyor->purses.items[i]);
        if (*data) {
            note_text(survey, surveyor->purses.items[i].wear, data);
            surveyor->coal_in_purses += coal_in(bytes_of_text(data));
        }
    }
    note_coal(surveyor, survey, 0, surveyor->coal_in_purses);
}

bool survey_take(Surveyor *surveyor, const Sim *sim, Survey *survey) {
    bool came_back_same = true;
    *survey = (Survey){.herd = herd_survey(&surveyor->herd, sim)};
    survey->digest = survey->herd.digest;
    for (int i = 0; i < YARDS * YARD_CHUNKS; i++) {
        ChunkSurvey *chunk = &surveyor->chunks[i], before = *chunk;
        chunk->is_loaded = world_chunk(sim->world, yard_chunk(i)) != NULL;
        if (chunk->is_loaded) {
            survey_chunk(surveyor, sim, yard_chunk(i), chunk);
        }
        came_back_same &=
            before.is_loaded || !before.raw_digest || before.whole.digest == chunk->whole.digest;
        survey->digest += chunk->whole.digest;
        goat_worth_add(&survey->herd.worth, &chunk->whole.herd.worth, 1);
        for (int material = 0; material < MATERIALS; material++) {
            survey->amounts[material] += chunk->whole.amounts[material];
        }
    }
    note_accounts(surveyor, sim, survey);
    note_purses(surveyor, sim, survey);
    ARRAY_EACH (i, ticking_forced(sim)) {
        note_text(survey, chunk_key(ticking_forced(sim)->items[i]), "forced");
    }
    note(survey, 1, (uint64_t)regeneration_to_undo(sim));
    note(survey, 0, (uint64_t)daytime_offset(sim));
    return came_back_same;
}

int survey_differing_material(const Survey *a, const Survey *b) {
    for (int material = 0; material < MATERIALS; material++) {
        if (a->amounts[material] != b->amounts[material]) {
            return material;
        }
    }
    return -1;
}
