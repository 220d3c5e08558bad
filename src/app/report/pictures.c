/* The report's films and heat maps. All are drawn by one bare show, so they share its camera,
 * light and floor. */
#include "anim/motion.h"
#include "app/present.h"
#include "app/report/parts.h"
#include "formats/image/gif.h"
#include "formats/image/image.h"
#include "measure/error_meter.h"
#include "viewer/viewport.h"

#define FRAMES_PER_SECOND 24.0f
#define MOST_FRAMES 48.0f
#define MOST_SECONDS 4.0f
#define YAW (40 * ZOE_DEGREE) /* near one of a sprite's directions, but not flattering it */
#define FILLED 0.98f          /* of the picture, by the subject's box */
#define FAINTEST 0.05f        /* the least visible error that a map shows */
#define REDDEST 0.6f          /* and that which it shows in red */
#define LEAST_RED_ERROR 1e-3f /* so that rounding errors are not painted as faults */

/* What the show is to draw next. */
typedef struct shot {
    const zoe_model *model;
    uint32_t clip;
    float seconds;
    bool plain;        /* no floor or shadow, and the clean look */
    const float *heat; /* optional: colours the vertices, from blue at 0 to red at `reddest` */
    float reddest;
} shot;

typedef struct studio {
    zoe_report *report;
    zoe_show *show;
    shot next;
    zoe_arena scratch;
} studio;

/* ---- The show ---- */

typedef struct framing {
    zoe_box moving, resting;
} framing;

static bool create(zoe_stage *stage, void *state, zoe_error *error)
{
    (void)error;
    stage->bare = true;
    stage->orbit.yaw_radians = YAW;
    stage->sway_radians = 0;
    *(framing *)state = (framing){zoe_stage_bounds(stage, stage->model, stage->settings.clip),
                                  zoe_stage_bounds(stage, stage->model, ZOE_REST)};
    return true;
}

/* The actor's own batches, with colours in place of its materials. */
static bool paint(zoe_stage *stage, const zoe_actor *actor, const shot *next, zoe_viewport *view)
{
    static const zoe_material plain = {"", ZOE_WHITE, ZOE_NONE, .double_sided = true};
    zoe_geometry geometry;
    if (!actor->backend->emit(actor->model, actor->state, &(zoe_view){stage->settings.simd},
                              &stage->frame, &geometry))
        return false;
    const float *heat = next->heat;
    for (uint32_t b = 0; b < geometry.batch_count; b++) {
        zoe_triangles *triangles = &geometry.batches[b].triangles;
        zoe_color *colors = ZOE_NEW(&stage->frame, zoe_color, zoe_padded(triangles->vertex_count));
        if (!colors)
            return false;
        for (uint32_t v = 0; v < triangles->vertex_count; v++)
            colors[v] = zoe_heat_color(*heat++ / next->reddest);
        triangles->colors = colors;
        triangles->image = NULL;
        geometry.batches[b].material = &plain;
    }
    view->actor_count = 0;
    view->scenery = geometry.batches;
    view->scenery_count = geometry.batch_count;
    return true;
}

/* The stage leaves room for the subject to turn, which here it never does. */
static zoe_orbit close_in(const zoe_stage *stage, zoe_viewport view)
{
    zoe_orbit orbit = stage->orbit;
    view.orbit = &orbit;
    const zoe_box box = view.subject;
    const zoe_vec2 centre = zoe_rect_point(view.rect, 0.5f, 0.5f);
    for (int pass = 0; pass < 3; pass++) { /* perspective makes one guess fall short */
        float reach = 0;
        for (int c = 0; c < 8; c++) {
            const zoe_vec3 corner = {c & 1 ? box.max.x : box.min.x, c & 2 ? box.max.y : box.min.y,
                                     c & 4 ? box.max.z : box.min.z};
            const zoe_vec2 at = zoe_viewport_project(stage, &view, corner);
            reach = zoe_max(2 * fabsf(at.x - centre.x) / view.rect.width, reach);
            reach = zoe_max(2 * fabsf(at.y - centre.y) / view.rect.height, reach);
        }
        orbit.zoom = zoe_clamp(orbit.zoom * FILLED / reach, 1, 2);
    }
    return orbit;
}

static void drop_shadows(void *user, zoe_scene *scene)
{
    (void)user;
    scene->style.shadow = ZOE_NO_SHADOW;
}

static bool draw(zoe_stage *stage, void *state, zoe_error *error)
{
    const shot *next = stage->settings.user;
    const framing *boxes = state;
    zoe_actor actor;
    if (!zoe_actor_create(&actor, next->model, &stage->frame))
        return zoe_fail_memory(error);
    zoe_actor_pose_clip(&actor, next->clip, next->seconds, stage->settings.simd);
    zoe_viewport view = {stage->content,
                         next->heat ? boxes->resting : boxes->moving,
                         &actor,
                         1,
                         .look = next->plain ? zoe_looks : NULL,
                         .no_floor = next->plain,
                         .adjust = next->plain ? drop_shadows : NULL};
    const zoe_orbit orbit = close_in(stage, view);
    view.orbit = &orbit;
    if (next->heat && !paint(stage, &actor, next, &view))
        return zoe_fail_memory(error);
    return zoe_viewport_draw(stage, &view, error);
}

static const zoe_show_kind shot_show = {"shot", "", "", sizeof(framing), create, draw};

/* ---- The pictures ---- */

static bool shoot(studio *self, shot next, const zoe_picture *picture)
{
    zoe_error *error = self->report->session->error;
    self->next = next;
    return picture->pixels ? zoe_show_draw(self->show, picture, error) : zoe_fail_memory(error);
}

static zoe_picture new_picture(studio *self, uint32_t columns, uint32_t rows)
{
    return zoe_picture_create(&self->scratch, (int32_t)columns * ZOE_REPORT_WIDTH,
                              (int32_t)rows * ZOE_REPORT_HEIGHT);
}

static bool encode(studio *self, const zoe_picture *picture, zoe_buffer *png)
{
    png->arena = &self->report->session->arena;
    const zoe_image image = zoe_image_of(picture);
    return zoe_png_encode(&image, png, self->report->session->error);
}

static shot shot_of(const zoe_report *report, const zoe_model *baked)
{
    return (shot){baked, zoe_clip_in_bake(report->comparison->clips, report->clip)};
}

static bool make_film(studio *self, shot next, zoe_buffer *file)
{
    const uint32_t frames = self->report->frame_count;
    const zoe_picture film = new_picture(self, ZOE_MIN(frames, ZOE_FILM_COLUMNS),
                                         (frames + ZOE_FILM_COLUMNS - 1) / ZOE_FILM_COLUMNS);
    if (!film.pixels)
        return zoe_fail_memory(self->report->session->error);
    for (uint32_t f = 0; f < frames; f++) {
        const zoe_picture frame =
            zoe_picture_crop(&film, (int32_t)(f % ZOE_FILM_COLUMNS) * ZOE_REPORT_WIDTH,
                             (int32_t)(f / ZOE_FILM_COLUMNS) * ZOE_REPORT_HEIGHT, ZOE_REPORT_WIDTH,
                             ZOE_REPORT_HEIGHT);
        next.seconds = self->report->film_seconds * (float)f / (float)frames;
        if (!shoot(self, next, &frame))
            return false;
    }
    zoe_session *session = self->report->session;
    const zoe_image image = zoe_image_of(&film);
    file->arena = &session->arena;
    zoe_gif *gif = zoe_gif_begin(image.width, image.height, file, session->error);
    if (!gif)
        return false;
    const bool added = zoe_gif_add(gif, &image, 1, session->error);
    return zoe_gif_end(gif, session->error) && added;
}

static bool make_vertex_heat(studio *self, const zoe_entry *entry, zoe_buffer *png)
{
    const zoe_report *report = self->report;
    const zoe_picture picture = new_picture(self, 1, 1);
    const shot next = {report->comparison->source, ZOE_REST, 0, true, entry->heat,
                       report->reddest_error};
    return shoot(self, next, &picture) && encode(self, &picture, png);
}

/* The bake is grey where it looks right. The view is enlarged to fill the picture. */
static void paint_map(const zoe_picture *view, const float *map, const zoe_picture *picture)
{
    const float step = zoe_max((float)view->width / (float)picture->width,
                               (float)view->height / (float)picture->height);
    for (int32_t y = 0; y < picture->height; y++)
        for (int32_t x = 0; x < picture->width; x++) {
            const float column =
                (float)(2 * x - picture->width) * step / 2 + (float)view->width / 2;
            const float row = (float)(2 * y - picture->height) * step / 2 + (float)view->height / 2;
            const size_t at =
                (size_t)zoe_clamp(row, 0, (float)view->height - 1) * (size_t)view->width +
                (size_t)zoe_clamp(column, 0, (float)view->width - 1);
            const zoe_color color = ((const zoe_color *)view->pixels)[at];
            const uint32_t grey = zoe_color_channel(color, ZOE_ALPHA)
                                      ? 60 + zoe_color_channel(color, ZOE_GREEN) / 2
                                      : 28;
            ((zoe_color *)zoe_picture_row(picture, y))[x] = map[at] < FAINTEST
                                                                ? ZOE_RGB(grey, grey, grey + 12)
                                                                : zoe_heat_color(map[at] / REDDEST);
        }
}

static bool make_pixel_heat(studio *self, const zoe_entry *entry, zoe_buffer *png)
{
    zoe_session *session = self->report->session;
    const zoe_picture picture = new_picture(self, 1, 1);
    zoe_error_meter meter;
    zoe_picture view;
    float *map;
    const bool ok = zoe_error_meter_begin(&meter, self->report->comparison->source, &entry->options,
                                          0, session->error) &&
                    zoe_visible_error_map(&meter, entry->model, &view, &map) &&
                    (picture.pixels || zoe_fail_memory(session->error));
    if (ok)
        paint_map(&view, map, &picture);
    zoe_task_end(&meter.task);
    return ok && encode(self, &picture, png);
}

static void plan(zoe_report *report)
{
    const float seconds = zoe_clip_seconds(report->comparison->source, report->clip);
    report->film_seconds = zoe_min(seconds, MOST_SECONDS);
    report->frame_count = (uint32_t)zoe_clamp(seconds * FRAMES_PER_SECOND + 0.5f, 1, MOST_FRAMES);
    report->reddest_error = LEAST_RED_ERROR;
    for (uint32_t t = 0; t < ZOE_TECHNIQUE_COUNT; t++) {
        const zoe_entry *entry = &report->comparison->entries[t];
        /* Half the worst, which only a few vertices reach, leaves colours for the rest. */
        if (!entry->obstacle && entry->measurement.has_vertex_error)
            report->reddest_error =
                zoe_max(report->reddest_error, entry->measurement.worst_error / 2);
    }
}

bool zoe_report_render(zoe_report *report)
{
    zoe_session *session = report->session;
    plan(report);
    studio self = {report, .scratch = zoe_arena_create(&zoe_heap)};
    const zoe_show_settings settings = {session->model,
                                        .has_clip = true,
                                        .clip = report->clip,
                                        .look = session->request.look,
                                        .target = session->request.target,
                                        .simd = session->request.simd,
                                        .workers = session->workers,
                                        .user = &self.next};
    self.show = zoe_show_create(&shot_show, &settings, session->error);
    bool ok = self.show != NULL;
    zoe_progress_begin(&session->progress, "drawing the report");
    for (uint32_t t = 0; ok && t < ZOE_TECHNIQUE_COUNT; t++) {
        const zoe_entry *entry = &report->comparison->entries[t];
        zoe_report_pictures *pictures = &report->pictures[t];
        zoe_progress_report(&session->progress, (float)t / ZOE_TECHNIQUE_COUNT);
        ok = entry->obstacle || (make_film(&self, shot_of(report, entry->model), &pictures->film) &&
                                 make_pixel_heat(&self, entry, &pictures->pixel_heat) &&
                                 (!entry->measurement.has_vertex_error ||
                                  make_vertex_heat(&self, entry, &pictures->vertex_heat)));
        zoe_arena_reset(&self.scratch);
    }
    ok = ok && (!report->advised.model ||
                (make_film(&self, (shot){session->model, report->clip}, &report->source_film) &&
                 make_film(&self, shot_of(report, report->advised.model), &report->advised_film)));
    zoe_show_destroy(self.show);
    zoe_arena_destroy(&self.scratch);
    return ok;
}
