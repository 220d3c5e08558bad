// The built-in character, dithered to one bit, on an SSD1306 display of 128 by 64 pixels.
#include <Adafruit_SSD1306.h>
#include <zoetrope_embedded.h>

#include "hero.h"

constexpr int WIDTH = 128, HEIGHT = 64;

static Adafruit_SSD1306 display(WIDTH, HEIGHT);
static zoe_embedded_model hero;
static const char *problem;
alignas(8) static uint8_t block[24000];
static uint8_t bits[HEIGHT][WIDTH / 8];

void setup()
{
    Serial.begin(115200);
    display.begin(SSD1306_SWITCHCAPVCC, 0x3c);
    problem = zoe_embedded_open(&hero, hero_pack, sizeof hero_pack, &zoe_embedded_skinned);
}

void loop()
{
    if (problem) {
        Serial.println(problem);
        return;
    }
    zoe_embedded_actor actor = zoe_embedded_actor_of(&hero);
    actor.clip = zoe_embedded_find_clip(&hero, "walk");
    zoe_embedded_advance(&actor, millis());
    zoe_embedded_scene scene = zoe_embedded_scene_of(&actor, 1, WIDTH, HEIGHT);
    scene.format = ZOE_EMBEDDED_MONO;
    scene.background = 0;
    problem = zoe_embedded_prepare(&scene, block, sizeof block);
    zoe_embedded_draw(block, bits, sizeof *bits, 0, HEIGHT);
    display.drawBitmap(0, 0, *bits, WIDTH, HEIGHT, SSD1306_WHITE, SSD1306_BLACK);
    display.display();
}
