/* The runtime form of a mesh. Vertex data lies in planes (all x, then all y, then all z), each
 * zoe_padded(vertex_count) long, so that a kernel loads several vertices at once.
 * To make or edit a mesh, use asset/draft.h. */
#ifndef ZOE_ASSET_MESH_H
#define ZOE_ASSET_MESH_H

#include "asset/image.h"
#include "core/maths.h"
#include "core/simd.h"

typedef enum zoe_wrap { ZOE_WRAP_REPEAT, ZOE_WRAP_CLAMP, ZOE_WRAP_MIRROR } zoe_wrap;

/* How a new colour F with alpha `a` is combined with the colour B behind it. Model files use the
 * first three modes. The others imitate game consoles. */
typedef enum zoe_blend {
    ZOE_BLEND_OPAQUE,   /* F */
    ZOE_BLEND_MASK,     /* F where a reaches the cutoff */
    ZOE_BLEND_ALPHA,    /* B + a (F - B) */
    ZOE_BLEND_HALF,     /* B / 2 + F / 2, where a is not zero */
    ZOE_BLEND_ADD,      /* B + a F */
    ZOE_BLEND_SUBTRACT, /* B - a F */
    ZOE_BLEND_STIPPLE,  /* F on every other pixel, where a is not zero */
    ZOE_BLEND_COUNT
} zoe_blend;

typedef struct zoe_material {
    const char *name;
    zoe_color color; /* multiplies the texture and the vertex colours */
    uint32_t image;  /* or ZOE_NONE */
    zoe_wrap wrap_u, wrap_v;
    zoe_blend blend;
    uint8_t cutoff; /* for ZOE_BLEND_MASK */
    bool double_sided, unlit;
    bool pixelated; /* the artist asked for no filtering */
} zoe_material;

#define ZOE_MATERIAL_DEFAULT ((zoe_material){.color = ZOE_WHITE, .image = ZOE_NONE, .cutoff = 128})

/* Three to a triangle, counter-clockwise seen from the front. One of the two is set. */
typedef struct zoe_indices {
    const uint16_t *narrow;
    const uint32_t *wide;
} zoe_indices;

static inline uint32_t zoe_index_at(zoe_indices indices, size_t corner)
{
    return indices.narrow ? indices.narrow[corner] : indices.wide[corner];
}

static inline zoe_vec3 zoe_planes_at(const float *planes, uint32_t vertex_count, uint32_t vertex)
{
    const size_t stride = zoe_padded(vertex_count);
    return (zoe_vec3){planes[vertex], planes[stride + vertex], planes[2 * stride + vertex]};
}

static inline void zoe_planes_set(float *planes, uint32_t vertex_count, uint32_t vertex, zoe_vec3 v)
{
    const size_t stride = zoe_padded(vertex_count);
    planes[vertex] = v.x;
    planes[stride + vertex] = v.y;
    planes[2 * stride + vertex] = v.z;
}

/* An array of shapes. A shape has one vector for each vertex: planes[shape][axis][vertex]. With 32
 * bits the planes are floats. With 8 or 16 bits they are unsigned integers that span the box of the
 * shape: value = min + number * ((max - min) / (2^bits - 1)). */
typedef struct zoe_shapes {
    uint32_t count, bits;
    const void *planes;
    const zoe_box *boxes; /* one for each shape */
} zoe_shapes;

size_t zoe_shapes_plane_bytes(const zoe_shapes *shapes, uint32_t vertex_count); /* all of them */
zoe_vec3 zoe_shapes_step(const zoe_shapes *shapes, uint32_t shape); /* for 8 or 16 bits */
zoe_vec3 zoe_shapes_at(const zoe_shapes *shapes, uint32_t vertex_count, uint32_t shape,
                       uint32_t vertex);

#define ZOE_PACKET_VERTICES ZOE_MAX_LANES
#define ZOE_FULL_WEIGHT 65535u

/* Skin weights, by packets of eight neighbouring vertices. A packet lists each joint that any of
 * its vertices uses, with all eight weights. Vertices are sorted so that neighbours share joints:
 * the lists stay short, no matrix is gathered, and a fifth influence is only one more entry. */
typedef struct zoe_skin_weights {
    uint32_t joint_count;    /* one past the highest joint in use; 0 if the mesh is not skinned */
    const uint32_t *starts;  /* packet p has entries starts[p] up to starts[p + 1] */
    const uint16_t *joints;  /* for each entry, a position in the skin's joint list */
    const uint16_t *weights; /* eight for each entry; a vertex's add up to ZOE_FULL_WEIGHT */
    const zoe_box *boxes;    /* for each joint, around the vertices it moves, in mesh space */
} zoe_skin_weights;

/* Returns the vertex's weight in one entry of its packet. */
static inline uint32_t zoe_skin_weight(const zoe_skin_weights *skin, size_t entry, uint32_t vertex)
{
    return skin->weights[entry * ZOE_PACKET_VERTICES + vertex % ZOE_PACKET_VERTICES];
}

typedef struct zoe_mesh {
    const char *name;
    uint32_t vertex_count, triangle_count;
    uint32_t material;
    zoe_indices indices;
    zoe_shapes positions, normals; /* one shape, or the frames of per-vertex animation */
    zoe_shapes position_deltas;    /* morph targets */
    zoe_shapes normal_deltas;      /* as many, or none */
    const float *uvs;              /* two planes, origin at the top left; or NULL */
    const zoe_color *colors;       /* one plane, or NULL */
    zoe_skin_weights skin;
    /* Optional, and never stored: the vertex of a bake's source that each one stands for. */
    const uint32_t *origins;
} zoe_mesh;

static inline uint32_t zoe_mesh_packet_count(const zoe_mesh *mesh)
{
    return zoe_padded(mesh->vertex_count) / ZOE_PACKET_VERTICES;
}

#endif
