#include "tests/support/laya_files.h"

#include "tests/support/check.h"

/* ---- Writing the binary files ---- */

typedef struct writer {
    zoe_buffer blocks, data;
    bool halves;
    uint16_t block_count, string_count;
    uint32_t starts[4];
    const char *strings[64];
} writer;

static void put_text(zoe_buffer *out, const char *text)
{
    zoe_buffer_u16(out, (uint16_t)strlen(text));
    zoe_buffer_add(out, text, strlen(text));
}

static void put_string(writer *w, const char *text)
{
    w->strings[w->string_count] = text;
    zoe_buffer_u16(&w->blocks, w->string_count++);
}

static void begin_block(writer *w, const char *kind)
{
    w->starts[w->block_count++] = (uint32_t)w->blocks.size;
    put_string(w, kind);
}

/* The tests use only numbers that a half-precision float holds exactly. */
static void put_numbers(zoe_buffer *out, bool halves, const float *numbers, size_t count)
{
    for (const float *n = numbers; n < numbers + count; n++) {
        uint32_t bits;
        memcpy(&bits, n, sizeof bits);
        const uint32_t size = *n == 0 ? 0 : isinf(*n) ? 0x7c00 : ((bits << 1 >> 14) - (112 << 10));
        if (halves)
            zoe_buffer_u16(out, (uint16_t)(bits >> 31 << 15 | size));
        else
            zoe_buffer_float(out, *n);
    }
}

/* Notes in the block the data that has been added since `start`. */
static void put_span(writer *w, size_t start)
{
    zoe_buffer_u32(&w->blocks, (uint32_t)start);
    zoe_buffer_u32(&w->blocks, (uint32_t)(w->data.size - start));
}

static void finish(sandbox *box, writer *w, const char *name, const char *version)
{
    zoe_buffer out = {&box->arena};
    const uint32_t header = (uint32_t)strlen(version) + 18 + 8u * w->block_count;
    put_text(&out, version);
    zoe_buffer_u32(&out, header + (uint32_t)w->blocks.size);
    zoe_buffer_u32(&out, 0);
    zoe_buffer_u16(&out, w->block_count);
    for (uint32_t b = 0; b < w->block_count; b++) {
        zoe_buffer_u32(&out, strstr(version, "ANIMATION") ? 0 : header + w->starts[b]);
        zoe_buffer_u32(&out, 0);
    }
    zoe_buffer_u32(&out, (uint32_t)w->data.size);
    zoe_buffer_u16(&out, w->string_count);
    zoe_buffer_add(&out, w->blocks.data, w->blocks.size);
    zoe_buffer_add(&out, w->data.data, w->data.size);
    for (uint32_t i = 0; i < w->string_count; i++)
        put_text(&out, w->strings[i]);
    sandbox_put(box, name, zoe_buffer_bytes(&out));
}

static void put_bytes_or_floats(writer *w, bool bytes, const uint8_t *values, size_t count,
                                float scale, float bias)
{
    for (size_t i = 0; i < count; i++)
        if (bytes)
            zoe_buffer_u8(&w->data, values[i]);
        else
            zoe_buffer_float(&w->data, (float)values[i] * scale + bias);
}

static void put_vertex(writer *w, uint32_t v, bool float_slots)
{
    static const float places[6][3] = {{0, 0}, {0, 1}, {1, 0}, {0, 2}, {0, 3}, {1, 2}};
    put_numbers(&w->data, w->halves, places[v % 6], 3);
    put_bytes_or_floats(w, w->halves, (uint8_t[]){128, 128, 255}, 3, 1 / 127.5f, -1);
    put_bytes_or_floats(w, w->halves, (uint8_t[]){255, 0, 0, 255}, 4, 1 / 255.0f, 0);
    put_numbers(&w->data, w->halves, (float[]){0.25f, 0.5f, 8, 8}, 4);
    put_bytes_or_floats(w, w->halves, (uint8_t[]){0, 253, 0, 0}, 4, 1 / 253.0f, 0);
    put_bytes_or_floats(w, !float_slots, (uint8_t[]){0, 1, 9, 9}, 4, 1, 0);
    put_bytes_or_floats(w, w->halves, (uint8_t[]){255, 128, 128, 255}, 4, 1, 0);
}

/* The arm is bound at (0, 2, 0). */
static void put_matrices(writer *w, float arm_y)
{
    const size_t start = w->data.size;
    for (int b = 0; b < 2; b++)
        put_numbers(&w->data, false,
                    (float[16]){[0] = 1, [5] = 1, [10] = 1, [13] = b ? arm_y : 0, [15] = 1}, 16);
    put_span(w, start);
}

static void put_submesh(writer *w, bool old, bool byte_palette)
{
    begin_block(w, "SUBMESH");
    zoe_buffer_extend(&w->blocks, old ? 14 : 6);
    zoe_buffer_u32(&w->blocks, 6);
    zoe_buffer_u16(&w->blocks, 2);
    for (uint16_t batch = 0; batch < 2; batch++) {
        zoe_buffer_u32(&w->blocks, 3u * batch);
        zoe_buffer_u32(&w->blocks, 3);
        /* Every vertex uses slot 1, which is another bone in each batch. */
        const size_t start = w->data.size;
        for (uint16_t slot = 0; slot < 2; slot++)
            zoe_buffer_add(&w->data, (uint8_t[]){slot == batch, 0}, byte_palette ? 1 : 2);
        put_span(w, start);
    }
}

void write_laya_mesh(sandbox *box, const char *version, uint32_t vertex_count)
{
    const bool old = strncmp(version, "03", 2) == 0 || strncmp(version, "04", 2) == 0;
    writer w = {{&box->arena}, {&box->arena}, .halves = version[0] == 'C'};
    begin_block(&w, "MESH");
    put_string(&w, "body");
    zoe_buffer_u16(&w.blocks, 1);
    for (uint32_t i = 0; i < vertex_count; i++)
        if (i + 6 < vertex_count)
            zoe_buffer_extend(&w.data, 33);
        else
            put_vertex(&w, i + 6 - vertex_count, old && strcmp(version, "0401") != 0);
    zoe_buffer_u32(&w.blocks, 0);
    zoe_buffer_u32(&w.blocks, old ? (uint32_t)w.data.size : vertex_count);
    put_string(&w, "POSITION,NORMAL,COLOR,UV,UV1,BLENDWEIGHT,BLENDINDICES,TANGENT");
    const size_t start = w.data.size;
    for (uint32_t i = vertex_count - 6; i < vertex_count; i++)
        if (vertex_count > 65535)
            zoe_buffer_u32(&w.data, i);
        else
            zoe_buffer_u16(&w.data, (uint16_t)i);
    put_span(&w, start);
    zoe_buffer_extend(&w.blocks, strstr(version, "0501") ? 24 : 0);
    zoe_buffer_u16(&w.blocks, 2);
    put_string(&w, "hip");
    put_string(&w, "臂");
    if (old)
        put_matrices(&w, 2);
    put_matrices(&w, -2);
    zoe_buffer_extend(&w.blocks, old ? 0 : 8);
    put_submesh(&w, old, strcmp(version, "0301") == 0);
    finish(box, &w, "Assets/身体 [1].lm", zoe_format(&box->arena, "LAYAMODEL:%s", version));
}

/* Keys at 0 and 2 seconds, each its in-tangent, out-tangent and value. */
static void put_track(writer *w, uint8_t type, const char *bone, const float *keys)
{
    const size_t size = 3 * (size_t)(type == LAYA_MATERIAL_FLOAT ? 1
                                     : type == LAYA_QUATERNION   ? 4
                                                                 : 3);
    zoe_buffer_u8(&w->blocks, type);
    zoe_buffer_u16(&w->blocks, 2);
    put_string(w, "hip");
    put_string(w, bone);
    put_string(w, "transform");
    zoe_buffer_u16(&w->blocks, 1);
    put_string(w, "property");
    zoe_buffer_u16(&w->blocks, 2);
    for (uint16_t k = 0; k < 2; k++) {
        zoe_buffer_u16(&w->blocks, k);
        put_numbers(&w->blocks, w->halves, keys + k * size, size);
    }
}

void write_laya_clip(sandbox *box, const char *version, uint8_t type, const float *keys)
{
    writer w = {{&box->arena}, {&box->arena}, .halves = version[0] == 'C'};
    begin_block(&w, "ANIMATIONS");
    zoe_buffer_u16(&w.blocks, 2);
    put_numbers(&w.blocks, false, (float[]){0, 2}, 2);
    put_string(&w, "Take 001");
    zoe_buffer_float(&w.blocks, 2);
    zoe_buffer_extend(&w.blocks, 3);
    zoe_buffer_u16(&w.blocks, 3);
    put_track(&w, LAYA_MATERIAL_FLOAT, "臂", (float[6]){0});
    put_track(&w, LAYA_POSITION, "no such bone", (float[18]){0});
    put_track(&w, type, "臂", keys);
    zoe_buffer_u16(&w.blocks, 0);
    finish(box, &w, "Assets/wave.lani", zoe_format(&box->arena, "LAYAANIMATION:%s", version));
}

/* ---- The JSON files ---- */

#define LAYA_LAYERS                                                                                \
    "'layers':[{'states':[{'name':'挥手','clipPath':'Assets/wave.lani'},{'name':'none'}]}]"

/* The arm rests at (0, 2, 1), away from where it was bound; the mesh's own node must not count. */
static const char hierarchy[] =
    "\xef\xbb\xbf{'version':'LAYAHIERARCHY:02','data':{'type':'Sprite3D','instanceID':0,\r\n"
    "'components':[{'type':'Animator'," LAYA_LAYERS "}],'child':["
    "{'type':'SkinnedMeshSprite3D','instanceID':9,'props':{'position':[5,5,5],'bones':[7,3]"
    "," LAYA_MESH "}},{'type':'MeshSprite3D','props':{'active':false," LAYA_MESH "}},"
    "{'type':'Sprite3D','instanceID':7,'props':{'name':'hip','rotation':[0,0,0,-1]},'child':["
    "{'type':'Sprite3D','instanceID':3,'props':{'name':'臂','position':[0,2,1]}}]}]}}";

sandbox *open_laya_character(void)
{
    sandbox *box = sandbox_open();
    sandbox_put_json(box, "hero.LH", hierarchy);
    sandbox_put_json(
        box, "Assets/Materials/a.lmat",
        "{'version':'LAYAMATERIAL:02','props':{'type':'Laya.UnlitMaterial','alphaTest':true,"
        "'alphaTestValue':0.25,'renderStates':[{'cull':0,'blend':0}],'textures':[{'name':"
        "'albedoTexture','path':'../skin.png','propertyParams':{'wrapModeU':1}}],'vectors':["
        "{'name':'albedoColor','value':[1,0,1,1]},{'name':'tilingOffset','value':[2,3,1,0.25]}]}}");
    sandbox_put_json(
        box, "hero.lav",
        "{'version':'LAYAAVATAR:01','rootNode':{'props':{'name':'r','translate':[9,9,9]},"
        "'child':[{'props':{'name':'hip'},'child':[{'props':{'name':'臂','translate':[0,2,1]}}]}]}"
        "}");
    sandbox_put_json(
        box, "old.ls",
        "{'version':'LAYASCENE3D:01','data':{'type':'Scene3D','child':[{'type':'Camera'},"
        "{'type':'Sprite3D','props':{'position':[0,0,10]},'components':[{'type':'Animator',"
        "'avatar':{'path':'hero.lav','linkSprites':{'臂':['sword']}}," LAYA_LAYERS "}],'child':["
        "{'type':'SkinnedMeshSprite3D','props':{" LAYA_MESH "}},"
        "{'type':'MeshSprite3D','props':{'name':'sword','scale':[7,7,7]," LAYA_MESH "}}]}]}}");
    sandbox_put_png(box, "Assets/skin.png", &(zoe_image){1, 1, &(zoe_color){ZOE_RGB(1, 2, 3)}});
    write_laya_mesh(box, "05", 6);
    write_laya_clip(box, "04", LAYA_POSITION, LAYA_SLIDE);
    return box;
}
