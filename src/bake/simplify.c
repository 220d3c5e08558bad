/* The triangle budget. meshoptimizer collapses edges onto vertices that already exist, so each that
 * is left keeps its UV, weights, targets and frames. All parts are simplified as one, so that
 * triangles go wherever they are missed least, and borders between parts stay closed.
 *
 * It will not collapse a vertex that is split many ways, which on a flat-shaded model is all of
 * them. So vertices are first welded, and afterwards each corner takes back the one of its welded
 * vertices that suits its new triangle. UV seams give way only if the budget is otherwise missed.
 */
#include "bake/baker.h"

#ifndef ZOE_MESHOPTIMIZER

const bool zoe_can_simplify = false;

bool zoe_simplify(zoe_baker *baker)
{
    return zoe_fail(baker->task.error, ZOE_UNSUPPORTED,
                    "--triangles needs meshoptimizer: install libmeshoptimizer-dev, then run "
                    "`make clean all`");
}

#else

#include "bake/order.h"

#include <meshoptimizer.h>
#include <string.h>

#define MOST_CHOICES 12u /* among welded vertices, for one corner */
#define BENDING_POSES 8u

const bool zoe_can_simplify = true;

/* Vertices have the numbers of the posed source. */
typedef struct simplifying {
    zoe_baker *baker;
    uint32_t vertex_count, triangle_count;
    zoe_vec3 *positions, *normals; /* at rest */
    zoe_vec3 *bent;
    uint32_t *parts;
    uint32_t *nexts; /* each vertex's next among those welded to it, or ZOE_NONE */
    uint32_t *indices;
} simplifying;

/* A straight arm has no need of its elbow, so the shape to keep is halfway to the average pose. It
 * comes from all clips, so that bakes of different clips have the same triangles. */
static bool pose_source(void *context, uint32_t job, zoe_desk *desk)
{
    const simplifying *s = context;
    const zoe_model *source = s->baker->whole_source;
    (void)job;
    zoe_poser poser;
    if (!zoe_poser_create(&poser, source, true, desk) || !zoe_poser_pose(&poser, ZOE_REST_MOMENT))
        return false;
    memcpy(s->positions, poser.positions, s->vertex_count * sizeof(zoe_vec3));
    memcpy(s->normals, poser.normals, s->vertex_count * sizeof(zoe_vec3));
    memcpy(s->bent, poser.positions, s->vertex_count * sizeof(zoe_vec3));
    for (uint32_t i = 0; source->clip_count && i < BENDING_POSES; i++) {
        const uint32_t clip = zoe_spread(i, BENDING_POSES, source->clip_count);
        const float share = (float)(i * 3 % BENDING_POSES) / BENDING_POSES;
        if (!zoe_poser_pose(&poser,
                            (zoe_moment){clip, source->clips[clip].duration_seconds * share}))
            return false;
        for (uint32_t v = 0; v < s->vertex_count; v++)
            s->bent[v] = zoe_vec3_add_scaled(s->bent[v], poser.positions[v], 1.0f / BENDING_POSES);
    }
    for (uint32_t v = 0; v < s->vertex_count; v++)
        if (!isfinite(zoe_vec3_length(s->bent[v])))
            s->bent[v] = (zoe_vec3){0, 0, 0};
    return true;
}

static const zoe_draft_mesh *mesh_of(const simplifying *s, uint32_t vertex)
{
    return &s->baker->draft.meshes[s->parts[vertex]];
}

static uint32_t within_mesh(const simplifying *s, uint32_t vertex)
{
    return vertex - mesh_of(s, vertex)->origins[0];
}

/* What a seam divides. */
typedef struct paint {
    zoe_vec2 uv;
    zoe_color color;
} paint;

static paint paint_of(const simplifying *s, uint32_t vertex)
{
    const zoe_draft_mesh *mesh = mesh_of(s, vertex);
    const uint32_t v = within_mesh(s, vertex);
    return (paint){mesh->uvs ? mesh->uvs[v] : (zoe_vec2){0, 0}, mesh->colors ? mesh->colors[v] : 0};
}

/* Points each index at the first of the vertices that weld together. */
static bool weld(const simplifying *s, bool keep_seams, zoe_arena *arena)
{
    uint64_t *keys = ZOE_TAKE(arena, uint64_t, s->vertex_count);
    if (!keys)
        return false;
    for (uint32_t v = 0; v < s->vertex_count; v++) {
        const paint own = paint_of(s, v);
        const zoe_vec3 place = zoe_vec3_add(s->bent[v], (zoe_vec3){0, 0, 0}); /* -0 becomes 0 */
        keys[v] = zoe_hash((uint64_t)s->parts[v] << 32, &place, sizeof place);
        keys[v] = keep_seams ? zoe_hash(keys[v], &own, sizeof own) : keys[v];
        s->nexts[v] = ZOE_NONE;
    }
    const uint32_t *firsts = zoe_first_with_key(keys, s->vertex_count, arena);
    if (!firsts)
        return false;
    for (uint32_t v = 0; v < s->vertex_count; v++)
        if (firsts[v] != v) {
            s->nexts[v] = s->nexts[firsts[v]];
            s->nexts[firsts[v]] = v;
        }
    for (size_t i = 0; i < (size_t)s->triangle_count * 3; i++)
        s->indices[i] = firsts[s->indices[i]];
    return true;
}

static bool collapse(simplifying *s, zoe_arena *arena)
{
    /* meshoptimizer takes all vertices at one place for sides of a seam, used or not. */
    const size_t corners = (size_t)s->triangle_count * 3;
    zoe_draft_mesh used = {.vertex_count = s->vertex_count,
                           .triangle_count = s->triangle_count,
                           .indices = s->indices,
                           .positions = {.count = 1, .vectors = s->bent},
                           .origins = ZOE_TAKE(arena, uint32_t, s->vertex_count)};
    uint32_t *map = zoe_all_none(arena, s->vertex_count);
    if (!used.origins || !map)
        return false;
    for (uint32_t v = 0; v < s->vertex_count; v++)
        used.origins[v] = v;
    if (!zoe_compact_mesh(&used, map, arena))
        return false;

    /* It aborts if its own memory runs out, so see first that there is more than it needs. */
    void *room = arena->allocator.allocate(arena->allocator.user,
                                           (size_t)used.vertex_count * 96 + corners * 32);
    if (!room)
        return false;
    arena->allocator.release(arena->allocator.user, room);

    const size_t left = meshopt_simplify(
        s->indices, s->indices, corners, &used.positions.vectors->x, used.vertex_count,
        sizeof(zoe_vec3), (size_t)s->baker->choices.triangles * 3, 1, 0, NULL);
    for (size_t i = 0; i < left; i++)
        s->indices[i] = used.origins[s->indices[i]];
    s->triangle_count = (uint32_t)(left / 3);
    return true;
}

/* Twice as long as the triangle's area. */
static zoe_vec3 face_normal(const simplifying *s, const uint32_t *corners)
{
    const zoe_vec3 a = s->positions[corners[0]];
    return zoe_vec3_cross(zoe_vec3_sub(s->positions[corners[1]], a),
                          zoe_vec3_sub(s->positions[corners[2]], a));
}

/* The last resort, for a model of many loose scraps that cannot be collapsed. */
static bool drop_smallest(simplifying *s, zoe_arena *arena)
{
    uint64_t *keys = ZOE_TAKE(arena, uint64_t, s->triangle_count);
    const uint32_t *before = ZOE_COPY(arena, s->indices, (size_t)s->triangle_count * 3);
    if (!keys || !before)
        return false;
    for (uint32_t t = 0; t < s->triangle_count; t++) {
        const float area = zoe_vec3_length(face_normal(s, before + (size_t)t * 3));
        uint32_t bits; /* those of positive floats sort as the floats do */
        memcpy(&bits, &area, sizeof bits);
        keys[t] = UINT32_MAX - bits;
    }
    const uint32_t *order = zoe_order_by_key(keys, s->triangle_count, arena);
    s->triangle_count = s->baker->choices.triangles;
    for (size_t t = 0; order && t < s->triangle_count; t++)
        memcpy(s->indices + t * 3, before + (size_t)order[t] * 3, 3 * sizeof *before);
    return order != NULL;
}

/* A triangle that strays across the texture is worse than any wrong normal. */
static float misfit(const simplifying *s, uint32_t vertex, uint32_t beside, zoe_vec3 normal)
{
    const paint a = paint_of(s, vertex), b = paint_of(s, beside);
    return 20 * (fabsf(a.uv.x - b.uv.x) + fabsf(a.uv.y - b.uv.y)) +
           (a.color != b.color ? 2.0f : 0) - zoe_vec3_dot(s->normals[vertex], normal);
}

static uint32_t best_beside(const simplifying *s, uint32_t first, uint32_t beside, zoe_vec3 normal)
{
    uint32_t best = first;
    for (uint32_t v = s->nexts[first], n = 1; v != ZOE_NONE && n < MOST_CHOICES;
         v = s->nexts[v], n++)
        if (misfit(s, v, beside, normal) < misfit(s, best, beside, normal))
            best = v;
    return best;
}

static void unweld(const simplifying *s, uint32_t *corners)
{
    const zoe_vec3 normal = zoe_vec3_normalize(face_normal(s, corners));
    const uint32_t second = corners[1], third = corners[2];
    float least = INFINITY;
    for (uint32_t a = corners[0], n = 0; a != ZOE_NONE && n < MOST_CHOICES; a = s->nexts[a], n++) {
        const uint32_t b = best_beside(s, second, a, normal), c = best_beside(s, third, a, normal);
        const float sum =
            misfit(s, a, a, normal) + misfit(s, b, a, normal) + misfit(s, c, a, normal);
        if (sum < least) {
            least = sum;
            corners[0] = a;
            corners[1] = b;
            corners[2] = c;
        }
    }
}

/* Parts that have lost all their triangles are dropped. */
static bool return_triangles(const simplifying *s)
{
    zoe_draft *draft = &s->baker->draft;
    for (uint32_t m = 0; m < draft->mesh_count; m++)
        draft->meshes[m].triangle_count = 0;
    for (size_t t = 0; t < s->triangle_count; t++) {
        uint32_t *corners = s->indices + t * 3;
        const uint32_t part = s->parts[corners[0]];
        if (s->parts[corners[1]] != part || s->parts[corners[2]] != part)
            continue;
        unweld(s, corners);
        zoe_draft_mesh *mesh = &draft->meshes[part];
        for (size_t i = 0; i < 3; i++)
            mesh->indices[(size_t)mesh->triangle_count * 3 + i] = within_mesh(s, corners[i]);
        mesh->triangle_count++;
    }
    uint32_t *map = zoe_all_none(&s->baker->task.arena, s->vertex_count), kept = 0;
    for (uint32_t p = 0; p < draft->part_count; p++) {
        if (draft->meshes[p].triangle_count == 0)
            continue;
        if (!map || !zoe_compact_mesh(&draft->meshes[p], map, &draft->arena))
            return false;
        draft->meshes[kept] = draft->meshes[p];
        draft->parts[kept] = draft->parts[p];
        draft->parts[kept].mesh = kept;
        kept++;
    }
    draft->mesh_count = draft->part_count = kept;
    return true;
}

static void gather_triangles(simplifying *s)
{
    const zoe_draft *draft = &s->baker->draft;
    s->triangle_count = 0;
    for (uint32_t p = 0; p < draft->part_count; p++) {
        const zoe_draft_mesh *mesh = &draft->meshes[p];
        for (uint32_t v = 0; v < mesh->vertex_count; v++)
            s->parts[mesh->origins[v]] = p;
        for (size_t i = 0; i < (size_t)mesh->triangle_count * 3; i++)
            s->indices[(size_t)s->triangle_count * 3 + i] = mesh->origins[mesh->indices[i]];
        s->triangle_count += mesh->triangle_count;
    }
}

static bool meet_budget(simplifying *s, zoe_arena *arena)
{
    const uint32_t budget = s->baker->choices.triangles;
    gather_triangles(s);
    if (!weld(s, true, arena) || !collapse(s, arena))
        return false;
    if (s->triangle_count > budget) {
        gather_triangles(s);
        if (!weld(s, false, arena) || !collapse(s, arena))
            return false;
    }
    if (s->triangle_count == 0) /* the last collapses took more than was asked */
        gather_triangles(s);
    return s->triangle_count <= budget || drop_smallest(s, arena);
}

bool zoe_simplify(zoe_baker *baker)
{
    zoe_arena *arena = &baker->task.arena;
    simplifying s = {baker, zoe_model_vertex_count(baker->source)};
    s.positions = ZOE_TAKE(arena, zoe_vec3, s.vertex_count);
    s.normals = ZOE_TAKE(arena, zoe_vec3, s.vertex_count);
    s.bent = ZOE_TAKE(arena, zoe_vec3, s.vertex_count);
    s.parts = ZOE_TAKE(arena, uint32_t, s.vertex_count);
    s.nexts = ZOE_TAKE(arena, uint32_t, s.vertex_count);
    s.indices = ZOE_TAKE(arena, uint32_t, (size_t)zoe_model_triangle_count(baker->source) * 3);
    if (arena->failed)
        return zoe_baker_starved(baker);
    return zoe_task_run(&baker->task, pose_source, &s, 1, 0.05f) &&
           ((meet_budget(&s, arena) && return_triangles(&s)) || zoe_baker_starved(baker));
}

#endif
