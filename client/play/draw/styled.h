/* Text in colours and bold, wrapped. Whatever colour is asked for, it can be read. */
#pragma once

#include "client/play/draw/canvas.h"

enum { STYLED_ROWS_MAX = HAMLET_TEXT_BYTES };

/* It borrows the text. */
typedef struct {
    const HamletText *text;
    struct {
        int16_t start, end, width;
    } rows[STYLED_ROWS_MAX];
    int count, width;
    bool is_cut; /* the last row ends in dots */
} Styled;

typedef enum { ON_PAPER, ON_DARK, ON_BUTTON, ON_ANYTHING } Ground;

typedef struct {
    Ground ground;
    Colour usual; /* where the text has no colour of its own */
    double faded; /* from 0 to 1, which is gone */
    int larger;   /* letters are 1 + this times as large */
    TextOrder order;
} Pen;

/* Without spans. What is too long is cut. */
HamletText styled_plain(const char *text);
/* Breaks at line breaks, and at spaces where it can. */
void styled_wrap(Styled *styled, const HamletText *text, int width, int rows_max);
void styled_draw_row(Canvas *canvas, const Styled *styled, int row, int x, int y, Pen pen);
/* Each gives the height. */
int styled_draw(Canvas *canvas, const Styled *styled, int x, int y, Pen pen);
int styled_draw_centred(Canvas *canvas, const Styled *styled, int middle, int y, Pen pen);
/* On one row. */
int styled_width(const HamletText *text);
