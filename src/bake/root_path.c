/* The path follows the hips. A model without them is followed by the centroid of its vertices, and
 * by the turn about Y that best fits them to the rest pose (orthogonal Procrustes in the plane). */
#include "bake/root_path.h"

#include "scene/actor.h"

#define SAMPLE_RATE 30.0f
#define MOST_SAMPLES 20000u
#define MOST_WORK 4e7f  /* vertices or nodes posed for one clip */
#define BODY_SHARE 0.75 /* of the surface, that hangs from the hips */

/* Distances are shares of the diagonal of the rest pose. */
#define LEAST_NET_TRAVEL 0.05f /* from the first pose to the last */
#define LEAST_EXCURSION 0.25f  /* of a clip that comes back, or starts away from the rest pose */
#define MOST_SWAY 0.04f        /* that stays in the pose */
#define MOST_STEP 1.0f /* between two samples; more is a jump, which no smooth path can follow */
#define LEAST_TURN (45 * ZOE_DEGREE)
#define TRAVEL_SMOOTHING_SECONDS 0.4f
#define TURN_SMOOTHING_SECONDS 0.07f

/* ---- The hips ---- */

static void add_vertex_area(const zoe_model *model, const zoe_part *part, uint32_t vertex,
                            double area, double *areas)
{
    const zoe_skin_weights *skin = &model->meshes[part->mesh].skin;
    if (part->skin == ZOE_NONE) {
        areas[ZOE_MIN(part->node, model->node_count)] += area;
        return;
    }
    const uint32_t packet = vertex / ZOE_PACKET_VERTICES;
    for (uint32_t e = skin->starts[packet]; e < skin->starts[packet + 1]; e++)
        areas[model->skins[part->skin].nodes[skin->joints[e]]] +=
            area * zoe_skin_weight(skin, e, vertex) / ZOE_FULL_WEIGHT;
}

/* Returns the area that each node and its descendants move. One more entry holds the total. */
static double *subtree_areas(const zoe_model *model, zoe_arena *scratch)
{
    zoe_actor actor;
    double *areas = ZOE_NEW(scratch, double, model->node_count + 1);
    zoe_vec3 *at = ZOE_TAKE(scratch, zoe_vec3, zoe_model_vertex_count(model));
    if (!areas || !at || !zoe_actor_create(&actor, model, scratch) ||
        !zoe_actor_vertices(&actor, zoe_simd_best(), scratch, at, NULL))
        return NULL;
    for (const zoe_part *part = model->parts; part < model->parts + model->part_count; part++) {
        const zoe_mesh *mesh = &model->meshes[part->mesh];
        for (size_t corner = 0; corner < 3 * (size_t)mesh->triangle_count; corner += 3) {
            uint32_t v[3];
            for (uint32_t i = 0; i < 3; i++)
                v[i] = zoe_index_at(mesh->indices, corner + i);
            const float area = zoe_vec3_length(
                zoe_vec3_cross(zoe_vec3_sub(at[v[1]], at[v[0]]), zoe_vec3_sub(at[v[2]], at[v[0]])));
            for (uint32_t i = 0; i < 3; i++)
                add_vertex_area(model, part, v[i], area, areas);
        }
        at += mesh->vertex_count;
    }
    for (uint32_t n = model->node_count; n-- > 0;)
        areas[ZOE_MIN(model->nodes[n].parent, model->node_count)] += areas[n];
    return areas;
}

static bool is_animated(const zoe_model *model, uint32_t node)
{
    for (const zoe_clip *clip = model->clips; clip < model->clips + model->clip_count; clip++)
        for (const zoe_track *t = clip->tracks; t < clip->tracks + clip->track_count; t++)
            for (uint32_t c = 0; t->path != ZOE_PATH_WEIGHT && c < t->channel_count; c++)
                if (t->key_count > 1 && clip->targets[t->first_target + c] == node)
                    return true;
    return false;
}

uint32_t zoe_find_hips(const zoe_model *model, zoe_arena *scratch)
{
    if (!zoe_model_traits(model)->has_skeleton)
        return ZOE_NONE;
    const zoe_arena_mark mark = zoe_arena_save(scratch);
    const double *areas = subtree_areas(model, scratch);
    uint32_t hips = ZOE_NONE;
    for (uint32_t n = 0; areas && n < model->node_count; n++)
        if (areas[n] > BODY_SHARE * areas[model->node_count])
            hips = n;
    /* A character with a large head has most of its surface above the chest. So climb to any
     * moving ancestor that adds more of the body. */
    for (uint32_t n = hips; n != ZOE_NONE; n = model->nodes[n].parent)
        if (areas[n] > areas[hips] && is_animated(model, n))
            hips = n;
    zoe_arena_rewind(scratch, mark);
    return hips;
}

/* ---- Sampling ---- */

typedef struct tracker {
    zoe_actor actor;
    zoe_arena *scratch;
    uint32_t node;         /* that is followed, or ZOE_NONE to follow the vertices */
    uint32_t count;        /* of points */
    zoe_vec3 *rest, *now;  /* the points */
    zoe_vec3 pivot;        /* their centroid at rest */
    float diagonal, width; /* of the rest pose; the width is the points' moment about Y */
} tracker;

/* Fills the points about their centroid, and returns that. The points of a node are its axes. */
static zoe_vec3 read_points(const tracker *t, zoe_vec3 *points)
{
    if (t->node == ZOE_NONE) {
        zoe_actor_vertices(&t->actor, zoe_simd_best(), t->scratch, points, NULL);
        zoe_vec3 sum = {0};
        for (uint32_t i = 0; i < t->count; i++)
            sum = zoe_vec3_add(sum, zoe_vec3_sub(points[i], points[0]));
        const zoe_vec3 centroid = zoe_vec3_add_scaled(points[0], sum, 1 / (float)t->count);
        for (uint32_t i = 0; i < t->count; i++)
            points[i] = zoe_vec3_sub(points[i], centroid);
        return centroid;
    }
    const zoe_affine node = zoe_actor_locator(&t->actor, t->node);
    points[0] = zoe_vec3_normalize(node.x);
    points[1] = zoe_vec3_normalize(node.y);
    points[2] = zoe_vec3_normalize(node.z);
    return node.origin;
}

/* The direction of the result is the best yaw. It is short when no yaw fits well. */
static zoe_vec2 fit_heading(const zoe_vec3 *rest, const zoe_vec3 *now, uint32_t count)
{
    zoe_vec2 sum = {0};
    for (uint32_t i = 0; i < count; i++) {
        sum.x += rest[i].x * now[i].x + rest[i].z * now[i].z;
        sum.y += rest[i].z * now[i].x - rest[i].x * now[i].z;
    }
    return sum;
}

static bool create_tracker(tracker *t, const zoe_model *model, zoe_arena *scratch)
{
    *t = (tracker){.scratch = scratch, .node = zoe_find_hips(model, scratch)};
    const uint32_t vertex_count = zoe_model_vertex_count(model);
    if (t->node == ZOE_NONE)
        t->node = zoe_model_root_carrier(model);
    /* A skeleton without hips is a scene of separate things, which does not travel as one. */
    t->count = t->node != ZOE_NONE ? 3 : zoe_model_traits(model)->has_skeleton ? 0 : vertex_count;
    t->rest = ZOE_NEW(scratch, zoe_vec3, t->count);
    t->now = ZOE_NEW(scratch, zoe_vec3, t->count);
    if (!t->rest || !t->now || !zoe_actor_create(&t->actor, model, scratch))
        return false;
    t->diagonal = zoe_box_diagonal(zoe_actor_tight_bounds(&t->actor, zoe_simd_best(), scratch));
    if (t->count)
        t->pivot = read_points(t, t->rest);
    t->width = fit_heading(t->rest, t->rest, t->count).x;
    return true;
}

static void sample(tracker *t, uint32_t clip, zoe_root_path *path)
{
    float yaw = 0;
    for (uint32_t k = 0; k < path->count; k++) {
        zoe_actor_pose_clip(&t->actor, clip, zoe_root_path_time(path, k), zoe_simd_best());
        const zoe_vec3 at = read_points(t, t->now);
        const zoe_vec2 heading = fit_heading(t->rest, t->now, t->count);
        /* A body that is upside down faces no clear way, so it keeps its last yaw. */
        if (sqrtf(heading.x * heading.x + heading.y * heading.y) > 0.25f * t->width)
            yaw += zoe_least_turn(zoe_atan2(heading.y, heading.x) - yaw);
        path->keys[k] = (zoe_root){at.x - t->pivot.x, at.z - t->pivot.z, yaw};
    }
}

/* ---- From samples to a path ---- */

static float ground_distance(zoe_root a, zoe_root b)
{
    return zoe_vec3_length((zoe_vec3){a.x - b.x, 0, a.z - b.z});
}

static zoe_root lerp_roots(zoe_root from, zoe_root to, float t)
{
    return (zoe_root){zoe_lerp(from.x, to.x, t), zoe_lerp(from.z, to.z, t),
                      zoe_lerp(from.yaw_radians, to.yaw_radians, t)};
}

/* A tent filter. The path is extended by point reflection at each end, which keeps both ends where
 * they are and a steady speed steady. */
static zoe_root smoothed(const zoe_root_path *path, uint32_t key, float radius_seconds)
{
    const int32_t last = (int32_t)path->count - 1;
    const int32_t radius = (int32_t)((float)last * zoe_min(radius_seconds / path->seconds, 1));
    zoe_root mean = {0};
    float total = 0;
    for (int32_t offset = -radius; offset <= radius; offset++) {
        const int32_t at = (int32_t)key + offset, end = ZOE_MAX(0, ZOE_MIN(at, last));
        const float weight = (float)(radius + 1 - ZOE_MAX(offset, -offset));
        total += weight;
        mean = lerp_roots(mean, lerp_roots(path->keys[2 * end - at], path->keys[end], 2),
                          weight / total);
    }
    return mean;
}

static void find_travel(const tracker *t, const zoe_root_path *raw, zoe_root *keys)
{
    /* A centroid shifts with every limb, so it must go farther to count as travel. */
    const float diagonal = t->diagonal,
                least_net = t->node == ZOE_NONE ? LEAST_EXCURSION : LEAST_NET_TRAVEL;
    const zoe_root first = raw->keys[0], last = raw->keys[raw->count - 1];
    const float sway = MOST_SWAY * diagonal;
    float excursion = 0, off_line = 0, step = 0;
    for (uint32_t k = 0; k < raw->count; k++) {
        keys[k] = lerp_roots(first, last, (float)k / (float)(raw->count - 1));
        excursion = zoe_max(excursion, ground_distance(raw->keys[k], first));
        step = zoe_max(step, ground_distance(raw->keys[k], raw->keys[k - (k > 0)]));
        off_line = zoe_max(off_line, ground_distance(raw->keys[k], keys[k]));
    }
    const bool jumps = step > MOST_STEP * diagonal && 2 * step > excursion;
    const bool travels = !jumps && (ground_distance(first, last) > least_net * diagonal ||
                                    excursion > LEAST_EXCURSION * diagonal);
    /* A clip that starts near the rest pose keeps its first pose as it is. */
    const zoe_root origin =
        ground_distance(first, (zoe_root){0}) > LEAST_EXCURSION * diagonal ? (zoe_root){0} : first;
    for (uint32_t k = 0; k < raw->count; k++) {
        if (!travels) {
            keys[k] = first;
        } else if (off_line > sway) {
            /* The path leaves the hips by less than `sway`, however sharply they move. */
            const zoe_root mean = smoothed(raw, k, TRAVEL_SMOOTHING_SECONDS);
            const float gap = ground_distance(mean, raw->keys[k]) / sway;
            keys[k] = lerp_roots(raw->keys[k], mean, 1 / sqrtf(1 + gap * gap));
        }
        keys[k] = (zoe_root){keys[k].x - origin.x, keys[k].z - origin.z, 0};
    }
}

static void find_turning(const zoe_root_path *raw, zoe_vec3 pivot, zoe_root *keys)
{
    float most = 0;
    for (uint32_t k = 0; k < raw->count; k++)
        most = zoe_max(most, fabsf(raw->keys[k].yaw_radians));
    for (uint32_t k = 0; most > LEAST_TURN && k < raw->count; k++) {
        const float yaw = smoothed(raw, k, TURN_SMOOTHING_SECONDS).yaw_radians;
        /* The body turns about its own pivot, which need not be the origin. */
        const zoe_vec3 shift = zoe_vec3_sub(
            pivot, zoe_affine_vector(zoe_model_from_root((zoe_root){0, 0, yaw}), pivot));
        keys[k] = (zoe_root){keys[k].x + shift.x, keys[k].z + shift.z, yaw};
    }
}

/* A path that is not finite is of no use either. Posing reports that fault. */
static bool is_useful(const zoe_root *keys, uint32_t count)
{
    float sum = 0;
    for (uint32_t k = 0; k < count; k++)
        sum += fabsf(keys[k].x) + fabsf(keys[k].z) + fabsf(keys[k].yaw_radians);
    return sum > 0 && isfinite(sum);
}

static bool find_path(tracker *t, uint32_t clip, zoe_root_parts parts, zoe_root_path *path,
                      zoe_arena *arena)
{
    const zoe_model *model = t->actor.model;
    *path = (zoe_root_path){0};
    if (clip >= model->clip_count || t->count == 0 || !(t->diagonal > 0))
        return true;
    const float seconds = model->clips[clip].duration_seconds;
    const float most =
        zoe_min(MOST_WORK / (float)(t->count + 10 * model->node_count), MOST_SAMPLES);
    const uint32_t count = 1 + (uint32_t)zoe_clamp(seconds * SAMPLE_RATE + 0.5f, 1, most);
    const zoe_arena_mark mark = zoe_arena_save(t->scratch);
    zoe_root_path raw = {count, seconds, ZOE_TAKE(t->scratch, zoe_root, count)};
    zoe_root *keys = ZOE_TAKE(t->scratch, zoe_root, count);
    if (!raw.keys || !keys)
        return false;
    sample(t, clip, &raw);
    if (t->node != ZOE_NONE && t->node == zoe_model_root_carrier(model)) {
        /* A carrier already is such a path. */
        for (uint32_t k = 0; k < count; k++)
            keys[k] = (zoe_root){raw.keys[k].x, raw.keys[k].z,
                                 parts == ZOE_TRAVEL ? 0 : raw.keys[k].yaw_radians};
    } else {
        find_travel(t, &raw, keys);
        if (parts == ZOE_TRAVEL_AND_TURNING)
            find_turning(&raw, t->pivot, keys);
    }
    if (is_useful(keys, count))
        *path = (zoe_root_path){count, seconds, ZOE_COPY(arena, keys, count)};
    zoe_arena_rewind(t->scratch, mark);
    return path->count == 0 || path->keys;
}

bool zoe_root_paths_find(zoe_root_path *paths, const zoe_model *model, const uint32_t *clips,
                         uint32_t count, zoe_root_parts parts, zoe_arena *arena)
{
    zoe_arena scratch = zoe_arena_create(&arena->allocator);
    tracker t;
    bool ok = create_tracker(&t, model->unhidden ? model->unhidden : model, &scratch);
    for (uint32_t i = 0; ok && i < count; i++)
        ok = find_path(&t, clips ? clips[i] : i, parts, &paths[i], arena);
    ok = ok && !scratch.failed;
    arena->failed |= !ok;
    zoe_arena_destroy(&scratch);
    return ok;
}

zoe_root zoe_root_path_at(const zoe_root_path *path, float seconds)
{
    if (path->count == 0)
        return (zoe_root){0};
    const float at = zoe_clamp(seconds / path->seconds, 0, 1) * (float)(path->count - 1);
    const uint32_t key = ZOE_MIN((uint32_t)at, path->count - 2);
    return lerp_roots(path->keys[key], path->keys[key + 1], at - (float)key);
}
