/* How a formed machine is known to fit its template. Worlds store signatures, so the same template
 * always has the same one. */
#include "base/numbers.h"
#include "base/text.h"
#include "server/content/multiblocks.h"

enum { SHAPES_MAX = 32 };
/* Past this many ports not every order can be tried, but only those made of so many runs. */
enum { PORTS_IN_ANY_ORDER_MAX = 8, RUNS_MAX = 4 };

static uint64_t sign(uint64_t signature, int cell, const char *text) {
    signature = mix_bits(signature + (uint64_t)cell + 1);
    for (; *text; text++) {
        signature = mix_bits(signature + (uint8_t)*text);
    }
    return signature;
}

static uint64_t sign_port(uint64_t signature, uint16_t place) {
    return sign(signature, place / 8, face_names[place % 8]);
}

static uint64_t sign_ports(uint64_t signature, const PortList *ports) {
    for (int i = 0; i < ports->count; i++) {
        signature = sign_port(signature, ports->places[i]);
    }
    return signature;
}

/* `keys` stand in for the template's. */
static uint64_t sign_shape(const Multiblock *multiblock, const TemplateKey *keys) {
    uint64_t signature = sign(0, cell_of(multiblock->master), "");
    ARRAY_EACH (i, &multiblock->parts) {
        const MultiblockPart *part = &multiblock->parts.items[i];
        const TemplateKey *key = &keys[part->key - multiblock->template.keys.items];
        signature =
            sign(signature, cell_of(part->offset), template_key_text(key, (Transform){0}).text);
    }
    return signature;
}

/* What the world has called the key's block. The caller frees them. */
static TextList former_names(const TemplateKey *key, const BlockTable *blocks) {
    TextList names = {0};
    ARRAY_EACH (id, blocks) {
        const Block *block = &blocks->items[id];
        bool is_new = !key->is_tag && block->successor &&
                      block_is_named(&blocks->items[block->successor], key->wanted.name) &&
                      !block_is_named(block, key->wanted.name);
        ARRAY_EACH (i, &names) {
            is_new = is_new && !block_is_named(block, names.items[i]);
        }
        if (is_new) {
            ARRAY_PUSH(&names, text_copy(block_name_of(block).name));
        }
    }
    return names;
}

/* With each name that the blocks of the keys from `first` on have had. */
static void add_shapes(Multiblock *multiblock, const BlockTable *blocks, TemplateKey *keys,
                       size_t first) {
    if (first == multiblock->template.keys.count) {
        ARRAY_PUSH(&multiblock->shapes, sign_shape(multiblock, keys));
        return;
    }
    TemplateKey *key = &keys[first], own = *key;
    TextList names = former_names(key, blocks);
    add_shapes(multiblock, blocks, keys, first + 1);
    for (size_t i = 0; i < names.count && multiblock->shapes.count < SHAPES_MAX; i++) {
        text_print(key->wanted.name, sizeof key->wanted.name, "%s", names.items[i]);
        add_shapes(multiblock, blocks, keys, first + 1);
    }
    *key = own;
    text_list_free(&names);
}

static void sign_multiblock(Multiblock *multiblock, const BlockTable *blocks) {
    const Template *template = &multiblock->template;
    TemplateKey *keys = memory_copy(template->keys.items, template->keys.count * sizeof *keys);
    add_shapes(multiblock, blocks, keys, 0);
    free(keys);
    PortList *list = &multiblock->port_list;
    ARRAY_EACH (i, &multiblock->ports) {
        const Port *port = &multiblock->ports.items[i];
        list->places[list->count++] = (uint16_t)(cell_of(port->offset) * 8 + (int)port->face);
        list->outputs |= (uint16_t)(port->is_output << i);
    }
    multiblock->signature = sign_ports(multiblock->shapes.items[0], list);
}

void multiblocks_sign(Multiblocks *multiblocks, const BlockTable *blocks) {
    ARRAY_EACH (i, multiblocks) {
        sign_multiblock(&multiblocks->items[i], blocks);
    }
}

typedef struct {
    const PortList *today;
    uint64_t wanted;
    PortList found;
} Search;

/* Tries each unused port after those found. Any but `next` starts another run. */
static bool seek_ports(Search *search, uint64_t signature, unsigned used, int next, int runs_left) {
    PortList *found = &search->found;
    for (int i = 0; i < search->today->count && signature != search->wanted; i++) {
        if (used >> i & 1 || (i != next && runs_left == 0)) {
            continue;
        }
        int at = found->count++;
        found->places[at] = search->today->places[i];
        if (seek_ports(search, sign_port(signature, found->places[at]), used | 1U << i, i + 1,
                       runs_left - (i != next))) {
            found->outputs |= (uint16_t)((search->today->outputs >> i & 1) << at);
            return true;
        }
        found->count--;
    }
    return signature == search->wanted;
}

bool multiblock_had_signature(const Multiblock *multiblock, uint64_t signature, PortList *ports) {
    const PortList *today = &multiblock->port_list;
    int runs = today->count <= PORTS_IN_ANY_ORDER_MAX ? today->count : RUNS_MAX;
    ARRAY_EACH (i, &multiblock->shapes) {
        uint64_t shape = multiblock->shapes.items[i];
        Search search = {today, signature};
        if (sign_ports(shape, ports) == signature) {
            return true;
        }
        if (ports->count == 0 && seek_ports(&search, shape, 0, -1, runs)) {
            *ports = search.found;
            return true;
        }
    }
    return false;
}

uint16_t multiblock_carry_switches(const Multiblock *multiblock, const PortList *ports,
                                   uint16_t switched) {
    const PortList *today = &multiblock->port_list;
    unsigned carried = 0;
    for (int then = 0; then < ports->count; then++) {
        for (int now = 0; now < today->count; now++) {
            bool same_mode = (ports->outputs >> then & 1) == (today->outputs >> now & 1);
            if (today->places[now] == ports->places[then] && switched >> then & 1 && same_mode) {
                carried |= 1U << now;
            }
        }
    }
    return (uint16_t)carried;
}
