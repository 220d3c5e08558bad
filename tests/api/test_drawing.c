/* What a whole game needs of zoe_draw(): sorting, lamps, cameras, depths and picking. */
#include "tests/api/game.h"

#define BLUE 0x0000ffffu

static uint32_t channel(const game *g, int x, int y, int which)
{
    return g->pixels[y][x] >> 8 * which & 255;
}

/* The corners run counter-clockwise. */
static zoe_player *add_quad(const game *g, const float corners[12], zoe_mesh_desc mesh,
                            bool scenery)
{
    static const float uvs[] = {0, 1, 1, 1, 1, 0, 0, 0};
    mesh.positions = corners;
    mesh.uvs = uvs;
    zoe_model *model;
    zoe_player *player;
    OK(zoe_model_load_mesh(g->context, &mesh, &model));
    OK(zoe_player_create(g->context, model, &player));
    OK(CONFIGURE(player, .scenery = scenery));
    return player;
}

static zoe_player *add_floor(const game *g, float reach, float y, zoe_mesh_desc mesh)
{
    const float r = reach;
    return add_quad(g, (float[]){-r, y, r, r, y, r, r, y, -r, -r, y, -r}, mesh, true);
}

static zoe_mesh_desc painted(uint32_t color)
{
    zoe_mesh_desc mesh = red_square();
    mesh.color = color;
    return mesh;
}

static zoe_draw_desc view_of(game *g, zoe_player *const *players, uint32_t count)
{
    return *ZOE_DESC(zoe_draw_desc, .pixels = g->pixels, .width = WIDTH, .height = HEIGHT,
                     .players = players, .player_count = count, .eye = {0, 2, 4},
                     .target = {0, 0.6f, 0}, .sky_top = 0x000000ff);
}

static const char *const painters[] = {"ps1", "saturn", "flat"};

TEST(a_wall_hides_an_actor_and_its_shadow_in_painters_order)
{
    game *g = *state;
    const float wall[] = {-9, 0, 2, 9, 0, 0, 9, 4, 0, -9, 4, 2};
    zoe_player *const players[] = {add_floor(g, 20, 0, painted(0x00ff00ff)),
                                   add_quad(g, wall, painted(BLUE), true), g->hero};
    uint32_t alone[HEIGHT][WIDTH];
    for (size_t i = 0; i < ZOE_COUNT(painters); i++) {
        zoe_draw_desc view = view_of(g, players, 2);
        view.look = painters[i];
        view.shadows = true;
        OK(zoe_draw(g->context, &view));
        memcpy(alone, g->pixels, sizeof alone);
        view.player_count = 3;
        OK(zoe_draw(g->context, &view));
        assert_memory_equal(alone, g->pixels, sizeof alone);
    }
}

/* The picture with a depth buffer is the right answer. The floor is the only pure green thing. */
TEST(a_platform_takes_a_shadow_and_never_covers_the_feet)
{
    game *g = *state;
    zoe_player *const players[] = {add_floor(g, 20, -1, painted(0x00ff00ff)),
                                   add_floor(g, 1, 0.2f, painted(0x00ff00ff)), g->hero};
    OK(PLACE(g->hero, .position = {0, 0.2f, 0}));
    OK(zoe_player_set_shadow_height(g->hero, 1.2f));
    zoe_draw_desc view = view_of(g, players, 3);
    view.shadows = true;
    view.floor_y = -1;
    view.field_of_view_radians = 0.5f;
    const char *const styles[][2] = {{"shadow=planar", "shadow=planar,depth=painter"},
                                     {"shadow=blob", "shadow=blob,depth=painter,subdivide"}};
    for (size_t i = 0; i < ZOE_COUNT(styles); i++) {
        uint32_t right[HEIGHT][WIDTH], shaded = 0, wrong = 0;
        view.style = styles[i][0];
        OK(zoe_draw(g->context, &view));
        memcpy(right, g->pixels, sizeof right);
        view.style = styles[i][1];
        OK(zoe_draw(g->context, &view));
        for (int y = 0; y < HEIGHT; y++)
            for (int x = 0; x < WIDTH; x++) {
                const bool floor = !(right[y][x] & 0xff00ff);
                shaded += floor && channel(g, x, y, 1) < 200 && channel(g, x, y, 1) > 100;
                wrong += floor ? right[y][x] != g->pixels[y][x] : !(g->pixels[y][x] & 0xff00ff);
            }
        assert_in_range(shaded, 15, 400);
        assert_in_range(wrong, 0, 2);
    }
}

static uint32_t count_differences(const game *g, uint32_t other[HEIGHT][WIDTH])
{
    uint32_t count = 0;
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            count += other[y][x] != g->pixels[y][x];
    return count;
}

TEST(subdividing_brings_an_affine_floor_near_to_perspective_and_leaves_no_crack)
{
    game *g = *state;
    zoe_mesh_desc mesh = painted(0xffffffff);
    mesh.texels = (const uint8_t[]){255, 0, 0, 255, 0, 255, 0, 255, 0, 255, 0, 255, 255, 0, 0, 255};
    mesh.texture_width = mesh.texture_height = 2;
    zoe_player *floor = add_floor(g, 30, 0, mesh);
    zoe_draw_desc view = view_of(g, &floor, 1);
    view.eye[0] = 1.5f;
    view.target[1] = 0;
    uint32_t right[HEIGHT][WIDTH];
    view.style = "filter=nearest";
    OK(zoe_draw(g->context, &view));
    memcpy(right, g->pixels, sizeof right);
    view.style = "filter=nearest,mapping=affine";
    OK(zoe_draw(g->context, &view));
    assert_true(count_differences(g, right) > WIDTH * HEIGHT / 4);
    view.style = "filter=nearest,mapping=affine,subdivide";
    OK(zoe_draw(g->context, &view));
    assert_true(count_differences(g, right) < WIDTH * HEIGHT / 40);
    for (int y = HEIGHT / 8; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            assert_true(g->pixels[y][x] & 0xffffff);
}

TEST(a_kept_picture_changes_only_under_the_player_in_every_look)
{
    game *g = *state;
    for (uint32_t look = 0; zoe_look_name(look); look++)
        for (uint32_t format = ZOE_FORMAT_RGBA; format <= ZOE_FORMAT_RGB565; format++) {
            uint32_t before[HEIGHT][WIDTH], seed = look + 1;
            for (int i = 0; i < WIDTH * HEIGHT; i++)
                before[i / WIDTH][i % WIDTH] = seed = seed * 1664525 + 1013904223;
            memcpy(g->pixels, before, sizeof before);
            zoe_draw_desc view = view_of(g, &g->hero, 1);
            view.look = zoe_look_name(look);
            view.format = format;
            view.pitch = sizeof before[0];
            view.keep_pixels = true;
            OK(zoe_draw(g->context, &view));
            assert_in_range(count_differences(g, before), 20, 200);
        }
}

TEST(fog_lies_where_the_caller_puts_it)
{
    game *g = *state;
    zoe_player *wall = add_quad(g, red_square().positions, red_square(), false);
    zoe_draw_desc view =
        *ZOE_DESC(zoe_draw_desc, .pixels = g->pixels, .width = WIDTH, .height = HEIGHT,
                  .players = &wall, .player_count = 1, .eye = {0, 0, 4}, .target = {0, 0, 3.9f},
                  .fog_start = 3, .fog_end = 7, .fog_color = BLUE);
    OK(zoe_draw(g->context, &view));
    assert_near(channel(g, 32, 24, 0), 191, 2);
    assert_near(channel(g, 32, 24, 2), 64, 2);
    view.fog_end = 2;
    FAILS(zoe_draw(g->context, &view), ZOE_ERROR_USAGE, "fog_end");
}

TEST(a_fixed_palette_holds_in_every_look_whatever_is_listed)
{
    game *g = *state;
    zoe_player *const players[] = {g->hero, add_floor(g, 1, 50, red_square())};
    uint32_t palette[256], first[HEIGHT][WIDTH];
    zoe_draw_desc view = view_of(g, players, 1);
    OK(zoe_fit_palette(g->context, &view, palette));
    view.palette = palette;
    view.palette_count = 256;
    for (const char *const *look = (const char *[]){"doom", "quake", "clean", NULL}; *look;
         look++) {
        view.look = *look;
        view.player_count = 1;
        OK(zoe_draw(g->context, &view));
        memcpy(first, g->pixels, sizeof first);
        view.player_count = 2;
        OK(zoe_draw(g->context, &view));
        assert_memory_equal(first, g->pixels, sizeof first);
        for (int i = 0; i < WIDTH * HEIGHT; i++) {
            uint32_t entry = 0;
            while (entry < 256 && __builtin_bswap32(palette[entry]) != first[i / WIDTH][i % WIDTH])
                entry++;
            assert_true(entry < 256);
        }
    }
}

TEST(lamps_add_up_by_their_formula)
{
    game *g = *state;
    zoe_mesh_desc mesh = painted(0xffffffff);
    mesh.unlit = false;
    zoe_player *wall = add_quad(g, mesh.positions, mesh, false);
    /* The point lamp is 2 from each corner, at a cosine of 0.707, and gives (1 - 1/4)^2 there. */
    const zoe_lamp lamps[] = {{{0, 0, 1.41421f}, 4, 0xff0000ff},
                              {{0, 3, 4}, 0, 0x00ff00ff, 0.5f},
                              {{3, 0, 4}, 0, BLUE, 0.25f},
                              {{0, 0, -1}, 0, 0xffffffff}};
    zoe_draw_desc view = view_of(g, &wall, 1);
    view.lamps = lamps;
    view.lamp_count = ZOE_COUNT(lamps);
    view.ambient = 0x0a141eff;
    OK(zoe_draw(g->context, &view));
    assert_near(channel(g, 32, 28, 0), 10 + 255 * 0.5625 * 0.7071, 2);
    assert_near(channel(g, 32, 28, 1), 20 + 255 * 0.5 * 0.8, 2);
    assert_near(channel(g, 32, 28, 2), 30 + 255 * 0.25 * 0.8, 2);
    view.lamps = (zoe_lamp[]){{{0, 1, 0}}, {{0, 1, 0}, NAN}};
    view.lamp_count = 2;
    FAILS(zoe_draw(g->context, &view), ZOE_ERROR_USAGE, "lamps[1]: range");
}

TEST(quads_face_the_camera_add_light_and_hide_behind_walls)
{
    game *g = *state;
    zoe_player *wall = add_quad(g, red_square().positions, painted(0x400000ff), false);
    const zoe_quad quads[] = {
        {.position = {0, 0, 1}, .width = 1, .color = 0x20ff0080, .surface = ZOE_SURFACE_ADDITIVE},
        {.position = {0, 0, -1}, .width = 1, .color = BLUE}};
    zoe_draw_desc view = *ZOE_DESC(
        zoe_draw_desc, .pixels = g->pixels, .width = WIDTH, .height = HEIGHT, .players = &wall,
        .player_count = 1, .eye = {0, 0, 5}, .view_height = 4.8f, .quads = quads, .quad_count = 2);
    OK(zoe_draw(g->context, &view));
    for (int x = 22; x < 42; x++) {
        const bool lit = x >= 27 && x < 37;
        assert_near(channel(g, x, 24, 0), lit ? 0x50 : 0x40, 1);
        assert_near(channel(g, x, 24, 1), lit ? 0x80 : 0, 1);
        assert_int_equal(channel(g, x, 24, 2), 0);
    }
}

TEST(cameras_project_by_their_formulas)
{
    game *g = *state;
    /* At (5, 0, 0), looking down -X, with a scale that must be ignored. */
    const float matrix[16] = {0, 0, -2, 0, 0, 2, 0, 0, 2, 0, 0, 0, 5, 0, 0, 1};
    zoe_draw_desc view = *ZOE_DESC(zoe_draw_desc, .width = 200, .height = 100, .camera = matrix,
                                   .field_of_view_radians = ZOE_PI / 2);
    const struct {
        float roll, view_height, x, y;
    } cases[] = {{0, 0, 125, 37.5f}, {ZOE_PI / 2, 0, 112.5f, 75}, {0, 10, 120, 40}};
    for (size_t i = 0; i < ZOE_COUNT(cases); i++) {
        float pixel[3];
        view.roll_radians = cases[i].roll;
        view.view_height = cases[i].view_height;
        OK(zoe_project(g->context, &view, (float[]){1, 1, -2}, pixel));
        assert_near(pixel[0], cases[i].x, 1e-3);
        assert_near(pixel[1], cases[i].y, 1e-3);
        assert_near(pixel[2], 4, 1e-5);
    }
    view.camera = (float[16]){0};
    FAILS(zoe_project(g->context, &view, matrix, (float[3]){0}), ZOE_ERROR_USAGE, "camera");
}

/* Rays and the rasterizer share no code, so each checks the other. */
TEST(picking_agrees_with_the_drawn_depths_for_every_camera)
{
    game *g = *state;
    zoe_model *sheet;
    zoe_player *players[] = {add_floor(g, 6, 0, red_square()), g->hero, NULL};
    OK(bake_walk(g, ZOE_TECHNIQUE_SPRITE, &sheet));
    OK(zoe_player_create(g->context, sheet, &players[2]));
    OK(PLACE(players[2], .position = {1.2f, 0, 0.5f}));
    for (int camera = 0; camera < 3; camera++) {
        float depths[HEIGHT][WIDTH];
        zoe_draw_desc view = view_of(g, players, 3);
        view.depths = depths[0];
        view.roll_radians = camera == 1 ? 0.4f : 0;
        view.view_height = camera == 2 ? 3 : 0;
        OK(zoe_draw(g->context, &view));
        uint32_t wrong = 0, hits[3] = {0};
        for (int y = 0; y < HEIGHT; y += 2)
            for (int x = 0; x < WIDTH; x += 2) {
                zoe_hit hit = {sizeof hit};
                OK(zoe_pick(g->context, &view, (float)x + 0.5f, (float)y + 0.5f, &hit));
                wrong += hit.player ? fabsf(hit.depth - depths[y][x]) > 0.02f
                                    : isfinite(depths[y][x]) != 0;
                for (int i = 0; i < 3; i++)
                    hits[i] += hit.player == players[i];
            }
        assert_in_range(wrong, 0, 2);
        assert_true(hits[0] > 200 && hits[1] > 10 && hits[2] > 10);
    }
}

TEST(a_hit_names_the_triangle_that_fetch_gives)
{
    game *g = *state;
    zoe_draw_desc view = view_of(g, &g->hero, 1);
    zoe_hit hit = {sizeof hit};
    OK(zoe_pick(g->context, &view, 32.2f, 18.3f, &hit));
    assert_ptr_equal(hit.player, g->hero);
    const zoe_mesh_desc *const *meshes;
    uint32_t count;
    OK(zoe_player_fetch(g->hero, NULL, &meshes, &count));
    const zoe_mesh_desc *mesh = meshes[hit.mesh];
    zoe_box box = ZOE_BOX_EMPTY;
    for (uint32_t c = 0; c < 3; c++) {
        const float *p = mesh->positions + 3 * mesh->indices[3 * hit.triangle + c];
        box = zoe_box_include(box, (zoe_vec3){p[0], p[1], p[2]});
    }
    const zoe_vec3 point = {hit.position[0], hit.position[1], hit.position[2]};
    assert_near(zoe_box_diagonal(zoe_box_include(box, point)), zoe_box_diagonal(box), 1e-5);
}

TEST(the_callers_depths_hide_and_receive_in_every_look)
{
    game *g = *state;
    zoe_player *wall = add_quad(g, red_square().positions, red_square(), false);
    for (uint32_t look = 0; zoe_look_name(look); look++) {
        float depths[HEIGHT][WIDTH];
        for (int i = 0; i < WIDTH * HEIGHT; i++)
            depths[i / WIDTH][i % WIDTH] = i % WIDTH < WIDTH / 2 ? 3.3f : 7.7f;
        memset(g->pixels, 0, sizeof g->pixels);
        OK(zoe_draw(g->context, ZOE_DESC(zoe_draw_desc, .pixels = g->pixels, .width = WIDTH,
                                         .height = HEIGHT, .players = &wall, .player_count = 1,
                                         .eye = {0, 0, 4}, .look = zoe_look_name(look),
                                         .depths = depths[0], .keep_pixels = true)));
        assert_true(g->pixels[24][25] == 0 && depths[24][25] == 3.3f && depths[1][62] == 7.7f);
        assert_true(g->pixels[24][40] != 0);
        assert_near(depths[24][40], 4, 1e-3);
    }
}

TEST(a_wrong_switch_is_named_as_a_field)
{
    game *g = *state;
    zoe_draw_desc view = plain_view(g);
    view.style = "filter=blurry";
    FAILS(zoe_draw(g->context, &view), ZOE_ERROR_USAGE, "style: filter");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE(a_wall_hides_an_actor_and_its_shadow_in_painters_order),
        FIXTURE(a_platform_takes_a_shadow_and_never_covers_the_feet),
        FIXTURE(subdividing_brings_an_affine_floor_near_to_perspective_and_leaves_no_crack),
        FIXTURE(a_kept_picture_changes_only_under_the_player_in_every_look),
        FIXTURE(fog_lies_where_the_caller_puts_it),
        FIXTURE(a_fixed_palette_holds_in_every_look_whatever_is_listed),
        FIXTURE(lamps_add_up_by_their_formula),
        FIXTURE(quads_face_the_camera_add_light_and_hide_behind_walls),
        FIXTURE(cameras_project_by_their_formulas),
        FIXTURE(picking_agrees_with_the_drawn_depths_for_every_camera),
        FIXTURE(a_hit_names_the_triangle_that_fetch_gives),
        FIXTURE(the_callers_depths_hide_and_receive_in_every_look),
        FIXTURE(a_wrong_switch_is_named_as_a_field),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
