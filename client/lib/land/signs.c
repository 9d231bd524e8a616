/* Reading and writing signs. */
#include "base/text.h"
#include "client/lib/client.h"

_Static_assert((int)HAMLET_SIGN_BYTES == SIGN_TEXT_MAX &&
                   (int)HAMLET_SIGN_LINES == SIGN_LINES_MAX &&
                   (int)HAMLET_CHUNK_SIGNS == CHUNK_SIGNS_MAX,
               "the header's limits are the protocol's");

static HamletSign sign_of(BlockPos cell, Bytes text) {
    HamletSign sign = {cell.x, cell.y, cell.z};
    if (text.size) {
        memcpy(sign.text, text.data, text.size);
    }
    return sign;
}

int32_t hamlet_sign(const HamletClient *client, int32_t x, int32_t y, int32_t z, HamletSign *sign) {
    BlockPos cell = {x, y, z};
    bool is_sign = hamlet_block_has_tag(client, hamlet_block(client, x, y, z), "signs");
    Bytes records = replica_signs(&client->replica, chunk_containing(cell));
    *sign = sign_of(cell, is_sign ? cell_data_find(records, cell_of(cell)) : (Bytes){0});
    return is_sign;
}

int32_t hamlet_signs(const HamletClient *client, int32_t chunk_x, int32_t chunk_z,
                     HamletSign *signs, int32_t capacity) {
    ChunkPos position = {chunk_x, chunk_z};
    Reader reader = {replica_signs(&client->replica, position)};
    int32_t count = 0;
    for (CellData record; cell_data_next(&reader, &record); count++) {
        if (count < capacity) {
            signs[count] = sign_of(block_of_cell(position, record.cell), record.data);
        }
    }
    return count;
}

int64_t hamlet_write_sign(HamletClient *client, const HamletAim *aim, const char *text) {
    Look look = look_of_degrees(aim->yaw, aim->pitch);
    Message message = {MESSAGE_WRITE,
                       .action = {look.yaw, look.pitch, aim->x, aim->y, aim->z, aim->face}};
    text = text_or_empty(text);
    text_print(message.action.text, sizeof message.action.text, "%s", text);
    return strlen(text) <= SIGN_TEXT_MAX ? send_request(client, message) : 0;
}
