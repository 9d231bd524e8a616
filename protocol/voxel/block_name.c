#include "protocol/voxel/block_name.h"

#include <string.h>

#include "base/text.h"

/* Far faster than strspn with so many letters, and a start reads every name many times. */
static size_t word_size(const char *text) {
    const char *end = text;
    while ((*end >= 'a' && *end <= 'z') || (*end >= '0' && *end <= '9') || *end == '_') {
        end++;
    }
    return (size_t)(end - text);
}

bool block_word_is_valid(const char *word) {
    size_t size = word_size(word);
    return size > 0 && size <= BLOCK_WORD_MAX && !word[size];
}

static bool take_word(const char **at, char word[BLOCK_WORD_MAX + 1]) {
    *at += strspn(*at, " ");
    size_t size = word_size(*at);
    if (size == 0 || size > BLOCK_WORD_MAX) {
        return false;
    }
    memcpy(word, *at, size);
    word[size] = '\0';
    *at += size + strspn(*at + size, " ");
    return true;
}

static bool take_mark(const char **at, char mark) {
    bool found = **at == mark;
    *at += found;
    return found;
}

static bool take_states(const char **at, BlockName *name) {
    do {
        BlockState state = {"", ""};
        if (name->state_count == BLOCK_STATES_MAX || !take_word(at, state.key) ||
            !take_mark(at, '=') || !take_word(at, state.value) ||
            block_name_state(name, state.key)) {
            return false;
        }
        int place = name->state_count++;
        for (; place > 0 && strcmp(name->states[place - 1].key, state.key) > 0; place--) {
            name->states[place] = name->states[place - 1];
        }
        name->states[place] = state;
    } while (take_mark(at, ','));
    return take_mark(at, ']');
}

bool block_name_parse(const char *text, BlockName *name, Error *error) {
    char *lower = text_copy(text);
    text_make_lower(lower);
    const char *at = lower;
    *name = (BlockName){0};
    bool valid =
        take_word(&at, name->name) && (!take_mark(&at, '[') || take_states(&at, name)) && !*at;
    free(lower);
    return valid || FAIL(error, "wanted a block such as stone or log[axis=x], got \"%.80s\"", text);
}

bool block_states_parse(const char *states, BlockName *name) {
    char *text = text_format("any[%s]", states);
    Error unused;
    bool parsed = block_name_parse(text, name, &unused);
    free(text);
    return parsed;
}

/* Returns the new end. */
static char *put_word(char *end, const char *word, char mark) {
    while (*word) {
        *end++ = *word++;
    }
    *end = mark;
    return end + 1;
}

BlockText block_name_text(const BlockName *name) {
    BlockText out;
    char *end = put_word(out.text, name->name, name->state_count ? '[' : '\0');
    for (int i = 0; i < name->state_count; i++) {
        end = put_word(end, name->states[i].key, '=');
        end = put_word(end, name->states[i].value, i + 1 == name->state_count ? ']' : ',');
        *end = '\0';
    }
    return out;
}

const char *block_name_state(const BlockName *name, const char *key) {
    for (int i = 0; i < name->state_count; i++) {
        if (strcmp(name->states[i].key, key) == 0) {
            return name->states[i].value;
        }
    }
    return NULL;
}

bool block_name_has_states(const BlockName *name, const BlockName *wanted) {
    for (int i = 0; i < wanted->state_count; i++) {
        const char *value = block_name_state(name, wanted->states[i].key);
        if (!value || strcmp(value, wanted->states[i].value) != 0) {
            return false;
        }
    }
    return true;
}

static const char *transformed_value(const BlockState *state, Transform transform) {
    if (strcmp(state->key, "facing") == 0) {
        for (Face face = 0; face < FACE_UP; face++) {
            if (strcmp(state->value, face_names[face]) == 0) {
                return face_names[face_transformed(face, transform)];
            }
        }
    }
    if (strcmp(state->key, "axis") == 0 && transform.turns % 2) {
        return strcmp(state->value, "x") == 0 ? "z" : strcmp(state->value, "z") == 0 ? "x" : NULL;
    }
    return NULL;
}

void block_name_transform(BlockName *name, Transform transform) {
    /* A corner's second arm is clockwise from its facing, so a mirror makes it the first. */
    const char *join = block_name_state(name, "join");
    if (transform.mirrored && join && strcmp(join, "corner") == 0) {
        transform.turns = (uint8_t)((transform.turns + 3) % 4);
    }
    for (int i = 0; i < name->state_count; i++) {
        const char *value = transformed_value(&name->states[i], transform);
        if (value) {
            text_print(name->states[i].value, sizeof name->states[i].value, "%s", value);
        }
    }
}
