#include "measure/error_meter.h"

#define EQUAL_BITS 16u
#define MOST_SCREEN_ROWS 240 /* on a finer screen, each pixel is smaller to the eye */

/* Returns the precision of the shapes that animate the model, or 32 if it has none. */
static uint32_t animated_bits(const zoe_model *model)
{
    uint32_t bits = 0;
    for (const zoe_mesh *mesh = model->meshes; mesh < model->meshes + model->mesh_count; mesh++) {
        if (mesh->positions.count > 1)
            bits = ZOE_MAX(bits, mesh->positions.bits);
        if (mesh->position_deltas.count > 0 && !zoe_model_traits(model)->has_skeleton)
            bits = ZOE_MAX(bits, mesh->position_deltas.bits);
    }
    return bits ? bits : 32;
}

zoe_bake_options zoe_like_for_like(const zoe_model *source, zoe_bake_options options)
{
    if (!options.target && options.choices.bits == 0 && zoe_techniques[options.technique].has_mesh)
        options.choices.bits = ZOE_MIN(animated_bits(source), EQUAL_BITS);
    return options;
}

uint32_t zoe_seen_pixels(const zoe_bake_options *options)
{
    int32_t rows = MOST_SCREEN_ROWS;
    if (options->target)
        rows = options->target->screen.height;
    else if (options->look && zoe_look_is_coarse(options->look))
        rows = ZOE_MIN(options->look->height, rows);
    return (uint32_t)rows / 2;
}

bool zoe_measure(const zoe_model *source, const zoe_model *baked, const zoe_bake_options *options,
                 zoe_measurement *measurement, float *heat, zoe_error *error)
{
    zoe_error_meter meter;
    const bool ok = zoe_error_meter_begin(&meter, source, options, 0, error) &&
                    zoe_error_meter_read(&meter, baked, measurement) &&
                    zoe_error_meter_read_details(&meter, baked, measurement, heat) &&
                    zoe_error_meter_time(&meter, baked, measurement);
    if (ok)
        zoe_task_report(&meter.task, 1);
    zoe_task_end(&meter.task);
    return ok;
}
