/* Stands in for a baked header while the ROM is linted. */
static const unsigned char rigid_pack[4];
