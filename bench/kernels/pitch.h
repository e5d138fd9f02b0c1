/* The distance between the rows of a pitched image. */
#define PITCH(row_bytes) (((row_bytes) + 511) / 512 * 512)
