#include "server/content/files/shapes.h"

#include "base/numbers.h"
#include "base/text.h"
#include "server/report/reply.h"

typedef struct {
    char *key;
    Shape *shape;
} Member;

/* The words that it allows. */
typedef struct {
    json_t *set;    /* NULL until any are noted */
    bool is_varied; /* they depend on what else the file says, so there may be more */
} Words;

struct Shape {
    unsigned types; /* a bit for each */
    int64_t min, max;
    Words choices, keys;
    ARRAY(Member) members;
    Shape *others, *items;
};

static Shape *files;

static Shape *made(Shape **shape) {
    *shape = *shape ? *shape : NEW(Shape);
    return *shape;
}

void shapes_start(void) {
    made(&files);
}

Shape *shape_of_file(const char *name) {
    if (!files || !name) {
        return NULL;
    }
    char *place = text_copy_part(name, strcspn(name, "/."));
    Shape *shape = shape_of_member(files, place);
    free(place);
    return shape;
}

Shape *shape_of_member(Shape *mapping, const char *key) {
    if (!mapping || !key) {
        return mapping ? made(&mapping->others) : NULL;
    }
    ARRAY_EACH (i, &mapping->members) {
        if (strcmp(mapping->members.items[i].key, key) == 0) {
            return mapping->members.items[i].shape;
        }
    }
    Member member = {text_copy(key), NEW(Shape)};
    ARRAY_PUSH(&mapping->members, member);
    return member.shape;
}

Shape *shape_of_items(Shape *list) {
    return list ? made(&list->items) : NULL;
}

static bool has(const Shape *shape, ShapeType type) {
    return shape->types >> type & 1;
}

void shape_note(Shape *shape, ShapeType type) {
    if (shape) {
        shape->types |= 1U << type;
    }
}

void shape_note_range(Shape *shape, int64_t min, int64_t max) {
    if (shape) {
        shape->min = has(shape, SHAPE_INTEGER) ? MIN_OF(shape->min, min) : min;
        shape->max = has(shape, SHAPE_INTEGER) ? MAX_OF(shape->max, max) : max;
        shape_note(shape, SHAPE_INTEGER);
    }
}

static void add_words(Words *words, const char *const *list) {
    json_t *set = memory_checked(json_object());
    for (; *list; list++) {
        reply_put(set, *list, json_true());
    }
    words->is_varied |= words->set && !json_equal(words->set, set);
    if (words->set) {
        memory_check_status(json_object_update_new(words->set, set));
    } else {
        words->set = set;
    }
}

void shape_note_choices(Shape *shape, const char *const *choices) {
    if (shape) {
        add_words(&shape->choices, choices);
        shape_note(shape, SHAPE_CHOICE);
    }
}

void shape_note_keys(Shape *shape, const char *const *keys) {
    if (shape) {
        add_words(&shape->keys, keys);
    }
}

/* A key with nothing after it is an empty mapping or list, and any single value is a text. */
static json_t *types_of(const Shape *shape) {
    static const struct {
        const char *name;
        unsigned types;
    } names[] = {{"object", 1U << SHAPE_MAPPING},
                 {"array", 1U << SHAPE_LIST},
                 {"null", 1U << SHAPE_MAPPING | 1U << SHAPE_LIST | 1U << SHAPE_TEXT},
                 {"string", 1U << SHAPE_TEXT | 1U << SHAPE_CHOICE},
                 {"number", 1U << SHAPE_TEXT},
                 {"integer", 1U << SHAPE_INTEGER},
                 {"boolean", 1U << SHAPE_TEXT | 1U << SHAPE_BOOL}};
    json_t *types = json_array();
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (shape->types & names[i].types) {
            reply_append(types, json_string(names[i].name));
        }
    }
    return types;
}

static json_t *take_schema(Shape *shape);

static json_t *take_properties(Shape *shape) {
    const char *key;
    json_t *unused;
    json_object_foreach(shape->keys.set, key, unused) {
        shape_of_member(shape, key);
    }
    json_t *properties = memory_checked(json_object());
    ARRAY_EACH (i, &shape->members) {
        reply_put(properties, shape->members.items[i].key,
                  take_schema(shape->members.items[i].shape));
        free(shape->members.items[i].key);
    }
    ARRAY_FREE(&shape->members);
    return properties;
}

/* Frees the shape. */
static json_t *take_schema(Shape *shape) {
    json_t *schema = memory_checked(json_object());
    if (shape->types && !has(shape, SHAPE_ANY)) {
        reply_put(schema, "type", types_of(shape));
    }
    if (has(shape, SHAPE_INTEGER) && !has(shape, SHAPE_TEXT)) {
        reply_put(schema, "minimum", json_integer(shape->min));
        reply_put(schema, "maximum", json_integer(shape->max));
    }
    if (has(shape, SHAPE_CHOICE)) {
        bool is_closed = shape->types == 1U << SHAPE_CHOICE && !shape->choices.is_varied;
        reply_put(schema, is_closed ? "enum" : "examples", reply_keys(shape->choices.set));
    }
    if (shape->keys.set || shape->members.count) {
        reply_put(schema, "properties", take_properties(shape));
    }
    if (shape->others) {
        reply_put(schema, "additionalProperties", take_schema(shape->others));
    }
    if (shape->keys.set) {
        reply_put(schema, "additionalProperties", json_boolean(shape->keys.is_varied));
    }
    if (shape->items) {
        reply_put(schema, "items", take_schema(shape->items));
    }
    json_decref(shape->choices.set);
    json_decref(shape->keys.set);
    free(shape);
    return schema;
}

json_t *shapes_finish(void) {
    json_t *schemas = take_properties(files);
    free(files);
    files = NULL;
    return schemas;
}
