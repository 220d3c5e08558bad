/* Draco is C++, so the page runs its makers' own WebAssembly build; see page/decoders.js. That
 * holds one mesh at a time, which is all that the glTF reader needs. */
#include "formats/gltf/draco.h"

#include "web/imports.h"

IMPORTED(bool, draco_decode, const uint8_t *bytes, size_t size, uint32_t *vertex_count,
         uint32_t *triangle_count);
IMPORTED(void, draco_destroy, void);
IMPORTED(void, draco_indices, uint32_t *indices);
IMPORTED(bool, draco_attribute, uint32_t id, uint32_t width, bool normalized, float *values);

bool zoe_draco_decode(const uint8_t *bytes, size_t size, zoe_draco_mesh *mesh)
{
    return draco_decode(bytes, size, &mesh->vertex_count, &mesh->triangle_count);
}

void zoe_draco_destroy(zoe_draco_mesh *mesh)
{
    (void)mesh;
    draco_destroy();
}

void zoe_draco_indices(const zoe_draco_mesh *mesh, uint32_t *indices)
{
    (void)mesh;
    draco_indices(indices);
}

bool zoe_draco_attribute(const zoe_draco_mesh *mesh, uint32_t id, uint32_t width, bool normalized,
                         float *values)
{
    (void)mesh;
    return draco_attribute(id, width, normalized, values);
}
