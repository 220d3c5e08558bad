/* Queues a batch of triangles. It takes one pass, and more if the style has shine or edges. */
#include "raster/vector/kernels.h"
#include "raster/vector/memory.h"

/* The input for one pass through the vertex kernel and culling. */
typedef struct pass {
    zoe_triangles triangles;
    zoe_material material;
    zoe_affine view_from_mesh;
    zoe_depth_use depth;
    const zoe_placement *placement;
    bool sphere_mapped;
} pass;

static bool queue_pass(const zoe_queuing *q, const pass *p)
{
    const zoe_triangles *in = &p->triangles;
    const zoe_image *image = in->uvs || p->sphere_mapped ? in->image : NULL;
    const zoe_arena_mark mark = zoe_arena_save(q->arena);
    zoe_surface *surface = zoe_surface_create(q, &p->material, image, p->depth);
    zoe_vertex *vertices = ZOE_TAKE(q->arena, zoe_vertex, zoe_padded(in->vertex_count));
    if (!surface || !vertices)
        return false;
    surface->mirrored = in->mirrored != (zoe_affine_determinant(p->view_from_mesh) < 0);
    surface->once = p->placement->shadow;
    surface->shadow_end = p->placement->shadow_end;
    surface->scenery = p->placement->scenery;
    surface->subdivides =
        q->frame->style.subdivide && !surface->once &&
        (zoe_surface_warps(q->frame, surface) || zoe_surface_sorts_as_scenery(q->frame, surface));
    const zoe_vertex_job job = {.frame = q->frame,
                                .triangles = in,
                                .view_from_mesh = p->view_from_mesh,
                                .color = p->material.color,
                                .lit = in->normals && !p->material.unlit,
                                .double_sided = p->material.double_sided,
                                .sphere_mapped = p->sphere_mapped};
    ZOE_PICK(q->frame->simd, zoe_project_vertices)(&job, vertices);
    /* Edges are made from queued triangles, and a small mesh queues none. */
    if (q->frame->small_meshes && !q->frame->style.wire_color &&
        ZOE_PICK(q->frame->simd, zoe_queue_small_mesh)(q, surface, in, vertices, mark)) {
        q->queue->saved_bytes += zoe_pass_bytes(in->vertex_count, in->triangle_count);
        return !q->arena->failed;
    }
    return zoe_queue_projected(q, surface, vertices, in->indices, in->triangle_count);
}

static bool queue_shadow(const zoe_queuing *q, pass p, zoe_color color)
{
    p.triangles.image = NULL;
    p.material = (zoe_material){
        .color = color, .blend = ZOE_BLEND_ALPHA, .double_sided = true, .unlit = true};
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
    if ((one_normal || one_texel) && !zoe_split_faces(q, &p.triangles, one_normal, one_texel))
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

bool zoe_queue_triangles(const zoe_queuing *q, const zoe_batch *batch,
                         const zoe_placement *placement)
{
    pass p = {.triangles = batch->triangles,
              .material = batch->material ? *batch->material : ZOE_MATERIAL_DEFAULT,
              .view_from_mesh = zoe_affine_mul(placement->view_from_model, batch->model_from_mesh),
              .depth = batch->depth,
              .placement = placement};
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
