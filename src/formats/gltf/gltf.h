/* glTF 2.0, as .gltf or .glb. The specification: registry.khronos.org/glTF/specs/2.0
 * Its axes, quaternions and texture origin are ours. Its colours are linear, and ours are sRGB. */
#ifndef ZOE_FORMATS_GLTF_GLTF_H
#define ZOE_FORMATS_GLTF_GLTF_H

#include "formats/source.h"

/* The draft is still to be classified. */
bool zoe_gltf_read(const zoe_source *source, zoe_draft *draft, zoe_error *error);

/* Writes into an empty buffer a checked draft of any technique but sprites, textures and all.
 * Per-vertex frames become morph targets. Skin weights are rescaled as building would; inverse bind
 * matrices are written as they are, less `bottom_rows`. A draft always gives the same bytes. */
bool zoe_glb_write(const zoe_draft *draft, zoe_buffer *out, zoe_error *error);

/* These two kinds of compression need libraries that are optional. */
bool zoe_gltf_reads_meshopt(void);
bool zoe_gltf_reads_draco(void);

#endif
