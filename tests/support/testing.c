#include "tests/support/testing.h"

#include "protocol/base/numbers.h"

void assert_contains(const char *text, const char *part) {
    if (!strstr(text, part)) {
        fail_msg("\"%s\" is not in \"%s\"", part, text);
    }
}

const Sources *default_sources(void) {
    static Sources sources;
    Error error;
    ASSERT_OK(sources.count || sources_read_folder(&sources, CONTENT_DIR, &error), &error);
    return &sources;
}

const Content *default_content(void) {
    static Content content;
    Error error;
    ASSERT_OK(content.blocks.count ||
                  content_load(default_sources(), &(KnownNames){0}, &content, &error),
              &error);
    return &content;
}

BlockId block_id(const char *text) {
    BlockId id;
    Error error;
    ASSERT_OK(block_table_find(&default_content()->blocks, text, &id, &error), &error);
    return id;
}

Sources sources_with(const char *name, const char *text) {
    Sources sources = {0};
    ARRAY_EACH (i, default_sources()) {
        const Source *source = &default_sources()->items[i];
        sources_put(&sources, source->name, source->path, buffer_bytes(&source->text));
    }
    sources_put(&sources, name, name, (Bytes){(const uint8_t *)text, strlen(text)});
    return sources;
}

int random_below(uint64_t *state, int limit) {
    return (int)(next_random(state) % (uint64_t)limit);
}
