/* Characters that pass for YAML's spaces and punctuation, or cannot be seen. They come with text
 * that is pasted from a web page or a word processor, or typed through an input method. */
#pragma once

#include "base/bytes.h"
#include "base/error.h"

/* Whether the UTF-8 text holds one. `advice` then names the first, and says what to type. */
bool lookalike_find(Bytes text, Error *advice);
/* The same for one that nobody can have meant in a value without quotes: a blank at either end or
 * before a #, or a quote at the start. Others may be part of a name. */
bool lookalike_spoils(Bytes value, Error *advice);
/* The same as lookalike_find, for a line of a file, without its comment. */
bool lookalike_in_line(Bytes line, Error *advice);
/* What is wrong with a line that starts with a tab or a code fence; else NULL. */
const char *line_start_slip(Bytes line);
