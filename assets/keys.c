/* Turns pose functions into clips. Each is sampled densely, and keyframe reduction then drops the
 * samples that interpolation can replace. A clip's pose channels all have the same key times. */
#include "assets/figure.h"

/* The largest errors of interpolation. The legs need a smaller one, or the feet slide. */
#define SHIFT_TOLERANCE 0.003f
#define LEG_TOLERANCE (1.0f * ZOE_DEGREE)
#define TURN_TOLERANCE (3.0f * ZOE_DEGREE)
#define FACE_TOLERANCE 0.12f

static bool carries_weight(uint32_t joint)
{
    const uint32_t left = joint < ZOE_JOINT_PIGTAIL_R ? joint : joint - ZOE_RIGHT_SIDE;
    return left == ZOE_JOINT_HIPS || left >= ZOE_JOINT_THIGH_L;
}

static bool lies_between(const zoe_stance *stance, const zoe_stance *from, const zoe_stance *to,
                         float t)
{
    if (zoe_vec3_distance(stance->shift, zoe_vec3_lerp(from->shift, to->shift, t)) >
        SHIFT_TOLERANCE)
        return false;
    for (uint32_t i = 0; i < ZOE_EXPRESSION_COUNT; i++)
        if (fabsf(stance->face[i] - zoe_lerp(from->face[i], to->face[i], t)) > FACE_TOLERANCE)
            return false;
    for (uint32_t i = 0; i < ZOE_JOINT_COUNT; i++) {
        /* For such small angles, linear interpolation is close to slerp and ten times cheaper. */
        const zoe_quat a = from->turns[i], b = to->turns[i];
        const zoe_quat guess = {zoe_lerp(a.x, b.x, t), zoe_lerp(a.y, b.y, t), zoe_lerp(a.z, b.z, t),
                                zoe_lerp(a.w, b.w, t)};
        const float dot = zoe_quat_dot(guess, stance->turns[i]);
        const float half_sine = (carries_weight(i) ? LEG_TOLERANCE : TURN_TOLERANCE) / 2;
        if (dot * dot < zoe_quat_dot(guess, guess) * (1 - half_sine * half_sine))
            return false;
    }
    return true;
}

static bool can_skip(const zoe_stance *stances, uint32_t from, uint32_t to)
{
    for (uint32_t i = from + 1; i < to; i++)
        if (!lies_between(&stances[i], &stances[from], &stances[to],
                          (float)(i - from) / (float)(to - from)))
            return false;
    return true;
}

/* Moves the stances that are needed to the front, and returns how many there are. */
static uint32_t keep_keys(const zoe_act *act, zoe_stance *stances, float *times)
{
    uint32_t count = 1;
    times[0] = 0;
    for (uint32_t at = 0; at < act->samples; count++) {
        const uint32_t from = at++;
        while (at < act->samples && can_skip(stances, from, at + 1))
            at++;
        stances[count] = stances[at];
        times[count] = act->seconds * ((float)at / (float)act->samples);
    }
    return count;
}

static void write_channel(const zoe_channel *channel, const zoe_stance *keys)
{
    const uint32_t target = channel->target;
    float *out = channel->values;
    if (channel->path == ZOE_PATH_WEIGHT) {
        for (uint32_t key = 0; key < channel->key_count; key++)
            out[key] = keys[key].face[target];
    } else if (channel->path == ZOE_PATH_TRANSLATION) {
        for (uint32_t key = 0; key < channel->key_count; key++, out += 3) {
            const zoe_vec3 v = zoe_vec3_add(zoe_rig_position(target), keys[key].shift);
            out[0] = v.x, out[1] = v.y, out[2] = v.z;
        }
    } else {
        /* Converts a rotation about the model's axes to a rotation in the parent joint's space. */
        const uint32_t parent = zoe_rig_parent(target);
        const zoe_quat model_from_joint = zoe_rig_orientation(target);
        const zoe_quat parent_from_model =
            parent == ZOE_NONE ? ZOE_QUAT_IDENTITY : zoe_quat_inverse(zoe_rig_orientation(parent));
        for (uint32_t key = 0; key < channel->key_count; key++, out += 4) {
            const zoe_quat q = zoe_quat_mul(
                parent_from_model, zoe_quat_mul(keys[key].turns[target], model_from_joint));
            out[0] = q.x, out[1] = q.y, out[2] = q.z, out[3] = q.w;
        }
    }
}

static zoe_channel record_travel(const zoe_act *act, uint32_t root, zoe_arena *arena)
{
    const uint32_t steps = act->travel ? act->samples : 1;
    float *times = ZOE_TAKE(arena, float, steps + 1);
    float *values = ZOE_NEW(arena, float, 3 * (size_t)(steps + 1));
    for (size_t key = 0; times && values && key <= steps; key++) {
        const float phase = (float)key / (float)steps;
        times[key] = act->seconds * phase;
        values[3 * key + 2] = act->travel ? act->travel(phase) : act->speed * times[key];
    }
    return (zoe_channel){ZOE_PATH_TRANSLATION, ZOE_LINEAR, root, steps + 1, times, values};
}

static bool record_clip(zoe_draft_clip *clip, const zoe_act *act, uint32_t root,
                        zoe_stance *stances, zoe_arena *arena)
{
    enum { CHANNEL_COUNT = ZOE_JOINT_COUNT + ZOE_EXPRESSION_COUNT + 1 };
    float *times = ZOE_TAKE(arena, float, act->samples + 1);
    zoe_channel *channels = ZOE_TAKE(arena, zoe_channel, CHANNEL_COUNT + 1);
    if (arena->failed)
        return false;
    zoe_act_perform(act, stances);
    const uint32_t key_count = keep_keys(act, stances, times);

    for (uint32_t i = 0; i < CHANNEL_COUNT; i++) {
        zoe_channel channel = {ZOE_PATH_ROTATION, ZOE_LINEAR, i, key_count, times};
        if (i == CHANNEL_COUNT - 1) {
            channel.path = ZOE_PATH_TRANSLATION;
            channel.target = ZOE_JOINT_HIPS;
        } else if (i >= ZOE_JOINT_COUNT) {
            channel.path = ZOE_PATH_WEIGHT;
            channel.target = i - ZOE_JOINT_COUNT;
        }
        channel.values = ZOE_TAKE(arena, float, key_count *zoe_path_components(channel.path));
        if (!channel.values)
            return false;
        write_channel(&channel, stances);
        channels[i] = channel;
    }
    *clip = (zoe_draft_clip){act->name, act->seconds, CHANNEL_COUNT, .channels = channels,
                             .once = act->once};
    if (root != ZOE_NONE)
        channels[clip->channel_count++] = record_travel(act, root, arena);
    return !arena->failed;
}

bool zoe_keys_record(zoe_draft *draft, const zoe_act *acts, uint32_t count, uint32_t root)
{
    uint32_t most_samples = 0;
    for (uint32_t i = 0; i < count; i++)
        most_samples = ZOE_MAX(most_samples, acts[i].samples);
    zoe_stance *stances = ZOE_TAKE(&draft->arena, zoe_stance, most_samples + 1);
    draft->clips = ZOE_NEW(&draft->arena, zoe_draft_clip, count);
    if (draft->arena.failed)
        return false;
    for (uint32_t i = 0; i < count; i++)
        if (!record_clip(&draft->clips[i], &acts[i], root, stances, &draft->arena))
            return false;
    draft->clip_count = count;
    return true;
}
