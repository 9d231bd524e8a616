/* Who is online, and where those nearby are; and the blocks that are falling. */
#pragma once

#include "base/map.h"
#include "protocol/wire/records.h"

enum { SIGHTING_PLACES = 3 };

/* An entity as it was last heard of. It is decoded only when it is asked for. */
typedef struct {
    uint32_t id, heard_ms;
    uint8_t record[ENTITY_BYTES];
    bool is_falling;
    uint16_t places[SIGHTING_PLACES][3]; /* the low bits of the last few, the newest first */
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
/* NULL for one who is not online. */
const char *others_name(const Others *others, uint32_t id);
bool sighting_is_recent(const Sighting *sighting, uint32_t now_ms);
void others_free(Others *others);
