/* A draft to a model: everything is copied into one arena, with parents before their children. */
#include "asset/build/build.h"

/* An opaque material shows the colour of a clear texel, so that must stay as it is. */
static bool is_cutout(const zoe_draft *draft, uint32_t image)
{
    bool used = false;
    for (const zoe_material *m = draft->materials; m < draft->materials + draft->material_count;
         m++) {
        if (m->image == image && m->blend == ZOE_BLEND_OPAQUE)
            return false;
        used |= m->image == image;
    }
    return used;
}

static bool copy_image(zoe_image *image, bool mipmaps, bool cutout, zoe_arena *arena)
{
    const size_t count = (size_t)image->width * image->height;
    zoe_image copy = {.width = image->width, .height = image->height};
    zoe_color *texels = NULL;
    if (image->texels) {
        copy.texels = texels = ZOE_COPY(arena, image->texels, count);
    } else {
        copy.indices = ZOE_COPY(arena, image->indices, count);
        copy.palette = ZOE_COPY(arena, image->palette, 256);
    }
    *image = copy;
    if (texels && mipmaps && cutout)
        return zoe_image_add_cutout_mipmaps(image, texels, arena);
    return !arena->failed && (!mipmaps || zoe_image_add_mipmaps(image, arena));
}

static bool build_images(zoe_model *model, const zoe_draft *draft, zoe_arena *arena)
{
    zoe_image *images = ZOE_COPY(arena, draft->images, draft->image_count);
    model->images = images;
    /* Shrinking an atlas would bleed its cells together. */
    const bool mipmaps = zoe_techniques[draft->technique].has_mesh;
    for (uint32_t i = 0; images && !draft->borrow_images && i < draft->image_count; i++)
        if (!copy_image(&images[i], mipmaps, is_cutout(draft, i), arena))
            return false;
    if (!zoe_techniques[draft->technique].has_mesh)
        model->atlas.cells = ZOE_COPY(arena, draft->atlas.cells,
                                      (size_t)draft->frame_count * draft->atlas.direction_count);
    return !arena->failed;
}

static bool build_meshes(zoe_model *model, const zoe_draft *draft, zoe_arena *arena,
                         zoe_arena *scratch)
{
    zoe_mesh *meshes = ZOE_NEW(arena, zoe_mesh, draft->mesh_count);
    zoe_material *materials = ZOE_NEW(arena, zoe_material, draft->material_count + 1);
    if (!meshes || !materials)
        return false;
    const uint32_t plain = draft->material_count;
    for (uint32_t i = 0; i <= plain; i++) {
        materials[i] = i < plain ? draft->materials[i] : ZOE_MATERIAL_DEFAULT;
        materials[i].name = zoe_arena_text(arena, materials[i].name);
    }
    const zoe_arena_mark mark = zoe_arena_save(scratch);
    for (uint32_t i = 0; i < draft->mesh_count; i++) {
        if (!zoe_build_mesh(&meshes[i], &draft->meshes[i], arena, scratch))
            return false;
        zoe_arena_rewind(scratch, mark);
        if (meshes[i].material == ZOE_NONE) {
            meshes[i].material = plain;
            model->material_count = plain + 1;
        }
    }
    model->materials = materials;
    model->meshes = meshes;
    model->mesh_count = draft->mesh_count;
    return !arena->failed;
}

static uint32_t rank_of(const uint32_t *ranks, uint32_t node)
{
    return node == ZOE_NONE ? ZOE_NONE : ranks[node];
}

static bool build_rig(zoe_model *model, const zoe_draft *draft, const uint32_t *ranks,
                      zoe_arena *arena)
{
    zoe_node *nodes = ZOE_NEW(arena, zoe_node, draft->node_count);
    zoe_skin *skins = ZOE_NEW(arena, zoe_skin, draft->skin_count);
    zoe_part *parts = ZOE_COPY(arena, draft->parts, draft->part_count);
    zoe_morph_weight *weights = ZOE_COPY(arena, draft->weights, draft->weight_count);
    if (!nodes || !skins || !parts || !weights)
        return false;
    for (uint32_t i = 0; i < draft->node_count; i++) {
        zoe_node *node = &nodes[ranks[i]];
        *node = draft->nodes[i];
        node->name = zoe_arena_text(arena, node->name);
        node->parent = rank_of(ranks, node->parent);
        node->rest.rotation = zoe_quat_normalize(node->rest.rotation);
    }
    for (uint32_t i = 0; i < draft->skin_count; i++) {
        const zoe_skin *skin = &draft->skins[i];
        uint32_t *joints = ZOE_NEW(arena, uint32_t, skin->joint_count);
        for (uint32_t j = 0; joints && j < skin->joint_count; j++)
            joints[j] = ranks[skin->nodes[j]];
        skins[i] = (zoe_skin){skin->joint_count, joints,
                              ZOE_COPY(arena, skin->joint_from_mesh, skin->joint_count), NULL};
    }
    for (uint32_t i = 0; i < draft->part_count; i++) {
        parts[i].node = rank_of(ranks, parts[i].node);
        if (model->meshes[parts[i].mesh].skin.joint_count == 0)
            parts[i].skin = ZOE_NONE;
    }
    for (uint32_t i = 0; i < draft->weight_count; i++)
        weights[i].name = zoe_arena_text(arena, weights[i].name);
    model->nodes = nodes;
    model->skins = skins;
    model->parts = parts;
    model->weights = weights;
    return !arena->failed;
}

static bool build_clips(zoe_model *model, const zoe_draft *draft, const uint32_t *ranks,
                        zoe_arena *arena, zoe_arena *scratch)
{
    zoe_clip *clips = ZOE_NEW(arena, zoe_clip, draft->clip_count);
    const zoe_arena_mark mark = zoe_arena_save(scratch);
    for (uint32_t i = 0; clips && i < draft->clip_count; i++) {
        if (!zoe_build_clip(&clips[i], &draft->clips[i], model, ranks, arena, scratch))
            return false;
        zoe_arena_rewind(scratch, mark);
    }
    model->clips = clips;
    model->clip_count = draft->clip_count;
    return clips != NULL;
}

static bool build(zoe_model *model, const zoe_draft *draft, zoe_arena *arena, zoe_arena *scratch,
                  zoe_error *error)
{
    const uint32_t *ranks = zoe_draft_rank_nodes(draft, scratch, error);
    if (!ranks)
        return false;
    if (!model || !build_images(model, draft, arena) ||
        !build_meshes(model, draft, arena, scratch) || !build_rig(model, draft, ranks, arena) ||
        !build_clips(model, draft, ranks, arena, scratch))
        return zoe_fail_memory(error);
    return zoe_model_validate(model, error);
}

uint32_t zoe_model_next_serial(void)
{
    static _Atomic uint32_t last;
    return ++last;
}

zoe_model *zoe_model_build(const zoe_draft *draft, zoe_error *error)
{
    if (!zoe_draft_check(draft, error))
        return NULL;
    zoe_arena arena = zoe_arena_create(&draft->arena.allocator), scratch = arena;
    const zoe_model outline = zoe_draft_outline(draft);
    zoe_model *model = ZOE_COPY(&arena, &outline, 1);
    const bool ok = build(model, draft, &arena, &scratch, error);
    zoe_arena_destroy(&scratch);
    if (!ok) {
        zoe_arena_destroy(&arena);
        return NULL;
    }
    model->serial = zoe_model_next_serial();
    model->arena = arena;
    return model;
}
