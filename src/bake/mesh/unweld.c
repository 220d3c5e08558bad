/* Seams and creases, cut again after simplifying. A chart is a piece of the surface that no seam
 * crosses. Each new triangle takes all its UVs from one chart, so that none smears across the
 * texture, and for each corner the normal that suits it best. */
#include "bake/mesh/unweld.h"
#include "asset/order.h"
#include "bake/mesh/nearest.h"
#include "bake/mesh/parts.h"

#define MOST_CHOICES 24u /* among welded vertices, for one corner */

typedef struct unwelding {
    const zoe_welded *welded;
    uint32_t *nexts;           /* each vertex's next among those welded to it, or ZOE_NONE */
    uint32_t *charts;          /* a forest: vertices of one chart have one root */
    zoe_triangle_tree surface; /* of the part at hand, as it was */
} unwelding;

/* A vertex to be: one of the source's, painted as the same or another. */
typedef struct corner {
    uint32_t vertex, paint;
} corner;

static uint32_t chart_of(const unwelding *u, uint32_t vertex)
{
    uint32_t at = u->welded->alike[vertex];
    while (u->charts[at] != at)
        at = u->charts[at] = u->charts[u->charts[at]];
    return at;
}

static void link_vertices(const unwelding *u, const zoe_draft *draft)
{
    const zoe_welded *welded = u->welded;
    for (uint32_t v = 0; v < welded->vertex_count; v++) {
        u->charts[v] = v;
        if (welded->firsts[v] != v) {
            u->nexts[v] = u->nexts[welded->firsts[v]];
            u->nexts[welded->firsts[v]] = v;
        }
    }
    for (uint32_t p = 0; p < draft->part_count; p++) {
        const zoe_draft_mesh *mesh = &draft->meshes[p];
        for (size_t i = 0; i < (size_t)mesh->triangle_count * 3; i++) {
            const uint32_t first = chart_of(u, mesh->origins[mesh->indices[i - i % 3]]);
            u->charts[chart_of(u, mesh->origins[mesh->indices[i]])] = first;
        }
    }
}

/* Of the vertices welded to `first`, the best for a face; in `chart` unless that is ZOE_NONE. */
static uint32_t best_vertex(const unwelding *u, uint32_t first, uint32_t chart, zoe_vec3 normal)
{
    const zoe_vec3 *normals = u->welded->normals;
    uint32_t best = ZOE_NONE;
    for (uint32_t v = first, n = 0; v != ZOE_NONE && n < MOST_CHOICES; v = u->nexts[v], n++)
        if ((chart == ZOE_NONE || chart_of(u, v) == chart) &&
            (best == ZOE_NONE ||
             zoe_vec3_dot(normals[v], normal) > zoe_vec3_dot(normals[best], normal)))
            best = v;
    return best;
}

/* A corner that lies outside the chart borrows the paint of the old triangle's nearest corner. */
static uint32_t nearest_corner(const zoe_surface_point *spot, const zoe_vec3 *positions,
                               uint32_t vertex)
{
    uint32_t best = spot->corners[0];
    for (int i = 1; i < 3; i++)
        if (zoe_vec3_distance(positions[spot->corners[i]], positions[vertex]) <
            zoe_vec3_distance(positions[best], positions[vertex]))
            best = spot->corners[i];
    return best;
}

static void choose_corners(const unwelding *u, const uint32_t *indices, corner *corners)
{
    const zoe_welded *welded = u->welded;
    const zoe_vec3 a = welded->positions[indices[0]], b = welded->positions[indices[1]],
                   c = welded->positions[indices[2]];
    const zoe_vec3 normal = zoe_vec3_cross(zoe_vec3_sub(b, a), zoe_vec3_sub(c, a));
    /* Where no seam was welded, every corner is still in its own chart. */
    zoe_surface_point under = {{0}};
    uint32_t chart = ZOE_NONE;
    if (welded->firsts != welded->alike) {
        const zoe_vec3 middle = zoe_vec3_scale(zoe_vec3_add(zoe_vec3_add(a, b), c), 1.0f / 3);
        under = zoe_triangle_tree_nearest(&u->surface, &middle);
        chart = chart_of(u, under.corners[0]);
    }
    for (int i = 0; i < 3; i++) {
        const uint32_t vertex = best_vertex(u, indices[i], chart, normal);
        if (vertex != ZOE_NONE)
            corners[i] = (corner){vertex, vertex};
        else
            corners[i] = (corner){best_vertex(u, indices[i], ZOE_NONE, normal),
                                  nearest_corner(&under, welded->positions, indices[i])};
    }
}

/* Makes a vertex of each distinct corner. */
static bool rebuild_mesh(zoe_draft_mesh *mesh, const corner *corners, uint32_t count,
                         const zoe_attributes *attributes, zoe_arena *arena)
{
    uint64_t *keys = ZOE_TAKE(arena, uint64_t, count);
    uint32_t *picks = ZOE_TAKE(arena, uint32_t, count);
    if (!keys || !picks)
        return false;
    for (uint32_t i = 0; i < count; i++)
        keys[i] = (uint64_t)corners[i].vertex << 32 | corners[i].paint;
    const uint32_t *firsts = zoe_first_with_key(keys, count, arena);
    if (!firsts)
        return false;
    uint32_t vertex_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        mesh->indices[i] = firsts[i] == i ? vertex_count++ : mesh->indices[firsts[i]];
        picks[mesh->indices[i]] = corners[i].vertex - mesh->origins[0];
    }
    mesh->triangle_count = count / 3;
    if (!zoe_draft_mesh_pick_vertices(mesh, picks, vertex_count, arena))
        return false;
    for (uint32_t i = 0; i < count; i++) {
        if (mesh->uvs)
            mesh->uvs[mesh->indices[i]] = attributes[corners[i].paint].uv;
        if (mesh->colors)
            mesh->colors[mesh->indices[i]] = attributes[corners[i].paint].color;
    }
    return true;
}

static bool unweld_part(unwelding *u, zoe_draft_mesh *mesh, const uint32_t *indices, uint32_t count,
                        zoe_arena *arena)
{
    corner *corners = ZOE_TAKE(arena, corner, count);
    for (size_t i = 0; i < (size_t)mesh->triangle_count * 3; i++)
        mesh->indices[i] = mesh->origins[mesh->indices[i]];
    u->surface = (zoe_triangle_tree){.pose_count = 1, .poses = {u->welded->positions}};
    if (!corners ||
        !zoe_triangle_tree_build(&u->surface, mesh->indices, mesh->triangle_count, arena))
        return false;
    for (uint32_t i = 0; i < count; i += 3)
        choose_corners(u, indices + i, corners + i);
    return rebuild_mesh(mesh, corners, count, u->welded->attributes, arena);
}

/* No edge joins two parts, and triangles keep their order, so they still come part after part. */
bool zoe_unweld(zoe_baker *baker, const zoe_welded *welded)
{
    zoe_draft *draft = &baker->draft;
    unwelding u = {welded, zoe_all_none(&baker->task.arena, welded->vertex_count),
                   ZOE_NEW(&baker->task.arena, uint32_t, welded->vertex_count)};
    if (!u.nexts || !u.charts)
        return false;
    link_vertices(&u, draft);
    uint32_t kept = 0;
    for (uint32_t from = 0, to, end = welded->triangle_count * 3; from < end; from = to, kept++) {
        const uint32_t part = welded->parts[welded->indices[from]];
        for (to = from; to < end && welded->parts[welded->indices[to]] == part;)
            to += 3;
        if (!unweld_part(&u, &draft->meshes[part], welded->indices + from, to - from,
                         &draft->arena))
            return false;
        draft->meshes[kept] = draft->meshes[part];
        draft->parts[kept] = draft->parts[part];
        draft->parts[kept].mesh = kept;
    }
    draft->mesh_count = draft->part_count = kept;
    return true;
}
