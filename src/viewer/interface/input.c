/* What pointers and keys do. Most buttons only press a key, so the two always agree. */
#include "viewer/viewer_internal.h"

#define FRAME_SECONDS (1.0 / 30)
#define CLICK_TRAVEL 6.0f /* points; any farther is a drag */

void zoe_add_hotspot(zoe_viewer *viewer, zoe_hotspot spot)
{
    /* What has scrolled out of sight cannot be pressed. */
    const zoe_canvas *canvas = &viewer->stage.canvas;
    const float top = zoe_max(spot.rect.y, (float)canvas->clip.top / canvas->scale);
    const float bottom =
        zoe_min(spot.rect.y + spot.rect.height, (float)canvas->clip.bottom / canvas->scale);
    spot.rect.y = top;
    spot.rect.height = bottom - top;
    const bool disabled = spot.control && spot.control->disabled;
    if (bottom > top && !disabled && viewer->hotspot_count < ZOE_MAX_HOTSPOTS)
        viewer->hotspots[viewer->hotspot_count++] = spot;
}

static zoe_hotspot hotspot_at(const zoe_viewer *viewer, zoe_vec2 point)
{
    for (uint32_t i = viewer->hotspot_count; i--;)
        if (zoe_rect_contains(viewer->hotspots[i].rect, point))
            return viewer->hotspots[i];
    return (zoe_hotspot){.action = ZOE_ORBIT};
}

/* ---- Actions ---- */

static void step(zoe_viewer *viewer, zoe_control *control, int across, int up, bool wrap)
{
    if (!control->disabled)
        zoe_viewer_nudge(viewer, control, across, up, wrap);
    viewer->list_page = ZOE_NONE;
}

void zoe_viewer_orbit(zoe_viewer *viewer, zoe_orbit orbit)
{
    viewer->orbit_touched = true;
    viewer->stage.orbit =
        (zoe_orbit){fmodf(orbit.yaw_radians, 2 * ZOE_PI),
                    zoe_clamp(orbit.pitch_radians, -20 * ZOE_DEGREE, 85 * ZOE_DEGREE),
                    zoe_clamp(orbit.zoom, 0.25f, 8)};
}

static void move_camera(zoe_viewer *viewer, float right_degrees, float up_degrees, float nearer)
{
    const zoe_orbit from = viewer->stage.orbit;
    const float factor = 1 + 0.12f * zoe_min(fabsf(nearer), 5);
    zoe_viewer_orbit(viewer, (zoe_orbit){from.yaw_radians + right_degrees * ZOE_DEGREE,
                                         from.pitch_radians + up_degrees * ZOE_DEGREE,
                                         nearer > 0 ? from.zoom * factor : from.zoom / factor});
}

/* The camera's script reads the same clock. It is stopped, so that only the character moves. */
static void move_clock(zoe_viewer *viewer, double seconds)
{
    viewer->clock += seconds;
    viewer->paused = viewer->orbit_touched = true;
}

static void scrub(zoe_viewer *viewer, float share)
{
    const float cycle = zoe_viewer_cycle(viewer);
    /* Stop just before the end, which is already the next cycle. */
    move_clock(viewer,
               zoe_clamp(share, 1e-4f, 1 - 1e-4f) * cycle - zoe_wrap_seconds(viewer->clock, cycle));
}

/* Closes whatever is on top. False if nothing is. */
static bool escape(zoe_viewer *viewer)
{
    if (viewer->help_open)
        viewer->help_open = false;
    else if (viewer->listed)
        viewer->listed = NULL;
    else if (viewer->drawer_open || viewer->focus) {
        viewer->drawer_open = false;
        viewer->focus = NULL;
    } else if (viewer->has_menu)
        viewer->leaving = true;
    else
        return false;
    return true;
}

/* Returns false when the focus moves past the first or the last control. */
static bool move_focus(zoe_viewer *viewer, int direction)
{
    const int count = (int)viewer->control_count;
    int at = viewer->focus ? (int)(viewer->focus - viewer->controls) : direction > 0 ? -1 : count;
    viewer->focus = viewer->listed = NULL;
    viewer->focus_moved = true;
    for (at += direction; at >= 0 && at < count && !viewer->focus; at += direction) {
        zoe_control *control = &viewer->controls[at];
        if (!control->disabled && (control->place != ZOE_DRAWER || viewer->drawer_open))
            viewer->focus = control;
    }
    return viewer->focus != NULL;
}

static void open_list(zoe_viewer *viewer, zoe_control *choice)
{
    viewer->listed = choice;
    viewer->list_page = ZOE_NONE;
}

/* ---- Keys ---- */

static void press_arrow(zoe_viewer *viewer, int across, int up)
{
    if (viewer->listed)
        step(viewer, viewer->listed, across - up, 0, true);
    else if (!viewer->focus)
        move_camera(viewer, 15 * (float)across, 5 * (float)up, 0);
    else if (across || viewer->focus->kind == ZOE_PAD)
        step(viewer, viewer->focus, across, up, viewer->focus->kind == ZOE_CHOICE);
    else
        move_focus(viewer, -up);
}

static bool press_enter(zoe_viewer *viewer)
{
    if (viewer->listed)
        viewer->listed = NULL;
    else if (!viewer->focus)
        return false;
    else if (viewer->focus->kind == ZOE_CHOICE)
        open_list(viewer, viewer->focus);
    else
        step(viewer, viewer->focus, 1, 0, true);
    return true;
}

static bool press_shortcut(zoe_viewer *viewer, int key, bool shift)
{
    for (uint32_t i = 0; i < viewer->control_count; i++)
        if (key && viewer->controls[i].key == key) {
            step(viewer, &viewer->controls[i], shift ? -1 : 1, 0, true);
            return true;
        }
    viewer->stage.key = key;
    return false;
}

static bool press_key(zoe_viewer *viewer, int key, bool shift)
{
    /* A show with no timeline, such as the menu, has no camera either. */
    if (viewer->stage.no_timeline && !viewer->control_count &&
        (key == ZOE_KEY_ENTER || (key >= ZOE_KEY_LEFT && key <= ZOE_KEY_DOWN)))
        viewer->stage.key = key;
    switch (key) {
    case ZOE_KEY_ESCAPE:
        return escape(viewer);
    case ZOE_KEY_TAB:
        return move_focus(viewer, shift ? -1 : 1);
    case ZOE_KEY_ENTER:
        return press_enter(viewer);
    case ZOE_KEY_LEFT:
    case ZOE_KEY_RIGHT:
        press_arrow(viewer, key == ZOE_KEY_RIGHT ? 1 : -1, 0);
        return true;
    case ZOE_KEY_UP:
    case ZOE_KEY_DOWN:
        press_arrow(viewer, 0, key == ZOE_KEY_UP ? 1 : -1);
        return true;
    case ' ':
        viewer->paused = !viewer->paused;
        return true;
    case ',':
    case '.':
        move_clock(viewer, key == '.' ? FRAME_SECONDS : -FRAME_SECONDS);
        return true;
    case '[':
        viewer->speed = ZOE_MAX(viewer->speed - 1, ZOE_SLOWEST);
        return true;
    case ']':
        viewer->speed = ZOE_MIN(viewer->speed + 1, ZOE_FASTEST);
        return true;
    case '+':
    case '=':
    case '-':
        move_camera(viewer, 0, 0, key == '-' ? -1 : 1);
        return true;
    case '?':
    case ZOE_KEY_HELP:
        viewer->help_open = !viewer->help_open;
        return true;
    case ZOE_KEY_DRAWER:
        viewer->drawer_open = !viewer->drawer_open && zoe_viewer_has(viewer, ZOE_DRAWER);
        viewer->focus = viewer->listed = NULL;
        return true;
    case ZOE_KEY_RESET:
        zoe_viewer_reset(viewer);
        return true;
    default:
        return press_shortcut(viewer, key, shift);
    }
}

/* ---- Pointers ---- */

static bool scroll_under(zoe_viewer *viewer, zoe_vec2 point, float down)
{
    zoe_column *column =
        zoe_rect_contains(viewer->drawer.rect, point) ? &viewer->drawer : &viewer->sidebar;
    if (!zoe_rect_contains(column->rect, point))
        return false;
    column->scroll += down;
    return true;
}

static void drag(zoe_viewer *viewer, zoe_vec2 from, zoe_vec2 to)
{
    const zoe_hotspot *spot = &viewer->held;
    viewer->travel += fabsf(to.x - from.x) + fabsf(to.y - from.y);
    if (spot->action == ZOE_DRAG_VALUE) {
        zoe_control *control = spot->control;
        const float across = (to.x - spot->track.x) / spot->track.width;
        const float down = (to.y - spot->track.y) / spot->track.height;
        zoe_viewer_set(viewer, control, zoe_lerp(control->low, control->high, across),
                       zoe_lerp(control->high, control->low, down));
    } else if (spot->action == ZOE_SCRUB) {
        scrub(viewer, (to.x - spot->track.x) / spot->track.width);
    } else if (viewer->travel > CLICK_TRAVEL) {
        if (spot->action == ZOE_ORBIT)
            move_camera(viewer, (from.x - to.x) * 0.5f, (to.y - from.y) * 0.3f, 0);
        else
            scroll_under(viewer, zoe_rect_point(spot->rect, 0.5f, 0.5f), from.y - to.y);
    }
}

static void click_picture(zoe_viewer *viewer)
{
    viewer->stage.clicked = true;
    for (uint32_t i = 0; i < viewer->panel_count; i++)
        if (viewer->in_panels ? i == viewer->pointed_panel
                              : zoe_rect_contains(viewer->panels[i].rect, viewer->pointer))
            zoe_viewer_activate(viewer, i);
}

static void click(zoe_viewer *viewer, const zoe_hotspot *spot)
{
    switch (spot->action) {
    case ZOE_ORBIT:
        click_picture(viewer);
        break;
    case ZOE_PRESS_KEY:
        press_key(viewer, spot->number, false);
        break;
    case ZOE_SET_VALUE:
        zoe_stage_set(&viewer->stage, spot->control, (float)spot->number);
        viewer->listed = NULL;
        break;
    case ZOE_STEP_VALUE:
        step(viewer, spot->control, spot->number, 0, true);
        break;
    case ZOE_OPEN_LIST:
        open_list(viewer, spot->control);
        break;
    case ZOE_TURN_PAGE:
        viewer->list_page = (uint32_t)spot->number;
        break;
    default:
        break;
    }
}

bool zoe_viewer_handle(zoe_viewer *viewer, const zoe_event *event, float scale)
{
    const bool dismisses =
        viewer->notice[0] && event->kind != ZOE_POINTER_MOVE && event->kind != ZOE_POINTER_UP;
    if (dismisses)
        viewer->notice[0] = '\0';
    if (event->kind == ZOE_KEY)
        return (dismisses && event->key == ZOE_KEY_ESCAPE) ||
               press_key(viewer, event->key, event->shift);
    if (!(scale > 0)) /* nothing has been drawn to point at */
        return false;

    const zoe_vec2 from = viewer->pointer, at = {event->at.x / scale, event->at.y / scale};
    viewer->pointer = at;
    if (event->kind == ZOE_WHEEL) {
        if (!scroll_under(viewer, at, -30 * event->notches))
            move_camera(viewer, 0, 0, event->notches);
    } else if (event->kind == ZOE_POINTER_DOWN) {
        viewer->held = hotspot_at(viewer, at);
        viewer->holding = true;
        viewer->travel = 0;
        viewer->focus = NULL;
        drag(viewer, at, at);
    } else if (viewer->holding) {
        drag(viewer, from, at);
        viewer->holding = event->kind == ZOE_POINTER_MOVE;
        const bool stayed =
            viewer->travel <= CLICK_TRAVEL ||
            (zoe_rect_contains(viewer->held.rect, at) && viewer->travel <= 4 * CLICK_TRAVEL);
        if (!viewer->holding && stayed)
            click(viewer, &viewer->held);
    }
    return true;
}
