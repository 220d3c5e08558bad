/* Rigid parts: the tree that they hang in, and the cracks that open between them. */
#include "demos/lessons/common.h"

#include "anim/motion.h"

#define SPREAD 0.55f /* how much longer the bones are when fully exploded */
#define TREE_ROW 15.0f
#define CYCLE_SECONDS 2.8f /* a shorter clip is slowed to this, to give time to look */

typedef struct lesson {
    zoe_node_picker part;
    zoe_control *explode, *closer, *colors, *cracks;
    uint32_t clip;
    const bool *deformers;
    uint32_t *above; /* for each node, its nearest ancestor that carries a part */
    zoe_box box, exploded_box;
    zoe_actor rigid, original;
    zoe_backend lined; /* the rigid back end, showing the parts' insides */
} lesson;

/* Every part lies in its parent's frame, so lengthening those offsets pulls the body apart. */
static void explode(void *user, zoe_pose *pose)
{
    const lesson *self = user;
    for (uint32_t node = 0; node < pose->model->node_count; node++) {
        if (self->above[node] == ZOE_NONE)
            continue;
        zoe_transform local = zoe_pose_local(pose, node);
        local.translation = zoe_vec3_scale(local.translation, 1 + SPREAD * self->explode->value);
        zoe_pose_set_local(pose, node, local);
    }
}

static void pose(const zoe_stage *stage, lesson *self, bool exploded)
{
    const float duration = zoe_clip_seconds(stage->model, self->clip);
    const float seconds = duration < CYCLE_SECONDS
                              ? duration * fmodf(stage->seconds / CYCLE_SECONDS, 1)
                              : zoe_stage_clip_seconds(stage, stage->model, self->clip);
    /* The pieces are easier to tell apart near the rest pose. */
    const float calm = 0.85f * self->explode->value;
    zoe_layer layers[] = {{ZOE_REST, 0, calm}, {self->clip, seconds, 1 - calm}};
    zoe_actor_pose(&self->original, &(zoe_mix){2, .layers = layers}, stage->settings.simd);
    layers[1].clip = 0;
    zoe_actor_pose(
        &self->rigid,
        &(zoe_mix){2, .layers = layers, .adjust = exploded ? explode : NULL, .user = self},
        stage->settings.simd);
}

/* Draws each part again inside out and in one loud colour, which shows only through a crack. */
static bool emit_lined(const zoe_model *model, const void *state, const zoe_view *view,
                       zoe_arena *arena, zoe_geometry *geometry)
{
    static const zoe_material lining = {"", ZOE_RGB(255, 32, 160), ZOE_NONE, .unlit = true};
    const uint32_t count = model->part_count;
    zoe_batch *batches = ZOE_TAKE(arena, zoe_batch, 2 * count);
    zoe_material *outsides = ZOE_TAKE(arena, zoe_material, count);
    if (!batches || !outsides || !zoe_rigid_backend.emit(model, state, view, arena, geometry))
        return false;
    for (uint32_t p = 0; p < count; p++) {
        zoe_batch *outside = &batches[p], *inside = &batches[count + p];
        *outside = *inside = geometry->batches[p];
        outsides[p] = *outside->material;
        outsides[p].double_sided = false;
        outside->material = &outsides[p];
        inside->material = &lining;
        inside->triangles.mirrored = !outside->triangles.mirrored;
        inside->triangles.image = NULL;
        inside->triangles.colors = NULL;
    }
    *geometry = (zoe_geometry){2 * count, batches};
    return true;
}

static void add_controls(zoe_stage *stage, lesson *self)
{
    self->explode = zoe_stage_control(
        stage, &(zoe_control){ZOE_SLIDER, "Explode", .unit = "%", .key = 'e', .color = ZOE_CORAL,
                              ZOE_SCRIPT({2, 0}, {3.5f, 1}, {6, 1}, {7.5f, 0})});
    self->closer = zoe_stage_control(
        stage,
        &(zoe_control){ZOE_SLIDER, "Close in on the part", .unit = "%", .key = 'z',
                       .color = ZOE_CORAL, ZOE_SCRIPT({8, 0}, {9.2f, 1}, {12.8f, 1}, {13.9f, 0})});
    self->colors =
        zoe_stage_control(stage, &(zoe_control){ZOE_TOGGLE, "Colour the parts", .key = 'c',
                                                .color = ZOE_CORAL, ZOE_SCRIPT({1.5f, 1}, {8, 0})});
    self->cracks =
        zoe_stage_control(stage, &(zoe_control){ZOE_TOGGLE, "Paint the insides", .key = 'i',
                                                .color = ZOE_CORAL, ZOE_SCRIPT({0, 0}, {9.5f, 1})});
}

static bool create(zoe_stage *stage, void *state, zoe_error *error)
{
    lesson *self = state;
    stage->loop_seconds = 14;
    stage->caption = "";
    stage->help = "Click a name in the tree to pick that part.";
    stage->orbit = (zoe_orbit){48 * ZOE_DEGREE, 8 * ZOE_DEGREE, 1.08f};
    self->clip = zoe_lesson_clip(stage, "run");
    const zoe_model *model =
        zoe_lesson_bake(stage, ZOE_RIGID, self->clip, (zoe_bake_choices){0}, error);
    if (!model)
        return false;
    self->deformers = zoe_find_deformers(model, &stage->arena);
    self->above = ZOE_TAKE(&stage->arena, uint32_t, model->node_count);
    if (!self->deformers || !self->above || !zoe_actor_create(&self->rigid, model, &stage->arena) ||
        !zoe_actor_create(&self->original, stage->model, &stage->arena) ||
        !zoe_node_picker_create(
            stage, &self->part, model, self->deformers,
            zoe_node_called(model, self->deformers, "shin lowerleg calf knee leg"),
            (zoe_control){.label = "Part", .key = 'j', .color = ZOE_CORAL}))
        return zoe_fail_memory(error);
    for (uint32_t node = 0; node < model->node_count; node++) {
        const uint32_t parent = model->nodes[node].parent;
        self->above[node] =
            parent == ZOE_NONE || self->deformers[parent] ? parent : self->above[parent];
    }
    add_controls(stage, self);
    self->lined = zoe_rigid_backend;
    self->lined.emit = emit_lined;

    self->box = zoe_stage_framing(stage, stage->model, self->clip);
    self->explode->value = 1;
    pose(stage, self, true);
    self->explode->value = 0;
    self->exploded_box = zoe_actor_tight_bounds(&self->rigid, stage->settings.simd, &stage->frame);
    return true;
}

/* ---- The tree ---- */

static float depth_of(const lesson *self, uint32_t node, bool *follows)
{
    float depth = -1;
    for (*follows = false; node != ZOE_NONE; node = self->above[node], depth++)
        *follows |= node == zoe_picked_node(&self->part);
    return zoe_min(depth, 8);
}

/* As many rows as fit, around the part that is picked. Those that it carries are lit. */
static void draw_tree(zoe_stage *stage, const lesson *self, zoe_rect rect)
{
    const zoe_canvas *canvas = &stage->canvas;
    zoe_control *picker = self->part.control;
    const uint32_t count = picker->choice_count, picked = zoe_chosen(picker);
    rect =
        zoe_stage_panel(stage, &(zoe_panel){rect, "Part tree", zoe_stage_format(stage, "%u", count),
                                            .description = "The parts, each under its parent"});
    const uint32_t rows = ZOE_MIN(count, (uint32_t)(rect.height / TREE_ROW));
    const uint32_t first = ZOE_MIN(picked - ZOE_MIN(picked, rows / 2), count - rows);
    const float height = zoe_min((rect.height - 3) / (float)rows, 22);
    float ends[9] = {0}; /* of the line that hangs at each depth */
    for (uint32_t i = first; i < first + rows; i++) {
        zoe_rect row = zoe_rect_inset(zoe_cut_top(&rect, height), 4, 0);
        if (stage->clicked && zoe_rect_contains(row, stage->pointer))
            zoe_stage_set(stage, picker, (float)i);
        if (i == picked)
            zoe_draw_box(canvas, row, 4, ZOE_GROOVE);
        bool follows;
        const float depth = depth_of(self, self->part.nodes[i], &follows);
        const zoe_vec2 at = {row.x + 9 + 10 * depth, row.y + height / 2};
        const int level = (int)depth;
        if (level > 0) {
            const zoe_vec2 corner = {at.x - 10, at.y};
            const zoe_vec2 top = {corner.x, ends[level - 1] > 0 ? ends[level - 1] + 3 : row.y};
            zoe_draw_line(canvas, top, corner, 1, ZOE_SOFT_INK);
            zoe_draw_line(canvas, corner, at, 1, ZOE_SOFT_INK);
        }
        ends[level] = at.y;
        const zoe_color color = follows ? ZOE_CORAL : ZOE_INK;
        zoe_draw_disc(canvas, at, 2.5f, color);
        zoe_cut_left(&row, at.x + 7 - row.x);
        zoe_draw_text(canvas, row, (zoe_pen){13, color, i == picked}, picker->choices[i]);
    }
}

/* ---- The two bodies ---- */

/* How far the picked part's vertices are from where the original has them, as a share of the
 * character's height. */
static float drift(zoe_stage *stage, const lesson *self)
{
    const zoe_model *model = self->rigid.model;
    const zoe_vec3 *at = zoe_posed_vertices(stage, &self->rigid);
    const zoe_vec3 *due = zoe_posed_vertices(stage, &self->original);
    float most = 0;
    for (uint32_t p = 0; at && due && p < model->part_count; p++) {
        const zoe_mesh *mesh = &model->meshes[model->parts[p].mesh];
        const bool picked = model->parts[p].node == zoe_picked_node(&self->part);
        for (uint32_t v = 0; picked && mesh->origins && v < mesh->vertex_count; v++)
            most = zoe_max(most, zoe_vec3_distance(at[v], due[mesh->origins[v]]));
        at += mesh->vertex_count;
    }
    const float height = zoe_box_size(self->box).y;
    return height > 0 ? most / height : 0;
}

/* Outlines the picked part on the screen. */
static void mark_part(zoe_stage *stage, const lesson *self, const zoe_viewport *view)
{
    const zoe_model *model = self->rigid.model;
    const zoe_vec3 *at = zoe_posed_vertices(stage, &self->rigid);
    zoe_box seen = ZOE_BOX_EMPTY;
    for (uint32_t p = 0; at && p < model->part_count; p++) {
        const uint32_t count = model->meshes[model->parts[p].mesh].vertex_count;
        const bool picked = model->parts[p].node == zoe_picked_node(&self->part);
        for (uint32_t v = 0; picked && v < count; v += 1 + count / 500) {
            const zoe_vec2 point = zoe_viewport_project(stage, view, at[v]);
            if (!isnan(point.x))
                seen = zoe_box_include(seen, (zoe_vec3){point.x, point.y});
        }
        at += count;
    }
    if (zoe_box_is_empty(seen) || self->part.control->choice_count == 0)
        return;
    const zoe_canvas canvas = zoe_canvas_within(&stage->canvas, view->rect);
    const zoe_rect rect = {seen.min.x, seen.min.y, zoe_box_size(seen).x, zoe_box_size(seen).y};
    zoe_draw_outline(&canvas, zoe_rect_inset(rect, -3, -3), 5, 1.5f, ZOE_CORAL);
    zoe_stage_label(stage, 0, 0, ZOE_CORAL,
                    self->part.control->choices[zoe_chosen(self->part.control)]);
}

static const char *caption_for(const lesson *self)
{
    if (self->closer->value > 0.1f)
        return "Nothing bends, so each joint cracks open on the outside and cuts into itself on "
               "the inside. Artists hid this with overlaps, armour and round caps. A skin shares "
               "vertices between joints, and stays whole.";
    if (self->explode->value > 0.02f)
        return "Pulled apart, it is a kit of solid pieces. Each needs only one matrix, and no work "
               "on its vertices beyond what a statue needs, which suited the first 3D machines.";
    return "The body is cut into solid parts that hang in a tree. Each part is placed within its "
           "parent, so turning a thigh carries the shin and the foot along. A clip stores only "
           "those turns.";
}

static bool draw(zoe_stage *stage, void *state, zoe_error *error)
{
    lesson *self = state;
    stage->caption = caption_for(self);
    zoe_rect rest = stage->content;
    draw_tree(stage, self, zoe_cut_left(&rest, 156));
    zoe_cut_left(&rest, ZOE_GAP);
    /* The error is measured on the assembled body, since Explode is only a way to look at it. */
    pose(stage, self, false);
    const float error_share = drift(stage, self);
    pose(stage, self, true);
    zoe_actor rigid = self->rigid;
    if (zoe_is_on(self->cracks))
        rigid.backend = &self->lined;

    const zoe_vec3 joint = zoe_actor_locator(&self->rigid, zoe_picked_node(&self->part)).origin;
    const zoe_box close = zoe_box_around(joint, zoe_box_diagonal(self->box) * 0.06f);
    const bool skinned = zoe_model_traits(stage->model)->has_skins;
    for (uint32_t side = 0; side < 2; side++) {
        zoe_actor *actor = side ? &self->original : &rigid;
        const zoe_rect rect = zoe_stage_panel(
            stage, &(zoe_panel){zoe_rect_cell(rest, 2, 1, ZOE_GAP, side),
                                side ? skinned ? "Skinned original" : "Original" : "Rigid parts",
                                NULL, zoe_model_traits(actor->model)->color});
        const zoe_box whole =
            zoe_box_lerp(self->box, self->exploded_box, side ? 0 : self->explode->value);
        const zoe_camera camera =
            zoe_camera_on(stage, rect, zoe_box_lerp(whole, close, self->closer->value));
        const zoe_viewport view = {rect,
                                   whole,
                                   actor,
                                   1,
                                   .camera = &camera,
                                   .weights = zoe_is_on(self->colors),
                                   .weight_node = ZOE_ALL_JOINTS};
        if (!zoe_viewport_draw(stage, &view, error))
            return false;
        if (!side)
            mark_part(stage, self, &view);
        if (!side && self->closer->value > 0.5f)
            zoe_stage_label(
                stage, 0.5f, 1, ZOE_CORAL,
                zoe_stage_format(stage, "Off by %.1f%% of the height", 100 * error_share));
    }
    return true;
}

const zoe_show_kind zoe_rigid_lesson = {"rigid",
                                        "Rigid parts",
                                        "Solid pieces in a tree, and the cracks between them",
                                        sizeof(lesson),
                                        create,
                                        draw,
                                        .subject = zoe_subject_techniques,
                                        .thumbnail_seconds = 4.5f,
                                        .thumbnail_panel = 1};
