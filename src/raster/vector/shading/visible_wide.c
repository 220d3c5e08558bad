/* The second pass of the visibility buffer: it shades each block of pixels once. */
#include "raster/vector/shading/shade.h"

#define ROW_BLOCKS (ZOE_TILE_WIDTH / ZOE_BLOCK_WIDTH)
_Static_assert(ZOE_LANES == 1 || ROW_BLOCKS == 32, "one bit for each block of a row");

/* A row of blocks. */
typedef struct row {
    zoe_fragments waiting[ZOE_WAITING_FRAGMENTS];
    uint32_t *ids;
    int32_t y;
    uint32_t plain, mixed; /* one bit for each block that shows one triangle, or an edge */
} row;

/* Each lane takes one block. */
static void classify_blocks(row *r, int32_t left, int32_t right)
{
    enum { GROUP = ZOE_LANES * ZOE_BLOCK_WIDTH };
    r->plain = r->mixed = 0;
    for (ptrdiff_t x = left & -GROUP; x <= right; x += GROUP) {
        const void *blocks[ZOE_LANES];
        ZOE_UNROLL
        for (ptrdiff_t lane = 0; lane < ZOE_LANES; lane++)
            blocks[lane] = r->ids + x + lane * ZOE_BLOCK_WIDTH;
        zoe_ints first = {0}, differences = {0};
        ZOE_UNROLL
        for (size_t y = 0; y < ZOE_BLOCK_HEIGHT; y++) {
            zoe_floats columns[4];
            zoe_load_records(blocks, y * sizeof(uint32_t[ZOE_TILE_STRIDE]), columns);
            first = y ? first : (zoe_ints)columns[0];
            ZOE_UNROLL
            for (int i = 0; i < 4; i++)
                differences |= (zoe_ints)columns[i] ^ first;
        }
        const zoe_ints mixed = differences > 0;
        r->plain |= zoe_sign_bits(~mixed & (first > 0)) << x / ZOE_BLOCK_WIDTH;
        r->mixed |= zoe_sign_bits(mixed) << x / ZOE_BLOCK_WIDTH;
    }
}

/* A large texture does not stay in the cache. A few pixels of a block bring in most of its texels.
 * The looks with affine mapping or a three-point filter have small textures. */
ZOE_INLINE void prefetch_texels(zoe_fragments *f, const zoe_color *texels, bool own_levels,
                                zoe_features features)
{
    const zoe_features excluded = ZOE_WITH_ANY_IMAGE | ZOE_WITH_AFFINE | ZOE_WITH_THREE_POINT;
    if (!(features & ZOE_WITH_TEXTURE) || features & excluded)
        return;
    ZOE_KEEP_IN_MEMORY(f->texels.addresses[0]);
    const int lanes[3] = {0, ZOE_LANES / 4, ZOE_LANES - 1};
    ZOE_UNROLL
    for (int i = 0; i < 3; i++)
        __builtin_prefetch((own_levels ? f->texels.levels[lanes[i]] : texels) +
                           f->texels.addresses[0][lanes[i]]);
}

/* Neighbouring blocks of one triangle share its slopes. */
ZOE_INLINE zoe_fragments *interpolate_plain(const row *r, zoe_fragments *f, const zoe_visibility *v,
                                            const zoe_sampler *sampler, zoe_features features)
{
    const uint32_t *ids = r->ids;
    for (uint32_t rest = r->plain; rest;) {
        int32_t column = __builtin_ctz(rest) * ZOE_BLOCK_WIDTH;
        const uint32_t id = ids[column];
        const zoe_triangle_record *record = &v->records[id];
        uint32_t corner = 0, size = 0;
        ZOE_UNROLL
        for (int i = 0; i < ZOE_AT_ALPHA; i++)
            if (zoe_has_attribute(features, i))
                corner = record->planes[i].extra;
        const zoe_floats y = zoe_to_floats(zoe_block_rows() + (r->y + (int16_t)(corner >> 16)));
        zoe_floats x = zoe_to_floats(zoe_block_columns() + (column + (int16_t)corner));
        zoe_slope slopes[ZOE_ATTRIBUTE_COUNT] = {0};
        ZOE_UNROLL
        for (int i = 0; i < ZOE_AT_ALPHA; i++)
            if (zoe_has_attribute(features, i))
                slopes[i] = (zoe_slope){zoe_splat(record->planes[i].dx),
                                        record->planes[i].dy * y + record->planes[i].origin};
        const bool mipmaps = features & ZOE_WITH_MIPMAPS;
        const zoe_color *level = NULL;
        if (mipmaps) {
            size = record->planes[ZOE_AT_U].extra;
            level = v->levels[id];
        }
        const zoe_ints width = zoe_splat_int(mipmaps ? zoe_corner_x(size) : sampler->width);
        const zoe_ints height = zoe_splat_int(mipmaps ? zoe_corner_y(size) : sampler->height);
        uint32_t bit = rest & -rest;
        do {
            zoe_floats values[ZOE_ATTRIBUTE_COUNT];
            zoe_values_at(values, slopes, x, features);
            zoe_interpolate(f, sampler, width, height, slopes, x, values, features);
            prefetch_texels(f, mipmaps ? level : sampler->texels, false, features);
            if (mipmaps)
                f->texels.levels[0] = level;
            f++->offset = column;
            rest ^= bit;
            bit += bit;
            x += ZOE_BLOCK_WIDTH;
            column += ZOE_BLOCK_WIDTH;
        } while ((rest & bit) && ids[column] == id);
    }
    return f;
}

/* Each lane reads the record of its own triangle. */
ZOE_INLINE void interpolate_mixed(const row *r, zoe_fragments *f, const zoe_visibility *v,
                                  const zoe_sampler *sampler, int32_t column, zoe_features features)
{
    /* An empty pixel borrows the first triangle, so that its texel can be read. */
    const zoe_ints block = (zoe_ints)zoe_load_block(r->ids + column);
    uint32_t offsets[ZOE_LANES];
    f->visible = block > 0;
    f->offset = column;
    zoe_store_words(offsets, (zoe_words)(block + 1 + f->visible) * (uint32_t)sizeof *v->records);
    ZOE_KEEP_IN_MEMORY(offsets);
    const void *records[ZOE_LANES];
    ZOE_UNROLL
    for (int lane = 0; lane < ZOE_LANES; lane++) {
        records[lane] = (const char *)v->records + offsets[lane];
        ZOE_COMPUTE_POINTER_NOW(records[lane]);
        if (features & ZOE_WITH_MIPMAPS)
            f->texels.levels[lane] = v->levels[offsets[lane] / sizeof *v->records];
    }
    zoe_slope slopes[ZOE_ATTRIBUTE_COUNT] = {0};
    zoe_floats values[ZOE_ATTRIBUTE_COUNT] = {0}, x = {0}, y = {0};
    zoe_ints width = zoe_splat_int(sampler->width), height = zoe_splat_int(sampler->height);
    bool placed = false;
    /* The order is backward, so that the position does not come from the plane of u. */
    ZOE_UNROLL
    for (int i = ZOE_AT_ALPHA - 1; i >= 0; i--) {
        if (!zoe_has_attribute(features, i))
            continue;
        zoe_floats fields[4];
        zoe_load_records(records, (size_t)i * sizeof(float[4]), fields);
        if (!placed) {
            const zoe_ints pixels = (zoe_block_columns() + column) | (zoe_block_rows() + r->y)
                                                                         << 16;
            const zoe_ints own = (zoe_ints)((zoe_halves)fields[3] + (zoe_halves)pixels);
            x = zoe_to_floats(own & 0xffff);
            y = zoe_to_floats(own >> 16);
            placed = true;
        }
        if (i == ZOE_AT_U && features & ZOE_WITH_MIPMAPS) {
            width = (zoe_ints)fields[3] & 0xffff;
            height = (zoe_ints)fields[3] >> 16;
        }
        slopes[i] = (zoe_slope){fields[0], fields[1] * y + fields[2]};
        values[i] = zoe_slope_at(slopes[i], x);
        if (!(features & ZOE_WITH_SUBDIVIDED))
            ZOE_COMPUTE_NOW(values[i]);
    }
    zoe_interpolate(f, sampler, width, height, slopes, x, values, features);
    prefetch_texels(f, sampler->texels, features & ZOE_WITH_MIPMAPS, features);
}

ZOE_INLINE void shade_row(row *r, const zoe_tile *tile, zoe_features features)
{
    const zoe_visibility *v = tile->visibility;
    zoe_shader shader = zoe_shader_for(&tile->frame->style, v->surface, features);
    zoe_color *colors = tile->colors + r->y * ZOE_TILE_STRIDE;
    zoe_fragments *plain_end = interpolate_plain(r, r->waiting, v, &shader.sampler, features);
    zoe_fragments *end = plain_end;
    for (uint32_t rest = r->mixed; rest; rest &= rest - 1)
        interpolate_mixed(r, end++, v, &shader.sampler, __builtin_ctz(rest) * ZOE_BLOCK_WIDTH,
                          features);
    const zoe_fragments *f = r->waiting;
    for (; f < plain_end; f++) {
        if (features & ZOE_WITH_MIPMAPS)
            shader.sampler.texels = f->texels.levels[0];
        const zoe_words color = zoe_shade(&shader, f, features & ~(zoe_features)ZOE_WITH_MIPMAPS);
        zoe_store_block(colors + f->offset, (zoe_floats)(color | 0xff000000));
    }
    for (; f < end; f++) {
        zoe_color *at = colors + f->offset;
        const zoe_words color = zoe_shade(&shader, f, features) | 0xff000000;
        zoe_store_block(at, zoe_select(f->visible, (zoe_floats)color, zoe_load_block(at)));
    }
}

/* The features of an opaque model in each look. Any other set takes the general kernel. */
#define KERNELS(X)                                                                                 \
    X(plain, 0)                                                                                    \
    X(color, ZOE_WITH_COLORS)                                                                      \
    X(nearest, ZOE_WITH_LIT_TEXTURE)                                                               \
    X(bilinear, ZOE_WITH_LIT_TEXTURE | ZOE_WITH_BILINEAR)                                          \
    X(affine, ZOE_WITH_LIT_TEXTURE | ZOE_WITH_AFFINE)                                              \
    X(doom, ZOE_WITH_TEXTURE | ZOE_WITH_LIGHT_TABLE)                                               \
    X(quake, ZOE_WITH_TEXTURE | ZOE_WITH_LIGHT_TABLE | ZOE_WITH_SUBDIVIDED | ZOE_WITH_MIPMAPS)     \
    X(n64, ZOE_WITH_LIT_TEXTURE | ZOE_WITH_THREE_POINT | ZOE_WITH_MIPMAPS | ZOE_WITH_FOG)

#define DEFINE_KERNEL(name, FEATURES)                                                              \
    static void shade_##name(row *r, const zoe_tile *tile)                                         \
    {                                                                                              \
        shade_row(r, tile, FEATURES);                                                              \
    }
KERNELS(DEFINE_KERNEL)
DEFINE_KERNEL(any, tile->visibility->surface->features & ~(zoe_features)ZOE_WITH_ALPHA)

typedef void row_kernel(row *r, const zoe_tile *tile);

static row_kernel *kernel_for(zoe_features features)
{
#define CHOOSE(name, FEATURES)                                                                     \
    case FEATURES:                                                                                 \
        return shade_##name;
    switch (features) {
        KERNELS(CHOOSE)
    default:
        return shade_any;
    }
}

void ZOE_WIDE(zoe_shade_visible)(const zoe_tile *tile)
{
    zoe_visibility *v = tile->visibility;
    if (ZOE_LANES == 1 || !v->surface)
        return;
    const uint32_t corner = zoe_corner(tile->left, tile->top);
    const uint32_t min = zoe_corner_max(v->min, corner) - corner;
    const uint32_t max = zoe_corner_min(v->max, zoe_corner(tile->right, tile->bottom)) - corner;
    const int32_t left = zoe_corner_x(min), right = zoe_corner_x(max);
    const int32_t top = zoe_corner_y(min), bottom = zoe_corner_y(max);
    /* The first pass may have written past the tile's edges. */
    for (int32_t y = top; y <= bottom + 1; y++)
        zoe_store_words(v->ids + y * ZOE_TILE_STRIDE + right + 1, (zoe_words){0});
    for (int32_t x = left; x <= right; x += ZOE_LANES)
        zoe_store_words(v->ids + (bottom + 1) * ZOE_TILE_STRIDE + x, (zoe_words){0});
    row_kernel *const shade = kernel_for(v->surface->features);
    row r;
    for (r.y = top; r.y <= bottom; r.y += ZOE_BLOCK_HEIGHT) {
        r.ids = v->ids + r.y * ZOE_TILE_STRIDE;
        classify_blocks(&r, left, right);
        const uint32_t used = r.plain | r.mixed;
        if (!used)
            continue;
        shade(&r, tile);
        const int32_t end = (32 - __builtin_clz(used)) * ZOE_BLOCK_WIDTH;
        for (int32_t x = __builtin_ctz(used) * ZOE_BLOCK_WIDTH & -ZOE_LANES; x < end;
             x += ZOE_LANES) {
            ZOE_UNROLL
            for (int32_t y = 0; y < ZOE_BLOCK_HEIGHT; y++)
                zoe_store_words(r.ids + y * ZOE_TILE_STRIDE + x, (zoe_words){0});
        }
    }
    v->surface = NULL;
}
