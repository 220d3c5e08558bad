#include "formats/sprites/layout.h"

#include "asset/build/order.h"
#include "core/hash.h"
#include "core/letters.h"
#include "formats/image/image.h"
#include "formats/io/path.h"
#include "formats/io/table.h"
#include "formats/sprites/rpgmaker.h"

#include <string.h>

#define GAP 1u /* between trimmed frames, so that a filter does not bleed one into the next */
#define MOST_PAGES 4096u

typedef struct layout_job {
    zoe_sheet_layout *layout;
    zoe_sheet_plan *plan;
    const char *path;
    uint32_t side;   /* the longest that a page may have */
    zoe_table names; /* of files, in lower case */
} layout_job;

const char *zoe_page_path(const char *path, uint32_t page, const char *extension, zoe_arena *arena)
{
    const char *ending = page ? zoe_format(arena, "-%u%s", page, extension) : extension;
    return ending ? zoe_path_with_ending(path, ending, arena) : NULL;
}

/* A NULL path gives the next numbered page. */
static bool add_page(layout_job *job, const char *path)
{
    zoe_sheet_layout *layout = job->layout;
    zoe_arena *arena = job->plan->arena;
    if (layout->page_count == MOST_PAGES)
        return zoe_fail(job->plan->error, ZOE_PAST_LIMIT,
                        "that makes more than %u pictures; raise --max-sheet or choose a --clip",
                        MOST_PAGES);
    zoe_page *pages = zoe_arena_append(arena, layout->pages, layout->page_count, sizeof *pages);
    path = path ? path : zoe_page_path(job->path, layout->page_count, ".png", arena);
    if (!pages || !path)
        return zoe_fail_memory(job->plan->error);
    layout->pages = pages;
    pages[layout->page_count++] = (zoe_page){.path = path};
    return true;
}

/* Puts a rectangle on the last page. */
static zoe_cell place(const layout_job *job, zoe_cell rectangle, uint32_t x, uint32_t y)
{
    zoe_page *page = &job->layout->pages[job->layout->page_count - 1];
    page->width = ZOE_MAX(page->width, x + rectangle.width);
    page->height = ZOE_MAX(page->height, y + rectangle.height);
    return (zoe_cell){(uint16_t)x,
                      (uint16_t)y,
                      rectangle.width,
                      rectangle.height,
                      rectangle.left,
                      rectangle.top,
                      (uint16_t)(job->layout->page_count - 1)};
}

static bool check_fit(const layout_job *job, const char *what, uint32_t width, uint32_t height)
{
    return (width <= job->side && height <= job->side) ||
           zoe_fail(job->plan->error, ZOE_PAST_LIMIT,
                    "%s of %ux%u does not fit a page of %u; make it smaller, or raise --max-sheet",
                    what, width, height, job->side);
}

/* ---- Trimmed frames ---- */

/* An empty frame gets one clear pixel, since loaders reject a rectangle with no size. */
static zoe_cell with_size(zoe_cell cell)
{
    cell.width = ZOE_MAX(cell.width, 1);
    cell.height = ZOE_MAX(cell.height, 1);
    return cell;
}

static uint64_t picture_key(zoe_cell cell)
{
    const uint64_t rectangle =
        cell.x | (uint64_t)cell.y << 16 | (uint64_t)cell.width << 32 | (uint64_t)cell.height << 48;
    return zoe_hash(zoe_hash(0, rectangle), 2u * cell.image + cell.mirrored);
}

/* Shelf packing, tallest first. Frames with the same picture share a rectangle. */
static bool pack_trimmed(layout_job *job)
{
    zoe_sheet_plan *plan = job->plan;
    zoe_shown_frame **frames = ZOE_TAKE(plan->arena, zoe_shown_frame *, plan->frame_count);
    uint64_t *keys = ZOE_TAKE(plan->arena, uint64_t, plan->frame_count);
    if (!frames || !keys)
        return zoe_fail_memory(plan->error);
    uint32_t count = 0;
    for (const zoe_animation *a = plan->animations; a < plan->animations + plan->animation_count;
         a++)
        for (zoe_shown_frame *f = a->frames; f < a->frames + a->count; f++) {
            keys[count] = picture_key(f->source);
            frames[count++] = f;
        }
    const uint32_t *firsts = zoe_first_with_key(keys, count, plan->arena);
    float area = 0;
    for (uint32_t i = 0; firsts && i < count; i++) {
        const zoe_cell cell = with_size(frames[i]->source);
        keys[i] = UINT16_MAX - cell.height;
        area += firsts[i] == i ? (float)(cell.width + GAP) * (float)(cell.height + GAP) : 0;
    }
    const uint32_t *order = firsts ? zoe_order_by_key(keys, count, plan->arena) : NULL;
    if (!order || !add_page(job, NULL))
        return zoe_fail_memory(plan->error);

    const uint32_t row_width = (uint32_t)zoe_min(1.1f * sqrtf(area), (float)job->side);
    for (uint32_t i = 0, x = 0, y = 0; i < count; i++) {
        const zoe_cell cell = with_size(frames[order[i]]->source);
        if (firsts[order[i]] != order[i])
            continue;
        if (!check_fit(job, "a frame", cell.width, cell.height))
            return false;
        if (x > 0 && x + cell.width > row_width) {
            x = 0;
            y = job->layout->pages[job->layout->page_count - 1].height + GAP;
        }
        if (y + cell.height > job->side) {
            x = y = 0;
            if (!add_page(job, NULL))
                return false;
        }
        frames[order[i]]->placed = place(job, cell, x, y);
        x += cell.width + GAP;
    }
    for (uint32_t i = 0; i < count; i++) {
        frames[i]->placed = frames[firsts[i]]->placed;
        frames[i]->placed.left = frames[i]->source.left;
        frames[i]->placed.top = frames[i]->source.top;
    }
    return true;
}

/* ---- Equal cells ---- */

/* Each animation starts a row. One that is too long for a page's width goes on in the next row. */
static bool fill_grid(layout_job *job)
{
    const zoe_sheet_plan *plan = job->plan;
    const zoe_cell cell = plan->canvas;
    if (!check_fit(job, "a cell", cell.width, cell.height))
        return false;
    const uint32_t columns = job->side / cell.width, rows = job->side / cell.height;
    uint32_t next_row = rows;
    for (const zoe_animation *a = plan->animations; a < plan->animations + plan->animation_count;
         a++)
        for (uint32_t k = 0; k < a->count; k++) {
            if (k % columns == 0 && next_row++ == rows) {
                next_row = 1;
                if (!add_page(job, NULL))
                    return false;
            }
            a->frames[k].placed =
                place(job, cell, k % columns * cell.width, (next_row - 1) * cell.height);
        }
    return true;
}

/* Makes a name that is safe in a path and as an identifier, and unique in any letter case. */
static const char *file_label(layout_job *job, const char *name, uint32_t number)
{
    static const char safe[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
    zoe_arena *arena = job->plan->arena;
    for (char *label = zoe_format(arena, "%.100s", name); label && !arena->failed;
         label = zoe_format(arena, "%s_%u", label, number)) {
        char *lower = zoe_arena_text(arena, label);
        for (size_t i = 0; lower && label[i]; i++) {
            if (!strchr(safe, label[i]))
                label[i] = '_';
            lower[i] = (char)zoe_lower_case(label[i]);
        }
        if (lower && zoe_table_put(&job->names, 0, lower, number) == number)
            return label;
    }
    return "";
}

static int stem_length(const char *path)
{
    return (int)(zoe_path_extension(path) - path);
}

/* GameMaker cuts NAME_stripN.png into N frames. */
static bool fill_strips(layout_job *job)
{
    const zoe_sheet_plan *plan = job->plan;
    const zoe_cell cell = plan->canvas;
    for (uint32_t i = 0; i < plan->animation_count; i++) {
        const zoe_animation *a = &plan->animations[i];
        if (!check_fit(job, "a strip", a->count * cell.width, cell.height) ||
            !add_page(job, zoe_format(plan->arena, "%.*s_%s_strip%u.png", stem_length(job->path),
                                      job->path, file_label(job, a->name, i), a->count)))
            return false;
        for (uint32_t k = 0; k < a->count; k++)
            a->frames[k].placed = place(job, cell, k * cell.width, 0);
    }
    return true;
}

/* A dollar sign tells RPG Maker that the file holds one character. */
static bool fill_characters(layout_job *job)
{
    const zoe_sheet_plan *plan = job->plan;
    const zoe_cell cell = plan->canvas;
    const char *name = zoe_path_name(job->path);
    const bool marked = name[0] == '$' || (name[0] == '!' && name[1] == '$');
    const bool alone = plan->animation_count == ZOE_RPGMAKER_ROWS;
    if (!check_fit(job, "a character", ZOE_RPGMAKER_COLUMNS * cell.width,
                   ZOE_RPGMAKER_ROWS * cell.height))
        return false;
    for (uint32_t i = 0; i < plan->animation_count; i++) {
        const zoe_animation *a = &plan->animations[i];
        if (i % ZOE_RPGMAKER_ROWS == 0 &&
            !add_page(job, zoe_format(plan->arena, "%.*s%s%.*s%s%s.png", (int)(name - job->path),
                                      job->path, marked ? "" : "$", stem_length(name), name,
                                      alone ? "" : "_",
                                      alone ? "" : file_label(job, a->unique_clip_name, i))))
            return false;
        for (uint32_t k = 0; k < a->count; k++)
            a->frames[k].placed = place(job, cell, k * cell.width,
                                        zoe_rpgmaker_row(i % ZOE_RPGMAKER_ROWS) * cell.height);
    }
    return true;
}

/* ---- Pages ---- */

/* GameMaker looks for _stripN at the very end of a name. */
static const char *normals_path(const layout_job *job, const char *path)
{
    const char *end =
        job->plan->options.engine == ZOE_GAMEMAKER ? strrchr(path, '_') : zoe_path_extension(path);
    return zoe_format(job->plan->arena, "%.*s_n%s", (int)(end - path), path, end);
}

bool zoe_sheet_lay_out(zoe_sheet_layout *layout, zoe_sheet_plan *plan, const char *path)
{
    const uint32_t engine = plan->options.engine, limit = plan->options.max_sheet;
    layout_job job = {layout,
                      plan,
                      path,
                      limit ? ZOE_MIN(limit, ZOE_MAX_IMAGE_SIDE) : ZOE_MAX_IMAGE_SIDE,
                      {plan->arena}};
    *layout = (zoe_sheet_layout){0};
    bool (*const fill)(layout_job *) = engine == ZOE_GAMEMAKER         ? fill_strips
                                       : engine == ZOE_RPGMAKER        ? fill_characters
                                       : plan->model->atlas.grid.width ? fill_grid
                                                                       : pack_trimmed;
    if (!fill(&job))
        return false;
    for (uint32_t p = 0; plan->model->atlas.normal_map && p < layout->page_count; p++)
        layout->pages[p].normals_path = normals_path(&job, layout->pages[p].path);
    return !plan->arena->failed || zoe_fail_memory(plan->error);
}

static bool add_picture(const zoe_sheet_plan *plan, const zoe_page *page, uint32_t number,
                        bool normals, zoe_files *files)
{
    zoe_arena scratch = zoe_arena_create(&plan->arena->allocator);
    zoe_sheet_picture picture;
    zoe_buffer png = {plan->arena};
    bool ok =
        zoe_sheet_picture_create(&picture, plan, page->width, page->height, normals, &scratch);
    for (const zoe_animation *a = plan->animations; a < plan->animations + plan->animation_count;
         a++)
        for (const zoe_shown_frame *f = a->frames; ok && f < a->frames + a->count; f++)
            if (f->placed.image == number)
                zoe_sheet_paint(&picture, plan, f->source, f->placed);
    ok = ok && zoe_png_encode(&picture.image, &png, plan->error);
    zoe_arena_destroy(&scratch);
    return ok && zoe_files_add(files, normals ? page->normals_path : page->path, &png, plan->error);
}

bool zoe_sheet_add_pages(const zoe_sheet_layout *layout, const zoe_sheet_plan *plan,
                         zoe_files *files)
{
    for (uint32_t p = 0; p < layout->page_count; p++) {
        const zoe_page *page = &layout->pages[p];
        if (!add_picture(plan, page, p, false, files) ||
            (page->normals_path && !add_picture(plan, page, p, true, files)))
            return false;
    }
    return true;
}
