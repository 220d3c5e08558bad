#include "tests/support/samples.h"

#include "bake/bake.h"
#include "formats/gltf/gltf.h"
#include "formats/image/image.h"
#include "formats/io/json.h"
#include "formats/quake/pcx.h"
#include "tests/support/check.h"
#include "tests/support/gltf_document.h"
#include "tests/support/laya_files.h"
#include "tests/support/quake_files.h"

#include <stb_image_write.h>

#define LAYA_MESH_FILE "Assets/身体 [1].lm"

const parser parsers[] = {
    {"glb", {{"all.glb"}}},
    {"gltf", {{"all.gltf"}}},
    {"lh", {{"hero.LH"}}},
    {"ls", {{"old.ls"}}},
    {"lm", {{"hero.LH", LAYA_MESH_FILE}, {LAYA_MESH_FILE}}},
    {"lani", {{"hero.LH", "Assets/wave.lani"}}},
    {"lav", {{"old.ls", "hero.lav"}}},
    {"lmat", {{"hero.LH", "Assets/Materials/a.lmat"}}},
    {"meshopt", {{"all.glb"}}},
    {"draco", {{"all.glb"}}},
    {"fbx", {{"binds.fbx"}}},
    {"mdl", {{"a.mdl"}}},
    {"shader", {{"md3/alone.md3", "md3/alone.shader"}}},
    {"fixed", {{"fixed.zoe"}}},
    {"md2", {{"md2/tris.md2"}}},
    {"pcx", {{"md2/a.md2", "md2/a_skin.pcx"}}},
    {"md3", {{"md3/lower.md3", "md3/upper.md3"}, {"md3/lower.md3"}, {"md3/alone.md3"}}},
    {"skin", {{"md3/lower.md3", "md3/lower_default.skin"}}},
    {"cfg", {{"md3/lower.md3", "md3/animation.cfg"}, {"md2/a.md2", "md2/a.md2.cfg"}}},
    {"sheet", {{"sheet.json"}}},
    {"grid", {{"sheet.png"}}},
    {"obj", {{"obj/walk_2.obj", "obj/walk_1.obj"}, {"obj/alone.obj"}}},
    {"mtl", {{"obj/walk_1.obj", "obj/walk.mtl"}}},
    {"pack", {{"all.zoe"}}},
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

/* The skin that an export paints is large enough to take most of a fuzzer's time. */
static void put_small_skin(sandbox *box, const char *name)
{
    const zoe_color palette[256] = {ZOE_WHITE};
    zoe_buffer pcx = {&box->arena};
    zoe_pcx_encode(&(zoe_image){2, 2, NULL, (uint8_t[]){0, 0, 1, 200}, palette}, &pcx);
    sandbox_put(box, name, zoe_buffer_bytes(&pcx));
}

static void put_quake(sandbox *box)
{
    const zoe_model *frames = baked(box, ZOE_VERTEX);
    sandbox_save(box, frames, "md2/a.md2", NULL);
    put_small_skin(box, "md2/a_skin.pcx");
    sandbox_put(box, "md2/tris.md2", sandbox_get(box, "md2/a.md2"));
    sandbox_save(box, frames, "md3/lower.md3", NULL);
    sandbox_put(box, "md3/upper.md3", sandbox_get(box, "md3/lower.md3"));
    sandbox_put(box, "md3/head.md3", sandbox_get(box, "md3/lower.md3"));
    sandbox_put(box, "md3/alone.md3", sandbox_get(box, "md3/lower.md3"));
    sandbox_put_text(box, "md3/lower_default.skin",
                     "surface0,models/lower_skin0.tga\n\"surface1\", gone\ntag_torso,\n");
    sandbox_put_text(
        box, "md3/alone.shader",
        "lower_skin0 // a name\n{\ncull none\n{\nanimMap 5 \"lower_skin0.tga\" b\n"
        "blendFunc GL_ONE GL_ONE\nrgbGen identity\n}\n{ clampMap $a alphaFunc GT0 }\n}");
    sandbox_put(box, "a.mdl", small_mdl(&box->arena));
    zoe_buffer list = {&box->arena};
    zoe_buffer_print(&list, "sex m\nheadoffset 0 0 1\n// first, count, looping, rate\n");
    for (int clip = 0; clip < 25; clip++)
        zoe_buffer_print(&list, "0 %d %d 15 // clip\n", clip % 8 ? 1 : 2, clip % 3);
    sandbox_put(box, "md3/animation.cfg", zoe_buffer_bytes(&list));
}

static void put_obj(sandbox *box)
{
    const char *frame = "mtllib walk.mtl\no leg\nv 0 0 0\nv 1 0 0 1 0 0\nv 1 1 0\nv 0 1e0 1\n"
                        "vt 0 1\nvn 0 0 1\nusemtl skin\ns off\nf 1/1/1 2/1/1 3/1/1 -1/1/1\n";
    sandbox_put_text(box, "obj/walk_1.obj", frame);
    sandbox_put_text(box, "obj/walk_2.obj", frame);
    sandbox_put_text(box, "obj/walk.mtl",
                     "newmtl skin\nKd 1 0 0\nd 0.5\nmap_Kd -s 1 1 1 -clamp on ../sheet.png\n"
                     "map_d \"../sheet.png\"\nTr 0\n");
    sandbox_put_text(box, "binds.fbx", TEXT_FBX);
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
    sandbox_save(box, sandbox_load(box, "all.glb"), "fixed.zoe",
                 &(zoe_save_options){.fixed_point = true});
    return box;
}

/* ---- Further seeds, for what a fuzzer would not find from those files ---- */

/* In these, ' stands for ". */
static const struct {
    const char *parser, *text;
} text_seeds[] = {
    {"gltf",
     "{'asset':{'version':'2.0','minVersion':'2.0'},'buffers':[{'uri':'all.bin','byteLength':48}],"
     "'bufferViews':[{'buffer':0,'byteLength':48,'byteStride':12}],'accessors':[{'bufferView':0,"
     "'byteOffset':0,'type':'VEC3','componentType':5126,'count':4}],'images':[{'uri':'sheet.png'}],"
     "'textures':[{'source':0}],'materials':[{'alphaMode':'BLEND','extensions':{"
     "'KHR_materials_pbrSpecularGlossiness':{'diffuseFactor':[1,1,1,0.5],'diffuseTexture':{"
     "'index':0,'texCoord':1}}}}],'nodes':[{'mesh':0,'extras':{'locator':true}}],"
     "'meshes':[{'primitives':[{'material':0,'attributes':{'POSITION':0,'COLOR_0':0}}]}]}"},
    {"gltf",
     "{'asset':{'version':'2.0'},'extensions':{'VRM':{}},'buffers':[{'uri':'all.bin','byteLength':"
     "48}],"
     "'bufferViews':[{'buffer':0,'byteLength':48}],'accessors':[{'bufferView':0,'type':'VEC3',"
     "'componentType':5126,'count':4},{'type':'SCALAR','componentType':5126,'count':1}],"
     "'nodes':[{'children':[1],'extensions':{'KHR_node_visibility':{'visible':false}}},{'mesh':0,"
     "'extensions':{'EXT_mesh_gpu_instancing':{'attributes':{'TRANSLATION':0}}}}],'meshes':[{"
     "'primitives':[{'attributes':{'POSITION':0},'targets':[{}]}]}],'animations':[{'samplers':[{"
     "'input':1,'output':1}],'channels':[{'sampler':0,'target':{'path':'pointer','extensions':{"
     "'KHR_animation_pointer':{'pointer':'/nodes/0/extensions/KHR_node_visibility/visible'}}}},{"
     "'sampler':0,'target':{'path':'pointer','extensions':{'KHR_animation_pointer':{"
     "'pointer':'/nodes/1/weights/0'}}}}]}]}"},
    {"lmat", "{'version':'LAYAMATERIAL:03','props':{'s_Blend':1,'u_DiffuseColor':[1,0,1,1]}}"},
    {"sheet",
     "{'frames':{'a #t 0.ase':{'frame':{'w':1,'h':1}},'a 2.ase':{'frame':{'w':1,'h':1}}},"
     "'meta':{'related_multi_packs':['sheet.json'],'frameTags':[{'name':'t','from':0,'to':3,"
     "'repeat':'2'},{'from':4,'to':5}]}}"},
    {"lh", "{'version':'LAYAHIERARCHY:01','data':{'type':'SkinnedMeshSprite3D','props':{"
           "'rotationEuler':[90,90,0]," LAYA_MESH "}}}"},
    {"lmat", "{'version':'LAYAMATERIAL:01','props':{'cull':2,'blend':1,'dstBlend':1,'defines':["
             "'ENABLEVERTEXCOLOR'],'vectors':[{'name':'albedo','value':[1,0,1]}],'textures':[{"
             "'name':'diffuseTexture','path':'../skin.png','propertyParams':{'filterMode':0}}]}}"},
    {"cfg", "stepped\r\n/* two\rclips */\r1 -2 0 2 // back\r\n0 3 2 7.5 // on\n# the end"},
    {"sheet", "{'frames':[{'filename':'a_1','frame':{'x':0,'y':0,'w':1,'h':2},'rotated':true,"
              "'pivot':{'x':0,'y':1},'duration':50}],'animations':{'a':['a_1']},'meta':{"
              "'image':'sheet.png','frameTags':[{'name':'t','from':0,'to':0,"
              "'direction':'pingpong'}]}}"},
    {"sheet", "{'frames':{'a':{'frame':{'x':0,'y':0,'w':2,'h':2}}},'animations':{'b':['a','a']},"
              "'meta':{'slices':[{'keys':[{'bounds':{'x':1,'y':1},'pivot':{'x':1,'y':0}}]}]}}"},
    {"sheet", "{'textures':[{'image':'sheet.png','frames':[{'filename':'a_10.png','frame':{'w':1,"
              "'h':1}}]},{'frames':[{'filename':'a_9.png','frame':{'w':2,'h':1}}]}]}"},
    {"obj", "v 0 0 0\nv 1 0 0 # two\nv 1 \\\n 1 0\nvn 0 0 1\nusemtl a\nf 1//1 2//1 3//1\n"
            "usemtl b\nf -1 -2 -3\n"},
};

typedef struct seed_sink {
    sandbox *box;
    const char *part;
    seed_user *use;
    void *user;
} seed_sink;

static void seed_file(const seed_sink *to, const char *path)
{
    zoe_bytes bytes;
    require_ok(zoe_file_read(path, &to->box->arena, &bytes, &to->box->error), to->box->error);
    to->use(to->user, bytes);
}

static void seed_part(const seed_sink *to)
{
    seed_file(to, sandbox_path(to->box, to->part));
}

/* Without white space, each file is short enough for a fuzzer. Their buffers are data URIs. */
static void seed_gltf_cases(const seed_sink *to)
{
    static const char *const names[] = {"cubic_and_step", "eight_influences", "integer_weights",
                                        "morph_then_skin", "sparse_accessors"};
    sandbox *box = to->box;
    for (size_t i = 0; i < ZOE_COUNT(names); i++) {
        const char *path =
            zoe_format(&box->arena, "tests/formats/cases/%s/%s.gltf", names[i], names[i]);
        zoe_bytes bytes;
        require_ok(zoe_file_read(path, &box->arena, &bytes, &box->error), box->error);
        char *text = zoe_arena_text(&box->arena, (const char *)bytes.data);
        cJSON_Minify(text);
        to->use(to->user, (zoe_bytes){(const uint8_t *)text, strlen(text)});
    }
}

static void seed_laya_meshes(const seed_sink *to)
{
    static const char *const versions[] = {"0301", "0400", "0401", "COMPRESSION_0501"};
    for (size_t i = 0; i < ZOE_COUNT(versions); i++) {
        write_laya_mesh(to->box, versions[i], 6);
        seed_part(to);
    }
}

static void seed_laya_clips(const seed_sink *to)
{
    /* Enough for any type of track. The infinite tangent makes a step. */
    static const float keys[24] = {[4] = INFINITY, [7] = 1, 1, [15] = 90, 2, 3, [23] = 1};
    for (int type = LAYA_POSITION; type <= LAYA_EULER; type++) {
        write_laya_clip(to->box, type == LAYA_SCALE ? "03" : "COMPRESSION_04", (uint8_t)type, keys);
        seed_part(to);
    }
}

static void seed_other_images(const seed_sink *to)
{
    uint8_t texels[4 * 4 * 4];
    for (size_t i = 0; i < sizeof texels; i++)
        texels[i] = (uint8_t)(200 + i / 8);
    zoe_buffer files[3] = {{&to->box->arena}, {&to->box->arena}, {&to->box->arena}};
    require(stbi_write_jpg_to_func(zoe_stb_append, &files[0], 4, 4, 4, texels, 50) &&
            stbi_write_tga_to_func(zoe_stb_append, &files[1], 4, 4, 4, texels) &&
            stbi_write_bmp_to_func(zoe_stb_append, &files[2], 4, 4, 3, texels));
    for (size_t i = 0; i < ZOE_COUNT(files); i++)
        to->use(to->user, zoe_buffer_bytes(&files[i]));
    if (zoe_image_reads_webp())
        seed_file(to, "tests/formats/compressed/two_colors.webp");
}

static void seed_meshopt(const seed_sink *to)
{
    if (zoe_gltf_reads_meshopt())
        seed_file(to, "tests/formats/compressed/meshopt.glb");
}

static void seed_draco(const seed_sink *to)
{
    if (zoe_gltf_reads_draco())
        seed_file(to, "tests/formats/compressed/draco.glb");
}

static void seed_binary_fbx(const seed_sink *to)
{
    seed_file(to, "tests/formats/imported/StubPivot.fbx");
}

static void seed_fixed_packs(const seed_sink *to)
{
    for (zoe_technique technique = 0; technique < ZOE_TECHNIQUE_COUNT; technique++) {
        sandbox_save(to->box, baked(to->box, technique), to->part,
                     &(zoe_save_options){.fixed_point = true});
        seed_part(to);
    }
}

static void seed_deep_pcx(const seed_sink *to)
{
    const uint8_t deep[] = {10, 5, 1, 8, [65] = 3, [66] = 2, [128] = 1, 0, 2, 0, 3, 0};
    to->use(to->user, (zoe_bytes){deep, sizeof deep});
}

static void seed_packs(const seed_sink *to)
{
    for (zoe_technique technique = 0; technique < ZOE_TECHNIQUE_COUNT; technique++) {
        sandbox_save(to->box, baked(to->box, technique), to->part, NULL);
        seed_part(to);
        seed_file(to, zoe_format(&to->box->arena, "tests/pack/version_1/%s.zoe",
                                 zoe_technique_name(technique)));
    }
}

void each_seed(sandbox *box, const parser *which, seed_user *use, void *user)
{
    static const struct {
        const char *parser;
        void (*add)(const seed_sink *to);
    } seed_makers[] = {{"gltf", seed_gltf_cases},   {"lm", seed_laya_meshes},
                       {"lani", seed_laya_clips},   {"pcx", seed_deep_pcx},
                       {"grid", seed_other_images}, {"pack", seed_packs},
                       {"fixed", seed_fixed_packs}, {"meshopt", seed_meshopt},
                       {"draco", seed_draco},       {"fbx", seed_binary_fbx}};
    const seed_sink to = {box, parsed_file(which), use, user};
    const zoe_bytes valid = sandbox_get(box, to.part);
    use(user, valid);
    for (size_t i = 0; i < ZOE_COUNT(seed_makers); i++)
        if (strcmp(which->name, seed_makers[i].parser) == 0)
            seed_makers[i].add(&to);
    for (size_t i = 0; i < ZOE_COUNT(text_seeds); i++) {
        const char *text = requoted(&box->arena, text_seeds[i].text);
        if (strcmp(which->name, text_seeds[i].parser) == 0)
            use(user, (zoe_bytes){(const uint8_t *)text, strlen(text)});
    }
    sandbox_put(box, to.part, valid);
}
