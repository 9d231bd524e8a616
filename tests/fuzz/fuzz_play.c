/* What hamlet-play reads: the guide's JSON, and a link. */
#include "client/play/kept/invitation.h"
#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/guide.h"
#include "tests/fuzz/odd_json.h"
#include "tests/fuzz/yard.h"

enum { KIND_RECIPE, KIND_MACHINE, KIND_LINK, KIND_COUNT };

static Actor *ada;

static bool try_link(Bytes bytes) {
    char *text = text_copy_part(bytes.size ? (const char *)bytes.data : "", bytes.size);
    Invitation link, again;
    Error error = {""};
    bool accepted = explained(invitation_parse(text, &link, &error), &error);
    assert_true(text_is_printable(link.name, strlen(link.name)) &&
                text_is_printable(link.claim, strlen(link.claim)));
    if (accepted) {
        ASSERT_OK(invitation_parse(link.address, &again, &error), &error);
        assert_string_equal(again.address, link.address);
    }
    free(text);
    return accepted;
}

bool fuzz_one(Bytes input) {
    Reader reader = {input};
    uint64_t kind = read_number(&reader, 1) % KIND_COUNT;
    return kind == KIND_LINK ? try_link(reader.rest)
                             : guide_try(ada->client, reader.rest, kind == KIND_MACHINE);
}

static void add_answer(Seeds *seeds, int kind, const char *topic, const char *name) {
    int64_t request = hamlet_ask(ada->client, topic, name);
    assert_string_equal(actor_await(ada, request), "");
    Buffer seed = {0};
    buffer_number(&seed, 0, ODD_JSON_PADDING);
    buffer_append_text(&seed, hamlet_answer(ada->client, request));
    seeds_add(seeds, kind, buffer_bytes(&seed));
    buffer_free(&seed);
}

static void finish(void) {
    rig_finish(ada->rig);
}

void fuzz_seeds(Seeds *seeds) {
    ada = rig_join(yard_start(), "ada");
    assert_int_equal(atexit(finish), 0);
    add_answer(seeds, KIND_RECIPE, "recipe", "planks");
    add_answer(seeds, KIND_MACHINE, "machine", "coke_oven");
    add_answer(seeds, KIND_MACHINE, "machine", "alloy_kiln");
    seeds_add(seeds, KIND_LINK, bytes_of_text("http://a.example:8/?name=a%64a#claim=g7y4-fjxh"));
}
