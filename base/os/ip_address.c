#include "base/os/ip_address.h"

#include <arpa/inet.h>

#include "base/bytes.h"
#include "base/numbers.h"
#include "base/text.h"

enum {
    V4_AT = 12,
    V4_BITS = 32,
    V4_RANGE_BITS_MIN = IP_BITS - V4_BITS + 8,
    V6_RANGE_BITS_MIN = 16,
    V6_HOUSEHOLD_BITS = 64,
};

IpAddress ip_from_v4(uint32_t number) {
    IpAddress address = IP_LOOPBACK;
    memcpy(address.bytes + V4_AT, &number, sizeof number);
    return address;
}

uint32_t ip_to_v4(IpAddress address) {
    uint32_t number;
    memcpy(&number, address.bytes + V4_AT, sizeof number);
    return number;
}

bool ip_is_v4(IpAddress address) {
    return memcmp(address.bytes, IP_LOOPBACK.bytes, V4_AT) == 0;
}

bool ip_parse(const char *text, IpAddress *address) {
    *address = IP_LOOPBACK;
    return inet_pton(AF_INET, text, address->bytes + V4_AT) == 1 ||
           inet_pton(AF_INET6, text, address->bytes) == 1;
}

IpText ip_text(IpAddress address) {
    IpText out = {""};
    bool is_v4 = ip_is_v4(address);
    /* It fails only for lack of room. */
    (void)inet_ntop(is_v4 ? AF_INET : AF_INET6, address.bytes + (is_v4 ? V4_AT : 0), out.text,
                    sizeof out.text);
    return out;
}

uint64_t ip_limit_key(IpAddress address) {
    /* IPv4 takes the keys of ffff:ffff::/32, which is multicast and so never a sender. */
    uint64_t key = UINT64_MAX;
    if (ip_is_v4(address)) {
        memcpy((uint8_t *)&key + V4_BITS / 8, address.bytes + V4_AT, V4_BITS / 8);
    } else {
        memcpy(&key, address.bytes, sizeof key);
    }
    return key;
}

static IpAddress keep_leading(IpAddress address, int bits) {
    for (int i = 0; i < IP_BITS / 8; i++) {
        address.bytes[i] &= (uint8_t)(0xFF00 >> CLAMP(bits - 8 * i, 0, 8));
    }
    return address;
}

bool ip_range_parse(const char *text, IpRange *range) {
    IpText host;
    IpAddress address;
    size_t size = strcspn(text, "/");
    text_print(host.text, sizeof host.text, "%.*s", (int)size, text);
    if (size > IP_TEXT_MAX || !ip_parse(host.text, &address)) {
        return false;
    }
    int implied = strchr(host.text, ':') ? 0 : IP_BITS - V4_BITS;
    int least = ip_is_v4(address) ? V4_RANGE_BITS_MIN : V6_RANGE_BITS_MIN;
    int64_t written = (ip_is_v4(address) ? IP_BITS : V6_HOUSEHOLD_BITS) - implied;
    Error unused;
    if (text[size] &&
        !text_to_integer(text + size + 1, least - implied, IP_BITS - implied, &written, &unused)) {
        return false;
    }
    int bits = implied + (int)written;
    *range = (IpRange){keep_leading(address, bits), bits};
    return true;
}

IpText ip_range_text(IpRange range) {
    IpText out = ip_text(range.first);
    bool is_v4 = ip_is_v4(range.first);
    if (!is_v4 || range.bits < IP_BITS) {
        size_t size = strlen(out.text);
        text_print(out.text + size, sizeof out.text - size, "/%d",
                   is_v4 ? range.bits - (IP_BITS - V4_BITS) : range.bits);
    }
    return out;
}

bool ip_range_contains(IpRange range, IpAddress address) {
    return ip_is_v4(address) == ip_is_v4(range.first) &&
           memcmp(keep_leading(address, range.bits).bytes, range.first.bytes, IP_BITS / 8) == 0;
}
