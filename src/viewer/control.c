/* The values of controls: from a script, or from the user. */
#include "viewer/viewer_internal.h"

zoe_control *zoe_stage_control(zoe_stage *stage, const zoe_control *control)
{
    zoe_viewer *viewer = zoe_viewer_of(stage);
    zoe_control *copy = &viewer->controls[viewer->control_count];
    *copy = *control;
    if (control->choice_count)
        copy->choices = ZOE_COPY(&stage->arena, control->choices, control->choice_count);
    if (control->mark_count)
        copy->marks = ZOE_COPY(&stage->arena, control->marks, control->mark_count);
    if (control->beat_count)
        copy->beats = ZOE_COPY(&stage->arena, control->beats, control->beat_count);
    if (copy->kind == ZOE_CHOICE)
        copy->high = (float)ZOE_MAX(copy->choice_count, 1u) - 1;
    else if (copy->low == 0 && copy->high == 0)
        copy->high = 1;
    if (copy->kind == ZOE_CHOICE || copy->kind == ZOE_TOGGLE)
        copy->step = 1;
    if (!copy->color)
        copy->color = ZOE_ACCENT;
    if (viewer->control_count < ZOE_MAX_CONTROLS)
        viewer->first_values[viewer->control_count++] = (zoe_vec2){copy->value, copy->y};
    return copy;
}

bool zoe_viewer_has(const zoe_viewer *viewer, zoe_place place)
{
    for (uint32_t i = 0; i < viewer->control_count; i++)
        if (viewer->controls[i].place == place)
            return true;
    return false;
}

zoe_figure zoe_key_name(char key)
{
    return (zoe_figure){{(char)(key >= 'a' && key <= 'z' ? key - 'a' + 'A' : key)}};
}

static float allowed(const zoe_control *control, float value)
{
    if (control->step > 0)
        value = floorf(value / control->step + 0.5f) * control->step;
    return zoe_clamp(value, control->low, control->high);
}

void zoe_control_set(zoe_control *control, float value, float y)
{
    control->value = allowed(control, value);
    control->y = allowed(control, y);
}

void zoe_control_step(zoe_control *control, int across, int up, bool wrap)
{
    const float step = zoe_max(control->step, (control->high - control->low) / 20);
    const float stride = control->kind == ZOE_CHOICE ? 1 : step;
    float value = control->value + (float)across * stride;
    if (wrap && across > 0 && control->value >= control->high)
        value = control->low;
    if (wrap && across < 0 && control->value <= control->low)
        value = control->high;
    zoe_control_set(control, value, control->y + (float)up * stride);
}

void zoe_control_follow_script(zoe_control *control, float seconds, float loop_seconds)
{
    const uint32_t count = control->beat_count;
    if (count == 0)
        return;
    uint32_t passed = 0;
    while (passed < count && control->beats[passed].seconds <= seconds)
        passed++;
    zoe_beat from = control->beats[(passed + count - 1) % count];
    zoe_beat to = control->beats[passed % count];
    if (passed == 0)
        from.seconds -= loop_seconds;
    if (passed == count)
        to.seconds += loop_seconds;
    const bool eases = control->kind == ZOE_SLIDER || control->kind == ZOE_PAD;
    const float t = eases ? zoe_smoothstep(from.seconds, to.seconds, seconds) : 0;
    zoe_control_set(control, zoe_lerp(from.value, to.value, t), zoe_lerp(from.y, to.y, t));
}
