#include "formats/obj/file.h"

#include "asset/validate.h"
#include "formats/io/lines.h"
#include "formats/reading.h"

#include <stdlib.h>
#include <string.h>

typedef struct parser {
    zoe_obj *obj;
    zoe_arena *arena;
    const char *material;
    zoe_error *error;
} parser;

static bool read_vector(parser *p, int list, char *line)
{
    zoe_obj *obj = p->obj;
    const uint32_t n = obj->counts[list], needed = list == ZOE_OBJ_UV ? 1 : 3;
    float numbers[7] = {0};
    uint32_t count = 0;
    for (; count < needed || (*line && count < ZOE_COUNT(numbers)); count++)
        if (!zoe_take_float(&line, &numbers[count], p->error))
            return false;
    if (!zoe_validate_count(n + 1, ZOE_MAX_VERTICES, "vertices", p->error))
        return false;
    if (!ZOE_APPEND(p->arena, obj->lists[list], n) ||
        (list == ZOE_OBJ_POSITION && !ZOE_APPEND(p->arena, obj->colors, n)))
        return zoe_fail_memory(p->error);
    obj->lists[list][obj->counts[list]++] = (zoe_vec3){numbers[0], numbers[1], numbers[2]};
    if (list == ZOE_OBJ_POSITION) {
        obj->colored |= count >= 6;
        obj->colors[n] =
            count >= 6 ? zoe_color_from_floats(numbers[3], numbers[4], numbers[5], 1) : ZOE_WHITE;
    }
    return true;
}

/* "v", "v/vt", "v//vn" or "v/vt/vn". They count from 1, or back from the end if negative. */
static bool read_corner(const parser *p, const char *word, uint32_t corner[ZOE_OBJ_LISTS])
{
    const char *at = word;
    for (int list = 0; list < ZOE_OBJ_LISTS; list++) {
        char *end;
        const long long number = strtoll(at, &end, 10), count = p->obj->counts[list];
        const bool absent = end == at && list != ZOE_OBJ_POSITION;
        if ((*end && *end != '/') ||
            (!absent && (number == 0 || number > count || number < -count)))
            return zoe_fail(p->error, ZOE_BAD_INPUT,
                            "the corner \"%.40s\" does not name a vertex that stands above it",
                            word);
        corner[list] = absent ? ZOE_NONE : (uint32_t)(number > 0 ? number - 1 : count + number);
        at = end + (*end == '/');
    }
    return true;
}

/* A polygon becomes a fan. */
static bool read_face(parser *p, char *line)
{
    zoe_obj *obj = p->obj;
    zoe_obj_triangle triangle = {
        .material = zoe_table_put(&obj->materials, 0, p->material, obj->material_count)};
    if (triangle.material == ZOE_NONE)
        return zoe_fail_memory(p->error);
    obj->material_count += triangle.material == obj->material_count;
    uint32_t count = 0;
    for (; *line; count++) {
        if (!read_corner(p, zoe_take_word(&line), triangle.corners[ZOE_MIN(count, 2)]) ||
            !zoe_validate_count(obj->triangle_count + 1, ZOE_MAX_TRIANGLES, "triangles", p->error))
            return false;
        if (count < 2)
            continue;
        if (!ZOE_APPEND(p->arena, obj->triangles, obj->triangle_count))
            return zoe_fail_memory(p->error);
        obj->triangles[obj->triangle_count++] = triangle;
        memcpy(triangle.corners[1], triangle.corners[2], sizeof triangle.corners[1]);
    }
    return (count >= 3 || zoe_fail(p->error, ZOE_BAD_INPUT, "a face needs three corners")) &&
           zoe_validate_count(obj->material_count, ZOE_MAX_PARTS, "materials", p->error);
}

/* Groups, smoothing, lines and curves are passed over. */
static bool read_line(parser *p, char *line)
{
    static const char *const lists[ZOE_OBJ_LISTS] = {"v", "vt", "vn"};
    zoe_obj *obj = p->obj;
    const char *word = zoe_take_word(&line);
    if (strcmp(word, "usemtl") == 0) {
        p->material = line;
    } else if (strcmp(word, "mtllib") == 0) {
        if (!ZOE_APPEND(p->arena, obj->libraries, obj->library_count))
            return zoe_fail_memory(p->error);
        obj->libraries[obj->library_count++] = line;
    } else {
        line[strcspn(line, "#")] = 0; /* only here, since a name may hold one */
    }
    for (int list = 0; list < ZOE_OBJ_LISTS; list++)
        if (strcmp(word, lists[list]) == 0)
            return read_vector(p, list, line);
    return strcmp(word, "f") != 0 || read_face(p, line);
}

/* A backslash at the end of a line joins the next to it. */
static void join_lines(char *text)
{
    for (char *at = text; (at = strchr(at, '\\')); at++)
        if (at > text && at[-1] == ' ' && (at[1] == '\r' || at[1] == '\n'))
            memset(at, ' ', at[1] == '\r' && at[2] == '\n' ? 3 : 2);
}

bool zoe_obj_parse(const zoe_source *source, zoe_obj *obj, zoe_error *error)
{
    *obj = (zoe_obj){.materials = {source->scratch}};
    parser p = {obj, source->scratch, "", error};
    zoe_lines lines;
    if (!zoe_lines_open(source, &lines, error))
        return false;
    join_lines(lines.rest);
    for (char *line; (line = zoe_lines_next(&lines));)
        if (!read_line(&p, line))
            return zoe_fail_in(error, "line %u", lines.number);
    return obj->triangle_count || zoe_fail(error, ZOE_BAD_INPUT, "it has no faces");
}
