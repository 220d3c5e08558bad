/* Picking a look sets every switch. After that, only a switch that the user has moved is written
 * back to the look, so a value that no switch can represent is kept. */
#include "viewer/switches.h"

#include "viewer/names.h"

#include <string.h>

static const zoe_control singles[ZOE_SWITCH_COUNT] = {
    [ZOE_SWITCH_SHADING] = {ZOE_CHOICE, "Shading", ZOE_CHOICES("Gouraud", "flat", "wireframe")},
    [ZOE_SWITCH_TEXTURES] = {ZOE_TOGGLE, "Textures"},
    [ZOE_SWITCH_MAPPING] = {ZOE_CHOICE, "Mapping",
                            ZOE_CHOICES("perspective", "subdivided", "affine")},
    [ZOE_SWITCH_FILTER] = {ZOE_CHOICE, "Filter", ZOE_CHOICES("nearest", "three-point", "bilinear")},
    [ZOE_SWITCH_MIPMAPS] = {ZOE_TOGGLE, "Mipmaps"},
    [ZOE_SWITCH_TEXEL_LIMIT] = {ZOE_CHOICE, "Texture size",
                                ZOE_CHOICES("any", "256 × 256", "128 × 128", "64 × 64", "32 × 32",
                                            "16 × 16")},
    [ZOE_SWITCH_HIDING] = {ZOE_CHOICE, "Hiding",
                           ZOE_CHOICES("depth buffer", "16-bit depth", "painter's")},
    [ZOE_SWITCH_ORDER_SLOTS] = {ZOE_CHOICE, "Sorting slots", ZOE_CHOICES("1024", "128", "32", "8")},
    [ZOE_SWITCH_SNAP] = {ZOE_TOGGLE, "Snap vertices"},
    [ZOE_SWITCH_SUBDIVIDE] = {ZOE_TOGGLE, "Subdivide"},
    [ZOE_SWITCH_COARSE] = {ZOE_TOGGLE, "Low resolution"},
    [ZOE_SWITCH_COLOR_DEPTH] = {ZOE_CHOICE, "Colour",
                                ZOE_CHOICES("24 bits", "15 bits", "PS1 dither", "N64 dither")},
    [ZOE_SWITCH_PALETTE] = {ZOE_TOGGLE, "256 colours"},
    [ZOE_SWITCH_SOFTEN] = {ZOE_TOGGLE, "Soften"},
    [ZOE_SWITCH_SHADOW] = {ZOE_CHOICE, "Shadow", ZOE_CHOICES("none", "blob", "planar")},
    [ZOE_SWITCH_TRANSLUCENCY] = {ZOE_CHOICE, "Translucency",
                                 ZOE_CHOICES("alpha", "half", "add", "subtract", "stipple")},
    [ZOE_SWITCH_FOG] = {ZOE_TOGGLE, "Fog"},
    [ZOE_SWITCH_CEL_BANDS] = {ZOE_SLIDER, "Cel bands", .high = 8, .step = 1},
    [ZOE_SWITCH_SHINE] = {ZOE_SLIDER, "Shine", .unit = "%"},
    [ZOE_SWITCH_RASTERIZER] = {ZOE_CHOICE, "Rasterizer",
                               ZOE_CHOICES("vector", "scanline", "reference")},
};

static zoe_control *add_toggle(zoe_stage *stage, const char *label, bool on, char key,
                               zoe_place place)
{
    return zoe_stage_control(stage,
                             &(zoe_control){ZOE_TOGGLE, label, on, .key = key, .place = place});
}

static void joint_changed(zoe_stage *stage, void *user)
{
    zoe_switches *switches = user;
    if (zoe_chosen(switches->joint))
        switches->weights->value = switches->weights->initial.x = 1;
    else
        switches->weights->initial.x = stage->settings.weights;
}

static void look_changed(zoe_stage *stage, void *user)
{
    zoe_switches *switches = user;
    float values[ZOE_SWITCH_COUNT];
    const uint32_t machine = zoe_chosen(switches->target_picker);
    switches->target = machine ? &zoe_targets[machine - 1] : NULL;
    switches->preset = machine ? &switches->target_looks[machine - 1]
                               : zoe_stage_look(stage, zoe_chosen(switches->picker));
    switches->picker->disabled = machine != 0;
    zoe_switches_read(switches->preset, values);
    for (uint32_t i = 0; i < ZOE_SWITCH_COUNT; i++)
        switches->singles[i]->value = switches->singles[i]->initial.x = values[i];
}

static bool add_joint_picker(zoe_stage *stage, zoe_switches *switches)
{
    const zoe_model *model = stage->model;
    const bool *joints = zoe_find_joints(model, &stage->frame);
    const char **names = ZOE_TAKE(&stage->frame, const char *, 1 + model->node_count);
    uint32_t *nodes = ZOE_TAKE(&stage->arena, uint32_t, 1 + model->node_count);
    if (!joints || !names || !nodes)
        return false;
    zoe_control picker = {
        ZOE_CHOICE, "Heat map",          .choices = names,         .choice_count = 1,
        .key = 'j', .place = ZOE_DRAWER, .changed = joint_changed, .user = switches};
    names[0] = "off";
    nodes[0] = ZOE_ALL_JOINTS;
    for (uint32_t n = 0; n < model->node_count; n++) {
        const bool asked_for = stage->settings.weights && n == stage->settings.weight_node;
        if (asked_for)
            picker.value = (float)picker.choice_count;
        else if (!joints[n] || model->nodes[n].locator)
            continue;
        nodes[picker.choice_count] = n;
        names[picker.choice_count++] = zoe_readable_name(stage, model->nodes[n].name, "joint", n);
    }
    switches->joint_nodes = nodes;
    switches->joint = zoe_stage_control(stage, &picker);
    return true;
}

static void add_target_picker(zoe_stage *stage, zoe_switches *switches, zoe_place place)
{
    const zoe_target *first = stage->settings.target;
    const char *names[1 + ZOE_TARGET_COUNT] = {"none"};
    for (uint32_t i = 0; i < ZOE_TARGET_COUNT; i++) {
        names[1 + i] = zoe_targets[i].name;
        switches->target_looks[i] = zoe_target_look(&zoe_targets[i]);
        /* The user's look may be a copy of the target's, with --style applied. */
        if (strcmp(stage->settings.look->name, names[1 + i]) == 0) {
            switches->target_looks[i] = *stage->settings.look;
            stage->settings.look = &zoe_looks[0];
        }
    }
    switches->target_picker = zoe_stage_control(
        stage, &(zoe_control){ZOE_CHOICE, "Target", first ? (float)(1 + first - zoe_targets) : 0,
                              .choices = names, .choice_count = ZOE_COUNT(names), .key = 'm',
                              .place = place, .changed = look_changed, .user = switches});
}

bool zoe_switches_create(zoe_stage *stage, zoe_switches *switches, bool features_target)
{
    /* The window's heading has room for the target or for the overlays. A page has room for both.
     */
    const zoe_place overlays = features_target ? ZOE_DRAWER : ZOE_TOOLBAR;
    add_target_picker(stage, switches,
                      features_target || stage->settings.hosted ? ZOE_TOOLBAR : ZOE_DRAWER);
    const zoe_show_settings *settings = &stage->settings;
    const char *names[ZOE_LOOK_COUNT];
    for (uint32_t i = 0; i < ZOE_LOOK_COUNT; i++)
        names[i] = zoe_looks[i].name;
    switches->picker = zoe_stage_control(
        stage, &(zoe_control){ZOE_CHOICE, "Look", (float)zoe_stage_look_number(stage),
                              .choices = names, .choice_count = ZOE_LOOK_COUNT, .key = 'l',
                              .place = ZOE_TOOLBAR, .changed = look_changed, .user = switches});
    /* Picking a joint turns the weights on, so a saved state must list the joint first. */
    if (!add_joint_picker(stage, switches))
        return false;
    switches->skeleton = add_toggle(stage, "Skeleton", settings->skeleton, 's', overlays);
    switches->weights = add_toggle(stage, "Weights", settings->weights, 'w', overlays);
    switches->wireframe = add_toggle(stage, "Edges", settings->wireframe, 'e', overlays);
    for (uint32_t i = 0; i < ZOE_SWITCH_COUNT; i++) {
        zoe_control control = singles[i];
        control.place = ZOE_DRAWER;
        switches->singles[i] = zoe_stage_control(stage, &control);
    }
    look_changed(stage, switches);
    return true;
}

void zoe_switches_update(zoe_stage *stage, zoe_switches *switches)
{
    switches->look = *switches->preset;
    for (uint32_t i = 0; i < ZOE_SWITCH_COUNT; i++) {
        const zoe_control *control = switches->singles[i];
        if (control->value != control->initial.x)
            zoe_switch_write(&switches->look, (zoe_switch_id)i, control->value);
    }
    switches->singles[ZOE_SWITCH_ORDER_SLOTS]->disabled =
        switches->look.style.hiding != ZOE_PAINTER;
    stage->look = &switches->look;
    /* The joint picker is in the drawer, so the heading names the joint. */
    const uint32_t joint = zoe_chosen(switches->joint);
    if (joint && zoe_is_on(switches->weights))
        stage->subtitle = zoe_stage_format(stage, "%s · weight of %s", stage->subtitle,
                                           switches->joint->choices[joint]);
}

bool zoe_switches_draw(zoe_stage *stage, const zoe_switches *switches, zoe_rect rect, zoe_box box,
                       zoe_actor *actor, zoe_error *error)
{
    zoe_viewport viewport = {rect,
                             box,
                             actor,
                             actor != NULL,
                             .palette_model = stage->model,
                             .skeleton = zoe_is_on(switches->skeleton),
                             .wireframe = zoe_is_on(switches->wireframe),
                             .weights = zoe_is_on(switches->weights),
                             .weight_node = switches->joint_nodes[zoe_chosen(switches->joint)]};
    if (actor && viewport.weight_node != ZOE_ALL_JOINTS) {
        const uint32_t node = zoe_same_node(stage->model, actor->model, viewport.weight_node);
        /* A joint that the bake has removed has no weight on any vertex. */
        viewport.weight_node = node == ZOE_NONE ? actor->model->node_count : node;
    }
    return zoe_viewport_draw(stage, &viewport, error);
}
