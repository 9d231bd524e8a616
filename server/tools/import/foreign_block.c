#include "server/tools/import/foreign_block.h"

#include "base/bytes.h"

#include <ctype.h>
#include <string.h>

bool foreign_word_is_valid(Bytes word) {
    for (size_t i = 0; i < word.size; i++) {
        if (!isalnum(word.data[i]) && !(word.data[i] && strchr("_-+.:/", word.data[i]))) {
            return false;
        }
    }
    return word.size > 0 && word.size <= FOREIGN_WORD_MAX;
}

char *foreign_full_name(Bytes name) {
    return text_format("%s%.*s",
                       memchr(name.data, ':', name.size) ? "" : "minecraft:", (int)name.size,
                       (const char *)name.data);
}

static bool is_pattern(const char *text) {
    char *word = text_copy(text);
    for (char *mark = word; (mark = strpbrk(mark, FOREIGN_PATTERN_MARKS));) {
        *mark = '_';
    }
    bool valid = foreign_word_is_valid(bytes_of_text(word));
    free(word);
    return valid;
}

bool foreign_properties_parse(const char *text, TextList *properties) {
    char *copy = text_copy(text);
    bool valid = true;
    for (char *rest = copy; rest && valid;) {
        char *value = strsep(&rest, ",");
        const char *key = text_trim_line(strsep(&value, "="));
        value = value ? text_trim_line(value) : NULL;
        valid = value && is_pattern(key) && is_pattern(value) &&
                properties->count < FOREIGN_PROPERTIES_MAX;
        if (valid) {
            ARRAY_PUSH(properties, text_format("%s=%s", key, value));
        }
    }
    free(copy);
    return valid;
}

bool foreign_block_parse(const char *text, ForeignBlock *block) {
    char *copy = text_copy(text), *rest = copy;
    const char *name = text_trim_line(strsep(&rest, "["));
    *block = (ForeignBlock){foreign_full_name(bytes_of_text(name))};
    bool valid = is_pattern(name);
    if (valid && rest) {
        const char *properties = strsep(&rest, "]");
        valid = rest && !*rest &&
                (!*properties || foreign_properties_parse(properties, &block->properties));
    }
    free(copy);
    return valid;
}

bool foreign_block_is_empty(const ForeignBlock *block) {
    return text_has_word(
        "minecraft:air minecraft:cave_air minecraft:void_air minecraft:structure_void",
        block->name);
}

char *foreign_block_text(const ForeignBlock *block) {
    Buffer text = {0};
    buffer_append_text(&text, block->name);
    ARRAY_EACH (i, &block->properties) {
        buffer_append_format(&text, "%c%s", i ? ',' : '[', block->properties.items[i]);
    }
    buffer_append_text(&text, block->properties.count ? "]" : "");
    return buffer_finish_text(&text);
}

void foreign_block_free(ForeignBlock *block) {
    free(block->name);
    text_list_free(&block->properties);
}
