/* One small courtyard in all eight looks. Its straight lines are there to show what each gets
 * wrong. */
#include "demos/lessons/common.h"

#include "assets/props.h"

enum { TEXELS = 128, FINE_CUTS = 6, CRATES = 2 };
enum { FLOOR, WALLS, BLOCKS, SETS };

#define HALF_WIDTH 1.8f
#define GRID_SECONDS 6.0f
#define LOOK_SECONDS 2.0f

typedef struct lesson {
    zoe_control *enlarged, *coarse;
    uint32_t clip;
    zoe_actor actors[2]; /* the character and a flag */
    zoe_image images[SETS];
    zoe_batch sets[2][SETS]; /* finely cut, then as few triangles as can be */
} lesson;

static zoe_color texel_of(uint32_t set, uint32_t x, uint32_t y)
{
    if (set == FLOOR)
        return x % 64 < 3 || y % 64 < 3 ? ZOE_RGB(70, 72, 96)
               : (x ^ y) & 64           ? ZOE_RGB(226, 216, 192)
                                        : ZOE_RGB(126, 148, 184);
    if (set == WALLS) {
        const uint32_t along = x + (y & 32);
        return y % 32 < 4 || along % 64 < 4 ? ZOE_RGB(56, 58, 84)
               : (along / 64 + y / 64) % 2  ? ZOE_RGB(104, 100, 146)
                                            : ZOE_RGB(122, 112, 156);
    }
    const bool frame = (x + 16) % TEXELS < 32 || (y + 16) % TEXELS < 32 || x - y + 12 < 24;
    return frame        ? ZOE_RGB(226, 172, 100)
           : x % 24 < 3 ? ZOE_RGB(96, 60, 36)
                        : ZOE_RGB(176, 118, 62);
}

static bool paint(zoe_image *image, uint32_t set, zoe_arena *arena)
{
    zoe_color *texels = ZOE_TAKE(arena, zoe_color, TEXELS * TEXELS);
    for (uint32_t i = 0; texels && i < TEXELS * TEXELS; i++)
        texels[i] = texel_of(set, i % TEXELS, i / TEXELS);
    *image = (zoe_image){TEXELS, TEXELS, texels};
    return texels && zoe_image_add_mipmaps(image, arena);
}

/* The walls face inward only, so the nearest are culled and never hide the scene. */
static bool build(const lesson *self, uint32_t cuts, zoe_batch batches[SETS], zoe_arena *arena)
{
    const uint32_t quads[SETS] = {cuts * cuts, 4 * cuts * cuts, CRATES * ZOE_BOX_QUADS};
    const float h = HALF_WIDTH;
    zoe_quads sets[SETS];
    for (uint32_t i = 0; i < SETS; i++)
        if (!zoe_quads_create(&sets[i], quads[i], &self->images[i], arena))
            return false;
    zoe_quads_add_grid(&sets[FLOOR], (zoe_quad_grid){{-h, 0, h},
                                                     {2 * h, 0, 0},
                                                     {0, 0, -2 * h},
                                                     cuts,
                                                     cuts,
                                                     {ZOE_WHITE, ZOE_RGB(236, 236, 236)},
                                                     {4, 4}});
    zoe_vec3 corner = {-h, 0, -h}, across = {2 * h, 0, 0};
    for (int wall = 0; wall < 4; wall++) {
        const zoe_vec3 inward = {-across.z, 0, across.x};
        const zoe_color color = zoe_lit(ZOE_WHITE, inward);
        zoe_quads_add_grid(
            &sets[WALLS],
            (zoe_quad_grid){
                corner, across, {0, 0.6f, 0}, cuts, (cuts + 2) / 3, {color, color}, {6, 1}});
        corner = zoe_vec3_add(corner, across);
        across = inward;
    }
    zoe_quads_add_box(&sets[BLOCKS], (zoe_box){{0.35f, 0, -1.1f}, {0.8f, 0.45f, -0.65f}},
                      ZOE_WHITE);
    zoe_quads_add_box(&sets[BLOCKS], (zoe_box){{-0.8f, 0, -0.2f}, {-0.52f, 0.28f, 0.08f}},
                      ZOE_WHITE);
    sets[FLOOR].batch.depth = ZOE_DEPTH_IGNORED;
    for (uint32_t i = 0; i < SETS; i++)
        batches[i] = sets[i].batch;
    return true;
}

/* A look that the user has asked for stays enlarged. */
static void add_controls(zoe_stage *stage, lesson *self)
{
    const char *names[ZOE_LOOK_COUNT];
    zoe_script_key beats[ZOE_LOOK_COUNT];
    for (uint32_t i = 0; i < ZOE_LOOK_COUNT; i++) {
        names[i] = i ? zoe_looks[i].name : "all eight";
        beats[i] = (zoe_script_key){i ? GRID_SECONDS + LOOK_SECONDS * (float)(i - 1) : 0, (float)i};
    }
    const uint32_t asked_for = zoe_stage_look_number(stage);
    self->enlarged = zoe_stage_control(
        stage, &(zoe_control){ZOE_CHOICE, "Look", (float)asked_for, .choices = names,
                              .choice_count = ZOE_LOOK_COUNT, .script = beats,
                              .script_length = asked_for ? 0 : ZOE_LOOK_COUNT, .key = 'l',
                              .place = ZOE_TOOLBAR});
    self->coarse = zoe_stage_control(stage, &(zoe_control){ZOE_TOGGLE, "Huge triangles", .key = 't',
                                                           .place = ZOE_TOOLBAR,
                                                           ZOE_SCRIPT({3, 1}, {GRID_SECONDS, 0})});
}

static bool create(zoe_stage *stage, void *state, zoe_error *error)
{
    lesson *self = state;
    stage->loop_seconds = GRID_SECONDS + LOOK_SECONDS * (ZOE_LOOK_COUNT - 1);
    stage->film_rate = 12.5f;
    stage->caption = "";
    stage->help = "Click a look to enlarge it, and again to see all eight.";
    stage->orbit = (zoe_orbit){8 * ZOE_DEGREE, 14 * ZOE_DEGREE, 1};
    stage->sway_radians = 12 * ZOE_DEGREE;
    add_controls(stage, self);
    const zoe_model *flag =
        zoe_stage_keep(stage, zoe_flag_create(stage->settings.allocator, 20, 16, error));
    if (!flag)
        return false;
    for (uint32_t i = 0; i < SETS; i++)
        if (!paint(&self->images[i], i, &stage->arena))
            return zoe_fail_memory(error);
    if (!build(self, FINE_CUTS, self->sets[0], &stage->arena) ||
        !build(self, 1, self->sets[1], &stage->arena) ||
        !zoe_actor_create(&self->actors[0], stage->model, &stage->arena) ||
        !zoe_actor_create(&self->actors[1], flag, &stage->arena))
        return zoe_fail_memory(error);
    self->clip = zoe_lesson_clip(stage, "");
    self->actors[0].world_from_model = zoe_stand_at(
        zoe_stage_bounds(stage, stage->model, self->clip), (zoe_vec3){0}, -20 * ZOE_DEGREE);
    self->actors[1].world_from_model = zoe_affine_placed((zoe_vec3){-1.2f, 0, -0.8f}, 0, 0.52f);
    return true;
}

/* Late, so that an 8-bit palette is always fitted to the same scenery. */
static void swap_scenery(void *user, zoe_scene *scene)
{
    const lesson *self = user;
    scene->scenery = self->sets[zoe_is_on(self->coarse)];
}

static bool draw_look(zoe_stage *stage, lesson *self, zoe_rect card, uint32_t index,
                      zoe_error *error)
{
    const zoe_look *look = zoe_stage_look(stage, index);
    const bool enlarged = zoe_chosen(self->enlarged) > 0;
    const zoe_box subject = {{-0.3f, 0, -0.3f}, {0.3f, 1, 0.3f}};
    const zoe_rect rect = zoe_stage_panel(
        stage, &(zoe_panel){card, look->title, NULL, enlarged && index ? ZOE_ACCENT : ZOE_INK,
                            look->summary, .sets = self->enlarged,
                            .sets_value = enlarged ? 0 : (float)index});
    const zoe_camera camera =
        zoe_camera_orbit(zoe_box_centre(subject), 1.75f / stage->orbit.zoom,
                         stage->orbit.yaw_radians, stage->orbit.pitch_radians, 1.45f);
    const zoe_viewport view = {rect,
                               subject,
                               self->actors,
                               ZOE_COUNT(self->actors),
                               .look = look,
                               .camera = &camera,
                               .no_floor = true,
                               .scenery_count = SETS,
                               .scenery = self->sets[0],
                               .adjust = swap_scenery,
                               .user = self};
    return zoe_viewport_draw(stage, &view, error);
}

static const char *caption_for(zoe_stage *stage, const lesson *self)
{
    const zoe_look *look = &zoe_looks[zoe_chosen(self->enlarged)];
    if (zoe_chosen(self->enlarged))
        return zoe_stage_format(stage, "%s.\nA whole screen in this look has %d by %d pixels.",
                                look->summary, look->width, look->height);
    if (zoe_is_on(self->coarse))
        return "Now the floor is only two triangles. The Saturn and the PlayStation did not divide "
               "by depth at each pixel, so their textures bend and swim. Games cut large surfaces "
               "into small ones to hide it.";
    return "The same triangles, drawn eight ways. Each look is a list of what a machine could not "
           "afford: textures, a depth buffer, a divide for each pixel, fractions of a pixel, more "
           "than 256 colours.";
}

static bool draw(zoe_stage *stage, void *state, zoe_error *error)
{
    lesson *self = state;
    const uint32_t enlarged = zoe_chosen(self->enlarged);
    stage->caption = caption_for(stage, self);
    zoe_pose_toward(stage, &self->actors[0], self->clip, 1, (zoe_mix){0});
    zoe_pose_toward(stage, &self->actors[1], 0, 1, (zoe_mix){0});
    const uint32_t count = enlarged ? 2 : ZOE_LOOK_COUNT, rows = enlarged ? 1 : 2;
    for (uint32_t i = 0; i < count; i++)
        if (!draw_look(stage, self, zoe_rect_cell(stage->content, count / rows, rows, ZOE_GAP, i),
                       enlarged ? i * enlarged : i, error))
            return false;
    return true;
}

const zoe_show_kind zoe_eras_lesson = {"eras",
                                       "Eight looks",
                                       "One scene, as each generation of machines drew it",
                                       sizeof(lesson),
                                       create,
                                       draw,
                                       .subject = zoe_subject_rendering,
                                       .thumbnail_seconds = 15,
                                       .thumbnail_panel = 1};
