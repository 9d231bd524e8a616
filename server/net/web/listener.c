#include "server/net/web/listener.h"

#include <errno.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <string.h>
#include <unistd.h>
#include <uv.h>

#include "base/memory.h"

/* Accepted sockets inherit them. */
static const struct {
    int level, name, value;
} options[] = {
    {SOL_SOCKET, SO_REUSEADDR, 1},
    {IPPROTO_TCP, TCP_DEFER_ACCEPT, 1},         /* so that the first byte can be looked at */
    {IPPROTO_TCP, TCP_NOTSENT_LOWAT, 64 << 10}, /* what a slow reader costs the kernel */
    {IPPROTO_TCP, TCP_USER_TIMEOUT, 20000},     /* and for how many ms, once it reads nothing */
};

static bool is_wildcard(IpAddress address) {
    return ip_is_v4(address) ? ip_to_v4(address) == INADDR_ANY
                             : memcmp(address.bytes, &in6addr_any, sizeof address.bytes) == 0;
}

static int listen_at(IpAddress address, int *port) {
    struct sockaddr_in v4 = {AF_INET, htons((uint16_t)*port), {ip_to_v4(address)}};
    struct sockaddr_in6 v6 = {AF_INET6, v4.sin_port};
    memcpy(&v6.sin6_addr, address.bytes, sizeof address.bytes);
    bool is_v4 = ip_is_v4(address);
    void *name = is_v4 ? (void *)&v4 : &v6;
    socklen_t size = is_v4 ? sizeof v4 : sizeof v6;
    int end = socket(is_v4 ? AF_INET : AF_INET6, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    if (end < 0) {
        return -1;
    }
    for (size_t i = 0; i < COUNT_OF(options);
         i++) { /* it serves without those that a sandbox lacks */
        (void)setsockopt(end, options[i].level, options[i].name, &options[i].value, sizeof(int));
    }
    if ((!is_v4 && setsockopt(end, IPPROTO_IPV6, IPV6_V6ONLY, &(int){0}, sizeof(int)) != 0) ||
        bind(end, name, size) != 0 || listen(end, SOMAXCONN) != 0 ||
        getsockname(end, name, &size) != 0) {
        int cause = errno;
        (void)close(end); /* nothing was written to it */
        errno = cause;
        return -1;
    }
    *port = ntohs(is_v4 ? v4.sin_port : v6.sin6_port);
    return end;
}

int listener_open(IpAddress address, int *port) {
    if (!is_wildcard(address)) {
        return listen_at(address, port);
    }
    int end = listen_at((IpAddress){0}, port);
    return end >= 0 || errno == EADDRINUSE ? end : listen_at(ip_from_v4(INADDR_ANY), port);
}

IpAddress socket_address(const struct sockaddr_storage *socket) {
    if (socket->ss_family == AF_INET) {
        return ip_from_v4(((const struct sockaddr_in *)socket)->sin_addr.s_addr);
    }
    IpAddress address;
    memcpy(address.bytes, &((const struct sockaddr_in6 *)socket)->sin6_addr, sizeof address.bytes);
    return address;
}

IpAddress listener_public_address(IpAddress address) {
    if (!is_wildcard(address)) {
        return address;
    }
    uv_interface_address_t *interfaces;
    int count;
    address = IP_LOOPBACK;
    if (uv_interface_addresses(&interfaces, &count) == 0) {
        for (int i = count; i-- > 0;) {
            const struct sockaddr_in *v4 = &interfaces[i].address.address4;
            if (!interfaces[i].is_internal && v4->sin_family == AF_INET) {
                address = ip_from_v4(v4->sin_addr.s_addr);
            }
        }
        uv_free_interface_addresses(interfaces, count);
    }
    return address;
}
