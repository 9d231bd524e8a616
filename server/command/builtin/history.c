/* The commands that show what players did. */
#include "server/access/history.h"

#include "server/command/arguments.h"
#include "server/sim/commits.h"
#include "server/stream/inspection.h"

enum {
    PAGE_IN_CHAT = 8,
    PAGE_ON_CONSOLE = 30,
    HISTORY_PAGES_MAX = 1000,
    LOOKUP_PAGES_MAX = 1000000
};
enum { ROWS_IN_A_STEP = 4096 };

#define LOOKUP_FILTERS "player=NAME, near=X,Z,RADIUS, since=DURATION, kind=KIND or page=N"

/* A search for one page. It goes to the workers a step at a time, so it can be given up. */
typedef struct {
    CommandJob job;
    bool is_of_cell; /* then the filter has only that, as `low` */
    HistoryFilter filter;
    int64_t page, page_size;

    int64_t to_skip;
    HistoryEntries entries; /* at last the page, and one more if there is another */
    bool has_more, failed, found_damage;
    Error error;
} Lookup;

static void take_step(Job *job, Worker *worker) {
    Lookup *it = (Lookup *)job;
    Database *reader = worker_reader(worker, &it->error);
    int64_t wanted = it->to_skip + it->page_size + 1 - (int64_t)it->entries.count;
    if (reader) {
        database_begin(reader);
        if (it->is_of_cell) {
            history_rows_at(reader, it->filter.low, wanted, &it->entries);
        } else {
            it->filter.most = MIN_OF(wanted, ROWS_IN_A_STEP);
            it->has_more = history_rows_find(reader, &it->filter, &it->entries);
        }
    }
    it->failed = !reader || !database_end(reader, &it->error);
    it->found_damage = it->failed && reader && database_found_damage(reader);
    size_t skipped = MIN_OF((size_t)it->to_skip, it->entries.count);
    if (skipped) {
        it->to_skip -= (int64_t)skipped;
        it->entries.count -= skipped;
        memmove(it->entries.items, it->entries.items + skipped,
                it->entries.count * sizeof(HistoryEntry));
    }
}

/* Starts once all that was done before the command is on disk, where the worker reads it. */
static json_t *start_lookup(Call *call, Lookup lookup) {
    Sim *sim = call->sim;
    if (commit_failure(sim)) {
        return reply_error("cannot_save", "the history is not up to date: %s", commit_failure(sim));
    }
    if (!call->progress) {
        if (commit_rows(sim)->count) {
            commit_soon(sim);
        }
        call->progress = 1 + (int64_t)commit_ticket(sim);
    }
    if (commit_is_done(sim, (uint64_t)call->progress - 1)) {
        lookup.page = MAX_OF(lookup.page, 1);
        lookup.page_size = call->caller ? PAGE_IN_CHAT : PAGE_ON_CONSOLE;
        lookup.to_skip = (lookup.page - 1) * lookup.page_size;
        call_start_job(call, memory_copy(&lookup, sizeof lookup), take_step);
    }
    return NULL;
}

/* A block's name without its states, for "%.*s". */
#define BARE(block) (int)strcspn((block)->text, "["), (block)->text

static char *block_deed(const Sim *sim, const HistoryEntry *entry) {
    const Block *blocks = sim->content->blocks.items;
    const Block *before = &blocks[entry->before], *after = &blocks[entry->after];
    bool is_by_hand = entry->author > 0 && !entry->through[0];
    if (history_entry_is_restating(sim->content, entry)) {
        const char *verb = before == after                    ? "used"
                           : before->toggled != entry->after  ? "turned"
                           : strstr(after->text, "open=true") ? "opened"
                                                              : "shut";
        return text_format("%s %.*s", verb, BARE(after));
    }
    return entry->after == BLOCK_AIR
               ? text_format("%s %.*s", is_by_hand ? "dug" : "removed", BARE(before))
           : entry->before == BLOCK_AIR
               ? text_format("placed %.*s", BARE(after))
               : text_format("replaced %.*s with %.*s", BARE(before), BARE(after));
}

/* On one line. */
static char *text_deed(const HistoryEntry *entry) {
    char *words = text_format("%s \"%s\"", entry->count < 0 ? "wrote" : "wiped", entry->text);
    for (char *at = words; (at = strchr(at, '\n'));) {
        *at = '|';
    }
    return words;
}

/* With a space before it, or nothing for no name. No name can pass for the end of its quotes. */
static void append_name(Buffer *words, const char *name) {
    buffer_append_text(words, *name ? " \"" : "");
    for (const char *at = name; *at; at++) {
        buffer_append_text(words, strchr("\"\\", *at) ? "\\" : "");
        buffer_append(words, at, 1);
    }
    buffer_append_text(words, *name ? "\"" : "");
}

static char *creature_deed(const CreatureDeed *deed) {
    static const char *const verbs[DEED_KIND_COUNT] = {"killed", "brought back", "named",
                                                       "put a lead on", "took the lead off"};
    const char *name = deed->creature.state.name;
    bool renames = deed->kind == DEED_NAMED && *name;
    Buffer words = {0};
    buffer_append_text(&words, !renames      ? verbs[deed->kind]
                               : *deed->name ? "renamed"
                                             : "took the name off");
    buffer_append_text(&words, " the ");
    buffer_append_text(&words, deed->creature.kind);
    append_name(&words, name);
    buffer_append_text(&words, renames && *deed->name ? " to" : "");
    append_name(&words, deed->name);
    return buffer_finish_text(&words);
}

/* Such as "dug log"; if it is to be exact, "changed log[axis=y] to air". The caller frees it. */
static char *deed(const Sim *sim, const HistoryEntry *entry, bool is_exact) {
    const Content *content = sim->content;
    if (entry->is_damaged) {
        return text_format("%ssomething whose record is damaged", is_exact ? "" : "did ");
    }
    if (!history_entry_is_known(content, entry)) {
        return text_copy(is_exact ? "?" : "did something unknown");
    }
    const char *verb = "spilled";
    switch (entry->kind) {
    case HISTORY_BLOCK:
        return is_exact ? text_format("changed %s to %s", content->blocks.items[entry->before].text,
                                      content->blocks.items[entry->after].text)
                        : block_deed(sim, entry);
    case HISTORY_FORMING:
        return text_copy("formed a machine");
    case HISTORY_BREAKING:
        return text_format("broke the machine %s", entry->machine.name);
    case HISTORY_PORTS:
        return text_copy("switched a port or a side");
    case HISTORY_TEXT:
        return text_deed(entry);
    case HISTORY_CREATURE:
        return creature_deed(&entry->deed);
    case HISTORY_GAIN:
        verb = entry->count > 0 ? "also got" : "also spent";
        break;
    case HISTORY_ITEMS:
        verb = entry->count > 0 ? "took" : "put in";
        break;
    case HISTORY_GROUND:
        verb = entry->count > 0 ? "picked up" : "dropped";
        break;
    default:
        break;
    }
    return text_format("%s %lld %s", verb, llabs(entry->count),
                       content->items.items[entry->item].name);
}

/* Such as "2 minutes ago, bo took 3 coal at 1 4 2 through a hopper." */
static json_t *sentence(const Sim *sim, const HistoryEntry *entry, const char *author,
                        bool with_place) {
    Buffer line = {0};
    char *did = deed(sim, entry, false);
    buffer_append_format(&line, "%s, %s %s", time_ago_text(entry->time, sim->now).text, author,
                         did);
    free(did);
    if (with_place) {
        BlockPos at = entry->block;
        buffer_append_format(&line, " at %d %d %d", at.x, at.y, at.z);
    }
    if (entry->through[0] && !entry->is_damaged) {
        const char *article = entry->kind == HISTORY_ITEMS           ? "a "
                              : strcmp(entry->through, "arrow") == 0 ? "an "
                                                                     : "";
        buffer_append_format(&line, " through %s%s", article, entry->through);
    }
    buffer_append_text(&line, entry->undone ? " (rolled back)." : ".");
    json_t *text = json_stringn((const char *)line.data, line.size);
    buffer_free(&line);
    return text;
}

static void append_entry(const Sim *sim, const Lookup *it, const HistoryEntry *entry,
                         json_t *changes, json_t *lines) {
    BlockPos at = entry->block;
    if (entry->is_damaged) {
        damage_report(world_damage(sim->world),
                      "row %lld of the history is damaged, so a rollback leaves %d %d %d alone",
                      (long long)entry->id, at.x, at.y, at.z);
    }
    const Account *author = entry->author > 0 ? account_by_id(sim, (uint32_t)entry->author) : NULL;
    char *did = deed(sim, entry, true);
    reply_append(changes,
                 json_pack("{s:s,s:s*,s:s,s:s*,s:o*,s:b}", "time", time_text(entry->time).text,
                           "player", author ? author->name : NULL, "did", did, "through",
                           entry->through[0] && !entry->is_damaged ? entry->through : NULL, "pos",
                           it->is_of_cell ? NULL : reply_position(at), "undone", entry->undone));
    free(did);
    const char *who = author ? author->name : entry->author < 0 ? "a rollback" : "someone";
    reply_append(lines, sentence(sim, entry, who, !it->is_of_cell));
}

static json_t *page_reply(const Sim *sim, const Lookup *it) {
    json_t *changes = json_array(), *lines = json_array();
    BlockPos at = it->filter.low;
    bool has_next = (int64_t)it->entries.count > it->page_size;
    if (!it->entries.count) {
        reply_append(lines, it->page > 1 ? json_string("There are not so many pages.")
                            : it->is_of_cell
                                ? json_sprintf("Nobody has changed %d %d %d.", at.x, at.y, at.z)
                                : json_string("No change matches that."));
    } else if (it->is_of_cell) {
        reply_append(lines, json_sprintf("At %d %d %d:", at.x, at.y, at.z));
    }
    for (size_t i = 0; i < it->entries.count - has_next; i++) {
        append_entry(sim, it, &it->entries.items[i], changes, lines);
    }
    long long next = it->page + 1;
    if (has_next) {
        reply_append(lines, it->is_of_cell
                                ? json_sprintf("For older changes: history %d %d %d %lld", at.x,
                                               at.y, at.z, next)
                                : json_sprintf("For older changes, add page=%lld", next));
    }
    return reply_ok("{s:o,s:o*,s:o}", "changes", changes, "next_page",
                    has_next ? json_integer(next) : NULL, "lines", lines);
}

static json_t *continue_lookup(Call *call) {
    Lookup *it = (Lookup *)call->job;
    bool goes_on = !it->failed && it->has_more && (int64_t)it->entries.count <= it->page_size;
    if (goes_on && !call->shell->is_closing) {
        call_start_job(call, &it->job, take_step);
        return NULL;
    }
    if (it->found_damage) {
        damage_report(world_damage(call->sim->world), "the history cannot be read: %s",
                      it->error.message);
    }
    json_t *reply = it->failed ? reply_error("unreadable", "%s", it->error.message)
                    : goes_on  ? reply_error("stopping", "the server is stopping")
                               : page_reply(call->sim, it);
    ARRAY_FREE(&it->entries);
    return reply;
}

static json_t *run_history(Call *call) {
    return call->job ? continue_lookup(call)
                     : start_lookup(call, (Lookup){.is_of_cell = true,
                                                   .filter.low = call->values[0].cell,
                                                   .page = call->values[1].number});
}

static bool parse_near(Parser *parser, HistoryFilter *filter) {
    const char *typed = parser->rest, *comma = strchr(typed, ',');
    bool is_radius = !comma && parser->speaker;
    comma = comma ? strchr(comma + 1, ',') : NULL;
    if (!is_radius && (!comma || strchr(comma + 1, ','))) {
        return FAIL(&parser->error, "wanted X,Z,RADIUS%s, got \"%.80s\"",
                    parser->speaker ? " or a radius" : "", typed);
    }
    char *words = strcmp(typed, "~") == 0 ? text_format("~ ~ %d", CHUNK_EDGE)
                                          : text_format("%s%s", is_radius ? "~ ~ " : "", typed);
    for (char *at = words; (at = strchr(at, ','));) {
        *at = ' ';
    }
    Value value = {0};
    parser->rest = words;
    filter->has_area = square_argument.parse(parser, &value);
    filter->low = (BlockPos){value.area.min.x, 0, value.area.min.z};
    filter->high = (BlockPos){value.area.max.x, 0, value.area.max.z};
    free(words);
    return filter->has_area;
}

static bool parse_kinds(Parser *parser, HistoryFilter *filter) {
    static const char *const names[] = {"blocks", "containers", "ground", "machines",
                                        "signs",  "creatures",  NULL};
    static const unsigned kinds[] = {
        1 << HISTORY_BLOCK,  1 << HISTORY_ITEMS | 1 << HISTORY_SPILL,
        1 << HISTORY_GROUND, 1 << HISTORY_FORMING | 1 << HISTORY_BREAKING | 1 << HISTORY_PORTS,
        1 << HISTORY_TEXT,   1 << HISTORY_CREATURE};
    for (int index; parser->rest; filter->kinds |= kinds[index]) {
        if (!text_to_choice(strsep(&parser->rest, ","), names, &index, &parser->error)) {
            return false;
        }
    }
    return true;
}

typedef enum { BY_PLAYER, NEAR, SINCE, OF_KIND, ON_PAGE } FilterKey;

/* The parser's rest is what follows the key. */
static bool parse_filter(Parser *parser, FilterKey key, Lookup *lookup) {
    Value value = {0};
    bool is_valid;
    switch (key) {
    case BY_PLAYER:
        is_valid = player_argument.parse(parser, &value);
        lookup->filter.author = is_valid ? value.account->id : 0;
        return is_valid;
    case NEAR:
        return parse_near(parser, &lookup->filter);
    case SINCE:
        is_valid = duration_argument.parse(parser, &value);
        lookup->filter.since = parser->sim->now - value.number;
        return is_valid;
    case OF_KIND:
        return parse_kinds(parser, &lookup->filter);
    default:
        return text_to_integer(parser->rest, 1, LOOKUP_PAGES_MAX, &lookup->page, &parser->error);
    }
}

/* Returns NULL, or the refusal. */
static json_t *parse_filters(const Call *call, Lookup *lookup) {
    static const char *const keys[] = {"player", "near", "since", "kind", "page", NULL};
    Value typed = call->values[0];
    unsigned given = 0;
    for (char *rest = typed.text, *word; (word = text_next_word(&rest));) {
        Parser parser = {call->sim, call->caller, .rest = word};
        const char *name = strsep(&parser.rest, "=");
        int key;
        if (!parser.rest || !*parser.rest || !text_to_choice(name, keys, &key, &parser.error)) {
            return reply_error("usage", "wanted " LOOKUP_FILTERS ", got \"%.80s\"", name);
        }
        if (given >> key & 1) {
            return reply_error("usage", "%s is given twice", keys[key]);
        }
        given |= 1U << key;
        if (!parse_filter(&parser, (FilterKey)key, lookup)) {
            return reply_error(parser.code ? parser.code : "usage", "%s: %s", keys[key],
                               parser.error.message);
        }
    }
    return NULL;
}

static json_t *run_lookup(Call *call) {
    if (call->job) {
        return continue_lookup(call);
    }
    Lookup lookup = {.filter.since = INT64_MIN};
    json_t *refusal = parse_filters(call, &lookup);
    lookup.filter.kinds = lookup.filter.kinds ? lookup.filter.kinds : ~(1U << HISTORY_DATA);
    return refusal ? refusal : start_lookup(call, lookup);
}

static json_t *run_inspect(Call *call) {
    Player *player = call->caller ? account_player(call->caller) : NULL;
    return player ? reply_ok("{s:b}", "inspecting", inspection_toggle(player))
                  : reply_error("usage", "inspect works only in chat; here, type history X Y Z");
}

/* clang-format off */
const Command history_commands[] = {
    {"history", ROLE_MODERATOR, COMMAND_LOOKS, run_history,
     "Show who last changed a block, or its contents", "history 8 5 7",
     {{"X Y Z", &place_argument},
      {"PAGE", &integer_argument, true, .min = 1, .max = HISTORY_PAGES_MAX}},
     .says = ITS_LINES},
    {"lookup", ROLE_MODERATOR, COMMAND_LOOKS, run_lookup,
     "Find changes by player, place, time and kind",
     "lookup player=ada near=8,7,20 since=2h kind=blocks page=1",
     {{"FILTERS", &text_argument, true}},
     .says = ITS_LINES},
    {"inspect", ROLE_MODERATOR, COMMAND_LOOKS, run_inspect,
     "Let your clicks show blocks' history, or stop that", "inspect",
     .says = "[{?inspecting}A click now shows a block's history, and changes nothing. Place a "
             "block to see an empty cell's. /inspect ends this.|Your clicks work again.]"},
    {0},
};
/* clang-format on */
