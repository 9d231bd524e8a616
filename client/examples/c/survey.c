/* Joins a server, and says what it stands on and how many triangles are round it.
 *
 *     cc survey.c -o survey $(pkg-config --cflags --libs hamlet-client) -lm
 *     head -c 32 /dev/urandom >ada.secret
 *     LD_LIBRARY_PATH=PREFIX/lib ./survey 127.0.0.1 28450 ada ada.secret
 */
#include <hamlet.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

static bool read_secret(const char *path, uint8_t secret[HAMLET_KEY_SIZE]) {
    FILE *file = fopen(path, "rb");
    if (!file) {
        return false;
    }
    bool whole = fread(secret, HAMLET_KEY_SIZE, 1, file) == 1;
    return fclose(file) == 0 && whole;
}

/* False if the connection ends first. A game would poll once a frame, without waiting. */
static bool wait_for_view(HamletClient *client) {
    bool asked = false;
    for (int32_t state; (state = hamlet_poll(client, 50)) != HAMLET_CLOSED;) {
        if (state == HAMLET_PLAYING && !asked) {
            asked = hamlet_set_view(client, 1, 1) && hamlet_sync(client);
        }
        for (HamletEvent event; hamlet_next_event(client, &event);) {
            if (event.type == HAMLET_SYNCED) {
                return true;
            }
        }
    }
    return false;
}

static void describe(const HamletClient *client) {
    HamletMotion motion;
    hamlet_motion(client, &motion);
    const double *feet = motion.feet;
    const char *ground = hamlet_block_name(client, hamlet_block(client, (int32_t)floor(feet[0]),
                                                                (int32_t)ceil(feet[1]) - 1,
                                                                (int32_t)floor(feet[2])));
    printf("standing on %s\n", ground ? ground : "nothing");

    static const char *const parts[] = {"opaque", "cutout", "water", "collider"};
    HamletGeometry *geometry = hamlet_geometry_create();
    if (hamlet_expand_mesh(client, (int32_t)floor(feet[0] / 16), (int32_t)floor(feet[2] / 16),
                           HAMLET_ALL_SECTIONS, 0, geometry) == 1) {
        for (int32_t part = HAMLET_OPAQUE; part <= HAMLET_COLLIDER; part++) {
            HamletTriangles triangles;
            hamlet_triangles(geometry, part, &triangles);
            printf("%s: %d triangles\n", parts[part], triangles.index_count / 3);
        }
    }
    hamlet_geometry_free(geometry);
}

int main(int argc, char **argv) {
    uint8_t secret[HAMLET_KEY_SIZE];
    if (argc != 5 || !read_secret(argv[4], secret)) {
        (void)fputs("usage: survey HOST PORT NAME FILE_OF_32_SECRET_BYTES\n", stderr);
        return 2;
    }
    HamletClient *client =
        hamlet_connect(argv[1], (int32_t)strtol(argv[2], NULL, 10), argv[3], secret, NULL);
    bool joined = wait_for_view(client);
    if (joined) {
        describe(client);
    } else {
        (void)fprintf(stderr, "%s\n", hamlet_error_text(client));
    }
    hamlet_close(client);
    return joined ? 0 : 1;
}
