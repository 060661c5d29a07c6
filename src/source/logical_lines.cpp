#include "source/logical_lines.h"

#include <algorithm>
#include <utility>

namespace mlassay {

bool LogicalLine::has_word(std::string_view word) const {
    return std::ranges::any_of(
        code, [&](const Token& token) { return token.kind == PythonToken::Kind::word && token.text == word; });
}

std::vector<LogicalLine> logical_lines_of(const Source& source) {
    const std::string text = source.text();
    std::vector<LogicalLine> lines;
    LogicalLine open{.first = 1};
    int number = 1;
    std::size_t counted = 0;
    const auto close = [&] {
        open.last = number;
        if (!open.code.empty()) open.indentation = indentation_of(source.line(open.first));
        lines.push_back(std::exchange(open, {}));
    };
    for (const PythonToken& token : python_tokens(text)) {
        const std::string_view passed = std::string_view(text).substr(counted, token.start - counted);
        number += static_cast<int>(std::ranges::count(passed, '\n'));
        counted = token.start;
        if (token.kind == PythonToken::Kind::end_of_statement) {
            if (!open.code.empty()) close();
            open.first = number + 1;
        } else {
            (token.kind == PythonToken::Kind::comment ? open.comments : open.code)
                .push_back({token.kind, text.substr(token.start, token.end - token.start), number,
                            token.start > 0 ? text[token.start - 1] : '\n', text[token.end]});
        }
    }
    if (!open.code.empty() || !open.comments.empty()) close();
    return lines;
}

std::string indentation_of(const std::string& line) {
    const std::string blank = line.substr(0, line.find_first_not_of(" \t\f"));
    return blank.substr(blank.rfind('\f') + 1);
}

}  // namespace mlassay
