#include "protocol/wire/display_names.h"

#include "base/text.h"

DisplayName display_name_default(NameKind kind, const char *name) {
    DisplayName shown = {(uint8_t)kind};
    text_print(shown.name, sizeof shown.name, "%.*s", (int)strcspn(name, "["), name);
    for (size_t i = 0; shown.name[i]; i++) {
        char letter = shown.name[i];
        bool is_raised = i == 0 && letter >= 'a' && letter <= 'z';
        shown.text[i] = (char)(letter == '_' ? ' ' : is_raised ? letter - 'a' + 'A' : letter);
    }
    return shown;
}

static int by_kind_and_name(const void *first, const void *second) {
    const DisplayName *a = first, *b = second;
    return a->kind != b->kind ? a->kind - b->kind : strcmp(a->name, b->name);
}

void display_names_sort(DisplayNames *names) {
    ARRAY_SORT(names, by_kind_and_name);
}

const DisplayName *display_names_find(const DisplayNames *names, NameKind kind, const char *name) {
    DisplayName key = display_name_default(kind, name);
    return names->count ? bsearch(&key, names->items, names->count, sizeof key, by_kind_and_name)
                        : NULL;
}

void display_names_encode(const DisplayNames *names, Buffer *out) {
    buffer_number(out, names->count, 2);
    ARRAY_EACH (i, names) {
        buffer_number(out, names->items[i].kind, 1);
        buffer_text(out, names->items[i].name);
        buffer_text(out, names->items[i].text);
    }
}

static void decode_text(Reader *reader, char *out, size_t capacity) {
    char *text = read_text(reader, capacity - 1);
    text_print(out, capacity, "%s", text);
    reader->failed |= !*text;
    free(text);
}

bool display_names_decode(Bytes bytes, DisplayNames *names) {
    Reader reader = {bytes};
    for (uint64_t left = read_at_most(&reader, 2, DISPLAY_NAMES_MAX); left && !reader.failed;
         left--) {
        DisplayName shown = {(uint8_t)read_number(&reader, 1)};
        decode_text(&reader, shown.name, sizeof shown.name);
        decode_text(&reader, shown.text, sizeof shown.text);
        ARRAY_PUSH(names, shown);
    }
    display_names_sort(names);
    return !reader.failed;
}
