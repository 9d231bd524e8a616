/* What `hamlet import` tells of its work: all that it replaced, and all that it left out. */
#include "server/tools/import/import_translation.h"

#include <string.h>

#include "server/tools/tool.h"

static void add_count(json_t *counts, const char *name, json_int_t count) {
    reply_put(counts, name,
              json_integer(json_integer_value(json_object_get(counts, name)) + count));
}

/* Adds `ours` to the list under `name`, once. */
static void add_replacement(json_t *replaced, const char *name, const char *ours) {
    if (!json_object_get(replaced, name)) {
        reply_put(replaced, name, json_array());
    }
    json_t *list = json_object_get(replaced, name);
    for (size_t i = 0; i < json_array_size(list); i++) {
        if (strcmp(json_string_value(json_array_get(list, i)), ours) == 0) {
            return;
        }
    }
    reply_append(list, json_string(ours));
}

static bool keeps_name(const char *name, const char *ours) {
    return text_starts_with(name, "minecraft:") && strcmp(strchr(name, ':') + 1, ours) == 0;
}

json_t *import_reply(const StructureFile *file, const ImportTranslation *translation,
                     const BlockTable *blocks) {
    ARRAY(const char *) unknown = {0};
    json_t *replaced = memory_checked(json_object()), *dropped = memory_checked(json_object());
    json_int_t block_count = 0, stand_ins = 0, guesses = 0;
    ARRAY_EACH (i, &translation->choices) {
        const ImportChoice *choice = &translation->choices.items[i];
        const char *name = choice->from->name;
        if (choice->cell_count == 0) {
            continue;
        }
        if (choice->outcome >= IMPORT_GUESSED) {
            ARRAY_PUSH(&unknown, name);
            *(choice->outcome == IMPORT_GUESSED ? &guesses : &stand_ins) += choice->cell_count;
        }
        if (choice->block != BLOCK_AIR) {
            block_count += choice->cell_count;
            BlockName ours = block_name_of(&blocks->items[choice->block]);
            if (!keeps_name(name, ours.name)) {
                add_replacement(replaced, name, ours.name);
            }
        } else if (!foreign_block_is_empty(choice->from)) {
            add_count(dropped, name, choice->cell_count);
        }
    }
    json_t *reply = reply_ok(
        "{s:[i,i,i],s:I,s:I,s:I,s:o,s:o,s:i,s:i,s:{s:o,s:i,s:i,s:i}}", "size", file->size.x,
        file->size.y, file->size.z, "blocks", block_count, "stand_ins", stand_ins, "guesses",
        guesses, "unknown", reply_names(unknown.items, unknown.count), "replaced", replaced,
        "jigsaws", file->jigsaw_count, "palettes", file->palette_count, "left_out", "blocks",
        dropped, "entities", file->entity_count, "block_data", file->data_count, "overwritten",
        file->overwritten_count);
    ARRAY_FREE(&unknown);
    return reply;
}
