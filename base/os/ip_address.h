/* IPv4 and IPv6 addresses, and ranges of them. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { IP_BITS = 128, IP_TEXT_MAX = 45, IP_RANGE_TEXT_MAX = IP_TEXT_MAX + 4 };

/* In network order. IPv4 is held as ::ffff:a.b.c.d, so a mapped address is the IPv4 address. */
typedef struct {
    uint8_t bytes[IP_BITS / 8];
} IpAddress;

#define IP_LOOPBACK ((IpAddress){{[10] = 0xFF, 0xFF, 127, 0, 0, 1}})

/* The addresses of `first`'s family that share its leading `bits`, which count from IP_BITS. */
typedef struct {
    IpAddress first;
    int bits;
} IpRange;

typedef struct {
    char text[IP_RANGE_TEXT_MAX + 1];
} IpText;

/* The number is in network order. */
IpAddress ip_from_v4(uint32_t number);
uint32_t ip_to_v4(IpAddress address);
bool ip_is_v4(IpAddress address);

bool ip_parse(const char *text, IpAddress *address);
/* In the one usual spelling. */
IpText ip_text(IpAddress address);

/* Equal for addresses that count as one against a limit: an IPv4 address, or an IPv6 /64, which is
 * what one household is given. */
uint64_t ip_limit_key(IpAddress address);

/* ADDRESS/BITS, no wider than /8 in IPv4 and /16 in IPv6. An address alone stands for all that
 * count as one with it. */
bool ip_range_parse(const char *text, IpRange *range);
/* Without the bits for one IPv4 address. */
IpText ip_range_text(IpRange range);
bool ip_range_contains(IpRange range, IpAddress address);
