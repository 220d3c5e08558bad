#include "asset/pack/pack_header.h"

#include <string.h>

/* This takes four bits at a time, so the table has 64 bytes instead of a kilobyte. */
uint32_t zoe_pack_checksum(const void *bytes, size_t size)
{
    static const uint32_t remainders[16] = {
        0x00000000, 0x1db71064, 0x3b6e20c8, 0x26d930ac, 0x76dc4190, 0x6b6b51f4,
        0x4db26158, 0x5005713c, 0xedb88320, 0xf00f9344, 0xd6d6a3e8, 0xcb61b38c,
        0x9b64c2b0, 0x86d3d2d4, 0xa00ae278, 0xbdbdf21c,
    };
    uint32_t crc = UINT32_MAX;
    for (size_t i = 0; i < size; i++) {
        crc ^= ((const uint8_t *)bytes)[i];
        crc = crc >> 4 ^ remainders[crc & 15];
        crc = crc >> 4 ^ remainders[crc & 15];
    }
    return ~crc;
}

const char *zoe_pack_read_header(const void *pack, size_t size, zoe_pack_contents *contents)
{
    zoe_pack_header header;
    if (!pack || size < sizeof header.magic / 2 ||
        memcmp(pack, ZOE_PACK_MAGIC, sizeof header.magic / 2) != 0)
        return "this is not a Zoetrope pack";
    if (size < sizeof header)
        return "the pack is cut short within its header";
    if (memcmp(pack, ZOE_PACK_MAGIC, sizeof header.magic) != 0)
        return "the pack was copied as text; copy it as binary";
    memcpy(&header, pack, sizeof header);
    if (header.version == 0 || header.size < sizeof header || header.size % 4)
        return "the pack's header is damaged";
    *contents = (zoe_pack_contents){header.version, (const uint8_t *)pack + sizeof header,
                                    header.size - (uint32_t)sizeof header};
    return header.size > size ? "the pack is cut short" : NULL;
}

const char *zoe_pack_check(const void *pack, size_t size, zoe_pack_contents *contents)
{
    const char *problem = zoe_pack_read_header(pack, size, contents);
    if (problem)
        return problem;
    if ((uintptr_t)pack % 4)
        return "a pack's address must be a multiple of 4";
    if (zoe_pack_checksum(contents->body, contents->body_size) !=
        ((const zoe_pack_header *)pack)->checksum)
        return "the pack is damaged (its checksum is wrong); copy or bake it again";
    return NULL;
}
