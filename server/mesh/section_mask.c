#include "server/mesh/section_mask.h"

#include <string.h>

#ifdef __x86_64__
#include <tmmintrin.h>
#endif

int section_mask_cells(const SectionMask *mask, uint16_t cells[SECTION_CELLS]) {
    enum { WORDS = SECTION_CELLS / 64 };
    uint64_t words[WORDS], filled = 0;
    memcpy(words, mask->rows, sizeof words);
    for (int word = 0; word < WORDS; word++) {
        filled |= (uint64_t)(words[word] != 0) << word;
    }
    int count = 0;
    for (; filled; filled &= filled - 1) {
        int word = __builtin_ctzll(filled);
        /* Four at a time, whether or not it has so many: the end would be mispredicted. */
        for (uint64_t left = words[word]; left;) {
            for (int i = 0; i < 4; i++) {
                cells[count] = (uint16_t)(word * 64 + __builtin_ctzll(left | UINT64_C(1) << 63));
                count += left != 0;
                left &= left - 1;
            }
        }
    }
    return count;
}

unsigned section_traits(const Section *section, const uint8_t *traits) {
    if (section->bits == 0) {
        return traits[section->uniform];
    }
    unsigned found = section->bits == 16 ? UINT8_MAX : 0;
    for (int i = 0; i < section->palette_size; i++) {
        found |= traits[section->palette[i]];
    }
    return found;
}

/* What each palette index answers. */
typedef struct {
    uint8_t has[256]; /* 0 or 1, for as many indices as the section's bits allow */
    int count;        /* of the ones */
} Answers;

static void ask_palette(const Section *section, const uint8_t *traits, unsigned trait,
                        Answers *answers) {
    memset(answers, 0, sizeof *answers);
    for (int i = 0; i < section->palette_size; i++) {
        answers->has[i] = (traits[section->palette[i]] & trait) != 0;
        answers->count += answers->has[i];
    }
}

/* For each value of `width` packed bits, a bit for each of its cells. */
static inline void tabulate(const Answers *answers, int bits, int width, uint8_t *table) {
    for (int value = 0; value < 1 << width; value++) {
        table[value] = 0;
        for (int i = 0; i < width / bits; i++) {
            table[value] |= (uint8_t)(answers->has[value >> i * bits & ((1 << bits) - 1)] << i);
        }
    }
}

/* A byte at a time. Inlined, `bits` unrolls the loops. */
static inline void mask_bytes(const uint8_t *cells, int bits, const Answers *answers,
                              SectionMask *mask) {
    uint8_t table[256];
    tabulate(answers, bits, 8, table);
    for (int row = 0; row < SECTION_ROWS; row++) {
        unsigned found = 0;
        for (int i = 0; i < 2 * bits; i++) {
            found |= (unsigned)table[*cells++] << i * (8 / bits);
        }
        mask->rows[row] = (uint16_t)found;
    }
}

#ifdef __x86_64__
#define SSSE3 __attribute__((target("ssse3")))

/* Answers for 16 bytes of cells: `width` bits for each half of a byte. */
SSSE3 static inline __m128i look_up(const __m128i *cells, __m128i table, int width) {
    __m128i bytes = _mm_loadu_si128(cells), nibble = _mm_set1_epi8(15);
    __m128i low = _mm_shuffle_epi8(table, _mm_and_si128(bytes, nibble));
    __m128i high = _mm_shuffle_epi8(table, _mm_and_si128(_mm_srli_epi16(bytes, 4), nibble));
    return _mm_or_si128(low, _mm_slli_epi16(high, width));
}

/* Joins each pair of bytes, which hold `width` bits each, into one. */
SSSE3 static inline __m128i join(__m128i first, __m128i second, int width) {
    __m128i weights = _mm_set1_epi16((short)(1 | 256 << width));
    return _mm_packus_epi16(_mm_maddubs_epi16(first, weights), _mm_maddubs_epi16(second, weights));
}

/* For 1, 2 or 4 bits a cell. */
SSSE3 static void mask_nibbles(const uint8_t *cells, int bits, const Answers *answers,
                               SectionMask *mask) {
    uint8_t entries[16];
    tabulate(answers, bits, 4, entries);
    const __m128i table = _mm_loadu_si128((const __m128i *)entries);
    const __m128i *in = (const __m128i *)cells;
    for (int row = 0; row < SECTION_ROWS; row += 8, in += bits) {
        __m128i rows;
        if (bits == 4) {
            rows = join(join(look_up(in, table, 1), look_up(in + 1, table, 1), 2),
                        join(look_up(in + 2, table, 1), look_up(in + 3, table, 1), 2), 4);
        } else if (bits == 2) {
            rows = join(look_up(in, table, 2), look_up(in + 1, table, 2), 4);
        } else {
            rows = look_up(in, table, 4);
        }
        _mm_storeu_si128((__m128i *)&mask->rows[row], rows);
    }
}
#endif

static void mask_palette(const Section *section, const Answers *answers, bool vectors,
                         SectionMask *mask) {
#ifdef __x86_64__
    if (vectors && section->bits <= 4 && __builtin_cpu_supports("ssse3")) {
        mask_nibbles(section->cells, section->bits, answers, mask);
        return;
    }
#endif
    (void)vectors;
    switch (section->bits) {
    case 1:
        mask_bytes(section->cells, 1, answers, mask);
        break;
    case 2:
        mask_bytes(section->cells, 2, answers, mask);
        break;
    case 4:
        mask_bytes(section->cells, 4, answers, mask);
        break;
    default:
        mask_bytes(section->cells, 8, answers, mask);
    }
}

static void mask_any(const Section *section, const uint8_t *traits, unsigned trait, bool vectors,
                     SectionMask *mask) {
    if (section->bits == 0) {
        memset(mask, traits[section->uniform] & trait ? UINT8_MAX : 0, sizeof *mask);
        return;
    }
    if (section->bits == 16) {
        memset(mask, 0, sizeof *mask);
        for (int cell = 0; cell < SECTION_CELLS; cell++) {
            bool has = traits[section_get(section, cell)] & trait;
            mask->rows[cell >> 4] |= (uint16_t)(has << (cell & 15));
        }
        return;
    }
    Answers answers;
    ask_palette(section, traits, trait, &answers);
    if (answers.count == 0 || answers.count == section->palette_size) {
        memset(mask, answers.count ? UINT8_MAX : 0, sizeof *mask);
    } else {
        mask_palette(section, &answers, vectors, mask);
    }
}

void section_mask(const Section *section, const uint8_t *traits, unsigned trait,
                  SectionMask *mask) {
    mask_any(section, traits, trait, true, mask);
}

void section_mask_portable(const Section *section, const uint8_t *traits, unsigned trait,
                           SectionMask *mask) {
    mask_any(section, traits, trait, false, mask);
}
