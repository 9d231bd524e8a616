#include "server/net/enet/screen.h"

#include <enet/enet.h>
#include <string.h>

#include "protocol/wire/cipher.h"
#include "protocol/wire/mailbox.h"

/* A whole packet, cut for the smallest MTU that ENet takes. */
enum { FRAGMENTS_MAX = PACKET_PLAIN_MAX / (ENET_PROTOCOL_MINIMUM_MTU - 64) + 1 };

/* The size of the data that follows the command, or -1 to refuse it. */
static int data_size(const ENetProtocol *command) {
    const ENetProtocolSendFragment *fragment = &command->sendFragment;
    int size;
    switch (command->header.command & ENET_PROTOCOL_COMMAND_MASK) {
    case ENET_PROTOCOL_COMMAND_SEND_RELIABLE:
        size = ENET_NET_TO_HOST_16(command->sendReliable.dataLength);
        return size > 0 ? size : -1;
    case ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE:
        size = ENET_NET_TO_HOST_16(command->sendUnreliable.dataLength);
        return size >= TAG_SIZE ? size : -1;
    case ENET_PROTOCOL_COMMAND_SEND_FRAGMENT:
        return ENET_NET_TO_HOST_32(fragment->fragmentCount) <= FRAGMENTS_MAX &&
                       ENET_NET_TO_HOST_32(fragment->totalLength) >= TAG_SIZE
                   ? ENET_NET_TO_HOST_16(fragment->dataLength)
                   : -1;
    case ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED:
    case ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE_FRAGMENT:
        return -1;
    default:
        return 0;
    }
}

bool datagram_is_harmless(Bytes datagram) {
    Reader reader = {datagram};
    unsigned flags = (unsigned)read_number(&reader, 1) << 8;
    read_bytes(&reader, flags & ENET_PROTOCOL_HEADER_FLAG_SENT_TIME ? 3 : 1);
    while (reader.rest.size && !reader.failed) {
        unsigned number = reader.rest.data[0] & ENET_PROTOCOL_COMMAND_MASK;
        Bytes bytes = read_bytes(&reader, number < ENET_PROTOCOL_COMMAND_COUNT
                                              ? enet_protocol_command_size((enet_uint8)number)
                                              : 0);
        ENetProtocol command = {0};
        if (!bytes.data) {
            return false;
        }
        memcpy(&command, bytes.data, bytes.size);
        int size = data_size(&command);
        reader.failed |= size < 0;
        read_bytes(&reader, size < 0 ? 0 : (size_t)size);
    }
    return !reader.failed;
}
