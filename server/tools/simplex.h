/* The simplex method, for one question: can rules that turn goods into goods be run at some rates,
 * none negative, so that no good dwindles and some good grows? By Farkas's lemma there are either
 * such rates, or positive values of the goods by which no rule adds value. */
#pragma once

#include <stddef.h>

typedef enum { GAIN_NONE, GAIN_ENDLESS, GAIN_UNKNOWN } GainFinding;

/* `nets` has a row for each good, with how much of it each rule gives, less what it takes. For
 * GAIN_NONE this writes each good's value, at least 1, and for GAIN_ENDLESS each rule's rate. */
GainFinding simplex_find_gain(const double *nets, size_t goods, size_t rules, double *values,
                              double *rates);
