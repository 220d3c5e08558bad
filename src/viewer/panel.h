/* A panel is one card of a show: a heading, a picture, and the text and figures that belong to it.
 * A show declares them as data and paints only the picture. The window then draws the rest on its
 * canvas, and a web page makes HTML of it (see viewer/host.h). */
#ifndef ZOE_VIEWER_PANEL_H
#define ZOE_VIEWER_PANEL_H

#include "viewer/control.h"

struct zoe_show_kind;

typedef enum zoe_readout_kind {
    ZOE_READOUT_TEXT,  /* a label and a value */
    ZOE_READOUT_METER, /* the same with a bar, which is filled by `amount` from 0 to 1 */
    ZOE_READOUT_CHECK, /* a label with a tick if `amount` is not zero, and otherwise a cross */
} zoe_readout_kind;

/* One figure of a panel. */
typedef struct zoe_readout {
    zoe_readout_kind kind;
    const char *label, *value;
    float amount;
    zoe_color color;  /* or zero for the panel's */
    const char *help; /* optional: a sentence that explains the figure */
} zoe_readout;

typedef enum zoe_table_kind {
    ZOE_TABLE_NUMBERS,     /* a matrix */
    ZOE_TABLE_NAMED_ROWS,  /* the first cell of a row is its name, and the others are numbers */
    ZOE_TABLE_DEFINITIONS, /* two columns: a term and the sentence that explains it */
} zoe_table_kind;

typedef struct zoe_panel_table {
    zoe_table_kind kind;
    const char *title; /* optional */
    uint32_t row_count, column_count;
    const char *const *cells; /* row after row */
    uint32_t marked_row;      /* the row to highlight, counted from 1; or 0 */
} zoe_panel_table;

/* Text that lies over a picture. The position is from (0, 0) at the top left to (1, 1). */
typedef struct zoe_label {
    const char *text;
    float across, down;
    zoe_color color;
} zoe_label;

typedef enum zoe_panel_layout {
    ZOE_PANEL_PLAIN,     /* the heading, the picture, the table, then the readouts */
    ZOE_PANEL_DENSE,     /* the same, with the note on its own line and with low rows */
    ZOE_PANEL_THUMBNAIL, /* a small picture, with the heading and the note beside it */
    ZOE_PANEL_TEXT,      /* no picture; with no heading, the note is a paragraph */
} zoe_panel_layout;

#define ZOE_MAX_LABELS 4u

/* Only `rect` is required. */
/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): ordered by meaning. */
typedef struct zoe_panel {
    /* The whole card in the window's layout, within the stage's `content`. A host that reflows the
     * panels can take their proportions and their order from it. */
    zoe_rect rect;
    const char *heading, *note;
    zoe_color color;         /* of the heading; or zero for plain text */
    const char *description; /* what the picture shows, for someone who cannot see it */
    const char *group;       /* a heading shared by neighbouring panels, as in the menu */
    zoe_panel_layout layout;
    zoe_panel_table table; /* none if it has no rows */
    uint32_t readout_count;
    const zoe_readout *readouts;
    bool selected; /* it is drawn with an outline */

    /* A click on the panel sets this control to `sets_value`, or opens that show. */
    zoe_control *sets;
    float sets_value;
    const struct zoe_show_kind *opens;

    /* ---- Filled in by the stage ---- */
    zoe_rect picture_rect; /* the picture's part of `rect` */
    uint32_t label_count;  /* see zoe_stage_label() */
    zoe_label labels[ZOE_MAX_LABELS];
} zoe_panel;

#endif
