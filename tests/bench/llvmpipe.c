#include "tests/bench/llvmpipe.h"

#include "tests/bench/harness.h"

#define GL_GLEXT_PROTOTYPES
#include <GL/osmesa.h>
#include <stdlib.h>
#include <string.h>

struct llvmpipe {
    OSMesaContext context;
    GLsizei index_count;
};

typedef struct gl_vertex {
    zoe_vec3 position, normal;
    zoe_vec2 uv;
    zoe_color color;
} gl_vertex;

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

/* OpenGL takes offsets into a buffer as pointers. */
#define FIELD(name)                                                                                \
    ((const void *)offsetof(gl_vertex, name)) /* NOLINT(performance-no-int-to-ptr) */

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
    GLuint buffers[2];
    glGenBuffers(2, buffers);
    glBindBuffer(GL_ARRAY_BUFFER, buffers[0]);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(mesh->vertex_count * sizeof(gl_vertex)),
                 mesh->vertices, GL_STATIC_DRAW);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers[1]);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(mesh->index_count * sizeof(uint16_t)),
                 mesh->indices, GL_STATIC_DRAW);
    glVertexPointer(3, GL_FLOAT, sizeof(gl_vertex), FIELD(position));
    glNormalPointer(GL_FLOAT, sizeof(gl_vertex), FIELD(normal));
    glTexCoordPointer(2, GL_FLOAT, sizeof(gl_vertex), FIELD(uv));
    glColorPointer(4, GL_UNSIGNED_BYTE, sizeof(gl_vertex), FIELD(color));
    glEnableClientState(GL_VERTEX_ARRAY);
    glEnableClientState(GL_TEXTURE_COORD_ARRAY);
    return (GLsizei)mesh->index_count;
}

static void set_light(const zoe_light *light)
{
    glLightModelfv(GL_LIGHT_MODEL_AMBIENT,
                   (GLfloat[]){light->ambient.x, light->ambient.y, light->ambient.z, 1});
    glLightfv(GL_LIGHT0, GL_DIFFUSE,
              (GLfloat[]){light->diffuse.x, light->diffuse.y, light->diffuse.z, 1});
    glLightfv(GL_LIGHT0, GL_SPECULAR, (GLfloat[]){0, 0, 0, 1});
    glLightfv(GL_LIGHT0, GL_POSITION,
              (GLfloat[]){light->direction.x, light->direction.y, light->direction.z, 0});
    glMaterialfv(GL_FRONT_AND_BACK, GL_AMBIENT_AND_DIFFUSE, (GLfloat[]){1, 1, 1, 1});
    glEnable(GL_LIGHT0);
    glEnable(GL_LIGHTING);
    glEnableClientState(GL_NORMAL_ARRAY);
}

static void set_state(const workload *w)
{
    const zoe_scene *scene = w->frames;
    const GLint filter = scene->style.filter == ZOE_BILINEAR ? GL_LINEAR : GL_NEAREST;
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 256, 256, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 w->texture->texels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
    glEnable(GL_TEXTURE_2D);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);
    glDisable(GL_DITHER);
    glClearColor(0, 0, 0, 1);
    const double half_width = 0.5 * w->width / w->height;
    /* OpenGL's first row is its lowest. Drawing upside down saves OSMesa from turning the picture.
     */
    glFrontFace(GL_CW);
    glMatrixMode(GL_PROJECTION);
    glFrustum(-half_width, half_width, 0.5, -0.5, scene->camera.near, scene->camera.far);
    glMatrixMode(GL_MODELVIEW);
    if (w->figure) {
        set_light(&scene->light);
    } else if (scene->scenery->sprite_count) {
        glAlphaFunc(GL_GEQUAL, 0.5f);
        glEnable(GL_ALPHA_TEST);
    } else {
        glEnableClientState(GL_COLOR_ARRAY);
    }
}

llvmpipe *llvmpipe_create(workload *w, const zoe_picture *picture)
{
    setenv("LP_NUM_THREADS", "0", 1);
    llvmpipe *peer = bench_take(&w->arena, 1, sizeof *peer);
    peer->context = OSMesaCreateContextExt(OSMESA_RGBA, 24, 0, 0, NULL);
    const bool ready =
        peer->context &&
        OSMesaMakeCurrent(peer->context, picture->pixels, GL_UNSIGNED_BYTE, w->width, w->height) &&
        strstr((const char *)glGetString(GL_RENDERER), "llvmpipe");
    bench_require(ready, &(zoe_error){ZOE_UNSUPPORTED, "OSMesa did not start llvmpipe"});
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
