#include "formats/laya/material.h"

#include "formats/io/json.h"
#include "formats/laya/container.h"

#include <string.h>

static const char *const versions[] = {"LAYAMATERIAL:01", "LAYAMATERIAL:02", "LAYAMATERIAL:03",
                                       NULL};

/* Version 03 names each setting after its shader uniform. */
static const char *const texture_names[] = {"albedoTexture",
                                            "diffuseTexture",
                                            "u_AlbedoTexture",
                                            "u_DiffuseTexture",
                                            "u_MainTex",
                                            "_MainTex",
                                            NULL};
static const char *const color_names[] = {
    "albedoColor", "albedo", "u_AlbedoColor", "u_DiffuseColor", "u_Color", "_Color", NULL};
static const char *const tiling_names[] = {"tilingOffset", "u_TilingOffset", "_MainTex_ST", NULL};

enum { CULL_BACK = 2, FACTOR_ONE = 1, WRAP_CLAMP = 1, WRAP_MIRROR = 2, FILTER_POINT = 0 };

/* The item of a list that has one of these names. */
static const cJSON *named(const cJSON *props, const char *list, const char *const *names)
{
    for (const cJSON *item = zoe_json_first(props, list); item; item = item->next)
        for (const char *const *name = names; *name; name++)
            if (strcmp(zoe_json_text(item, "name", ""), *name) == 0)
                return item;
    return NULL;
}

/* A vector is an item of "vectors" or, in version 03, a member of "props". */
static bool read_vector(const cJSON *props, const char *const *names, float values[4],
                        zoe_error *error)
{
    const cJSON *owner = named(props, "vectors", names);
    const char *key = "value";
    for (; !owner && *names; names++)
        if (zoe_json_get(props, key = *names))
            owner = props;
    const uint32_t count = cJSON_GetArraySize(zoe_json_get(owner, key)) == 3 ? 3 : 4;
    return zoe_json_floats(owner, key, count, values, error);
}

static bool defines(const cJSON *props, const char *name)
{
    for (const cJSON *define = zoe_json_first(props, "defines"); define; define = define->next)
        if (cJSON_IsString(define) && strcmp(define->valuestring, name) == 0)
            return true;
    return false;
}

/* Settings that are absent or strange only change the look, so they get their default. */
static double number_or(const cJSON *object, const char *key, double otherwise)
{
    const cJSON *item = zoe_json_get(object, key);
    return cJSON_IsNumber(item) ? item->valuedouble : otherwise;
}

static zoe_wrap wrap_mode(const cJSON *sampler, const char *key)
{
    const double mode = number_or(sampler, key, 0);
    return mode == WRAP_CLAMP    ? ZOE_WRAP_CLAMP
           : mode == WRAP_MIRROR ? ZOE_WRAP_MIRROR
                                 : ZOE_WRAP_REPEAT;
}

static void read_states(const cJSON *props, zoe_laya_material *out)
{
    zoe_material *material = &out->material;
    const cJSON *states = zoe_json_first(props, "renderStates");
    states = states ? states : props;
    material->double_sided =
        number_or(states, "cull", number_or(props, "s_Cull", CULL_BACK)) != CULL_BACK;
    if (number_or(states, "blend", number_or(props, "s_Blend", 0)) != 0)
        material->blend =
            number_or(states, "dstBlend", number_or(props, "s_BlendDst", 0)) == FACTOR_ONE
                ? ZOE_BLEND_ADD
                : ZOE_BLEND_ALPHA;
    else if (cJSON_IsTrue(zoe_json_get(props, "alphaTest")) || defines(props, "ALPHATEST"))
        material->blend = ZOE_BLEND_MASK;
    const double cutoff =
        255 * number_or(props, "alphaTestValue", number_or(props, "u_AlphaTestValue", 0.5)) + 0.5;
    material->cutoff = (uint8_t)(cutoff > 255 ? 255 : cutoff > 0 ? cutoff : 0);
    material->unlit = strstr(zoe_json_text(props, "type", ""), "Unlit") ||
                      cJSON_IsFalse(zoe_json_get(props, "enableLighting"));

    out->vertex_colors = cJSON_IsTrue(zoe_json_get(props, "enableVertexColor")) ||
                         defines(props, "ENABLEVERTEXCOLOR");
}

static bool read_material(const zoe_source *source, const cJSON *root, zoe_textures *textures,
                          zoe_draft *draft, zoe_laya_material *out, zoe_error *error)
{
    const cJSON *props = zoe_json_get(root, "props");
    float color[4] = {1, 1, 1, 1};
    uint32_t version;
    if (!zoe_laya_version(zoe_json_text(root, "version", ""), versions, &version, error) ||
        !read_vector(props, color_names, color, error) ||
        !read_vector(props, tiling_names, out->tiling, error))
        return false;

    zoe_material *material = &out->material;
    material->color = zoe_color_from_floats(color[0], color[1], color[2], color[3]);
    material->name = zoe_arena_text(&draft->arena, zoe_json_text(props, "name", ""));
    if (!material->name)
        return zoe_fail_memory(error);
    read_states(props, out);

    const cJSON *texture = named(props, "textures", texture_names);
    const char *other = zoe_json_text(zoe_json_first(props, "textures"), "path", "");
    if (!texture && *other)
        zoe_warn(error,
                 "drawing without a texture: cannot tell whether \"%.200s\" is a base colour",
                 other);
    const cJSON *sampler = zoe_json_get(texture, "propertyParams");
    material->wrap_u = wrap_mode(sampler, "wrapModeU");
    material->wrap_v = wrap_mode(sampler, "wrapModeV");
    material->pixelated = number_or(sampler, "filterMode", 1) == FILTER_POINT;
    const char *path = zoe_json_text(texture, "path", "");
    return !*path || zoe_texture_add(source, path, textures, draft, &material->image, error);
}

bool zoe_laya_material_read(const zoe_source *source, zoe_textures *textures, zoe_draft *draft,
                            zoe_laya_material *out, zoe_error *error)
{
    cJSON *root = zoe_json_parse(source->bytes, error);
    *out = ZOE_LAYA_MATERIAL_DEFAULT;
    const bool ok = root && read_material(source, root, textures, draft, out, error);
    cJSON_Delete(root);
    return ok;
}

void zoe_laya_material_apply(const zoe_laya_material *material, zoe_draft_mesh *mesh)
{
    /* The tiling is Unity's, whose V runs up from the bottom. */
    const float *t = material->tiling, shift = 1 - t[1] - t[3];
    for (uint32_t v = 0; mesh->uvs && v < mesh->vertex_count; v++)
        mesh->uvs[v] = (zoe_vec2){mesh->uvs[v].x * t[0] + t[2], mesh->uvs[v].y * t[1] + shift};
    if (!material->vertex_colors)
        mesh->colors = NULL;
}
