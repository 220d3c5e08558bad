/* How a triangle becomes pixels, on a screen so coarse that each one can be seen.
 * A pixel belongs to a triangle if its centre is inside. There are two classic ways to find those
 * pixels. Software renderers walked down the edges and filled each row between them. Graphics cards
 * test each pixel against three edge functions, which can be done for many pixels at once.
 * Both are in pixel_grid.c, cut down so that they can be stopped at any pixel. The real ones are in
 * raster/scanline and raster/reference.c. */
#include "demos/lessons/common.h"
#include "demos/lessons/pixel_grid.h"

enum { METHODS, FILL_RULE, PERSPECTIVE, ORDER, OVERDRAW };
enum { SUB = ZOE_GRID_SUBPIXELS, COARSE = 16, FINE = ZOE_GRID_MAX_SIDE };

typedef struct lesson {
    zoe_control *step, *progress, *tip, *rule, *tilt, *cuts, *near_first, *culling;
    zoe_pixel_grid grid;
    zoe_actor actor;
    uint32_t clip;
    zoe_box box;
} lesson;

/* ---- Showing a grid ---- */

static zoe_readout count_readout(zoe_stage *stage, const char *label, uint32_t count)
{
    return (zoe_readout){ZOE_READOUT_TEXT, label, zoe_stage_format(stage, "%u", count)};
}

static zoe_rect pixel_rect(zoe_rect square, int32_t side, zoe_area pixels)
{
    const float size = square.width / (float)side;
    return (zoe_rect){square.x + size * (float)pixels.left, square.y + size * (float)pixels.top,
                      size * (float)(pixels.right - pixels.left),
                      size * (float)(pixels.bottom - pixels.top)};
}

/* Declares the left or the right panel, and returns the square that the grid fills. */
static zoe_rect show_grid(zoe_stage *stage, const zoe_pixel_grid *screen, uint32_t half,
                          zoe_panel panel)
{
    panel.rect = zoe_rect_cell(stage->content, 2, 1, ZOE_GAP, half);
    panel.description = "A grid of large pixels";
    const zoe_rect rect = zoe_stage_panel(stage, &panel);
    const float side = zoe_max(zoe_min(rect.width, rect.height) - 6, 1);
    const zoe_rect square = zoe_rect_inset(rect, (rect.width - side) / 2, (rect.height - side) / 2);
    const bool coarse = screen->side == COARSE;
    zoe_draw_box(&stage->canvas, square, 0, ZOE_BACKDROP);
    for (int32_t y = 0; y < screen->side; y++)
        for (int32_t x = 0; x < screen->side; x++) {
            const zoe_color color = screen->colors[y * screen->side + x];
            const zoe_rect cell = pixel_rect(square, screen->side, (zoe_area){x, y, x + 1, y + 1});
            if (color)
                zoe_draw_box(&stage->canvas,
                             zoe_rect_inset(cell, coarse ? 0.6f : 0, coarse ? 0.6f : 0), 0, color);
            if (coarse)
                zoe_draw_disc(&stage->canvas, zoe_rect_point(cell, 0.5f, 0.5f), 1.3f,
                              color ? ZOE_BACKDROP : ZOE_DARK_TILE);
        }
    return square;
}

static void outline(const zoe_stage *stage, zoe_rect square, int32_t side,
                    const zoe_grid_corner t[3], const zoe_color colors[3], float thickness)
{
    const zoe_canvas canvas = zoe_canvas_within(&stage->canvas, square);
    zoe_vec2 at[3];
    for (int i = 0; i < 3; i++)
        at[i] = zoe_rect_point(square, ((float)t[i].x / SUB + 0.5f) / (float)side,
                               ((float)t[i].y / SUB + 0.5f) / (float)side);
    for (int i = 0; i < 3; i++)
        zoe_draw_line(&canvas, at[i], at[(i + 1) % 3], thickness, colors ? colors[i] : ZOE_WHITE);
}

/* ---- The steps ---- */

static zoe_grid_corner tip_of(const lesson *self, int32_t snap)
{
    return (zoe_grid_corner){
        snap * (int32_t)(self->tip->value * (COARSE - 1) * SUB / (float)snap + 0.5f),
        snap * (int32_t)((1 - self->tip->y) * (COARSE - 1) * SUB / (float)snap + 0.5f)};
}

static void draw_methods(zoe_stage *stage, lesson *self)
{
    static const zoe_color edge_colors[] = {ZOE_CORAL, ZOE_MINT, ZOE_VIOLET};
    stage->caption =
        "Both fill the pixels whose centres are inside. Walking the edges visits only "
        "those. Edge functions test the whole box, but each test stands alone, so many "
        "can run at once.";
    zoe_grid_corner t[3] = {{10, 170}, {231, 219}, tip_of(self, 1)};
    if (zoe_edge_function(t[0], t[1], t[2].x, t[2].y) < 0) {
        t[2] = t[1];
        t[1] = tip_of(self, 1);
    }
    zoe_pixel_grid *screen = &self->grid;
    zoe_grid_clear(screen, COARSE);
    const zoe_area box = zoe_grid_box(screen, t);
    const int32_t width = box.right - box.left, count = width * (box.bottom - box.top);
    const int32_t last = (int32_t)(self->progress->value * (float)(count - 1));
    screen->budget = (uint32_t)last + 1;
    const zoe_area span = zoe_grid_fill_by_scanlines(screen, t, ZOE_AMBER);
    zoe_readout readouts[] = {
        count_readout(stage, "Pixels visited", screen->visited),
        count_readout(stage, "Pixels filled", screen->written),
        {ZOE_READOUT_TEXT, "This row runs",
         zoe_stage_format(stage, "from %d to %d", span.left, span.right - 1)}};
    zoe_rect square = show_grid(stage, screen, 0,
                                (zoe_panel){.heading = "Walking scanlines",
                                            .color = ZOE_AMBER,
                                            .readout_count = 3,
                                            .readouts = readouts});
    outline(stage, square, COARSE, t, NULL, 1.5f);
    zoe_draw_outline(&stage->canvas, pixel_rect(square, COARSE, span), 0, 2, ZOE_WHITE);

    zoe_grid_clear(screen, COARSE);
    screen->budget = (uint32_t)last + 1;
    for (int32_t i = 0; i <= last; i++)
        screen->colors[(box.top + i / width) * COARSE + box.left + i % width] = ZOE_GROOVE;
    zoe_grid_fill_by_edge_functions(screen, t, ZOE_AZURE);
    const int32_t x = box.left + last % width, y = box.top + last / width;
    zoe_figure edges[3];
    for (int i = 0; i < 3; i++)
        edges[i] = zoe_number_figure(
            (float)zoe_edge_function(t[i], t[(i + 1) % 3], x * SUB, y * SUB) / (SUB * SUB), 0);
    readouts[0] = count_readout(stage, "Pixels visited", screen->visited);
    readouts[1] = count_readout(stage, "Pixels filled", screen->written);
    readouts[2] = (zoe_readout){
        ZOE_READOUT_TEXT, "Inside if none is negative",
        zoe_stage_format(stage, "%s,  %s,  %s", edges[0].text, edges[1].text, edges[2].text)};
    square = show_grid(stage, screen, 1,
                       (zoe_panel){.heading = "Edge functions",
                                   .color = ZOE_AZURE,
                                   .readout_count = 3,
                                   .readouts = readouts});
    outline(stage, square, COARSE, t, edge_colors, 2);
    zoe_draw_outline(&stage->canvas, pixel_rect(square, COARSE, (zoe_area){x, y, x + 1, y + 1}), 0,
                     2, ZOE_WHITE);
}

static void draw_fill_rule(zoe_stage *stage, lesson *self)
{
    static const zoe_color colors[] = {ZOE_AMBER, ZOE_AZURE, ZOE_MINT, ZOE_VIOLET};
    static const char *const captions[] = {
        [ZOE_OWNS_TOP_LEFT] =
            "A centre that lies exactly on an edge goes to the triangle for which that is "
            "a top or a left edge. So every pixel is drawn exactly once.",
        [ZOE_OWNS_ALL_EDGES] =
            "If every triangle takes the centres on its edges, neighbours draw them twice. "
            "On glass or smoke, those pixels show as seams.",
        [ZOE_OWNS_NO_EDGES] =
            "If no triangle takes the centres on its edges, nobody draws them. The "
            "background shows through the cracks."};
    zoe_pixel_grid *screen = &self->grid;
    zoe_grid_clear(screen, COARSE);
    screen->rule = zoe_chosen(self->rule);
    stage->caption = captions[screen->rule];
    const int32_t low = SUB, high = (COARSE - 2) * SUB;
    const zoe_grid_corner rim[] = {{low, low}, {high, low}, {high, high}, {low, high}},
                          tip = tip_of(self, SUB);
    const zoe_grid_corner hub = {ZOE_MIN(ZOE_MAX(tip.x, low + SUB), high - SUB),
                                 ZOE_MIN(ZOE_MAX(tip.y, low + SUB), high - SUB)};
    for (int i = 0; i < 4; i++)
        zoe_grid_fill_by_edge_functions(screen, (zoe_grid_corner[]){rim[i], rim[(i + 1) % 4], hub},
                                        colors[i]);
    for (uint32_t half = 0; half < 2; half++) {
        uint32_t faults[2] = {0};
        for (int32_t at = 0; at < COARSE * COARSE; at++) {
            const int32_t x = at % COARSE * SUB, y = at / COARSE * SUB;
            const bool within = x > low && x < high && y > low && y < high;
            faults[0] += within && screen->writes[at] == 0;
            faults[1] += screen->writes[at] > 1;
            if (half && screen->writes[at])
                screen->colors[at] = screen->writes[at] > 1 ? ZOE_BAD : ZOE_DARK_TILE;
        }
        const zoe_readout readout =
            count_readout(stage, half ? "Drawn more than once" : "Missed", faults[half]);
        const zoe_rect square =
            show_grid(stage, screen, half,
                      (zoe_panel){.heading = half ? "Times drawn" : "Four triangles",
                                  .color = faults[half] ? ZOE_BAD : ZOE_GOOD,
                                  .readout_count = 1,
                                  .readouts = &readout});
        for (int i = 0; i < 4; i++)
            outline(stage, square, COARSE, (zoe_grid_corner[]){rim[i], rim[(i + 1) % 4], hub}, NULL,
                    1);
    }
}

/* A point in front of the eye, which looks along +Z, on the fine grid. */
static zoe_grid_corner project(zoe_vec3 point, float focal_length)
{
    const float middle = (FINE - 1) * SUB / 2.0f, scale = focal_length * FINE * SUB / point.z;
    return (zoe_grid_corner){(int32_t)zoe_clamp(middle + scale * point.x, -1e6f, 1e6f),
                             (int32_t)zoe_clamp(middle - scale * point.y, -1e6f, 1e6f),
                             1 / point.z};
}

/* Triangle `index` of a tilted square that is cut into cuts by cuts smaller ones. */
static void floor_triangle(const lesson *self, int32_t cuts, int32_t index, zoe_grid_corner t[3])
{
    const float tilt = self->tilt->value * ZOE_DEGREE;
    for (int32_t i = 0; i < 3; i++) {
        const int32_t column = index / 2 % cuts + (i == 1 || (i == 2 && index % 2));
        const int32_t row = index / 2 / cuts + (i == 1 || (i == 2 && index % 2 == 0));
        const float u = (float)column / (float)cuts, v = (float)row / (float)cuts;
        const float along = 3.6f * (v - 0.5f);
        t[i] = project((zoe_vec3){2 * u - 1, along * zoe_cos(tilt), 2.9f + along * zoe_sin(tilt)},
                       0.62f);
        t[i].u = u;
        t[i].v = v;
    }
}

static void draw_perspective(zoe_stage *stage, lesson *self)
{
    const int32_t cuts = (int32_t)self->cuts->value;
    stage->caption =
        cuts > 1 ? "The PlayStation could not divide for each pixel. Its games cut near "
                   "surfaces into more triangles, which makes each one's error smaller."
                 : "Even steps across the screen are not even steps across a tilted "
                   "surface. To be right, interpolate u / z and 1 / z, and divide for each pixel.";
    zoe_pixel_grid *screen = &self->grid;
    for (uint32_t half = 0; half < 2; half++) {
        zoe_grid_corner t[3];
        zoe_grid_clear(screen, FINE);
        screen->affine = half == 0;
        for (int32_t i = 0; i < 2 * cuts * cuts; i++) {
            floor_triangle(self, cuts, i, t);
            zoe_grid_fill_by_edge_functions(screen, t, 0);
        }
        const zoe_rect square =
            show_grid(stage, screen, half,
                      (zoe_panel){.heading = half ? "Perspective-correct" : "Affine",
                                  .color = half ? ZOE_GOOD : ZOE_BAD});
        for (int32_t i = 0; i < 2 * cuts * cuts; i++) {
            floor_triangle(self, cuts, i, t);
            outline(stage, square, FINE, t, (zoe_color[]){ZOE_SKY, ZOE_SKY, ZOE_SKY}, 1);
        }
    }
}

static void draw_order(zoe_stage *stage, lesson *self)
{
    static const zoe_color colors[] = {ZOE_AMBER, ZOE_AZURE, ZOE_CORAL};
    stage->caption =
        "Each of these triangles lies over the next, so no order of painting is right. "
        "A depth buffer decides for each pixel, and the order no longer matters.";
    zoe_grid_corner t[3][3];
    for (int i = 0; i < 3; i++) {
        const zoe_quat turn = zoe_quat_from_axis((zoe_vec3){0, 0, 1}, 2 * ZOE_PI * (float)i / 3);
        const zoe_vec3 points[] = {
            {-1.1f, -0.1f, 4.4f}, {-0.9f, -0.85f, 4.4f}, {1.1f, -0.3f, 3.6f}};
        for (int c = 0; c < 3; c++)
            t[i][c] = project(zoe_quat_rotate(turn, points[c]), 1.55f);
    }
    zoe_pixel_grid *screen = &self->grid;
    zoe_grid_clear(screen, FINE);
    for (int i = 0; i < 3; i++)
        zoe_grid_fill_by_edge_functions(screen, t[i], ZOE_WHITE);
    const uint32_t budget = (uint32_t)(self->progress->value * (float)screen->visited);
    for (uint32_t half = 0; half < 2; half++) {
        zoe_grid_clear(screen, FINE);
        screen->budget = budget;
        screen->depth_test = half;
        for (int i = 0; i < 3; i++)
            zoe_grid_fill_by_edge_functions(screen, t[i], colors[i]);
        show_grid(stage, screen, half,
                  (zoe_panel){.heading = half ? "A depth buffer" : "The painter's algorithm",
                              .color = half ? ZOE_GOOD : ZOE_BAD});
    }
}

typedef struct face {
    zoe_grid_corner corners[3];
    zoe_color color;
    float depth;
    uint32_t next; /* in its slot of the ordering table */
} face;

/* The character's triangles in the space of the stage's orbit. NULL when out of memory. */
static face *character_faces(zoe_stage *stage, lesson *self, uint32_t *count)
{
    const zoe_model *model = self->actor.model;
    const zoe_quat turn =
        zoe_quat_mul(zoe_quat_from_axis((zoe_vec3){1, 0, 0}, stage->orbit.pitch_radians),
                     zoe_quat_from_axis((zoe_vec3){0, 1, 0}, -stage->orbit.yaw_radians));
    zoe_actor_pose_clip(&self->actor, self->clip, zoe_stage_clip_seconds(stage, model, self->clip),
                        stage->settings.simd);
    const zoe_vec3 *vertices = zoe_posed_vertices(stage, &self->actor);
    face *faces = ZOE_TAKE(&stage->frame, face, zoe_model_triangle_count(model));
    for (uint32_t part = 0; vertices && faces && part < model->part_count; part++) {
        const zoe_mesh *mesh = &model->meshes[model->parts[part].mesh];
        for (uint32_t i = 0; i < mesh->triangle_count; i++) {
            zoe_vec3 p[3];
            face *made = &faces[*count];
            for (uint32_t c = 0; c < 3; c++) {
                p[c] = zoe_vec3_sub(vertices[zoe_index_at(mesh->indices, 3 * i + c)],
                                    zoe_box_centre(self->box));
                p[c] = zoe_vec3_scale(zoe_quat_rotate(turn, p[c]), 1 / zoe_box_diagonal(self->box));
                made->corners[c] = project((zoe_vec3){p[c].x, p[c].y, 3 - p[c].z}, 3.6f);
            }
            const zoe_vec3 normal = zoe_vec3_normalize(
                zoe_vec3_cross(zoe_vec3_sub(p[1], p[0]), zoe_vec3_sub(p[2], p[0])));
            made->color = zoe_lit(ZOE_INK, normal);
            made->depth = 0.5f - (p[0].z + p[1].z + p[2].z) / 3;
            const bool faces_us = zoe_edge_function(made->corners[0], made->corners[1],
                                                    made->corners[2].x, made->corners[2].y) < 0;
            *count += faces_us || !zoe_is_on(self->culling);
        }
        vertices += mesh->vertex_count;
    }
    return vertices ? faces : NULL;
}

static void draw_overdraw(zoe_stage *stage, lesson *self)
{
    enum { SLOTS = 256 };
    const bool near_first = zoe_is_on(self->near_first);
    stage->caption = near_first
                         ? "Draw the nearest triangles first, and the depth test rejects nearly "
                           "every hidden pixel before it is coloured. The picture is the same."
                     : zoe_is_on(self->culling)
                         ? "Triangles that face away are hidden on a closed shape, so they are "
                           "skipped. That saves about half of the writes."
                         : "Drawn from far to near, most pixels are coloured and then coloured "
                           "again. That wasted work is called overdraw.";
    /* An ordering table, as on the PlayStation: a list of triangles for each range of depth. */
    uint32_t count = 0, firsts[SLOTS];
    face *faces = character_faces(stage, self, &count);
    for (uint32_t slot = 0; slot < SLOTS; slot++)
        firsts[slot] = ZOE_NONE;
    for (uint32_t i = 0; faces && i < count; i++) {
        uint32_t *first = &firsts[(uint32_t)zoe_clamp(faces[i].depth * SLOTS, 0, SLOTS - 1)];
        faces[i].next = *first;
        *first = i;
    }
    zoe_pixel_grid *screen = &self->grid;
    zoe_grid_clear(screen, FINE);
    screen->depth_test = true;
    for (uint32_t slot = 0; faces && slot < SLOTS; slot++)
        for (uint32_t i = firsts[near_first ? slot : SLOTS - 1 - slot]; i != ZOE_NONE;
             i = faces[i].next)
            zoe_grid_fill_by_edge_functions(screen, faces[i].corners, faces[i].color);
    zoe_readout readout = count_readout(stage, "Triangles drawn", count);
    show_grid(stage, screen, 0,
              (zoe_panel){.heading = "The picture", .readout_count = 1, .readouts = &readout});
    uint32_t covered = 0;
    for (int32_t at = 0; at < FINE * FINE; at++)
        if (screen->writes[at]) {
            covered++;
            screen->colors[at] = zoe_heat_color((float)(screen->writes[at] - 1) / 4);
        }
    readout = (zoe_readout){
        ZOE_READOUT_TEXT, "Writes for each pixel",
        zoe_stage_format(stage, "%.2f", (double)screen->written / ZOE_MAX(covered, 1u))};
    show_grid(stage, screen, 1,
              (zoe_panel){.heading = "Overdraw",
                          .note = "blue is 1, red is 5",
                          .color = ZOE_AMBER,
                          .readout_count = 1,
                          .readouts = &readout});
}

static bool draw(zoe_stage *stage, void *state, zoe_error *error)
{
    static void (*const steps[])(zoe_stage *, lesson *) = {
        draw_methods, draw_fill_rule, draw_perspective, draw_order, draw_overdraw};
    lesson *self = state;
    const uint32_t step = zoe_chosen(self->step);
    self->progress->disabled = step != METHODS && step != ORDER;
    self->tip->disabled = step > FILL_RULE;
    self->rule->disabled = step != FILL_RULE;
    self->tilt->disabled = self->cuts->disabled = step != PERSPECTIVE;
    self->near_first->disabled = self->culling->disabled = step != OVERDRAW;
    steps[step](stage, self);
    return !stage->frame.failed || zoe_fail_memory(error);
}

static bool create(zoe_stage *stage, void *state, zoe_error *error)
{
    lesson *self = state;
    stage->loop_seconds = 32;
    stage->caption = "";
    stage->orbit = (zoe_orbit){55 * ZOE_DEGREE, 8 * ZOE_DEGREE, 1};
    stage->sway_radians = 0;
    if (zoe_model_triangle_count(stage->model) == 0)
        return zoe_lesson_refuse(stage, "a 3D mesh", error);
    self->step = zoe_stage_control(
        stage, &(zoe_control){
                   ZOE_CHOICE, "Step", .key = 's',
                   ZOE_CHOICES("Two methods", "The fill rule", "Perspective", "Order", "Overdraw"),
                   ZOE_SCRIPT({0, METHODS}, {8, FILL_RULE}, {14, PERSPECTIVE}, {21, ORDER},
                              {26, OVERDRAW}),
                   ZOE_STEPS(3.6f, 13, 17, 25, 27)});
    self->progress = zoe_stage_control(
        stage,
        &(zoe_control){ZOE_SLIDER, "Progress", .unit = "%", .key = 't',
                       ZOE_SCRIPT({0, 0}, {7, 1}, {20.9f, 1}, {21, 0}, {24, 1}, {31.9f, 1})});
    self->rule = zoe_stage_control(
        stage, &(zoe_control){ZOE_CHOICE, "A triangle owns", .key = 'e',
                              ZOE_CHOICES("Top and left edges", "All its edges", "No edges"),
                              ZOE_SCRIPT({0, ZOE_OWNS_TOP_LEFT}, {8, ZOE_OWNS_ALL_EDGES},
                                         {10, ZOE_OWNS_NO_EDGES}, {12, ZOE_OWNS_TOP_LEFT})});
    self->tilt = zoe_stage_control(
        stage, &(zoe_control){ZOE_SLIDER, "Tilt", .high = 75, .step = 1, .unit = "°", .key = 'a',
                              ZOE_SCRIPT({0, 0}, {14, 0}, {16.5f, 55}, {31.9f, 55})});
    self->cuts = zoe_stage_control(
        stage, &(zoe_control){ZOE_SLIDER, "Pieces each way", .low = 1, .high = 6, .step = 1,
                              .key = 'n', ZOE_SCRIPT({18, 1}, {20.5f, 4}, {21, 4}, {21.1f, 1})});
    self->culling =
        zoe_stage_control(stage, &(zoe_control){ZOE_TOGGLE, "Skip back faces", .key = 'b',
                                                ZOE_SCRIPT({0, 0}, {28, 1})});
    self->near_first = zoe_stage_control(
        stage, &(zoe_control){ZOE_TOGGLE, "Near to far", .key = 'o', ZOE_SCRIPT({0, 0}, {30, 1})});
    self->tip =
        zoe_stage_control(stage, &(zoe_control){ZOE_PAD, "Corner",
                                                ZOE_SCRIPT({0, 0.62f, 0.96f}, {7.9f, 0.62f, 0.96f},
                                                           {8, 0.47f, 0.53f}, {31, 0.47f, 0.53f})});
    self->clip = zoe_lesson_clip(stage, "walk");
    self->box = zoe_stage_bounds(stage, stage->model, self->clip);
    return zoe_actor_create(&self->actor, stage->model, &stage->arena) || zoe_fail_memory(error);
}

const zoe_show_kind zoe_raster_lesson = {"raster",
                                         "Drawing a triangle",
                                         "Coverage, perspective and depth",
                                         sizeof(lesson),
                                         create,
                                         draw,
                                         NULL,
                                         zoe_subject_rendering,
                                         6};
