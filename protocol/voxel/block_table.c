#include "protocol/voxel/block_table.h"

#include <string.h>

#include "base/numbers.h"
#include "base/text.h"

const char *const tool_names[TOOL_COUNT + 1] = {"none",   "pickaxe", "axe",    "shovel",
                                                "hammer", "hoe",     "bucket", NULL};

BlockName block_name_of(const Block *block) {
    BlockName name;
    Error unused; /* texts are checked before they enter a table */
    (void)block_name_parse(block->text, &name, &unused);
    return name;
}

bool block_is_named(const Block *block, const char *name) {
    const char *own = block->text;
    while (*name && *own == *name) {
        own++;
        name++;
    }
    return !*name && (*own == '\0' || *own == '[');
}

bool block_has_tag(const Block *block, const char *tag) {
    return text_has_word(block->tags, tag);
}

bool block_has_state(const Block *block, const char *key, const char *value) {
    size_t size = strlen(key);
    for (const char *at = strchr(block->text, '['); at; at = strchr(at + 1, ',')) {
        if (strncmp(at + 1, key, size) == 0 && at[1 + size] == '=') {
            const char *own = at + size + 2;
            return !value || (text_starts_with(own, value) && strchr(",]", own[strlen(value)]));
        }
    }
    return false;
}

Face block_facing(const Block *block) {
    Face face = 0;
    while (face < FACE_COUNT && !block_has_state(block, "facing", face_names[face])) {
        face++;
    }
    return face;
}

const char *block_open_after_use(const Block *block) {
    return block_has_state(block, "open", "true") ? "false" : "true";
}

/* With a NULL value the state is left out. Empty if the block lacks it. */
static BlockText text_with_state(const Block *block, const char *key, const char *value) {
    if (!block_has_state(block, key, NULL)) {
        return (BlockText){""};
    }
    BlockName name = block_name_of(block), changed = name;
    changed.state_count = 0;
    for (const BlockState *state = name.states; state < name.states + name.state_count; state++) {
        bool is_key = strcmp(state->key, key) == 0;
        if (!is_key || value) {
            BlockState *copy = &changed.states[changed.state_count++];
            *copy = *state;
            text_print(copy->value, sizeof copy->value, "%s", is_key ? value : state->value);
        }
    }
    return block_name_text(&changed);
}

bool block_with_state(const BlockTable *table, BlockId id, const char *key, const char *value,
                      BlockId *found) {
    BlockText text = text_with_state(&table->items[id], key, value);
    for (size_t other = 0; other < table->count && text.text[0]; other++) {
        if (!table->items[other].missing && strcmp(table->items[other].text, text.text) == 0) {
            *found = (BlockId)other;
            return true;
        }
    }
    return false;
}

Face block_other_half(const BlockTable *table, BlockId id, BlockId *other) {
    *other = table->items[id].other_half;
    return table->items[id].other_side;
}

static BlockBox outline_of(const Block *block) {
    BlockBox outline = block->boxes[0];
    for (int i = 1; i < block->box_count; i++) {
        for (int axis = 0; axis < 3; axis++) {
            outline.min[axis] = MIN_OF(outline.min[axis], block->boxes[i].min[axis]);
            outline.max[axis] = MAX_OF(outline.max[axis], block->boxes[i].max[axis]);
        }
    }
    return outline;
}

static int letter_of_name(const char *at) {
    return *at == '[' ? 0 : *at;
}

static int compare_names(const Block *a, const Block *b) {
    const char *own = a->text, *other = b->text;
    while (letter_of_name(own) && *own == *other) {
        own++;
        other++;
    }
    return letter_of_name(own) - letter_of_name(other);
}

static int by_name(const void *a, const void *b) {
    return compare_names(*(const Block *const *)a, *(const Block *const *)b);
}

static int by_text(const void *a, const void *b) {
    int order = by_name(a, b);
    return order ? order
                 : strcmp((*(const Block *const *)a)->text, (*(const Block *const *)b)->text);
}

typedef struct {
    const BlockTable *table;
    const Block **sorted; /* by text */
} TextIndex;

/* NULL if there is none. */
static const Block *search(TextIndex index, BlockText text,
                           int (*compare)(const void *, const void *)) {
    const Block *wanted = &(Block){.text = text.text};
    const Block **found =
        bsearch(&wanted, index.sorted, index.table->count, sizeof wanted, compare);
    return found ? *found : NULL;
}

static const Block *find_text(TextIndex index, BlockText text) {
    return search(index, text, by_text);
}

static BlockId find_transformed(TextIndex index, const Block *block, Transform transform) {
    const Block *found = block;
    if (strchr(block->text, '[')) {
        BlockName name = block_name_of(block);
        block_name_transform(&name, transform);
        found = find_text(index, block_name_text(&name));
    }
    return found && found->successor ? found->successor
                                     : (BlockId)((found ? found : block) - index.table->items);
}

static BlockId find_restated(TextIndex index, const Block *block, const char *key,
                             const char *value) {
    BlockText text = text_with_state(block, key, value);
    const Block *found = text.text[0] ? find_text(index, text) : NULL;
    return (BlockId)((found && !found->missing ? found : block) - index.table->items);
}

static BlockId find_refaced(TextIndex index, const Block *block) {
    static const char *const axes[] = {"y", "x", "z"};
    const BlockId own = (BlockId)(block - index.table->items);
    BlockId next = own;
    for (int step = 1; step < FACE_COUNT && block->facing < FACE_COUNT && next == own; step++) {
        next =
            find_restated(index, block, "facing", face_names[(block->facing + step) % FACE_COUNT]);
    }
    for (size_t i = 0; i < COUNT_OF(axes) && next == own; i++) {
        if (block_has_state(block, "axis", axes[i])) {
            next = find_restated(index, block, "axis", axes[(i + 1) % COUNT_OF(axes)]);
        }
    }
    return next;
}

static void link_halves(TextIndex index, Block *block) {
    const struct {
        const char *tag, *key, *values[2];
        Face toward_second;
    } kinds[] = {{"doors", "half", {"bottom", "top"}, FACE_UP},
                 {"beds", "part", {"foot", "head"}, block->facing}};
    const BlockId own = block->other_half = (BlockId)(block - index.table->items);
    block->other_side = FACE_COUNT;
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (!block_has_tag(block, kinds[i].tag) || kinds[i].toward_second == FACE_COUNT) {
            continue;
        }
        bool is_second = block_has_state(block, kinds[i].key, kinds[i].values[1]);
        BlockId other = find_restated(index, block, kinds[i].key, kinds[i].values[!is_second]);
        if (other != own) {
            block->other_half = other;
            block->is_second_half = is_second;
            block->other_side =
                is_second ? face_opposite(kinds[i].toward_second) : kinds[i].toward_second;
        }
    }
}

static BlockId find_wall_form(TextIndex index, const Block *block) {
    BlockText text;
    text_print(text.text, sizeof text.text, "wall_%s", block->text);
    const Block *found = block_has_tag(block, "standing") ? search(index, text, by_name) : NULL;
    return found && block_has_tag(&index.table->items[found->family], "hanging")
               ? found->family
               : (BlockId)(block - index.table->items);
}

static void link_states(TextIndex index, Block *block) {
    block->turned = find_transformed(index, block, (Transform){.turns = 1});
    block->mirrored = find_transformed(index, block, (Transform){.mirrored = true});
    block->toggled = find_restated(index, block, "open", block_open_after_use(block));
    block->facing = block_facing(block);
    block->refaced = find_refaced(index, block);
    block->wall_form = find_wall_form(index, block);
    link_halves(index, block);
}

/* A family is named by its first block that is still defined. */
static void find_families(TextIndex index) {
    Block *blocks = index.table->items;
    for (size_t first = 0, end = 0; first < index.table->count; first = end) {
        const Block *head = index.sorted[first];
        for (; end < index.table->count && compare_names(head, index.sorted[end]) == 0; end++) {
            const Block *member = index.sorted[end];
            head =
                (member->missing == head->missing ? member < head : head->missing) ? member : head;
        }
        for (size_t i = first; i < end; i++) {
            blocks[index.sorted[i] - blocks].family = (BlockId)(head - blocks);
        }
    }
}

void block_table_finish(BlockTable *table) {
    TextIndex index = {table, memory_zeroed(table->count, sizeof *index.sorted)};
    ARRAY_EACH (id, table) {
        index.sorted[id] = &table->items[id];
    }
    qsort(index.sorted, table->count, sizeof *index.sorted, by_text);
    find_families(index);
    ARRAY_EACH (id, table) {
        table->items[id].outline = outline_of(&table->items[id]);
        link_states(index, &table->items[id]);
    }
    free(index.sorted);
}

void block_table_free(BlockTable *table) {
    ARRAY_EACH (id, table) {
        free(table->items[id].text);
        free(table->items[id].tags);
    }
    ARRAY_FREE(table);
}

static bool find(const BlockTable *table, const char *text, bool missing_too, BlockId *id,
                 Error *error) {
    BlockName wanted;
    if (!block_name_parse(text, &wanted, error)) {
        return false;
    }
    BlockText exact = block_name_text(&wanted);
    const Block *namesake = NULL, *found = NULL;
    ARRAY_EACH (i, table) {
        const Block *block = &table->items[i];
        if ((block->missing && !missing_too) || !block_is_named(block, wanted.name)) {
            continue;
        }
        if (strcmp(block->text, exact.text) == 0) {
            found = block;
            break;
        }
        if (!found) {
            BlockName name = block_name_of(block);
            found = block_name_has_states(&name, &wanted) ? block : NULL;
        }
        namesake = namesake ? namesake : block;
    }
    if (found) {
        *id = found->successor ? found->successor : (BlockId)(found - table->items);
        return true;
    }
    if (namesake) {
        return FAIL(error, "%s has no such state: got %s, and it is written like %s", wanted.name,
                    text, namesake->text);
    }
    return FAIL(error, "there is no block named \"%s\"", wanted.name);
}

bool block_table_find(const BlockTable *table, const char *text, BlockId *id, Error *error) {
    return find(table, text, true, id, error);
}

bool block_table_find_defined(const BlockTable *table, const char *text, BlockId *id,
                              Error *error) {
    return find(table, text, false, id, error);
}

BlockId block_transformed(const BlockTable *table, BlockId id, Transform transform) {
    if (transform.mirrored) {
        id = table->items[id].mirrored;
    }
    for (int turn = 0; turn < transform.turns; turn++) {
        id = table->items[id].turned;
    }
    return id;
}
