#include "server/content/files/fields.h"

#include "base/text.h"

enum { DECIMAL_SCALE = 1000, DECIMAL_LIMIT = 100000 };

static bool parse_chance(char *text, int64_t *chance) {
    Error unused;
    char *slash = strchr(text, '/');
    if (!slash) {
        return text_to_fixed(text, CHANCE_CERTAIN, 1, chance, &unused) && *chance >= 0 &&
               *chance <= CHANCE_CERTAIN;
    }
    *slash = '\0';
    int64_t part, whole;
    if (!text_to_integer(slash + 1, 1, INT32_MAX, &whole, &unused) ||
        !text_to_integer(text, 0, whole, &part, &unused)) {
        return false;
    }
    *chance = (part * CHANCE_CERTAIN + whole / 2) / whole;
    return true;
}

Chance node_chance(Node node) {
    char *text = text_copy(node_text(node));
    int64_t chance;
    if (!parse_chance(text, &chance)) {
        node_fail(node, "wanted a chance from 0 to 1, such as 0.2 or 51/255, got \"%.80s\"",
                  node_text(node));
        chance = 0;
    }
    free(text);
    return (Chance)chance;
}

BlockId node_block(Node node, const BlockTable *blocks) {
    BlockId block = BLOCK_AIR;
    Error cause;
    if (!block_table_find(blocks, node_text(node), &block, &cause)) {
        node_fail(node, "%s", cause.message);
    }
    return block;
}

ItemId node_item_id(Node node, const ItemTable *items, bool missing_too) {
    const char *name = node_word(node);
    ItemId id = item_named(items, name);
    id = items->items[id].successor ? items->items[id].successor : id;
    if (id == ITEM_NONE || (items->items[id].missing && !missing_too)) {
        node_fail(node, "there is no item named \"%s\"", name);
    }
    return id;
}

BlockId block_with_like_states(const BlockTable *blocks, const char *name,
                               const BlockName *original) {
    BlockName wanted = {0};
    text_print(wanted.name, sizeof wanted.name, "%s", name);
    BlockId block = BLOCK_AIR;
    Error unused; /* the name is checked, and a state that does not fit is left out */
    (void)block_table_find(blocks, name, &block, &unused);
    for (int i = 0; i < original->state_count; i++) {
        wanted.states[wanted.state_count++] = original->states[i];
        wanted.state_count -=
            !block_table_find(blocks, block_name_text(&wanted).text, &block, &unused);
    }
    return block;
}

static float read_decimal(Node node, const Field *field) {
    int64_t scaled = 0;
    Error unused;
    bool parsed = text_to_fixed(node_text(node), DECIMAL_SCALE, DECIMAL_LIMIT, &scaled, &unused);
    double value = (double)scaled / DECIMAL_SCALE;
    if (!parsed || value < field->min || value > field->max) {
        node_fail(node, "wanted a number from %g to %g, got \"%.80s\"", field->min, field->max,
                  node_text(node));
        value = field->min;
    }
    return (float)value;
}

int32_t node_scaled(Node node, double min, double max, int32_t scale) {
    return (int32_t)(read_decimal(node, &(Field){.min = min, .max = max}) * (float)scale);
}

static Range read_range(Node node, const Field *field) {
    int32_t ends[2];
    node_integers(node, 2, (int32_t)field->min, (int32_t)field->max, ends);
    if (ends[0] > ends[1]) {
        node_fail(node, "wanted the lower number first");
        ends[1] = ends[0];
    }
    return (Range){ends[0], ends[1]};
}

static void read_field(Node node, const Field *field, const BlockTable *blocks, void *member) {
    switch (field->kind) {
    case FIELD_WHOLE:
        *(int32_t *)member = (int32_t)node_integer(node, (int64_t)field->min, (int64_t)field->max);
        break;
    case FIELD_DECIMAL:
        *(float *)member = read_decimal(node, field);
        break;
    case FIELD_RANGE:
        *(Range *)member = read_range(node, field);
        break;
    case FIELD_CHANCE:
        *(Chance *)member = node_chance(node);
        break;
    case FIELD_BLOCK:
        *(BlockId *)member = node_block(node, blocks);
        break;
    case FIELD_OTHER:
        break;
    }
}

void fields_read(Node mapping, const Field *fields, const BlockTable *blocks, void *out) {
    const char *keys[FIELDS_MAX + 1] = {NULL};
    for (int i = 0; i < FIELDS_MAX && fields[i].key; i++) {
        keys[i] = fields[i].key;
    }
    node_allow_keys(mapping, keys);
    for (const Field *field = fields; field->key; field++) {
        if (!field->optional || node_present(node_get(mapping, field->key))) {
            read_field(node_require(mapping, field->key), field, blocks,
                       (char *)out + field->offset);
        }
    }
}
