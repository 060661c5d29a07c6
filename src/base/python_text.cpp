#include "base/python_text.h"

#include <cctype>

#include "base/text.h"

namespace mlassay {
namespace {

bool is_in_word(char letter) {
    const auto byte = static_cast<unsigned char>(letter);
    return std::isalnum(byte) != 0 || letter == '_' || byte > 0x7F;
}

std::size_t end_of_string(std::string_view source, std::size_t start) {
    const std::string triple(3, source[start]);
    const std::string_view quote = source.substr(start, source.substr(start).starts_with(triple) ? 3 : 1);
    for (std::size_t at = start + quote.size(); at < source.size(); at += source[at] == '\\' ? 2U : 1U) {
        if (source.substr(at).starts_with(quote)) return at + quote.size();
        if (source[at] == '\n' && quote.size() == 1) return at;
    }
    return source.size();
}

}  // namespace

std::vector<PythonToken> python_tokens(std::string_view source) {
    using enum PythonToken::Kind;
    std::vector<PythonToken> tokens;
    int depth = 0;
    for (std::size_t at = 0, end = 1; at < source.size(); at = end++) {
        const char letter = source[at];
        if (letter == '#') {
            end = std::min(source.find('\n', at), source.size());
            tokens.push_back({comment, at, end});
        } else if (letter == '"' || letter == '\'') {
            end = end_of_string(source, at);
            tokens.push_back({string, at, end});
        } else if (is_in_word(letter)) {
            const bool is_number = letter >= '0' && letter <= '9';
            while (end < source.size() && (is_in_word(source[end]) || (is_number && source[end] == '.'))) ++end;
            tokens.push_back({is_number ? number : word, at, end});
        } else if (letter == '\\') {
            ++end;
        } else if (letter == '\n' && depth == 0) {
            tokens.push_back({end_of_statement, at, end});
        } else if (contains("([{", {&letter, 1})) {
            ++depth;
        } else if (contains(")]}", {&letter, 1})) {
            depth = std::max(depth - 1, 0);
        }
    }
    return tokens;
}

std::string without_comment(std::string_view line) {
    const std::vector<PythonToken> tokens = python_tokens(line);
    const auto comment = std::ranges::find(tokens, PythonToken::Kind::comment, &PythonToken::kind);
    return std::string(trim(comment == tokens.end() ? line : line.substr(0, comment->start)));
}

}  // namespace mlassay
