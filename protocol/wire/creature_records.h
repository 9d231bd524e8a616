/* How creatures and arrows travel. docs/protocol.md gives the bytes. Positions are cut to their low
 * bits, which point_near restores. */
#pragma once

#include "protocol/voxel/items.h"
#include "protocol/wire/creatures.h"
#include "protocol/wire/records.h"

/* A server repeats what has not changed this often, and a client forgets it after three misses. */
enum { REMINDER_TICKS = 80, CREATURE_LIFETIME_TICKS = 3 * REMINDER_TICKS + TICKS_PER_SECOND };
/* For which a blow, a wound or a death is shown. */
enum { MOMENT_TICKS = 8 };

typedef struct {
    char text[CREATURE_NAME_MAX + 1];
} CreatureWord;

typedef struct {
    CreatureWord name, model;
    BodySize size;
    int health;
    bool is_monster, trades;
    int variant_count;
    CreatureWord variants[CREATURE_VARIANTS_MAX];
} KindRecord;

void kind_encode(const KindRecord *kind, Buffer *out);
KindRecord kind_decode(Reader *reader);

enum {
    SHOWN_YOUNG = 1,
    SHOWN_SHORN = 2,
    SHOWN_IN_LOVE = 4,
    SHOWN_HURT = 8,
    SHOWN_STRIKING = 16,
    SHOWN_DRAWING = 64, /* a player's bow */
};

enum { CREATURE_BYTES = 18, CREATURE_BYTES_MAX = CREATURE_BYTES + 4 + 2 + CREATURE_NAME_MAX };

typedef struct {
    uint32_t id;
    uint16_t kind, feet[3];
    uint8_t variant, pose, flags;
    Look look;
    uint16_t health;
    uint32_t leader;
    bool tells_name; /* without it, the name stays what it was */
    CreatureWord name;
} CreatureRecord;

void creature_record_encode(const CreatureRecord *creature, Buffer *out);
CreatureRecord creature_record_decode(Reader *reader);

/* Of a creature that has died or left: its id, and whether it died. */
enum { GONE_BYTES = 5 };

enum { ARROW_BYTES = 13, ARROW_SPEED_UNIT = UNIT / 32 };

typedef struct {
    uint16_t id, tip[3];
    int8_t velocity[3]; /* of its last move */
    uint8_t flown_ticks;
    uint8_t stopped_ticks; /* 0 in flight, and 1 in the tick in which it stops */
} ArrowRecord;

void arrow_record_encode(const ArrowRecord *arrow, Buffer *out);
ArrowRecord arrow_record_decode(Reader *reader);

enum { OUTFIT_BYTES = 15, OUTFIT_LIFETIME_TICKS = 10 * TICKS_PER_SECOND };

/* What others see of a player, beside where they are. */
typedef struct {
    uint32_t player;
    uint16_t flags;
    ItemId held, worn[ARMOUR_SLOTS];
} Outfit;

void outfit_encode(const Outfit *outfit, Buffer *out);
Outfit outfit_decode(Reader *reader);
