/* --cut NEW=OLD[@START:END] */
#include "anim/keys.h"
#include "bake/prepare/channels.h"
#include "bake/prepare/editor.h"

#include <string.h>

#define END_SLACK 1e-3f /* seconds; `info` rounds durations to this */

typedef struct stretch {
    float start, end;
} stretch;

/* A cubic curve that is split with its own slope stays the same curve. */
static void sample_key(const zoe_channel *from, float seconds, float *key)
{
    const size_t width = zoe_path_components(from->path);
    if (from->interpolation != ZOE_CUBIC) {
        zoe_channel_sample(from, seconds, key, NULL);
        return;
    }
    zoe_channel_sample(from, seconds, key + width, key);
    memcpy(key + 2 * width, key, width * sizeof *key);
}

static bool cut_channel(zoe_channel *channel, stretch s, zoe_arena *arena)
{
    const zoe_channel from = *channel;
    const size_t size = zoe_key_size(from.path, from.interpolation);
    float *times = ZOE_TAKE(arena, float, from.key_count + 2);
    float *values = ZOE_TAKE(arena, float, (from.key_count + 2) * size);
    if (!times || !values)
        return false;
    uint32_t count = 0;
    for (uint32_t k = 0; k <= from.key_count; k++) {
        const float time = k < from.key_count ? from.times[k] : INFINITY;
        if (time > s.start && count == 0 && k > 0) {
            sample_key(&from, s.start, values);
            times[count++] = 0;
        }
        if (time > s.end) {
            if (count == 0 || (k < from.key_count && times[count - 1] < s.end - s.start)) {
                sample_key(&from, s.end, values + count * size);
                times[count++] = s.end - s.start;
            }
            break;
        }
        if (time >= s.start) {
            memcpy(values + count * size, from.values + k * size, size * sizeof *values);
            times[count++] = time - s.start;
        }
    }
    channel->key_count = count;
    channel->times = times;
    channel->values = values;
    return true;
}

static uint32_t frame_at(const zoe_draft_clip *clip, float seconds, bool interpolated)
{
    const zoe_span span =
        zoe_find_keys(clip->frame_keys, sizeof *clip->frame_keys, clip->frame_key_count, seconds);
    return clip->frame_keys[interpolated && span.fraction > 0.5f ? span.to : span.from].frame;
}

/* Frames cannot be split, so an interpolated clip starts and ends on the nearest ones. */
static bool cut_frames(zoe_draft_clip *clip, stretch s, bool interpolated, zoe_arena *arena)
{
    zoe_frame_key *keys = ZOE_TAKE(arena, zoe_frame_key, clip->frame_key_count + 2);
    if (!keys)
        return false;
    uint32_t count = 0;
    keys[count++] = (zoe_frame_key){0, frame_at(clip, s.start + END_SLACK, interpolated)};
    for (uint32_t k = 0; k < clip->frame_key_count; k++) {
        const zoe_frame_key key = clip->frame_keys[k];
        if (key.seconds > s.start + END_SLACK && key.seconds < s.end - END_SLACK)
            keys[count++] = (zoe_frame_key){key.seconds - s.start, key.frame};
    }
    if (interpolated)
        keys[count++] = (zoe_frame_key){s.end - s.start, frame_at(clip, s.end, true)};
    clip->frame_keys = keys;
    clip->frame_key_count = count;
    return true;
}

static bool cut_clip(zoe_editor *editor, zoe_draft_clip *clip, char *range)
{
    char *colon = strchr(range, ':');
    if (!colon)
        return zoe_fail(editor->error, ZOE_BAD_USAGE,
                        "expected START:END in seconds, such as 0.5:1.25, not '%s'", range);
    *colon = '\0';
    stretch s = {0, clip->duration_seconds};
    if ((*range && !zoe_read_seconds("START", range, &s.start, editor->error)) ||
        (colon[1] && !zoe_read_seconds("END", colon + 1, &s.end, editor->error)))
        return false;
    if (!(s.start >= 0 && s.start < zoe_min(s.end, clip->duration_seconds) &&
          s.end <= clip->duration_seconds + END_SLACK))
        return zoe_fail(editor->error, ZOE_BAD_USAGE,
                        "%g:%g is not a stretch of '%.60s', which runs from 0 to %g seconds",
                        s.start, s.end, clip->name, clip->duration_seconds);
    s.end = zoe_min(s.end, clip->duration_seconds);
    clip->duration_seconds = s.end - s.start;
    const zoe_draft *draft = editor->draft;
    const bool interpolated = zoe_has_vertex_frames(draft->technique) && !draft->stepped;
    bool ok = clip->frame_key_count == 0 || cut_frames(clip, s, interpolated, editor->arena);
    for (uint32_t c = 0; ok && c < clip->channel_count; c++)
        ok = cut_channel(&clip->channels[c], s, editor->arena);
    return ok || zoe_fail_memory(editor->error);
}

bool zoe_edit_cut(zoe_editor *editor, const char *text)
{
    zoe_draft *draft = editor->draft;
    char *name = zoe_arena_text(editor->arena, text);
    if (!name)
        return zoe_fail_memory(editor->error);
    char *old = strchr(name, '=');
    if (!old || old == name || !old[1])
        return zoe_fail(
            editor->error, ZOE_BAD_USAGE,
            "expected NEW=OLD or NEW=OLD@START:END, such as jump=take@0.5:1.25, not '%s'", text);
    *old++ = '\0';
    /* The old name may itself hold an @. */
    const bool whole = zoe_names_find(ZOE_NAMES(draft->clips, draft->clip_count), old) != ZOE_NONE;
    char *range = whole ? NULL : strrchr(old, '@');
    if (range)
        *range++ = '\0';
    const uint32_t source = zoe_editor_find_clip(editor, old);
    if (source == ZOE_NONE)
        return false;
    zoe_draft_clip clip = draft->clips[source];
    clip.channels = ZOE_COPY(editor->arena, clip.channels, clip.channel_count);
    if (!clip.channels)
        return zoe_fail_memory(editor->error);
    if (range && !cut_clip(editor, &clip, range))
        return false;
    clip.name = name;
    for (uint32_t c = 0; c < draft->clip_count; c++)
        if (strcmp(draft->clips[c].name, name) == 0) {
            draft->clips[c] = clip;
            return true;
        }
    return zoe_editor_add_clip(editor, clip);
}
