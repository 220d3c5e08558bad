/* What the report's files share. */
#ifndef ZOE_APP_REPORT_PARTS_H
#define ZOE_APP_REPORT_PARTS_H

#include "app/comparison.h"

/* Of each picture, and of each frame of a film. */
#define ZOE_REPORT_WIDTH 270
#define ZOE_REPORT_HEIGHT 330
#define ZOE_FILM_COLUMNS 16u

/* Empty where a technique has none. */
typedef struct zoe_report_pictures {
    zoe_buffer film; /* a grid of frames, as a still GIF: a third of the size of a PNG */
    zoe_buffer vertex_heat, pixel_heat; /* PNGs */
} zoe_report_pictures;

typedef struct zoe_report {
    zoe_session *session;
    const zoe_comparison *comparison;
    zoe_buffer html;

    uint32_t clip;
    zoe_entry advised; /* it has no model if there is no advice */

    uint32_t frame_count;
    float film_seconds;
    float reddest_error; /* in the maps of vertex error */
    zoe_buffer source_film, advised_film;
    zoe_report_pictures pictures[ZOE_TECHNIQUE_COUNT];
} zoe_report;

#define zoe_html(report, ...) zoe_buffer_print(&(report)->html, __VA_ARGS__)

/* Any text, made safe between tags and in a quoted attribute. */
const char *zoe_html_text(zoe_report *report, const char *text);

/* Fills in everything from `frame_count` to `pictures`. */
bool zoe_report_render(zoe_report *report);

/* SVG charts of visible error against size, and of size against seconds of animation. */
void zoe_report_error_chart(zoe_report *report);
void zoe_report_growth_chart(zoe_report *report);

extern const char zoe_report_style[], zoe_report_script[];

#endif
