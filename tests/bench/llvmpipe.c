#include "tests/bench/llvmpipe.h"

#include "tests/bench/harness.h"
#include "tests/bench/osmesa.h"

struct llvmpipe {
    OSMesaContext context;
    GLsizei index_count;
};

enum { MAX_VERTICES = 20000, MAX_INDICES = 30000 };

typedef struct gl_mesh {
    uint32_t vertex_count, index_count;
    gl_vertex vertices[MAX_VERTICES];
    uint16_t indices[MAX_INDICES];
} gl_mesh;

static void add_triangles(gl_mesh *mesh, const zoe_triangles *in)
{
    for (uint32_t i = 0; i < 3 * in->triangle_count; i++)
        mesh->indices[mesh->index_count++] =
            (uint16_t)(mesh->vertex_count + zoe_index_at(in->indices, i));
    for (uint32_t v = 0; v < in->vertex_count; v++)
        mesh->vertices[mesh->vertex_count++] = (gl_vertex){
            zoe_planes_at(in->positions, in->vertex_count, v),
            in->normals ? zoe_planes_at(in->normals, in->vertex_count, v) : (zoe_vec3){0},
            {in->uvs[v], in->uvs[zoe_padded(in->vertex_count) + v]},
            in->colors ? in->colors[v] : ZOE_WHITE};
}

static void add_sprite(gl_mesh *mesh, const zoe_sprite *sprite)
{
    static const uint32_t quad[6] = {0, 2, 1, 1, 2, 3};
    const zoe_cell *cell = &sprite->cell;
    for (int i = 0; i < 6; i++)
        mesh->indices[mesh->index_count++] = (uint16_t)(mesh->vertex_count + quad[i]);
    for (int i = 0; i < 4; i++) {
        const int x = i % 2 * cell->width, y = i / 2 * cell->height;
        const zoe_vec3 offset = {(float)(cell->left + x), -(float)(cell->top + y), 0};
        mesh->vertices[mesh->vertex_count++] =
            (gl_vertex){.position = zoe_vec3_add_scaled(sprite->anchor, offset, sprite->texel_size),
                        .uv = {(float)(cell->x + x) / 256, (float)(cell->y + y) / 256}};
    }
}

/* All of a workload's geometry goes in one buffer, so that a frame is as few calls as it can be. */
static GLsizei upload_geometry(workload *w)
{
    gl_mesh *mesh = bench_take(&w->arena, 1, sizeof *mesh);
    if (w->figure) {
        const zoe_mesh *m = w->figure->meshes;
        add_triangles(mesh, &(zoe_triangles){m->vertex_count, m->triangle_count, m->indices,
                                             m->positions.planes, m->normals.planes, m->uvs});
    }
    for (uint32_t b = 0; b < w->frames->scenery_count; b++) {
        const zoe_batch *batch = &w->frames->scenery[b];
        add_triangles(mesh, &batch->triangles);
        for (uint32_t i = 0; i < batch->sprite_count; i++)
            add_sprite(mesh, &batch->sprites[i]);
    }
    osmesa_bind(osmesa_upload(mesh->vertices, mesh->vertex_count, mesh->indices,
                              mesh->index_count * sizeof(uint16_t)));
    return (GLsizei)mesh->index_count;
}

static void set_state(const workload *w)
{
    const zoe_scene *scene = w->frames;
    const GLint filter = scene->style.filter == ZOE_BILINEAR ? GL_LINEAR : GL_NEAREST;
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 256, 256, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 w->texture->texels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
    glEnable(GL_CULL_FACE);
    glClearColor(0, 0, 0, 1);
    osmesa_set_camera(&scene->camera, (double)w->width / w->height);
    if (w->figure) {
        osmesa_set_light(&scene->light);
    } else if (scene->scenery->sprite_count) {
        glAlphaFunc(GL_GEQUAL, 0.5f);
        glEnable(GL_ALPHA_TEST);
    } else {
        glEnableClientState(GL_COLOR_ARRAY);
    }
}

llvmpipe *llvmpipe_create(workload *w, const zoe_picture *picture)
{
    llvmpipe *peer = bench_take(&w->arena, 1, sizeof *peer);
    peer->context = osmesa_start(picture->pixels, w->width, w->height);
    peer->index_count = upload_geometry(w);
    set_state(w);
    return peer;
}

void llvmpipe_draw(const llvmpipe *peer, const zoe_scene *frame)
{
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    for (uint32_t i = 0; i < ZOE_MAX(frame->actor_count, 1); i++) {
        float columns[16];
        zoe_affine_to_columns(
            frame->actor_count ? frame->actors[i].world_from_model : ZOE_AFFINE_IDENTITY, columns);
        glLoadMatrixf(columns);
        glDrawElements(GL_TRIANGLES, peer->index_count, GL_UNSIGNED_SHORT, NULL);
    }
    glFinish();
}

void llvmpipe_destroy(llvmpipe *peer)
{
    OSMesaDestroyContext(peer->context);
}
