/* Assets on their way from the server to the library's user. */
#include "tests/unit/play/rig.h"

static const Assets *assets_of(const Rig *rig) {
    return &rig->sim->content->assets;
}

static void send_fetch(Actor *actor, uint64_t hash, size_t size) {
    Buffer bytes = {0};
    buffer_number(&bytes, hash, size);
    outbox_send(&actor->client->link.outbox,
                &(Message){MESSAGE_FETCH, .asset = {buffer_bytes(&bytes)}});
    buffer_free(&bytes);
    rig_settle(actor->rig);
}

TEST(only_what_is_asked_for_comes_and_at_a_bounded_rate) {
    Rig *rig = rig_start(FLAT, NULL);
    Actor *ada = rig_join(rig, "ada");
    HamletAsset asset;
    assert_false(hamlet_asset(ada->client, 0, &asset));
    while (hamlet_fetch(ada->client, "sounds/door_")) {
        rig_settle(rig);
    }
    int held = 0;
    for (int32_t i = 0; hamlet_asset(ada->client, i, &asset); i++) {
        held += asset.bytes != NULL;
    }
    assert_int_equal(held, 2);

    int64_t before = ada->client->link.bytes_received;
    int ticks = 0;
    for (; hamlet_fetch(ada->client, "sounds/"); ticks++) {
        assert_true(ada->client->link.bytes_received - before <= (64 << 10) + ticks * (14 << 10));
        rig_ticks(rig, 1);
    }
    assert_in_range(ticks, 15, 24);
    for (int32_t i = 1; i < (int32_t)assets_of(rig)->list.count; i++) {
        assert_true(hamlet_asset(ada->client, i, &asset));
        const Source *file = sources_find(default_sources(), asset.name);
        assert_true(
            file ? bytes_same((Bytes){asset.bytes, (size_t)asset.size}, buffer_bytes(&file->text))
                 : !asset.bytes);
    }
    rig_finish(rig);
}

TEST(the_near_land_comes_first) {
    Rig *rig = rig_start("--seed 7 --spawn-radius 0", NULL);
    Actor *ada = rig_connect(rig, "ada", "ada");
    assert_string_equal(actor_await(ada, HAMLET_JOIN_REQUEST), "");
    ada->room = 4096;
    hamlet_set_view(ada->client, 2, 2);
    while (!ada->session->view.extent.radii[FORM_MESH]) {
        rig_exchange(rig);
    }
    while (hamlet_fetch(ada->client, "none")) {
        bool has_bytes = false;
        size_t cursor = 0;
        for (const Download *it; (it = map_next(&ada->client->assets.downloads, &cursor));) {
            has_bytes |= it->bytes.size > 0;
        }
        assert_true(!has_bytes || ada->client->replica.meshes.count == 25);
        rig_exchange(rig);
    }
    assert_int_equal(ada->client->replica.meshes.count, 25);
    rig_finish(rig);
}

TEST(asking_twice_or_for_what_is_not_there_ends_the_connection) {
    Rig *rig = rig_start(FLAT, NULL);
    uint64_t hash = assets_of(rig)->list_file->hash;
    Actor *ada = rig_join(rig, "ada"), *bob = rig_join(rig, "bob"), *cy = rig_join(rig, "cy");
    assert_int_equal(hamlet_fetch(ada->client, ""), 1);
    send_fetch(ada, hash, CONTENT_HASH_BYTES);
    assert_contains(hamlet_error_text(ada->client), "asked for once");
    send_fetch(bob, hash + 1, CONTENT_HASH_BYTES);
    assert_contains(hamlet_error_text(bob->client), "no asset has that hash");
    send_fetch(cy, hash, 5);
    assert_string_equal(hamlet_error(cy->client), "bad_message");
    assert_int_equal(hamlet_fetch(cy->client, ""), 0);
    rig_finish(rig);
}

static bool serve(HamletClient *client, uint64_t hash, Bytes data) {
    Buffer name = {0};
    Error unused;
    buffer_number(&name, hash, CONTENT_HASH_BYTES);
    bool taken = client_receive(
        client, &(Message){MESSAGE_ASSET, .asset = {buffer_bytes(&name), data}}, &unused);
    buffer_free(&name);
    return taken;
}

TEST(the_library_trusts_neither_the_list_nor_the_bytes) {
    Bytes noise = bytes_of_text("not a sound"), text = bytes_of_text("hello");
    AssetEntry entries[] = {{"sounds/a.ogg", content_hash(noise), noise.size},
                            {"huge", 1, ASSET_BYTES_MAX + 1},
                            {"text", content_hash(text), text.size},
                            {"twin", content_hash(text), text.size},
                            {"longer", content_hash(text), 500},
                            {SOUND_TABLE_NAME, content_hash(noise), noise.size},
                            {"forged", 2, text.size}};
    Buffer list = {0};
    asset_list_encode(&(AssetList){entries, COUNT_OF(entries)}, &list);
    HamletClient *client = client_create(default_platform, "ada");
    client->link.inbox.phase = CLIENT_PLAYING;
    client->assets.list_entry = (AssetEntry){"", content_hash(buffer_bytes(&list)), list.size};

    assert_false(serve(client, client->assets.list_entry.hash, buffer_bytes(&list)));
    assert_int_equal(hamlet_fetch(client, NULL), 1);
    assert_true(serve(client, client->assets.list_entry.hash, buffer_bytes(&list)));
    assert_int_equal(hamlet_fetch(client, NULL), 6);
    assert_false(serve(client, 1, text));
    assert_false(serve(client, 2, noise));
    assert_false(serve(client, 2, text));
    assert_true(serve(client, content_hash(noise), noise) &&
                serve(client, content_hash(text), text));
    assert_false(serve(client, content_hash(text), text));
    assert_int_equal(hamlet_fetch(client, NULL), 1);
    for (int32_t i = 0; i < (int32_t)COUNT_OF(entries); i++) {
        HamletAsset asset;
        assert_true(hamlet_asset(client, i, &asset));
        assert_int_equal(asset.bytes != NULL, i == 2 || i == 3 || i == 5);
    }
    assert_false(hamlet_block_sound(client, 1, HAMLET_SOUND_STEP, &(HamletSound){0}));
    hamlet_close(client);
    buffer_free(&list);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_what_is_asked_for_comes_and_at_a_bounded_rate),
        cmocka_unit_test(the_near_land_comes_first),
        cmocka_unit_test(asking_twice_or_for_what_is_not_there_ends_the_connection),
        cmocka_unit_test(the_library_trusts_neither_the_list_nor_the_bytes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
