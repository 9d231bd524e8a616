/* Lines and walls that are no part of the land: the borders of chunks, and of the world. */
#include "client/play/scene/stage.h"

enum { WORLD_BLOCKS_HIGH = 256, GRID_BLOCKS = 2, GRID_REACH = 24, WALL_REACH = 14 };

/* Along an axis, in pieces that each look about `weight` pixels wide from where the eye is. */
static void add_line(const Stage *stage, const double start[3], int axis, int length, float weight,
                     Colour colour) {
    vec3 from, along = {0}, across;
    view_offset(&stage->view, start[0], start[1], start[2], from);
    along[axis] = 1;
    glm_vec3_crossn(along, from, across);
    for (int done = 0; done < length; done += 2 * GRID_BLOCKS) {
        Panel panel = panel_flat(0, 0, 0, 0, art_tile(ART_PLAIN));
        for (int corner = 0; corner < 4; corner++) {
            float *at = panel.corners[corner];
            glm_vec3_copy(from, at);
            at[axis] += (float)(corner & 2 ? MIN_OF(done + 2 * GRID_BLOCKS, length) : done);
            glm_vec3_muladds(across, (corner & 1 ? weight : -weight) * 0.0012F * glm_vec3_norm(at),
                             at);
            glm_vec3_scale(at, 0.995F, at); /* ahead of the faces in which it lies */
        }
        batch_add(stage->batch, &panel, NULL, colour);
    }
}

/* The walls of the player's own chunk have a grid, in which the sections' borders are blue. */
static void add_chunk_grid(const Stage *stage, double west, double north) {
    int middle =
        (int)floor(CLAMP(stage->view.eye[1], 0, WORLD_BLOCKS_HIGH) / GRID_BLOCKS) * GRID_BLOCKS;
    int low = MAX_OF(middle - GRID_REACH, 0), high = MIN_OF(middle + GRID_REACH, WORLD_BLOCKS_HIGH);
    for (int wall = 0; wall < 4; wall++) {
        int axis = wall & 1 ? 2 : 0;
        double start[3] = {west, 0, north};
        start[2 - axis] += wall & 2 ? CHUNK_BLOCKS : 0;
        for (int y = low; y <= high; y += GRID_BLOCKS) {
            start[1] = y;
            bool is_section = y % CHUNK_BLOCKS == 0;
            add_line(stage, start, axis, CHUNK_BLOCKS, is_section ? 2 : 1,
                     is_section ? 0x3060FFFF : 0xFFE020A0);
        }
        start[1] = low;
        for (int i = GRID_BLOCKS; i < CHUNK_BLOCKS; i += GRID_BLOCKS) {
            start[axis] += GRID_BLOCKS;
            add_line(stage, start, 1, high - low, 1, 0xFFE020A0);
        }
    }
}

static void add_chunk_borders(const Stage *stage) {
    double west = floor(stage->view.eye[0] / CHUNK_BLOCKS) * CHUNK_BLOCKS,
           north = floor(stage->view.eye[2] / CHUNK_BLOCKS) * CHUNK_BLOCKS;
    for (int z = -1; z <= 2; z++) {
        for (int x = -1; x <= 2; x++) {
            bool is_own = (x == 0 || x == 1) && (z == 0 || z == 1);
            add_line(stage, (double[]){west + x * CHUNK_BLOCKS, 0, north + z * CHUNK_BLOCKS}, 1,
                     WORLD_BLOCKS_HIGH, 2, is_own ? 0x3060FFFF : 0xFF3028FF);
        }
    }
    add_chunk_grid(stage, west, north);
}

/* Slanting stripes, which fade with their distance. The wall lies at `plane` on the other level
 * axis, and runs from `low` to `high` on this one. */
static void add_wall(const Stage *stage, int axis, double plane, double low, double high) {
    const double *eye = stage->view.eye;
    if (fabs(plane - eye[2 - axis]) >= WALL_REACH) {
        return;
    }
    for (int up = -WALL_REACH; up <= WALL_REACH; up++) {
        for (int along = -WALL_REACH; along <= WALL_REACH; along++) {
            double cell[3] = {plane, floor(eye[1]) + up, plane};
            cell[axis] = floor(eye[axis]) + along;
            vec3 at;
            view_offset(&stage->view, cell[0], cell[1], cell[2], at);
            float nearness = 1 - glm_vec3_norm(at) / WALL_REACH;
            if (nearness <= 0 || cell[axis] < low || cell[axis] >= high) {
                continue;
            }
            static const float stripe[4][2] = {{0, 0}, {0.15F, 0}, {1, 1}, {1.15F, 1}};
            Panel panel = panel_flat(0, 0, 0, 0, art_tile(ART_PLAIN));
            for (int corner = 0; corner < 4; corner++) {
                glm_vec3_copy(at, panel.corners[corner]);
                panel.corners[corner][axis] += stripe[corner][0];
                panel.corners[corner][1] += stripe[corner][1];
                glm_vec3_scale(panel.corners[corner], 0.995F, panel.corners[corner]);
            }
            batch_add(stage->batch, &panel, NULL, colour_faded(0xFF5030FF, nearness * 0.9));
        }
    }
}

void borders_add(const Stage *stage) {
    int32_t corners[4];
    if (hamlet_border(stage->session->client, corners)) {
        double west = corners[0], north = corners[1], east = corners[2] + 1.0,
               south = corners[3] + 1.0;
        add_wall(stage, 0, north, west, east);
        add_wall(stage, 0, south, west, east);
        add_wall(stage, 2, west, north, south);
        add_wall(stage, 2, east, north, south);
    }
    if (stage->shows_chunks) {
        add_chunk_borders(stage);
    }
}
