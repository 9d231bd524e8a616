/* cmocka, without the server's headers, whose types have the same names as the client's. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#define TEST(name) static void name(void **state __attribute__((unused)))

void assert_contains(const char *text, const char *part);
