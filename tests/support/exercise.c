/* Loads an input, and then poses, draws, repairs and exports it, to reach as much code as we can.
 */
#include "anim/motion.h"
#include "core/hash.h"
#include "doctor/doctor.h"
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
        zoe_bytes_start_with(files.items->bytes, ZOE_PACK_MAGIC))
        require_ok(zoe_pack_open(files.items->bytes.data, files.items->bytes.size, arena, &error),
                   error);
}

static bool exercise_route(sandbox *box, route way, zoe_bytes bytes)
{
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
    if (strcmp(which->name, "pack") == 0) /* otherwise the checksum stops most changes */
        zoe_pack_update_header(copy, bytes.size);
    bool loaded = false;
    for (size_t i = 0; i < ZOE_COUNT(which->routes) && which->routes[i].model; i++)
        loaded |= exercise_route(box, which->routes[i], (zoe_bytes){copy, bytes.size});
    zoe_arena_rewind(&box->arena, mark);
    return loaded;
}
