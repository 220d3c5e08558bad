/* Custom models: a back end whose geometry comes from the caller.
 * The caller's callback must run on the calling thread, and the renderer emits on worker threads.
 * So the callback runs first and its pieces are kept in the actor's state, where the back end's
 * emit finds them. */
#include "api/handles.h"

#include "asset/draft.h"
#include "technique/cost.h"
#include "technique/nodes.h"
#include "technique/sprite.h"

_Static_assert(ZOE_CLIP_REST == ZOE_REST, "the public number is the mixer's");

/* ---- The back end. Its state is the nodes, then the latest pieces. ---- */

#define RIG_CAPABILITIES (ZOE_CAN_FADE | ZOE_CAN_MASK | ZOE_CAN_ADD | ZOE_CAN_IK | ZOE_CAN_LOCATE)

static uint32_t capabilities_of(const zoe_model *model)
{
    return model->node_count ? RIG_CAPABILITIES : ZOE_CAN_FADE;
}

static size_t state_size(const zoe_model *model)
{
    return zoe_nodes_size(model) + sizeof(zoe_geometry);
}

static zoe_geometry *geometry_in(const zoe_model *model, void *state)
{
    return (void *)((char *)state + zoe_nodes_size(model));
}

static zoe_box pose(const zoe_model *model, const zoe_mix *mix, zoe_simd simd, void *state)
{
    zoe_nodes_pose(model, mix, capabilities_of(model), simd, state);
    *geometry_in(model, state) = (zoe_geometry){0};
    return ZOE_BOX_EMPTY;
}

static bool emit(const zoe_model *model, const void *state, const zoe_view *view, zoe_arena *arena,
                 zoe_geometry *geometry)
{
    const zoe_geometry *built = (const void *)((const char *)state + zoe_nodes_size(model));
    *geometry =
        (zoe_geometry){built->batch_count, ZOE_COPY(arena, built->batches, built->batch_count)};
    bool ok = geometry->batches != NULL;
    for (uint32_t i = 0; ok && i < geometry->batch_count; i++) {
        zoe_batch *batch = &geometry->batches[i];
        ok = !batch->sprite_count || zoe_sprite_face(batch->sprites, view, arena, batch);
    }
    return ok;
}

/* Only programs with a fixed arena ask for the size of an emit, and they have no custom models. */
static const zoe_backend custom_backend = {
    .state_size = state_size,
    .pose = pose,
    .emit = emit,
    .locator = zoe_nodes_locator,
    .cost = zoe_model_cost,
};

/* ---- Running the callback ---- */

/* An insertion sort. Of equal weights the later comes first, since a fade is heading for it. */
static uint32_t list_clips(const zoe_mix *mix, zoe_clip_time *clips)
{
    uint32_t count = 0;
    float total = 0;
    for (uint32_t i = 0; i < mix->layer_count; i++) {
        const zoe_layer *layer = &mix->layers[i];
        if (!zoe_layer_is_averaged(layer))
            continue;
        uint32_t place = count++;
        for (; place > 0 && clips[place - 1].weight <= layer->weight; place--)
            clips[place] = clips[place - 1];
        clips[place] = (zoe_clip_time){layer->clip, layer->seconds, layer->weight};
        total += layer->weight;
    }
    for (uint32_t i = 0; i < count; i++)
        clips[i].weight /= total;
    if (count == 0)
        clips[count++] = (zoe_clip_time){ZOE_CLIP_REST, 0, 1};
    return count;
}

/* The actor has been posed with the mix. `eye` is in model space. */
static bool run_callback(zoe_context *context, zoe_body *body, const zoe_mix *mix, zoe_vec3 eye,
                         void *player_user)
{
    const zoe_holding *holding = body->holding;
    zoe_actor *actor = &body->actor;
    const zoe_model *model = actor->model;
    zoe_clip_time *clips = ZOE_TAKE(&context->scratch, zoe_clip_time, mix->layer_count + 1);
    float *matrices = ZOE_TAKE(&context->scratch, float, 16 * (size_t)model->node_count);
    if (!clips || !matrices)
        return zoe_fail_memory(&context->error);
    for (uint32_t node = 0; node < model->node_count; node++)
        zoe_affine_to_columns(zoe_nodes_locator(model, actor->state, node),
                              matrices + 16 * (size_t)node);
    const zoe_pose_info info = {.size = sizeof info,
                                .clips = clips,
                                .model_from_node = matrices,
                                .morphs = zoe_nodes_weights(model, actor->state),
                                .player_user = player_user,
                                .clip_count = list_clips(mix, clips),
                                .eye = {eye.x, eye.y, eye.z}};
    zoe_pieces pieces = {.bounds = ZOE_BOX_EMPTY, .eye = eye};
    context->pieces = &pieces;
    context->hook_depth++;
    holding->custom.build(holding->custom.user, context, &info);
    context->hook_depth--;
    context->pieces = NULL;

    *geometry_in(model, actor->state) = pieces.geometry;
    actor->bounds = pieces.bounds;
    body->emitted_sprites = pieces.has_sprites;
    return !pieces.failed;
}

bool zoe_player_build(zoe_player *player, zoe_vec3 eye_in_world)
{
    const zoe_affine model_from_world = zoe_affine_inverse(zoe_player_world_from_model(player));
    zoe_player_refresh(player);
    return run_callback(player->context, &player->body, &player->mix,
                        zoe_affine_point(model_from_world, eye_in_world), player->options.user);
}

/* ---- Loading ---- */

/* The new model borrows the rig's nodes and clips, so the rig is kept for as long as it is. */
static zoe_model *borrow_rig(zoe_context *context, const zoe_model *rig)
{
    if (!zoe_model_traits(rig)->has_mesh) {
        (void)zoe_fail(&context->error, ZOE_UNSUPPORTED, "a model of sprites cannot be a rig");
        return NULL;
    }
    zoe_arena arena = zoe_arena_create(&context->allocator);
    zoe_model *model = ZOE_TAKE(&arena, zoe_model, 1);
    if (!model) {
        (void)zoe_fail_memory(&context->error);
        return NULL;
    }
    *model = *rig;
    model->image_count = model->material_count = model->mesh_count = 0;
    model->part_count = model->skin_count = 0;
    model->arena = arena;
    return model;
}

static bool read_clips(zoe_context *context, const zoe_custom_desc *d, zoe_draft *draft)
{
    if (d->clip_count > ZOE_MAX_CLIPS)
        return zoe_misuse(context, "clip_count must be at most %u", ZOE_MAX_CLIPS);
    if (d->clip_count && (!zoe_check_given(context, d->clips, "clips") ||
                          !zoe_check_given(context, d->clip_seconds, "clip_seconds")))
        return false;
    draft->clip_count = (uint32_t)d->clip_count;
    draft->clips = ZOE_NEW(&draft->arena, zoe_draft_clip, d->clip_count);
    if (!draft->clips)
        return zoe_fail_memory(&context->error);
    for (size_t i = 0; i < d->clip_count; i++) {
        if (!zoe_check_given(context, d->clips[i], "a clip's name") ||
            !zoe_check_range(context, d->clip_seconds[i], 0, ZOE_MAX_CLIP_SECONDS, "clip_seconds"))
            return false;
        draft->clips[i] = (zoe_draft_clip){d->clips[i], d->clip_seconds[i]};
    }
    return true;
}

static zoe_model *model_of_clips(zoe_context *context, const zoe_custom_desc *d)
{
    zoe_draft draft = zoe_draft_create(&context->allocator);
    const bool ok = read_clips(context, d, &draft) && zoe_draft_classify(&draft, &context->error);
    zoe_model *model = ok ? zoe_model_build(&draft, &context->error) : NULL;
    zoe_draft_destroy(&draft);
    return model;
}

static bool finish_holding(zoe_context *context, zoe_holding *holding)
{
    zoe_backend *backend = ZOE_COPY(&holding->model->arena, &custom_backend, 1);
    zoe_model *as_sprites = ZOE_COPY(&holding->model->arena, holding->model, 1);
    zoe_body body = {.holding = holding};
    if (!backend || !as_sprites ||
        !zoe_actor_create_with(&body.actor, holding->model, backend, &context->scratch))
        return zoe_fail_memory(&context->error);
    backend->technique = holding->model->technique;
    backend->capabilities = capabilities_of(holding->model);
    as_sprites->technique = zoe_sprite_backend.technique;
    holding->as_sprites = as_sprites;
    holding->backend = backend;
    if (!run_callback(context, &body, &(zoe_mix){0}, ZOE_DISTANT_EYE, NULL))
        return false;
    holding->rest_bounds = body.actor.bounds;
    return true;
}

static bool load(zoe_context *context, const zoe_custom_desc *d, zoe_model **handle)
{
    if (!d->build)
        return zoe_misuse(context, "build is NULL");
    if (d->rig && d->clip_count)
        return zoe_misuse(context, "give either a rig or clips");
    zoe_holding holding = {.custom = *d, .rig = d->rig ? zoe_holding_of(context, d->rig) : NULL};
    if (d->rig && !holding.rig)
        return false;
    holding.model =
        holding.rig ? borrow_rig(context, holding.rig->model) : model_of_clips(context, d);
    if (holding.model && finish_holding(context, &holding))
        return zoe_adopt_as(context, &holding, handle);
    zoe_model_destroy(holding.model);
    return false;
}

zoe_status zoe_model_load_custom(zoe_context *context, const zoe_custom_desc *desc,
                                 zoe_model **model)
{
    zoe_custom_desc d;
    return zoe_finish(context, zoe_begin_making(context, model) &&
                                   zoe_read_desc(context, desc, &d, sizeof d) &&
                                   load(context, &d, model));
}
