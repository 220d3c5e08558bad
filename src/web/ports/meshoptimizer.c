/* meshoptimizer is C++, so the page runs its makers' own WebAssembly build; see page/wasm.js. */
#include "web/web.h"

#include <meshoptimizer.h>

IMPORTED(size_t, simplify_mesh, unsigned *kept, const unsigned *indices, size_t index_count, const float *positions,
         size_t vertex_count, size_t stride, size_t wanted_count, float most_error, unsigned options, float *error);
IMPORTED(float, measure_mesh, const float *positions, size_t vertex_count, size_t stride);

size_t meshopt_simplify(unsigned *destination, const unsigned *indices, size_t index_count, const float *vertex_positions,
                        size_t vertex_count, size_t vertex_positions_stride, size_t target_index_count, float target_error,
                        unsigned options, float *result_error)
{
    return simplify_mesh(destination, indices, index_count, vertex_positions, vertex_count, vertex_positions_stride,
                         target_index_count, target_error, options, result_error);
}

float meshopt_simplifyScale(const float *vertex_positions, size_t vertex_count, size_t vertex_positions_stride)
{
    return measure_mesh(vertex_positions, vertex_count, vertex_positions_stride);
}
