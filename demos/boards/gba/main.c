/* One character in all five techniques on a Game Boy Advance. A swaps the technique, B the clip,
 * and the pad turns the camera. */
#include "demos/boards/gba/gba.h"
#include "embedded/zoetrope_embedded.h"

#include "morph.h"
#include "rigid.h"
#include "skinned.h"
#include "sprite.h"
#include "vertex.h"

enum { TEXT_ROWS = 7, STACK_BYTES = 1536, FADE_MS = 250, TURN_PER_MS = 24, WHITE = 0x7fff };

static const struct {
    const char *name;
    const void *pack;
    size_t size;
    const zoe_embedded_technique *technique;
} bakes[] = {
    {"skinned", skinned_pack, sizeof skinned_pack, &zoe_embedded_skinned},
    {"sprite", sprite_pack, sizeof sprite_pack, &zoe_embedded_sprite},
    {"rigid", rigid_pack, sizeof rigid_pack, &zoe_embedded_rigid},
    {"vertex", vertex_pack, sizeof vertex_pack, &zoe_embedded_vertex},
    {"morph", morph_pack, sizeof morph_pack, &zoe_embedded_morph},
};
enum { BAKES = sizeof bakes / sizeof *bakes };

/* Each octal digit is one row of three pixels. */
static uint32_t glyph_of(char c)
{
    static const uint16_t digits[] = {075557, 026227, 071747, 071317, 055711,
                                      074717, 074757, 071122, 075757, 075717};
    static const uint16_t letters[] = {025755, 065656, 034443, 065556, 074647, 074644, 034553,
                                       055755, 072227, 011152, 055655, 044447, 057755, 065555,
                                       025552, 065644, 025563, 065655, 034216, 072222, 055557,
                                       055552, 055775, 055255, 055222, 071247};
    const int lower = c | 32;
    return c >= '0' && c <= '9'           ? digits[c - '0']
           : lower >= 'a' && lower <= 'z' ? letters[lower - 'a']
           : c == '.'                     ? 02
                                          : 0;
}

/* Fills `columns` places, so that it also erases the text that was there. */
static void print(int32_t column, int32_t row, int32_t columns, const char *text)
{
    for (int32_t i = column; i < column + columns; i++) {
        const uint32_t glyph = *text ? glyph_of(*text++) : 0;
        for (int32_t bit = 0; bit < 15; bit++)
            screen[1 + row * TEXT_ROWS + bit / 3][1 + 4 * i + bit % 3] =
                glyph >> (14 - bit) & 1 ? WHITE : 0;
    }
}

static void print_rate(uint32_t frames, uint32_t cycles)
{
    const uint32_t tenths = GBA_HERTZ * 10u / (cycles / frames);
    char text[] = "000.0 fps";
    text[0] = (char)(tenths >= 1000 ? '0' + tenths / 1000 % 10 : ' ');
    text[1] = (char)(tenths >= 100 ? '0' + tenths / 100 % 10 : ' ');
    text[2] = (char)('0' + tenths / 10 % 10);
    text[4] = (char)('0' + tenths % 10);
    print(50, 0, 9, text);
}

static const char *draw(const zoe_embedded_scene *scene)
{
    /* A model that is too large for the fast RAM is still drawn, from the slow RAM. */
    const size_t fast_bytes = (size_t)(stack_top - zeros_end) - STACK_BYTES;
    const bool fast = zoe_embedded_memory_needed(scene) <= fast_bytes;
    void *block = fast ? zeros_end : slow_ram;
    const char *problem =
        zoe_embedded_prepare(scene, block, fast ? fast_bytes : GBA_SLOW_RAM_BYTES);
    zoe_embedded_draw(block, screen[TEXT_ROWS], sizeof *screen, 0, scene->height);
    return problem;
}

/* A pack is checked when it is first shown, because the checksum of a large one takes seconds. */
static const char *show(int32_t bake, zoe_embedded_model *models, zoe_embedded_actor *actor)
{
    actor->model = &models[bake];
    print(0, 0, 8, bakes[bake].name);
    if (models[bake].pack)
        return NULL;
    print(50, 0, 9, " checking");
    return zoe_embedded_open(&models[bake], bakes[bake].pack, bakes[bake].size,
                             bakes[bake].technique);
}

static int32_t axis(uint32_t held, uint32_t plus, uint32_t minus)
{
    return (held & plus ? 1 : 0) - (held & minus ? 1 : 0);
}

int main(void)
{
    static zoe_embedded_model models[BAKES];
    display_control = GBA_BITMAP_MODE;
    zoe_embedded_actor actor = zoe_embedded_actor_of(NULL);
    const char *problem = show(0, models, &actor);
    zoe_embedded_scene scene = zoe_embedded_scene_of(&actor, 1, GBA_WIDTH, GBA_HEIGHT - TEXT_ROWS);
    scene.format = ZOE_EMBEDDED_BGR555;
    actor.clip = zoe_embedded_find_clip(models, "walk");
    actor.clip = actor.clip < 0 ? 0 : actor.clip;
    int32_t bake = 0, yaw = ZOE_ANGLE(25), pitch = ZOE_ANGLE(8);
    for (uint32_t held = 0, frames = 0, cycles = 0, spare = 0; !problem;) {
        if (frames == 0) {
            print(10, 0, 38, zoe_embedded_clip_name(actor.model, actor.clip));
            (void)gba_cycles();
        }
        scene.camera =
            zoe_embedded_frame(models, scene.width, scene.height, (zoe_angle)yaw, (zoe_angle)pitch);
        problem = draw(&scene);

        const uint32_t taken = gba_cycles(), ms = (spare += taken) / (GBA_HERTZ / 1000);
        spare -= ms * (GBA_HERTZ / 1000);
        frames++;
        cycles += taken;
        zoe_embedded_advance(&actor, ms);
        const uint32_t now = ~(uint32_t)keys, pressed = now & ~held & (GBA_A | GBA_B);
        held = now;
        yaw = (yaw + axis(held, GBA_LEFT, GBA_RIGHT) * TURN_PER_MS * (int32_t)ms) % 65536;
        const int32_t tilted = pitch + axis(held, GBA_UP, GBA_DOWN) * TURN_PER_MS * (int32_t)ms / 2;
        pitch = tilted > -ZOE_ANGLE(30) && tilted < ZOE_ANGLE(70) ? tilted : pitch;
        if (cycles > GBA_HERTZ / 2)
            print_rate(frames, cycles);
        if (pressed & GBA_A)
            problem = show(bake = (bake + 1) % BAKES, models, &actor);
        if (pressed & GBA_B)
            zoe_embedded_play(&actor, actor.clip + 1 < models->clip_count ? actor.clip + 1 : 0,
                              FADE_MS);
        if (pressed || cycles > GBA_HERTZ / 2)
            frames = cycles = 0;
    }
    for (;;)
        print(0, 0, 59, problem);
}
