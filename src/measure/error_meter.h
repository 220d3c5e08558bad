/* Measures many bakes against one source. The source's side of the work is done once, so that a
 * search can try many bakes quickly. */
#ifndef ZOE_MEASURE_ERROR_METER_H
#define ZOE_MEASURE_ERROR_METER_H

#include "bake/task.h"
#include "measure/flip.h"
#include "measure/measure.h"

/* One view of the source. */
typedef struct zoe_reference {
    zoe_camera camera;
    zoe_picture picture;
    zoe_flip_image flip; /* only in the views for visible error */
} zoe_reference;

typedef struct zoe_references {
    uint32_t count;
    zoe_reference *views; /* NULL until they are first needed */
} zoe_references;

typedef struct zoe_error_meter {
    zoe_task task;
    const zoe_model *source;
    uint32_t seen_pixels;
    zoe_box box; /* see zoe_task_reference_box() */
    float diagonal;
    uint32_t clip_count;  /* of a bake */
    zoe_palette *palette; /* if the look has one */
    zoe_flip flip;
    zoe_references seen, close_ups; /* for visible error and for pixel error */
} zoe_error_meter;

/* Zero for `seen_pixels` means zoe_seen_pixels(). End the meter with zoe_task_end(), after a
 * failure too. */
bool zoe_error_meter_begin(zoe_error_meter *meter, const zoe_model *source,
                           const zoe_bake_options *options, uint32_t seen_pixels, zoe_error *error);

/* Sets what a search ranks by: the sizes, the visible error and any estimate. Zeroes the rest. */
bool zoe_error_meter_read(zoe_error_meter *meter, const zoe_model *baked,
                          zoe_measurement *measurement);

/* Adds the pixel error and the vertex errors. See zoe_measure() for `heat`. */
bool zoe_error_meter_read_details(zoe_error_meter *meter, const zoe_model *baked,
                                  zoe_measurement *measurement, float *heat);

/* Adds the times. Call it after zoe_error_meter_read_details(), whose cameras it uses. */
bool zoe_error_meter_time(zoe_error_meter *meter, const zoe_model *baked,
                          zoe_measurement *measurement);

/* ---- What the measures share ---- */

/* A moment, as the bake and as the source number its clip, with a direction to look from. */
typedef struct zoe_trial {
    zoe_moment baked, source;
    float yaw_radians;
    float tilt; /* from -1 to 1, for a measure that varies the pitch */
} zoe_trial;

/* Returns trial i of an endless series that takes the clips in turn and covers each more and more
 * finely. */
zoe_trial zoe_error_meter_trial(const zoe_error_meter *meter, uint32_t i);

/* Returns `each` trials for each clip, kept within bounds and, if possible, equal for all clips. */
static inline uint32_t zoe_error_meter_trial_count(const zoe_error_meter *meter, uint32_t each,
                                                   uint32_t least, uint32_t most)
{
    const uint32_t clips = ZOE_MAX(meter->clip_count, 1);
    const uint32_t rounds = ZOE_MIN(ZOE_MAX(each, (least + clips - 1) / clips), most / clips);
    return rounds ? rounds * clips : most;
}

/* Runs `job` for each view, unless the views have been made already. */
bool zoe_error_meter_make_references(zoe_error_meter *meter, zoe_references *references,
                                     zoe_task_job *job);

/* Returns the box of the posed source. A pose that is a point gets the size of the rest pose. */
zoe_box zoe_error_meter_box(const zoe_error_meter *meter, const zoe_actor *actor,
                            zoe_worker *worker);

/* Returns the studio scene in the look of the meter's options. */
zoe_scene zoe_error_meter_scene(const zoe_error_meter *meter, zoe_actor *actor, zoe_camera camera,
                                float subject_distance);

bool zoe_visible_error(zoe_error_meter *meter, const zoe_model *baked, float *error);
bool zoe_pixel_error(zoe_error_meter *meter, const zoe_model *baked, float *error);
bool zoe_vertex_errors(zoe_error_meter *meter, const zoe_model *baked, zoe_measurement *measurement,
                       float *heat);

/* Draws the view in which the bake looks worst. The map has the error of each pixel of the picture,
 * which shows the bake. Both are in the meter's arena. */
bool zoe_visible_error_map(zoe_error_meter *meter, const zoe_model *baked, zoe_picture *picture,
                           float **map);

#endif
