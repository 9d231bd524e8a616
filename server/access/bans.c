#include "server/access/bans.h"

#include "server/sim/key_values.h"

extern const Feature bans_feature;

static BanList *bans_of(const Sim *sim) {
    return sim_state(sim, &bans_feature);
}

const BanList *bans_all(const Sim *sim) {
    return bans_of(sim);
}

bool ban_parse_target(const char *text, Ban *ban, Error *error) {
    ban->range = (IpRange){0};
    if (!player_name_is_valid(text) && !ip_range_parse(text, &ban->range)) {
        return FAIL(
            error,
            "wanted a name, an IPv4 address, or a range from /8 to /32; or an IPv6 address, "
            "or a range from /16 to /128; got \"%.80s\"",
            text);
    }
    /* A ban is stored under its target. IPv6 has many spellings, so it is given the usual one. */
    text_print(ban->target, sizeof ban->target, "%s",
               strchr(text, ':') ? ip_range_text(ban->range).text : text);
    text_make_lower(ban->target);
    return true;
}

bool ban_covers(const Ban *ban, const char *name, IpAddress address) {
    return ban->range.bits ? ip_range_contains(ban->range, address)
                           : text_same_ignoring_case(ban->target, name);
}

bool ban_is_in_force(const Sim *sim, const Ban *ban) {
    return ban->until == 0 || sim->now < ban->until;
}

Verdict ban_verdict(const Ban *ban) {
    return verdict_refusal("banned", "you are banned%s%s%s%s", ban->until ? " until " : "",
                           ban->until ? time_text(ban->until).text : "", ban->reason[0] ? ": " : "",
                           ban->reason);
}

const Ban *bans_find(const Sim *sim, const char *name, IpAddress address) {
    ARRAY_EACH (i, bans_of(sim)) {
        const Ban *ban = &bans_of(sim)->items[i];
        if (ban_is_in_force(sim, ban) && ban_covers(ban, name, address)) {
            return ban;
        }
    }
    return NULL;
}

static void remove_at(Sim *sim, size_t index) {
    kv_write(sim, "ban", bans_of(sim)->items[index].target, NULL);
    ARRAY_SWAP_REMOVE(bans_of(sim), index);
}

bool bans_remove(Sim *sim, const char *target) {
    ARRAY_EACH (i, bans_of(sim)) {
        if (strcmp(bans_of(sim)->items[i].target, target) == 0) {
            bool in_force = ban_is_in_force(sim, &bans_of(sim)->items[i]);
            remove_at(sim, i);
            return in_force;
        }
    }
    return false;
}

/* Only when their room is needed: a clock that is ahead for a while must not end any for good. */
static void forget_ended(Sim *sim) {
    for (size_t i = bans_of(sim)->count; i-- > 0 && bans_of(sim)->count >= BANS_MAX;) {
        if (!ban_is_in_force(sim, &bans_of(sim)->items[i])) {
            remove_at(sim, i);
        }
    }
}

bool bans_add(Sim *sim, const Ban *ban) {
    bans_remove(sim, ban->target);
    forget_ended(sim);
    if (bans_of(sim)->count >= BANS_MAX) {
        return false;
    }
    ARRAY_PUSH(bans_of(sim), *ban);
    kv_write(sim, "ban", ban->target,
             memory_checked(json_pack("{s:I,s:s,s:s}", "until", (json_int_t)ban->until, "by",
                                      ban->by, "reason", ban->reason)));
    return true;
}

static bool load(Sim *sim, const char *target, json_t *value) {
    Ban ban = {""};
    Error unused;
    json_int_t until;
    const char *by, *reason;
    if (!ban_parse_target(target, &ban, &unused) ||
        json_unpack(value, "{s:I,s:s,s:s}", "until", &until, "by", &by, "reason", &reason) != 0) {
        return false;
    }
    ban.until = until;
    text_print(ban.by, sizeof ban.by, "%s", by);
    text_print(ban.reason, sizeof ban.reason, "%s", reason);
    ARRAY_PUSH(bans_of(sim), ban);
    return true;
}

/* Whatever the terms of a damaged one were, it lasts. */
static void start(Sim *sim, Database *database) {
    (void)database;
    kv_hand_over(sim, "ban", load);
    const char *target;
    json_t *mark;
    json_object_foreach(kv_kind(sim, "ban"), target, mark) {
        Ban ban = {.reason = "the record of this ban is damaged, so its end is not known"};
        Error unused;
        if (ban_parse_target(target, &ban, &unused)) {
            ARRAY_PUSH(bans_of(sim), ban);
        }
    }
}

static void free_state(void *state) {
    ARRAY_FREE((BanList *)state);
}

const Feature bans_feature = {sizeof(BanList), start, .free = free_state};
