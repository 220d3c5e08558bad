/* One OBJ file, and the MTL files that it names. */
#ifndef ZOE_FORMATS_OBJ_FILE_H
#define ZOE_FORMATS_OBJ_FILE_H

#include "formats/flipbook.h"
#include "formats/io/table.h"
#include "formats/source.h"

enum { ZOE_OBJ_POSITION, ZOE_OBJ_UV, ZOE_OBJ_NORMAL, ZOE_OBJ_LISTS };

typedef struct zoe_obj_triangle {
    uint32_t corners[3][ZOE_OBJ_LISTS]; /* places in the lists; a UV or normal may be ZOE_NONE */
    uint32_t material;
} zoe_obj_triangle;

typedef struct zoe_obj {
    uint32_t counts[ZOE_OBJ_LISTS];
    zoe_vec3 *lists[ZOE_OBJ_LISTS];
    zoe_color *colors; /* for each position */
    bool colored;
    uint32_t triangle_count, material_count, library_count;
    zoe_obj_triangle *triangles;
    zoe_table materials; /* name to number, in order of first use; "" is for faces with none */
    const char **libraries;
} zoe_obj;

/* "walk_12.obj" is the stem "walk_" and the number 12. */
zoe_numbered zoe_obj_split_name(const char *name);

/* Into the source's scratch arena. */
bool zoe_obj_parse(const zoe_source *source, zoe_obj *obj, zoe_error *error);

/* Gives the draft a material for each of the file's. */
bool zoe_obj_read_materials(const zoe_source *source, const zoe_obj *obj, zoe_draft *draft,
                            zoe_error *error);

#endif
