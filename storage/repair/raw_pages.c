#include "storage/repair/raw_pages.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/numbers.h"

enum { FILE_HEADER_SIZE = 100, DEFAULT_PAGE_SIZE = 4096, DEPTH_MAX = 20, RECORD_MAX = 64 << 20 };
enum { TABLE_BRANCH = 5, TABLE_LEAF = 13 };

typedef struct {
    uint32_t number;
    uint8_t *data;
    bool is_leaf;
    size_t cell_count;
    Bytes offsets; /* of the cells */
    uint32_t last_child;
} Page;

typedef struct {
    uint32_t child, overflow;
    int64_t key;
    uint64_t size; /* of the whole record */
    Bytes local;
} Cell;

static uint32_t number_at(const uint8_t *data, size_t at, size_t size) {
    return (uint32_t)read_big_endian(&(Reader){{data + at, size}}, size);
}

static void read_file_header(RawPages *pages) {
    uint8_t header[FILE_HEADER_SIZE] = {0};
    bool is_there = pread(pages->file, header, sizeof header, 0) == sizeof header;
    uint32_t size = number_at(header, 16, 2) == 1 ? 65536 : number_at(header, 16, 2);
    if (is_there && memcmp(header, "SQLite format 3", 16) == 0 && size >= 512 &&
        (size & (size - 1)) == 0 && size - header[20] >= 480) {
        pages->size = size;
        pages->usable = size - header[20];
        pages->stated_count = number_at(header, 28, 4);
        pages->first_free = number_at(header, 32, 4);
        pages->format = number_at(header, 60, 4);
        pages->application = number_at(header, 68, 4);
    }
}

bool raw_pages_open(RawPages *pages, const char *path, Error *error) {
    *pages = (RawPages){open(path, O_RDONLY | O_CLOEXEC), DEFAULT_PAGE_SIZE, DEFAULT_PAGE_SIZE};
    struct stat status;
    if (pages->file < 0 || fstat(pages->file, &status) != 0) {
        return FAIL(error, "cannot read %s: %s", path, strerror(errno));
    }
    read_file_header(pages);
    pages->count = (uint32_t)MIN_OF((uint64_t)status.st_size / pages->size, INT32_MAX);
    pages->is_placed = memory_zeroed((size_t)pages->count + 1, 1);
    return true;
}

void raw_pages_close(RawPages *pages) {
    if (pages->file >= 0) {
        (void)close(pages->file);
    }
    free(pages->is_placed);
}

static bool exists(const RawPages *pages, uint32_t number) {
    return number >= 1 && number <= pages->count;
}

static bool read_page(const RawPages *pages, uint32_t number, uint8_t *data) {
    return exists(pages, number) &&
           pread(pages->file, data, pages->size, (off_t)((number - 1) * pages->size)) ==
               (ssize_t)pages->size;
}

/* Returns NULL, or what is wrong with it. */
static const char *load_page(const RawPages *pages, Page *page) {
    if (!exists(pages, page->number)) {
        return page->number ? "is past the end of the file" : "does not exist";
    }
    if (pages->is_placed[page->number]) {
        return "belongs elsewhere";
    }
    if (!read_page(pages, page->number, page->data)) {
        return "cannot be read";
    }
    Reader reader = {{page->data, pages->usable}};
    read_bytes(&reader, page->number == 1 ? FILE_HEADER_SIZE : 0);
    uint64_t type = read_number(&reader, 1);
    page->is_leaf = type == TABLE_LEAF;
    read_bytes(&reader, 2); /* the first free block */
    page->cell_count = read_big_endian(&reader, 2);
    read_bytes(&reader, 3); /* where cells start, and the bytes between them */
    page->last_child = (uint32_t)read_big_endian(&reader, page->is_leaf ? 0 : 4);
    page->offsets = read_bytes(&reader, 2 * page->cell_count);
    bool is_known = page->is_leaf || type == TABLE_BRANCH;
    return is_known && !reader.failed ? NULL : "is damaged";
}

/* How much of a record is in its cell. The rest is on a chain of overflow pages. */
static uint64_t local_size(const RawPages *pages, uint64_t size) {
    uint64_t most = pages->usable - 35;
    uint64_t least = (pages->usable - 12) * 32 / 255 - 23;
    uint64_t even = least + (size - least) % (pages->usable - 4);
    return size <= most ? size : even <= most ? even : least;
}

static bool read_cell(const RawPages *pages, const Page *page, size_t index, Cell *cell) {
    Reader reader = {{page->data, pages->usable}};
    read_bytes(&reader, number_at(page->offsets.data, 2 * index, 2));
    *cell = (Cell){(uint32_t)read_big_endian(&reader, page->is_leaf ? 0 : 4)};
    cell->size = page->is_leaf ? read_varint(&reader) : 0;
    cell->key = (int64_t)read_varint(&reader);
    cell->local = read_bytes(&reader, local_size(pages, cell->size));
    cell->overflow = (uint32_t)read_big_endian(&reader, cell->local.size < cell->size ? 4 : 0);
    return !reader.failed && cell->size <= RECORD_MAX;
}

static bool visit_record(const RawPages *pages, const Cell *cell, const RawVisitor *visitor) {
    Buffer record = {0};
    buffer_append(&record, cell->local.data, cell->local.size);
    uint8_t *data = cell->overflow ? memory_alloc(pages->size) : NULL;
    for (uint32_t next = cell->overflow, steps = 0;
         data && record.size < cell->size && steps < pages->count && read_page(pages, next, data);
         next = number_at(data, 0, 4), steps++) {
        buffer_append(&record, data + 4, MIN_OF(cell->size - record.size, pages->usable - 4));
    }
    free(data);
    RawRow row = {cell->key, record.size < cell->size};
    bool sound = raw_record_read(buffer_bytes(&record), cell->size, &row.values);
    if (sound) {
        visitor->row(visitor->context, &row);
    }
    ARRAY_FREE(&row.values);
    buffer_free(&record);
    return sound;
}

/* Returns whether all were sound. */
static bool visit_records(const RawPages *pages, const Page *page, KeyRange keys,
                          const RawVisitor *visitor) {
    bool sound = true;
    for (size_t i = 0; i < page->cell_count; i++) {
        Cell cell;
        sound &= read_cell(pages, page, i, &cell) && cell.key >= keys.first &&
                 cell.key <= keys.last && visit_record(pages, &cell, visitor);
    }
    return sound;
}

static bool is_sound_branch(const RawPages *pages, const Page *page, KeyRange keys) {
    for (size_t i = 0; i < page->cell_count; i++) {
        Cell cell;
        if (!read_cell(pages, page, i, &cell) || cell.key < keys.first || cell.key >= keys.last) {
            return false;
        }
        keys.first = cell.key + 1;
    }
    return true;
}

static void walk(RawPages *pages, Page page, KeyRange keys, int depth, const RawVisitor *visitor);

static void walk_children(RawPages *pages, const Page *page, KeyRange keys, int depth,
                          const RawVisitor *visitor) {
    for (size_t i = 0; i <= page->cell_count; i++) {
        Cell cell;
        bool is_inner = i < page->cell_count && read_cell(pages, page, i, &cell);
        walk(pages, (Page){is_inner ? cell.child : page->last_child},
             (KeyRange){keys.first, is_inner ? cell.key : keys.last}, depth + 1, visitor);
        keys.first = is_inner ? cell.key + 1 : keys.first;
    }
}

/* A leaf that is not wholly sound stays unplaced: the fault may be in the branch above it. */
static void walk(RawPages *pages, Page page, KeyRange keys, int depth, const RawVisitor *visitor) {
    page.data = memory_alloc(pages->size);
    const char *fault = load_page(pages, &page);
    if (!fault && !page.is_leaf && (depth == DEPTH_MAX || !is_sound_branch(pages, &page, keys))) {
        fault = "is damaged";
    }
    if (!fault) {
        bool sound = !page.is_leaf || visit_records(pages, &page, keys, visitor);
        fault = sound ? NULL : "has damaged rows";
        pages->is_placed[page.number] = sound;
        if (!page.is_leaf) {
            walk_children(pages, &page, keys, depth, visitor);
        }
    }
    if (fault) {
        visitor->gap(visitor->context, page.number, keys, fault);
    }
    free(page.data);
}

void raw_pages_walk(RawPages *pages, uint32_t root, const RawVisitor *visitor) {
    walk(pages, (Page){root}, ALL_KEYS, 0, visitor);
}

/* Free pages may still hold rows that were deleted. */
static void place_free_pages(RawPages *pages, uint8_t *data) {
    for (uint32_t trunk = pages->first_free;
         read_page(pages, trunk, data) && !pages->is_placed[trunk]; trunk = number_at(data, 0, 4)) {
        pages->is_placed[trunk] = true;
        size_t count = number_at(data, 4, 4);
        for (size_t i = 0; i < count && count <= pages->usable / 4 - 2; i++) {
            uint32_t leaf = number_at(data, 8 + 4 * i, 4);
            pages->is_placed[exists(pages, leaf) ? leaf : trunk] = true;
        }
    }
}

void raw_pages_strays(RawPages *pages, const RawVisitor *visitor) {
    Page page = {.data = memory_alloc(pages->size)};
    place_free_pages(pages, page.data);
    for (page.number = 1; page.number <= pages->count; page.number++) {
        if (!load_page(pages, &page) && page.is_leaf) {
            visit_records(pages, &page, ALL_KEYS, visitor);
        }
    }
    free(page.data);
}
