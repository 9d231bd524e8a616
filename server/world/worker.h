/* What one thread of the pool works with. */
#pragma once

#include "base/compress.h"
#include "server/mesh/mesher.h"
#include "server/world/setup.h"

/* The parts that are NULL are made on first use. */
typedef struct {
    const Setup *setup;
    Database *reader;
    Mesher *mesher;
    Compressor compressor;
    Buffer scratch;
} Worker;

/* Its read-only connection to the world file, or NULL. */
Database *worker_reader(Worker *worker, Error *error);
void worker_free(Worker *worker);
