#include "bake/fit/algebra.h"

#include <string.h>

/* Floats are summed only over short blocks, whose totals are added as doubles. */
double zoe_row_dot(const float *a, const float *b, size_t length)
{
    enum { BLOCK = 32 * ZOE_MAX_LANES };
    double total = 0;
    for (size_t from = 0; from < length; from += BLOCK) {
        float low[4] = {0}, high[4] = {0};
        for (size_t at = from, end = ZOE_MIN(from + BLOCK, length); at < end; at += 8) {
            for (size_t i = 0; i < 4; i++)
                low[i] += a[at + i] * b[at + i];
            for (size_t i = 0; i < 4; i++)
                high[i] += a[at + 4 + i] * b[at + 4 + i];
        }
        for (size_t i = 0; i < 4; i++)
            total += low[i] + high[i];
    }
    return total;
}

void zoe_row_add(float *restrict sum, const float *restrict row, float factor, size_t length)
{
    for (size_t at = 0; at < length; at += 4)
        for (size_t i = 0; i < 4; i++)
            sum[at + i] += row[at + i] * factor;
}

/* Again and again, moves weight from one vector to another, choosing the pair that gains most
 * (Fan, Chen and Lin, 2005). Weights that are not needed reach exactly zero. */
double zoe_nearest_in_hull(const double *gram, uint32_t stride, const double *toward,
                           uint32_t count, double *weights)
{
    double slopes[ZOE_MAX_HULL], scale = 0;
    for (uint32_t i = 0; i < count; i++) {
        slopes[i] = toward ? -toward[i] : 0;
        for (uint32_t j = 0; j < count; j++)
            slopes[i] += gram[i * stride + j] * weights[j];
        scale += gram[i * stride + i] * weights[i];
    }
    for (uint32_t step = 0; step < 8 * count; step++) {
        uint32_t to = 0, from = 0;
        for (uint32_t i = 1; i < count; i++)
            to = slopes[i] < slopes[to] ? i : to;
        double best = scale * 1e-9, amount = 0;
        for (uint32_t i = 0; i < count; i++) {
            const double fall = slopes[i] - slopes[to];
            if (weights[i] == 0 || !(fall > 0))
                continue;
            const double curve =
                gram[i * stride + i] + gram[to * stride + to] - 2 * gram[i * stride + to];
            const double moved = fall < weights[i] * curve ? fall / curve : weights[i];
            const double gain = moved * (2 * fall - moved * curve);
            if (gain > best) {
                best = gain;
                amount = moved;
                from = i;
            }
        }
        if (amount == 0)
            break;
        weights[from] -= amount;
        weights[to] += amount;
        for (uint32_t i = 0; i < count; i++)
            slopes[i] += amount * (gram[to * stride + i] - gram[from * stride + i]);
    }
    double distance = 0;
    for (uint32_t i = 0; i < count; i++)
        distance += weights[i] * (slopes[i] - (toward ? toward[i] : 0));
    return distance;
}

/* The answer is the leading eigenvector of a symmetric 4x4 matrix (Horn, 1987). Shifted to have no
 * negative eigenvalue and squared repeatedly, the matrix becomes a projection onto that vector. */
zoe_quat zoe_best_rotation(zoe_affine covariance, zoe_quat guess)
{
    const zoe_vec3 x = covariance.x, y = covariance.y, z = covariance.z;
    const double size = sqrtf(3 * (zoe_vec3_dot(x, x) + zoe_vec3_dot(y, y) + zoe_vec3_dot(z, z)));
    if (!(size > 0))
        return guess;
    double m[4][4] = {{size + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y},
                      {x.y + y.x, size - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
                      {z.x + x.z, y.z + z.y, size - x.x - y.y + z.z, x.y - y.x},
                      {y.z - z.y, z.x - x.z, x.y - y.x, size + x.x + y.y + z.z}};
    double trace = 4 * size;
    for (int round = 0; round < 16; round++) {
        double square[4][4];
        const double scale = 1 / (trace * trace);
        for (int i = 0; i < 4; i++)
            for (int j = 0; j < 4; j++)
                square[i][j] = scale * (m[i][0] * m[0][j] + m[i][1] * m[1][j] + m[i][2] * m[2][j] +
                                        m[i][3] * m[3][j]);
        memcpy(m, square, sizeof m);
        trace = m[0][0] + m[1][1] + m[2][2] + m[3][3];
        if (trace > 1 - 1e-4) /* a projection's is 1 */
            break;
    }
    /* The guess may be half a turn out, and project to nothing; the largest column never does. */
    int largest = 0;
    float q[4], length = 0;
    for (int i = 0; i < 4; i++) {
        largest = m[i][i] > m[largest][largest] ? i : largest;
        q[i] =
            (float)(m[i][0] * guess.x + m[i][1] * guess.y + m[i][2] * guess.z + m[i][3] * guess.w);
        length += q[i] * q[i];
    }
    for (int i = 0; length < 0.01f && i < 4; i++)
        q[i] = (float)m[i][largest];
    return zoe_quat_normalize((zoe_quat){q[0], q[1], q[2], q[3]});
}
