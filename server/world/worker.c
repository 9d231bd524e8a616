#include "server/world/worker.h"

#include "storage/db/schema.h"

Database *worker_reader(Worker *worker, Error *error) {
    const FileWatch *watch = worker->setup->database->watch;
    if (watch && file_watch_loss(watch)) { /* what it would read may be of another world */
        database_close(worker->reader);
        worker->reader = NULL;
    }
    if (!worker->reader) {
        worker->reader = schema_open_reader(worker->setup->database, error);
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
