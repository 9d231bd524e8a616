/* What each block id means. Every combination of a block's states has an id of its own.
 * A finished table is never changed, so any thread may read it. */
#pragma once

#include "base/array.h"
#include "base/bytes.h"
#include "protocol/voxel/block_name.h"

typedef uint16_t BlockId;
typedef uint16_t ItemId;

enum { BLOCK_AIR = 0, BLOCK_IDS_MAX = 16384, BLOCK_BOXES_MAX = 8, BLOCK_TAGS_MAX = 255 };
enum { LIGHT_MAX = 15, DIG_NEVER = UINT16_MAX };
/* Bytes of UTF-8 on a block with the tag "signs". */
enum { SIGN_TEXT_MAX = 255 };

typedef enum {
    TOOL_NONE,
    TOOL_PICKAXE,
    TOOL_AXE,
    TOOL_SHOVEL,
    TOOL_HAMMER,
    TOOL_HOE,
    TOOL_BUCKET,
    TOOL_COUNT
} Tool;

/* Ends with NULL. */
extern const char *const tool_names[TOOL_COUNT + 1];

typedef enum {
    SHAPE_NONE,
    SHAPE_CUBE,
    SHAPE_BOXES,
    SHAPE_CROSS,  /* two upright planes on the diagonals of its one box */
    SHAPE_LIQUID, /* as high as its one box; rays pass through it */
    SHAPE_COUNT
} BlockShape;

typedef enum { LAYER_OPAQUE, LAYER_CUTOUT, LAYER_WATER, LAYER_COUNT } BlockLayer;

/* X, y and z in sixteenths of a block. */
typedef struct {
    uint8_t min[3], max[3];
} BlockBox;

typedef struct {
    char *text; /* as block_name_text writes it */
    char *tags; /* separated by spaces */
    BlockShape shape;
    BlockLayer layer;
    bool hides;       /* its neighbours' faces, and stops light */
    bool collides;    /* with its boxes */
    bool climbable;   /* as a ladder is */
    bool replaceable; /* a placed block takes its cell */
    bool placeable;   /* by players */
    bool missing;     /* stored in the world, but no longer defined */
    uint8_t light;    /* that it gives */
    uint16_t tiles[FACE_COUNT];
    uint8_t box_count; /* 0 for SHAPE_NONE alone */
    BlockBox boxes[BLOCK_BOXES_MAX];

    uint16_t dig_ticks; /* by hand */
    Tool tool;          /* that is faster */
    uint8_t tier;       /* of that tool, below which it drops nothing */
    bool drops;
    ItemId item, drop; /* that places it, and that it drops; 0 for none */

    /* Of a missing block that was renamed or whose states changed: what it is now. Else air. Not
     * sent to clients, who never meet such a block. */
    BlockId successor;

    /* Set by block_table_finish. */
    BlockBox outline;    /* round all its boxes: what a ray hits */
    Face facing;         /* FACE_COUNT if it has none */
    Face other_side;     /* on which the other half of a door or a bed stands; else FACE_COUNT */
    bool is_second_half; /* a door's top, or a bed's head */
    BlockId family;      /* the same for all blocks of one name */
    /* Each of these is the block itself where the table has no such state. */
    BlockId turned, mirrored;
    BlockId toggled; /* opened if it is shut, and shut if it is open */
    BlockId refaced; /* with the next facing or axis that it can have */
    BlockId other_half;
    BlockId wall_form; /* for NAME, one of the family wall_NAME */
} Block;

typedef ARRAY(Block) BlockTable;

/* Call once all blocks are in. */
void block_table_finish(BlockTable *table);
void block_table_free(BlockTable *table);

/* The block with exactly those states, or else the lowest id with that name and those states;
 * missing blocks included, for which a successor stands in. A world's ids never change, so neither
 * does the answer for a full name. */
bool block_table_find(const BlockTable *table, const char *text, BlockId *id, Error *error);
/* The same among the blocks that are defined today. */
bool block_table_find_defined(const BlockTable *table, const char *text, BlockId *id, Error *error);

BlockId block_transformed(const BlockTable *table, BlockId id, Transform transform);
/* For a door or a bed: the side on which its other half stands, and that half. Else FACE_COUNT. */
Face block_other_half(const BlockTable *table, BlockId id, BlockId *other);

/* A liquid that has not flowed there. */
static inline bool block_is_source(const Block *block) {
    return block->shape == SHAPE_LIQUID && block->placeable;
}

static inline bool block_is_flowing(const Block *block) {
    return block->shape == SHAPE_LIQUID && !block->placeable;
}

/* These read a block's text, so they are for making tables and for commands, not for the tick. */
BlockName block_name_of(const Block *block);
bool block_is_named(const Block *block, const char *name);
bool block_has_tag(const Block *block, const char *tag);
/* With `value` NULL, any will do. */
bool block_has_state(const Block *block, const char *key, const char *value);
/* The value that using the block gives its state "open". */
const char *block_open_after_use(const Block *block);
/* FACE_COUNT if it has none. */
Face block_facing(const Block *block);
/* The block with one of its states changed, or with NULL left out. False if it lacks that state, or
 * there is no such block. */
bool block_with_state(const BlockTable *table, BlockId id, const char *key, const char *value,
                      BlockId *found);
void block_table_encode(const BlockTable *table, Buffer *out);
/* Takes untrusted bytes. Leaves `table` empty on false. */
bool block_table_decode(Bytes bytes, BlockTable *table);
