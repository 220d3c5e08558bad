/* Skinning in four steps: the skeleton, the weights, one vertex's skinning steps, and the twist. */
#include "demos/lessons/common.h"
#include "demos/lessons/skinning_steps.h"

#include <string.h>

enum { SKELETON, WEIGHTS, VERTEX, TWIST };

typedef struct lesson {
    zoe_control *step, *pose, *vertex, *twist;
    zoe_node_picker joint;
    uint32_t clip;
    zoe_actor actor, unskinned;
    zoe_model stored; /* the skinned meshes alone, just as they are stored */
    zoe_box box, stored_box;
} lesson;

/* The vertex on which that node's weight is nearest to `weight`; of equals, one toward the top. */
static uint32_t vertex_weighted(const lesson *self, uint32_t node, float weight)
{
    const uint32_t count = zoe_model_vertex_count(self->actor.model);
    const float size = zoe_box_diagonal(self->stored_box);
    uint32_t best = 0;
    float least = INFINITY;
    for (uint32_t v = 0; v < count; v += 1 + count / 20000) {
        zoe_skinning_steps skinning_steps;
        zoe_follow_vertex(&self->actor, v, &skinning_steps);
        for (uint32_t i = 0; i < skinning_steps.influence_count; i++) {
            const zoe_influence *pull = &skinning_steps.influences[i];
            const float miss = fabsf(pull->weight - weight) + (float)(pull->node != node) -
                               0.1f * (skinning_steps.bound.y + skinning_steps.bound.z) / size;
            if (miss < least) {
                least = miss;
                best = v;
            }
        }
    }
    return best;
}

/* ---- Setting up ---- */

static bool strip_skins(zoe_stage *stage, lesson *self)
{
    const zoe_model *model = stage->model;
    zoe_part *parts = ZOE_TAKE(&stage->arena, zoe_part, model->part_count);
    self->stored = *model;
    self->stored.parts = parts;
    self->stored.part_count = 0;
    for (uint32_t p = 0; parts && p < model->part_count; p++)
        if (model->parts[p].skin != ZOE_NONE)
            parts[self->stored.part_count++] =
                (zoe_part){model->parts[p].mesh, ZOE_NONE, ZOE_NONE, model->parts[p].first_weight};
    return parts && zoe_actor_create(&self->unskinned, &self->stored, &stage->arena);
}

/* While the weights are on show, the heat map visits two more joints. */
static bool script_tour(zoe_stage *stage, const lesson *self, const bool *deformers)
{
    zoe_control *picker = self->joint.control;
    const uint32_t stops[] = {zoe_node_called(stage->model, deformers, "chest spine body"),
                              zoe_node_called(stage->model, deformers, "thigh upperleg upleg hip")};
    zoe_script_key beats[] = {{6.6f, picker->value}, {8.3f, picker->value}, {10, picker->value}};
    for (uint32_t i = 0; i < picker->choice_count; i++)
        for (uint32_t stop = 0; stop < ZOE_COUNT(stops); stop++)
            if (self->joint.nodes[i] == stops[stop])
                beats[stop].value = (float)i;
    picker->script = ZOE_COPY(&stage->arena, beats, ZOE_COUNT(beats));
    picker->script_length = ZOE_COUNT(beats);
    return picker->script != NULL;
}

static bool add_controls(zoe_stage *stage, lesson *self)
{
    const zoe_model *model = stage->model;
    const bool *deformers = zoe_find_deformers(model, &stage->frame);
    if (!deformers)
        return false;
    uint32_t node = zoe_node_called(model, deformers, "forearm lowerarm elbow shin calf knee leg");
    if (node == ZOE_NONE) {
        zoe_skinning_steps skinning_steps;
        zoe_follow_vertex(&self->actor, vertex_weighted(self, ZOE_NONE, 0.5f), &skinning_steps);
        for (uint32_t i = 0; i < skinning_steps.influence_count;
             i++) /* the farthest down the tree */
            node = i ? ZOE_MAX(node, skinning_steps.influences[i].node)
                     : skinning_steps.influences[i].node;
    }
    self->step = zoe_stage_control(
        stage,
        &(zoe_control){ZOE_CHOICE, "Step", ZOE_CHOICES("Bones", "Weights", "Vertex", "Twist"),
                       .key = 's', .color = ZOE_AZURE, ZOE_STEPS(3, 5.5f, 12, 22),
                       ZOE_SCRIPT({0, SKELETON}, {5, WEIGHTS}, {10, VERTEX}, {18, TWIST})});
    self->pose = zoe_stage_control(
        stage,
        &(zoe_control){ZOE_SLIDER, "Play the clip", .unit = "%", .key = 'c', .color = ZOE_AZURE,
                       ZOE_SCRIPT({0.8f, 0}, {2, 1}, {18, 1}, {23.9f, 0})});
    if (!zoe_node_picker_create(stage, &self->joint, model, deformers, node,
                                (zoe_control){.label = "Joint", .key = 'j', .color = ZOE_AZURE}))
        return false;
    self->vertex = zoe_stage_control(
        stage, &(zoe_control){ZOE_SLIDER, "Vertex", (float)vertex_weighted(self, node, 0.7f),
                              .high = (float)(zoe_model_vertex_count(model) - 1), .step = 1,
                              .key = 'v', .color = ZOE_AZURE});
    self->twist = zoe_stage_control(
        stage, &(zoe_control){ZOE_SLIDER, "Twist", .low = -175, .high = 175, .unit = "°",
                              .key = 't', .color = ZOE_AZURE,
                              ZOE_SCRIPT({0, 0}, {18.3f, 0}, {21, 175}, {23, 175}, {23.95f, 0})});
    return script_tour(stage, self, deformers);
}

static bool create(zoe_stage *stage, void *state, zoe_error *error)
{
    lesson *self = state;
    stage->loop_seconds = 24;
    stage->caption = "";
    stage->orbit.zoom = 1.06f;
    stage->help = "In the Vertex step, click the left picture to follow another vertex.";
    if (!strip_skins(stage, self) || !zoe_actor_create(&self->actor, stage->model, &stage->arena))
        return zoe_fail_memory(error);
    if (zoe_model_triangle_count(&self->stored) == 0)
        return zoe_lesson_refuse(stage, "a skin", error);
    zoe_stage_check_rig(stage, error);
    self->clip = zoe_lesson_clip(stage, "");
    self->box = zoe_box_union(zoe_stage_framing(stage, stage->model, self->clip),
                              zoe_stage_framing(stage, stage->model, ZOE_REST));
    self->stored_box = zoe_stage_framing(stage, &self->stored, ZOE_REST);
    return add_controls(stage, self) || zoe_fail_memory(error);
}

/* ---- The skeleton and the weights ---- */

static bool draw_pair(zoe_stage *stage, lesson *self, zoe_error *error)
{
    const bool weights = zoe_chosen(self->step) == WEIGHTS;
    const char *joint = self->joint.control->choices[zoe_chosen(self->joint.control)];
    const char *const headings[2][2] = {
        {stage->settings.model ? "At rest" : "Bound in a T-pose", "Posed"},
        {"Each joint's share", zoe_stage_format(stage, "Weight of %s", joint)}};
    stage->caption =
        weights ? "Each vertex has a weight for a few joints, and they add up to 1. Along a bone "
                  "one joint has it all. Across a joint the weight passes smoothly to the next, so "
                  "the skin bends where rigid parts would crack."
                : "One mesh is bound to a skeleton in a known pose, often a T. A clip turns only "
                  "the joints, each within its parent, and the skin follows them.";
    for (uint32_t side = 0; side < 2; side++) {
        const zoe_rect rect =
            zoe_stage_panel(stage, &(zoe_panel){zoe_rect_cell(stage->content, 2, 1, ZOE_GAP, side),
                                                headings[weights][side], NULL, ZOE_AZURE});
        zoe_pose_toward(stage, &self->actor, self->clip, side ? self->pose->value : 0,
                        (zoe_mix){0});
        const zoe_viewport view = {rect,
                                   self->box,
                                   &self->actor,
                                   1,
                                   .skeleton = !weights,
                                   .weights = weights,
                                   .weight_node =
                                       side ? zoe_picked_node(&self->joint) : ZOE_ALL_JOINTS};
        if (!zoe_viewport_draw(stage, &view, error))
            return false;
        if (!weights || !side)
            continue;
        const zoe_rect scale = {rect.x + 12, rect.y + 34, 12, 120};
        for (uint32_t i = 0; i < 20; i++)
            zoe_draw_box(&stage->canvas, zoe_rect_cell(scale, 1, 20, 0, i), 0,
                         zoe_heat_color(1 - (float)i / 19));
        const zoe_pen pen = {15, ZOE_INK, true, ZOE_CENTRE};
        zoe_draw_text(&stage->canvas, (zoe_rect){scale.x - 4, scale.y - 22, 20, 20}, pen, "1");
        zoe_draw_text(&stage->canvas, (zoe_rect){scale.x - 4, scale.y + 122, 20, 20}, pen, "0");
    }
    return true;
}

/* ---- One vertex ---- */

static const char *number_text(zoe_stage *stage, float number, int most_decimals)
{
    const float size = fabsf(number);
    const int decimals = size >= 99 ? 0 : most_decimals - (size >= 9.9f);
    return zoe_stage_format(stage, "%s", zoe_number_figure(number, decimals).text);
}

static zoe_readout point_readout(zoe_stage *stage, const char *label, zoe_vec3 p, zoe_color color)
{
    return (zoe_readout){ZOE_READOUT_TEXT, label,
                         zoe_stage_format(stage, "%s   %s   %s", number_text(stage, p.x, 3),
                                          number_text(stage, p.y, 3), number_text(stage, p.z, 3)),
                         .color = color};
}

static zoe_panel_table matrix_table(zoe_stage *stage, const char *title, zoe_affine m,
                                    const char *cells[12])
{
    const float numbers[12] = {m.x.x, m.y.x,      m.z.x, m.origin.x, m.x.y, m.y.y,
                               m.z.y, m.origin.y, m.x.z, m.y.z,      m.z.z, m.origin.z};
    for (uint32_t i = 0; i < 12; i++)
        cells[i] = number_text(stage, numbers[i], 2);
    return (zoe_panel_table){ZOE_TABLE_NUMBERS, title, 3, 4, cells};
}

/* It has three rows, like the matrices beside it. */
static zoe_panel_table weight_table(zoe_stage *stage, const zoe_skinning_steps *steps,
                                    const char *cells[12])
{
    for (uint32_t i = 0; i < 3 && i < steps->influence_count; i++) {
        cells[2 * i] = stage->model->nodes[steps->influences[i].node].name;
        cells[2 * i + 1] = number_text(stage, steps->influences[i].weight, 2);
    }
    return (zoe_panel_table){ZOE_TABLE_NAMED_ROWS, "Its joints and weights", 3, 2, cells, 1};
}

/* The joint's three axes, and the vertex tied to it. */
static void mark_joint(zoe_stage *stage, const zoe_viewport *view, zoe_affine joint,
                       zoe_vec3 vertex, float length)
{
    const zoe_canvas canvas = zoe_canvas_within(&stage->canvas, view->rect);
    const zoe_vec3 axes[] = {joint.x, joint.y, joint.z};
    const zoe_color colors[] = {ZOE_CORAL, ZOE_MINT, ZOE_AZURE};
    const zoe_vec2 origin = zoe_viewport_project(stage, view, joint.origin);
    for (uint32_t i = 0; i < 3; i++) {
        const zoe_vec2 tip = zoe_viewport_project(
            stage, view, zoe_vec3_add_scaled(joint.origin, zoe_vec3_normalize(axes[i]), length));
        zoe_draw_line(&canvas, origin, tip, 4.5f, ZOE_BACKDROP);
        zoe_draw_arrow(&canvas, origin, tip, 2.2f, colors[i]);
    }
    zoe_draw_spot(&canvas, zoe_viewport_project(stage, view, vertex), 4.5f, ZOE_AMBER);
}

static void pick_vertex(zoe_stage *stage, const lesson *self, const zoe_viewport *view)
{
    const zoe_camera camera = zoe_viewport_camera(stage, view);
    const float size = zoe_box_diagonal(self->stored_box);
    float least = INFINITY;
    for (uint32_t v = 0; v <= (uint32_t)self->vertex->high; v++) {
        zoe_skinning_steps skinning_steps;
        zoe_follow_vertex(&self->actor, v, &skinning_steps);
        const zoe_vec2 at = zoe_viewport_project(stage, view, skinning_steps.bound);
        const float depth = -zoe_affine_point(camera.view_from_world, skinning_steps.bound).z;
        const float miss =
            fabsf(at.x - stage->pointer.x) + fabsf(at.y - stage->pointer.y) + 50 * depth / size;
        if (skinning_steps.influence_count > 0 && miss < least) {
            least = miss;
            zoe_stage_set(stage, self->vertex, (float)v);
        }
    }
}

static void clear_morphs(void *user, zoe_pose *pose)
{
    (void)user;
    memset(pose->weights, 0, pose->model->weight_count * sizeof *pose->weights);
}

/* Space 0 is the mesh's, 1 the strongest joint's, and 2 the posed model's. */
static bool draw_space(zoe_stage *stage, lesson *self, zoe_rect rect, uint32_t space,
                       const zoe_skinning_steps *skinning_steps, zoe_error *error)
{
    static const char *const headings[] = {"1  Model space, bound", "2  Joint space",
                                           "3  Model space, posed"};
    const zoe_influence *pull = skinning_steps->influences;
    const zoe_affine joints[] = {zoe_affine_inverse(pull->joint_from_mesh), ZOE_AFFINE_IDENTITY,
                                 pull->model_from_joint};
    const zoe_vec3 points[] = {skinning_steps->bound, pull->in_joint, pull->in_model};
    self->unskinned.world_from_model = space == 1 ? pull->joint_from_mesh : ZOE_AFFINE_IDENTITY;
    const float size = zoe_box_diagonal(space == 2 ? self->box : self->stored_box) *
                       (space == 1 ? zoe_vec3_length(pull->joint_from_mesh.x) : 1);

    const char *cells[12] = {0};
    const zoe_panel_table table =
        space == 0 ? weight_table(stage, skinning_steps, cells)
        : space == 1
            ? matrix_table(stage, "times the inverse bind matrix", pull->joint_from_mesh, cells)
            : matrix_table(stage, "times the joint's global pose", pull->model_from_joint, cells);
    const zoe_readout point = point_readout(stage, space ? "→" : "v", points[space], ZOE_AMBER);
    rect = zoe_stage_panel(stage,
                           &(zoe_panel){rect, headings[space], NULL, ZOE_AZURE,
                                        "The vertex, and the axes of its strongest joint",
                                        .table = table, .readout_count = 1, .readouts = &point});
    const zoe_viewport view = {rect,
                               zoe_box_around(joints[space].origin, 0.13f * size),
                               space == 2 ? &self->actor : &self->unskinned,
                               1,
                               .palette_model = stage->model,
                               .no_floor = true,
                               .adjust = zoe_without_shadows};
    if (!zoe_viewport_draw(stage, &view, error))
        return false;
    mark_joint(stage, &view, joints[space], points[space], 0.09f * size);
    if (space == 0 && stage->clicked && zoe_rect_contains(rect, stage->pointer))
        pick_vertex(stage, self, &view);
    return true;
}

static bool draw_skinning_steps(zoe_stage *stage, lesson *self, zoe_error *error)
{
    stage->caption = "The inverse bind matrix takes the vertex into its joint's own space, where "
                     "it never moves. The joint's global pose carries it out again. Do that for "
                     "each of its joints, and average the results by weight.";
    zoe_pose_toward(stage, &self->actor, self->clip, self->pose->value,
                    (zoe_mix){.adjust = clear_morphs});
    zoe_skinning_steps skinning_steps;
    zoe_follow_vertex(&self->actor, zoe_chosen(self->vertex), &skinning_steps);
    if (skinning_steps.influence_count == 0) {
        zoe_stage_panel(stage,
                        &(zoe_panel){stage->content,
                                     .note = "This vertex belongs to a rigid part: choose another.",
                                     .layout = ZOE_PANEL_TEXT});
        return true;
    }
    zoe_rect rest = stage->content, sum = zoe_cut_bottom(&rest, 32);
    zoe_cut_bottom(&rest, ZOE_GAP);
    for (uint32_t space = 0; space < 3; space++)
        if (!draw_space(stage, self, zoe_rect_cell(rest, 3, 1, ZOE_GAP, space), space,
                        &skinning_steps, error))
            return false;
    const char *label = zoe_stage_format(
        stage, "4  The same for its %u joint%s, averaged by weight", skinning_steps.influence_count,
        skinning_steps.influence_count == 1 ? "" : "s");
    const zoe_readout result = point_readout(stage, label, skinning_steps.posed, ZOE_MINT);
    zoe_stage_panel(stage, &(zoe_panel){sum, .layout = ZOE_PANEL_TEXT, .readout_count = 1,
                                        .readouts = &result});
    return true;
}

/* ---- The twist ---- */

/* The direction of a joint's own bone, in its parent's frame. The bone leads to the joint's
 * children. A joint with none continues the line from its parent. */
static zoe_vec3 bone_axis(const zoe_model *model, uint32_t node)
{
    zoe_vec3 sum = {0};
    for (uint32_t child = node + 1; child < model->node_count; child++)
        if (model->nodes[child].parent == node && !model->nodes[child].locator)
            sum = zoe_vec3_add(sum, model->nodes[child].rest.translation);
    const zoe_transform rest = model->nodes[node].rest;
    const zoe_vec3 bone = zoe_affine_vector(zoe_affine_from_transform(rest), sum);
    const zoe_vec3 axis = zoe_vec3_normalize(zoe_vec3_length(bone) > 0 ? bone : rest.translation);
    return zoe_vec3_length(axis) > 0 ? axis : (zoe_vec3){0, 1, 0};
}

static void twist_joint(void *user, zoe_pose *pose)
{
    const lesson *self = user;
    const uint32_t node = zoe_picked_node(&self->joint);
    zoe_transform local = zoe_pose_local(pose, node);
    const zoe_quat turn =
        zoe_quat_from_axis(bone_axis(pose->model, node), self->twist->value * ZOE_DEGREE);
    local.rotation = zoe_quat_mul(turn, local.rotation);
    zoe_pose_set_local(pose, node, local);
}

/* How far a vertex is from the line of the twist. */
typedef struct twist_line {
    zoe_vec3 origin, axis;
} twist_line;

static float radius_of(twist_line line, zoe_vec3 point)
{
    return zoe_vec3_length(zoe_vec3_cross(line.axis, zoe_vec3_sub(point, line.origin)));
}

/* The least share of its distance from the line that any vertex keeps. */
static float thinnest_share(const zoe_model *model, twist_line line, const zoe_vec3 *rest,
                            const zoe_vec3 *twisted, float least_radius)
{
    const uint32_t count = zoe_model_vertex_count(model);
    float least = 1;
    for (uint32_t v = 0; v < count; v++)
        if (radius_of(line, rest[v]) > least_radius)
            least = zoe_min(least, radius_of(line, twisted[v]) / radius_of(line, rest[v]));
    return least;
}

static bool draw_twist(zoe_stage *stage, lesson *self, zoe_error *error)
{
    stage->caption = "The average of two rotation matrices is not a rotation. Half a turn apart "
                     "they cancel, and the limb collapses like a sweet wrapper. Dual quaternions "
                     "average the turn itself, and keep the volume.";
    const uint32_t node = zoe_picked_node(&self->joint),
                   halfway = vertex_weighted(self, node, 0.5f);
    zoe_pose_toward(stage, &self->actor, ZOE_REST, 0, (zoe_mix){0});
    const zoe_affine parent = zoe_actor_locator(&self->actor, stage->model->nodes[node].parent);
    const twist_line line = {
        zoe_actor_locator(&self->actor, node).origin,
        zoe_vec3_normalize(zoe_affine_vector(parent, bone_axis(stage->model, node)))};
    const zoe_vec3 *rest = zoe_posed_vertices(stage, &self->actor);
    if (!rest)
        return zoe_fail_memory(error);
    const float untwisted = radius_of(line, rest[halfway]);
    const zoe_box close =
        zoe_box_around(line.origin, zoe_max(2.6f * untwisted, zoe_box_diagonal(self->box) / 40));
    for (uint32_t dual = 0; dual < 2; dual++) {
        const zoe_color color = dual ? ZOE_GOOD : ZOE_BAD;
        const zoe_rect rect =
            zoe_stage_panel(stage, &(zoe_panel){zoe_rect_cell(stage->content, 2, 1, ZOE_GAP, dual),
                                                dual ? "Dual quaternions" : "Linear blend", NULL,
                                                color, "A close view of the twisted joint"});
        zoe_pose_toward(stage, &self->actor, ZOE_REST, 0,
                        (zoe_mix){.adjust = twist_joint, .user = self, .dual_quaternions = dual});
        const zoe_viewport view = {rect,
                                   close,
                                   &self->actor,
                                   1,
                                   .no_floor = true,
                                   .adjust = zoe_without_shadows,
                                   .wireframe = true};
        if (!zoe_viewport_draw(stage, &view, error))
            return false;
        const zoe_vec3 *twisted = zoe_posed_vertices(stage, &self->actor);
        if (twisted && untwisted > 0)
            zoe_stage_label(stage, 0.5f, 1, color,
                            zoe_stage_format(stage, "Its narrowest ring keeps %.0f%%",
                                             100 * thinnest_share(stage->model, line, rest, twisted,
                                                                  untwisted / 4)));
    }
    return true;
}

static bool draw(zoe_stage *stage, void *state, zoe_error *error)
{
    lesson *self = state;
    const uint32_t step = zoe_chosen(self->step);
    self->pose->disabled = step == TWIST;
    self->joint.control->disabled = step != WEIGHTS && step != TWIST;
    self->vertex->disabled = step != VERTEX;
    self->twist->disabled = step != TWIST;
    return step == TWIST    ? draw_twist(stage, self, error)
           : step == VERTEX ? draw_skinning_steps(stage, self, error)
                            : draw_pair(stage, self, error);
}

const zoe_show_kind zoe_skinning_lesson = {"skinning",
                                           "Skinning",
                                           "One mesh over a skeleton, followed vertex by vertex",
                                           sizeof(lesson),
                                           create,
                                           draw,
                                           .subject = zoe_subject_techniques,
                                           .thumbnail_seconds = 7,
                                           .thumbnail_panel = 1};
