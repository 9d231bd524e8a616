/* Parses a file's YAML, and looks for the slip behind an error of syntax. */
#include "server/content/files/document.h"
#include "server/content/files/lookalikes.h"

static void start_parser(yaml_parser_t *parser, const Source *source) {
    memory_checked(yaml_parser_initialize(parser) ? parser : NULL);
    const uint8_t *text = source->text.size ? source->text.data : (const uint8_t *)"";
    yaml_parser_set_input_string(parser, text, source->text.size);
}

/* libyaml says where it gave up, which may be lines past the character that misled it. */
static void blame_lookalike(Document *document, size_t first_line, size_t last_line) {
    enum { LINES_MAX = 64 };
    Bytes text = buffer_bytes(&document->source->text);
    for (size_t line = first_line; line <= last_line && line < first_line + LINES_MAX; line++) {
        Error advice;
        if (lookalike_in_line(bytes_line(text, line), &advice)) {
            error_set(&document->error, "%s; on line %zu %s", document->error.message, line + 1,
                      advice.message);
            return;
        }
    }
}

void document_fail_comment(Document *document, const TagComment *comment) {
    Error cause;
    error_set(&cause, TAG_COMMENT_ADVICE "; or, if a comment is meant, put a space after the #",
              comment->word, comment->word);
    document_fail_at(document, comment->line, cause.message);
}

/* libyaml gives up lines after the bracket that it missed. */
static void blame_comment(Document *document, size_t first_line, size_t last_line) {
    Bytes text = buffer_bytes(&document->source->text);
    for (TagComment it = {0}; tag_comment_next(&text, &it) && it.line <= last_line;) {
        if (it.line >= first_line && tag_comment_hides_bracket(&it)) {
            document_fail_comment(document, &it);
            return;
        }
    }
}

static void fail_syntax(Document *document, const yaml_parser_t *parser) {
    size_t line = parser->problem_mark.line;
    if (parser->error == YAML_READER_ERROR) { /* which gives an offset and no line */
        const Buffer *text = &document->source->text;
        for (size_t at = 0; at < parser->problem_offset && at < text->size; at++) {
            line += text->data[at] == '\n';
        }
    }
    Bytes culprit = bytes_line(buffer_bytes(&document->source->text), line);
    const char *slip = line_start_slip(culprit);
    size_t column = parser->problem_mark.column;
    if (column > 0 && column < culprit.size && culprit.data[column] == '%') {
        slip = "a value that starts with % needs quotes, and variables are not expanded";
    }
    Error cause;
    if (slip && parser->error != YAML_READER_ERROR) {
        error_set(&cause, "not valid YAML: %s", slip);
        document_fail_at(document, line, cause.message);
        return;
    }
    error_set(&cause, "%s: %s%s%s",
              parser->error == YAML_READER_ERROR ? "not UTF-8 text" : "not valid YAML",
              parser->problem ? parser->problem : "unreadable", parser->context ? " " : "",
              parser->context ? parser->context : "");
    document_fail_at(document, line, cause.message);
}

static void check_plain_value(Document *document, const yaml_event_t *event) {
    Error advice;
    if (event->type == YAML_SCALAR_EVENT && event->data.scalar.style == YAML_PLAIN_SCALAR_STYLE &&
        lookalike_spoils((Bytes){event->data.scalar.value, event->data.scalar.length}, &advice)) {
        /* A value runs on into a next line that only looks empty. */
        Bytes first = bytes_line(buffer_bytes(&document->source->text), event->start_mark.line);
        bool is_on_first = lookalike_find(first, &(Error){""});
        document_fail_at(document, (is_on_first ? event->start_mark : event->end_mark).line,
                         advice.message);
    }
}

static bool opens_bracket(const yaml_event_t *event) {
    return (event->type == YAML_SEQUENCE_START_EVENT &&
            event->data.sequence_start.style == YAML_FLOW_SEQUENCE_STYLE) ||
           (event->type == YAML_MAPPING_START_EVENT &&
            event->data.mapping_start.style == YAML_FLOW_MAPPING_STYLE);
}

/* Runs before loading, whose time grows with the square of the depth. */
static void check_outline(Document *document) {
    yaml_parser_t parser;
    start_parser(&parser, document->source);
    int depth = 0, brackets = 0, documents = 0;
    size_t understood_line = 0, unbracketed_line = 0;
    for (yaml_event_type_t type = YAML_NO_EVENT;
         type != YAML_STREAM_END_EVENT && !document->failed;) {
        yaml_event_t event;
        if (!yaml_parser_parse(&parser, &event)) {
            blame_comment(document, unbracketed_line, parser.problem_mark.line);
            fail_syntax(document, &parser);
            if (parser.error != YAML_READER_ERROR) {
                blame_lookalike(document, understood_line, parser.problem_mark.line);
            }
            break;
        }
        understood_line = event.start_mark.line;
        check_plain_value(document, &event);
        type = event.type;
        int step = (type == YAML_SEQUENCE_START_EVENT || type == YAML_MAPPING_START_EVENT) -
                   (type == YAML_SEQUENCE_END_EVENT || type == YAML_MAPPING_END_EVENT);
        depth += step;
        unbracketed_line = brackets ? unbracketed_line : event.end_mark.line;
        brackets += brackets || opens_bracket(&event) ? step : 0;
        documents += type == YAML_DOCUMENT_START_EVENT;
        if (depth > DOCUMENT_DEPTH_MAX) {
            Error cause;
            error_set(&cause, "nested more than %d deep", DOCUMENT_DEPTH_MAX);
            document_fail_at(document, event.start_mark.line, cause.message);
        } else if (documents > 1) {
            document_fail_at(document, event.start_mark.line, "a second document starts here");
        }
        yaml_event_delete(&event);
    }
    yaml_parser_delete(&parser);
}

Node document_open(Document *document, const Source *source) {
    *document = (Document){.source = source};
    check_outline(document);
    if (!document->failed) {
        yaml_parser_t parser;
        start_parser(&parser, source);
        document->loaded = yaml_parser_load(&parser, &document->yaml);
        if (!document->loaded) {
            fail_syntax(document, &parser);
        }
        yaml_parser_delete(&parser);
    }
    return document_root(document);
}
