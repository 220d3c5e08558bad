/* A body of ellipsoids, as in Ecstatica (1994).
 * An ellipsoid is a ball under a matrix, so it costs twelve numbers and a colour, and looks round
 * from any distance. Each hangs from a joint, and the model keeps the source's skeleton and clips.
 * Artists placed them by hand. Here they are fitted to the mesh by clustering. */
#include "demos/lessons/beyond/beyond.h"

enum { RINGS = 8, SECTORS = 12, MOST = 256, FEATURES = 6 };

#define COLOR_WEIGHT 0.16f /* how far apart, in units, two wholly different colours count */

typedef struct ellipsoid {
    zoe_affine node_from_ball;
    uint32_t node, color;
} ellipsoid;

typedef struct figure {
    zoe_model *ball;
    uint32_t count;
    ellipsoid ellipsoids[MOST];
} figure;

static void build(void *user, zoe_context *context, const zoe_pose_info *pose)
{
    const figure *self = user;
    const zoe_affine shrink = zoe_affine_placed((zoe_vec3){0}, 0, 1 - 0.55f * zoe_spread_of(pose));
    for (uint32_t i = 0; i < self->count; i++) {
        const ellipsoid *shape = &self->ellipsoids[i];
        const zoe_affine model_from_node =
            zoe_affine_from_columns(&pose->model_from_node[16 * shape->node]);
        float matrix[16];
        zoe_affine_to_columns(
            zoe_affine_mul(model_from_node, zoe_affine_mul(shape->node_from_ball, shrink)), matrix);
        zoe_emit(context, ZOE_DESC(zoe_piece_desc, .model = self->ball, .matrix = matrix,
                                   .tint = shape->color));
    }
}

static zoe_status load_ball(zoe_context *context, zoe_model **ball)
{
    float points[(RINGS + 1) * SECTORS][3];
    uint32_t indices[RINGS * SECTORS][6];
    for (uint32_t ring = 0; ring <= RINGS; ring++)
        for (uint32_t sector = 0; sector < SECTORS; sector++) {
            const float down = ZOE_PI * (float)ring / RINGS,
                        round = 2 * ZOE_PI * (float)sector / SECTORS;
            const uint32_t a = ring * SECTORS + sector, b = ring * SECTORS + (sector + 1) % SECTORS;
            const uint32_t quad[] = {a, a + SECTORS, b, b, a + SECTORS, b + SECTORS};
            points[a][0] = zoe_sin(down) * zoe_sin(round);
            points[a][1] = zoe_cos(down);
            points[a][2] = zoe_sin(down) * zoe_cos(round);
            for (int i = 0; ring < RINGS && i < 6; i++)
                indices[a][i] = quad[i];
        }
    return zoe_model_load_mesh(
        context,
        ZOE_DESC(zoe_mesh_desc, .vertex_count = ZOE_COUNT(points),
                 .triangle_count = 2 * ZOE_COUNT(indices), .positions = (const float *)points,
                 .normals = (const float *)points, .indices = (const uint32_t *)indices),
        ball);
}

/* ---- Fitting ---- */

/* A surfel as a point in six dimensions: its place and its colour. */
typedef struct point {
    float features[FEATURES];
} point;

typedef struct cluster {
    point *points;
    uint32_t count, node;
    point mean;
    int widest;  /* the feature that varies most */
    float error; /* the sum of its squared differences from the mean */
} cluster;

static float covariance(const cluster *group, int a, int b)
{
    float sum = 0;
    for (uint32_t i = 0; i < group->count; i++)
        sum += (group->points[i].features[a] - group->mean.features[a]) *
               (group->points[i].features[b] - group->mean.features[b]);
    return sum / (float)group->count;
}

static cluster cluster_of(point *points, uint32_t count, uint32_t node)
{
    cluster group = {points, count, node};
    for (int f = 0; f < FEATURES; f++) {
        for (uint32_t i = 0; i < count; i++)
            group.mean.features[f] += points[i].features[f] / (float)count;
        /* A round patch of one colour needs no splitting, so places count for less than colours. */
        const float error = covariance(&group, f, f) * (float)count * (f < 3 ? 0.1f : 1);
        if (error > group.error) {
            group.error = error;
            group.widest = f;
        }
    }
    return group;
}

/* Cuts the worst cluster in two at its mean. Returns false if it cannot be cut. */
static bool split_worst(cluster *groups, uint32_t *count)
{
    cluster *worst = groups;
    for (uint32_t i = 1; i < *count; i++)
        worst = groups[i].error > worst->error ? &groups[i] : worst;
    uint32_t below = 0;
    for (uint32_t i = 0; i < worst->count; i++)
        if (worst->points[i].features[worst->widest] < worst->mean.features[worst->widest]) {
            const point moved = worst->points[i];
            worst->points[i] = worst->points[below];
            worst->points[below++] = moved;
        }
    if (below == 0 || below == worst->count)
        return false;
    groups[(*count)++] = cluster_of(worst->points + below, worst->count - below, worst->node);
    *worst = cluster_of(worst->points, below, worst->node);
    return true;
}

/* Points spread over a unit ball's surface have a covariance of I / 3. Under a matrix M it becomes
 * M * transpose(M) / 3. The Cholesky factor finds such an M for the cluster's own covariance. */
static ellipsoid fit(const zoe_survey *survey, const cluster *group)
{
    const float least = 3e-5f; /* keeps a flat patch from having no thickness */
    const float *mean = group->mean.features;
    zoe_affine m = {.origin = {mean[0], mean[1], mean[2]}};
    m.x.x = sqrtf(3 * covariance(group, 0, 0) + least);
    m.x.y = 3 * covariance(group, 0, 1) / m.x.x;
    m.x.z = 3 * covariance(group, 0, 2) / m.x.x;
    m.y.y = sqrtf(zoe_max(3 * covariance(group, 1, 1) - m.x.y * m.x.y, 0) + least);
    m.y.z = (3 * covariance(group, 1, 2) - m.x.y * m.x.z) / m.y.y;
    m.z.z = sqrtf(zoe_max(3 * covariance(group, 2, 2) - m.x.z * m.x.z - m.y.z * m.y.z, 0) + least);
    uint32_t color = 255;
    for (int c = 0; c < 3; c++)
        color |= (uint32_t)zoe_clamp(255 * mean[3 + c] / COLOR_WEIGHT, 0, 255) << (24 - 8 * c);
    return (ellipsoid){zoe_affine_mul(zoe_affine_inverse(survey->world_from_node[group->node]), m),
                       group->node, color};
}

zoe_status zoe_ellipsoids_bake(const zoe_survey *survey, uint32_t detail, zoe_beyond_model *made)
{
    figure *self = ZOE_NEW(survey->arena, figure, 1);
    const zoe_arena_mark mark = zoe_arena_save(survey->arena);
    point *points = ZOE_TAKE(survey->arena, point, survey->surfel_count);
    if (!self || !points)
        return ZOE_ERROR_MEMORY;
    cluster groups[MOST] = {0};
    for (uint32_t node = 0; node < survey->node_count && self->count < MOST; node++) {
        uint32_t count = 0;
        for (uint32_t i = 0; i < survey->surfel_count; i++) {
            const zoe_vec3 p = survey->surfels[i].position;
            const zoe_vec3 c = zoe_vec3_scale(survey->surfels[i].color, COLOR_WEIGHT);
            if (survey->surfels[i].node == node)
                points[count++] = (point){{p.x, p.y, p.z, c.x, c.y, c.z}};
        }
        if (count)
            groups[self->count++] = cluster_of(points, count, node);
        points += count;
    }
    const uint32_t wanted = ZOE_MIN(self->count + 4 * detail * detail * detail, (uint32_t)MOST);
    while (self->count && self->count < wanted && split_worst(groups, &self->count))
        continue;
    for (uint32_t i = 0; i < self->count; i++)
        self->ellipsoids[i] = fit(survey, &groups[i]);
    zoe_arena_rewind(survey->arena, mark);
    made->piece_count = self->count;
    const zoe_status status = load_ball(survey->context, &self->ball);
    return status ? status
                  : zoe_model_load_custom(survey->context,
                                          ZOE_DESC(zoe_custom_desc, .build = build, .user = self,
                                                   .rig = survey->model,
                                                   .bytes = self->count * sizeof(ellipsoid)),
                                          &made->model);
}
