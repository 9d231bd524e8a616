/* How a creature looks, moves and sounds. Each model is an asset; docs/protocol.md gives the bytes.
 */
#pragma once

#include "protocol/voxel/mesh_atlas.h"
#include "protocol/wire/creatures.h"
#include "protocol/wire/sounds.h"

#define MODEL_FOLDER "models/"

enum {
    MODEL_PARTS_MAX = 48,
    MODEL_BOXES_MAX = 128,
    MODEL_TEXTURES_MAX = 128,
    MODEL_SKINS_MAX = 255,
    MODEL_TRACKS_MAX = 160,
    TRACK_KEYS_MAX = 8,
    MODEL_SCALE_MIN = 4,
    MODEL_SCALE_MAX = 64,
    MODEL_BYTES_MAX = 512 << 10, /* expanded */
    /* Of all of a server's. */
    MODELS_MAX = 256,
    SKINS_MAX = 4095,
};

/* Lengths count in this part of a pixel, and angles of a degree. x is the creature's right, y up,
 * and z its back. */
enum { MODEL_UNIT = 16 };
enum { NO_PARENT = 255, SKIN_BYTES = TILE_EDGE * TILE_EDGE * 4 };

/* Where a part's pivot is, from its parent's, and how it is turned about that. */
typedef enum { PART_X, PART_Y, PART_Z, PART_PITCH, PART_YAW, PART_ROLL, PART_AXES } PartAxis;

typedef struct {
    uint8_t parent; /* an earlier part */
    bool looks;
    int16_t rest[PART_AXES];
} ModelPart;

/* The bits of what a box may depend on. One for each Pose follows. */
enum { STATE_YOUNG = 1, STATE_SHORN = 2, STATE_FIRST_POSE = 4 };

typedef struct {
    uint16_t variants;    /* a bit for each that has it */
    uint8_t when, unless; /* all of the first states, and none of the second */
} Showing;

typedef struct {
    uint8_t part;
    bool glows;
    Showing showing;
    int16_t corners[2][3]; /* the low and the high, from the pivot */
    uint8_t textures[FACE_COUNT];
} ModelBox;

/* Up to POSE_COUNT, an animation is that of the Pose; standing's goes on under all but sleep. */
enum { ANIMATION_WALK = POSE_COUNT, ANIMATION_STRIKE, ANIMATION_COUNT };

/* What an animation adds to one axis of a part. The keys are evenly spread, and loop. */
typedef struct {
    uint8_t animation, part, axis, key_count;
    uint16_t variants;
    int16_t keys[TRACK_KEYS_MAX];
} Track;

typedef struct {
    char name[BLOCK_WORD_MAX + 1];
    uint8_t skins[MODEL_TEXTURES_MAX]; /* by texture */
} ModelVariant;

typedef enum { VOICE_IDLE, VOICE_HURT, VOICE_DEATH, VOICE_STEP, VOICE_COUNT } VoiceOccasion;

/* A skin is a texture as it is painted for a variant: a tile's worth of RGBA. */
typedef struct {
    int scale; /* pixels to a block */
    int texture_count, variant_count, part_count, box_count, track_count;
    Buffer skins;
    ModelVariant variants[CREATURE_VARIANTS_MAX]; /* at least one */
    ModelPart parts[MODEL_PARTS_MAX];
    ModelBox boxes[MODEL_BOXES_MAX];
    Track tracks[MODEL_TRACKS_MAX];
    uint16_t periods[ANIMATION_COUNT]; /* in hundredths of a second; the walk's of a block */
    Sound sounds[VOICE_COUNT];
} CreatureModel;

/* The asset is a zstd frame of these bytes. */
void model_encode(const CreatureModel *model, Buffer *out);
/* Takes untrusted bytes, and a zeroed model. The caller frees its skins, on failure too. */
bool model_decode(Bytes bytes, CreatureModel *model);
