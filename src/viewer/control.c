/* The values of controls, from a script or from the user. */
#include "viewer/viewer_internal.h"

#include <stdio.h>
#include <string.h>

/* ---- Declaring ---- */

zoe_control *zoe_viewer_find_control(zoe_viewer *viewer, const char *name)
{
    for (uint32_t i = 0; i < viewer->control_count; i++)
        if (strcmp(viewer->controls[i].name, name) == 0)
            return &viewer->controls[i];
    return NULL;
}

/* "Play the clip" gives "play-the-clip". A label from a file may be in any script or may repeat, so
 * the control's number is added when the name would be empty or is taken. */
static const char *name_from_label(zoe_viewer *viewer, const char *label)
{
    char name[64];
    size_t length = 0;
    for (; *label && length < 48; label++) {
        const char letter = (char)(*label >= 'A' && *label <= 'Z' ? *label - 'A' + 'a' : *label);
        if ((letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9'))
            name[length++] = letter;
        else if (length && name[length - 1] != '-')
            name[length++] = '-';
    }
    length -= length && name[length - 1] == '-';
    name[length] = '\0';
    if (!length || zoe_viewer_find_control(viewer, name) || zoe_is_reserved_name(name))
        snprintf(name + length, sizeof name - length, "_%u", viewer->control_count);
    const char *copy = zoe_arena_text(&viewer->stage.arena, name);
    return copy ? copy : "";
}

zoe_control *zoe_stage_control(zoe_stage *stage, const zoe_control *control)
{
    zoe_viewer *viewer = zoe_viewer_of(stage);
    zoe_control *copy = &viewer->controls[viewer->control_count];
    *copy = *control;
    if (!control->name)
        copy->name = name_from_label(viewer, control->label ? control->label : "");
    if (control->choice_count)
        copy->choices = ZOE_COPY(&stage->arena, control->choices, control->choice_count);
    if (control->step_seconds)
        copy->step_seconds = ZOE_COPY(&stage->arena, control->step_seconds, control->choice_count);
    if (control->mark_count)
        copy->marks = ZOE_COPY(&stage->arena, control->marks, control->mark_count);
    if (control->script_length)
        copy->script = ZOE_COPY(&stage->arena, control->script, control->script_length);
    if (copy->kind == ZOE_CHOICE)
        copy->high = (float)ZOE_MAX(copy->choice_count, 1u) - 1;
    else if (copy->low == 0 && copy->high == 0)
        copy->high = 1;
    if (copy->kind == ZOE_CHOICE || copy->kind == ZOE_TOGGLE)
        copy->step = 1;
    if (!copy->color)
        copy->color = ZOE_ACCENT;
    copy->initial = (zoe_vec2){copy->value, copy->y};
    if (viewer->control_count < ZOE_MAX_CONTROLS)
        viewer->control_count++;
    return copy;
}

bool zoe_viewer_has(const zoe_viewer *viewer, zoe_place place)
{
    for (uint32_t i = 0; i < viewer->control_count; i++)
        if (viewer->controls[i].place == place)
            return true;
    return false;
}

/* ---- Text ---- */

zoe_figure zoe_key_name(char key)
{
    return (zoe_figure){{(char)(key >= 'a' && key <= 'z' ? key - 'a' + 'A' : key)}};
}

zoe_figure zoe_slider_text(const zoe_control *slider)
{
    const char *unit = slider->unit ? slider->unit : "";
    const bool percent = unit[0] == '%';
    const bool whole = percent || slider->step >= 1 || slider->high - slider->low >= 20;
    const bool spaced = (unit[0] | ' ') >= 'a' && (unit[0] | ' ') <= 'z';
    zoe_figure figure = zoe_number_figure(slider->value * (percent ? 100.0f : 1.0f), whole ? 0 : 2);
    const size_t length = strlen(figure.text);
    snprintf(figure.text + length, sizeof figure.text - length, "%s%s", spaced ? " " : "", unit);
    return figure;
}

/* ---- Values ---- */

static float nearest_allowed(const zoe_control *control, float value)
{
    if (control->step > 0)
        value = floorf(value / control->step + 0.5f) * control->step;
    return zoe_clamp(value, control->low, control->high);
}

static void store(zoe_control *control, float value, float y)
{
    control->value = nearest_allowed(control, value);
    if (control->kind == ZOE_PAD)
        control->y = nearest_allowed(control, y);
}

void zoe_control_follow_script(zoe_control *control, float seconds, float loop_seconds)
{
    const uint32_t count = control->script_length;
    if (count == 0)
        return;
    uint32_t passed = 0;
    while (passed < count && control->script[passed].seconds <= seconds)
        passed++;
    zoe_script_key from = control->script[(passed + count - 1) % count];
    zoe_script_key to = control->script[passed % count];
    if (passed == 0)
        from.seconds -= loop_seconds;
    if (passed == count)
        to.seconds += loop_seconds;
    const bool eases = control->kind == ZOE_SLIDER || control->kind == ZOE_PAD;
    const float t = eases ? zoe_smoothstep(from.seconds, to.seconds, seconds) : 0;
    store(control, zoe_lerp(from.value, to.value, t), zoe_lerp(from.y, to.y, t));
}

static void change(zoe_viewer *viewer, zoe_control *control, float value, float y)
{
    const zoe_vec2 before = {control->value, control->y};
    store(control, value, y);
    if (control->changed && (control->value != before.x || control->y != before.y))
        control->changed(&viewer->stage, control->user);
}

void zoe_viewer_set(zoe_viewer *viewer, zoe_control *control, float value, float y)
{
    viewer->controls_touched = viewer->orbit_touched = true;
    change(viewer, control, value, y);
    for (uint32_t i = 0; control->step_seconds && i < viewer->control_count; i++)
        if (&viewer->controls[i] != control)
            zoe_control_follow_script(&viewer->controls[i],
                                      control->step_seconds[zoe_chosen(control)],
                                      viewer->stage.loop_seconds);
}

void zoe_stage_set(zoe_stage *stage, zoe_control *control, float value)
{
    zoe_viewer_set(zoe_viewer_of(stage), control, value, control->y);
}

void zoe_viewer_nudge(zoe_viewer *viewer, zoe_control *control, int across, int up, bool wrap)
{
    const float step = zoe_max(control->step, (control->high - control->low) / 20);
    const float stride = control->kind == ZOE_CHOICE ? 1 : step;
    float value = control->value + (float)across * stride;
    if (wrap && across > 0 && control->value >= control->high)
        value = control->low;
    if (wrap && across < 0 && control->value <= control->low)
        value = control->high;
    zoe_viewer_set(viewer, control, value, control->y + (float)up * stride);
}

void zoe_viewer_reset(zoe_viewer *viewer)
{
    viewer->controls_touched = viewer->orbit_touched = viewer->paused = false;
    viewer->speed = 0;
    for (uint32_t i = 0; i < viewer->control_count; i++) {
        zoe_control *control = &viewer->controls[i];
        change(viewer, control, control->initial.x, control->initial.y);
    }
}
