#include "app/framebuffer.h"

#include "core/clock.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#ifdef __linux__
#include <linux/fb.h>
#include <sys/ioctl.h>
#endif

#define STREAM_RATE 25 /* frames a second; it is also what FFmpeg assumes of raw video */
#define DEVICE_RATE 60

typedef struct player {
    zoe_session *session;
    zoe_show *show;
    const char *name; /* for messages */
    FILE *file;
    zoe_picture picture;
} player;

static uint32_t encode_pixel(const zoe_screen_layout *layout, zoe_color color)
{
    uint32_t pixel = 0;
    for (int c = 0; c < 4; c++) {
        /* Repeating the byte gives the right value for a channel of more than 8 bits too. */
        const uint32_t wide = zoe_color_channel(color, c) * 0x101;
        pixel |= wide >> (16 - layout->channels[c].bits) << layout->channels[c].shift;
    }
    return pixel;
}

void zoe_screen_copy(const zoe_screen_layout *layout, const zoe_picture *picture, uint8_t *screen)
{
    const zoe_size size = layout->size;
    const int32_t zoom = ZOE_MIN(size.width / picture->width, size.height / picture->height);
    const size_t row_bytes = (size_t)picture->width * (size_t)zoom * layout->pixel_bytes;
    uint8_t *row = screen + (size_t)(size.height - picture->height * zoom) / 2 * layout->pitch +
                   (size_t)(size.width - picture->width * zoom) / 2 * layout->pixel_bytes;
    for (int32_t y = 0; y < picture->height; y++, row += (size_t)zoom * layout->pitch) {
        const zoe_color *colors = zoe_picture_row(picture, y);
        uint8_t *out = row;
        for (int32_t x = 0; x < picture->width; x++) {
            const uint32_t pixel = encode_pixel(layout, colors[x]);
            for (int32_t copy = 0; copy < zoom; copy++)
                for (uint32_t byte = 0; byte < layout->pixel_bytes; byte++)
                    *out++ = (uint8_t)(pixel >> 8 * byte);
        }
        for (int32_t copy = 1; copy < zoom; copy++)
            memcpy(row + (size_t)copy * layout->pitch, row, row_bytes);
    }
}

static bool fail_in_system(const player *self)
{
    return zoe_fail(self->session->error, ZOE_IO_FAILED, "%s: %s", self->name, strerror(errno));
}

static bool create_picture(player *self, zoe_size size)
{
    self->picture = zoe_picture_create(&self->session->arena, size.width, size.height);
    return self->picture.pixels || zoe_fail_memory(self->session->error);
}

static size_t picture_bytes(const player *self)
{
    return self->picture.pitch * (size_t)self->picture.height;
}

static bool draw_at(const player *self, double seconds)
{
    zoe_show_seek(self->show, (float)seconds);
    return zoe_show_draw(self->show, &self->picture, self->session->error);
}

static void sleep_until(double seconds)
{
    const double early = seconds - zoe_clock_seconds();
    if (early > 0)
        nanosleep(&(struct timespec){.tv_nsec = (long)(early * 1e9)}, NULL);
}

/* ---- A framebuffer device ---- */

typedef struct device {
    zoe_screen_layout layout;
    long offset; /* of the first visible byte */
    bool true_color;
} device;

/* False if the file is not a framebuffer device. */
static bool query_device(FILE *file, device *found)
{
#ifdef __linux__
    struct fb_var_screeninfo mode;
    struct fb_fix_screeninfo memory;
    if (ioctl(fileno(file), FBIOGET_VSCREENINFO, &mode) != 0 ||
        ioctl(fileno(file), FBIOGET_FSCREENINFO, &memory) != 0)
        return false;
    *found = (device){
        .layout = {{(int32_t)mode.xres, (int32_t)mode.yres},
                   memory.line_length,
                   mode.bits_per_pixel / 8,
                   {{mode.red.offset, mode.red.length},
                    {mode.green.offset, mode.green.length},
                    {mode.blue.offset, mode.blue.length},
                    {mode.transp.offset, mode.transp.length}}},
        .offset = (long)mode.yoffset * (long)memory.line_length,
        .true_color = mode.bits_per_pixel >= 16 && mode.bits_per_pixel <= 32 && !mode.grayscale,
    };
    return true;
#else
    (void)file, (void)found;
    return false;
#endif
}

/* The show follows the real clock, so a slow machine skips frames. */
static bool play_on_device(player *self, const device *screen)
{
    zoe_session *session = self->session;
    const zoe_size full = screen->layout.size, wanted = zoe_show_size(self->show);
    if (!screen->true_color)
        return zoe_fail(
            session->error, ZOE_UNSUPPORTED,
            "%s: its pixels must be colours of 16, 24 or 32 bits; try 'fbset -depth 16'",
            self->name);
    const size_t bytes = screen->layout.pitch * (size_t)full.height;
    uint8_t *pixels = zoe_arena_zeroed(&session->arena, bytes, 1);
    if (!pixels || !create_picture(self, (zoe_size){ZOE_MIN(wanted.width, full.width),
                                                    ZOE_MIN(wanted.height, full.height)}))
        return zoe_fail_memory(session->error);
    for (const double start = zoe_clock_seconds();;) {
        const double now = zoe_clock_seconds();
        if (!draw_at(self, now - start))
            return false;
        zoe_screen_copy(&screen->layout, &self->picture, pixels);
        if (fseek(self->file, screen->offset, SEEK_SET) != 0 ||
            fwrite(pixels, 1, bytes, self->file) != bytes)
            return fail_in_system(self);
        sleep_until(now + 1.0 / DEVICE_RATE);
    }
}

/* ---- Pipes and files, which receive RGBA ---- */

static bool begin_stream(player *self)
{
    const zoe_size size = zoe_show_size(self->show);
    zoe_say(&self->session->progress, "raw frames: %dx%d, rgba, %d a second", size.width,
            size.height, STREAM_RATE);
    return create_picture(self, size);
}

/* No frame is skipped, so a recording is the same on every machine. */
static bool play_on_pipe(player *self)
{
    if (!begin_stream(self))
        return false;
    for (uint64_t frame = 0;; frame++) {
        const double now = zoe_clock_seconds();
        if (!draw_at(self, (double)frame / STREAM_RATE))
            return false;
        if (fwrite(self->picture.pixels, picture_bytes(self), 1, self->file) != 1)
            return errno == EPIPE || fail_in_system(self);
        sleep_until(now + 1.0 / STREAM_RATE);
    }
}

static bool record_loop(player *self, zoe_buffer *out)
{
    if (!begin_stream(self))
        return false;
    const float frames = zoe_max(floorf(zoe_show_loop_seconds(self->show) * STREAM_RATE + 0.5f), 1);
    if (frames * (float)picture_bytes(self) > (float)ZOE_MAX_FILE_BYTES)
        return zoe_fail(self->session->error, ZOE_PAST_LIMIT,
                        "%s: %g raw frames are past the limit of %u MB for a file; choose a "
                        "smaller --size, or write to a pipe",
                        self->name, frames, ZOE_MAX_FILE_BYTES >> 20);
    zoe_buffer_reserve(out, (size_t)frames * picture_bytes(self));
    for (uint32_t frame = 0; frame < (uint32_t)frames; frame++) {
        if (!draw_at(self, (double)frame / STREAM_RATE))
            return false;
        zoe_buffer_add(out, self->picture.pixels, picture_bytes(self));
    }
    return !out->failed || zoe_fail_memory(self->session->error);
}

static bool play_on_open_file(player *self)
{
    device screen;
    setvbuf(self->file, NULL, _IONBF, 0);
    if (isatty(fileno(self->file)) && self->file == stdout)
        return zoe_fail(self->session->error, ZOE_BAD_USAGE,
                        "--framebuffer - writes raw pixels; send standard output to a pipe");
    return query_device(self->file, &screen) ? play_on_device(self, &screen) : play_on_pipe(self);
}

bool zoe_framebuffer_run(zoe_session *session, zoe_show *show)
{
    const char *path = session->request.framebuffer;
    const bool standard = strcmp(path, "-") == 0;
    player self = {session, show, standard ? "standard output" : path};
    struct stat status;
    const bool exists = (standard ? fstat(fileno(stdout), &status) : stat(path, &status)) == 0;
    /* A mistyped device must not become a new file. */
    if (!exists && (standard || strncmp(path, "/dev/", strlen("/dev/")) == 0))
        return fail_in_system(&self);
    if (!exists || S_ISREG(status.st_mode)) {
        zoe_buffer out = {&session->arena};
        zoe_files files = {&session->arena};
        return standard ? record_loop(&self, &session->out)
                        : record_loop(&self, &out) &&
                              zoe_files_add(&files, path, &out, session->error) &&
                              zoe_session_write(session, &files);
    }
    if (S_ISBLK(status.st_mode))
        return zoe_fail(session->error, ZOE_BAD_USAGE, "%s is a disk, not a framebuffer",
                        self.name);
    self.file = standard ? stdout : fopen(path, "wb");
    if (!self.file)
        return fail_in_system(&self);
    const bool ok = play_on_open_file(&self);
    if (!standard)
        fclose(self.file);
    return ok;
}
