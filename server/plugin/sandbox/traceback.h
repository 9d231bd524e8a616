/* The calls that led to an error, innermost first, across coroutines and mods. It holds only names
 * from the code, and so nothing that a player typed. */
#pragma once

#include <lua.h>

typedef struct {
    char text[640];
    int frames;
    char cause[128]; /* the start of the error's text, by which it is known when it is raised again
                      */
} Traceback;

void traceback_clear(Traceback *traceback);
/* Adds the thread's frames; or starts anew with them, if `error` does not quote the last one. */
void traceback_add(Traceback *traceback, lua_State *thread, const char *error);
/* Goes on from another mod's, when an error that quotes `cause` is added. */
void traceback_adopt(Traceback *traceback, const Traceback *inner, const char *cause);
/* To follow an error's text. Empty if it would say no more than that does. */
const char *traceback_words(const Traceback *traceback);
