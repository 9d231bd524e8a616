/* The guide: recipes and machines, as JSON. */
#include "server/report/reply.h"
#include "server/stream/requests.h"

static json_t *ingredients_json(const Ingredient *ingredients, size_t count,
                                const ItemTable *items) {
    json_t *object = json_object();
    for (size_t i = 0; i < count; i++) {
        reply_put(object, ingredient_text(&ingredients[i], items).text,
                  json_integer(ingredients[i].count));
    }
    return object;
}

/* `station` is NULL for a crafting recipe. */
static json_t *recipe_json(const Recipe *recipe, const char *station, const ItemTable *items) {
    json_t *gives = json_object();
    for (int i = 0; i < recipe->give_count; i++) {
        reply_put(gives, items->items[recipe->gives[i].item].name,
                  json_integer(recipe->gives[i].count));
    }
    return json_pack("{s:s,s:o,s:o,s:s*,s:s*,s:o*}", "name", recipe->name, "takes",
                     ingredients_json(recipe->takes, (size_t)recipe->take_count, items), "gives",
                     gives, "at", recipe->at[0] ? recipe->at : NULL, "in", station, "ticks",
                     station ? json_integer(recipe->ticks) : NULL);
}

static bool concerns(const Recipe *recipe, const char *name, const ItemTable *items) {
    bool found = text_same_ignoring_case(recipe->name, name);
    for (int i = 0; i < recipe->give_count; i++) {
        found |= text_same_ignoring_case(items->items[recipe->gives[i].item].name, name);
    }
    return found;
}

/* With a NULL name, all of them. */
static void add_recipes(json_t *list, const Recipes *recipes, const char *station, const char *name,
                        const ItemTable *items) {
    ARRAY_EACH (i, recipes) {
        if (!name || concerns(&recipes->items[i], name, items)) {
            reply_append(list, recipe_json(&recipes->items[i], station, items));
        }
    }
}

static json_t *station_json(const StationKind *kind, const ItemTable *items) {
    json_t *recipes = json_array();
    add_recipes(recipes, &kind->recipes, kind->name, NULL, items);
    return memory_checked(json_pack("{s:s,s:o,s:o}", "name", kind->name, "fuels",
                                    ingredients_json(kind->fuels.items, kind->fuels.count, items),
                                    "recipes", recipes));
}

static void put_shape(json_t *object, const Template *template) {
    json_t *key = json_object(), *layers = json_array();
    ARRAY_EACH (i, &template->keys) {
        const TemplateKey *letter = &template->keys.items[i];
        reply_put(key, (char[]){(char)letter->letter, '\0'},
                  json_string(template_key_text(letter, (Transform){0}).text));
    }
    for (BlockPos at = {0}; at.y < template->size.y; at.y++) {
        json_t *rows = json_array();
        for (at.z = 0; at.z < template->size.z; at.z++) {
            char row[MACHINE_EDGE_MAX + 1] = "";
            for (at.x = 0; at.x < template->size.x; at.x++) {
                const TemplateKey *letter = template_at(template, at);
                row[at.x] = (char)(letter ? letter->letter : '.');
            }
            reply_append(rows, json_string(row));
        }
        reply_append(layers, rows);
    }
    reply_put(object, "size", reply_position(template->size));
    reply_put(object, "key", key);
    reply_put(object, "layers", layers);
}

static json_t *multiblock_json(const Multiblock *multiblock, const ItemTable *items) {
    json_t *object = station_json(&multiblock->station, items), *ports = json_array();
    put_shape(object, &multiblock->template);
    reply_put(object, "trigger", reply_position(multiblock->trigger));
    reply_put(object, "master", reply_position(multiblock->master));
    reply_put(object, "mirror", json_boolean(multiblock->may_mirror));
    ARRAY_EACH (i, &multiblock->ports) {
        const Port *port = &multiblock->ports.items[i];
        reply_append(ports, json_pack("{s:o,s:s,s:s}", "at", reply_position(port->offset), "face",
                                      face_names[port->face], "mode",
                                      port->is_output ? "output" : "input"));
    }
    reply_put(object, "ports", ports);
    return object;
}

static json_t *describe_machine(const Content *content, const char *name) {
    const Multiblock *multiblock = multiblocks_find(&content->multiblocks, name);
    ARRAY_EACH (i, &content->stations.kinds) {
        if (!multiblock && strcmp(content->stations.kinds.items[i].name, name) == 0) {
            return station_json(&content->stations.kinds.items[i], &content->items);
        }
    }
    return multiblock ? multiblock_json(multiblock, &content->items) : NULL;
}

static json_t *describe_recipes(const Content *content, const char *name) {
    json_t *list = json_array();
    add_recipes(list, &content->crafting, NULL, name, &content->items);
    ARRAY_EACH (i, &content->stations.kinds) {
        const StationKind *kind = &content->stations.kinds.items[i];
        add_recipes(list, &kind->recipes, kind->name, name, &content->items);
    }
    ARRAY_EACH (i, &content->multiblocks) {
        const StationKind *kind = &content->multiblocks.items[i].station;
        add_recipes(list, &kind->recipes, kind->name, name, &content->items);
    }
    if (json_array_size(list) == 0) {
        json_decref(list);
        return NULL;
    }
    return memory_checked(json_pack("{s:o}", "recipes", list));
}

static json_t *describe_all(const Content *content, const Account *account) {
    json_t *machines = json_array(), *crafting = json_array();
    ARRAY_EACH (i, &content->multiblocks) {
        reply_append(machines, json_string(content->multiblocks.items[i].name));
    }
    ARRAY_EACH (i, &content->crafting) {
        reply_append(crafting, json_string(content->crafting.items[i].name));
    }
    return memory_checked(json_pack(
        "{s:o,s:o,s:o}", "machines", machines, "crafting", crafting, "advancements",
        reply_names((const char **)account->advancements.items, account->advancements.count)));
}

Verdict guide_send(Session *session, const Message *request, char *json) {
    Error error;
    Message message = {MESSAGE_GUIDE, request->request, .guide = bytes_of_text(json)};
    bool fits = message_check(&message, &error);
    if (fits) {
        outbox_send(&session->outbox, &message);
    }
    free(json);
    return fits ? verdict_ok() : verdict_refusal("too_large", "%s", error.message);
}

Verdict guide_answer(Session *session, const Message *request) {
    const Sim *sim = session->hub->sim;
    ItemsMessage asked = request->items;
    text_make_lower(asked.name);
    int topic;
    Error error;
    if (!text_to_choice(asked.topic, (const char *[]){"index", "machine", "recipe", NULL}, &topic,
                        &error)) {
        return verdict_refusal("unknown", "the topic: %s", error.message);
    }
    json_t *answer = topic == 0   ? describe_all(sim->content, session->player->account)
                     : topic == 1 ? describe_machine(sim->content, asked.name)
                                  : describe_recipes(sim->content, asked.name);
    if (!answer) {
        return verdict_refusal("unknown", "there is no %s for \"%s\"", asked.topic, asked.name);
    }
    return guide_send(session, request, reply_text(answer));
}
