#include "client/play/draw/canvas.h"

#include "base/numbers.h"
#include "client/play/draw/art.h"

void canvas_clear(int width_pixels, int height_pixels) {
    glViewport(0, 0, width_pixels, height_pixels);
    glClearColor(0.09F, 0.1F, 0.11F, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

void canvas_begin(Canvas *canvas, int width_pixels, int height_pixels) {
    int width_min = canvas->is_narrow ? CANVAS_HEIGHT_MIN : CANVAS_WIDTH_MIN;
    int fitting = MIN_OF(width_pixels / width_min, height_pixels / CANVAS_HEIGHT_MIN);
    canvas->scale = MAX_OF(fitting * (4 - canvas->quarters_smaller) / 4, 1);
    canvas->width = width_pixels / canvas->scale;
    canvas->height = height_pixels / canvas->scale;
    canvas->height_pixels = height_pixels;
    mat4 matrix;
    glm_ortho(0, (float)width_pixels / (float)canvas->scale,
              (float)height_pixels / (float)canvas->scale, 0, -1, 1, matrix);
    glDisable(GL_DEPTH_TEST);
    batch_begin(canvas->batch, matrix);
}

void canvas_clip(Canvas *canvas, Rect clip) {
    int scale = canvas->scale;
    batch_flush(canvas->batch);
    canvas->clip = clip;
    if (clip.width) {
        glEnable(GL_SCISSOR_TEST);
        glScissor(clip.x * scale, canvas->height_pixels - (clip.y + clip.height) * scale,
                  clip.width * scale, clip.height * scale);
    } else {
        glDisable(GL_SCISSOR_TEST);
    }
}

void canvas_tile(Canvas *canvas, Rect rect, int tile, float share, Colour tint) {
    Panel panel =
        panel_flat((float)rect.x, (float)rect.y, (float)rect.x + (float)rect.width * share,
                   (float)(rect.y + rect.height), tile);
    panel.uvs[1][0] = panel.uvs[3][0] = share;
    batch_add(canvas->batch, &panel, NULL, tint);
}

void canvas_fill(Canvas *canvas, Rect rect, Colour colour) {
    canvas_tile(canvas, rect, art_tile(ART_PLAIN), 1, colour);
}

void canvas_frame(Canvas *canvas, Rect rect, Colour lit, Colour shaded) {
    canvas_fill(canvas, (Rect){rect.x, rect.y, rect.width - 1, 1}, lit);
    canvas_fill(canvas, (Rect){rect.x, rect.y + 1, 1, rect.height - 2}, lit);
    canvas_fill(canvas, (Rect){rect.x, rect.y + rect.height - 1, rect.width, 1}, shaded);
    canvas_fill(canvas, (Rect){rect.x + rect.width - 1, rect.y, 1, rect.height - 1}, shaded);
}

void canvas_model(Canvas *canvas, float x, float y, float edge, const vec3 offset,
                  const Model *model, Colour tint) {
    float across = 0.707F * edge, down = across / 2, up = 0.866F * edge;
    mat4 transform = {{across, down}, {0, -up}, {-across, down}, {x, y, 0, 1}};
    glm_translate(transform, (vec3){offset[0], offset[1], offset[2]});
    ARRAY_EACH (i, &model->panels) {
        const Panel *panel = &model->panels.items[i];
        if (panel->normal[0] + panel->normal[1] + panel->normal[2] > 0) {
            batch_add(canvas->batch, panel, transform, tint);
        }
    }
}

void canvas_icon(Canvas *canvas, int x, int y, const Model *model, Colour tint) {
    if (model->is_flat) {
        canvas_tile(canvas, (Rect){x, y, ICON_EDGE, ICON_EDGE}, model->tile, 1, tint);
    } else {
        canvas_model(canvas, (float)x + ICON_EDGE / 2.0F, (float)y + ICON_EDGE / 2.0F, 10,
                     (vec3){-0.5F, -0.5F, -0.5F}, model, tint);
    }
}

static void add_text(Canvas *canvas, int x, int y, int size, Colour colour, const char *text) {
    TextLine line;
    text_lay_out(&line, text, FROM_THE_LEFT);
    text_draw(canvas->batch, &line, (float)x, (float)y, (float)size, NULL, colour);
}

void canvas_text(Canvas *canvas, int x, int y, Colour colour, const char *text) {
    add_text(canvas, x, y, 1, colour, text);
}

void canvas_heading(Canvas *canvas, int middle, int y, int size, Colour colour, const char *text) {
    add_text(canvas, middle - size * text_width(text) / 2, y, size, colour, text);
}

void canvas_text_centred(Canvas *canvas, int middle, int y, Colour colour, const char *text) {
    canvas_heading(canvas, middle, y, 1, colour, text);
}
