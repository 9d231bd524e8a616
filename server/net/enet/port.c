#include "server/net/enet/port.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>
#include <uv.h>

#include "base/os/ip_address.h"
#include "server/report/log.h"

enum { SOCKET_BUFFER = 4 << 20, NOTICED_AT_ONCE = 64 };

static bool set_option(int socket, int level, int name, int value) {
    return setsockopt(socket, level, name, &value, sizeof value) == 0;
}

/* Keeps errno. Nothing is lost if it fails, and it takes -1 too. */
static void close_socket(int socket) {
    int cause = errno;
    (void)close(socket);
    errno = cause;
}

/* -1 on failure. Sockets that are shared can have the same port, if they are one user's. */
static int open_socket(in_addr_t address, int port, bool is_shared) {
    struct sockaddr_in place = {AF_INET, htons((uint16_t)port), {address}};
    int opened = socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (opened < 0 || (is_shared && !set_option(opened, SOL_SOCKET, SO_REUSEPORT, 1)) ||
        !set_option(opened, SOL_SOCKET, SO_RCVBUF, SOCKET_BUFFER) ||
        !set_option(opened, SOL_SOCKET, SO_SNDBUF, SOCKET_BUFFER) ||
        bind(opened, (struct sockaddr *)&place, sizeof place) != 0) {
        close_socket(opened);
        return -1;
    }
    return opened;
}

static bool has_address(const UdpPort *port, in_addr_t address) {
    bool has = false;
    for (int i = 0; i < port->address_count; i++) {
        has |= port->addresses[i].address == address;
    }
    return has;
}

/* There is room for it. Its sockets are opened all at once, since one more would make the kernel
 * deal the clients out anew. */
static bool add_address(UdpPort *port, in_addr_t address) {
    int count = port->address_count;
    int *sockets = port->addresses[count].sockets;
    for (int thread = 0; thread < port->threads; thread++) {
        sockets[thread] =
            open_socket(address, port->number, port->threads > 1 || port->wildcard >= 0);
        if (sockets[thread] < 0) {
            while (thread-- > 0) {
                close_socket(sockets[thread]);
            }
            return false;
        }
    }
    port->addresses[count].address = address;
    port->address_count++;
    return true;
}

/* This only spares the first client a repeat, so it may fail. */
static void add_known_addresses(UdpPort *port) {
    uv_interface_address_t *found;
    int count;
    if (uv_interface_addresses(&found, &count) == 0) {
        for (int i = 0; i < count && port->address_count < PORT_ADDRESSES_MAX / 2; i++) {
            const struct sockaddr_in *own = &found[i].address.address4;
            if (own->sin_family == AF_INET && !has_address(port, own->sin_addr.s_addr)) {
                (void)add_address(port, own->sin_addr.s_addr);
            }
        }
        uv_free_interface_addresses(found, count);
    }
}

/* With a socket that is not shared, and so fails if anyone has the port. */
static bool try_port(UdpPort *port, in_addr_t address, const Settings *settings) {
    struct sockaddr_in place = {0};
    int granted = 0, trial = open_socket(address, settings->port, false);
    bool is_free =
        trial >= 0 &&
        getsockname(trial, (struct sockaddr *)&place, &(socklen_t){sizeof place}) == 0 &&
        getsockopt(trial, SOL_SOCKET, SO_RCVBUF, &granted, &(socklen_t){sizeof granted}) == 0;
    close_socket(trial);
    port->number = ntohs(place.sin_port);
    if (is_free && granted < SOCKET_BUFFER) {
        log_line(settings->max_players > 200 ? LOG_WARNING : LOG_INFO,
                 "the kernel limits the socket's buffer to %d KiB; for hundreds of players, set "
                 "net.core.rmem_max and net.core.wmem_max to %d",
                 granted / 2048, SOCKET_BUFFER);
    }
    return is_free;
}

static bool open_wildcard(UdpPort *port) {
    port->wildcard = open_socket(INADDR_ANY, port->number, true);
    if (port->wildcard < 0 || !set_option(port->wildcard, IPPROTO_IP, IP_PKTINFO, 1)) {
        return false;
    }
    add_known_addresses(port);
    return true;
}

bool udp_port_open(UdpPort *port, in_addr_t address, const Settings *settings, Error *error) {
    *port = (UdpPort){.threads = settings_network_threads(settings), .wildcard = -1};
    return (try_port(port, address, settings) &&
            (address == INADDR_ANY ? open_wildcard(port) : add_address(port, address))) ||
           FAIL(error, "cannot listen on %s:%d: %s", settings->bind, settings->port,
                strerror(errno));
}

/* Any local program can ask at millions of loopback addresses, so those leave half of the room. */
static void notice_address(UdpPort *port, in_addr_t address) {
    bool is_loopback = ntohl(address) >> IN_CLASSA_NSHIFT == IN_LOOPBACKNET;
    if (address == INADDR_ANY || has_address(port, address) ||
        (is_loopback && port->address_count >= PORT_ADDRESSES_MAX / 2)) {
        return;
    }
    bool is_full = port->address_count == PORT_ADDRESSES_MAX;
    if ((is_full || !add_address(port, address)) && !port->has_warned) {
        port->has_warned = true;
        const char *cause = is_full ? "too many addresses have been used since the server started"
                                    : strerror(errno);
        log_line(LOG_WARNING, "cannot listen on %s:%d: %s", ip_text(ip_from_v4(address)).text,
                 port->number, cause);
    }
}

void udp_port_notice_addresses(UdpPort *port) {
    for (int i = 0; i < NOTICED_AT_ONCE; i++) {
        struct in_pktinfo info;
        _Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof info)];
        struct msghdr datagram = {.msg_control = control, .msg_controllen = sizeof control};
        if (recvmsg(port->wildcard, &datagram, 0) < 0 || !CMSG_FIRSTHDR(&datagram)) {
            return;
        }
        memcpy(&info, CMSG_DATA(CMSG_FIRSTHDR(&datagram)), sizeof info);
        notice_address(port, info.ipi_spec_dst.s_addr);
    }
}

void udp_port_close(UdpPort *port) {
    close_socket(port->wildcard);
    for (int i = 0; i < port->address_count; i++) {
        for (int thread = 0; thread < port->threads; thread++) {
            close_socket(port->addresses[i].sockets[thread]);
        }
    }
}
