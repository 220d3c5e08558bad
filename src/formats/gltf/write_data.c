/* The pieces of a document: JSON members, buffer views and accessors. */
#include "formats/gltf/writer.h"

#include <string.h>

cJSON *zoe_glb_object(gltf_writer *writer, cJSON *parent, const char *key)
{
    return zoe_json_add(&writer->json, parent, key, cJSON_CreateObject());
}

cJSON *zoe_glb_array(gltf_writer *writer, cJSON *parent, const char *key)
{
    return zoe_json_add(&writer->json, parent, key, cJSON_CreateArray());
}

void zoe_glb_number(gltf_writer *writer, cJSON *parent, const char *key, double number)
{
    zoe_json_add_number(&writer->json, parent, key, number);
}

void zoe_glb_floats(gltf_writer *writer, cJSON *parent, const char *key, const void *floats,
                    uint32_t count)
{
    cJSON *array = zoe_glb_array(writer, parent, key);
    for (uint32_t i = 0; i < count; i++) {
        float number;
        memcpy(&number, (const char *)floats + i * sizeof number, sizeof number);
        zoe_glb_number(writer, array, NULL, number);
    }
}

cJSON *zoe_glb_item(gltf_writer *writer, gltf_list *list, const char *name)
{
    if (list->count++ == 0)
        list->json = zoe_glb_array(writer, writer->json.root, list->key);
    cJSON *item = zoe_glb_object(writer, list->json, NULL);
    if (name && *name)
        zoe_json_add_text(&writer->json, item, "name", name);
    return item;
}

static void describe_view(gltf_writer *writer, cJSON *view, size_t start)
{
    zoe_glb_number(writer, view, "buffer", 0);
    zoe_glb_number(writer, view, "byteOffset", (double)start);
    zoe_glb_number(writer, view, "byteLength", (double)(writer->binary->size - start));
    zoe_buffer_align(writer->binary, 4, 0);
}

uint32_t zoe_glb_view(gltf_writer *writer, size_t start, uint32_t target)
{
    cJSON *view = zoe_glb_item(writer, &writer->views, NULL);
    describe_view(writer, view, start);
    if (target)
        zoe_glb_number(writer, view, "target", target);
    return writer->views.count - 1;
}

void zoe_glb_close_data(gltf_writer *writer)
{
    const size_t start = writer->binary->size;
    zoe_buffer_add(writer->binary, writer->keys.data, writer->keys.size);
    if (writer->keys_view)
        describe_view(writer, writer->keys_view, start);
}

/* Stores the elements, and says where in `json`. Like our colours, this takes the machine to be
 * little-endian. */
static void store(gltf_writer *writer, cJSON *json, gltf_data data)
{
    const size_t size = (size_t)data.count * data.width * zoe_gltf_component_bytes(data.component);
    const bool own_view = data.target || data.width == 16;
    zoe_buffer *to = own_view ? writer->binary : &writer->keys;
    const size_t start = to->size;
    if (data.elements)
        zoe_buffer_add(to, data.elements, size);
    if (own_view) {
        zoe_glb_number(writer, json, "bufferView", zoe_glb_view(writer, start, data.target));
        return;
    }
    if (!writer->keys_view) {
        writer->keys_view_index = writer->views.count;
        writer->keys_view = zoe_glb_item(writer, &writer->views, NULL);
    }
    zoe_glb_number(writer, json, "bufferView", writer->keys_view_index);
    zoe_glb_number(writer, json, "byteOffset", (double)start);
}

static cJSON *describe_accessor(gltf_writer *writer, gltf_data data)
{
    cJSON *json = zoe_glb_item(writer, &writer->accessors, NULL);
    zoe_json_add_text(&writer->json, json, "type", zoe_gltf_type(data.width));
    zoe_glb_number(writer, json, "componentType", data.component);
    zoe_glb_number(writer, json, "count", data.count);
    return json;
}

uint32_t zoe_glb_accessor(gltf_writer *writer, gltf_data data)
{
    cJSON *json = describe_accessor(writer, data);
    store(writer, json, data);
    if (data.bounded && data.elements) {
        const float *numbers = data.elements;
        float least[3] = {INFINITY, INFINITY, INFINITY};
        float most[3] = {-INFINITY, -INFINITY, -INFINITY};
        for (size_t i = 0; i < (size_t)data.count * data.width; i++) {
            const size_t axis = data.width == 1 ? 0 : i % 3;
            least[axis] = zoe_min(least[axis], numbers[i]);
            most[axis] = zoe_max(most[axis], numbers[i]);
        }
        zoe_glb_floats(writer, json, "min", least, data.width);
        zoe_glb_floats(writer, json, "max", most, data.width);
    }
    return writer->accessors.count - 1;
}

uint32_t zoe_glb_ones(gltf_writer *writer, uint32_t count, const uint32_t *places,
                      uint32_t place_count)
{
    cJSON *json = describe_accessor(writer, (gltf_data){NULL, count, 1, GLTF_FLOAT});
    float *ones = ZOE_TAKE(writer->scratch, float, place_count);
    for (uint32_t i = 0; ones && i < place_count; i++)
        ones[i] = 1;
    if (place_count) {
        cJSON *sparse = zoe_glb_object(writer, json, "sparse");
        cJSON *indices = zoe_glb_object(writer, sparse, "indices");
        zoe_glb_number(writer, sparse, "count", place_count);
        zoe_glb_number(writer, indices, "componentType", GLTF_UNSIGNED_INT);
        store(writer, indices, (gltf_data){places, place_count, 1, GLTF_UNSIGNED_INT});
        store(writer, zoe_glb_object(writer, sparse, "values"),
              (gltf_data){ones, place_count, 1, GLTF_FLOAT});
    }
    return writer->accessors.count - 1;
}
