#pragma once

#include <algorithm>
#include <cstddef>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace mlassay {

std::vector<std::string> split(std::string_view text, char separator);
std::vector<std::string> split_words(std::string_view text);
std::string_view trim(std::string_view text);
std::string replace_all(std::string text, std::string_view from, std::string_view to);

/// Change ASCII letters only.
std::string ascii_lower(std::string text);
std::string ascii_upper(std::string text);

/// The parts of a dotted name: `a`, `b.c`, `a.b` and `c` of `a.b.c`.
std::string first_part(std::string_view dotted);
std::string after_first_part(std::string_view dotted);
std::string before_last_part(std::string_view dotted);
std::string last_part(std::string_view dotted);
/// Whether `dotted` is `parent` or lies below it.
bool is_within(std::string_view dotted, std::string_view parent, char separator = '.');

inline bool contains(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }
bool contains_any(std::string_view text, std::initializer_list<std::string_view> parts);
bool is_one_of(std::string_view text, std::initializer_list<std::string_view> options);

template <typename Range, typename Item>
bool has(const Range& range, const Item& item) {
    return std::find(range.begin(), range.end(), item) != range.end();
}

/// A byte that starts no UTF-8 sequence is read as Latin-1.
std::u32string decode_utf8(std::string_view text);
std::string encode_utf8(std::u32string_view text);

/// At most `length` characters, the last three of them dots where something was cut.
std::string abbreviate(std::string_view text, std::size_t length);
/// Makes a user's text safe to show on one line of a terminal, character for character.
std::string printable(std::string_view text);
/// "1 case", "2 cases". `plural` is needed only where an "s" won't do.
std::string count_of(std::size_t count, std::string_view noun, std::string_view plural = "");
std::size_t edit_distance(std::string_view from, std::string_view to);
/// The candidate that `word` is most likely a misspelling of, or nothing.
std::string nearest(std::string_view word, const std::vector<std::string>& candidates);

}  // namespace mlassay
