#include "server/world/worker.h"

void worker_free(Worker *worker) {
    database_close(worker->reader);
    if (worker->mesher) {
        mesher_destroy(worker->mesher);
    }
    compressor_free(&worker->compressor);
    buffer_free(&worker->scratch);
}
