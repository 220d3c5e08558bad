/* Morph targets for a whole body: the rest pose, a few displacements of it, and curves that say how
 * much of each to add. Its size is vertices times targets, however long the clips are.
 * The source's own named targets are kept beside the new ones, with their own curves. */
#include "bake/fit/algebra.h"
#include "bake/fit/basis.h"
#include "bake/fit/samples.h"
#include "bake/mesh/keys.h"
#include "bake/mesh/merge.h"
#include "bake/mesh/nodes.h"
#include "bake/mesh/parts.h"
#include "bake/techniques/bakers.h"

#include <stdio.h>
#include <string.h>

#define DEFAULT_TOLERANCE 0.1f
#define MOST_POSES 320u /* and points, that targets are chosen from */
#define MOST_POINTS 1536u

typedef struct morphing {
    zoe_baker *baker;
    zoe_mix named_at_rest; /* so that the new targets do not repeat what the named ones do */
    zoe_timeline timeline;
    zoe_points points;
    zoe_poses poses;
    zoe_basis basis;
    uint32_t vertex_count;
    zoe_vec3 *rest_positions, *rest_normals; /* of the source */
    zoe_vec3 *positions, *normals;           /* [target][source vertex] */
    float *weights;                          /* [moment][target] */
    float reach[ZOE_MAX_HULL];               /* of each target's farthest vertex */
} morphing;

static bool create_poser(const morphing *m, zoe_poser *poser, bool normals, zoe_worker *worker)
{
    if (!zoe_poser_create(poser, m->baker->source, normals, worker))
        return false;
    poser->mix = m->named_at_rest;
    return true;
}

static zoe_moment moment_of_pose(const morphing *m, uint32_t pose)
{
    return m->timeline.moments[zoe_pick_evenly(pose, m->poses.count, m->timeline.count)];
}

static bool fill_row(const morphing *m, zoe_poser *poser, zoe_moment moment, float *row)
{
    if (!zoe_poser_pose(poser, moment))
        return false;
    for (uint32_t i = 0; i < m->points.count; i++) {
        const uint32_t v = m->points.vertices[i];
        const zoe_vec3 moved = zoe_vec3_scale(
            zoe_vec3_sub(poser->positions[v], m->rest_positions[v]), 1 / m->baker->diagonal);
        memcpy(row + (size_t)i * 3, &moved, sizeof moved);
    }
    return true;
}

/* ---- Jobs ---- */

static bool pose_rest(void *context, uint32_t job, zoe_worker *worker)
{
    morphing *m = context;
    (void)job;
    zoe_poser poser;
    if (!create_poser(m, &poser, true, worker) || !zoe_poser_pose(&poser, ZOE_REST_MOMENT))
        return false;
    m->vertex_count = poser.vertex_count;
    m->rest_positions = ZOE_COPY(&worker->kept, poser.positions, poser.vertex_count);
    m->rest_normals = ZOE_COPY(&worker->kept, poser.normals, poser.vertex_count);
    return !worker->kept.failed;
}

static bool sample_pose(void *context, uint32_t pose, zoe_worker *worker)
{
    const morphing *m = context;
    zoe_poser poser;
    return create_poser(m, &poser, false, worker) &&
           fill_row(m, &poser, moment_of_pose(m, pose), m->poses.rows + pose * m->poses.length);
}

static bool weigh_clip(void *context, uint32_t clip, zoe_worker *worker)
{
    const morphing *m = context;
    const uint32_t count = m->basis.targets.count;
    zoe_poser poser;
    float *row = ZOE_NEW(&worker->scratch, float, m->poses.length);
    if (!row || !create_poser(m, &poser, false, worker))
        return false;
    double weights[ZOE_MAX_HULL] = {1};
    for (uint32_t at = m->timeline.starts[clip]; at < m->timeline.starts[clip + 1]; at++) {
        if (!fill_row(m, &poser, m->timeline.moments[at], row))
            return false;
        zoe_basis_weigh(&m->basis, row, weights);
        for (uint32_t t = 0; t < count; t++)
            m->weights[(size_t)at * count + t] = (float)weights[t + 1];
    }
    return true;
}

static size_t padded_floats(uint32_t vertex_count)
{
    return (size_t)zoe_padded(vertex_count) * 3;
}

/* Follows the recipes with all vertices and their normals. Each job has its share of targets. */
static bool mix_targets(void *context, uint32_t job, zoe_worker *worker)
{
    const morphing *m = context;
    const uint32_t jobs = zoe_workers_count(m->baker->task.options->workers);
    const size_t length = padded_floats(m->vertex_count), stride = length / 3;
    zoe_poser poser;
    zoe_vec3 *moved = ZOE_NEW(&worker->scratch, zoe_vec3, stride);
    zoe_vec3 *turned = ZOE_NEW(&worker->scratch, zoe_vec3, stride);
    if (!moved || !turned || !create_poser(m, &poser, true, worker))
        return false;
    for (uint32_t pose = 0; pose < m->poses.count; pose++) {
        bool posed = false;
        for (uint32_t t = job; t < m->basis.targets.count; t += jobs) {
            const float amount = m->basis.recipes[t * m->poses.count + pose];
            if (amount == 0)
                continue;
            if (!posed && !zoe_poser_pose(&poser, moment_of_pose(m, pose)))
                return false;
            for (uint32_t v = 0; !posed && v < m->vertex_count; v++) {
                moved[v] = zoe_vec3_sub(poser.positions[v], m->rest_positions[v]);
                turned[v] = zoe_vec3_sub(poser.normals[v], m->rest_normals[v]);
            }
            posed = true;
            zoe_row_add((float *)(m->positions + t * stride), (float *)moved, amount, length);
            zoe_row_add((float *)(m->normals + t * stride), (float *)turned, amount, length);
        }
    }
    return true;
}

/* ---- Targets ---- */

/* By default, two or three for each clip and four for each second of it. */
static uint32_t most_targets(const zoe_baker *baker)
{
    float wanted = 0;
    for (uint32_t c = 0; c < baker->source->clip_count; c++)
        wanted += 2.5f + 4 * baker->source->clips[c].duration_seconds;
    return baker->choices.targets ? baker->choices.targets : (uint32_t)zoe_clamp(wanted, 4, 32);
}

static bool choose_targets(morphing *m)
{
    zoe_baker *baker = m->baker;
    zoe_task *task = &baker->task;
    if (!zoe_task_run(task, pose_rest, m, 1, 0) ||
        !zoe_find_points(baker, &m->timeline, &m->points) ||
        !zoe_thin_points(baker, &m->points, MOST_POINTS))
        return false;
    zoe_poses *poses = &m->poses;
    *poses = (zoe_poses){ZOE_MIN(m->timeline.count, MOST_POSES), m->points.count,
                         padded_floats(m->points.count)};
    poses->rows = ZOE_NEW(&task->arena, float, poses->count * poses->length);
    if (!poses->rows)
        return zoe_baker_fail_memory(baker);
    return zoe_task_run(task, sample_pose, m, poses->count, 0.1f) &&
           zoe_basis_choose(&m->basis, poses, most_targets(baker), baker->choices.fitted, task);
}

/* Engines expect weights within -1 and 1, so a fitted target takes the size of its largest use. */
static void scale_fitted_targets(morphing *m)
{
    const uint32_t count = m->basis.targets.count;
    for (uint32_t t = 0; t < count; t++) {
        float largest = 1e-20f;
        for (size_t at = 0; at < m->timeline.count; at++)
            largest = zoe_max(largest, fabsf(m->weights[at * count + t]));
        for (size_t at = 0; at < m->timeline.count; at++)
            m->weights[at * count + t] /= largest;
        for (uint32_t pose = 0; pose < m->poses.count; pose++)
            m->basis.recipes[t * m->poses.count + pose] *= largest;
    }
}

static bool make_targets(morphing *m)
{
    zoe_task *task = &m->baker->task;
    const uint32_t count = m->basis.targets.count;
    const size_t stride = zoe_padded(m->vertex_count);
    m->weights = ZOE_NEW(&task->arena, float, (size_t)m->timeline.count *count);
    m->positions = ZOE_NEW(&task->arena, zoe_vec3, count * stride);
    m->normals = ZOE_NEW(&task->arena, zoe_vec3, count * stride);
    if (task->arena.failed)
        return zoe_fail_memory(task->error);
    if (!zoe_task_run(task, weigh_clip, m, count ? m->baker->source->clip_count : 0, 0.6f))
        return false;
    if (m->basis.fitted)
        scale_fitted_targets(m);
    if (!zoe_task_run(task, mix_targets, m, zoe_workers_count(task->options->workers), 0.5f))
        return false;
    for (uint32_t t = 0; t < count; t++)
        for (uint32_t v = 0; v < m->vertex_count; v++)
            m->reach[t] = zoe_max(m->reach[t], zoe_vec3_length(m->positions[t * stride + v]));
    return true;
}

/* ---- Into the draft ---- */

/* A part's weights must lie together, so each run of named ones is followed by its own copy of the
 * new ones. Parts with no named targets use the first copy. */
typedef struct weight_plan {
    uint32_t copy_count, *copies; /* where each copy starts */
    uint32_t *map, *runs; /* for each named weight, its new number and the copy that follows it */
} weight_plan;

static bool plan_weights(zoe_draft *draft, uint32_t added, weight_plan *plan)
{
    const uint32_t count = draft->weight_count;
    uint32_t *ends = ZOE_NEW(&draft->arena, uint32_t, count);
    plan->map = ZOE_TAKE(&draft->arena, uint32_t, count);
    plan->runs = ZOE_TAKE(&draft->arena, uint32_t, count);
    plan->copies = ZOE_NEW(&draft->arena, uint32_t, count + 1);
    if (!ends || !plan->map || !plan->runs || !plan->copies)
        return false;
    for (uint32_t p = 0; p < draft->part_count; p++) {
        const uint32_t first = draft->parts[p].first_weight;
        const uint32_t named = draft->meshes[p].position_deltas.count;
        if (named)
            ends[first] = ZOE_MAX(ends[first], first + named);
    }
    for (uint32_t w = 0, end = 0; w < count; w++) {
        plan->runs[w] = plan->copy_count;
        plan->map[w] = w + plan->copy_count * added;
        end = ZOE_MAX(end, ends[w]);
        if (w + 1 == end)
            plan->copies[plan->copy_count++] = plan->map[w] + 1;
    }
    if (plan->copy_count == 0)
        plan->copies[plan->copy_count++] = count;
    return true;
}

static bool name_weights(const morphing *m, const weight_plan *plan)
{
    zoe_draft *draft = &m->baker->draft;
    const uint32_t added = m->basis.targets.count;
    const uint32_t count = draft->weight_count + plan->copy_count * added;
    zoe_morph_weight *weights = ZOE_NEW(&draft->arena, zoe_morph_weight, count);
    if (!weights)
        return false;
    for (uint32_t w = 0; w < draft->weight_count; w++)
        weights[plan->map[w]] = draft->weights[w];
    for (uint32_t t = 0; t < added; t++) {
        char name[32];
        snprintf(name, sizeof name, "%s %u", m->basis.fitted ? "component" : "pose",
                 (unsigned)t + 1);
        const char *kept = zoe_arena_text(&draft->arena, name);
        for (uint32_t copy = 0; copy < plan->copy_count; copy++)
            weights[plan->copies[copy] + t].name = kept;
    }
    draft->weights = weights;
    draft->weight_count = count;
    return !draft->arena.failed;
}

/* All of a clip's curves keep the same keys, so that they share one track. */
static bool key_weights(const morphing *m, const weight_plan *plan, uint32_t c, float tolerance)
{
    zoe_draft *draft = &m->baker->draft;
    zoe_draft_clip *clip = &draft->clips[c];
    for (uint32_t i = 0; i < clip->channel_count; i++)
        if (clip->channels[i].path == ZOE_PATH_WEIGHT)
            clip->channels[i].target = plan->map[clip->channels[i].target];

    const uint32_t first = m->timeline.starts[c], width = m->basis.targets.count;
    const zoe_curve curve = {.path = ZOE_PATH_WEIGHT,
                             .key_count = m->timeline.starts[c + 1] - first,
                             .width = width,
                             .times = m->timeline.times + first,
                             .values = m->weights + (size_t)first * width,
                             .reach = m->reach};
    uint32_t *kept = ZOE_TAKE(&draft->arena, uint32_t, curve.key_count);
    if (!kept)
        return false;
    const uint32_t count = zoe_curve_reduce(&curve, tolerance, kept);
    float *times = ZOE_TAKE(&draft->arena, float, count);
    float *values = ZOE_TAKE(&draft->arena, float, (size_t)count *width);
    zoe_channel *channels = zoe_add_channels(clip, plan->copy_count * width, &draft->arena);
    if (!times || !values || !channels)
        return false;
    for (uint32_t k = 0; k < count; k++)
        times[k] = curve.times[kept[k]];
    for (uint32_t t = 0; t < width; t++, values += count) {
        for (uint32_t k = 0; k < count; k++)
            values[k] = curve.values[(size_t)kept[k] * width + t];
        for (uint32_t copy = 0; copy < plan->copy_count; copy++)
            *channels++ = (zoe_channel){ZOE_PATH_WEIGHT, ZOE_LINEAR, plan->copies[copy] + t,
                                        count,           times,      values};
    }
    return true;
}

/* Puts the new targets after `named` others: those that the mesh has, and then empty ones. */
static bool add_deltas(const morphing *m, const zoe_draft_mesh *mesh, uint32_t named,
                       const zoe_vec3 *targets, uint32_t bits, zoe_draft_shapes *deltas)
{
    const uint32_t count = named + m->basis.targets.count;
    const size_t vertices = mesh->vertex_count, stride = zoe_padded(m->vertex_count);
    zoe_vec3 *vectors = ZOE_NEW(&m->baker->draft.arena, zoe_vec3, count * vertices);
    if (!vectors)
        return false;
    if (deltas->count)
        memcpy(vectors, deltas->vectors, deltas->count * vertices * sizeof *vectors);
    for (uint32_t t = named; t < count; t++)
        for (size_t v = 0; v < vertices; v++)
            vectors[t * vertices + v] = targets[(t - named) * stride + mesh->origins[v]];
    *deltas = (zoe_draft_shapes){count, bits, vectors};
    return true;
}

static bool store_targets(const morphing *m, const weight_plan *plan, uint32_t bits)
{
    const zoe_draft *draft = &m->baker->draft;
    for (uint32_t i = 0; i < draft->mesh_count; i++) {
        zoe_draft_mesh *mesh = &draft->meshes[i];
        zoe_part *part = &draft->parts[i];
        const bool has_own = mesh->position_deltas.count > 0;
        const uint32_t copy = plan->copies[has_own ? plan->runs[part->first_weight] : 0];
        part->first_weight = has_own ? plan->map[part->first_weight] : copy;
        const uint32_t named = copy - part->first_weight;
        mesh->positions.bits = ZOE_MAX(bits, 16);
        mesh->normals.bits = zoe_normal_bits(bits);
        if (!add_deltas(m, mesh, named, m->positions, bits, &mesh->position_deltas))
            return false;
        if ((m->basis.targets.count || mesh->normal_deltas.count) &&
            !add_deltas(m, mesh, named, m->normals, zoe_normal_bits(bits), &mesh->normal_deltas))
            return false;
    }
    return true;
}

static bool store(const morphing *m, uint32_t bits, float percent)
{
    zoe_draft *draft = &m->baker->draft;
    weight_plan plan = {0};
    if (!plan_weights(draft, m->basis.targets.count, &plan))
        return zoe_baker_fail_memory(m->baker);
    if (draft->weight_count + plan.copy_count * m->basis.targets.count > ZOE_MAX_MORPH_WEIGHTS)
        return zoe_fail(m->baker->task.error, ZOE_PAST_LIMIT,
                        "that makes more than %u morph weights: lower --targets",
                        ZOE_MAX_MORPH_WEIGHTS);
    bool ok = name_weights(m, &plan) && store_targets(m, &plan, bits);
    for (uint32_t c = 0; ok && c < draft->clip_count; c++)
        ok = key_weights(m, &plan, c, percent / 100 * m->baker->diagonal);
    return ok || zoe_baker_fail_memory(m->baker);
}

/* Choosing the targets of a source that has only targets asks for its own to be replaced. */
static bool keep_named_targets(morphing *m)
{
    zoe_baker *baker = m->baker;
    const zoe_model *source = baker->source;
    if (source->technique == ZOE_MORPH && (baker->choices.targets || baker->choices.fitted))
        return zoe_freeze_weights(baker);
    zoe_weight_setting *settings =
        ZOE_TAKE(&baker->task.arena, zoe_weight_setting, source->weight_count);
    if (!settings)
        return zoe_baker_fail_memory(baker);
    for (uint32_t w = 0; w < source->weight_count; w++)
        settings[w] = (zoe_weight_setting){w, source->weights[w].rest};
    m->named_at_rest = (zoe_mix){.setting_count = source->weight_count, .settings = settings};
    return true;
}

/* A source that has only morph targets keeps their precision. */
static uint32_t default_bits(const zoe_model *source)
{
    uint32_t bits = 8;
    for (uint32_t m = 0; source->technique == ZOE_MORPH && m < source->mesh_count; m++)
        if (source->meshes[m].position_deltas.count)
            bits = ZOE_MAX(bits, source->meshes[m].position_deltas.bits);
    return bits;
}

bool zoe_bake_morph(zoe_baker *baker)
{
    const zoe_bake_choices *choices = &baker->choices;
    const uint32_t bits = choices->bits ? choices->bits : default_bits(baker->source);
    const float percent = choices->tolerance > 0 ? choices->tolerance : DEFAULT_TOLERANCE;
    const uint64_t shapes = (uint64_t)most_targets(baker) * zoe_model_vertex_count(baker->source);
    const float rate = percent < 1 ? 60 : 20; /* of samples; a rough curve needs fewer */
    morphing m = {baker};
    return zoe_check_shape_count(baker, shapes, "lower --targets") &&
           zoe_timeline_of_keys(&m.timeline, baker->source, rate, &baker->task) &&
           zoe_take_root_motion(baker, &m.timeline, ZOE_TRAVEL_AND_TURNING) &&
           keep_named_targets(&m) && zoe_flatten(baker) && zoe_merge_parts(baker) &&
           choose_targets(&m) && make_targets(&m) && store(&m, bits, percent) &&
           zoe_keep_tags(baker, &m.timeline, ZOE_LINEAR) &&
           zoe_compress_keys(baker, percent, bits < 32);
}
