/* Turns a reply into sentences, by a wording such as "Gave {NAME} {given} {ITEM}."
 *
 *   {key}       A value; {area.name} is one inside another. Items come as "3 log, 1 torch".
 *   {key:noun}  A number, or the length of a list, with its noun: "1 block", "2 blocks".
 *   {?key}      Nothing, but it counts as a value.
 *   [a|b|c]     The first choice in which no value is absent, false, 0 or empty; or nothing.
 *   {each key}  The rest of the choice, on a line for each of the list. {it} is the element, whose
 *               own keys come before the reply's.
 */
#pragma once

#include <jansson.h>

/* `values` is an object. One that is absent outside a choice comes as "{key}". The caller frees the
 * result. */
char *wording_fill(const char *wording, json_t *values);
