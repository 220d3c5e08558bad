#include "app/results.h"

#include "ui/theme.h"

#include <stdio.h>
#include <stdlib.h>

void zoe_print_cost(zoe_buffer *out, zoe_cost cost)
{
    zoe_buffer_print(out, "  bytes      %s (geometry %s, rig %s, animation %s)\n",
                     zoe_bytes_figure(zoe_cost_bytes(cost)).text,
                     zoe_bytes_figure(cost.geometry).text, zoe_bytes_figure(cost.rig).text,
                     zoe_bytes_figure(cost.animation).text);
    if (cost.textures)
        zoe_buffer_print(out, "  textures   %s more\n", zoe_bytes_figure(cost.textures).text);
}

void zoe_json_add_figure(zoe_json_writer *json, cJSON *parent, const char *key, float figure)
{
    char digits[32];
    snprintf(digits, sizeof digits, "%.7g", figure);
    zoe_json_add_number(json, parent, key, strtod(digits, NULL));
}

void zoe_json_add_cost(zoe_json_writer *json, cJSON *parent, zoe_cost cost)
{
    zoe_json_add_number(json, parent, "bytes", (double)zoe_cost_bytes(cost));
    zoe_json_add_number(json, parent, "geometry_bytes", (double)cost.geometry);
    zoe_json_add_number(json, parent, "rig_bytes", (double)cost.rig);
    zoe_json_add_number(json, parent, "animation_bytes", (double)cost.animation);
    zoe_json_add_number(json, parent, "texture_bytes", (double)cost.textures);
}

void zoe_json_add_files(zoe_json_writer *json, const zoe_files *files)
{
    cJSON *list = zoe_json_add(json, json->root, "files", cJSON_CreateArray());
    for (size_t i = 0; i < files->count; i++)
        zoe_json_add_text(json, list, NULL, files->items[i].path);
}

void zoe_json_add_measurement(zoe_json_writer *json, cJSON *parent,
                              const zoe_measurement *measurement)
{
    zoe_json_add_cost(json, parent, measurement->cost);
    zoe_json_add_number(json, parent, "total_bytes", (double)measurement->shipping.total);
    zoe_json_add_number(json, parent, "bytes_per_second",
                        round(zoe_shipping_per_second(&measurement->shipping)));
    zoe_json_add_figure(json, parent, "visible_error", measurement->visible_error);
    zoe_json_add_figure(json, parent, "pixel_error", measurement->pixel_error);
    const bool known = measurement->has_vertex_error; /* NaN is written as null */
    zoe_json_add_figure(json, parent, "rms_error", known ? measurement->rms_error : NAN);
    zoe_json_add_figure(json, parent, "worst_error", known ? measurement->worst_error : NAN);
    const zoe_estimate *estimate = &measurement->estimate;
    if (!estimate->target)
        return;
    cJSON *target = zoe_json_add(json, parent, "target", cJSON_CreateObject());
    zoe_json_add_text(json, target, "name", estimate->target->name);
    zoe_json_add_number(json, target, "work", round(zoe_estimate_work(estimate)));
    zoe_json_add_number(json, target, "fps", round(10.0 * estimate->frames_per_second) / 10);
    zoe_json_add_number(json, target, "ram_bytes", (double)estimate->ram_bytes);
    zoe_json_add_number(json, target, "flash_bytes", (double)estimate->flash_bytes);
}

void zoe_json_add_clip_set(zoe_json_writer *json, const zoe_model *model, zoe_clip_set set)
{
    cJSON *list = zoe_json_add(json, json->root, "clips", cJSON_CreateArray());
    for (uint32_t i = 0; i < zoe_clip_set_count(set, model); i++)
        zoe_json_add_text(json, list, NULL, model->clips[zoe_clip_set_at(set, i)].name);
}
