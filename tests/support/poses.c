#include "tests/support/poses.h"

#include "formats/io/file.h"
#include "technique/backend.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

point_cloud posed_points(const zoe_model *model, uint32_t clip, float seconds, zoe_simd simd,
                         zoe_arena *arena)
{
    const zoe_backend *backend = zoe_backend_for(model->technique);
    const zoe_mix mix = {.layer_count = 1, .layers = &(zoe_layer){clip, seconds, 1}};
    point_cloud cloud = {0, ZOE_NEW(arena, zoe_vec3, zoe_model_vertex_count(model)), ZOE_BOX_EMPTY};
    void *state = zoe_arena_take(arena, 1, backend->state_size(model));
    zoe_geometry geometry;
    if (!cloud.points || !state)
        return (point_cloud){0};
    backend->pose(model, &mix, simd, state);
    if (!backend->emit(model, state, &(zoe_view){simd}, arena, &geometry))
        return (point_cloud){0};
    for (uint32_t b = 0; b < geometry.batch_count; b++) {
        const zoe_batch *batch = &geometry.batches[b];
        const uint32_t count = batch->triangles.vertex_count;
        for (uint32_t v = 0; v < count; v++) {
            const zoe_vec3 local = zoe_planes_at(batch->triangles.positions, count, v);
            cloud.points[cloud.count] = zoe_affine_point(batch->model_from_mesh, local);
            cloud.box = zoe_box_include(cloud.box, cloud.points[cloud.count++]);
        }
    }
    return cloud;
}

static float share(const point_cloud *cloud, float distance)
{
    return distance == 0 ? 0 : distance / zoe_box_diagonal(cloud->box);
}

static float point_miss(const point_cloud *cloud, zoe_vec3 point)
{
    float least = INFINITY;
    for (uint32_t i = 0; i < cloud->count; i++) {
        const zoe_vec3 gap = zoe_vec3_sub(cloud->points[i], point);
        least = zoe_min(zoe_vec3_dot(gap, gap), least);
    }
    return share(cloud, sqrtf(least));
}

static float box_miss(const point_cloud *cloud, zoe_box box)
{
    return share(cloud, zoe_max(zoe_vec3_distance(cloud->box.min, box.min),
                                zoe_vec3_distance(cloud->box.max, box.max)));
}

/* ---- Against a reference ---- */

typedef struct table_check {
    const zoe_model *model;
    zoe_simd simd;
    zoe_arena arena; /* holds one pose, which serves a run of rows */
    point_cloud cloud;
    float clip, seconds;
    pose_tally *tally;
} table_check;

static bool check_row(table_check *check, const float row[8], bool is_box, zoe_error *error)
{
    if (row[0] >= (float)check->model->clip_count)
        return zoe_fail(error, ZOE_BAD_INPUT, "the model has no clip %g", row[0]);
    if (!check->cloud.points || row[0] != check->clip || row[1] != check->seconds) {
        zoe_arena_reset(&check->arena);
        check->clip = row[0];
        check->seconds = row[1];
        check->cloud = posed_points(check->model, row[0] < 0 ? ZOE_REST : (uint32_t)row[0], row[1],
                                    check->simd, &check->arena);
    }
    const zoe_vec3 point = {row[2], row[3], row[4]};
    const float miss = is_box ? box_miss(&check->cloud, (zoe_box){point, {row[5], row[6], row[7]}})
                              : point_miss(&check->cloud, point);
    check->tally->rows++;
    check->tally->worst = zoe_max(check->tally->worst, miss);
    return miss <= POSE_TOLERANCE ||
           zoe_fail(error, ZOE_BAD_INPUT, "clip %g at %g s on %s misses a %s by %.2g", row[0],
                    row[1], zoe_simd_name(check->simd), is_box ? "box" : "point", miss);
}

static bool check_table(table_check *check, const char *text, bool is_box, zoe_error *error)
{
    const uint32_t before = check->tally->rows;
    for (const char *line = strchr(text, '\n'); line && line[1]; line = strchr(line, '\n')) {
        float row[8] = {0};
        for (int i = 0; i < (is_box ? 8 : 5); i++) {
            char *end;
            row[i] = strtof(line, &end);
            if (end == line)
                return zoe_fail(error, ZOE_BAD_INPUT, "the reference has a short row");
            line = end;
        }
        if (!check_row(check, row, is_box, error))
            return false;
    }
    return check->tally->rows > before || zoe_fail(error, ZOE_BAD_INPUT, "the reference is empty");
}

bool matches_reference(const zoe_model *model, const char *stem, pose_tally *tally,
                       zoe_error *error)
{
    zoe_arena files = zoe_arena_create(&zoe_heap);
    table_check check = {.model = model, .arena = zoe_arena_create(&zoe_heap), .tally = tally};
    const char *poses_path = zoe_format(&files, "%s.poses.tsv", stem);
    const char *boxes_path = zoe_format(&files, "%s.bounds.tsv", stem);
    zoe_bytes poses, boxes = {0};
    bool ok = poses_path && boxes_path && zoe_file_read(poses_path, &files, &poses, error) &&
              (access(boxes_path, F_OK) != 0 || zoe_file_read(boxes_path, &files, &boxes, error));
    for (check.simd = 0; ok && check.simd < ZOE_SIMD_COUNT; check.simd++) {
        check.cloud.points = NULL;
        ok = !zoe_simd_available(check.simd) ||
             (check_table(&check, (const char *)poses.data, false, error) &&
              (!boxes.data || check_table(&check, (const char *)boxes.data, true, error)));
    }
    zoe_arena_destroy(&check.arena);
    zoe_arena_destroy(&files);
    return ok;
}

/* ---- Against another model ---- */

static bool covers(const point_cloud *a, const point_cloud *b)
{
    enum { SAMPLES = 24 };
    for (uint32_t i = 0; i < b->count; i += b->count / SAMPLES + 1)
        if (!(point_miss(a, b->points[i]) <= POSE_TOLERANCE))
            return false;
    return a->count && box_miss(a, b->box) <= POSE_TOLERANCE;
}

static bool pose_alike(const zoe_model *a, const zoe_model *b, uint32_t clip, float seconds,
                       zoe_error *error)
{
    zoe_arena arena = zoe_arena_create(&zoe_heap);
    const point_cloud first = posed_points(a, clip, seconds, zoe_simd_best(), &arena);
    const point_cloud second = posed_points(b, clip, seconds, zoe_simd_best(), &arena);
    const bool alike = covers(&first, &second) && covers(&second, &first);
    zoe_arena_destroy(&arena);
    return alike || zoe_fail(error, ZOE_BAD_INPUT, "clip %d differs at %g s", (int)clip, seconds);
}

bool poses_alike(const zoe_model *a, const zoe_model *b, zoe_error *error)
{
    static const float shares[] = {0, 0.137f, 0.419f, 0.771f, 1};
    if (a->clip_count != b->clip_count ||
        zoe_model_triangle_count(a) != zoe_model_triangle_count(b))
        return zoe_fail(error, ZOE_BAD_INPUT, "the counts of clips or triangles differ");
    for (uint32_t c = 0; c < a->clip_count; c++) {
        const float seconds = a->clips[c].duration_seconds;
        if (strcmp(a->clips[c].name, b->clips[c].name) != 0 ||
            fabsf(seconds - b->clips[c].duration_seconds) > 1e-5f)
            return zoe_fail(error, ZOE_BAD_INPUT, "clip %u has another name or length", c);
        for (size_t i = 0; i < ZOE_COUNT(shares); i++)
            if (!pose_alike(a, b, c, shares[i] * seconds, error))
                return false;
    }
    return pose_alike(a, b, ZOE_REST, 0, error);
}
