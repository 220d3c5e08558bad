/* Queues a batch of triangles. It takes one pass, and more if the style has shine or edges. */
#include "raster/vector/kernels.h"
#include "raster/vector/memory.h"

/* The input for one pass through the vertex kernel and culling. */
typedef struct pass {
    zoe_triangles triangles;
    zoe_material material;
    zoe_depth_use depth;
    const zoe_placement *placement;
    bool sphere_mapped;
    /* The first batch gives only its transform. Any others are joined to `triangles`. */
    const zoe_batch *batches;
    uint32_t batch_count;
} pass;

static bool is_mirrored(const zoe_batch *batch)
{
    return batch->triangles.mirrored != (zoe_affine_determinant(batch->model_from_mesh) < 0);
}

/* The inverse depth of the level plane through a point, as zoe_surface.plane holds it. */
static zoe_vec3 level_plane(const zoe_frame *frame, zoe_vec3 point)
{
    /* This is up . (x, y, 0) for the pixel's position at a divisor of 1; see zoe_unproject(). */
    const zoe_vec3 up = frame->up;
    zoe_vec3 rise = {up.x / frame->focal.x, -up.y / frame->focal.y, 0};
    rise.z = rise.x * (0.5f - frame->centre.x) + rise.y * (0.5f - frame->centre.y);
    const float height = zoe_vec3_dot(up, point);
    /* The plane has height = depth * (rise - up.z), or without perspective rise - depth * up.z. */
    if (!frame->orthographic)
        return zoe_vec3_scale((zoe_vec3){rise.x, rise.y, rise.z - up.z}, 1 / height);
    rise.z -= height + (frame->near + frame->far) * up.z;
    return zoe_vec3_scale(rise, -1 / (up.z * frame->near * frame->far));
}

static bool queue_pass(const zoe_queuing *q, const pass *p)
{
    zoe_triangles whole = p->triangles;
    const zoe_triangles *in = &whole;
    const bool joined = p->batch_count > 1;
    for (uint32_t i = 1; i < p->batch_count; i++) {
        whole.vertex_count += p->batches[i].triangles.vertex_count;
        whole.triangle_count += p->batches[i].triangles.triangle_count;
    }
    const size_t index_count = joined ? 3 * (size_t)in->triangle_count : 0;
    const zoe_image *image = in->uvs || p->sphere_mapped ? in->image : NULL;
    const zoe_arena_mark mark = zoe_arena_save(q->arena);
    const bool lit = in->normals && !p->material.unlit;
    const bool colored = in->colors || (lit && !zoe_style_lights_pixels(&q->frame->style));
    zoe_surface *surface = zoe_surface_create(q, &p->material, image, p->depth, colored);
    zoe_vertex *vertices =
        ZOE_TAKE(q->arena, zoe_vertex,
                 joined ? in->vertex_count + ZOE_MAX_LANES : zoe_padded(in->vertex_count));
    uint16_t *indices = joined ? ZOE_TAKE(q->arena, uint16_t, index_count) : NULL;
    if (!surface || !vertices || (joined && !indices))
        return false;
    surface->mirrored =
        is_mirrored(p->batches) != (zoe_affine_determinant(p->placement->view_from_model) < 0);
    surface->once = p->placement->shadow;
    surface->shadow_end = p->placement->shadow_end;
    if (surface->once)
        surface->plane = level_plane(q->frame, surface->shadow_end);
    surface->scenery = p->placement->scenery;
    surface->subdivides =
        q->frame->style.subdivide && !surface->once &&
        (zoe_surface_warps(q->frame, surface) || zoe_surface_sorts_as_scenery(q->frame, surface));
    const zoe_vertex_job job = {.frame = q->frame,
                                .batches = p->batches,
                                .batch_count = p->batch_count,
                                .triangles = &p->triangles,
                                .view_from_model = &p->placement->view_from_model,
                                .color = p->material.color,
                                .lit = lit,
                                .double_sided = p->material.double_sided,
                                .sphere_mapped = p->sphere_mapped};
    ZOE_PICK(q->frame->simd, zoe_project_vertices)(&job, vertices, indices);
    if (joined)
        whole.indices.narrow = indices;
    /* Edges are made from queued triangles, and a small mesh queues none. */
    if (q->frame->small_meshes && (!q->frame->style.wire_color || surface->once) &&
        ZOE_PICK(q->frame->simd, zoe_queue_small_mesh)(q, surface, in, vertices, mark)) {
        q->queue->saved_bytes += zoe_pass_bytes(in->vertex_count, in->triangle_count) +
                                 zoe_arena_footprint(index_count * sizeof *indices);
        return !q->arena->failed;
    }
    return zoe_queue_projected(q, surface, vertices, in->indices, in->triangle_count);
}

static bool queue_shadow(const zoe_queuing *q, pass p, zoe_color color)
{
    /* The alpha of a cut-out's texture gives its shadow the same shape. */
    if (p.material.blend == ZOE_BLEND_OPAQUE)
        p.triangles.image = NULL;
    p.material.color = color;
    p.material.blend = ZOE_BLEND_ALPHA;
    p.material.double_sided = p.material.unlit = true;
    p.depth = ZOE_DEPTH_DECAL;
    return queue_pass(q, &p);
}

/* Draws the mesh again with additive blending, as machines with one texture unit did. */
static bool queue_shine(const zoe_queuing *q, pass p)
{
    const float shine = q->frame->style.shine;
    p.triangles.image = q->frame->sphere_map;
    p.triangles.colors = NULL;
    p.material = (zoe_material){.color = zoe_color_from_floats(1, 1, 1, shine),
                                .wrap_u = ZOE_WRAP_CLAMP,
                                .wrap_v = ZOE_WRAP_CLAMP,
                                .blend = ZOE_BLEND_ADD,
                                .double_sided = p.material.double_sided,
                                .unlit = true};
    p.depth = p.depth == ZOE_DEPTH_SOLID ? ZOE_DEPTH_DECAL : p.depth;
    p.sphere_mapped = true;
    return queue_pass(q, &p);
}

/* Hidden lines are removed by painting the faces in the colour of the sky. */
static void blank_out(pass *p, zoe_color sky)
{
    p->triangles.image = NULL;
    p->triangles.colors = NULL;
    p->material =
        (zoe_material){.color = sky, .double_sided = p->material.double_sided, .unlit = true};
}

static bool queue_styled(const zoe_queuing *q, pass p)
{
    const zoe_style *style = &q->frame->style;
    if (style->shading == ZOE_WIREFRAME)
        blank_out(&p, q->frame->sky_bottom);
    const bool lit = p.triangles.normals && !p.material.unlit;
    const bool one_normal = lit && style->shading == ZOE_FLAT;
    /* A cut-out has no shape without its texture. */
    const bool one_texel = style->untextured && p.triangles.image && p.triangles.uvs &&
                           p.material.blend != ZOE_BLEND_MASK;
    if ((one_normal || one_texel) &&
        !ZOE_PICK(q->frame->simd, zoe_split_faces)(q, &p.triangles, one_normal, one_texel))
        return false;

    zoe_queue faces = {0};
    const zoe_queuing to_faces = {q->frame, &faces, q->arena, q->scratch};
    if (!queue_pass(&to_faces, &p))
        return false;
    zoe_queue_join(q->queue, faces);
    if (lit && style->shine > 0 && p.material.blend == ZOE_BLEND_OPAQUE && !queue_shine(q, p))
        return false;
    return !style->wire_color || zoe_queue_edges(q, faces, p.depth);
}

/* A batch's fixed costs are those of about this many vertices. */
#define SMALL_BATCH 128u
#define MOST_JOINED 32u

static bool is_small(const zoe_batch *batch)
{
    const zoe_triangles *t = &batch->triangles;
    return t->triangle_count && t->vertex_count <= SMALL_BATCH && t->indices.narrow &&
           !batch->sprite_count && !batch->line_count;
}

uint32_t zoe_count_joinable(const zoe_frame *frame, const zoe_batch *batches, uint32_t count)
{
    const zoe_style *style = &frame->style;
    /* Joined batches need more memory, and have only one pass. */
    if (count < 2 || !frame->small_meshes || !is_small(batches) || style->shading != ZOE_GOURAUD ||
        style->untextured || style->shine > 0 || style->wire_color)
        return 1;
    const zoe_triangles *first = &batches->triangles;
    const bool mirrored = is_mirrored(batches);
    uint32_t joined = 1;
    for (; joined < ZOE_MIN(count, MOST_JOINED); joined++) {
        const zoe_batch *next = &batches[joined];
        const zoe_triangles *t = &next->triangles;
        if (!is_small(next) || next->material != batches->material ||
            next->depth != batches->depth || t->image != first->image ||
            !t->normals != !first->normals || !t->uvs != !first->uvs ||
            !t->colors != !first->colors || is_mirrored(next) != mirrored)
            break;
    }
    return joined;
}

bool zoe_queue_triangles(const zoe_queuing *q, const zoe_batch *batch, uint32_t batch_count,
                         const zoe_placement *placement)
{
    pass p = {.triangles = batch->triangles,
              .material = batch->material ? *batch->material : ZOE_MATERIAL_DEFAULT,
              .depth = batch->depth,
              .placement = placement,
              .batches = batch,
              .batch_count = batch_count};
    if (placement->shadow)
        return queue_shadow(q, p, placement->tint);
    if (placement->tint != ZOE_WHITE)
        p.material.color = zoe_color_mul(p.material.color, placement->tint);
    if (zoe_color_channel(placement->tint, ZOE_ALPHA) < 255 && p.material.blend <= ZOE_BLEND_MASK)
        p.material.blend = ZOE_BLEND_ALPHA;
    const zoe_arena_mark mark = zoe_arena_save(q->scratch);
    const bool ok = queue_styled(q, p);
    zoe_arena_rewind(q->scratch, mark);
    return ok;
}
