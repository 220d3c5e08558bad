/* What pointers and keys do. Most buttons just press a key, so the two cannot drift apart. */
#include "stage/backstage.h"

#define FRAME_SECONDS (1.0 / 30)
#define CLICK_TRAVEL 6.0f /* points; any farther is a drag */

void zoe_add_hotspot(zoe_backstage *back, zoe_hotspot spot)
{
    /* What has scrolled out of sight cannot be pressed. */
    const zoe_canvas *canvas = &back->stage.canvas;
    const float top = zoe_max(spot.rect.y, (float)canvas->clip.top / canvas->scale);
    const float bottom =
        zoe_min(spot.rect.y + spot.rect.height, (float)canvas->clip.bottom / canvas->scale);
    spot.rect.y = top;
    spot.rect.height = bottom - top;
    const bool deaf = spot.control && spot.control->disabled;
    if (bottom > top && !deaf && back->hotspot_count < ZOE_MAX_HOTSPOTS)
        back->hotspots[back->hotspot_count++] = spot;
}

static zoe_hotspot hotspot_at(const zoe_backstage *back, zoe_vec2 point)
{
    for (uint32_t i = back->hotspot_count; i--;)
        if (zoe_rect_contains(back->hotspots[i].rect, point))
            return back->hotspots[i];
    return (zoe_hotspot){.action = ZOE_ORBIT};
}

/* ---- What can be done ---- */

static zoe_control *touch(zoe_backstage *back, zoe_control *control)
{
    back->controls_touched = back->orbit_touched = true;
    return control;
}

void zoe_stage_set(zoe_stage *stage, zoe_control *control, float value)
{
    zoe_control_set(touch(zoe_backstage_of(stage), control), value, control->y);
}

static void step(zoe_backstage *back, zoe_control *control, int across, int up, bool wrap)
{
    if (!control->disabled)
        zoe_control_step(touch(back, control), across, up, wrap);
    back->list_page = ZOE_NONE;
}

static void move_camera(zoe_backstage *back, float right_degrees, float up_degrees, float nearer)
{
    zoe_orbit *orbit = &back->stage.orbit;
    back->orbit_touched = true;
    orbit->yaw_radians = fmodf(orbit->yaw_radians + right_degrees * ZOE_DEGREE, 2 * ZOE_PI);
    orbit->pitch_radians = zoe_clamp(orbit->pitch_radians + up_degrees * ZOE_DEGREE,
                                     -20 * ZOE_DEGREE, 85 * ZOE_DEGREE);
    const float factor = 1 + 0.12f * zoe_min(fabsf(nearer), 5);
    orbit->zoom = zoe_clamp(nearer > 0 ? orbit->zoom * factor : orbit->zoom / factor, 0.25f, 8);
}

static void scrub(zoe_backstage *back, float share)
{
    const float cycle = zoe_backstage_cycle(back);
    /* Short of the very end, which is already the next cycle. */
    back->clock +=
        zoe_clamp(share, 1e-4f, 1 - 1e-4f) * cycle - zoe_wrap_seconds(back->clock, cycle);
    back->paused = true;
}

static void reset(zoe_backstage *back)
{
    back->controls_touched = back->orbit_touched = back->paused = false;
    back->speed = 0;
    for (uint32_t i = 0; i < back->control_count; i++) {
        back->controls[i].value = back->first_values[i].x;
        back->controls[i].y = back->first_values[i].y;
    }
}

/* Closes whatever is on top. False if nothing is. */
static bool escape(zoe_backstage *back)
{
    if (back->help_open)
        back->help_open = false;
    else if (back->listed)
        back->listed = NULL;
    else if (back->drawer_open || back->focus) {
        back->drawer_open = false;
        back->focus = NULL;
    } else if (back->has_menu)
        back->leaving = true;
    else
        return false;
    return true;
}

/* False on running off either end. */
static bool move_focus(zoe_backstage *back, int direction)
{
    const int count = (int)back->control_count;
    int at = back->focus ? (int)(back->focus - back->controls) : direction > 0 ? -1 : count;
    back->focus = back->listed = NULL;
    back->focus_moved = true;
    for (at += direction; at >= 0 && at < count && !back->focus; at += direction) {
        zoe_control *control = &back->controls[at];
        if (!control->disabled && (control->place != ZOE_DRAWER || back->drawer_open))
            back->focus = control;
    }
    return back->focus != NULL;
}

static void open_list(zoe_backstage *back, zoe_control *choice)
{
    back->listed = choice;
    back->list_page = ZOE_NONE;
}

/* ---- Keys ---- */

static void press_arrow(zoe_backstage *back, int across, int up)
{
    if (back->listed)
        step(back, back->listed, across - up, 0, true);
    else if (!back->focus)
        move_camera(back, 15 * (float)across, 5 * (float)up, 0);
    else if (across || back->focus->kind == ZOE_PAD)
        step(back, back->focus, across, up, back->focus->kind == ZOE_CHOICE);
    else
        move_focus(back, -up);
}

static bool press_enter(zoe_backstage *back)
{
    if (back->listed)
        back->listed = NULL;
    else if (!back->focus)
        return false;
    else if (back->focus->kind == ZOE_CHOICE)
        open_list(back, back->focus);
    else
        step(back, back->focus, 1, 0, true);
    return true;
}

static bool press_shortcut(zoe_backstage *back, int key, bool shift)
{
    for (uint32_t i = 0; i < back->control_count; i++)
        if (key && back->controls[i].key == key) {
            step(back, &back->controls[i], shift ? -1 : 1, 0, true);
            return true;
        }
    back->stage.key = key;
    return false;
}

static bool press_key(zoe_backstage *back, int key, bool shift)
{
    switch (key) {
    case ZOE_KEY_ESCAPE:
        return escape(back);
    case ZOE_KEY_TAB:
        return move_focus(back, shift ? -1 : 1);
    case ZOE_KEY_ENTER:
        return press_enter(back);
    case ZOE_KEY_LEFT:
    case ZOE_KEY_RIGHT:
        press_arrow(back, key == ZOE_KEY_RIGHT ? 1 : -1, 0);
        return true;
    case ZOE_KEY_UP:
    case ZOE_KEY_DOWN:
        press_arrow(back, 0, key == ZOE_KEY_UP ? 1 : -1);
        return true;
    case ' ':
        back->paused = !back->paused;
        return true;
    case ',':
    case '.':
        back->paused = true;
        back->clock += key == '.' ? FRAME_SECONDS : -FRAME_SECONDS;
        return true;
    case '[':
        back->speed = ZOE_MAX(back->speed - 1, -3);
        return true;
    case ']':
        back->speed = ZOE_MIN(back->speed + 1, 2);
        return true;
    case '+':
    case '=':
    case '-':
        move_camera(back, 0, 0, key == '-' ? -1 : 1);
        return true;
    case '?':
    case ZOE_KEY_HELP:
        back->help_open = !back->help_open;
        return true;
    case ZOE_KEY_DRAWER:
        back->drawer_open = !back->drawer_open && zoe_backstage_has(back, ZOE_DRAWER);
        back->focus = back->listed = NULL;
        return true;
    case ZOE_KEY_RESET:
        reset(back);
        return true;
    default:
        return press_shortcut(back, key, shift);
    }
}

/* ---- Pointers ---- */

static bool scroll_under(zoe_backstage *back, zoe_vec2 point, float down)
{
    zoe_column *column =
        zoe_rect_contains(back->drawer.rect, point) ? &back->drawer : &back->sidebar;
    if (!zoe_rect_contains(column->rect, point))
        return false;
    column->scroll += down;
    return true;
}

static void drag(zoe_backstage *back, zoe_vec2 from, zoe_vec2 to)
{
    const zoe_hotspot *spot = &back->held;
    back->travel += fabsf(to.x - from.x) + fabsf(to.y - from.y);
    if (spot->action == ZOE_DRAG_VALUE) {
        zoe_control *control = touch(back, spot->control);
        const float across = (to.x - spot->track.x) / spot->track.width;
        const float down = (to.y - spot->track.y) / spot->track.height;
        zoe_control_set(control, zoe_lerp(control->low, control->high, across),
                        zoe_lerp(control->high, control->low, down));
    } else if (spot->action == ZOE_SCRUB) {
        scrub(back, (to.x - spot->track.x) / spot->track.width);
    } else if (back->travel > CLICK_TRAVEL) {
        if (spot->action == ZOE_ORBIT)
            move_camera(back, (from.x - to.x) * 0.5f, (to.y - from.y) * 0.3f, 0);
        else
            scroll_under(back, zoe_rect_point(spot->rect, 0.5f, 0.5f), from.y - to.y);
    }
}

static void click(zoe_backstage *back, const zoe_hotspot *spot)
{
    switch (spot->action) {
    case ZOE_ORBIT:
        back->stage.clicked = true;
        break;
    case ZOE_PRESS_KEY:
        press_key(back, spot->number, false);
        break;
    case ZOE_SET_VALUE:
        zoe_stage_set(&back->stage, spot->control, (float)spot->number);
        back->listed = NULL;
        break;
    case ZOE_STEP_VALUE:
        step(back, spot->control, spot->number, 0, true);
        break;
    case ZOE_OPEN_LIST:
        open_list(back, spot->control);
        break;
    case ZOE_TURN_PAGE:
        back->list_page = (uint32_t)spot->number;
        break;
    default:
        break;
    }
}

bool zoe_backstage_handle(zoe_backstage *back, const zoe_event *event)
{
    zoe_stage *stage = &back->stage;
    const bool dismisses =
        back->notice[0] && event->kind != ZOE_POINTER_MOVE && event->kind != ZOE_POINTER_UP;
    if (dismisses)
        back->notice[0] = '\0';
    if (event->kind == ZOE_KEY)
        return (dismisses && event->key == ZOE_KEY_ESCAPE) ||
               press_key(back, event->key, event->shift);
    if (!(stage->canvas.scale > 0)) /* nothing has been drawn to point at */
        return false;

    const zoe_vec2 from = stage->pointer;
    const zoe_vec2 at = {event->at.x / stage->canvas.scale, event->at.y / stage->canvas.scale};
    stage->pointer = at;
    if (event->kind == ZOE_WHEEL) {
        if (!scroll_under(back, at, -30 * event->notches))
            move_camera(back, 0, 0, event->notches);
    } else if (event->kind == ZOE_POINTER_DOWN) {
        back->held = hotspot_at(back, at);
        back->holding = true;
        back->travel = 0;
        back->focus = NULL;
        drag(back, at, at);
    } else if (back->holding) {
        drag(back, from, at);
        back->holding = event->kind == ZOE_POINTER_MOVE;
        const bool stayed =
            back->travel <= CLICK_TRAVEL ||
            (zoe_rect_contains(back->held.rect, at) && back->travel <= 4 * CLICK_TRAVEL);
        if (!back->holding && stayed)
            click(back, &back->held);
    }
    return true;
}
