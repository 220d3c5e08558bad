/* Linux, macOS and the BSDs. The files also work on WebAssembly's WASI, which has no signals,
 * permissions or other programs. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for realpath, pipe2 and environ */

#include "core/platform.h"

#ifndef _WIN32

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __wasi__
char *realpath(const char *restrict path, char *restrict resolved); /* the page provides it */
#else
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#endif

#ifdef __APPLE__
#include <crt_externs.h>
#include <mach-o/dyld.h>
#include <xlocale.h>
#define environ (*_NSGetEnviron())
#elif !defined(__linux__)
extern char **environ;
#endif

/* ---- Files ---- */

zoe_file_kind zoe_os_file_kind(const char *path, uint64_t *size)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return ZOE_NO_FILE;
    if (size)
        *size = (uint64_t)status.st_size;
    return S_ISREG(status.st_mode)   ? ZOE_REGULAR_FILE
           : S_ISDIR(status.st_mode) ? ZOE_FOLDER
                                     : ZOE_DEVICE;
}

bool zoe_os_same_file(const char *a, const char *b)
{
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

bool zoe_os_resolve(const char *path, char resolved[ZOE_PATH_BYTES])
{
    _Static_assert(PATH_MAX <= ZOE_PATH_BYTES, "realpath may write PATH_MAX bytes");
    return realpath(path, resolved) != NULL;
}

bool zoe_os_list_folder(const char *path, void (*visit)(void *user, const char *name), void *user)
{
    DIR *folder = opendir(path);
    if (!folder)
        return false;
    for (const struct dirent *entry; (entry = readdir(folder));)
        visit(user, entry->d_name);
    closedir(folder);
    return true;
}

bool zoe_os_make_folder(const char *path)
{
    return mkdir(path, 0777) == 0;
}

bool zoe_os_can_write(const char *path)
{
    return access(path, W_OK) == 0;
}

static FILE *open_stream(const char *path, int flags)
{
    const int file = open(path, flags | O_CLOEXEC, 0666);
    if (file < 0)
        return NULL;
    if (flags & O_NONBLOCK) /* that was only for opening */
        fcntl(file, F_SETFL, 0);
    FILE *stream = fdopen(file, (flags & O_ACCMODE) == O_RDONLY ? "rb" : "wb");
    if (!stream)
        close(file);
    return stream;
}

FILE *zoe_os_open_to_read(const char *path)
{
    return open_stream(path, O_RDONLY | O_NONBLOCK);
}

FILE *zoe_os_open_device(const char *path)
{
    return open_stream(path, O_WRONLY | O_NONBLOCK);
}

FILE *zoe_os_create(const char *path, const char *like)
{
    FILE *stream = open_stream(path, O_WRONLY | O_CREAT | O_EXCL);
    struct stat old;
    if (stream && stat(like, &old) == 0) {
#ifndef __wasi__
        fchmod(fileno(stream), old.st_mode & 0777);
#endif
    }
    return stream;
}

bool zoe_os_replace(const char *source, const char *target)
{
    return rename(source, target) == 0;
}

bool zoe_os_remove(const char *path)
{
    return remove(path) == 0;
}

/* ---- The calling thread ---- */

bool zoe_os_enter_c_locale(zoe_os_saved *saved)
{
    const locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    const locale_t before = plain ? uselocale(plain) : plain;
    memcpy(saved, (const void *)&before, sizeof(locale_t));
    return before != (locale_t)0;
}

void zoe_os_leave_c_locale(const zoe_os_saved *saved)
{
    locale_t before;
    memcpy((void *)&before, saved, sizeof(locale_t));
    if (before)
        freelocale(uselocale(before));
}

uint32_t zoe_os_processor_count(void)
{
    const long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 1 ? (uint32_t)count : 1;
}

#ifdef __wasi__

void zoe_os_hold_signals(zoe_os_saved *saved)
{
    (void)saved;
}

void zoe_os_release_signals(const zoe_os_saved *saved)
{
    (void)saved;
}

void zoe_os_start_program(int *count, char ***arguments)
{
    (void)count, (void)arguments;
}

#else

void zoe_os_hold_signals(zoe_os_saved *saved)
{
    _Static_assert(sizeof(sigset_t) <= sizeof *saved, "the mask fits");
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    memcpy(saved, &before, sizeof before);
}

void zoe_os_release_signals(const zoe_os_saved *saved)
{
    sigset_t before;
    memcpy(&before, saved, sizeof before);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

/* ---- Programs ---- */

/* NOLINTNEXTLINE(readability-non-const-parameter): Windows replaces both */
void zoe_os_start_program(int *count, char ***arguments)
{
    (void)count, (void)arguments;
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

void zoe_os_limit_program(unsigned seconds)
{
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    setrlimit(RLIMIT_CPU, &(struct rlimit){seconds, seconds + 1});
}

static bool own_path(char path[ZOE_PATH_BYTES])
{
#ifdef __APPLE__
    char linked[ZOE_PATH_BYTES];
    return _NSGetExecutablePath(linked, &(uint32_t){sizeof linked}) == 0 &&
           zoe_os_resolve(linked, path);
#else
    return zoe_os_resolve("/proc/self/exe", path);
#endif
}

bool zoe_os_program_beside(const char *name, char path[ZOE_PATH_BYTES])
{
    char *slash = own_path(path) ? strrchr(path, '/') : NULL;
    if (!slash || (size_t)(slash - path) + strlen(name) + 2 > ZOE_PATH_BYTES)
        return false;
    memcpy(slash + 1, name, strlen(name) + 1);
    return access(path, X_OK) == 0;
}

/* Neither end may leak into a program that another thread starts. macOS has no pipe2(). */
static bool open_pipe(int ends[2])
{
#ifdef __APPLE__
    return pipe(ends) == 0 && fcntl(ends[0], F_SETFD, FD_CLOEXEC) == 0 &&
           fcntl(ends[1], F_SETFD, FD_CLOEXEC) == 0;
#else
    return pipe2(ends, O_CLOEXEC) == 0;
#endif
}

/* Returns 0 or an error number, and leaves only the reading ends open. */
static int start(const char *const *arguments, pid_t *process, struct pollfd *streams)
{
    posix_spawn_file_actions_t actions;
    int pipes[ZOE_STREAM_COUNT][2] = {{-1, -1}, {-1, -1}};
    int failure = posix_spawn_file_actions_init(&actions);
    if (failure)
        return failure;
    for (int i = 0; !failure && i < ZOE_STREAM_COUNT; i++)
        failure = open_pipe(pipes[i])
                      ? posix_spawn_file_actions_adddup2(&actions, pipes[i][1], STDOUT_FILENO + i)
                      : errno;
    if (!failure)
        failure =
            posix_spawnp(process, arguments[0], &actions, NULL, (char *const *)arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    for (int i = 0; i < ZOE_STREAM_COUNT && pipes[i][0] >= 0; i++) {
        close(pipes[i][1]);
        if (failure)
            close(pipes[i][0]);
        streams[i] = (struct pollfd){pipes[i][0], POLLIN};
    }
    return failure;
}

/* Reads both at once, because the child stops when either pipe is full. */
static void collect(const zoe_child *child, struct pollfd *streams)
{
    while (streams[ZOE_STANDARD_OUTPUT].fd >= 0 || streams[ZOE_STANDARD_ERROR].fd >= 0) {
        if (poll(streams, ZOE_STREAM_COUNT, -1) < 0)
            continue;
        for (zoe_stream i = 0; i < ZOE_STREAM_COUNT; i++) {
            if (!streams[i].revents)
                continue;
            char piece[16384];
            const ssize_t got = read(streams[i].fd, piece, sizeof piece);
            if (got < 0 && errno == EINTR)
                continue;
            if (got <= 0 || !child->receive(child->user, i, piece, (size_t)got)) {
                close(streams[i].fd);
                streams[i].fd = -1;
            }
        }
    }
}

bool zoe_os_run(zoe_child *child)
{
    enum { NOT_STARTED = 127 }; /* the status when a program or one of its libraries is missing */
    struct pollfd streams[ZOE_STREAM_COUNT] = {{-1}, {-1}};
    pid_t process = 0;
    int status = 0;
    const int failure = start(child->arguments, &process, streams);
    if (failure) {
        errno = failure;
        return false;
    }
    collect(child, streams);
    while (waitpid(process, &status, 0) < 0 && errno == EINTR)
        continue;
    child->exit_status = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    child->out_of_time = WIFSIGNALED(status) && WTERMSIG(status) == SIGXCPU;
    child->crash = WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : NULL;
    errno = ENOENT;
    return child->exit_status != NOT_STARTED;
}

#endif
#endif
