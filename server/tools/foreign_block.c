#include "server/tools/foreign_block.h"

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

char *foreign_block_text(const ForeignBlock *block) {
    char *text = text_copy(block->name);
    ARRAY_EACH (i, &block->properties) {
        char *longer = text_format("%s%c%s%s", text, i ? ',' : '[', block->properties.items[i],
                                   i + 1 == block->properties.count ? "]" : "");
        free(text);
        text = longer;
    }
    return text;
}

void foreign_block_free(ForeignBlock *block) {
    free(block->name);
    text_list_free(&block->properties);
}
