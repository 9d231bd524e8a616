#include "server/content/assets/sounds.h"

/* Of "sounds/NAME.", with which every variant starts. */
static size_t stem_size(const char *file) {
    return strcspn(file, ".") + 1;
}

static bool is_well_named(const char *file) {
    char *name = text_copy_part(file, stem_size(file) - 1);
    const char *variant = file + stem_size(file);
    size_t digits = strspn(variant, "0123456789");
    bool is_valid = block_word_is_valid(name + strlen(SOUND_FOLDER)) && digits <= 3 &&
                    strcmp(digits ? variant + digits : variant - 1, SOUND_ENDING) == 0;
    free(name);
    return is_valid;
}

static bool add_file(const Source *file, int variant, Assets *assets, Error *error) {
    if (!is_well_named(file->name)) {
        return FAIL(error,
                    "call it NAME.ogg, or NAME.1.ogg and so on for variants, where NAME is 1 to %d "
                    "letters, digits or _",
                    BLOCK_WORD_MAX);
    }
    if (variant == SOUND_VARIANTS_MAX) {
        return FAIL(error, "a sound has at most %d variants", SOUND_VARIANTS_MAX);
    }
    return sound_file_check(buffer_bytes(&file->text), error) &&
           assets_fill(assets, assets_name(assets, file->name), buffer_bytes(&file->text), error);
}

/* The files from `first` up to `end` are all those of one sound. */
static bool add_sound(const Source *first, const Source *end, Assets *assets, Error *error) {
    const Source *winner = first;
    for (const Source *file = first; file < end; file++) {
        if (winner->folder == DEFAULT_FOLDER) {
            winner = file;
        } else if (file->folder != DEFAULT_FOLDER && file->folder != winner->folder) {
            return FAIL(error, "%s and %s define one sound in two folders: keep one", winner->path,
                        file->path);
        }
    }
    int variant = 0;
    for (const Source *file = first; file < end; file++) {
        if (file->folder == winner->folder && !add_file(file, variant++, assets, error)) {
            return FAIL(error, "%s: %s", file->path, error->message);
        }
    }
    return true;
}

bool sound_files_load(const Sources *sources, Assets *assets, Error *error) {
    const Source *files = sources->items;
    for (size_t first = 0, end; first < sources->count; first = end) {
        const char *name = files[first].name;
        for (end = first + 1;
             end < sources->count && strncmp(files[end].name, name, stem_size(name)) == 0; end++) {
        }
        if (text_starts_with(name, SOUND_FOLDER) &&
            !add_sound(files + first, files + end, assets, error)) {
            return false;
        }
    }
    return true;
}
