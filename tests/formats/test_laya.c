/* LayaAir files of every version, written here byte by byte. The model is two triangles in the XY
 * plane, drawn in two batches: the lower follows the bone "hip", the upper the bone "臂" (arm). */
#include "anim/mix.h"
#include "tests/support/check.h"
#include "tests/support/sandbox.h"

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

static void write_mesh(sandbox *box, const char *v, uint32_t vertex_count)
{
    const bool old = strncmp(v, "03", 2) == 0 || strncmp(v, "04", 2) == 0;
    writer w = {{&box->arena}, {&box->arena}, .halves = v[0] == 'C'};
    begin_block(&w, "MESH");
    put_string(&w, "body");
    zoe_buffer_u16(&w.blocks, 1);
    for (uint32_t i = 0; i < vertex_count; i++)
        if (i + 6 < vertex_count)
            zoe_buffer_extend(&w.data, 33);
        else
            put_vertex(&w, i + 6 - vertex_count, old && strcmp(v, "0401") != 0);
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
    zoe_buffer_extend(&w.blocks, strstr(v, "0501") ? 24 : 0);
    zoe_buffer_u16(&w.blocks, 2);
    put_string(&w, "hip");
    put_string(&w, "臂");
    if (old)
        put_matrices(&w, 2);
    put_matrices(&w, -2);
    zoe_buffer_extend(&w.blocks, old ? 0 : 8);
    put_submesh(&w, old, strcmp(v, "0301") == 0);
    finish(box, &w, "Assets/身体 [1].lm", zoe_format(&box->arena, "LAYAMODEL:%s", v));
}

enum { MATERIAL_FLOAT, POSITION, QUATERNION, SCALE, EULER };

/* Keys at 0 and 2 seconds, each its in-tangent, out-tangent and value. */
static void put_track(writer *w, uint8_t type, const char *bone, const float *keys)
{
    const size_t size = 3 * (size_t)(type == MATERIAL_FLOAT ? 1 : type == QUATERNION ? 4 : 3);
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

static void write_clip(sandbox *box, const char *v, uint8_t type, const float *keys)
{
    writer w = {{&box->arena}, {&box->arena}, .halves = v[0] == 'C'};
    begin_block(&w, "ANIMATIONS");
    zoe_buffer_u16(&w.blocks, 2);
    put_numbers(&w.blocks, false, (float[]){0, 2}, 2);
    put_string(&w, "Take 001");
    zoe_buffer_float(&w.blocks, 2);
    zoe_buffer_extend(&w.blocks, 3);
    zoe_buffer_u16(&w.blocks, 3);
    put_track(&w, MATERIAL_FLOAT, "臂", (float[6]){0});
    put_track(&w, POSITION, "no such bone", (float[18]){0});
    put_track(&w, type, "臂", keys);
    zoe_buffer_u16(&w.blocks, 0);
    finish(box, &w, "Assets/wave.lani", zoe_format(&box->arena, "LAYAANIMATION:%s", v));
}

/* ---- The JSON files ---- */

#define LAYERS                                                                                     \
    "'layers':[{'states':[{'name':'挥手','clipPath':'Assets/wave.lani'},{'name':'none'}]}]"
#define MESH                                                                                       \
    "'meshPath':'Assets/身体 [1].lm','materials':[{'path':'Assets\\\\MATERIALS\\\\a.lmat'}]"

/* The arm rests at (0, 2, 1), away from where it was bound; the mesh's own node must not count. */
static const char hierarchy[] =
    "\xef\xbb\xbf{'version':'LAYAHIERARCHY:02','data':{'type':'Sprite3D','instanceID':0,\r\n"
    "'components':[{'type':'Animator'," LAYERS "}],'child':["
    "{'type':'SkinnedMeshSprite3D','instanceID':9,'props':{'position':[5,5,5],'bones':[7,3]," MESH
    "}},{'type':'MeshSprite3D','props':{'active':false," MESH "}},"
    "{'type':'Sprite3D','instanceID':7,'props':{'name':'hip','rotation':[0,0,0,-1]},'child':["
    "{'type':'Sprite3D','instanceID':3,'props':{'name':'臂','position':[0,2,1]}}]}]}}";

/* From (0, 2, 0) to (4, 2, 0), leaving at 6 a second and arriving at rest. */
static const float slide[] = {0, 0, 0, 6, 0, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 4, 2, 0};
#define SLID_AT_ONE_SECOND (0.5f * 4 + 0.125f * 2 * 6)

static sandbox *open_character(void)
{
    sandbox *box = sandbox_open();
    sandbox_put_json(box, "hero.LH", hierarchy);
    sandbox_put_json(
        box, "Assets/Materials/a.lmat",
        "{'version':'LAYAMATERIAL:02','props':{'type':'Laya.UnlitMaterial','alphaTest':true,"
        "'alphaTestValue':0.25,'renderStates':[{'cull':0,'blend':0}],'textures':[{'name':"
        "'albedoTexture','path':'../skin.png','propertyParams':{'wrapModeU':1}}],'vectors':["
        "{'name':'albedoColor','value':[1,0,1,1]},{'name':'tilingOffset','value':[2,3,1,0.25]}]}}");
    sandbox_put_png(box, "Assets/skin.png", &(zoe_image){1, 1, &(zoe_color){ZOE_RGB(1, 2, 3)}});
    write_mesh(box, "05", 6);
    write_clip(box, "04", POSITION, slide);
    return box;
}

#define assert_has_point(model, clip, seconds, ...)                                                \
    assert_near(distance_to_pose(model, clip, seconds, (zoe_vec3){__VA_ARGS__}), 0, 3e-4)

static void assert_slides(const zoe_model *model)
{
    assert_int_equal(model->technique, ZOE_SKINNED);
    assert_int_equal(zoe_model_triangle_count(model), 2);
    assert_has_point(model, ZOE_REST, 0, 0, 3, 1);
    assert_has_point(model, 0, 1, SLID_AT_ONE_SECOND, 3, 0);
    assert_has_point(model, 0, 1, 1, 0, 0);
    assert_vec3_near(first_face_normal(model), ((zoe_vec3){0, 0, 1}), 1e-6);
}

/* ---- Tests ---- */

TEST(every_mesh_version_poses_alike)
{
    static const char *const versions[] = {
        "0301", "0400", "0401", "05", "0501", "COMPRESSION_05", "COMPRESSION_0501"};
    sandbox *box = open_character();
    for (size_t i = 0; i < ZOE_COUNT(versions); i++) {
        write_mesh(box, versions[i], 6);
        const zoe_model *model = sandbox_load(box, "hero.LH");
        assert_slides(model);
        assert_near(zoe_shapes_at(&model->meshes->normals, 6, 0, 0).z, 1, 1e-3);
        assert_near(uv_near(model, (zoe_vec3){0}).x, 0.25 * 2 + 1, 1e-6);
        assert_near(uv_near(model, (zoe_vec3){0}).y, (0.5 - 1) * 3 + 1 - 0.25, 1e-6);
    }
    sandbox_close(box);
}

TEST(a_large_mesh_has_wide_indices)
{
    sandbox *box = open_character();
    write_mesh(box, "COMPRESSION_05", 65542);
    assert_slides(sandbox_load(box, "hero.LH"));
    sandbox_close(box);
}

TEST(every_clip_version_plays_alike)
{
    static const char *const versions[] = {"03", "04", "COMPRESSION_04"};
    sandbox *box = open_character();
    for (size_t i = 0; i < ZOE_COUNT(versions); i++) {
        write_clip(box, versions[i], POSITION, slide);
        const zoe_model *model = sandbox_load(box, "hero.LH");
        assert_slides(model);
        assert_int_equal(model->clip_count, 1);
        assert_string_equal(model->clips->name, "挥手");
    }
    sandbox_close(box);
}

TEST(an_infinite_tangent_holds_only_its_own_number)
{
    sandbox *box = open_character();
    write_clip(box, "COMPRESSION_04", POSITION,
               (float[]){0, 0, 0, 6, INFINITY, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 4, 8, 0});
    const zoe_model *model = sandbox_load(box, "hero.LH");
    assert_has_point(model, 0, 1, SLID_AT_ONE_SECOND, 3, 0);
    assert_has_point(model, 0, 1.9999f, 4, 3, 0);
    assert_has_point(model, 0, 2, 4, 9, 0);
    sandbox_close(box);
}

TEST(quaternions_and_scales_follow_their_splines)
{
    sandbox *box = open_character();
    write_clip(box, "04", QUATERNION, (float[24]){[11] = 1, [22] = 1}); /* half a turn about Z */
    assert_has_point(sandbox_load(box, "hero.LH"), 0, 1, -1, 2, 1);
    write_clip(box, "04", SCALE, (float[18]){[6] = 1, 1, 1, [15] = 1, 5, 1});
    assert_has_point(sandbox_load(box, "hero.LH"), 0, 1, 0, 5, 1);
    sandbox_close(box);
}

TEST(euler_angles_are_interpolated_and_turn_about_z_then_x_then_y)
{
    sandbox *box = open_character();
    write_clip(box, "04", EULER, (float[18]){[15] = 180, 180, 540});
    const zoe_model *model = sandbox_load(box, "hero.LH");
    const float seconds[] = {1, 0.5f, 1.1394f};
    for (size_t i = 0; i < ZOE_COUNT(seconds); i++) {
        const float s = seconds[i] / 2, a = ZOE_PI * s * s * (3 - 2 * s);
        const float x = -sinf(3 * a), y = cosf(3 * a) * cosf(a), z = cosf(3 * a) * sinf(a);
        assert_has_point(model, 0, seconds[i], x * cosf(a) + z * sinf(a), 2 + y,
                         1 + z * cosf(a) - x * sinf(a));
    }
    sandbox_close(box);
}

TEST(an_avatar_supplies_the_bones_and_carries_linked_sprites)
{
    sandbox *box = open_character();
    sandbox_put_json(
        box, "hero.lav",
        "{'version':'LAYAAVATAR:01','rootNode':{'props':{'name':'r','translate':[9,9,9]},"
        "'child':[{'props':{'name':'hip'},'child':[{'props':{'name':'臂','translate':[0,2,1]}}]}]}"
        "}");
    sandbox_put_json(
        box, "old.ls",
        "{'version':'LAYASCENE3D:01','data':{'type':'Scene3D','child':[{'type':'Camera'},"
        "{'type':'Sprite3D','props':{'position':[0,0,10]},'components':[{'type':'Animator',"
        "'avatar':{'path':'hero.lav','linkSprites':{'臂':['sword']}}," LAYERS "}],'child':["
        "{'type':'SkinnedMeshSprite3D','props':{" MESH "}},"
        "{'type':'MeshSprite3D','props':{'name':'sword','scale':[7,7,7]," MESH "}}]}]}}");
    const zoe_model *model = sandbox_load(box, "old.ls");
    assert_has_point(model, ZOE_REST, 0, 1, 0, 10);
    assert_has_point(model, 0, 1, SLID_AT_ONE_SECOND + 1, 2, 10);
    assert_has_point(model, 0, 1, SLID_AT_ONE_SECOND, 5, 10);
    assert_int_equal(model->image_count, 1);
    sandbox_starve_load(box, "old.ls");
    sandbox_close(box);
}

TEST(a_mesh_that_no_animator_moves_is_rigid)
{
    sandbox *box = open_character();
    sandbox_put_json(box, "still.lh",
                     "{'version':'LAYAHIERARCHY:02','data':{'type':'SkinnedMeshSprite3D','props':{"
                     "'rotationEuler':[90,90,0]," MESH "}}}");
    const zoe_model *model = sandbox_load(box, "still.lh");
    assert_int_equal(model->technique, ZOE_RIGID);
    assert_has_point(model, ZOE_REST, 0, 3, 0, 0);
    assert_has_point(sandbox_load(box, "Assets/身体 [1].lm"), ZOE_REST, 0, 0, 3, 0);
    sandbox_close(box);
}

TEST(materials_of_both_versions_are_read_and_a_lost_one_only_warns)
{
    sandbox *box = open_character();
    const zoe_model *model = sandbox_load(box, "hero.LH");
    const zoe_material *m = &model->materials[model->meshes->material];
    assert_true(m->unlit && m->double_sided && m->blend == ZOE_BLEND_MASK && m->cutoff == 64);
    assert_true(m->wrap_u == ZOE_WRAP_CLAMP && m->wrap_v == ZOE_WRAP_REPEAT);
    assert_int_equal(m->color, ZOE_RGB(255, 0, 255));
    assert_int_equal(zoe_image_at(&model->images[m->image], 0, 0), ZOE_RGB(1, 2, 3));
    assert_null(model->meshes->colors);

    sandbox_put_json(
        box, "Assets/Materials/a.lmat",
        "{'version':'LAYAMATERIAL:01','props':{'cull':2,'blend':1,'dstBlend':771,"
        "'enableVertexColor':true,'textures':[{'name':'diffuseTexture','path':'gone.ktx'}]}}");
    model = sandbox_load(box, "hero.LH");
    m = &model->materials[model->meshes->material];
    assert_true(!m->double_sided && m->blend == ZOE_BLEND_ALPHA && m->image == ZOE_NONE);
    assert_int_equal(model->meshes->colors[0], ZOE_RGB(255, 0, 0));
    assert_contains(box->warnings, "gone.ktx");
    sandbox_close(box);
}

TEST(other_versions_are_refused_by_name)
{
    sandbox *box = open_character();
    write_clip(box, "WEIGHT_04", POSITION, slide);
    assert_contains(sandbox_refusal(box, "hero.LH"), "LAYAANIMATION:WEIGHT_04 is not supported");
    write_clip(box, "04", POSITION, slide);
    sandbox_put_json(box, "Assets/Materials/a.lmat", "{'version':'LAYAMATERIAL:03'}");
    assert_contains(sandbox_refusal(box, "hero.LH"), "LAYAMATERIAL:03 is not supported");
    write_mesh(box, "0502", 6);
    assert_contains(sandbox_refusal(box, "hero.LH"), "LAYAMODEL:0502 is not supported");
    sandbox_put_json(box, "hero.LH", "{'type':'Sprite3D','customProps':{}}");
    assert_contains(sandbox_refusal(box, "hero.LH"), "without a \"version\"");
    sandbox_put_json(box, "hero.LH", "{'_$ver':1}");
    assert_contains(sandbox_refusal(box, "hero.LH"), "3.x");
    sandbox_close(box);
}

TEST(damage_and_lack_of_memory_are_reported)
{
    sandbox *box = open_character();
    sandbox_cut_short(box, "hero.LH", "Assets/身体 [1].lm");
    sandbox_cut_short(box, "hero.LH", "Assets/wave.lani");
    sandbox_starve_load(box, "hero.LH");
    write_clip(box, "04", POSITION, (float[18]){[6] = NAN});
    assert_contains(sandbox_refusal(box, "hero.LH"), "track 2: NaN");
    sandbox_put_json(
        box, "hero.LH",
        "{'version':'LAYAHIERARCHY:02','data':{'type':'SkinnedMeshSprite3D','instanceID':0,"
        "'components':[{'type':'Animator'}],'props':{'bones':[0,4]," MESH "}}}");
    assert_contains(sandbox_refusal(box, "hero.LH"), "bone \"臂\" is not in the hierarchy");
    sandbox_close(box);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_mesh_version_poses_alike),
        cmocka_unit_test(a_large_mesh_has_wide_indices),
        cmocka_unit_test(every_clip_version_plays_alike),
        cmocka_unit_test(an_infinite_tangent_holds_only_its_own_number),
        cmocka_unit_test(quaternions_and_scales_follow_their_splines),
        cmocka_unit_test(euler_angles_are_interpolated_and_turn_about_z_then_x_then_y),
        cmocka_unit_test(an_avatar_supplies_the_bones_and_carries_linked_sprites),
        cmocka_unit_test(a_mesh_that_no_animator_moves_is_rigid),
        cmocka_unit_test(materials_of_both_versions_are_read_and_a_lost_one_only_warns),
        cmocka_unit_test(other_versions_are_refused_by_name),
        cmocka_unit_test(damage_and_lack_of_memory_are_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
