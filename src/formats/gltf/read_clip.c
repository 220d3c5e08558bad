/* Animations. All channels are planned and totalled before the keys of any are read. */
#include "formats/gltf/reader.h"

#include <stdlib.h>
#include <string.h>

/* A glTF channel for morph weights animates all of a node's, so it is several of ours. */
typedef struct channel_plan {
    zoe_channel first; /* but for its arrays */
    uint32_t count;    /* 0 if it animates nothing that we draw */
    bool visibility;   /* each output is a flag, and sets the scale of all `count` nodes */
    const char *ignored_pointer;
    const gltf_accessor *input, *output;
} channel_plan;

typedef struct clip_plan {
    uint32_t count;
    channel_plan *channels;
} clip_plan;

static void plan_path(const gltf_reader *reader, uint32_t node, zoe_path path, channel_plan *plan)
{
    plan->first.path = path;
    plan->first.target = path == ZOE_PATH_WEIGHT ? reader->nodes[node].first_weight : node;
    plan->count = path == ZOE_PATH_WEIGHT ? reader->nodes[node].weight_count : 1;
}

/* False if the property is not one that we can animate. */
static bool plan_pointer(const gltf_reader *reader, gltf_pointer pointer, channel_plan *plan)
{
    static const char one_weight[] = "weights/";
    const gltf_node *node = &reader->nodes[pointer.node];
    for (zoe_path path = 0; path < ZOE_PATH_COUNT; path++)
        if (strcmp(pointer.property, zoe_gltf_paths[path]) == 0) {
            plan_path(reader, pointer.node, path, plan);
            return true;
        }
    if (strncmp(pointer.property, one_weight, strlen(one_weight)) == 0) {
        const unsigned long weight = strtoul(pointer.property + strlen(one_weight), NULL, 10);
        plan->first.path = ZOE_PATH_WEIGHT;
        plan->first.target = node->first_weight + (uint32_t)weight;
        plan->count = weight < node->weight_count;
        return plan->count || node->mesh == ZOE_NONE;
    }
    plan->visibility = strcmp(pointer.property, GLTF_VISIBLE_PROPERTY) == 0;
    plan->first.path = ZOE_PATH_SCALE;
    plan->first.target = node->first_hider;
    plan->count = plan->visibility ? node->hider_count : 0;
    return plan->visibility;
}

static bool plan_target(const gltf_reader *reader, const cJSON *target, channel_plan *plan)
{
    const char *word = zoe_json_text(target, "path", NULL);
    uint32_t node, path = 0;
    if (!word)
        return zoe_fail(reader->error, ZOE_BAD_INPUT, "has no \"target\" with a \"path\"");
    const gltf_pointer pointer = zoe_gltf_pointer(reader, target);
    if (pointer.property) {
        if (pointer.node == ZOE_NONE || !plan_pointer(reader, pointer, plan))
            plan->ignored_pointer = pointer.property;
        return true;
    }
    if (!zoe_gltf_optional(reader, target, "node", &reader->json.nodes, &node))
        return false;
    if (node == ZOE_NONE) { /* it belongs to another extension */
        plan->ignored_pointer = word;
        return true;
    }
    if (!zoe_gltf_word(reader, target, "path", zoe_gltf_paths, ZOE_PATH_COUNT, &path))
        return false;
    plan_path(reader, node, (zoe_path)path, plan);
    return true;
}

static bool plan_sampler(gltf_reader *reader, const cJSON *sampler, channel_plan *plan)
{
    uint32_t interpolation;
    if (!zoe_gltf_word(reader, sampler, "interpolation", zoe_gltf_interpolations,
                       ZOE_COUNT(zoe_gltf_interpolations), &interpolation))
        return false;
    plan->input = zoe_gltf_accessor(reader, sampler, "input", 1);
    if (!plan->input)
        return false;
    plan->first.interpolation = (zoe_interpolation)interpolation;
    plan->first.key_count = plan->input->count;
    if (!plan->input->count)
        return zoe_fail(reader->error, ZOE_BAD_INPUT, "has no keys");
    if (!plan->count)
        return true;

    plan->output = zoe_gltf_accessor(reader, sampler, "output",
                                     plan->visibility ? 1 : zoe_path_components(plan->first.path));
    if (!plan->output)
        return false;
    const uint64_t expected = plan->visibility ? plan->input->count
                                               : (uint64_t)plan->input->count * plan->count *
                                                     (interpolation == ZOE_CUBIC ? 3 : 1);
    return plan->output->count == expected ||
           zoe_fail(reader->error, ZOE_BAD_INPUT, "its %u keys need %llu outputs, but it has %u",
                    plan->input->count, (unsigned long long)expected, plan->output->count);
}

static bool plan_clip(gltf_reader *reader, const cJSON *json, clip_plan *plan, uint64_t *numbers)
{
    zoe_json_list channels, samplers;
    if (!zoe_json_array(json, "channels", reader->scratch, &channels, reader->error) ||
        !zoe_json_array(json, "samplers", reader->scratch, &samplers, reader->error))
        return false;
    *plan = (clip_plan){channels.count, ZOE_NEW(reader->scratch, channel_plan, channels.count)};
    if (!plan->channels)
        return zoe_fail_memory(reader->error);
    for (uint32_t i = 0, sampler; i < channels.count; i++) {
        channel_plan *channel = &plan->channels[i];
        if (!plan_target(reader, zoe_json_get(channels.items[i], "target"), channel) ||
            !zoe_gltf_required(reader, channels.items[i], "sampler", samplers.count, &sampler))
            return zoe_fail_in(reader->error, "channels[%u]", i);
        if (!plan_sampler(reader, samplers.items[sampler], channel))
            return zoe_fail_in(reader->error, "samplers[%u]", sampler);
        /* A channel itself counts too, or thousands of weights with one key each would be free. */
        if (channel->count)
            *numbers += channel->count *
                        (sizeof(zoe_channel) / sizeof(float) +
                         (uint64_t)channel->input->count *
                             zoe_key_size(channel->first.path, channel->first.interpolation));
        if (!zoe_validate_count(*numbers, ZOE_MAX_KEY_VALUES, "numbers in animation keys",
                                reader->error))
            return false;
    }
    return true;
}

/* Samplers share their times, so `known` keeps each accessor's. */
static float *read_times(const gltf_reader *reader, const gltf_accessor *input, float **known)
{
    if (known[input->index])
        return known[input->index];
    float *times = ZOE_TAKE(&reader->draft->arena, float, input->count);
    if (!times) {
        (void)zoe_fail_memory(reader->error);
        return NULL;
    }
    if (!zoe_gltf_floats(reader, input, NULL, input->count, times))
        return NULL;
    return known[input->index] = times;
}

static bool read_visibility(const gltf_reader *reader, const channel_plan *plan, float *times,
                            zoe_channel *channels)
{
    float *scales = ZOE_TAKE(&reader->draft->arena, float, 3 * (size_t)plan->output->count);
    if (!scales)
        return zoe_fail_memory(reader->error);
    for (uint32_t i = 0; i < 3 * plan->output->count; i++)
        scales[i] = zoe_gltf_unsigned_at(plan->output, i / 3) ? 1.0f : 0.0f;
    for (uint32_t c = 0; c < plan->count; c++) {
        channels[c] = (zoe_channel){ZOE_PATH_SCALE, ZOE_STEP, plan->first.target + c,
                                    plan->first.key_count, .values = scales};
        channels[c].times = times;
    }
    return true;
}

static bool read_channel(const gltf_reader *reader, const channel_plan *plan, float **known_times,
                         zoe_channel *channels)
{
    const gltf_accessor *output = plan->output;
    const uint32_t elements = output->count / plan->count;
    float *times = read_times(reader, plan->input, known_times);
    if (!times)
        return false;
    if (plan->visibility)
        return read_visibility(reader, plan, times, channels);
    float *values = ZOE_TAKE(&reader->draft->arena, float, output->count * output->width);
    if (!values)
        return zoe_fail_memory(reader->error);
    for (uint32_t c = 0; c < plan->count; c++) {
        channels[c] = plan->first;
        channels[c].target += c;
        channels[c].times = times;
        channels[c].values = values;
        for (uint32_t i = 0; i < elements; i++, values += output->width)
            if (!zoe_gltf_floats(reader, output, &(uint32_t){i * plan->count + c}, 1, values))
                return false;
    }
    return true;
}

static bool read_clip(const gltf_reader *reader, const clip_plan *plan, float **known_times,
                      zoe_draft_clip *clip)
{
    uint32_t total = 0;
    for (uint32_t i = 0; i < plan->count; i++)
        total += plan->channels[i].count;
    clip->channels = ZOE_TAKE(&reader->draft->arena, zoe_channel, total);
    if (!clip->channels)
        return zoe_fail_memory(reader->error);
    for (uint32_t i = 0; i < plan->count; i++) {
        const channel_plan *channel = &plan->channels[i];
        /* A channel that we ignore still lengthens the clip. */
        float end;
        if (!zoe_gltf_floats(reader, channel->input, &(uint32_t){channel->input->count - 1}, 1,
                             &end) ||
            (channel->count &&
             !read_channel(reader, channel, known_times, clip->channels + clip->channel_count)))
            return zoe_fail_in(reader->error, "channels[%u]", i);
        clip->channel_count += channel->count;
        clip->duration_seconds = zoe_max(clip->duration_seconds, end);
    }
    return true;
}

static void warn_of_ignored(const gltf_reader *reader, const clip_plan *plans, uint32_t count)
{
    const char *example = NULL;
    uint32_t ignored = 0;
    for (const clip_plan *plan = plans; plan < plans + count; plan++)
        for (uint32_t i = 0; i < plan->count; i++)
            if (plan->channels[i].ignored_pointer && ignored++ == 0)
                example = plan->channels[i].ignored_pointer;
    if (example)
        zoe_warn(reader->error, "only nodes and morph weights are animated; left out: \"%.120s\"%s",
                 example, ignored > 1 ? " and others" : "");
}

bool zoe_gltf_read_clips(gltf_reader *reader)
{
    zoe_draft *draft = reader->draft;
    const zoe_json_list *list = &reader->json.animations;
    clip_plan *plans = ZOE_NEW(reader->scratch, clip_plan, list->count);
    float **known_times = ZOE_NEW(reader->scratch, float *, reader->json.accessors.count);
    draft->clips = ZOE_NEW(&draft->arena, zoe_draft_clip, list->count);
    if (!plans || !known_times || !draft->clips)
        return zoe_fail_memory(reader->error);
    draft->clip_count = list->count;

    uint64_t numbers = 0;
    for (uint32_t i = 0; i < list->count; i++)
        if (!plan_clip(reader, list->items[i], &plans[i], &numbers))
            return zoe_fail_in(reader->error, "animations[%u]", i);
    warn_of_ignored(reader, plans, list->count);
    for (uint32_t i = 0; i < list->count; i++) {
        draft->clips[i].name = zoe_gltf_name(reader, list->items[i]);
        draft->clips[i].once =
            cJSON_IsTrue(zoe_json_get(zoe_json_get(list->items[i], "extras"), "once"));
        if (!read_clip(reader, &plans[i], known_times, &draft->clips[i]))
            return zoe_fail_in(reader->error, "animations[%u]", i);
    }
    return true;
}
