/* Windows. Its narrow functions use a code page that cannot spell most names, so every path is
 * converted to UTF-16. */
#include "core/platform.h"

#ifdef _WIN32

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>
#include <windows.h>

#include <shellapi.h>

#define SHARE_ALL (FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE)

typedef struct wide_path {
    wchar_t text[ZOE_PATH_BYTES];
} wide_path;

/* Passes a result on, and after a failure sets errno from the system's error. */
static bool checked(bool succeeded)
{
    if (succeeded)
        return true;
    switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_NAME:
    case ERROR_DIRECTORY:
        errno = ENOENT;
        break;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS:
        errno = EEXIST;
        break;
    case ERROR_ACCESS_DENIED:
        errno = EACCES;
        break;
    case ERROR_SHARING_VIOLATION:
        errno = EBUSY;
        break;
    case ERROR_DISK_FULL:
        errno = ENOSPC;
        break;
    default:
        errno = EIO;
    }
    return false;
}

static bool narrow(const wchar_t *text, char *out, size_t size)
{
    return WideCharToMultiByte(CP_UTF8, 0, text, -1, out, (int)size, NULL, NULL) > 0;
}

/* A path that cannot be converted becomes "", which names nothing. */
static const wchar_t *widen(const char *path, wide_path *out)
{
    /* Past about 260 characters, a path works only in full and after this prefix. */
    static const wchar_t prefix[] = L"\\\\?\\";
    enum { PREFIX_LENGTH = 4, LONGEST_PLAIN = MAX_PATH - 16 };
    wide_path full;
    if (!MultiByteToWideChar(CP_UTF8, 0, path, -1, out->text, ZOE_PATH_BYTES))
        out->text[0] = 0;
    const DWORD length = GetFullPathNameW(out->text, ZOE_PATH_BYTES, full.text, NULL);
    if (length > LONGEST_PLAIN && length + PREFIX_LENGTH < ZOE_PATH_BYTES && full.text[1] == L':') {
        wcscpy(out->text, prefix);
        wcscat(out->text, full.text);
    }
    return out->text;
}

#define WIDE(path) widen(path, &(wide_path){0})

/* ---- Files ---- */

/* With no access, which is enough to ask about a file or a folder. */
static HANDLE open_to_query(const char *path)
{
    HANDLE file = CreateFileW(WIDE(path), 0, SHARE_ALL, NULL, OPEN_EXISTING,
                              FILE_FLAG_BACKUP_SEMANTICS, NULL);
    return checked(file != INVALID_HANDLE_VALUE) ? file : NULL;
}

static zoe_file_kind query(const char *path, BY_HANDLE_FILE_INFORMATION *facts)
{
    HANDLE file = open_to_query(path);
    if (!file)
        return ZOE_NO_FILE;
    const bool on_disk =
        GetFileType(file) == FILE_TYPE_DISK && GetFileInformationByHandle(file, facts);
    CloseHandle(file);
    return !on_disk                                             ? ZOE_DEVICE
           : facts->dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? ZOE_FOLDER
                                                                : ZOE_REGULAR_FILE;
}

zoe_file_kind zoe_os_file_kind(const char *path, uint64_t *size)
{
    BY_HANDLE_FILE_INFORMATION facts = {0};
    const zoe_file_kind kind = query(path, &facts);
    if (size)
        *size = (uint64_t)facts.nFileSizeHigh << 32 | facts.nFileSizeLow;
    return kind;
}

bool zoe_os_same_file(const char *a, const char *b)
{
    BY_HANDLE_FILE_INFORMATION first = {0}, second = {0};
    return query(a, &first) == ZOE_REGULAR_FILE && query(b, &second) == ZOE_REGULAR_FILE &&
           first.dwVolumeSerialNumber == second.dwVolumeSerialNumber &&
           first.nFileIndexHigh == second.nFileIndexHigh &&
           first.nFileIndexLow == second.nFileIndexLow;
}

bool zoe_os_resolve(const char *path, char resolved[ZOE_PATH_BYTES])
{
    wide_path full;
    HANDLE file = open_to_query(path);
    if (!file)
        return false;
    const DWORD length = GetFinalPathNameByHandleW(file, full.text, ZOE_PATH_BYTES, 0);
    CloseHandle(file);
    return checked(length > 0 && length < ZOE_PATH_BYTES &&
                   narrow(full.text, resolved, ZOE_PATH_BYTES));
}

bool zoe_os_list_folder(const char *path, void (*visit)(void *user, const char *name), void *user)
{
    char text[ZOE_PATH_BYTES];
    WIN32_FIND_DATAW entry;
    snprintf(text, sizeof text, "%s/*", path);
    HANDLE search = FindFirstFileW(WIDE(text), &entry);
    if (!checked(search != INVALID_HANDLE_VALUE))
        return false;
    do {
        if (narrow(entry.cFileName, text, sizeof text))
            visit(user, text);
    } while (FindNextFileW(search, &entry));
    FindClose(search);
    return true;
}

bool zoe_os_make_folder(const char *path)
{
    return checked(CreateDirectoryW(WIDE(path), NULL));
}

bool zoe_os_can_write(const char *path)
{
    const DWORD attributes = GetFileAttributesW(WIDE(path));
    errno = EACCES;
    return attributes == INVALID_FILE_ATTRIBUTES || !(attributes & FILE_ATTRIBUTE_READONLY);
}

static FILE *open_stream(const char *path, DWORD access, DWORD creation)
{
    HANDLE file = CreateFileW(WIDE(path), access, SHARE_ALL, NULL, creation, 0, NULL);
    if (!checked(file != INVALID_HANDLE_VALUE))
        return NULL;
    const int number = _open_osfhandle((intptr_t)file, _O_BINARY);
    FILE *stream = number < 0 ? NULL : _fdopen(number, access == GENERIC_READ ? "rb" : "wb");
    if (number < 0)
        CloseHandle(file);
    else if (!stream)
        _close(number);
    return stream;
}

FILE *zoe_os_open_to_read(const char *path)
{
    return open_stream(path, GENERIC_READ, OPEN_EXISTING);
}

FILE *zoe_os_open_device(const char *path)
{
    return open_stream(path, GENERIC_WRITE, OPEN_EXISTING);
}

FILE *zoe_os_create(const char *path, const char *like)
{
    (void)like; /* a new file takes its permissions from its folder */
    return open_stream(path, GENERIC_WRITE, CREATE_NEW);
}

/* A virus scanner or an editor often holds a file for a moment, so this tries several times. */
bool zoe_os_replace(const char *source, const char *target)
{
    enum { TRIES = 10, PAUSE_MILLISECONDS = 50 };
    for (int tries = 1;; tries++) {
        if (checked(MoveFileExW(WIDE(source), WIDE(target), MOVEFILE_REPLACE_EXISTING)))
            return true;
        if (tries == TRIES || (errno != EBUSY && errno != EACCES))
            return false;
        Sleep(PAUSE_MILLISECONDS);
    }
}

bool zoe_os_remove(const char *path)
{
    return checked(DeleteFileW(WIDE(path)) || RemoveDirectoryW(WIDE(path)));
}

/* ---- The calling thread ---- */

static BOOL WINAPI ignore_interruption(DWORD event)
{
    return event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT;
}

void zoe_os_hold_signals(zoe_os_saved *saved)
{
    (void)saved;
    SetConsoleCtrlHandler(ignore_interruption, TRUE);
}

void zoe_os_release_signals(const zoe_os_saved *saved)
{
    (void)saved;
    SetConsoleCtrlHandler(ignore_interruption, FALSE);
}

typedef struct saved_locale {
    int scope;      /* of this thread's locale */
    char name[200]; /* "" if nothing was changed */
} saved_locale;

bool zoe_os_enter_c_locale(zoe_os_saved *saved)
{
    saved_locale before = {0};
    if (strcmp(localeconv()->decimal_point, ".") != 0) {
        before.scope = _configthreadlocale(_ENABLE_PER_THREAD_LOCALE);
        snprintf(before.name, sizeof before.name, "%s", setlocale(LC_NUMERIC, NULL));
        setlocale(LC_NUMERIC, "C");
    }
    memcpy(saved, &before, sizeof before);
    return true;
}

void zoe_os_leave_c_locale(const zoe_os_saved *saved)
{
    saved_locale before;
    memcpy(&before, saved, sizeof before);
    if (!before.name[0])
        return;
    setlocale(LC_NUMERIC, before.name);
    if (before.scope > 0)
        _configthreadlocale(before.scope);
}

uint32_t zoe_os_processor_count(void)
{
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return system.dwNumberOfProcessors;
}

/* ---- Programs ---- */

void zoe_os_start_program(int *count, char ***arguments)
{
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    SetConsoleOutputCP(CP_UTF8);
    int wide_count;
    wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), &wide_count);
    char **texts = wide ? calloc((size_t)wide_count + 1, sizeof *texts) : NULL;
    for (int i = 0; texts && i < wide_count; i++) {
        const size_t size = 3 * wcslen(wide[i]) + 1;
        texts[i] = malloc(size); /* they last as long as the program */
        if (!texts[i] || !narrow(wide[i], texts[i], size))
            return;
    }
    if (texts) {
        *count = wide_count;
        *arguments = texts;
    }
    LocalFree(wide);
}

void zoe_os_limit_program(unsigned seconds)
{
    JOBOBJECT_BASIC_LIMIT_INFORMATION limits = {.LimitFlags = JOB_OBJECT_LIMIT_PROCESS_TIME};
    limits.PerProcessUserTimeLimit.QuadPart = seconds * 10000000LL;
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
    HANDLE job = CreateJobObjectW(NULL, NULL);
    if (job && SetInformationJobObject(job, JobObjectBasicLimitInformation, &limits, sizeof limits))
        AssignProcessToJobObject(job, GetCurrentProcess());
}

bool zoe_os_program_beside(const char *name, char path[ZOE_PATH_BYTES])
{
    wide_path own;
    const DWORD length = GetModuleFileNameW(NULL, own.text, ZOE_PATH_BYTES);
    char *slash = length > 0 && length < ZOE_PATH_BYTES && narrow(own.text, path, ZOE_PATH_BYTES)
                      ? strrchr(path, '\\')
                      : NULL;
    if (!slash)
        return false;
    snprintf(slash, ZOE_PATH_BYTES - (size_t)(slash - path), "\\%s.exe", name);
    return zoe_os_file_kind(path, NULL) == ZOE_REGULAR_FILE;
}

/* Quotes each argument by the C runtime's rules, in which backslashes are doubled only before a
 * quote. */
static bool join_arguments(const char *const *arguments, wide_path *line)
{
    char text[ZOE_PATH_BYTES], *end = text;
    for (; *arguments; arguments++) {
        if (2 * strlen(*arguments) + 4 > sizeof text - (size_t)(end - text))
            return false;
        *end++ = '"';
        size_t backslashes = 0;
        for (const char *c = *arguments;; c++) {
            if (*c == '"' || !*c)
                for (backslashes += *c == '"'; backslashes > 0; backslashes--)
                    *end++ = '\\';
            if (!*c)
                break;
            backslashes = *c == '\\' ? backslashes + 1 : 0;
            *end++ = *c;
        }
        *end++ = '"';
        *end++ = ' ';
    }
    *end = 0;
    return MultiByteToWideChar(CP_UTF8, 0, text, -1, line->text, ZOE_PATH_BYTES) > 0;
}

/* Left to itself, Windows would also look in the current folder, which may be a stranger's. */
static bool find_program(const char *name, wide_path *program)
{
    if (strpbrk(name, "/\\"))
        return widen(name, program)[0] != 0;
    const wchar_t *folders = _wgetenv(L"PATH");
    const DWORD length = SearchPathW(folders ? folders : L";", WIDE(name), L".exe", ZOE_PATH_BYTES,
                                     program->text, NULL);
    return length > 0 && length < ZOE_PATH_BYTES;
}

typedef struct pipe_reader {
    const zoe_child *child;
    zoe_stream stream;
    HANDLE pipe;
    SRWLOCK *lock; /* so that `receive` has one caller at a time */
} pipe_reader;

static DWORD WINAPI read_pipe(void *argument)
{
    const pipe_reader *reader = argument;
    char piece[16384];
    DWORD got;
    for (bool wanted = true; wanted && ReadFile(reader->pipe, piece, sizeof piece, &got, NULL);) {
        AcquireSRWLockExclusive(reader->lock);
        wanted = reader->child->receive(reader->child->user, reader->stream, piece, got);
        ReleaseSRWLockExclusive(reader->lock);
    }
    CloseHandle(reader->pipe);
    return 0;
}

/* Leaves only the reading ends open, and none after a failure. */
static HANDLE start(const char *const *arguments, pipe_reader *readers)
{
    wide_path program, line;
    HANDLE writers[ZOE_STREAM_COUNT] = {0};
    PROCESS_INFORMATION process = {0};
    bool ok = find_program(arguments[0], &program) && join_arguments(arguments, &line);
    for (int i = 0; ok && i < ZOE_STREAM_COUNT; i++)
        ok = CreatePipe(&readers[i].pipe, &writers[i], NULL, 0) &&
             SetHandleInformation(writers[i], HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    STARTUPINFOW startup = {.cb = sizeof startup,
                            .dwFlags = STARTF_USESTDHANDLES,
                            .hStdOutput = writers[ZOE_STANDARD_OUTPUT],
                            .hStdError = writers[ZOE_STANDARD_ERROR]};
    ok = checked(ok && CreateProcessW(program.text, line.text, NULL, NULL, TRUE, CREATE_NO_WINDOW,
                                      NULL, NULL, &startup, &process));
    for (int i = 0; i < ZOE_STREAM_COUNT && writers[i]; i++) {
        CloseHandle(writers[i]);
        if (!ok)
            CloseHandle(readers[i].pipe);
    }
    if (ok)
        CloseHandle(process.hThread);
    return ok ? process.hProcess : NULL;
}

bool zoe_os_run(zoe_child *child)
{
    const DWORD first_crash = 0xC0000000, quota_exceeded = 0xC0000044, missing_library = 0xC0000135;
    SRWLOCK lock = SRWLOCK_INIT;
    pipe_reader readers[ZOE_STREAM_COUNT] = {{child, ZOE_STANDARD_OUTPUT, NULL, &lock},
                                             {child, ZOE_STANDARD_ERROR, NULL, &lock}};
    HANDLE process = start(child->arguments, readers);
    if (!process)
        return false;
    /* Both are read at once, because the child stops when either pipe is full. */
    HANDLE thread = CreateThread(NULL, 0, read_pipe, &readers[ZOE_STANDARD_ERROR], 0, NULL);
    if (!thread)
        CloseHandle(readers[ZOE_STANDARD_ERROR].pipe);
    read_pipe(&readers[ZOE_STANDARD_OUTPUT]);
    if (thread) {
        WaitForSingleObject(thread, INFINITE);
        CloseHandle(thread);
    }
    DWORD status = 0;
    WaitForSingleObject(process, INFINITE);
    GetExitCodeProcess(process, &status);
    CloseHandle(process);
    child->exit_status = (int)status;
    child->out_of_time = status == quota_exceeded || status == ERROR_NOT_ENOUGH_QUOTA;
    child->crash = status >= first_crash ? "an unhandled exception" : NULL;
    errno = ENOENT;
    return status != missing_library;
}

#endif
