#include "server/content/files/sources.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

bool source_read(const char *path, Source *source, Error *error) {
    return source_read_up_to(path, SOURCE_SIZE_MAX >> 20, source, error);
}

bool source_read_up_to(const char *path, size_t mib_max, Source *source, Error *error) {
    *source = (Source){0};
    FILE *file = fopen(path, "rbe");
    if (!file) {
        return FAIL(error, "cannot read %s: %s", path, strerror(errno));
    }
    uint8_t part[16384];
    size_t size;
    while (source->text.size <= mib_max << 20 && (size = fread(part, 1, sizeof part, file)) > 0) {
        buffer_append(&source->text, part, size);
    }
    int failure = ferror(file) ? errno : 0;
    (void)fclose(file);
    if (failure || source->text.size > mib_max << 20) {
        buffer_free(&source->text);
        return failure
                   ? FAIL(error, "cannot read %s: %s", path, strerror(failure))
                   : FAIL(error, "cannot read %s: it is over the limit of %zu MiB", path, mib_max);
    }
    source->name = text_copy(path);
    source->path = text_copy(path);
    return true;
}

Source source_copy(const Source *source) {
    Source copy = {text_copy(source->name), text_copy(source->path), .folder = source->folder,
                   .needs = source->needs, .is_of_mod = source->is_of_mod};
    buffer_append(&copy.text, source->text.data, source->text.size);
    ARRAY_EACH (i, &source->origins) {
        ARRAY_PUSH(&copy.origins, text_copy(source->origins.items[i]));
    }
    return copy;
}

void source_free(Source *source) {
    text_list_free(&source->origins);
    free(source->name);
    free(source->path);
    buffer_free(&source->text);
}

char *source_stem(const Source *source) {
    const char *slash = strrchr(source->name, '/');
    const char *file = slash ? slash + 1 : source->name;
    return text_copy_part(file, (size_t)(strrchr(file, '.') - file));
}

bool source_is_picture(const Source *source) {
    const char *ending = strrchr(source->name, '.');
    return ending && strcmp(ending, ".png") == 0;
}

bool source_reaches(const Source *source, const Source *other) {
    return other->folder == DEFAULT_FOLDER || other->folder == source->folder ||
           (source->needs.bits[other->folder / 64] >> other->folder % 64 & 1);
}

const Source *sources_find(const Sources *sources, const char *name) {
    for (size_t i = sources->count; i-- > 0;) {
        if (strcmp(sources->items[i].name, name) == 0) {
            return &sources->items[i];
        }
    }
    return NULL;
}

static int compare(const void *first, const void *second) {
    const Source *a = first, *b = second;
    int order = strcmp(a->name, b->name);
    return order ? order : a->folder - b->folder;
}

void sources_add(Sources *sources, Source source) {
    size_t place = 0;
    while (place < sources->count && compare(&sources->items[place], &source) < 0) {
        place++;
    }
    if (place < sources->count && compare(&sources->items[place], &source) == 0) {
        source_free(&sources->items[place]);
    } else {
        ARRAY_PUSH(sources, source);
        memmove(&sources->items[place + 1], &sources->items[place],
                (sources->count - 1 - place) * sizeof source);
    }
    sources->items[place] = source;
}

void sources_sort(Sources *sources) {
    ARRAY_SORT(sources, compare);
}

void sources_put(Sources *sources, const char *name, const char *path, Bytes text) {
    Source source = {text_copy(name), text_copy(path)};
    buffer_append(&source.text, text.data, text.size);
    sources_add(sources, source);
}

void sources_free(Sources *sources) {
    ARRAY_EACH (i, sources) {
        source_free(&sources->items[i]);
    }
    ARRAY_FREE(sources);
}
