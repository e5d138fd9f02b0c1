#include "texture/cube.h"

/* Which axis runs along a face's rows and columns, and in which direction. */
static const struct face {
    unsigned axes[2];
    float signs[2];
} faces[CUBE_FACES] = {
    {{2, 1}, {-1, -1}}, {{2, 1}, {1, -1}}, {{0, 2}, {1, 1}},
    {{0, 2}, {1, -1}},  {{0, 1}, {1, -1}}, {{0, 1}, {-1, -1}},
};

/* Scales a direction to end on the cube, and returns its major axis. Later axes win ties. */
static unsigned scale_to_cube(const float direction[3], float point[3])
{
    float scale = 1 / fmaxf(fmaxf(fabsf(direction[0]), fabsf(direction[1])), fabsf(direction[2]));
    unsigned major = 0;

    for (unsigned axis = 0; axis < 3; axis++) {
        point[axis] = direction[axis] * scale;
        point[axis] = clamp_real(point[axis], -1, 1);
        if (fabsf(point[axis]) >= fabsf(point[major]))
            major = axis;
    }
    return major;
}

unsigned cube_project(const float direction[3], float place[2])
{
    float point[3];
    unsigned major = scale_to_cube(direction, point), face = 2 * major + (point[major] < 0);

    for (unsigned i = 0; i < 2; i++)
        place[i] =
            floorf(point[faces[face].axes[i]] * faces[face].signs[i] * 0x1p23F) * 0x1p-24F + 0.5F;
    return face;
}

void cube_measure_step(const float direction[3], const float step[3], float distance[3])
{
    float moved[3], from[3], to[3];

    for (unsigned axis = 0; axis < 3; axis++)
        moved[axis] = direction[axis] + step[axis];

    unsigned major = scale_to_cube(direction, from), next = scale_to_cube(moved, to);

    for (unsigned axis = 0; axis < 3; axis++)
        distance[axis] = (to[axis] - from[axis]) / 2;
    /* A step over an edge is measured with the next face folded flat. */
    if (next != major) {
        distance[next] += copysignf(distance[major], to[next]);
        distance[major] = 0;
    }
}

uintptr_t cube_find_neighbour(const struct texture_level *level, unsigned texel_bytes,
                              uint32_t layer, int32_t x, int32_t y)
{
    unsigned face = layer % CUBE_FACES;
    const int32_t indices[2] = {x, y}, last = (int32_t)level->width - 1;
    float width = (float)level->width, direction[3], place[2];

    /* Just past the edge, so that the other coordinate stays within its texel. */
    direction[face / 2] = face % 2 ? -1 : 1;
    for (unsigned i = 0; i < 2; i++)
        direction[faces[face].axes[i]] =
            faces[face].signs[i] *
            clamp_real((float)(2 * indices[i] + 1) / width - 1, -1.000001F, 1.000001F);
    layer += cube_project(direction, place) - face;
    return (uintptr_t)level->bytes + layer * level->layer_pitch +
           (size_t)clamp_integer((int32_t)(place[1] * width), 0, last) * level->pitch +
           (size_t)clamp_integer((int32_t)(place[0] * width), 0, last) * texel_bytes;
}
