/* One frame: slices of the scene are queued, joined in order, and drawn tile by tile. */
#include "scene/renderer.h"

#include "raster/ordering.h"
#include "raster/sphere_map.h"
#include "scene/memory.h"
#include "scene/slice.h"

/* More slices than threads, so that one slow slice does not leave the others idle. */
#define SLICES_PER_WORKER 8u

struct zoe_renderer {
    zoe_arena home; /* holds this struct and its slices and tiles */
    zoe_workers *workers;
    zoe_simd simd;
    uint32_t slice_capacity;
    zoe_slice *slices;
    int32_t tile_height;
    char *tiles;                     /* one for each worker */
    char *visibility;                /* one buffer for each worker, or NULL */
    bool tile_used[ZOE_MAX_WORKERS]; /* memory that no worker has touched need not be resident */
    /* With no heap: the rest of the caller's block, which each frame divides between two arenas. */
    char *block;
    size_t block_bytes;
    zoe_shot shot;
    zoe_draw_list list;
    const uint32_t *tile_order; /* used when the whole picture is drawn at once; or NULL */
    zoe_renderer_extension extension;
};

zoe_renderer *zoe_renderer_create(const zoe_allocator *allocator, zoe_workers *workers,
                                  zoe_simd simd)
{
    const uint32_t threads = zoe_workers_count(workers);
    const uint32_t slice_count = threads > 1 ? threads * SLICES_PER_WORKER : 1;
    zoe_arena home = zoe_arena_create(allocator);
    zoe_renderer *renderer = ZOE_NEW(&home, zoe_renderer, 1);
    zoe_slice *slices = ZOE_NEW(&home, zoe_slice, slice_count);
    char *tiles = zoe_arena_take(&home, threads, zoe_tile_bytes(ZOE_MAX_TILE_HEIGHT));
    char *visibility =
        simd == ZOE_SCALAR ? NULL : zoe_arena_take(&home, threads, zoe_visibility_bytes());
    if (home.failed) {
        zoe_arena_destroy(&home);
        return NULL;
    }
    for (uint32_t i = 0; i < slice_count; i++)
        slices[i].arena = slices[i].scratch = zoe_arena_create(allocator);
    *renderer = (zoe_renderer){home,  workers,   simd, slice_count, slices, ZOE_MAX_TILE_HEIGHT,
                               tiles, visibility};
    renderer->extension.arena = zoe_arena_create(allocator);
    return renderer;
}

static size_t home_bytes(void)
{
    return zoe_arena_overhead() + zoe_arena_footprint(sizeof(zoe_renderer)) +
           zoe_arena_footprint(sizeof(zoe_slice));
}

zoe_renderer *zoe_renderer_create_in(void *memory, size_t bytes, zoe_simd simd)
{
    if (!memory || bytes < home_bytes())
        return NULL;
    zoe_arena home = zoe_arena_fixed(memory, home_bytes());
    zoe_renderer *renderer = ZOE_NEW(&home, zoe_renderer, 1);
    *renderer = (zoe_renderer){.simd = simd,
                               .slice_capacity = 1,
                               .slices = ZOE_NEW(&home, zoe_slice, 1),
                               .tile_height = ZOE_SMALL_TILE_HEIGHT,
                               .block = (char *)memory + home_bytes(),
                               .block_bytes = bytes - home_bytes()};
    return renderer;
}

void zoe_renderer_destroy(zoe_renderer *renderer)
{
    if (!renderer)
        return;
    for (uint32_t i = 0; i < renderer->slice_capacity; i++) {
        zoe_arena_destroy(&renderer->slices[i].arena);
        zoe_arena_destroy(&renderer->slices[i].scratch);
    }
    if (renderer->extension.preview)
        renderer->extension.destroy_preview(renderer->extension.preview);
    zoe_arena_destroy(&renderer->extension.arena);
    zoe_arena_destroy(&renderer->home);
}

zoe_renderer_extension *zoe_renderer_extension_of(zoe_renderer *renderer)
{
    return &renderer->extension;
}

size_t zoe_renderer_memory_needed(const zoe_scene *scene, uint32_t clipped_triangles)
{
    const zoe_raster_bytes bytes = zoe_count_scene(scene, clipped_triangles);
    return home_bytes() + bytes.kept + bytes.scratch;
}

static void reset_memory(zoe_renderer *renderer, const zoe_scene *scene)
{
    for (uint32_t i = 0; i < renderer->slice_capacity; i++) {
        zoe_arena_reset(&renderer->slices[i].arena);
        zoe_arena_reset(&renderer->slices[i].scratch);
    }
    if (!renderer->block)
        return;
    /* The clipped triangles are not known yet. Only sorting needs scratch for them, and its
     * estimate has a margin. */
    const size_t wanted = zoe_count_scene(scene, 0).scratch;
    const size_t scratch = ZOE_MIN(wanted, renderer->block_bytes);
    renderer->slices->scratch = zoe_arena_fixed(renderer->block, scratch);
    renderer->slices->arena =
        zoe_arena_fixed(renderer->block + scratch, renderer->block_bytes - scratch);
}

/* Near actors go first and hide far ones before those are shaded. */
static const uint32_t *order_actors(const zoe_scene *scene, zoe_arena *arena)
{
    float *depths = ZOE_TAKE(arena, float, scene->actor_count);
    for (uint32_t i = 0; depths && i < scene->actor_count; i++)
        depths[i] = -zoe_affine_point(scene->camera.view_from_world,
                                      scene->actors[i].world_from_model.origin)
                         .z;
    return depths ? zoe_order_by_depth(depths, scene->actor_count, ZOE_USUAL_SLOTS, arena) : NULL;
}

static const zoe_light_source *lamps_in_view(const zoe_scene *scene, zoe_arena *arena)
{
    const zoe_affine view_from_world = scene->camera.view_from_world;
    zoe_light_source *lamps = ZOE_COPY(arena, scene->lamps, scene->lamp_count);
    for (uint32_t i = 0; lamps && i < scene->lamp_count; i++)
        lamps[i].position = lamps[i].range > 0
                                ? zoe_affine_point(view_from_world, lamps[i].position)
                                : zoe_affine_vector(view_from_world, lamps[i].position);
    return lamps;
}

static bool begin_shot(zoe_renderer *renderer, const zoe_scene *scene, int32_t width,
                       int32_t height)
{
    const uint32_t most = ZOE_MAX(scene->actor_count, scene->scenery_count);
    zoe_arena *arena = &renderer->slices->arena;
    zoe_shot *shot = &renderer->shot;
    *shot = (zoe_shot){.scene = scene,
                       .frame = zoe_scene_frame(scene, width, height, renderer->simd),
                       .toward_light = zoe_scene_light(scene).direction,
                       .slice_count = ZOE_MIN(ZOE_MAX(most, 1), renderer->slice_capacity)};
    /* A fixed block has room neither for small meshes nor for subdivided triangles. */
    shot->frame.small_meshes = !renderer->block && scene->style.rasterizer == ZOE_VECTOR_RASTERIZER;
    shot->frame.visibility_buffer = shot->frame.small_meshes && renderer->visibility;
    shot->frame.style.subdivide &= !renderer->block;
    if (scene->lamp_count)
        shot->frame.lamps = lamps_in_view(scene, arena);
    if (scene->style.shine > 0)
        shot->frame.sphere_map = zoe_sphere_map_create(&shot->frame.light, arena);
    zoe_blob *blob = scene->style.shadow ? ZOE_TAKE(arena, zoe_blob, 1) : NULL;
    if (blob)
        zoe_blob_make(blob);
    shot->blob = blob;
    if (scene->actor_count > 1 && !scene->keep_order)
        shot->order = order_actors(scene, arena);
    return !arena->failed;
}

static void fill_slice(void *context, uint32_t job, uint32_t worker)
{
    (void)worker;
    zoe_renderer *renderer = context;
    zoe_slice_fill(&renderer->slices[job], &renderer->shot, job);
}

static uint32_t tiles_across(int32_t pixels, int32_t tile_size)
{
    return (uint32_t)((pixels + tile_size - 1) / tile_size);
}

/* Actors hide much of the scenery, so they are drawn first if that cannot change the picture. */
static bool scenery_can_wait(const zoe_renderer *renderer)
{
    const zoe_scene *scene = renderer->shot.scene;
    bool can = scene->style.hiding != ZOE_PAINTER && !scene->style.shadow && !scene->keep_order &&
               !scene->style.wire_color && !(scene->style.shine > 0);
    for (uint32_t i = 0; can && i < scene->scenery_count; i++) {
        const zoe_batch *batch = &scene->scenery[i];
        can = batch->depth == ZOE_DEPTH_SOLID && !batch->line_count &&
              (!batch->material || batch->material->blend <= ZOE_BLEND_MASK);
    }
    return can;
}

static bool join_slices(zoe_renderer *renderer)
{
    const uint32_t count = renderer->shot.slice_count;
    zoe_pass passes[ZOE_PASS_COUNT] = {ZOE_PASS_SCENERY, ZOE_PASS_SHADOWS, ZOE_PASS_SOLID,
                                       ZOE_PASS_TRANSLUCENT, ZOE_PASS_OVERLAYS};
    if (scenery_can_wait(renderer)) {
        passes[0] = ZOE_PASS_SOLID;
        passes[2] = ZOE_PASS_SCENERY;
    }
    zoe_queue all = {0};
    for (const zoe_pass *pass = passes; pass < passes + ZOE_PASS_COUNT; pass++)
        for (uint32_t i = 0; i < count; i++) {
            const zoe_slice *slice =
                &renderer->slices[*pass == ZOE_PASS_TRANSLUCENT ? count - 1 - i : i];
            if (slice->arena.failed || slice->scratch.failed)
                return false;
            zoe_queue_join(&all, slice->queues[*pass]);
        }
    zoe_slice *first = renderer->slices;
    if (!zoe_draw_list_create(&renderer->list, &renderer->shot.frame, all, &first->arena,
                              &first->scratch))
        return false;
    const zoe_frame *frame = &renderer->shot.frame;
    renderer->tile_order =
        count > 1 ? zoe_order_tiles(&renderer->list, tiles_across(frame->width, ZOE_TILE_WIDTH),
                                    tiles_across(frame->height, renderer->tile_height),
                                    renderer->tile_height, &first->arena)
                  : NULL;
    if (renderer->block)
        renderer->tiles = zoe_arena_take(&first->scratch, 1, zoe_tile_bytes(renderer->tile_height));
    return renderer->tiles && !first->arena.failed;
}

bool zoe_render_prepare(zoe_renderer *renderer, const zoe_scene *scene, int32_t width,
                        int32_t height, zoe_error *error)
{
    const zoe_camera *camera = &scene->camera;
    renderer->shot.scene = NULL;
    if (width < 1 || height < 1 || ZOE_MAX(width, height) > (int32_t)ZOE_MAX_IMAGE_SIDE)
        return zoe_fail(error, ZOE_PAST_LIMIT, "a picture's sides must be from 1 to %u pixels",
                        ZOE_MAX_IMAGE_SIDE);
    if (!(camera->near > 0 && camera->far > camera->near && zoe_camera_zoom(camera) > 0))
        return zoe_fail(error, ZOE_BAD_USAGE, "the camera needs a focal length and 0 < near < far");
    reset_memory(renderer, scene);
    if (begin_shot(renderer, scene, width, height)) {
        zoe_workers_run(renderer->workers, fill_slice, renderer, renderer->shot.slice_count);
        if (join_slices(renderer))
            return true;
    }
    renderer->shot.scene = NULL;
    return zoe_fail_memory(error);
}

typedef struct strip_job {
    zoe_renderer *renderer;
    const zoe_picture *strip;
    int32_t top;
    uint32_t columns;
    const uint32_t *order;
    bool softens_early; /* each row of tiles is softened while it is still in the cache */
} strip_job;

static void soften_rows(void *context, uint32_t job, uint32_t worker)
{
    (void)worker;
    const strip_job *s = context;
    const int32_t height = s->renderer->tile_height, top = (int32_t)job * height;
    const zoe_picture rows = zoe_picture_crop(s->strip, 0, top, s->strip->width,
                                              ZOE_MIN(s->strip->height - top, height));
    ZOE_PICK(s->renderer->simd, zoe_soften)(&rows);
}

static void draw_tile(void *context, uint32_t job, uint32_t worker)
{
    const strip_job *s = context;
    zoe_renderer *renderer = s->renderer;
    job = s->order ? s->order[job] : job;
    const int32_t x = (int32_t)(job % s->columns) * ZOE_TILE_WIDTH;
    const int32_t y = (int32_t)(job / s->columns) * renderer->tile_height;
    const zoe_picture target =
        zoe_picture_crop(s->strip, x, y, ZOE_MIN(s->strip->width - x, ZOE_TILE_WIDTH),
                         ZOE_MIN(s->strip->height - y, renderer->tile_height));
    const size_t bytes = zoe_tile_bytes(renderer->tile_height);
    char *memory = renderer->tiles + worker * bytes;
    char *visibility =
        renderer->visibility ? renderer->visibility + worker * zoe_visibility_bytes() : NULL;
    if (!renderer->tile_used[worker]) {
        zoe_tile_memory_init(memory, renderer->tile_height, visibility);
        renderer->tile_used[worker] = true;
    }
    zoe_draw_tile(&renderer->shot.frame, &renderer->list, memory, visibility, &target, x,
                  s->top + y);
    if (s->softens_early && job % s->columns == s->columns - 1)
        soften_rows(context, job / s->columns, worker);
}

void zoe_render_strip(zoe_renderer *renderer, const zoe_picture *strip, int32_t top)
{
    /* There is nothing to draw after a frame that could not be prepared. */
    if (!renderer->shot.scene)
        return;
    const bool whole = strip->height == renderer->shot.frame.height;
    const bool softens = renderer->shot.frame.style.soften && !renderer->shot.frame.keep_picture;
    strip_job job = {renderer,
                     strip,
                     top,
                     tiles_across(strip->width, ZOE_TILE_WIDTH),
                     whole ? renderer->tile_order : NULL,
                     softens && zoe_workers_count(renderer->workers) == 1};
    zoe_workers_run(renderer->workers, draw_tile, &job,
                    job.columns * tiles_across(strip->height, renderer->tile_height));
    if (softens && !job.softens_early)
        zoe_workers_run(renderer->workers, soften_rows, &job,
                        tiles_across(strip->height, renderer->tile_height));
}
