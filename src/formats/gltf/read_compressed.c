/* Compressed geometry, through two optional libraries. meshoptimizer compresses buffer views, and
 * Draco compresses whole primitives. A build that lacks one reads the file's uncompressed copy;
 * a file that has none requires the extension, and read_extensions.c has refused it. */
#include "formats/gltf/reader.h"

#include "formats/gltf/draco.h"
#include "formats/gltf/gltf.h"

#ifdef ZOE_MESHOPTIMIZER
#include <meshoptimizer.h>
#endif

#if defined(ZOE_MESHOPTIMIZER) || defined(ZOE_DRACO)
/* NULL on failure. A few bytes can claim any size, so the total is limited like a file's. */
static void *take_output(gltf_reader *reader, uint32_t count, size_t size)
{
    reader->decompressed_bytes += (uint64_t)count * size;
    if (!zoe_validate_count(reader->decompressed_bytes, ZOE_MAX_FILE_BYTES,
                            "bytes after decompression", reader->error))
        return NULL;
    void *output = zoe_arena_take(reader->scratch, count, size);
    if (!output)
        (void)zoe_fail_memory(reader->error);
    return output;
}
#endif

/* ---- meshopt ---- */

#ifdef ZOE_MESHOPTIMIZER

bool zoe_gltf_reads_meshopt(void)
{
    return true;
}

enum { ATTRIBUTES, TRIANGLES, INDICES };
enum { NO_FILTER, OCTAHEDRAL, QUATERNION, EXPONENTIAL };

const cJSON *zoe_gltf_meshopt(const cJSON *view)
{
    const cJSON *older = zoe_gltf_extension(view, "EXT_meshopt_compression");
    return older ? older : zoe_gltf_extension(view, "KHR_meshopt_compression");
}

/* The library asserts these rules of the extension, so they must be checked first. */
static bool is_allowed(uint32_t mode, uint32_t filter, uint32_t count, uint32_t stride)
{
    if (mode != ATTRIBUTES)
        return filter == NO_FILTER && (stride == 2 || stride == 4) &&
               (mode == INDICES || count % 3 == 0);
    return filter == OCTAHEDRAL   ? stride == 4 || stride == 8
           : filter == QUATERNION ? stride == 8
                                  : stride > 0 && stride % 4 == 0;
}

bool zoe_gltf_decode_meshopt(gltf_reader *reader, const cJSON *meshopt, zoe_bytes compressed,
                             zoe_bytes *decoded)
{
    static const char *const modes[] = {"ATTRIBUTES", "TRIANGLES", "INDICES"};
    static const char *const filters[] = {"NONE", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL"};
    uint32_t mode, filter, count, stride;
    if (!zoe_gltf_word(reader, meshopt, "mode", modes, ZOE_COUNT(modes), &mode) ||
        !zoe_gltf_word(reader, meshopt, "filter", filters, ZOE_COUNT(filters), &filter) ||
        !zoe_gltf_required(reader, meshopt, "count", ZOE_NONE, &count) ||
        !zoe_gltf_required(reader, meshopt, "byteStride", 257, &stride))
        return false;
    if (!is_allowed(mode, filter, count, stride))
        return zoe_fail(reader->error, ZOE_BAD_INPUT,
                        "%u elements of %u bytes do not suit meshopt's mode %s and filter %s",
                        count, stride, modes[mode], filters[filter]);
    uint8_t *output = take_output(reader, count, stride);
    if (!output)
        return false;
    const int failure = (mode == ATTRIBUTES  ? meshopt_decodeVertexBuffer
                         : mode == TRIANGLES ? meshopt_decodeIndexBuffer
                                             : meshopt_decodeIndexSequence)(
        output, count, stride, compressed.data, compressed.size);
    if (failure)
        return zoe_fail(reader->error, ZOE_BAD_INPUT,
                        "the meshopt data is damaged, or newer than this system's meshoptimizer");
    if (filter != NO_FILTER)
        (filter == OCTAHEDRAL   ? meshopt_decodeFilterOct
         : filter == QUATERNION ? meshopt_decodeFilterQuat
                                : meshopt_decodeFilterExp)(output, count, stride);
    *decoded = (zoe_bytes){output, (size_t)count * stride};
    return true;
}

#else

bool zoe_gltf_reads_meshopt(void)
{
    return false;
}

const cJSON *zoe_gltf_meshopt(const cJSON *view)
{
    (void)view;
    return NULL;
}

bool zoe_gltf_decode_meshopt(gltf_reader *reader, const cJSON *meshopt, zoe_bytes compressed,
                             zoe_bytes *decoded)
{
    (void)meshopt, (void)compressed, (void)decoded;
    return zoe_fail(reader->error, ZOE_UNSUPPORTED, "this build lacks meshoptimizer");
}

#endif

/* ---- Draco ---- */

#ifdef ZOE_DRACO

bool zoe_gltf_reads_draco(void)
{
    return true;
}

static bool fail_draco(const gltf_reader *reader)
{
    return zoe_fail(reader->error, ZOE_BAD_INPUT, "the Draco data is damaged");
}

/* `id` is a member of the extension's "attributes". The accessor of that name gets its values. */
static bool fill_accessor(gltf_reader *reader, const cJSON *attributes, const cJSON *id,
                          const zoe_draco_mesh *mesh)
{
    uint32_t number;
    if (!id->string || !zoe_json_get(attributes, id->string))
        return true;
    const gltf_accessor *declared = zoe_gltf_accessor(reader, attributes, id->string, 0);
    if (!declared || !zoe_json_item_below(id, id->string, ZOE_NONE, &number, reader->error))
        return false;
    const uint32_t stride = declared->width * (uint32_t)sizeof(float);
    float *values = take_output(reader, mesh->vertex_count, stride);
    if (!values)
        return false;
    if (!zoe_draco_attribute(mesh, number, declared->width, declared->normalized, values))
        return fail_draco(reader);
    reader->accessors[declared->index] = (gltf_accessor){declared->index,
                                                         mesh->vertex_count,
                                                         declared->width,
                                                         GLTF_FLOAT,
                                                         .elements = (const uint8_t *)values,
                                                         .stride = stride};
    return true;
}

static bool fill_primitive(gltf_reader *reader, const cJSON *primitive, const cJSON *draco,
                           const zoe_draco_mesh *mesh, gltf_accessor *indices)
{
    if (!zoe_validate_count(mesh->vertex_count, ZOE_MAX_VERTICES, "vertices", reader->error) ||
        !zoe_validate_count(mesh->triangle_count, ZOE_MAX_TRIANGLES, "triangles", reader->error))
        return false;
    uint32_t *corners = take_output(reader, 3 * mesh->triangle_count, sizeof *corners);
    if (!corners)
        return false;
    zoe_draco_indices(mesh, corners);
    *indices = (gltf_accessor){0,
                               3 * mesh->triangle_count,
                               1,
                               GLTF_UNSIGNED_INT,
                               .elements = (const uint8_t *)corners,
                               .stride = sizeof *corners};
    for (const cJSON *id = zoe_json_first(draco, "attributes"); id; id = id->next)
        if (!fill_accessor(reader, zoe_json_get(primitive, "attributes"), id, mesh))
            return false;
    return true;
}

bool zoe_gltf_decode_draco(gltf_reader *reader, const cJSON *primitive, gltf_accessor *indices)
{
    const cJSON *draco = zoe_gltf_extension(primitive, "KHR_draco_mesh_compression");
    uint32_t view, stride;
    zoe_bytes bytes;
    zoe_draco_mesh mesh;
    if (!draco)
        return true;
    if (!zoe_gltf_required(reader, draco, "bufferView", reader->json.views.count, &view) ||
        !zoe_gltf_view(reader, view, &bytes, &stride))
        return false;
    if (!zoe_draco_decode(bytes.data, bytes.size, &mesh))
        return fail_draco(reader);
    const bool ok = fill_primitive(reader, primitive, draco, &mesh, indices);
    zoe_draco_destroy(&mesh);
    return ok;
}

#else

bool zoe_gltf_reads_draco(void)
{
    return false;
}

bool zoe_gltf_decode_draco(gltf_reader *reader, const cJSON *primitive, gltf_accessor *indices)
{
    (void)reader, (void)primitive, (void)indices;
    return true;
}

#endif
