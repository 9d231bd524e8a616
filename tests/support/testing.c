#include "tests/support/testing.h"

#include "base/numbers.h"
#include "server/content/files/sources.h"

void assert_contains(const char *text, const char *part) {
    if (!strstr(text, part)) {
        fail_msg("\"%s\" is not in \"%s\"", part, text);
    }
}

const Sources *default_sources(void) {
    static Sources sources;
    Error error;
    ASSERT_OK(sources.count || content_folder_read(CONTENT_DIR, DEFAULT_FOLDER, &sources, &error),
              &error);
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

void sources_write(Sources *sources, int folder, const char *name, const char *text) {
    Source source = {text_copy(name), text_copy(name), .folder = folder};
    buffer_append_text(&source.text, text);
    sources_add(sources, source);
}

Sources sources_with(const char *name, const char *text) {
    Sources sources = {0};
    ARRAY_EACH (i, default_sources()) {
        sources_add(&sources, source_copy(&default_sources()->items[i]));
    }
    sources_write(&sources, DEFAULT_FOLDER + 1, name, text);
    return sources;
}

int random_below(uint64_t *state, int limit) {
    return (int)(next_random(state) % (uint64_t)limit);
}
