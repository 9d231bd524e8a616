/* A formed machine: which cells it is made of, and how it stands. A record is never changed once
 * it is in a chunk, and needs no template to be read. */
#pragma once

#include "base/bytes.h"
#include "protocol/voxel/block_name.h"

/* No longer than a chunk, so all of a machine lies in the neighbourhood of any of its parts. */
enum { MACHINE_EDGE_MAX = CHUNK_EDGE };

typedef struct {
    int references; /* counted by one thread at a time */
    char name[BLOCK_WORD_MAX + 1];
    BlockPos origin; /* where the template's cell 0,0,0 is */
    BlockPos master; /* which also identifies the machine */
    Face side;       /* that was struck */
    bool mirrored, working;
    BlockPos corner, size; /* of the box round it */
    uint8_t parts[];       /* a bit for each cell of the box */
} Machine;

enum { PORTS_MAX = 16 };

/* A template's ports in their order, as a world remembers them. */
typedef struct {
    uint8_t count;
    uint16_t places[PORTS_MAX]; /* the cell in the template, times 8, plus the face */
    uint16_t outputs;           /* a bit for each that is an output until it is switched */
} PortList;

/* With one reference and no parts. */
Machine *machine_create(BlockPos corner, BlockPos size);
/* With one reference. */
Machine *machine_copy(const Machine *machine);
Machine *machine_retain(Machine *machine);
void machine_release(Machine *machine);

void machine_add_part(Machine *machine, BlockPos block);
bool machine_has_part(const Machine *machine, BlockPos block);
/* The cells of its box, parts or not, by an index from 0. */
int machine_box_cells(const Machine *machine);
BlockPos machine_box_cell(const Machine *machine, int index);
/* Whether its box reaches into the chunk. */
bool machine_touches(const Machine *machine, ChunkPos chunk);
/* What takes a template, which is written as struck from the south, to that side. */
Transform machine_transform(Face side, bool mirrored);

void machine_encode(const Machine *machine, Buffer *out);
/* NULL, with the reader failed, if the bytes are not a machine inside the world. */
Machine *machine_decode(Reader *reader);
