/* The container, the version and extensions, and the order of reading. */
#include "formats/gltf/gltf.h"

#include "formats/gltf/reader.h"

#include <string.h>

/* ---- Members ---- */

bool zoe_gltf_optional(const gltf_reader *reader, const cJSON *object, const char *key,
                       const zoe_json_list *list, uint32_t *index)
{
    *index = ZOE_NONE;
    return zoe_json_below(object, key, list->count, index, reader->error);
}

bool zoe_gltf_required(const gltf_reader *reader, const cJSON *object, const char *key,
                       uint32_t limit, uint32_t *value)
{
    const cJSON *item = zoe_json_get(object, key);
    if (!item)
        return zoe_fail(reader->error, ZOE_BAD_INPUT, "\"%s\" is missing", key);
    return zoe_json_item_below(item, key, limit, value, reader->error);
}

bool zoe_gltf_word(const gltf_reader *reader, const cJSON *object, const char *key,
                   const char *const *words, uint32_t count, uint32_t *which)
{
    const char *word = zoe_json_get(object, key) ? zoe_json_text(object, key, "") : words[0];
    for (*which = 0; *which < count; ++*which)
        if (strcmp(word, words[*which]) == 0)
            return true;
    return zoe_fail(reader->error, ZOE_BAD_INPUT, "\"%s\" cannot be \"%.40s\"", key, word);
}

const char *zoe_gltf_name(const gltf_reader *reader, const cJSON *object)
{
    return zoe_arena_text(&reader->draft->arena, zoe_json_text(object, "name", NULL));
}

/* ---- The file as a whole ---- */

static bool fail_version(zoe_error *error, const char *version)
{
    return zoe_fail(error, ZOE_UNSUPPORTED, "this is glTF %.20s; export it again as glTF 2.0",
                    version);
}

/* A GLB is a header and chunks: the JSON, then perhaps buffer 0, then any that we may ignore. */
static bool split_glb(zoe_bytes file, zoe_bytes *json, zoe_bytes *binary, zoe_error *error)
{
    zoe_cursor cursor = {file, sizeof(uint32_t)};
    const uint32_t version = zoe_cursor_u32(&cursor);
    const uint32_t length = zoe_cursor_u32(&cursor);
    if (cursor.failed || length < cursor.at || (version != 1 && version != 2))
        return zoe_fail(error, ZOE_BAD_INPUT, "the GLB header is damaged");
    if (version == 1)
        return fail_version(error, "1.0");
    if (length > file.size)
        return zoe_fail(error, ZOE_BAD_INPUT,
                        "the file is cut short: it has %zu bytes, and its header says %u",
                        file.size, length);
    cursor.bytes.size = length;
    for (uint32_t chunk = 0; chunk == 0 || (cursor.at < length && !binary->data); chunk++) {
        const uint32_t size = zoe_cursor_u32(&cursor);
        const uint32_t type = zoe_cursor_u32(&cursor);
        const zoe_bytes contents = zoe_cursor_slice(&cursor, size, 1).bytes;
        if (cursor.failed)
            return zoe_fail(error, ZOE_BAD_INPUT, "chunk %u runs past the end of the file", chunk);
        if (chunk == 0 && type != GLB_JSON_CHUNK)
            return zoe_fail(error, ZOE_BAD_INPUT, "chunk 0 is not the JSON");
        if (chunk == 0)
            *json = contents;
        if (type == GLB_BINARY_CHUNK)
            *binary = contents;
    }
    return true;
}

static bool check_version(gltf_reader *reader)
{
    const cJSON *asset = zoe_json_get(reader->root, "asset");
    const char *version = zoe_json_text(asset, "version", NULL);
    const char *least = zoe_json_text(asset, "minVersion", "2.0");
    if (!version)
        return zoe_fail(reader->error, ZOE_BAD_INPUT,
                        "not glTF 2.0: there is no \"asset\" with a \"version\"");
    if (strcmp(version, "2") != 0 && strncmp(version, "2.", 2) != 0)
        return fail_version(reader->error, version);
    return strcmp(least, "2.0") == 0 || fail_version(reader->error, least);
}

static bool index_lists(gltf_reader *reader)
{
    const struct {
        const char *key;
        zoe_json_list *list;
        uint32_t limit;
    } lists[] = {
        {"buffers", &reader->json.buffers, ZOE_MAX_PARTS},
        {"bufferViews", &reader->json.views, ZOE_MAX_JSON_VALUES},
        {"accessors", &reader->json.accessors, ZOE_MAX_JSON_VALUES},
        {"images", &reader->json.images, ZOE_MAX_PARTS},
        {"samplers", &reader->json.samplers, ZOE_MAX_PARTS},
        {"textures", &reader->json.textures, ZOE_MAX_PARTS},
        {"materials", &reader->json.materials, ZOE_MAX_PARTS},
        {"meshes", &reader->json.meshes, ZOE_MAX_PARTS},
        {"nodes", &reader->json.nodes, ZOE_MAX_NODES},
        {"skins", &reader->json.skins, ZOE_MAX_PARTS},
        {"scenes", &reader->json.scenes, ZOE_MAX_PARTS},
        {"animations", &reader->json.animations, ZOE_MAX_CLIPS},
    };
    for (size_t i = 0; i < ZOE_COUNT(lists); i++) {
        zoe_json_list *list = lists[i].list;
        if (!zoe_json_array(reader->root, lists[i].key, reader->scratch, list, reader->error) ||
            !zoe_validate_count(list->count, lists[i].limit, lists[i].key, reader->error))
            return false;
        for (uint32_t item = 0; item < list->count; item++)
            if (!cJSON_IsObject(list->items[item]))
                return zoe_fail(reader->error, ZOE_BAD_INPUT, "%s[%u] must be an object",
                                lists[i].key, item);
    }
    reader->buffers = ZOE_NEW(reader->scratch, zoe_bytes, reader->json.buffers.count);
    reader->decompressed_views = ZOE_NEW(reader->scratch, zoe_bytes, reader->json.views.count);
    reader->accessors = ZOE_NEW(reader->scratch, gltf_accessor, reader->json.accessors.count);
    reader->mappings = ZOE_NEW(reader->scratch, gltf_mapping, reader->json.materials.count);
    reader->meshes = ZOE_NEW(reader->scratch, gltf_mesh, reader->json.meshes.count);
    reader->nodes = ZOE_NEW(reader->scratch, gltf_node, reader->json.nodes.count);
    return !reader->scratch->failed || zoe_fail_memory(reader->error);
}

bool zoe_gltf_read(const zoe_source *source, zoe_draft *draft, zoe_error *error)
{
    gltf_reader reader = {source, draft, source->scratch, error};
    zoe_bytes text = source->bytes;
    if (zoe_bytes_start_with(text, "glTF") && !split_glb(text, &text, &reader.binary_chunk, error))
        return false;
    cJSON *root = zoe_json_parse(text, error);
    if (!root)
        return false;
    reader.root = root;
    zoe_gamma_fill(&reader.gamma);
    const bool ok = check_version(&reader) && zoe_gltf_check_extensions(&reader) &&
                    index_lists(&reader) && zoe_gltf_read_nodes(&reader) &&
                    zoe_gltf_read_materials(&reader) && zoe_gltf_read_meshes(&reader) &&
                    zoe_gltf_read_parts(&reader) && zoe_gltf_read_skins(&reader) &&
                    zoe_gltf_read_clips(&reader);
    cJSON_Delete(root);
    return ok;
}
