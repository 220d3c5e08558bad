/* Animations. Assimp counts time in ticks, and all of its keys are linear. */
#include "formats/io/path.h"
#include "import/import.h"

#include <string.h>

typedef struct clip_job {
    const importer *importer;
    zoe_draft_clip *clip;
    double ticks_per_second;
} clip_job;

/* With room for so many keys, and none yet. NULL when out of memory. */
static zoe_channel *add_channel(const clip_job *job, zoe_path path, uint32_t target, size_t room)
{
    zoe_arena *arena = job->importer->arena;
    zoe_draft_clip *clip = job->clip;
    const zoe_channel channel = {path,
                                 ZOE_LINEAR,
                                 target,
                                 0,
                                 ZOE_TAKE(arena, float, room),
                                 ZOE_TAKE(arena, float, room *zoe_path_components(path))};
    ZOE_APPEND(arena, clip->channels, clip->channel_count);
    if (arena->failed)
        return NULL;
    clip->channels[clip->channel_count] = channel;
    return &clip->channels[clip->channel_count++];
}

static void add_key(const clip_job *job, zoe_channel *channel, double ticks, const float *value)
{
    const size_t size = zoe_path_components(channel->path);
    channel->times[channel->key_count] = (float)(ticks / job->ticks_per_second);
    memcpy(channel->values + size * channel->key_count++, value, size * sizeof *value);
}

static bool add_vectors(const clip_job *job, zoe_path path, uint32_t node,
                        const struct aiVectorKey *keys, uint32_t count)
{
    zoe_channel *channel = count ? add_channel(job, path, node, count) : NULL;
    for (uint32_t k = 0; channel && k < count; k++) {
        const struct aiVector3D v = keys[k].mValue;
        add_key(job, channel, keys[k].mTime, (float[]){v.x, v.y, v.z});
    }
    return channel || !count;
}

static bool add_rotations(const clip_job *job, uint32_t node, const struct aiQuatKey *keys,
                          uint32_t count)
{
    zoe_channel *channel = count ? add_channel(job, ZOE_PATH_ROTATION, node, count) : NULL;
    for (uint32_t k = 0; channel && k < count; k++) {
        const struct aiQuaternion q = keys[k].mValue;
        add_key(job, channel, keys[k].mTime, (float[]){q.x, q.y, q.z, q.w});
    }
    return channel || !count;
}

static bool add_node_keys(const clip_job *job, const struct aiNodeAnim *from)
{
    const import_node *node = import_find_node(job->importer, from->mNodeName.data);
    return !node || (add_vectors(job, ZOE_PATH_TRANSLATION, node->index, from->mPositionKeys,
                                 from->mNumPositionKeys) &&
                     add_rotations(job, node->index, from->mRotationKeys, from->mNumRotationKeys) &&
                     add_vectors(job, ZOE_PATH_SCALE, node->index, from->mScalingKeys,
                                 from->mNumScalingKeys));
}

/* A key lists only the targets that are keyed at its time. */
static bool add_morph_keys(const clip_job *job, const struct aiMeshMorphAnim *from)
{
    struct aiString name = from->mName;
    char *mesh_number = strrchr(name.data, '*'); /* as in an FBX's "Body*0" */
    if (mesh_number)
        *mesh_number = 0;
    const import_node *node = import_find_node(job->importer, name.data);
    for (uint32_t target = 0; node && target < node->weight_count; target++) {
        zoe_channel *channel = NULL;
        for (uint32_t k = 0; k < from->mNumKeys; k++) {
            const struct aiMeshMorphKey *key = &from->mKeys[k];
            uint32_t i = 0;
            while (i < key->mNumValuesAndWeights && key->mValues[i] != target)
                i++;
            if (i == key->mNumValuesAndWeights)
                continue;
            if (!channel && !(channel = add_channel(job, ZOE_PATH_WEIGHT,
                                                    node->first_weight + target, from->mNumKeys)))
                return false;
            add_key(job, channel, key->mTime, (float[]){(float)key->mWeights[i]});
        }
    }
    return true;
}

static bool import_clip(const importer *all, const struct aiAnimation *from, zoe_draft_clip *clip)
{
    /* Some files leave the rate unsaid, and 25 is the custom. */
    const clip_job job = {all, clip, from->mTicksPerSecond > 0 ? from->mTicksPerSecond : 25};
    const char *path = all->source->path, *file = zoe_path_name(path);
    clip->name = from->mName.length
                     ? from->mName.data
                     : zoe_format(all->arena, "%.*s", (int)(zoe_path_extension(file) - file), file);
    clip->duration_seconds = zoe_max((float)(from->mDuration / job.ticks_per_second), 0);
    for (uint32_t c = 0; c < from->mNumChannels; c++)
        if (!add_node_keys(&job, from->mChannels[c]))
            return false;
    for (uint32_t c = 0; c < from->mNumMorphMeshChannels; c++)
        if (!add_morph_keys(&job, from->mMorphMeshChannels[c]))
            return false;
    return true;
}

bool import_clips(importer *job)
{
    zoe_draft *draft = job->draft;
    draft->clip_count = job->scene->mNumAnimations;
    draft->clips = ZOE_NEW(job->arena, zoe_draft_clip, draft->clip_count);
    bool ok = draft->clips != NULL;
    for (uint32_t i = 0; ok && i < draft->clip_count; i++)
        ok = import_clip(job, job->scene->mAnimations[i], &draft->clips[i]);
    return ok || zoe_fail_memory(job->error);
}
