/* What surrounds every show: the heading, the caption, the timeline, and what opens over them. */
#include "viewer/viewer_internal.h"

#define MARGIN 12.0f
#define COLUMN_WIDTH 224.0f

typedef struct layout {
    zoe_rect heading, content, caption, sidebar, drawer, footer;
} layout;

static layout lay_out(const zoe_viewer *viewer, zoe_rect whole)
{
    layout at = {0};
    zoe_rect rest = zoe_rect_inset(whole, MARGIN, 0);
    at.heading = zoe_rect_inset(zoe_cut_top(&rest, 58), 0, 9);
    at.footer = zoe_cut_bottom(&rest, viewer->stage.settings.interactive ? 42 : MARGIN + 2);
    if (viewer->drawer_open) {
        at.drawer = zoe_cut_right(&rest, COLUMN_WIDTH + 16);
        zoe_cut_right(&rest, ZOE_GAP);
    }
    if (zoe_viewer_has(viewer, ZOE_SIDEBAR)) {
        at.sidebar = zoe_cut_right(&rest, COLUMN_WIDTH);
        zoe_cut_right(&rest, ZOE_GAP);
    }
    if (viewer->has_caption) {
        at.caption = zoe_cut_bottom(&rest, 3 * zoe_line_height(ZOE_CAPTION_PEN));
        zoe_cut_bottom(&rest, ZOE_GAP);
    }
    at.content = rest;
    return at;
}

zoe_rect zoe_frame_lay_out(zoe_viewer *viewer, zoe_rect whole)
{
    const layout at = lay_out(viewer, whole);
    viewer->sidebar.rect = at.sidebar;
    viewer->drawer.rect = at.drawer;
    return at.content;
}

static zoe_color key_button(zoe_viewer *viewer, zoe_rect rect, int key, const char *label,
                            zoe_color fill)
{
    return zoe_draw_button(viewer, (zoe_hotspot){rect, ZOE_PRESS_KEY, key}, label, fill);
}

/* ---- The heading ---- */

/* A zoetrope's drum from above, with a slit for each technique. */
static void draw_emblem(const zoe_canvas *canvas, zoe_vec2 centre)
{
    enum { STEPS = 6 };
    for (int slit = 0; slit < ZOE_TECHNIQUE_COUNT; slit++) {
        zoe_vec2 last = {NAN, NAN};
        for (int step = 0; step <= STEPS; step++) {
            const float angle = ((float)slit + 0.1f * ((float)step - STEPS / 2.0f)) * 2 * ZOE_PI /
                                ZOE_TECHNIQUE_COUNT;
            const zoe_vec2 at = {centre.x + 14 * zoe_sin(angle), centre.y - 14 * zoe_cos(angle)};
            zoe_draw_line(canvas, last, at, 4.5f, zoe_techniques[slit].color);
            last = at;
        }
    }
    zoe_draw_disc(canvas, centre, 3.5f, ZOE_INK);
}

static void draw_heading(zoe_viewer *viewer, zoe_rect rect)
{
    const zoe_stage *stage = &viewer->stage;
    if (stage->settings.interactive)
        zoe_draw_toolbar(viewer, &rect);
    const zoe_rect corner = zoe_cut_left(&rect, 36);
    zoe_cut_left(&rect, 10);
    if (viewer->has_menu)
        key_button(viewer, zoe_rect_inset(corner, 0, 2), ZOE_KEY_ESCAPE, "←", ZOE_GROOVE);
    else
        draw_emblem(&stage->canvas, zoe_rect_point(corner, 0.5f, 0.5f));
    zoe_pen pen = ZOE_TITLE_PEN;
    pen.size *= zoe_clamp(rect.width / (zoe_text_width(pen, viewer->kind->title) + 8), 0.7f, 1);
    zoe_draw_text(&stage->canvas, zoe_cut_top(&rect, 23), pen, viewer->kind->title);
    if (stage->subtitle)
        zoe_draw_text(&stage->canvas, rect, ZOE_NOTE_PEN, stage->subtitle);
}

/* The text is made smaller until it fits. */
static void draw_caption(const zoe_stage *stage, zoe_rect rect)
{
    zoe_pen pen = ZOE_CAPTION_PEN;
    rect = zoe_rect_inset(rect, 4, 0);
    while (pen.size > 12 && zoe_draw_paragraph(NULL, rect, pen, stage->caption) > rect.height + 1)
        pen.size--;
    zoe_draw_paragraph(&stage->canvas, rect, pen, stage->caption);
}

/* ---- The footer ---- */

static void draw_play_sign(const zoe_canvas *canvas, zoe_vec2 at, float reach, zoe_color color)
{
    zoe_draw_triangle(canvas, (zoe_vec2){at.x + reach, at.y},
                      (zoe_vec2){at.x - reach * 0.7f, at.y - reach},
                      (zoe_vec2){at.x - reach * 0.7f, at.y + reach}, color);
}

static void draw_stop_bar(const zoe_canvas *canvas, zoe_vec2 at, float shift, zoe_color color)
{
    zoe_draw_box(canvas, (zoe_rect){at.x + shift - 1.5f, at.y - 5, 3, 10}, 0, color);
}

static void draw_transport(zoe_viewer *viewer, zoe_rect *rest)
{
    const zoe_canvas *canvas = &viewer->stage.canvas;
    for (int way = -1; way <= 1; way++) {
        const zoe_rect rect = zoe_cut_left(rest, way ? 28 : 40);
        const zoe_vec2 middle = zoe_rect_point(rect, 0.5f, 0.5f);
        const zoe_color ink =
            key_button(viewer, rect, ", ."[way + 1], "", way ? ZOE_GROOVE : ZOE_ACCENT);
        if (way) {
            draw_play_sign(canvas, (zoe_vec2){middle.x - 2 * (float)way, middle.y}, 5 * (float)way,
                           ink);
            draw_stop_bar(canvas, middle, 4.5f * (float)way, ink);
        } else if (viewer->paused) {
            draw_play_sign(canvas, middle, 6.5f, ink);
        } else {
            draw_stop_bar(canvas, middle, -3, ink);
            draw_stop_bar(canvas, middle, 3, ink);
        }
        zoe_cut_left(rest, 4);
    }

    zoe_rect speed = zoe_cut_right(rest, 100);
    zoe_draw_box(canvas, speed, 5, ZOE_GROOVE);
    key_button(viewer, zoe_cut_left(&speed, 24), '[', "−", 0);
    key_button(viewer, zoe_cut_right(&speed, 24), ']', "+", 0);
    zoe_draw_textf(canvas, speed, (zoe_pen){13, ZOE_INK, false, ZOE_CENTRE},
                   viewer->speed < 0 ? "1/%d×" : "%d×",
                   1 << ZOE_MAX(viewer->speed, -viewer->speed));
}

/* Returns the clock's position on the track. */
static zoe_vec2 draw_progress(const zoe_viewer *viewer, zoe_rect track, zoe_color color)
{
    const float cycle = zoe_viewer_cycle(viewer);
    zoe_draw_box(&viewer->stage.canvas, track, 2, ZOE_GROOVE);
    track.width *= cycle > 0 ? zoe_wrap_seconds(viewer->clock, cycle) / cycle : 0;
    zoe_draw_box(&viewer->stage.canvas, track, 2, color);
    return zoe_rect_point(track, 1, 0.5f);
}

static void draw_timeline(zoe_viewer *viewer, zoe_rect rect)
{
    const zoe_canvas *canvas = &viewer->stage.canvas;
    const float cycle = zoe_viewer_cycle(viewer);
    zoe_draw_textf(canvas, zoe_cut_right(&rect, 112), zoe_pen_aligned(ZOE_NOTE_PEN, ZOE_CENTRE),
                   "%.2f / %.2f s", zoe_wrap_seconds(viewer->clock, cycle), cycle);
    const zoe_rect track = zoe_rect_inset(rect, 12, rect.height / 2 - 2);
    zoe_draw_disc(canvas, draw_progress(viewer, track, ZOE_ACCENT), 6.5f, ZOE_INK);
    zoe_add_hotspot(viewer, (zoe_hotspot){zoe_rect_inset(rect, 0, -6), ZOE_SCRUB, .track = track});
}

static void draw_footer(zoe_viewer *viewer, zoe_rect rect)
{
    const zoe_stage *stage = &viewer->stage;
    if (!stage->settings.interactive) {
        if (!stage->no_timeline && stage->cycle_seconds == 0 && stage->loop_seconds > 0)
            draw_progress(viewer, zoe_rect_inset(rect, 0, 6), ZOE_SOFT_INK);
        return;
    }
    rect = zoe_rect_inset(rect, 0, 8);
    key_button(viewer, zoe_cut_right(&rect, 48), ZOE_KEY_HELP, "Help", ZOE_GROOVE);
    zoe_cut_right(&rect, 5);
    if (zoe_viewer_has(viewer, ZOE_DRAWER)) {
        key_button(viewer, zoe_cut_right(&rect, 76), ZOE_KEY_DRAWER, "Switches",
                   viewer->drawer_open ? ZOE_ACCENT : ZOE_GROOVE);
        zoe_cut_right(&rect, 5);
    }
    if (stage->no_timeline)
        return;
    key_button(viewer, zoe_cut_right(&rect, 54), ZOE_KEY_RESET, "Reset", ZOE_GROOVE);
    zoe_cut_right(&rect, 12);
    draw_transport(viewer, &rect);
    draw_timeline(viewer, rect);
}

/* ---- Over everything ---- */

static void draw_help_line(const zoe_canvas *canvas, zoe_rect *rest, const char *key,
                           const char *effect)
{
    zoe_rect row = zoe_cut_top(rest, 24);
    zoe_draw_text(canvas, zoe_cut_left(&row, 104), (zoe_pen){14, ZOE_ACCENT, true, ZOE_RIGHT}, key);
    zoe_cut_left(&row, 14);
    zoe_draw_text(canvas, row, ZOE_BODY_PEN, effect);
}

static void draw_help(zoe_viewer *viewer, zoe_rect whole)
{
    static const char *const lines[][2] = {
        {"Drag, arrows", "Orbit the camera"},
        {"Wheel, + −", "Zoom"},
        {"Space", "Pause or play"},
        {", .", "One step back or on"},
        {"[ ]", "Slower, faster"},
        {"Tab", "Next control; arrows and Enter work it"},
        {"R", "Reset, and let it play itself"},
        {"H", "This help"},
        {"Esc", "Close, or go back"},
        {"Drop a file", "Show that model"},
    };
    zoe_stage *stage = &viewer->stage;
    const zoe_canvas *canvas = &stage->canvas;
    const zoe_rect card = zoe_rect_inset(whole, whole.width / 2 - 390,
                                         whole.height / 2 - (stage->help ? 190.0f : 160.0f));
    zoe_draw_box(canvas, whole, 0, zoe_faded(ZOE_BACKDROP, 0.75f));
    zoe_draw_box(canvas, card, 12, ZOE_CARD);
    zoe_draw_outline(canvas, card, 12, 1, ZOE_GROOVE);
    zoe_add_hotspot(viewer, (zoe_hotspot){whole, ZOE_PRESS_KEY, ZOE_KEY_ESCAPE});

    zoe_rect right = zoe_rect_inset(card, 24, 16);
    zoe_draw_text(canvas, zoe_cut_top(&right, 40), ZOE_TITLE_PEN, "Controls");
    if (stage->help)
        zoe_draw_paragraph(canvas, zoe_cut_bottom(&right, 54), ZOE_NOTE_PEN, stage->help);
    zoe_rect left = zoe_cut_left(&right, 390);
    for (size_t i = 0; i < ZOE_COUNT(lines); i++)
        draw_help_line(canvas, &left, lines[i][0], lines[i][1]);
    if (zoe_viewer_has(viewer, ZOE_DRAWER))
        draw_help_line(canvas, &right, "P", "Panel of rendering switches");
    for (uint32_t i = 0; i < viewer->control_count && right.height >= 24; i++) {
        const zoe_control *control = &viewer->controls[i];
        if (control->key)
            draw_help_line(canvas, &right, zoe_key_name(control->key).text,
                           zoe_stage_format(stage, "%s%s", control->label,
                                            control->kind == ZOE_TOGGLE ? "" : " (Shift: back)"));
    }
}

static void draw_notice(const zoe_viewer *viewer, zoe_rect over)
{
    const zoe_canvas *canvas = &viewer->stage.canvas;
    const zoe_pen pen = zoe_pen_aligned(ZOE_BODY_PEN, ZOE_CENTRE);
    zoe_rect words = zoe_rect_inset(over, 0, 44);
    const float width = zoe_min(zoe_text_width(pen, viewer->notice) + 1, words.width - 80);
    words = zoe_rect_inset(words, (words.width - width) / 2, 0);
    words.height = zoe_draw_paragraph(NULL, words, pen, viewer->notice);
    zoe_draw_box(canvas, zoe_rect_inset(words, -16, -9), ZOE_RADIUS, ZOE_BACKDROP);
    zoe_draw_outline(canvas, zoe_rect_inset(words, -16, -9), ZOE_RADIUS, 1.5f, ZOE_BAD);
    zoe_draw_paragraph(canvas, words, pen, viewer->notice);
}

void zoe_frame_draw(zoe_viewer *viewer, zoe_rect whole)
{
    const layout at = lay_out(viewer, whole);
    draw_heading(viewer, at.heading);
    if (viewer->has_caption && viewer->stage.caption)
        draw_caption(&viewer->stage, at.caption);
    if (at.sidebar.width > 0)
        zoe_draw_column(viewer, &viewer->sidebar, ZOE_SIDEBAR);
    if (at.drawer.width > 0)
        zoe_draw_column(viewer, &viewer->drawer, ZOE_DRAWER);
    draw_footer(viewer, at.footer);
    if (viewer->listed)
        zoe_draw_list(viewer);
    if (viewer->notice[0])
        draw_notice(viewer, at.content);
    if (viewer->help_open)
        draw_help(viewer, whole);
}
