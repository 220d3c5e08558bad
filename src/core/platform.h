/* What we need from the operating system beyond standard C and POSIX threads. platform_posix.c and
 * platform_windows.c each implement all of it. Paths are UTF-8. A failure sets errno. */
#ifndef ZOE_CORE_PLATFORM_H
#define ZOE_CORE_PLATFORM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#define ZOE_PATH_BYTES 4096u

/* ---- Files ---- */

/* Windows takes both slashes. Elsewhere a backslash can be part of a name. */
static inline bool zoe_is_separator(char c)
{
#ifdef _WIN32
    return c == '/' || c == '\\';
#else
    return c == '/';
#endif
}

/* A pipe counts as a device. */
typedef enum zoe_file_kind { ZOE_NO_FILE, ZOE_REGULAR_FILE, ZOE_FOLDER, ZOE_DEVICE } zoe_file_kind;

/* Links are followed. Sets `*size` too, unless that is NULL. */
zoe_file_kind zoe_os_file_kind(const char *path, uint64_t *size);

/* Whether both exist and are one file. Links and "./" can give a file many names. */
bool zoe_os_same_file(const char *a, const char *b);

/* The full path of something that exists, with all links followed. */
bool zoe_os_resolve(const char *path, char resolved[ZOE_PATH_BYTES]);

/* Calls `visit` with each name in a folder, in no particular order. */
bool zoe_os_list_folder(const char *path, void (*visit)(void *user, const char *name), void *user);

bool zoe_os_make_folder(const char *path);
bool zoe_os_can_write(const char *path);

/* These three open in binary mode, and never wait for the other end of a pipe. */
FILE *zoe_os_open_to_read(const char *path);
FILE *zoe_os_open_device(const char *path);
/* Fails with EEXIST if there is such a file. The new one gets the permissions of `like`, if that
 * exists. */
FILE *zoe_os_create(const char *path, const char *like);

/* Renames in one step, so `target` always has either its old contents or the new ones. */
bool zoe_os_replace(const char *source, const char *target);

bool zoe_os_remove(const char *path); /* a file, or an empty folder */

/* ---- The calling thread ---- */

/* Room for what each of the two pairs below must put back. */
typedef struct zoe_os_saved {
    uint64_t words[32];
} zoe_os_saved;

/* Ctrl-C cannot end the program between these two calls. On POSIX it takes effect afterwards, and
 * threads that start meanwhile never receive signals. On Windows it is ignored. */
void zoe_os_hold_signals(zoe_os_saved *saved);
void zoe_os_release_signals(const zoe_os_saved *saved);

/* Files write numbers with a decimal point, but printf, strtof and cJSON follow the locale of the
 * host program. Between these two calls they do not. Entering fails only when out of memory; leave
 * in either case. */
bool zoe_os_enter_c_locale(zoe_os_saved *saved);
void zoe_os_leave_c_locale(const zoe_os_saved *saved);

uint32_t zoe_os_processor_count(void);

/* ---- Programs ---- */

/* Call this first in main(). Afterwards the arguments are UTF-8, standard output takes any bytes,
 * and a closed pipe or a file size limit is a failed write like any other. */
void zoe_os_start_program(int *count, char ***arguments);

/* Ends this program after so much processor time, and stops a crash from leaving a dump. */
void zoe_os_limit_program(unsigned seconds);

/* The path of a program in the running program's folder. False if there is none. */
bool zoe_os_program_beside(const char *name, char path[ZOE_PATH_BYTES]);

typedef enum zoe_stream { ZOE_STANDARD_OUTPUT, ZOE_STANDARD_ERROR, ZOE_STREAM_COUNT } zoe_stream;

typedef struct zoe_child {
    /* The program comes first, and NULL last. A name with no folder is looked for on the PATH. */
    const char *const *arguments;
    /* Receives what the program prints. Returning false closes that stream. */
    bool (*receive)(void *user, zoe_stream stream, const void *bytes, size_t size);
    void *user;
    /* Results */
    int exit_status;
    bool out_of_time;  /* see zoe_os_limit_program() */
    const char *crash; /* what ended it, or NULL if it exited */
} zoe_child;

/* Runs a program, with no shell, until it ends. False if it cannot be started. */
bool zoe_os_run(zoe_child *child);

#endif
