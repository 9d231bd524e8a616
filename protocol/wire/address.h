/* Where a server is, as people write it. */
#pragma once

#include "base/error.h"

#define DEFAULT_PORT "28450"

#define HOST_LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.-_"

enum { HOST_SIZE = 256 };

/* Where a world's page is, spelt as a browser would, and with a slash at its end. */
typedef struct {
    char text[256];
} PageUrl;

/* HOST or HOST:PORT. The host comes in lower case. */
bool address_parse(const char *address, char host[HOST_SIZE], int *port, Error *error);
/* http:// or https://, a host, and perhaps a port and a path. */
bool page_url_parse(const char *text, PageUrl *url, Error *error);
/* From the slash after the host. Empty for an empty one. */
const char *page_url_path(const PageUrl *url);
