/* Curves of error against bytes, as inline SVG. Bytes run on a logarithmic axis. */
#include "app/report/parts.h"
#include "ui/theme.h"

enum { WIDTH = 560, HEIGHT = 340, LEFT = 52, RIGHT = 536, TOP = 14, BOTTOM = 306 };
enum { LABEL_WIDTH = 52, LABEL_HEIGHT = 24 }; /* the least room between two rules */

#define FINEST_RULE 1e-5 /* of error, as a share */

typedef struct chart {
    zoe_report *report;
    bool of_pixels;
    double least_bytes, most_bytes, most_error;
} chart;

static bool has_error(const chart *self, const zoe_measurement *m)
{
    return self->of_pixels || m->has_vertex_error;
}

static double error_of(const chart *self, const zoe_measurement *m)
{
    return self->of_pixels ? m->pixel_error : m->rms_error;
}

static double bytes_of(const zoe_measurement *m)
{
    return fmax((double)zoe_cost_bytes(m->cost), 1);
}

static double x_of(const chart *self, double bytes)
{
    return LEFT + (RIGHT - LEFT) * log(bytes / self->least_bytes) /
                      log(self->most_bytes / self->least_bytes);
}

/* A square root spreads the small errors, among which the choice lies, and still has a zero. */
static double y_of(const chart *self, double error)
{
    return BOTTOM - (BOTTOM - TOP) * sqrt(error / self->most_error);
}

/* Widens the axes to hold this point, with a margin. */
static void include(chart *self, const zoe_measurement *m)
{
    if (!has_error(self, m))
        return;
    self->least_bytes = fmin(self->least_bytes, bytes_of(m) / 1.2);
    self->most_bytes = fmax(self->most_bytes, bytes_of(m) * 1.2);
    self->most_error = fmax(self->most_error, error_of(self, m) * 1.05);
}

/* 1, 2, 5, 10, 20 and so on. */
static double round_number(int step)
{
    static const double leads[] = {1, 2, 5};
    const int decade = step / 3;
    return leads[step % 3] * pow(10, decade);
}

static void draw_axes(const chart *self)
{
    zoe_report *report = self->report;
    double last = -INFINITY;
    for (int step = 0; round_number(step) <= self->most_bytes; step++) {
        const double bytes = round_number(step), x = x_of(self, bytes);
        if (x < LEFT || x < last + LABEL_WIDTH)
            continue;
        last = x;
        const double unit = bytes >= 1e6 ? 1e6 : bytes >= 1e3 ? 1e3 : 1;
        zoe_html(report,
                 "<path class='rule' d='M%.1f %dV%d'/>"
                 "<text x='%.1f' y='%d' text-anchor='middle'>%g %sB</text>\n",
                 x, TOP, BOTTOM, x, BOTTOM + 20, bytes / unit,
                 unit == 1e6   ? "M"
                 : unit == 1e3 ? "k"
                               : "");
    }
    last = INFINITY;
    /* Step -1 is the rule at zero. */
    for (int step = -1; step < 0 || round_number(step) * FINEST_RULE <= self->most_error; step++) {
        const double error = step < 0 ? 0 : round_number(step) * FINEST_RULE, y = y_of(self, error);
        if (y > last - LABEL_HEIGHT)
            continue;
        last = y;
        zoe_html(report,
                 "<path class='rule' d='M%d %.1fH%d'/>"
                 "<text x='%d' y='%.1f' text-anchor='end'>%g%%</text>\n",
                 LEFT, y, RIGHT, LEFT - 8, y + 4, 100 * error);
    }
}

static void draw_point(const chart *self, const zoe_entry *entry, const zoe_budget_point *point,
                       bool shown)
{
    zoe_report *report = self->report;
    const zoe_measurement *m = &point->measurement;
    zoe_html(report, "<circle%s cx='%.1f' cy='%.1f' r='%d'><title>%s, %s: %s</title></circle>\n",
             shown ? " class='shown'" : "", x_of(self, bytes_of(m)), y_of(self, error_of(self, m)),
             shown ? 7 : 3, zoe_bytes_figure(zoe_cost_bytes(m->cost)).text,
             zoe_percent(&report->session->arena, error_of(self, m)),
             zoe_html_text(report,
                           zoe_candidate_flags(report->session, &(zoe_candidate){entry, *point})));
}

static void draw_curve(const chart *self, const zoe_entry *entry)
{
    zoe_report *report = self->report;
    const zoe_budget *curve = entry->curve;
    if (!curve || !has_error(self, &entry->measurement))
        return;
    zoe_html(report, "<g class='%s'><polyline points='", zoe_entry_name(entry));
    for (uint32_t p = 0; p < curve->point_count; p++) {
        const zoe_measurement *m = &curve->points[p].measurement;
        zoe_html(report, "%.1f,%.1f ", x_of(self, bytes_of(m)), y_of(self, error_of(self, m)));
    }
    zoe_html(report, "'/>\n");
    draw_point(self, entry, &(zoe_budget_point){entry->options.choices, entry->measurement}, true);
    for (uint32_t p = 0; p < curve->point_count; p++)
        draw_point(self, entry, &curve->points[p], false);
    zoe_html(report, "</g>\n");
}

void zoe_report_chart(zoe_report *report, bool of_pixels)
{
    chart self = {report, of_pixels, INFINITY, 0, 1e-4};
    for (uint32_t t = 0; t < ZOE_TECHNIQUE_COUNT; t++) {
        const zoe_budget *curve = report->comparison->entries[t].curve;
        if (curve)
            include(&self, &report->comparison->entries[t].measurement);
        for (uint32_t p = 0; curve && p < curve->point_count; p++)
            include(&self, &curve->points[p].measurement);
    }
    if (self.most_bytes == 0)
        return;
    const char *title = of_pixels ? "Pixel error" : "Vertex error (RMS)";
    zoe_html(report,
             "<figure class='card chart'><figcaption>%s</figcaption>\n"
             "<svg viewBox='0 0 %d %d' role='img' aria-label='%s against bytes'>\n",
             title, WIDTH, HEIGHT, title);
    draw_axes(&self);
    for (uint32_t t = 0; t < ZOE_TECHNIQUE_COUNT; t++)
        draw_curve(&self, &report->comparison->entries[t]);
    zoe_html(report, "</svg></figure>\n");
}
