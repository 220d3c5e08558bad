/* The cameras and the lights. One descriptor serves for drawing, projecting and picking. */
#include "game.h"

#include <string.h>

static void set_point(float to[3], vec3 point, float x, float y, float z)
{
    to[0] = point.x + x;
    to[1] = point.y + y;
    to[2] = point.z + z;
}

/* The camera is at the hero's head, and looks a little down. */
static void set_first_person_camera(game *g)
{
    float head[16];
    check(g, zoe_player_locate(g->hero.player, "head", head));
    const float sine = sinf(g->hero.yaw), cosine = cosf(g->hero.yaw), down = 0.15f;
    const float columns[4][4] = {{-cosine, 0, sine, 0},
                                 {down * sine, 1, down * cosine, 0},
                                 {-sine, down, -cosine, 0},
                                 {g->hero.position.x, head[13] + 0.2f, g->hero.position.z, 1}};
    memcpy(g->world_from_camera, columns, sizeof columns);
    g->view.camera = g->world_from_camera;
    g->view.field_of_view_radians = 1.1f;
    g->view.near_depth = 0.1f;
    g->view.fog_start = 4;
    g->view.fog_end = 16;
}

static void set_camera(game *g)
{
    zoe_draw_desc *view = &g->view;
    view->roll_radians = 0.04f * g->shake * sinf(50 * g->seconds);
    set_point(view->target, g->focus, 0, 0.75f, -0.3f);
    if (g->camera == FOLLOWING) {
        set_point(view->eye, g->focus, 0, 3.4f, 4.6f);
        view->field_of_view_radians = 0.8f;
        view->fog_start = 8;
        view->fog_end = 18;
    } else if (g->camera == ISOMETRIC) {
        set_point(view->eye, g->focus, 10, 12.3f, 9.7f);
        view->view_height = 7;
        view->fog_start = 20;
        view->fog_end = 34;
    } else {
        set_first_person_camera(g);
    }
}

static void list_players(game *g)
{
    uint32_t count = 0;
    g->players[count++] = g->level;
    g->players[count++] = g->hero.player;
    g->players[count++] = g->sword;
    for (const fighter *enemy = g->enemies; enemy < g->enemies + ENEMY_COUNT; enemy++)
        if (enemy->health > 0 || enemy->action == HIT)
            g->players[count++] = enemy->player;
    g->view.player_count = count;
    /* Her own mesh would fill a first-person view. The sword is another player, so it stays. */
    check(g, zoe_player_show(g->hero.player, NULL, g->camera != FIRST_PERSON));
}

static void set_lamps(game *g)
{
    for (size_t i = 0; i < LAMP_COUNT; i++) {
        g->lamps[i] = level_lamps[i];
    }
    g->lamps[LAMP_COUNT] = (zoe_lamp){{-0.4f, 1, 0.7f}, .color = 0xfff4e0ff, .strength = 0.42f};
}

void view_update(game *g, float seconds)
{
    g->shake = approach(g->shake, 0, 8, seconds);
    g->focus.x = approach(g->focus.x, g->hero.position.x, 5, seconds);
    g->focus.y = approach(g->focus.y, g->hero.position.y, 5, seconds);
    g->focus.z = approach(g->focus.z, g->hero.position.z, 5, seconds);
    set_lamps(g);
    g->view = *ZOE_DESC(zoe_draw_desc, .pixels = g->pixels, .width = WIDTH, .height = HEIGHT,
                        .look = g->look, .style = g->subdivided ? NULL : "subdivide=off",
                        .players = g->players, .sky_top = 0x141028ff, .shadows = true,
                        .lamps = g->lamps, .lamp_count = COUNT(g->lamps), .ambient = 0x484864ff,
                        .quads = g->quads, .quad_count = effects_list(g), .palette = g->palette,
                        .palette_count = g->fixed_palette ? COUNT(g->palette) : 0);
    list_players(g);
    set_camera(g);
}

void view_start(game *g)
{
    g->look = "ps1";
    g->subdivided = true;
    g->focus = g->hero.position;
    view_update(g, 0);
    check(g, zoe_fit_palette(g->context, &g->view, g->palette));
}

void view_draw(game *g)
{
    check(g, zoe_draw(g->context, &g->view));
}

bool view_project(const game *g, vec3 point, float pixel[3])
{
    check(g, zoe_project(g->context, &g->view, (const float[]){point.x, point.y, point.z}, pixel));
    return pixel[2] > 0;
}

zoe_hit view_pick(const game *g, const float pixel[2])
{
    zoe_hit hit = {.size = sizeof hit};
    check(g, zoe_pick(g->context, &g->view, pixel[0], pixel[1], &hit));
    return hit;
}
