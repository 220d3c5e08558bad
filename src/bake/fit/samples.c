/* Vertices are one point if their paths hash alike. */
#include "bake/fit/samples.h"

#include "asset/build/order.h"
#include "bake/mesh/parts.h"
#include "core/hash.h"

#define TELLING_POSES 8u /* vertices that are together in so many are taken never to part */

typedef struct tracing {
    const zoe_baker *baker;
    const zoe_timeline *timeline;
    uint32_t count;
    uint32_t *origins;
    uint64_t *hashes;
} tracing;

static bool trace_vertices(void *context, uint32_t job, zoe_worker *worker)
{
    const tracing *t = context;
    (void)job;
    zoe_poser poser;
    if (!zoe_poser_create(&poser, t->baker->source, false, worker))
        return false;
    for (uint32_t pose = 0; pose < TELLING_POSES; pose++) {
        const uint32_t moment = zoe_pick_evenly(pose, TELLING_POSES, t->timeline->count);
        if (!zoe_poser_pose(&poser, t->timeline->moments[moment]))
            return false;
        for (uint32_t v = 0; v < t->count; v++)
            t->hashes[v] =
                zoe_hash_words(t->hashes[v], &poser.positions[t->origins[v]], sizeof(zoe_vec3));
    }
    return true;
}

bool zoe_find_points(zoe_baker *baker, const zoe_timeline *timeline, zoe_points *points)
{
    const zoe_draft *draft = &baker->draft;
    zoe_arena *arena = &baker->task.arena;
    tracing t = {baker, timeline, zoe_draft_vertex_count(draft)};
    t.origins = ZOE_TAKE(arena, uint32_t, t.count);
    t.hashes = ZOE_NEW(arena, uint64_t, t.count);
    if (!t.origins || !t.hashes)
        return zoe_baker_fail_memory(baker);
    for (uint32_t m = 0, at = 0; m < draft->mesh_count; m++)
        for (uint32_t v = 0; v < draft->meshes[m].vertex_count; v++)
            t.origins[at++] = draft->meshes[m].origins[v];
    if (!zoe_task_run(&baker->task, trace_vertices, &t, 1, 0.01f))
        return false;

    uint32_t *firsts = zoe_first_with_key(t.hashes, t.count, arena);
    if (!firsts)
        return zoe_baker_fail_memory(baker);
    *points = (zoe_points){0, t.origins, firsts};
    for (uint32_t v = 0; v < t.count; v++) {
        if (firsts[v] == v) {
            points->vertices[points->count] = t.origins[v];
            points->of_vertex[v] = points->count++;
        } else {
            points->of_vertex[v] = points->of_vertex[firsts[v]];
        }
    }
    return true;
}

bool zoe_thin_points(zoe_baker *baker, zoe_points *points, uint32_t most)
{
    const uint32_t count = ZOE_MIN(points->count, most);
    uint32_t *vertices = ZOE_TAKE(&baker->task.arena, uint32_t, count);
    if (!vertices)
        return zoe_baker_fail_memory(baker);
    for (uint32_t i = 0; i < count; i++)
        vertices[i] = points->vertices[zoe_pick_evenly(i, count, points->count)];
    *points = (zoe_points){count, vertices, NULL};
    return true;
}
