/* The report's charts, as inline SVG. */
#include "app/report/parts.h"

enum { WIDTH = 460, HEIGHT = 300, LEFT = 62, RIGHT = 436, TOP = 14, BOTTOM = 266 };
enum { LABEL_WIDTH = 56, LABEL_HEIGHT = 24 }; /* the least room between two rules */

typedef enum scale { BYTES, SECONDS, SHARE } scale;

typedef struct axis {
    scale scale;
    double least, most;
} axis;

typedef struct chart {
    zoe_report *report;
    axis x, y;
} chart;

/* Sizes and times are logarithmic. A square root spreads the small errors, among which the choice
 * lies, and still has a zero. */
static double share_of(axis a, double value)
{
    return a.scale == SHARE ? sqrt(value / a.most)
                            : log(fmax(value, a.least) / a.least) / log(a.most / a.least);
}

static double x_of(const chart *self, double value)
{
    return LEFT + (RIGHT - LEFT) * share_of(self->x, value);
}

static double y_of(const chart *self, double value)
{
    return BOTTOM - (BOTTOM - TOP) * share_of(self->y, value);
}

static void include(axis *a, double value)
{
    a->least = fmin(a->least, fmax(value, 1) / 1.2);
    a->most = fmax(a->most, value * 1.1);
}

/* 0.001, 0.002, 0.005, 0.01 and so on. */
static double round_number(int step)
{
    static const double leads[] = {1, 2, 5};
    const int decade = step / 3 - 3;
    return leads[step % 3] * pow(10, decade);
}

static const char *label_of(zoe_report *report, scale kind, double value)
{
    zoe_arena *arena = report->html.arena;
    if (kind != BYTES)
        return kind == SHARE ? zoe_text(arena, "%g%%", 100 * value)
                             : zoe_text(arena, "%g s", value);
    return value >= 1e6 ? zoe_text(arena, "%g MB", value / 1e6)
                        : zoe_text(arena, "%g kB", value / 1e3);
}

static void draw_rules(const chart *self, bool upright)
{
    const axis a = upright ? self->x : self->y;
    double last = -INFINITY;
    for (int step = 0; round_number(step) <= a.most; step++) {
        const double value = round_number(step),
                     at = upright ? x_of(self, value) : -y_of(self, value);
        if ((a.scale != SHARE && value < a.least) ||
            at < last + (upright ? LABEL_WIDTH : LABEL_HEIGHT))
            continue;
        last = at;
        const char *label = label_of(self->report, a.scale, value);
        if (upright)
            zoe_html(self->report,
                     "<path class='rule' d='M%.1f %dV%d'/><text x='%.1f' y='%d' "
                     "text-anchor='middle'>%s</text>\n",
                     at, TOP, BOTTOM, at, BOTTOM + 20, label);
        else
            zoe_html(self->report,
                     "<path class='rule' d='M%d %.1fH%d'/><text x='%d' y='%.1f' "
                     "text-anchor='end'>%s</text>\n",
                     LEFT, -at, RIGHT, LEFT - 8, 4 - at, label);
    }
}

static void begin(const chart *self, const char *title)
{
    zoe_html(self->report,
             "<figure class='card chart'><figcaption>%s</figcaption>\n<svg viewBox='0 0 %d %d' "
             "role='img' aria-label='%s'>\n",
             title, WIDTH, HEIGHT, title);
    draw_rules(self, true);
    draw_rules(self, false);
}

/* ---- Error against size ---- */

static void draw_point(const chart *self, const zoe_entry *entry, zoe_budget_point point,
                       bool shown)
{
    zoe_report *report = self->report;
    const zoe_measurement *m = &point.measurement;
    zoe_html(report, "<circle%s cx='%.1f' cy='%.1f' r='%d'><title>%s, %s: %s</title></circle>\n",
             shown ? " class='shown'" : "", x_of(self, (double)point.file_bytes),
             y_of(self, m->visible_error), shown ? 7 : 3,
             zoe_quantity_text(m, ZOE_SHIPPED_BYTES).text,
             zoe_quantity_text(m, ZOE_VISIBLE_ERROR).text,
             zoe_html_text(report,
                           zoe_candidate_flags(report->session, &(zoe_candidate){entry, point})));
}

static void draw_curve(const chart *self, const zoe_entry *entry)
{
    zoe_report *report = self->report;
    const zoe_budget *curve = entry->curve;
    zoe_html(report, "<g class='%s'><polyline points='", zoe_entry_name(entry));
    for (const zoe_budget_point *p = curve->points; p < curve->points + curve->point_count; p++)
        zoe_html(report, "%.1f,%.1f ", x_of(self, (double)p->file_bytes),
                 y_of(self, p->measurement.visible_error));
    zoe_html(report, "'/>\n");
    draw_point(self, entry, zoe_entry_point(entry), true);
    for (uint32_t p = 0; p < curve->point_count; p++)
        draw_point(self, entry, curve->points[p], false);
    zoe_html(report, "</g>\n");
}

void zoe_report_error_chart(zoe_report *report)
{
    const zoe_entry *entries = report->comparison->entries, *end = entries + ZOE_TECHNIQUE_COUNT;
    chart self = {report, {BYTES, INFINITY, 0}, {SHARE, 0, 0.01}};
    for (const zoe_entry *entry = entries; entry < end; entry++)
        for (uint32_t p = 0; entry->curve && p <= entry->curve->point_count; p++) {
            const zoe_budget_point point = p ? entry->curve->points[p - 1] : zoe_entry_point(entry);
            include(&self.x, (double)point.file_bytes);
            include(&self.y, point.measurement.visible_error);
        }
    if (self.x.most == 0)
        return;
    begin(&self, "Visible error against the size to ship");
    for (const zoe_entry *entry = entries; entry < end; entry++)
        if (entry->curve)
            draw_curve(&self, entry);
    zoe_html(report, "</svg></figure>\n");
}

/* ---- Size against length ---- */

void zoe_report_growth_chart(zoe_report *report)
{
    enum { STEPS = 48 };
    const zoe_entry *entries = report->comparison->entries, *end = entries + ZOE_TECHNIQUE_COUNT;
    chart self = {report, {SECONDS, 0.1, 600}, {BYTES, INFINITY, 0}};
    for (const zoe_entry *entry = entries; entry < end; entry++)
        if (!entry->obstacle && entry->measurement.shipping.seconds > 0) {
            include(&self.y, zoe_shipping_at(&entry->measurement.shipping, self.x.least));
            include(&self.y, zoe_shipping_at(&entry->measurement.shipping, self.x.most));
        }
    if (self.y.most == 0)
        return;
    begin(&self, "The size to ship against seconds of animation");
    for (const zoe_entry *entry = entries; entry < end; entry++) {
        if (entry->obstacle)
            continue;
        zoe_html(report, "<g class='%s'><polyline points='", zoe_entry_name(entry));
        for (int step = 0; step <= STEPS; step++) {
            const double seconds =
                self.x.least * pow(self.x.most / self.x.least, (double)step / STEPS);
            zoe_html(report, "%.1f,%.1f ", x_of(&self, seconds),
                     y_of(&self, zoe_shipping_at(&entry->measurement.shipping, seconds)));
        }
        zoe_html(report, "'/></g>\n");
    }
    zoe_html(report, "</svg></figure>\n");
}
