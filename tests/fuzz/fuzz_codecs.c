/* Chunks, meshes, tables, and the list of assets. What is accepted is then used, and encoded and
 * decoded again. */
#include "base/compress.h"
#include "protocol/voxel/far_geometry.h"
#include "protocol/voxel/mesh_atlas.h"
#include "protocol/voxel/mesh_geometry.h"
#include "protocol/wire/model.h"
#include "server/mesh/mesher.h"
#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/yard.h"

/* Each decodes the bytes and, if they are sound, appends their encoding to `again`. */

static bool decode_chunk(Bytes bytes, Buffer *again) {
    const Content *content = default_content();
    Reader reader = {bytes};
    Chunk *chunk = chunk_create();
    chunk_decode_blocks(chunk, &reader, content->blocks.count);
    chunk_decode_machines(chunk, &reader);
    chunk_decode_drops(chunk, &reader, content->items.count);
    if (!reader.failed) {
        for (int cell = 0; cell < CHUNK_CELLS; cell += 61) {
            assert_true(chunk_get(chunk, cell) < content->blocks.count);
        }
        chunk_set(chunk, 0, 1);
        chunk_machine_at(chunk, YARD_TRIGGER);
        chunk_encode_blocks(chunk, again);
        chunk_encode_machines(chunk, again);
        chunk_encode_drops(chunk, again);
    }
    chunk_release(chunk);
    return !reader.failed;
}

static void draw(const ChunkMesh *mesh, const BlockTable *blocks, bool merged) {
    Geometry geometry = {0};
    geometry_add_section(&geometry, mesh, 0, blocks,
                         (GeometryStyle){.merged = merged, .atlas_rows = 4});
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        const Triangles *triangles = &geometry.layers[layer];
        assert_true(triangles->index_count == 0 ||
                    triangles->indices[triangles->index_count - 1] < triangles->vertex_count);
    }
    geometry_free(&geometry);
}

static bool decode_mesh(Bytes bytes, Buffer *again) {
    Reader reader = {bytes};
    ChunkMesh mesh = {0};
    section_mesh_decode(&mesh.sections[0], &reader, default_content()->blocks.count);
    if (!reader.failed) {
        draw(&mesh, &default_content()->blocks, bytes.size % 2);
        section_mesh_encode(&mesh.sections[0], again);
    }
    chunk_mesh_free(&mesh);
    return !reader.failed;
}

/* As a quad and as a shape, since a server may call it either. */
static void draw_block(const BlockTable *blocks, BlockId id) {
    ChunkMesh mesh = {0};
    ARRAY_PUSH(&mesh.sections[0].quads, (Quad){.block = id});
    ARRAY_PUSH(&mesh.sections[0].shapes, (PlacedShape){.block = id});
    draw(&mesh, blocks, false);
    chunk_mesh_free(&mesh);
}

static bool decode_blocks(Bytes bytes, Buffer *again) {
    BlockTable blocks = {0};
    if (!block_table_decode(bytes, &blocks)) {
        return false;
    }
    ARRAY_EACH (id, &blocks) {
        BlockId other;
        assert_true(block_transformed(&blocks, (BlockId)id, (Transform){3, true}) < blocks.count);
        block_other_half(&blocks, (BlockId)id, &other);
        block_facing(&blocks.items[id]);
        draw_block(&blocks, (BlockId)id);
    }
    block_table_encode(&blocks, again);
    block_table_free(&blocks);
    return true;
}

static bool decode_items(Bytes bytes, Buffer *again) {
    const BlockTable *blocks = &default_content()->blocks;
    ItemTable items = {0};
    bool sound = item_table_decode(bytes, blocks->count, &items);
    if (sound) {
        ARRAY_EACH (id, &items) {
            assert_true(dig_duration(&blocks->items[items.items[id].block], &items.items[id]) >= 0);
        }
        item_table_encode(&items, again);
    }
    item_table_free(&items);
    return sound;
}

static bool decode_atlas(Bytes bytes, Buffer *again) {
    assert_in_range(atlas_row_count(bytes), 0, ATLAS_ROWS_MAX);
    buffer_append(again, bytes.data, bytes.size);
    return atlas_row_count(bytes) > 0;
}

static bool decode_assets(Bytes bytes, Buffer *again) {
    AssetList list = {0};
    bool accepted = asset_list_decode(bytes, &list);
    asset_list_encode(&list, again);
    ARRAY_FREE(&list);
    return accepted;
}

static bool decode_sounds(Bytes bytes, Buffer *again) {
    SoundTable table = {0};
    bool accepted = sound_table_decode(bytes, &table);
    for (size_t block = 0; block <= table.of_block.size; block++) {
        assert_true(sound_of_block(&table, block, SOUND_FLOW).variants <= SOUND_VARIANTS_MAX);
    }
    sound_table_encode(&table, again);
    sound_table_free(&table);
    return accepted;
}

static bool decode_model(Bytes bytes, Buffer *again) {
    CreatureModel model = {0};
    bool accepted = model_decode(bytes, &model);
    for (int i = 0; accepted && i < model.box_count; i++) {
        const ModelBox *box = &model.boxes[i];
        size_t skin = model.variants[i % model.variant_count].skins[box->textures[i % FACE_COUNT]];
        assert_true(box->part < model.part_count && skin < model.skins.size / SKIN_BYTES);
    }
    if (accepted) {
        model_encode(&model, again);
    }
    buffer_free(&model.skins);
    return accepted;
}

static bool decode_names(Bytes bytes, Buffer *again) {
    DisplayNames names = {0};
    bool accepted = display_names_decode(bytes, &names);
    for (size_t i = 0; accepted && i < names.count; i++) {
        const DisplayName *it = &names.items[i];
        assert_true(text_is_printable(it->text, strlen(it->text)));
        assert_true(strchr(it->name, '[') || display_names_find(&names, it->kind, it->name));
    }
    display_names_encode(&names, again);
    ARRAY_FREE(&names);
    return accepted;
}

/* Its asset's name, and then its frame. */
static bool decode_picture(Bytes bytes, Buffer *again) {
    Reader reader = {bytes};
    char *name = read_text(&reader, ASSET_NAME_MAX);
    PictureName picture;
    bool accepted = picture_name_read(name, &picture);
    if (accepted) {
        assert_true(picture.edge <= PICTURE_EDGE_MAX && picture.tile >= 0 &&
                    picture.tile < TILES_MAX);
        uint8_t *pixels = memory_zeroed((size_t)picture.edge * (size_t)picture.edge, 4);
        accepted = picture_decode(reader.rest, picture.edge, pixels);
        free(pixels);
    }
    buffer_append(again, bytes.data, bytes.size);
    free(name);
    return accepted;
}

/* As many samples as there are bytes for, spread over a tile. */
static bool decode_far(Bytes bytes, Buffer *again) {
    static FarTile tile;
    const BlockTable *blocks = &default_content()->blocks;
    size_t count = MIN_OF(bytes.size / FAR_SAMPLE_BYTES, FAR_SAMPLES);
    if (!count || !far_samples_decode(bytes.data, count, blocks->count, tile.samples)) {
        return false;
    }
    far_samples_encode(tile.samples, count, buffer_extend(again, count * FAR_SAMPLE_BYTES));
    assert_memory_equal(again->data, bytes.data, again->size);
    for (size_t at = count; at < FAR_SAMPLES; at++) {
        tile.samples[at] = tile.samples[at % count];
    }
    Geometry geometry = {0};
    geometry_add_far_quarter(&geometry, &tile, HORIZON_LEVEL_MAX, (int)(count % FAR_QUARTERS),
                             blocks, (GeometryStyle){.atlas_rows = 4});
    geometry_free(&geometry);
    return true;
}

enum {
    KIND_CHUNK,
    KIND_MESH,
    KIND_BLOCKS,
    KIND_ITEMS,
    KIND_ATLAS,
    KIND_ASSETS,
    KIND_SOUNDS,
    KIND_MODEL,
    KIND_NAMES,
    KIND_PICTURE,
    KIND_FAR,
    KIND_COUNT
};

bool fuzz_one(Bytes input) {
    static bool (*const decoders[KIND_COUNT])(Bytes, Buffer *) = {
        decode_chunk,  decode_mesh,  decode_blocks, decode_items,   decode_atlas, decode_assets,
        decode_sounds, decode_model, decode_names,  decode_picture, decode_far};
    Reader reader = {input};
    uint64_t kind = read_number(&reader, 1) % KIND_COUNT;
    Buffer once = {0}, twice = {0};
    bool accepted = decoders[kind](reader.rest, &once);
    assert_true(!accepted || decoders[kind](buffer_bytes(&once), &twice));
    buffer_free(&once);
    buffer_free(&twice);
    return accepted;
}

static void add_and_clear(Seeds *seeds, int kind, Buffer *bytes) {
    seeds_add(seeds, kind, buffer_bytes(bytes));
    buffer_free(bytes);
}

static void add_yard(Seeds *seeds) {
    Rig *rig = yard_start();
    const Actor *ada = rig_join(rig, "ada");
    const Chunk *chunks[NEIGHBOURHOOD];
    Buffer bytes = {0};
    for (int i = 0; i < NEIGHBOURHOOD; i++) {
        chunks[i] = replica_chunk(&ada->client->replica, chunk_neighbour((ChunkPos){0, 0}, i));
        chunk_encode_blocks(chunks[i], &bytes);
        chunk_encode_machines(chunks[i], &bytes);
        chunk_encode_drops(chunks[i], &bytes);
        add_and_clear(seeds, KIND_CHUNK, &bytes);
    }
    Mesher *mesher = mesher_create(&default_content()->blocks);
    section_mesh_encode(&mesher_build(mesher, chunks)->sections[0], &bytes);
    add_and_clear(seeds, KIND_MESH, &bytes);
    mesher_destroy(mesher);
    const FarSample shore[] = {{block_id("sand"), block_id("water"), 60, 63, 61},
                               {block_id("grass"), block_id("leaves"), 64, 90, 80},
                               {0}};
    far_samples_encode(shore, COUNT_OF(shore),
                       buffer_extend(&bytes, COUNT_OF(shore) * FAR_SAMPLE_BYTES));
    add_and_clear(seeds, KIND_FAR, &bytes);
    rig_finish(rig);
}

/* Small tables, each of entry 0 and a few others. */
void fuzz_seeds(Seeds *seeds) {
    const Content *content = default_content();
    Buffer bytes = {0};
    add_yard(seeds);
    for (size_t id = 1; id + 1 < content->blocks.count; id += 23) {
        const Block *all = content->blocks.items;
        block_table_encode(&(BlockTable){(Block[]){all[0], all[id], all[id + 1]}, 3}, &bytes);
        add_and_clear(seeds, KIND_BLOCKS, &bytes);
    }
    const Item *all = content->items.items;
    item_table_encode(&(ItemTable){(Item[]){all[0], all[1], all[content->items.count - 1]}, 3},
                      &bytes);
    add_and_clear(seeds, KIND_ITEMS, &bytes);
    seeds_add(seeds, KIND_ATLAS, (Bytes){content->atlas_png.data, 64});
    const Assets *assets = &content->assets;
    const AssetFile *sounds = map_get(&assets->files, assets->list.items[0].hash);
    seeds_add(seeds, KIND_ASSETS, buffer_bytes(&assets->list_file->bytes));
    seeds_add(seeds, KIND_SOUNDS, buffer_bytes(&sounds->bytes));
    const AssetFile *model =
        map_get(&assets->files, assets->list.items[assets->list.count - 1].hash);
    Compressor compressor = {0};
    Bytes expanded;
    assert_true(expand_bytes(&compressor, buffer_bytes(&model->bytes), MODEL_BYTES_MAX, &expanded));
    seeds_add(seeds, KIND_MODEL, expanded);
    display_names_encode(&(DisplayNames){content->names.sources.items, 4}, &bytes);
    add_and_clear(seeds, KIND_NAMES, &bytes);
    Bytes frame = compress_bytes(&compressor, (Bytes){(uint8_t *)content->tiles.items[1].pixels,
                                                      sizeof(Colour) * TILE_PIXELS});
    buffer_text(&bytes, PICTURE_FOLDER "16/1");
    buffer_append(&bytes, frame.data, frame.size);
    add_and_clear(seeds, KIND_PICTURE, &bytes);
    compressor_free(&compressor);
}
