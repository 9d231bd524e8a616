/* One entry of the history, and its bytes. */
#pragma once

#include "protocol/voxel/block_table.h"
#include "storage/tables/creature_rows.h"

typedef enum {
    HISTORY_BLOCK,    /* `before` became `after` */
    HISTORY_ITEMS,    /* were taken from the station there, or put in */
    HISTORY_SPILL,    /* items fell out of what was broken there */
    HISTORY_FORMING,  /* the block became part of a machine */
    HISTORY_GROUND,   /* items were picked up there, or dropped */
    HISTORY_BREAKING, /* the machine that had this part came apart */
    HISTORY_GAIN,     /* more that the next change of the block there gained or cost */
    HISTORY_TEXT,     /* was wiped from the sign there, with a count of 1; or with -1 written */
    HISTORY_PORTS,    /* a hammer switched some of the container that has this cell */
    HISTORY_CREATURE, /* something was done to one that stood there */
    HISTORY_DATA,     /* a part of what a mod kept on the block `before`; it is never shown */
    HISTORY_KIND_COUNT
} HistoryKind;

/* Enough to form it again. */
typedef struct {
    char name[BLOCK_WORD_MAX + 1];
    BlockPos origin;
    Face side;
    bool mirrored;
    uint16_t switched_ports;
} BrokenMachine;

typedef enum {
    DEED_KILLED,
    DEED_REVIVED,
    DEED_NAMED,
    DEED_LED,
    DEED_UNLED,
    DEED_KIND_COUNT
} DeedKind;

enum { DEED_DROPS_MAX = 18 };

typedef struct {
    DeedKind kind;
    CreatureRow creature; /* as it was before, or as it came back; it has no key */
    int64_t kill_row;     /* that a revival took back */
    struct {
        ItemId item;
        uint16_t count;
    } drops[DEED_DROPS_MAX];          /* of that kill */
    char name[CREATURE_NAME_MAX + 1]; /* that it was given */
} CreatureDeed;

enum { DATA_PART_MAX = 208 };

/* Longer data takes several rows, so that entries stay small. Its first part has the newest. */
typedef struct {
    char mod[BLOCK_WORD_MAX + 1];
    uint16_t whole_size, offset, size;
    uint8_t bytes[DATA_PART_MAX];
} DataPart;

typedef struct {
    int64_t id, time;
    int64_t author; /* a player's id, or less than 0 a rollback's number */
    BlockPos block;
    HistoryKind kind;
    BlockId before, after;
    ItemId item;
    uint16_t wear;
    int32_t count; /* that the author gained; less than 0, gave up */
    /* For a consequence, what it came through, such as "water" or "hopper"; else empty. */
    char through[BLOCK_WORD_MAX + 1];
    BlockPos partner; /* through a hopper: the container at the other end */
    uint32_t
        owner; /* of the container or the machine that was broken, or of the partner; 0 for none */
    union {
        BrokenMachine machine;
        CreatureDeed deed;
        DataPart data;
        char text[SIGN_TEXT_MAX + 1];
        struct {
            uint16_t before, after; /* as in a station's `switched_ports` */
        } ports;
    };
    bool undone;     /* by a rollback */
    bool is_damaged; /* then only its id, time, author, block and `undone` are known */
    bool overtaken;  /* not stored: a rollback has found another's work there since */
} HistoryEntry;

typedef ARRAY(HistoryEntry) HistoryEntries;

/* Whether its items are what a change of the block gained or cost. */
static inline bool history_entry_is_of_block(const HistoryEntry *entry) {
    return entry->kind == HISTORY_BLOCK || entry->kind == HISTORY_GAIN;
}

/* A record is sealed with its row's key ^ author. The reader takes untrusted bytes, and sets
 * `is_damaged`; the entry has its author and block. */
Buffer history_record_encode(const HistoryEntry *entry);
void history_record_decode(Bytes blob, HistoryEntry *entry);
