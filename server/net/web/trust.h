/* What to believe of a request: whom it comes from, and which page made it. */
#pragma once

#include "base/array.h"
#include "base/os/ip_address.h"
#include "protocol/wire/address.h"
#include "server/content/settings.h"

typedef struct {
    ARRAY(IpRange) proxies;
    PageUrl page; /* empty unless the host has named it */
} Trust;

/* The caller frees it, on failure too. */
bool trust_read(const Settings *settings, Trust *trust, Error *error);
void trust_free(Trust *trust);

bool trust_is_proxy(const Trust *trust, IpAddress peer);
/* Whom a request from `peer` is from. `forwarded` is its X-Forwarded-For, or NULL; only what named
 * proxies wrote there is read. False if that is no address. */
bool trust_find_client(const Trust *trust, IpAddress peer, const char *forwarded,
                       IpAddress *client);
/* Whether the client may reach what the Internet cannot: its address is private, or in the server's
 * own IPv6 network. */
bool trust_is_insider(IpAddress client, IpAddress server);

/* Whether the Host header is surely this server's name. A stranger's name that is made to resolve
 * to it (DNS rebinding) would let the stranger's page in through an insider's browser. */
bool trust_knows_host(const Trust *trust, const char *host, bool from_insider);
/* Whether the Origin header is that of this server's page. */
bool trust_knows_origin(const Trust *trust, const char *origin, const char *host,
                        bool from_insider);
/* Of HOST, HOST:PORT, [HOST] or [HOST]:PORT, in lower case. */
void trust_take_host(const char *authority, char host[HOST_SIZE]);
