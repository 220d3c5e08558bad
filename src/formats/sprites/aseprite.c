/* Aseprite's own format (docs/ase-file-specs.md in its sources): a header, and then frames that are
 * lists of chunks. The file has one layer, a tag for each animation, a slice that holds the pivot,
 * and a slice for each locator. */
#include "formats/io/path.h"
#include "formats/sprites/locators.h"
#include "formats/sprites/sprites.h"

#include <string.h>
#include <zlib.h>

enum { FILE_MAGIC = 0xa5e0, FRAME_MAGIC = 0xf1fa, HEADER_BYTES = 128, FRAME_HEADER_BYTES = 16 };
enum { LAYER = 0x2004, CEL = 0x2005, TAGS = 0x2018, PALETTE = 0x2019, SLICE = 0x2022 };

typedef struct writer {
    const zoe_sheet_plan *plan;
    bool normals;
    zoe_buffer out;
    zoe_arena scratch;
    size_t chunk_start;
    uint32_t chunk_count; /* of the current frame */
} writer;

static void add_string(zoe_buffer *out, const char *text)
{
    const uint16_t length = (uint16_t)ZOE_MIN(strlen(text), (size_t)UINT16_MAX);
    zoe_buffer_u16(out, length);
    zoe_buffer_add(out, text, length);
}

static void begin_chunk(writer *w, uint16_t type)
{
    w->chunk_start = w->out.size;
    w->chunk_count++;
    zoe_buffer_u32(&w->out, 0);
    zoe_buffer_u16(&w->out, type);
}

/* The file, a frame and a chunk all start with their own size. */
static void patch_size(writer *w, size_t start)
{
    zoe_buffer_patch_u32(&w->out, start, (uint32_t)(w->out.size - start));
}

static bool is_indexed(const writer *w)
{
    return w->plan->palette && !w->normals;
}

static uint32_t palette_size(const writer *w)
{
    uint32_t count = is_indexed(w) ? 256 : 1;
    while (is_indexed(w) && count > w->plan->clear_index + 1u && w->plan->palette[count - 1] == 0)
        count--;
    return count;
}

static void add_header(writer *w)
{
    zoe_buffer *out = &w->out;
    zoe_buffer_u32(out, 0);
    zoe_buffer_u16(out, FILE_MAGIC);
    zoe_buffer_u16(out, (uint16_t)w->plan->frame_count);
    zoe_buffer_u16(out, w->plan->canvas.width);
    zoe_buffer_u16(out, w->plan->canvas.height);
    zoe_buffer_u16(out, is_indexed(w) ? 8 : 32);
    zoe_buffer_u32(out, 1);   /* layers have a valid opacity */
    zoe_buffer_u16(out, 100); /* a speed, which the frames' durations replace */
    zoe_buffer_extend(out, 8);
    zoe_buffer_u32(out, is_indexed(w) ? w->plan->clear_index : 0);
    zoe_buffer_u16(out, (uint16_t)palette_size(w));
    zoe_buffer_add(out, (const uint8_t[]){1, 1}, 2); /* pixels are square */
    zoe_buffer_align(out, HEADER_BYTES, 0);
}

static void add_palette(writer *w)
{
    const uint32_t count = palette_size(w);
    begin_chunk(w, PALETTE);
    zoe_buffer_u32(&w->out, count);
    zoe_buffer_u32(&w->out, 0); /* the first and the last entry that follow */
    zoe_buffer_u32(&w->out, count - 1);
    zoe_buffer_extend(&w->out, 8);
    for (uint32_t i = 0; i < count; i++) {
        zoe_buffer_u16(&w->out, 0); /* it has no name */
        zoe_buffer_u32(&w->out, is_indexed(w) ? w->plan->palette[i] : ZOE_BLACK);
    }
    patch_size(w, w->chunk_start);
}

static void add_layer(writer *w)
{
    begin_chunk(w, LAYER);
    zoe_buffer_u16(&w->out, 3);     /* visible and editable */
    zoe_buffer_extend(&w->out, 10); /* an ordinary layer at the top level, with normal blending */
    zoe_buffer_u32(&w->out, 255);   /* its opacity */
    add_string(&w->out, w->normals ? "Normals" : "Sprite");
    patch_size(w, w->chunk_start);
}

static void add_tags(writer *w)
{
    const zoe_sheet_plan *plan = w->plan;
    begin_chunk(w, TAGS);
    zoe_buffer_u16(&w->out, (uint16_t)plan->animation_count);
    zoe_buffer_extend(&w->out, 8);
    uint32_t first = 0;
    for (const zoe_animation *a = plan->animations; a < plan->animations + plan->animation_count;
         a++) {
        zoe_buffer_u16(&w->out, (uint16_t)first);
        first += a->count;
        zoe_buffer_u16(&w->out, (uint16_t)(first - 1));
        zoe_buffer_u8(&w->out, 0);        /* forward */
        zoe_buffer_u16(&w->out, a->once); /* how often it plays; 0 is for ever */
        zoe_buffer_extend(&w->out, 10);
        add_string(&w->out, a->name);
    }
    patch_size(w, w->chunk_start);
}

static void begin_slice(writer *w, const char *name, uint32_t key_count, bool has_pivot)
{
    begin_chunk(w, SLICE);
    zoe_buffer_u32(&w->out, key_count);
    zoe_buffer_u32(&w->out, has_pivot ? 2 : 0);
    zoe_buffer_u32(&w->out, 0);
    add_string(&w->out, name);
}

/* A key is its frame, x, y, width and height, and then the pivot if the slice has one. */
static bool add_slices(writer *w)
{
    const zoe_sheet_plan *plan = w->plan;
    const zoe_cell canvas = plan->canvas;
    const int32_t whole[] = {0, 0, 0, canvas.width, canvas.height, -canvas.left, -canvas.top};
    begin_slice(w, "pivot", 1, true);
    zoe_buffer_add(&w->out, whole, sizeof whole);
    patch_size(w, w->chunk_start);

    uint32_t count;
    const uint32_t *nodes = zoe_sheet_locators(plan, &count);
    if (!nodes)
        return false;
    for (uint32_t i = 0; i < count; i++) {
        int32_t number = 0;
        begin_slice(w, plan->model->nodes[nodes[i]].name, plan->frame_count, false);
        for (const zoe_animation *a = plan->animations;
             a < plan->animations + plan->animation_count; a++)
            for (const zoe_shown_frame *f = a->frames; f < a->frames + a->count; f++) {
                const zoe_vec3 at = zoe_locate_on_frame(plan, a, f, nodes[i]).at;
                const int32_t key[] = {
                    number++, (int32_t)floorf(zoe_clamp(at.x, INT16_MIN, INT16_MAX)) - canvas.left,
                    (int32_t)floorf(zoe_clamp(at.y, INT16_MIN, INT16_MAX)) - canvas.top, 1, 1};
                zoe_buffer_add(&w->out, key, sizeof key);
            }
        patch_size(w, w->chunk_start);
    }
    return true;
}

static bool add_cel(writer *w, zoe_cell source)
{
    const zoe_cell canvas = w->plan->canvas;
    const int32_t left = ZOE_MAX(source.left, canvas.left), top = ZOE_MAX(source.top, canvas.top);
    const int32_t width = ZOE_MIN(source.left + source.width, canvas.left + canvas.width) - left;
    const int32_t height = ZOE_MIN(source.top + source.height, canvas.top + canvas.height) - top;
    if (width <= 0 || height <= 0)
        return true;
    const zoe_cell cel = {0, 0, (uint16_t)width, (uint16_t)height, (int16_t)left, (int16_t)top};
    const uLong size = (uLong)width * (uLong)height * (is_indexed(w) ? 1 : sizeof(zoe_color));
    uLongf packed_size = compressBound(size);
    zoe_arena_reset(&w->scratch);
    Bytef *packed = ZOE_TAKE(&w->scratch, Bytef, packed_size);
    zoe_sheet_picture picture;
    if (!packed || !zoe_sheet_picture_create(&picture, w->plan, cel.width, cel.height, w->normals,
                                             &w->scratch))
        return false;
    zoe_sheet_paint(&picture, w->plan, source, cel);
    if (compress(packed, &packed_size, picture.pixels, size) != Z_OK)
        return false;
    begin_chunk(w, CEL);
    zoe_buffer_u16(&w->out, 0); /* the layer */
    zoe_buffer_u16(&w->out, (uint16_t)(left - canvas.left));
    zoe_buffer_u16(&w->out, (uint16_t)(top - canvas.top));
    zoe_buffer_u8(&w->out, 255); /* opaque */
    zoe_buffer_u16(&w->out, 2);  /* a compressed image */
    zoe_buffer_extend(&w->out, 7);
    zoe_buffer_u16(&w->out, cel.width);
    zoe_buffer_u16(&w->out, cel.height);
    zoe_buffer_add(&w->out, packed, packed_size);
    patch_size(w, w->chunk_start);
    return true;
}

/* The first frame also holds the chunks that concern the whole file. */
static bool add_frame(writer *w, const zoe_shown_frame *frame)
{
    const size_t start = w->out.size;
    w->chunk_count = 0;
    zoe_buffer_extend(&w->out, FRAME_HEADER_BYTES);
    if (start == HEADER_BYTES) {
        add_palette(w);
        add_layer(w);
        add_tags(w);
    }
    if (!add_cel(w, frame->source) || (start == HEADER_BYTES && !add_slices(w)))
        return false;
    patch_size(w, start);
    zoe_buffer_patch_u32(&w->out, start + 4, FRAME_MAGIC | ZOE_MIN(w->chunk_count, 0xffffu) << 16);
    zoe_buffer_patch_u32(&w->out, start + 8, ZOE_MIN(frame->milliseconds, 0xffffu));
    zoe_buffer_patch_u32(&w->out, start + 12, w->chunk_count);
    return true;
}

static bool add_file(const zoe_sheet_plan *plan, const char *path, bool normals, zoe_files *files)
{
    writer w = {plan, normals, {plan->arena}, zoe_arena_create(&plan->arena->allocator)};
    bool ok = true;
    add_header(&w);
    for (const zoe_animation *a = plan->animations; a < plan->animations + plan->animation_count;
         a++)
        for (uint32_t k = 0; ok && k < a->count; k++)
            ok = add_frame(&w, &a->frames[k]);
    patch_size(&w, 0);
    zoe_arena_destroy(&w.scratch);
    return ok ? zoe_files_add(files, path, &w.out, plan->error) : zoe_fail_memory(plan->error);
}

bool zoe_aseprite_write(const zoe_model *model, const char *path, zoe_files *files,
                        zoe_error *error)
{
    zoe_sheet_plan plan = {model, {0}, files->arena, error};
    const char *extension = zoe_path_extension(path);
    return zoe_sheet_plan_make(&plan) && add_file(&plan, path, false, files) &&
           (!model->atlas.normal_map ||
            add_file(&plan,
                     zoe_format(plan.arena, "%.*s_n%s", (int)(extension - path), path, extension),
                     true, files));
}
