/* A tiny LayaAir character in any version, written byte by byte. It is two triangles in the XY
 * plane, drawn in two batches: the lower follows the bone "hip", the upper the bone "臂" (arm). */
#ifndef ZOE_TESTS_LAYA_FILES_H
#define ZOE_TESTS_LAYA_FILES_H

#include "tests/support/sandbox.h"

enum { LAYA_MATERIAL_FLOAT, LAYA_POSITION, LAYA_QUATERNION, LAYA_SCALE, LAYA_EULER };

/* The members of a node's "props" that draw the mesh. */
#define LAYA_MESH                                                                                  \
    "'meshPath':'Assets/身体 [1].lm','materials':[{'path':'Assets\\\\MATERIALS\\\\a.lmat'}]"

/* From (0, 2, 0) to (4, 2, 0), leaving at 6 a second and arriving at rest. */
#define LAYA_SLIDE ((const float[]){0, 0, 0, 6, 0, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 4, 2, 0})

/* A sandbox that holds "hero.LH" (version 02), "old.ls" (version 01, with "hero.lav" and a linked
 * sword), and the mesh, clip, material and texture that both name. */
sandbox *open_laya_character(void);

/* These replace the mesh and the clip. A version is what follows the colon, such as "0501". */
void write_laya_mesh(sandbox *box, const char *version, uint32_t vertex_count);
void write_laya_clip(sandbox *box, const char *version, uint8_t type, const float *keys);

#endif
