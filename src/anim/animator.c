/* A deck is a pile of motions, each fading in over all that lie below it. Nothing is ever cut short
 * or restarted, so neither the pose nor its speed jumps; a motion leaves when another covers it. */
#include "anim/animator.h"

#include <string.h>

enum { WAITING = ZOE_DECK_PLACES - 1 };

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

zoe_playing *zoe_animator_current(zoe_animator *animator, uint32_t deck)
{
    zoe_deck *pile = &animator->decks[deck];
    return pile->count ? &pile->places[pile->count - 1] : NULL;
}

static void drop_covered(zoe_deck *deck)
{
    uint32_t first = 0;
    for (uint32_t i = 1; i < deck->count; i++)
        first = deck->places[i].fade >= 1 ? i : first;
    if (first == 0)
        return;
    deck->count -= first;
    memmove(deck->places, deck->places + first, deck->count * sizeof *deck->places);
}

void zoe_animator_play(zoe_animator *animator, uint32_t deck, const zoe_play *play)
{
    zoe_deck *pile = &animator->decks[deck];
    const zoe_playing *current = zoe_animator_current(animator, deck);
    zoe_playing next = {*play, play->speed < 0 ? 1.0f : 0.0f, play->fade_seconds > 0 ? 0.0f : 1.0f};
    next.play.speed = play->speed == 0 ? 1 : play->speed;
    next.play.weight = play->weight == 0 ? 1 : play->weight;
    if (current && play->in_step)
        next.phase = play->repeat == ZOE_PING_PONG ? current->phase : zoe_playing_progress(current);

    /* A motion that has not begun to show, as one that waits has not, can go unnoticed. */
    if (current && current->fade == 0)
        pile->count--;
    for (uint32_t i = 0; i < pile->count; i++)
        pile->places[i].stopped |= play->frozen;
    pile->places[pile->count++] = next;
    drop_covered(pile);
}

/* True if it reached an end. */
static bool advance_phase(zoe_playing *playing, const zoe_model *model, float seconds)
{
    const float travel = seconds * playing->play.speed;
    if (playing->stopped || travel == 0 || playing->play.motion.count == 0)
        return false;
    /* A clip with no length is over at once. */
    const float length = zoe_max(zoe_motion_seconds(&playing->play.motion, model), 1e-6f);
    const float before = playing->phase, after = before + zoe_clamp(travel / length, -1e6f, 1e6f);
    if (playing->play.repeat == ZOE_ONCE) {
        playing->phase = zoe_clamp(after, 0, 1);
        return playing->phase != before && playing->phase == (travel > 0 ? 1.0f : 0.0f);
    }
    /* Reverse is the mirror image: it meets an end on reaching a whole number from above. */
    const float sign = travel > 0 ? 1.0f : -1.0f;
    const float period = playing->play.repeat == ZOE_LOOP ? 1.0f : 2.0f;
    const float laps = sign * floorf(sign * after / period) - (travel > 0 ? 0.0f : 1.0f);
    playing->phase = after - laps * period;
    return floorf(sign * after) != floorf(sign * before);
}

static void advance_fades(zoe_deck *deck, float seconds)
{
    for (uint32_t i = 0; i < ZOE_MIN(deck->count, WAITING); i++) {
        zoe_playing *playing = &deck->places[i];
        float length = playing->play.fade_seconds;
        /* The oldest fade hurries to make room for one that waits. */
        if (i == 1 && deck->count > WAITING)
            length = zoe_min(length, deck->places[WAITING].play.fade_seconds);
        if (playing->fade < 1)
            playing->fade = zoe_min(playing->fade + seconds / length, 1);
    }
    drop_covered(deck);
}

uint32_t zoe_animator_advance(zoe_animator *animator, const zoe_model *model, float seconds)
{
    uint32_t ended = 0;
    for (uint32_t d = 0; d < ZOE_DECKS; d++) {
        zoe_deck *deck = &animator->decks[d];
        for (uint32_t i = 0; i < deck->count; i++)
            if (advance_phase(&deck->places[i], model, seconds) && i + 1 == deck->count)
                ended |= 1u << d;
        advance_fades(deck, seconds);
    }
    return ended;
}

/* Each motion's share is what its fade lets in, less what the fades above it have taken. */
static void find_shares(const zoe_deck *deck, float shares[ZOE_DECK_PLACES])
{
    float left = 1;
    for (uint32_t i = deck->count; i-- > 0;) {
        const zoe_play *play = &deck->places[i].play;
        const float faded = ease(play->easing, deck->places[i].fade);
        const float weight = play->additive ? play->weight : zoe_clamp(play->weight, 0, 1);
        shares[i] = play->motion.count ? left * faded * weight : 0;
        left *= 1 - faded;
    }
}

/* A masked layer is partly covered by those after it on the same mask, so to end up with its share
 * it must start with more. */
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

/* The share of the decks below that this one leaves showing. */
static float uncovered_by(const zoe_deck *deck)
{
    float shares[ZOE_DECK_PLACES], uncovered = 1;
    find_shares(deck, shares);
    for (uint32_t i = 0; i < deck->count; i++)
        if (!deck->places[i].play.masked && !deck->places[i].play.additive)
            uncovered -= shares[i];
    return uncovered;
}

/* Below this a layer cannot be seen, and is not worth sampling. */
static bool shows(float weight)
{
    return fabsf(weight) > 1e-6f;
}

/* Writes the layers of a deck that has `showing` of the pose, and returns how many. */
static uint32_t add_deck(const zoe_deck *deck, float showing, const zoe_model *model,
                         zoe_layer *layers)
{
    float shares[ZOE_DECK_PLACES];
    find_shares(deck, shares);
    uint32_t count = 0;
    for (uint32_t i = 0; i < deck->count; i++) {
        const zoe_play *play = &deck->places[i].play;
        for (uint32_t c = 0; c < play->motion.count; c++) {
            const uint32_t clip = play->motion.clips[c];
            const zoe_layer layer = {.clip = clip,
                                     .seconds = zoe_playing_progress(&deck->places[i]) *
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
    float showing[ZOE_DECKS], left = 1;
    for (uint32_t d = ZOE_DECKS; d-- > 0;) {
        showing[d] = left;
        left *= uncovered_by(&animator->decks[d]);
    }
    animator->layers[0] = (zoe_layer){.clip = ZOE_REST, .weight = left};
    uint32_t count = shows(left);
    for (uint32_t d = 0; d < ZOE_DECKS; d++)
        count += add_deck(&animator->decks[d], showing[d], model, animator->layers + count);
    return (zoe_mix){.layer_count = count, .layers = animator->layers};
}
