/* Sound files, and the table that says which block or machine makes which. Both are assets. */
#pragma once

#include "base/error.h"
#include "protocol/voxel/block_table.h"
#include "protocol/wire/assets.h"

#define SOUND_FOLDER "sounds/"
#define SOUND_ENDING ".ogg"
#define SOUND_TABLE_NAME SOUND_FOLDER "table"

enum { SOUND_RATE_MIN = 8000, SOUND_RATE_MAX = 48000, SOUND_SECONDS_MAX = 30 };

/* Whether the bytes are one whole, undamaged Ogg Vorbis stream of 1 or 2 channels, within the
 * limits. It reads the pages and the headers, and decodes nothing. In sound_file.c. */
bool sound_file_check(Bytes file, Error *error);

enum { SOUND_VARIANTS_MAX = 16, SOUND_PITCH_MIN = 25, SOUND_PITCH_MAX = 250, MATERIALS_MAX = 255 };

/* Its variants are assets with numbers in a row. With none, it is silence. */
typedef struct {
    uint16_t first_asset;
    uint8_t variants;
    uint8_t volume, pitch; /* in hundredths */
} Sound;

void sound_encode(Sound sound, Buffer *out);
Sound sound_decode(Reader *reader);
/* The files of that name, at full volume and their own pitch; without variants if there is none. */
Sound sound_named(const AssetList *list, const char *name);

/* More may be appended. */
typedef enum {
    SOUND_STEP,
    SOUND_LAND,
    SOUND_DIG,
    SOUND_BREAK,
    SOUND_PLACE,
    SOUND_OPEN,
    SOUND_SHUT,
    SOUND_FLOW,
    SOUND_OCCASIONS
} SoundOccasion;

typedef struct {
    Sound sounds[SOUND_OCCASIONS];
} Material;

/* Of a multiblock, or of a block that is a station. */
typedef struct {
    char name[BLOCK_WORD_MAX + 1];
    Sound sound;
} WorkSound;

typedef ARRAY(WorkSound) WorkSounds;

/* A zeroed one is silent. */
typedef struct {
    ARRAY(Material) materials;
    Buffer of_block; /* by id: the number of its material, from 1; or 0 */
    WorkSounds machines, stations;
} SoundTable;

void sound_table_encode(const SoundTable *table, Buffer *out);
/* Takes untrusted bytes. The caller frees the table, on failure too. */
bool sound_table_decode(Bytes bytes, SoundTable *table);
void sound_table_free(SoundTable *table);

/* Silence for a block that has no material. */
Sound sound_of_block(const SoundTable *table, size_t block, SoundOccasion occasion);
