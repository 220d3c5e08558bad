/* A sixth technique, from outside the library: a body of shaded balls, as in Ballz (1994). Each
 * ball is a sprite at a joint. A ball looks the same from every side, so one picture is enough. */
#include "game.h"

#include <string.h>

enum { SIDE = 24, MAX_BALLS = 32 };

typedef struct ball {
    const char *node; /* the start of a name, so "shin" is both shins */
    float offset[3];  /* in the joint's space, where Y runs along the bone */
    float diameter;
    uint32_t color;
} ball;

static const ball body[] = {
    {"hips", {0, 0, 0}, 0.3f, 0x40c050ff},
    {"chest", {0, 0.04f, 0}, 0.36f, 0x70f070ff},
    {"neck", {0, 0.26f, 0}, 0.44f, 0xfff060ff},
    {"neck", {0.09f, 0.3f, 0.2f}, 0.1f, 0x303050ff},
    {"neck", {-0.09f, 0.3f, 0.2f}, 0.1f, 0x303050ff},
    {"upper_arm", {0, 0.05f, 0}, 0.17f, 0x70f070ff},
    {"forearm", {0, 0.03f, 0}, 0.14f, 0x40c050ff},
    {"fingers", {0, -0.02f, 0}, 0.23f, 0xff5040ff},
    {"thigh", {0, 0.11f, 0}, 0.19f, 0x40c050ff},
    {"shin", {0, 0.06f, 0}, 0.16f, 0x70f070ff},
    {"foot", {0, 0.02f, 0}, 0.2f, 0xff5040ff},
};

typedef struct figure {
    uint8_t texels[SIDE][SIDE][4];
    size_t count;
    const ball *balls[MAX_BALLS];
    size_t nodes[MAX_BALLS];
} figure;

/* The library calls this whenever it needs a player's geometry. */
static void build(void *user, zoe_context *context, const zoe_pose_info *pose)
{
    const figure *f = user;
    for (size_t i = 0; i < f->count; i++) {
        const ball *b = f->balls[i];
        const float *joint = pose->model_from_node + 16 * f->nodes[i];
        float matrix[16];
        memcpy(matrix, joint, sizeof matrix);
        for (size_t axis = 0; axis < 3; axis++)
            for (size_t k = 0; k < 3; k++)
                matrix[12 + k] += joint[4 * axis + k] * b->offset[axis];
        const zoe_sprite_desc *sprite =
            ZOE_DESC(zoe_sprite_desc, .texels = (const uint8_t *)f->texels, .texture_width = SIDE,
                     .texture_height = SIDE, .pivot = {SIDE / 2, SIDE / 2},
                     .texel_size = b->diameter / SIDE);
        zoe_emit(context,
                 ZOE_DESC(zoe_piece_desc, .sprite = sprite, .matrix = matrix, .tint = b->color));
    }
}

/* A white sphere that is lit from the top left. */
static void paint(figure *f)
{
    for (int row = 0; row < SIDE; row++)
        for (int column = 0; column < SIDE; column++) {
            const float x = (float)(2 * column + 1) / SIDE - 1, y = (float)(2 * row + 1) / SIDE - 1;
            const float z_squared = 1 - x * x - y * y;
            const float light = 0.7f * sqrtf(fmaxf(z_squared, 0)) - 0.5f * (x + y);
            uint8_t *texel = f->texels[row][column];
            memset(texel, (int)(90 + 164 * fmaxf(light, 0)), 3);
            texel[3] = z_squared > 0 ? 255 : 0;
        }
}

zoe_model *balls_create(const game *g, const zoe_model *rig)
{
    static figure f;
    f.count = 0;
    paint(&f);
    for (uint32_t node = 0; zoe_model_node_name(rig, node); node++)
        for (const ball *b = body; b < body + COUNT(body) && f.count < MAX_BALLS; b++)
            if (strncmp(zoe_model_node_name(rig, node), b->node, strlen(b->node)) == 0) {
                f.balls[f.count] = b;
                f.nodes[f.count++] = node;
            }
    zoe_model *model;
    check(g, zoe_model_load_custom(g->context,
                                   ZOE_DESC(zoe_custom_desc, .build = build, .user = &f, .rig = rig,
                                            .bytes = sizeof f),
                                   &model));
    return model;
}
