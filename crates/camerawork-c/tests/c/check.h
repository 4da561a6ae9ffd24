#pragma once

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include <camerawork.h>

#define CHECK(condition)                                                                           \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            fprintf(stderr, "%s:%d: failed: %s\nlast error: %s\n", __FILE__, __LINE__, #condition, \
                    cw_error_message());                                                           \
            exit(1);                                                                               \
        }                                                                                          \
    } while (0)

#define OK(call) CHECK((call) == CW_OK)
#define DEGREES (3.14159265358979323846 / 180)
