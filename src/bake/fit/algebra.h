/* The little linear algebra that fitting needs. Sums are taken in one fixed order, so a compiler
 * may use vector instructions and still cannot change the result. */
#ifndef ZOE_BAKE_FIT_ALGEBRA_H
#define ZOE_BAKE_FIT_ALGEBRA_H

#include "core/maths.h"
#include "core/simd.h"

#include <stddef.h>

/* A row's length is a multiple of ZOE_MAX_LANES, and rows do not overlap. */
double zoe_row_dot(const float *a, const float *b, size_t length);
void zoe_row_add(float *restrict sum, const float *restrict row, float factor, size_t length);

/* Improves `weights`, which are not negative and add up to 1, toward the point of the hull of
 * `count` vectors that is nearest to a goal. gram[i * stride + j] is vector i . vector j, and
 * toward[i] is vector i . goal (NULL if the goal is zero). Returns the squared distance, less
 * goal . goal. */
#define ZOE_MAX_HULL 129u
double zoe_nearest_in_hull(const double *gram, uint32_t stride, const double *toward,
                           uint32_t count, double *weights);

/* The rotation that best takes points a to points b, both about their centres. Column x of
 * `covariance` is the sum of a.x * b, and so on. Of equally good ones, that nearest to `guess`. */
zoe_quat zoe_best_rotation(zoe_affine covariance, zoe_quat guess);

#endif
