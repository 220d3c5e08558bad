/* The rules. The game only chooses clips and headings. Root motion moves the fighters, and events
 * in the clips time their footsteps and blows, in the same way for every technique. */
#include "game.h"

#define REACH 1.25f
#define BLOW_SECONDS 0.27f /* into the attack */
#define RETURN_SECONDS 6.0f
#define BODY_WIDTH 0.8f

enum { ENEMY_HEALTH = 2 };

static const char *const clips[] = {[IDLE] = "idle",     [WALK] = "walk",   [RUN] = "run",
                                    [ATTACK] = "attack", [DODGE] = "dodge", [HIT] = "hit"};

static const struct {
    const char *name;
    uint32_t technique;
    vec3 home;
} enemies[ENEMY_COUNT] = {
    {"SPRITE", ZOE_TECHNIQUE_SPRITE, {4.2f, 0, 5.5f}},
    {"RIGID", ZOE_TECHNIQUE_RIGID, {10.2f, 0, 5.2f}},
    {"VERTEX", ZOE_TECHNIQUE_VERTEX, {5.7f, 0, 2}},
    {"MORPH", ZOE_TECHNIQUE_MORPH, {2.2f, 0, 8.5f}},
    {"SKINNED", ZOE_TECHNIQUE_SKINNED, {11.8f, 0, 8.5f}},
    {"CUSTOM", ZOE_TECHNIQUE_CUSTOM, {8.2f, 0, 2.8f}},
};

/* ---- What every fighter does ---- */

static bool is_busy(const fighter *f)
{
    return f->action >= ATTACK;
}

static void play(const game *g, fighter *f, action next)
{
    f->action = next;
    check(g, zoe_player_play(f->player,
                             ZOE_DESC(zoe_play_desc, .clip = clips[next],
                                      .repeat = is_busy(f) ? ZOE_REPEAT_ONCE : ZOE_REPEAT_LOOP,
                                      .speed = next == RUN ? 1.3f : 1,
                                      .fade_seconds = is_busy(f) ? 0.06f : 0.15f)));
}

static void keep_playing(const game *g, fighter *f, action next)
{
    if (f->action != next)
        play(g, f, next);
}

static float heading_to(const fighter *f, vec3 point)
{
    return atan2f(point.x - f->position.x, point.z - f->position.z);
}

static void turn_toward(fighter *f, float heading, float seconds)
{
    const float remaining = remainderf(heading - f->yaw, 2 * PI);
    f->yaw = remainderf(f->yaw + approach(0, remaining, 14, seconds), 2 * PI);
}

static void place(const game *g, const fighter *f)
{
    const vec3 p = f->position;
    check(g, zoe_player_place(f->player, ZOE_DESC(zoe_place_desc, .position = {p.x, p.y, p.z},
                                                  .yaw_radians = f->yaw)));
    check(g, zoe_player_set_shadow_height(f->player, level_height_at(p)));
}

static void move(const game *g, fighter *f, float seconds)
{
    float moved[3], turned;
    place(g, f); /* the travel is given for the heading that the player is placed with */
    check(g, zoe_player_advance(f->player, seconds));
    check(g, zoe_player_travel(f->player, moved, &turned));
    f->position = level_move(f->position, moved[0], moved[2]);
    f->position.y = approach(f->position.y, level_height_at(f->position), 25, seconds);
    f->yaw += turned;
    f->wait_seconds -= seconds;
    place(g, f);
    if (is_busy(f) && zoe_player_ended(f->player, 0))
        play(g, f, IDLE);
}

static bool passed(const game *g, const fighter *f, action clip, float seconds)
{
    uint32_t count;
    check(g, zoe_player_passed(f->player, clips[clip], seconds, &count));
    return count > 0;
}

static void push_apart(fighter *a, fighter *b)
{
    const float overlap = BODY_WIDTH - ground_distance(a->position, b->position);
    if (overlap <= 0 || a->health == 0 || b->health == 0)
        return;
    const float heading = heading_to(a, b->position);
    const float x = sinf(heading) * overlap / 2, z = cosf(heading) * overlap / 2;
    a->position = level_move(a->position, -x, -z);
    b->position = level_move(b->position, x, z);
}

static void strike(game *g, const fighter *attacker, fighter *victim)
{
    const vec3 a = attacker->position, v = victim->position;
    if (victim->health == 0 || victim->action == DODGE || ground_distance(a, v) > REACH ||
        cosf(heading_to(attacker, v) - attacker->yaw) < 0.3f)
        return;
    effects_add_sparks(g, (vec3){(a.x + 2 * v.x) / 3, v.y + 0.85f, (a.z + 2 * v.z) / 3});
    victim->yaw = heading_to(victim, a);
    play(g, victim, HIT);
    victim->health--;
    victim->wait_seconds = victim->health ? 1 : RETURN_SECONDS;
    if (victim == &g->hero)
        g->shake = 1;
    else if (victim->health == 0)
        g->defeated++;
}

static void revive(game *g, fighter *f)
{
    f->position = f->home;
    f->position.y = level_height_at(f->home);
    f->health = f == &g->hero ? FULL_HEALTH : ENEMY_HEALTH;
    f->wait_seconds = random_between(g, 0.5f, 2);
    f->action = IDLE;
    check(g, zoe_player_play(f->player, ZOE_DESC(zoe_play_desc, .clip = clips[IDLE])));
    check(g, zoe_player_seek(f->player, 0, random_between(g, 0, 1)));
    place(g, f);
}

/* ---- The hero ---- */

static void point(game *g, const controls *input)
{
    const zoe_hit hit = input->has_pointer ? view_pick(g, input->pointer) : (zoe_hit){0};
    g->pointed_at = NULL;
    for (fighter *enemy = g->enemies; enemy < g->enemies + ENEMY_COUNT; enemy++)
        if (hit.player == enemy->player)
            g->pointed_at = enemy;
    if (input->click) {
        g->chased = g->pointed_at;
        g->has_destination = hit.player == g->level;
        g->destination = (vec3){hit.position[0], hit.position[1], hit.position[2]};
    }
}

static void steer_by_keys(game *g, const controls *input, float seconds)
{
    fighter *hero = &g->hero;
    if (g->camera == FIRST_PERSON) {
        hero->yaw -= 2.5f * input->right * seconds;
        keep_playing(g, hero, input->forward > 0 ? RUN : IDLE);
        return;
    }
    const float camera_yaw = g->camera == ISOMETRIC ? PI / 4 : 0;
    turn_toward(hero, camera_yaw + atan2f(input->right, -input->forward), seconds);
    keep_playing(g, hero, RUN);
}

static void steer_by_pointer(game *g, float seconds)
{
    fighter *hero = &g->hero;
    const vec3 goal = g->chased ? g->chased->position : g->destination;
    if (ground_distance(hero->position, goal) > (g->chased ? REACH + 0.2f : 0.4f)) {
        turn_toward(hero, heading_to(hero, goal), seconds);
        keep_playing(g, hero, RUN);
        return;
    }
    if (g->chased)
        hero->yaw = heading_to(hero, goal);
    play(g, hero, g->chased ? ATTACK : IDLE);
    g->chased = NULL;
    g->has_destination = false;
}

static void control_hero(game *g, const controls *input, float seconds)
{
    fighter *hero = &g->hero;
    const bool steering = input->right != 0 || input->forward != 0;
    if (steering || input->attack || input->dodge || (g->chased && g->chased->health == 0)) {
        g->chased = NULL;
        g->has_destination = false;
    }
    if (input->dodge && hero->action < DODGE)
        play(g, hero, DODGE);
    if (is_busy(hero))
        return;
    if (hero->health == 0)
        revive(g, hero);
    else if (input->attack)
        play(g, hero, ATTACK);
    else if (steering)
        steer_by_keys(g, input, seconds);
    else if (g->chased || g->has_destination)
        steer_by_pointer(g, seconds);
    else
        keep_playing(g, hero, IDLE);
}

static void add_footsteps(game *g)
{
    static const struct {
        action clip;
        float seconds;
        const char *foot;
    } steps[] = {
        {RUN, 0, "toe.L"}, {RUN, 0.3f, "toe.R"}, {ATTACK, 0.28f, "toe.R"}, {DODGE, 0.44f, "toe.L"}};
    for (size_t i = 0; i < COUNT(steps); i++) {
        if (!passed(g, &g->hero, steps[i].clip, steps[i].seconds))
            continue;
        float foot[16];
        check(g, zoe_player_locate(g->hero.player, steps[i].foot, foot));
        effects_add_dust(g, (vec3){foot[12], foot[13], foot[14]});
        g->steps++;
    }
}

/* ---- The enemies ---- */

static void control_enemy(game *g, fighter *enemy, float seconds)
{
    if (enemy->health == 0 && enemy->wait_seconds <= 0)
        revive(g, enemy);
    if (enemy->health == 0 || is_busy(enemy))
        return;
    const float distance = ground_distance(enemy->position, g->hero.position);
    turn_toward(enemy, heading_to(enemy, g->hero.position), seconds / 3);
    if (distance < REACH + 0.3f && enemy->wait_seconds <= 0) {
        play(g, enemy, ATTACK);
        check(g, zoe_player_set_speed(enemy->player, 0, 0.6f));
        enemy->wait_seconds = random_between(g, 2, 3.5f);
        return;
    }
    /* She stops nearer than she starts, so that she does not flicker between the two clips. */
    const float near = REACH + (enemy->action == WALK ? 0.1f : 0.3f);
    keep_playing(g, enemy, distance > near && distance < 3.8f ? WALK : IDLE);
}

/* A defeated enemy fades out, and the one under the pointer is brighter. */
static void tint_enemy(const game *g, const fighter *enemy)
{
    const float gone = enemy->health ? 0 : fminf(2 * (RETURN_SECONDS - enemy->wait_seconds), 1);
    uint32_t color = enemy == g->pointed_at ? 0xffffff00 : 0xc8c0f000;
    if (enemy->action == HIT)
        color = 0xff808000;
    check(g, zoe_player_configure(
                 enemy->player,
                 ZOE_DESC(zoe_player_desc, .tint = color | (uint32_t)(255 * (1 - gone)))));
}

static zoe_model *load(const game *g, const char *name)
{
    zoe_model *model;
    check(g, zoe_model_load_builtin(g->context, name, &model));
    return model;
}

static zoe_model *bake_enemy(const game *g, const zoe_model *source, uint32_t technique)
{
    const char *const needed[] = {clips[IDLE], clips[WALK], clips[ATTACK], clips[HIT]};
    zoe_model *model;
    check(g, zoe_model_bake(g->context, source,
                            ZOE_DESC(zoe_bake_desc, .technique = technique, .clips = needed,
                                     .clip_count = COUNT(needed), .frames_per_second = 12,
                                     .pitch_degrees = 25),
                            &model));
    return model;
}

static void create_enemies(game *g, const zoe_model *body, const zoe_model *sword)
{
    /* The props become part of the model, so that they are in the sprites too. */
    zoe_model *hat = load(g, "hat"), *armed;
    const zoe_option props[] = {{"attach", "head.top", hat}, {"attach", "hand.R.grip", sword}};
    check(g, zoe_model_prepare(g->context, body, props, COUNT(props), &armed));
    for (size_t i = 0; i < ENEMY_COUNT; i++) {
        const uint32_t technique = enemies[i].technique;
        const zoe_model *model = technique == ZOE_TECHNIQUE_CUSTOM
                                     ? balls_create(g, body)
                                     : bake_enemy(g, armed, technique);
        fighter *enemy = &g->enemies[i];
        *enemy = (fighter){.name = enemies[i].name, .home = enemies[i].home};
        check(g, zoe_player_create(g->context, model, &enemy->player));
        revive(g, enemy);
    }
    check(g, zoe_model_release(g->context, armed));
    check(g, zoe_model_release(g->context, hat));
}

/* ---- The whole fight ---- */

void fight_start(game *g)
{
    const zoe_model *body = load(g, "fighter"), *sword = load(g, "sword");
    check(g, zoe_player_create(g->context, level_create(g), &g->level));
    check(g, zoe_player_configure(g->level, ZOE_DESC(zoe_player_desc, .scenery = true)));
    g->hero = (fighter){.home = {7, 0, 8}};
    check(g, zoe_player_create(g->context, body, &g->hero.player));
    check(g, zoe_player_create(g->context, sword, &g->sword));
    check(g, zoe_player_attach(g->sword, g->hero.player, "hand.R.grip"));
    revive(g, &g->hero);
    create_enemies(g, body, sword);
}

void fight_update(game *g, const controls *input, float seconds)
{
    point(g, input);
    control_hero(g, input, seconds);
    move(g, &g->hero, seconds);
    add_footsteps(g);
    const bool hero_strikes = passed(g, &g->hero, ATTACK, BLOW_SECONDS);
    for (fighter *enemy = g->enemies; enemy < g->enemies + ENEMY_COUNT; enemy++) {
        control_enemy(g, enemy, seconds);
        push_apart(enemy, &g->hero);
        for (fighter *other = g->enemies; other < enemy; other++)
            push_apart(enemy, other);
        move(g, enemy, seconds);
        if (hero_strikes)
            strike(g, &g->hero, enemy);
        if (passed(g, enemy, ATTACK, BLOW_SECONDS))
            strike(g, enemy, &g->hero);
        tint_enemy(g, enemy);
    }
}
