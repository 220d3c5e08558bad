/* The triangle budget. meshoptimizer collapses edges onto vertices that already exist, so each that
 * is left keeps its weights, targets and frames. All parts are simplified as one, so that triangles
 * go wherever they are missed least, and borders between parts stay closed.
 *
 * It will not move a vertex that is split many ways, which on a flat-shaded model is all of them,
 * so vertices that differ only in normal are welded first. If that cannot meet the budget without
 * ruining the shape, UV seams are welded too, and unweld.c cuts them again afterwards.
 * Features such as eyes keep their seams and a few vertices throughout. */
#include "bake/mesh/unweld.h"

#ifndef ZOE_MESHOPTIMIZER

const bool zoe_can_simplify = false;

bool zoe_simplify(zoe_baker *baker)
{
    return zoe_fail(baker->task.error, ZOE_UNSUPPORTED,
                    "--triangles needs meshoptimizer: install libmeshoptimizer-dev, then run "
                    "`make clean all`");
}

#else

#include "asset/build/order.h"
#include "bake/mesh/features.h"
#include "bake/mesh/parts.h"
#include "bake/mesh/simplify.h"
#include "core/hash.h"

#include <meshoptimizer.h>
#include <string.h>

#define BENDING_POSES 8u
#define FIRST_ERROR 0.025f /* errors are shares of the model's size */
#define UNSEEN_ERROR 0.005f
/* Seams are left alone if that makes the error no more than so many times larger. */
#define SEAM_ERROR_FACTOR 2.0f
#define ERROR_GROWTH 1.4f           /* from one attempt to the next */
#define TRIANGLES_FOR_A_FEATURE 60u /* of the budget; keeping one costs about ten */
#define MOST_FEATURES 12u
#define LAST_FEATURE_ERROR 0.15f /* past this error, features are given up to meet the budget */
#define WORKING_BYTES 96u        /* more than meshoptimizer takes for a vertex or a triangle */

const bool zoe_can_simplify = true;

typedef struct simplifying {
    zoe_baker *baker;
    zoe_welded mesh;
    zoe_vec3 *shape; /* the sum of the rest pose and the average one: only its shape matters */
    uint8_t *marks;  /* a zoe_feature_mark for each vertex */
    float error;     /* of the last collapse */
} simplifying;

/* A straight arm has no need of its elbow, so the shape to keep is halfway to the average pose. It
 * comes from all clips, so that bakes of different clips have the same triangles. */
static bool pose_source(void *context, uint32_t job, zoe_worker *worker)
{
    const simplifying *s = context;
    const zoe_model *source = s->baker->whole_source;
    (void)job;
    zoe_poser poser;
    if (!zoe_poser_create(&poser, source, true, worker) || !zoe_poser_pose(&poser, ZOE_REST_MOMENT))
        return false;
    memcpy(s->mesh.positions, poser.positions, s->mesh.vertex_count * sizeof(zoe_vec3));
    memcpy(s->mesh.normals, poser.normals, s->mesh.vertex_count * sizeof(zoe_vec3));
    memcpy(s->shape, poser.positions, s->mesh.vertex_count * sizeof(zoe_vec3));
    for (uint32_t i = 0; source->clip_count && i < BENDING_POSES; i++) {
        const uint32_t clip = zoe_pick_evenly(i, BENDING_POSES, source->clip_count);
        /* In threes, so that the times do not rise with the clips. */
        const float share = (float)(i * 3 % BENDING_POSES) / BENDING_POSES;
        if (!zoe_poser_pose(&poser,
                            (zoe_moment){clip, source->clips[clip].duration_seconds * share}))
            return false;
        for (uint32_t v = 0; v < s->mesh.vertex_count; v++)
            s->shape[v] =
                zoe_vec3_add_scaled(s->shape[v], poser.positions[v], 1.0f / BENDING_POSES);
    }
    for (uint32_t v = 0; v < s->mesh.vertex_count; v++)
        if (!isfinite(zoe_vec3_length(s->shape[v])))
            s->shape[v] = (zoe_vec3){0, 0, 0};
    return true;
}

static uint32_t *find_equals(const simplifying *s, bool by_attributes, zoe_arena *arena)
{
    const zoe_welded *mesh = &s->mesh;
    uint64_t *keys = ZOE_TAKE(arena, uint64_t, mesh->vertex_count);
    if (!keys)
        return NULL;
    for (uint32_t v = 0; v < mesh->vertex_count; v++) {
        const zoe_vec3 place = zoe_vec3_add(s->shape[v], (zoe_vec3){0, 0, 0}); /* -0 becomes 0 */
        keys[v] = zoe_hash_words((uint64_t)mesh->parts[v] << 32, &place, sizeof place);
        if (s->marks && s->marks[v])
            keys[v] = zoe_hash(keys[v], mesh->charts[v] + 1ull);
        keys[v] = by_attributes
                      ? zoe_hash_words(keys[v], &mesh->attributes[v], sizeof(zoe_attributes))
                      : keys[v];
    }
    return zoe_first_with_key(keys, mesh->vertex_count, arena);
}

static void gather_vertices(const zoe_draft *draft, const zoe_welded *welded)
{
    for (uint32_t p = 0; p < draft->part_count; p++) {
        const zoe_draft_mesh *mesh = &draft->meshes[p];
        for (uint32_t v = 0; v < mesh->vertex_count; v++) {
            welded->parts[mesh->origins[v]] = p;
            welded->attributes[mesh->origins[v]] = (zoe_attributes){
                mesh->uvs ? mesh->uvs[v] : (zoe_vec2){0, 0}, mesh->colors ? mesh->colors[v] : 0};
        }
    }
}

/* Rigid parts that happen to touch share no border, but would hold each other in place. */
static void nudge_rigid_parts(const simplifying *s)
{
    for (uint32_t v = 0; v < s->mesh.vertex_count; v++) {
        const zoe_part *part = &s->baker->draft.parts[s->mesh.parts[v]];
        if (part->skin == ZOE_NONE)
            s->shape[v].x += (float)(part->node % 100 + 1) * 1e-5f * s->baker->diagonal;
    }
}

static void gather_triangles(const zoe_draft *draft, zoe_welded *welded)
{
    uint32_t *index = welded->indices;
    for (uint32_t p = 0; p < draft->part_count; p++) {
        const zoe_draft_mesh *mesh = &draft->meshes[p];
        for (size_t i = 0; i < (size_t)mesh->triangle_count * 3; i++)
            *index++ = welded->firsts[mesh->origins[mesh->indices[i]]];
    }
    welded->triangle_count = (uint32_t)(index - welded->indices) / 3;
}

/* meshoptimizer aborts if its own memory runs out, so see first that there is enough. */
static bool has_room_to_collapse(const zoe_draft_mesh *mesh, const zoe_allocator *allocator)
{
    void *room = allocator->allocate(
        allocator->user, ((size_t)mesh->vertex_count + mesh->triangle_count) * WORKING_BYTES);
    if (room)
        allocator->release(allocator->user, room);
    return room != NULL;
}

/* meshoptimizer does not move a vertex that has two more at its place. Returns the positions with
 * those added, or NULL. */
static zoe_vec3 *lock_features(const simplifying *s, const zoe_draft_mesh *used, uint32_t *count,
                               zoe_arena *arena)
{
    *count = used->vertex_count;
    size_t locked = 0;
    for (uint32_t v = 0; v < used->vertex_count; v++)
        locked += s->marks[used->origins[v]] == ZOE_FEATURE_CORNER;
    zoe_vec3 *positions = ZOE_TAKE(arena, zoe_vec3, used->vertex_count + 2 * locked);
    for (uint32_t v = 0; positions && v < used->vertex_count; v++) {
        positions[v] = used->positions.vectors[v];
        for (int i = 0; i < 2 && s->marks[used->origins[v]] == ZOE_FEATURE_CORNER; i++)
            positions[(*count)++] = positions[v];
    }
    return positions;
}

static bool collapse(simplifying *s, float error, zoe_arena *arena)
{
    zoe_welded *mesh = &s->mesh;
    const zoe_arena_mark mark = zoe_arena_save(arena);
    const size_t corners = (size_t)mesh->triangle_count * 3;
    /* It takes all vertices at one place for sides of a seam, so it must see only those in use. */
    zoe_draft_mesh used = {.vertex_count = mesh->vertex_count,
                           .triangle_count = mesh->triangle_count,
                           .indices = ZOE_COPY(arena, mesh->indices, corners),
                           .positions = {.count = 1, .vectors = s->shape},
                           .origins = mesh->firsts};
    uint32_t *map = zoe_all_none(arena, mesh->vertex_count);
    if (!used.indices || !map || !zoe_compact_mesh(&used, map, arena))
        return false;
    uint32_t count;
    const zoe_vec3 *positions = lock_features(s, &used, &count, arena);
    if (!positions || !has_room_to_collapse(&used, &arena->allocator))
        return false;
    const size_t left = meshopt_simplify(used.indices, used.indices, corners, &positions->x, count,
                                         sizeof(zoe_vec3), (size_t)s->baker->choices.triangles * 3,
                                         error, 0, &s->error);
    for (size_t i = 0; i < left; i++)
        mesh->indices[i] = used.origins[used.indices[i]];
    if (left > 0) /* a last collapse can take a whole tetrahedron */
        mesh->triangle_count = (uint32_t)(left / 3);
    zoe_arena_rewind(arena, mark);
    return true;
}

/* Where surfaces meet badly it moves nothing, and those scraps would keep the whole budget. So
 * triangles go, while there are too many, if they are no larger than the error that is allowed. */
static void drop_small_triangles(simplifying *s, float perimeter)
{
    zoe_welded *mesh = &s->mesh;
    uint32_t kept = 0, excess = mesh->triangle_count - s->baker->choices.triangles;
    for (size_t t = 0; t < mesh->triangle_count; t++) {
        const uint32_t *corners = mesh->indices + t * 3;
        float around = 0;
        for (int i = 0; i < 3; i++)
            around += zoe_vec3_distance(s->shape[corners[i]], s->shape[corners[(i + 1) % 3]]);
        if (excess > 0 && !(around > perimeter) && !s->marks[corners[0]])
            excess--;
        else
            memmove(mesh->indices + (size_t)kept++ * 3, corners, 3 * sizeof *corners);
    }
    mesh->triangle_count = kept;
}

static bool weld_and_collapse(simplifying *s, uint32_t *firsts, float error, zoe_arena *arena)
{
    s->mesh.firsts = firsts;
    gather_triangles(&s->baker->draft, &s->mesh);
    return collapse(s, error, arena);
}

static bool meet_budget(simplifying *s, zoe_arena *arena)
{
    zoe_welded *mesh = &s->mesh;
    const uint32_t budget = s->baker->choices.triangles;
    gather_vertices(&s->baker->draft, mesh);
    nudge_rigid_parts(s);
    mesh->alike = find_equals(s, true, arena);
    const uint32_t *places = find_equals(s, false, arena);
    if (!mesh->alike || !places)
        return false;
    zoe_find_charts(&s->baker->draft, mesh);
    s->marks = zoe_mark_features(&s->baker->draft, mesh, places,
                                 ZOE_MIN(budget / TRIANGLES_FOR_A_FEATURE, MOST_FEATURES), arena);
    uint32_t *seamless = s->marks ? find_equals(s, false, arena) : NULL;
    if (!seamless || !weld_and_collapse(s, seamless, FIRST_ERROR, arena) ||
        !weld_and_collapse(s, mesh->alike, zoe_max(SEAM_ERROR_FACTOR * s->error, UNSEEN_ERROR),
                           arena))
        return false;
    if (mesh->triangle_count <= budget)
        return true;

    const float size = meshopt_simplifyScale(&s->shape->x, mesh->vertex_count, sizeof(zoe_vec3));
    float error = FIRST_ERROR;
    bool ok = weld_and_collapse(s, seamless, error, arena);
    while (ok && mesh->triangle_count > budget) {
        if (error > LAST_FEATURE_ERROR)
            memset(s->marks, ZOE_PLAIN_VERTEX, mesh->vertex_count);
        drop_small_triangles(s, 4 * error * size);
        error *= ERROR_GROWTH;
        ok = collapse(s, error, arena);
    }
    return ok;
}

bool zoe_simplify(zoe_baker *baker)
{
    zoe_arena *arena = &baker->task.arena;
    const uint32_t count = zoe_model_vertex_count(baker->source);
    simplifying s = {baker, {count}, ZOE_TAKE(arena, zoe_vec3, count)};
    s.mesh.positions = ZOE_TAKE(arena, zoe_vec3, count);
    s.mesh.normals = ZOE_TAKE(arena, zoe_vec3, count);
    s.mesh.attributes = ZOE_NEW(arena, zoe_attributes, count);
    s.mesh.parts = ZOE_NEW(arena, uint32_t, count);
    s.mesh.charts = ZOE_NEW(arena, uint32_t, count);
    s.mesh.indices = ZOE_TAKE(arena, uint32_t, (size_t)zoe_model_triangle_count(baker->source) * 3);
    if (arena->failed)
        return zoe_baker_fail_memory(baker);
    return zoe_task_run(&baker->task, pose_source, &s, 1, 0.05f) &&
           ((meet_budget(&s, arena) && zoe_unweld(baker, &s.mesh)) || zoe_baker_fail_memory(baker));
}

#endif
