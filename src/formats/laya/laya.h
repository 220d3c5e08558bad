/* LayaAir 2.x, as its Unity exporter writes them: a JSON tree of nodes (.lh, .ls) that
 * names meshes (.lm), clips (.lani), materials (.lmat) and skeletons (.lav).
 * The files are already in glTF's space, inverse bind matrices included: nothing is mirrored,
 * transposed or inverted. Only the triangles run the other way. */
#ifndef ZOE_FORMATS_LAYA_LAYA_H
#define ZOE_FORMATS_LAYA_LAYA_H

#include "formats/source.h"

/* These leave the technique to zoe_draft_classify. */
bool zoe_laya_read(const zoe_source *source, zoe_draft *draft, zoe_error *error);

/* An .lm alone, which has no skeleton: it stands still, as it was modelled. */
bool zoe_laya_mesh_read(const zoe_source *source, zoe_draft *draft, zoe_error *error);

#endif
