/* The block holds, in order: the pack's tables, the zoe_tiny, the actor's state, one strip of
 * pixels, and then the renderer, which gets all the remaining bytes. */
#include "api/tiny/tiny.h"

#include "formats/pack/open.h"

#define DEFAULT_STRIP_HEIGHT 16
#define FOCAL_LENGTH 1.5f
#define PITCH_RADIANS 0.15f

static int32_t strip_height(const zoe_tiny_setup *setup)
{
    return ZOE_MIN(setup->strip_height ? setup->strip_height : DEFAULT_STRIP_HEIGHT, setup->height);
}

static size_t row_bytes(const zoe_tiny_setup *setup)
{
    return (size_t)setup->width * zoe_pixel_bytes(setup->format);
}

static size_t strip_bytes(const zoe_tiny_setup *setup)
{
    return row_bytes(setup) * (size_t)strip_height(setup);
}

static size_t table_bytes(const zoe_tiny_setup *setup)
{
    return zoe_arena_overhead() + zoe_pack_memory_needed(setup->pack, setup->pack_size);
}

static size_t renderer_offset(const zoe_tiny_setup *setup, const zoe_model *model)
{
    return table_bytes(setup) + zoe_arena_footprint(sizeof(zoe_tiny)) +
           zoe_arena_footprint(setup->backend->state_size(model)) +
           zoe_arena_footprint(strip_bytes(setup));
}

static size_t block_bytes(const zoe_tiny_setup *setup, const zoe_model *model)
{
    zoe_actor actor = {.model = model, .backend = setup->backend};
    const zoe_scene scene = {.style = setup->style, .actor_count = 1, .actors = &actor};
    return renderer_offset(setup, model) + zoe_renderer_memory_needed(&scene, 0);
}

static bool check_setup(const zoe_tiny_setup *setup, zoe_error *error)
{
    if (!setup->backend || !setup->display)
        return zoe_fail(error, ZOE_BAD_USAGE, "the setup needs a back end and a display");
    if (ZOE_MIN(setup->width, setup->height) < 1 || setup->strip_height < 0 ||
        ZOE_MAX(setup->width, setup->height) > (int32_t)ZOE_MAX_IMAGE_SIDE)
        return zoe_fail(error, ZOE_BAD_USAGE,
                        "a picture's sides and strips must be from 1 to %u pixels",
                        ZOE_MAX_IMAGE_SIDE);
    return true;
}

static const zoe_model *open_pack(const zoe_tiny_setup *setup, zoe_arena *arena, zoe_error *error)
{
    if (!check_setup(setup, error))
        return NULL;
    const zoe_model *model = zoe_pack_open(setup->pack, setup->pack_size, arena, error);
    if (arena->failed)
        zoe_error_set(error, ZOE_NO_MEMORY, "opening the pack alone takes %u bytes of memory",
                      (unsigned)table_bytes(setup));
    if (!model || model->technique == setup->backend->technique)
        return model;
    const char *name = zoe_technique_name(model->technique);
    zoe_error_set(error, ZOE_BAD_USAGE, "this is a %s pack: play it with zoe_%s_backend", name,
                  name);
    return NULL;
}

size_t zoe_tiny_memory_needed(const zoe_tiny_setup *setup, void *scratch, size_t scratch_bytes,
                              zoe_error *error)
{
    zoe_arena arena = zoe_arena_fixed(scratch, scratch_bytes);
    const zoe_model *model = open_pack(setup, &arena, error);
    return model ? block_bytes(setup, model) : 0;
}

static zoe_camera camera_for(const zoe_tiny_setup *setup, zoe_box bounds)
{
    const float pixel_aspect = setup->style.pixel_aspect > 0 ? setup->style.pixel_aspect : 1;
    const float aspect = pixel_aspect * (float)setup->width / (float)setup->height;
    const zoe_vec3 middle = zoe_box_is_empty(bounds) ? (zoe_vec3){0} : zoe_box_centre(bounds);
    return zoe_camera_orbit(middle, zoe_camera_fit(bounds, PITCH_RADIANS, FOCAL_LENGTH, aspect), 0,
                            PITCH_RADIANS, FOCAL_LENGTH);
}

zoe_tiny *zoe_tiny_open(const zoe_tiny_setup *setup, void *memory, size_t bytes, zoe_error *error)
{
    zoe_arena arena = zoe_arena_fixed(memory, bytes);
    const zoe_model *model = open_pack(setup, &arena, error);
    if (!model)
        return NULL;
    const size_t needed = block_bytes(setup, model), offset = renderer_offset(setup, model);
    zoe_tiny *tiny = bytes >= needed ? ZOE_NEW(&arena, zoe_tiny, 1) : NULL;
    if (!tiny) {
        zoe_error_set(error, ZOE_NO_MEMORY, "this setup needs %u bytes of memory, and has %u",
                      (unsigned)needed, (unsigned)bytes);
        return NULL;
    }
    /* The block is large enough, so none of these can fail. */
    zoe_actor_create_with(&tiny->actor, model, setup->backend, &arena);
    tiny->strip = zoe_arena_zeroed(&arena, strip_bytes(setup), 1);
    char *rest = (char *)memory + offset;
    zoe_arena scratch = zoe_arena_fixed(rest, bytes - offset);
    const zoe_box bounds = zoe_actor_tight_bounds(&tiny->actor, ZOE_SCALAR, &scratch);
    tiny->renderer = zoe_renderer_create_in(rest, bytes - offset, zoe_simd_best());
    tiny->setup = *setup;
    tiny->scene = (zoe_scene){.camera = camera_for(setup, bounds),
                              .style = setup->style,
                              .sky_top = ZOE_BLACK,
                              .sky_bottom = ZOE_BLACK,
                              .actor_count = 1,
                              .actors = &tiny->actor};
    return tiny;
}

bool zoe_tiny_draw(zoe_tiny *tiny, zoe_error *error)
{
    const zoe_tiny_setup *setup = &tiny->setup;
    if (!zoe_render_prepare(tiny->renderer, &tiny->scene, setup->width, setup->height, error))
        return false;
    const int32_t rows = strip_height(setup);
    for (int32_t top = 0; top < setup->height; top += rows) {
        const zoe_picture strip = {tiny->strip, setup->width, ZOE_MIN(rows, setup->height - top),
                                   row_bytes(setup), setup->format};
        zoe_render_strip(tiny->renderer, &strip, top);
        setup->display(setup->user, &strip, top);
    }
    return true;
}
