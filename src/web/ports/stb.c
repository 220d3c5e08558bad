/* The desktop links stb's writers as a library. Here they are compiled from their header. */
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STBI_WRITE_NO_STDIO
#include <stb_image_write.h>
