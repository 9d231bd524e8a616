/* OpenGL, of which the game uses what version 3.3 and WebGL 2 share. */
#pragma once

#ifdef __EMSCRIPTEN__
#include <GLES3/gl3.h>
#define SHADER_PREAMBLE                                                                            \
    "#version 300 es\nprecision highp float;\nprecision highp int;\n"                              \
    "precision mediump sampler2DArray;\nprecision highp usampler2D;\n"
#else
#include <epoxy/gl.h>
#define SHADER_PREAMBLE "#version 330 core\n"
#endif
