/* Loads an input, and then poses, draws, repairs and exports it, to reach as much code as we can.
 */
#include "anim/motion.h"
#include "core/hash.h"
#include "doctor/doctor.h"
#include "embedded/zoetrope_embedded.h"
#include "formats/fbx_binds.h"
#include "formats/io/path.h"
#include "formats/pack/pack.h"
#include "scene/renderer.h"
#include "tests/support/check.h"
#include "tests/support/samples.h"

static void play(const zoe_model *model, zoe_arena *arena)
{
    zoe_actor actor;
    zoe_error error = {0};
    zoe_renderer *renderer = zoe_renderer_create(&zoe_heap, NULL, zoe_simd_best());
    const zoe_picture picture = zoe_picture_create(arena, 24, 16);
    require(renderer && picture.pixels && zoe_actor_create(&actor, model, arena));
    for (uint32_t step = 0; step < 3; step++) {
        const uint32_t clip =
            step && model->clip_count ? (step - 1) * (model->clip_count - 1) : ZOE_REST;
        const float seconds = zoe_clip_seconds(model, clip);
        const zoe_layer layers[] = {{clip, 0.3f * seconds, 1}, {clip, seconds, 0.5f, step == 2}};
        zoe_actor_pose(&actor, &(zoe_mix){.layer_count = 2, .layers = layers}, zoe_simd_best());
        for (uint32_t node = 0; node < model->node_count; node++)
            zoe_actor_locator(&actor, node);
        const float distance = zoe_camera_fit(actor.bounds, 0.3f, 1, 1.5f);
        const zoe_scene scene = {.camera = zoe_camera_orbit(zoe_box_centre(actor.bounds), distance,
                                                            (float)step, 0.3f, 1),
                                 .actor_count = 1,
                                 .actors = &actor};
        zoe_render(renderer, &scene, &picture, &error);
    }
    zoe_renderer_destroy(renderer);
}

/* Small machines open a pack of version 2 with a player of their own. */
static void play_embedded(zoe_bytes pack, zoe_arena *arena)
{
    enum { WIDTH = 24, HEIGHT = 16, MOST_BYTES = 1 << 20 };
    static const zoe_embedded_technique *const techniques[] = {
        &zoe_embedded_sprite, &zoe_embedded_rigid, &zoe_embedded_vertex, &zoe_embedded_morph,
        &zoe_embedded_skinned};
    zoe_embedded_model model;
    size_t tried = 0;
    while (zoe_embedded_open(&model, pack.data, pack.size, techniques[tried]))
        if (++tried == ZOE_COUNT(techniques))
            return;
    zoe_embedded_actor actor = zoe_embedded_actor_of(&model);
    zoe_embedded_scene scene = zoe_embedded_scene_of(&actor, 1, WIDTH, HEIGHT);
    for (scene.flags = 0; scene.flags < 3; scene.flags++) {
        uint16_t pixels[WIDTH * HEIGHT];
        const size_t size = zoe_embedded_memory_needed(&scene);
        void *block = size <= MOST_BYTES ? zoe_arena_take(arena, size, 1) : NULL;
        if (block && !zoe_embedded_prepare(&scene, block, size))
            zoe_embedded_draw(block, pixels, WIDTH * sizeof *pixels, 0, HEIGHT);
        zoe_embedded_play(&actor, model.clip_count - 1, 500);
        zoe_embedded_advance(&actor, 300);
    }
}

static void examine(const zoe_load *load)
{
    zoe_draft draft = zoe_draft_create(&zoe_heap);
    zoe_diagnosis diagnosis;
    zoe_error error = {0};
    if (zoe_load_draft(load, &draft, &error) &&
        zoe_doctor_examine(&draft, &draft.arena, &diagnosis, &error))
        zoe_doctor_repair(&draft, &diagnosis, &error);
    zoe_draft_destroy(&draft);
}

static uint64_t size_of(const zoe_model *model)
{
    uint64_t size =
        (uint64_t)zoe_model_vertex_count(model) * (1 + model->frame_count + model->weight_count);
    for (uint32_t i = 0; i < model->image_count; i++)
        size += model->images[i].width * model->images[i].height;
    return size + zoe_model_triangle_count(model);
}

/* Exporting is the slowest step, so an input gets only one of the formats, chosen by `hash`. Few
 * get MD2, because painting its skin is slowest. */
static const char *export_name(zoe_technique technique, uint64_t hash)
{
    if (hash % 4 == 0)
        return "a.zoe";
    if (technique == ZOE_VERTEX && hash % 2)
        return hash % 256 == 1 ? "a.md2" : "a.md3";
    return technique == ZOE_SPRITE ? "a.json" : "a.glb";
}

static void try_export(const zoe_model *model, uint64_t hash, zoe_arena *arena)
{
    zoe_error error = {0};
    const zoe_save_options options = {.doom_frames = hash % 2};
    zoe_files files = {arena};
    if (zoe_save_to_files(model, export_name(model->technique, hash), &options, &files, &error) &&
        zoe_bytes_start_with(files.items->bytes, ZOE_PACK_MAGIC) && !model->fixed_pack)
        require_ok(zoe_pack_open(files.items->bytes.data, files.items->bytes.size, arena, &error),
                   error);
}

/* The rest of an FBX is Assimp's to read, in another process. */
static bool exercise_fbx(sandbox *box, zoe_bytes bytes)
{
    zoe_fbx_binds binds;
    require(zoe_fbx_read_binds(&(zoe_source){.bytes = bytes, .scratch = &box->arena}, &binds));
    return zoe_fbx_find_bind(&binds, "Body", "hips") || binds.clusters.count > 0;
}

static bool exercise_route(sandbox *box, route way, zoe_bytes bytes)
{
    if (zoe_path_is(way.model, ".fbx"))
        return exercise_fbx(box, bytes);
    zoe_load load = {sandbox_path(box, way.model), .options = {.cell_width = 2, .cell_height = 2}};
    if (way.part)
        sandbox_put(box, way.part, bytes);
    else
        load.bytes = bytes;

    zoe_error error = {0};
    zoe_model *model = zoe_load_model(&load, &zoe_heap, &error);
    require(model || (error.cause != ZOE_NO_FAILURE && error.message[0]));
    /* Large models would only slow a fuzzer down. */
    if (model && size_of(model) < 50000) {
        play(model, &box->arena);
        if (model->skin_count)
            examine(&load);
        if (size_of(model) < 1000)
            try_export(model, zoe_hash_words(1, bytes.data, bytes.size / 4 * 4), &box->arena);
    }
    zoe_model_destroy(model);
    return model != NULL;
}

bool exercise(sandbox *box, const parser *which, zoe_bytes bytes)
{
    const zoe_arena_mark mark = zoe_arena_save(&box->arena);
    uint8_t *copy = ZOE_COPY(&box->arena, bytes.data, bytes.size);
    require(copy);
    if (zoe_path_is(parsed_file(which), ".zoe")) {
        zoe_pack_update_header(copy, bytes.size); /* otherwise the checksum stops most changes */
        play_embedded((zoe_bytes){copy, bytes.size}, &box->arena);
    }
    bool loaded = false;
    for (size_t i = 0; i < ZOE_COUNT(which->routes) && which->routes[i].model; i++)
        loaded |= exercise_route(box, which->routes[i], (zoe_bytes){copy, bytes.size});
    zoe_arena_rewind(&box->arena, mark);
    return loaded;
}
