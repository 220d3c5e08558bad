/* The parts of POSIX that the program uses and WASI lacks. The build includes this ahead of each file
 * of src/formats and src/app. A page has no signals, no other processes and no permissions. */
#ifndef ZOE_WEB_PORTS_POSIX_H
#define ZOE_WEB_PORTS_POSIX_H

#define _WASI_EMULATED_SIGNAL /* NOLINT(bugprone-reserved-identifier): allows <signal.h> */
#define _WASI_EMULATED_GETPID /* NOLINT(bugprone-reserved-identifier) */

#define sigset_t int
#define SIG_BLOCK 0
#define SIG_SETMASK 2
#define sigemptyset(set) ((void)(set))
#define sigaddset(set, number) ((void)(set), (void)(number))
#define pthread_sigmask(how, set, before) ((void)(set), (void)(before))

char *realpath(const char *restrict path, char *restrict resolved);
int fchmod(int file, unsigned mode);

#endif
