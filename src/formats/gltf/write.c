/* Materials, and the GLB around everything. */
#include "formats/gltf/gltf.h"

#include "formats/gltf/writer.h"
#include "formats/image.h"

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
        const size_t start = writer->binary.size;
        if (!zoe_png_encode(&draft->images[i], &writer->binary, error))
            return false;
        cJSON *image = zoe_glb_item(writer, &writer->images, NULL);
        zoe_json_add_text(&writer->json, image, "mimeType", "image/png");
        zoe_glb_number(writer, image, "bufferView", zoe_glb_view(writer, start, 0));
    }
    bool unlit = false;
    for (uint32_t i = 0; i < draft->material_count; i++) {
        write_material(writer, &draft->materials[i]);
        unlit |= draft->materials[i].unlit;
    }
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
    if (!writer->group_count)
        return zoe_fail(error, ZOE_UNSUPPORTED, "the model has no triangles to write");
    zoe_glb_write_meshes(writer);
    if (!write_materials(writer, error) || !zoe_glb_write_clips(writer, error))
        return false;
    zoe_glb_close_data(writer);
    cJSON *buffer = zoe_glb_item(writer, &(gltf_list){"buffers"}, NULL);
    zoe_glb_number(writer, buffer, "byteLength", (double)writer->binary.size);
    return true;
}

static void add_chunk(zoe_buffer *out, uint32_t type, const zoe_buffer *contents)
{
    zoe_buffer_u32(out, (uint32_t)contents->size);
    zoe_buffer_u32(out, type);
    zoe_buffer_add(out, contents->data, contents->size);
}

static bool write_container(const zoe_buffer *text, const zoe_buffer *binary, zoe_buffer *out,
                            zoe_error *error)
{
    const uint64_t length = 7 * sizeof(uint32_t) + (uint64_t)text->size + binary->size;
    if (length > ZOE_MAX_FILE_BYTES)
        return zoe_fail(error, ZOE_PAST_LIMIT, "the GLB would be larger than the limit of %u MB",
                        ZOE_MAX_FILE_BYTES >> 20);
    zoe_buffer_u32(out, GLB_MAGIC);
    zoe_buffer_u32(out, 2);
    zoe_buffer_u32(out, (uint32_t)length);
    add_chunk(out, GLB_JSON_CHUNK, text);
    add_chunk(out, GLB_BINARY_CHUNK, binary);
    return !(out->failed || text->failed || text->arena->failed) || zoe_fail_memory(error);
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
        .binary = {&scratch},
        .keys = {&scratch},
    };
    zoe_gamma_fill(&writer.gamma);
    bool ok = write_document(&writer, error);
    zoe_buffer text = {&scratch};
    zoe_json_finish(&writer.json, false, &text);
    zoe_buffer_align(&text, 4, ' ');
    ok = ok && write_container(&text, &writer.binary, out, error);
    zoe_arena_destroy(&scratch);
    return ok;
}
