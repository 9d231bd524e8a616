/* The one-line JSON replies of commands and tools. Each function that takes a reply frees it. */
#pragma once

#include <jansson.h>

#include "base/options.h"
#include "protocol/voxel/coords.h"
#include "server/report/log.h"

/* The member in which a command's reply carries its sentences to wherever it is shown. It is no
 * part of what a script gets. */
#define REPLY_WORDS "words"

/* {"ok":true} with the members of a json_pack object format. Its texts must be valid UTF-8. */
json_t *reply_ok(const char *format, ...);
json_t *reply_error(const char *code, const char *format, ...) PRINTF_LIKE(2);
/* Without a line end. The caller frees the text. */
char *reply_text(json_t *reply);
/* For people: its sentences or `lines`, each with a line end; without those, its members. */
char *reply_in_words(json_t *reply);

/* Each takes `item`, which may be the result of a failed allocation. */
void reply_append(json_t *array, json_t *item);
void reply_put(json_t *object, const char *key, json_t *item);
/* [x, y, z] */
json_t *reply_position(BlockPos at);
/* A list of the texts, which it sorts in place, without repeats. */
json_t *reply_names(const char **names, size_t count);
/* A list of the keys of an object, which may be NULL. */
json_t *reply_keys(json_t *object);

/* For a program's last word. These print, and return its exit status. */
ExitStatus finish_with_reply(json_t *reply);
/* Tells people on standard error, and a program that reads standard output in JSON. */
ExitStatus finish_with_error(ExitStatus status, const Error *error);
/* For help and other plain results. */
ExitStatus finish_with_text(const char *text);

/* Parses the command line. False if that settles it, with *status set: help or the version was
 * asked for, or the words are wrong. The caller frees the line either way. */
bool start_command(CommandLine *line, int argc, char **argv, ExitStatus *status);
