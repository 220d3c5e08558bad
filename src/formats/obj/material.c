/* MTL files: the diffuse colour and texture, and the opacity and its map. */
#include "formats/obj/file.h"

#include "core/letters.h"
#include "formats/io/lines.h"
#include "formats/io/path.h"
#include "formats/texture.h"

#include <string.h>

#define MOST_LIBRARIES 16u

typedef struct library {
    zoe_source source;
    zoe_textures *textures;
    zoe_draft *draft;
    zoe_material *material; /* the one being described; NULL if no face uses it */
    bool has_d;             /* "d" is the standard's word for opacity, so it wins over "Tr" */
} library;

/* Options such as "-s 1 1 1" come first. What is left is the name, which may hold blanks. */
static const char *map_name(char *line)
{
    while (*line == '-') {
        zoe_take_word(&line);
        zoe_take_word(&line);
        for (size_t length; (length = strspn(line, "0123456789.-")) && line[length] == ' ';)
            zoe_take_word(&line);
    }
    return zoe_unquote(line);
}

static bool read_property(library *from, const char *word, char *line, zoe_error *error)
{
    zoe_material *material = from->material;
    float n[3];
    if (zoe_same_letters(word, "map_Kd"))
        return zoe_texture_add(&from->source, map_name(line), from->textures, from->draft,
                               &material->image, error);
    if (zoe_same_letters(word, "map_d")) {
        uint32_t map;
        return zoe_texture_add(&from->source, map_name(line), from->textures, from->draft, &map,
                               error) &&
               zoe_texture_set_opacity(from->textures,
                                       (uint32_t)(material - from->draft->materials), map, error);
    }
    if (zoe_same_letters(word, "Kd")) {
        for (int i = 0; i < 3; i++)
            if (i > 0 && !*line)
                n[i] = n[0];
            else if (!zoe_take_float(&line, &n[i], error))
                return false;
        material->color =
            (material->color & ZOE_BLACK) | zoe_color_from_floats(n[0], n[1], n[2], 0);
    } else if (strcmp(word, "d") == 0 || (zoe_same_letters(word, "Tr") && !from->has_d)) {
        from->has_d = *word == 'd';
        if (!zoe_take_float(&line, n, error))
            return false;
        /* Tr is transparency, but some exporters write "Tr 1" for a solid material. */
        if (!from->has_d)
            n[0] = n[0] < 1 ? 1 - n[0] : 1;
        material->color = (material->color & ~ZOE_BLACK) | zoe_color_from_floats(0, 0, 0, n[0]);
        material->blend = n[0] < 1 ? ZOE_BLEND_ALPHA : ZOE_BLEND_OPAQUE;
    }
    return true;
}

static bool read_library(library *from, const zoe_obj *obj, zoe_error *error)
{
    zoe_lines lines;
    if (!zoe_lines_open(&from->source, &lines, error))
        return false;
    for (char *line; (line = zoe_lines_next(&lines));) {
        const char *word = zoe_take_word(&line);
        if (strcmp(word, "newmtl") == 0) {
            const uint32_t number = zoe_table_find(&obj->materials, 0, line);
            from->has_d = false;
            from->material = number == ZOE_NONE ? NULL : &from->draft->materials[number];
            if (from->material &&
                !(from->material->name = zoe_arena_text(&from->draft->arena, line)))
                return zoe_fail_memory(error);
        } else if (from->material && !read_property(from, word, line, error)) {
            return zoe_fail_in(error, "line %u", lines.number);
        }
    }
    return true;
}

bool zoe_obj_read_materials(const zoe_source *source, const zoe_obj *obj, zoe_draft *draft,
                            zoe_error *error)
{
    draft->materials = ZOE_TAKE(&draft->arena, zoe_material, obj->material_count);
    if (!draft->materials)
        return zoe_fail_memory(error);
    while (draft->material_count < obj->material_count)
        draft->materials[draft->material_count++] = ZOE_MATERIAL_DEFAULT;
    zoe_textures textures = {{source->scratch}};
    for (uint32_t i = 0; i < ZOE_MIN(obj->library_count, MOST_LIBRARIES); i++) {
        library from = {.textures = &textures, .draft = draft};
        if (!zoe_source_open(source, obj->libraries[i], &from.source, error)) {
            if (!zoe_skip_texture(error))
                return false;
        } else if (!read_library(&from, obj, error)) {
            return zoe_fail_in(error, "%s", from.source.path);
        }
    }
    /* Exporters write a grey or black Kd beside a texture, and mean the texture to replace it. */
    for (uint32_t m = 0; m < draft->material_count; m++)
        if (draft->materials[m].image != ZOE_NONE)
            draft->materials[m].color |= ~ZOE_BLACK;
    return zoe_textures_decode(&textures, false, draft, error);
}
