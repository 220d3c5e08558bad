/* The peer: Mesa's llvmpipe on one thread, through OSMesa, with vertex buffers and fixed function.
 */
#ifndef ZOE_BENCH_LLVMPIPE_H
#define ZOE_BENCH_LLVMPIPE_H

#include "raster/picture.h"
#include "tests/bench/workloads.h"

typedef struct llvmpipe llvmpipe;

/* Uploads the workload once. It lives in the workload's arena, and draws into `picture`. */
llvmpipe *llvmpipe_create(workload *w, const zoe_picture *picture);
void llvmpipe_draw(const llvmpipe *peer, const zoe_scene *frame);
void llvmpipe_destroy(llvmpipe *peer);

#endif
