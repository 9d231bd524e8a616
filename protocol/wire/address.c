#include "protocol/wire/address.h"

#include <string.h>

#include "base/text.h"

bool address_parse(const char *address, char host[HOST_SIZE], int *port, Error *error) {
    size_t size =
        strspn(address, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.-_");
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
