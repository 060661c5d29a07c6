#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace mlassay {

struct PythonToken {
    enum class Kind : std::uint8_t { comment, string, number, word, end_of_statement };

    Kind kind;
    std::size_t start;
    std::size_t end;
};

/// Enough to tell comments from strings, and to colour source. Operators are left out. Lines end in `\n`.
std::vector<PythonToken> python_tokens(std::string_view source);

/// Trimmed, too.
std::string without_comment(std::string_view line);

}  // namespace mlassay
