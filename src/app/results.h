/* What several commands have in their results, so that each is spelled one way. */
#ifndef ZOE_APP_RESULTS_H
#define ZOE_APP_RESULTS_H

#include "formats/io/file.h"
#include "formats/io/json.h"
#include "measure/measure.h"

void zoe_print_cost(zoe_buffer *out, zoe_cost cost);

/* With a float's seven digits, rather than a double's seventeen. */
void zoe_json_add_figure(zoe_json_writer *json, cJSON *parent, const char *key, float figure);

void zoe_json_add_cost(zoe_json_writer *json, cJSON *parent, zoe_cost cost);

/* Bytes and errors, but not the times. */
void zoe_json_add_measurement(zoe_json_writer *json, cJSON *parent,
                              const zoe_measurement *measurement);

/* These two go in the root. */
void zoe_json_add_files(zoe_json_writer *json, const zoe_files *files);
void zoe_json_add_clip_set(zoe_json_writer *json, const zoe_model *model, zoe_clip_set set);

#endif
