/* Reads the pieces in the order of asset/pack/stored.c. Each piece begins where the last one ended,
 * so none can overlap another or be misaligned, and one check keeps all of them inside the pack.
 * zoe_model_validate checks the values in them. */
#include "formats/pack/open.h"

#include "asset/pack/stored.h"

#include <string.h>

_Static_assert(sizeof(zoe_pack_header) == ZOE_STORED_HEADER_BYTES, "the header is counted");

typedef struct pack_start {
    zoe_pack_header file;
    zoe_stored_model model;
} pack_start;

/* Once `problem` is set, every later read returns NULL. */
typedef struct reader {
    const uint8_t *pack;
    size_t at, size;
    const char *problem;
} reader;

static void expect(reader *r, bool valid, const char *problem)
{
    if (!valid && !r->problem)
        r->problem = problem;
}

static void expect_known(reader *r, bool known)
{
    expect(r, known, "it has a flag or a mode that this version does not define");
}

static const void *take(reader *r, uint64_t count, size_t size)
{
    size_t bytes;
    const bool fits = !__builtin_mul_overflow(count, size, &bytes) && bytes <= r->size - r->at;
    expect(r, fits, "it reaches past the end of the pack");
    if (r->problem)
        return NULL;
    const uint8_t *piece = r->pack + r->at;
    r->at += zoe_stored_size(bytes);
    return piece;
}

#define TAKE(r, type, count) ((const type *)take(r, count, sizeof(type)))

static const char *take_name(reader *r)
{
    size_t length = 0;
    while (r->at + length < r->size && r->pack[r->at + length])
        length++;
    return TAKE(r, char, length + 1);
}

static void read_image(reader *r, void *item)
{
    const zoe_stored_image *record = TAKE(r, zoe_stored_image, 1);
    if (!record)
        return;
    expect_known(r, record->flags <= ZOE_IMAGE_INDEXED);
    const uint64_t count = (uint64_t)record->width * record->height;
    zoe_image *image = item;
    *image = (zoe_image){.width = record->width, .height = record->height};
    if (record->flags & ZOE_IMAGE_INDEXED) {
        image->palette = TAKE(r, zoe_color, 256);
        image->indices = TAKE(r, uint8_t, count);
    } else {
        image->texels = TAKE(r, zoe_color, count);
    }
}

static void read_material(reader *r, void *item)
{
    const zoe_stored_material *record = TAKE(r, zoe_stored_material, 1);
    if (!record)
        return;
    expect_known(r, record->flags < 2 * ZOE_MATERIAL_PIXELATED);
    *(zoe_material *)item = (zoe_material){
        .name = take_name(r),
        .color = record->color,
        .image = record->image,
        .wrap_u = (zoe_wrap)record->wrap_u, /* a byte fits even the shortest enum */
        .wrap_v = (zoe_wrap)record->wrap_v,
        .blend = (zoe_blend)record->blend,
        .cutoff = record->cutoff,
        .double_sided = record->flags & ZOE_MATERIAL_DOUBLE_SIDED,
        .unlit = record->flags & ZOE_MATERIAL_UNLIT,
        .pixelated = record->flags & ZOE_MATERIAL_PIXELATED,
    };
}

static zoe_shapes take_shapes(reader *r, uint32_t count, uint32_t bits, uint32_t stride)
{
    expect_known(r, bits == 8 || bits == 16 || bits == 32);
    zoe_shapes shapes = {.count = count, .bits = bits};
    shapes.boxes = TAKE(r, zoe_box, count);
    shapes.planes = take(r, (uint64_t)count * stride, (size_t)3 * (bits / 8));
    return shapes;
}

static zoe_skin_weights take_skin_weights(reader *r, uint32_t joint_count, uint32_t packets)
{
    zoe_skin_weights skin = {.joint_count = joint_count};
    skin.starts = TAKE(r, uint32_t, packets + 1);
    const uint64_t entries = skin.starts ? skin.starts[packets] : 0;
    skin.joints = TAKE(r, uint16_t, entries);
    skin.weights = TAKE(r, uint16_t, entries * ZOE_PACKET_VERTICES);
    skin.boxes = TAKE(r, zoe_box, joint_count);
    return skin;
}

static void read_mesh(reader *r, void *item)
{
    const zoe_stored_mesh *record = TAKE(r, zoe_stored_mesh, 1);
    if (!record)
        return;
    expect_known(r, record->flags < 2 * ZOE_MESH_NORMAL_DELTAS);
    /* A larger count could overflow to zero when it is padded. */
    expect(r, record->vertex_count <= r->size, "it has more vertices than the pack can hold");
    const uint32_t stride = zoe_padded(record->vertex_count);
    const uint64_t corners = 3 * (uint64_t)record->triangle_count;
    const uint32_t normal_target_count =
        record->flags & ZOE_MESH_NORMAL_DELTAS ? record->target_count : 0;
    zoe_mesh *mesh = item;
    *mesh = (zoe_mesh){.name = take_name(r),
                       .vertex_count = record->vertex_count,
                       .triangle_count = record->triangle_count,
                       .material = record->material};
    if (record->flags & ZOE_MESH_WIDE_INDICES)
        mesh->indices.wide = TAKE(r, uint32_t, corners);
    else
        mesh->indices.narrow = TAKE(r, uint16_t, corners);
    mesh->positions = take_shapes(r, record->frame_count, record->bits[0], stride);
    mesh->normals = take_shapes(r, record->frame_count, record->bits[1], stride);
    mesh->position_deltas = take_shapes(r, record->target_count, record->bits[2], stride);
    mesh->normal_deltas = take_shapes(r, normal_target_count, record->bits[3], stride);
    if (record->flags & ZOE_MESH_UVS)
        mesh->uvs = TAKE(r, float, 2 * (uint64_t)stride);
    if (record->flags & ZOE_MESH_COLORS)
        mesh->colors = TAKE(r, zoe_color, stride);
    if (record->joint_count)
        mesh->skin = take_skin_weights(r, record->joint_count, zoe_mesh_packet_count(mesh));
}

static void read_node(reader *r, void *item)
{
    const zoe_stored_node *record = TAKE(r, zoe_stored_node, 1);
    if (!record)
        return;
    expect_known(r, record->flags <= ZOE_NODE_LOCATOR);
    *(zoe_node *)item =
        (zoe_node){take_name(r), record->parent, record->rest, record->flags & ZOE_NODE_LOCATOR};
}

static void read_skin(reader *r, void *item)
{
    const uint32_t *joint_count = TAKE(r, uint32_t, 1);
    if (!joint_count)
        return;
    zoe_skin *skin = item;
    *skin = (zoe_skin){.joint_count = *joint_count};
    skin->nodes = TAKE(r, uint32_t, *joint_count);
    skin->joint_from_mesh = TAKE(r, zoe_affine, *joint_count);
}

static void read_weight(reader *r, void *item)
{
    const float *rest = TAKE(r, float, 1);
    if (rest)
        *(zoe_morph_weight *)item = (zoe_morph_weight){take_name(r), *rest};
}

static void read_clip(reader *r, void *item)
{
    const zoe_stored_clip *record = TAKE(r, zoe_stored_clip, 1);
    if (!record)
        return;
    zoe_clip *clip = item;
    *clip = (zoe_clip){.name = take_name(r),
                       .duration_seconds = record->duration_seconds,
                       .track_count = record->track_count,
                       .target_count = record->target_count,
                       .time_count = record->time_count,
                       .float_count = record->float_count,
                       .quantised_count = record->quantised_count,
                       .frame_key_count = record->frame_key_count};
    clip->tracks = TAKE(r, zoe_track, clip->track_count);
    clip->targets = TAKE(r, uint16_t, clip->target_count);
    clip->times = TAKE(r, float, clip->time_count);
    clip->floats = TAKE(r, float, clip->float_count);
    clip->quantised = TAKE(r, uint16_t, clip->quantised_count);
    clip->frame_keys = TAKE(r, zoe_frame_key, clip->frame_key_count);
}

static zoe_atlas take_atlas(reader *r, uint32_t frame_count)
{
    const zoe_stored_atlas *record = TAKE(r, zoe_stored_atlas, 1);
    if (!record)
        return (zoe_atlas){0};
    const zoe_cell *cells = TAKE(r, zoe_cell, (uint64_t)frame_count * record->direction_count);
    return (zoe_atlas){record->direction_count, cells, record->anchor, record->texel_size};
}

/* A block with an unknown tag is skipped, so later writers may add optional data. */
static void read_blocks(reader *r, zoe_atlas *atlas, zoe_clip *clips, uint32_t clip_count)
{
    while (!r->problem && r->at < r->size) {
        const zoe_stored_block *block = TAKE(r, zoe_stored_block, 1);
        const uint8_t *bytes = block ? TAKE(r, uint8_t, block->size) : NULL;
        if (bytes && block->tag == ZOE_BLOCK_YAW && block->size == sizeof(float)) {
            memcpy(&atlas->yaw_degrees, bytes, sizeof(float));
            expect(r, fabsf(atlas->yaw_degrees) <= 360, "the sprites' yaw is out of range");
        }
        if (!bytes || block->tag != ZOE_BLOCK_ONCE)
            continue;
        expect(r, block->size == (uint64_t)clip_count * sizeof(uint32_t),
               "the ONCE block does not match the clips");
        for (uint32_t i = 0; i < clip_count && !r->problem; i++)
            clips[i].once = bytes[i * sizeof(uint32_t)] != 0;
    }
}

/* ---- The tables of pointers, which are all that opening allocates ---- */

enum { IMAGES, MATERIALS, MESHES, NODES, SKINS, WEIGHTS, CLIPS, TABLE_COUNT };

#define COUNT_AT(name) offsetof(zoe_stored_model, name##_count)

static const struct table {
    const char *what;
    size_t count_at, item_size;
    uint32_t limit;
    void (*read)(reader *r, void *item);
} tables[TABLE_COUNT] = {
    {"image", COUNT_AT(image), sizeof(zoe_image), ZOE_MAX_PARTS, read_image},
    {"material", COUNT_AT(material), sizeof(zoe_material), ZOE_MAX_PARTS, read_material},
    {"mesh", COUNT_AT(mesh), sizeof(zoe_mesh), ZOE_MAX_PARTS, read_mesh},
    {"node", COUNT_AT(node), sizeof(zoe_node), ZOE_MAX_NODES, read_node},
    {"skin", COUNT_AT(skin), sizeof(zoe_skin), ZOE_MAX_PARTS, read_skin},
    {"morph weight", COUNT_AT(weight), sizeof(zoe_morph_weight), ZOE_MAX_MORPH_WEIGHTS,
     read_weight},
    {"clip", COUNT_AT(clip), sizeof(zoe_clip), ZOE_MAX_CLIPS, read_clip},
};

static uint32_t count_of(const pack_start *head, const struct table *table)
{
    uint32_t count;
    memcpy(&count, (const char *)&head->model + table->count_at, sizeof count);
    return count;
}

static bool read_header(const void *pack, size_t size, pack_start *head, zoe_error *error)
{
    zoe_pack_contents contents = {0};
    const char *problem = zoe_pack_read_header(pack, size, &contents);
    const uint32_t stated_size = contents.body_size + ZOE_STORED_HEADER_BYTES;
    if (contents.version == ZOE_PACK_FIXED_VERSION)
        return zoe_fail(error, ZOE_UNSUPPORTED,
                        "this is a version 2 pack, in fixed point: play it with "
                        "zoetrope_embedded.h, or bake it again without --target");
    if (contents.version > ZOE_PACK_FIXED_VERSION)
        return zoe_fail(error, ZOE_UNSUPPORTED,
                        "this is a version %u pack, and this Zoetrope reads up to version %u; "
                        "update Zoetrope, or bake the pack again with this one",
                        (unsigned)contents.version, (unsigned)ZOE_PACK_FIXED_VERSION);
    if (problem && contents.body)
        return zoe_fail(error, ZOE_BAD_INPUT, "%s: it has %u of its %u bytes", problem,
                        (unsigned)size, (unsigned)stated_size);
    if (problem || stated_size < sizeof *head)
        return zoe_fail(error, ZOE_BAD_INPUT, "%s", problem ? problem : "the pack holds no model");
    memcpy(head, pack, sizeof *head);
    if (stated_size > ZOE_MAX_FILE_BYTES)
        return zoe_fail(error, ZOE_PAST_LIMIT, "the pack is larger than the limit of %u MB",
                        ZOE_MAX_FILE_BYTES >> 20);
    for (const struct table *table = tables; table < tables + TABLE_COUNT; table++)
        if (count_of(head, table) > ZOE_MIN(table->limit, stated_size / ZOE_STORED_ALIGNMENT))
            return zoe_fail(error, ZOE_BAD_INPUT, "the pack's %s count, %u, is impossible",
                            table->what, (unsigned)count_of(head, table));
    return true;
}

size_t zoe_pack_memory_needed(const void *pack, size_t size)
{
    pack_start head;
    zoe_error ignored;
    if (!read_header(pack, size, &head, &ignored))
        return 0;
    size_t bytes = zoe_arena_footprint(sizeof(zoe_model));
    for (const struct table *table = tables; table < tables + TABLE_COUNT; table++)
        bytes += zoe_arena_footprint(count_of(&head, table) * table->item_size);
    return bytes;
}

static bool read_model(reader *r, const pack_start *head, zoe_model *model, zoe_arena *arena,
                       zoe_error *error)
{
    const zoe_stored_model *record = &head->model;
    if (record->technique >= ZOE_TECHNIQUE_COUNT || record->flags > ZOE_MODEL_STEPPED)
        return zoe_fail(error, ZOE_BAD_INPUT, "the pack is of no known technique");
    void *items[TABLE_COUNT];
    const zoe_part *parts = NULL;
    for (size_t t = 0; t < TABLE_COUNT; t++) {
        const uint32_t count = count_of(head, &tables[t]);
        if (!(items[t] = zoe_arena_take(arena, count, tables[t].item_size)))
            return zoe_fail_memory(error);
        for (uint32_t i = 0; i < count && !r->problem; i++) {
            tables[t].read(r, (char *)items[t] + i * tables[t].item_size);
            if (r->problem)
                return zoe_fail(error, ZOE_BAD_INPUT, "%s %u: %s", tables[t].what, (unsigned)i,
                                r->problem);
        }
        if (t == MESHES)
            parts = TAKE(r, zoe_part, record->part_count);
    }
    *model = (zoe_model){.technique = (zoe_technique)record->technique,
                         .image_count = record->image_count,
                         .material_count = record->material_count,
                         .mesh_count = record->mesh_count,
                         .part_count = record->part_count,
                         .node_count = record->node_count,
                         .skin_count = record->skin_count,
                         .weight_count = record->weight_count,
                         .clip_count = record->clip_count,
                         .frame_count = record->frame_count,
                         .stepped = record->flags & ZOE_MODEL_STEPPED,
                         .images = items[IMAGES],
                         .materials = items[MATERIALS],
                         .meshes = items[MESHES],
                         .parts = parts,
                         .nodes = items[NODES],
                         .skins = items[SKINS],
                         .weights = items[WEIGHTS],
                         .clips = items[CLIPS]};
    if (!zoe_model_traits(model)->has_mesh)
        model->atlas = take_atlas(r, model->frame_count);
    read_blocks(r, &model->atlas, items[CLIPS], model->clip_count);
    return !r->problem ||
           zoe_fail(error, ZOE_BAD_INPUT, "the piece at byte %u: %s", (unsigned)r->at, r->problem);
}

static bool check_intact(const void *pack, size_t size, zoe_error *error)
{
    const char *problem = zoe_pack_check(pack, size, &(zoe_pack_contents){0});
    const bool misaligned = (uintptr_t)pack % ZOE_STORED_ALIGNMENT != 0;
    return !problem || zoe_fail(error, misaligned ? ZOE_BAD_USAGE : ZOE_BAD_INPUT, "%s", problem);
}

zoe_model *zoe_pack_open(const void *pack, size_t size, zoe_arena *arena, zoe_error *error)
{
    pack_start head;
    if (!read_header(pack, size, &head, error) || !check_intact(pack, size, error))
        return NULL;
    reader r = {pack, sizeof head, head.file.size, NULL};
    zoe_model *model = ZOE_TAKE(arena, zoe_model, 1);
    const bool read = model ? read_model(&r, &head, model, arena, error) : zoe_fail_memory(error);
    return read && zoe_model_validate(model, error) ? model : NULL;
}
