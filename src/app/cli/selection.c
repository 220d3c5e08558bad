#include "app/cli/selection.h"

#include "bake/default_clip.h"
#include "bake/prepare/names.h"

#include <string.h>

/* Indices and the words "rest" and "all" come before names, so that every clip can be reached
 * whatever the others are called. */
static void warn_if_shadowed(zoe_session *session, const char *text, uint32_t meant)
{
    const uint32_t namesake = zoe_model_find_clip(session->model, text);
    if (namesake != ZOE_NONE && namesake != meant)
        zoe_warn(session->error, "'%s' is not taken as a name; the clip of that name is number %u",
                 text, namesake);
}

static bool refuse_name(zoe_session *session, bool is_clip, const char *text)
{
    const zoe_model *model = session->model;
    const zoe_names names = is_clip ? ZOE_NAMES(model->clips, model->clip_count)
                                    : ZOE_NAMES(model->nodes, model->node_count);
    const zoe_name_list nearest = zoe_names_nearest(names, text);
    const char *kind = is_clip ? "clip" : "joint", *nothing = is_clip ? "only 'rest'" : "none";
    return zoe_fail(
        session->error, ZOE_BAD_USAGE, "%s has no %s '%.60s'%s; it has %s", session->name, kind,
        text, *nearest.text ? zoe_text(&session->arena, " (did you mean %s?)", nearest.text) : "",
        names.count ? zoe_names_list(names).text : nothing);
}

static bool select_clip(zoe_session *session, const char *text, uint32_t *clip)
{
    const zoe_model *model = session->model;
    *clip = zoe_index_from(text, model->clip_count);
    if (*clip != ZOE_NONE || strcmp(text, "rest") == 0) {
        warn_if_shadowed(session, text, *clip);
        return true;
    }
    *clip = zoe_model_find_clip(model, text);
    return *clip != ZOE_NONE || refuse_name(session, true, text);
}

bool zoe_select_joint(zoe_session *session, const char *name, uint32_t *node)
{
    *node = zoe_index_from(name, session->model->node_count);
    if (*node == ZOE_NONE)
        *node = zoe_model_find_node(session->model, name);
    return *node != ZOE_NONE || refuse_name(session, false, name);
}

/* Every bake has the rest pose, so it is listed only when it is alone. */
static void include(zoe_clip_set *set, uint32_t *clips, uint32_t clip)
{
    for (uint32_t i = 0; i < set->count; i++)
        if (clips[i] == clip || clip == ZOE_REST)
            return;
    if (set->count == 1 && clips[0] == ZOE_REST)
        set->count = 0;
    clips[set->count++] = clip;
}

static bool select_layers(zoe_session *session, zoe_selection *selection, uint32_t *clips)
{
    const zoe_request *request = &session->request;
    if (selection->several)
        return zoe_fail(session->error, ZOE_BAD_USAGE,
                        "--layer goes on top of one --clip, or none");
    if (request->clip_count)
        selection->layers[selection->layer_count++] = (zoe_layer){clips[0], 0, 1};
    for (uint32_t i = 0; i < request->layer_count; i++) {
        const zoe_layer_request *asked = &request->layers[i];
        zoe_layer *layer = &selection->layers[selection->layer_count++];
        *layer =
            (zoe_layer){0, asked->seconds, asked->weight, asked->additive, asked->mask != NULL};
        if (!select_clip(session, asked->clip, &layer->clip) ||
            (asked->mask && !zoe_select_joint(session, asked->mask, &layer->mask)))
            return zoe_fail_in(session->error, "--layer");
        include(&selection->set, clips, layer->clip);
    }
    return true;
}

bool zoe_select(zoe_session *session, zoe_selection *selection)
{
    const zoe_request *request = &session->request;
    uint32_t *clips =
        ZOE_NEW(&session->arena, uint32_t, request->clip_count + request->layer_count + 1);
    if (!clips)
        return zoe_fail_memory(session->error);
    *selection =
        (zoe_selection){.chosen = request->clip_count || request->layer_count, .set = {0, clips}};

    bool all = false;
    for (uint32_t i = 0; i < request->clip_count; i++) {
        uint32_t clip;
        if (strcmp(request->clips[i], "all") == 0) {
            warn_if_shadowed(session, "all", ZOE_NONE);
            all = true;
        } else if (select_clip(session, request->clips[i], &clip)) {
            include(&selection->set, clips, clip);
        } else {
            return false;
        }
    }
    selection->several = all || request->clip_count > 1;
    if (selection->several && request->command != ZOE_COMPARE && request->command != ZOE_BAKE)
        return zoe_fail(session->error, ZOE_BAD_USAGE,
                        "%s takes one --clip; several, or 'all', are for compare and bake",
                        zoe_command_names(request->command));
    if (request->layer_count && !select_layers(session, selection, clips))
        return false;

    if (selection->set.count == 0)
        include(&selection->set, clips, zoe_default_clip(session->model));
    selection->clip = clips[0];
    if (all)
        selection->set = (zoe_clip_set){0};
    return true;
}

uint32_t zoe_clip_in_bake(zoe_clip_set set, uint32_t clip)
{
    for (uint32_t i = 0; i < set.count && clip != ZOE_REST; i++)
        if (set.clips[i] == clip)
            return i;
    return clip;
}

void zoe_warn_of_lost_layers(zoe_session *session, const zoe_selection *selection,
                             zoe_technique technique)
{
    const uint32_t can = zoe_backend_for(technique)->capabilities;
    for (uint32_t i = 0; i < selection->layer_count; i++) {
        const zoe_layer *layer = &selection->layers[i];
        const bool lost_mask = layer->masked && !(can & ZOE_CAN_MASK);
        if (lost_mask || (layer->additive && !(can & ZOE_CAN_ADD)))
            zoe_warn(session->error, "the %s technique cannot play %s layer, so that is left out",
                     zoe_technique_name(technique), lost_mask ? "a masked" : "an additive");
    }
}

const char *zoe_clip_title(zoe_session *session, uint32_t clip)
{
    if (clip == ZOE_REST)
        return "the rest pose";
    const char *name = session->model->clips[clip].name;
    return *name ? zoe_printable(&session->arena, name)
                 : zoe_text(&session->arena, "clip %u", clip);
}

const char *zoe_clip_set_title(zoe_session *session, zoe_clip_set set)
{
    const uint32_t count = zoe_clip_set_count(set, session->model);
    if (count <= 1)
        return zoe_clip_title(session, count ? zoe_clip_set_at(set, 0) : ZOE_REST);
    if (set.count == 2)
        return zoe_text(&session->arena, "%s and %s", zoe_clip_title(session, set.clips[0]),
                        zoe_clip_title(session, set.clips[1]));
    return zoe_text(&session->arena, "%s%u clips", set.count ? "" : "all ", count);
}

static bool is_plain_word(const char *name)
{
    static const char letters[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
    for (const char *at = name; *at; at++)
        if (!strchr(letters, *at) && (at == name || !strchr("0123456789_-.", *at)))
            return false;
    return *name && strcmp(name, "rest") != 0 && strcmp(name, "all") != 0;
}

const char *zoe_clip_set_flags(zoe_session *session, zoe_clip_set set)
{
    zoe_buffer flags = {&session->arena};
    for (uint32_t i = 0; i < set.count; i++) {
        const uint32_t clip = set.clips[i];
        const char *name = clip == ZOE_REST ? "rest" : session->model->clips[clip].name;
        if (clip == ZOE_REST ||
            (is_plain_word(name) && zoe_model_find_clip(session->model, name) == clip))
            zoe_buffer_print(&flags, " --clip %s", name);
        else
            zoe_buffer_print(&flags, " --clip %u", clip);
    }
    return zoe_text_of(&flags);
}
