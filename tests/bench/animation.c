/* Our kernels beside the textbook's, on one rig: 64 joints in limbs of eight, with 61 keys over two
 * seconds on every translation, rotation and scale, played forward at 60 Hz. From one key to the
 * next a joint turns by up to 20 degrees. Each row fails if the two disagree. */
#include "tests/bench/animation.h"

#include "anim/kernels.h"
#include "core/random.h"
#include "formats/load.h"
#include "scene/actor.h"
#include "tests/bench/textbook.h"

#include <stdio.h>

enum { JOINTS = 64, KEYS = 61, FRAMES = 120, VERTICES = 10000, INFLUENCES = 4 };

#define RACE_SECONDS 0.6
#define TOLERANCE 1e-4f

static zoe_vec3 random_offset(uint32_t *seed, float reach)
{
    const float x = zoe_random_between(seed, -reach, reach);
    const float y = zoe_random_between(seed, -reach, reach);
    return (zoe_vec3){x, y, zoe_random_between(seed, -reach, reach)};
}

static zoe_draft_clip random_clip(zoe_arena *arena, uint32_t seed)
{
    float *times = bench_take(arena, KEYS, sizeof *times);
    zoe_channel *channels = bench_take(arena, 3 * JOINTS, sizeof *channels);
    for (uint32_t joint = 0; joint < JOINTS; joint++) {
        zoe_vec3 *moves = bench_take(arena, 2 * KEYS, sizeof *moves), *scales = moves + KEYS;
        zoe_quat *turns = bench_take(arena, KEYS, sizeof *turns), turn = ZOE_QUAT_IDENTITY;
        for (uint32_t key = 0; key < KEYS; key++) {
            times[key] = (float)key / 30;
            moves[key] = random_offset(&seed, 0.1f);
            scales[key] = zoe_vec3_add((zoe_vec3){1, 1, 1}, random_offset(&seed, 0.05f));
            const zoe_vec3 axis = zoe_vec3_normalize(random_offset(&seed, 1));
            turn =
                zoe_quat_mul(turn, zoe_quat_from_axis(axis, 20 * ZOE_DEGREE * zoe_random(&seed)));
            turns[key] = zoe_quat_normalize(turn);
        }
        float *const values[] = {(float *)moves, (float *)turns, (float *)scales};
        for (zoe_path path = 0; path < ZOE_COUNT(values); path++)
            channels[3 * joint + path] =
                (zoe_channel){path, ZOE_LINEAR, joint, KEYS, times, values[path]};
    }
    return (zoe_draft_clip){.channel_count = 3 * JOINTS, .channels = channels};
}

static zoe_draft rig_draft(void)
{
    zoe_draft draft = zoe_draft_create(&zoe_heap);
    draft.node_count = JOINTS;
    draft.nodes = bench_take(&draft.arena, JOINTS, sizeof *draft.nodes);
    for (uint32_t i = 0; i < JOINTS; i++)
        draft.nodes[i] = (zoe_node){NULL,
                                    i == 0  ? ZOE_NONE
                                    : i % 8 ? i - 1
                                            : i / 8,
                                    ZOE_TRANSFORM_IDENTITY};
    draft.clip_count = 2;
    draft.clips = bench_take(&draft.arena, draft.clip_count, sizeof *draft.clips);
    for (uint32_t i = 0; i < draft.clip_count; i++)
        draft.clips[i] = random_clip(&draft.arena, i + 1);
    return draft;
}

static zoe_model *build(const zoe_draft *draft)
{
    zoe_error error = {0};
    zoe_model *model = zoe_model_build(draft, &error);
    bench_require(model != NULL, &error);
    return model;
}

/* `result` has the row's name, unit and target; `count` is how many of that unit a run does. */
static void race(bench *b, bench_result result, double count, void (*ours)(void *),
                 void (*textbook)(void *), void *context)
{
    bench_contestant both[] = {{ours, context}, {textbook, context}};
    bench_race(both, 2, RACE_SECONDS);
    result.time = both[0].seconds * 1e9 / count;
    result.peer = "textbook";
    result.peer_time = both[1].seconds * 1e9 / count;
    bench_report(b, result);
}

static void note_error(bench *b, float error)
{
    bench_note(b, "error", error);
    b->failed |= !(error <= TOLERANCE);
}

/* ---- Poses ---- */

typedef struct posing {
    const zoe_draft *draft;
    zoe_simd simd;
    uint32_t layer_count;
    float *scratch;
    zoe_pose pose;
    zoe_matrix matrices[JOINTS];
    zoe_transform locals[2][JOINTS];
    zoe_affine affines[JOINTS];
} posing;

static void our_frame(posing *p, int frame)
{
    const zoe_layer layers[] = {{0, (float)frame / 60, 0.7f}, {1, (float)frame / 60, 0.3f}};
    zoe_mix_pose(&(zoe_mix){.layer_count = p->layer_count, .layers = layers}, 0, p->simd,
                 p->scratch, &p->pose);
}

static void textbook_frame(posing *p, int frame)
{
    for (uint32_t i = 0; i < p->layer_count; i++)
        textbook_sample(&p->draft->clips[i], (float)frame / 60, p->locals[i]);
    if (p->layer_count == 2)
        textbook_blend(p->locals[0], p->locals[1], JOINTS, 0.3f);
}

static void our_frames(void *context)
{
    for (int frame = 0; frame < FRAMES; frame++)
        our_frame(context, frame);
}

static void textbook_frames(void *context)
{
    for (int frame = 0; frame < FRAMES; frame++)
        textbook_frame(context, frame);
}

static void our_hierarchies(void *context)
{
    posing *p = context;
    for (int frame = 0; frame < FRAMES; frame++)
        ZOE_PICK(p->simd, zoe_local_to_model)(&p->pose, p->matrices);
}

static void textbook_hierarchies(void *context)
{
    posing *p = context;
    for (int frame = 0; frame < FRAMES; frame++)
        textbook_local_to_model(p->draft->nodes, p->locals[0], JOINTS, p->affines);
}

/* How far apart the two put a point one unit from any joint, in any frame. */
static float pose_error(posing *p)
{
    const zoe_vec3 point = zoe_vec3_normalize((zoe_vec3){1, 1, 1});
    float worst = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        our_frame(p, frame);
        ZOE_PICK(p->simd, zoe_local_to_model)(&p->pose, p->matrices);
        textbook_frame(p, frame);
        textbook_local_to_model(p->draft->nodes, p->locals[0], JOINTS, p->affines);
        for (int i = 0; i < JOINTS; i++) {
            const zoe_vec3 ours = zoe_affine_point(zoe_matrix_to_affine(&p->matrices[i]), point);
            worst = zoe_max(worst, zoe_vec3_distance(ours, zoe_affine_point(p->affines[i], point)));
        }
    }
    return worst;
}

static void bench_poses(bench *b)
{
    zoe_draft draft = rig_draft();
    zoe_model *model = build(&draft);
    posing p = {&draft, zoe_simd_best(), 1};
    p.scratch = bench_take(&draft.arena, zoe_mix_scratch_floats(model), sizeof(float));
    p.pose = zoe_pose_in(model, bench_take(&draft.arena, zoe_pose_floats(model), sizeof(float)));
    const float sample_error = pose_error(&p);
    if (bench_wants(b, "sample")) {
        race(b, (bench_result){"sample", "ns/joint", .target = 10}, FRAMES * JOINTS, our_frames,
             textbook_frames, &p);
        note_error(b, sample_error);
        bench_note(b, "clip_bytes",
                   (double)zoe_skinned_backend.cost(model).animation / draft.clip_count);
        bench_note(b, "pose_bytes", (double)(zoe_pose_floats(model) * sizeof(float)));
    }
    if (bench_wants(b, "local-to-model"))
        race(b, (bench_result){"local-to-model", "ns/joint"}, FRAMES * JOINTS, our_hierarchies,
             textbook_hierarchies, &p);
    /* Both samples and the blend. */
    p.layer_count = 2;
    if (bench_wants(b, "blend")) {
        race(b, (bench_result){"blend", "ns/joint"}, FRAMES * JOINTS, our_frames, textbook_frames,
             &p);
        note_error(b, pose_error(&p));
    }
    zoe_model_destroy(model);
    zoe_draft_destroy(&draft);
}

/* ---- Skins ---- */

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
static void bench_skin(bench *b, const char *name, double target, zoe_model *model)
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
    race(b, (bench_result){name, "ns/vertex", .target = target}, vertices, our_skins,
         textbook_skins, &s);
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
        joint_from_mesh[j] = zoe_affine_placed(random_offset(&seed, 0.2f), 0, 1);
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
        mesh.positions.vectors[v] = random_offset(&seed, 1);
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
    zoe_model *model = build(&draft);
    zoe_draft_destroy(&draft);
    return model;
}

static zoe_model *corpus_model(const char *corpus, const char *name)
{
    char path[4096];
    snprintf(path, sizeof path, "%s/gltf/%s/%s.glb", corpus, name, name);
    zoe_error error = {0};
    zoe_model *model = zoe_load_model(&(zoe_load){path}, &zoe_heap, &error);
    bench_require(model != NULL, &error);
    return model;
}

void bench_animation(bench *b)
{
    bench_poses(b);
    if (bench_wants(b, "skin"))
        bench_skin(b, "skin", 3.5, skinned_rig(false));
    if (bench_wants(b, "skin-scattered"))
        bench_skin(b, "skin-scattered", 0, skinned_rig(true));
    if (b->corpus && bench_wants(b, "skin-fox"))
        bench_skin(b, "skin-fox", 0, corpus_model(b->corpus, "Fox"));
    if (b->corpus && bench_wants(b, "skin-knight"))
        bench_skin(b, "skin-knight", 0, corpus_model(b->corpus, "KayKitKnight"));
}
