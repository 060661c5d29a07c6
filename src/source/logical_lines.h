#pragma once

#include <string>
#include <vector>

#include "base/python_text.h"
#include "source/source.h"

namespace mlassay {

/// A simple statement or the head of a block, with all the lines over which its brackets and strings run.
struct LogicalLine {
    struct Token {
        PythonToken::Kind kind;
        std::string text;
        int line = 0;
        char before = 0;  // the characters next to it, since operators are no tokens
        char after = 0;
    };

    int first = 0;
    int last = 0;
    std::string indentation;
    std::vector<Token> code;      // never empty, except after the file's last statement
    std::vector<Token> comments;  // those within it, at its end, and on the lines since the one before

    [[nodiscard]] bool has_word(std::string_view word) const;
};

std::vector<LogicalLine> logical_lines_of(const Source& source);

/// Python starts counting it again at a form feed.
std::string indentation_of(const std::string& line);

}  // namespace mlassay
