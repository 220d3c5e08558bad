/* Converts a draft mesh to its runtime form. Vertices are sorted by joints, stored in planes and
 * quantised. */
#include "asset/build/build.h"
#include "asset/build/order.h"

#include <string.h>

/* Packs a vertex's four lowest joints into a sort key, so that vertices with the same joints become
 * neighbours. */
static uint64_t joints_key(const zoe_draft_mesh *mesh, uint32_t vertex)
{
    const size_t first = (size_t)vertex * mesh->influence_count;
    uint64_t key = 0;
    uint32_t previous = 0;
    for (int place = 0; place < 4; place++) {
        uint32_t next = UINT32_MAX;
        for (size_t i = first; i < first + mesh->influence_count; i++)
            if (mesh->weights[i] > 0 && mesh->joints[i] >= previous)
                next = ZOE_MIN(next, mesh->joints[i] + 1u);
        key = key << 16 | (next == UINT32_MAX ? 0 : next);
        previous = next;
    }
    return key;
}

/* Sorts the vertices by their joints, and drops those that no triangle uses. */
static bool reorder_vertices(zoe_draft_mesh *mesh, zoe_arena *scratch)
{
    const uint32_t count = mesh->vertex_count;
    const size_t corners = 3 * (size_t)mesh->triangle_count;
    bool *used = ZOE_NEW(scratch, bool, count);
    uint64_t *keys = ZOE_TAKE(scratch, uint64_t, count);
    if (!used || !keys)
        return false;
    for (size_t i = 0; i < corners; i++)
        used[mesh->indices[i]] = true;
    uint32_t used_count = 0;
    for (uint32_t v = 0; v < count; v++) {
        keys[v] = used[v] ? joints_key(mesh, v) : UINT64_MAX;
        used_count += used[v];
    }
    if (mesh->influence_count == 0 && used_count == count)
        return true;

    const uint32_t *picks = zoe_order_by_key(keys, count, scratch);
    uint32_t *renumbered = ZOE_TAKE(scratch, uint32_t, count);
    uint32_t *indices = ZOE_TAKE(scratch, uint32_t, corners);
    if (!picks || !renumbered || !indices)
        return false;
    for (uint32_t v = 0; v < count; v++)
        renumbered[picks[v]] = v;
    for (size_t i = 0; i < corners; i++)
        indices[i] = renumbered[mesh->indices[i]];
    mesh->indices = indices;
    return zoe_draft_mesh_pick_vertices(mesh, picks, used_count, scratch);
}

static zoe_indices build_indices(const zoe_draft_mesh *mesh, zoe_arena *arena)
{
    const size_t corners = 3 * (size_t)mesh->triangle_count;
    if (mesh->vertex_count > UINT16_MAX + 1)
        return (zoe_indices){.wide = ZOE_COPY(arena, mesh->indices, corners)};
    uint16_t *narrow = ZOE_TAKE(arena, uint16_t, corners);
    for (size_t i = 0; narrow && i < corners; i++)
        narrow[i] = (uint16_t)mesh->indices[i];
    return (zoe_indices){.narrow = narrow};
}

static void store_number(void *planes, uint32_t bits, size_t at, float value, float min, float step)
{
    const float steps = step > 0 ? (value - min) / step + 0.5f : 0;
    if (bits == 8)
        ((uint8_t *)planes)[at] = (uint8_t)zoe_clamp(steps, 0, UINT8_MAX);
    else if (bits == 16)
        ((uint16_t *)planes)[at] = (uint16_t)zoe_clamp(steps, 0, UINT16_MAX);
    else
        ((float *)planes)[at] = value;
}

static zoe_box box_around(const zoe_vec3 *points, uint32_t count)
{
    zoe_box box = count ? ZOE_BOX_EMPTY : (zoe_box){0};
    for (uint32_t i = 0; i < count; i++)
        box = zoe_box_include(box, points[i]);
    return box;
}

static zoe_shapes build_shapes(const zoe_draft_shapes *draft, uint32_t vertex_count,
                               zoe_arena *arena)
{
    zoe_shapes shapes = {draft->count, draft->bits ? draft->bits : 32, NULL, NULL};
    void *planes = zoe_arena_take(arena, zoe_shapes_plane_bytes(&shapes, vertex_count), 1);
    zoe_box *boxes = ZOE_NEW(arena, zoe_box, draft->count);
    shapes.planes = planes;
    shapes.boxes = boxes;
    const size_t stride = zoe_padded(vertex_count);
    for (uint32_t s = 0; planes && boxes && vertex_count && s < draft->count; s++) {
        const zoe_vec3 *vectors = draft->vectors + (size_t)s * vertex_count;
        boxes[s] =
            draft->boxes && shapes.bits < 32 ? draft->boxes[s] : box_around(vectors, vertex_count);
        const zoe_vec3 min = boxes[s].min, step = zoe_shapes_step(&shapes, s);
        for (uint32_t v = 0; v < stride; v++) {
            /* Padding repeats the last vertex, so it is in view whenever the mesh is. */
            const zoe_vec3 value = vectors[ZOE_MIN(v, vertex_count - 1)];
            const size_t at = 3 * stride * s + v;
            store_number(planes, shapes.bits, at, value.x, min.x, step.x);
            store_number(planes, shapes.bits, at + stride, value.y, min.y, step.y);
            store_number(planes, shapes.bits, at + 2 * stride, value.z, min.z, step.z);
        }
    }
    return shapes;
}

typedef struct influence {
    uint16_t joint, weight;
} influence;

/* Rounds the weights to integers with an exact sum, and returns their number. With an inexact sum,
 * a model far from the origin would be displaced. */
static uint32_t round_weights(const zoe_draft_mesh *mesh, uint32_t vertex,
                              influence rounded[ZOE_MAX_INFLUENCES])
{
    const size_t first = (size_t)vertex * mesh->influence_count,
                 end = first + mesh->influence_count;
    double total = 0, running = 0;
    for (size_t i = first; i < end; i++)
        total += zoe_max(mesh->weights[i], 0);
    uint32_t count = 0, given = 0;
    for (size_t i = first; i < end && total > 0; i++) {
        running += zoe_max(mesh->weights[i], 0);
        const uint32_t due = (uint32_t)(running / total * ZOE_FULL_WEIGHT + 0.5);
        if (due > given)
            rounded[count++] = (influence){mesh->joints[i], (uint16_t)(due - given)};
        given = due;
    }
    if (count == 0)
        rounded[count++] = (influence){0, ZOE_FULL_WEIGHT};
    return count;
}

typedef struct packet {
    uint32_t count;
    uint16_t joints[ZOE_PACKET_VERTICES * ZOE_MAX_INFLUENCES];
    uint16_t weights[ZOE_PACKET_VERTICES * ZOE_MAX_INFLUENCES][ZOE_PACKET_VERTICES];
} packet;

static void fill_packet(packet *p, const zoe_draft_mesh *mesh, uint32_t number, zoe_box *boxes)
{
    p->count = 0;
    for (uint32_t lane = 0; lane < ZOE_PACKET_VERTICES; lane++) {
        const uint32_t vertex =
            ZOE_MIN(number * ZOE_PACKET_VERTICES + lane, mesh->vertex_count - 1);
        influence rounded[ZOE_MAX_INFLUENCES];
        const uint32_t count = round_weights(mesh, vertex, rounded);
        for (uint32_t i = 0; i < count; i++) {
            const uint16_t joint = rounded[i].joint;
            uint32_t entry = 0;
            while (entry < p->count && p->joints[entry] != joint)
                entry++;
            if (entry == p->count) {
                p->joints[p->count++] = joint;
                memset(p->weights[entry], 0, sizeof p->weights[entry]);
            }
            p->weights[entry][lane] = (uint16_t)(p->weights[entry][lane] + rounded[i].weight);
            boxes[joint] = zoe_box_include(boxes[joint], mesh->positions.vectors[vertex]);
        }
    }
}

static zoe_skin_weights build_skin(const zoe_draft_mesh *mesh, zoe_arena *arena)
{
    const uint32_t joint_count = zoe_draft_mesh_joint_count(mesh);
    if (joint_count == 0)
        return (zoe_skin_weights){0};
    const uint32_t packets = zoe_padded(mesh->vertex_count) / ZOE_PACKET_VERTICES;
    uint32_t *starts = ZOE_NEW(arena, uint32_t, packets + 1);
    zoe_box *boxes = ZOE_TAKE(arena, zoe_box, joint_count);
    if (!starts || !boxes)
        return (zoe_skin_weights){0};
    for (uint32_t j = 0; j < joint_count; j++)
        boxes[j] = ZOE_BOX_EMPTY;
    /* The first pass counts the entries, and the second stores them. */
    packet p;
    for (uint32_t i = 0; i < packets; i++) {
        fill_packet(&p, mesh, i, boxes);
        starts[i + 1] = starts[i] + p.count;
    }
    uint16_t *joints = ZOE_TAKE(arena, uint16_t, starts[packets]);
    uint16_t *weights = zoe_arena_take(arena, starts[packets], sizeof *p.weights);
    for (uint32_t i = 0; joints && weights && i < packets; i++) {
        fill_packet(&p, mesh, i, boxes);
        memcpy(joints + starts[i], p.joints, p.count * sizeof *p.joints);
        memcpy(weights + (size_t)starts[i] * ZOE_PACKET_VERTICES, p.weights,
               p.count * sizeof *p.weights);
    }
    return (zoe_skin_weights){joint_count, starts, joints, weights, boxes};
}

static void build_surface(zoe_mesh *mesh, const zoe_draft_mesh *draft, zoe_arena *arena)
{
    const size_t stride = zoe_padded(draft->vertex_count);
    float *uvs = draft->uvs ? ZOE_NEW(arena, float, 2 * stride) : NULL;
    zoe_color *colors = draft->colors ? ZOE_NEW(arena, zoe_color, stride) : NULL;
    for (uint32_t v = 0; v < draft->vertex_count; v++) {
        if (uvs) {
            uvs[v] = draft->uvs[v].x;
            uvs[stride + v] = draft->uvs[v].y;
        }
        if (colors)
            colors[v] = draft->colors[v];
    }
    mesh->uvs = uvs;
    mesh->colors = colors;
}

bool zoe_build_mesh(zoe_mesh *mesh, const zoe_draft_mesh *draft, zoe_arena *arena,
                    zoe_arena *scratch)
{
    zoe_draft_mesh sorted = *draft;
    if (!reorder_vertices(&sorted, scratch) ||
        (sorted.normals.count == 0 && !zoe_draft_mesh_smooth_normals(&sorted, scratch)))
        return false;
    const uint32_t count = sorted.vertex_count;
    mesh->name = zoe_arena_text(arena, sorted.name);
    mesh->vertex_count = count;
    mesh->triangle_count = sorted.triangle_count;
    mesh->material = sorted.material;
    mesh->indices = build_indices(&sorted, arena);
    mesh->positions = build_shapes(&sorted.positions, count, arena);
    mesh->normals = build_shapes(&sorted.normals, count, arena);
    mesh->position_deltas = build_shapes(&sorted.position_deltas, count, arena);
    mesh->normal_deltas = build_shapes(&sorted.normal_deltas, count, arena);
    build_surface(mesh, &sorted, arena);
    mesh->skin = build_skin(&sorted, arena);
    mesh->origins = sorted.origins ? ZOE_COPY(arena, sorted.origins, count) : NULL;
    return !arena->failed;
}
