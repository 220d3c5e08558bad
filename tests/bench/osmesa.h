/* The OpenGL setup that both users of llvmpipe share. */
#ifndef ZOE_BENCH_OSMESA_H
#define ZOE_BENCH_OSMESA_H

#include "raster/style.h"
#include "scene/camera.h"

#define GL_GLEXT_PROTOTYPES
#include <GL/osmesa.h>

typedef struct gl_vertex {
    zoe_vec3 position, normal;
    zoe_vec2 uv;
    zoe_color color;
} gl_vertex;

typedef struct gl_buffers {
    GLuint vertices, indices;
} gl_buffers;

/* Starts llvmpipe on one thread, with texturing and the depth test on. Ends the program on
 * failure. */
OSMesaContext osmesa_start(void *pixels, int32_t width, int32_t height);

gl_buffers osmesa_upload(const gl_vertex *vertices, size_t vertex_count, const void *indices,
                         size_t index_bytes);
void osmesa_bind(gl_buffers buffers);

/* Sets the projection, and loads the view as the model-view matrix. */
void osmesa_set_camera(const zoe_camera *camera, double aspect);

/* The current model-view matrix transforms the light's direction. */
void osmesa_set_light(const zoe_light *light);

#endif
