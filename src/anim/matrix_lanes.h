/* zoe_matrix_mul() for kernels. Eight lanes hold two columns. The result has the same bits. */
#ifndef ZOE_ANIM_MATRIX_LANES_H
#define ZOE_ANIM_MATRIX_LANES_H

#include "anim/matrix.h"
#include "core/lanes.h"

/* One number for each half. */
#define ZOE_PICK_TWO(numbers, i)                                                                   \
    __builtin_shufflevector(numbers, numbers, i, i, i, i, (i) + 3, (i) + 3, (i) + 3, (i) + 3)

ZOE_INLINE void zoe_store_product(zoe_matrix *c_from_a, const zoe_matrix *c_from_b,
                                  const zoe_affine *b_from_a)
{
#if ZOE_LANES == 8
    const zoe_floats x = zoe_repeat_four(&c_from_b->x), y = zoe_repeat_four(&c_from_b->y),
                     z = zoe_repeat_four(&c_from_b->z);
    /* Adding -0 changes no number. */
    const zoe_floats origin = __builtin_shufflevector(
        zoe_splat(-0.0f), zoe_repeat_four(&c_from_b->origin), 0, 1, 2, 3, 12, 13, 14, 15);
    const zoe_floats first = (zoe_floats)zoe_load_words(b_from_a),
                     last = (zoe_floats)zoe_load_words((const float *)b_from_a + 4);
    const zoe_floats columns[2] = {
        x * ZOE_PICK_TWO(first, 0) + y * ZOE_PICK_TWO(first, 1) + z * ZOE_PICK_TWO(first, 2),
        x * ZOE_PICK_TWO(last, 2) + y * ZOE_PICK_TWO(last, 3) + z * ZOE_PICK_TWO(last, 4) + origin};
    zoe_store_words(c_from_a, (zoe_words)columns[0]);
    zoe_store_words((char *)c_from_a + sizeof *columns, (zoe_words)columns[1]);
#else
    *c_from_a = zoe_matrix_mul(c_from_b, b_from_a);
#endif
}

#endif
