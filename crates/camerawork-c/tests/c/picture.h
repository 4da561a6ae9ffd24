// A scene for a real graphics API to draw, and the check of what it drew.
#pragma once

#include "check.h"

enum { WIDTH = 160, HEIGHT = 120, BOX_COUNT = 6, CORNER_COUNT = 36 * BOX_COUNT };

// Rows run from the top.
typedef struct {
    // The red of a pixel is one more than the number of its box, or 0 for none.
    uint8_t color[HEIGHT][WIDTH][4];
    float depth[HEIGHT][WIDTH];
} Picture;

// Draws the corners as triangles, with the API's default viewport, leaving out clockwise ones.
typedef void Draw(const CwView *view, bool reversed, Picture *picture);

// x, y, z and red, from 0 to 1.
void scene_corners(float corners[CORNER_COUNT][4]);

// Every lens must draw right under `clip`, and wrong under `wrong_clip`.
void check_convention(const char *name, Draw *draw, CwClip clip, CwClip wrong_clip);
