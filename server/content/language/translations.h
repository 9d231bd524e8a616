/* The files in translations/: each gives texts in one language, by their source text. */
#pragma once

#include "protocol/wire/language.h"
#include "server/content/files/sources.h"

enum { TRANSLATED_TEXT_MAX = 4096, NO_FOLDER = -1 };

typedef struct {
    char *path;
    int folder;
    Language language;
} TranslationFile;

typedef struct {
    Language language;
    int folder;
    char *source, *text;
} Translation;

/* A zeroed one is empty. */
typedef struct {
    ARRAY(TranslationFile) files;
    ARRAY(Translation) all; /* by language and source, and then from the last folder to the first */
} Translations;

/* The caller frees them, on failure too. */
bool translations_load(const Sources *sources, Translations *translations, Error *error);
void translations_free(Translations *translations);

/* The number of the folder at that path, if it has translations; else NO_FOLDER. */
int translations_folder_at(const Translations *translations, const char *path);
/* For a text of that folder. Its own translation comes first, and then that of the last folder that
 * has one; in each case the region's before the plain language's. Else it is `source` itself. */
const char *translations_find(const Translations *translations, int folder, Language language,
                              const char *source);

/* The size of the placeholder, such as {name}, that the text starts with; or 0. */
size_t placeholder_size(const char *text);
