/* Who is online, and where those nearby are; and the blocks that are falling. */
#pragma once

#include "base/map.h"
#include "protocol/wire/creature_records.h"

enum { SIGHTING_PLACES = 3 };

/* An entity as it was last heard of. It is decoded only when it is asked for. */
typedef struct {
    uint32_t id, heard_ms;
    uint8_t record[ENTITY_BYTES];
    bool is_falling;
    uint16_t places[SIGHTING_PLACES][3]; /* the low bits of the last few, the newest first */
    Outfit outfit;
    uint32_t outfit_ms; /* when that was heard */
} Sighting;

/* A zeroed one is empty. */
typedef struct {
    Map names;                 /* by id */
    ARRAY(Sighting) sightings; /* at most one for each name */
    ARRAY(Sighting) falling;   /* those of the last message alone */
    int64_t tick;              /* of that message */
} Others;

/* Takes joined, left and entities. False if the message is wrong. */
bool others_apply(Others *others, const Message *message, uint32_t now_ms);
/* Of the message `creatures`. False if they are wrong. */
bool others_take_outfits(Others *others, Bytes outfits, size_t item_count, uint32_t now_ms);
/* As far as it still holds. */
Outfit sighting_outfit(const Sighting *sighting, uint32_t now_ms);
/* NULL for one who is not online. */
const char *others_name(const Others *others, uint32_t id);
bool sighting_is_recent(const Sighting *sighting, uint32_t now_ms);
void others_free(Others *others);
