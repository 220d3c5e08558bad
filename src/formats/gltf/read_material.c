/* Materials, reduced to what a renderer of the 1990s uses: base colour, its texture, and alpha. */
#include "formats/gltf/reader.h"

#include "formats/image/image.h"
#include "formats/texture.h"

#include <stdio.h>

static bool read_wrap(const gltf_reader *reader, const cJSON *sampler, const char *key,
                      zoe_wrap *wrap)
{
    uint32_t code = zoe_gltf_wraps[ZOE_WRAP_REPEAT];
    if (!zoe_json_below(sampler, key, ZOE_NONE, &code, reader->error))
        return false;
    for (*wrap = 0; *wrap < ZOE_COUNT(zoe_gltf_wraps); ++*wrap)
        if (zoe_gltf_wraps[*wrap] == code)
            return true;
    return zoe_fail(reader->error, ZOE_BAD_INPUT, "\"%s\" cannot be %u", key, code);
}

/* Leaves the file's own image number in the material. */
static bool read_texture(const gltf_reader *reader, const cJSON *texture, zoe_material *material)
{
    uint32_t index, filter = 0;
    const cJSON *webp = zoe_gltf_extension(texture, "EXT_texture_webp");
    const bool use_webp = webp && (zoe_image_reads_webp() || !zoe_json_get(texture, "source"));
    if (!zoe_gltf_optional(reader, use_webp ? webp : texture, "source", &reader->json.images,
                           &material->image) ||
        !zoe_gltf_optional(reader, texture, "sampler", &reader->json.samplers, &index))
        return false;
    if (material->image == ZOE_NONE)
        zoe_warn(reader->error,
                 "drawing without a texture: material \"%s\" has no PNG, JPEG or WebP",
                 material->name ? material->name : "");
    const cJSON *sampler = index == ZOE_NONE ? NULL : reader->json.samplers.items[index];
    if (!read_wrap(reader, sampler, "wrapS", &material->wrap_u) ||
        !read_wrap(reader, sampler, "wrapT", &material->wrap_v) ||
        !zoe_json_below(sampler, "magFilter", ZOE_NONE, &filter, reader->error))
        return zoe_fail_in(reader->error, "samplers[%u]", index);
    material->pixelated = filter == GLTF_NEAREST;
    return true;
}

static bool read_mapping(const gltf_reader *reader, const cJSON *use, gltf_mapping *mapping)
{
    const cJSON *transform = zoe_gltf_extension(use, "KHR_texture_transform");
    float offset[2] = {0, 0}, scale[2] = {1, 1}, angle = 0;
    if (!zoe_json_below(use, "texCoord", ZOE_NONE, &mapping->set, reader->error) ||
        !zoe_json_below(transform, "texCoord", ZOE_NONE, &mapping->set, reader->error) ||
        !zoe_json_floats(transform, "offset", 2, offset, reader->error) ||
        !zoe_json_floats(transform, "scale", 2, scale, reader->error) ||
        !zoe_json_float(transform, "rotation", &angle, reader->error))
        return false;
    /* The turn is counter-clockwise as seen on the image, where v runs down. */
    const float cosine = angle == 0 ? 1 : zoe_cos(angle), sine = zoe_sin(angle);
    mapping->u = (zoe_vec2){cosine * scale[0], -sine * scale[0]};
    mapping->v = (zoe_vec2){sine * scale[1], cosine * scale[1]};
    mapping->origin = (zoe_vec2){offset[0], offset[1]};
    return true;
}

static bool read_material(gltf_reader *reader, uint32_t index)
{
    const cJSON *json = reader->json.materials.items[index];
    const cJSON *glossy = zoe_gltf_extension(json, "KHR_materials_pbrSpecularGlossiness");
    const cJSON *surface = glossy ? glossy : zoe_json_get(json, "pbrMetallicRoughness");
    const cJSON *use = zoe_json_get(surface, glossy ? "diffuseTexture" : "baseColorTexture");
    zoe_material *material = &reader->draft->materials[index];
    *material = ZOE_MATERIAL_DEFAULT;

    float color[4] = {1, 1, 1, 1}, cutoff = 0.5f;
    uint32_t mode, texture;
    if (!zoe_json_floats(surface, glossy ? "diffuseFactor" : "baseColorFactor", 4, color,
                         reader->error) ||
        !zoe_gltf_word(reader, json, "alphaMode", zoe_gltf_alpha_modes,
                       ZOE_COUNT(zoe_gltf_alpha_modes), &mode) ||
        !zoe_json_float(json, "alphaCutoff", &cutoff, reader->error) ||
        !zoe_json_flag(json, "doubleSided", &material->double_sided, reader->error) ||
        !read_mapping(reader, use, &reader->mappings[index]))
        return false;
    material->name = zoe_gltf_name(reader, json);
    material->color = zoe_color_from_linear(&reader->gamma, color);
    material->blend = (zoe_blend)mode;
    material->cutoff = (uint8_t)ceilf(zoe_clamp(cutoff, 0, 1) * 255);
    material->unlit = zoe_gltf_extension(json, "KHR_materials_unlit") != NULL;
    if (!use)
        return true;
    if (!zoe_gltf_required(reader, use, "index", reader->json.textures.count, &texture))
        return false;
    return read_texture(reader, reader->json.textures.items[texture], material) ||
           zoe_fail_in(reader->error, "textures[%u]", texture);
}

/* `*image` is ZOE_NONE if it is missing or damaged. */
static bool reserve_image(gltf_reader *reader, uint32_t index, zoe_textures *textures,
                          uint32_t *image)
{
    const cJSON *json = reader->json.images.items[index];
    const char *uri = zoe_json_text(json, "uri", NULL);
    zoe_source file = {0};
    uint32_t view, stride;
    *image = ZOE_NONE;
    if (!uri && (!zoe_gltf_required(reader, json, "bufferView", reader->json.views.count, &view) ||
                 !zoe_gltf_view(reader, view, &file.bytes, &stride)))
        return zoe_fail_in(reader->error, "images[%u]", index);
    if (uri && !zoe_gltf_uri(reader, uri, false, &file)) {
        zoe_error_locate(reader->error, "images[%u]", index);
        return zoe_skip_texture(reader->error);
    }
    char name[sizeof reader->error->message];
    snprintf(name, sizeof name, "images[%u]%s%s", index, file.path ? ": " : "",
             file.path ? file.path : "");
    return zoe_texture_reserve(textures, file.bytes, name, reader->draft, image, reader->error) ||
           zoe_skip_texture(reader->error);
}

/* Normal maps and the like are never decoded, so the draft's images are numbered afresh. */
static bool read_images(gltf_reader *reader)
{
    zoe_draft *draft = reader->draft;
    const uint32_t count = reader->json.images.count;
    bool *wanted = ZOE_NEW(reader->scratch, bool, count);
    uint32_t *numbers = ZOE_NEW(reader->scratch, uint32_t, count);
    if (!wanted || !numbers)
        return zoe_fail_memory(reader->error);
    for (uint32_t m = 0; m < draft->material_count; m++)
        if (draft->materials[m].image != ZOE_NONE)
            wanted[draft->materials[m].image] = true;

    zoe_textures textures = {{reader->scratch}};
    for (uint32_t i = 0; i < count; i++)
        if (wanted[i] && !reserve_image(reader, i, &textures, &numbers[i]))
            return false;
    for (uint32_t m = 0; m < draft->material_count; m++)
        if (draft->materials[m].image != ZOE_NONE)
            draft->materials[m].image = numbers[draft->materials[m].image];
    return zoe_textures_decode(&textures, false, draft, reader->error);
}

static bool is_positive(const cJSON *number)
{
    return cJSON_IsNumber(number) && number->valuedouble > 0;
}

/* These two can decide a surface's whole colour. Maps that only shade it get no warning. */
static void warn_of_effects(const gltf_reader *reader)
{
    bool emits = false, transmits = false;
    for (uint32_t i = 0; i < reader->json.materials.count; i++) {
        const cJSON *json = reader->json.materials.items[i];
        const cJSON *glass = zoe_gltf_extension(json, "KHR_materials_transmission");
        transmits |= is_positive(zoe_json_get(glass, "transmissionFactor"));
        for (const cJSON *part = zoe_json_first(json, "emissiveFactor"); part; part = part->next)
            emits |= is_positive(part) && !reader->draft->materials[i].unlit;
    }
    if (emits)
        zoe_warn(reader->error, "emission is left out, so glowing materials look darker");
    if (transmits)
        zoe_warn(reader->error, "transmission is left out, so glass looks solid");
}

bool zoe_gltf_read_materials(gltf_reader *reader)
{
    zoe_draft *draft = reader->draft;
    draft->materials = ZOE_NEW(&draft->arena, zoe_material, reader->json.materials.count);
    if (!draft->materials)
        return zoe_fail_memory(reader->error);
    draft->material_count = reader->json.materials.count;
    for (uint32_t i = 0; i < draft->material_count; i++)
        if (!read_material(reader, i))
            return zoe_fail_in(reader->error, "materials[%u]", i);
    warn_of_effects(reader);
    return read_images(reader);
}
