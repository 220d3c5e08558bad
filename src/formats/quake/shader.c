#include "formats/quake/shader.h"

#include "core/letters.h"
#include "formats/io/folder.h"
#include "formats/io/lines.h"
#include "formats/io/path.h"
#include "formats/reading.h"

#include <string.h>

enum { MOST_LEVELS = 5 }; /* the scripts of models/players/NAME/ are three folders up */

/* ---- Writing ---- */

static bool is_clamped(const zoe_material *material)
{
    return material->wrap_u == ZOE_WRAP_CLAMP && material->wrap_v == ZOE_WRAP_CLAMP;
}

bool zoe_shader_is_needed(const zoe_material *material)
{
    return material->blend != ZOE_BLEND_OPAQUE || material->double_sided || material->unlit ||
           is_clamped(material);
}

void zoe_shader_write(const char *texture, const zoe_material *material, zoe_buffer *out)
{
    const char *quote = strpbrk(texture, " \t{}") ? "\"" : "";
    const char *blend = material->blend == ZOE_BLEND_OPAQUE ? ""
                        : material->blend == ZOE_BLEND_MASK ? "\t\talphaFunc GE128\n"
                        : material->blend == ZOE_BLEND_ADD  ? "\t\tblendFunc GL_SRC_ALPHA GL_ONE\n"
                                                            : "\t\tblendFunc blend\n";
    zoe_buffer_print(out, "%s%.*s%s\n{\n%s\t{\n\t\t%s %s%s%s\n%s\t\trgbGen %s\n\t}\n}\n", quote,
                     (int)(zoe_path_extension(texture) - texture), texture, quote,
                     material->double_sided ? "\tcull none\n" : "",
                     is_clamped(material) ? "clampMap" : "map", quote, texture, quote, blend,
                     material->unlit ? "identity" : "lightingDiffuse");
}

/* ---- Reading ---- */

typedef struct script {
    zoe_shaders *shaders;
    uint32_t depth; /* of braces: 1 in a shader, 2 in one of its stages */
    const char *name;
    zoe_shader shader, stage;
    uint32_t stage_count;
    bool stage_is_effect; /* such as an environment map */
} script;

/* The game ignores letter case, the kind of slash, and the extension. */
static char *key_of(const char *name, zoe_arena *arena)
{
    char *key = zoe_path_with_ending(name, "", arena);
    for (char *c = key; c && *c; c++)
        *c = (char)(*c == '\\' ? '/' : zoe_lower_case(*c));
    return key;
}

static const char *take_token(char **line)
{
    char *close = **line == '"' ? strchr(*line + 1, '"') : NULL;
    if (!close)
        return zoe_take_word(line);
    const char *token = *line + 1;
    *close = 0;
    *line = zoe_trim(close + 1);
    return token;
}

static zoe_blend read_blend(char **line)
{
    const char *source = take_token(line);
    const char *destination = zoe_starts_like(source, "GL_", 3) ? take_token(line) : "";
    if (zoe_same_letters(source, "add") || zoe_same_letters(destination, "GL_ONE"))
        return ZOE_BLEND_ADD;
    return zoe_same_letters(source, "blend") || zoe_same_letters(source, "GL_SRC_ALPHA")
               ? ZOE_BLEND_ALPHA
               : ZOE_BLEND_OPAQUE;
}

static void read_stage_word(script *s, const char *word, char **line)
{
    zoe_material *material = &s->stage.material;
    const bool clamped = zoe_same_letters(word, "clampMap");
    if (zoe_same_letters(word, "animMap")) {
        take_token(line); /* the rate */
        s->stage.texture = take_token(line);
        s->shader.simplified = true;
    } else if (clamped || zoe_same_letters(word, "map")) {
        s->stage.texture = take_token(line);
        material->wrap_u = material->wrap_v = clamped ? ZOE_WRAP_CLAMP : ZOE_WRAP_REPEAT;
    } else if (zoe_same_letters(word, "alphaFunc")) {
        material->blend = ZOE_BLEND_MASK;
        material->cutoff = zoe_same_letters(take_token(line), "GT0") ? 1 : 128;
    } else if (zoe_same_letters(word, "blendFunc") && material->blend != ZOE_BLEND_MASK) {
        material->blend = read_blend(line);
    } else if (zoe_same_letters(word, "rgbGen")) {
        material->unlit = zoe_starts_like(take_token(line), "identity", 8);
    } else if (zoe_same_letters(word, "tcGen") || zoe_same_letters(word, "tcMod")) {
        s->stage_is_effect |= zoe_same_letters(word, "tcGen");
        s->shader.simplified = true;
    }
}

/* A later stage blends with the earlier ones, so only the first says what shows through. */
static void end_stage(script *s)
{
    zoe_shader *shader = &s->shader;
    const char *texture = s->stage.texture;
    if (s->stage_count++ == 0) {
        shader->material.blend = s->stage.material.blend;
        shader->material.cutoff = s->stage.material.cutoff;
    }
    shader->simplified |= s->stage_count > 1;
    if (shader->texture || !texture || !*texture || *texture == '$' || s->stage_is_effect)
        return;
    shader->texture = texture;
    shader->material.unlit = s->stage.material.unlit;
    shader->material.wrap_u = shader->material.wrap_v = s->stage.material.wrap_u;
}

/* Running out of memory fails the arena. */
static void end_shader(script *s)
{
    zoe_shaders *all = s->shaders;
    const char *key = key_of(s->name, all->names.arena);
    if (key && zoe_table_put(&all->names, 0, key, all->count) == all->count &&
        ZOE_APPEND(all->names.arena, all->items, all->count))
        all->items[all->count++] = s->shader;
}

/* Words that we do not know, and their arguments, are passed over one by one. */
static void read_word(script *s, const char *word, char **line)
{
    if (strcmp(word, "{") == 0) {
        if (++s->depth == 1) {
            s->shader = (zoe_shader){.material = ZOE_MATERIAL_DEFAULT};
            s->stage_count = 0;
        }
        s->stage = (zoe_shader){.material = ZOE_MATERIAL_DEFAULT};
        s->stage_is_effect = false;
    } else if (strcmp(word, "}") == 0) {
        if (s->depth == 2)
            end_stage(s);
        if (s->depth == 1)
            end_shader(s);
        s->depth -= s->depth > 0;
    } else if (s->depth == 0) {
        s->name = word;
    } else if (s->depth > 1) {
        read_stage_word(s, word, line);
    } else if (zoe_same_letters(word, "cull")) {
        const char *side = take_token(line);
        s->shader.material.double_sided = zoe_same_letters(side, "none") ||
                                          zoe_same_letters(side, "disable") ||
                                          zoe_same_letters(side, "twoSided");
    } else {
        s->shader.simplified |= zoe_same_letters(word, "deformVertexes");
    }
}

static bool read_script(const zoe_source *model, const char *name, zoe_shaders *shaders,
                        zoe_error *error)
{
    zoe_source file;
    zoe_lines lines;
    if (!name)
        return zoe_fail_memory(error);
    if (!zoe_path_find(model->path, name, model->scratch))
        return true;
    if (!zoe_source_open(model, name, &file, error) || !zoe_lines_open(&file, &lines, error)) {
        zoe_error_locate(error, "%s", name);
        return zoe_skip_texture(error);
    }
    zoe_drop_block_comments(lines.rest);
    script s = {shaders, .name = ""};
    for (char *line; (line = zoe_lines_next(&lines));)
        while (*line && strncmp(line, "//", 2) != 0 && !model->scratch->failed)
            read_word(&s, take_token(&line), &line);
    return !model->scratch->failed || zoe_fail_memory(error);
}

bool zoe_shaders_read(const zoe_source *model, zoe_shaders *shaders, zoe_error *error)
{
    static const char upward[3 * MOST_LEVELS + 1] = "../../../../../";
    zoe_arena *scratch = model->scratch;
    *shaders = (zoe_shaders){{scratch}};
    if (!model->path)
        return true;
    const char *name = zoe_path_name(model->path);
    if (!read_script(model, zoe_path_with_ending(name, ".shader", scratch), shaders, error))
        return false;
    zoe_folder folder = {0};
    for (int up = 0; up <= MOST_LEVELS && folder.count == 0; up++) {
        const char *place = zoe_format(scratch, "%.*s%.*sscripts/", (int)(name - model->path),
                                       model->path, 3 * up, upward);
        if (!zoe_folder_beside(place, scratch, &folder))
            return zoe_fail_memory(error);
        for (size_t i = 0; i < folder.count; i++)
            if (zoe_path_is(folder.names[i], ".shader") &&
                !read_script(model,
                             zoe_format(scratch, "%.*sscripts/%s", 3 * up, upward, folder.names[i]),
                             shaders, error))
                return false;
    }
    return true;
}

const zoe_shader *zoe_shaders_find(const zoe_shaders *shaders, const char *name)
{
    const char *key = key_of(name, shaders->names.arena);
    const uint32_t found = key ? zoe_table_find(&shaders->names, 0, key) : ZOE_NONE;
    return found < shaders->count ? &shaders->items[found] : NULL;
}
