#include "storage/db/writer.h"

#include <uv.h>

#include "base/os/threads.h"

struct Writer {
    Database *database;
    WriteBatch write;
    Wake wake;
    uv_thread_t thread;
    uv_sem_t submitted, finished;
    SaveBatch *batch; /* NULL tells the thread to end */
};

static void run(void *context) {
    Writer *writer = context;
    background_enter();
    for (uv_sem_wait(&writer->submitted); writer->batch; uv_sem_wait(&writer->submitted)) {
        writer->write(writer->database, writer->batch);
        uv_sem_post(&writer->finished);
        wake_up(writer->wake);
    }
}

Writer *writer_start(Database *database, WriteBatch write, Wake wake, Error *error) {
    Writer *writer = NEW(Writer);
    *writer = (Writer){database, write, wake};
    int result = uv_sem_init(&writer->submitted, 0);
    result = result ? result : uv_sem_init(&writer->finished, 0);
    result = result ? result : uv_thread_create(&writer->thread, run, writer);
    if (result) {
        error_set(error, "cannot start the storage thread: %s", uv_strerror(result));
        free(writer);
        return NULL;
    }
    return writer;
}

void writer_stop(Writer *writer) {
    writer_submit(writer, NULL);
    (void)uv_thread_join(&writer->thread); /* fails only for a thread that was never started */
    uv_sem_destroy(&writer->submitted);
    uv_sem_destroy(&writer->finished);
    free(writer);
}

void writer_submit(Writer *writer, SaveBatch *batch) {
    writer->batch = batch;
    uv_sem_post(&writer->submitted);
}

bool writer_finished(Writer *writer, bool wait) {
    if (wait) {
        uv_sem_wait(&writer->finished);
    }
    return wait || uv_sem_trywait(&writer->finished) == 0;
}
