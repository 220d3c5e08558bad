/* Accessors: arrays of any component type, strided, normalised or sparse, read where they lie. */
#include "formats/gltf/reader.h"

#include <string.h>

static uint32_t unsigned_from(const uint8_t *bytes, gltf_component component)
{
    uint32_t value = bytes[0];
    if (component >= GLTF_SHORT)
        value |= (uint32_t)bytes[1] << 8;
    if (component >= GLTF_UNSIGNED_INT)
        value |= (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
    return value;
}

static float float_from(const uint8_t *bytes, gltf_component component, bool normalized)
{
    const uint32_t bits = unsigned_from(bytes, component);
    float value = (float)bits;
    switch (component) {
    case GLTF_BYTE:
        return normalized ? zoe_max((float)(int8_t)bits / 127, -1) : (float)(int8_t)bits;
    case GLTF_SHORT:
        return normalized ? zoe_max((float)(int16_t)bits / 32767, -1) : (float)(int16_t)bits;
    case GLTF_UNSIGNED_BYTE:
        return normalized ? value / 255 : value;
    case GLTF_UNSIGNED_SHORT:
        return normalized ? value / 65535 : value;
    case GLTF_FLOAT:
        memcpy(&value, &bits, sizeof value);
        return value;
    default:
        return value;
    }
}

static uint32_t element_bytes(const gltf_accessor *accessor)
{
    return accessor->width * zoe_gltf_component_bytes(accessor->component);
}

static uint32_t sparse_index(const gltf_accessor *accessor, uint32_t i)
{
    const size_t size = zoe_gltf_component_bytes(accessor->sparse_component);
    return unsigned_from(accessor->sparse_indices + i * size, accessor->sparse_component);
}

static const uint8_t *element_at(const gltf_accessor *accessor, uint32_t element)
{
    static const uint8_t zeros[16 * sizeof(float)];
    for (uint32_t low = 0, high = accessor->sparse_count; low < high;) {
        const uint32_t middle = low + (high - low) / 2, index = sparse_index(accessor, middle);
        if (index == element)
            return accessor->sparse_elements + (size_t)middle * element_bytes(accessor);
        if (index < element)
            low = middle + 1;
        else
            high = middle;
    }
    return accessor->elements ? accessor->elements + (size_t)element * accessor->stride : zeros;
}

uint32_t zoe_gltf_unsigned_at(const gltf_accessor *accessor, uint32_t element)
{
    return unsigned_from(element_at(accessor, element), accessor->component);
}

bool zoe_gltf_floats(const gltf_reader *reader, const gltf_accessor *accessor,
                     const uint32_t *picks, uint32_t count, void *floats)
{
    const size_t size = zoe_gltf_component_bytes(accessor->component);
    char *out = floats;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t element = picks ? picks[i] : i;
        const uint8_t *in = element_at(accessor, element);
        for (uint32_t k = 0; k < accessor->width; k++, out += sizeof(float)) {
            const float value =
                float_from(in + k * size, accessor->component, accessor->normalized);
            if (!isfinite(value))
                return zoe_fail(reader->error, ZOE_BAD_INPUT,
                                "accessors[%u]: element %u is not a finite number", accessor->index,
                                element);
            memcpy(out, &value, sizeof value);
        }
    }
    return true;
}

/* Finds `count` elements by an object's "bufferView" and "byteOffset". Without `stride` they have
 * no gaps. */
static bool locate(gltf_reader *reader, const cJSON *json, uint32_t count, uint32_t size,
                   const uint8_t **first, uint32_t *stride)
{
    uint32_t view, offset = 0, step;
    zoe_cursor cursor = {0};
    if (!zoe_gltf_required(reader, json, "bufferView", reader->json.views.count, &view) ||
        !zoe_json_below(json, "byteOffset", ZOE_NONE, &offset, reader->error) ||
        !zoe_gltf_view(reader, view, &cursor.bytes, &step))
        return false;
    step = step && stride ? step : size;
    if (step < size)
        return zoe_fail(reader->error, ZOE_BAD_INPUT,
                        "its elements are wider than the \"byteStride\" of bufferViews[%u]", view);
    if (stride)
        *stride = step;
    zoe_cursor_seek(&cursor, offset);
    *first = zoe_cursor_take(&cursor, count ? (uint64_t)(count - 1) * step + size : 0, 1);
    return *first || zoe_fail(reader->error, ZOE_BAD_INPUT,
                              "its %u elements run past the end of bufferViews[%u]", count, view);
}

static bool read_component(const gltf_reader *reader, const cJSON *json, gltf_component *component)
{
    uint32_t number;
    if (!zoe_gltf_required(reader, json, "componentType", ZOE_NONE, &number))
        return false;
    *component = (gltf_component)number;
    return zoe_gltf_component_bytes(number) ||
           zoe_fail(reader->error, ZOE_BAD_INPUT, "\"componentType\" cannot be %u", number);
}

static bool open_sparse(gltf_reader *reader, const cJSON *json, gltf_accessor *accessor)
{
    const cJSON *indices = zoe_json_get(json, "indices");
    uint32_t count;
    if (!zoe_gltf_required(reader, json, "count", ZOE_NONE, &count) ||
        !read_component(reader, indices, &accessor->sparse_component) ||
        !locate(reader, indices, count, zoe_gltf_component_bytes(accessor->sparse_component),
                &accessor->sparse_indices, NULL) ||
        !locate(reader, zoe_json_get(json, "values"), count, element_bytes(accessor),
                &accessor->sparse_elements, NULL) ||
        !zoe_validate_count(reader->sparse_count += count, ZOE_MAX_KEY_VALUES, "sparse elements",
                            reader->error))
        return false;
    for (uint32_t i = 0, least = 0; i < count; i++) {
        const uint32_t index = sparse_index(accessor, i);
        if (index < least || index >= accessor->count)
            return zoe_fail(reader->error, ZOE_BAD_INPUT,
                            "index %u is %u, but they must ascend and stay below %u", i, index,
                            accessor->count);
        least = index + 1;
    }
    accessor->sparse_count = count;
    return true;
}

static bool open_accessor(gltf_reader *reader, uint32_t index)
{
    const cJSON *json = reader->json.accessors.items[index];
    const cJSON *sparse = zoe_json_get(json, "sparse");
    const char *type = zoe_json_text(json, "type", "?");
    gltf_accessor accessor = {.index = index, .width = 16};
    while (accessor.width && (!*type || strcmp(type, zoe_gltf_type(accessor.width)) != 0))
        accessor.width--;
    if (!accessor.width)
        return zoe_fail(reader->error, ZOE_BAD_INPUT, "\"type\" cannot be \"%.20s\" here", type);
    if (!read_component(reader, json, &accessor.component) ||
        !zoe_gltf_required(reader, json, "count", ZOE_NONE, &accessor.count) ||
        !zoe_json_flag(json, "normalized", &accessor.normalized, reader->error))
        return false;
    if (zoe_json_get(json, "bufferView") &&
        !locate(reader, json, accessor.count, element_bytes(&accessor), &accessor.elements,
                &accessor.stride))
        return false;
    if (sparse && !open_sparse(reader, sparse, &accessor))
        return zoe_fail_in(reader->error, "sparse");
    reader->accessors[index] = accessor;
    return true;
}

const gltf_accessor *zoe_gltf_accessor(gltf_reader *reader, const cJSON *object, const char *key,
                                       uint32_t width)
{
    uint32_t index;
    if (!zoe_gltf_required(reader, object, key, reader->json.accessors.count, &index))
        return NULL;
    const gltf_accessor *accessor = &reader->accessors[index];
    if (!accessor->width && !open_accessor(reader, index)) {
        zoe_error_locate(reader->error, "%s: accessors[%u]", key, index);
        return NULL;
    }
    if (width && accessor->width != width) {
        zoe_error_set(reader->error, ZOE_BAD_INPUT, "%s: accessors[%u] is %s, but must be %s", key,
                      index, zoe_gltf_type(accessor->width), zoe_gltf_type(width));
        return NULL;
    }
    return accessor;
}
