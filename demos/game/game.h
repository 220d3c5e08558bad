/* A small sword game, written on zoetrope.h and SDL2 alone. Lengths are in metres. Only main.c uses
 * SDL, and it lists the controls. */
#ifndef GAME_H
#define GAME_H

#include <math.h>
#include <zoetrope.h>

#define PI 3.14159265f
#define COUNT(array) (sizeof(array) / sizeof *(array))

enum { WIDTH = 320, HEIGHT = 240 };
enum { ENEMY_COUNT = 6, LAMP_COUNT = 2, MAX_PARTICLES = 192, FULL_HEALTH = 8 };

typedef struct vec3 {
    float x, y, z;
} vec3;

typedef enum action { IDLE, WALK, RUN, ATTACK, DODGE, HIT } action;

typedef struct fighter {
    zoe_player *player;
    const char *name;
    vec3 position, home;
    float yaw;
    action action;
    int health;
    float wait_seconds; /* until it may attack or, if it is defeated, until it returns */
} fighter;

typedef struct particle {
    vec3 position, velocity;
    float age, lifetime;
    bool spark; /* or else dust */
} particle;

/* What the person at the keyboard, or the autopilot, asks for in one frame. */
typedef struct controls {
    float right, forward; /* from -1 to 1 */
    bool attack, dodge, click;
    bool has_pointer;
    float pointer[2]; /* in pixels */
} controls;

typedef enum camera_mode { FOLLOWING, ISOMETRIC, FIRST_PERSON, CAMERA_COUNT } camera_mode;

typedef struct game {
    zoe_context *context;
    zoe_player *level, *sword;
    fighter hero, enemies[ENEMY_COUNT];
    fighter *pointed_at, *chased;
    vec3 destination;
    bool has_destination;
    particle particles[MAX_PARTICLES];
    uint32_t next_particle, seed;
    unsigned steps, defeated;
    float seconds, shake;

    const char *look;
    camera_mode camera;
    bool fixed_palette, subdivided;
    vec3 focus;
    zoe_draw_desc view; /* of the latest picture; it points to the arrays below */
    zoe_player *players[ENEMY_COUNT + 3];
    zoe_lamp lamps[LAMP_COUNT + 1];
    zoe_quad quads[MAX_PARTICLES + LAMP_COUNT];
    float world_from_camera[16];
    uint32_t palette[256];
    uint8_t pixels[HEIGHT][WIDTH][4];
} game;

/* ---- main.c ---- */

/* Exits with the library's message if a call has failed. */
void check(const game *g, zoe_status status);

/* ---- level.c ---- */

extern const zoe_lamp level_lamps[LAMP_COUNT];

zoe_model *level_create(const game *g);
float level_height_at(vec3 position);

/* Returns the new position. It slides along walls. */
vec3 level_move(vec3 position, float x, float z);

/* ---- balls.c ---- */

/* A technique of our own, which draws the fighter's skeleton as sprites. */
zoe_model *balls_create(const game *g, const zoe_model *rig);

/* ---- fight.c ---- */

void fight_start(game *g);
void fight_update(game *g, const controls *input, float seconds);

/* ---- effects.c ---- */

float random_between(game *g, float low, float high);
void effects_add_sparks(game *g, vec3 position);
void effects_add_dust(game *g, vec3 position);
void effects_update(game *g, float seconds);

/* Fills `g->quads` and returns their number. */
uint32_t effects_list(game *g);

/* ---- view.c and hud.c ---- */

void view_start(game *g);
void view_update(game *g, float seconds);
void view_draw(game *g);

/* Returns false if the point is behind the camera. */
bool view_project(const game *g, vec3 point, float pixel[3]);
zoe_hit view_pick(const game *g, const float pixel[2]);

void hud_draw(game *g, const controls *input);

/* ---- autopilot.c ---- */

/* Plays with the same controls as a person. `input` holds those of the frame before. */
void autopilot(game *g, controls *input, float seconds);

static inline float ground_distance(vec3 a, vec3 b)
{
    return hypotf(b.x - a.x, b.z - a.z);
}

static inline vec3 raised(vec3 point, float height)
{
    return (vec3){point.x, point.y + height, point.z};
}

/* Exponential smoothing, which gives the same result at any frame rate. */
static inline float approach(float value, float goal, float rate, float seconds)
{
    return goal + (value - goal) * expf(-rate * seconds);
}

#endif
