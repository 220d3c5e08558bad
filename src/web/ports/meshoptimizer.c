/* meshoptimizer is C++, so the page runs its makers' own WebAssembly build; see page/wasm.js. */
#include "web/web.h"

#include <meshoptimizer.h>

IMPORTED(size_t, simplify_mesh, unsigned *kept, const unsigned *indices, size_t index_count,
         const float *positions, size_t vertex_count, size_t stride, size_t wanted_count,
         float most_error, unsigned options, float *error);
IMPORTED(float, measure_mesh, const float *positions, size_t vertex_count, size_t stride);

size_t meshopt_simplify(unsigned *destination, const unsigned *indices, size_t index_count,
                        const float *vertex_positions, size_t vertex_count,
                        size_t vertex_positions_stride, size_t target_index_count,
                        float target_error, unsigned options, float *result_error)
{
    return simplify_mesh(destination, indices, index_count, vertex_positions, vertex_count,
                         vertex_positions_stride, target_index_count, target_error, options,
                         result_error);
}

float meshopt_simplifyScale(const float *vertex_positions, size_t vertex_count,
                            size_t vertex_positions_stride)
{
    return measure_mesh(vertex_positions, vertex_count, vertex_positions_stride);
}

/* ---- Compressed glTF ---- */

enum { ATTRIBUTES, TRIANGLES, INDICES };
enum { NO_FILTER, OCTAHEDRAL, QUATERNION, EXPONENTIAL };

/* Returns 0 on success. */
IMPORTED(int, decode_mesh_buffer, void *out, size_t count, size_t stride,
         const unsigned char *bytes, size_t size, int mode, int filter);

/* The package applies a filter only as it decodes, so a filter decodes the last vertices again. */
static zoe_bytes last_vertices;

int meshopt_decodeVertexBuffer(void *destination, size_t vertex_count, size_t vertex_size,
                               const unsigned char *buffer, size_t buffer_size)
{
    last_vertices = (zoe_bytes){buffer, buffer_size};
    return decode_mesh_buffer(destination, vertex_count, vertex_size, buffer, buffer_size,
                              ATTRIBUTES, NO_FILTER);
}

int meshopt_decodeIndexBuffer(void *destination, size_t index_count, size_t index_size,
                              const unsigned char *buffer, size_t buffer_size)
{
    return decode_mesh_buffer(destination, index_count, index_size, buffer, buffer_size, TRIANGLES,
                              NO_FILTER);
}

int meshopt_decodeIndexSequence(void *destination, size_t index_count, size_t index_size,
                                const unsigned char *buffer, size_t buffer_size)
{
    return decode_mesh_buffer(destination, index_count, index_size, buffer, buffer_size, INDICES,
                              NO_FILTER);
}

void meshopt_decodeFilterOct(void *buffer, size_t count, size_t stride)
{
    decode_mesh_buffer(buffer, count, stride, last_vertices.data, last_vertices.size, ATTRIBUTES,
                       OCTAHEDRAL);
}

void meshopt_decodeFilterQuat(void *buffer, size_t count, size_t stride)
{
    decode_mesh_buffer(buffer, count, stride, last_vertices.data, last_vertices.size, ATTRIBUTES,
                       QUATERNION);
}

void meshopt_decodeFilterExp(void *buffer, size_t count, size_t stride)
{
    decode_mesh_buffer(buffer, count, stride, last_vertices.data, last_vertices.size, ATTRIBUTES,
                       EXPONENTIAL);
}
