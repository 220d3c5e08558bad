/* The four mesh back ends, against each technique's formula worked out from the draft. */
#include "technique/backend.h"
#include "tests/support/check.h"
#include "tests/support/rigs.h"

enum { NODES = 11, VERTICES = 51, INFLUENCES = 6, FRAMES = 40, TARGETS = 15, CLIPS = 2 };

static zoe_draft_shapes random_shapes(zoe_draft *draft, uint32_t count, uint32_t bits,
                                      uint32_t *seed)
{
    zoe_vec3 *vectors = ZOE_NEW(&draft->arena, zoe_vec3, count * VERTICES);
    for (uint32_t i = 0; i < count * VERTICES; i++)
        vectors[i] = random_vec3(seed, 1);
    return (zoe_draft_shapes){count, bits, vectors};
}

static void add_skin(zoe_draft *draft, uint32_t *seed)
{
    zoe_draft_mesh *mesh = draft->meshes;
    mesh->influence_count = INFLUENCES;
    mesh->joints = ZOE_NEW(&draft->arena, uint16_t, VERTICES * INFLUENCES);
    mesh->weights = ZOE_NEW(&draft->arena, float, VERTICES *INFLUENCES);
    for (uint32_t i = 0; i < VERTICES * INFLUENCES; i++) {
        const uint32_t used = 1 + i / INFLUENCES % INFLUENCES;
        mesh->joints[i] = (uint16_t)zoe_random_below(seed, NODES);
        mesh->weights[i] = i % INFLUENCES < used ? 1 / (float)used : 0;
    }
    /* Two skins over the same nodes, in different orders. */
    draft->skin_count = 2;
    draft->skins = ZOE_NEW(&draft->arena, zoe_skin, 2);
    for (uint32_t s = 0; s < 2; s++) {
        uint32_t *nodes = ZOE_NEW(&draft->arena, uint32_t, NODES);
        zoe_affine *joint_from_mesh = ZOE_NEW(&draft->arena, zoe_affine, NODES);
        for (uint32_t j = 0; j < NODES; j++) {
            nodes[j] = (j + 3 * s) % NODES;
            joint_from_mesh[j] = zoe_affine_placed(random_vec3(seed, 1), (float)j, 1);
        }
        draft->skins[s] = (zoe_skin){NODES, nodes, joint_from_mesh};
        draft->parts[s].skin = s;
    }
}

static void add_targets(zoe_draft *draft, uint32_t bits, uint32_t *seed)
{
    draft->meshes->position_deltas = random_shapes(draft, TARGETS, bits, seed);
    draft->meshes->normal_deltas = random_shapes(draft, TARGETS, bits, seed);
    draft->weight_count = TARGETS + 1;
    draft->weights = ZOE_NEW(&draft->arena, zoe_morph_weight, TARGETS + 1);
    for (uint32_t i = 0; i <= TARGETS; i++)
        draft->weights[i].rest = i == 3 ? 0 : zoe_random_between(seed, -0.2f, 0.2f);
    draft->parts[1].first_weight = 1;
    for (uint32_t clip = 0; clip < CLIPS; clip++)
        add_channel(draft, clip, ZOE_PATH_WEIGHT, clip, 2, (float[]){0, 1}, (float[]){-1, 2});
}

/* Three parts that share a mesh. Clip c of a flipbook goes from frame c to frame c + 1. */
static zoe_draft random_draft(zoe_technique technique, uint32_t bits, uint32_t seed)
{
    zoe_draft draft = tree_draft(NODES, CLIPS, &seed);
    draft.technique = technique;
    draft.frame_count = technique == ZOE_VERTEX ? FRAMES : 0;
    draft.mesh_count = 1;
    draft.part_count = 3;
    draft.parts =
        ZOE_COPY(&draft.arena,
                 ((zoe_part[]){{0, 9, ZOE_NONE}, {0, ZOE_NONE, ZOE_NONE}, {0, 4, ZOE_NONE}}), 3);
    zoe_draft_mesh *mesh = draft.meshes = ZOE_NEW(&draft.arena, zoe_draft_mesh, 1);
    *mesh = (zoe_draft_mesh){NULL, VERTICES, VERTICES / 3, ZOE_NONE};
    mesh->indices = mesh->origins = ZOE_NEW(&draft.arena, uint32_t, VERTICES);
    for (uint32_t i = 0; i < VERTICES; i++)
        mesh->indices[i] = i;
    mesh->positions = random_shapes(&draft, ZOE_MAX(draft.frame_count, 1), bits, &seed);
    mesh->normals = random_shapes(&draft, ZOE_MAX(draft.frame_count, 1), bits, &seed);
    for (uint32_t clip = 0; clip < CLIPS; clip++) {
        add_random_motion(&draft, clip, &seed);
        draft.clips[clip].frame_key_count = technique == ZOE_VERTEX ? 2 : 0;
        draft.clips[clip].frame_keys =
            ZOE_COPY(&draft.arena, ((zoe_frame_key[]){{0, clip}, {1, clip + 1}}), 2);
    }
    if (technique >= ZOE_MORPH)
        add_targets(&draft, bits, &seed);
    if (technique == ZOE_SKINNED)
        add_skin(&draft, &seed);
    return draft;
}

typedef struct played {
    void *state;
    zoe_box bounds;
    zoe_geometry geometry;
} played;

/* Poses into a state that is filled with garbage, and emits into exactly as much memory as the back
 * end asks for. */
static played play(const zoe_model *model, const zoe_mix *mix, zoe_simd simd, zoe_arena *arena)
{
    const zoe_backend *backend = zoe_backend_for(model->technique);
    const size_t bytes = zoe_arena_overhead() + backend->emit_size(model);
    played p = {zoe_arena_take(arena, backend->state_size(model), 1)};
    memset(p.state, 0xff, backend->state_size(model));
    p.bounds = backend->pose(model, mix, simd, p.state);
    zoe_arena frame = zoe_arena_fixed(zoe_arena_take(arena, bytes, 1), bytes);
    require(backend->emit(model, p.state, &(zoe_view){simd}, &frame, &p.geometry));
    require(p.geometry.batch_count == model->part_count);
    return p;
}

static zoe_vec3 vertex_of(const played *p, uint32_t part, uint32_t v, bool normal)
{
    const zoe_batch *batch = &p->geometry.batches[part];
    const zoe_triangles *t = &batch->triangles;
    const zoe_vec3 own = zoe_planes_at(normal ? t->normals : t->positions, t->vertex_count, v);
    return (normal ? zoe_affine_vector : zoe_affine_point)(batch->model_from_mesh, own);
}

/* `frames` weighs the frames of a flipbook. */
static zoe_vec3 textbook_vertex(const zoe_draft *draft, const zoe_pose *pose, const float *frames,
                                const zoe_part *part, uint32_t v, bool normal)
{
    const zoe_draft_mesh *mesh = draft->meshes;
    const zoe_draft_shapes *base = normal ? &mesh->normals : &mesh->positions;
    const zoe_draft_shapes *deltas = normal ? &mesh->normal_deltas : &mesh->position_deltas;
    zoe_vec3 (*apply)(zoe_affine, zoe_vec3) = normal ? zoe_affine_vector : zoe_affine_point;
    zoe_vec3 own = {0}, sum = {0};
    for (uint32_t s = 0; s < base->count; s++)
        own = zoe_vec3_add_scaled(own, base->vectors[s * VERTICES + v],
                                  base->count > 1 ? frames[s] : 1);
    for (uint32_t s = 0; s < deltas->count; s++)
        own = zoe_vec3_add_scaled(own, deltas->vectors[s * VERTICES + v],
                                  pose->weights[part->first_weight + s]);
    if (part->skin == ZOE_NONE)
        return apply(zoe_pose_model_from_node(pose, part->node), own);
    const zoe_skin *skin = &draft->skins[part->skin];
    for (uint32_t i = v * INFLUENCES; i < (v + 1) * INFLUENCES; i++) {
        const zoe_vec3 in_joint = apply(skin->joint_from_mesh[mesh->joints[i]], own);
        const zoe_affine model_from_joint =
            zoe_pose_model_from_node(pose, skin->nodes[mesh->joints[i]]);
        sum = zoe_vec3_add_scaled(sum, apply(model_from_joint, in_joint), mesh->weights[i]);
    }
    return sum;
}

static void expect_textbook(zoe_draft *draft, const zoe_mix *mix, const float *frames,
                            double tolerance)
{
    zoe_model *model = build_rig(draft);
    const zoe_pose pose = mix_to_pose(model, mix, ZOE_SCALAR, &draft->arena);
    const played p = play(model, mix, zoe_simd_best(), &draft->arena);
    for (uint32_t part = 0; part < model->part_count; part++)
        for (uint32_t v = 0; v < VERTICES; v++)
            for (int normal = 0; normal < 2; normal++)
                assert_vec3_near(vertex_of(&p, part, v, normal),
                                 textbook_vertex(draft, &pose, frames, &draft->parts[part],
                                                 model->meshes->origins[v], normal),
                                 tolerance);
    zoe_model_destroy(model);
    zoe_draft_destroy(draft);
}

TEST(every_technique_follows_its_formula_at_every_bit_depth)
{
    /* A quarter of the way from frame 0 to 1 at weight 3, and halfway from 1 to 2 at weight 1. */
    const float frames[FRAMES] = {9.0f / 16, 5.0f / 16, 2.0f / 16};
    for (zoe_technique technique = ZOE_RIGID; technique <= ZOE_SKINNED; technique++)
        for (uint32_t bits = 8; bits <= 32; bits *= 2) {
            zoe_draft draft = random_draft(technique, bits, bits);
            expect_textbook(&draft, MIX({0, 0.25f, 3}, {1, 0.5f, 1}), frames,
                            bits == 8 ? 0.03 : 2e-4);
        }
}

TEST(stepped_frames_hold_and_so_do_their_tags)
{
    zoe_draft draft = random_draft(ZOE_VERTEX, 32, 1);
    draft.stepped = true;
    zoe_model *model = build_rig(&draft);
    const played early = play(model, MIX({1, 0, 1}), ZOE_SCALAR, &draft.arena);
    const played late = play(model, MIX({1, 0.9f, 1}), ZOE_SCALAR, &draft.arena);
    assert_vec3_near(zoe_vertex_backend.locator(model, late.state, 5).origin,
                     zoe_vertex_backend.locator(model, early.state, 5).origin, 0);
    zoe_model_destroy(model);
    expect_textbook(&draft, MIX({1, 0.9f, 1}), (float[FRAMES]){0, 1}, 1e-5);
}

TEST(of_too_many_frames_the_heaviest_are_blended)
{
    zoe_draft draft = random_draft(ZOE_VERTEX, 32, 1);
    zoe_frame_key frame_keys[FRAMES];
    zoe_layer layers[FRAMES];
    float frames[FRAMES];
    for (uint32_t i = 0; i < FRAMES; i++) {
        frame_keys[i] = (zoe_frame_key){(float)i, i};
        layers[i] = (zoe_layer){0, (float)i, i % 5 ? 1 : 0.5f};
        frames[i] = i % 5 ? 1.0f / 32 : 0;
    }
    draft.clips[0].frame_key_count = FRAMES;
    draft.clips[0].frame_keys = frame_keys;
    expect_textbook(&draft, &(zoe_mix){.layer_count = FRAMES, .layers = layers}, frames, 1e-5);
}

TEST(a_mask_takes_in_the_morph_weights_of_the_parts_under_it)
{
    zoe_draft draft = random_draft(ZOE_SKINNED, 32, 1);
    zoe_model *model = build_rig(&draft);
    for (uint32_t mask = 9; mask <= 10; mask++) {
        const zoe_mix *mix = MIX({0, 1, 1, .masked = true, .mask = mask});
        assert_near(mix_to_pose(model, mix, ZOE_SCALAR, &draft.arena).weights[0],
                    mask == model->parts[0].node ? 2 : model->weights[0].rest, 0);
    }
    zoe_model_destroy(model);
    zoe_draft_destroy(&draft);
}

static zoe_mix random_mix(zoe_layer layers[4], uint32_t *seed)
{
    for (uint32_t i = 0; i < 4; i++) {
        layers[i] = (zoe_layer){i % 2, zoe_random(seed), .masked = i == 2, .additive = i == 3};
        layers[i].weight = zoe_random(seed);
        layers[i].mask = zoe_random_below(seed, NODES);
    }
    return (zoe_mix){.layer_count = 4, .layers = layers, .dual_quaternions = *seed >> 31};
}

TEST(every_instruction_set_gives_the_same_bits_within_the_same_bounds)
{
    uint32_t seed = 2;
    for (uint32_t trial = 0; trial < 48; trial++) {
        zoe_draft draft = random_draft(ZOE_RIGID + trial % 4, 8u << trial % 3, trial);
        zoe_model *model = build_rig(&draft);
        zoe_layer layers[4];
        const zoe_mix mix = random_mix(layers, &seed);
        const played plain = play(model, &mix, ZOE_SCALAR, &draft.arena);
        for (zoe_simd simd = ZOE_SCALAR; simd < ZOE_SIMD_COUNT; simd++) {
            if (!zoe_simd_available(simd))
                continue;
            const played wide = play(model, &mix, simd, &draft.arena);
            assert_memory_equal(&wide.bounds, &plain.bounds, sizeof plain.bounds);
            for (uint32_t i = 0; i < 2 * 3 * VERTICES; i++) {
                const zoe_vec3 a = vertex_of(&wide, i % 3, i / 6, i / 3 % 2);
                const zoe_vec3 b = vertex_of(&plain, i % 3, i / 6, i / 3 % 2);
                assert_memory_equal(&a, &b, sizeof a);
                if (i / 3 % 2 == 0)
                    assert_near(zoe_box_diagonal(zoe_box_include(wide.bounds, a)),
                                zoe_box_diagonal(wide.bounds), 1e-5);
            }
        }
        zoe_model_destroy(model);
        zoe_draft_destroy(&draft);
    }
}

static void count_call(void *user, zoe_pose *pose)
{
    (void)pose;
    ++*(int *)user;
}

TEST(a_back_end_does_what_its_capabilities_say_and_no_more)
{
    for (zoe_technique technique = ZOE_RIGID; technique <= ZOE_SKINNED; technique++) {
        zoe_draft draft = random_draft(technique, 32, 3);
        zoe_model *model = build_rig(&draft);
        const zoe_layer base = {0, 0.5f, 1};
        const zoe_mix *mixes[] = {MIX(base, {1, 1, 1}),
                                  MIX(base, {1, 1, 1, .masked = true, .mask = 9}),
                                  MIX(base, {1, 1, 1, .additive = true})};
        const uint32_t needs[] = {ZOE_CAN_FADE, ZOE_CAN_MASK, ZOE_CAN_ADD};
        int calls = 0;
        const played alone = play(model, &(zoe_mix){1, 0, &base, NULL, count_call, &calls},
                                  ZOE_SCALAR, &draft.arena);
        uint32_t found = ZOE_CAN_LOCATE | (calls ? ZOE_CAN_IK : 0);
        for (size_t i = 0; i < ZOE_COUNT(mixes); i++) {
            const played p = play(model, mixes[i], ZOE_SCALAR, &draft.arena);
            found |= memcmp(&p.bounds, &alone.bounds, sizeof p.bounds) != 0 ? needs[i] : 0;
        }
        assert_int_equal(found, zoe_backend_for(technique)->capabilities);
        zoe_model_destroy(model);
        zoe_draft_destroy(&draft);
    }
}

TEST(floats_that_nothing_moves_are_not_copied)
{
    zoe_draft draft = random_draft(ZOE_RIGID, 32, 4);
    zoe_model *model = build_rig(&draft);
    const played p = play(model, MIX({0, 0.5f, 1}), ZOE_SCALAR, &draft.arena);
    assert_ptr_equal(p.geometry.batches[0].triangles.positions, model->meshes->positions.planes);
    assert_int_equal(zoe_rigid_backend.emit_size(model),
                     zoe_arena_footprint(3 * sizeof(zoe_batch)));
    zoe_model_destroy(model);
    zoe_draft_destroy(&draft);
}

TEST(too_little_memory_is_a_failure_and_not_an_overrun)
{
    for (zoe_technique technique = ZOE_RIGID; technique <= ZOE_SKINNED; technique++) {
        zoe_draft draft = random_draft(technique, 16, 5);
        zoe_model *model = build_rig(&draft);
        const zoe_backend *backend = zoe_backend_for(technique);
        played p = play(model, &(zoe_mix){.dual_quaternions = true}, ZOE_SCALAR, &draft.arena);
        for (size_t bytes = 0; bytes < backend->emit_size(model) * 3 / 4; bytes += 96) {
            void *memory = malloc(zoe_arena_overhead() + bytes);
            zoe_arena arena = zoe_arena_fixed(memory, zoe_arena_overhead() + bytes);
            assert_false(backend->emit(model, p.state, &(zoe_view){0}, &arena, &p.geometry));
            free(memory);
        }
        zoe_model_destroy(model);
        zoe_draft_destroy(&draft);
    }
}

TEST(a_frame_costs_its_vertices_and_its_box)
{
    for (uint32_t bits = 8; bits <= 16; bits += 8) {
        zoe_draft draft = random_draft(ZOE_VERTEX, bits, 6);
        draft.clip_count = 0;
        zoe_model *model = build_rig(&draft);
        const size_t frame = 2 * (3 * zoe_padded(VERTICES) * bits / 8 + sizeof(zoe_box));
        const zoe_cost cost = zoe_vertex_backend.cost(model);
        assert_int_equal(cost.animation, (FRAMES - 1) * frame);
        assert_in_range(cost.geometry, frame + 2 * VERTICES, frame + 2 * VERTICES + 256);
        zoe_model_destroy(model);
        zoe_draft_destroy(&draft);
    }
}

/* Three vertices on a ring of radius 1, shared equally between a root and a child that is twisted
 * by 120 degrees about the ring's axis. */
static zoe_model *twisted_ring(zoe_draft *draft, float scale_x, float scale)
{
    *draft = chain_draft(2, 0, 0);
    draft->nodes[0].rest = (zoe_transform){{5, 0, 0}, ZOE_QUAT_IDENTITY, {scale_x, scale, scale}};
    draft->nodes[1].rest.rotation = zoe_quat_from_axis((zoe_vec3){1, 0, 0}, 120 * ZOE_DEGREE);
    zoe_draft ring = *draft;
    ring.mesh_count = ring.part_count = ring.skin_count = 1;
    ring.parts = &(zoe_part){.node = ZOE_NONE};
    ring.skins = &(zoe_skin){2, (uint32_t[]){0, 1},
                             (zoe_affine[]){ZOE_AFFINE_IDENTITY, ZOE_AFFINE_IDENTITY}};
    ring.meshes = &(zoe_draft_mesh){NULL,
                                    3,
                                    1,
                                    ZOE_NONE,
                                    (uint32_t[]){0, 1, 2},
                                    {1, 32, (zoe_vec3[]){{0, 1, 0}, {0, 0, 1}, {0, -1, 0}}},
                                    .influence_count = 2,
                                    .joints = (uint16_t[]){0, 1, 0, 1, 0, 1},
                                    .weights = (float[]){1, 1, 1, 1, 1, 1}};
    return build_rig(&ring);
}

TEST(a_twist_collapses_linear_skinning_but_not_dual_quaternions)
{
    const float scales[][2] = {{1, 1}, {3, 3}, {-2, 2}};
    for (size_t i = 0; i < 2 * ZOE_COUNT(scales); i++) {
        const float *scale = scales[i / 2];
        const bool dual = i % 2;
        zoe_draft draft;
        zoe_model *model = twisted_ring(&draft, scale[0], scale[1]);
        const played p =
            play(model, &(zoe_mix){.dual_quaternions = dual}, zoe_simd_best(), &draft.arena);
        const float radius = scale[1] * (dual ? 1 : 0.5f);
        assert_vec3_near(vertex_of(&p, 0, 0, false),
                         ((zoe_vec3){5, radius / 2, radius * sqrtf(0.75f)}), 2e-4);
        assert_int_equal(p.geometry.batches->triangles.mirrored, scale[0] < 0);
        zoe_model_destroy(model);
        zoe_draft_destroy(&draft);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_technique_follows_its_formula_at_every_bit_depth),
        cmocka_unit_test(stepped_frames_hold_and_so_do_their_tags),
        cmocka_unit_test(of_too_many_frames_the_heaviest_are_blended),
        cmocka_unit_test(a_mask_takes_in_the_morph_weights_of_the_parts_under_it),
        cmocka_unit_test(every_instruction_set_gives_the_same_bits_within_the_same_bounds),
        cmocka_unit_test(a_back_end_does_what_its_capabilities_say_and_no_more),
        cmocka_unit_test(floats_that_nothing_moves_are_not_copied),
        cmocka_unit_test(too_little_memory_is_a_failure_and_not_an_overrun),
        cmocka_unit_test(a_frame_costs_its_vertices_and_its_box),
        cmocka_unit_test(a_twist_collapses_linear_skinning_but_not_dual_quaternions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
