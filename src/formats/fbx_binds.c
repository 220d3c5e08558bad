/* An FBX lists objects, and then connections from a child to its parent. A skin's part for one bone
 * is a "cluster", whose Transform is the matrix that we want. The connections lead from the bone to
 * the cluster, and from there through the skin and the geometry to the mesh's node. */
#include "formats/fbx_binds.h"

#include "formats/io/lines.h"
#include "formats/reading.h"

#include <stdlib.h>
#include <string.h>

#define BINARY_MAGIC "Kaydara FBX Binary"

enum { HEADER_BYTES = 27, FIRST_WIDE_VERSION = 7500, MATRIX_NUMBERS = 16 };

typedef enum object_kind { MODEL, GEOMETRY, DEFORMER, KIND_COUNT } object_kind;

static const char *const kind_names[KIND_COUNT] = {"Model", "Geometry", "Deformer"};

typedef struct zoe_fbx_object {
    object_kind kind;
    const char *name;
    uint32_t parent, bone; /* objects, or ZOE_NONE */
    bool has_matrix, shares_name;
    zoe_affine joint_from_mesh;
} object;

typedef struct fbx {
    zoe_arena *arena; /* a failure is left in it */
    zoe_table ids;
    uint32_t count;
    object *objects;
} fbx;

/* ---- The objects, whichever way they are stored ---- */

/* NULL if it is of another kind. The result is valid until the next is added. */
static object *add_object(fbx *file, const char *kind_name, uint64_t id, const char *name)
{
    object_kind kind = 0;
    while (kind < KIND_COUNT && strcmp(kind_name, kind_names[kind]) != 0)
        kind++;
    if (kind == KIND_COUNT || !name || file->arena->failed ||
        zoe_table_put(&file->ids, id, NULL, file->count) != file->count ||
        !ZOE_APPEND(file->arena, file->objects, file->count))
        return NULL;
    file->objects[file->count] = (object){kind, name, ZOE_NONE, ZOE_NONE};
    return &file->objects[file->count++];
}

static void set_matrix(object *cluster, const float columns[MATRIX_NUMBERS])
{
    cluster->joint_from_mesh = zoe_affine_from_columns(columns);
    cluster->has_matrix = true;
}

static void connect_objects(const fbx *file, uint64_t child_id, uint64_t parent_id)
{
    const uint32_t child = zoe_table_find(&file->ids, child_id, NULL);
    const uint32_t parent = zoe_table_find(&file->ids, parent_id, NULL);
    if (child >= file->count || parent >= file->count || file->arena->failed)
        return;
    if (file->objects[child].kind != MODEL)
        file->objects[child].parent = parent;
    else if (file->objects[parent].kind == DEFORMER)
        file->objects[parent].bone = child;
}

/* ---- Binary ---- */

typedef struct record {
    char name[16];
    zoe_cursor properties, children;
} record;

static uint64_t take_u64(zoe_cursor *in)
{
    const uint64_t low = zoe_cursor_u32(in);
    return low | (uint64_t)zoe_cursor_u32(in) << 32;
}

/* `in` covers the file up to the end of the list, because a record gives its end as an offset. */
static bool next_record(zoe_cursor *in, bool wide, record *next)
{
    uint64_t header[3]; /* the end, the number of properties, and their size */
    for (int i = 0; i < 3; i++)
        header[i] = wide ? take_u64(in) : zoe_cursor_u32(in);
    const uint8_t length = zoe_cursor_u8(in);
    const uint8_t *name = zoe_cursor_take(in, length, 1);
    *next = (record){.properties = zoe_cursor_slice(in, header[2], 1)};
    if (in->failed || header[0] < in->at || header[0] > in->bytes.size)
        return false;
    memcpy(next->name, name, ZOE_MIN(length, sizeof next->name - 1));
    next->children = (zoe_cursor){{in->bytes.data, (size_t)header[0]}, in->at};
    in->at = (size_t)header[0];
    return true;
}

static uint64_t take_id(zoe_cursor *in)
{
    in->failed |= zoe_cursor_u8(in) != 'L';
    return take_u64(in);
}

/* A name is followed by a zero byte and its class, which this drops. */
static const char *take_name(zoe_cursor *in, zoe_arena *arena)
{
    in->failed |= zoe_cursor_u8(in) != 'S';
    const uint32_t length = zoe_cursor_u32(in);
    return zoe_cursor_text(in, length, arena);
}

/* Exporters compress only arrays that are larger than a matrix. */
static void take_matrix(zoe_cursor *in, object *cluster)
{
    float columns[MATRIX_NUMBERS];
    if (zoe_cursor_u8(in) != 'd' || zoe_cursor_u32(in) != MATRIX_NUMBERS || zoe_cursor_u32(in) != 0)
        return;
    zoe_cursor_u32(in);
    for (int i = 0; i < MATRIX_NUMBERS; i++) {
        const uint64_t bits = take_u64(in);
        double number;
        memcpy(&number, &bits, sizeof number);
        in->failed |= !(fabs(number) < 1e30);
        columns[i] = in->failed ? 0 : (float)number;
    }
    if (!in->failed)
        set_matrix(cluster, columns);
}

static void read_binary_object(fbx *file, record *item, bool wide)
{
    const uint64_t id = take_id(&item->properties);
    object *added = add_object(file, item->name, id, take_name(&item->properties, file->arena));
    for (record part;
         added && added->kind == DEFORMER && next_record(&item->children, wide, &part);)
        if (strcmp(part.name, "Transform") == 0)
            take_matrix(&part.properties, added);
}

static void read_binary(fbx *file, zoe_bytes bytes)
{
    zoe_cursor in = {bytes};
    zoe_cursor_seek(&in, HEADER_BYTES - sizeof(uint32_t));
    const bool wide = zoe_cursor_u32(&in) >= FIRST_WIDE_VERSION;
    for (record section, item; next_record(&in, wide, &section);) {
        while (strcmp(section.name, "Objects") == 0 && next_record(&section.children, wide, &item))
            read_binary_object(file, &item, wide);
        while (strcmp(section.name, "Connections") == 0 &&
               next_record(&section.children, wide, &item)) {
            take_name(&item.properties, file->arena);
            const uint64_t child = take_id(&item.properties);
            connect_objects(file, child, take_id(&item.properties));
        }
    }
}

/* ---- Text ---- */

/* The numbers follow "a:", with commas between them, and may take several lines. */
static void read_text_matrix(zoe_lines *lines, char *line, object *cluster)
{
    float columns[MATRIX_NUMBERS];
    int count = 0;
    char *numbers = strstr(line, "a:");
    if (!numbers && (line = zoe_lines_next(lines)))
        numbers = strstr(line, "a:");
    for (line = numbers ? numbers + 2 : NULL; line; line = zoe_lines_next(lines)) {
        for (char *comma = line; (comma = strpbrk(comma, ",}"));)
            *comma = ' ';
        for (line = zoe_trim(line); *line && count < MATRIX_NUMBERS; count++)
            if (!zoe_take_float(&line, &columns[count], &(zoe_error){0}))
                return;
        if (count == MATRIX_NUMBERS) {
            set_matrix(cluster, columns);
            return;
        }
    }
}

/* An object starts like this: Model: 123, "Model::hips", "LimbNode" {
 * A connection is: C: "OO",123,456 */
static void read_text(fbx *file, const zoe_source *source)
{
    zoe_lines lines;
    object *last = NULL;
    if (!zoe_lines_open(source, &lines, &(zoe_error){0}))
        return;
    for (char *line; (line = zoe_lines_next(&lines));) {
        char *rest = strchr(line, ':'), *comma = rest ? strchr(rest, ',') : NULL;
        char *name = comma ? strstr(comma, "::") : NULL;
        if (!rest)
            continue;
        *rest++ = 0;
        if (strcmp(line, "Transform") == 0 && last && last->kind == DEFORMER) {
            read_text_matrix(&lines, rest, last);
        } else if (strcmp(line, "C") == 0 && comma) {
            const uint64_t child = strtoull(comma + 1, &comma, 10);
            connect_objects(file, child, strtoull(comma + strspn(comma, ", "), NULL, 10));
        } else if (name && strchr(name, '{')) {
            name[strcspn(name, "\"")] = 0;
            last = add_object(file, line, strtoull(rest, NULL, 10), name + 2);
        }
    }
}

/* ---- Looking up ---- */

static void index_clusters(const fbx *file, zoe_fbx_binds *binds)
{
    object *objects = file->objects;
    for (uint32_t i = 0; i < file->count; i++) {
        const uint32_t first =
            objects[i].kind == MODEL ? zoe_table_put(&binds->mesh_nodes, 0, objects[i].name, i) : i;
        if (first < i)
            objects[first].shares_name = objects[i].shares_name = true;
    }
    for (uint32_t i = 0; i < file->count; i++) {
        uint32_t node = i;
        for (int step = 0; step < 3 && node != ZOE_NONE; step++)
            node = objects[node].parent;
        const uint32_t bone = objects[i].bone;
        if (objects[i].has_matrix && node != ZOE_NONE && bone != ZOE_NONE &&
            !objects[node].shares_name && !objects[bone].shares_name)
            zoe_table_put(&binds->clusters, node, objects[bone].name, i);
    }
    binds->objects = objects;
}

bool zoe_fbx_read_binds(const zoe_source *source, zoe_fbx_binds *binds)
{
    fbx file = {source->scratch, {source->scratch}};
    *binds = (zoe_fbx_binds){{source->scratch}, {source->scratch}};
    if (zoe_bytes_start_with(source->bytes, BINARY_MAGIC))
        read_binary(&file, source->bytes);
    else
        read_text(&file, source);
    if (!file.arena->failed)
        index_clusters(&file, binds);
    return !file.arena->failed;
}

const zoe_affine *zoe_fbx_find_bind(const zoe_fbx_binds *binds, const char *mesh_node,
                                    const char *bone)
{
    const uint32_t node = zoe_table_find(&binds->mesh_nodes, 0, mesh_node);
    const uint32_t cluster = zoe_table_find(&binds->clusters, node, bone);
    return cluster == ZOE_NONE ? NULL : &binds->objects[cluster].joint_from_mesh;
}
