/* This replaces a baked header, so that the example can be linted before anything is built. */
extern const unsigned char hero_pack[4];
