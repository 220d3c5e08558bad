/* A numbered sequence of Wavefront OBJ files (walk_001.obj, walk_002.obj ...), as per-vertex
 * animation. Any one of them opens the whole. */
#ifndef ZOE_FORMATS_OBJ_OBJ_H
#define ZOE_FORMATS_OBJ_OBJ_H

#include "formats/source.h"

#define ZOE_OBJ_FRAMES_PER_SECOND 24 /* the files do not say; this is Blender's default */

typedef struct zoe_obj_frame {
    uint32_t number;
    const char *name;
} zoe_obj_frame;

/* The first is the file that was opened, which is the rest pose. The others ascend by number. */
typedef struct zoe_obj_frames {
    uint32_t count;
    zoe_obj_frame *items;
} zoe_obj_frames;

/* Lists the source, and those numbered files beside it that have as many vertices and triangles.
 * Warns if that makes a sequence, because numbered files may also be separate models. */
bool zoe_obj_find_frames(const zoe_source *source, zoe_obj_frames *frames, zoe_error *error);

bool zoe_obj_read(const zoe_source *source, const zoe_obj_frames *frames, zoe_draft *draft,
                  zoe_error *error);

#endif
