/* The jobs that make a chunk ready to send, from snapshots. docs/protocol.md gives the bytes. */
#include <xxhash.h>

#include "protocol/wire/content_hash.h"
#include "server/world/chunk_entry.h"
#include "server/world/formed_look.h"

typedef struct {
    Job job;
    World *world;
    ChunkEntry *entry; /* for the loop thread alone */
    TaskKind kind;
    ChunkPos position;
    Chunk *chunks[NEIGHBOURHOOD];
    uint64_t section_hashes[CHUNK_SECTIONS];
    Payload payload;
} PayloadJob;

static Buffer compressed_scratch(Worker *worker) {
    Bytes frame = compress_bytes(&worker->compressor, buffer_bytes(&worker->scratch));
    return (Buffer){memory_copy(frame.data, frame.size), frame.size, frame.size};
}

static void set_whole(Payload *payload, Worker *worker) {
    payload->whole = compressed_scratch(worker);
    payload->hash = content_hash(buffer_bytes(&payload->whole));
}

static void run_blocks(Job *base, Worker *worker) {
    PayloadJob *job = (PayloadJob *)base;
    worker->scratch.size = 0;
    ore_mask_encode(&worker->setup->ore_mask, (const Chunk *const *)job->chunks, &worker->scratch);
    chunk_encode_machines(job->chunks[NEIGHBOURHOOD_CENTRE], &worker->scratch);
    chunk_encode_drops(job->chunks[NEIGHBOURHOOD_CENTRE], &worker->scratch);
    set_whole(&job->payload, worker);
}

static const ChunkMesh *build_mesh(const PayloadJob *job, Worker *worker) {
    const Content *content = &worker->setup->content;
    if (!worker->mesher) {
        worker->mesher = mesher_create(&content->blocks);
    }
    return mesh_with_looks(worker->mesher, content, job->position,
                           (const Chunk *const *)job->chunks);
}

static void run_mesh(Job *base, Worker *worker) {
    PayloadJob *job = (PayloadJob *)base;
    const ChunkMesh *mesh = build_mesh(job, worker);
    Buffer *raw = &worker->scratch;
    unsigned changed = 0;
    raw->size = 0;
    buffer_number(raw, UINT16_MAX, 2);
    for (int i = 0; i < CHUNK_SECTIONS; i++) {
        size_t start = raw->size;
        section_mesh_encode(&mesh->sections[i], raw);
        uint64_t hash = XXH3_64bits(raw->data + start, raw->size - start);
        changed |= (unsigned)(hash != job->section_hashes[i]) << i;
        job->section_hashes[i] = hash;
    }
    set_whole(&job->payload, worker);
    if (job->payload.base && changed) {
        raw->size = 0;
        buffer_number(raw, changed, 2);
        for (int i = 0; i < CHUNK_SECTIONS; i++) {
            if (changed >> i & 1) {
                section_mesh_encode(&mesh->sections[i], raw);
            }
        }
        job->payload.patch = compressed_scratch(worker);
    }
}

static void finish(Job *base) {
    PayloadJob *job = (PayloadJob *)base;
    ChunkEntry *entry = job->entry;
    cache_put_payload(job->world, job->kind == TASK_MESH ? &entry->mesh : &entry->blocks,
                      job->payload);
    if (job->kind == TASK_MESH) {
        memcpy(entry->section_hashes, job->section_hashes, sizeof entry->section_hashes);
        entry->hashed_revision = job->payload.revision;
    }
    for (int i = 0; i < NEIGHBOURHOOD; i++) {
        chunk_release(job->chunks[i]);
    }
    entry->tasks[job->kind].running = false;
    entry_review(job->world, entry);
    world_release(job->world, job->position, NEED_SURFACE);
    free(job);
}

static PayloadJob *create(World *world, ChunkEntry *entry, TaskKind kind) {
    PayloadJob *job = NEW(PayloadJob);
    *job = (PayloadJob){
        {kind == TASK_MESH ? run_mesh : run_blocks, finish}, world, entry, kind, entry->position};
    for (int i = 0; i < NEIGHBOURHOOD; i++) {
        job->chunks[i] = chunk_retain(entry_at(world, chunk_neighbour(entry->position, i))->chunk);
    }
    world_hold(world, entry->position, NEED_SURFACE, PRIORITY_LAST);
    return job;
}

Job *blocks_job_create(World *world, ChunkEntry *entry) {
    PayloadJob *job = create(world, entry, TASK_BLOCKS);
    job->payload.revision = entry->blocks.wanted_revision;
    return &job->job;
}

Job *mesh_job_create(World *world, ChunkEntry *entry) {
    PayloadJob *job = create(world, entry, TASK_MESH);
    memcpy(job->section_hashes, entry->section_hashes, sizeof job->section_hashes);
    job->payload.revision = entry->mesh.wanted_revision;
    job->payload.base = entry->hashed_revision;
    return &job->job;
}
