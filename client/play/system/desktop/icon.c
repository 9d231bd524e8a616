/* Paints icon.svg for the window. The build hands over its polygons. */
#include "base/memory.h"
#include "client/play/system/desktop/window.h"

enum { SVG_EDGE = 64, EDGE = 128, CORNERS = 4 };

static const struct {
    uint32_t colour;
    double points[2 * CORNERS];
} polygons[] = {ICON_POLYGONS};

static bool is_inside(const double *points, double x, double y) {
    bool left = false, right = false;
    for (size_t i = 0; i < CORNERS; i++) {
        const double *from = points + 2 * i, *to = points + 2 * ((i + 1) % CORNERS);
        double side = (to[0] - from[0]) * (y - from[1]) - (to[1] - from[1]) * (x - from[0]);
        left |= side < 0;
        right |= side > 0;
    }
    return !(left && right);
}

void desktop_set_icon(SDL_Window *window) {
    SDL_Surface *icon =
        memory_checked(SDL_CreateRGBSurfaceWithFormat(0, EDGE, EDGE, 32, SDL_PIXELFORMAT_ARGB8888));
    uint32_t *pixel = icon->pixels;
    for (int y = 0; y < EDGE; y++) {
        for (int x = 0; x < EDGE; x++, pixel++) {
            for (size_t i = 0; i < COUNT_OF(polygons); i++) {
                if (is_inside(polygons[i].points, (x + 0.5) * SVG_EDGE / EDGE,
                              (y + 0.5) * SVG_EDGE / EDGE)) {
                    *pixel = 0xFF000000 | polygons[i].colour;
                }
            }
        }
    }
    SDL_SetWindowIcon(window, icon);
    SDL_FreeSurface(icon);
}
