/* TexturePacker can spread one set of frames over several sheets, which it calls packs. Each has
 * its own JSON, and names the others in "meta.related_multi_packs". */
#ifndef ZOE_FORMATS_SHEET_PACKS_H
#define ZOE_FORMATS_SHEET_PACKS_H

#include "formats/io/json.h"
#include "formats/source.h"

#define ZOE_MAX_SHEET_PAGES 64u

typedef struct zoe_sheet_pack {
    zoe_source file;
    cJSON *root;
} zoe_sheet_pack;

/* In the order of their names, so that any file of a set opens the same model. */
typedef struct zoe_sheet_packs {
    uint32_t count;
    zoe_sheet_pack items[ZOE_MAX_SHEET_PAGES];
} zoe_sheet_packs;

/* Close the packs after a failure too. */
bool zoe_sheet_packs_open(const zoe_source *source, zoe_sheet_packs *packs, zoe_error *error);
void zoe_sheet_packs_close(zoe_sheet_packs *packs);

/* That member of the first pack whose "meta" has it, or NULL. */
const cJSON *zoe_sheet_packs_meta(const zoe_sheet_packs *packs, const char *key);

#endif
