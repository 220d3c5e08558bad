/* Each layer holds a stack of motions, and each motion fades in over all those below it. No motion
 * is cut short or restarted, so neither the pose nor its speed jumps. A motion is removed once a
 * later one has fully faded in. */
#include "anim/animator.h"

#include <string.h>

enum { WAITING = ZOE_FADE_STACK_SIZE - 1 };

static float ease(zoe_easing easing, float t)
{
    switch (easing) {
    case ZOE_EASE_NONE:
        return t;
    case ZOE_EASE_IN:
        return t * t;
    case ZOE_EASE_OUT:
        return t * (2 - t);
    default:
        return zoe_smoothstep(0, 1, t);
    }
}

zoe_playing *zoe_animator_current(zoe_animator *animator, uint32_t layer)
{
    zoe_fade_stack *stack = &animator->layers[layer];
    return stack->count ? &stack->entries[stack->count - 1] : NULL;
}

static void drop_covered(zoe_fade_stack *stack)
{
    uint32_t first = 0;
    for (uint32_t i = 1; i < stack->count; i++)
        first = stack->entries[i].fade >= 1 ? i : first;
    if (first == 0)
        return;
    stack->count -= first;
    memmove(stack->entries, stack->entries + first, stack->count * sizeof *stack->entries);
}

void zoe_animator_play(zoe_animator *animator, uint32_t layer, const zoe_play *play)
{
    zoe_fade_stack *stack = &animator->layers[layer];
    const zoe_playing *current = zoe_animator_current(animator, layer);
    zoe_playing next = {*play, play->speed < 0 ? 1.0f : 0.0f, play->fade_seconds > 0 ? 0.0f : 1.0f};
    next.play.speed = play->speed == 0 ? 1 : play->speed;
    next.play.weight = play->weight == 0 ? 1 : play->weight;
    if (current && play->in_step)
        next.phase = play->repeat == ZOE_PING_PONG ? current->phase : zoe_playing_progress(current);

    /* A motion whose fade has not started is invisible, so the new motion can replace it. */
    if (current && current->fade == 0)
        stack->count--;
    for (uint32_t i = 0; i < stack->count; i++)
        stack->entries[i].stopped |= play->frozen;
    stack->entries[stack->count++] = next;
    stack->sweep = (zoe_sweep){0};
    drop_covered(stack);
}

zoe_sweep zoe_playing_advance(zoe_playing *playing, const zoe_model *model, float seconds)
{
    const float travel = seconds * playing->play.speed;
    if (playing->stopped || travel == 0 || playing->play.motion.count == 0)
        return (zoe_sweep){0};
    /* A clip with no length ends at once. */
    const float length = zoe_max(zoe_motion_seconds(&playing->play.motion, model), 1e-6f);
    const float before = playing->phase, after = before + zoe_clamp(travel / length, -1e6f, 1e6f);
    zoe_sweep sweep = {.from = before, .direction = travel > 0 ? 1 : -1, .first = !playing->moved};
    if (playing->play.repeat == ZOE_ONCE) {
        sweep.to = zoe_clamp(after, 0, 1);
        sweep.ended = sweep.to != before && sweep.to == (travel > 0 ? 1.0f : 0.0f);
    } else {
        /* In reverse, an end is reached when the phase falls to a whole number. */
        const float sign = sweep.direction, period = zoe_repeat_period(playing->play.repeat);
        sweep.laps = sign * floorf(sign * after / period) - (travel > 0 ? 0.0f : 1.0f);
        sweep.to = after - sweep.laps * period;
        sweep.ended = floorf(sign * after) != floorf(sign * before);
    }
    playing->phase = sweep.to;
    playing->moved = true;
    return sweep;
}

void zoe_fade_stack_advance(zoe_fade_stack *stack, float seconds)
{
    for (uint32_t i = 0; i < ZOE_MIN(stack->count, WAITING); i++) {
        zoe_playing *playing = &stack->entries[i];
        float length = playing->play.fade_seconds;
        /* When the stack is full, the oldest fade runs faster, to make room for the waiting
         * motion. */
        if (i == 1 && stack->count > WAITING)
            length = zoe_min(length, stack->entries[WAITING].play.fade_seconds);
        if (playing->fade < 1)
            playing->fade = zoe_min(playing->fade + seconds / length, 1);
    }
    drop_covered(stack);
}

uint32_t zoe_animator_advance(zoe_animator *animator, const zoe_model *model, float seconds)
{
    uint32_t ended = 0;
    for (uint32_t d = 0; d < ZOE_ANIMATOR_LAYERS; d++) {
        zoe_fade_stack *stack = &animator->layers[d];
        for (uint32_t i = 0; i < stack->count; i++)
            stack->sweep = zoe_playing_advance(&stack->entries[i], model, seconds);
        ended |= (uint32_t)stack->sweep.ended << d;
        zoe_fade_stack_advance(stack, seconds);
    }
    return ended;
}

void zoe_fade_stack_shares(const zoe_fade_stack *stack, float shares[ZOE_FADE_STACK_SIZE])
{
    float left = 1;
    for (uint32_t i = stack->count; i-- > 0;) {
        const zoe_play *play = &stack->entries[i].play;
        const float faded = ease(play->easing, stack->entries[i].fade);
        const float weight = play->additive ? play->weight : zoe_clamp(play->weight, 0, 1);
        shares[i] = play->motion.count ? left * faded * weight : 0;
        left *= 1 - faded;
    }
}

/* Later layers with the same mask partly cover a masked layer. Its weight is raised so that its
 * final share is the intended one. */
static void allow_for_covering(zoe_layer *layers, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        if (!layers[i].masked || layers[i].additive)
            continue;
        float uncovered = 1;
        for (uint32_t j = i + 1; j < count; j++)
            if (layers[j].masked && !layers[j].additive && layers[j].mask == layers[i].mask)
                uncovered -= layers[j].weight;
        layers[i].weight /= zoe_max(uncovered, layers[i].weight);
    }
}

/* Returns the share of the earlier layers that this layer leaves visible. */
static float uncovered_by(const zoe_fade_stack *stack)
{
    float shares[ZOE_FADE_STACK_SIZE], uncovered = 1;
    zoe_fade_stack_shares(stack, shares);
    for (uint32_t i = 0; i < stack->count; i++)
        if (!stack->entries[i].play.masked && !stack->entries[i].play.additive)
            uncovered -= shares[i];
    return uncovered;
}

/* Writes the mix layers of one stack and returns their number. `showing` is the share of the pose
 * that later stacks leave to this one. */
static uint32_t add_stack(const zoe_fade_stack *stack, float showing, const zoe_model *model,
                          zoe_layer *layers)
{
    float shares[ZOE_FADE_STACK_SIZE];
    zoe_fade_stack_shares(stack, shares);
    uint32_t count = 0;
    for (uint32_t i = 0; i < stack->count; i++) {
        const zoe_play *play = &stack->entries[i].play;
        for (uint32_t c = 0; c < play->motion.count; c++) {
            const uint32_t clip = play->motion.clips[c];
            const zoe_layer layer = {.clip = clip,
                                     .seconds = zoe_playing_progress(&stack->entries[i]) *
                                                zoe_clip_seconds(model, clip),
                                     .weight = showing * shares[i] * play->motion.weights[c],
                                     .additive = play->additive,
                                     .masked = play->masked,
                                     .mask = play->mask};
            if (zoe_weight_shows(layer.weight))
                layers[count++] = layer;
        }
    }
    allow_for_covering(layers, count);
    return count;
}

float zoe_animator_showing(const zoe_animator *animator, float showing[ZOE_ANIMATOR_LAYERS])
{
    float left = 1;
    for (uint32_t d = ZOE_ANIMATOR_LAYERS; d-- > 0;) {
        showing[d] = left;
        left *= uncovered_by(&animator->layers[d]);
    }
    return left;
}

zoe_mix zoe_animator_mix(zoe_animator *animator, const zoe_model *model)
{
    float showing[ZOE_ANIMATOR_LAYERS];
    const float left = zoe_animator_showing(animator, showing);
    animator->mix_layers[0] = (zoe_layer){.clip = ZOE_REST, .weight = left};
    uint32_t count = zoe_weight_shows(left);
    for (uint32_t d = 0; d < ZOE_ANIMATOR_LAYERS; d++)
        count += add_stack(&animator->layers[d], showing[d], model, animator->mix_layers + count);
    return (zoe_mix){.layer_count = count, .layers = animator->mix_layers};
}
