/* Messages to the client library, after which it is asked what a game would ask. */
#include "server/stream/effects.h"
#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/script.h"
#include "tests/fuzz/yard.h"
#include "tests/unit/play/handling.h"

/* Without this the client is lent the default tables, which saves decoding them each time. */
enum { OWN_WELCOME = 1 };

static void look_at_chunk(const HamletClient *client, int32_t x, int32_t z) {
    uint32_t areas[LAYER_COUNT];
    HamletPile piles[4];
    hamlet_mesh_areas(client, x, z, areas);
    hamlet_signs(client, x, z, &(HamletSign){0}, 1);
    hamlet_working(client, x, z, &(HamletWork){0}, 1);
    int32_t count = hamlet_piles(client, x, z, piles, COUNT_OF(piles));
    for (int32_t i = 0; i < MIN_OF(count, (int32_t)COUNT_OF(piles)); i++) {
        assert_non_null(hamlet_item_name(client, piles[i].stack.item));
    }
}

static void act(HamletClient *client) {
    HamletAim aim = {.pitch = -40};
    HamletMachine machine;
    int32_t yields;
    hamlet_step(client, HAMLET_FORWARD | HAMLET_JUMP, 10, 0);
    HamletTarget target = {.pitch = -40};
    hamlet_target_along(client, &target);
    HamletCreature creature;
    if (hamlet_creatures(client, &creature, 1)) {
        assert_true(hamlet_creature_kind(client, creature.kind, &(HamletCreatureKind){0}));
        target.id = creature.id;
        hamlet_target_at(client, &target);
        hamlet_attack(client, &target);
    }
    hamlet_arrows(client, &(HamletArrow){0}, 1);
    if (hamlet_aim_along(client, &aim)) {
        int32_t block = hamlet_block(client, aim.x, aim.y, aim.z);
        hamlet_machine(client, aim.x, aim.y, aim.z, &machine);
        hamlet_dig_ticks(client, block, hamlet_block_item(client, block), &yields);
        hamlet_dig(client, &aim);
        hamlet_aim_at(client, &aim, true);
        hamlet_place(client, &aim, block);
    }
}

static void read_text_of(const HamletText *text) {
    int32_t end = 0;
    for (const HamletSpan *span = text->spans; span < text->spans + text->span_count; span++) {
        assert_true(span->start == end && span->size > 0);
        assert_true(
            rich_text_allows((Bytes){(const uint8_t *)text->text + end, (size_t)span->size}, true));
        end += span->size;
    }
    assert_int_equal(end, strlen(text->text));
}

static void read_panel(const HamletClient *client, const HamletPanel *panel) {
    HamletWidget widget;
    HamletText line;
    read_text_of(&panel->title);
    for (int32_t i = 0; i < panel->widget_count; i++) {
        assert_true(hamlet_widget(client, panel->id, i, &widget));
        assert_true(widget.item == ITEM_NONE || hamlet_item_name(client, widget.item));
        assert_true(widget.kind != HAMLET_CHOICE || widget.value < widget.line_count);
        read_text_of(&widget.text);
        for (int32_t at = 0; hamlet_widget_line(client, panel->id, i, at, &line); at++) {
            read_text_of(&line);
        }
    }
}

static void look_at_screens(HamletClient *client) {
    HamletPanel panel;
    HamletTitle title;
    for (int32_t i = 0; hamlet_hud(client, i, &panel); i++) {
        read_panel(client, &panel);
    }
    hamlet_title(client, &title);
    read_text_of(&title.text);
    read_text_of(&title.subtitle);
    if (hamlet_form(client, &panel)) {
        read_panel(client, &panel);
        hamlet_submit(client, panel.serial, 0, (HamletValue[HAMLET_WIDGETS_MAX]){{"x"}},
                      HAMLET_WIDGETS_MAX);
        hamlet_close_form(client);
    }
}

static void look_around(HamletClient *client) {
    look_at_screens(client);
    for (HamletEvent event; hamlet_next_event(client, &event);) {
        assert_true(text_is_printable(event.text, strlen(event.text)));
        HamletText text;
        hamlet_event_text(client, &text);
        read_text_of(&text);
        if (event.type == HAMLET_BLOCKS_CHANGED || event.type == HAMLET_MESH_CHANGED) {
            look_at_chunk(client, event.x, event.z);
        } else if (event.type == HAMLET_FAR_CHANGED) {
            HamletGeometry *geometry = hamlet_geometry_create();
            hamlet_expand_far(client, event.y, event.x, event.z, 1, 0, geometry);
            hamlet_geometry_free(geometry);
        }
    }
    HamletStack stack;
    for (int32_t slot = 0; hamlet_slot(client, slot, &stack); slot++) {
        assert_true(stack.item == ITEM_NONE || hamlet_item_name(client, stack.item));
    }
    hamlet_block_changes(client, &(HamletBlockChange){0}, 1);
    hamlet_fetch(client, "");
    for (HamletEffect effect; hamlet_next_effect(client, &effect);) {
        hamlet_named_sound(client, effect.name, &(HamletSound){0});
        assert_in_range(effect.count, 0, HAMLET_PARTICLES_MAX);
        assert_true(effect.kind == HAMLET_EFFECT_SOUND ||
                    effect.tile < hamlet_atlas_rows(client) * HAMLET_ATLAS_COLUMNS);
    }
    hamlet_status(client, &(HamletStatus){0});
    hamlet_window(client, &(HamletWindow){0});
    hamlet_trader(client, &(HamletTrader){0});
    hamlet_motion(client, &(HamletMotion){0});
    hamlet_entities(client, &(HamletEntity){0}, 1);
}

bool fuzz_one(Bytes input) {
    Reader script = {input};
    bool lending = !(read_number(&script, 1) & OWN_WELCOME), accepted = true;
    HamletClient *client = client_create(default_platform, "ada");
    if (lending) {
        client->replica.blocks = default_content()->blocks;
        client->replica.items = default_content()->items;
        client->link.inbox.phase = CLIENT_PLAYING;
    }
    for (Step step = {0}; script_next(&script, &step);) {
        Error error = {""};
        if (accepted &&
            !inbox_receive(&client->link.inbox, step.channel, buffer_bytes(&step.packet), &error)) {
            link_fail(&client->link, "bad_message", error.message);
            accepted = explained(false, &error);
        }
        if (step.ticks) {
            act(client);
        }
    }
    look_around(client);
    if (lending) {
        client->replica.blocks = (BlockTable){0};
        client->replica.items = (ItemTable){0};
    }
    hamlet_close(client);
    return accepted;
}

static Buffer recorded;

static bool record(void *client, const Message *message, Error *error) {
    if (message->type != MESSAGE_WELCOME) {
        script_add(&recorded, *message, message->type == MESSAGE_SYNCED);
    }
    return client_receive(client, message, error);
}

/* What a real server says to a player who looks round the yard and works in it. */
static void add_visit(Seeds *seeds, int mesh_radius) {
    Rig *rig = yard_start();
    Actor *ada = rig_connect(rig, "ada", "ada");
    ada->client->link.inbox.receive = record;
    assert_string_equal(actor_await(ada, HAMLET_JOIN_REQUEST), "");
    actor_view(ada, 1, mesh_radius);
    Actor *bob = rig_join(rig, "bob");
    actor_await(bob, hamlet_say(bob->client, "good day"));
    HamletAim aim = {XYZ(YARD_TRIGGER), HAMLET_ANY_FACE};
    hamlet_aim_at(ada->client, &aim, false);
    actor_await(ada, hamlet_use(ada->client, &aim));
    actor_await(ada, hamlet_move(ada->client, 1, -1, 2));
    actor_await(ada, hamlet_ask(ada->client, "recipe", "hammer"));
    actor_dig(ada, YARD_TRIGGER);
    rig_do(rig, "summon sheep 3 4 7 2");
    actor_give(ada, "bow", 1);
    actor_await(ada, hamlet_shoot(ada->client, 0, 0, HAMLET_DRAW_MS_MIN));
    effects_play(rig->sim, NULL, &(SoundMessage){"bow", .volume = 100, .pitch = 100});
    effects_burst(rig->sim, NULL, &(ParticlesMessage){.count = 9, .tile = -1, .ms = 99, .size = 9});
    rig_ticks(rig, 2);
    actor_leave(bob);
    actor_sync(ada);
    actor_view(ada, 1, 0);
    rig_finish(rig);
    seeds_add(seeds, 0, buffer_bytes(&recorded));
    buffer_free(&recorded);
}

static void add_screens(Seeds *seeds, const char *command) {
    Rig *rig = yard_start();
    Actor *ada = rig_join(rig, "ada");
    ada->client->link.inbox.receive = record;
    actor_await(ada, hamlet_say(ada->client, command));
    rig_ticks(rig, 1);
    assert_true(hamlet_form(ada->client, &(HamletPanel){0}));
    rig_finish(rig);
    seeds_add(seeds, 0, buffer_bytes(&recorded));
    buffer_free(&recorded);
}

/* Trades, a sign, a machine at work, another's armour and the border. */
static void add_market(Seeds *seeds) {
    Rig *rig = yard_start();
    Actor *ada = rig_connect(rig, "ada", "ada");
    ada->client->link.inbox.receive = record;
    assert_done(actor_await(ada, HAMLET_JOIN_REQUEST));
    actor_view(ada, 1, 0);
    Actor *bob = rig_join(rig, "bob");
    actor_give(bob, "iron_helmet", 1);
    actor_await(bob, hamlet_wear(bob->client, actor_slot_with(bob, "iron_helmet")));
    rig_do(rig, "border set 0 0 99");
    rig_do(rig, "setblock 1 4 2 sign");
    rig_do(rig, "sign 1 4 2 Mill");
    assert_done(actor_use(ada, YARD_TRIGGER));
    assert_done(actor_put(ada, "coal", 2));
    rig_do(rig, "summon villager 0.5 4 4.5 1 farmer");
    rig_ticks(rig, 25);
    HamletCreature farmer;
    assert_int_equal(hamlet_creatures(ada->client, &farmer, 1), 1);
    HamletTarget target = {.id = farmer.id};
    assert_true(hamlet_target_at(ada->client, &target));
    assert_done(actor_await(ada, hamlet_interact(ada->client, &target, "")));
    rig_finish(rig);
    seeds_add(seeds, 0, buffer_bytes(&recorded));
    buffer_free(&recorded);
}

static void add_welcome(Seeds *seeds) {
    Block blocks[] = {default_content()->blocks.items[BLOCK_AIR]};
    Item items[] = {default_content()->items.items[ITEM_NONE]};
    Buffer raw[2] = {0}, script = {0};
    Compressor compressors[2] = {0};
    block_table_encode(&(BlockTable){blocks, 1}, &raw[0]);
    item_table_encode(&(ItemTable){items, 1}, &raw[1]);
    Message welcome = {MESSAGE_WELCOME,
                       .welcome = {1, 2, (int64_t)raw[0].size, (int64_t)raw[1].size, "ada",
                                   compress_bytes(&compressors[0], buffer_bytes(&raw[0])),
                                   compress_bytes(&compressors[1], buffer_bytes(&raw[1]))}};
    script_add(&script, welcome, 1);
    seeds_add(seeds, OWN_WELCOME, buffer_bytes(&script));
    script.size = raw[0].size = 0;
    message_encode(&welcome, &raw[0]);
    script_add_raw(&script, CHANNEL_WORLD, buffer_bytes(&raw[0]));
    seeds_add(seeds, OWN_WELCOME, buffer_bytes(&script));
    for (int i = 0; i < 2; i++) {
        buffer_free(&raw[i]);
        compressor_free(&compressors[i]);
    }
    buffer_free(&script);
}

void fuzz_seeds(Seeds *seeds) {
    add_visit(seeds, 0);
    add_visit(seeds, 1);
    add_screens(seeds, "/form");
    add_screens(seeds, "/menu");
    add_market(seeds);
    add_welcome(seeds);
}
