/* Far tiles as triangles. */
#include <math.h>

#include "protocol/voxel/far_geometry.h"
#include "tests/support/testing.h"

enum { LEVEL = 2, CELL = 1 << LEVEL };

static FarTile tile;

/* It is the true one only if the surface is closed, but for its floor at y 0, and faces outward. */
static double volume_of(const Triangles *triangles) {
    double sum = 0;
    for (size_t i = 0; i < triangles->index_count; i += 3) {
        const float *a = triangles->positions[triangles->indices[i]],
                    *b = triangles->positions[triangles->indices[i + 1]],
                    *c = triangles->positions[triangles->indices[i + 2]];
        for (int axis = 0; axis < 3; axis++) {
            int u = (axis + 1) % 3, v = (axis + 2) % 3;
            sum += a[axis] * ((double)b[u] * c[v] - (double)b[v] * c[u]);
        }
    }
    return sum / 6;
}

static Geometry expand(int quarter) {
    Geometry geometry = {0};
    geometry_add_far_quarter(&geometry, &tile, LEVEL, quarter, &default_content()->blocks,
                             (GeometryStyle){.merged = true});
    return geometry;
}

TEST(each_quarter_encloses_its_ground_and_what_floats_over_it) {
    uint64_t random = 3;
    double volumes[FAR_QUARTERS] = {0};
    for (int at = 0; at < FAR_SAMPLES; at++) {
        FarSample *sample = &tile.samples[at];
        *sample = (FarSample){0};
        if (random_below(&random, 5)) {
            sample->ground = block_id(random_below(&random, 2) ? "grass" : "stone");
            sample->ground_y = (uint8_t)(random_below(&random, 3) * 6);
        }
        if (random_below(&random, 2)) {
            sample->cover = block_id("leaves");
            sample->cover_bottom = (uint8_t)(sample->ground_y + 13 + random_below(&random, 3));
            sample->cover_y = (uint8_t)(sample->cover_bottom + random_below(&random, 20));
        }
        int height = (sample->ground ? sample->ground_y + 1 : 0) +
                     (sample->cover ? sample->cover_y - sample->cover_bottom + 1 : 0);
        volumes[at / (FAR_SAMPLES / 2) * 2 + at % FAR_EDGE / (FAR_EDGE / 2)] +=
            height * CELL * CELL;
    }
    for (int quarter = 0; quarter < FAR_QUARTERS; quarter++) {
        Geometry geometry = expand(quarter);
        assert_true(fabs(volume_of(&geometry.layers[LAYER_OPAQUE]) - volumes[quarter]) < 1);
        geometry_free(&geometry);
    }
}

TEST(an_open_sea_is_one_quad_over_its_floor) {
    for (int at = 0; at < FAR_SAMPLES; at++) {
        tile.samples[at] = (FarSample){block_id("sand"), block_id("water"), 50, 63, 51};
    }
    Geometry geometry = expand(3);
    const Triangles *water = &geometry.layers[LAYER_WATER];
    assert_int_equal(water->vertex_count, 4);
    assert_true(water->positions[0][0] == 128 && water->positions[3][2] == 256 &&
                water->positions[0][1] == 63.875F);
    assert_int_equal(geometry.layers[LAYER_OPAQUE].vertex_count, 5 * 4);
    geometry_free(&geometry);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_quarter_encloses_its_ground_and_what_floats_over_it),
        cmocka_unit_test(an_open_sea_is_one_quad_over_its_floor),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
