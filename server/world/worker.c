#include "server/world/worker.h"

Database *worker_reader(Worker *worker, Error *error) {
    if (!worker->reader) {
        worker->reader = database_open(worker->setup->path, false, error);
    }
    return worker->reader;
}

void worker_free(Worker *worker) {
    database_close(worker->reader);
    if (worker->mesher) {
        mesher_destroy(worker->mesher);
    }
    compressor_free(&worker->compressor);
    buffer_free(&worker->scratch);
}
