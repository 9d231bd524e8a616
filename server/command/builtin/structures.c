/* Commands that capture builds as templates, and stamp templates into the world. */
#include "server/command/arguments.h"
#include "server/command/builtin/structure_folder.h"
#include "server/game/blocks/boxes.h"

enum { SPAN_CHUNKS_MAX = STRUCTURE_EDGE_MAX / CHUNK_EDGE + 1 };

/* A box of one moment: edits that come while the worker reads it go to copies of the chunks. */
typedef struct {
    CommandJob job;
    char name[BLOCK_WORD_MAX + 1];
    bool replace;
    BlockPos low, size;
    Chunk *chunks[SPAN_CHUNKS_MAX][SPAN_CHUNKS_MAX]; /* by z and x from the chunk of `low` */
    json_t *reply;
} Capture;

/* A template as it will stand. It owns nothing once a refusal is taken, since a call whose chunks
 * cannot be read ends without its handler. */
typedef struct {
    CommandJob job;
    char name[BLOCK_WORD_MAX + 1];
    Transform transform;
    bool is_by_mod;
    json_t *refusal;
    const Multiblock *multiblock; /* if it is one */
    BlockPos origin;              /* where the template's cell 0,0,0 has gone */
    Volume volume;
    uint16_t cells[STRUCTURE_CELLS_MAX];
    BoxWork work;
} Stamp;

typedef struct {
    CommandJob job;
    json_t *reply;
} Listing;

static const BlockPos one_cell = {1, 1, 1};

static void write_capture(Job *job, Worker *worker) {
    Capture *it = (Capture *)job;
    const BlockTable *blocks = &worker->setup->content.blocks;
    DraftKind *kinds = memory_zeroed(blocks->count, sizeof *kinds);
    ARRAY_EACH (id, blocks) {
        kinds[id].block = (BlockId)id;
    }
    int32_t volume = (int32_t)structure_volume(it->size), solid = 0;
    uint16_t *cells = memory_zeroed(volume, sizeof *cells);
    ChunkPos first = chunk_containing(it->low);
    for (int32_t cell = 0; cell < volume; cell++) {
        BlockPos at = block_plus(it->low, template_cell_offset(it->size, cell));
        ChunkPos chunk = chunk_containing(at);
        BlockId block = chunk_get(it->chunks[chunk.z - first.z][chunk.x - first.x], cell_of(at));
        cells[cell] = (uint16_t)(block + 1);
        solid += block != BLOCK_AIR;
    }
    Draft draft = {it->size, kinds, blocks->count, cells};
    json_t *refusal = structure_folder_write(worker->setup, it->name, &draft, it->replace);
    it->reply = refusal ? refusal
                        : reply_ok("{s:o,s:i}", "size", reply_position(it->size), "blocks", solid);
    free(cells);
    free(kinds);
}

/* Returns NULL, or the refusal. */
static json_t *plan_capture(Call *call, Capture *it) {
    it->low = block_lowest(call->values[1].cell, call->values[2].cell);
    it->size = block_plus(
        block_minus(block_highest(call->values[1].cell, call->values[2].cell), it->low), one_cell);
    it->replace = call->values[3].is_given;
    text_print(it->name, sizeof it->name, "%s", call->values[0].text);
    const Multiblock *unused;
    Error error;
    if (!it->replace && template_named(call->sim->content, it->name, &unused)) {
        return reply_error("exists", "the content has a %s; add \"replace\" to hide it here",
                           it->name);
    }
    return structure_check_size(it->size, &error) ? NULL
                                                  : reply_error("too_large", "%s", error.message);
}

static json_t *start_capture(Call *call) {
    Capture it = {0};
    json_t *refusal = call_check_not_by_mod(call);
    refusal = refusal ? refusal : plan_capture(call, &it);
    if (refusal) {
        return refusal;
    }
    for (ChunkPos at = call->land.low; at.z <= call->land.high.z; at.z++) {
        for (at.x = call->land.low.x; at.x <= call->land.high.x; at.x++) {
            /* Counting a reference leaves the blocks as they are. */
            it.chunks[at.z - call->land.low.z][at.x - call->land.low.x] =
                chunk_retain((Chunk *)world_chunk(call->sim->world, at));
        }
    }
    call_start_job(call, memory_copy(&it, sizeof it), write_capture);
    return NULL;
}

static json_t *run_structure_save(Call *call) {
    Capture *it = (Capture *)call->job;
    if (!it) {
        return start_capture(call);
    }
    for (int z = 0; z < SPAN_CHUNKS_MAX; z++) {
        for (int x = 0; x < SPAN_CHUNKS_MAX; x++) {
            chunk_release(it->chunks[z][x]);
        }
    }
    return it->reply;
}

/* From the lowest north-west corner of the box, however the template is turned. */
static BlockPos stamp_offset(const Stamp *it, BlockPos offset) {
    return block_plus(it->origin, offset_transformed(offset, it->transform));
}

static void prepare_stamp(Job *job, Worker *worker) {
    Stamp *it = (Stamp *)job;
    const Content *content = &worker->setup->content;
    Structure saved = {0};
    Error near_miss = {"a mod can place only the content's structures"};
    if (!it->is_by_mod) {
        it->refusal = structure_folder_read(worker->setup, it->name, &saved, &near_miss);
    }
    if (!it->refusal) {
        const Template *template =
            saved.name ? &saved.template : template_named(content, it->name, &it->multiblock);
        if (template) {
            it->volume.cells = it->cells;
            it->origin = volume_lay_out(&it->volume, template, it->transform, &content->blocks);
        } else {
            it->refusal =
                reply_error("unknown_structure", "there is no \"%s\"; %s", it->name,
                            near_miss.message[0] ? near_miss.message : "structure list shows them");
        }
    }
    structure_free(&saved);
}

static json_t *start_stamp(Call *call) {
    Stamp *it = NEW(Stamp);
    text_print(it->name, sizeof it->name, "%s", call->values[0].text);
    it->is_by_mod = call->mod != NULL;
    it->transform = (Transform){(uint8_t)call->values[2].number, call->values[3].is_given};
    call_start_job(call, &it->job, prepare_stamp);
    return NULL;
}

static json_t *hold_stamp(Call *call, Stamp *it) {
    BlockPos high = block_minus(block_plus(call->values[1].cell, it->volume.size), one_cell);
    it->work = (BoxWork){call_cause(call), call->values[1].cell, high};
    return block_in_world(high)
               ? call_hold_box(call, call->values[1].cell, high)
               : reply_error("outside_world", "nothing was placed: %s would reach %d %d %d",
                             it->name, high.x, high.y, high.z);
}

static json_t *describe_stamp(const Call *call, const Stamp *it) {
    json_t *trigger = NULL;
    const char *side = NULL;
    if (it->multiblock) {
        trigger = reply_position(
            block_plus(call->values[1].cell, stamp_offset(it, it->multiblock->trigger)));
        side = face_names[face_transformed(FACE_SOUTH, it->transform)];
    }
    return reply_ok("{s:o,s:I,s:o*,s:s*}", "size", reply_position(it->volume.size), "changed",
                    (json_int_t)it->work.changed, "trigger", trigger, "side", side);
}

/* Reads the template, then loads its box, then sets as many blocks as each tick allows. */
static json_t *run_structure_place(Call *call) {
    Stamp *it = (Stamp *)call->job;
    if (!it) {
        return start_stamp(call);
    }
    if (!call->land.is_held) {
        return it->refusal ? it->refusal : hold_stamp(call, it);
    }
    return box_write(call->sim, &it->work, &it->volume, &call->shell->cell_allowance)
               ? describe_stamp(call, it)
               : NULL;
}

static void make_listing(Job *job, Worker *worker) {
    Listing *it = (Listing *)job;
    const Content *content = &worker->setup->content;
    TextList saved = {0}, skipped = {0};
    it->reply = structure_folder_list(worker->setup, &saved, &skipped);
    if (!it->reply) {
        json_t *structures = json_array(), *multiblocks = json_array();
        ARRAY_EACH (i, &content->structures) {
            reply_append(structures, json_string(content->structures.items[i].name));
        }
        ARRAY_EACH (i, &content->multiblocks) {
            reply_append(multiblocks, json_string(content->multiblocks.items[i].name));
        }
        it->reply = reply_ok(
            "{s:o,s:o,s:o,s:o*}", "saved", reply_names((const char **)saved.items, saved.count),
            "content", structures, "multiblocks", multiblocks, "skipped",
            skipped.count ? reply_names((const char **)skipped.items, skipped.count) : NULL);
    }
    text_list_free(&saved);
    text_list_free(&skipped);
}

static json_t *run_structure_list(Call *call) {
    if (call->job) {
        return ((Listing *)call->job)->reply;
    }
    json_t *refusal = call_check_not_by_mod(call);
    if (!refusal) {
        call_start_job(call, &NEW(Listing)->job, make_listing);
    }
    return refusal;
}

/* clang-format off */
const Command structure_commands[] = {
    {"structure save", ROLE_ADMIN, COMMAND_ACTS, run_structure_save,
     "Save a box as a template", "structure save hut 0 4 0 6 9 6",
     {{"NAME", &identifier_argument}, {"X0 Y0 Z0", &cell_argument},
      {"X1 Y1 Z1", &cell_argument}, {"replace", &flag_argument, true}},
     .says = "Saved {NAME}, with {blocks:block} in a box of size {size}."},
    {"structure place", ROLE_ADMIN, COMMAND_SAVES, run_structure_place,
     "Stamp a template, with its lowest north-west corner there",
     "structure place coke_oven 7 4 5 1",
     {{"NAME", &identifier_argument}, {"X Y Z", &place_argument},
      {"TURNS", &integer_argument, true, .max = 3}, {"mirrored", &flag_argument, true}},
     .says = "Placed {NAME}, which changed {changed:block}.[ To form it, strike {trigger} from "
             "the {side}.]"},
    {"structure list", ROLE_ADMIN, COMMAND_LOOKS, run_structure_list,
     "List the templates that can be placed", "structure list",
     .says = "Saved in this world: {saved}.\nIn the content: {content}.\nMachines: "
             "{multiblocks}.[\nSkipped: {skipped}.]"},
    {0},
};
/* clang-format on */
