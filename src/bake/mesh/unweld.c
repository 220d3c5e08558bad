/* Seams and creases, cut again after simplifying. A chart is a piece of the surface that no seam
 * crosses. Each new triangle takes all its UVs from one chart, so that none smears across the
 * texture, and for each corner the normal that suits it best. */
#include "bake/mesh/unweld.h"
#include "asset/build/order.h"
#include "bake/mesh/nearest.h"
#include "bake/mesh/parts.h"

#define MOST_CHOICES 24u /* among welded vertices, for one corner */

#define SAMPLES 4u      /* the middle of a triangle, and a point toward each corner */
#define CORNER_VOTES 4u /* a sample has three */

typedef struct unwelding {
    const zoe_welded *welded;
    uint32_t *nexts;           /* each vertex's next among those welded to it, or ZOE_NONE */
    zoe_triangle_tree surface; /* of the part at hand, as it was */
} unwelding;

/* A new vertex is one of the source's, with the UV and colour (the paint) of `paint`. */
typedef struct corner {
    uint32_t vertex, paint;
} corner;

/* Union-find with path halving. */
static uint32_t find_root(const zoe_welded *welded, uint32_t vertex)
{
    uint32_t at = vertex;
    while (welded->charts[at] != at)
        at = welded->charts[at] = welded->charts[welded->charts[at]];
    return at;
}

void zoe_find_charts(const zoe_draft *draft, const zoe_welded *welded)
{
    for (uint32_t v = 0; v < welded->vertex_count; v++)
        welded->charts[v] = welded->alike[v];
    for (uint32_t p = 0; p < draft->part_count; p++) {
        const zoe_draft_mesh *mesh = &draft->meshes[p];
        for (size_t i = 0; i < (size_t)mesh->triangle_count * 3; i++) {
            const uint32_t first = find_root(welded, mesh->origins[mesh->indices[i - i % 3]]);
            welded->charts[find_root(welded, mesh->origins[mesh->indices[i]])] = first;
        }
    }
    for (uint32_t v = 0; v < welded->vertex_count; v++)
        welded->charts[v] = find_root(welded, v);
}

static void link_vertices(const unwelding *u)
{
    const zoe_welded *welded = u->welded;
    for (uint32_t v = 0; v < welded->vertex_count; v++)
        if (welded->firsts[v] != v) {
            u->nexts[v] = u->nexts[welded->firsts[v]];
            u->nexts[welded->firsts[v]] = v;
        }
}

/* Of the vertices welded to `first`, the best for a face; in `chart` unless that is ZOE_NONE. */
static uint32_t best_vertex(const unwelding *u, uint32_t first, uint32_t chart, zoe_vec3 normal)
{
    const zoe_vec3 *normals = u->welded->normals;
    uint32_t best = ZOE_NONE;
    for (uint32_t v = first, n = 0; v != ZOE_NONE && n < MOST_CHOICES; v = u->nexts[v], n++)
        if ((chart == ZOE_NONE || u->welded->charts[v] == chart) &&
            (best == ZOE_NONE ||
             zoe_vec3_dot(normals[v], normal) > zoe_vec3_dot(normals[best], normal)))
            best = v;
    return best;
}

/* Old vertices that could paint a new triangle: those welded to its corners, and the corners of the
 * old triangles that lie under a few of its points. */
typedef struct painters {
    uint32_t count;
    uint32_t vertices[3 + 3 * SAMPLES];
} painters;

static painters find_painters(const unwelding *u, const uint32_t *indices, zoe_vec3 normal)
{
    const zoe_vec3 *positions = u->welded->positions;
    const zoe_vec3 middle =
        zoe_vec3_scale(zoe_vec3_add(zoe_vec3_add(positions[indices[0]], positions[indices[1]]),
                                    positions[indices[2]]),
                       1.0f / 3);
    painters found = {0};
    for (uint32_t s = 0; s < SAMPLES; s++) {
        const zoe_vec3 point = s ? zoe_vec3_lerp(middle, positions[indices[s - 1]], 0.55f) : middle;
        const zoe_surface_point under = zoe_triangle_tree_nearest(&u->surface, &point);
        for (int i = 0; i < 3; i++)
            found.vertices[found.count++] = under.corners[i];
    }
    for (int i = 0; i < 3; i++)
        found.vertices[found.count++] = best_vertex(u, indices[i], ZOE_NONE, normal);
    return found;
}

/* The painters vote, and so do the corners that are in a chart. A single point under the triangle
 * would not do: it may hit an eyebrow, whose colour would then cover half of a face. */
static uint32_t choose_chart(const unwelding *u, const uint32_t *indices, const painters *p,
                             zoe_vec3 normal)
{
    const uint32_t *charts = u->welded->charts;
    uint32_t best = ZOE_NONE, most = 0;
    for (uint32_t i = 0; i < p->count; i++) {
        const uint32_t chart = charts[p->vertices[i]];
        uint32_t votes = 0;
        for (uint32_t j = 0; chart != best && j < p->count; j++)
            votes += charts[p->vertices[j]] == chart;
        for (int c = 0; chart != best && c < 3; c++)
            votes += best_vertex(u, indices[c], chart, normal) != ZOE_NONE ? CORNER_VOTES : 0;
        if (votes > most) {
            most = votes;
            best = chart;
        }
    }
    return best;
}

/* A corner that lies outside the chart borrows the paint of the nearest painter inside it. */
static uint32_t nearest_painter(const zoe_welded *welded, const painters *p, uint32_t chart,
                                uint32_t vertex)
{
    uint32_t best = vertex;
    float least = INFINITY;
    for (const uint32_t *v = p->vertices; v < p->vertices + p->count; v++) {
        const float distance = zoe_vec3_distance(welded->positions[*v], welded->positions[vertex]);
        if (welded->charts[*v] == chart && distance < least) {
            least = distance;
            best = *v;
        }
    }
    return best;
}

static void choose_corners(const unwelding *u, const uint32_t *indices, corner *corners)
{
    const zoe_welded *welded = u->welded;
    const zoe_vec3 a = welded->positions[indices[0]], b = welded->positions[indices[1]],
                   c = welded->positions[indices[2]];
    const zoe_vec3 normal = zoe_vec3_cross(zoe_vec3_sub(b, a), zoe_vec3_sub(c, a));
    /* Where no seam was welded, every corner is still in its own chart. */
    const painters p =
        welded->firsts == welded->alike ? (painters){0} : find_painters(u, indices, normal);
    const uint32_t chart = choose_chart(u, indices, &p, normal);
    for (int i = 0; i < 3; i++) {
        const uint32_t vertex = best_vertex(u, indices[i], chart, normal);
        if (vertex != ZOE_NONE)
            corners[i] = (corner){vertex, vertex};
        else
            corners[i] = (corner){best_vertex(u, indices[i], ZOE_NONE, normal),
                                  nearest_painter(welded, &p, chart, indices[i])};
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
    unwelding u = {welded, zoe_all_none(&baker->task.arena, welded->vertex_count)};
    if (!u.nexts)
        return false;
    link_vertices(&u);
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
