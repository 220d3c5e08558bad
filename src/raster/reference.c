/* How a triangle becomes pixels. Start here.
 *
 * For each pixel near the triangle, there are four questions:
 *   1. Is its centre inside?              Edge functions and the fill rule.
 *   2. Where in the triangle is it?       Barycentric weights.
 *   3. Is it nearer than what is there?   The depth test.
 *   4. What colour does it have?          Perspective-correct interpolation, then shading.
 *
 * The method is from Juan Pineda, "A Parallel Algorithm for Polygon Rasterization" (1988). Graphics
 * cards use it, and raster/vector does the same steps for many pixels at once.
 * To draw with this file, use `--style rasterizer=reference`. */
#include "raster/reference.h"

typedef zoe_reference_vertex vertex;

/* The edge function of the edge from a to b, at the point p:
 *
 *     E(p) = (b.x - a.x) (p.y - a.y) - (b.y - a.y) (p.x - a.x)
 *
 * This is the cross product of b - a and p - a, so it is twice the signed area of the triangle
 * a, b, p. It is zero on the edge's line, positive on one side and negative on the other. The
 * positions are integers, so the result is exact. */
static int64_t edge_function(const vertex *a, const vertex *b, int64_t x, int64_t y)
{
    return ((int64_t)b->x - a->x) * (y - a->y) - ((int64_t)b->y - a->y) * (x - a->x);
}

/* The top-left fill rule. A pixel centre can lie exactly on the edge between two triangles. If both
 * drew it, a translucent surface would show a dark line. If neither did, there would be a crack.
 * So a triangle owns its top edge and its left edges, and no others. Its neighbour has the same
 * edge in the opposite direction, and so gets the opposite answer.
 *
 * The corners run clockwise on the screen. So a left edge goes up, and a top edge goes right. */
static bool is_top_left(const vertex *a, const vertex *b)
{
    return b->y < a->y || (b->y == a->y && b->x > a->x);
}

/* A point is inside if it is on the inner side of all three edges.
 *
 * The point divides the triangle into three smaller ones. The barycentric weight of a corner is the
 * share of the area that lies opposite to it, which is that edge's function over the whole area. A
 * weight is 1 at its corner and 0 on the opposite edge, and the three add up to 1. */
static bool find_weights(const vertex *const corners[3], int64_t doubled_area, int32_t x, int32_t y,
                         float weights[3])
{
    for (int i = 0; i < 3; i++) {
        const vertex *a = corners[(i + 1) % 3], *b = corners[(i + 2) % 3];
        const int64_t edge = edge_function(a, b, (int64_t)x * ZOE_REFERENCE_SUBPIXELS,
                                           (int64_t)y * ZOE_REFERENCE_SUBPIXELS);
        if (edge < 0 || (edge == 0 && !is_top_left(a, b)))
            return false;
        weights[i] = (float)edge / (float)doubled_area;
    }
    return true;
}

/* Depth is not linear on the screen, but 1 / depth is. The triangle lies in a plane
 * A X + B Y + C Z = 1. Perspective puts a point at x = X / Z and y = Y / Z. Dividing the plane's
 * equation by Z gives
 *
 *     1 / Z = A x + B y + C
 *
 * So the screen's weights interpolate 1 / Z exactly, and that is what the depth buffer holds. */
static float interpolate_inverse_depth(const vertex *const corners[3], const float weights[3])
{
    return weights[0] * corners[0]->inverse_depth + weights[1] * corners[1]->inverse_depth +
           weights[2] * corners[2]->inverse_depth;
}

/* A varying, such as the texture coordinate u, is linear in space: u = D X + E Y + F Z. Dividing by
 * Z gives u / Z = D x + E y + F, which is linear on the screen. So we interpolate u / Z and 1 / Z,
 * and divide:
 *
 *     u = (w0 u0 / Z0 + w1 u1 / Z1 + w2 u2 / Z2) / (1 / Z)
 *
 * Affine mapping saves this division and uses the screen's weights as they are. That is why
 * textures bend on the PlayStation. */
static void interpolate_varyings(const vertex *const corners[3], const float weights[3],
                                 float inverse_depth, bool affine,
                                 float varyings[ZOE_VARYING_COUNT])
{
    for (int k = 0; k < ZOE_VARYING_COUNT; k++)
        varyings[k] = 0;
    for (int i = 0; i < 3; i++) {
        const float weight =
            affine ? weights[i] : weights[i] * corners[i]->inverse_depth / inverse_depth;
        for (int k = 0; k < ZOE_VARYING_COUNT; k++)
            varyings[k] += weight * corners[i]->varyings[k];
    }
}

/* The depth buffer (Catmull, 1974) holds the nearest surface so far, so triangles may come in any
 * order. A shadow sets the sign of the stored value, so that the next shadow skips the pixel. */
static void draw_pixel(const zoe_reference_target *target, const zoe_reference_surface *surface,
                       const vertex *const corners[3], const float weights[3], int32_t x, int32_t y)
{
    const int32_t at = (y - target->top) * target->stride + (x - target->left);
    const float inverse_depth = interpolate_inverse_depth(corners, weights);
    const float old = target->inverse_depths[at];
    float tested = inverse_depth * surface->depth_bias;
    if (surface->depth_step > 0)
        tested = floorf(tested / surface->depth_step);
    if ((surface->tests_depth && tested <= fabsf(old)) || (surface->shadow && signbit(old)))
        return;

    float varyings[ZOE_VARYING_COUNT];
    interpolate_varyings(corners, weights, inverse_depth, surface->style->mapping == ZOE_AFFINE,
                         varyings);
    if (!zoe_reference_shade(surface, varyings, x, y, &target->colors[at]))
        return;
    if (surface->shadow)
        target->inverse_depths[at] = -old;
    else if (surface->writes_depth)
        target->inverse_depths[at] = tested;
}

void zoe_reference_draw(const zoe_reference_target *target, const zoe_reference_surface *surface,
                        const vertex corners[3])
{
    /* The sign of the area gives the winding. Swapping two corners reverses it. */
    const int64_t area = edge_function(&corners[0], &corners[1], corners[2].x, corners[2].y);
    if (area == 0)
        return;
    const vertex *const clockwise[3] = {&corners[0], &corners[area > 0 ? 1 : 2],
                                        &corners[area > 0 ? 2 : 1]};

    /* Only the pixels in the triangle's bounding box can be inside it. */
    int32_t left = INT32_MAX, top = INT32_MAX, right = INT32_MIN, bottom = INT32_MIN;
    for (int i = 0; i < 3; i++) {
        left = ZOE_MIN(left, corners[i].x / ZOE_REFERENCE_SUBPIXELS);
        top = ZOE_MIN(top, corners[i].y / ZOE_REFERENCE_SUBPIXELS);
        right = ZOE_MAX(right, corners[i].x / ZOE_REFERENCE_SUBPIXELS);
        bottom = ZOE_MAX(bottom, corners[i].y / ZOE_REFERENCE_SUBPIXELS);
    }
    for (int32_t y = ZOE_MAX(top, target->top); y <= ZOE_MIN(bottom, target->bottom); y++)
        for (int32_t x = ZOE_MAX(left, target->left); x <= ZOE_MIN(right, target->right); x++) {
            float weights[3];
            if (find_weights(clockwise, area > 0 ? area : -area, x, y, weights))
                draw_pixel(target, surface, clockwise, weights, x, y);
        }
}
