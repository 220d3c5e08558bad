/* Loads a character, fades from its first clip to its second, and draws it halfway through.
 *
 *     cc fade.c $(pkg-config --cflags --libs zoetrope) -o fade
 *     ./fade [MODEL] > picture.ppm
 */
#include <stdio.h>
#include <zoetrope.h>

enum { WIDTH = 320, HEIGHT = 240 };

int main(int argc, char **argv)
{
    static uint32_t pixels[HEIGHT][WIDTH];
    zoe_context *context;
    zoe_model *model;
    zoe_player *player;

    /* Every call gives ZOE_OK, which is zero, or leaves a message in the context. */
    const bool failed =
        zoe_context_create(NULL, &context) ||
        (argc > 1 ? zoe_model_load(context, ZOE_DESC(zoe_load_desc, .path = argv[1]), &model)
                  : zoe_model_load_builtin(context, "character", &model)) ||
        zoe_player_create(context, model, &player) ||
        zoe_player_play(player, ZOE_DESC(zoe_play_desc, .clip = "0")) ||
        zoe_player_play(player, ZOE_DESC(zoe_play_desc, .clip = "1", .fade_seconds = 0.5f)) ||
        zoe_player_advance(player, 0.25f) ||
        zoe_draw(context,
                 ZOE_DESC(zoe_draw_desc, .pixels = pixels, .width = WIDTH, .height = HEIGHT,
                          .players = &player, .player_count = 1, .sky_top = 0x8fb8deff));

    if (failed) {
        fprintf(stderr, "%s\n", zoe_context_message(context));
    } else {
        printf("P6 %d %d 255\n", WIDTH, HEIGHT);
        for (int y = 0; y < HEIGHT; y++)
            for (int x = 0; x < WIDTH; x++)
                fwrite(&pixels[y][x], 3, 1, stdout); /* red, green and blue, but not alpha */
    }
    zoe_context_destroy(context); /* and its models and players */
    return failed;
}
