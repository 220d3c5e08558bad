/* Loads a pack on a machine with a heap. The model owns a copy of the bytes. */
#include "formats/pack/pack.h"

#include "asset/fixed/codec.h"

static bool is_fixed_point(zoe_bytes bytes)
{
    zoe_pack_contents contents = {0};
    (void)zoe_pack_read_header(bytes.data, bytes.size, &contents);
    return contents.version == ZOE_PACK_FIXED_VERSION;
}

static bool decode_copy(zoe_bytes bytes, zoe_draft *draft, zoe_error *error)
{
    const uint8_t *copy = ZOE_COPY(&draft->arena, bytes.data, bytes.size);
    return copy ? zoe_fixed_decode(copy, bytes.size, draft, error) : zoe_fail_memory(error);
}

/* The model keeps the pack too, so that the scanline rasterizer plays the very same numbers. */
static zoe_model *load_fixed_point(zoe_bytes bytes, const zoe_allocator *allocator,
                                   zoe_error *error)
{
    zoe_draft draft = zoe_draft_create(allocator);
    zoe_model *model = decode_copy(bytes, &draft, error) ? zoe_model_build(&draft, error) : NULL;
    zoe_draft_destroy(&draft);
    if (!model)
        return NULL;
    model->fixed_pack = ZOE_COPY(&model->arena, bytes.data, bytes.size);
    if (model->fixed_pack)
        return model;
    zoe_model_destroy(model);
    (void)zoe_fail_memory(error);
    return NULL;
}

static zoe_model *open_copy(zoe_bytes bytes, zoe_arena *arena, zoe_error *error)
{
    const uint8_t *copy = ZOE_COPY(arena, bytes.data, bytes.size);
    if (copy)
        return zoe_pack_open(copy, bytes.size, arena, error);
    (void)zoe_fail_memory(error);
    return NULL;
}

/* A sprite has no mipmaps, because shrinking an atlas would mix neighbouring cells. */
static bool add_mipmaps(zoe_model *model, zoe_arena *arena, zoe_error *error)
{
    zoe_image *images = ZOE_COPY(arena, model->images, model->image_count);
    for (uint32_t i = 0; images && zoe_model_traits(model)->has_mesh && i < model->image_count; i++)
        zoe_image_add_mipmaps(&images[i], arena);
    model->images = images;
    return !arena->failed || zoe_fail_memory(error);
}

zoe_model *zoe_pack_load(zoe_bytes bytes, const zoe_allocator *allocator, zoe_error *error)
{
    if (is_fixed_point(bytes))
        return load_fixed_point(bytes, allocator, error);
    zoe_arena arena = zoe_arena_create(allocator);
    zoe_model *model = open_copy(bytes, &arena, error);
    if (!model || !add_mipmaps(model, &arena, error)) {
        zoe_arena_destroy(&arena);
        return NULL;
    }
    model->serial = zoe_model_next_serial();
    model->arena = arena;
    return model;
}

bool zoe_pack_read(const zoe_source *source, zoe_draft *draft, zoe_error *error)
{
    if (is_fixed_point(source->bytes))
        return decode_copy(source->bytes, draft, error);
    /* The draft borrows names and texels from the model, so both use the draft's arena. */
    const zoe_model *model = open_copy(source->bytes, &draft->arena, error);
    if (!model || !zoe_draft_from_model(draft, model, error))
        return false;
    draft->borrow_images = false;
    return true;
}
