/* The HUD is painted straight into the pixels, after the library has drawn the scene. */
#include "game.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#define WHITE 0xffffffu
#define YELLOW 0xffe060u
#define BLACK 0x100c18u

enum { GLYPH_WIDTH = 4 };

/* A glyph is 3 by 5 pixels. Each octal digit is one row. */
static const uint16_t letters[] = {025755, 065656, 034443, 065556, 074647, 074644, 034553,
                                   055755, 072227, 011152, 055655, 044447, 057755, 065555,
                                   025552, 065644, 025563, 065655, 034216, 072222, 055557,
                                   055552, 055775, 055255, 055222, 071247};
static const uint16_t digits[] = {075557, 026227, 061247, 061216, 055711,
                                  074616, 034757, 071222, 075757, 075716};

static void fill(game *g, int left, int top, int width, int height, uint32_t rgb)
{
    const uint8_t pixel[] = {(uint8_t)(rgb >> 16), (uint8_t)(rgb >> 8), (uint8_t)rgb, 255};
    for (int y = top; y < top + height; y++)
        for (int x = left; x < left + width; x++)
            if (x >= 0 && x < WIDTH && y >= 0 && y < HEIGHT)
                memcpy(g->pixels[y][x], pixel, sizeof pixel);
}

static unsigned glyph_of(unsigned char c)
{
    if (isdigit(c))
        return digits[c - '0'];
    return isalpha(c) ? letters[toupper(c) - 'A'] : 0;
}

static int text_width(const char *text, int scale)
{
    return (int)strlen(text) * GLYPH_WIDTH * scale;
}

/* The first pass draws a dark outline. */
static void print(game *g, int left, int top, int scale, uint32_t rgb, const char *text)
{
    for (int border = 1; border >= 0; border--)
        for (int i = 0; text[i]; i++)
            for (int bit = 0; bit < 15; bit++)
                if (glyph_of((unsigned char)text[i]) >> (14 - bit) & 1)
                    fill(g, left + (i * GLYPH_WIDTH + bit % 3) * scale - border,
                         top + bit / 3 * scale - border, scale + 2 * border, scale + 2 * border,
                         border ? BLACK : rgb);
}

static void draw_health(game *g, int left, int top, int size, int health)
{
    for (int i = 0; i < health; i++) {
        fill(g, left + i * (size + 1) - 1, top - 1, size + 2, size + 2, BLACK);
        fill(g, left + i * (size + 1), top, size, size, 0xf03848);
    }
}

/* A label is hidden if a wall is in front of its enemy. */
static void draw_label(game *g, const fighter *enemy)
{
    float head[3], label[3];
    if (enemy->health == 0 || !view_project(g, raised(enemy->position, 1.2f), head) ||
        !view_project(g, raised(enemy->position, 1.85f), label) || fabsf(label[0]) > 2 * WIDTH ||
        fabsf(label[1]) > 2 * HEIGHT)
        return;
    const zoe_hit hit = view_pick(g, head);
    if (hit.player == g->level && hit.depth < head[2])
        return;
    const int x = (int)label[0], y = (int)label[1];
    print(g, x - text_width(enemy->name, 1) / 2, y - 9, 1, enemy == g->pointed_at ? YELLOW : WHITE,
          enemy->name);
    draw_health(g, x - 2 * enemy->health, y - 2, 3, enemy->health);
}

static void draw_pointer(game *g, int x, int y)
{
    for (int row = 0; row < 7; row++)
        fill(g, x - 1, y + row - 1, row + 2, 2, BLACK);
    for (int row = 0; row < 6; row++)
        fill(g, x, y + row, row + 1, 1, g->pointed_at ? YELLOW : WHITE);
}

void hud_draw(game *g, const controls *input)
{
    for (size_t i = 0; i < ENEMY_COUNT; i++)
        draw_label(g, &g->enemies[i]);
    char text[48];
    draw_health(g, 8, 8, 7, g->hero.health);
    snprintf(text, sizeof text, "DEFEATED %u  STEPS %u", g->defeated, g->steps);
    print(g, 8, 20, 1, WHITE, text);
    print(g, WIDTH - 6 - text_width(g->look, 2), 7, 2, YELLOW, g->look);
    const char *keys =
        "ARROWS RUN  SPACE ATTACK  SHIFT DODGE  L LOOK  C CAMERA  P PALETTE  S SPLIT";
    print(g, (WIDTH - text_width(keys, 1)) / 2, HEIGHT - 9, 1, WHITE, keys);
    if (input->has_pointer)
        draw_pointer(g, (int)input->pointer[0], (int)input->pointer[1]);
}
