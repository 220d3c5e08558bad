/* The errors of bakes against one source. The source's side of the work is done once, which is what
 * lets a search try many. */
#ifndef ZOE_MEASURE_ERROR_METER_H
#define ZOE_MEASURE_ERROR_METER_H

#include "bake/task.h"
#include "measure/measure.h"

typedef struct zoe_reference {
    zoe_camera camera;
    zoe_picture picture; /* of the source */
} zoe_reference;

typedef struct zoe_error_meter {
    zoe_task task;
    const zoe_model *source;
    float diagonal;
    uint32_t clip_count; /* of a bake */
    uint32_t view_count;
    zoe_reference *views;
} zoe_error_meter;

/* End it with zoe_task_end(), after a failure too. */
bool zoe_error_meter_begin(zoe_error_meter *meter, const zoe_model *source,
                           const zoe_bake_options *options, zoe_error *error);

/* All of a measurement but its times. */
bool zoe_error_meter_read(zoe_error_meter *meter, const zoe_model *baked,
                          zoe_measurement *measurement, float *heat);

/* The i-th moment of an endless series that takes the clips in turn and covers each ever more
 * finely, as the bake and as the source number it. */
typedef struct zoe_trial {
    zoe_moment baked, source;
} zoe_trial;

zoe_trial zoe_error_meter_trial(const zoe_error_meter *meter, uint32_t i);

/* So many trials for each clip, kept within bounds and, if possible, the same for every clip. */
static inline uint32_t zoe_error_meter_trial_count(const zoe_error_meter *meter, uint32_t each,
                                                   uint32_t least, uint32_t most)
{
    const uint32_t clips = ZOE_MAX(meter->clip_count, 1);
    const uint32_t rounds = ZOE_MIN(ZOE_MAX(each, (least + clips - 1) / clips), most / clips);
    return rounds ? rounds * clips : most;
}

/* vertex_error.c */
bool zoe_error_meter_vertices(zoe_error_meter *meter, const zoe_model *baked,
                              zoe_measurement *measurement, float *heat);

#endif
