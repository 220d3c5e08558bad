/* How a clip becomes a pose. Start here.
 *
 * A clip stores keys: the values of a joint's translation, rotation or scale at some times.
 *   1. Which two keys lie on either side of the time?   A search.
 *   2. What is the value between them?                  Interpolation.
 *   3. Where is each joint in the model?                Forward kinematics.
 *
 * The rules are those of glTF 2.0, appendix C. technique/reference.c goes on to move the vertices,
 * and `zoetrope demo poses` shows each step. */
#include "anim/reference.h"

#include <string.h>

typedef struct key_pair {
    uint32_t from, to;
    float seconds; /* between the two */
    float t;       /* from 0 at the first key to 1 at the second */
} key_pair;

/* Before the first key and after the last, the value holds still. */
static key_pair find_keys(const float *times, uint32_t count, float seconds)
{
    uint32_t from = 0;
    while (from + 1 < count && times[from + 1] <= seconds)
        from++;
    if (from + 1 == count || !(seconds >= times[0]))
        return (key_pair){from, from, 0, 0};
    const float gap = times[from + 1] - times[from];
    return (key_pair){from, from + 1, gap, (seconds - times[from]) / gap};
}

/* A cubic Hermite curve starts at a with one slope, and ends at b with another. Those four
 * conditions fix the four coefficients of a cubic. */
static float hermite(float a, float slope_a, float b, float slope_b, float t)
{
    const float t2 = t * t, t3 = t2 * t;
    return (2 * t3 - 3 * t2 + 1) * a + (t3 - 2 * t2 + t) * slope_a + (3 * t2 - 2 * t3) * b +
           (t3 - t2) * slope_b;
}

/* Spherical linear interpolation (Shoemake, 1985). Unit quaternions lie on a sphere. To move along
 * it at an even speed, over an arc of the angle whose cosine is dot(a, b):
 *
 *     q = (sin((1 - t) angle) a + sin(t angle) b) / sin(angle)
 *
 * b and -b are the same rotation. The one that is nearer to a gives the shorter turn. */
static void slerp(const float a[4], const float b[4], float t, float out[4])
{
    const float cosine = a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3];
    float share_a = 1 - t, share_b = t;
    if (fabsf(cosine) < 0.9995f) { /* a shorter arc is as good as straight */
        const float angle = zoe_acos(fabsf(cosine));
        share_a = zoe_sin((1 - t) * angle) / zoe_sin(angle);
        share_b = zoe_sin(t * angle) / zoe_sin(angle);
    }
    for (int i = 0; i < 4; i++)
        out[i] = share_a * a[i] + (cosine < 0 ? -share_b : share_b) * b[i];
}

/* The numbers of one channel's key. A cubic key has three parts: slope in, value and slope out. */
static void read_key(const zoe_clip *clip, const zoe_track *track, uint32_t channel, uint32_t key,
                     uint32_t part, float out[4])
{
    const size_t first = (size_t)key * zoe_key_size(track->path, track->interpolation);
    const uint32_t count = zoe_path_components(track->path);
    for (uint32_t i = 0; i < 4; i++)
        out[i] = i < count ? zoe_track_value(clip, track, channel, first + part * count + i) : 0;
}

static void sample_channel(const zoe_clip *clip, const zoe_track *track, uint32_t channel,
                           float seconds, float out[4])
{
    const key_pair keys = find_keys(clip->times + track->first_time, track->key_count, seconds);
    const bool cubic = track->interpolation == ZOE_CUBIC;
    float a[4], b[4];
    read_key(clip, track, channel, keys.from, cubic, a);
    read_key(clip, track, channel, keys.to, cubic, b);
    if (cubic) {
        float leaving[4], arriving[4];
        read_key(clip, track, channel, keys.from, 2, leaving);
        read_key(clip, track, channel, keys.to, 0, arriving);
        /* The slopes are stored for each second, and t covers the whole gap. */
        for (int i = 0; i < 4; i++)
            out[i] =
                hermite(a[i], leaving[i] * keys.seconds, b[i], arriving[i] * keys.seconds, keys.t);
    } else if (track->interpolation == ZOE_STEP) {
        memcpy(out, a, sizeof a);
    } else if (track->path == ZOE_PATH_ROTATION) {
        slerp(a, b, keys.t, out);
    } else {
        for (int i = 0; i < 4; i++)
            out[i] = zoe_lerp(a[i], b[i], keys.t);
    }
}

void zoe_reference_sample(const zoe_model *model, uint32_t clip, float seconds,
                          zoe_transform *parent_from_node, float *weights)
{
    /* Whatever has no keys keeps its rest value. */
    for (uint32_t node = 0; node < model->node_count; node++)
        parent_from_node[node] = model->nodes[node].rest;
    for (uint32_t i = 0; weights && i < model->weight_count; i++)
        weights[i] = model->weights[i].rest;
    if (clip >= model->clip_count)
        return;

    const zoe_clip *keys = &model->clips[clip];
    for (uint32_t i = 0; i < keys->track_count; i++) {
        const zoe_track *track = &keys->tracks[i];
        for (uint32_t channel = 0; channel < track->channel_count; channel++) {
            const uint32_t target = keys->targets[track->first_target + channel];
            float v[4];
            sample_channel(keys, track, channel, seconds, v);
            if (track->path == ZOE_PATH_TRANSLATION)
                parent_from_node[target].translation = (zoe_vec3){v[0], v[1], v[2]};
            else if (track->path == ZOE_PATH_SCALE)
                parent_from_node[target].scale = (zoe_vec3){v[0], v[1], v[2]};
            else if (track->path == ZOE_PATH_ROTATION)
                parent_from_node[target].rotation =
                    zoe_quat_normalize((zoe_quat){v[0], v[1], v[2], v[3]});
            else if (weights)
                weights[target] = v[0];
        }
    }
}

/* A joint's transform is given within its parent, so:
 *
 *     model_from_node = model_from_parent * parent_from_node
 *
 * Parents come before their children in the list, so one pass is enough. */
void zoe_reference_hierarchy(const zoe_model *model, const zoe_transform *parent_from_node,
                             zoe_affine *model_from_node)
{
    for (uint32_t node = 0; node < model->node_count; node++) {
        const uint32_t parent = model->nodes[node].parent;
        const zoe_affine local = zoe_affine_from_transform(parent_from_node[node]);
        model_from_node[node] =
            parent == ZOE_NONE ? local : zoe_affine_mul(model_from_node[parent], local);
    }
}
