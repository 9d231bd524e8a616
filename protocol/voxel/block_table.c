#include "protocol/voxel/block_table.h"

#include <string.h>

#include "base/text.h"

const char *const tool_names[TOOL_COUNT + 1] = {"none", "pickaxe", "axe", "shovel", "hammer", NULL};

BlockName block_name_of(const Block *block) {
    BlockName name;
    Error unused; /* texts are checked before they enter a table */
    (void)block_name_parse(block->text, &name, &unused);
    return name;
}

bool block_is_named(const Block *block, const char *name) {
    size_t size = strlen(name);
    return strncmp(block->text, name, size) == 0 &&
           (block->text[size] == '\0' || block->text[size] == '[');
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

bool block_with_state(const BlockTable *table, BlockId id, const char *key, const char *value,
                      BlockId *found) {
    BlockName name = block_name_of(&table->items[id]), changed = name;
    changed.state_count = 0;
    for (const BlockState *state = name.states; state < name.states + name.state_count; state++) {
        bool is_key = strcmp(state->key, key) == 0;
        if (!is_key || value) {
            BlockState *copy = &changed.states[changed.state_count++];
            *copy = *state;
            text_print(copy->value, sizeof copy->value, "%s", is_key ? value : state->value);
        }
    }
    BlockText text = block_name_text(&changed);
    ARRAY_EACH (other, table) {
        if (!table->items[other].missing && strcmp(table->items[other].text, text.text) == 0) {
            *found = (BlockId)other;
            return block_name_state(&name, key) != NULL;
        }
    }
    return false;
}

Face block_other_half(const BlockTable *table, BlockId id, BlockId *other) {
    for (Face side = FACE_UP; side < FACE_COUNT && block_has_tag(&table->items[id], "doors");
         side++) {
        if (block_with_state(table, id, "half", side == FACE_UP ? "top" : "bottom", other) &&
            *other != id) {
            return side;
        }
    }
    return FACE_COUNT;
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

static int by_text(const void *a, const void *b) {
    return strcmp((*(const Block *const *)a)->text, (*(const Block *const *)b)->text);
}

static BlockId find_transformed(const BlockTable *table, const Block **sorted, const Block *block,
                                Transform transform) {
    BlockName name = block_name_of(block);
    block_name_transform(&name, transform);
    BlockText text = block_name_text(&name);
    const Block *wanted = &(Block){.text = text.text};
    const Block **found = bsearch(&wanted, sorted, table->count, sizeof *sorted, by_text);
    return (BlockId)((found ? *found : block) - table->items);
}

void block_table_finish(BlockTable *table) {
    const Block **sorted = memory_zeroed(table->count, sizeof *sorted);
    ARRAY_EACH (id, table) {
        sorted[id] = &table->items[id];
    }
    qsort(sorted, table->count, sizeof *sorted, by_text);
    ARRAY_EACH (id, table) {
        Block *block = &table->items[id];
        block->outline = outline_of(block);
        block->turned = find_transformed(table, sorted, block, (Transform){.turns = 1});
        block->mirrored = find_transformed(table, sorted, block, (Transform){.mirrored = true});
    }
    free(sorted);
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
        BlockName name = block_name_of(block);
        if (found ? strcmp(block->text, exact.text) == 0 : block_name_has_states(&name, &wanted)) {
            found = block;
        }
        namesake = namesake ? namesake : block;
    }
    if (found) {
        *id = (BlockId)(found - table->items);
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
