#include "protocol/wire/address.h"

#include <string.h>

#include "base/text.h"

bool address_parse(const char *address, char host[HOST_SIZE], int *port, Error *error) {
    size_t size = strspn(address, HOST_LETTERS);
    int64_t number;
    if (size == 0 || size > 200 || (address[size] && address[size] != ':')) {
        return FAIL(error, "wanted an address such as 127.0.0.1:" DEFAULT_PORT ", got \"%.80s\"",
                    address);
    }
    if (!text_to_integer(address[size] ? address + size + 1 : DEFAULT_PORT, 1, UINT16_MAX, &number,
                         error)) {
        return FAIL(error, "the port: %s", error->message);
    }
    text_print(host, HOST_SIZE, "%.*s", (int)size, address);
    text_make_lower(host);
    *port = (int)number;
    return true;
}

/* Of a name, or of an IPv6 address with its brackets; 0 if there is none. */
static size_t host_size(const char *text) {
    if (*text != '[') {
        return strspn(text, HOST_LETTERS);
    }
    size_t size = 1 + strspn(text + 1, "0123456789abcdefABCDEF:.");
    return size > 1 && text[size] == ']' ? size + 1 : 0;
}

bool page_url_parse(const char *text, PageUrl *url, Error *error) {
    bool is_https = text_starts_with(text, "https://");
    const char *host = is_https ? text + 8 : text_starts_with(text, "http://") ? text + 7 : "";
    const char *port = host + host_size(host);
    size_t digits = *port == ':' ? strspn(port + 1, "0123456789") : 0;
    const char *path = port + digits + (digits > 0);
    long usual = is_https ? 443 : 80, number = digits ? strtol(port + 1, NULL, 10) : usual;
    size_t path_size = strspn(path, HOST_LETTERS "/~%+");
    bool has_slash = path_size && path[path_size - 1] == '/';
    if (port == host || number < 1 || number > UINT16_MAX || (*path && *path != '/') ||
        path[path_size] || strlen(text) + !has_slash >= sizeof url->text) {
        return FAIL(error, "wanted an address such as https://example.org/valley/, got \"%.80s\"",
                    text);
    }
    text_print(url->text, sizeof url->text, "%.*s", (int)(port - text), text);
    text_make_lower(url->text);
    size_t size = strlen(url->text);
    if (number != usual) {
        text_print(url->text + size, sizeof url->text - size, ":%ld", number);
        size = strlen(url->text);
    }
    text_print(url->text + size, sizeof url->text - size, "%s%s", path, has_slash ? "" : "/");
    char *index = strstr(url->text + size, "/index.html/"); /* as copied from a browser */
    if (index) {
        index[1] = '\0';
    }
    return true;
}

const char *page_url_path(const PageUrl *url) {
    return url->text[0] ? strchr(strstr(url->text, "://") + 3, '/') : "";
}
