#include "server/content/files/comments.h"

#include <ctype.h>

#include "base/text.h"

bool tag_comment_next(Bytes *text, TagComment *comment) {
    const uint8_t *data = text->data;
    for (size_t at = 0; at < text->size; at++) {
        comment->line += data[at] == '\n';
        if (data[at] != '#' || (at > 0 && !strchr(" \t\n{[,", data[at - 1]))) {
            continue;
        }
        size_t word = at + 1, rest = word;
        while (rest < text->size && (isalnum(data[rest]) || data[rest] == '_')) {
            rest++;
        }
        while (at + 1 < text->size && data[at + 1] != '\n') {
            at++;
        }
        if (rest > word) {
            text_print(comment->word, sizeof comment->word, "%.*s", (int)(rest - word),
                       (const char *)data + word);
            comment->rest = (Bytes){data + rest, at + 1 - rest};
            *text = (Bytes){data + at + 1, text->size - at - 1};
            return true;
        }
    }
    return false;
}

bool tag_comment_hides_bracket(const TagComment *comment) {
    int depth = 0;
    for (size_t at = 0; at < comment->rest.size && depth >= 0; at++) {
        uint8_t sign = comment->rest.data[at];
        depth += (sign == '{' || sign == '[') - (sign == '}' || sign == ']');
    }
    return depth < 0;
}

bool tag_comment_is_entry(const TagComment *comment) {
    Bytes rest = comment->rest;
    size_t at = 0;
    while (at < rest.size && strchr(": \t", rest.data[at])) {
        at++;
    }
    return at < rest.size && memchr(rest.data, ':', at) && isdigit(rest.data[at]);
}
