/* The calls that control a player's layers and morph weights. */
#include "api/handles.h"

#include <string.h>

_Static_assert(ZOE_LAYER_COUNT == +ZOE_ANIMATOR_LAYERS, "layers are layers");
_Static_assert(ZOE_REPEAT_LOOP == +ZOE_LOOP && ZOE_REPEAT_ONCE == +ZOE_ONCE &&
                   ZOE_REPEAT_PING_PONG == +ZOE_PING_PONG && ZOE_EASING_SMOOTH == +ZOE_EASE_BOTH &&
                   ZOE_EASING_LINEAR == +ZOE_EASE_NONE && ZOE_EASING_IN == +ZOE_EASE_IN &&
                   ZOE_EASING_OUT == +ZOE_EASE_OUT,
               "the public numbers are the animator's");

enum { MAX_BLEND_CLIPS = 256, MAX_DIMENSIONS = 64 };

static bool check_layer(zoe_context *context, uint32_t layer)
{
    return zoe_check_choice(context, layer, ZOE_LAYER_COUNT - 1, "layer");
}

static bool check_speed(zoe_context *context, float speed)
{
    return zoe_check_range(context, speed, -1e6f, 1e6f, "speed");
}

/* An additive layer may be exaggerated or negated, within the range where slerp's series is
 * accurate. */
static bool check_weight(zoe_context *context, float weight, bool additive)
{
    return zoe_check_range(context, weight, additive ? -4 : 0, additive ? 4 : 1, "weight");
}

static bool check_fade(zoe_context *context, float seconds)
{
    return zoe_check_range(context, seconds, 0, ZOE_MAX_CLIP_SECONDS, "fade_seconds");
}

static bool read_blend(const zoe_player *player, const zoe_blend_desc *blend, zoe_motion *motion)
{
    zoe_context *context = player->context;
    zoe_blend_desc d;
    if (!zoe_read_desc(context, blend, &d, sizeof d))
        return false;
    uint32_t clips[MAX_BLEND_CLIPS];
    const zoe_blend_space space = {d.clip_count, ZOE_MAX(d.dimension_count, 1), clips, d.places};
    if (!zoe_check_range(context, (float)d.clip_count, 1, MAX_BLEND_CLIPS, "clip_count") ||
        !zoe_check_choice(context, d.dimension_count, MAX_DIMENSIONS, "dimension_count") ||
        !zoe_check_given(context, d.clips, "clips") ||
        !zoe_check_numbers(context, d.places, space.clip_count * space.dimension_count, "places") ||
        !zoe_check_numbers(context, d.point, space.dimension_count, "point"))
        return false;
    for (uint32_t i = 0; i < d.clip_count; i++)
        if (!zoe_find_clip(context, player->body.actor.model, d.clips[i], &clips[i]))
            return false;
    *motion = zoe_motion_at(&space, d.point);
    return true;
}

static bool check_ability(const zoe_player *player, uint32_t capability, const char *what)
{
    const zoe_holding *holding = player->body.holding;
    return holding->backend->capabilities & capability ||
           zoe_fail(&player->context->error, ZOE_UNSUPPORTED,
                    "a %s model cannot play %s layers; rigid and skinned ones can",
                    holding->custom.build ? "custom"
                                          : zoe_technique_name(holding->model->technique),
                    what);
}

static bool play(zoe_player *player, const zoe_play_desc *d)
{
    zoe_context *context = player->context;
    const zoe_model *model = player->body.actor.model;
    if (!check_layer(context, d->layer) || !check_speed(context, d->speed) ||
        !check_weight(context, d->weight, d->additive) || !check_fade(context, d->fade_seconds) ||
        !zoe_check_choice(context, d->repeat, ZOE_REPEAT_PING_PONG, "repeat") ||
        !zoe_check_choice(context, d->easing, ZOE_EASING_OUT, "easing"))
        return false;
    if (d->exact > (ZOE_EXACT_SPEED | ZOE_EXACT_WEIGHT))
        return zoe_misuse(context, "exact takes only ZOE_EXACT_SPEED and ZOE_EXACT_WEIGHT");
    if (!d->clip == !d->blend)
        return zoe_misuse(context, "give either a clip or a blend");
    zoe_play next = {.motion = zoe_motion_of(ZOE_REST),
                     .repeat = (zoe_repeat)d->repeat,
                     .speed = d->speed,
                     .weight = d->weight,
                     .additive = d->additive,
                     .masked = d->mask != NULL,
                     .fade_seconds = d->fade_seconds,
                     .easing = (zoe_easing)d->easing,
                     .frozen = d->frozen,
                     .in_step = d->in_step};
    if ((d->additive && !check_ability(player, ZOE_CAN_ADD, "additive")) ||
        (d->mask && !check_ability(player, ZOE_CAN_MASK, "masked")) ||
        (d->mask && !zoe_find_node(context, model, d->mask, &next.mask)) ||
        (d->clip && !zoe_find_clip(context, model, d->clip, &next.motion.clips[0])) ||
        (d->blend && !read_blend(player, d->blend, &next.motion)))
        return false;
    zoe_animator_play(&player->animator, d->layer, &next);
    zoe_play *started = &zoe_animator_current(&player->animator, d->layer)->play;
    started->speed = d->exact & ZOE_EXACT_SPEED ? d->speed : started->speed;
    started->weight = d->exact & ZOE_EXACT_WEIGHT ? d->weight : started->weight;
    player->ended &= ~(1u << d->layer);
    return true;
}

zoe_status zoe_player_play(zoe_player *player, const zoe_play_desc *desc)
{
    zoe_context *context = zoe_context_of(player);
    zoe_play_desc d;
    return zoe_finish(context, zoe_begin_change(player) &&
                                   zoe_read_desc(context, desc, &d, sizeof d) && play(player, &d));
}

zoe_status zoe_player_stop(zoe_player *player, uint32_t layer, float fade_seconds)
{
    zoe_context *context = zoe_context_of(player);
    if (!zoe_begin_change(player) || !check_layer(context, layer) ||
        !check_fade(context, fade_seconds))
        return zoe_finish(context, false);
    zoe_animator_play(&player->animator, layer, &(zoe_play){.fade_seconds = fade_seconds});
    return ZOE_OK;
}

/* Starts a call that changes what a layer is playing. NULL on failure. */
static zoe_playing *begin_on_layer(zoe_player *player, uint32_t layer)
{
    if (!zoe_begin_change(player) || !check_layer(player->context, layer))
        return NULL;
    zoe_playing *playing = zoe_animator_current(&player->animator, layer);
    if (playing && playing->play.motion.count)
        return playing;
    (void)zoe_misuse(player->context, "layer %u is not playing anything", (unsigned)layer);
    return NULL;
}

zoe_status zoe_player_steer(zoe_player *player, uint32_t layer, const zoe_blend_desc *blend)
{
    zoe_playing *playing = begin_on_layer(player, layer);
    return zoe_finish(zoe_context_of(player),
                      playing && read_blend(player, blend, &playing->play.motion));
}

zoe_status zoe_player_set_speed(zoe_player *player, uint32_t layer, float speed)
{
    zoe_playing *playing = begin_on_layer(player, layer);
    if (!playing || !check_speed(player->context, speed))
        return zoe_finish(zoe_context_of(player), false);
    playing->play.speed = speed;
    return ZOE_OK;
}

zoe_status zoe_player_set_weight(zoe_player *player, uint32_t layer, float weight)
{
    zoe_playing *playing = begin_on_layer(player, layer);
    if (!playing || !check_weight(player->context, weight, playing->play.additive))
        return zoe_finish(zoe_context_of(player), false);
    playing->play.weight = weight;
    return ZOE_OK;
}

zoe_status zoe_player_seek(zoe_player *player, uint32_t layer, float progress)
{
    zoe_playing *playing = begin_on_layer(player, layer);
    if (!playing || !zoe_check_range(player->context, progress, 0, 1, "progress"))
        return zoe_finish(zoe_context_of(player), false);
    playing->moved = playing->moved && playing->phase == progress;
    playing->phase = progress;
    return ZOE_OK;
}

zoe_status zoe_player_advance(zoe_player *player, float seconds)
{
    if (!zoe_begin_change(player) || !zoe_check_range(player->context, seconds, 0, 1e9f, "seconds"))
        return zoe_finish(zoe_context_of(player), false);
    const zoe_holding *holding = player->body.holding;
    player->travel =
        holding->root_record == ZOE_NONE
            ? (zoe_root){0}
            : zoe_animator_travel(&player->animator, holding->model, holding->root_record, seconds);
    player->ended = zoe_animator_advance(&player->animator, holding->model, seconds);
    return ZOE_OK;
}

zoe_status zoe_player_travel(const zoe_player *player, float moved[3], float *turned_radians)
{
    zoe_context *context = zoe_context_of(player);
    if (!player || !zoe_begin(context) || !zoe_check_given(context, moved, "moved"))
        return zoe_finish(context, false);
    const zoe_root travel = player->travel;
    const zoe_vec3 placed =
        zoe_affine_vector(player->parent_from_model, (zoe_vec3){travel.x, 0, travel.z});
    memcpy(moved, &placed, sizeof placed);
    /* A mirrored player turns the other way. */
    if (turned_radians)
        *turned_radians = zoe_affine_determinant(player->parent_from_model) < 0
                              ? -travel.yaw_radians
                              : travel.yaw_radians;
    return ZOE_OK;
}

static bool count_passes(const zoe_player *player, const char *name, float seconds, uint32_t *count)
{
    zoe_context *context = player->context;
    const zoe_model *model = player->body.actor.model;
    uint32_t clip;
    if (!zoe_check_given(context, count, "count") || !zoe_find_clip(context, model, name, &clip))
        return false;
    /* A length that was copied from a listing has been rounded, and may be a little too long. */
    const float length = zoe_clip_seconds(model, clip);
    if (!(seconds >= 0 && seconds <= length + 0.005f))
        return zoe_misuse(context, "seconds must be from 0 to %g, the length of \"%s\"",
                          (double)length, name);
    const float progress = length > 0 ? zoe_min(seconds / length, 1) : 0;
    *count = zoe_animator_passed(&player->animator, clip, progress);
    return true;
}

zoe_status zoe_player_passed(const zoe_player *player, const char *clip, float seconds,
                             uint32_t *count)
{
    zoe_context *context = zoe_context_of(player);
    if (count)
        *count = 0;
    return zoe_finish(context,
                      player && zoe_begin(context) && count_passes(player, clip, seconds, count));
}

float zoe_player_progress(const zoe_player *player, uint32_t layer)
{
    if (!player || layer >= ZOE_LAYER_COUNT)
        return 0;
    const zoe_fade_stack *stack = &player->animator.layers[layer];
    const zoe_playing *playing = stack->count ? &stack->entries[stack->count - 1] : NULL;
    return playing && playing->play.motion.count ? zoe_playing_progress(playing) : 0;
}

bool zoe_player_ended(const zoe_player *player, uint32_t layer)
{
    return player && layer < ZOE_LAYER_COUNT && player->ended >> layer & 1;
}

/* A face is often several meshes, each with its own weight called "blink". */
static bool hold_morph(zoe_player *player, const char *name, bool held, float value)
{
    const zoe_model *model = player->body.actor.model;
    uint32_t first;
    if (!zoe_find_morph(player->context, model, name, &first) ||
        !zoe_check_range(player->context, value, -1000, 1000, "value"))
        return false;
    for (uint32_t i = first; i < model->weight_count; i++)
        if (i == first || strcmp(model->weights[i].name, name) == 0)
            player->body.settings[i] = (zoe_weight_setting){held ? i : ZOE_NONE, value};
    return true;
}

zoe_status zoe_player_set_morph(zoe_player *player, const char *name, float value)
{
    return zoe_finish(zoe_context_of(player),
                      zoe_begin_change(player) && hold_morph(player, name, true, value));
}

zoe_status zoe_player_clear_morph(zoe_player *player, const char *name)
{
    return zoe_finish(zoe_context_of(player),
                      zoe_begin_change(player) && hold_morph(player, name, false, 0));
}
