#include "client/play/draw/shader.h"

static bool attach(GLuint program, GLenum stage, const char *shared, const char *text,
                   Error *error) {
    GLuint shader = glCreateShader(stage);
    GLint compiled = 0;
    glShaderSource(shader, 3, (const char *[]){SHADER_PREAMBLE, shared, text}, NULL);
    glCompileShader(shader);
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    glGetShaderInfoLog(shader, sizeof error->message, NULL, error->message);
    glAttachShader(program, shader);
    glDeleteShader(shader);
    return compiled;
}

bool shader_build(GLuint *program, const char *shared, const char *vertex, const char *fragment,
                  Error *error) {
    GLint linked = 0;
    *program = glCreateProgram();
    error->message[0] = '\0';
    if (attach(*program, GL_VERTEX_SHADER, shared, vertex, error) &&
        attach(*program, GL_FRAGMENT_SHADER, shared, fragment, error)) {
        glLinkProgram(*program);
        glGetProgramiv(*program, GL_LINK_STATUS, &linked);
        glGetProgramInfoLog(*program, sizeof error->message, NULL, error->message);
    }
    return linked || FAIL(error, "the graphics driver refused a shader: %s", error->message);
}

void shader_set_attributes(const Attribute *attributes, size_t count, size_t vertex_size) {
    for (GLuint i = 0; i < count; i++) {
        glEnableVertexAttribArray(i);
        glVertexAttribPointer(i, attributes[i].count, attributes[i].type, attributes[i].normalized,
                              (GLsizei)vertex_size, (const void *)attributes[i].offset);
    }
}

void shader_fill_buffer(GLenum target, const void *data, size_t size, GLenum usage) {
    glBufferData(target, (GLsizeiptr)size, size ? data : NULL, usage);
}
