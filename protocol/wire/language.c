#include "protocol/wire/language.h"

#include <string.h>

#include "base/text.h"

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

bool language_parse(const char *text, Language *language) {
    size_t base = strspn(text, LETTERS);
    bool has_region = text[base] == '_' || text[base] == '-';
    size_t region = has_region ? strspn(text + base + 1, LETTERS "0123456789") : 0;
    const char *end = text + base + has_region + region;
    if (base < 2 || base > 3 || (has_region && (region < 2 || region > 8)) ||
        !strchr("_-.@:", *end)) {
        return false;
    }
    text_print(language->text, sizeof language->text, "%.*s", (int)(end - text), text);
    text_make_lower(language->text);
    language->text[base] = has_region ? '_' : '\0';
    for (char *letter = language->text + base + 1; region == 2 && *letter; letter++) {
        *letter = (char)(*letter >= 'a' ? *letter - 'a' + 'A' : *letter);
    }
    return true;
}

Language language_base(Language language) {
    language.text[strcspn(language.text, "_")] = '\0';
    return language;
}
