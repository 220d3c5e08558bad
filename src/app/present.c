#include "app/present.h"

#include "app/framebuffer.h"
#include "app/window.h"
#include "formats/image/gif.h"
#include "formats/image/image.h"
#include "formats/io/path.h"

#define SLIDE_MOST_BYTES 5e6f
#define SLIDE_LEAST_RATE 10.0f
#define GIF_MOST_SECONDS 60.0f
#define GIF_MOST_PIXELS 2e9f /* in all frames together: a minute at 1280 by 960 */

const char *zoe_picture_extensions(uint32_t i)
{
    return ZOE_WORD_AT(i, ".png", ".gif");
}

bool zoe_settings_for(zoe_session *session, const zoe_selection *selection,
                      zoe_show_settings *settings)
{
    const zoe_request *request = &session->request;
    *settings = (zoe_show_settings){
        .model = session->model,
        .model_name = session->name,
        .seconds = request->seconds,
        .has_technique = request->has_technique,
        .technique = request->technique,
        .look = request->look,
        .target = request->target,
        .width = request->size.width,
        .height = request->size.height,
        .simd = request->simd,
        .workers = session->workers,
        .skeleton = request->skeleton,
        .wireframe = request->wireframe,
        .weights = request->weights,
        .weight_node = ZOE_NONE,
        .has_clip = true,
        .clip = selection->clip,
        .layer_count = selection->layer_count,
        .layers = selection->layers,
    };
    if (request->weight_joint &&
        !zoe_select_joint(session, request->weight_joint, &settings->weight_node))
        return zoe_fail_in(session->error, "--overlay");
    return true;
}

/* A whole number of frames fills the loop, so that its end meets its start. */
static bool film(zoe_session *session, zoe_show *show, float most_rate, const zoe_picture *picture,
                 zoe_buffer *out)
{
    zoe_error *error = session->error;
    /* A show learns its loop from its controls as it draws. */
    if (!zoe_show_draw(show, picture, error))
        return false;
    float seconds = zoe_show_loop_seconds(show);
    if (seconds > GIF_MOST_SECONDS) {
        zoe_warn(error, "the GIF holds %g of the loop's %g seconds; --time says where it starts",
                 GIF_MOST_SECONDS, seconds);
        seconds = GIF_MOST_SECONDS;
    }
    const float frames =
        zoe_max(floorf(seconds * zoe_min(zoe_show_film_rate(show), most_rate) + 0.5f), 1);
    if (frames * (float)picture->width * (float)picture->height > GIF_MOST_PIXELS)
        return zoe_fail(error, ZOE_PAST_LIMIT,
                        "%s: %g frames of %dx%d are too much for a GIF; choose a smaller --size",
                        session->request.out, frames, picture->width, picture->height);

    const zoe_image image = zoe_image_of(picture);
    zoe_gif *gif = zoe_gif_begin(image.width, image.height, out, error);
    if (!gif)
        return false;
    const float frame_seconds = seconds / frames;
    zoe_progress_begin(&session->progress, "drawing frames");
    bool ok = true;
    for (uint32_t i = 0; ok && i < (uint32_t)frames; i++) {
        zoe_show_seek(show, (float)i * frame_seconds);
        ok = zoe_show_draw(show, picture, error) &&
             zoe_gif_add(gif, &image, frames > 1 ? frame_seconds : 1, error);
        zoe_progress_report(&session->progress, (float)(i + 1) / frames);
    }
    return zoe_gif_end(gif, error) && ok;
}

static bool make_file(zoe_session *session, zoe_show *show, float most_rate, zoe_buffer *out)
{
    const zoe_size size = zoe_show_size(show);
    const zoe_picture picture = zoe_picture_create(&session->arena, size.width, size.height);
    if (!picture.pixels)
        return zoe_fail_memory(session->error);
    const zoe_image image = zoe_image_of(&picture);
    return zoe_path_is(session->request.out, ".gif")
               ? film(session, show, most_rate, &picture, out)
               : zoe_show_draw(show, &picture, session->error) &&
                     zoe_png_encode(&image, out, session->error);
}

/* A lesson's slide that is too large is made again: with fewer frames, and if need be smaller. */
static bool write_file(zoe_session *session, const zoe_show_kind *kind, zoe_show_settings settings)
{
    const bool is_slide = session->request.command == ZOE_DEMO && settings.width == 0;
    for (float most_rate = INFINITY;; most_rate = SLIDE_LEAST_RATE) {
        zoe_show *show = zoe_show_create(kind, &settings, session->error);
        zoe_buffer out = {&session->arena};
        const bool made = show && make_file(session, show, most_rate, &out);
        const zoe_size size = made ? zoe_show_size(show) : (zoe_size){0};
        const float rate = made ? zoe_min(zoe_show_film_rate(show), most_rate) : 0;
        zoe_show_destroy(show);
        if (!made || !is_slide || (float)out.size <= SLIDE_MOST_BYTES)
            return made && zoe_session_write_out(session, &out);
        const float expected = (float)out.size * zoe_min(SLIDE_LEAST_RATE / rate, 1);
        const float scale = zoe_min(sqrtf(0.85f * SLIDE_MOST_BYTES / expected), 1);
        settings.width = (int32_t)((float)size.width * scale) / 16 * 16;
        settings.height = size.height * settings.width / size.width;
        zoe_say(&session->progress,
                "drawing again at %dx%d to stay under 5 MB; --size turns this off", settings.width,
                settings.height);
    }
}

bool zoe_present(zoe_session *session, const zoe_show_kind *kind, zoe_show_settings settings)
{
    const bool raw = session->request.framebuffer != NULL;
    if (!session->request.out && !raw) {
        session->progress.quiet_until = INFINITY; /* a window shows its own */
        return zoe_window_run(kind, settings, zoe_session_read, session, session->error);
    }
    if (!raw)
        return write_file(session, kind, settings);
    zoe_show *show = zoe_show_create(kind, &settings, session->error);
    const bool ok = show && zoe_framebuffer_run(session, show);
    zoe_show_destroy(show);
    return ok;
}
