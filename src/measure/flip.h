/* FLIP, a measure of the difference that a person sees between two pictures (Andersson, Nilsson,
 * Akenine-Moller, Oskarsson, Astrom and Fairchild, High Performance Graphics 2020).
 * It blurs both pictures as the eye does, compares their colours in a perceptually uniform space,
 * and raises the difference wherever an edge or a point is in only one of them. */
#ifndef ZOE_MEASURE_FLIP_H
#define ZOE_MEASURE_FLIP_H

#include "core/simd.h"
#include "raster/picture.h"

/* About a screen of 320x240 pixels and 2.5 inches, held at 30 cm. */
#define ZOE_FLIP_PIXELS_PER_DEGREE 32.0
#define ZOE_FLIP_RADIUS 5 /* of the widest filter at that density */

/* One axis of a separable filter. Tap i has the weight weights[ZOE_FLIP_RADIUS + i]. */
typedef struct zoe_flip_filter {
    int32_t radius;
    float weights[2 * ZOE_FLIP_RADIUS + 1];
} zoe_flip_filter;

typedef struct zoe_flip {
    float linear_from_srgb[256];
    /* Contrast sensitivity. That of the blue-yellow channel is a sum of two Gaussians. */
    zoe_flip_filter luminance, red_green, blue_yellow[2];
    zoe_flip_filter smooth, edge, point; /* a Gaussian and its first two derivatives */
} zoe_flip;

zoe_flip zoe_flip_create(void);

enum { ZOE_FLIP_L, ZOE_FLIP_A, ZOE_FLIP_B, ZOE_FLIP_EDGE, ZOE_FLIP_POINT, ZOE_FLIP_PLANES };

/* A picture as FLIP compares it. Each row of a plane has ZOE_MAX_LANES spare values on both sides,
 * so that filters need no test at the border. */
typedef struct zoe_flip_image {
    int32_t width, height;
    size_t stride;
    float *planes[ZOE_FLIP_PLANES];
} zoe_flip_image;

/* The picture is ZOE_RGBA8888, with a width that is a multiple of ZOE_MAX_LANES. Alpha is ignored.
 * The result is in `arena`, which may be `scratch`. Returns false when out of memory. */
bool zoe_flip_prepare(const zoe_flip *flip, const zoe_picture *picture, zoe_simd simd,
                      zoe_arena *arena, zoe_arena *scratch, zoe_flip_image *image);

/* Writes an error from 0 to 1 for each pixel of two images of one size. FLIP itself sees any shift,
 * and `forgiving` adds three steps against that:
 * - A value differs only by its distance from the range that the other image has within one pixel
 *   (after Birchfield and Tomasi, 1998). A shift of up to a pixel costs nothing.
 * - A colour distance counts only by how much it passes the just noticeable difference.
 * - If block matching finds that a block has moved by a few pixels, its errors are lowered.
 * A crack keeps its full error, because no shift explains it. */
void zoe_flip_compare(const zoe_flip_image *a, const zoe_flip_image *b, bool forgiving,
                      zoe_simd simd, float *errors);

/* ---- flip_wide.c ---- */

/* The image's first three planes hold linear RGB on entry. `spare` is three more planes. */
ZOE_KERNEL(void, zoe_flip_analyse, const zoe_flip *flip, const zoe_flip_image *image,
           float *const spare[3]);
ZOE_KERNEL(void, zoe_flip_difference, const zoe_flip_image *a, const zoe_flip_image *b,
           bool forgiving, float *errors);

#endif
