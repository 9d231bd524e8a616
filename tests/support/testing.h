/* cmocka, and the default content for tests to work with. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "server/content/content.h"

#define TEST(name) static void name(void **state __attribute__((unused)))

/* Fails with the error's own words. */
#define ASSERT_OK(succeeded, error)                                                                \
    do {                                                                                           \
        if (!(succeeded)) {                                                                        \
            fail_msg("%s", (error)->message);                                                      \
            abort(); /* not reached, which cmocka does not declare */                              \
        }                                                                                          \
    } while (0)

void assert_contains(const char *text, const char *part);

/* Loaded once, and kept until the program ends. */
const Sources *default_sources(void);
const Content *default_content(void);
/* The id of a block of the default content. */
BlockId block_id(const char *text);

void sources_write(Sources *sources, int folder, const char *name, const char *text);
/* The default files, and a host's folder with that one. The caller frees them. */
Sources sources_with(const char *name, const char *text);
/* Seeded: from 0 to `limit` - 1. */
int random_below(uint64_t *state, int limit);
