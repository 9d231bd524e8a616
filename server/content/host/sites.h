/* The setting `mod_http`: which mod may ask which site. It has a line MOD=SITE for each. */
#pragma once

#include "protocol/wire/address.h"

enum { SITES_BYTES_MAX = 16384 };

/* Takes the scheme, host and port from the start of a URL, spelt as a browser would, with a slash
 * after them. Returns what follows them, or NULL. */
const char *site_of_url(const char *url, PageUrl *site);

/* Both take NULL for no lines. */
bool sites_check(const char *lines, Error *error);
bool sites_allow(const char *lines, const char *mod, const PageUrl *site);
