#include "formats/sheet/doom.h"

#include "formats/image/image.h"
#include "formats/io/path.h"
#include "formats/pack/open.h"
#include "formats/sheet/pieces.h"

#include <string.h>

/* Doom allows three more poses, but one of their letters is a backslash. */
#define POSES 26u
#define DIRECTIONS 8u

static const char characters[] = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";

/* The sprite's name is the first four letters or digits of the file's name. With more than 26
 * poses, the fourth character numbers the sprites. */
static void name_sprite(const char *path, uint32_t pose, uint32_t count, char name[5])
{
    size_t length = 0;
    memcpy(name, "SPRT", 5);
    for (const char *c = zoe_path_name(path); c < zoe_path_extension(path) && length < 4; c++) {
        const char upper = (char)(*c >= 'a' && *c <= 'z' ? *c - 'a' + 'A' : *c);
        if (strchr(characters, upper))
            name[length++] = upper;
    }
    if (count > POSES)
        name[3] = characters[pose / POSES];
}

static bool mirror_images(zoe_cell a, zoe_cell b)
{
    return a.width && a.mirrored != b.mirrored && a.image == b.image && a.x == b.x && a.y == b.y &&
           a.width == b.width && a.height == b.height && a.top == b.top &&
           a.left == -(b.left + b.width);
}

static void put_big_endian(uint8_t *at, uint32_t value)
{
    for (int i = 0; i < 4; i++)
        at[i] = (uint8_t)(value >> (24 - 8 * i));
}

/* Source ports and WAD editors keep a sprite's pivot in a "grAb" chunk, after the PNG's header. */
static void add_pivot(zoe_buffer *png, int32_t x, int32_t y)
{
    enum { AFTER_HEADER = 33 };
    uint8_t chunk[20] = {0, 0, 0, 8, 'g', 'r', 'A', 'b'};
    put_big_endian(chunk + 8, (uint32_t)x);
    put_big_endian(chunk + 12, (uint32_t)y);
    put_big_endian(chunk + 16, zoe_pack_checksum(chunk + 4, 12)); /* of its type and data */
    zoe_buffer_insert(png, AFTER_HEADER, chunk, sizeof chunk);
}

/* Doom flips a picture without moving its pivot, so a picture that is also used flipped must be
 * centred on the pivot. */
static bool add_picture(const zoe_model *model, zoe_cell cell, bool centred, const char *path,
                        zoe_files *files, zoe_error *error)
{
    const int32_t reach = ZOE_MAX(-cell.left, cell.left + cell.width);
    const int32_t left = centred ? -reach : cell.left;
    const uint32_t width = centred ? 2 * (uint32_t)reach : ZOE_MAX(cell.width, 1u);
    const uint32_t height = ZOE_MAX(cell.height, 1u);
    zoe_color *texels = ZOE_NEW(files->arena, zoe_color, (size_t)width * height);
    if (!texels)
        return zoe_fail_memory(error);
    zoe_cell_copy(model->images, cell, false, texels + (cell.left - left), width);
    zoe_buffer png = {files->arena};
    if (!zoe_png_encode(&(zoe_image){width, height, texels}, &png, error))
        return false;
    add_pivot(&png, -left, -cell.top);
    return zoe_files_add(files, path, &png, error);
}

bool zoe_doom_frames_write(const zoe_model *model, const uint32_t *frames, uint32_t count,
                           const char *path, zoe_files *files, const char **names, zoe_error *error)
{
    const uint32_t directions = model->atlas.direction_count;
    const uint32_t most = POSES * (uint32_t)(sizeof characters - 1);
    if (directions != 1 && directions != DIRECTIONS)
        return zoe_fail(error, ZOE_BAD_USAGE, "Doom's sprites have 1 or 8 directions, not %u",
                        directions);
    if (count > most)
        return zoe_fail(error, ZOE_PAST_LIMIT,
                        "Doom's names reach %u frames, and these clips have %u; bake fewer clips, "
                        "or at a lower frame rate",
                        most, count);
    for (uint32_t i = 0; i < count * directions; i++) {
        const uint32_t pose = i / directions, d = i % directions;
        const uint32_t opposite = (directions - d) % directions;
        const size_t first = (size_t)frames[pose] * directions;
        const zoe_cell *cells = model->atlas.cells + first;
        const bool paired = mirror_images(cells[d], cells[opposite]);
        if (paired && opposite < d)
            continue;
        char sprite[5];
        name_sprite(path, pose, count, sprite);
        const int letter = 'A' + (int)(pose % POSES);
        const char *name =
            paired ? zoe_format(files->arena, "%s%c%u%c%u", sprite, letter, d + 1, letter,
                                opposite + 1)
                   : zoe_format(files->arena, "%s%c%u", sprite, letter, directions > 1 ? d + 1 : 0);
        if (!name)
            return zoe_fail_memory(error);
        names[first + d] = names[first + (paired ? opposite : d)] = name;
        const char *file =
            zoe_format(files->arena, "%.*s%s.png", (int)(zoe_path_name(path) - path), path, name);
        if (!add_picture(model, cells[d], paired, file, files, error))
            return false;
    }
    return true;
}
