#include "server/content/template.h"

#include "base/text.h"

static BlockName transformed_name(const TemplateKey *key, Transform transform) {
    BlockName name = key->wanted;
    block_name_transform(&name, transform);
    return name;
}

bool template_key_accepts(const TemplateKey *key, Transform transform, const Block *block) {
    if (!(key->is_tag ? block_has_tag : block_is_named)(block, key->wanted.name)) {
        return false;
    }
    if (key->wanted.state_count == 0) {
        return true;
    }
    BlockName name = block_name_of(block), wanted = transformed_name(key, transform);
    return block_name_has_states(&name, &wanted);
}

BlockText template_key_text(const TemplateKey *key, Transform transform) {
    BlockName name = transformed_name(key, transform);
    BlockText text;
    text_print(text.text, sizeof text.text, "%s%s", key->is_tag ? "#" : "",
               block_name_text(&name).text);
    return text;
}

const TemplateKey *template_at(const Template *template, BlockPos offset) {
    BlockPos size = template->size;
    if (offset.x < 0 || offset.x >= size.x || offset.y < 0 || offset.y >= size.y || offset.z < 0 ||
        offset.z >= size.z) {
        return NULL;
    }
    uint16_t cell = template->cells[(offset.y * size.z + offset.z) * size.x + offset.x];
    return cell ? &template->keys.items[cell - 1] : NULL;
}

/* Moves past one character of valid UTF-8. Gives -1 for one of over two bytes, which is no letter.
 */
static int next_letter(const char **text) {
    const uint8_t *bytes = (const uint8_t *)*text;
    int size = 1;
    while ((bytes[size] & 0xC0) == 0x80) {
        size++;
    }
    *text += size;
    return size == 1 ? bytes[0] : size == 2 ? (bytes[0] & 0x1F) << 6 | (bytes[1] & 0x3F) : -1;
}

static bool is_letter(int letter, int letter_count) {
    return (letter > ' ' && letter <= '~' && letter != '.') ||
           (letter >= FIRST_LATIN_LETTER &&
            letter < FIRST_LATIN_LETTER + letter_count - ASCII_LETTERS);
}

static uint16_t cell_of_letter(const Template *template, int letter) {
    ARRAY_EACH (i, &template->keys) {
        if (template->keys.items[i].letter == letter) {
            return (uint16_t)(i + 1);
        }
    }
    return 0;
}

static bool resolve_key(const char *text, const BlockTable *blocks, TemplateKey *key,
                        Error *error) {
    if (!*text) {
        return FAIL(error, "wanted a block or a tag");
    }
    key->is_tag = text[0] == '#';
    if (!block_name_parse(text + key->is_tag, &key->wanted, error)) {
        return false;
    }
    if (!key->is_tag) {
        bool found = block_table_find(blocks, text, &key->block, error);
        /* The key may have a former name. */
        text_print(key->wanted.name, sizeof key->wanted.name, "%s",
                   block_name_of(&blocks->items[key->block]).name);
        return found;
    }
    ARRAY_EACH (id, blocks) {
        if (template_key_accepts(key, (Transform){0}, &blocks->items[id])) {
            key->block = (BlockId)id;
            return true;
        }
    }
    return FAIL(error, "no block has the tag %s", text);
}

static void read_keys(Node keys, const BlockTable *blocks, int letter_count, Template *template) {
    for (size_t i = 0; i < node_pair_count(keys) && !keys.document->failed; i++) {
        const char *letter = node_text(node_key(keys, i)), *rest = letter;
        TemplateKey key = {.letter = *rest ? next_letter(&rest) : 0};
        Error cause;
        if (*rest || !is_letter(key.letter, letter_count)) {
            node_fail(node_key(keys, i),
                      "wanted one ASCII character other than \".\", got \"%.80s\"", letter);
        } else if (cell_of_letter(template, key.letter)) {
            node_fail(node_key(keys, i), "\"%s\" is given twice", letter);
        } else if (!resolve_key(node_text(node_value(keys, i)), blocks, &key, &cause)) {
            node_fail(node_value(keys, i), "%s", cause.message);
        }
        ARRAY_PUSH(&template->keys, key);
    }
}

static void read_row(Node layer, int line, const char *row, int edge_max, Template *template,
                     Buffer *cells) {
    int width = 0;
    for (const char *rest = row; *rest && !layer.document->failed; width++) {
        const char *letter = rest;
        uint16_t cell = cell_of_letter(template, next_letter(&rest));
        if (!cell && *letter != '.') {
            node_fail_line(layer, line, "\"%.*s\" in \"%.80s\" is not in the key%s",
                           (int)(rest - letter), letter, row,
                           *letter == ' ' ? "; start a layer with |, and write . for a gap" : "");
        }
        buffer_append(cells, &cell, sizeof cell);
    }
    template->size.x = template->size.x ? template->size.x : width;
    if (width > edge_max) {
        node_fail_line(layer, line, "a row has at most %d letters", edge_max);
    } else if (width != template->size.x) {
        node_fail_line(layer, line, "this row has %d letters, but the first has %d", width,
                       template->size.x);
    }
}

static void read_layer(Node layer, int edge_max, Template *template, Buffer *cells) {
    char *text = text_copy(node_text(layer)), *rest = text;
    int rows = 0;
    for (int line = 0; rest; line++) {
        const char *row = text_trim_line(strsep(&rest, "\n"));
        if (*row) {
            read_row(layer, line, row, edge_max, template, cells);
            rows++;
        }
    }
    free(text);
    template->size.z = template->size.z ? template->size.z : rows;
    if (rows == 0 || rows > edge_max) {
        node_fail(layer, "a layer has 1 to %d rows", edge_max);
    } else if (rows != template->size.z) {
        node_fail(layer, "this layer has %d rows, but the first has %d", rows, template->size.z);
    }
}

void template_read(Node root, const BlockTable *blocks, int edge_max, int letter_count,
                   Template *template) {
    *template = (Template){0};
    read_keys(node_require(root, "key"), blocks, letter_count, template);
    Node layers = node_require(root, "layers");
    size_t count = node_item_count(layers);
    if (count == 0 || count > (size_t)edge_max) {
        node_fail(layers, "wanted a list of 1 to %d layers", edge_max);
    }
    Buffer cells = {0};
    for (size_t y = 0; y < count && !root.document->failed; y++) {
        read_layer(node_item(layers, y), edge_max, template, &cells);
    }
    template->cells = (uint16_t *)(void *)cells.data;
    template->size.y = root.document->failed ? 0 : (int32_t)count;
}

void template_free(Template *template) {
    ARRAY_FREE(&template->keys);
    free(template->cells);
    *template = (Template){0};
}
