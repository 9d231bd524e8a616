/* A player's language: "de", or with a region or a script "pt_BR". */
#pragma once

#include <stdbool.h>

typedef struct {
    char text[16];
} Language;

/* Of a player whose client names none. */
#define LANGUAGE_DEFAULT ((Language){"en"})

/* Takes it as systems and browsers write it, such as pt-br or de_DE.UTF-8. False if it is none. */
bool language_parse(const char *text, Language *language);
/* Without its region. */
Language language_base(Language language);
