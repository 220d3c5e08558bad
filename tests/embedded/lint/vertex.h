/* Stands in for a baked header while the ROM is linted. */
static const unsigned char vertex_pack[4];
