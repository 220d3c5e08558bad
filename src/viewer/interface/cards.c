/* Draws panels as cards on the window's canvas: everything but their pictures. */
#include "viewer/viewer_internal.h"

#define SIDE_MARGIN 10.0f
#define TABLE_ROW 18.0f
#define TABLE_TITLE 22.0f
#define CHECKS_HEIGHT 34.0f

typedef struct card_layout {
    zoe_rect heading, note, picture, table, readouts;
} card_layout;

static bool is_dense(const zoe_panel *panel)
{
    return panel->layout == ZOE_PANEL_DENSE || panel->readout_count > 4;
}

static float readout_height(const zoe_panel *panel, const zoe_readout *readout)
{
    if (readout->kind == ZOE_READOUT_CHECK)
        return 0; /* the checks share one row */
    if (is_dense(panel))
        return 19;
    return readout->kind == ZOE_READOUT_METER ? 28 : 24;
}

static float readouts_height(const zoe_panel *panel)
{
    float rows = 0, checks = 0;
    for (uint32_t i = 0; i < panel->readout_count; i++) {
        rows += readout_height(panel, &panel->readouts[i]);
        checks = panel->readouts[i].kind == ZOE_READOUT_CHECK ? CHECKS_HEIGHT : checks;
    }
    return panel->readout_count ? rows + checks + 8 : 0;
}

static card_layout lay_out(const zoe_panel *panel)
{
    card_layout at = {0};
    zoe_rect rest = panel->rect;
    if (panel->layout == ZOE_PANEL_THUMBNAIL) {
        at.picture = zoe_cut_left(&rest, zoe_min(rest.height, 0.36f * rest.width));
        rest = zoe_rect_inset(rest, 7, 4);
        at.heading = zoe_cut_top(&rest, 21);
        at.note = rest;
        return at;
    }
    if (panel->heading)
        at.heading = zoe_rect_inset(zoe_cut_top(&rest, 30), SIDE_MARGIN, 0);
    if (panel->layout == ZOE_PANEL_DENSE) {
        at.note = zoe_rect_inset(zoe_cut_top(&rest, 14), SIDE_MARGIN, 0);
        at.note.y -= 4;
    }
    at.readouts = zoe_rect_inset(zoe_cut_bottom(&rest, readouts_height(panel)), SIDE_MARGIN, 4);
    const zoe_panel_table *table = &panel->table;
    const float table_height =
        TABLE_ROW * (float)table->row_count + (table->title ? TABLE_TITLE : 0);
    const bool all_text = panel->layout == ZOE_PANEL_TEXT;
    if (table->row_count && !panel->readout_count && !all_text)
        zoe_cut_bottom(&rest, 6);
    at.table = zoe_rect_inset(zoe_cut_bottom(&rest, all_text ? rest.height : table_height),
                              SIDE_MARGIN, all_text ? 4 : 0);
    at.picture = rest;
    return at;
}

zoe_rect zoe_card_picture_rect(const zoe_panel *panel)
{
    return lay_out(panel).picture;
}

/* The same pen, made smaller if that lets the text fit. */
static zoe_pen shrunk_to_fit(zoe_pen pen, const char *text, float width)
{
    pen.size *= zoe_clamp(width / (zoe_text_width(pen, text) + 1), 0.7f, 1);
    return pen;
}

static void draw_fitted(const zoe_canvas *canvas, zoe_rect rect, zoe_pen pen, const char *text)
{
    zoe_draw_text(canvas, rect, shrunk_to_fit(pen, text, rect.width), text);
}

/* ---- Tables ---- */

static void draw_table(const zoe_canvas *canvas, const zoe_panel *panel, zoe_rect rect)
{
    const zoe_panel_table *table = &panel->table;
    if (table->title)
        draw_fitted(canvas, zoe_cut_top(&rect, TABLE_TITLE), ZOE_NOTE_PEN, table->title);
    if (table->kind == ZOE_TABLE_NUMBERS)
        zoe_draw_box(canvas, zoe_rect_inset(rect, -4, 0), 4, ZOE_BACKDROP);
    const float height = zoe_min(rect.height / (float)table->row_count, 22);
    const bool defines = table->kind == ZOE_TABLE_DEFINITIONS;
    const uint32_t named = table->kind != ZOE_TABLE_NUMBERS, values = table->column_count - named;
    const zoe_pen base = {zoe_min(14, height * 0.8f), ZOE_INK};
    float name_width = defines ? 0 : rect.width - zoe_min(52 * (float)values, 0.72f * rect.width);
    for (uint32_t r = 0; defines && r < table->row_count; r++)
        name_width = zoe_max(name_width, zoe_text_width(base, table->cells[2 * r]) + 12);
    for (uint32_t r = 0; r < table->row_count; r++) {
        const char *const *cells = &table->cells[r * table->column_count];
        const bool marked = r + 1 == table->marked_row;
        const zoe_pen pen = {base.size, marked ? panel->color : ZOE_INK, marked};
        zoe_rect row = zoe_cut_top(&rect, height);
        if (named)
            zoe_draw_text(canvas, zoe_cut_left(&row, name_width), pen, cells[0]);
        for (uint32_t c = 0; c < values; c++)
            draw_fitted(canvas, zoe_rect_cell(row, values, 1, 3, c),
                        defines ? zoe_pen_colored(pen, ZOE_SOFT_INK)
                                : zoe_pen_aligned(pen, ZOE_RIGHT),
                        cells[named + c]);
    }
}

/* ---- Readouts ---- */

static void offer_help(zoe_viewer *viewer, zoe_rect rect, const zoe_readout *readout)
{
    if (readout->help && zoe_rect_contains(rect, viewer->pointer))
        viewer->tooltip = readout->help;
}

static void draw_row(const zoe_canvas *canvas, zoe_rect row, const zoe_readout *readout, bool dense)
{
    if (readout->kind == ZOE_READOUT_METER && !dense) {
        zoe_draw_meter(canvas, row, readout->label, readout->value, readout->amount,
                       readout->color);
        return;
    }
    if (readout->kind == ZOE_READOUT_METER) {
        zoe_rect bar = zoe_rect_inset(row, -4, 1);
        zoe_draw_box(canvas, bar, 3, ZOE_BACKDROP);
        bar.width *= zoe_clamp(readout->amount, 0, 1);
        zoe_draw_box(canvas, bar, 3, zoe_faded(readout->color, 0.36f));
    }
    const zoe_pen pen = {dense ? 13.0f : 15.0f, dense ? ZOE_INK : readout->color, true, ZOE_RIGHT};
    const float room =
        row.width - zoe_min(zoe_text_width(ZOE_NOTE_PEN, readout->label), row.width / 3);
    zoe_cut_right(&row, 4 + zoe_draw_text(canvas, row, shrunk_to_fit(pen, readout->value, room - 4),
                                          readout->value));
    draw_fitted(canvas, row, dense ? (zoe_pen){12, ZOE_INK} : ZOE_NOTE_PEN, readout->label);
}

static void draw_checks(zoe_viewer *viewer, const zoe_panel *panel, zoe_rect rect)
{
    zoe_pen pen = {zoe_min(12, rect.width / 12.4f), 0, false, ZOE_CENTRE};
    float spare = rect.width, count = 0;
    for (uint32_t i = 0; i < panel->readout_count; i++)
        if (panel->readouts[i].kind == ZOE_READOUT_CHECK) {
            spare -= zoe_text_width(pen, panel->readouts[i].label);
            count++;
        }
    for (uint32_t i = 0; i < panel->readout_count; i++) {
        const zoe_readout *check = &panel->readouts[i];
        if (check->kind != ZOE_READOUT_CHECK)
            continue;
        const bool yes = check->amount != 0;
        zoe_rect cell = zoe_cut_left(&rect, zoe_text_width(pen, check->label) + spare / count);
        offer_help(viewer, cell, check);
        pen.color = yes ? ZOE_INK : zoe_color_lerp(ZOE_CARD, ZOE_SOFT_INK, 0.6f);
        zoe_draw_text(&viewer->stage.canvas, zoe_cut_top(&cell, 19),
                      (zoe_pen){14, yes ? check->color : pen.color, true, ZOE_CENTRE},
                      yes ? "✓" : "×");
        zoe_draw_text(&viewer->stage.canvas, zoe_cut_top(&cell, 14), pen, check->label);
    }
}

static void draw_readouts(zoe_viewer *viewer, const zoe_panel *panel, zoe_rect rect)
{
    for (uint32_t i = 0; i < panel->readout_count; i++) {
        const zoe_readout *readout = &panel->readouts[i];
        if (readout->kind == ZOE_READOUT_CHECK)
            continue;
        const zoe_rect row = zoe_cut_top(&rect, readout_height(panel, readout));
        offer_help(viewer, row, readout);
        draw_row(&viewer->stage.canvas, row, readout, is_dense(panel));
    }
    draw_checks(viewer, panel, zoe_rect_inset(rect, -4, 0));
}

/* ---- The card ---- */

static void draw_heading(const zoe_canvas *canvas, const zoe_panel *panel, card_layout at)
{
    const zoe_pen pen = shrunk_to_fit(zoe_pen_colored(ZOE_HEADING_PEN, panel->color),
                                      panel->heading, at.heading.width);
    zoe_cut_left(&at.heading, zoe_draw_text(canvas, at.heading, pen, panel->heading) + 6);
    if (!panel->note)
        return;
    if (panel->layout == ZOE_PANEL_THUMBNAIL) {
        const zoe_canvas inside = zoe_canvas_within(canvas, at.note);
        zoe_pen small = {11.5f, ZOE_SOFT_INK};
        while (small.size > 9 &&
               zoe_draw_paragraph(NULL, at.note, small, panel->note) > at.note.height + 2)
            small.size -= 0.5f;
        zoe_draw_paragraph(&inside, at.note, small, panel->note);
    } else if (panel->layout == ZOE_PANEL_DENSE) {
        draw_fitted(canvas, at.note, ZOE_NOTE_PEN, panel->note);
    } else {
        draw_fitted(canvas, at.heading, zoe_pen_aligned(ZOE_NOTE_PEN, ZOE_RIGHT), panel->note);
    }
}

void zoe_card_draw(zoe_viewer *viewer, const zoe_panel *panel)
{
    const zoe_canvas *canvas = &viewer->stage.canvas;
    const card_layout at = lay_out(panel);
    const bool starts_group =
        panel->group && (panel == viewer->panels || panel[-1].group != panel->group);
    if (starts_group)
        zoe_draw_text(canvas,
                      (zoe_rect){panel->rect.x + 2, panel->rect.y - ZOE_GROUP_HEIGHT,
                                 panel->rect.width, ZOE_GROUP_HEIGHT},
                      (zoe_pen){14, ZOE_SOFT_INK, true}, panel->group);
    zoe_draw_box(canvas, panel->rect, ZOE_RADIUS, ZOE_CARD);
    if (panel->heading)
        draw_heading(canvas, panel, at);
    if (panel->table.row_count)
        draw_table(canvas, panel, at.table);
    if (panel->layout == ZOE_PANEL_TEXT && !panel->heading && panel->note) {
        const zoe_canvas inside = zoe_canvas_within(canvas, panel->rect);
        zoe_draw_paragraph(&inside, zoe_rect_inset(at.table, 0, 3), ZOE_NOTE_PEN, panel->note);
    }
    draw_readouts(viewer, panel, at.readouts);
}

/* A label too long for one line, such as the reason for a missing bake, is wrapped. */
static void draw_label(const zoe_canvas *whole, zoe_rect rect, const zoe_label *label)
{
    const zoe_align align = label->across < 0.25f   ? ZOE_LEFT
                            : label->across > 0.75f ? ZOE_RIGHT
                                                    : ZOE_CENTRE;
    const zoe_canvas canvas = zoe_canvas_within(whole, rect);
    const zoe_pen pen =
        shrunk_to_fit((zoe_pen){15, label->color, true, align}, label->text, rect.width - 28);
    if (zoe_text_width(pen, label->text) <= rect.width - 12) {
        zoe_draw_tag(&canvas,
                     zoe_rect_point(zoe_rect_inset(rect, 6, 18), label->across, label->down), pen,
                     label->text);
        return;
    }
    const zoe_pen plain = {13, label->color, false, ZOE_CENTRE};
    zoe_rect words = zoe_rect_inset(rect, 8, 4);
    words.y += zoe_max(words.height - zoe_draw_paragraph(NULL, words, plain, label->text), 0) *
               label->down;
    zoe_draw_paragraph(&canvas, words, plain, label->text);
}

static void draw_tooltip(const zoe_viewer *viewer)
{
    const zoe_stage *stage = &viewer->stage;
    zoe_rect words = {zoe_clamp(viewer->pointer.x - 140, stage->content.x + 10,
                                stage->content.x + stage->content.width - 290),
                      0, 280};
    words.height = zoe_draw_paragraph(NULL, words, ZOE_BODY_PEN, viewer->tooltip);
    words.y = viewer->pointer.y - words.height - 20;
    zoe_draw_box(&stage->canvas, zoe_rect_inset(words, -10, -6), ZOE_RADIUS, ZOE_BACKDROP);
    zoe_draw_outline(&stage->canvas, zoe_rect_inset(words, -10, -6), ZOE_RADIUS, 1, ZOE_SOFT_INK);
    zoe_draw_paragraph(&stage->canvas, words, ZOE_BODY_PEN, viewer->tooltip);
}

void zoe_cards_finish(const zoe_viewer *viewer)
{
    const zoe_canvas *canvas = &viewer->stage.canvas;
    for (uint32_t i = 0; i < viewer->panel_count; i++) {
        const zoe_panel *panel = &viewer->panels[i];
        for (uint32_t n = 0; n < panel->label_count; n++)
            draw_label(canvas, panel->picture_rect, &panel->labels[n]);
        if (panel->selected)
            zoe_draw_outline(canvas, panel->rect, ZOE_RADIUS, 2, panel->color);
        else if ((panel->sets || panel->opens) && zoe_rect_contains(panel->rect, viewer->pointer))
            zoe_draw_outline(canvas, panel->rect, ZOE_RADIUS, 1.5f, ZOE_SOFT_INK);
    }
    if (viewer->tooltip && !viewer->holding)
        draw_tooltip(viewer);
}
