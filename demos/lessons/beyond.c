/* The library's five techniques are not the only ones. This lesson plays one walk in three more,
 * each a back end in beyond/ that is added through zoe_model_load_custom(), and then drops a
 * ragdoll through the pose hook. A back end is one function: given a time or a pose, it emits
 * meshes, and the library keeps the clocks, lights them and draws them. */
#include "demos/lessons/beyond/beyond.h"
#include "demos/lessons/cast.h"

#include "anim/motion.h"

enum { CUTOUT, VOXELS, ELLIPSOIDS, RAGDOLL, PANELS, BACK_ENDS = RAGDOLL, DETAILS = 3 };

#define STEP_SECONDS 4.0f
#define PUSH_SECONDS 1.0f /* into each step */

typedef struct exhibit {
    zoe_beyond_model baked;
    zoe_player *player;
    size_t bytes;
} exhibit;

typedef struct lesson {
    zoe_control *subject, *detail, *spread, *push, *limit;
    zoe_cast cast; /* its one player is surveyed, and then becomes the ragdoll */
    zoe_survey survey;
    exhibit exhibits[DETAILS][BACK_ENDS]; /* each is baked when it is first shown */
    zoe_ragdoll *doll;
    zoe_player *floor;
    float length; /* from nose to tail */
} lesson;

static const struct {
    const char *heading, *pieces, *caption;
    zoe_color color;
    zoe_status (*bake)(const zoe_survey *survey, uint32_t detail, zoe_beyond_model *made);
} panels[PANELS] = {
    {"Cut-out", "Pictures",
     "A puppet of flat pictures, one for each limb. A key holds only a place and an angle, so the "
     "motion is smooth and small. It works from one side only.",
     ZOE_AMBER, zoe_cutout_bake},
    {"Voxels", "Cubes",
     "Each frame is a grid of coloured cubes, which can be seen from any side. As with sprites, "
     "every frame is stored whole, and the motion steps from one to the next.",
     ZOE_AZURE, zoe_voxels_bake},
    {"Ellipsoids", "Ellipsoids",
     "Stretched balls hang from the skeleton. Each is one matrix and one colour, so the body is "
     "tiny and most of the bytes are the clip. Nothing can be flat or sharp.",
     ZOE_MINT, zoe_ellipsoids_bake},
    {"Ragdoll", "Bodies",
     "After the push there is no clip. Each limb is a falling body, and the joints hold them "
     "together. Without limits on the joints, the figure folds into a heap.",
     ZOE_VIOLET},
};

static zoe_status prepare(lesson *self, uint32_t kind, uint32_t detail)
{
    exhibit *item = &self->exhibits[detail][kind];
    zoe_context *context = self->cast.context;
    if (item->bytes)
        return ZOE_OK;
    zoe_model_info info = {sizeof info};
    float matrix[16];
    zoe_affine_to_columns(kind == ELLIPSOIDS ? self->cast.world_from_model : ZOE_AFFINE_IDENTITY,
                          matrix);
    /* The survey reads the ragdoll's player, which must then follow its clip alone. */
    zoe_ragdoll_drop(self->doll, 0, 0, 0);
    zoe_status status = panels[kind].bake(&self->survey, detail + 1, &item->baked);
    if (status == ZOE_OK)
        status = zoe_player_create(context, item->baked.model, &item->player);
    if (status == ZOE_OK)
        status = zoe_player_configure(item->player,
                                      ZOE_DESC(zoe_player_desc, .user = &self->spread->value));
    if (status == ZOE_OK)
        status = zoe_player_play(item->player, ZOE_DESC(zoe_play_desc, .clip = "0"));
    if (status == ZOE_OK)
        status = zoe_player_place(item->player, ZOE_DESC(zoe_place_desc, .matrix = matrix));
    if (status == ZOE_OK)
        status = zoe_model_describe(context, item->baked.model, &info);
    item->bytes = info.bytes;
    return status;
}

/* The walk is timed to reach its first frame, where the ragdoll starts, at the push. */
static zoe_status pose_ragdoll(const zoe_stage *stage, lesson *self)
{
    const float since = fmodf(stage->seconds, STEP_SECONDS) - PUSH_SECONDS;
    const float cycles = zoe_min(since, 0) / zoe_clip_seconds(stage->model, self->cast.clip);
    zoe_ragdoll_drop(self->doll, self->push->value / 1.45f, self->limit->value * ZOE_DEGREE, since);
    return zoe_player_seek(self->cast.players[0], 0, cycles - floorf(cycles));
}

static bool draw_player(zoe_stage *stage, const lesson *self, zoe_rect rect, zoe_player *player,
                        uint32_t kind, zoe_error *error)
{
    zoe_screen screen;
    if (!zoe_screen_create(stage, &screen, rect, 1000, 0))
        return zoe_fail_memory(error);
    const zoe_orbit *orbit = &stage->orbit;
    const bool falls = kind == RAGDOLL;
    /* The camera swings round the chosen one, to show it from the front too. */
    const float swing = 0.45f - 0.4f * zoe_cos(2 * ZOE_PI * stage->seconds / STEP_SECONDS);
    const float yaw = orbit->yaw_radians - (kind == zoe_chosen(self->subject) ? swing : 0);
    const float pitch = orbit->pitch_radians + (falls ? 0.2f : 0);
    const zoe_vec3 back = {zoe_sin(yaw) * zoe_cos(pitch), zoe_sin(pitch),
                           zoe_cos(yaw) * zoe_cos(pitch)};
    const zoe_vec3 target = {0, falls ? 0.4f : 0.5f, falls ? -0.5f : 0};
    const float narrowness = (float)screen.height / (float)screen.width;
    const float distance = 2.3f *
                           zoe_max(1.2f, (falls ? zoe_max(1.55f, self->length + 1)
                                                : zoe_max(0.8f, 1.1f * self->length)) *
                                             narrowness) /
                           orbit->zoom;
    const zoe_pinhole camera =
        zoe_pinhole_create(&screen, zoe_vec3_add_scaled(target, back, distance),
                           zoe_vec3_scale(back, -1), 25 * ZOE_DEGREE);
    zoe_player *const players[] = {self->floor, player};
    zoe_draw_desc desc = zoe_cast_draw_desc(&self->cast, &screen, &camera);
    desc.players = players;
    desc.player_count = ZOE_COUNT(players);
    desc.keep_pixels = false;
    desc.sky_top = __builtin_bswap32(ZOE_SKY);
    desc.shadows = true;
    desc.lamps = &(zoe_lamp){{0.55f, 0.75f, 0.45f}, .strength = 0.6f};
    desc.lamp_count = 1;
    desc.ambient = 0x9898a8ff;
    if (!zoe_cast_check(&self->cast, zoe_draw(self->cast.context, &desc), error))
        return false;
    zoe_screen_show(stage, &screen);
    return true;
}

static bool draw(zoe_stage *stage, void *state, zoe_error *error)
{
    lesson *self = state;
    const uint32_t detail = zoe_chosen(self->detail);
    stage->caption = panels[zoe_chosen(self->subject)].caption;
    for (uint32_t kind = 0; kind < BACK_ENDS; kind++)
        if (!zoe_cast_check(&self->cast, prepare(self, kind, detail), error))
            return false;
    /* Before the push, the ragdoll's settings change nothing. */
    self->push->disabled = self->limit->disabled =
        fmodf(stage->seconds, STEP_SECONDS) <= PUSH_SECONDS;
    zoe_rect left = stage->content;
    const zoe_rect right = zoe_cut_right(&left, 0.31f * left.width);
    zoe_cut_right(&left, ZOE_GAP);
    for (uint32_t kind = 0; kind < PANELS; kind++) {
        const bool falls = kind == RAGDOLL;
        const exhibit item = falls ? (exhibit){{NULL, zoe_ragdoll_body_count(self->doll)},
                                               self->cast.players[0],
                                               zoe_ragdoll_bytes(self->doll)}
                                   : self->exhibits[detail][kind];
        const zoe_figure bytes = zoe_bytes_figure(item.bytes);
        const zoe_readout readouts[] = {
            {ZOE_READOUT_TEXT, panels[kind].pieces,
             zoe_stage_format(stage, "%u", item.baked.piece_count)},
            {ZOE_READOUT_TEXT, falls ? "Besides the skin" : "Bytes", bytes.text}};
        const zoe_rect rect = zoe_stage_panel(
            stage, &(zoe_panel){falls ? right : zoe_rect_cell(left, BACK_ENDS, 1, ZOE_GAP, kind),
                                panels[kind].heading, NULL, panels[kind].color,
                                panels[kind].caption, .readout_count = 2, .readouts = readouts,
                                .selected = kind == zoe_chosen(self->subject),
                                .sets = self->subject, .sets_value = (float)kind});
        const zoe_status posed =
            falls ? pose_ragdoll(stage, self)
                  : zoe_player_seek(item.player, 0, zoe_cast_progress(stage, &self->cast));
        if (!zoe_cast_check(&self->cast, posed, error) ||
            !draw_player(stage, self, rect, item.player, kind, error))
            return false;
    }
    return true;
}

static zoe_status add_floor(lesson *self)
{
    static const float corners[] = {-9, 0, -9, -9, 0, 9, 9, 0, 9, 9, 0, -9};
    static const float uvs[] = {0, 0, 0, 24, 24, 24, 24, 0};
    static const uint32_t indices[] = {0, 1, 2, 0, 2, 3};
    static const zoe_color tiles[] = {ZOE_LIGHT_TILE, ZOE_DARK_TILE, ZOE_DARK_TILE, ZOE_LIGHT_TILE};
    const zoe_mesh_desc mesh = {sizeof mesh,
                                4,
                                2,
                                corners,
                                .uvs = uvs,
                                .indices = indices,
                                .texels = (const uint8_t *)tiles,
                                .texture_width = 2,
                                .texture_height = 2,
                                .unlit = true,
                                .pixelated = true};
    zoe_model *model;
    zoe_status status = zoe_model_load_mesh(self->cast.context, &mesh, &model);
    if (status == ZOE_OK)
        status = zoe_player_create(self->cast.context, model, &self->floor);
    return status ? status
                  : zoe_player_configure(self->floor, ZOE_DESC(zoe_player_desc, .scenery = true));
}

static zoe_status add_ragdoll(zoe_stage *stage, lesson *self)
{
    uint32_t *parents = ZOE_TAKE(&stage->arena, uint32_t, self->survey.node_count);
    for (uint32_t node = 0; parents && node < self->survey.node_count; node++)
        parents[node] = self->cast.nodes[node].parent;
    self->doll = parents ? zoe_ragdoll_create(&self->survey, parents) : NULL;
    if (!self->doll)
        return ZOE_ERROR_MEMORY;
    return zoe_player_configure(
        self->cast.players[0],
        ZOE_DESC(zoe_player_desc, .adjust = zoe_ragdoll_pose, .user = self->doll));
}

static bool create(zoe_stage *stage, void *state, zoe_error *error)
{
    lesson *self = state;
    stage->loop_seconds = PANELS * STEP_SECONDS;
    stage->film_rate = 12.5f;
    stage->caption = "";
    stage->orbit = (zoe_orbit){68 * ZOE_DEGREE, 10 * ZOE_DEGREE, 1};
    stage->sway_radians = 0;
    self->subject = zoe_stage_control(
        stage,
        &(zoe_control){ZOE_CHOICE, "About",
                       ZOE_CHOICES("Cut-out", "Voxels", "Ellipsoids", "Ragdoll"), .key = 's',
                       ZOE_SCRIPT({0, CUTOUT}, {4, VOXELS}, {8, ELLIPSOIDS}, {12, RAGDOLL})});
    self->detail = zoe_stage_control(
        stage, &(zoe_control){ZOE_CHOICE, "Detail", ZOE_CHOICES("Low", "Middle", "High"),
                              .key = 'd', ZOE_SCRIPT({0, 1}, {6, 0}, {7, 1})});
    self->spread = zoe_stage_control(
        stage, &(zoe_control){ZOE_SLIDER, "Pull apart", .unit = "%", .key = 'e',
                              ZOE_SCRIPT({0, 0}, {1.8f, 0}, {2.6f, 1}, {3.2f, 1}, {4, 0}, {9.4f, 0},
                                         {10.2f, 1}, {11.2f, 1}, {12, 0})});
    self->push = zoe_stage_control(stage, &(zoe_control){ZOE_SLIDER, "Push", 1.6f, .high = 3,
                                                         .step = 0.1f, .unit = " m/s", .key = 'u'});
    self->limit = zoe_stage_control(
        stage,
        &(zoe_control){ZOE_SLIDER, "Joint limit", .high = 180, .step = 5, .unit = "°", .key = 'l',
                       ZOE_SCRIPT({0, 45}, {12, 45}, {12.5f, 180}, {15.99f, 180})});
    if (zoe_model_triangle_count(stage->model) == 0)
        return zoe_lesson_refuse(stage, "a 3D mesh", error);
    zoe_cast *cast = &self->cast;
    const zoe_cast_options options = {1, 1, "walk", ZOE_SKINNED};
    if (!zoe_lesson_check_motion(stage, zoe_lesson_clip(stage, options.clip_words), error) ||
        !zoe_cast_create(stage, cast, &options, error) ||
        !zoe_cast_place(stage, cast, 0, (zoe_vec3){0}, 0, error))
        return false;
    if (!zoe_model_node_name(cast->model, 0))
        return zoe_lesson_refuse(stage, "a skeleton, or motion to fit one to", error);
    const zoe_box box = zoe_stage_bounds(stage, stage->model, cast->clip);
    self->length = zoe_box_size(zoe_box_transform(cast->world_from_model, box)).z;
    self->survey = (zoe_survey){cast->context, cast->model, cast->players[0], &stage->arena};
    return zoe_cast_check(cast, zoe_survey_take(&self->survey), error) &&
           zoe_cast_check(cast, add_ragdoll(stage, self), error) &&
           zoe_cast_check(cast, add_floor(self), error);
}

static void destroy(void *state)
{
    zoe_cast_destroy(&((lesson *)state)->cast);
}

const zoe_show_kind zoe_beyond_lesson = {"beyond",
                                         "Beyond the five",
                                         "Cut-outs, voxels, ellipsoids and a ragdoll",
                                         sizeof(lesson),
                                         create,
                                         draw,
                                         destroy,
                                         zoe_subject_techniques,
                                         0.3f,
                                         VOXELS};
