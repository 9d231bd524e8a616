/* The generator's files as a new world keeps them: one worldgen.yaml, one loot.yaml and one file
 * for each building and each template that is used, which need no other to be read. */
#pragma once

#include "server/content/content.h"

/* A file whose definitions are just those in force is taken byte for byte. Others are written
 * anew, the same for the same content, so that a repair can make them again. What the defaults
 * ask of the content and it lacks is left out where it can be. The caller frees the files, on
 * failure too. */
bool generator_files_merge(const Sources *sources, const Content *content, Sources *files,
                           Error *error);
