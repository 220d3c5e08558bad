#include "formats/sheet/packs.h"

#include "asset/validate.h"
#include "formats/io/path.h"

#include <stdlib.h>
#include <string.h>

static const char *name_of(const zoe_sheet_pack *pack)
{
    return pack->file.path ? zoe_path_name(pack->file.path) : "";
}

/* Shorter names come first, so that "hero-10" follows "hero-9". */
static int compare_packs(const void *left, const void *right)
{
    const char *a = name_of(left), *b = name_of(right);
    return strlen(a) == strlen(b) ? strcmp(a, b) : strlen(a) < strlen(b) ? -1 : 1;
}

static bool add_pack(const zoe_source *source, const char *name, zoe_sheet_packs *packs,
                     zoe_error *error)
{
    zoe_sheet_pack pack = {0};
    if (!zoe_source_open(source, name, &pack.file, error))
        return false;
    for (uint32_t i = 0; i < packs->count; i++)
        if (compare_packs(&pack, &packs->items[i]) == 0)
            return true;
    pack.root = zoe_json_parse(pack.file.bytes, error);
    packs->items[packs->count++] = pack;
    return pack.root || zoe_fail_in(error, "%s", pack.file.path);
}

bool zoe_sheet_packs_open(const zoe_source *source, zoe_sheet_packs *packs, zoe_error *error)
{
    packs->items[0] = (zoe_sheet_pack){*source, zoe_json_parse(source->bytes, error)};
    packs->count = 1;
    if (!packs->items[0].root)
        return false;
    const cJSON *related = zoe_sheet_packs_meta(packs, "related_multi_packs");
    if (!zoe_validate_count(1 + (uint64_t)cJSON_GetArraySize(related), ZOE_MAX_SHEET_PAGES,
                            "sheets in a set", error))
        return false;
    for (const cJSON *name = related ? related->child : NULL; name; name = name->next)
        if (!add_pack(source, cJSON_IsString(name) ? name->valuestring : "", packs, error))
            return zoe_fail_in(error, "\"related_multi_packs\"");
    qsort(packs->items, packs->count, sizeof *packs->items, compare_packs);
    return true;
}

void zoe_sheet_packs_close(zoe_sheet_packs *packs)
{
    while (packs->count > 0)
        cJSON_Delete(packs->items[--packs->count].root);
}

const cJSON *zoe_sheet_packs_meta(const zoe_sheet_packs *packs, const char *key)
{
    const cJSON *member = NULL;
    for (uint32_t i = 0; !member && i < packs->count; i++)
        member = zoe_json_get(zoe_json_get(packs->items[i].root, "meta"), key);
    return member;
}
