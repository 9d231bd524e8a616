/* How a stored record grows. Its first fields have fixed places, and never change. Any that is
 * added later is an extra: a tag from 1 to 255, a size in LEB128, and that many bytes. A byte of 0
 * between extras is padding. A reader skips the tags that it does not know, and takes an absent
 * extra for its default: the seal, which covers them all, shows that none was lost. */
#pragma once

#include "base/bytes.h"

typedef struct {
    uint8_t tag;
    Reader value; /* which may have more at its end than this reader knows of */
} Extra;

/* The caller then appends `size` bytes. */
void record_begin_extra(Buffer *record, uint8_t tag, size_t size);

/* Start with a zeroed extra, and call until it is false. The record fails if an extra is cut short,
 * or the caller has failed its value. */
bool record_next_extra(Reader *record, Extra *extra);
/* For a record that has no extras yet: skips any, and returns whether all of it was sound. */
bool record_finish(Reader *record);
