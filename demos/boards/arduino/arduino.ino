// The built-in character on an ILI9341 display, through Adafruit's library.
// To use your own: zoetrope bake MODEL --technique skinned --target m0 --out hero.h
#include <Adafruit_ILI9341.h>
#include <zoetrope_embedded.h>

#include "hero.h"

constexpr int WIDTH = 320, HEIGHT = 240, STRIP_ROWS = 2, CS_PIN = 10, DC_PIN = 9;

static Adafruit_ILI9341 display(CS_PIN, DC_PIN);
static zoe_embedded_model hero;
static zoe_embedded_actor actor;
static zoe_embedded_scene scene;
alignas(8) static uint8_t block[24000];
static uint16_t strip[WIDTH * STRIP_ROWS];

static void stop_if(const char *problem)
{
    while (problem) {
        Serial.println(problem);
        delay(1000);
    }
}

void setup()
{
    Serial.begin(115200);
    display.begin();
    display.setRotation(1);
    stop_if(zoe_embedded_open(&hero, hero_pack, sizeof hero_pack, &zoe_embedded_skinned));
    actor = zoe_embedded_actor_of(&hero);
    zoe_embedded_play(&actor, zoe_embedded_find_clip(&hero, "walk"), 500);
    scene = zoe_embedded_scene_of(&actor, 1, WIDTH, HEIGHT);
}

void loop()
{
    static uint32_t before = millis();
    const uint32_t now = millis();
    zoe_embedded_advance(&actor, now - before);
    before = now;
    actor.world_from_model = zoe_embedded_place(0, 0, 0, zoe_angle(now * 8), ZOE_FIXED(1));
    stop_if(zoe_embedded_prepare(&scene, block, sizeof block));
    for (int top = 0; top < HEIGHT; top += STRIP_ROWS) {
        zoe_embedded_draw(block, strip, WIDTH * sizeof *strip, top, STRIP_ROWS);
        display.drawRGBBitmap(0, top, strip, WIDTH, STRIP_ROWS);
    }
}
