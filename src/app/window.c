/* The show draws every pixel; SDL only carries them to the screen and events back. A large window
 * is drawn at a half or a third of its size and enlarged by that whole number, which keeps the
 * pixels crisp and the work small. */
#include "app/window.h"

#ifdef ZOE_HAVE_SDL2

#include "core/clock.h"
#include "formats/io/path.h"

#define SDL_MAIN_HANDLED
#include <SDL.h>

#define FRAME_SECONDS (1.0 / 60)
#define MOST_PIXELS (2048 * 1280)

typedef struct window {
    zoe_show *show;
    zoe_window_loader *load;
    void *user;
    const zoe_error *error; /* the caller's, which hears of a dropped file's warnings too */
    SDL_Window *handle;
    SDL_Surface *frame; /* what the show draws on */
    int zoom;
    float density; /* pixels in one of the window system's points */
    bool shift;    /* as the last key went down; its text follows without it */
    bool stale, closed;
} window;

static bool fail_in_sdl(zoe_error *error)
{
    return zoe_fail(error, ZOE_IO_FAILED, "the window: %s", SDL_GetError());
}

bool zoe_window_available(zoe_error *error)
{
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint("SDL_WINDOWS_DPI_SCALING", "1");
    /* With no display SDL settles for a driver that shows nothing. */
    if (SDL_WasInit(SDL_INIT_VIDEO) || SDL_Init(SDL_INIT_VIDEO) == 0) {
        const char *driver = SDL_GetCurrentVideoDriver();
        if (SDL_strcmp(driver, "offscreen") != 0 && SDL_strcmp(driver, "dummy") != 0)
            return true;
    }
    SDL_Quit();
    return zoe_fail(error, ZOE_UNSUPPORTED,
                    "there is no display to open a window on: write a file with --out");
}

/* ---- Slow work ---- */

typedef struct job_thread {
    SDL_Thread *thread;
    SDL_atomic_t finished;
    void (*job)(void *context);
    void *context;
} job_thread;

static int run_job(void *user)
{
    job_thread *self = user;
    self->job(self->context);
    SDL_AtomicSet(&self->finished, 1);
    return 0;
}

static void start_job(void *user, void (*job)(void *context), void *context)
{
    job_thread *self = user;
    *self = (job_thread){.job = job, .context = context};
    self->thread = SDL_CreateThread(run_job, "bake", self);
    if (!self->thread)
        run_job(self);
}

static bool has_job_finished(void *user, bool wait)
{
    job_thread *self = user;
    if (!wait && !SDL_AtomicGet(&self->finished))
        return false;
    SDL_WaitThread(self->thread, NULL);
    self->thread = NULL;
    return true;
}

/* ---- Drawing ---- */

static bool fit_frame(window *self, const SDL_Surface *screen)
{
    int points;
    SDL_GetWindowSize(self->handle, &points, NULL);
    self->density = (float)screen->w / (float)ZOE_MAX(points, 1);
    self->zoom = 1;
    while ((int64_t)(screen->w / self->zoom) * (screen->h / self->zoom) > MOST_PIXELS ||
           ZOE_MAX(screen->w, screen->h) / self->zoom >= (int)ZOE_MAX_IMAGE_SIDE)
        self->zoom++;
    const int width = ZOE_MAX(screen->w / self->zoom, 1),
              height = ZOE_MAX(screen->h / self->zoom, 1);
    if (self->frame && self->frame->w == width && self->frame->h == height)
        return true;
    SDL_FreeSurface(self->frame);
    /* Red in the lowest byte; leaving alpha out lets SDL copy without blending. */
    self->frame = SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, SDL_PIXELFORMAT_XBGR8888);
    return self->frame != NULL;
}

static bool present(window *self, zoe_error *error)
{
    SDL_Surface *screen = SDL_GetWindowSurface(self->handle);
    if (!screen || !fit_frame(self, screen))
        return fail_in_sdl(error);
    SDL_Surface *frame = self->frame;
    const zoe_picture picture = {frame->pixels, frame->w, frame->h, (size_t)frame->pitch,
                                 ZOE_RGBA8888};
    if (!zoe_show_draw(self->show, &picture, error))
        return false;
    SDL_Rect place = {0, 0, frame->w * self->zoom, frame->h * self->zoom};
    if (SDL_BlitScaled(frame, NULL, screen, &place) != 0)
        return fail_in_sdl(error);
    /* This fails if the window has just been resized, and then an event brings us back. */
    SDL_UpdateWindowSurface(self->handle);
    return true;
}

/* ---- Events ---- */

static void drop(window *self, const char *path)
{
    zoe_error error = {.warn = self->error->warn, .user = self->error->user};
    zoe_model *model = self->load(self->user, path, &error);
    if (!model || !zoe_show_adopt_model(self->show, model, zoe_path_name(path), &error))
        zoe_show_notify(self->show, error.message);
}

static void point(window *self, zoe_event_kind kind, int x, int y, float notches)
{
    const float zoom = (float)self->zoom / self->density;
    zoe_show_handle(self->show, &(zoe_event){kind, {(float)x / zoom, (float)y / zoom}, notches});
}

static void press(window *self, int key)
{
    const bool capital = key >= 'A' && key <= 'Z';
    const zoe_event event = {ZOE_KEY, .key = capital ? key - 'A' + 'a' : key, .shift = self->shift};
    if (!zoe_show_handle(self->show, &event) && key == ZOE_KEY_ESCAPE)
        self->closed = true;
}

/* Printable keys come as text instead, so that they are right on any keyboard layout. */
static void press_named_key(window *self, const SDL_KeyboardEvent *event)
{
    static const struct {
        SDL_Keycode code;
        int key;
    } keys[] = {
        {SDLK_LEFT, ZOE_KEY_LEFT},      {SDLK_RIGHT, ZOE_KEY_RIGHT},   {SDLK_UP, ZOE_KEY_UP},
        {SDLK_DOWN, ZOE_KEY_DOWN},      {SDLK_TAB, ZOE_KEY_TAB},       {SDLK_RETURN, ZOE_KEY_ENTER},
        {SDLK_KP_ENTER, ZOE_KEY_ENTER}, {SDLK_ESCAPE, ZOE_KEY_ESCAPE}, {SDLK_F1, '?'}};
    const SDL_Keycode code = event->keysym.sym;
    self->shift = event->keysym.mod & KMOD_SHIFT;
    if (event->repeat && (code == SDLK_ESCAPE || code == SDLK_F11))
        return;
    if (code == SDLK_F11) {
        const Uint32 flags = SDL_GetWindowFlags(self->handle);
        SDL_SetWindowFullscreen(self->handle, ~flags & SDL_WINDOW_FULLSCREEN_DESKTOP);
    }
    for (size_t i = 0; i < ZOE_COUNT(keys); i++)
        if (keys[i].code == code)
            press(self, keys[i].key);
}

static void handle(window *self, const SDL_Event *event)
{
    int x, y;
    switch (event->type) {
    case SDL_QUIT:
        self->closed = true;
        break;
    case SDL_MOUSEMOTION:
        point(self, ZOE_POINTER_MOVE, event->motion.x, event->motion.y, 0);
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        if (event->button.button == SDL_BUTTON_LEFT)
            point(self, event->button.state == SDL_PRESSED ? ZOE_POINTER_DOWN : ZOE_POINTER_UP,
                  event->button.x, event->button.y, 0);
        break;
    case SDL_MOUSEWHEEL:
        SDL_GetMouseState(&x, &y);
        point(self, ZOE_WHEEL, x, y, (float)event->wheel.y);
        break;
    case SDL_KEYDOWN:
        press_named_key(self, &event->key);
        break;
    case SDL_TEXTINPUT:
        press(self, (uint8_t)event->text.text[0]);
        break;
    case SDL_DROPFILE:
        drop(self, event->drop.file);
        SDL_free(event->drop.file);
        break;
    case SDL_DROPTEXT:
        SDL_free(event->drop.file);
        break;
    case SDL_WINDOWEVENT:
        break;
    default:
        return;
    }
    self->stale = true;
}

static bool wants_frame(const window *self)
{
    const bool hidden =
        SDL_GetWindowFlags(self->handle) & (SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN);
    return !hidden && (self->stale || !zoe_show_is_idle(self->show));
}

static bool run(window *self, zoe_error *error)
{
    double last = zoe_clock_seconds();
    while (!self->closed) {
        SDL_Event event;
        if (!wants_frame(self)) {
            if (!SDL_WaitEvent(&event))
                return fail_in_sdl(error);
            handle(self, &event);
            last = zoe_clock_seconds() - FRAME_SECONDS;
            continue;
        }
        const double early = last + FRAME_SECONDS - zoe_clock_seconds();
        if (early > 0)
            SDL_Delay((Uint32)(early * 1000));
        while (SDL_PollEvent(&event))
            handle(self, &event);
        const double now = zoe_clock_seconds();
        zoe_show_advance(self->show, (float)(now - last));
        last = now;
        self->stale = false;
        if (!present(self, error))
            return false;
    }
    return true;
}

static bool run_in_window(zoe_show *show, zoe_window_loader *load, void *user, zoe_error *error)
{
    const zoe_size size = zoe_show_size(show);
    window self = {show, load, user, error, .zoom = 1, .density = 1, .stale = true};
    self.handle =
        SDL_CreateWindow("Zoetrope", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.width,
                         size.height, SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    const bool ok = self.handle ? run(&self, error) : fail_in_sdl(error);
    SDL_FreeSurface(self.frame);
    if (self.handle)
        SDL_DestroyWindow(self.handle);
    return ok;
}

bool zoe_window_run(const zoe_show_kind *kind, zoe_show_settings settings, zoe_window_loader *load,
                    void *user, zoe_error *error)
{
    if (!zoe_window_available(error))
        return false;
    /* The show draws on its own workers while a bake runs, so the bake needs others. */
    job_thread thread = {0};
    const zoe_background background = {
        start_job, has_job_finished, &thread,
        zoe_workers_create(&zoe_heap, zoe_workers_count(settings.workers))};
    settings.background = &background;
    settings.interactive = settings.timed = true;
    zoe_show *show = zoe_show_create(kind, &settings, error);
    const bool ok = show && run_in_window(show, load, user, error);
    zoe_show_destroy(show);
    if (background.workers)
        zoe_workers_destroy(background.workers);
    SDL_Quit();
    return ok;
}

#else

bool zoe_window_available(zoe_error *error)
{
    return zoe_fail(error, ZOE_UNSUPPORTED,
                    "this build has no window: install libsdl2-dev and build again, or write a "
                    "file with --out");
}

bool zoe_window_run(const zoe_show_kind *kind, zoe_show_settings settings, zoe_window_loader *load,
                    void *user, zoe_error *error)
{
    (void)kind, (void)settings, (void)load, (void)user;
    return zoe_window_available(error);
}

#endif
