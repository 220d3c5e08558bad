#include "tests/bench/osmesa.h"

#include "tests/bench/harness.h"

#include <stdlib.h>
#include <string.h>

OSMesaContext osmesa_start(void *pixels, int32_t width, int32_t height)
{
    setenv("LP_NUM_THREADS", "0", 1);
    OSMesaContext context = OSMesaCreateContextExt(OSMESA_RGBA, 24, 0, 0, NULL);
    const bool ready = context &&
                       OSMesaMakeCurrent(context, pixels, GL_UNSIGNED_BYTE, width, height) &&
                       strstr((const char *)glGetString(GL_RENDERER), "llvmpipe");
    bench_require(ready, &(zoe_error){ZOE_UNSUPPORTED, "OSMesa did not start llvmpipe"});
    glEnable(GL_TEXTURE_2D);
    glEnable(GL_DEPTH_TEST);
    glDisable(GL_DITHER);
    glEnableClientState(GL_VERTEX_ARRAY);
    glEnableClientState(GL_TEXTURE_COORD_ARRAY);
    return context;
}

gl_buffers osmesa_upload(const gl_vertex *vertices, size_t vertex_count, const void *indices,
                         size_t index_bytes)
{
    gl_buffers buffers;
    glGenBuffers(1, &buffers.vertices);
    glGenBuffers(1, &buffers.indices);
    osmesa_bind(buffers);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(vertex_count * sizeof *vertices), vertices,
                 GL_STATIC_DRAW);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)index_bytes, indices, GL_STATIC_DRAW);
    return buffers;
}

/* OpenGL takes offsets into a buffer as pointers. */
#define FIELD(name)                                                                                \
    ((const void *)offsetof(gl_vertex, name)) /* NOLINT(performance-no-int-to-ptr) */

void osmesa_bind(gl_buffers buffers)
{
    glBindBuffer(GL_ARRAY_BUFFER, buffers.vertices);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers.indices);
    glVertexPointer(3, GL_FLOAT, sizeof(gl_vertex), FIELD(position));
    glNormalPointer(GL_FLOAT, sizeof(gl_vertex), FIELD(normal));
    glTexCoordPointer(2, GL_FLOAT, sizeof(gl_vertex), FIELD(uv));
    glColorPointer(4, GL_UNSIGNED_BYTE, sizeof(gl_vertex), FIELD(color));
}

void osmesa_set_camera(const zoe_camera *camera, double aspect)
{
    const double half = 0.5 * camera->near / camera->focal_length;
    /* OpenGL's first row is its lowest. Drawing upside down saves OSMesa from turning the
     * picture. */
    glFrontFace(GL_CW);
    glMatrixMode(GL_PROJECTION);
    glFrustum(-half * aspect, half * aspect, half, -half, camera->near, camera->far);
    glMatrixMode(GL_MODELVIEW);
    float columns[16];
    zoe_affine_to_columns(camera->view_from_world, columns);
    glLoadMatrixf(columns);
}

void osmesa_set_light(const zoe_light *light)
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
