/* The scanline rasterizer: integers only, in the way of the games of the 1990s.
 *
 *   1. The caller projects every vertex once (project.h).
 *   2. list.c culls the triangles, notes the rows of each, and may sort them.
 *   3. The picture is drawn one band of rows at a time, in a small buffer. triangle.c sets up each
 *      triangle that touches the band, and spans.c walks its edges and fills its rows.
 *   4. output.c converts the band to the display's format.
 *
 * Every value is a function of the pixel's position alone, so the pixels do not depend on the
 * size of a band. docs/scanline.md explains the number formats. */
#ifndef ZOE_RASTER_SCANLINE_SCANLINE_H
#define ZOE_RASTER_SCANLINE_SCANLINE_H

#include "asset/fixed/layout.h"
#include "raster/scanline/project.h"

enum {
    ZOE_SCANLINE_SORTED = 1 << 0, /* an ordering table instead of a depth test */
    ZOE_SCANLINE_SUBDIVIDED = 1 << 1,
    ZOE_SCANLINE_FLAT = 1 << 2,
    ZOE_SCANLINE_UNTEXTURED = 1 << 3,
    ZOE_SCANLINE_UNLIT = 1 << 4,
    ZOE_SCANLINE_CUT_OUT = 1 << 8,
    ZOE_SCANLINE_DOUBLE_SIDED = 1 << 9,
    ZOE_SCANLINE_MIRRORED = 1 << 10 /* the winding is reversed */
};

typedef struct zoe_scanline_texture {
    const void *texels; /* NULL if there is no texture */
    const uint32_t *palette;
    uint16_t width;
    uint8_t bits;
    uint8_t width_bits, u_shift, v_shift; /* for meshes; a shift is 32 less the bits of a side */
} zoe_scanline_texture;

typedef struct zoe_scanline_mesh {
    const zoe_screen_vertex *vertices;
    const uint16_t *indices, *uvs, *colors;
    uint16_t triangle_count, color;
    zoe_projection projection;
} zoe_scanline_mesh;

/* A rectangle of pixels inside the picture. The texel at its top left is (u, v), in 16.16. */
typedef struct zoe_scanline_sprite {
    int32_t left, top, right, bottom;
    uint32_t u, v, u_step, v_step;
    uint32_t depth;
} zoe_scanline_sprite;

typedef struct zoe_scanline_frame zoe_scanline_frame;
typedef struct zoe_scanline_batch zoe_scanline_batch;

/* Meshes and sprites are reached only through these, so a program links only what it draws. */
typedef struct zoe_scanline_kind {
    void (*list)(zoe_scanline_frame *frame, uint32_t batch);
    uint32_t (*depth)(const zoe_scanline_batch *batch, uint32_t triangle);
    void (*draw)(const zoe_scanline_frame *frame, const zoe_scanline_batch *batch,
                 uint32_t triangle);
} zoe_scanline_kind;

extern const zoe_scanline_kind zoe_scanline_meshes, zoe_scanline_sprites;

struct zoe_scanline_batch {
    const zoe_scanline_kind *kind;
    uint32_t flags;
    zoe_scanline_texture texture;
    union {
        zoe_scanline_mesh mesh;
        zoe_scanline_sprite sprite;
    };
};

/* A triangle or a sprite that may cover a pixel in these rows. */
typedef struct zoe_scanline_item {
    int16_t top, bottom;
    uint16_t batch, triangle;
} zoe_scanline_item;

/* A rectangle of pixels, without its right column and its bottom row. */
typedef struct zoe_scanline_box {
    int32_t left, top, right, bottom;
} zoe_scanline_box;

/* Colour and depth lie side by side, so one pointer serves both and one store clears both. A larger
 * depth is nearer, and the background's is zero. */
typedef struct __attribute__((aligned(4), may_alias)) zoe_band_pixel {
    uint16_t color, depth;
} zoe_band_pixel;

struct zoe_scanline_frame {
    int32_t width, height;
    uint32_t background; /* RGB565 */
    uint32_t batch_count, item_count;
    zoe_scanline_batch *batches;
    zoe_scanline_item *items;
    uint32_t *next, first;  /* the order of the items as a linked list; NULL if not sorted */
    zoe_scanline_box drawn; /* around all items */
    /* The band is only as wide as `drawn`, so a narrow character gets tall bands. */
    zoe_scanline_box band;
    int32_t band_rows;
    zoe_band_pixel *pixels;
};

/* Returns the least memory that zoe_scanline_list() needs. */
size_t zoe_scanline_bytes(size_t most_items, int32_t width, bool sorted);

/* Lists what the frame's batches show. The memory that the list does not use becomes the band. */
void zoe_scanline_list(zoe_scanline_frame *frame, bool sorted, void *memory, size_t bytes);

/* For the kinds: adds an item, unless the box has no pixel in the picture. */
ZOE_FIXED_INLINE void zoe_scanline_add(zoe_scanline_frame *frame, zoe_scanline_box box,
                                       uint32_t batch, uint32_t triangle)
{
    box = (zoe_scanline_box){zoe_int_max(box.left, 0), zoe_int_max(box.top, 0),
                             zoe_int_min(box.right, frame->width),
                             zoe_int_min(box.bottom, frame->height)};
    if (box.left >= box.right || box.top >= box.bottom)
        return;
    zoe_scanline_box *drawn = &frame->drawn;
    *drawn = (zoe_scanline_box){
        zoe_int_min(drawn->left, box.left), zoe_int_min(drawn->top, box.top),
        zoe_int_max(drawn->right, box.right), zoe_int_max(drawn->bottom, box.bottom)};
    frame->items[frame->item_count++] = (zoe_scanline_item){(int16_t)box.top, (int16_t)box.bottom,
                                                            (uint16_t)batch, (uint16_t)triangle};
}

/* Returns the pixels of a row from column drawn.left, or NULL if no item touches the row. It draws
 * a new band when the row is not in the present one. */
const zoe_band_pixel *zoe_scanline_row(zoe_scanline_frame *frame, int32_t y);

void zoe_scanline_fill_words(void *memory, size_t count, uint32_t value);

#endif
