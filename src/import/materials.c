/* Materials, and their textures, whether inside the file or beside it. */
#include "formats/io/lines.h"
#include "import/import.h"

#include <assimp/material.h>
#include <stdlib.h>
#include <string.h>

/* A texture inside the file is named by "*" and its number, or by the path that it came from. */
static const struct aiTexture *find_embedded(const struct aiScene *scene, const char *name)
{
    const unsigned long number = name[0] == '*' ? strtoul(name + 1, NULL, 10) : scene->mNumTextures;
    if (number < scene->mNumTextures)
        return scene->mTextures[number];
    for (uint32_t i = 0; i < scene->mNumTextures; i++)
        if (strcmp(scene->mTextures[i]->mFilename.data, name) == 0)
            return scene->mTextures[i];
    return NULL;
}

static bool copy_texels(importer *job, const struct aiTexture *from, uint32_t *image)
{
    zoe_draft *draft = job->draft;
    const size_t count = (size_t)from->mWidth * from->mHeight;
    zoe_color *texels = ZOE_TAKE(job->arena, zoe_color, count);
    if (!texels || !ZOE_APPEND(job->arena, draft->images, draft->image_count))
        return zoe_fail_memory(job->error);
    for (size_t i = 0; i < count; i++) {
        const struct aiTexel texel = from->pcData[i];
        texels[i] = ZOE_RGBA(texel.r, texel.g, texel.b, texel.a);
    }
    *image = draft->image_count++;
    draft->images[*image] = (zoe_image){from->mWidth, from->mHeight, texels};
    return true;
}

static bool add_image(importer *job, const char *name, uint32_t *image)
{
    const struct aiTexture *inside = find_embedded(job->scene, name);
    if (inside && inside->mHeight)
        return copy_texels(job, inside, image);
    if (inside) { /* with no height, it is a whole image file */
        const zoe_bytes file = {(const uint8_t *)inside->pcData, inside->mWidth};
        return zoe_texture_reserve(&job->textures, file, name, job->draft, image, job->error) ||
               zoe_skip_texture(job->error);
    }
    const char *existing = zoe_texture_find_any_kind(job->source, name);
    return zoe_texture_add(job->source, existing ? existing : name, &job->textures, job->draft,
                           image, job->error);
}

static bool use_image(importer *job, const char *name, uint32_t *image)
{
    *image = zoe_table_find(&job->image_names, 0, name);
    if (*image != ZOE_NONE)
        return true;
    if (!add_image(job, name, image))
        return false;
    if (*image != ZOE_NONE)
        zoe_table_put(&job->image_names, 0, zoe_arena_text(job->arena, name), *image);
    return !job->arena->failed || zoe_fail_memory(job->error);
}

static zoe_wrap wrap_of(enum aiTextureMapMode mode)
{
    return mode == aiTextureMapMode_Mirror ? ZOE_WRAP_MIRROR
           : mode == aiTextureMapMode_Wrap ? ZOE_WRAP_REPEAT
                                           : ZOE_WRAP_CLAMP;
}

static bool import_opacity_map(importer *job, const struct aiMaterial *from, uint32_t material)
{
    struct aiString path = {0};
    uint32_t map;
    aiGetMaterialTexture(from, aiTextureType_OPACITY, 0, &path, NULL, NULL, NULL, NULL, NULL, NULL);
    return !path.length || (use_image(job, zoe_unquote(path.data), &map) &&
                            zoe_texture_set_opacity(&job->textures, material, map, job->error));
}

static bool import_material(importer *job, const struct aiMaterial *from, zoe_material *material)
{
    struct aiString name = {0}, path = {0};
    struct aiColor4D color = {1, 1, 1, 1};
    enum aiTextureMapMode modes[3] = {aiTextureMapMode_Wrap, aiTextureMapMode_Wrap};
    float opacity = 1;
    int two_sided = 0;
    unsigned flags = 0;
    aiGetMaterialString(from, AI_MATKEY_NAME, &name);
    aiGetMaterialColor(from, AI_MATKEY_COLOR_DIFFUSE, &color);
    aiGetMaterialFloatArray(from, AI_MATKEY_OPACITY, &opacity, NULL);
    aiGetMaterialIntegerArray(from, AI_MATKEY_TWOSIDED, &two_sided, NULL);
    const enum aiTextureType type = aiGetMaterialTextureCount(from, aiTextureType_DIFFUSE)
                                        ? aiTextureType_DIFFUSE
                                        : aiTextureType_BASE_COLOR;
    aiGetMaterialTexture(from, type, 0, &path, NULL, NULL, NULL, NULL, modes, &flags);

    *material = ZOE_MATERIAL_DEFAULT;
    material->name = zoe_arena_text(job->arena, name.data);
    material->double_sided = two_sided;
    material->wrap_u = wrap_of(modes[0]);
    material->wrap_v = wrap_of(modes[1]);
    if (path.length && !use_image(job, zoe_unquote(path.data), &material->image))
        return false;
    /* In these formats a texture replaces the colour, which is often left grey or black. */
    if (path.length)
        color = (struct aiColor4D){1, 1, 1, 1};
    /* Exporters disagree on whether 0 is clear or solid, and nobody models a thing to hide it. */
    const bool translucent = opacity > 0 && opacity < 1;
    const bool cut_out = flags & aiTextureFlags_UseAlpha;
    material->color = zoe_color_from_floats(color.r, color.g, color.b, translucent ? opacity : 1);
    material->blend = translucent ? ZOE_BLEND_ALPHA : cut_out ? ZOE_BLEND_MASK : ZOE_BLEND_OPAQUE;
    return import_opacity_map(job, from, (uint32_t)(material - job->draft->materials));
}

bool import_materials(importer *job)
{
    zoe_draft *draft = job->draft;
    const uint32_t count = job->scene->mNumMaterials;
    draft->materials = ZOE_NEW(job->arena, zoe_material, count);
    if (!draft->materials)
        return zoe_fail_memory(job->error);
    draft->material_count = count;
    for (uint32_t i = 0; i < count; i++)
        if (!import_material(job, job->scene->mMaterials[i], &draft->materials[i]))
            return false;
    return zoe_textures_decode(&job->textures, false, draft, job->error);
}
