/* A quick 64-bit hash, the same on every machine. It is no defence against a chosen collision. */
#ifndef ZOE_CORE_HASH_H
#define ZOE_CORE_HASH_H

#include <stdint.h>
#include <string.h>

static inline uint64_t zoe_hash(uint64_t hash, uint64_t number)
{
    /* Without the 1, runs of zeros of any length would hash alike. */
    hash = ((hash ^ number) + 1) * 0x9e3779b97f4a7c15u;
    return hash ^ hash >> 29;
}

/* `bytes` is a multiple of four.  */
static inline uint64_t zoe_hash_words(uint64_t hash, const void *data, size_t bytes)
{
    for (size_t at = 0; at < bytes; at += sizeof(uint32_t)) {
        uint32_t word;
        memcpy(&word, (const char *)data + at, sizeof word);
        hash = zoe_hash(hash, word);
    }
    return hash;
}

#endif
