/* Pictures go on shelves, tallest first. Bytes are counted by the page, so waste is a real cost. */
#include "bake/sprite/atlas.h"

#include "asset/build/order.h"
#include "bake/sprite/colors.h"

#include <string.h>

#define PAGE_SIDE 2048u /* what every graphics card takes; a larger picture has a larger page */

typedef struct packing {
    zoe_cutout *cutouts;
    uint32_t count;
    uint32_t *order; /* of the distinct pictures */
    uint32_t page_count;
    zoe_image *pages;
} packing;

/* Places every picture on pages at most `width` wide, and returns their whole area. */
static uint64_t shelve(packing *p, uint32_t width)
{
    uint32_t x = 0, y = 0;
    zoe_image *page = p->pages;
    *page = (zoe_image){.width = 1, .height = 1};
    for (uint32_t i = 0; i < p->count; i++) {
        zoe_cell *cell = &p->cutouts[p->order[i]].cell;
        if (x > 0 && x + cell->width > width) {
            x = 0;
            y = page->height;
            if (y + cell->height > PAGE_SIDE) {
                *++page = (zoe_image){0};
                y = 0;
            }
        }
        cell->x = (uint16_t)x;
        cell->y = (uint16_t)y;
        cell->image = (uint16_t)(page - p->pages);
        x += cell->width;
        page->width = ZOE_MAX(page->width, x);
        page->height = ZOE_MAX(page->height, y + cell->height);
    }
    p->page_count = (uint32_t)(page - p->pages) + 1;
    uint64_t area = 0;
    for (uint32_t i = 0; i < p->page_count; i++)
        area += (uint64_t)p->pages[i].width * p->pages[i].height;
    return area;
}

/* Of the widths that give a roughly square page, the one that wastes least. */
static void shelve_tightly(packing *p)
{
    enum { TRIES = 24 };
    double area = 0;
    for (uint32_t i = 0; i < p->count; i++) {
        const zoe_cell *cell = &p->cutouts[p->order[i]].cell;
        area += (double)cell->width * cell->height;
    }
    /* From 1.4 times the side of a square down to 0.85 of it. */
    const float side = zoe_min((float)sqrt(area) * 1.4f, PAGE_SIDE);
    uint32_t best = 0;
    uint64_t least = UINT64_MAX;
    for (uint32_t i = 0; i < TRIES; i++) {
        const uint32_t width = (uint32_t)(side * (1 - 0.4f * (float)i / TRIES));
        const uint64_t used = shelve(p, width);
        if (used < least) {
            least = used;
            best = width;
        }
    }
    shelve(p, best);
}

/* Paints the colours or the normals on pages of the packing's sizes. Without `colors`, the pages
 * are true colour. */
static bool paint(const packing *p, zoe_image *pages, bool normals, zoe_sprite_colors *colors,
                  zoe_arena *arena)
{
    void **pixels = ZOE_TAKE(arena, void *, p->page_count);
    for (uint32_t i = 0; pixels && i < p->page_count; i++) {
        zoe_image page = {p->pages[i].width, p->pages[i].height};
        const size_t area = (size_t)page.width * page.height;
        pixels[i] = zoe_arena_zeroed(arena, area, colors ? 1 : sizeof(zoe_color));
        if (!pixels[i])
            return false;
        if (colors) {
            page.indices = memset(pixels[i], zoe_sprite_color_index(colors, 0), area);
            page.palette = colors->palette.colors;
        } else {
            page.texels = pixels[i];
        }
        pages[i] = page;
    }
    for (uint32_t i = 0; pixels && i < p->count; i++) {
        const zoe_cutout *cutout = &p->cutouts[p->order[i]];
        const zoe_cell cell = cutout->cell;
        const zoe_color *texel = normals ? cutout->normals : cutout->texels;
        for (uint32_t y = 0; y < cell.height; y++) {
            const size_t row = (size_t)(cell.y + y) * pages[cell.image].width + cell.x;
            for (uint32_t x = 0; x < cell.width; x++, texel++) {
                if (colors)
                    ((uint8_t *)pixels[cell.image])[row + x] =
                        zoe_sprite_color_index(colors, *texel);
                else
                    ((zoe_color *)pixels[cell.image])[row + x] = *texel;
            }
        }
    }
    return pixels != NULL;
}

bool zoe_assemble_atlas(zoe_baker *baker, zoe_cutout *cutouts, uint32_t count, uint32_t colors)
{
    zoe_draft *draft = &baker->draft;
    zoe_arena *arena = &baker->task.arena;
    uint64_t *keys = ZOE_TAKE(arena, uint64_t, count);
    if (!keys)
        return false;
    for (uint32_t i = 0; i < count; i++)
        keys[i] = cutouts[i].hash;
    const uint32_t *firsts = zoe_first_with_key(keys, count, arena);
    if (!firsts)
        return false;

    packing p = {cutouts};
    for (uint32_t i = 0; i < count; i++) {
        const zoe_cell *cell = &cutouts[i].cell;
        const bool stored = firsts[i] == i && cell->width > 0;
        keys[i] = stored ? UINT16_MAX - cell->height : UINT64_MAX;
        p.count += stored;
    }
    p.order = zoe_order_by_key(keys, count, arena);
    p.pages = ZOE_TAKE(&draft->arena, zoe_image, 2 * ((size_t)p.count + 1));
    if (!p.order || !p.pages)
        return false;
    shelve_tightly(&p);
    for (uint32_t i = 0; i < count; i++) {
        const zoe_cell *first = &cutouts[firsts[i]].cell;
        cutouts[i].cell.x = first->x;
        cutouts[i].cell.y = first->y;
        cutouts[i].cell.image = first->image;
    }

    const bool indexed = colors <= 256, normal_map = baker->choices.normal_map;
    zoe_sprite_colors *palette =
        indexed ? zoe_choose_sprite_colors(baker, cutouts, p.order, p.count, colors) : NULL;
    draft->images = p.pages;
    draft->image_count = p.page_count * (normal_map ? 2 : 1);
    draft->borrow_images = false;
    return (palette || !indexed) && paint(&p, p.pages, false, palette, &draft->arena) &&
           (!normal_map || paint(&p, p.pages + p.page_count, true, NULL, &draft->arena));
}
