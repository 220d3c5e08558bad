/* A SpriteFrames resource, as text. It is in the form of Godot 3, which Godot 4 also reads. That
 * form has one speed for an animation, so a frame that stays longer is listed several times. */
#include "formats/io/path.h"
#include "formats/sprites/writers.h"

#define SHORTEST_STEP 16.0f /* milliseconds, about one refresh of a screen */
#define MOST_REPEATS 1000.0f

static void print_string(zoe_buffer *out, const char *text)
{
    zoe_buffer_u8(out, '"');
    for (; *text; text++) {
        if (*text == '"' || *text == '\\')
            zoe_buffer_u8(out, '\\');
        zoe_buffer_u8(out, (uint8_t)*text < ' ' ? ' ' : (uint8_t)*text);
    }
    zoe_buffer_u8(out, '"');
}

/* A margin gives a trimmed frame the size of the canvas again. */
static void print_texture(zoe_buffer *out, zoe_cell at, zoe_cell canvas, uint32_t id)
{
    zoe_buffer_print(out,
                     "\n[sub_resource type=\"AtlasTexture\" id=%u]\natlas = ExtResource( %u )\n"
                     "region = Rect2( %d, %d, %d, %d )\nmargin = Rect2( %d, %d, %d, %d )\n",
                     id, at.image + 1u, at.x, at.y, at.width, at.height, at.left - canvas.left,
                     at.top - canvas.top, canvas.width - at.width, canvas.height - at.height);
}

static void print_animation(zoe_buffer *out, const zoe_animation *animation, uint32_t first_id)
{
    uint32_t shortest = UINT32_MAX, longest = 0, total = 0, listed = 0;
    for (uint32_t k = 0; k < animation->count; k++) {
        shortest = ZOE_MIN(shortest, animation->frames[k].milliseconds);
        longest = ZOE_MAX(longest, animation->frames[k].milliseconds);
        total += animation->frames[k].milliseconds;
    }
    const float step =
        zoe_max(zoe_max((float)shortest, SHORTEST_STEP), (float)longest / MOST_REPEATS);
    zoe_buffer_print(out, "{\n\"frames\": [");
    for (uint32_t k = 0; k < animation->count; k++) {
        const float repeats = zoe_max((float)animation->frames[k].milliseconds / step + 0.5f, 1);
        for (uint32_t i = 0; i < (uint32_t)repeats; i++)
            zoe_buffer_print(out, "%s SubResource( %u )", listed++ ? "," : "", first_id + k);
    }
    zoe_buffer_print(out, " ],\n\"loop\": %s,\n\"name\": ", animation->once ? "false" : "true");
    print_string(out, animation->name);
    zoe_buffer_print(out, ",\n\"speed\": %.6f\n}", 1000.0 * listed / ZOE_MAX(total, 1u));
}

bool zoe_sheet_add_godot_resource(const zoe_sheet_export *sheet)
{
    const zoe_sheet_plan *plan = &sheet->plan;
    const zoe_animation *const end = plan->animations + plan->animation_count;
    zoe_buffer out = {plan->arena};
    zoe_buffer_print(&out, "[gd_resource type=\"SpriteFrames\" load_steps=%u format=2]\n\n",
                     sheet->layout.page_count + plan->frame_count + 1);
    /* The paths are relative, so the files may go in any folder of a project. */
    for (uint32_t p = 0; p < sheet->layout.page_count; p++) {
        zoe_buffer_print(&out, "[ext_resource path=");
        print_string(&out, zoe_path_name(sheet->layout.pages[p].path));
        zoe_buffer_print(&out, " type=\"Texture\" id=%u]\n", p + 1);
    }
    uint32_t id = 1;
    for (const zoe_animation *a = plan->animations; a < end; a++)
        for (uint32_t k = 0; k < a->count; k++)
            print_texture(&out, a->frames[k].placed, plan->canvas, id++);
    zoe_buffer_print(&out, "\n[resource]\nanimations = [ ");
    id = 1;
    for (const zoe_animation *a = plan->animations; a < end; id += a->count, a++) {
        zoe_buffer_print(&out, "%s", a == plan->animations ? "" : ", ");
        print_animation(&out, a, id);
    }
    zoe_buffer_print(&out, " ]\n");
    const char *path = zoe_path_is(sheet->path, ".tres")
                           ? sheet->path
                           : zoe_path_with_ending(sheet->path, ".tres", plan->arena);
    return zoe_files_add(sheet->files, path, &out, plan->error);
}
