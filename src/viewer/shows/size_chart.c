/* Each technique's size is a straight line: what is paid once, plus what each second adds. Both
 * axes are linear and start at zero, so a steep line leaves the chart at the top. */
#include "viewer/shows/size_chart.h"

#include "measure/quantities.h"

#define LEAST_SECONDS 10.0
#define MOST_SECONDS 3600.0

/* Rounds up to 1, 2 or 5 times a power of ten. */
static double round_up(double value)
{
    double unit = 1;
    while (10 * unit <= value)
        unit *= 10;
    return unit * (value <= unit ? 1 : value <= 2 * unit ? 2 : value <= 5 * unit ? 5 : 10);
}

static const char *seconds_text(zoe_stage *stage, double seconds)
{
    const int decimals = seconds > 0 ? (seconds < 9.95) + (seconds < 0.095) : 0;
    return zoe_stage_format(stage, "%s s", zoe_number_figure((float)seconds, decimals).text);
}

static zoe_vec2 chart_point(zoe_rect plot, zoe_vec2 range, double seconds, double bytes)
{
    return zoe_rect_point(plot, (float)seconds / range.x, 1 - (float)bytes / range.y);
}

/* The range reaches past the last crossing, and shows where every line starts. */
static zoe_vec2 find_range(const zoe_shipping *const lines[ZOE_TECHNIQUE_COUNT], zoe_smallest last)
{
    const double seconds = round_up(fmax(1.3 * last.seconds, LEAST_SECONDS));
    double bytes = 2 * zoe_shipping_at(lines[last.line], seconds);
    for (uint32_t t = 0; t < ZOE_TECHNIQUE_COUNT; t++)
        if (lines[t])
            bytes = fmax(bytes, 1.2 * zoe_shipping_at(lines[t], 0));
    return (zoe_vec2){(float)seconds, (float)round_up(bytes)};
}

static void draw_lines(zoe_stage *stage, zoe_rect plot,
                       const zoe_shipping *const lines[ZOE_TECHNIQUE_COUNT],
                       const zoe_smallest *turns, uint32_t turn_count)
{
    const zoe_canvas *canvas = &stage->canvas;
    const zoe_vec2 range = find_range(lines, turns[turn_count - 1]);
    const zoe_pen pen = {11.5f, ZOE_SOFT_INK};
    const zoe_rect axis = zoe_cut_bottom(&plot, 18);
    zoe_draw_text(canvas, zoe_cut_top(&plot, 16), pen, zoe_amount_in(ZOE_IN_BYTES, range.y).text);
    zoe_draw_text(canvas, axis, pen, "0");
    zoe_draw_text(canvas, axis, zoe_pen_aligned(pen, ZOE_RIGHT), seconds_text(stage, range.x));
    zoe_draw_box(canvas, zoe_rect_inset(plot, -3, 0), 3, ZOE_BACKDROP);
    for (uint32_t t = 0; t < ZOE_TECHNIQUE_COUNT; t++) {
        if (!lines[t])
            continue;
        const double once = zoe_shipping_at(lines[t], 0), slope = zoe_shipping_per_second(lines[t]);
        const double end = slope > 0 ? fmin(range.x, (range.y - once) / slope) : range.x;
        zoe_draw_line(canvas, chart_point(plot, range, 0, once),
                      chart_point(plot, range, end, once + slope * end), 2,
                      zoe_techniques[t].color);
    }
    for (uint32_t i = 1; i < turn_count; i++)
        zoe_draw_ring(canvas,
                      chart_point(plot, range, turns[i].seconds,
                                  zoe_shipping_at(lines[turns[i].line], turns[i].seconds)),
                      3.5f, 1.5f, ZOE_INK);
}

void zoe_size_chart_draw(zoe_stage *stage, zoe_rect rect,
                         const zoe_shipping *const lines[ZOE_TECHNIQUE_COUNT])
{
    zoe_smallest turns[ZOE_TECHNIQUE_COUNT];
    uint32_t count = zoe_shipping_smallest(lines, turns);
    while (count > 1 && turns[count - 1].seconds > MOST_SECONDS)
        count--;
    const char *cells[2 * ZOE_TECHNIQUE_COUNT];
    for (uint32_t i = 0; i < count; i++) {
        cells[2 * i] = zoe_techniques[turns[i].line].name;
        cells[2 * i + 1] = seconds_text(stage, turns[i].seconds);
    }
    const zoe_rect picture = zoe_stage_panel(
        stage, &(zoe_panel){rect, "Size by length", "of all the animation",
                            .description = "A line of size against seconds of animation for each "
                                           "technique. The table says where the lines cross.",
                            .layout = ZOE_PANEL_DENSE,
                            .table = {ZOE_TABLE_NAMED_ROWS, count ? "Smallest from" : NULL, count,
                                      2, cells}});
    if (count)
        draw_lines(stage, zoe_rect_inset(picture, 12, 0), lines, turns, count);
}
