/* Draws a whole picture with the rasterizer that the style names. This is a file of its own, so
 * that a program that only draws strips does not link the scanline preview. */
#include "scene/preview.h"
#include "scene/renderer.h"

static bool render_tiles(zoe_renderer *renderer, const zoe_scene *scene, const zoe_picture *picture,
                         zoe_error *error)
{
    if (!zoe_render_prepare(renderer, scene, picture->width, picture->height, error))
        return false;
    zoe_render_strip(renderer, picture, 0);
    return true;
}

/* A device draws only actors. The sky, the scenery and the overlays around them are drawn in tiles.
 */
static bool render_preview(zoe_renderer *renderer, const zoe_scene *scene, zoe_picture picture,
                           zoe_error *error)
{
    zoe_renderer_extension *extension = zoe_renderer_extension_of(renderer);
    if (!extension->preview && extension->arena.allocator.allocate) {
        extension->preview = zoe_preview_create(&extension->arena.allocator);
        extension->destroy_preview = zoe_preview_destroy;
    }
    if (!extension->preview)
        return zoe_fail_memory(error);
    /* Scenery may stand in front of an actor, so its depths must be kept. */
    if (!picture.depths && scene->scenery_count && !scene->keep_picture) {
        zoe_arena_reset(&extension->arena);
        picture.depth_stride = (size_t)picture.width;
        picture.depths =
            ZOE_TAKE(&extension->arena, float, picture.depth_stride *(size_t)picture.height);
        if (!picture.depths)
            return zoe_fail_memory(error);
    }
    zoe_scene around = *scene;
    around.style.rasterizer = ZOE_VECTOR_RASTERIZER;
    around.actor_count = around.overlay_count = 0;
    if (!render_tiles(renderer, &around, &picture, error) ||
        !zoe_preview_draw(extension->preview, scene, &picture, error))
        return false;
    around.scenery_count = 0;
    around.overlay_count = scene->overlay_count;
    around.keep_picture = true;
    return scene->overlay_count == 0 || render_tiles(renderer, &around, &picture, error);
}

bool zoe_render(zoe_renderer *renderer, const zoe_scene *scene, const zoe_picture *picture,
                zoe_error *error)
{
    return scene->style.rasterizer == ZOE_SCANLINE_RASTERIZER
               ? render_preview(renderer, scene, *picture, error)
               : render_tiles(renderer, scene, picture, error);
}
