/* zoetrope info: what a model holds, under the names and numbers that the flags take. */
#include "app/results.h"
#include "app/session.h"
#include "asset/root_motion.h"

#define DEEPEST_INDENT 24u

typedef struct facts {
    zoe_cost cost;
    zoe_box box;    /* around the rest pose */
    bool *is_joint; /* for each node: in a skin or, if there is none, not a locator */
    uint32_t joint_count, locator_count;
} facts;

static bool gather(zoe_session *session, facts *found)
{
    const zoe_model *model = session->model;
    zoe_actor actor;
    *found = (facts){.is_joint = ZOE_NEW(&session->arena, bool, model->node_count)};
    if (!found->is_joint || !zoe_actor_create(&actor, model, &session->arena))
        return zoe_fail_memory(session->error);
    found->cost = actor.backend->cost(model);
    found->box = zoe_actor_tight_bounds(&actor, session->request.simd, &session->arena);
    if (zoe_box_is_empty(found->box))
        found->box = (zoe_box){0};

    for (uint32_t s = 0; s < model->skin_count; s++)
        for (uint32_t j = 0; j < model->skins[s].joint_count; j++)
            found->is_joint[model->skins[s].nodes[j]] = true;
    for (uint32_t n = 0; n < model->node_count; n++) {
        found->is_joint[n] |= model->skin_count == 0 && !model->nodes[n].locator;
        found->joint_count += found->is_joint[n];
        found->locator_count += model->nodes[n].locator;
    }
    return true;
}

/* ---- For people ---- */

static const char *title(zoe_session *session, const char *name)
{
    return *name ? zoe_printable(&session->arena, name) : "(no name)";
}

static void print_summary(zoe_session *session, const facts *found)
{
    const zoe_model *model = session->model;
    zoe_arena *arena = &session->arena;
    zoe_buffer *out = &session->out;
    const zoe_vec3 size = zoe_box_size(found->box);

    zoe_buffer_print(out, "%s\n", title(session, session->name));
    zoe_buffer_print(out, "  technique  %s\n", zoe_technique_name(model->technique));
    if (zoe_model_traits(model)->has_mesh)
        zoe_buffer_print(
            out, "  geometry   %s and %s, in %s\n",
            zoe_counted(arena, zoe_model_triangle_count(model), "triangle", "triangles"),
            zoe_counted(arena, zoe_model_vertex_count(model), "vertex", "vertices"),
            zoe_counted(arena, model->part_count, "part", "parts"));
    if (!zoe_model_traits(model)->has_mesh)
        zoe_buffer_print(
            out, "  frames     %s, from %s\n", zoe_grouped(arena, model->frame_count),
            zoe_counted(arena, model->atlas.direction_count, "direction", "directions"));
    else if (model->frame_count)
        zoe_buffer_print(out, "  frames     %s\n", zoe_grouped(arena, model->frame_count));
    zoe_buffer_print(out, "  size       %.4g wide, %.4g high, %.4g deep\n", size.x, size.y, size.z);
    zoe_print_cost(out, found->cost);
}

/* Each node's children follow it, whatever their numbers. */
static void print_tree(zoe_session *session)
{
    const zoe_model *model = session->model;
    const uint32_t count = model->node_count, root = count; /* of all that have no parent */
    struct link {
        uint32_t first_child, next, depth;
    } *links = ZOE_TAKE(&session->arena, struct link, count + 1);
    if (!links)
        return;
    for (uint32_t n = 0; n <= count; n++)
        links[n] = (struct link){ZOE_NONE, ZOE_NONE, 0};
    for (uint32_t n = count; n-- > 0;) {
        struct link *parent = &links[ZOE_MIN(model->nodes[n].parent, root)];
        links[n].next = parent->first_child;
        parent->first_child = n;
    }
    for (uint32_t n = links[root].first_child; n != ZOE_NONE;) {
        const zoe_node *node = &model->nodes[n];
        if (node->parent != ZOE_NONE) {
            links[n].depth = links[node->parent].depth + 1;
            if (links[n].next == ZOE_NONE)
                links[n].next = links[node->parent].next;
        }
        zoe_buffer_print(&session->out, "%5u  %*s%s%s\n", n,
                         2 * (int)ZOE_MIN(links[n].depth, DEEPEST_INDENT), "",
                         title(session, node->name), node->locator ? "  (locator)" : "");
        n = links[n].first_child != ZOE_NONE ? links[n].first_child : links[n].next;
    }
}

/* The name by which --hide and --only know a part: its node's, or else its mesh's. */
static const char *part_name(const zoe_model *model, const zoe_part *part)
{
    const bool on_named_node = part->node != ZOE_NONE && *model->nodes[part->node].name &&
                               part->node != zoe_model_root_carrier(model);
    return on_named_node ? model->nodes[part->node].name : model->meshes[part->mesh].name;
}

static void print_meshes(zoe_session *session)
{
    const zoe_model *model = session->model;
    zoe_arena *arena = &session->arena;
    if (model->part_count)
        zoe_buffer_print(&session->out, "\n%s\n",
                         zoe_counted(arena, model->part_count, "mesh", "meshes"));
    for (const zoe_part *part = model->parts; part < model->parts + model->part_count; part++) {
        const zoe_mesh *mesh = &model->meshes[part->mesh];
        zoe_buffer_print(&session->out, "  %9s triangles  %s\n",
                         zoe_grouped(arena, mesh->triangle_count),
                         title(session, part_name(model, part)));
    }
}

static void print_text(zoe_session *session, const facts *found)
{
    const zoe_model *model = session->model;
    zoe_arena *arena = &session->arena;
    zoe_buffer *out = &session->out;
    print_summary(session, found);

    zoe_buffer_print(out, "\n%s\n", zoe_counted(arena, model->clip_count, "clip", "clips"));
    for (uint32_t i = 0; i < model->clip_count; i++)
        zoe_buffer_print(out, "%5u  %7.3f s  %s%s\n", i, model->clips[i].duration_seconds,
                         title(session, model->clips[i].name),
                         model->clips[i].once ? "  (once)" : "");
    print_meshes(session);
    if (model->node_count) {
        zoe_buffer_print(out, "\n%s and %s, among %s\n",
                         zoe_counted(arena, found->joint_count, "joint", "joints"),
                         zoe_counted(arena, found->locator_count, "locator", "locators"),
                         zoe_counted(arena, model->node_count, "node", "nodes"));
        print_tree(session);
    }
    if (model->weight_count)
        zoe_buffer_print(out, "\n%s\n",
                         zoe_counted(arena, model->weight_count, "morph weight", "morph weights"));
    for (uint32_t i = 0; i < model->weight_count; i++)
        zoe_buffer_print(out, "%5u  %s\n", i, title(session, model->weights[i].name));
}

/* ---- For programs ---- */

static cJSON *add_named(zoe_json_writer *json, cJSON *list, uint32_t index, const char *name)
{
    cJSON *item = zoe_json_add(json, list, NULL, cJSON_CreateObject());
    zoe_json_add_number(json, item, "index", index);
    zoe_json_add_text(json, item, "name", name);
    return item;
}

static void add_node(zoe_json_writer *json, cJSON *list, const zoe_model *model, uint32_t index)
{
    const zoe_node *node = &model->nodes[index];
    zoe_json_add(json, add_named(json, list, index, node->name), "parent",
                 node->parent == ZOE_NONE ? cJSON_CreateNull() : cJSON_CreateNumber(node->parent));
}

static void add_corner(zoe_json_writer *json, cJSON *bounds, const char *key, zoe_vec3 corner)
{
    cJSON *list = zoe_json_add(json, bounds, key, cJSON_CreateArray());
    zoe_json_add_figure(json, list, NULL, corner.x);
    zoe_json_add_figure(json, list, NULL, corner.y);
    zoe_json_add_figure(json, list, NULL, corner.z);
}

static void print_json(zoe_session *session, const facts *found)
{
    const zoe_model *model = session->model;
    zoe_json_writer json = zoe_json_begin();
    zoe_json_add_text(&json, json.root, "model", session->name);
    zoe_json_add_text(&json, json.root, "technique", zoe_technique_name(model->technique));
    zoe_json_add_number(&json, json.root, "triangles", zoe_model_triangle_count(model));
    zoe_json_add_number(&json, json.root, "vertices", zoe_model_vertex_count(model));
    zoe_json_add_number(&json, json.root, "parts", model->part_count);
    zoe_json_add_number(&json, json.root, "images", model->image_count);
    zoe_json_add_number(&json, json.root, "frames", model->frame_count);
    zoe_json_add_number(&json, json.root, "directions", model->atlas.direction_count);
    zoe_json_add_cost(&json, json.root, found->cost);
    cJSON *bounds = zoe_json_add(&json, json.root, "bounds", cJSON_CreateObject());
    add_corner(&json, bounds, "min", found->box.min);
    add_corner(&json, bounds, "max", found->box.max);

    cJSON *clips = zoe_json_add(&json, json.root, "clips", cJSON_CreateArray());
    for (uint32_t i = 0; i < model->clip_count; i++) {
        cJSON *clip = add_named(&json, clips, i, model->clips[i].name);
        zoe_json_add_figure(&json, clip, "seconds", model->clips[i].duration_seconds);
        zoe_json_add(&json, clip, "loop", cJSON_CreateBool(!model->clips[i].once));
    }
    cJSON *meshes = zoe_json_add(&json, json.root, "meshes", cJSON_CreateArray());
    for (uint32_t i = 0; i < model->part_count; i++)
        zoe_json_add_number(&json, add_named(&json, meshes, i, part_name(model, &model->parts[i])),
                            "triangles", model->meshes[model->parts[i].mesh].triangle_count);
    cJSON *joints = zoe_json_add(&json, json.root, "joints", cJSON_CreateArray());
    cJSON *locators = zoe_json_add(&json, json.root, "locators", cJSON_CreateArray());
    for (uint32_t i = 0; i < model->node_count; i++) {
        if (found->is_joint[i])
            add_node(&json, joints, model, i);
        if (model->nodes[i].locator)
            add_node(&json, locators, model, i);
    }
    cJSON *weights = zoe_json_add(&json, json.root, "morph_weights", cJSON_CreateArray());
    for (uint32_t i = 0; i < model->weight_count; i++)
        add_named(&json, weights, i, model->weights[i].name);
    zoe_session_print_json(session, &json);
}

static bool run(zoe_session *session)
{
    facts found;
    if (!zoe_session_load(session) || !gather(session, &found))
        return false;
    (session->request.json ? print_json : print_text)(session, &found);
    return true;
}

const zoe_command zoe_info_command = {
    "info",
    "[MODEL]",
    "list a model's clips, meshes, joints and sizes",
    "Lists a model's sizes, and its clips, meshes, joints, locators and morph weights under the "
    "names and "
    "numbers that the other commands take.",
    {"Fox.glb", "walk.png --cell 32x48 --json"},
    run,
};
