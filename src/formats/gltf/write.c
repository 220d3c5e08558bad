/* Materials, and the GLB around everything. */
#include "formats/gltf/gltf.h"

#include "formats/gltf/writer.h"
#include "formats/image/image.h"

enum { GLTF_NEAREST_MIPMAP_NEAREST = 9984 };

static uint32_t write_texture(gltf_writer *writer, const zoe_material *material)
{
    cJSON *sampler = zoe_glb_item(writer, &writer->samplers, NULL);
    zoe_glb_number(writer, sampler, "wrapS", zoe_gltf_wraps[material->wrap_u]);
    zoe_glb_number(writer, sampler, "wrapT", zoe_gltf_wraps[material->wrap_v]);
    if (material->pixelated) {
        zoe_glb_number(writer, sampler, "magFilter", GLTF_NEAREST);
        zoe_glb_number(writer, sampler, "minFilter", GLTF_NEAREST_MIPMAP_NEAREST);
    }
    cJSON *texture = zoe_glb_item(writer, &writer->textures, NULL);
    zoe_glb_number(writer, texture, "source", material->image);
    zoe_glb_number(writer, texture, "sampler", writer->samplers.count - 1);
    return writer->textures.count - 1;
}

static void write_material(gltf_writer *writer, const zoe_material *material)
{
    cJSON *json = zoe_glb_item(writer, &writer->materials, material->name);
    cJSON *surface = zoe_glb_object(writer, json, "pbrMetallicRoughness");
    float color[4];
    zoe_color_to_linear(&writer->gamma, material->color, color);
    zoe_glb_floats(writer, surface, "baseColorFactor", color, 4);
    zoe_glb_number(writer, surface, "metallicFactor", 0); /* glTF's default is metal */
    if (material->image != ZOE_NONE)
        zoe_glb_number(writer, zoe_glb_object(writer, surface, "baseColorTexture"), "index",
                       write_texture(writer, material));

    /* The consoles' ways of blending are all nearest to BLEND. */
    zoe_json_add_text(&writer->json, json, "alphaMode",
                      zoe_gltf_alpha_modes[ZOE_MIN(material->blend, ZOE_BLEND_ALPHA)]);
    if (material->blend == ZOE_BLEND_MASK)
        zoe_glb_number(writer, json, "alphaCutoff",
                       material->cutoff ? (material->cutoff - 0.5) / 255 : 0);
    if (material->double_sided)
        zoe_json_add(&writer->json, json, "doubleSided", cJSON_CreateTrue());
    if (material->unlit)
        zoe_glb_object(writer, zoe_glb_object(writer, json, "extensions"), "KHR_materials_unlit");
}

static bool write_materials(gltf_writer *writer, zoe_error *error)
{
    const zoe_draft *draft = writer->draft;
    for (uint32_t i = 0; i < draft->image_count; i++) {
        const size_t start = writer->binary->size;
        if (!zoe_png_encode(&draft->images[i], writer->binary, error))
            return false;
        cJSON *image = zoe_glb_item(writer, &writer->images, NULL);
        zoe_json_add_text(&writer->json, image, "mimeType", "image/png");
        zoe_glb_number(writer, image, "bufferView", zoe_glb_view(writer, start, 0));
    }
    bool unlit = false, special_blend = false;
    for (uint32_t i = 0; i < draft->material_count; i++) {
        write_material(writer, &draft->materials[i]);
        unlit |= draft->materials[i].unlit;
        special_blend |= draft->materials[i].blend > ZOE_BLEND_ALPHA;
    }
    if (special_blend)
        zoe_warn(error, "glTF has only alpha blending, so it replaces additive and other blending");
    if (unlit)
        zoe_json_add_text(&writer->json, zoe_glb_array(writer, writer->json.root, "extensionsUsed"),
                          NULL, "KHR_materials_unlit");
    return true;
}

static bool write_document(gltf_writer *writer, zoe_error *error)
{
    cJSON *asset = zoe_glb_object(writer, writer->json.root, "asset");
    zoe_json_add_text(&writer->json, asset, "version", "2.0");
    zoe_json_add_text(&writer->json, asset, "generator", "Zoetrope");
    if (!zoe_glb_write_scene(writer))
        return zoe_fail_memory(error);
    if (!writer->group_count && !writer->draft->clip_count)
        return zoe_fail(error, ZOE_UNSUPPORTED, "the model has no triangles to write");
    zoe_glb_write_meshes(writer);
    if (!write_materials(writer, error) || !zoe_glb_write_clips(writer, error))
        return false;
    zoe_glb_close_data(writer);
    cJSON *buffer = zoe_glb_item(writer, &(gltf_list){"buffers"}, NULL);
    zoe_glb_number(writer, buffer, "byteLength", (double)writer->binary->size);
    return true;
}

/* Frames and morph targets are nearly all of a large file. The rest seldom adds a quarter. */
static size_t likely_size(const zoe_draft *draft)
{
    uint64_t vertices = 0;
    for (const zoe_draft_mesh *mesh = draft->meshes; mesh < draft->meshes + draft->mesh_count;
         mesh++)
        vertices += (uint64_t)mesh->vertex_count * (1 + zoe_glb_target_count(mesh));
    const uint64_t bytes = vertices * 2 * sizeof(zoe_vec3); /* a position and a normal */
    return (size_t)ZOE_MIN(bytes + bytes / 4, ZOE_MAX_FILE_BYTES);
}

/* `front` starts as the JSON, and becomes all that stands before the binary data in `out`. */
static bool write_container(zoe_buffer *front, zoe_buffer *out, zoe_error *error)
{
    enum { HEADER_BYTES = 12, CHUNK_HEADER_BYTES = 8 };
    zoe_buffer_align(front, 4, ' ');
    const uint64_t length =
        HEADER_BYTES + 2 * CHUNK_HEADER_BYTES + (uint64_t)front->size + out->size;
    if (length > ZOE_MAX_FILE_BYTES)
        return zoe_fail(error, ZOE_PAST_LIMIT, "the GLB would be larger than the limit of %u MB",
                        ZOE_MAX_FILE_BYTES >> 20);
    const uint32_t header[] = {GLB_MAGIC, 2, (uint32_t)length, (uint32_t)front->size,
                               GLB_JSON_CHUNK};
    zoe_buffer_insert(front, 0, header, sizeof header);
    zoe_buffer_u32(front, (uint32_t)out->size);
    zoe_buffer_u32(front, GLB_BINARY_CHUNK);
    if (front->failed || front->arena->failed)
        return zoe_fail_memory(error);
    zoe_buffer_insert(out, 0, front->data, front->size);
    return !out->failed || zoe_fail_memory(error);
}

bool zoe_glb_write(const zoe_draft *draft, zoe_buffer *out, zoe_error *error)
{
    if (draft->technique == ZOE_SPRITE)
        return zoe_fail(error, ZOE_UNSUPPORTED, "a GLB holds meshes, and sprites have none");
    zoe_arena scratch = zoe_arena_create(&out->arena->allocator);
    gltf_writer writer = {
        .draft = draft,
        .scratch = &scratch,
        .json = zoe_json_begin(),
        .views = {"bufferViews"},
        .accessors = {"accessors"},
        .meshes = {"meshes"},
        .nodes = {"nodes"},
        .skins = {"skins"},
        .images = {"images"},
        .samplers = {"samplers"},
        .textures = {"textures"},
        .materials = {"materials"},
        .clips = {"animations"},
        .binary = out,
        .keys = {&scratch},
    };
    zoe_gamma_fill(&writer.gamma);
    zoe_buffer_reserve(out, likely_size(draft));
    bool ok = write_document(&writer, error);
    zoe_buffer text = {&scratch};
    zoe_json_finish(&writer.json, false, &text);
    ok = ok && write_container(&text, out, error);
    zoe_arena_destroy(&scratch);
    return ok;
}
