/* What the loaders ask of each place in a file, noted as they read. The JSON Schemas are made from
 * it, so they cannot differ from the loaders. A place that is read in several ways allows each. */
#pragma once

#include <jansson.h>
#include <stdint.h>

typedef struct Shape Shape;

typedef enum {
    SHAPE_MAPPING,
    SHAPE_LIST,
    SHAPE_TEXT,
    SHAPE_INTEGER,
    SHAPE_BOOL,
    SHAPE_CHOICE,
    SHAPE_ANY, /* the loader looks at what it is given before it decides */
} ShapeType;

/* Between these two, only one thread may read documents. The second returns a schema for each kind
 * of file, by the name of its folder or its stem. */
void shapes_start(void);
json_t *shapes_finish(void);

/* NULL unless shapes are being noted. All the others take NULL, and then do nothing. */
Shape *shape_of_file(const char *name);
/* With NULL for the key, of the values whose keys are names that the file chooses. */
Shape *shape_of_member(Shape *mapping, const char *key);
Shape *shape_of_items(Shape *list);

void shape_note(Shape *shape, ShapeType type);
void shape_note_range(Shape *shape, int64_t min, int64_t max);
/* Both lists end with NULL. */
void shape_note_choices(Shape *shape, const char *const *choices);
void shape_note_keys(Shape *shape, const char *const *keys);
