/* Records the panels that a show declares, and gives each a place for its picture: a part of the
 * window's canvas, or a surface of the host's. */
#include "viewer/viewer_internal.h"

/* A show may pass text from its stack. Empty text stands in when memory is short, and the frame
 * then fails. */
static const char *keep_text(zoe_stage *stage, const char *text)
{
    if (!text)
        return NULL;
    const char *copy = zoe_arena_text(&stage->frame, text);
    return copy ? copy : "";
}

static void keep_readouts(zoe_stage *stage, zoe_panel *panel)
{
    zoe_readout *readouts = ZOE_TAKE(&stage->frame, zoe_readout, panel->readout_count);
    if (!readouts)
        panel->readout_count = 0;
    for (uint32_t i = 0; i < panel->readout_count; i++) {
        zoe_readout readout = panel->readouts[i];
        readout.label = keep_text(stage, readout.label);
        readout.value = keep_text(stage, readout.value ? readout.value : "");
        readout.help = keep_text(stage, readout.help);
        readout.color = readout.color ? readout.color : panel->color;
        readouts[i] = readout;
    }
    panel->readouts = readouts;
}

static void keep_table(zoe_stage *stage, zoe_panel_table *table)
{
    const char **cells =
        ZOE_TAKE(&stage->frame, const char *, table->row_count * table->column_count);
    if (!cells)
        table->row_count = 0;
    for (uint32_t i = 0; cells && i < table->row_count * table->column_count; i++)
        cells[i] = keep_text(stage, table->cells[i] ? table->cells[i] : "");
    table->cells = cells;
    table->title = keep_text(stage, table->title);
}

/* Points the stage's canvas at the host's surface. Without one, nothing is drawn. */
static zoe_rect use_surface(zoe_viewer *viewer, uint32_t index)
{
    zoe_stage *stage = &viewer->stage;
    const zoe_panel *panel = &viewer->panels[index];
    zoe_surface surface = {0};
    if (viewer->surface_source && panel->layout != ZOE_PANEL_TEXT && index < ZOE_MAX_PANELS)
        surface = viewer->surface_source(viewer->surface_user, index, panel);
    if (!surface.picture.pixels || surface.picture.width <= 0 || surface.picture.height <= 0) {
        stage->canvas = (zoe_canvas){.scale = 1, .glyphs = stage->canvas.glyphs};
        stage->pointer = ZOE_NOWHERE;
        return panel->picture_rect;
    }
    const float scale = viewer->panel_scales[index] = surface.scale > 0 ? surface.scale : 1;
    stage->canvas = (zoe_canvas){surface.picture,
                                 scale,
                                 {0, 0, surface.picture.width, surface.picture.height},
                                 stage->canvas.glyphs};
    stage->pointer = index == viewer->pointed_panel ? viewer->pointer : ZOE_NOWHERE;
    const zoe_rect whole = {0, 0, (float)surface.picture.width / scale,
                            (float)surface.picture.height / scale};
    zoe_draw_box(&stage->canvas, whole, 0, ZOE_CARD);
    return whole;
}

zoe_rect zoe_stage_panel(zoe_stage *stage, const zoe_panel *declared)
{
    zoe_viewer *viewer = zoe_viewer_of(stage);
    const uint32_t index = viewer->panel_count;
    zoe_panel *panel = &viewer->panels[index];
    if (index < ZOE_MAX_PANELS)
        viewer->panel_count++;
    *panel = *declared;
    panel->color = panel->color ? panel->color : ZOE_INK;
    panel->heading = keep_text(stage, panel->heading);
    panel->note = keep_text(stage, panel->note);
    panel->description = keep_text(stage, panel->description);
    keep_readouts(stage, panel);
    keep_table(stage, &panel->table);
    panel->picture_rect = zoe_card_picture_rect(panel);
    if (viewer->in_panels)
        return use_surface(viewer, index);
    if (!stage->bare)
        zoe_card_draw(viewer, panel);
    return panel->picture_rect;
}

void zoe_stage_label(zoe_stage *stage, float across, float down, zoe_color color, const char *text)
{
    zoe_viewer *viewer = zoe_viewer_of(stage);
    zoe_panel *panel = viewer->panel_count ? &viewer->panels[viewer->panel_count - 1] : NULL;
    if (panel && panel->label_count < ZOE_MAX_LABELS)
        panel->labels[panel->label_count++] =
            (zoe_label){keep_text(stage, text), across, down, color};
}

void zoe_viewer_activate(zoe_viewer *viewer, uint32_t index)
{
    const zoe_panel *panel = index < viewer->panel_count ? &viewer->panels[index] : NULL;
    if (panel && panel->opens)
        viewer->next_kind = panel->opens;
    if (panel && panel->sets)
        zoe_stage_set(&viewer->stage, panel->sets, panel->sets_value);
}
