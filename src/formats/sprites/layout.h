/* Places a plan's frames on pages, and writes those as PNG files. */
#ifndef ZOE_FORMATS_SPRITES_LAYOUT_H
#define ZOE_FORMATS_SPRITES_LAYOUT_H

#include "formats/sprites/plan.h"

typedef struct zoe_page {
    uint32_t width, height;
    const char *path;
    const char *normals_path; /* or NULL */
} zoe_page;

typedef struct zoe_sheet_layout {
    uint32_t page_count;
    zoe_page *pages;
} zoe_sheet_layout;

/* Sets each frame's `placed`. The pages are named after `path`. */
bool zoe_sheet_lay_out(zoe_sheet_layout *layout, zoe_sheet_plan *plan, const char *path);

bool zoe_sheet_add_pages(const zoe_sheet_layout *layout, const zoe_sheet_plan *plan,
                         zoe_files *files);

/* "hero.png" for page 0, and then "hero-1.png" and so on. NULL when out of memory. */
const char *zoe_page_path(const char *path, uint32_t page, const char *extension, zoe_arena *arena);

#endif
