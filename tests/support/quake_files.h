/* A Quake 1 model, written byte by byte. */
#ifndef ZOE_TESTS_QUAKE_FILES_H
#define ZOE_TESTS_QUAKE_FILES_H

#include "formats/io/bytes.h"

/* One triangle and its back, with vertex 0 on the seam. The skin is a group of two pictures, 4 by
 * 1, with holes. The frame "stand1" is followed by a group of two that end at 0.25 and 1 seconds.
 */
zoe_bytes small_mdl(zoe_arena *arena);

#endif
