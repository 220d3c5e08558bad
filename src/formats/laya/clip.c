#include "formats/laya/clip.h"

#include "asset/validate.h"
#include "formats/laya/container.h"

#include <string.h>

enum { PACKED_04 = 2 };
static const char *const versions[] = {"LAYAANIMATION:03", "LAYAANIMATION:04",
                                       "LAYAANIMATION:COMPRESSION_04", NULL};

enum { TRACK_FLOAT, TRACK_POSITION, TRACK_QUATERNION, TRACK_SCALE, TRACK_EULER, TRACK_TYPES };

typedef struct key {
    float seconds;
    float in[4], value[4], out[4];
} key;

typedef struct curve {
    uint32_t size, count; /* numbers in a key; keys */
    key *keys;
} curve;

/* An infinite tangent means "hold this number until the next key". A spline can do that too, with
 * one more key just before the next, and the other numbers of the key go on as they were. */
static void spell_out_step(curve *to, key *next)
{
    key *last = &to->keys[to->count - 1], held = *next;
    bool any = false;
    for (uint32_t i = 0; i < to->size; i++) {
        if (isfinite(last->out[i]) && isfinite(next->in[i])) {
            held.out[i] = held.in[i];
            continue;
        }
        held.value[i] = last->value[i];
        last->out[i] = held.in[i] = held.out[i] = next->in[i] = 0;
        any = true;
    }
    held.seconds = nextafterf(next->seconds, -INFINITY);
    if (any && held.seconds > last->seconds)
        to->keys[to->count++] = held;
}

/* `to` has room for twice the keys. */
static void read_keys(zoe_laya_file *file, zoe_cursor times, uint32_t count, curve *to)
{
    for (uint32_t k = 0; k < count && !file->in.failed; k++) {
        zoe_cursor_seek(&times, sizeof(float) * zoe_cursor_u16(&file->in));
        key next = {zoe_cursor_float(&times)};
        file->in.failed |= times.failed;
        float *const fields[] = {next.in, next.out, next.value};
        for (uint32_t i = 0; i < 3 * to->size; i++)
            fields[i / to->size][i % to->size] =
                zoe_laya_number(&file->in, file->version == PACKED_04);
        for (uint32_t i = 0; i < to->size; i++) {
            next.in[i] = k == 0 ? 0 : next.in[i];
            next.out[i] = k == count - 1 ? 0 : next.out[i];
        }
        if (k > 0) {
            /* Real files repeat a time now and then, which glTF forbids. */
            const float before = to->keys[to->count - 1].seconds;
            next.seconds = next.seconds <= before ? nextafterf(before, INFINITY) : next.seconds;
            spell_out_step(to, &next);
        }
        to->keys[to->count++] = next;
    }
}

static void store_cubic(const curve *from, zoe_channel *channel)
{
    for (uint32_t k = 0; k < from->count; k++) {
        const key *own = &from->keys[k];
        const float *const fields[] = {own->in, own->value, own->out};
        channel->times[k] = own->seconds;
        for (size_t i = 0; i < 3; i++)
            memcpy(channel->values + (3 * k + i) * from->size, fields[i],
                   from->size * sizeof(float));
    }
}

/* ---- Euler angles have no counterpart, so they are sampled ---- */

/* Enough pieces for slerp to stay within about 1e-4 radians. */
static uint32_t pieces_between(const key *a, const key *b)
{
    const float span = b->seconds - a->seconds;
    float travel = 0;
    for (int i = 0; i < 3; i++)
        travel +=
            fabsf(b->value[i] - a->value[i]) + (fabsf(a->out[i]) + fabsf(b->in[i])) * span / 4;
    travel *= ZOE_DEGREE;
    return span < 1e-4f ? 1 : (uint32_t)zoe_clamp(100 * sqrtf(travel) + 30 * travel, 1, 1024);
}

static uint32_t count_samples(const curve *from)
{
    uint32_t count = 1;
    for (uint32_t k = 1; k < from->count; k++)
        count += pieces_between(&from->keys[k - 1], &from->keys[k]);
    return count;
}

static void store_samples(const curve *from, zoe_channel *channel)
{
    float *times = channel->times;
    zoe_quat *rotations = (zoe_quat *)channel->values;
    for (const key *a = from->keys, *last = a + from->count - 1; a <= last; a++) {
        const key *b = a < last ? a + 1 : a;
        const uint32_t pieces = a < last ? pieces_between(a, b) : 1;
        for (uint32_t p = 0; p < pieces; p++) {
            const float s = (float)p / (float)pieces, r = 1 - s, span = b->seconds - a->seconds;
            float degrees[3];
            for (int i = 0; i < 3; i++)
                degrees[i] = r * r * ((1 + 2 * s) * a->value[i] + s * span * a->out[i]) +
                             s * s * ((1 + 2 * r) * b->value[i] - r * span * b->in[i]);
            *times++ = zoe_min(a->seconds + s * span, b->seconds);
            *rotations++ = zoe_laya_rotation(degrees);
        }
    }
}

/* ---- Tracks ---- */

static bool add_channel(const curve *from, uint32_t type, uint32_t node, uint64_t *value_count,
                        zoe_arena *arena, zoe_draft_clip *clip, zoe_error *error)
{
    const bool sampled = type == TRACK_EULER;
    zoe_channel channel = {.path = type == TRACK_POSITION ? ZOE_PATH_TRANSLATION
                                   : type == TRACK_SCALE  ? ZOE_PATH_SCALE
                                                          : ZOE_PATH_ROTATION,
                           .interpolation = sampled ? ZOE_LINEAR : ZOE_CUBIC,
                           .target = node,
                           .key_count = sampled ? count_samples(from) : from->count};
    const uint64_t count =
        (uint64_t)channel.key_count * zoe_key_size(channel.path, channel.interpolation);
    if (!zoe_validate_finite(from->keys, from->count * sizeof(key), "its keys", error) ||
        !zoe_validate_count(*value_count += count, ZOE_MAX_KEY_VALUES, "numbers in keys", error))
        return false;
    channel.times = ZOE_TAKE(arena, float, channel.key_count);
    channel.values = ZOE_TAKE(arena, float, (size_t)count);
    if (!channel.times || !channel.values)
        return zoe_fail_memory(error);
    (sampled ? store_samples : store_cubic)(from, &channel);
    clip->channels[clip->channel_count++] = channel;
    return true;
}

/* ZOE_NONE if the path leads nowhere: a clip may be shared by rigs that lack some of its bones. */
static uint32_t read_target(zoe_laya_file *file, const zoe_laya_targets *targets)
{
    uint32_t node = targets->root;
    for (uint32_t steps = zoe_cursor_u16(&file->in); steps > 0 && !file->in.failed; steps--) {
        const char *name = zoe_laya_string(file);
        if (*name && node != ZOE_NONE)
            node = zoe_table_find(targets->children, node, name);
    }
    return node == targets->root && targets->root_is_fixed ? ZOE_NONE : node;
}

static bool read_track(zoe_laya_file *file, zoe_cursor times, const zoe_laya_targets *targets,
                       zoe_arena *arena, zoe_arena *scratch, zoe_draft_clip *clip, zoe_error *error)
{
    const uint32_t type = zoe_cursor_u8(&file->in), node = read_target(file, targets);
    zoe_laya_string(file); /* the property's owner, and its path: the type already implies both */
    zoe_cursor_take(&file->in, zoe_cursor_u16(&file->in), 2);
    const uint32_t count = zoe_cursor_u16(&file->in);
    if (type >= TRACK_TYPES)
        return zoe_fail(error, ZOE_BAD_INPUT, "its type, %u, is unknown", type);

    const zoe_arena_mark mark = zoe_arena_save(scratch);
    const uint32_t size = type == TRACK_FLOAT ? 1 : type == TRACK_QUATERNION ? 4 : 3;
    curve keys = {size, 0, ZOE_TAKE(scratch, key, 2 * (size_t)count)};
    if (!keys.keys)
        return zoe_fail_memory(error);
    read_keys(file, times, count, &keys);
    if (file->in.failed)
        return zoe_laya_fail_short(error);
    if (type != TRACK_FLOAT && node != ZOE_NONE && count > 0 &&
        !add_channel(&keys, type, node, targets->value_count, arena, clip, error))
        return false;
    zoe_arena_rewind(scratch, mark);
    return true;
}

bool zoe_laya_clip_read(const zoe_source *source, const zoe_laya_targets *targets, zoe_arena *arena,
                        zoe_draft_clip *clip, zoe_error *error)
{
    zoe_laya_file file;
    if (!zoe_laya_open(source, versions, &file, error))
        return false;
    /* The one block follows the header: the list of blocks has no true offset for it. */
    const char *kind = zoe_laya_string(&file);
    const zoe_cursor times = zoe_cursor_slice(&file.in, zoe_cursor_u16(&file.in), sizeof(float));
    const char *name = zoe_laya_string(&file);
    clip->duration_seconds = zoe_cursor_float(&file.in);
    zoe_cursor_take(&file.in, 1, 3); /* whether it loops, and its frame rate */
    const uint32_t track_count = zoe_cursor_u16(&file.in);
    if (file.in.failed || strcmp(kind, "ANIMATIONS") != 0 || track_count > source->bytes.size / 8)
        return zoe_laya_fail_short(error);

    clip->name = zoe_arena_text(arena, clip->name ? clip->name : name);
    clip->channels = ZOE_NEW(arena, zoe_channel, track_count);
    if (!clip->name || !clip->channels)
        return zoe_fail_memory(error);
    for (uint32_t t = 0; t < track_count; t++)
        if (!read_track(&file, times, targets, arena, source->scratch, clip, error))
            return zoe_fail_in(error, "track %u", t);
    return true;
}
