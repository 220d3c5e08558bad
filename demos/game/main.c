/* The window, the keys, and recording.
 *
 *     arrows  run        space  attack      shift  dodge     click  run there, or attack
 *     L       next look  C      next camera P      fixed palette
 *     S       subdivision of large triangles                 escape quit
 *
 *     cc *.c $(pkg-config --cflags --libs zoetrope sdl2) -lm -o game
 *     ./game --record 10 [LOOK] | convert -delay 5 ppm:- game.gif
 */
#include "game.h"

#include <SDL.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { RECORDED_FRAMES_PER_SECOND = 20, MAX_RECORDED_SECONDS = 3600 };

void check(const game *g, zoe_status status)
{
    if (status != ZOE_OK) {
        fprintf(stderr, "game: %s\n", zoe_context_message(g->context));
        exit(1);
    }
}

static void start(game *g)
{
    check(g, zoe_context_create(ZOE_DESC(zoe_context_desc, .thread_count = ZOE_ALL_PROCESSORS),
                                &g->context));
    fight_start(g);
    view_start(g);
}

static void run_frame(game *g, const controls *input, float seconds)
{
    g->seconds += seconds;
    fight_update(g, input, seconds);
    effects_update(g, seconds);
    view_update(g, seconds);
    view_draw(g);
    hud_draw(g, input);
}

/* ---- Recording ---- */

/* The game plays itself with no window, and writes PPM pictures to the standard output. */
static int record(game *g, int frame_count)
{
    static uint8_t rgb[HEIGHT][WIDTH][3];
    const float seconds = 1.0f / RECORDED_FRAMES_PER_SECOND;
    controls input = {0};
    for (int frame = 0; frame < frame_count; frame++) {
        autopilot(g, &input, seconds);
        run_frame(g, &input, seconds);
        for (int y = 0; y < HEIGHT; y++)
            for (int x = 0; x < WIDTH; x++)
                memcpy(rgb[y][x], g->pixels[y][x], sizeof rgb[y][x]);
        printf("P6\n%d %d\n255\n", WIDTH, HEIGHT);
        if (fwrite(rgb, sizeof rgb, 1, stdout) != 1 || fflush(stdout) != 0) {
            perror("game");
            return 1;
        }
    }
    fprintf(stderr, "%u defeated, %u steps\n", g->defeated, g->steps);
    return 0;
}

/* ---- Playing ---- */

static const char *look_after(const char *look)
{
    for (uint32_t i = 1; zoe_look_name(i); i++)
        if (strcmp(zoe_look_name(i - 1), look) == 0)
            return zoe_look_name(i);
    return zoe_look_name(0);
}

static void press(game *g, controls *input, SDL_Keycode key)
{
    if (key == SDLK_SPACE)
        input->attack = true;
    else if (key == SDLK_LSHIFT || key == SDLK_RSHIFT)
        input->dodge = true;
    else if (key == SDLK_l)
        g->look = look_after(g->look);
    else if (key == SDLK_c)
        g->camera = (camera_mode)((g->camera + 1) % CAMERA_COUNT);
    else if (key == SDLK_p)
        g->fixed_palette = !g->fixed_palette;
    else if (key == SDLK_s)
        g->subdivided = !g->subdivided;
}

/* Returns false when it is time to stop. */
static bool read_controls(game *g, controls *input)
{
    input->attack = input->dodge = input->click = false;
    for (SDL_Event event; SDL_PollEvent(&event);) {
        const bool pressed = event.type == SDL_KEYDOWN && !event.key.repeat;
        if (event.type == SDL_QUIT || (pressed && event.key.keysym.sym == SDLK_ESCAPE))
            return false;
        if (pressed)
            press(g, input, event.key.keysym.sym);
        if (event.type == SDL_MOUSEMOTION) {
            input->has_pointer = true;
            input->pointer[0] = (float)event.motion.x + 0.5f;
            input->pointer[1] = (float)event.motion.y + 0.5f;
        }
        input->click |= event.type == SDL_MOUSEBUTTONDOWN;
    }
    const uint8_t *keys = SDL_GetKeyboardState(NULL);
    input->right = (float)(keys[SDL_SCANCODE_RIGHT] - keys[SDL_SCANCODE_LEFT]);
    input->forward = (float)(keys[SDL_SCANCODE_UP] - keys[SDL_SCANCODE_DOWN]);
    return true;
}

static int play(game *g)
{
    SDL_Window *window = NULL;
    SDL_Renderer *renderer = NULL;
    SDL_Texture *screen = NULL;
    if (SDL_Init(SDL_INIT_VIDEO) == 0 &&
        SDL_CreateWindowAndRenderer(3 * WIDTH, 3 * HEIGHT, SDL_WINDOW_RESIZABLE, &window,
                                    &renderer) == 0)
        screen = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STREAMING,
                                   WIDTH, HEIGHT);
    if (!screen) {
        fprintf(stderr, "game: %s\n", SDL_GetError());
        return 1;
    }
    SDL_SetWindowTitle(window, "Zoetrope game");
    SDL_RenderSetLogicalSize(renderer, WIDTH, HEIGHT);
    SDL_ShowCursor(SDL_DISABLE);
    controls input = {0};
    for (uint32_t before = SDL_GetTicks(); read_controls(g, &input);) {
        const uint32_t now = SDL_GetTicks();
        run_frame(g, &input, fminf((float)(now - before) / 1000, 0.1f));
        SDL_UpdateTexture(screen, NULL, g->pixels, sizeof g->pixels[0]);
        SDL_RenderClear(renderer);
        SDL_RenderCopy(renderer, screen, NULL, NULL);
        SDL_RenderPresent(renderer);
        before = now;
        const uint32_t spent = SDL_GetTicks() - now;
        SDL_Delay(spent < 16 ? 16 - spent : 0);
    }
    SDL_Quit();
    return 0;
}

int main(int argc, char **argv)
{
    static game g;
    char *end = NULL;
    const bool recording = (argc == 3 || argc == 4) && strcmp(argv[1], "--record") == 0;
    const double seconds = recording ? strtod(argv[2], &end) : 0;
    if (argc > 1 && !(seconds > 0 && seconds <= MAX_RECORDED_SECONDS && end && !*end)) {
        fprintf(stderr, "usage: game [--record SECONDS [LOOK] > frames.ppm]\n");
        return 2;
    }
    start(&g);
    g.look = argc == 4 ? argv[3] : g.look;
    const int status =
        recording ? record(&g, (int)ceil(seconds * RECORDED_FRAMES_PER_SECOND)) : play(&g);
    zoe_context_destroy(g.context);
    return status;
}
