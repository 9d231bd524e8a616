#include "server/content/language/translations.h"

#include "server/content/files/definition_kinds.h"
#include "server/content/files/document.h"

size_t placeholder_size(const char *text) {
    static const char letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
    size_t size = text[0] == '{' ? strspn(text + 1, letters) : 0;
    return size && text[1 + size] == '}' ? size + 2 : 0;
}

static const char *read_lines(Node node) {
    const char *text = node_text(node);
    bool is_sound = strlen(text) <= TRANSLATED_TEXT_MAX;
    for (const char *line = text; *line && is_sound; line += *line == '\n') {
        size_t size = strcspn(line, "\n");
        is_sound = text_is_printable(line, size);
        line += size;
    }
    if (!is_sound) {
        node_fail(node, "wanted a text of up to %d bytes, without control characters",
                  TRANSLATED_TEXT_MAX);
    }
    return text;
}

/* Translators tend to translate them too. */
static void check_placeholders(Node value, const char *source) {
    for (const char *at = node_text(value); (at = strchr(at, '{')); at++) {
        char *placeholder = text_copy_part(at, placeholder_size(at));
        if (!strstr(source, placeholder)) {
            node_fail(value, "the source text has no %.80s; leave placeholders as they are",
                      placeholder);
        }
        free(placeholder);
    }
}

/* One that is left empty is yet to be translated. */
static void read_pair(Node key, Node value, const TranslationFile *file,
                      Translations *translations) {
    if (!node_is_text(key) || !node_is_text(value)) {
        node_fail(node_is_text(key) ? value : key,
                  "wanted a text; one that starts with { or [, or has \": \", needs quotes");
        return;
    }
    const char *source = read_lines(key), *text = read_lines(value);
    if (!key.document->failed && *text && !node_is_null(value)) {
        check_placeholders(value, source);
        ARRAY_PUSH(&translations->all,
                   (Translation){file->language, file->folder, text_copy(source), text_copy(text)});
    }
}

static bool add_file(const Source *source, Translations *translations, Error *error) {
    TranslationFile file = {.folder = source->folder};
    char *stem = source_stem(source);
    bool is_named =
        language_parse(stem, &file.language) && strlen(stem) == strlen(file.language.text);
    free(stem);
    if (!is_named) {
        return FAIL(error, "%s: name the file after its language, as de.yaml or pt_BR.yaml",
                    source->path);
    }
    ARRAY_EACH (i, &translations->files) {
        const TranslationFile *other = &translations->files.items[i];
        if (other->folder == file.folder && strcmp(other->language.text, file.language.text) == 0) {
            return FAIL(error, "%s and %s are of one language: keep one", other->path,
                        source->path);
        }
    }
    file.path = text_copy(source->path);
    ARRAY_PUSH(&translations->files, file);
    Document document;
    Node root = document_open(&document, source);
    for (size_t i = 0; i < node_pair_count(root) && !document.failed; i++) {
        read_pair(node_key(root, i), node_value(root, i), &file, translations);
    }
    if (!document.failed) {
        document_refuse_repeated_keys(&document);
    }
    return document_close(&document, error);
}

static int by_text(const Translation *it, Language language, const char *source) {
    int order = strcmp(it->language.text, language.text);
    return order ? order : strcmp(it->source, source);
}

static int by_text_then_folder(const void *first, const void *second) {
    const Translation *a = first, *b = second;
    int order = by_text(a, b->language, b->source);
    return order ? order : b->folder - a->folder;
}

bool translations_load(const Sources *sources, Translations *translations, Error *error) {
    ARRAY_EACH (i, sources) {
        if (file_is_read_by(sources->items[i].name, READER_TRANSLATIONS) &&
            !add_file(&sources->items[i], translations, error)) {
            return false;
        }
    }
    ARRAY_SORT(&translations->all, by_text_then_folder);
    return true;
}

void translations_free(Translations *translations) {
    ARRAY_EACH (i, &translations->files) {
        free(translations->files.items[i].path);
    }
    ARRAY_EACH (i, &translations->all) {
        free(translations->all.items[i].source);
        free(translations->all.items[i].text);
    }
    ARRAY_FREE(&translations->files);
    ARRAY_FREE(&translations->all);
}

int translations_folder_at(const Translations *translations, const char *path) {
    size_t size = strlen(path);
    ARRAY_EACH (i, &translations->files) {
        const TranslationFile *file = &translations->files.items[i];
        if (size && text_starts_with(file->path, path) &&
            (file->path[size] == '/' || path[size - 1] == '/')) {
            return file->folder;
        }
    }
    return NO_FOLDER;
}

/* With NO_FOLDER, of the last that has one. NULL if there is none. */
static const char *find(const Translations *translations, int folder, Language language,
                        const char *source) {
    const Translation *all = translations->all.items;
    size_t low = 0, count = translations->all.count;
    for (size_t high = count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (by_text(&all[middle], language, source) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    for (; low < count && by_text(&all[low], language, source) == 0; low++) {
        if (folder == NO_FOLDER || all[low].folder == folder) {
            return all[low].text;
        }
    }
    return NULL;
}

const char *translations_find(const Translations *translations, int folder, Language language,
                              const char *source) {
    const char *text = find(translations, folder, language, source);
    text = text ? text : find(translations, folder, language_base(language), source);
    text = text ? text : find(translations, NO_FOLDER, language, source);
    text = text ? text : find(translations, NO_FOLDER, language_base(language), source);
    return text ? text : source;
}
