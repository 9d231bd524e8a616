/* What mods show a player, as JSON. docs/lua-screens.md gives the keys. */
#pragma once

#include "client/bot/output.h"

/* Adds the plain text under `key`, and if it has colours its spans under `spans_key`. */
void json_set_text(json_t *object, const char *key, const char *spans_key, const HamletText *text);

/* Each is an object. */
json_t *form_json(const HamletClient *client, const HamletPanel *form);
json_t *hud_element_json(const HamletClient *client, const HamletPanel *element);
json_t *title_json(const HamletTitle *title);
