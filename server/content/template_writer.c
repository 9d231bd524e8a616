#include "server/content/template_writer.h"

#include <ctype.h>

#include "base/text.h"
#include "server/content/structures.h"

typedef struct {
    char text[3]; /* UTF-8 */
} Letter;

/* A kind that some cell has. */
typedef struct Use {
    const DraftKind *kind;
    size_t cells;
    struct Use *owner; /* of its letter: itself, or a rarer one */
    Letter letter;
} Use;

/* The commonest first. */
typedef ARRAY(Use) Uses;

static int by_cells(const void *a, const void *b) {
    const Use *first = a, *second = b;
    return first->cells != second->cells ? COMPARE(second->cells, first->cells)
                                         : COMPARE(first->kind, second->kind);
}

static Uses count_uses(const Draft *draft) {
    size_t *counts = memory_zeroed(draft->kind_count + 1, sizeof *counts);
    for (size_t i = 0; i < structure_volume(draft->size); i++) {
        counts[draft->cells[i]]++;
    }
    Uses uses = {0};
    for (size_t i = 0; i < draft->kind_count; i++) {
        if (counts[i + 1]) {
            ARRAY_PUSH(&uses, (Use){&draft->kinds[i], counts[i + 1]});
        }
    }
    free(counts);
    ARRAY_SORT(&uses, by_cells);
    return uses;
}

static Use *rarest_alike(const Uses *uses, const DraftKind *kind) {
    Use *use = &uses->items[uses->count - 1];
    while (use->kind->block != kind->block || !use->kind->note != !kind->note) {
        use--;
    }
    return use;
}

/* Returns how many letters are needed. */
static size_t share_letters(Uses *uses, size_t letter_count) {
    size_t needed = 0;
    ARRAY_EACH (i, uses) {
        Use *use = &uses->items[i];
        use->owner = rarest_alike(uses, use->kind);
        needed += use->owner == use;
    }
    for (size_t i = 0; i < uses->count && needed < letter_count; i++) {
        Use *use = &uses->items[i];
        if (use->kind->note && use->owner != use) {
            use->owner = use;
            needed++;
        }
    }
    return needed;
}

/* The initial of the name if that is free, so that the layers can be read. Air looks empty. */
static char take_ascii_letter(const char *name, bool taken[128]) {
    char choices[128];
    text_print(choices, sizeof choices, "%c%c%s", strcmp(name, "air") ? toupper(name[0]) : '_',
               name[0],
               "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"
               "@$%&*+=?!~^<>/|()[]{}:;,-#`\\\"'_");
    const char *letter = choices;
    while (taken[(int)*letter]) {
        letter++;
    }
    taken[(int)*letter] = true;
    return *letter;
}

static Letter latin_letter(int index) {
    int code = FIRST_LATIN_LETTER + index;
    return (Letter){{(char)(0xC0 | code >> 6), (char)(0x80 | (code & 0x3F))}};
}

static void write_key_line(const Uses *uses, const Use *owner, const char *block, Buffer *out) {
    const char *letter = owner->letter.text;
    const char *quote = letter[1] || isalpha(*letter) || *letter == '_' ? "" : "'";
    char *line =
        text_format("  %s%s%s%s: %s", quote, letter, *letter == '\'' ? "'" : "", quote, block);
    buffer_append_text(out, line);
    free(line);
    const char *lead = "  # ";
    ARRAY_EACH (i, uses) {
        if (uses->items[i].owner == owner && owner->kind->note) {
            buffer_append_text(out, lead);
            buffer_append_text(out, uses->items[i].kind->note);
            lead = "\n    # and ";
        }
    }
    buffer_append_text(out, "\n");
}

/* Fills `letters`, which is indexed by cell. */
static void write_key(const Draft *draft, const BlockTable *blocks, Uses *uses, Letter *letters,
                      Buffer *out) {
    bool taken[128] = {false};
    int count = 0;
    buffer_append_text(out, "key:\n");
    ARRAY_EACH (i, uses) {
        Use *owner = uses->items[i].owner;
        if (!*owner->letter.text) {
            const char *block = blocks->items[owner->kind->block].text;
            owner->letter = count < ASCII_LETTERS ? (Letter){{take_ascii_letter(block, taken)}}
                                                  : latin_letter(count - ASCII_LETTERS);
            count++;
            write_key_line(uses, owner, block, out);
        }
        letters[1 + (uses->items[i].kind - draft->kinds)] = owner->letter;
    }
    letters[0] = (Letter){"."};
}

static void write_layers(const Draft *draft, const Letter *letters, Buffer *out) {
    const uint16_t *cell = draft->cells;
    buffer_append_text(out, "layers:\n");
    for (int y = 0; y < draft->size.y; y++) {
        buffer_append_text(out, "  - |\n");
        for (int z = 0; z < draft->size.z; z++) {
            buffer_append_text(out, "    ");
            for (int x = 0; x < draft->size.x; x++) {
                buffer_append_text(out, letters[*cell++].text);
            }
            buffer_append_text(out, "\n");
        }
    }
}

bool template_write(const Draft *draft, const BlockTable *blocks, Buffer *out, Error *error) {
    Uses uses = count_uses(draft);
    size_t letter_count = draft->ascii_only ? ASCII_LETTERS : STRUCTURE_LETTERS;
    size_t needed = share_letters(&uses, letter_count);
    if (needed <= letter_count) {
        Letter *letters = memory_zeroed(draft->kind_count + 1, sizeof *letters);
        write_key(draft, blocks, &uses, letters, out);
        write_layers(draft, letters, out);
        free(letters);
    }
    ARRAY_FREE(&uses);
    if (needed > letter_count) {
        return FAIL(error,
                    "it has %zu kinds of block, counting states, and a template has letters for "
                    "%zu: take it in smaller parts",
                    needed, letter_count);
    }
    return out->size <= SOURCE_SIZE_MAX ||
           FAIL(error, "the template would be over a content file's limit of 1 MiB");
}
