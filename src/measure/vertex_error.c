/* Vertex error: how far each of the source's vertices is from where the bake has it. A vertex that
 * was copied into several rigid parts counts by its worst copy. One that simplifying removed counts
 * too, by the place on the bake's surface that stands for it. */
#include "bake/mesh/nearest.h"
#include "measure/error_meter.h"

#include <string.h>

#define TRIALS_PER_CLIP 8u
#define LEAST_TRIALS 96u
#define MOST_TRIALS 640u
#define JOBS 8u /* fixed, so that sums are taken in the same order on any number of threads */

typedef struct orphan {
    uint32_t vertex;
    zoe_surface_point spot;
} orphan;

typedef struct tally {
    double sum;   /* of squared distances, in diagonals */
    float *worst; /* for each vertex, likewise */
} tally;

typedef struct comparing {
    const zoe_error_meter *meter;
    const zoe_model *baked;
    uint32_t vertex_count, trial_count, orphan_count;
    uint32_t *origins; /* for each of the bake's vertices; ZOE_NONE if it has none */
    orphan *orphans;
    tally tallies[JOBS];
} comparing;

static bool list_origins(comparing *c, zoe_arena *arena)
{
    const zoe_model *baked = c->baked;
    uint32_t *origin = c->origins = ZOE_TAKE(arena, uint32_t, zoe_model_vertex_count(baked));
    bool *kept = ZOE_NEW(arena, bool, c->vertex_count);
    c->orphans = ZOE_TAKE(arena, orphan, c->vertex_count);
    if (!origin || !kept || !c->orphans)
        return false;
    for (uint32_t p = 0; p < baked->part_count; p++) {
        const zoe_mesh *mesh = &baked->meshes[baked->parts[p].mesh];
        for (uint32_t v = 0; v < mesh->vertex_count; v++, origin++) {
            const bool known = mesh->origins && mesh->origins[v] < c->vertex_count;
            *origin = known ? mesh->origins[v] : ZOE_NONE;
            if (known)
                kept[*origin] = true;
        }
    }
    for (uint32_t v = 0; v < c->vertex_count; v++)
        if (!kept[v])
            c->orphans[c->orphan_count++].vertex = v;
    return true;
}

typedef struct pair {
    zoe_poser source, baked;
} pair;

static bool create_pair(pair *both, const comparing *c, zoe_worker *worker)
{
    return zoe_poser_create(&both->source, c->meter->source, false, worker) &&
           zoe_poser_create(&both->baked, c->baked, false, worker);
}

static bool pose_pair(pair *both, const comparing *c, uint32_t i)
{
    const zoe_trial trial = zoe_error_meter_trial(c->meter, i);
    return zoe_poser_pose(&both->source, trial.source) && zoe_poser_pose(&both->baked, trial.baked);
}

static void list_corners(const zoe_model *model, uint32_t *indices)
{
    for (uint32_t p = 0, first = 0; p < model->part_count; p++) {
        const zoe_mesh *mesh = &model->meshes[model->parts[p].mesh];
        for (size_t i = 0; i < (size_t)mesh->triangle_count * 3; i++)
            *indices++ = first + zoe_index_at(mesh->indices, i);
        first += mesh->vertex_count;
    }
}

static bool place_orphans(void *context, uint32_t job, zoe_worker *worker)
{
    const comparing *c = context;
    const uint32_t jobs = zoe_workers_count(c->meter->task.options->workers);
    pair pairs[ZOE_TREE_POSES];
    zoe_triangle_tree surface = {.pose_count = ZOE_TREE_POSES};
    for (uint32_t pose = 0; pose < ZOE_TREE_POSES; pose++) {
        if (!create_pair(&pairs[pose], c, worker) ||
            !pose_pair(&pairs[pose], c, pose * (c->meter->clip_count / ZOE_TREE_POSES + 1)))
            return false;
        surface.poses[pose] = pairs[pose].baked.positions;
    }
    const uint32_t triangle_count = zoe_model_triangle_count(c->baked);
    uint32_t *indices = ZOE_TAKE(&worker->scratch, uint32_t, (size_t)triangle_count * 3);
    if (indices)
        list_corners(c->baked, indices);
    if (!indices || !zoe_triangle_tree_build(&surface, indices, triangle_count, &worker->scratch))
        return false;
    for (uint32_t i = job; i < c->orphan_count; i += jobs) {
        zoe_vec3 point[ZOE_TREE_POSES];
        for (uint32_t pose = 0; pose < ZOE_TREE_POSES; pose++)
            point[pose] = pairs[pose].source.positions[c->orphans[i].vertex];
        c->orphans[i].spot = zoe_triangle_tree_nearest(&surface, point);
    }
    return true;
}

static void note(float *misses, const pair *both, uint32_t vertex, zoe_vec3 position, float scale)
{
    const zoe_vec3 miss =
        zoe_vec3_scale(zoe_vec3_sub(position, both->source.positions[vertex]), scale);
    misses[vertex] = zoe_max(zoe_vec3_dot(miss, miss), misses[vertex]);
}

static bool run_trials(void *context, uint32_t job, zoe_worker *worker)
{
    comparing *c = context;
    const float scale = 1 / c->meter->diagonal;
    float *worst = c->tallies[job].worst;
    double sum = 0;
    pair both;
    float *misses = ZOE_TAKE(&worker->scratch, float, c->vertex_count);
    if (!misses || !create_pair(&both, c, worker))
        return false;
    for (uint32_t trial = job; trial < c->trial_count; trial += JOBS) {
        if (!pose_pair(&both, c, trial))
            return false;
        memset(misses, 0, c->vertex_count * sizeof *misses);
        for (uint32_t v = 0; v < both.baked.vertex_count; v++)
            if (c->origins[v] != ZOE_NONE)
                note(misses, &both, c->origins[v], both.baked.positions[v], scale);
        for (const orphan *o = c->orphans; o < c->orphans + c->orphan_count; o++)
            note(misses, &both, o->vertex,
                 zoe_surface_point_position(&o->spot, both.baked.positions), scale);
        for (uint32_t v = 0; v < c->vertex_count; v++) {
            sum += misses[v];
            worst[v] = zoe_max(worst[v], misses[v]);
        }
    }
    c->tallies[job].sum = sum;
    return true;
}

static void add_up(const comparing *c, zoe_measurement *measurement, float *heat)
{
    double sum = 0;
    for (uint32_t job = 0; job < JOBS; job++)
        sum += c->tallies[job].sum;
    measurement->rms_error = (float)sqrt(sum / ((double)c->trial_count * c->vertex_count));
    for (uint32_t v = 0; v < c->vertex_count; v++) {
        float worst = 0;
        for (uint32_t job = 0; job < JOBS; job++)
            worst = zoe_max(worst, c->tallies[job].worst[v]);
        measurement->worst_error = zoe_max(measurement->worst_error, sqrtf(worst));
        if (heat)
            heat[v] = sqrtf(worst);
    }
}

bool zoe_vertex_errors(zoe_error_meter *meter, const zoe_model *baked, zoe_measurement *measurement,
                       float *heat)
{
    zoe_task *task = &meter->task;
    const zoe_arena_mark mark = zoe_arena_save(&task->arena);
    comparing c = {meter, baked, zoe_model_vertex_count(meter->source), 1};
    if (meter->clip_count)
        c.trial_count =
            zoe_error_meter_trial_count(meter, TRIALS_PER_CLIP, LEAST_TRIALS, MOST_TRIALS);
    for (uint32_t job = 0; job < JOBS; job++)
        c.tallies[job].worst = ZOE_NEW(&task->arena, float, c.vertex_count);
    if (task->arena.failed || !list_origins(&c, &task->arena))
        return zoe_fail_memory(task->error);
    const uint32_t placers = c.orphan_count ? zoe_workers_count(task->options->workers) : 0;
    if (!zoe_task_run(task, place_orphans, &c, placers, 0.1f) ||
        !zoe_task_run(task, run_trials, &c, JOBS, 0.5f))
        return false;
    add_up(&c, measurement, heat);
    zoe_arena_rewind(&task->arena, mark);
    return true;
}
