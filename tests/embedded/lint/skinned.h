/* Stands in for a baked header while the ROM is linted. */
static const unsigned char skinned_pack[4];
