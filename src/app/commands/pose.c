/* zoetrope pose: the vertices of one moment, for checking against another engine. */
#include "app/baking.h"
#include "app/cli/selection.h"
#include "viewer/shows/bake_cache.h"

#define FLUSH_BYTES 65536

/* A bake has its own numbers for clips and joints. */
static bool carry_layer(zoe_session *session, const zoe_model *baked, zoe_clip_set set,
                        zoe_layer *layer)
{
    layer->clip = zoe_clip_in_bake(set, layer->clip);
    if (!layer->masked || !(zoe_backend_for(baked->technique)->capabilities & ZOE_CAN_MASK))
        return true;
    const char *name = session->model->nodes[layer->mask].name;
    layer->mask = zoe_same_node(session->model, baked, layer->mask);
    return layer->mask != ZOE_NONE ||
           zoe_fail(session->error, ZOE_BAD_USAGE, "--layer: this bake has no joint '%s'", name);
}

static const zoe_model *bake(zoe_session *session, zoe_selection *selection)
{
    const zoe_bake_options options =
        zoe_options_for(session, session->request.technique, selection->set);
    const zoe_model *baked =
        zoe_session_keep(session, zoe_session_bake(session, session->model, &options));
    for (uint32_t i = 0; baked && i < selection->layer_count; i++)
        if (!carry_layer(session, baked, selection->set, &selection->layers[i]))
            return NULL;
    return baked;
}

/* Nine digits are enough to read any float back exactly. */
static bool print(zoe_session *session, const zoe_vec3 *positions, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        if (!isfinite(positions[i].x) || !isfinite(positions[i].y) || !isfinite(positions[i].z))
            return zoe_fail(session->error, ZOE_BAD_INPUT,
                            "%s: this pose takes vertex %u past what a float can hold",
                            session->name, i);

    zoe_buffer *out = &session->out;
    const bool json = session->request.json;
    zoe_buffer_print(out, "%s", json ? "{\"vertices\": [\n" : "");
    for (uint32_t i = 0; i < count; i++) {
        const zoe_vec3 p = positions[i];
        if (json)
            zoe_buffer_print(out, "\t[%.9g, %.9g, %.9g]%s\n", p.x, p.y, p.z,
                             i + 1 < count ? "," : "");
        else
            zoe_buffer_print(out, "%.9g\t%.9g\t%.9g\n", p.x, p.y, p.z);
        if (out->size > FLUSH_BYTES && !zoe_session_flush(session))
            return false;
    }
    zoe_buffer_print(out, "%s", json ? "]}\n" : "");
    return true;
}

static bool run(zoe_session *session)
{
    const zoe_request *request = &session->request;
    if (request->has_technique && !zoe_techniques[request->technique].has_mesh)
        return zoe_fail(session->error, ZOE_BAD_USAGE,
                        "sprites have no vertices; pose takes rigid, vertex, morph or skinned");
    zoe_selection selection;
    if (!zoe_session_load(session) || !zoe_select(session, &selection))
        return false;
    if (!zoe_model_traits(session->model)->has_mesh)
        return zoe_fail(session->error, ZOE_UNSUPPORTED, "%s: sprites have no vertices to pose",
                        session->name);

    static const uint32_t rest = ZOE_REST;
    if (!selection.chosen && !request->has_seconds)
        selection = (zoe_selection){.clip = rest, .set = {1, &rest}};
    if (selection.layer_count == 0)
        selection.layers[selection.layer_count++] = (zoe_layer){selection.clip, 0, 1};
    for (uint32_t i = 0; i < selection.layer_count; i++)
        selection.layers[i].seconds += request->seconds;
    const zoe_model *model = request->has_technique ? bake(session, &selection) : session->model;
    if (!model)
        return false;
    zoe_warn_of_lost_layers(session, &selection, model->technique);

    const uint32_t count = zoe_model_vertex_count(model);
    zoe_vec3 *positions = ZOE_TAKE(&session->arena, zoe_vec3, count);
    zoe_actor actor;
    if (!positions || !zoe_actor_create(&actor, model, &session->arena))
        return zoe_fail_memory(session->error);
    zoe_actor_pose(&actor, &(zoe_mix){selection.layer_count, .layers = selection.layers},
                   request->simd);
    if (!zoe_actor_vertices(&actor, request->simd, &session->arena, positions, NULL))
        return zoe_fail_memory(session->error);
    return print(session, positions, count);
}

const zoe_command zoe_pose_command = {
    "pose",
    "[MODEL]",
    "print the posed vertices",
    "Prints each posed vertex on a line: x, y and z between tabs, in world space and the file's "
    "own units, at a float's full precision. Without --clip, --time or --layer it is the rest "
    "pose. Nothing loops.",
    {"Fox.glb --clip Run --time 0.25", "--clip walk --time 0.4 --technique vertex --bits 8",
     "--layer clip=walk,time=0.3 --layer clip=wave,time=1,mask=chest"},
    run,
};
