/* Choosing a few morph targets from which many poses can be mixed. */
#ifndef ZOE_BAKE_FIT_BASIS_H
#define ZOE_BAKE_FIT_BASIS_H

#include "bake/task.h"

/* A row holds a pose's displacement from the base, in diagonals: x, y, z for each point. */
typedef struct zoe_poses {
    uint32_t count, point_count;
    size_t length; /* of a row, with its padding of zeros */
    float *rows;
} zoe_poses;

typedef struct zoe_basis {
    bool fitted;
    zoe_poses targets;
    float *recipes; /* [target][pose]: a target is this sum of the poses */
    double *gram;   /* of key poses: see zoe_nearest_in_hull(). Vector 0 is the base. */
    uint32_t stride;
} zoe_basis;

/* Takes fewer than `most` targets if those give back every pose. */
bool zoe_basis_choose(zoe_basis *basis, const zoe_poses *poses, uint32_t most, bool fitted,
                      zoe_task *task);

/* The weights that come nearest to a pose. weights[0] is the base's, and target t has
 * weights[t + 1]; they go in as the last pose's, or as 1 and zeros. */
void zoe_basis_weigh(const zoe_basis *basis, const float *row, double *weights);

#endif
