/* What baking and measuring share: memory, jobs on the workers, progress, and posed vertices. */
#ifndef ZOE_BAKE_TASK_H
#define ZOE_BAKE_TASK_H

#include "asset/root_motion.h"
#include "bake/bake.h"

/* One worker's own things. */
typedef struct zoe_worker {
    zoe_arena kept;    /* lasts as long as the task */
    zoe_arena scratch; /* is emptied after each job */
    zoe_simd simd;
    zoe_renderer *renderer;
    zoe_error error; /* of a job that failed, unless for want of memory */
} zoe_worker;

typedef struct zoe_task {
    const zoe_bake_options *options;
    zoe_error *error;
    zoe_arena arena; /* for the calling thread */
    float done;
    zoe_worker workers[ZOE_MAX_WORKERS];
} zoe_task;

void zoe_task_begin(zoe_task *task, const zoe_bake_options *options, zoe_error *error);
void zoe_task_end(zoe_task *task);

/* Tells the caller how far we are, and never less far than before. */
void zoe_task_report(zoe_task *task, float done);

/* A job fails for want of memory, or with its worker's error. It writes nothing that another job
 * reads or writes, which is why the number of threads cannot change a result. `share` is of the
 * progress still to make. */
typedef bool zoe_task_job(void *context, uint32_t job, zoe_worker *worker);
bool zoe_task_run(zoe_task *task, zoe_task_job *job, void *context, uint32_t count, float share);

/* Draws one actor on a transparent sky, lit from over the camera's shoulder as in the window. */
zoe_scene zoe_studio_scene(zoe_actor *actor, zoe_camera camera);
zoe_renderer *zoe_worker_renderer(zoe_worker *worker); /* NULL when out of memory */
bool zoe_worker_render(zoe_worker *worker, const zoe_scene *scene, const zoe_picture *picture);

/* The i-th of `picks` items spread evenly over `count`. The first is item 0. */
static inline uint32_t zoe_pick_evenly(uint32_t i, uint32_t picks, uint32_t count)
{
    return (uint32_t)((uint64_t)i * count / picks);
}

typedef struct zoe_moment {
    uint32_t clip; /* or ZOE_REST */
    float seconds;
    zoe_root root; /* root motion that posing takes out, through the actor's world_from_model */
} zoe_moment;

#define ZOE_REST_MOMENT ((zoe_moment){ZOE_REST, 0})

/* A posed actor in the worker's scratch. False when that runs out, or the pose is too large. */
bool zoe_worker_actor(zoe_worker *worker, const zoe_model *model, zoe_moment moment,
                      zoe_actor *actor);

/* An actor with room for its posed vertices. */
typedef struct zoe_poser {
    zoe_actor actor;
    zoe_worker *worker;
    uint32_t vertex_count;
    zoe_vec3 *positions, *normals;
    zoe_mix mix; /* its layers are replaced in each pose; its settings stay */
} zoe_poser;

/* In the worker's scratch. They fail as zoe_worker_actor() does. */
bool zoe_poser_create(zoe_poser *poser, const zoe_model *model, bool normals, zoe_worker *worker);
bool zoe_poser_pose(zoe_poser *poser, zoe_moment moment);

/* Refuses a clip that the model lacks. */
bool zoe_clip_set_check(zoe_clip_set clips, const zoe_model *model, zoe_error *error);

/* The box whose diagonal is the unit of every error and tolerance: that of the rest pose or, if
 * that is a point, of the clips. It always has a size. */
bool zoe_task_reference_box(zoe_task *task, const zoe_model *model, zoe_box *box);

#endif
