/* Tiles at their full size. They are kept as they came, and expanded when they are asked for. */
#include "client/lib/client.h"

_Static_assert((int)HAMLET_PICTURE_PIXELS_MAX == PICTURE_EDGE_MAX,
               "the header's numbers are the protocol's");

int32_t hamlet_picture(const HamletClient *client, int32_t number, HamletPicture *picture) {
    const ClientAssets *assets = &client->assets;
    *picture = (HamletPicture){0};
    if (number < 0 || (size_t)number >= assets->pictures.count) {
        return 0;
    }
    const ListedPicture *listed = &assets->pictures.items[number];
    const AssetState *state = &assets->states[listed->asset];
    *picture =
        (HamletPicture){listed->name.tile, listed->name.edge, state->whole || state->is_refused};
    return 1;
}

int32_t hamlet_picture_pixels(const HamletClient *client, int32_t number, uint8_t *pixels) {
    const ClientAssets *assets = &client->assets;
    HamletPicture picture;
    if (!hamlet_picture(client, number, &picture)) {
        return 0;
    }
    const Download *whole = assets->states[assets->pictures.items[number].asset].whole;
    return whole && picture_decode(buffer_bytes(&whole->bytes), picture.edge, pixels);
}
