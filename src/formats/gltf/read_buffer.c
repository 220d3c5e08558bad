/* Where the bytes are: URIs, buffers and buffer views. */
#include "formats/gltf/reader.h"

#include "formats/io/path.h"

#include <string.h>

static int base64_digit(char c)
{
    return c >= 'A' && c <= 'Z'   ? c - 'A'
           : c >= 'a' && c <= 'z' ? c - 'a' + 26
           : c >= '0' && c <= '9' ? c - '0' + 52
           : c == '+'             ? 62
           : c == '/'             ? 63
                                  : -1;
}

static bool decode_data_uri(const gltf_reader *reader, const char *uri, zoe_bytes *bytes)
{
    const char *text = strstr(uri, ";base64,");
    if (!text)
        return zoe_fail(reader->error, ZOE_BAD_INPUT, "the data URI is not in base64");
    text += strlen(";base64,");
    uint8_t *data = ZOE_TAKE(reader->scratch, uint8_t, strlen(text) / 4 * 3 + 2);
    if (!data)
        return zoe_fail_memory(reader->error);
    size_t size = 0;
    for (uint32_t bits = 0, held = 0; *text && *text != '='; text++) {
        const int digit = base64_digit(*text);
        if (digit < 0)
            return zoe_fail(reader->error, ZOE_BAD_INPUT,
                            "the data URI is damaged at character %td", text - uri + 1);
        bits = bits << 6 | (uint32_t)digit;
        held += 6;
        if (held >= 8) {
            held -= 8;
            data[size++] = (uint8_t)(bits >> held);
        }
    }
    *bytes = (zoe_bytes){data, size};
    return true;
}

static int hex_digit(char c)
{
    const int letter = (c | 32) - 'a';
    return c >= '0' && c <= '9' ? c - '0' : letter >= 0 && letter < 6 ? letter + 10 : -1;
}

static void decode_percents(char *text)
{
    char *out = text;
    for (; *text; text++) {
        const int high = *text == '%' ? hex_digit(text[1]) : -1;
        const int low = high >= 0 ? hex_digit(text[2]) : -1;
        if (low >= 0 && high + low > 0) {
            text += 2;
            *text = (char)(high << 4 | low);
        }
        *out++ = *text;
    }
    *out = 0;
}

/* Any file is a valid buffer, and its bytes would reach an export. So that a model cannot leak
 * its user's other files, a buffer must have a buffer's extension and lie in the model's folder. */
static bool check_buffer_file(const gltf_reader *reader, const char *path)
{
    if (zoe_path_is(path, ".bin .glbin .glbuf") && zoe_path_is_under(path, reader->source->path))
        return true;
    return zoe_fail(reader->error, ZOE_UNSUPPORTED,
                    "will not read %.200s: a buffer must be a .bin file in or below the model's "
                    "folder",
                    path);
}

bool zoe_gltf_uri(gltf_reader *reader, const char *uri, bool is_buffer, zoe_source *found)
{
    *found = (zoe_source){0};
    if (strncmp(uri, "data:", strlen("data:")) == 0)
        return decode_data_uri(reader, uri, &found->bytes);
    char *decoded = zoe_arena_text(reader->scratch, uri);
    if (!decoded)
        return zoe_fail_memory(reader->error);
    decode_percents(decoded);
    const char *name = decoded, *path = zoe_path_find(reader->source->path, name, reader->scratch);
    /* Some exporters write a file's name as it is, percent signs and all. */
    if (!path && (path = zoe_path_find(reader->source->path, uri, reader->scratch)))
        name = uri;
    if (reader->scratch->failed)
        return zoe_fail_memory(reader->error);
    return (!path || !is_buffer || check_buffer_file(reader, path)) &&
           zoe_source_open(reader->source, name, found, reader->error) &&
           zoe_validate_count(reader->named_bytes += found->bytes.size, ZOE_MAX_FILE_BYTES,
                              "bytes in the files that a model names", reader->error);
}

static bool load_buffer(gltf_reader *reader, uint32_t index)
{
    const cJSON *json = reader->json.buffers.items[index];
    const char *uri = zoe_json_text(json, "uri", NULL);
    zoe_source found = {.bytes = reader->binary_chunk};
    uint32_t length;
    if (!zoe_gltf_required(reader, json, "byteLength", ZOE_NONE, &length))
        return false;
    if (!uri && (index != 0 || !found.bytes.data))
        return zoe_fail(reader->error, ZOE_BAD_INPUT, "has no \"uri\", and no chunk of a GLB");
    if (uri && !zoe_gltf_uri(reader, uri, true, &found))
        return false;
    if (found.bytes.size < length)
        return zoe_fail(reader->error, ZOE_BAD_INPUT,
                        "%.200s is cut short: it has %zu bytes, and \"byteLength\" is %u",
                        found.path ? found.path : "the data", found.bytes.size, length);
    reader->buffers[index] = (zoe_bytes){found.bytes.data, length};
    return true;
}

/* `json` is buffer view `index`, or its meshopt extension, which has the same members. */
static bool find_range(gltf_reader *reader, uint32_t index, const cJSON *json, zoe_bytes *bytes)
{
    uint32_t buffer, offset = 0, length;
    if (!zoe_gltf_required(reader, json, "buffer", reader->json.buffers.count, &buffer) ||
        !zoe_gltf_required(reader, json, "byteLength", ZOE_NONE, &length) ||
        !zoe_json_below(json, "byteOffset", ZOE_NONE, &offset, reader->error))
        return zoe_fail_in(reader->error, "bufferViews[%u]", index);
    if (!reader->buffers[buffer].data && !load_buffer(reader, buffer))
        return zoe_fail_in(reader->error, "buffers[%u]", buffer);

    const zoe_cursor cursor = zoe_bytes_section(reader->buffers[buffer], offset, length, 1);
    *bytes = cursor.bytes;
    return !cursor.failed || zoe_fail(reader->error, ZOE_BAD_INPUT,
                                      "bufferViews[%u] runs past the end of its buffer", index);
}

bool zoe_gltf_view(gltf_reader *reader, uint32_t index, zoe_bytes *bytes, uint32_t *stride)
{
    const cJSON *json = reader->json.views.items[index], *meshopt = zoe_gltf_meshopt(json);
    *stride = 0;
    if (!zoe_json_below(json, "byteStride", 256, stride, reader->error))
        return zoe_fail_in(reader->error, "bufferViews[%u]", index);
    if (!meshopt)
        return find_range(reader, index, json, bytes);

    zoe_bytes *decoded = &reader->decompressed_views[index];
    if (!decoded->data) {
        if (!find_range(reader, index, meshopt, bytes))
            return false;
        if (!zoe_gltf_decode_meshopt(reader, meshopt, *bytes, decoded))
            return zoe_fail_in(reader->error, "bufferViews[%u]", index);
    }
    *bytes = *decoded;
    return true;
}
