#include "bake/sprite/framing.h"

#include "asset/sprite_view.h"

#define DEFAULT_DIRECTIONS 8u
#define DEFAULT_HEIGHT 64u
#define LENS_DISTANCE 32.0f /* in multiples of the subject's reach */

/* The radius of a sphere about the anchor that holds the box. */
static float reach_of(zoe_box box, zoe_vec3 anchor)
{
    return zoe_vec3_distance(zoe_box_centre(box), anchor) + zoe_box_diagonal(box) / 2;
}

/* ---- Scale and pivot ---- */

/* The anchor and the scale come from the rest pose, so bakes of different clips agree. */
static zoe_atlas frame_rest_pose(const zoe_baker *baker, zoe_box box)
{
    const zoe_bake_choices *choices = &baker->choices;
    const zoe_vec3 centre = zoe_box_centre(box), size = zoe_box_size(box);
    /* A character usually stands on the origin, and is symmetrical about it whatever it holds. */
    const bool on_origin = fabsf(centre.x) <= size.x / 2 && fabsf(centre.z) <= size.z / 2;
    /* What lies flat would otherwise become enormous. */
    const float tall = zoe_max(size.y, zoe_box_diagonal(box) / 4);
    zoe_atlas atlas = {.direction_count = DEFAULT_DIRECTIONS,
                       .anchor = {on_origin ? 0 : centre.x, box.min.y, on_origin ? 0 : centre.z},
                       .texel_size = tall / DEFAULT_HEIGHT};
    if (!choices->orthographic)
        atlas.eye_distance = LENS_DISTANCE * reach_of(box, atlas.anchor);
    if (baker->source->technique == ZOE_SPRITE)
        atlas = baker->source->atlas;
    else
        atlas.pitch_degrees = choices->pitch_degrees;
    if (choices->directions)
        atlas.direction_count = choices->directions;
    if (choices->yaw_degrees != 0)
        atlas.yaw_degrees = choices->yaw_degrees;
    if (choices->height)
        atlas.texel_size = tall / (float)choices->height;
    atlas.normal_map = choices->normal_map;
    return atlas;
}

typedef struct extent_search {
    const zoe_model *model;
    const zoe_clip_set *clips;
    const zoe_timeline *timeline;
    const zoe_atlas *atlas;
    zoe_box *extents; /* for each moment, in the space of zoe_sprite_view_from_model() */
} extent_search;

static zoe_box extent_of_cells(const zoe_model *sprites)
{
    const zoe_atlas *atlas = &sprites->atlas;
    zoe_box box = {{0, 0, 0}, {0, 0, 0}};
    for (uint32_t i = 0; i < sprites->frame_count * atlas->direction_count; i++) {
        const zoe_cell cell = atlas->cells[i];
        const zoe_vec3 corner = {cell.left, cell.top, 0}, size = {cell.width, cell.height, 0};
        if (cell.width)
            box = zoe_box_union(box, (zoe_box){corner, zoe_vec3_add(corner, size)});
    }
    return zoe_box_transform(zoe_affine_placed((zoe_vec3){0, 0, 0}, 0, atlas->texel_size), box);
}

static bool measure_moment(void *context, uint32_t job, zoe_worker *worker)
{
    const extent_search *s = context;
    zoe_moment moment = s->timeline->moments[job];
    if (moment.clip != ZOE_REST)
        moment.clip = zoe_clip_set_at(*s->clips, moment.clip);
    zoe_poser poser;
    if (!zoe_poser_create(&poser, s->model, false, worker) || !zoe_poser_pose(&poser, moment))
        return false;
    zoe_box box = {{0, 0, 0}, {0, 0, 0}};
    for (uint32_t d = 0; d < s->atlas->direction_count; d++) {
        const zoe_affine view_from_model =
            zoe_sprite_view_from_model(s->atlas, zoe_direction_yaw(s->atlas, d));
        for (uint32_t v = 0; v < poser.vertex_count; v++)
            box = zoe_box_include(
                box, zoe_sprite_project(s->atlas,
                                        zoe_affine_point(view_from_model, poser.positions[v])));
    }
    s->extents[job] = box;
    return true;
}

/* Finds the box around the anchor and every frame that a sheet will show. */
static bool find_extent(zoe_baker *baker, extent_search *s, zoe_box *extent)
{
    if (s->model->technique == ZOE_SPRITE) {
        *extent = extent_of_cells(s->model);
        return true;
    }
    const uint32_t count = s->timeline->count;
    s->extents = ZOE_TAKE(&baker->task.arena, zoe_box, count);
    if (!s->extents)
        return zoe_baker_fail_memory(baker);
    if (!zoe_task_run(&baker->task, measure_moment, s, count, 0.1f))
        return false;
    /* A sheet shows the rest pose, which is moment 0, only if it has no clips. */
    *extent = s->extents[count - 1];
    for (uint32_t m = 1; m < count; m++)
        *extent = zoe_box_union(*extent, s->extents[m]);
    return true;
}

/* The pivot is in the middle of the cell from side to side, so that an engine can flip a sprite in
 * place, and as low as the frames allow. Without --sprite-height, the frames fill the cell. */
static void fit_to_grid(const zoe_baker *baker, zoe_box extent, zoe_atlas *atlas)
{
    const zoe_size cell = baker->choices.grid;
    const int32_t border = baker->choices.outline ? 1 : 0, half = cell.width / 2;
    /* One row is spare, because the pivot must lie on a whole pixel. */
    const float least_texel =
        zoe_max(zoe_max(-extent.min.x, extent.max.x) / (float)(half - border),
                (extent.max.y - extent.min.y) / (float)(cell.height - 2 * border - 1));
    if (!baker->choices.height && least_texel > 0 && baker->source->technique != ZOE_SPRITE)
        atlas->texel_size = least_texel;
    const float rows_below = ceilf(extent.max.y / atlas->texel_size - 0.1f);
    const int32_t below = (int32_t)zoe_clamp(rows_below, 0, (float)cell.height) + border;
    atlas->grid = (zoe_cell){.width = (uint16_t)cell.width,
                             .height = (uint16_t)cell.height,
                             .left = (int16_t)-half,
                             .top = (int16_t)(below - cell.height)};
}

bool zoe_frame_sprites(zoe_baker *baker, const zoe_timeline *timeline, zoe_atlas *atlas)
{
    const zoe_model *unhidden = baker->whole_source->unhidden;
    zoe_box box = baker->box, extent;
    if (unhidden && !zoe_task_reference_box(&baker->task, unhidden, &box))
        return false;
    *atlas = frame_rest_pose(baker, box);
    if (!baker->choices.grid.width) {
        atlas->grid = (zoe_cell){0};
        return true;
    }
    extent_search search = {unhidden ? unhidden : baker->whole_source, &baker->task.options->clips,
                            timeline, atlas};
    if (!find_extent(baker, &search, &extent))
        return false;
    fit_to_grid(baker, extent, atlas);
    return true;
}

/* ---- The camera ---- */

zoe_camera zoe_sprite_camera(const zoe_atlas *atlas, zoe_box box, uint32_t direction,
                             zoe_cell *window)
{
    const float reach = reach_of(box, atlas->anchor) + atlas->texel_size;
    const float distance = zoe_max(atlas->eye_distance, 4 * reach), scale = 1 / atlas->texel_size;
    zoe_camera camera =
        zoe_camera_orbit(atlas->anchor, distance, zoe_direction_yaw(atlas, direction),
                         atlas->pitch_degrees * ZOE_DEGREE, 1);
    const zoe_box seen = zoe_box_transform(camera.view_from_world, box);
    /* Even a long lens makes the near side a little larger. An outline needs one pixel more. */
    const float farthest =
        zoe_max(zoe_max(-seen.min.x, seen.max.x), zoe_max(-seen.min.y, seen.max.y));
    const float margin =
        2 + (atlas->eye_distance > 0 ? scale * farthest * reach / (distance - reach) : 0);
    const float left = floorf(seen.min.x * scale - margin),
                top = floorf(-seen.max.y * scale - margin);
    const float width = ceilf(seen.max.x * scale + margin) - left;
    const float height = ceilf(-seen.min.y * scale + margin) - top;
    *window = (zoe_cell){0};
    if (width <= ZOE_MAX_IMAGE_SIDE && height <= ZOE_MAX_IMAGE_SIDE &&
        farthest * scale + margin < INT16_MAX - 1)
        *window = (zoe_cell){.width = (uint16_t)width,
                             .height = (uint16_t)height,
                             .left = (int16_t)left,
                             .top = (int16_t)top};
    camera.focal_length = distance * scale / height;
    camera.shift = (zoe_vec2){-(left + width / 2) / height, (top + height / 2) / height};
    camera.near = distance - 2 * reach;
    camera.far = distance + 2 * reach;
    return atlas->eye_distance > 0 ? camera : zoe_camera_orthographic(camera, distance);
}
