#include "client/play/draw/models.h"

#include <string.h>

#include "base/numbers.h"

enum { FLAT_SHEETS = 7 };

static float nearness(const Panel *panel) {
    const float *a = panel->corners[0], *b = panel->corners[3];
    return a[0] + a[1] + a[2] + b[0] + b[1] + b[2];
}

static int farthest_first(const void *a, const void *b) {
    return COMPARE(nearness(a), nearness(b));
}

static void add_block(Model *model, const HamletClient *client, int32_t block) {
    HamletGeometry *geometry = hamlet_geometry_create();
    hamlet_expand_block(client, block, HAMLET_MERGED, geometry);
    for (int32_t layer = 0; layer < HAMLET_COLLIDER; layer++) {
        HamletTriangles part;
        hamlet_triangles(geometry, layer, &part);
        for (int32_t first = 0; first < part.vertex_count; first += 4) {
            Panel panel = {.tile = part.tiles[first],
                           .shade = (float)part.lights[4 * first + 3] / 255};
            memcpy(panel.corners, part.positions + 3 * first, sizeof panel.corners);
            memcpy(panel.uvs, part.uvs + 2 * first, sizeof panel.uvs);
            memcpy(panel.normal, part.normals + 3 * first, sizeof panel.normal);
            ARRAY_PUSH(&model->panels, panel);
        }
    }
    hamlet_geometry_free(geometry);
    ARRAY_SORT(&model->panels, farthest_first);
}

/* Sheets behind each other give a picture some thickness. */
static void add_flat(Model *model, int tile) {
    model->is_flat = true;
    model->tile = tile;
    for (int sheet = 0; sheet < FLAT_SHEETS; sheet++) {
        Panel panel = panel_flat(0, 1, 1, 0, tile);
        for (int corner = 0; corner < 4; corner++) {
            panel.corners[corner][2] = 0.47F + 0.01F * (float)sheet;
        }
        panel.shade = sheet % (FLAT_SHEETS - 1) ? 0.65F : 1;
        ARRAY_PUSH(&model->panels, panel);
    }
}

static void add_item(Model *model, const HamletClient *client, int32_t item) {
    HamletItem about;
    HamletBlock block;
    if (!item || !hamlet_item(client, item, &about)) {
        return;
    }
    hamlet_block_properties(client, about.block, &block);
    bool has_own_icon = true;
    for (int face = 0; face < 6; face++) {
        has_own_icon &= block.tiles[face] != about.tile;
    }
    bool is_bulky = block.shape == HAMLET_CUBE || (block.collides && block.layer == HAMLET_OPAQUE);
    if (has_own_icon || !is_bulky) {
        add_flat(model, about.tile);
        return;
    }
    int32_t showing_front = hamlet_block_with_state(client, about.block, "facing", "south");
    add_block(model, client,
              block.shape == HAMLET_CUBE && showing_front >= 0 ? showing_front : about.block);
}

static const Model *find(Map *map, const HamletClient *client, int32_t id,
                         void (*add)(Model *, const HamletClient *, int32_t)) {
    Model *model = map_get(map, (uint32_t)id);
    if (!model) {
        model = NEW(Model);
        add(model, client, id);
        map_put(map, (uint32_t)id, model);
    }
    return model;
}

const Model *models_block(Models *models, int32_t block) {
    return find(&models->blocks, models->client, block, add_block);
}

const Model *models_item(Models *models, int32_t item) {
    return find(&models->items, models->client, item, add_item);
}

static void free_model(Model *model) {
    ARRAY_FREE(&model->panels);
    free(model);
}

void models_free(Models *models) {
    MAP_FREE_WITH(&models->blocks, free_model);
    MAP_FREE_WITH(&models->items, free_model);
}

void model_draw(const Model *model, Batch *batch, mat4 transform, Colour tint) {
    ARRAY_EACH (i, &model->panels) {
        batch_add(batch, &model->panels.items[i], transform, tint);
    }
}
