#include "anim/playback.h"

#include <string.h>

/* ---- Events ---- */

/* Counts the phases `phase + n * period` in a sweep. A sweep includes its end but not its start, so
 * consecutive steps count each one exactly once. Only a motion's first step includes its start. */
static double count_crossings(zoe_sweep sweep, double phase, double period)
{
    const double sign = sweep.direction;
    const double from = (sweep.from - phase) / period;
    const double to = (sweep.to - phase) / period + sweep.laps;
    return floor(sign * to) - floor(sign * from) + (sweep.first && from == 0);
}

static uint32_t heaviest_clip(const zoe_motion *motion)
{
    uint32_t heaviest = 0;
    for (uint32_t i = 1; i < motion->count; i++)
        heaviest = motion->weights[i] > motion->weights[heaviest] ? i : heaviest;
    return motion->clips[heaviest];
}

uint32_t zoe_animator_passed(const zoe_animator *animator, uint32_t clip, float progress)
{
    float showing[ZOE_ANIMATOR_LAYERS];
    zoe_animator_showing(animator, showing);
    double count = 0;
    for (uint32_t d = 0; d < ZOE_ANIMATOR_LAYERS; d++) {
        const zoe_fade_stack *stack = &animator->layers[d];
        if (stack->sweep.direction == 0)
            continue;
        const zoe_play *play = &stack->entries[stack->count - 1].play;
        if (play->motion.count == 0 || heaviest_clip(&play->motion) != clip ||
            !zoe_weight_shows(showing[d] * play->weight))
            continue;
        count += count_crossings(stack->sweep, progress, zoe_repeat_period(play->repeat));
        if (play->repeat == ZOE_PING_PONG && progress > 0 && progress < 1)
            count += count_crossings(stack->sweep, 2.0 - progress, 2);
    }
    return (uint32_t)count;
}

/* ---- Root motion ----
 * Blending the roots' positions would pull the character back whenever a clip loops or fades in at
 * its own origin. So each clip gives its motion during the step, and those motions are blended. */

/* Weights change during a fade, so it is integrated in short steps with the midpoint rule. */
#define FADE_STEP_SECONDS (1.0f / 120)
enum { MAX_FADE_STEPS = 256 };

/* Returns `first` followed by `second`, which is in the space that `first` ends in. */
static zoe_root then(zoe_root first, zoe_root second)
{
    const zoe_vec3 end =
        zoe_affine_point(zoe_model_from_root(first), (zoe_vec3){second.x, 0, second.z});
    return (zoe_root){end.x, end.z, first.yaw_radians + second.yaw_radians};
}

/* Exponentiation by squaring, so that one long step over many loops stays cheap. */
static zoe_root repeated(zoe_root lap, uint32_t count)
{
    zoe_root all = {0};
    for (; count > 0; count /= 2, lap = then(lap, lap))
        all = count % 2 ? then(all, lap) : all;
    return all;
}

typedef struct root_track {
    const zoe_model *model;
    uint32_t node, clip;
} root_track;

static zoe_root between(root_track track, float from_progress, float to_progress)
{
    const float length = zoe_clip_seconds(track.model, track.clip);
    const zoe_root from = zoe_root_at(track.model, track.node, track.clip, from_progress * length);
    const zoe_root to = zoe_root_at(track.model, track.node, track.clip, to_progress * length);
    const zoe_vec3 moved = zoe_affine_point(zoe_root_from_model(from), (zoe_vec3){to.x, 0, to.z});
    return (zoe_root){moved.x, moved.z, zoe_least_turn(to.yaw_radians - from.yaw_radians)};
}

static zoe_root swept(root_track track, zoe_repeat repeat, zoe_sweep sweep)
{
    /* A ping-pong walks back along its own path, so its whole laps go nowhere. */
    if (sweep.laps == 0 || repeat != ZOE_LOOP)
        return between(track, zoe_phase_progress(sweep.from), zoe_phase_progress(sweep.to));
    const float end = sweep.laps > 0 ? 1 : 0, start = 1 - end;
    const zoe_root laps = repeated(between(track, start, end), (uint32_t)fabsf(sweep.laps) - 1);
    return then(then(between(track, sweep.from, end), laps), between(track, start, sweep.to));
}

/* Advances the phases of a stack, and adds its weighted motions to the sum. */
static void add_stack(zoe_root *sum, zoe_fade_stack *stack, float showing, root_track track,
                      float seconds)
{
    float shares[ZOE_FADE_STACK_SIZE];
    zoe_fade_stack_shares(stack, shares);
    for (uint32_t i = 0; i < stack->count; i++) {
        const zoe_play *play = &stack->entries[i].play;
        const zoe_sweep sweep = zoe_playing_advance(&stack->entries[i], track.model, seconds);
        if (play->masked || play->additive || sweep.direction == 0)
            continue;
        for (uint32_t c = 0; c < play->motion.count; c++) {
            track.clip = play->motion.clips[c];
            const zoe_root step = swept(track, play->repeat, sweep);
            const float weight = showing * shares[i] * play->motion.weights[c];
            sum->x += weight * step.x;
            sum->z += weight * step.z;
            sum->yaw_radians += weight * step.yaw_radians;
        }
    }
}

static bool is_fading(const zoe_animator *animator)
{
    for (uint32_t d = 0; d < ZOE_ANIMATOR_LAYERS; d++) {
        const zoe_fade_stack *stack = &animator->layers[d];
        if (stack->count && stack->entries[stack->count - 1].fade < 1)
            return true;
    }
    return false;
}

zoe_root zoe_animator_travel(const zoe_animator *animator, const zoe_model *model, uint32_t root,
                             float seconds)
{
    zoe_animator ahead;
    memcpy(ahead.layers, animator->layers, sizeof ahead.layers);
    const float fade_step = zoe_max(FADE_STEP_SECONDS, seconds / MAX_FADE_STEPS);
    zoe_root travel = {0};
    while (seconds > 0) {
        const float step = is_fading(&ahead) ? zoe_min(fade_step, seconds) : seconds;
        for (uint32_t d = 0; d < ZOE_ANIMATOR_LAYERS; d++)
            zoe_fade_stack_advance(&ahead.layers[d], step / 2);
        float showing[ZOE_ANIMATOR_LAYERS];
        zoe_animator_showing(&ahead, showing);
        zoe_root sum = {0};
        for (uint32_t d = 0; d < ZOE_ANIMATOR_LAYERS; d++) {
            add_stack(&sum, &ahead.layers[d], showing[d], (root_track){model, root}, step);
            zoe_fade_stack_advance(&ahead.layers[d], step / 2);
        }
        travel = then(travel, sum);
        seconds -= step;
    }
    return travel;
}
