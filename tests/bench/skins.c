/* Skinning, on the rig and on real characters. */
#include "scene/actor.h"
#include "tests/bench/rig.h"
#include "tests/bench/rows.h"
#include "tests/bench/textbook.h"
#include "tests/support/random.h"

enum { VERTICES = 10000, INFLUENCES = 4 };

/* One skinned part, as the textbook has it. */
typedef struct textbook_part {
    const zoe_draft_mesh *mesh;
    zoe_affine *palette;
    zoe_vec3 *positions, *normals;
} textbook_part;

typedef struct skinning {
    zoe_actor actor;
    zoe_view view;
    zoe_arena frame;
    zoe_geometry geometry;
    textbook_part *parts; /* one with no skin has no mesh */
} skinning;

static void our_skins(void *context)
{
    skinning *s = context;
    zoe_arena_reset(&s->frame);
    const zoe_actor *actor = &s->actor;
    bench_require(
        actor->backend->emit(actor->model, actor->state, &s->view, &s->frame, &s->geometry), NULL);
}

static void textbook_skins(void *context)
{
    const skinning *s = context;
    for (const textbook_part *p = s->parts; p < s->parts + s->actor.model->part_count; p++)
        if (p->mesh)
            textbook_skin(p->mesh, p->palette, p->positions, p->normals);
}

/* Exactly four influences, of which some may have no weight. */
static void pad_influences(zoe_draft_mesh *mesh, zoe_arena *arena)
{
    const size_t count = (size_t)mesh->vertex_count * INFLUENCES;
    uint16_t *joints = bench_take(arena, count, sizeof *joints);
    float *weights = bench_take(arena, count, sizeof *weights);
    for (size_t i = 0; i < count; i++) {
        const size_t from = i / INFLUENCES * mesh->influence_count + i % INFLUENCES;
        if (i % INFLUENCES < mesh->influence_count) {
            joints[i] = mesh->joints[from];
            weights[i] = mesh->weights[from];
        }
    }
    mesh->influence_count = INFLUENCES;
    mesh->joints = joints;
    mesh->weights = weights;
}

static textbook_part unpack_part(const zoe_actor *actor, const zoe_part *part, zoe_draft *draft)
{
    zoe_draft_mesh *mesh = &draft->meshes[part->mesh];
    const zoe_skin *skin = &draft->skins[part->skin];
    pad_influences(mesh, &draft->arena);
    const textbook_part made = {mesh,
                                bench_take(&draft->arena, skin->joint_count, sizeof(zoe_affine)),
                                bench_take(&draft->arena, mesh->vertex_count, sizeof(zoe_vec3)),
                                bench_take(&draft->arena, mesh->vertex_count, sizeof(zoe_vec3))};
    for (uint32_t j = 0; j < skin->joint_count; j++)
        made.palette[j] =
            zoe_affine_mul(zoe_actor_locator(actor, skin->nodes[j]), skin->joint_from_mesh[j]);
    return made;
}

/* As a share of the diagonal. */
static float skin_error(const skinning *s)
{
    zoe_box box = ZOE_BOX_EMPTY;
    float worst = 0;
    for (uint32_t i = 0; i < s->geometry.batch_count; i++) {
        const zoe_triangles *ours = &s->geometry.batches[i].triangles;
        for (uint32_t v = 0; s->parts[i].mesh && v < ours->vertex_count; v++) {
            const zoe_vec3 position = zoe_planes_at(ours->positions, ours->vertex_count, v);
            worst = zoe_max(worst, zoe_vec3_distance(position, s->parts[i].positions[v]));
            box = zoe_box_include(box, position);
        }
    }
    return worst / zoe_box_diagonal(box);
}

/* Both start from a palette, and get the vertices in the same, sorted, order. Takes the model. */
static void bench_skin(bench *b, const char *name, zoe_model *model)
{
    zoe_error error = {0};
    zoe_draft draft = zoe_draft_create(&zoe_heap);
    skinning s = {.view.simd = zoe_simd_best(), .frame = zoe_arena_create(&zoe_heap)};
    bench_require(zoe_draft_from_model(&draft, model, &error) &&
                      zoe_actor_create(&s.actor, model, &draft.arena),
                  &error);
    zoe_actor_pose_clip(&s.actor, 0, 0.4f, s.view.simd);
    s.parts = bench_take(&draft.arena, model->part_count, sizeof *s.parts);
    double vertices = 0, packets = 0, entries = 0;
    for (uint32_t i = 0; i < model->part_count; i++) {
        const zoe_mesh *mesh = &model->meshes[model->parts[i].mesh];
        if (model->parts[i].skin == ZOE_NONE)
            continue;
        s.parts[i] = unpack_part(&s.actor, &model->parts[i], &draft);
        vertices += mesh->vertex_count;
        packets += zoe_mesh_packet_count(mesh);
        entries += mesh->skin.starts[zoe_mesh_packet_count(mesh)];
    }
    race_textbook(b, (bench_result){name, "ns/vertex"}, vertices, our_skins, textbook_skins, &s);
    note_error(b, skin_error(&s));
    bench_note(b, "joints_per_packet", entries / packets);
    zoe_arena_destroy(&s.frame);
    zoe_draft_destroy(&draft);
    zoe_model_destroy(model);
}

/* Every vertex has four joints, all with weight. As on a real limb they are neighbours in the list,
 * from a random one on; or, `scattered`, any four, which no artist makes and is our worst case. */
static zoe_model *skinned_rig(bool scattered)
{
    zoe_draft draft = rig_draft();
    uint32_t seed = 3, nodes[JOINTS];
    zoe_affine joint_from_mesh[JOINTS];
    for (uint32_t j = 0; j < JOINTS; j++) {
        nodes[j] = j;
        joint_from_mesh[j] = zoe_affine_placed(random_vec3(&seed, 0.2f), 0, 1);
    }
    zoe_draft_mesh mesh = {NULL, VERTICES, (VERTICES + 2) / 3, ZOE_NONE,
                           .influence_count = INFLUENCES};
    mesh.indices = bench_take(&draft.arena, 3 * mesh.triangle_count, sizeof *mesh.indices);
    mesh.positions =
        (zoe_draft_shapes){1, 32, bench_take(&draft.arena, VERTICES, sizeof(zoe_vec3))};
    mesh.joints = bench_take(&draft.arena, VERTICES * INFLUENCES, sizeof *mesh.joints);
    mesh.weights = bench_take(&draft.arena, VERTICES * INFLUENCES, sizeof *mesh.weights);
    for (uint32_t v = 0; v < VERTICES; v++) {
        mesh.indices[v] = v;
        mesh.positions.vectors[v] = random_vec3(&seed, 1);
        const uint32_t first = zoe_random_below(&seed, JOINTS - INFLUENCES + 1);
        for (uint32_t i = 0; i < INFLUENCES; i++) {
            mesh.joints[v * INFLUENCES + i] =
                (uint16_t)(scattered ? zoe_random_below(&seed, JOINTS) : first + i);
            mesh.weights[v * INFLUENCES + i] = zoe_random_between(&seed, 0.1f, 1);
        }
    }
    draft.mesh_count = draft.part_count = draft.skin_count = 1;
    draft.meshes = &mesh;
    draft.parts = &(zoe_part){.node = ZOE_NONE};
    draft.skins = &(zoe_skin){JOINTS, nodes, joint_from_mesh};
    zoe_model *model = rig_build(&draft);
    zoe_draft_destroy(&draft);
    return model;
}

void bench_skins(bench *b)
{
    if (bench_wants(b, "skin"))
        bench_skin(b, "skin", skinned_rig(false));
    if (bench_wants(b, "skin-scattered"))
        bench_skin(b, "skin-scattered", skinned_rig(true));
    if (b->corpus && bench_wants(b, "skin-fox"))
        bench_skin(b, "skin-fox", bench_corpus_model(b, "Fox"));
    if (b->corpus && bench_wants(b, "skin-knight"))
        bench_skin(b, "skin-knight", bench_corpus_model(b, "KayKitKnight"));
}
