/* Linking libcurl brings in 19 more libraries, which would cost every run 5 ms and 3 MiB. So it is
 * loaded when it is first needed, and never unloaded. */
#pragma once

#include <curl/curl.h>

#include "base/error.h"

/* clang-format off */
#define LIBCURL_FUNCTIONS(ROW) \
    ROW(global_init) ROW(slist_append) ROW(slist_free_all) \
    ROW(easy_init) ROW(easy_perform) ROW(easy_strerror) ROW(easy_cleanup) \
    ROW(easy_setopt) ROW(easy_getinfo) \
    ROW(multi_init) ROW(multi_add_handle) ROW(multi_remove_handle) ROW(multi_perform) \
    ROW(multi_poll) ROW(multi_wakeup) ROW(multi_info_read) ROW(multi_cleanup)
/* clang-format on */

typedef struct {
#define DECLARE(name) __typeof__(curl_##name) *(name);
    LIBCURL_FUNCTIONS(DECLARE)
#undef DECLARE
} Curl;

/* For any thread. NULL, with the cause, if it cannot be had. */
const Curl *libcurl_load(Error *error);
