/* The way back: a skeleton for motion that never had one. Points that move together are split into
 * ever more groups, each with a joint; then weights and joints are improved in turn; and at last
 * the joints are placed at every key. They have no parents, since the data does not say which. */
#include "bake/fit/decompose.h"
#include "bake/fit/rigging.h"
#include "bake/fit/samples.h"
#include "bake/mesh/nodes.h"
#include "bake/mesh/parts.h"
#include "bake/mesh/segment.h"

#include <stdio.h>

#define DEFAULT_JOINTS 24u
#define DEFAULT_INFLUENCES 4u
#define KEY_RATE 30.0f
#define MOST_POSES 96u /* and points, that the skeleton is learnt from */
#define MOST_POINTS 1000u
#define MOST_SAMPLES 6000000u /* all points times poses, when weights are given to all */
#define FEWEST_POSES 8u       /* however many points there are */
#define ROUNDS 8u             /* of weights, then joints */
#define SWEEPS 4u             /* over all joints, to place them at a key */
#define POINTS_PER_JOB 32u
#define KEYS_PER_JOB 32u
#define KEY_NUMBERS 7u  /* a translation and a rotation */
#define NEGLIGIBLE 1e-5 /* an RMS distance, in diagonals */

/* Points, the poses that they are followed through, and their weights. */
typedef struct comparison {
    zoe_points points;
    zoe_take take;
    zoe_binding *bindings;
    double *errors;
} comparison;

typedef struct fitting {
    zoe_baker *baker;
    zoe_timeline timeline;
    uint32_t pose_count, joint_count, most_joints, most_influences;
    bool rigid;
    comparison few, all;
    comparison *current; /* for the jobs on points */
    uint32_t influences; /* and how many they may give */
    zoe_vec3 centres[ZOE_MAX_FITTED_JOINTS];
    zoe_transform *keys; /* [joint][moment] */
} fitting;

static bool read_goals(const fitting *f, const zoe_points *points, const zoe_take *take,
                       uint32_t pose, uint32_t moment, zoe_poser *poser)
{
    if (!zoe_poser_pose(poser, f->timeline.moments[moment]))
        return false;
    for (uint32_t p = 0; p < points->count; p++)
        zoe_take_set_goal(take, p, pose,
                          zoe_to_fit_space(f->baker, poser->positions[points->vertices[p]]));
    return true;
}

/* Pose 0 is the rest pose, and the first guess at the bind pose. */
static bool read_pose(void *context, uint32_t pose, zoe_worker *worker)
{
    const fitting *f = context;
    const comparison *s = f->current;
    zoe_poser poser;
    if (!zoe_poser_create(&poser, f->baker->source, false, worker) ||
        !read_goals(f, &s->points, &s->take, pose,
                    zoe_pick_evenly(pose, f->pose_count, f->timeline.count), &poser))
        return false;
    for (uint32_t p = 0; pose == 0 && p < s->points.count; p++)
        s->bindings[p] = (zoe_binding){
            zoe_to_fit_space(f->baker, poser.positions[s->points.vertices[p]]), 1, {0}, {1}};
    return true;
}

static bool begin_comparison(fitting *f, comparison *s)
{
    zoe_arena *arena = &f->baker->task.arena;
    s->bindings = ZOE_TAKE(arena, zoe_binding, s->points.count);
    s->errors = ZOE_TAKE(arena, double, s->points.count);
    if (!zoe_take_create(&s->take, f->pose_count, s->points.count, f->most_joints, arena))
        return zoe_baker_fail_memory(f->baker);
    f->current = s;
    return zoe_task_run(&f->baker->task, read_pose, f, f->pose_count, 0.03f);
}

static bool rebind_points(void *context, uint32_t job, zoe_worker *worker)
{
    const fitting *f = context;
    const comparison *s = f->current;
    float *rows = ZOE_TAKE(&worker->scratch, float, ZOE_MAX_FITTED_INFLUENCES * s->take.length);
    if (!rows)
        return false;
    const uint32_t end = ZOE_MIN((job + 1) * POINTS_PER_JOB, s->points.count);
    for (uint32_t p = job * POINTS_PER_JOB; p < end; p++) {
        zoe_fit_weights(&s->take, p, f->joint_count, f->influences, rows, &s->bindings[p]);
        if (f->influences > 1)
            zoe_fit_position(&s->take, p, rows, &s->bindings[p]);
        s->errors[p] = zoe_take_miss(&s->take, p, &s->bindings[p]);
    }
    return true;
}

static bool rebind(fitting *f, uint32_t influences, float share)
{
    f->influences = influences;
    return zoe_task_run(&f->baker->task, rebind_points, f,
                        (f->current->points.count + POINTS_PER_JOB - 1) / POINTS_PER_JOB, share);
}

static void sweep(const fitting *f, const zoe_take *take, const zoe_binding *bindings)
{
    for (uint32_t joint = 0; joint < f->joint_count; joint++)
        zoe_fit_joint(take, bindings, joint);
}

/* ---- Groups ---- */

static void refit_group(const comparison *s, uint32_t joint)
{
    for (uint32_t p = 0; p < s->points.count; p++)
        if (s->bindings[p].joints[0] == joint)
            zoe_take_miss(&s->take, p, &s->bindings[p]);
    zoe_fit_joint(&s->take, s->bindings, joint);
    for (uint32_t p = 0; p < s->points.count; p++)
        if (s->bindings[p].joints[0] == joint)
            s->errors[p] = zoe_take_miss(&s->take, p, &s->bindings[p]);
}

/* A new joint takes, from the group that fits worst, the end that fits worst. False if all fit. */
static bool split_worst_group(fitting *f)
{
    const comparison *s = &f->few;
    double errors[ZOE_MAX_FITTED_JOINTS] = {0};
    uint32_t worst = 0;
    for (uint32_t p = 0; p < s->points.count; p++) {
        const uint32_t joint = s->bindings[p].joints[0];
        errors[joint] += s->errors[p];
        worst = errors[joint] > errors[worst] ? joint : worst;
    }
    if (!(errors[worst] > NEGLIGIBLE * NEGLIGIBLE * f->pose_count * s->points.count))
        return false;

    zoe_vec3 centre;
    zoe_joint_centre(s->bindings, s->points.count, worst, &centre);
    uint32_t seed = 0;
    double most = -1;
    for (uint32_t p = 0; p < s->points.count; p++) {
        const double merit = s->errors[p] * zoe_vec3_distance(s->bindings[p].position, centre);
        if (s->bindings[p].joints[0] == worst && merit > most) {
            most = merit;
            seed = p;
        }
    }
    const uint32_t added = f->joint_count++;
    for (uint32_t p = 0; p < s->points.count; p++) {
        const zoe_vec3 position = s->bindings[p].position;
        const bool nearer = zoe_vec3_distance(position, s->bindings[seed].position) <
                            zoe_vec3_distance(position, centre);
        if (s->bindings[p].joints[0] == worst && (nearer || p == seed))
            s->bindings[p].joints[0] = (uint16_t)added;
    }
    refit_group(s, worst);
    refit_group(s, added);
    return true;
}

static bool regroup(fitting *f, uint32_t rounds)
{
    while (rounds-- > 0) {
        if (!rebind(f, 1, 0.02f))
            return false;
        for (uint32_t joint = 0; joint < f->joint_count; joint++)
            refit_group(&f->few, joint);
    }
    return true;
}

static bool learn_skeleton(fitting *f)
{
    f->joint_count = 1;
    refit_group(&f->few, 0);
    for (uint32_t settled = 1; f->joint_count < f->most_joints && split_worst_group(f);) {
        /* Regrouping is slow, so it waits until there are over a quarter more joints. */
        if (4 * f->joint_count <= 5 * settled)
            continue;
        settled = f->joint_count;
        if (!regroup(f, 2))
            return false;
    }
    if (!regroup(f, 1))
        return false;
    for (uint32_t round = 0; round < ROUNDS; round++) {
        if (!rebind(f, f->most_influences, 0.06f))
            return false;
        sweep(f, &f->few.take, f->few.bindings);
    }
    return true;
}

/* The points that the skeleton was not learnt from get their weights from it. */
static bool bind_all(fitting *f)
{
    if (f->all.points.count == f->few.points.count) {
        f->all.bindings = f->few.bindings;
        return true;
    }
    if (!begin_comparison(f, &f->all))
        return false;
    f->all.take.columns = f->few.take.columns;
    return rebind(f, f->most_influences, 0.1f) &&
           (f->most_influences == 1 || rebind(f, f->most_influences, 0.1f));
}

/* ---- Keys ---- */

static uint32_t studied_pose_near(const fitting *f, uint32_t moment)
{
    return (uint32_t)ZOE_MIN(((uint64_t)moment * f->pose_count + f->timeline.count / 2) /
                                 f->timeline.count,
                             f->pose_count - 1);
}

/* With each point on its heaviest joint alone, every joint has one right answer, from any start. */
static bool guess_joints(const fitting *f, const zoe_take *take, zoe_arena *scratch)
{
    zoe_binding *bindings = ZOE_COPY(scratch, f->few.bindings, take->point_count);
    if (!bindings)
        return false;
    for (uint32_t p = 0; p < take->point_count; p++) {
        const zoe_binding *soft = &f->few.bindings[p];
        uint32_t heaviest = 0;
        for (uint32_t i = 1; i < soft->count; i++)
            heaviest = soft->weights[i] > soft->weights[heaviest] ? i : heaviest;
        bindings[p] = (zoe_binding){soft->position, 1, {soft->joints[heaviest]}, {1}};
        zoe_take_miss(take, p, &bindings[p]);
    }
    sweep(f, take, bindings);
    return true;
}

static bool place_joints(void *context, uint32_t job, zoe_worker *worker)
{
    const fitting *f = context;
    const zoe_take *studied = &f->few.take;
    const uint32_t first = job * KEYS_PER_JOB;
    const uint32_t count = ZOE_MIN(KEYS_PER_JOB, f->timeline.count - first);
    zoe_poser poser;
    zoe_take take;
    if (!zoe_poser_create(&poser, f->baker->source, false, worker) ||
        !zoe_take_create(&take, count, f->few.points.count, f->joint_count, &worker->scratch))
        return false;
    for (uint32_t k = 0; k < count; k++) {
        const uint32_t near = studied_pose_near(f, first + k);
        for (uint32_t joint = 0; joint < f->joint_count; joint++)
            zoe_take_set_joint(&take, joint, k, studied->rotations[joint * f->pose_count + near],
                               zoe_take_matrix(studied, joint, near).origin);
        if (!read_goals(f, &f->few.points, &take, k, first + k, &poser))
            return false;
    }
    if (!f->rigid && f->pose_count < f->timeline.count && !guess_joints(f, &take, &worker->scratch))
        return false;
    for (uint32_t p = 0; p < take.point_count; p++)
        zoe_take_miss(&take, p, &f->few.bindings[p]);
    for (uint32_t i = 0; i < (f->most_influences > 1 && !f->rigid ? SWEEPS : 1); i++)
        sweep(f, &take, f->few.bindings);

    for (uint32_t joint = 0; joint < f->joint_count; joint++)
        for (uint32_t k = 0; k < count; k++) {
            const zoe_vec3 pivot =
                zoe_affine_point(zoe_take_matrix(&take, joint, k), f->centres[joint]);
            f->keys[(size_t)joint * f->timeline.count + first + k] = (zoe_transform){
                zoe_from_fit_space(f->baker, pivot), take.rotations[joint * count + k], {1, 1, 1}};
        }
    return true;
}

static bool find_keys(fitting *f)
{
    for (uint32_t joint = 0; joint < f->joint_count; joint++)
        zoe_joint_centre(f->few.bindings, f->few.points.count, joint, &f->centres[joint]);
    f->keys =
        ZOE_TAKE(&f->baker->task.arena, zoe_transform, (size_t)f->joint_count * f->timeline.count);
    if (!f->keys)
        return zoe_baker_fail_memory(f->baker);
    return zoe_task_run(&f->baker->task, place_joints, f,
                        (f->timeline.count + KEYS_PER_JOB - 1) / KEYS_PER_JOB, 0.7f);
}

/* ---- Into the draft ---- */

static bool store_weights(const fitting *f)
{
    zoe_draft *draft = &f->baker->draft;
    const uint32_t width = f->most_influences, *points = f->all.points.of_vertex;
    for (uint32_t m = 0; m < draft->mesh_count; m++) {
        zoe_draft_mesh *mesh = &draft->meshes[m];
        draft->parts[m].skin = 0;
        mesh->influence_count = width;
        const size_t slots = (size_t)mesh->vertex_count * width;
        mesh->joints = ZOE_NEW(&draft->arena, uint16_t, slots);
        mesh->weights = ZOE_NEW(&draft->arena, float, slots);
        if (!mesh->joints || !mesh->weights)
            return false;
        for (size_t v = 0; v < mesh->vertex_count; v++) {
            const zoe_binding *binding = &f->all.bindings[*points++];
            if (!f->rigid) /* parts must still meet at rest */
                mesh->positions.vectors[v] = zoe_from_fit_space(f->baker, binding->position);
            for (uint32_t i = 0; i < binding->count; i++) {
                mesh->joints[v * width + i] = binding->joints[i];
                mesh->weights[v * width + i] = binding->weights[i];
            }
        }
    }
    return true;
}

/* A rigid part takes whole triangles, some of whose corners were fitted to other joints. So it is
 * to the parts, as they will be cut, that the joints are keyed. */
static bool examine_rigid_parts(fitting *f)
{
    const zoe_draft *draft = &f->baker->draft;
    zoe_arena *arena = &f->baker->task.arena;
    uint32_t total = 0, count = 0;
    for (uint32_t m = 0; m < draft->mesh_count; m++)
        total += draft->meshes[m].triangle_count;
    const uint32_t stride = total / MOST_POINTS + 1;
    uint32_t *vertices = ZOE_TAKE(arena, uint32_t, 3 * MOST_POINTS);
    zoe_binding *bindings = ZOE_TAKE(arena, zoe_binding, 3 * MOST_POINTS);
    for (uint32_t m = 0, seen = 0; m < draft->mesh_count; m++) {
        const zoe_draft_mesh *mesh = &draft->meshes[m];
        const uint64_t *owners =
            zoe_triangle_owners(mesh, (float[ZOE_MAX_FITTED_JOINTS]){0}, arena);
        if (!vertices || !bindings || !owners)
            return false;
        for (size_t t = 0; t < mesh->triangle_count; t++, seen++)
            for (size_t i = t * 3; seen % stride == 0 && i < t * 3 + 3; i++) {
                const uint32_t v = mesh->indices[i];
                vertices[count] = mesh->origins[v];
                bindings[count++] =
                    (zoe_binding){zoe_to_fit_space(f->baker, mesh->positions.vectors[v]),
                                  1,
                                  {(uint16_t)owners[t]},
                                  {1}};
            }
    }
    f->few.points = (zoe_points){count, vertices};
    f->few.bindings = bindings;
    return true;
}

/* They follow the tags. */
static bool store_joints(const fitting *f)
{
    zoe_draft *draft = &f->baker->draft;
    zoe_node *nodes = ZOE_TAKE(&draft->arena, zoe_node, draft->node_count + f->joint_count);
    uint32_t *numbers = ZOE_TAKE(&draft->arena, uint32_t, f->joint_count);
    zoe_affine *joint_from_mesh = ZOE_TAKE(&draft->arena, zoe_affine, f->joint_count);
    draft->skins = ZOE_TAKE(&draft->arena, zoe_skin, 1);
    if (!nodes || !numbers || !joint_from_mesh || !draft->skins)
        return false;
    for (uint32_t n = 0; n < draft->node_count; n++)
        nodes[n] = draft->nodes[n];
    draft->nodes = nodes;
    for (uint32_t joint = 0; joint < f->joint_count; joint++) {
        char name[32];
        snprintf(name, sizeof name, "joint %u", (unsigned)joint + 1);
        numbers[joint] = draft->node_count++;
        nodes[numbers[joint]] = (zoe_node){zoe_arena_text(&draft->arena, name), ZOE_NONE,
                                           f->keys[(size_t)joint * f->timeline.count], false};
        joint_from_mesh[joint] = ZOE_AFFINE_IDENTITY;
        joint_from_mesh[joint].origin =
            zoe_vec3_scale(zoe_from_fit_space(f->baker, f->centres[joint]), -1);
    }
    draft->skins[0] = (zoe_skin){f->joint_count, numbers, joint_from_mesh};
    draft->skin_count = 1;
    return !draft->arena.failed;
}

static bool store_keys(const fitting *f)
{
    enum { PATHS = 2 }; /* no scale */
    zoe_draft *draft = &f->baker->draft;
    for (uint32_t c = 0; c < draft->clip_count; c++) {
        zoe_channel *channels =
            zoe_add_channels(&draft->clips[c], f->joint_count * PATHS, &draft->arena);
        for (uint32_t joint = 0; joint < f->joint_count; joint++)
            if (!channels ||
                !zoe_fill_channels(channels + joint * PATHS, PATHS, draft->skins[0].nodes[joint],
                                   f->keys + (size_t)joint * f->timeline.count, &f->timeline, c,
                                   &draft->arena))
                return false;
    }
    return true;
}

static bool choose_samples(fitting *f)
{
    zoe_baker *baker = f->baker;
    /* Frames are already as many keys as their author thought the motion needed. */
    const float rate = zoe_has_vertex_frames(baker->source->technique) ? 0 : KEY_RATE;
    if (!zoe_timeline_of_keys(&f->timeline, baker->source, rate, &baker->task))
        return false;
    if ((uint64_t)f->timeline.count * f->most_joints * KEY_NUMBERS > ZOE_MAX_KEY_VALUES)
        return zoe_fail(baker->task.error, ZOE_PAST_LIMIT,
                        "that makes too many keys: lower --joints or choose a --clip");
    if (!zoe_find_points(baker, &f->timeline, &f->all.points))
        return false;
    const uint32_t affordable = ZOE_MAX(MOST_SAMPLES / f->all.points.count, FEWEST_POSES);
    f->pose_count = ZOE_MIN(ZOE_MIN(f->timeline.count, MOST_POSES), affordable);
    f->few.points = f->all.points;
    return zoe_thin_points(baker, &f->few.points, MOST_POINTS) && begin_comparison(f, &f->few);
}

bool zoe_decompose(zoe_baker *baker)
{
    const zoe_bake_choices *choices = &baker->choices;
    fitting f = {.baker = baker,
                 .most_joints = choices->joints ? choices->joints : DEFAULT_JOINTS,
                 .most_influences = DEFAULT_INFLUENCES,
                 .rigid = !zoe_techniques[baker->task.options->technique].has_skins};
    if (choices->influences && !f.rigid)
        f.most_influences = ZOE_MIN(choices->influences, ZOE_MAX_FITTED_INFLUENCES);
    if (!zoe_freeze_weights(baker) || !zoe_flatten(baker) || !choose_samples(&f) ||
        !learn_skeleton(&f) || !bind_all(&f))
        return false;
    if (!store_weights(&f) || (f.rigid && !examine_rigid_parts(&f)))
        return zoe_baker_fail_memory(baker);
    return find_keys(&f) && zoe_keep_tags(baker, &f.timeline, ZOE_LINEAR) &&
           ((store_joints(&f) && store_keys(&f)) || zoe_baker_fail_memory(baker));
}
