/* The first pass of the visibility buffer: depths and ids. Small triangles go through a segment
 * list, and others are walked. Attributes are set up only for a packet that has a visible pixel. */
#include "raster/vector/coverage/micro_triangles.h"
#include "raster/vector/coverage/segments.h"

/* What the depth plane holds, and how it is tested. */
typedef enum test {
    TEST_SOLID,   /* an inverse depth: the greater one wins and is written */
    TEST_16_BITS, /* the same after zoe_depth_value() */
    TEST_RANKS,   /* the same for a rank, which is level across a triangle */
    TEST_OTHER,   /* see zoe_pass_depth() */
    TEST_NOTHING  /* covered pixels get a depth of 1, and there are no ids */
} test;

typedef struct drawing {
    zoe_setup setup;
    zoe_packet packet;
    union {
        zoe_pixel_list pixels;
        zoe_segment_list segments;
    };
    const zoe_tile *tile;
    const zoe_surface *surface;
} drawing;

ZOE_INLINE bool is_level(test kind)
{
    return kind == TEST_RANKS || kind == TEST_NOTHING;
}

/* The buffers, and the id of the packet's first triangle. */
typedef struct target {
    float *depths;
    uint32_t *ids;
    uint32_t first_id;
    float steps; /* see zoe_depth_steps() */
} target;

ZOE_INLINE target target_of(const drawing *d, test kind)
{
    zoe_visibility *v = d->tile->visibility;
    return kind == TEST_NOTHING
               ? (target){d->tile->depths}
               : (target){d->tile->depths, v->ids, v->next_id, zoe_depth_steps(d->tile->frame)};
}

/* Tests the vector of pixels at `offset`, and updates its depths and ids. Returns a mask of the
 * pixels that pass. Unless the triangles come `in_order`, the ids decide between equal depths. */
ZOE_INLINE zoe_words cover(const drawing *d, const target *to, ptrdiff_t offset, zoe_floats depth,
                           zoe_ints id, zoe_ints outside, bool in_order, test kind)
{
    zoe_floats old = zoe_load(to->depths + offset);
    const zoe_ints ids = kind == TEST_NOTHING ? id : (zoe_ints)zoe_load_words(to->ids + offset);
    const bool breaks_ties = !in_order && (kind == TEST_SOLID || kind == TEST_16_BITS);
    zoe_ints visible;
    if (kind == TEST_OTHER) {
        visible = zoe_pass_depth(d->tile->frame, d->surface, &old, depth, 0, outside);
    } else if (breaks_ties) {
        /* Positive floats compare correctly as integers. The earlier triangle wins a tie. */
        const zoe_ints bits =
            (zoe_ints)(kind == TEST_16_BITS ? zoe_to_16_bits(depth, to->steps) : depth) | outside;
        visible = (zoe_ints)((zoe_words)bits - (zoe_words)(ids > id)) > (zoe_ints)old;
        old = (zoe_floats)zoe_ints_max(bits, (zoe_ints)old);
    } else {
        /* An uncovered pixel gets NaN, which fails the comparison and loses the maximum. */
        depth = kind == TEST_16_BITS ? zoe_to_16_bits(depth, to->steps) : depth;
        depth = (zoe_floats)((zoe_ints)depth | outside);
        visible = depth > old;
        old = zoe_lanes_max(depth, old);
    }
    zoe_store(to->depths + offset, old);
    /* Where no depth is written, the last triangle wins. Ids are small, so they compare as halves.
     */
    if (kind != TEST_NOTHING)
        zoe_store_words(to->ids + offset,
                        in_order || kind == TEST_OTHER
                            ? (zoe_words)zoe_halves_max((zoe_halves)ids, (zoe_halves)(id & visible))
                            : (zoe_words)zoe_select_ints(visible, id, ids));
    return (zoe_words)visible;
}

/* Each traversal returns whether any pixel passed. */
ZOE_INLINE bool draw_segments(const drawing *d, test kind)
{
    const target to = target_of(d, kind);
    const zoe_segment_list *list = &d->segments;
    const zoe_floats lanes = zoe_to_floats(zoe_lane_numbers());
    zoe_words any = {0};
    for (size_t i = 0, count = list->count; i < count; i++) {
        const zoe_floats depth = is_level(kind)
                                     ? zoe_splat(list->start[i])
                                     : list->dx[i] * (list->x[i] + lanes) + list->start[i];
        any |=
            cover(d, &to, (ptrdiff_t)list->offsets[i], depth, zoe_splat_int((int32_t)list->ids[i]),
                  zoe_segment_outside(list->masks[i]), false, kind);
    }
    return zoe_sign_bits((zoe_ints)any);
}

static void cover_listed_pixels(const drawing *d)
{
    float *depths = d->tile->depths;
    for (size_t i = 0; i < d->pixels.count; i += ZOE_LANES) {
        uint32_t offsets[ZOE_LANES];
        zoe_store_words(offsets, zoe_key_offset(zoe_load_words(d->pixels.keys + i)));
        ZOE_KEEP_IN_MEMORY(offsets);
        ZOE_UNROLL
        for (int lane = 0; lane < ZOE_LANES; lane++)
            depths[offsets[lane]] = 1;
    }
}

/* For ZOE_LANES pairs of rows, the columns that may be inside the triangle, and the edge functions
 * at the first of them. The first column is a multiple of ZOE_LANES. */
typedef struct row_pairs {
    int32_t firsts[ZOE_LANES], lasts[ZOE_LANES], edges[3][ZOE_LANES];
} row_pairs;

ZOE_INLINE void find_row_pairs(row_pairs *pairs, const zoe_setup *s, uint32_t t, int32_t top)
{
    const zoe_ints rows = 2 * zoe_lane_numbers() + (top - s->top[t]);
    const float width = (float)(s->right[t] - s->left[t]);
    zoe_floats from = zoe_splat(0), to = zoe_splat(width);
    zoe_ints edges[3];
    ZOE_UNROLL
    for (int i = 0; i < 3; i++) {
        const int32_t dx = s->edges[i].dx[t], dy = s->edges[i].dy[t];
        edges[i] = s->edges[i].start[t] + rows * dy;
        /* Half a pixel is far more than rounding can move the crossing. NaN is ignored. */
        const zoe_floats crossing = zoe_to_floats(edges[i] + ZOE_MAX(dy, 0)) / (float)-dx;
        const zoe_ints step = zoe_splat_int(dx);
        from = zoe_lanes_max((zoe_floats)((zoe_ints)(crossing + 0.5f) | (step < 1)), from);
        to = zoe_lanes_min((zoe_floats)((zoe_ints)(crossing + 0.5f) | (step > -1)), to);
    }
    const zoe_ints firsts =
        (zoe_truncate(zoe_lanes_min(from, zoe_splat(width))) + s->left[t]) & -ZOE_LANES;
    zoe_store_words(pairs->firsts, (zoe_words)firsts);
    zoe_store_words(pairs->lasts,
                    (zoe_words)(zoe_truncate(zoe_lanes_max(to, zoe_splat(0))) + s->left[t]));
    ZOE_UNROLL
    for (int i = 0; i < 3; i++)
        zoe_store_words(pairs->edges[i],
                        (zoe_words)(edges[i] + (firsts - s->left[t]) * s->edges[i].dx[t]));
    ZOE_KEEP_IN_MEMORY(*pairs);
}

/* Walks a large triangle, two rows at a time. */
ZOE_INLINE bool walk(const drawing *d, uint32_t t, test kind)
{
    const target to = target_of(d, kind);
    const zoe_setup *s = &d->setup;
    zoe_ints across[3], steps[3], downs[3];
    zoe_words any = {0};
    ZOE_UNROLL
    for (int i = 0; i < 3; i++) {
        across[i] = zoe_lane_numbers() * s->edges[i].dx[t];
        steps[i] = zoe_splat_int(s->edges[i].dx[t] * ZOE_LANES);
        downs[i] = zoe_splat_int(s->edges[i].dy[t]);
    }
    const zoe_ints id = zoe_splat_int((int32_t)(to.first_id + t));
    const zoe_floats rank = zoe_splat(s->planes[ZOE_AT_INVERSE_DEPTH].origin[t]);
    const zoe_floats columns = s->x[t] + zoe_to_floats(zoe_lane_numbers());
    zoe_floats y = zoe_splat(s->y[t] + (float)s->top[t]);
    row_pairs pairs;
    for (int32_t row = s->top[t], bottom = s->bottom[t], pair = 0; row <= bottom;
         row += 2, y += 2) {
        if (pair == 0)
            find_row_pairs(&pairs, s, t, row);
        const zoe_slope slopes[2] = {
            zoe_slope_of(s, ZOE_AT_INVERSE_DEPTH, zoe_one_triangle(t), y),
            zoe_slope_of(s, ZOE_AT_INVERSE_DEPTH, zoe_one_triangle(t), y + 1)};
        zoe_ints edges[3];
        ZOE_UNROLL
        for (int i = 0; i < 3; i++)
            edges[i] = pairs.edges[i][pair] + across[i];
        zoe_floats x = columns + zoe_to_floats(zoe_splat_int(pairs.firsts[pair]));
        ptrdiff_t offset = row * ZOE_TILE_STRIDE + pairs.firsts[pair];
        const ptrdiff_t last = row * ZOE_TILE_STRIDE + pairs.lasts[pair];
        do {
            const zoe_ints outside[2] = {edges[0] | edges[1] | edges[2], (edges[0] + downs[0]) |
                                                                             (edges[1] + downs[1]) |
                                                                             (edges[2] + downs[2])};
            ZOE_UNROLL
            for (ptrdiff_t i = 0; i < 2; i++)
                any |= cover(d, &to, offset + i * ZOE_TILE_STRIDE,
                             is_level(kind) ? rank : zoe_slope_at(slopes[i], x), id,
                             outside[i] >> 31, true, kind);
            ZOE_UNROLL
            for (int i = 0; i < 3; i++)
                edges[i] += steps[i];
            x += ZOE_LANES;
            offset += ZOE_LANES;
        } while (offset <= last);
        pair = (pair + 1) % ZOE_LANES;
    }
    return zoe_sign_bits((zoe_ints)any);
}

static __attribute__((noinline)) void set_up(drawing *d, const zoe_run *run, uint32_t first,
                                             zoe_ints wanted, test kind)
{
    zoe_setup *s = &d->setup;
    zoe_packet *p = &d->packet;
    zoe_set_up_shapes(s, p, d->tile, run, first, wanted, false, false);
    if (is_level(kind)) {
        zoe_store(s->planes[ZOE_AT_INVERSE_DEPTH].origin,
                  kind == TEST_RANKS ? zoe_load(run->ranks + first) : zoe_splat(1));
        return;
    }
    const zoe_corners *c = &p->corners;
    const zoe_gradients g = zoe_gradients_of(c, p->area, p->own_left, p->own_top);
    zoe_set_up_plane(s, ZOE_AT_INVERSE_DEPTH, &g, c->inverse_depth[0], c->inverse_depth[1],
                     c->inverse_depth[2]);
}

static __attribute__((noinline)) void add_records(drawing *d)
{
    zoe_visibility *v = d->tile->visibility;
    zoe_setup *s = &d->setup;
    zoe_packet *p = &d->packet;
    const zoe_features features = d->surface->features;
    const uint32_t first = v->next_id;
    v->next_id += ZOE_LANES;
    if (!features)
        return;
    ZOE_UNROLL
    for (int corner = 0; corner < 3; corner++)
        zoe_load_records(p->pointers[corner], offsetof(zoe_vertex, u), p->surface[corner]);
    zoe_set_up_attributes(s, d->surface, p, features);
    const zoe_floats corner =
        (zoe_floats)zoe_pair(d->tile->left - p->own_left, d->tile->top - p->own_top);
    ZOE_UNROLL
    for (int i = 0; i < ZOE_AT_ALPHA; i++)
        if (zoe_has_attribute(features, i))
            zoe_store_records(&v->records[first].planes[i], sizeof *v->records,
                              zoe_load(s->planes[i].dx), zoe_load(s->planes[i].dy),
                              zoe_load(s->planes[i].origin), corner);
    for (uint32_t lane = 0; features & ZOE_WITH_MIPMAPS && lane < ZOE_LANES; lane++) {
        const zoe_image *level = s->images[lane];
        v->records[first + lane].planes[ZOE_AT_U].extra = level->width | level->height << 16;
        v->levels[first + lane] = level->texels;
    }
}

ZOE_INLINE bool draw_packet(drawing *d, test kind)
{
    if (zoe_list_segments(&d->segments, &d->setup, target_of(d, kind).first_id, is_level(kind)))
        return draw_segments(d, kind);
    bool any = false;
    for (uint32_t rest = zoe_sign_bits(zoe_load_ints(d->setup.bottom) >= 0); rest; rest &= rest - 1)
        any |= walk(d, (uint32_t)__builtin_ctz(rest) % ZOE_LANES, kind);
    return any;
}

static bool shaded_alike(const zoe_surface *a, const zoe_surface *b)
{
    return a->features == b->features && a->image == b->image && a->wrap_u == b->wrap_u &&
           a->wrap_v == b->wrap_v && (a->features & ZOE_WITH_COLORS || a->color == b->color);
}

/* Makes the buffer ready for more of the run's triangles. */
static void admit(const zoe_tile *tile, const zoe_run *run)
{
    zoe_visibility *v = tile->visibility;
    if (v->surface &&
        (v->next_id + ZOE_LANES > ZOE_MAX_RECORDS || !shaded_alike(v->surface, run->surface)))
        ZOE_WIDE(zoe_shade_visible)(tile);
    if (!v->surface) {
        v->surface = run->surface;
        v->next_id = 1;
        v->min = UINT32_MAX;
        v->max = 0;
    }
    v->min = zoe_corner_min(v->min, run->min);
    v->max = zoe_corner_max(v->max, run->max);
}

ZOE_INLINE void draw(const zoe_tile *tile, const zoe_run *run, test kind)
{
    const zoe_items *items = &run->items;
    drawing d;
    d.tile = tile;
    d.surface = run->surface;
    bool admitted = false;
    for (uint32_t first = 0; first < items->count; first += ZOE_LANES) {
        const zoe_ints wanted =
            zoe_touching(tile, items->mins + first, items->maxs + first, items->count - first);
        if (!zoe_sign_bits(wanted))
            continue;
        if (kind == TEST_NOTHING) {
            if (run->coverage && zoe_list_micro_triangles(&d.pixels, tile, run, first, wanted)) {
                cover_listed_pixels(&d);
                continue;
            }
        } else if (!admitted || tile->visibility->next_id + ZOE_LANES > ZOE_MAX_RECORDS) {
            admit(tile, run);
            admitted = true;
        }
        set_up(&d, run, first, wanted, kind);
        if (draw_packet(&d, kind) && kind != TEST_NOTHING)
            add_records(&d);
    }
}

/* The scalar build has neither a visibility buffer nor small meshes. */
void ZOE_WIDE(zoe_draw_visibility)(const zoe_tile *tile, const zoe_run *run)
{
    if (ZOE_LANES == 1)
        return;
    if (run->surface->solid)
        draw(tile, run, TEST_SOLID);
    else if (run->ranks)
        draw(tile, run, TEST_RANKS);
    else if (run->surface->writes_depth)
        draw(tile, run, TEST_16_BITS);
    else
        draw(tile, run, TEST_OTHER);
}

void ZOE_WIDE(zoe_draw_coverage)(const zoe_tile *tile, const zoe_run *run)
{
    if (ZOE_LANES > 1)
        draw(tile, run, TEST_NOTHING);
}
