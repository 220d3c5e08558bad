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
    drop_covered(stack);
}

/* Returns true if the motion reached an end in this step. */
static bool advance_phase(zoe_playing *playing, const zoe_model *model, float seconds)
{
    const float travel = seconds * playing->play.speed;
    if (playing->stopped || travel == 0 || playing->play.motion.count == 0)
        return false;
    /* A clip with no length ends at once. */
    const float length = zoe_max(zoe_motion_seconds(&playing->play.motion, model), 1e-6f);
    const float before = playing->phase, after = before + zoe_clamp(travel / length, -1e6f, 1e6f);
    if (playing->play.repeat == ZOE_ONCE) {
        playing->phase = zoe_clamp(after, 0, 1);
        return playing->phase != before && playing->phase == (travel > 0 ? 1.0f : 0.0f);
    }
    /* In reverse, an end is reached when the phase falls to a whole number. */
    const float sign = travel > 0 ? 1.0f : -1.0f;
    const float period = playing->play.repeat == ZOE_LOOP ? 1.0f : 2.0f;
    const float laps = sign * floorf(sign * after / period) - (travel > 0 ? 0.0f : 1.0f);
    playing->phase = after - laps * period;
    return floorf(sign * after) != floorf(sign * before);
}

static void advance_fades(zoe_fade_stack *stack, float seconds)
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
            if (advance_phase(&stack->entries[i], model, seconds) && i + 1 == stack->count)
                ended |= 1u << d;
        advance_fades(stack, seconds);
    }
    return ended;
}

/* The share of a motion is its own fade, times what the fades above it leave uncovered. */
static void find_shares(const zoe_fade_stack *stack, float shares[ZOE_FADE_STACK_SIZE])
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
    find_shares(stack, shares);
    for (uint32_t i = 0; i < stack->count; i++)
        if (!stack->entries[i].play.masked && !stack->entries[i].play.additive)
            uncovered -= shares[i];
    return uncovered;
}

/* A smaller weight has no visible effect, so the clip is not sampled. */
static bool shows(float weight)
{
    return fabsf(weight) > 1e-6f;
}

/* Writes the mix layers of one stack and returns their number. `showing` is the share of the pose
 * that later stacks leave to this one. */
static uint32_t add_stack(const zoe_fade_stack *stack, float showing, const zoe_model *model,
                          zoe_layer *layers)
{
    float shares[ZOE_FADE_STACK_SIZE];
    find_shares(stack, shares);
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
            if (shows(layer.weight))
                layers[count++] = layer;
        }
    }
    allow_for_covering(layers, count);
    return count;
}

zoe_mix zoe_animator_mix(zoe_animator *animator, const zoe_model *model)
{
    float showing[ZOE_ANIMATOR_LAYERS], left = 1;
    for (uint32_t d = ZOE_ANIMATOR_LAYERS; d-- > 0;) {
        showing[d] = left;
        left *= uncovered_by(&animator->layers[d]);
    }
    animator->mix_layers[0] = (zoe_layer){.clip = ZOE_REST, .weight = left};
    uint32_t count = shows(left);
    for (uint32_t d = 0; d < ZOE_ANIMATOR_LAYERS; d++)
        count += add_stack(&animator->layers[d], showing[d], model, animator->mix_layers + count);
    return (zoe_mix){.layer_count = count, .layers = animator->mix_layers};
}
