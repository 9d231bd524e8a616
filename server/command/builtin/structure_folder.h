/* The structures that were saved in a world's folder. These wait for the disk, so call them on a
 * worker. A name has passed block_word_is_valid, which keeps it inside the folder. Each returns
 * NULL, or the refusal. */
#pragma once

#include "server/content/template_writer.h"
#include "server/report/reply.h"
#include "server/world/setup.h"

json_t *structure_folder_write(const Setup *setup, const char *name, const Draft *draft,
                               bool replace);
/* Leaves the structure without a name if there is none; `near_miss` then says why a file such as
 * NAME.yaml.txt is not read, or is empty. The caller frees the structure, on failure too. */
json_t *structure_folder_read(const Setup *setup, const char *name, Structure *structure,
                              Error *near_miss);
/* `skipped` gets a sentence for each file that is no structure, up to a limit. */
json_t *structure_folder_list(const Setup *setup, TextList *names, TextList *skipped);
