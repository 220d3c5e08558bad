/* The checks that models and drafts share. Readers use them too, to refuse before allocating. */
#ifndef ZOE_ASSET_VALIDATE_H
#define ZOE_ASSET_VALIDATE_H

#include "asset/model.h"

/* Everything but the vertices, the clips and the order of the nodes: of a mesh, it reads only the
 * counts. */
bool zoe_validate_outline(const zoe_model *model, zoe_error *error);

bool zoe_validate_count(uint64_t count, uint32_t limit, const char *what, zoe_error *error);
bool zoe_validate_index(uint32_t index, uint32_t count, const char *what, zoe_error *error);
bool zoe_validate_finite(const void *floats, size_t bytes, const char *what, zoe_error *error);
bool zoe_validate_indices(zoe_indices indices, uint32_t triangle_count, uint32_t vertex_count,
                          zoe_error *error);
bool zoe_validate_times(const float *times, uint32_t count, zoe_error *error);
bool zoe_validate_target(const zoe_model *model, zoe_path path, uint32_t target, zoe_error *error);
bool zoe_validate_timeline(const zoe_model *model, float duration_seconds,
                           const zoe_frame_key *frame_keys, uint32_t frame_key_count,
                           zoe_error *error);

#endif
