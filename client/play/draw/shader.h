/* OpenGL programs. */
#pragma once

#include <stddef.h>

#include "base/error.h"
#include "client/play/system/gl.h"

/* `shared` is put before the text of both stages. */
bool shader_build(GLuint *program, const char *shared, const char *vertex, const char *fragment,
                  Error *error);

typedef struct {
    GLint count;
    GLenum type;
    bool normalized;
    size_t offset;
} Attribute;

/* Describes the bound buffer's vertices to the bound vertex array, from location 0 up. */
void shader_set_attributes(const Attribute *attributes, size_t count, size_t vertex_size);
/* glBufferData, but that nothing is nothing: in a browser a size of 0 means all of memory. */
void shader_fill_buffer(GLenum target, const void *data, size_t size, GLenum usage);
