/* The part of zlib's interface that the program uses. See ../deflate.c. */
#ifndef ZOE_WEB_PORTS_INCLUDE_ZLIB_H
#define ZOE_WEB_PORTS_INCLUDE_ZLIB_H

#define Z_OK 0
#define Z_MEM_ERROR (-4)

typedef unsigned char Bytef;
typedef unsigned long uLong, uLongf;

uLong compressBound(uLong size);
int compress(unsigned char *packed, uLongf *packed_size, const unsigned char *bytes, uLong size);

#endif
