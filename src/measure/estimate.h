/* Estimates a frame on a small machine without an emulator. The desktop prepares the very frames
 * that the device would, counts their work, and multiplies each count by its cost on that machine.
 */
#ifndef ZOE_MEASURE_ESTIMATE_H
#define ZOE_MEASURE_ESTIMATE_H

#include "asset/fixed/layout.h"
#include "measure/measure.h"
#include "measure/work.h"

/* Gives the mean counts of the frames that `make bench-tiny` draws, and the size of their block. */
bool zoe_count_frames(const zoe_fixed_model *pack, const zoe_target *target, zoe_arena *scratch,
                      double counts[ZOE_WORK_KINDS], size_t *block_bytes, zoe_error *error);

bool zoe_estimate_pack(const zoe_fixed_model *pack, const zoe_target *target, zoe_arena *scratch,
                       zoe_estimate *estimate, zoe_error *error);

#endif
