/* YAML takes a # outside quotes for the start of a comment, and so drops a tag such as #planks. */
#pragma once

#include "base/bytes.h"

/* A comment with a word right after its #. */
typedef struct {
    size_t line; /* counted from 0 */
    char word[40];
    Bytes rest; /* of the line, after the word */
} TagComment;

/* Finds the first in *text, and moves *text past it. comment->line must be the line on which *text
 * starts, as it is again after the call. Text within quotes can be mistaken for one. */
bool tag_comment_next(Bytes *text, TagComment *comment);
/* Whether it closes a bracket that it did not open. */
bool tag_comment_hides_bracket(const TagComment *comment);
/* Whether it starts as "#word: 2" does. */
bool tag_comment_is_entry(const TagComment *comment);

/* Takes the word twice. */
#define TAG_COMMENT_ADVICE "#%s is a comment to YAML unless it has quotes, as in \"#%s\""
