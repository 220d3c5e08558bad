/* Writes an MD2. The game's software renderer draws the triangles and its OpenGL one draws only
 * the commands, so both are written. */
#include "formats/quake/quake.h"

#include "core/hash.h"
#include "formats/image/image.h"
#include "formats/io/path.h"
#include "formats/io/table.h"
#include "formats/quake/export/game.h"
#include "formats/quake/export/md2_skin.h"
#include "formats/quake/layout.h"
#include "formats/quake/pcx.h"
#include "formats/quake/space.h"

#include <string.h>

/* The directions that a vertex's fourth byte chooses among, in hundredths and in Quake's space.
 * The format fixes them and their order; these are what Assimp decodes each byte to. */
static const int8_t directions[162][3] = {
    {-53, 0, 85},    {-44, 24, 86},   {-30, 0, 96},    {-31, 50, 81},   {-16, 26, 95},
    {0, 0, 100},     {0, 85, 53},     {-15, 72, 68},   {15, 72, 68},    {0, 53, 85},
    {31, 50, 81},    {53, 0, 85},     {30, 0, 96},     {44, 24, 86},    {16, 26, 95},
    {-68, 15, 72},   {-81, 31, 50},   {-59, 43, 69},   {-85, 53, 0},    {-86, 44, 24},
    {-72, 68, 15},   {-69, 59, 43},   {-50, 81, 31},   {-24, 86, 44},   {-43, 69, 59},
    {-72, 68, -15},  {-50, 81, -31},  {-53, 85, 0},    {0, 85, -53},    {-24, 86, -44},
    {0, 96, -30},    {-26, 95, -16},  {0, 100, 0},     {0, 96, 30},     {-26, 95, 16},
    {24, 86, 44},    {26, 95, 16},    {50, 81, 31},    {24, 86, -44},   {26, 95, -16},
    {50, 81, -31},   {85, 53, 0},     {72, 68, 15},    {72, 68, -15},   {53, 85, 0},
    {43, 69, 59},    {86, 44, 24},    {69, 59, 43},    {81, 31, 50},    {68, 15, 72},
    {59, 43, 69},    {96, 30, 0},     {100, 0, 0},     {95, 16, 26},    {85, -53, 0},
    {96, -30, 0},    {86, -44, 24},   {95, -16, 26},   {81, -31, 50},   {68, -15, 72},
    {85, 0, 53},     {86, 44, -24},   {81, 31, -50},   {95, 16, -26},   {53, 0, -85},
    {68, 15, -72},   {68, -15, -72},  {85, 0, -53},    {81, -31, -50},  {86, -44, -24},
    {95, -16, -26},  {15, 72, -68},   {31, 50, -81},   {43, 69, -59},   {44, 24, -86},
    {59, 43, -69},   {69, 59, -43},   {-15, 72, -68},  {-31, 50, -81},  {0, 53, -85},
    {-53, 0, -85},   {-44, 24, -86},  {-30, 0, -96},   {-16, 26, -95},  {0, 0, -100},
    {30, 0, -96},    {16, 26, -95},   {-44, -24, -86}, {-31, -50, -81}, {-16, -26, -95},
    {0, -85, -53},   {-15, -72, -68}, {15, -72, -68},  {0, -53, -85},   {31, -50, -81},
    {44, -24, -86},  {16, -26, -95},  {24, -86, -44},  {50, -81, -31},  {43, -69, -59},
    {72, -68, -15},  {69, -59, -43},  {59, -43, -69},  {0, -96, -30},   {0, -100, 0},
    {26, -95, -16},  {0, -85, 53},    {0, -96, 30},    {24, -86, 44},   {26, -95, 16},
    {50, -81, 31},   {72, -68, 15},   {53, -85, 0},    {-24, -86, -44}, {-50, -81, -31},
    {-26, -95, -16}, {-85, -53, 0},   {-72, -68, -15}, {-72, -68, 15},  {-53, -85, 0},
    {-50, -81, 31},  {-24, -86, 44},  {-26, -95, 16},  {-86, -44, 24},  {-81, -31, 50},
    {-69, -59, 43},  {-68, -15, 72},  {-44, -24, 86},  {-59, -43, 69},  {-31, -50, 81},
    {-15, -72, 68},  {-43, -69, 59},  {-16, -26, 95},  {44, -24, 86},   {16, -26, 95},
    {31, -50, 81},   {15, -72, 68},   {0, -53, 85},    {43, -69, 59},   {59, -43, 69},
    {69, -59, 43},   {-96, 30, 0},    {-95, 16, 26},   {-100, 0, 0},    {-85, 0, 53},
    {-96, -30, 0},   {-95, -16, 26},  {-86, 44, -24},  {-95, 16, -26},  {-81, 31, -50},
    {-86, -44, -24}, {-95, -16, -26}, {-81, -31, -50}, {-68, 15, -72},  {-68, -15, -72},
    {-85, 0, -53},   {-69, 59, -43},  {-59, 43, -69},  {-43, 69, -59},  {-43, -69, -59},
    {-59, -43, -69}, {-69, -59, -43}};

/* Numbers the distinct keys of the frame export's vertices. */
typedef struct numbering {
    zoe_table table;
    uint32_t count;
    uint32_t *of_vertex, *first_vertex;
} numbering;

static numbering new_numbering(zoe_frame_export *frame_export)
{
    numbering made = {{&frame_export->draft.arena}};
    made.of_vertex = ZOE_NEW(&frame_export->draft.arena, uint32_t, frame_export->vertex_count);
    made.first_vertex = ZOE_NEW(&frame_export->draft.arena, uint32_t, frame_export->vertex_count);
    return made;
}

static void number_vertex(numbering *numbers, uint32_t vertex, uint64_t key)
{
    numbers->of_vertex[vertex] = zoe_table_put(&numbers->table, key, NULL, numbers->count);
    if (numbers->of_vertex[vertex] == numbers->count)
        numbers->first_vertex[numbers->count++] = vertex;
}

/* Vertices that are together in every frame become one. */
static uint64_t hash_of_path(const zoe_frame_export *frame_export, uint32_t vertex)
{
    uint64_t hash = 0;
    for (uint32_t f = 0; f < frame_export->frame_count; f++) {
        const zoe_vec3 position = zoe_frame_export_position(frame_export, f, vertex);
        uint32_t words[3];
        memcpy(words, &position, sizeof words);
        hash = zoe_hash(zoe_hash(zoe_hash(hash, words[0]), words[1]), words[2]);
    }
    return hash;
}

static uint8_t nearest_direction(zoe_vec3 normal)
{
    size_t nearest = 0;
    float most = -INFINITY;
    for (size_t i = 0; i < ZOE_COUNT(directions); i++) {
        const int8_t *d = directions[i];
        const float along = zoe_vec3_dot(zoe_from_quake((zoe_vec3){d[0], d[1], d[2]}), normal);
        nearest = along > most ? i : nearest;
        most = zoe_max(most, along);
    }
    return (uint8_t)nearest;
}

static uint8_t steps(float distance, float step)
{
    return (uint8_t)zoe_clamp(distance / step + 0.5f, 0, 255);
}

static void write_frame(const zoe_frame_export *frame_export, uint32_t frame,
                        const numbering *places, zoe_vec3 *normals, zoe_buffer *out)
{
    const zoe_box box = zoe_frame_export_box(frame_export, frame);
    const zoe_vec3 step = zoe_vec3_scale(zoe_box_size(box), 1.0f / 255);
    zoe_quake_write_vec3(out, zoe_vec3_scale(step, frame_export->scale));
    zoe_quake_write_vec3(out, zoe_vec3_scale(box.min, frame_export->scale));
    zoe_quake_write_name(out, frame_export->frames[frame].name, QUAKE_FRAME_NAME_BYTES);

    memset(normals, 0, places->count * sizeof *normals);
    for (uint32_t v = 0; v < frame_export->vertex_count; v++) {
        zoe_vec3 *sum = &normals[places->of_vertex[v]];
        *sum = zoe_vec3_add(*sum, zoe_frame_export_normal(frame_export, frame, v));
    }
    const zoe_vec3 unit = zoe_to_quake(step);
    for (uint32_t p = 0; p < places->count; p++) {
        const zoe_vec3 at = zoe_to_quake(zoe_vec3_sub(
            zoe_frame_export_position(frame_export, frame, places->first_vertex[p]), box.min));
        const uint8_t bytes[] = {steps(at.x, unit.x), steps(at.y, unit.y), steps(at.z, unit.z),
                                 nearest_direction(normals[p])};
        zoe_buffer_add(out, bytes, sizeof bytes);
    }
}

/* A strip of three vertices for each triangle. */
static void write_commands(const zoe_frame_export *frame_export, const numbering *places,
                           const uint32_t *texels, const zoe_image *skin, zoe_buffer *out)
{
    for (uint32_t t = 0; t < frame_export->triangle_count; t++) {
        zoe_buffer_u32(out, 3);
        for (int c = 0; c < 3; c++) {
            const uint32_t v = frame_export->triangles[t].corners[c];
            zoe_buffer_float(out, ((float)(texels[v] & 0xffff) + 0.5f) / (float)skin->width);
            zoe_buffer_float(out, ((float)(texels[v] >> 16) + 0.5f) / (float)skin->height);
            zoe_buffer_u32(out, places->of_vertex[v]);
        }
    }
    zoe_buffer_u32(out, 0);
}

static md2_header make_header(const zoe_frame_export *frame_export, const zoe_image *skin,
                              uint32_t place_count, uint32_t texel_count)
{
    md2_header head = {.magic = {'I', 'D', 'P', '2'},
                       .version = MD2_VERSION,
                       .skin_width = skin->width,
                       .skin_height = skin->height,
                       .frame_bytes = MD2_FRAME_HEADER_BYTES + MD2_PLACE_BYTES * place_count,
                       .skin_count = 1,
                       .place_count = place_count,
                       .texel_count = texel_count,
                       .triangle_count = frame_export->triangle_count,
                       .command_words = (1 + 3 * 3) * frame_export->triangle_count + 1,
                       .frame_count = frame_export->frame_count,
                       .skins_at = sizeof head};
    head.texels_at = head.skins_at + QUAKE_NAME_BYTES;
    head.triangles_at = head.texels_at + MD2_TEXEL_BYTES * texel_count;
    head.frames_at = head.triangles_at + MD2_TRIANGLE_BYTES * head.triangle_count;
    head.commands_at = head.frames_at + head.frame_bytes * head.frame_count;
    head.end_at = head.commands_at + 4 * head.command_words;
    return head;
}

static bool check_limits(const md2_header *head, zoe_error *error)
{
    if (head->place_count > ZOE_MD2_MAX_VERTICES)
        return zoe_fail(error, ZOE_PAST_LIMIT,
                        "MD2 holds %u vertices, and the model has %u; bake it with fewer triangles",
                        ZOE_MD2_MAX_VERTICES, head->place_count);
    return head->end_at <= ZOE_MD2_MAX_BYTES ||
           zoe_fail(error, ZOE_PAST_LIMIT,
                    "Quake 2 loads an MD2 of up to %u bytes, and %u frames of %u vertices need %u; "
                    "bake fewer clips or triangles",
                    ZOE_MD2_MAX_BYTES, head->frame_count, head->place_count, head->end_at);
}

static void warn_of_losses(const zoe_frame_export *frame_export, const zoe_md2_skin *skin,
                           const zoe_error *error)
{
    bool transparent = false, double_sided = false, retimed = false;
    for (uint32_t t = 0; t < frame_export->triangle_count; t++) {
        const zoe_material *material =
            &frame_export->draft.materials[frame_export->triangles[t].material];
        transparent |= material->blend != ZOE_BLEND_OPAQUE;
        double_sided |= material->double_sided;
    }
    for (uint32_t c = 0; c < frame_export->clips.count; c++) {
        const zoe_clip_row *row = &frame_export->clips.rows[c];
        const float at_game_rate =
            (float)row->count * ZOE_MD2_FRAMES_PER_SECOND / row->frames_per_second;
        retimed |= row->count > 2 && fabsf(at_game_rate - (float)row->count) > 1;
    }
    if (transparent)
        zoe_warn(error, "MD2 has no transparency, so transparent parts are solid; MD3 keeps it");
    if (double_sided)
        zoe_warn(error, "MD2 has no two-sided faces, so their backs are not drawn; MD3 keeps them");
    if (skin->scale < 1)
        zoe_warn(error, "the textures are shrunk to %.0f%%, to fit the one skin of an MD2",
                 100 * (double)skin->scale);
    if (retimed && frame_export->engine)
        zoe_warn(error, "Quake 2 plays %d frames a second, so these clips will change their speed",
                 ZOE_MD2_FRAMES_PER_SECOND);
}

/* Newer engines take a PNG of the same name, which is not limited to the game's palette. */
static bool add_skins(const zoe_frame_export *frame_export, const zoe_md2_skin *skin,
                      const char *path, zoe_files *files, zoe_error *error)
{
    zoe_buffer pcx = {files->arena}, png = {files->arena};
    zoe_pcx_encode(&skin->indexed, &pcx);
    return zoe_files_add(files, path, &pcx, error) &&
           (!frame_export->engine ||
            (zoe_png_encode(&skin->full_color, &png, error) &&
             zoe_files_add(files, zoe_path_with_ending(path, ".png", files->arena), &png, error)));
}

static bool write_md2(zoe_frame_export *frame_export, zoe_files *files, zoe_buffer *out,
                      zoe_error *error)
{
    zoe_arena *arena = &frame_export->draft.arena;
    numbering places = new_numbering(frame_export), corners = new_numbering(frame_export);
    uint32_t *texels = ZOE_NEW(arena, uint32_t, frame_export->vertex_count);
    zoe_vec3 *normals = ZOE_NEW(arena, zoe_vec3, frame_export->vertex_count);
    const char *skin_path = zoe_path_with_ending(frame_export->path, "_skin.pcx", files->arena);
    if (arena->failed || !skin_path)
        return zoe_fail_memory(error);
    zoe_md2_skin skin;
    const char *skin_name = zoe_quake_reference(frame_export, skin_path, arena, error);
    if (!skin_name || !zoe_md2_paint_skin(frame_export, &skin, texels, error))
        return false;
    for (uint32_t v = 0; v < frame_export->vertex_count; v++) {
        number_vertex(&places, v, hash_of_path(frame_export, v));
        number_vertex(&corners, v, texels[v]);
    }
    if (arena->failed)
        return zoe_fail_memory(error);
    const md2_header head = make_header(frame_export, &skin.indexed, places.count, corners.count);
    if (!check_limits(&head, error) || !zoe_quake_choose_scale(frame_export, INFINITY, error))
        return false;
    warn_of_losses(frame_export, &skin, error);

    zoe_buffer_add(out, &head, sizeof head);
    zoe_quake_write_name(out, skin_name, QUAKE_NAME_BYTES);
    for (uint32_t i = 0; i < corners.count; i++)
        zoe_buffer_u32(out, texels[corners.first_vertex[i]]);
    for (uint32_t i = 0; i < 6 * frame_export->triangle_count; i++) {
        const uint32_t v = frame_export->triangles[i / 6].corners[i % 3];
        zoe_buffer_u16(out, (uint16_t)(i % 6 < 3 ? places : corners).of_vertex[v]);
    }
    for (uint32_t f = 0; f < frame_export->frame_count; f++)
        write_frame(frame_export, f, &places, normals, out);
    write_commands(frame_export, &places, texels, &skin.indexed, out);
    return add_skins(frame_export, &skin, skin_path, files, error);
}

bool zoe_md2_write(const zoe_model *model, const char *path, zoe_engine engine, bool keep_scale,
                   zoe_files *files, zoe_error *error)
{
    static const zoe_frame_export_format md2 = {"MD2", ZOE_MD2_MAX_TRIANGLES, ZOE_MD2_MAX_FRAMES,
                                                write_md2};
    return zoe_frame_export_write((zoe_frame_export){path, engine, keep_scale}, model, &md2, files,
                                  error);
}
