#include "server/net/web/files.h"

#include <fts.h>
#include <xxhash.h>
#include <zlib.h>

#include "server/content/files/sources.h"
#include "server/report/log.h"

enum { FILES_MAX = 4096, FILE_MIB_MAX = 16, TOTAL_MIB_MAX = 64, GZIP_SIZE_MIN = 18 };

static const struct {
    const char *ending, *type;
} types[] = {
    {".html", "text/html; charset=utf-8"},
    {".js", "text/javascript; charset=utf-8"},
    {".css", "text/css; charset=utf-8"},
    {".txt", "text/plain; charset=utf-8"},
    {".wasm", "application/wasm"},
    {".webmanifest", "application/manifest+json"},
    {".bin", "application/octet-stream"},
    {".svg", "image/svg+xml"},
    {".png", "image/png"},
};

static bool ends_with(const char *name, const char *ending) {
    const char *dot = strrchr(name, '.');
    return dot && strcmp(dot, ending) == 0;
}

static const char *type_of(const char *name) {
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        if (ends_with(name, types[i].ending)) {
            return types[i].type;
        }
    }
    return NULL;
}

WebFile *web_files_find(const WebFiles *files, const char *name) {
    ARRAY_EACH (i, files) {
        if (strcmp(files->items[i].name, name) == 0) {
            return &files->items[i];
        }
    }
    return NULL;
}

static bool read_file(const char *path, WebFile *file, Error *error) {
    Source source;
    if (!source_read_up_to(path, FILE_MIB_MAX, &source, error)) {
        return false;
    }
    file->stored = source.text;
    source.text = (Buffer){0};
    source_free(&source);
    size_t size = file->plain_size = file->stored.size;
    file->hash = XXH3_64bits(file->stored.data, size);
    if (!file->is_gzipped) {
        return true;
    }
    if (size < GZIP_SIZE_MIN || memcmp(file->stored.data, "\x1f\x8b", 2) != 0) {
        return FAIL(error, "%s is not gzipped", path);
    }
    file->plain_size = read_number(&(Reader){{file->stored.data + size - 4, 4}}, 4);
    return file->plain_size <= FILE_MIB_MAX << 20 ||
           FAIL(error, "%s holds more than %d MiB", path, FILE_MIB_MAX);
}

/* Returns the memory that it takes. */
static size_t add_file(WebFiles *files, const char *path, const char *name) {
    bool is_gzipped = ends_with(name, ".gz");
    WebFile file = {text_copy_part(name, strlen(name) - (is_gzipped ? 3 : 0)),
                    .is_gzipped = is_gzipped};
    file.type = type_of(file.name);
    Error error;
    if (file.type && !web_files_find(files, file.name)) {
        if (read_file(path, &file, &error)) {
            ARRAY_PUSH(files, file);
            return file.stored.size;
        }
        log_line(LOG_WARNING, "a file of the web page is left out: %s", error.message);
    }
    free(file.name);
    buffer_free(&file.stored);
    return 0;
}

/* NAME.gz comes before NAME. */
static int compare_backwards(const FTSENT **a, const FTSENT **b) {
    return strcmp((*b)->fts_name, (*a)->fts_name);
}

void web_files_load(const char *folder, WebFiles *files) {
    FTS *tree = memory_checked(
        fts_open((char *[]){(char *)folder, NULL}, FTS_LOGICAL | FTS_NOCHDIR, compare_backwards));
    size_t total = 0;
    for (FTSENT *entry; (entry = fts_read(tree));) {
        if (files->count == FILES_MAX || total > TOTAL_MIB_MAX << 20) {
            log_line(LOG_WARNING, "%s has more than %d files or %d MiB; the rest is left out",
                     folder, FILES_MAX, TOTAL_MIB_MAX);
            break;
        }
        if (entry->fts_level > 0 && (entry->fts_name[0] == '.' || entry->fts_level > 2)) {
            (void)fts_set(tree, entry, FTS_SKIP); /* fails only for an unknown instruction */
        } else if (entry->fts_level > 0 && entry->fts_info == FTS_F) {
            total += add_file(files, entry->fts_path, entry->fts_path + strlen(folder) + 1);
        } else if (entry->fts_info == FTS_DNR) {
            log_line(LOG_WARNING, "cannot read %s: %s", entry->fts_path,
                     strerror(entry->fts_errno));
        }
    }
    (void)fts_close(tree); /* fails only in changing folders */
}

bool web_file_unzip(WebFile *file) {
    Buffer *out = &file->plain;
    if (out->data) {
        return true;
    }
    z_stream stream = {.next_in = file->stored.data,
                       .avail_in = (uInt)file->stored.size,
                       .next_out = buffer_extend(out, file->plain_size + 1),
                       .avail_out = (uInt)file->plain_size + 1};
    out->size--; /* the spare byte shows a size that is wrong */
    memory_check_status(inflateInit2(&stream, 16 + MAX_WBITS));
    bool is_whole = inflate(&stream, Z_FINISH) == Z_STREAM_END && stream.avail_out == 1;
    if (inflateEnd(&stream) != Z_OK || !is_whole) {
        buffer_free(out);
    }
    return out->data != NULL;
}

void web_files_free(WebFiles *files) {
    ARRAY_EACH (i, files) {
        free(files->items[i].name);
        buffer_free(&files->items[i].stored);
        buffer_free(&files->items[i].plain);
    }
    ARRAY_FREE(files);
}
