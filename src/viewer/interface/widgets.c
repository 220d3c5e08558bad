/* How controls look, and where they can be pressed. */
#include "viewer/viewer_internal.h"

#define ROW 24.0f   /* the height of a button */
#define LABEL 20.0f /* and of the line above a control */
#define PAD 132.0f
#define BUTTON_PEN ((zoe_pen){13, ZOE_INK, false, ZOE_CENTRE})

static bool hovered(const zoe_viewer *viewer, zoe_rect rect)
{
    return zoe_rect_contains(rect, viewer->pointer);
}

zoe_color zoe_draw_button(zoe_viewer *viewer, zoe_hotspot spot, const char *label, zoe_color fill)
{
    const zoe_canvas *canvas = &viewer->stage.canvas;
    const bool lit = fill && fill != ZOE_GROOVE;
    zoe_pen pen = BUTTON_PEN;
    pen.color = lit ? ZOE_BACKDROP : ZOE_INK;
    pen.bold = lit; /* dark letters on a bright background look thin */
    if (zoe_text_width(pen, label) > spot.rect.width - 2)
        pen.bold = false;
    zoe_draw_box(canvas, spot.rect, 5, fill);
    if (hovered(viewer, spot.rect))
        zoe_draw_box(canvas, spot.rect, 5, zoe_faded(ZOE_WHITE, 0.14f));
    zoe_draw_text(canvas, zoe_rect_inset(spot.rect, 1, 0), pen, label);
    zoe_add_hotspot(viewer, spot);
    return pen.color;
}

/* The label, then its key if there is a keyboard to press it on. */
static void draw_label(zoe_viewer *viewer, const zoe_control *control, zoe_rect rect)
{
    const zoe_canvas *canvas = &viewer->stage.canvas;
    const zoe_pen pen = control->place == ZOE_DRAWER ? (zoe_pen){13, ZOE_INK} : ZOE_BODY_PEN;
    zoe_cut_left(&rect, zoe_draw_text(canvas, rect, pen, control->label) + 6);
    if (!control->key || !viewer->stage.settings.interactive || rect.width < 16)
        return;
    const zoe_rect cap = {rect.x, rect.y + rect.height / 2 - 8, 16, 16};
    zoe_draw_outline(canvas, cap, 4, 1, ZOE_GROOVE);
    zoe_draw_text(canvas, cap, (zoe_pen){10, ZOE_SOFT_INK, true, ZOE_CENTRE},
                  zoe_key_name(control->key).text);
}

static float share_of(const zoe_control *control, float value)
{
    return zoe_clamp((value - control->low) / (control->high - control->low), 0, 1);
}

/* ---- Each kind ---- */

static void draw_toggle(zoe_viewer *viewer, zoe_control *toggle, zoe_rect rect)
{
    const zoe_canvas *canvas = &viewer->stage.canvas;
    const bool on = zoe_is_on(toggle);
    zoe_add_hotspot(viewer, (zoe_hotspot){rect, ZOE_STEP_VALUE, 1, toggle});
    const zoe_rect slot = zoe_rect_inset(zoe_cut_right(&rect, 32), 0, rect.height / 2 - 9);
    zoe_draw_box(canvas, slot, 9, on ? toggle->color : ZOE_GROOVE);
    zoe_draw_disc(canvas, zoe_rect_point(slot, on ? 23.0f / 32 : 9.0f / 32, 0.5f), 6,
                  on ? ZOE_BACKDROP : ZOE_SOFT_INK);
    draw_label(viewer, toggle, rect);
}

static void draw_slider(zoe_viewer *viewer, zoe_control *slider, zoe_rect rect)
{
    const zoe_canvas *canvas = &viewer->stage.canvas;
    zoe_rect words = zoe_cut_top(&rect, LABEL);
    zoe_cut_right(&words,
                  zoe_draw_text(canvas, words, (zoe_pen){14, slider->color, true, ZOE_RIGHT},
                                zoe_slider_text(slider).text));
    draw_label(viewer, slider, words);

    const zoe_rect track = zoe_rect_inset(rect, 6, rect.height / 2 - 2);
    const float at = share_of(slider, slider->value), zero = share_of(slider, 0);
    const zoe_rect filled = {track.x + track.width * zoe_min(at, zero), track.y,
                             track.width * fabsf(at - zero), track.height};
    zoe_draw_box(canvas, track, 2, ZOE_GROOVE);
    zoe_draw_box(canvas, filled, 2, slider->color);
    zoe_draw_disc(canvas, zoe_rect_point(track, at, 0.5f), 6.5f, ZOE_INK);
    zoe_add_hotspot(viewer,
                    (zoe_hotspot){zoe_rect_inset(rect, -4, -5), ZOE_DRAG_VALUE, 0, slider, track});
}

static zoe_vec2 pad_point(const zoe_control *pad, zoe_rect track, float x, float y)
{
    return zoe_rect_point(track, share_of(pad, x), 1 - share_of(pad, y));
}

static void draw_pad(zoe_viewer *viewer, zoe_control *pad, zoe_rect rect)
{
    const zoe_canvas *canvas = &viewer->stage.canvas;
    draw_label(viewer, pad, zoe_cut_top(&rect, LABEL));
    const zoe_rect track = zoe_rect_inset(rect, 26, 22);
    zoe_draw_box(canvas, rect, 5, ZOE_BACKDROP);
    const zoe_vec2 zero = pad_point(pad, track, 0, 0);
    zoe_draw_box(canvas, (zoe_rect){track.x, zero.y, track.width, 1}, 0, ZOE_GROOVE);
    zoe_draw_box(canvas, (zoe_rect){zero.x, track.y, 1, track.height}, 0, ZOE_GROOVE);
    for (uint32_t i = 0; i < pad->mark_count; i++) {
        const zoe_vec2 at = pad_point(pad, track, pad->marks[i].x, pad->marks[i].y);
        const zoe_pen pen = {12, ZOE_SOFT_INK, false, ZOE_CENTRE};
        const float width =
            zoe_clamp(zoe_text_width(pen, pad->marks[i].label) + 8, 52, rect.width / 2);
        const float x = zoe_clamp(at.x - width / 2, rect.x, rect.x + rect.width - width);
        const bool low = at.y > track.y + track.height / 2;
        zoe_draw_disc(canvas, at, 3, ZOE_SOFT_INK);
        zoe_draw_text(canvas, (zoe_rect){x, at.y + (low ? 6.0f : -20.0f), width, 14}, pen,
                      pad->marks[i].label);
    }
    const zoe_vec2 knob = pad_point(pad, track, pad->value, pad->y);
    zoe_draw_disc(canvas, knob, 11, zoe_faded(pad->color, 0.25f));
    zoe_draw_disc(canvas, knob, 6, pad->color);
    zoe_add_hotspot(viewer, (zoe_hotspot){rect, ZOE_DRAG_VALUE, 0, pad, track});
}

static void draw_chevron(const zoe_canvas *canvas, zoe_rect rect, float direction)
{
    const zoe_vec2 middle = zoe_rect_point(rect, 0.5f, 0.5f);
    const zoe_vec2 tip = {middle.x + 2 * direction, middle.y};
    for (int side = -1; side <= 1; side += 2)
        zoe_draw_line(canvas, tip, (zoe_vec2){middle.x - 2 * direction, middle.y + 4 * (float)side},
                      1.6f, ZOE_SOFT_INK);
}

/* The present choice between two arrows; pressing it opens the list. */
static void draw_stepper(zoe_viewer *viewer, zoe_control *choice, zoe_rect rect)
{
    const zoe_canvas *canvas = &viewer->stage.canvas;
    if (viewer->listed == choice)
        viewer->list_anchor = rect;
    zoe_draw_box(canvas, rect, 5, ZOE_GROOVE);
    for (int direction = -1; direction <= 1; direction += 2) {
        const zoe_rect end = direction < 0 ? zoe_cut_left(&rect, 19) : zoe_cut_right(&rect, 19);
        zoe_draw_button(viewer, (zoe_hotspot){end, ZOE_STEP_VALUE, direction, choice}, "", 0);
        draw_chevron(canvas, end, (float)direction);
    }
    zoe_draw_button(viewer, (zoe_hotspot){rect, ZOE_OPEN_LIST, 0, choice},
                    choice->choice_count ? choice->choices[zoe_chosen(choice)] : "", 0);
}

static float segment_width(const zoe_control *choice, uint32_t i)
{
    return zoe_text_width(BUTTON_PEN, choice->choices[i]) + 9;
}

/* All the choices side by side if they fit. */
static void draw_choice(zoe_viewer *viewer, zoe_control *choice, zoe_rect rect)
{
    if (choice->place == ZOE_DRAWER) {
        draw_stepper(viewer, choice, zoe_cut_right(&rect, 124));
        draw_label(viewer, choice, rect);
        return;
    }
    draw_label(viewer, choice, zoe_cut_top(&rect, LABEL + 2));
    float spare = rect.width;
    for (uint32_t i = 0; i < choice->choice_count && spare >= 0; i++)
        spare -= segment_width(choice, i);
    if (spare < 0) {
        draw_stepper(viewer, choice, rect);
        return;
    }
    if (viewer->listed == choice)
        viewer->list_anchor = rect;
    zoe_draw_box(&viewer->stage.canvas, rect, 5, ZOE_GROOVE);
    for (uint32_t i = 0; i < choice->choice_count; i++) {
        const float width = segment_width(choice, i) + spare / (float)choice->choice_count;
        const zoe_hotspot spot = {zoe_cut_left(&rect, width), ZOE_SET_VALUE, (int32_t)i, choice};
        zoe_draw_button(viewer, spot, choice->choices[i],
                        i == zoe_chosen(choice) ? choice->color : 0);
    }
}

static void draw_state(zoe_viewer *viewer, const zoe_control *control, zoe_rect rect,
                       zoe_color ground)
{
    const zoe_rect around = zoe_rect_inset(rect, -3, -2);
    if (control->disabled)
        zoe_draw_box(&viewer->stage.canvas, around, 0, zoe_faded(ground, 0.65f));
    if (control == viewer->focus)
        zoe_draw_outline(&viewer->stage.canvas, around, 7, 1.5f, ZOE_INK);
}

/* ---- Layout ---- */

static float height_of(const zoe_control *control)
{
    if (control->kind == ZOE_PAD)
        return LABEL + PAD;
    if (control->kind == ZOE_SLIDER)
        return LABEL + 15;
    if (control->kind == ZOE_TOGGLE)
        return ROW - 2;
    return control->place == ZOE_DRAWER ? ROW : LABEL + 2 + ROW;
}

/* Spreads the controls out if there is room, and otherwise keeps the focus in sight. */
static float arrange(zoe_viewer *viewer, zoe_column *column, zoe_place place, float room)
{
    const float least_gap = 5;
    float height = -least_gap, count = 0;
    for (uint32_t i = 0; i < viewer->control_count; i++) {
        const zoe_control *control = &viewer->controls[i];
        if (control->place != place)
            continue;
        const float top = height + least_gap;
        height = top + height_of(control);
        count++;
        if (control == viewer->focus && viewer->focus_moved) {
            column->scroll = zoe_clamp(column->scroll, height - room, top);
            viewer->focus_moved = false;
        }
    }
    column->content_height = height;
    column->scroll = zoe_clamp(column->scroll, 0, zoe_max(height - room, 0));
    return least_gap + zoe_clamp((room - height) / count, 0, 9);
}

void zoe_draw_column(zoe_viewer *viewer, zoe_column *column, zoe_place place)
{
    static void (*const draw[])(zoe_viewer *, zoe_control *, zoe_rect) = {
        [ZOE_SLIDER] = draw_slider,
        [ZOE_TOGGLE] = draw_toggle,
        [ZOE_CHOICE] = draw_choice,
        [ZOE_PAD] = draw_pad,
    };
    zoe_canvas *canvas = &viewer->stage.canvas;
    const zoe_canvas whole = *canvas;
    const zoe_rect inside = zoe_rect_inset(column->rect, 12, 11);
    const float gap = arrange(viewer, column, place, inside.height);
    zoe_draw_box(canvas, column->rect, ZOE_RADIUS, ZOE_CARD);
    zoe_add_hotspot(viewer, (zoe_hotspot){column->rect, ZOE_SCROLL});

    *canvas = zoe_canvas_within(&whole, zoe_rect_inset(column->rect, 0, 4));
    float y = inside.y - column->scroll;
    for (uint32_t i = 0; i < viewer->control_count; i++) {
        zoe_control *control = &viewer->controls[i];
        if (control->place != place)
            continue;
        const zoe_rect rect = {inside.x, y, inside.width, height_of(control)};
        draw[control->kind](viewer, control, rect);
        draw_state(viewer, control, rect, ZOE_CARD);
        y += rect.height + gap;
    }
    *canvas = whole;

    const float seen = inside.height / column->content_height;
    if (seen < 1)
        zoe_draw_box(canvas,
                     (zoe_rect){inside.x + inside.width + 5, inside.y + column->scroll * seen, 3,
                                inside.height * seen},
                     1.5f, ZOE_SOFT_INK);
}

static float widest_choice(const zoe_control *choice, uint32_t first, uint32_t count)
{
    float widest = 0;
    for (uint32_t i = first; i < first + count; i++)
        widest = zoe_max(widest, segment_width(choice, i));
    return widest;
}

void zoe_draw_toolbar(zoe_viewer *viewer, zoe_rect *rest)
{
    for (uint32_t i = viewer->control_count; i--;) {
        zoe_control *control = &viewer->controls[i];
        if (control->place != ZOE_TOOLBAR)
            continue;
        const bool choice = control->kind == ZOE_CHOICE;
        const float width =
            choice ? zoe_clamp(widest_choice(control, 0, control->choice_count), 44, 120) + 38
                   : zoe_text_width(BUTTON_PEN, control->label) + 20;
        zoe_rect rect = zoe_cut_right(rest, width);
        zoe_cut_right(rest, choice ? 10 : 5);
        const zoe_rect above = zoe_cut_top(&rect, rect.height - ROW);
        if (choice) {
            zoe_draw_text(&viewer->stage.canvas, above,
                          (zoe_pen){11, ZOE_SOFT_INK, false, ZOE_CENTRE}, control->label);
            draw_stepper(viewer, control, rect);
        } else {
            zoe_draw_button(viewer, (zoe_hotspot){rect, ZOE_STEP_VALUE, 1, control}, control->label,
                            zoe_is_on(control) ? control->color : ZOE_GROOVE);
        }
        draw_state(viewer, control, rect, ZOE_BACKDROP);
    }
}

/* ---- The list of a choice ---- */

static void draw_pager(zoe_viewer *viewer, zoe_rect rect, uint32_t pages)
{
    const uint32_t page = viewer->list_page;
    const int32_t before = (int32_t)((page + pages - 1) % pages);
    const int32_t after = (int32_t)((page + 1) % pages);
    zoe_draw_button(viewer, (zoe_hotspot){zoe_cut_left(&rect, 40), ZOE_TURN_PAGE, before}, "←",
                    ZOE_GROOVE);
    zoe_draw_button(viewer, (zoe_hotspot){zoe_cut_right(&rect, 40), ZOE_TURN_PAGE, after}, "→",
                    ZOE_GROOVE);
    zoe_draw_textf(&viewer->stage.canvas, rect, BUTTON_PEN, "%u of %u", page + 1, pages);
}

void zoe_draw_list(zoe_viewer *viewer)
{
    enum { MOST_ROWS = 17, MOST_COLUMNS = 5, PAGE = MOST_ROWS * MOST_COLUMNS, MARGIN = 6 };
    const zoe_canvas *canvas = &viewer->stage.canvas;
    zoe_control *choice = viewer->listed;
    if (choice->choice_count == 0)
        return;
    if (viewer->list_page == ZOE_NONE)
        viewer->list_page = zoe_chosen(choice) / PAGE;
    const uint32_t pages = (choice->choice_count + PAGE - 1) / PAGE,
                   first = viewer->list_page * PAGE;
    const uint32_t count = ZOE_MIN(choice->choice_count - first, (uint32_t)PAGE);
    const uint32_t columns = pages > 1 ? MOST_COLUMNS : (count + MOST_ROWS - 1) / MOST_ROWS;
    const uint32_t rows = pages > 1 ? MOST_ROWS : (count + columns - 1) / columns;

    const zoe_rect anchor = viewer->list_anchor;
    const float width = zoe_clamp(widest_choice(choice, first, count) + 16, 110,
                                  (ZOE_STAGE_WIDTH - 4.0f * MARGIN) / (float)columns);
    zoe_rect card = {0, 0, width * (float)columns + 2 * MARGIN,
                     ROW * (float)(rows + (pages > 1)) + 2 * MARGIN};
    const float right = (float)canvas->picture.width / canvas->scale - MARGIN;
    const float bottom = (float)canvas->picture.height / canvas->scale - MARGIN;
    card.x = zoe_clamp(anchor.x + (anchor.width - card.width) / 2, MARGIN, right - card.width);
    card.y = zoe_clamp(anchor.y + anchor.height + 4, MARGIN, bottom - card.height);
    zoe_add_hotspot(viewer, (zoe_hotspot){{0, 0, right, bottom}, ZOE_PRESS_KEY, ZOE_KEY_ESCAPE});
    zoe_draw_box(canvas, card, ZOE_RADIUS, ZOE_CARD);
    zoe_draw_outline(canvas, card, ZOE_RADIUS, 1, ZOE_SOFT_INK);

    zoe_rect inside = zoe_rect_inset(card, MARGIN, MARGIN);
    if (pages > 1)
        draw_pager(viewer, zoe_cut_bottom(&inside, ROW), pages);
    const char *cut_short = NULL; /* the name under the pointer, if it does not fit */
    for (uint32_t i = 0; i < count; i++) {
        const zoe_rect cell =
            zoe_rect_cell(inside, columns, rows, 0, i % rows * columns + i / rows);
        const bool chosen = first + i == zoe_chosen(choice);
        const zoe_hotspot spot = {cell, ZOE_SET_VALUE, (int32_t)(first + i), choice};
        const zoe_pen pen = {13, zoe_draw_button(viewer, spot, "", chosen ? choice->color : 0),
                             chosen};
        zoe_draw_text(canvas, zoe_rect_inset(cell, 8, 0), pen, choice->choices[first + i]);
        if (hovered(viewer, cell) &&
            zoe_text_width(pen, choice->choices[first + i]) > cell.width - 16)
            cut_short = choice->choices[first + i];
    }
    if (cut_short)
        zoe_draw_tag(canvas, (zoe_vec2){card.x + card.width / 2, card.y + card.height + 14},
                     zoe_pen_aligned(ZOE_BODY_PEN, ZOE_CENTRE), cut_short);
}
