/* Sparks, dust and the glow of the lamps. Each is a quad that faces the camera. */
#include "game.h"

#include <string.h>

enum { SIDE = 16 };

/* A linear congruential generator, so that a recording is always the same. */
float random_between(game *g, float low, float high)
{
    g->seed = g->seed * 1664525u + 1013904223u;
    return low + (high - low) * (float)(g->seed >> 8) / (1 << 24);
}

static void add_particles(game *g, particle first, int count, float speed)
{
    for (int i = 0; i < count; i++) {
        particle *p = &g->particles[g->next_particle++ % MAX_PARTICLES];
        *p = first;
        p->velocity.x = random_between(g, -speed, speed);
        p->velocity.y = random_between(g, 0, 1.3f * speed);
        p->velocity.z = random_between(g, -speed, speed);
        p->lifetime *= random_between(g, 0.6f, 1);
    }
}

void effects_add_sparks(game *g, vec3 position)
{
    add_particles(g, (particle){position, .lifetime = 0.55f, .spark = true}, 22, 2.8f);
}

void effects_add_dust(game *g, vec3 position)
{
    add_particles(g, (particle){raised(position, 0.08f), .lifetime = 0.6f}, 3, 0.35f);
}

void effects_update(game *g, float seconds)
{
    for (particle *p = g->particles; p < g->particles + MAX_PARTICLES; p++) {
        if (p->age >= p->lifetime)
            continue;
        p->age += seconds;
        p->velocity.y -= p->spark ? 9.8f * seconds : 0;
        p->position.x += p->velocity.x * seconds;
        p->position.y += p->velocity.y * seconds;
        p->position.z += p->velocity.z * seconds;
    }
}

/* A white disc whose alpha falls to zero at its edge. */
static const uint32_t *soft_disc(void)
{
    static uint32_t texels[SIDE * SIDE];
    if (texels[0])
        return texels;
    for (int row = 0; row < SIDE; row++)
        for (int column = 0; column < SIDE; column++) {
            const float radius =
                hypotf((float)(2 * column + 1) / SIDE - 1, (float)(2 * row + 1) / SIDE - 1);
            const float alpha = fminf(1.5f * fmaxf(1 - radius, 0), 1);
            const uint8_t texel[] = {255, 255, 255, (uint8_t)(255 * alpha)};
            memcpy(&texels[row * SIDE + column], texel, sizeof texel);
        }
    return texels;
}

static zoe_quad disc(vec3 centre, float diameter, uint32_t color, uint32_t surface)
{
    return (zoe_quad){.texels = soft_disc(),
                      .texture_width = SIDE,
                      .texture_height = SIDE,
                      .position = {centre.x, centre.y, centre.z},
                      .width = diameter,
                      .color = color,
                      .surface = surface};
}

uint32_t effects_list(game *g)
{
    uint32_t count = 0;
    for (const zoe_lamp *lamp = g->lamps; lamp < g->lamps + LAMP_COUNT; lamp++) {
        const vec3 centre = {lamp->position[0], lamp->position[1], lamp->position[2]};
        g->quads[count++] = disc(centre, 0.85f + 0.06f * sinf(11 * g->seconds + centre.x),
                                 lamp->color, ZOE_SURFACE_ADDITIVE);
    }
    for (const particle *p = g->particles; p < g->particles + MAX_PARTICLES; p++) {
        if (p->age >= p->lifetime)
            continue;
        const float left = 1 - p->age / p->lifetime;
        g->quads[count++] =
            p->spark ? disc(p->position, 0.05f + 0.16f * left, 0xffd060ff, ZOE_SURFACE_ADDITIVE)
                     : disc(p->position, 0.4f - 0.25f * left, 0xe0d8c800 | (uint32_t)(170 * left),
                            ZOE_SURFACE_BLENDED);
    }
    return count;
}
