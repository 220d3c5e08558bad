#include "tests/support/program.h"

#include "formats/gltf/gltf.h"
#include "formats/image/image.h"
#include "formats/io/file.h"
#include "formats/load.h"

#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

static struct {
    sandbox *box;
    cJSON *trees;
} place;

int program_setup(void **state)
{
    (void)state;
    place.box = sandbox_open();
    place.trees = cJSON_CreateArray();
    zoe_bytes rig;
    if (!zoe_file_read("tests/formats/cases/armature_scale/armature_scale.gltf", program_arena(),
                       &rig, &place.box->error))
        return 1;
    sandbox_put(place.box, "rig.gltf", rig);
    return 0;
}

int program_teardown(void **state)
{
    (void)state;
    cJSON_Delete(place.trees);
    sandbox_close(place.box);
    return 0;
}

sandbox *program_box(void)
{
    return place.box;
}

zoe_arena *program_arena(void)
{
    return &place.box->arena;
}

static int shell(const char *command)
{
    require(command);
    const int status = system(command);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

static outcome run(bool must_succeed, const char *format, va_list list)
{
    char arguments[1024];
    vsnprintf(arguments, sizeof arguments, format, list);
    const int status = shell(
        zoe_format(program_arena(),
                   "program=$(cd \"${ZOE_BUILD:-build}\" && pwd)/zoetrope; cd '%s' || exit 99; "
                   "SDL_VIDEODRIVER=none exec $ZOE_RUNNER \"$program\" >.out 2>.err %s",
                   place.box->folder, arguments));
    const outcome result = {status, (const char *)file_bytes(".out").data,
                            (const char *)file_bytes(".err").data};
    if (must_succeed && status != 0)
        stop_test("zoetrope %s: status %d: %s", arguments, status, result.err);
    return result;
}

outcome zoetrope(const char *format, ...)
{
    va_list list;
    va_start(list, format);
    const outcome result = run(false, format, list);
    va_end(list);
    return result;
}

const char *zoetrope_text(const char *format, ...)
{
    va_list list;
    va_start(list, format);
    const outcome result = run(true, format, list);
    va_end(list);
    return result.out;
}

const cJSON *zoetrope_json(const char *format, ...)
{
    va_list list;
    va_start(list, format);
    const outcome result = run(true, format, list);
    va_end(list);
    return parsed(result.out);
}

void assert_refused(int status, const char *arguments, const char *part)
{
    const outcome result = zoetrope("%s", arguments);
    /* On a slow machine, lines of progress may come first. */
    const char *line = result.err;
    for (const char *end; (end = strstr(line, "%\n")) != NULL;)
        line = end + 2;
    const char *end = strchr(line, '\n');
    if (result.status != status || *result.out || !strstr(line, part) || !end || end[1])
        stop_test("zoetrope %s: expected status %d and \"%s\", got %d and \"%s\"", arguments,
                  status, part, result.status, result.err);
}

const cJSON *parsed(const char *text)
{
    cJSON *tree = cJSON_ParseWithOpts(text, NULL, true);
    if (!tree)
        stop_test("not JSON: %s", text);
    cJSON_AddItemToArray(place.trees, tree);
    return tree;
}

double number_at(const cJSON *object, const char *key)
{
    const cJSON *member = zoe_json_get(object, key);
    if (!member || !cJSON_IsNumber(member))
        stop_test("\"%s\" is no number", key);
    return member->valuedouble;
}

const char *text_at(const cJSON *object, const char *key)
{
    return zoe_json_text(object, key, "(absent)");
}

const cJSON *item_at(const cJSON *object, const char *key, int index)
{
    const cJSON *item = cJSON_GetArrayItem(zoe_json_get(object, key), index);
    if (!item)
        stop_test("\"%s\" has no item %d", key, index);
    return item;
}

bool file_exists(const char *name)
{
    return access(sandbox_path(place.box, name), F_OK) == 0;
}

zoe_bytes file_bytes(const char *name)
{
    return sandbox_get(place.box, name);
}

bool files_equal(const char *a, const char *b)
{
    const zoe_bytes first = file_bytes(a), second = file_bytes(b);
    return first.size == second.size && memcmp(first.data, second.data, first.size) == 0;
}

zoe_image file_image(const char *name)
{
    zoe_error error = {0};
    zoe_image image;
    require_ok(zoe_image_decode(file_bytes(name), program_arena(), &image, &error), error);
    return image;
}

zoe_draft file_draft(const char *name)
{
    zoe_error error = {0};
    zoe_draft draft = zoe_draft_create(&zoe_heap);
    require_ok(zoe_load_draft(&(zoe_load){sandbox_path(place.box, name)}, &draft, &error), error);
    return draft;
}

void save_draft(const zoe_draft *draft, const char *name)
{
    zoe_error error = {0};
    zoe_buffer glb = {program_arena()};
    require_ok(zoe_glb_write(draft, &glb, &error), error);
    sandbox_put(place.box, name, zoe_buffer_bytes(&glb));
}
