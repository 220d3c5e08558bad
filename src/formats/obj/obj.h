/* A numbered sequence of Wavefront OBJ files (walk_001.obj, walk_002.obj ...), as per-vertex
 * animation. Any one of them opens the whole. */
#ifndef ZOE_FORMATS_OBJ_OBJ_H
#define ZOE_FORMATS_OBJ_OBJ_H

#include "formats/source.h"

#define ZOE_OBJ_FRAMES_PER_SECOND 24 /* the files do not say; this is Blender's default */

/* Whether other frames lie beside it. Running out of memory fails the scratch arena. */
bool zoe_obj_is_sequence(const zoe_source *source);

/* A file that is alone gives one frame. */
bool zoe_obj_read(const zoe_source *source, zoe_draft *draft, zoe_error *error);

#endif
