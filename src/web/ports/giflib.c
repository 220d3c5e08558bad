/* The giflib calls of formats/image/gif.c, which here collect each frame for omggif to encode; see
 * page/codecs.js. The only extensions are the endless loop and each frame's delay. */
#include "web/web.h"

#include <gif_lib.h>
#include <stdlib.h>
#include <string.h>

/* JavaScript reads this as 32-bit numbers. */
typedef struct gif_frame {
    int32_t screen_width, screen_height, left, top, width, height;
    int32_t delay, disposal, transparent, is_first;
    const GifColorType *global_colors, *own_colors; /* 256 of each; the second may be NULL */
    uint8_t *pixels;
} gif_frame;

/* Writes the frame, after the file's header if it is the first. Returns the number of bytes. */
IMPORTED(int, encode_gif_frame, const gif_frame *frame, uint8_t *out, size_t capacity);

typedef struct encoder {
    GifFileType file;
    OutputFunc write;
    gif_frame frame;
    GifColorType global_colors[256], own_colors[256];
    size_t filled;
} encoder;

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name,readability-non-const-parameter)
 */

GifFileType *EGifOpen(void *user, OutputFunc write, int *error)
{
    (void)error;
    encoder *self = calloc(1, sizeof *self);
    if (self)
        *self = (encoder){{.UserData = user}, write, {.is_first = true}};
    return (GifFileType *)self;
}

int EGifCloseFile(GifFileType *file, int *error)
{
    (void)error;
    encoder *self = (encoder *)file;
    self->write(file, (const GifByteType *)";", 1);
    free(self->frame.pixels);
    free(self);
    return GIF_OK;
}

int EGifPutScreenDesc(GifFileType *file, const int width, const int height, const int resolution,
                      const int background, const ColorMapObject *colors)
{
    (void)resolution, (void)background;
    encoder *self = (encoder *)file;
    self->frame.screen_width = width;
    self->frame.screen_height = height;
    self->frame.global_colors =
        memcpy(self->global_colors, colors->Colors, sizeof self->global_colors);
    self->frame.pixels = malloc((size_t)width * (size_t)height);
    return self->frame.pixels != NULL;
}

size_t EGifGCBToExtension(const GraphicsControlBlock *control, GifByteType *bytes)
{
    const GifByteType packed[4] = {
        (GifByteType)(control->DisposalMode << 2 | 1), (GifByteType)control->DelayTime,
        (GifByteType)(control->DelayTime >> 8), (GifByteType)control->TransparentColor};
    memcpy(bytes, packed, sizeof packed);
    return sizeof packed;
}

int EGifPutExtension(GifFileType *file, const int code, const int size, const void *data)
{
    gif_frame *frame = &((encoder *)file)->frame;
    const GifByteType *bytes = data;
    if (code != GRAPHICS_EXT_FUNC_CODE || size != 4)
        return GIF_ERROR;
    frame->disposal = bytes[0] >> 2;
    frame->delay = bytes[1] | bytes[2] << 8;
    frame->transparent = bytes[3];
    return GIF_OK;
}

int EGifPutImageDesc(GifFileType *file, const int left, const int top, const int width,
                     const int height, const bool interlaced, const ColorMapObject *colors)
{
    encoder *self = (encoder *)file;
    self->frame.left = left;
    self->frame.top = top;
    self->frame.width = width;
    self->frame.height = height;
    self->frame.own_colors =
        colors ? memcpy(self->own_colors, colors->Colors, sizeof self->own_colors) : NULL;
    self->filled = 0;
    return !interlaced;
}

int EGifPutLine(GifFileType *file, GifPixelType *line, int length)
{
    encoder *self = (encoder *)file;
    memcpy(self->frame.pixels + self->filled, line, (size_t)length);
    self->filled += (size_t)length;
    if (self->filled < (size_t)self->frame.width * (size_t)self->frame.height)
        return GIF_OK;
    /* A code has at most 12 bits, and the header and two palettes are under 2 kB. */
    const size_t capacity = 2 * self->filled + 4096;
    uint8_t *out = malloc(capacity);
    const bool ok =
        out && self->write(file, out, encode_gif_frame(&self->frame, out, capacity)) > 0;
    self->frame.is_first = false;
    free(out);
    return ok;
}

/* omggif writes the version and the loop as part of the header. */

void EGifSetGifVersion(GifFileType *file, const bool is_89)
{
    (void)file, (void)is_89;
}

int EGifPutExtensionLeader(GifFileType *file, const int code)
{
    (void)file;
    return code == APPLICATION_EXT_FUNC_CODE;
}

int EGifPutExtensionBlock(GifFileType *file, const int size, const void *data)
{
    (void)file, (void)size, (void)data;
    return GIF_OK;
}

int EGifPutExtensionTrailer(GifFileType *file)
{
    (void)file;
    return GIF_OK;
}

void GifFreeMapObject(ColorMapObject *colors)
{
    (void)colors;
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name,readability-non-const-parameter) */
