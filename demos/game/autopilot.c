/* Plays the game for a recording. It moves the pointer to the nearest enemy and clicks, and it
 * dodges when an enemy in front of it attacks. */
#include "game.h"

static const fighter *nearest_enemy(const game *g)
{
    const fighter *nearest = NULL;
    float least = INFINITY;
    for (const fighter *enemy = g->enemies; enemy < g->enemies + ENEMY_COUNT; enemy++) {
        const float distance = ground_distance(enemy->position, g->hero.position);
        if (enemy->health > 0 && distance < least) {
            nearest = enemy;
            least = distance;
        }
    }
    return nearest;
}

void autopilot(game *g, controls *input, float seconds)
{
    if (!input->has_pointer)
        *input = (controls){.has_pointer = true, .pointer = {0.7f * WIDTH, 0.8f * HEIGHT}};
    input->click = input->dodge = false;
    const fighter *enemy = nearest_enemy(g);
    float goal[3];
    if (!enemy || !view_project(g, raised(enemy->position, 1.2f), goal))
        return;
    /* If the enemy is outside the picture, a click at the edge runs toward her. */
    goal[0] = fminf(fmaxf(goal[0], 8), WIDTH - 8);
    goal[1] = fminf(fmaxf(goal[1], 8), HEIGHT - 8);
    for (size_t i = 0; i < 2; i++)
        input->pointer[i] = approach(input->pointer[i], goal[i], 9, seconds);
    const bool arrived = hypotf(goal[0] - input->pointer[0], goal[1] - input->pointer[1]) < 10;
    input->click = arrived && !g->chased && g->hero.action < ATTACK;
    input->dodge = enemy->action == ATTACK && zoe_player_progress(enemy->player, 0) > 0.2f &&
                   zoe_player_progress(enemy->player, 0) < 0.4f;
}
