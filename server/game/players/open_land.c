#include "server/game/players/open_land.h"

#include "server/access/areas.h"
#include "server/access/border.h"
#include "server/access/spawn.h"
#include "server/game/players/landing.h"
#include "server/game/players/ways_out.h"
#include "storage/tables/chunk_rows.h"

enum {
    FAR = 256, /* blocks */
    /* Enough for all ground within that. Once a job has spent them, the rest of its newcomers go
     * where the last one did, so that a crowd in a cage costs no more than one. */
    VISITS_MAX = 8 * FAR * FAR,
};

typedef struct {
    uint32_t player;
    uint64_t number; /* tells it from that player's earlier ones */
    Column place;
    bool is_answered;
} Request;

typedef ARRAY(Request) Requests;

/* A chunk as the file has it. */
typedef struct {
    bool is_changed; /* or unreadable, and so a wall */
    Chunk *chunk;    /* of untouched land, the bare terrain, once that is needed */
    Surface surface;
} Land;

/* The worker's own, until it has finished. */
typedef struct {
    Job job;
    bool is_finished;
    Requests requests;
    Area world;                 /* within the border */
    Area spawn_ground;          /* the spawn's area, whose walls are the host's own */
    ARRAY(Area) private_ground; /* of the other areas */

    Worker *worker;
    Map lands;
    Area ground; /* beyond which is far, for the request in hand */
} Survey;

typedef struct {
    Requests waiting; /* at most one for each account */
    Survey *survey;   /* one at a time, for all who waited */
    uint64_t last_number;
} OpenLand;

extern const Feature open_land_feature;

static Land *land_at(Survey *survey, ChunkPos position) {
    Land *land = map_get(&survey->lands, chunk_key(position));
    if (!land) {
        const Content *content = &survey->worker->setup->content;
        StoredChunk stored = {0};
        Error unused; /* the world reports it when it loads the chunk */
        Database *reader = worker_reader(survey->worker, &unused);
        bool is_read =
            reader && chunk_row_read(reader, position,
                                     (IdCounts){content->blocks.count, content->items.count},
                                     &stored, &unused);
        land = NEW(Land);
        land->is_changed = !is_read || stored.is_damaged || stored.chunk;
        land->chunk = is_read && stored.chunk ? chunk_retain(stored.chunk) : NULL;
        stored_chunk_free(&stored);
        map_put(&survey->lands, chunk_key(position), land);
    }
    return land;
}

static const Chunk *chunk_at(const void *source, ChunkPos position) {
    Survey *survey = *(Survey *const *)source;
    Land *land = land_at(survey, position);
    if (!land->chunk && !land->is_changed) {
        land->chunk = chunk_create();
        generate_terrain(survey->worker->setup->generator, position, land->chunk, &land->surface);
    }
    return land->chunk;
}

static bool is_untouched_beyond(Survey *survey, ChunkPos at, Face side) {
    for (; areas_overlap(area_of_chunk(at), survey->ground);
         at = (ChunkPos){at.x + face_steps[side].x, at.z + face_steps[side].z}) {
        if (land_at(survey, at)->is_changed) {
            return false;
        }
    }
    return true;
}

/* Nature is no cage, so there is no need to walk over land that nobody has changed. */
static bool is_in_the_open(void *context, BlockPos feet) {
    ChunkPos position = chunk_containing(feet);
    const Land *land = land_at(context, position);
    bool is_outdoors =
        !land->is_changed && feet.y > land->surface.height[column_index((Column){feet.x, feet.z})];
    for (Face side = 0; side < FACE_UP && is_outdoors; side++) {
        if (is_untouched_beyond(context, position, side)) {
            return true;
        }
    }
    return false;
}

static bool suits(Survey *survey, WayOut *search, Column column) {
    if (!area_holds(survey->world, column) || area_holds(survey->spawn_ground, column)) {
        return area_holds(survey->world, column);
    }
    ARRAY_EACH (i, &survey->private_ground) {
        if (area_holds(survey->private_ground.items[i], column)) {
            return false;
        }
    }
    return chunk_at(&survey, chunk_of_column(column)) &&
           way_out_find(search, landing_under_the_sky(search->space, feet_above(column)));
}

/* Of a wide ring it tries only some columns. */
static bool find_on_ring(Survey *survey, WayOut *search, int32_t radius, Column *place) {
    Area square = area_around(*place, radius);
    int32_t stride = 1 + radius / 8;
    for (int32_t z = square.min.z; z <= square.max.z;
         z = z < square.max.z ? MIN_OF(z + stride, square.max.z) : z + 1) {
        bool is_whole_row = z == square.min.z || z == square.max.z;
        for (int32_t x = square.min.x; x <= square.max.x; x += is_whole_row ? stride : 2 * radius) {
            if (suits(survey, search, (Column){x, z})) {
                *place = (Column){x, z};
                return true;
            }
        }
    }
    return false;
}

/* Returns how many cells it visited. */
static size_t move_to_open_land(Survey *survey, Column *place) {
    if (survey->worker->setup->profile.terrain == TERRAIN_VOID ||
        !chunk_at(&survey, chunk_of_column(*place))) {
        return 0;
    }
    Space space = {&survey->worker->setup->content.blocks, chunk_at, (const void *)&survey};
    survey->ground = area_grown(area_shared(area_around(*place, FAR), survey->world), -1);
    WayOut search = {&space, survey->ground, .is_out = is_in_the_open, .context = survey,
                     .more_visits = VISITS_MAX};
    int32_t radius = 0;
    while (radius <= FAR && !find_on_ring(survey, &search, radius, place)) {
        radius++;
    }
    size_t visits = search.seen.count;
    way_out_free(&search);
    return visits;
}

static void free_land(Land *land) {
    chunk_release(land->chunk);
    free(land);
}

static void run_survey(Job *job, Worker *worker) {
    Survey *survey = (Survey *)job;
    survey->worker = worker;
    size_t visits = 0;
    ARRAY_EACH (i, &survey->requests) {
        Request *request = &survey->requests.items[i];
        if (visits < VISITS_MAX) {
            visits += move_to_open_land(survey, &request->place);
        } else {
            request->place = request[-1].place;
        }
        request->is_answered = true;
    }
    MAP_FREE_WITH(&survey->lands, free_land);
}

static void finish_survey(Job *job) {
    ((Survey *)job)->is_finished = true;
}

static void start_survey(Sim *sim, OpenLand *state) {
    Survey *survey = state->survey = NEW(Survey);
    Area world = area_of_world();
    *survey = (Survey){{run_survey, finish_survey},
                       .requests = state->waiting,
                       .world = border_area(sim) ? area_shared(*border_area(sim), world) : world,
                       .spawn_ground = {{1, 1}, {0, 0}}};
    state->waiting = (Requests){0};
    Column spawn = spawn_column(sim);
    Area near = area_around(spawn, sim->settings->spawn_radius + FAR);
    ARRAY_EACH (i, areas_all(sim)) {
        Area ground = areas_all(sim)->items[i]->ground;
        if (area_holds(ground, spawn)) {
            survey->spawn_ground = ground;
        } else if (areas_overlap(ground, near)) {
            ARRAY_PUSH(&survey->private_ground, ground);
        }
    }
    world_submit(sim->world, &survey->job);
}

static void free_survey(Survey *survey) {
    if (survey) {
        ARRAY_FREE(&survey->requests);
        ARRAY_FREE(&survey->private_ground);
        free(survey);
    }
}

static Request *request_of(const Account *account) {
    static const Component component = {sizeof(Request)};
    return entity_component(account->entity, &component);
}

static void advance(Sim *sim, OpenLand *state) {
    if (state->survey && state->survey->is_finished) {
        ARRAY_EACH (i, &state->survey->requests) {
            Request answer = state->survey->requests.items[i];
            const Account *account = account_by_id(sim, answer.player);
            if (account && account->entity && request_of(account)->number == answer.number) {
                *request_of(account) = answer;
            }
        }
        free_survey(state->survey);
        state->survey = NULL;
    }
    if (!state->survey && state->waiting.count) {
        start_survey(sim, state);
    }
}

void open_land_seek(Sim *sim, Account *account) {
    OpenLand *state = sim_state(sim, &open_land_feature);
    for (size_t i = state->waiting.count; i-- > 0;) {
        if (state->waiting.items[i].player == account->id) {
            ARRAY_SWAP_REMOVE(&state->waiting, i);
        }
    }
    BlockPos feet = cell_containing(account_feet(account));
    *request_of(account) = (Request){account->id, ++state->last_number, {feet.x, feet.z}};
    ARRAY_PUSH(&state->waiting, *request_of(account));
    advance(sim, state);
}

bool open_land_found(Sim *sim, Account *account, Column *place) {
    advance(sim, sim_state(sim, &open_land_feature));
    *place = request_of(account)->place;
    return request_of(account)->is_answered;
}

static void free_state(void *state) {
    ARRAY_FREE(&((OpenLand *)state)->waiting);
    free_survey(((OpenLand *)state)->survey);
}

const Feature open_land_feature = {sizeof(OpenLand), .free = free_state};
