#pragma once

#include <cstdint>
#include <exception>
#include <string_view>
#include <vector>

namespace mlassay::syntax {

/// The source is wrong, or holds something that not every Python from 3.9 on reads alike, or is too rare to bother.
struct Unsure : std::exception {};

inline void insist(bool holds) {
    if (!holds) throw Unsure();
}

/// A keyword or operator as a number: its characters, of which it has at most eight.
constexpr std::uint64_t code_of(std::string_view word) {
    std::uint64_t code = 0;
    for (const char letter : word) code = (code << 8U) | static_cast<unsigned char>(letter);
    return code;
}

consteval std::uint64_t operator""_w(const char* word, std::size_t size) { return code_of({word, size}); }

struct Token {
    std::uint64_t code = 0;  // for all but keywords and operators, one of those below
    std::string_view text;
    int line = 1;
    int last_line = 1;
};

constexpr std::uint64_t kName = 1, kInteger = 2, kReal = 3, kImaginary = 4, kString = 5;
constexpr std::uint64_t kNewline = 6, kIndent = 7, kDedent = 8, kEnd = 9;

/// The source's lines end in `\n` alone, and a null character follows it. Throws `Unsure`.
std::vector<Token> tokenize(std::string_view source, int first_line = 1);

}  // namespace mlassay::syntax
