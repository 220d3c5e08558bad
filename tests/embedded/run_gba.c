/* Runs a ROM in mGBA, with no window.
 *     run-gba ROM                    prints the firmware's log
 *     run-gba ROM PICTURE KEYS:N...  holds each set of keys for N refreshes, and saves the screen
 */
#include <mgba/core/core.h>
#include <mgba/core/log.h>
#include <stb_image_write.h>
#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 240, HEIGHT = 160, SLOW_RAM = 0x02000000, LOG_BYTES = 256, MOST_REFRESHES = 30000 };

static void ignore(struct mLogger *logger, int category, enum mLogLevel level, const char *format,
                   va_list arguments)
{
    (void)logger, (void)category, (void)level, (void)format, (void)arguments;
}

static bool print_log(struct mCore *core)
{
    for (int refresh = 0; refresh < MOST_REFRESHES; refresh++) {
        core->runFrame(core);
        char text[LOG_BYTES + 1] = "";
        for (uint32_t i = 0; i < LOG_BYTES; i++) {
            text[i] = (char)core->busRead8(core, SLOW_RAM + i);
            if (text[i] == '\n')
                return fputs(text, stdout) >= 0;
        }
    }
    return false;
}

int main(int count, char **arguments)
{
    static color_t pixels[WIDTH * HEIGHT];
    static struct mLogger logger = {ignore};
    mLogSetDefaultLogger(&logger);
    struct mCore *core = count > 1 ? mCoreFind(arguments[1]) : NULL;
    if (!core || !core->init(core))
        return EXIT_FAILURE;
    mCoreInitConfig(core, NULL);
    core->setVideoBuffer(core, pixels, WIDTH);
    if (!mCoreLoadFile(core, arguments[1]))
        return EXIT_FAILURE;
    core->reset(core);
    if (count == 2)
        return !print_log(core);
    for (int i = 3; i < count; i++) {
        char *colon;
        core->setKeys(core, (uint32_t)strtoul(arguments[i], &colon, 10));
        for (unsigned long n = *colon ? strtoul(colon + 1, NULL, 10) : 0; n > 0; n--)
            core->runFrame(core);
    }
    for (size_t i = 0; i < (size_t)WIDTH * HEIGHT; i++)
        pixels[i] |= 0xff000000u;
    return !stbi_write_png(arguments[2], WIDTH, HEIGHT, 4, pixels, 0);
}
