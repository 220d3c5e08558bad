/* A C interface to Google's Draco decoder, which has only a C++ one. */
#ifndef ZOE_FORMATS_GLTF_DRACO_H
#define ZOE_FORMATS_GLTF_DRACO_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct zoe_draco_mesh {
    uint32_t vertex_count, triangle_count;
    void *decoded;
} zoe_draco_mesh;

/* Draco allocates with `new`, not with our allocator. Destroy the mesh after a success. */
bool zoe_draco_decode(const uint8_t *bytes, size_t size, zoe_draco_mesh *mesh);
void zoe_draco_destroy(zoe_draco_mesh *mesh);

/* Writes three indices for each triangle. */
void zoe_draco_indices(const zoe_draco_mesh *mesh, uint32_t *indices);

/* Writes `width` numbers for each vertex. False if the mesh has no such attribute. */
bool zoe_draco_attribute(const zoe_draco_mesh *mesh, uint32_t id, uint32_t width, bool normalized,
                         float *values);

#ifdef __cplusplus
}
#endif

#endif
