#include "tests/support/samples.h"

#include "bake/bake.h"
#include "bake/doctor.h"
#include "formats/pack/pack.h"
#include "scene/renderer.h"
#include "tests/support/check.h"
#include "tests/support/gltf_document.h"
#include "tests/support/laya_files.h"

const parser parsers[] = {
    {"glb", "all.glb", "all.glb"},
    {"gltf", "all.gltf", "all.gltf"},
    {"lh", "hero.LH", "hero.LH"},
    {"ls", "old.ls", "old.ls"},
    {"lm", "Assets/身体 [1].lm", "hero.LH"},
    {"lani", "Assets/wave.lani", "hero.LH"},
    {"lav", "hero.lav", "old.ls"},
    {"lmat", "Assets/Materials/a.lmat", "hero.LH"},
    {"md2", "md2/a.md2", "md2/a.md2"},
    {"pcx", "md2/a_skin.pcx", "md2/a.md2"},
    {"md3", "md3/upper.md3", "md3/lower.md3"},
    {"skin", "md3/lower_default.skin", "md3/lower.md3"},
    {"cfg", "md3/animation.cfg", "md3/lower.md3"},
    {"sheet", "sheet.json", "sheet.json"},
    {"obj", "obj/walk_1.obj", "obj/walk_1.obj"},
    {"mtl", "obj/walk.mtl", "obj/walk_1.obj"},
    {"pack", "all.zoe", "all.zoe"},
};

/* ---- The files ---- */

static const zoe_model *baked(sandbox *box, zoe_technique technique)
{
    const zoe_bake_options options = {
        technique, .choices = {.frames_per_second = 2, .directions = 2, .height = 8, .colors = 4}};
    const zoe_model *source = sandbox_load(box, "all.glb");
    return sandbox_hold(box, zoe_bake(source, &options, &box->error));
}

/* The same document as text, with its buffer in a file. */
static void put_gltf(sandbox *box, zoe_bytes glb)
{
    zoe_cursor in = {glb, 12};
    const uint32_t length = zoe_cursor_u32(&in);
    zoe_cursor_u32(&in);
    const char *json = zoe_cursor_text(&in, length, &box->arena);
    const char *buffer = strstr(json, "\"buffers\":[{");
    require(buffer);
    const int before = (int)(strchr(buffer, '{') + 1 - json);
    sandbox_put_text(
        box, "all.gltf",
        zoe_format(&box->arena, "%.*s\"uri\":\"al%%6C.bin\",%s", before, json, json + before));
    sandbox_put(box, "all.bin", (zoe_bytes){glb.data + in.at + 8, glb.size - in.at - 8});
}

static void put_quake(sandbox *box)
{
    const zoe_model *frames = baked(box, ZOE_VERTEX);
    sandbox_save(box, frames, "md2/a.md2", NULL);
    sandbox_save(box, frames, "md3/lower.md3", NULL);
    sandbox_put(box, "md3/upper.md3", sandbox_get(box, "md3/lower.md3"));
    sandbox_put(box, "md3/head.md3", sandbox_get(box, "md3/lower.md3"));
    sandbox_put_text(box, "md3/lower_default.skin", "leg,models/lower_skin0.tga\ntag_torso,\n");
    zoe_buffer list = {&box->arena};
    zoe_buffer_print(&list, "sex m\nheadoffset 0 0 1\n// first, count, looping, rate\n");
    for (int clip = 0; clip < 25; clip++)
        zoe_buffer_print(&list, "0 2 %d 15 // clip\n", clip % 3);
    sandbox_put(box, "md3/animation.cfg", zoe_buffer_bytes(&list));
}

static void put_obj(sandbox *box)
{
    const char *frame = "mtllib walk.mtl\no leg\nv 0 0 0\nv 1 0 0 1 0 0\nv 1 1 0\nv 0 1e0 1\n"
                        "vt 0 1\nvn 0 0 1\nusemtl skin\ns off\nf 1/1/1 2/1/1 3/1/1 -1/1/1\n";
    sandbox_put_text(box, "obj/walk_1.obj", frame);
    sandbox_put_text(box, "obj/walk_2.obj", frame);
    sandbox_put_text(box, "obj/walk.mtl",
                     "newmtl skin\nKd 1 0 0\nd 0.5\nmap_Kd -s 1 1 1 -clamp on ../sheet.png\n");
}

sandbox *open_samples(void)
{
    sandbox *box = open_laya_character();
    const zoe_bytes glb = document_of_everything(&box->arena);
    sandbox_put(box, "all.glb", glb);
    put_gltf(box, glb);
    put_quake(box);
    put_obj(box);
    sandbox_save(box, baked(box, ZOE_SPRITE), "sheet.json", NULL);
    sandbox_save(box, sandbox_load(box, "all.glb"), "all.zoe", NULL);
    return box;
}

static bool is(const parser *which, const char *name)
{
    return strcmp(which->name, name) == 0;
}

void each_seed(sandbox *box, const parser *which, void (*use)(void *user, zoe_bytes seed),
               void *user)
{
    static const char *const meshes[] = {"0301", "0400", "0401", "05", "COMPRESSION_0501"};
    static const char *const clips[] = {"03", "04", "COMPRESSION_04"};
    use(user, sandbox_get(box, which->part));
    for (size_t i = 0; is(which, "lm") && i < ZOE_COUNT(meshes); i++) {
        write_laya_mesh(box, meshes[i], 6);
        use(user, sandbox_get(box, which->part));
    }
    for (size_t i = 0; is(which, "lani") && i < ZOE_COUNT(clips); i++) {
        write_laya_clip(box, clips[i], LAYA_POSITION, LAYA_SLIDE);
        use(user, sandbox_get(box, which->part));
    }
    for (zoe_technique t = 0; is(which, "pack") && t < ZOE_TECHNIQUE_COUNT; t++) {
        sandbox_save(box, baked(box, t), which->part, NULL);
        use(user, sandbox_get(box, which->part));
    }
    if (is(which, "sheet")) {
        sandbox_put_json(box, which->part,
                         "{'frames':[{'filename':'a_1','frame':{'x':0,'y':0,'w':1,'h':2},"
                         "'rotated':true,'pivot':{'x':0,'y':1},'duration':50}],'animations':{"
                         "'a':['a_1']},'meta':{'image':'sheet.png','frameTags':[{'name':'t',"
                         "'from':0,'to':0,'direction':'pingpong'}]}}");
        use(user, sandbox_get(box, which->part));
    }
}

/* ---- Their use ---- */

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
        const float seconds = clip == ZOE_REST ? 0 : model->clips[clip].duration_seconds;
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

bool exercise(sandbox *box, const parser *which, zoe_bytes bytes)
{
    const zoe_arena_mark mark = zoe_arena_save(&box->arena);
    uint8_t *copy = ZOE_COPY(&box->arena, bytes.data, bytes.size);
    require(copy);
    if (is(which, "pack")) /* or hardly a change would get past the checksum */
        zoe_pack_seal(copy, bytes.size);
    sandbox_put(box, which->part, (zoe_bytes){copy, bytes.size});

    zoe_error error = {0};
    const zoe_load load = {sandbox_path(box, which->model)};
    zoe_model *model = zoe_load_model(&load, &zoe_heap, &error);
    require(model || (error.cause != ZOE_NO_FAILURE && error.message[0]));
    /* Large models would only slow a fuzzer down, and exporting is the slowest step. */
    if (model && size_of(model) < 50000) {
        static const char *const exports[] = {"a.glb", "a.zoe", "a.md3", "a.json"};
        play(model, &box->arena);
        if (model->skin_count)
            examine(&load);
        for (size_t i = 0; size_of(model) < 1000 && i < ZOE_COUNT(exports); i++)
            zoe_save_to_files(model, exports[i], NULL, &(zoe_files){&box->arena}, &error);
    }
    zoe_model_destroy(model);
    zoe_arena_rewind(&box->arena, mark);
    return model != NULL;
}
