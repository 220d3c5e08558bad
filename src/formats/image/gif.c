/* A GIF is small when each frame stores little. So a frame holds only the rectangle in which
 * something changed, with the unchanged pixels transparent, and the first frame's palette serves
 * until a frame fits it clearly worse. There is no dithering: it would flicker and not compress. */
#include "formats/image/gif.h"

#include "asset/limits.h"
#include "asset/palette.h"
#include "core/maths.h"

#include <gif_lib.h>
#include <string.h>

enum { TRANSPARENT = 255, SHORTEST_DELAY = 2, LONGEST_DELAY = 65535 };

struct zoe_gif {
    zoe_arena arena; /* holds this struct */
    zoe_buffer *out;
    GifFileType *file;
    bool failed;
    uint32_t width, height, frame_count;
    double seconds;      /* asked for so far */
    double hundredths;   /* written so far */
    zoe_color *previous; /* the last frame that was written, before quantising */
    uint8_t *row;
    bool own_palette;   /* the palette is no longer the file's global one */
    float fitted_error; /* of the frame for which the palette was made */
    zoe_palette palette;
    zoe_histogram histogram;
};

typedef struct rectangle {
    uint32_t left, top, right, bottom; /* the last two lie outside */
} rectangle;

static zoe_color opaque_at(const zoe_image *frame, uint32_t x, uint32_t y)
{
    return zoe_image_at(frame, x, y) | ZOE_BLACK;
}

static bool has_changed(const zoe_gif *gif, const zoe_image *frame, uint32_t x, uint32_t y)
{
    return opaque_at(frame, x, y) != gif->previous[y * gif->width + x];
}

static rectangle changed_area(const zoe_gif *gif, const zoe_image *frame)
{
    rectangle area = {gif->width, gif->height, 0, 0};
    for (uint32_t y = 0; y < gif->height; y++)
        for (uint32_t x = 0; x < gif->width; x++)
            if (has_changed(gif, frame, x, y))
                area = (rectangle){ZOE_MIN(area.left, x), ZOE_MIN(area.top, y),
                                   ZOE_MAX(area.right, x + 1), y + 1};
    return area;
}

/* ---- The palette ---- */

static uint8_t nearest(const zoe_gif *gif, zoe_color color)
{
    return gif->palette.nearest[zoe_color_cell(color)];
}

/* The mean squared distance from the changed pixels to their palette entries. */
static float palette_error(const zoe_gif *gif, const zoe_image *frame, rectangle area)
{
    uint64_t sum = 0, count = 0;
    for (uint32_t y = area.top; y < area.bottom; y++) {
        for (uint32_t x = area.left; x < area.right; x++) {
            if (!has_changed(gif, frame, x, y))
                continue;
            const zoe_color wanted = opaque_at(frame, x, y);
            const zoe_color shown = gif->palette.colors[nearest(gif, wanted)];
            for (int channel = ZOE_RED; channel <= ZOE_BLUE; channel++) {
                const int miss = (int)zoe_color_channel(wanted, channel) -
                                 (int)zoe_color_channel(shown, channel);
                sum += (uint64_t)(miss * miss);
            }
            count++;
        }
    }
    return count ? (float)sum / (float)count : 0;
}

/* The palette is fitted to the whole frame, so uncovered background keeps its old colour. */
static bool fit_palette(zoe_gif *gif, const zoe_image *frame, rectangle area)
{
    memset(&gif->histogram, 0, sizeof gif->histogram);
    for (uint32_t y = 0; y < gif->height; y++) {
        for (uint32_t x = 0; x < gif->width; x++) {
            const zoe_color color = opaque_at(frame, x, y);
            zoe_histogram_add(&gif->histogram, &color, 1, has_changed(gif, frame, x, y) ? 4 : 1);
        }
    }
    const zoe_arena_mark mark = zoe_arena_save(&gif->arena);
    const bool ok = zoe_palette_fit(&gif->palette, &gif->histogram, TRANSPARENT, &gif->arena);
    zoe_arena_rewind(&gif->arena, mark);
    gif->fitted_error = ok ? palette_error(gif, frame, area) : 0;
    gif->own_palette = gif->frame_count > 0;
    return ok;
}

static bool palette_serves(const zoe_gif *gif, const zoe_image *frame, rectangle area)
{
    const float unnoticed = 3 * 4 * 4; /* four levels in each channel */
    return gif->frame_count > 0 &&
           palette_error(gif, frame, area) <= 2 * gif->fitted_error + unnoticed;
}

/* ---- The file ---- */

static int append(GifFileType *file, const GifByteType *bytes, int size)
{
    zoe_buffer *out = file->UserData;
    zoe_buffer_add(out, bytes, (size_t)size);
    return out->failed ? 0 : size;
}

static bool put_header(zoe_gif *gif, const ColorMapObject *colors)
{
    const uint8_t for_ever[] = {1, 0, 0};
    EGifSetGifVersion(gif->file, true);
    return EGifPutScreenDesc(gif->file, (int)gif->width, (int)gif->height, 8, 0, colors) &&
           EGifPutExtensionLeader(gif->file, APPLICATION_EXT_FUNC_CODE) &&
           EGifPutExtensionBlock(gif->file, 11, "NETSCAPE2.0") &&
           EGifPutExtensionBlock(gif->file, sizeof for_ever, for_ever) &&
           EGifPutExtensionTrailer(gif->file);
}

static bool put_pixels(zoe_gif *gif, const zoe_image *frame, rectangle area)
{
    for (uint32_t y = area.top; y < area.bottom; y++) {
        for (uint32_t x = area.left; x < area.right; x++) {
            const zoe_color color = opaque_at(frame, x, y);
            gif->row[x] = has_changed(gif, frame, x, y) ? nearest(gif, color) : TRANSPARENT;
            gif->previous[y * gif->width + x] = color;
        }
        if (!EGifPutLine(gif->file, gif->row + area.left, (int)(area.right - area.left)))
            return false;
    }
    return true;
}

static bool put_frame(zoe_gif *gif, const zoe_image *frame, rectangle area, int delay)
{
    if (!palette_serves(gif, frame, area) && !fit_palette(gif, frame, area))
        return false;
    GifColorType entries[256];
    for (size_t i = 0; i < ZOE_COUNT(entries); i++)
        memcpy(&entries[i], &gif->palette.colors[i], sizeof entries[i]);
    const ColorMapObject colors = {ZOE_COUNT(entries), 8, false, entries};
    if (gif->frame_count++ == 0 && !put_header(gif, &colors))
        return false;

    GifByteType control[4];
    EGifGCBToExtension(&(GraphicsControlBlock){DISPOSE_DO_NOT, false, delay, TRANSPARENT}, control);
    /* giflib 5.2.1 forgets the last frame's palette without freeing it. */
    GifFreeMapObject(gif->file->Image.ColorMap);
    gif->file->Image.ColorMap = NULL;
    return EGifPutExtension(gif->file, GRAPHICS_EXT_FUNC_CODE, sizeof control, control) &&
           EGifPutImageDesc(gif->file, (int)area.left, (int)area.top, (int)(area.right - area.left),
                            (int)(area.bottom - area.top), false,
                            gif->own_palette ? &colors : NULL) &&
           put_pixels(gif, frame, area);
}

zoe_gif *zoe_gif_begin(uint32_t width, uint32_t height, zoe_buffer *out, zoe_error *error)
{
    if (width - 1 >= ZOE_MAX_IMAGE_SIDE || height - 1 >= ZOE_MAX_IMAGE_SIDE) {
        zoe_error_set(error, ZOE_PAST_LIMIT, "a GIF's sides must be from 1 to %u pixels",
                      ZOE_MAX_IMAGE_SIDE);
        return NULL;
    }
    zoe_arena arena = zoe_arena_create(&out->arena->allocator);
    zoe_gif *gif = ZOE_NEW(&arena, zoe_gif, 1);
    /* Transparent, so that every pixel of the first frame has changed. */
    zoe_color *previous = ZOE_NEW(&arena, zoe_color, width * height);
    uint8_t *row = ZOE_TAKE(&arena, uint8_t, width);
    GifFileType *file = gif && previous && row ? EGifOpen(out, append, NULL) : NULL;
    if (!file) {
        zoe_arena_destroy(&arena);
        (void)zoe_fail_memory(error);
        return NULL;
    }
    gif->arena = arena;
    gif->out = out;
    gif->file = file;
    gif->width = width;
    gif->height = height;
    gif->previous = previous;
    gif->row = row;
    return gif;
}

bool zoe_gif_add(zoe_gif *gif, const zoe_image *frame, float seconds, zoe_error *error)
{
    if (gif->failed)
        return false;
    gif->seconds += zoe_clamp(seconds, 0, LONGEST_DELAY / 100.0f);
    const double owed = floor(gif->seconds * 100 + 0.5) - gif->hundredths;
    if (owed < SHORTEST_DELAY && gif->frame_count > 0)
        return true;
    const int delay = (int)zoe_clamp((float)owed, SHORTEST_DELAY, LONGEST_DELAY);
    gif->hundredths += delay;

    /* A frame in which nothing changed still needs a pixel to carry its delay. */
    const rectangle area = changed_area(gif, frame);
    if (!put_frame(gif, frame, area.right ? area : (rectangle){0, 0, 1, 1}, delay))
        gif->failed = !zoe_fail_memory(error);
    else if (gif->out->size > ZOE_MAX_FILE_BYTES)
        gif->failed = !zoe_fail(error, ZOE_PAST_LIMIT,
                                "the GIF is past the limit of %u MB; make it smaller or shorter",
                                ZOE_MAX_FILE_BYTES >> 20);
    return !gif->failed;
}

bool zoe_gif_end(zoe_gif *gif, zoe_error *error)
{
    EGifCloseFile(gif->file, NULL);
    bool ok = !gif->failed;
    if (ok && gif->frame_count == 0)
        ok = zoe_fail(error, ZOE_BAD_USAGE, "a GIF needs at least one frame");
    if (ok && gif->out->failed)
        ok = zoe_fail_memory(error);
    zoe_arena_destroy(&gif->arena);
    return ok;
}
