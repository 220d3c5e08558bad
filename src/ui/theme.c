/* Colour scales, number formats and the widgets that all shows share. */
#include "ui/theme.h"

#include <stdio.h>
#include <string.h>

zoe_color zoe_heat_color(float heat)
{
    static const zoe_color stops[] = {ZOE_RGB(48, 72, 200), ZOE_RGB(40, 184, 216),
                                      ZOE_RGB(88, 216, 96), ZOE_RGB(255, 220, 64),
                                      ZOE_RGB(240, 56, 48)};
    const float place = zoe_clamp(heat, 0, 1) * 4;
    const int below = ZOE_MIN((int)place, 3);
    return zoe_color_lerp(stops[below], stops[below + 1], place - (float)below);
}

/* Each unit is a thousand of the one before. */
static zoe_figure figure_in(double amount, const char *const units[3], bool whole_at_first)
{
    int unit = 0;
    for (; unit < 2 && amount >= 999.5; unit++)
        amount /= 1000;
    const int decimals = amount >= 99.95 || (whole_at_first && unit == 0) ? 0 : 1;
    zoe_figure figure;
    snprintf(figure.text, sizeof figure.text, "%.*f %s", decimals, amount, units[unit]);
    return figure;
}

zoe_figure zoe_bytes_figure(size_t bytes)
{
    return figure_in((double)bytes, (const char *const[]){"B", "kB", "MB"}, true);
}

zoe_figure zoe_time_figure(double microseconds)
{
    return figure_in(microseconds, (const char *const[]){"µs", "ms", "s"}, false);
}

zoe_figure zoe_number_figure(float number, int decimals)
{
    char digits[20];
    snprintf(digits, sizeof digits, "%.*f", decimals, fabsf(number));
    const bool negative = number < 0 && digits[strspn(digits, "0.")];
    zoe_figure figure;
    snprintf(figure.text, sizeof figure.text, "%s%s", negative ? "−" : "", digits);
    return figure;
}

zoe_rect zoe_draw_card(const zoe_canvas *canvas, zoe_rect rect, const char *heading,
                       const char *note, zoe_color color)
{
    zoe_draw_box(canvas, rect, ZOE_RADIUS, ZOE_CARD);
    zoe_rect top = zoe_rect_inset(zoe_cut_top(&rect, 30), 10, 0);
    const zoe_pen pen = zoe_pen_colored(ZOE_HEADING_PEN, color);
    zoe_cut_left(&top, zoe_draw_text(canvas, top, pen, heading) + 6);
    if (note)
        zoe_draw_text(canvas, top, zoe_pen_aligned(ZOE_NOTE_PEN, ZOE_RIGHT), note);
    return rect;
}

void zoe_draw_meter(const zoe_canvas *canvas, zoe_rect rect, const char *label, const char *figure,
                    float share, zoe_color color)
{
    const float thickness = 4;
    zoe_rect words = zoe_cut_top(&rect, 19), bar = zoe_cut_top(&rect, thickness);
    const zoe_pen pen = {14, ZOE_INK, true, ZOE_RIGHT};
    zoe_cut_right(&words, zoe_draw_text(canvas, words, pen, figure));
    zoe_draw_text(canvas, words, ZOE_NOTE_PEN, label);
    zoe_draw_box(canvas, bar, 2, ZOE_GROOVE);
    if (share > 0) {
        bar.width = zoe_max(bar.width * zoe_min(share, 1), thickness / 2);
        zoe_draw_box(canvas, bar, 2, color);
    }
}
