#include "bake/default_clip.h"

#include "core/letters.h"

#include <string.h>

#define KEY_NOISE 1e-4f /* exporters round the keys of a held pose differently */

static bool track_moves(const zoe_clip *clip, const zoe_track *track)
{
    const size_t size = zoe_key_size(track->path, track->interpolation);
    for (uint32_t c = 0; c < track->channel_count; c++)
        for (size_t i = size; i < size * track->key_count; i++) {
            const float first = zoe_track_value(clip, track, c, i % size);
            if (fabsf(zoe_track_value(clip, track, c, i) - first) > KEY_NOISE * (1 + fabsf(first)))
                return true;
        }
    return false;
}

static bool moves(const zoe_clip *clip)
{
    for (uint32_t k = 1; k < clip->frame_key_count; k++)
        if (clip->frame_keys[k].frame != clip->frame_keys[0].frame)
            return true;
    for (uint32_t t = 0; t < clip->track_count; t++)
        if (track_moves(clip, &clip->tracks[t]))
            return true;
    return false;
}

static bool contains(const char *name, const char *word)
{
    for (; *name; name++)
        if (zoe_starts_like(name, word, strlen(word)))
            return true;
    return false;
}

/* Quake's names shorten "crouch" to "cr". */
static bool is_special(const char *name)
{
    static const char *const words[] = {
        "crouch", "crwalk", "walkcr", "idlecr", "crstand", "duck",  "sneak", "crawl", "prone",
        "back",   "strafe", "left",   "right",  "side",    "turn",  "injur", "hurt",  "limp",
        "drunk",  "carry",  "jump",   "swim",   "stair",   "start", "stop",  "shoot", "attack"};
    /* Blender puts the name of the rig first, as in "Sidekick|walk". */
    const char *bar = strrchr(name, '|');
    for (size_t i = 0; i < ZOE_COUNT(words); i++)
        if (contains(bar ? bar : name, words[i]))
            return true;
    return false;
}

/* The lowest rank wins. */
static size_t rank_of(const zoe_clip *clip)
{
    static const char *const words[] = {"walk", "idle", "stand"};
    const size_t count = ZOE_COUNT(words), longest = 1000;
    if (!moves(clip))
        return (2 * count + 1) * longest;
    for (size_t i = 0; i < count; i++)
        if (contains(clip->name, words[i]))
            return (i + count * is_special(clip->name)) * longest +
                   ZOE_MIN(strlen(clip->name), longest - 1);
    return 2 * count * longest;
}

uint32_t zoe_default_clip(const zoe_model *model)
{
    uint32_t best = ZOE_NONE;
    size_t best_rank = SIZE_MAX;
    for (uint32_t i = 0; i < model->clip_count; i++) {
        const size_t rank =
            model->clips[i].duration_seconds > 0 ? rank_of(&model->clips[i]) : SIZE_MAX;
        if (rank < best_rank) {
            best = i;
            best_rank = rank;
        }
    }
    return best;
}
