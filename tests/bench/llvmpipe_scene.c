#include "tests/bench/llvmpipe_scene.h"

#include "scene/scene.h"
#include "tests/bench/harness.h"
#include "tests/bench/osmesa.h"

enum { MAX_GROUPS = 4, MAX_CORNERS = 1 << 20 };

/* All triangles that have one texture. They take one draw call in each frame. */
typedef struct group {
    const uint8_t *texels;
    GLuint texture;
    bool double_sided;
    gl_buffers buffers[SCENE_FRAMES];
    uint32_t vertex_count, index_count;
    gl_vertex *vertices;
    uint32_t *indices;
} group;

struct llvmpipe_scene {
    OSMesaContext context;
    uint32_t group_count;
    group groups[MAX_GROUPS];
};

static zoe_vec3 vec3_of(const float xyz[3])
{
    return (zoe_vec3){xyz[0], xyz[1], xyz[2]};
}

static group *group_for(llvmpipe_scene *peer, const zoe_mesh_desc *mesh, zoe_arena *arena)
{
    for (uint32_t i = 0; i < peer->group_count; i++)
        if (peer->groups[i].texels == mesh->texels)
            return &peer->groups[i];
    bench_require(peer->group_count < MAX_GROUPS && mesh->texels,
                  &(zoe_error){ZOE_UNSUPPORTED, "a scene needs from one to four textures"});
    group *g = &peer->groups[peer->group_count++];
    *g = (group){.texels = mesh->texels,
                 .double_sided = mesh->double_sided,
                 .vertices = bench_take(arena, MAX_CORNERS, sizeof(gl_vertex)),
                 .indices = bench_take(arena, MAX_CORNERS, sizeof(uint32_t))};
    glGenTextures(1, &g->texture);
    glBindTexture(GL_TEXTURE_2D, g->texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, (GLsizei)mesh->texture_width,
                 (GLsizei)mesh->texture_height, 0, GL_RGBA, GL_UNSIGNED_BYTE, mesh->texels);
    return g;
}

static void add_mesh(group *g, const zoe_mesh_desc *mesh)
{
    bench_require(g->index_count + 3 * mesh->triangle_count <= MAX_CORNERS &&
                      g->vertex_count + mesh->vertex_count <= MAX_CORNERS,
                  NULL);
    for (uint32_t i = 0; i < 3 * mesh->triangle_count; i++)
        g->indices[g->index_count++] = g->vertex_count + mesh->indices[i];
    for (size_t v = 0; v < mesh->vertex_count; v++)
        g->vertices[g->vertex_count++] = (gl_vertex){vec3_of(mesh->positions + 3 * v),
                                                     vec3_of(mesh->normals + 3 * v),
                                                     {mesh->uvs[2 * v], mesh->uvs[2 * v + 1]}};
}

static void upload_frame(llvmpipe_scene *peer, real_scene *s, uint32_t frame, zoe_arena *arena)
{
    scene_seek(s, frame);
    for (uint32_t i = 0; i < peer->group_count; i++)
        peer->groups[i].vertex_count = peer->groups[i].index_count = 0;
    for (uint32_t i = 0; i < s->draw.player_count; i++) {
        const zoe_mesh_desc *const *meshes;
        uint32_t count;
        scene_require(s, zoe_player_fetch(s->players[i], NULL, &meshes, &count));
        for (uint32_t m = 0; m < count; m++)
            add_mesh(group_for(peer, meshes[m], arena), meshes[m]);
    }
    for (group *g = peer->groups; g < peer->groups + peer->group_count; g++)
        g->buffers[frame] = osmesa_upload(g->vertices, g->vertex_count, g->indices,
                                          g->index_count * sizeof *g->indices);
}

llvmpipe_scene *llvmpipe_scene_create(real_scene *s, void *pixels, zoe_arena *arena)
{
    const zoe_draw_desc *d = &s->draw;
    llvmpipe_scene *peer = bench_take(arena, 1, sizeof *peer);
    peer->context = osmesa_start(pixels, (int32_t)d->width, (int32_t)d->height);
    for (uint32_t frame = 0; frame < SCENE_FRAMES; frame++)
        upload_frame(peer, s, frame, arena);
    const zoe_camera camera = zoe_camera_look_at(vec3_of(d->eye), vec3_of(d->target),
                                                 0.5f / tanf(d->field_of_view_radians / 2));
    osmesa_set_camera(&camera, (double)d->width / d->height);
    zoe_light light = zoe_light_default();
    light.direction = zoe_vec3_normalize(vec3_of(d->light));
    osmesa_set_light(&light);
    glClearColor((float)(d->sky_top >> 24) / 255, (float)(d->sky_top >> 16 & 255) / 255,
                 (float)(d->sky_top >> 8 & 255) / 255, 1);
    return peer;
}

void llvmpipe_scene_draw(const llvmpipe_scene *peer, uint32_t frame, bool bilinear)
{
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    for (const group *g = peer->groups; g < peer->groups + peer->group_count; g++) {
        glBindTexture(GL_TEXTURE_2D, g->texture);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, bilinear ? GL_LINEAR : GL_NEAREST);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, bilinear ? GL_LINEAR : GL_NEAREST);
        (g->double_sided ? glDisable : glEnable)(GL_CULL_FACE);
        osmesa_bind(g->buffers[frame]);
        glDrawElements(GL_TRIANGLES, (GLsizei)g->index_count, GL_UNSIGNED_INT, NULL);
    }
    glFinish();
}

void llvmpipe_scene_destroy(llvmpipe_scene *peer)
{
    OSMesaDestroyContext(peer->context);
}
