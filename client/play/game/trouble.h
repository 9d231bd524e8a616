/* Why the player is not in a world, and what they can do about it. */
#pragma once

#include "base/error.h"

/* What there is to offer besides trying again. */
typedef enum { REMEDY_NONE, REMEDY_OTHER_NAME, REMEDY_ACCEPT_KEY } Remedy;

typedef struct {
    char code[64]; /* a hamlet_error, or another that trouble.c has */
    Error cause;   /* in the words of the server or the library */
} Trouble;

typedef struct {
    const char *heading; /* NULL if nothing better can be said than that it failed */
    const char *advice;
    bool hides_cause; /* which would tell a player no more */
    Remedy remedy;
} Explanation;

/* Yields false. */
bool trouble_set(Trouble *trouble, const char *code, const char *cause);
Explanation trouble_explain(const Trouble *trouble);
