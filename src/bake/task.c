#include "bake/task.h"

#include "bake/bounds.h"

#include <stdatomic.h>

/* Fitting and measuring multiply lengths together, and the products must stay floats. */
#define FARTHEST 1e12f

void zoe_task_begin(zoe_task *task, const zoe_bake_options *options, zoe_error *error)
{
    const zoe_arena empty = zoe_arena_create(options->allocator ? options->allocator : &zoe_heap);
    *task = (zoe_task){.options = options, .error = error, .arena = empty};
    for (uint32_t i = 0; i < zoe_workers_count(options->workers); i++)
        task->workers[i] = (zoe_worker){.kept = empty, .scratch = empty, .simd = options->simd};
}

void zoe_task_end(zoe_task *task)
{
    for (uint32_t i = 0; i < zoe_workers_count(task->options->workers); i++) {
        zoe_renderer_destroy(task->workers[i].renderer);
        zoe_arena_destroy(&task->workers[i].kept);
        zoe_arena_destroy(&task->workers[i].scratch);
    }
    zoe_arena_destroy(&task->arena);
}

void zoe_task_report(zoe_task *task, float done)
{
    const zoe_bake_options *options = task->options;
    task->done = zoe_clamp(done, task->done, 1);
    if (options->on_progress)
        options->on_progress(options->user, task->done);
}

typedef struct run {
    zoe_task *task;
    zoe_task_job *job;
    void *context;
    float from, step;
    atomic_bool failed;
    _Atomic uint32_t finished;
} run;

static void run_job(void *context, uint32_t job, uint32_t thread)
{
    run *r = context;
    if (r->failed)
        return;
    zoe_worker *worker = &r->task->workers[thread];
    if (!r->job(r->context, job, worker))
        r->failed = true;
    zoe_arena_reset(&worker->scratch);
    const uint32_t finished = r->finished++;
    if (worker == 0)
        zoe_task_report(r->task, r->from + r->step * (float)finished);
}

bool zoe_task_run(zoe_task *task, zoe_task_job *job, void *context, uint32_t count, float share)
{
    const float from = task->done, span = (1 - from) * share;
    run r = {task, job, context, from, span / (float)ZOE_MAX(count, 1)};
    zoe_workers_run(task->options->workers, run_job, &r, count);
    for (uint32_t i = 0; r.failed && i < zoe_workers_count(task->options->workers); i++)
        if (task->workers[i].error.cause != ZOE_NO_FAILURE)
            return zoe_fail(task->error, task->workers[i].error.cause, "%s",
                            task->workers[i].error.message);
    if (r.failed)
        return zoe_fail_memory(task->error);
    zoe_task_report(task, from + span);
    return true;
}

zoe_scene zoe_studio_scene(zoe_actor *actor, zoe_camera camera)
{
    zoe_light light = zoe_light_default();
    const zoe_affine world_from_view = zoe_affine_inverse(camera.view_from_world);
    light.direction = zoe_affine_vector(world_from_view, light.direction);
    zoe_scene scene = {camera, light, zoe_looks[0].style, .actor_count = 1, .actors = actor};
    scene.style.shadow = ZOE_NO_SHADOW;
    return scene;
}

zoe_renderer *zoe_worker_renderer(zoe_worker *worker)
{
    if (!worker->renderer)
        worker->renderer = zoe_renderer_create(&worker->kept.allocator, NULL, worker->simd);
    return worker->renderer;
}

bool zoe_worker_render(zoe_worker *worker, const zoe_scene *scene, const zoe_picture *picture)
{
    return picture->pixels && zoe_worker_renderer(worker) &&
           zoe_render(worker->renderer, scene, picture, &worker->error);
}

static bool check_reach(zoe_box box, zoe_error *error)
{
    return zoe_box_is_empty(box) ||
           (zoe_vec3_length(box.min) < FARTHEST && zoe_vec3_length(box.max) < FARTHEST) ||
           zoe_fail(error, ZOE_PAST_LIMIT,
                    "the model reaches over a trillion units from its origin: check its scale");
}

bool zoe_worker_actor(zoe_worker *worker, const zoe_model *model, zoe_moment moment,
                      zoe_actor *actor)
{
    if (!zoe_actor_create(actor, model, &worker->scratch))
        return false;
    zoe_actor_pose_clip(actor, moment.clip, moment.seconds, worker->simd);
    actor->world_from_model = zoe_root_from_model(moment.root);
    return check_reach(actor->bounds, &worker->error);
}

bool zoe_poser_create(zoe_poser *poser, const zoe_model *model, bool normals, zoe_worker *worker)
{
    const uint32_t count = zoe_model_vertex_count(model);
    *poser = (zoe_poser){.worker = worker, .vertex_count = count};
    poser->positions = ZOE_TAKE(&worker->scratch, zoe_vec3, count);
    poser->normals = normals ? ZOE_TAKE(&worker->scratch, zoe_vec3, count) : NULL;
    return !worker->scratch.failed && zoe_actor_create(&poser->actor, model, &worker->scratch);
}

bool zoe_poser_pose(zoe_poser *poser, zoe_moment moment)
{
    const zoe_layer layer = {.clip = moment.clip, .seconds = moment.seconds, .weight = 1};
    zoe_mix mix = poser->mix;
    mix.layer_count = 1;
    mix.layers = &layer;
    zoe_actor_pose(&poser->actor, &mix, poser->worker->simd);
    poser->actor.world_from_model = zoe_root_from_model(moment.root);
    return check_reach(poser->actor.bounds, &poser->worker->error) &&
           zoe_actor_vertices(&poser->actor, poser->worker->simd, &poser->worker->scratch,
                              poser->positions, poser->normals);
}

bool zoe_clip_set_check(zoe_clip_set clips, const zoe_model *model, zoe_error *error)
{
    const uint32_t count = zoe_clip_set_count(clips, model);
    if (count > ZOE_MAX_CLIPS)
        return zoe_fail(error, ZOE_PAST_LIMIT, "more than %u clips", ZOE_MAX_CLIPS);
    for (uint32_t i = 0; i < count; i++)
        if (zoe_clip_set_at(clips, i) >= model->clip_count)
            return zoe_fail(error, ZOE_BAD_USAGE, "no clip %u: the model has %u",
                            (unsigned)zoe_clip_set_at(clips, i), (unsigned)model->clip_count);
    return true;
}

bool zoe_task_reference_box(zoe_task *task, const zoe_model *model, zoe_box *box)
{
    const uint32_t rest = ZOE_REST;
    const zoe_simd simd = task->options->simd;
    *box = zoe_animated_bounds(model, (zoe_clip_set){1, &rest}, simd, &task->arena);
    if (zoe_box_diagonal(*box) == 0)
        *box = zoe_animated_bounds(model, (zoe_clip_set){0}, simd, &task->arena);
    if (task->arena.failed)
        return zoe_fail_memory(task->error);
    if (zoe_box_diagonal(*box) == 0)
        *box = (zoe_box){{-1, -1, -1}, {1, 1, 1}};
    return check_reach(*box, task->error);
}
