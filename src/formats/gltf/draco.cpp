#include "formats/gltf/draco.h"

#include <draco/compression/decode.h>

#include <exception>

bool zoe_draco_decode(const uint8_t *bytes, size_t size, zoe_draco_mesh *mesh)
{
    /* A damaged count makes Draco ask for more memory than there is, which throws. */
    try {
        draco::DecoderBuffer buffer;
        buffer.Init(reinterpret_cast<const char *>(bytes), size);
        auto result = draco::Decoder().DecodeMeshFromBuffer(&buffer);
        if (!result.ok())
            return false;
        draco::Mesh *decoded = std::move(result).value().release();
        *mesh = {decoded->num_points(), decoded->num_faces(), decoded};
        return true;
    } catch (const std::exception &) {
        return false;
    }
}

void zoe_draco_destroy(zoe_draco_mesh *mesh)
{
    delete static_cast<draco::Mesh *>(mesh->decoded);
}

void zoe_draco_indices(const zoe_draco_mesh *mesh, uint32_t *indices)
{
    const auto *decoded = static_cast<const draco::Mesh *>(mesh->decoded);
    for (uint32_t t = 0; t < mesh->triangle_count; t++)
        for (const draco::PointIndex &corner : decoded->face(draco::FaceIndex(t)))
            *indices++ = corner.value();
}

bool zoe_draco_attribute(const zoe_draco_mesh *mesh, uint32_t id, uint32_t width, bool normalized,
                         float *values)
{
    auto *decoded = static_cast<draco::Mesh *>(mesh->decoded);
    const int32_t place = decoded->GetAttributeIdByUniqueId(id);
    if (place < 0)
        return false;
    draco::PointAttribute *attribute = decoded->attribute(place);
    attribute->set_normalized(normalized);
    if (!attribute->is_mapping_identity() && attribute->indices_map_size() < mesh->vertex_count)
        return false;
    for (uint32_t v = 0; v < mesh->vertex_count; v++, values += width) {
        const draco::AttributeValueIndex value = attribute->mapped_index(draco::PointIndex(v));
        if (value.value() >= attribute->size() ||
            !attribute->ConvertValue(value, static_cast<int8_t>(width), values))
            return false;
    }
    return true;
}
