/* Drafts to models and back. */
#include "asset/draft.h"
#include "tests/support/check.h"

enum { VERTICES = 50, TRIANGLES = 16, INFLUENCES = 6, JOINTS = 9, KEYS = 3 };

/* Nine joints listed child first, six influences on each vertex, and two vertices unused. */
typedef struct sample {
    zoe_draft draft;
    zoe_draft_mesh mesh;
    zoe_part part;
    zoe_skin skin;
    zoe_draft_clip clip;
    zoe_node nodes[JOINTS];
    zoe_channel channels[JOINTS];
    zoe_affine binds[JOINTS];
    zoe_vec3 positions[VERTICES], keys[JOINTS][KEYS];
    uint32_t indices[3 * TRIANGLES], origins[VERTICES], joint_nodes[JOINTS];
    uint16_t joints[VERTICES][INFLUENCES];
    float weights[VERTICES][INFLUENCES], times[KEYS];
} sample;

static void make_sample(sample *s, const zoe_allocator *allocator)
{
    uint32_t seed = 1;
    *s = (sample){.draft = zoe_draft_create(allocator), .times = {0, 0.5f, 2}};
    for (uint32_t v = 0; v < VERTICES; v++) {
        s->positions[v] = random_vec3(&seed, 2);
        s->indices[v % (3 * TRIANGLES)] = s->origins[v] = v;
        for (uint32_t i = 0; i < INFLUENCES; i++) {
            s->joints[v][i] = (uint16_t)zoe_random_below(&seed, JOINTS);
            s->weights[v][i] = zoe_random(&seed);
        }
    }
    for (uint32_t j = 0; j < JOINTS; j++) {
        s->nodes[j] =
            (zoe_node){"joint", j + 1 < JOINTS ? j + 1 : ZOE_NONE, ZOE_TRANSFORM_IDENTITY};
        s->joint_nodes[j] = j;
        s->binds[j] = ZOE_AFFINE_IDENTITY;
        for (int k = 0; k < KEYS; k++)
            s->keys[j][k] = j == 0   ? (zoe_vec3){0}
                            : j == 1 ? (zoe_vec3){1, 2, 3}
                                     : random_vec3(&seed, 1);
        s->channels[j] = (zoe_channel){ZOE_PATH_TRANSLATION, ZOE_LINEAR, j, KEYS, s->times,
                                       &s->keys[j]->x,       j > 5};
    }
    s->mesh = (zoe_draft_mesh){.vertex_count = VERTICES,
                               .triangle_count = TRIANGLES,
                               .material = ZOE_NONE,
                               .indices = s->indices,
                               .positions = {1, 32, s->positions},
                               .influence_count = INFLUENCES,
                               .joints = (uint16_t *)s->joints,
                               .weights = (float *)s->weights,
                               .origins = s->origins};
    s->skin = (zoe_skin){JOINTS, s->joint_nodes, s->binds};
    s->clip = (zoe_draft_clip){.channel_count = JOINTS, .channels = s->channels};
    zoe_draft *d = &s->draft;
    d->mesh_count = d->part_count = d->skin_count = d->clip_count = 1;
    d->node_count = JOINTS;
    d->meshes = &s->mesh;
    d->parts = &s->part;
    d->nodes = s->nodes;
    d->skins = &s->skin;
    d->clips = &s->clip;
}

static float share_of(const uint16_t *joints, const float *weights, uint32_t count, uint32_t joint)
{
    float own = 0, total = 0;
    for (uint32_t i = 0; i < count; i++) {
        own += joints[i] == joint ? weights[i] : 0;
        total += weights[i];
    }
    return own / total;
}

TEST(vertices_and_weights_come_back_within_half_a_step)
{
    for (uint32_t bits = 8; bits <= 32; bits *= 2) {
        sample s;
        zoe_error error = {0};
        make_sample(&s, &zoe_heap);
        s.mesh.positions.bits = bits;
        zoe_model *model = zoe_model_build(&s.draft, &error);
        zoe_draft back = zoe_draft_create(&zoe_heap);
        require_ok(model && zoe_draft_from_model(&back, model, &error), error);
        const zoe_draft_mesh *mesh = back.meshes;
        assert_int_equal(mesh->vertex_count, 3 * TRIANGLES);
        for (uint32_t i = 0; i < 3 * TRIANGLES; i++) {
            const uint32_t v = mesh->indices[i], old = s.indices[i], n = mesh->influence_count;
            assert_int_equal(mesh->origins[v], old);
            assert_vec3_near(mesh->positions.vectors[v], s.positions[old],
                             bits == 32 ? 0 : 3.5 / (1 << bits));
            for (uint32_t j = 0; j < JOINTS; j++)
                assert_near(share_of(mesh->joints + v * n, mesh->weights + v * n, n, j),
                            share_of(s.joints[old], s.weights[old], INFLUENCES, j), 5e-5);
        }
        zoe_draft_destroy(&back);
        zoe_model_destroy(model);
    }
}

TEST(nodes_are_sorted_and_channels_follow_them_into_few_tracks)
{
    sample s;
    zoe_error error = {0};
    make_sample(&s, &zoe_heap);
    zoe_model *model = zoe_model_build(&s.draft, &error);
    zoe_draft back = zoe_draft_create(&zoe_heap);
    require_ok(model && zoe_draft_from_model(&back, model, &error), error);
    /* One constant, one of floats and one quantised; the channel that never leaves rest is gone. */
    assert_int_equal(model->clips->track_count, 3);
    assert_int_equal(back.clips->channel_count, JOINTS - 1);
    assert_near(model->clips->duration_seconds, 2, 0);
    for (uint32_t c = 0; c < back.clips->channel_count; c++) {
        const zoe_channel *channel = &back.clips->channels[c];
        const uint32_t old = JOINTS - 1 - channel->target;
        assert_int_equal(model->skins->nodes[old], channel->target);
        assert_int_equal(channel->key_count, old == 1 ? 1 : KEYS);
        for (uint32_t k = 0; k < channel->key_count; k++)
            assert_vec3_near(((zoe_vec3 *)channel->values)[k], s.keys[old][k], old > 5 ? 3e-5 : 0);
    }
    zoe_draft_destroy(&back);
    zoe_model_destroy(model);
}

static const char *damage(sample *s, int fault)
{
    switch (fault) {
    case 0:
        s->indices[4] = VERTICES;
        return "mesh 0: triangle 1: there is no vertex 50";
    case 1:
        s->nodes[JOINTS - 1].parent = 3;
        return "its own ancestor";
    case 2:
        s->positions[7].y = NAN;
        return "NaN or infinity in positions";
    case 3:
        s->joints[3][0] = JOINTS;
        return "part 0: there is no joint 9";
    case 4:
        s->times[1] = 3;
        return "time runs backwards";
    case 5:
        s->channels[2].target = 99;
        return "channel 2: there is no node 99";
    case 6:
        s->binds[1].origin.x = INFINITY;
        return "inverse bind matrices";
    case 7:
        s->mesh.material = 0;
        return "there is no material 0";
    case 8:
        s->draft.technique = ZOE_RIGID;
        return "a rigid model cannot";
    case 9:
        s->draft.clip_count = ZOE_MAX_CLIPS + 1;
        return "too many clips";
    default:
        return NULL;
    }
}

TEST(each_fault_is_refused_by_name)
{
    for (int fault = 0;; fault++) {
        sample s;
        zoe_error error = {0};
        make_sample(&s, &zoe_heap);
        const char *expected = damage(&s, fault);
        if (!expected)
            break;
        assert_null(zoe_model_build(&s.draft, &error));
        assert_contains(error.message, expected);
    }
}

TEST(each_failed_allocation_is_an_error_and_leaks_nothing)
{
    zoe_model *model = NULL;
    for (long n = 1; !model; n++) {
        sample s;
        zoe_error error = {0};
        counting_heap heap = {.refuse = n};
        const zoe_allocator allocator = counting_allocator(&heap);
        make_sample(&s, &allocator);
        model = zoe_model_build(&s.draft, &error);
        assert_int_equal(error.cause, heap.requests >= n ? ZOE_NO_MEMORY : ZOE_NO_FAILURE);
        zoe_model_destroy(model);
        assert_int_equal(heap.live, 0);
    }
}

TEST(smooth_normals_cross_a_seam_and_flat_ones_do_not)
{
    /* A roof whose two slopes share no vertex. */
    zoe_vec3 positions[] = {{0, 1, 0}, {0, 1, 1}, {1, 0, 0}, {0, 1, 1}, {-0.0f, 1, 0}, {-1, 0, 0}};
    zoe_arena arena = zoe_arena_create(&zoe_heap);
    zoe_draft_mesh smooth = {.vertex_count = 6,
                             .triangle_count = 2,
                             .indices = (uint32_t[]){0, 1, 2, 3, 4, 5},
                             .positions = {1, 32, positions}};
    zoe_draft_mesh flat = smooth;
    require(zoe_draft_mesh_smooth_normals(&smooth, &arena) &&
            zoe_draft_mesh_flat_normals(&flat, &arena));
    assert_vec3_near(smooth.normals.vectors[4], ((zoe_vec3){0, 1, 0}), 1e-6);
    assert_vec3_near(flat.normals.vectors[4], ((zoe_vec3){-0.7071068f, 0.7071068f, 0}), 1e-6);
    zoe_arena_destroy(&arena);
}

TEST(a_joint_without_weights_at_the_end_of_the_body_is_a_locator)
{
    sample s;
    zoe_error error = {0};
    make_sample(&s, &zoe_heap);
    for (uint32_t i = 0; i < VERTICES * INFLUENCES; i++)
        if (s.mesh.joints[i] == 0 || s.mesh.joints[i] == 4)
            s.mesh.weights[i] = 0;
    s.part.node = ZOE_NONE;
    require_ok(zoe_draft_classify(&s.draft, &error), error);
    for (uint32_t j = 0; j < JOINTS; j++)
        assert_int_equal(s.nodes[j].locator, j == 0);
    assert_int_equal(s.draft.technique, ZOE_SKINNED);
    zoe_draft_destroy(&s.draft);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(vertices_and_weights_come_back_within_half_a_step),
        cmocka_unit_test(nodes_are_sorted_and_channels_follow_them_into_few_tracks),
        cmocka_unit_test(each_fault_is_refused_by_name),
        cmocka_unit_test(each_failed_allocation_is_an_error_and_leaks_nothing),
        cmocka_unit_test(smooth_normals_cross_a_seam_and_flat_ones_do_not),
        cmocka_unit_test(a_joint_without_weights_at_the_end_of_the_body_is_a_locator),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
