/* A small game on the public header and SDL2.
 *
 *     arrows  walk         shift  run                 space  jump        W  wave
 *     T       technique    L      look                P      prop        escape  quit
 *
 *     cc playground.c $(pkg-config --cflags --libs zoetrope sdl2) -lm -o playground
 */
#include <SDL.h>
#include <math.h>
#include <stdio.h>
#include <zoetrope.h>

enum { WIDTH = 640, HEIGHT = 480, TECHNIQUES = 5 };
enum { GAIT_LAYER, WAVE_LAYER, JUMP_LAYER };

#define PI 3.14159265f
#define YARD 12.0f /* metres from the middle of the floor to its edge */

/* The metres a second at which each clip's planted foot holds still on the ground. */
static const char *const gaits[] = {"idle", "walk", "run"};
static const float gait_speeds[] = {0, 0.9f, 2.4f};

typedef struct game {
    zoe_context *context;
    zoe_model *models[TECHNIQUES]; /* baked when first asked for */
    zoe_player *floor, *hero, *sword;
    uint32_t technique, look;
    bool armed, jumping;
    float x, z, yaw, speed;
    const char *note; /* for the title bar */
} game;

static void check(const game *g, zoe_status status)
{
    if (status != ZOE_OK) {
        fprintf(stderr, "playground: %s\n", zoe_context_message(g->context));
        exit(1);
    }
}

static zoe_blend_desc gait(const game *g)
{
    return *ZOE_DESC(zoe_blend_desc, .clip_count = 3, .clips = gaits, .places = gait_speeds,
                     .point = &g->speed);
}

/* One square, with a texture of four texels repeated across it. */
static zoe_model *make_floor(const game *g)
{
    static const float positions[] = {-YARD, 0, -YARD, -YARD, 0, YARD,
                                      YARD,  0, YARD,  YARD,  0, -YARD};
    static const float uvs[] = {0, 0, 0, YARD, YARD, YARD, YARD, 0};
    static const uint32_t indices[] = {0, 1, 2, 0, 2, 3};
    static const uint8_t texels[] = {126, 176, 104, 255, 108, 158, 92,  255,
                                     108, 158, 92,  255, 126, 176, 104, 255};
    const zoe_mesh_desc *mesh =
        ZOE_DESC(zoe_mesh_desc, .vertex_count = 4, .triangle_count = 2, .positions = positions,
                 .uvs = uvs, .indices = indices, .texels = texels, .texture_width = 2,
                 .texture_height = 2, .unlit = true, .pixelated = true);
    zoe_model *model;
    check(g, zoe_model_load_mesh(g->context, mesh, &model));
    return model;
}

static void start(game *g)
{
    zoe_model *sword;
    g->technique = ZOE_TECHNIQUE_SKINNED;
    check(g, zoe_context_create(ZOE_DESC(zoe_context_desc, .thread_count = ZOE_ALL_PROCESSORS),
                                &g->context));
    check(g, zoe_model_load_builtin(g->context, "character", &g->models[g->technique - 1]));
    check(g, zoe_model_load_builtin(g->context, "sword", &sword));
    check(g, zoe_player_create(g->context, g->models[g->technique - 1], &g->hero));
    check(g, zoe_player_create(g->context, sword, &g->sword));
    check(g, zoe_player_create(g->context, make_floor(g), &g->floor));
    check(g, zoe_player_configure(g->floor, ZOE_DESC(zoe_player_desc, .scenery = true)));
    check(g, zoe_player_attach(g->sword, g->hero, "hand.L.grip"));
    const zoe_blend_desc blend = gait(g);
    check(g, zoe_player_play(g->hero, ZOE_DESC(zoe_play_desc, .blend = &blend)));
}

/* She plays on from where she was, and the sword stays in her hand. */
static void next_technique(game *g)
{
    g->technique = g->technique % TECHNIQUES + 1;
    zoe_model **model = &g->models[g->technique - 1];
    if (!*model)
        check(g, zoe_model_bake(g->context, g->models[ZOE_TECHNIQUE_SKINNED - 1],
                                ZOE_DESC(zoe_bake_desc, .technique = g->technique), model));
    check(g, zoe_player_set_model(g->hero, *model));
}

/* Only a skeleton can wave with one arm and walk with the rest. The others must choose. */
static void wave(game *g)
{
    zoe_play_desc play =
        *ZOE_DESC(zoe_play_desc, .layer = WAVE_LAYER, .clip = "wave", .mask = "upper_arm.R",
                  .repeat = ZOE_REPEAT_ONCE, .fade_seconds = 0.25f);
    zoe_status status = zoe_player_play(g->hero, &play);
    if (status == ZOE_ERROR_UNSUPPORTED) {
        g->note = " (no masks: the wave takes her whole body)";
        play.mask = NULL;
        status = zoe_player_play(g->hero, &play);
    }
    check(g, status);
}

static void press(game *g, SDL_Keycode key)
{
    g->note = "";
    if (key == SDLK_t) {
        next_technique(g);
    } else if (key == SDLK_l) {
        g->look = zoe_look_name(g->look + 1) ? g->look + 1 : 0;
    } else if (key == SDLK_p) {
        g->armed = !g->armed;
    } else if (key == SDLK_w) {
        wave(g);
    } else if (key == SDLK_SPACE && !g->jumping) {
        g->jumping = true;
        check(g,
              zoe_player_play(g->hero, ZOE_DESC(zoe_play_desc, .layer = JUMP_LAYER, .clip = "jump",
                                                .repeat = ZOE_REPEAT_ONCE, .fade_seconds = 0.12f)));
    }
}

static float clamp(float value, float limit)
{
    return fmaxf(-limit, fminf(value, limit));
}

static void move(game *g, const uint8_t *keys, float seconds)
{
    const int right = keys[SDL_SCANCODE_RIGHT] - keys[SDL_SCANCODE_LEFT];
    const int nearer = keys[SDL_SCANCODE_DOWN] - keys[SDL_SCANCODE_UP];
    const bool running = keys[SDL_SCANCODE_LSHIFT] || keys[SDL_SCANCODE_RSHIFT];
    float wanted_speed = 0;
    if (right || nearer) {
        const float heading = atan2f((float)right, (float)nearer);
        g->yaw += clamp(remainderf(heading - g->yaw, 2 * PI), 9 * seconds);
        wanted_speed = gait_speeds[running ? 2 : 1];
    }
    g->speed += clamp(wanted_speed - g->speed, 5 * seconds);
    g->x = clamp(g->x + sinf(g->yaw) * g->speed * seconds, YARD - 1);
    g->z = clamp(g->z + cosf(g->yaw) * g->speed * seconds, YARD - 1);

    const zoe_blend_desc blend = gait(g);
    check(g, zoe_player_place(g->hero, ZOE_DESC(zoe_place_desc, .position = {g->x, 0, g->z},
                                                .yaw_radians = g->yaw)));
    check(g, zoe_player_steer(g->hero, GAIT_LAYER, &blend));
    check(g, zoe_player_advance(g->hero, seconds));
    if (zoe_player_ended(g->hero, WAVE_LAYER))
        check(g, zoe_player_stop(g->hero, WAVE_LAYER, 0.3f));
    if (zoe_player_ended(g->hero, JUMP_LAYER)) {
        check(g, zoe_player_stop(g->hero, JUMP_LAYER, 0.15f));
        g->jumping = false;
    }
}

static void draw(const game *g, SDL_Window *window, SDL_Renderer *renderer, SDL_Texture *screen)
{
    zoe_player *const players[] = {g->floor, g->hero, g->sword};
    void *pixels;
    int pitch;
    if (SDL_LockTexture(screen, NULL, &pixels, &pitch) != 0)
        return;
    check(g, zoe_draw(g->context,
                      ZOE_DESC(zoe_draw_desc, .pixels = pixels, .width = WIDTH, .height = HEIGHT,
                               .pitch = (size_t)pitch, .format = ZOE_FORMAT_BGRA,
                               .look = zoe_look_name(g->look), .players = players,
                               .player_count = g->armed ? 3 : 2, .eye = {g->x, 1.7f, g->z + 3.6f},
                               .target = {g->x, 0.85f, g->z}, .shadows = true,
                               .sky_top = 0x5b8fd0ff, .sky_bottom = 0xffffffff)));
    SDL_UnlockTexture(screen);
    SDL_RenderClear(renderer);
    SDL_RenderCopy(renderer, screen, NULL, NULL);
    SDL_RenderPresent(renderer);

    static const char *const names[TECHNIQUES] = {"sprite", "rigid", "vertex", "morph", "skinned"};
    char title[200];
    snprintf(title, sizeof title,
             "%s, %s%s | arrows, shift, space, W wave, T technique, L look, P prop",
             names[g->technique - 1], zoe_look_name(g->look), g->note);
    SDL_SetWindowTitle(window, title);
}

/* False when it is time to stop. */
static bool read_events(game *g)
{
    for (SDL_Event event; SDL_PollEvent(&event);) {
        const bool pressed = event.type == SDL_KEYDOWN && !event.key.repeat;
        if (event.type == SDL_QUIT || (pressed && event.key.keysym.sym == SDLK_ESCAPE))
            return false;
        if (pressed)
            press(g, event.key.keysym.sym);
    }
    return true;
}

int main(void)
{
    SDL_Window *window;
    SDL_Renderer *renderer;
    SDL_Texture *screen;
    if (SDL_Init(SDL_INIT_VIDEO) != 0 ||
        SDL_CreateWindowAndRenderer(WIDTH, HEIGHT, SDL_WINDOW_RESIZABLE, &window, &renderer) != 0 ||
        !(screen = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_BGRA32, SDL_TEXTUREACCESS_STREAMING,
                                     WIDTH, HEIGHT))) {
        fprintf(stderr, "playground: %s\n", SDL_GetError());
        return 1;
    }
    SDL_RenderSetLogicalSize(renderer, WIDTH, HEIGHT);

    game g = {.armed = true, .note = ""};
    start(&g);
    for (uint32_t before = SDL_GetTicks(); read_events(&g);) {
        const uint32_t now = SDL_GetTicks();
        move(&g, SDL_GetKeyboardState(NULL), fminf((float)(now - before) / 1000, 0.1f));
        draw(&g, window, renderer, screen);
        before = now;
        const uint32_t spent = SDL_GetTicks() - now;
        SDL_Delay(spent < 16 ? 16 - spent : 0);
    }
    zoe_context_destroy(g.context);
    SDL_Quit();
    return 0;
}
