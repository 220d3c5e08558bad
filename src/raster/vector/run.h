/* The data that queueing writes and drawing reads. Private to this folder. */
#ifndef ZOE_RASTER_VECTOR_RUN_H
#define ZOE_RASTER_VECTOR_RUN_H

#include "raster/ordering.h"
#include "raster/raster.h"

/* Screen positions are whole numbers of 1/256 pixel, with pixel centres at multiples of 256. */
#define ZOE_SUBPIXEL_BITS 8
#define ZOE_SUBPIXELS 256

/* Triangles are clipped only if they reach this many pixels from the picture's middle. Within the
 * band a side spans under 2^22 subpixels, which keeps the edge functions inside 32 bits. */
#define ZOE_GUARD_BAND 8000.0f

/* The planes that a vertex lies outside, in the top byte of zoe_vertex.back. */
#define ZOE_OUTSIDE_SHIFT 24
enum { ZOE_NEAR, ZOE_LEFT, ZOE_RIGHT, ZOE_ABOVE, ZOE_BELOW, ZOE_PLANE_COUNT };

/* A projected vertex. It is two records of four fields, and culling reads only the first. */
typedef struct zoe_vertex {
    union {
        struct {
            int32_t x, y;
            float inverse_depth; /* 1 / depth, which is linear across the screen */
        };
        zoe_vec3 unprojected; /* used if outside a plane; see zoe_frame_projection() */
    };
    uint32_t back; /* the back face's colour, and the outside bits in the top byte */
    float u, v;
    zoe_color color;
    /* From the lowest byte: front light, back light, fog. Light is stored here only for cel bands
     * and light tables, which apply it per pixel. Otherwise the colours include it. */
    uint32_t shade;
} zoe_vertex;

/* Gives (x * w, y * w, depth), with x and y in pixels from the picture's middle and w from
 * zoe_divisor(). */
zoe_affine zoe_frame_projection(const zoe_frame *frame);

/* The subpixel position of the picture's middle. The clipper and the vertex kernel share it. */
static inline float zoe_subpixel_origin(int32_t pixels)
{
    return (float)(pixels - 1) * (ZOE_SUBPIXELS / 2.0f);
}

static inline bool zoe_style_has_fog(const zoe_style *style)
{
    return style->fog_end > style->fog_start;
}

static inline bool zoe_style_has_light_table(const zoe_style *style)
{
    return style->palette && style->palette->row_count;
}

static inline bool zoe_style_lights_pixels(const zoe_style *style)
{
    return style->cel_bands || zoe_style_has_light_table(style);
}

static inline uint32_t zoe_style_slots(const zoe_style *style)
{
    return style->order_slots ? ZOE_MIN(style->order_slots, 65536) : ZOE_USUAL_SLOTS;
}

/* The steps of the pixel kernel that a surface needs. The kernel is written once and takes a set of
 * these bits. Where the set is a constant, the compiler drops the other steps. */
typedef uint32_t zoe_features;
enum {
    ZOE_WITH_COLORS = 1 << 0, /* vertex colours; without them the surface has one colour */
    ZOE_WITH_TEXTURE = 1 << 1,
    /* Without this, texels have 32 bits, and the sides are powers of two and repeat. */
    ZOE_WITH_ANY_IMAGE = 1 << 2,
    ZOE_WITH_THREE_POINT = 1 << 3,
    ZOE_WITH_BILINEAR = 1 << 4,
    ZOE_WITH_MIPMAPS = 1 << 5,
    ZOE_WITH_AFFINE = 1 << 6,
    ZOE_WITH_SUBDIVIDED = 1 << 7,
    ZOE_WITH_CEL_BANDS = 1 << 8,
    ZOE_WITH_LIGHT_TABLE = 1 << 9,
    ZOE_WITH_FOG = 1 << 10,
    ZOE_WITH_ALPHA = 1 << 11, /* a cut-out, or blending */

    ZOE_WITH_LIGHT = ZOE_WITH_CEL_BANDS | ZOE_WITH_LIGHT_TABLE,
    ZOE_WITH_FILTER = ZOE_WITH_THREE_POINT | ZOE_WITH_BILINEAR,
    ZOE_WITH_LIT_TEXTURE = ZOE_WITH_COLORS | ZOE_WITH_TEXTURE,
};

/* A material, resolved against the style. */
typedef struct zoe_surface {
    const zoe_image *image;
    zoe_features features;
    zoe_color color; /* used if there are no vertex colours */
    zoe_filter filter;
    zoe_wrap wrap_u, wrap_v;
    zoe_blend blend;
    float depth_bias; /* multiplies inverse depth */
    uint8_t cutoff;
    bool double_sided, mirrored;
    bool tests_depth, writes_depth;
    bool solid;    /* the usual case: opaque, in a floating-point depth buffer */
    bool sorts;    /* takes part in painter's order */
    bool once;     /* see zoe_placement.shadow */
    bool outlines; /* only the edges of the triangles are drawn */
    bool scenery, subdivides;
    zoe_vec3 shadow_end; /* see zoe_placement */
    /* A plain shadow's inverse depth at pixel (x, y) is plane.x * x + (plane.y * y + plane.z). */
    zoe_vec3 plane;
} zoe_surface;

/* A plain shadow has one colour and lies in one plane, so its triangles give only coverage. */
static inline bool zoe_surface_is_plain_shadow(const zoe_surface *surface)
{
    return surface->once && surface->features == ZOE_WITH_ALPHA;
}

/* Whether the visibility buffer can draw it. Pixels of different triangles are shaded side by side
 * there, and only simple images can differ from lane to lane. */
static inline bool zoe_surface_defers(const zoe_surface *surface)
{
    const zoe_features mixed = ZOE_WITH_MIPMAPS | ZOE_WITH_ANY_IMAGE;
    return !(surface->features & ZOE_WITH_ALPHA) && (surface->features & mixed) != mixed;
}

static inline bool zoe_surface_warps(const zoe_frame *frame, const zoe_surface *surface)
{
    return frame->style.mapping == ZOE_AFFINE && !frame->orthographic && surface->image &&
           !frame->style.untextured;
}

static inline bool zoe_surface_sorts_as_scenery(const zoe_frame *frame, const zoe_surface *surface)
{
    return frame->style.hiding == ZOE_PAINTER && surface->scenery && surface->sorts;
}

/* A sprite on the screen. Texel positions have 16 fraction bits, and are for the first pixel. */
typedef struct zoe_blit {
    const zoe_image *image;
    int32_t u, v, u_step, v_step;
    float inverse_depth;
    uint16_t left, right, bottom; /* the cell's outermost texels */
} zoe_blit;

/* A rectangle of pixels is two corners, both included, each packed as x | y << 16. */
static inline uint32_t zoe_corner(int32_t x, int32_t y)
{
    return (uint32_t)x | (uint32_t)y << 16;
}

static inline int32_t zoe_corner_x(uint32_t corner)
{
    return (int32_t)(corner & 0xffff);
}

static inline int32_t zoe_corner_y(uint32_t corner)
{
    return (int32_t)(corner >> 16);
}

static inline uint32_t zoe_corner_min(uint32_t a, uint32_t b)
{
    return ZOE_MIN(a & 0xffff, b & 0xffff) | ZOE_MIN(a & 0xffff0000, b & 0xffff0000);
}

static inline uint32_t zoe_corner_max(uint32_t a, uint32_t b)
{
    return ZOE_MAX(a & 0xffff, b & 0xffff) | ZOE_MAX(a & 0xffff0000, b & 0xffff0000);
}

/* The most items in a run. Longer runs need fewer kernel calls. Shorter runs have smaller
 * rectangles, so more tiles can skip them. */
#define ZOE_RUN_ITEMS 512u

/* Items that may cover a pixel, each with its bounding rectangle. The arrays have ZOE_MAX_LANES
 * spare entries. */
typedef struct zoe_items {
    uint32_t count;
    uint32_t *numbers; /* of a triangle or a blit */
    uint32_t *mins, *maxs;
} zoe_items;

/* Consecutive triangles, or sprites, of one batch. */
struct zoe_run {
    zoe_run *next;
    const zoe_surface *surface;
    const zoe_vertex *vertices;
    zoe_indices indices;
    const zoe_blit *blits; /* instead of the two above */
    /* A sorted run mixes batches, so each of its items takes the fields above from its own source
     * run. */
    const zoe_run **sources;
    /* Set only while a small mesh is drawn. For a micro triangle it is the coverage mask; for a
     * larger triangle it is all ones. */
    const uint32_t *coverage;
    const uint32_t *small_mesh; /* a small mesh's picture; only `min` and `max` are set with it */
    zoe_items items;
    /* In painter's order: each item's rank, or one for a whole shadow, or NULL. See painter.c. */
    const float *ranks;
    uint32_t min, max;
    bool ranked_only; /* the items were not sorted */
};

static inline const zoe_vertex *zoe_item_corner(const zoe_run *run, uint32_t item, size_t corner)
{
    return &run->vertices[zoe_index_at(run->indices,
                                       3 * (size_t)run->items.numbers[item] + corner)];
}

static inline zoe_queue zoe_queue_of(zoe_run *run)
{
    return (zoe_queue){run, run, 1};
}

typedef struct zoe_sorted_item {
    zoe_run *run;
    uint32_t item;
} zoe_sorted_item;

/* The queue and the memory that receive one batch. */
typedef struct zoe_queuing {
    const zoe_frame *frame;
    zoe_queue *queue;
    zoe_arena *arena, *scratch;
} zoe_queuing;

zoe_items zoe_items_create(zoe_arena *arena, uint32_t capacity);

/* All of these return false when an arena runs out. */

/* Adds a copy of the run, unless it is empty. */
bool zoe_queue_run(const zoe_queuing *q, const zoe_run *run);

/* Culls and clips triangles whose vertices are projected. */
bool zoe_queue_projected(const zoe_queuing *q, const zoe_surface *surface,
                         const zoe_vertex *vertices, zoe_indices indices, uint32_t triangle_count);

bool zoe_queue_triangles(const zoe_queuing *q, const zoe_batch *batch, uint32_t batch_count,
                         const zoe_placement *placement);
bool zoe_queue_sprites(const zoe_queuing *q, const zoe_batch *batch,
                       const zoe_placement *placement);
bool zoe_queue_lines(const zoe_queuing *q, const zoe_batch *batch, const zoe_placement *placement);

/* Takes the triangles that need subdividing out of a culled run, and queues their pieces. */
bool zoe_queue_subdivided(const zoe_queuing *q, zoe_run *run);

/* Queues the runs from `first` up to `end` from far to near, as new runs. `used_ranks` starts at
 * zero in each frame. */
bool zoe_queue_far_to_near(const zoe_queuing *q, zoe_run *first, const zoe_run *end,
                           uint64_t *used_ranks);

/* Outlines every triangle of those runs. */
bool zoe_queue_edges(const zoe_queuing *q, zoe_queue triangles, zoe_depth_use depth);

/* `colored` is false if every vertex has the material's colour. Returns NULL when the arena runs
 * out. */
zoe_surface *zoe_surface_create(const zoe_queuing *q, const zoe_material *material,
                                const zoe_image *image, zoe_depth_use depth, bool colored);

#endif
