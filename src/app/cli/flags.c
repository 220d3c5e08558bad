#include "app/cli/flags.h"

#include "app/cli/terminal.h"
#include "demos/demos.h"

#include <string.h>

const zoe_command *const zoe_commands[ZOE_COMMAND_COUNT] = {
    [ZOE_COMPARE] = &zoe_compare_command, [ZOE_VIEW] = &zoe_view_command,
    [ZOE_DEMO] = &zoe_demo_command,       [ZOE_INFO] = &zoe_info_command,
    [ZOE_POSE] = &zoe_pose_command,       [ZOE_BAKE] = &zoe_bake_command,
    [ZOE_CONVERT] = &zoe_convert_command, [ZOE_DOCTOR] = &zoe_doctor_command,
};

/* ---- Words ---- */

const char *zoe_command_names(uint32_t i)
{
    return i < ZOE_COMMAND_COUNT ? zoe_commands[i]->name : NULL;
}

const char *zoe_technique_names(uint32_t i)
{
    return i < ZOE_TECHNIQUE_COUNT ? zoe_technique_name((zoe_technique)i) : NULL;
}

const char *zoe_subject_names(uint32_t i)
{
    return ZOE_WORD_AT(i, "Flags", "Preparing a model", "Baking", "Sprites", "Sizes and machines");
}

const char *zoe_lesson_names(uint32_t i)
{
    return i < ZOE_LESSON_COUNT ? zoe_lessons[i]->name : NULL;
}

static const char *look_names(uint32_t i)
{
    return i < ZOE_LOOK_COUNT ? zoe_looks[i].name : NULL;
}

static const char *simd_names(uint32_t i)
{
    return i < ZOE_WASM ? zoe_simd_name((zoe_simd)i) : NULL;
}

enum { SKELETON, WIREFRAME, WEIGHTS };

static const char *overlay_names(uint32_t i)
{
    return ZOE_WORD_AT(i, "skeleton", "wireframe", "weights");
}

enum { CLIP, TIME, WEIGHT, MASK, ADDITIVE };

static const char *layer_keys(uint32_t i)
{
    return ZOE_WORD_AT(i, "clip", "time", "weight", "mask", "additive");
}

const char *zoe_list_chosen(zoe_arena *arena, zoe_words *words, uint32_t bits)
{
    zoe_buffer list = {arena};
    for (uint32_t i = 0; words(i); i++)
        if (bits >> i & 1) {
            const char *joint = list.size == 0 ? "" : bits >> i > 1 ? ", " : " and ";
            zoe_buffer_print(&list, "%s%s", joint, words(i));
        }
    return zoe_text_of(&list);
}

/* ---- Readers ---- */

static bool read_out(zoe_request *request, const char *text, zoe_error *error)
{
    if (request->out)
        return zoe_fail(error, ZOE_BAD_USAGE, "--out is given twice; one run writes one file");
    request->out = text;
    return true;
}

static bool read_technique(zoe_request *request, const char *text, zoe_error *error)
{
    uint32_t index;
    if (!zoe_read_word("--technique", text, zoe_technique_names, &index, error))
        return false;
    request->has_technique = true;
    request->technique = (zoe_technique)index;
    return true;
}

static bool read_clip(zoe_request *request, const char *text, zoe_error *error)
{
    request->clips =
        zoe_arena_append(request->arena, request->clips, request->clip_count, sizeof(char *));
    if (!request->clips)
        return zoe_fail_memory(error);
    request->clips[request->clip_count++] = text;
    return true;
}

static bool read_time(zoe_request *request, const char *text, zoe_error *error)
{
    request->has_seconds = true;
    return zoe_read_seconds("--time", text, &request->seconds, error);
}

static bool read_layer_item(zoe_layer_request *layer, zoe_item item, zoe_error *error)
{
    const uint32_t key = zoe_find_word(layer_keys, item.key);
    if (key == ZOE_NONE || (key == ADDITIVE) != (item.value == NULL))
        return zoe_fail(error, ZOE_BAD_USAGE,
                        "'%s%s' is none of clip=C, time=T, weight=W, mask=JOINT and additive",
                        item.key, item.value ? "=" : "");
    if (key == TIME)
        return zoe_read_seconds("time", item.value, &layer->seconds, error);
    if (key == WEIGHT)
        return zoe_read_real("weight", item.value, 0, 1000, &layer->weight, error);
    if (key == ADDITIVE)
        layer->additive = true;
    else
        *(key == CLIP ? &layer->clip : &layer->mask) = item.value;
    return true;
}

static bool read_layer(zoe_request *request, const char *text, zoe_error *error)
{
    if (request->layer_count == ZOE_MAX_REQUEST_LAYERS)
        return zoe_fail(error, ZOE_BAD_USAGE, "--layer can be given at most %u times",
                        ZOE_MAX_REQUEST_LAYERS);
    zoe_layer_request *layer = &request->layers[request->layer_count++];
    layer->weight = 1;
    char *rest = zoe_arena_text(request->arena, text);
    if (!rest)
        return zoe_fail_memory(error);
    while (rest)
        if (!read_layer_item(layer, zoe_next_item(&rest, layer_keys), error))
            return zoe_fail_in(error, "--layer");
    if (layer->mask && !layer->additive && layer->weight > 1)
        return zoe_fail(error, ZOE_BAD_USAGE, "--layer: a masked layer's weight is from 0 to 1");
    return layer->clip ||
           zoe_fail(error, ZOE_BAD_USAGE, "--layer needs a clip, as in clip=walk,weight=0.5");
}

static bool read_look(zoe_request *request, const char *text, zoe_error *error)
{
    uint32_t index;
    if (!zoe_read_word("--look", text, look_names, &index, error))
        return false;
    request->look = &zoe_looks[index];
    return true;
}

/* This only collects the text. It is applied last, so that a later --look cannot undo it. */
static bool read_style(zoe_request *request, const char *text, zoe_error *error)
{
    request->style =
        request->style ? zoe_format(request->arena, "%s,%s", request->style, text) : text;
    return request->style || zoe_fail_memory(error);
}

static bool read_overlay(zoe_request *request, const char *text, zoe_error *error)
{
    char *rest = zoe_arena_text(request->arena, text);
    if (!rest)
        return zoe_fail_memory(error);
    while (rest) {
        const zoe_item item = zoe_next_item(&rest, overlay_names);
        uint32_t index;
        if (!zoe_read_word("--overlay", item.key, overlay_names, &index, error))
            return false;
        if (item.value && index != WEIGHTS)
            return zoe_fail(error, ZOE_BAD_USAGE, "--overlay %s takes no value", item.key);
        request->skeleton |= index == SKELETON;
        request->wireframe |= index == WIREFRAME;
        request->weights |= index == WEIGHTS;
        if (item.value)
            request->weight_joint = item.value;
    }
    return true;
}

static bool read_size(zoe_request *request, const char *text, zoe_error *error)
{
    return zoe_read_size("--size", text, ZOE_MAX_IMAGE_SIDE, &request->size, error);
}

static bool read_cell(zoe_request *request, const char *text, zoe_error *error)
{
    return zoe_read_size("--cell", text, ZOE_MAX_IMAGE_SIDE, &request->cell, error);
}

static bool read_budget(zoe_request *request, const char *text, zoe_error *error)
{
    return zoe_read_bytes("--budget", text, &request->budget, error);
}

static bool read_fit(zoe_request *request, const char *text, zoe_error *error)
{
    return zoe_read_bytes("--fit", text, &request->fit, error);
}

static bool read_ram(zoe_request *request, const char *text, zoe_error *error)
{
    return zoe_read_bytes("--ram", text, &request->ram, error);
}

static bool read_target(zoe_request *request, const char *text, zoe_error *error)
{
    uint32_t index;
    if (!zoe_read_word("--target", text, zoe_target_names, &index, error))
        return false;
    request->target = &zoe_targets[index];
    return true;
}

static bool read_pick(zoe_request *request, const char *text, zoe_error *error)
{
    return zoe_read_whole("--pick", text, 1, 1000, &request->pick, error);
}

static bool read_simd(zoe_request *request, const char *text, zoe_error *error)
{
    uint32_t index, available = 0;
    if (!zoe_read_word("--simd", text, simd_names, &index, error))
        return false;
    for (uint32_t i = 0; simd_names(i); i++)
        available |= (uint32_t)zoe_simd_available((zoe_simd)i) << i;
    request->simd = (zoe_simd)index;
    return available >> index & 1 ||
           zoe_fail(error, ZOE_BAD_USAGE, "--simd %s cannot run here; this machine has %s", text,
                    zoe_list_chosen(request->arena, simd_names, available));
}

static bool read_threads(zoe_request *request, const char *text, zoe_error *error)
{
    return zoe_read_whole("--threads", text, 1, ZOE_MAX_WORKERS, &request->threads, error);
}

/* ---- The table ---- */

enum {
    COMPARE = 1 << ZOE_COMPARE,
    VIEW = 1 << ZOE_VIEW,
    DEMO = 1 << ZOE_DEMO,
    POSE = 1 << ZOE_POSE,
    BAKE = 1 << ZOE_BAKE,
    CONVERT = 1 << ZOE_CONVERT,
    DOCTOR = 1 << ZOE_DOCTOR,
    SHOWS = COMPARE | VIEW | DEMO,
    ALL = ZOE_ANY_COMMAND,
};

#define SETS(field) .offset = offsetof(zoe_request, field)

static const zoe_flag flags[] = {
    {"out", "FILE", SHOWS | BAKE | CONVERT | DOCTOR,
     "write a file, and open no window; the extension picks the format", .read = read_out},
    {"json", NULL, ALL & ~VIEW, "give the results as JSON, and open no window", SETS(json)},
    {"technique", "NAME", VIEW | POSE | BAKE, "what to bake the model into", zoe_technique_names,
     read_technique},
    {"clip", "CLIP", SHOWS | POSE | BAKE | DOCTOR,
     "a name, a zero-based index or 'rest'; compare and bake also take several, or 'all'",
     .read = read_clip},
    {"time", "SECONDS", SHOWS | POSE | DOCTOR,
     "where in the clip; pose holds at its end, and players loop", .read = read_time},
    {"layer", "LAYER", COMPARE | VIEW | POSE,
     "mix in a clip; repeatable: clip=C[,time=T][,weight=W][,mask=JOINT][,additive]",
     .read = read_layer},
    {"look", "NAME", SHOWS | BAKE, "an era's preset", look_names, read_look},
    {"style", "KEY=VALUE,...", SHOWS | BAKE, "set single rendering switches, on top of the look",
     .read = read_style},
    {"overlay", "NAME,...", COMPARE | VIEW,
     "draw over the model (weights=JOINT shows one joint's pull)", overlay_names, read_overlay},
    {"size", "WxH", SHOWS | BAKE | DOCTOR,
     "of the picture or the window, in pixels; for figures and --fit, of the character as it will "
     "be seen",
     .read = read_size},
    {"budget", "BYTES", COMPARE | BAKE,
     "find the best bake whose mesh and animation fit, as in 64k (64,000), 64KiB or 1.5M; --fit "
     "counts textures too",
     .read = read_budget, .subject = ZOE_MACHINES},
    {"fit", "BYTES", COMPARE | BAKE, "find the best bake whose whole file fits, textures included",
     .read = read_fit, .subject = ZOE_MACHINES},
    {"ram", "BYTES", COMPARE | BAKE, "find the best bake that the target plays in so much RAM",
     .read = read_ram, .subject = ZOE_MACHINES},
    {"target", "NAME", COMPARE | VIEW | BAKE,
     "bake for a small machine, show its pixels and estimate its cost", zoe_target_names,
     read_target, .subject = ZOE_MACHINES},
    {"framebuffer", "FILE", SHOWS,
     "write raw frames to a framebuffer device or a pipe; - is standard output", SETS(framebuffer),
     .subject = ZOE_MACHINES},
    {"cell", "WxH", ALL, "MODEL is an image: a grid of sprites of this size", .read = read_cell},
    {"list", NULL, DEMO, "name the lessons, one on each line", SETS(list)},
    {"pick", "N", DOCTOR, "of an ambiguous rig's explanations, repair by this one",
     .read = read_pick},
    {"simd", "SET", ALL, "the instructions to use (default: the best there are)", simd_names,
     read_simd},
    {"threads", "N", ALL, "how many to use (default: one for each processor)",
     .read = read_threads},
    {"help", NULL, ALL, "explain the program, or one command; also -h", SETS(help)},
    {"version", NULL, ALL, "print the version", SETS(version)},
};

_Static_assert(ZOE_COUNT(flags) == ZOE_OWN_FLAG_COUNT, "flags.h must count the table's rows");

zoe_flag zoe_flag_at(uint32_t i)
{
    if (i < ZOE_OWN_FLAG_COUNT)
        return flags[i];
    if (i < ZOE_FIRST_CHOICE_FLAG) {
        const zoe_edit_option *edit = &zoe_edit_options[i - ZOE_OWN_FLAG_COUNT];
        return (zoe_flag){edit->flag, edit->value,  ALL,
                          edit->help, .edit = edit, .subject = ZOE_PREPARING};
    }
    const zoe_choice *choice = &zoe_choices[i - ZOE_FIRST_CHOICE_FLAG];
    const bool for_meshes = choice->techniques & zoe_mesh_techniques();
    const bool moves_vertices = for_meshes &&
                                choice->offset != offsetof(zoe_bake_choices, texture_size) &&
                                choice->offset != offsetof(zoe_bake_choices, colors);
    const uint32_t commands =
        choice->export_only ? BAKE : COMPARE | VIEW | BAKE | (moves_vertices ? POSE : 0u);
    return (zoe_flag){choice->flag,
                      choice->value,
                      commands,
                      choice->help,
                      choice->words,
                      .choice = choice,
                      .subject = for_meshes ? ZOE_BAKING : ZOE_SPRITES};
}

zoe_flag zoe_flag_named(const char *name)
{
    for (uint32_t i = 0; i < ZOE_ALL_FLAG_COUNT; i++)
        if (strcmp(zoe_flag_at(i).name, name) == 0)
            return zoe_flag_at(i);
    return (zoe_flag){0};
}

const char *zoe_flag_help(zoe_arena *arena, const zoe_flag *flag)
{
    if (flag->words)
        return zoe_text(arena, "%s: %s", flag->help, zoe_list_words(flag->words).text);
    if (!flag->choice || flag->choice->techniques == ZOE_ALL_TECHNIQUES)
        return flag->help;
    return zoe_text(arena, "%s: %s",
                    zoe_list_chosen(arena, zoe_technique_names, flag->choice->techniques),
                    flag->help);
}
