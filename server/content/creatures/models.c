#include "server/content/creatures/models.h"

#include "base/compress.h"
#include "base/text.h"
#include "server/content/assets/sounds.h"

#define SHOWING_KEYS "only", "when", "unless"
#define AXIS_KEYS "x", "y", "z", "pitch", "yaw", "roll"

enum { PIXELS_MAX = 256, DEGREES_MAX = 360, PERIOD_MAX = 600, PERIOD_UNIT = 100 };

typedef struct {
    CreatureModel model;
    Textures textures;
    const char *part_names[MODEL_PARTS_MAX];
    Showing part_showings[MODEL_PARTS_MAX];
} Draft;

static int64_t read_decimal(Node node, int64_t unit, int64_t limit) {
    int64_t value = 0;
    Error cause;
    if (!text_to_fixed(node_text(node), unit, limit, &value, &cause)) {
        node_fail(node, "%s", cause.message);
    }
    return value;
}

/* They stay as they are if the list is absent. */
static void read_values(Node list, size_t count, int64_t limit, int16_t *values) {
    if (node_present(list) && (node_is_text(list) || node_item_count(list) != count)) {
        node_fail(list, "wanted a list of %zu numbers, in square brackets", count);
        return;
    }
    for (size_t i = 0; i < node_item_count(list); i++) {
        values[i] = (int16_t)read_decimal(node_item(list, i), MODEL_UNIT, limit);
    }
}

/* A single value counts as a list of one. */
static size_t entry_count(Node node) {
    return node_is_text(node) ? 1 : node_item_count(node);
}

static Node entry(Node node, size_t index) {
    return node_is_text(node) ? node : node_item(node, index);
}

static bool is_set(Node mapping, const char *key) {
    return node_present(node_get(mapping, key)) && node_bool(node_get(mapping, key));
}

static void read_variants(Node all, CreatureModel *model) {
    model->variant_count = 1;
    for (size_t i = 0; i < node_pair_count(all); i++) {
        if (i == CREATURE_VARIANTS_MAX) {
            node_fail(node_key(all, i), "a model has at most %d", CREATURE_VARIANTS_MAX);
            return;
        }
        text_print(model->variants[i].name, sizeof model->variants[i].name, "%s",
                   node_word(node_key(all, i)));
        model->variant_count = (int)i + 1;
    }
}

static uint16_t read_only(Node mapping, const CreatureModel *model) {
    Node names = node_get(mapping, "only");
    unsigned bits = node_present(names) ? 0 : UINT16_MAX;
    for (size_t i = 0; i < entry_count(names); i++) {
        const char *name = node_word(entry(names, i));
        int variant = model->variant_count - 1;
        while (variant >= 0 && strcmp(model->variants[variant].name, name) != 0) {
            variant--;
        }
        if (variant < 0) {
            node_fail(entry(names, i), "\"%s\" is not among the model's variants", name);
        } else {
            bits |= 1U << variant;
        }
    }
    return (uint16_t)bits;
}

static uint8_t read_states(Node names) {
    static const char *const states[] = {"young",    "shorn",   "standing", "grazing",
                                         "sleeping", "working", "aiming",   NULL};
    unsigned bits = 0;
    for (size_t i = 0; i < entry_count(names); i++) {
        bits |= 1U << node_choice(entry(names, i), states);
    }
    return (uint8_t)bits;
}

static Showing read_showing(Node mapping, const CreatureModel *model, Showing outer) {
    return (Showing){outer.variants & read_only(mapping, model),
                     outer.when | read_states(node_get(mapping, "when")),
                     outer.unless | read_states(node_get(mapping, "unless"))};
}

static void add_box(CreatureModel *model, ModelBox box, Node node) {
    if (model->box_count == MODEL_BOXES_MAX) {
        node_fail(node, "a model has at most %d boxes", MODEL_BOXES_MAX);
    } else {
        model->boxes[model->box_count++] = box;
    }
}

static void read_box(Node node, int part, Draft *draft) {
    static const char *const keys[] = {"box",    "skin",  "front", "back",       "sides", "top",
                                       "bottom", "glows", "pair",  SHOWING_KEYS, NULL};
    static const char *const faces[FACE_COUNT] = {
        [FACE_NORTH] = "front", [FACE_EAST] = "sides", [FACE_SOUTH] = "back",
        [FACE_WEST] = "sides",  [FACE_UP] = "top",     [FACE_DOWN] = "bottom"};
    node_allow_keys(node, keys);
    ModelBox box = {(uint8_t)part, is_set(node, "glows"),
                    read_showing(node, &draft->model, draft->part_showings[part])};
    int16_t corners[6] = {0};
    read_values(node_require(node, "box"), 6, PIXELS_MAX, corners);
    memcpy(box.corners, corners, sizeof corners);
    if (corners[0] > corners[3] || corners[1] > corners[4] || corners[2] > corners[5]) {
        node_fail(node_get(node, "box"), "wanted the low x, y and z, and then the high");
    }
    Node skin = node_require(node, "skin");
    for (int face = 0; face < FACE_COUNT; face++) {
        Node own = node_get(node, faces[face]);
        box.textures[face] = texture_number(&draft->textures, node_present(own) ? own : skin);
    }
    add_box(&draft->model, box, node);
    if (is_set(node, "pair")) {
        box.corners[0][0] = (int16_t)-corners[3];
        box.corners[1][0] = (int16_t)-corners[0];
        add_box(&draft->model, box, node);
    }
}

/* Among those read so far. */
static uint8_t part_named(const Draft *draft, Node name) {
    for (int i = 0; i < draft->model.part_count; i++) {
        if (strcmp(draft->part_names[i], node_word(name)) == 0) {
            return (uint8_t)i;
        }
    }
    node_fail(name, "no earlier part is named \"%s\"", node_word(name));
    return 0;
}

static void read_part(Node name, Node node, Draft *draft) {
    static const char *const keys[] = {"on", "pivot", "turn", "looks", "boxes", SHOWING_KEYS, NULL};
    CreatureModel *model = &draft->model;
    if (model->part_count == MODEL_PARTS_MAX) {
        node_fail(name, "a model has at most %d parts", MODEL_PARTS_MAX);
        return;
    }
    node_allow_keys(node, keys);
    Node parent = node_get(node, "on"), boxes = node_get(node, "boxes");
    ModelPart part = {node_present(parent) ? part_named(draft, parent) : NO_PARENT,
                      is_set(node, "looks")};
    read_values(node_get(node, "pivot"), 3, PIXELS_MAX, part.rest + PART_X);
    read_values(node_get(node, "turn"), 3, DEGREES_MAX, part.rest + PART_PITCH);
    int number = model->part_count++;
    model->parts[number] = part;
    draft->part_names[number] = node_word(name);
    draft->part_showings[number] = read_showing(
        node, model,
        part.parent == NO_PARENT ? (Showing){UINT16_MAX} : draft->part_showings[part.parent]);
    for (size_t i = 0; i < node_item_count(boxes) && !node.document->failed; i++) {
        read_box(node_item(boxes, i), number, draft);
    }
}

static void read_track(Node keys, Track track, CreatureModel *model) {
    if (entry_count(keys) == 0 || entry_count(keys) > TRACK_KEYS_MAX) {
        node_fail(keys, "wanted a number, or a list of 1 to %d", TRACK_KEYS_MAX);
    } else if (model->track_count == MODEL_TRACKS_MAX) {
        node_fail(keys, "a model's animations move at most %d axes in all", MODEL_TRACKS_MAX);
    } else {
        for (; track.key_count < entry_count(keys); track.key_count++) {
            track.keys[track.key_count] =
                (int16_t)read_decimal(entry(keys, track.key_count), MODEL_UNIT,
                                      track.axis < PART_PITCH ? PIXELS_MAX : DEGREES_MAX);
        }
        model->tracks[model->track_count++] = track;
    }
}

static void read_move(Node node, int animation, Draft *draft) {
    static const char *const keys[] = {AXIS_KEYS, "part", "only", NULL};
    node_allow_keys(node, keys);
    Node parts = node_require(node, "part");
    for (size_t i = 0; i < entry_count(parts) && !node.document->failed; i++) {
        Track track = {(uint8_t)animation, part_named(draft, entry(parts, i)),
                       .variants = read_only(node, &draft->model)};
        for (; track.axis < PART_AXES; track.axis++) {
            if (node_present(node_get(node, keys[track.axis]))) {
                read_track(node_get(node, keys[track.axis]), track, &draft->model);
            }
        }
    }
}

static void read_animations(Node all, Draft *draft) {
    static const char *const names[ANIMATION_COUNT + 1] = {
        [POSE_STANDING] = "idle",     [POSE_GRAZING] = "graze", [POSE_SLEEPING] = "sleep",
        [POSE_WORKING] = "work",      [POSE_AIMING] = "aim",    [ANIMATION_WALK] = "walk",
        [ANIMATION_STRIKE] = "strike"};
    node_allow_keys(all, names);
    for (int animation = 0; animation < ANIMATION_COUNT; animation++) {
        Node node = node_get(all, names[animation]);
        node_allow_keys(node, (const char *[]){"every", "moves", NULL});
        Node every = node_get(node, "every"), moves = node_get(node, "moves");
        int64_t period =
            node_present(every) ? read_decimal(every, PERIOD_UNIT, PERIOD_MAX) : PERIOD_UNIT;
        if (period <= 0) {
            node_fail(every, "wanted a number from 0.01 to %d", PERIOD_MAX);
        }
        draft->model.periods[animation] = (uint16_t)period;
        for (size_t i = 0; i < node_item_count(moves) && !all.document->failed; i++) {
            read_move(node_item(moves, i), animation, draft);
        }
    }
}

static void read_model(Node root, const Assets *assets, Draft *draft) {
    static const char *const keys[] = {"scale", "colours",    "variants", "textures",
                                       "parts", "animations", "sounds",   NULL};
    static const char *const occasions[VOICE_COUNT + 1] = {"idle", "hurt", "death", "step"};
    CreatureModel *model = &draft->model;
    node_allow_keys(root, keys);
    model->scale = (int)node_integer_or(root, "scale", MODEL_SCALE_MIN, MODEL_SCALE_MAX, TILE_EDGE);
    read_variants(node_get(root, "variants"), model);
    textures_list(root, &draft->textures);
    Node parts = node_require(root, "parts"), sounds = node_get(root, "sounds");
    for (size_t i = 0; i < node_pair_count(parts) && !root.document->failed; i++) {
        read_part(node_key(parts, i), node_value(parts, i), draft);
    }
    if (model->box_count == 0) {
        node_fail(parts, "a model needs at least one box");
    }
    read_animations(node_get(root, "animations"), draft);
    node_allow_keys(sounds, occasions);
    for (int i = 0; i < VOICE_COUNT; i++) {
        Node given = node_get(sounds, occasions[i]);
        model->sounds[i] = node_present(given) ? sound_read(given, assets) : (Sound){0};
    }
    textures_paint(root, &draft->textures, model);
}

static void add_asset(const Definition *definition, const CreatureModel *model, Assets *assets) {
    char name[ASSET_NAME_MAX + 1];
    text_print(name, sizeof name, MODEL_FOLDER "%s", definition->name);
    Buffer bytes = {0};
    Compressor compressor = {0};
    Error cause;
    model_encode(model, &bytes);
    if (!assets_fill(assets, assets_name(assets, name),
                     compress_bytes(&compressor, buffer_bytes(&bytes)), &cause)) {
        node_fail(definition->key, "%s", cause.message);
    }
    compressor_free(&compressor);
    buffer_free(&bytes);
}

static void check_kind(const Definitions *definitions, const Definition *kind) {
    Node given = node_get(kind->value, "model");
    const char *name = node_present(given) ? node_word(given) : kind->name;
    if (!definitions_default(definitions, DEFINITION_MODEL, name) &&
        !definitions_hosts(definitions, DEFINITION_MODEL, name)) {
        node_fail(node_present(given) ? given : kind->key, "there is no file models/%s.yaml%s",
                  name, node_present(given) ? "" : ": add it, or name another \"model\"");
    }
}

bool models_load(const Definitions *definitions, const Tiles *tiles, Assets *assets, Error *error) {
    size_t count = 0, skins = 0;
    EACH_DEFINITION(it, definitions, DEFINITION_MODEL) {
        Draft *draft = NEW(Draft);
        draft->textures.tiles = tiles;
        read_model(it->value, assets, draft);
        skins += draft->model.skins.size / SKIN_BYTES;
        if (++count > MODELS_MAX || skins > SKINS_MAX) {
            node_fail(it->key, "clients take at most %d models, with %d pictures in all",
                      MODELS_MAX, SKINS_MAX);
        }
        if (!it->key.document->failed) {
            add_asset(it, &draft->model, assets);
        }
        buffer_free(&draft->model.skins);
        free(draft);
    }
    EACH_DEFINITION(it, definitions, DEFINITION_CREATURE) {
        check_kind(definitions, it);
    }
    return definitions_check(definitions, error);
}
