#include "base/text.h"

#include <fmt/format.h>

#include <array>
#include <bit>
#include <numeric>

namespace mlassay {
namespace {

constexpr std::string_view kSpaces = " \t\r\n\f\v";
// The least character that takes two, three and four bytes.
constexpr std::array<char32_t, 3> kLeastOfLength{0x80, 0x800, 0x10000};

std::string shift_letters(std::string text, char from, char to) {
    for (char& letter : text) {
        if (letter >= from && letter < from + 26) letter = static_cast<char>(letter - from + to);
    }
    return text;
}

}  // namespace

std::vector<std::string> split(std::string_view text, char separator) {
    std::vector<std::string> parts;
    for (std::size_t start = 0; start <= text.size();) {
        const std::size_t end = std::min(text.find(separator, start), text.size());
        parts.emplace_back(text.substr(start, end - start));
        start = end + 1;
    }
    return parts;
}

std::vector<std::string> split_words(std::string_view text) {
    std::vector<std::string> words;
    for (text = trim(text); !text.empty(); text = trim(text.substr(words.back().size()))) {
        words.emplace_back(text.substr(0, text.find_first_of(kSpaces)));
    }
    return words;
}

std::string_view trim(std::string_view text) {
    const std::size_t start = text.find_first_not_of(kSpaces);
    if (start == std::string_view::npos) return {};
    return text.substr(start, text.find_last_not_of(kSpaces) - start + 1);
}

std::string replace_all(std::string text, std::string_view from, std::string_view to) {
    if (from.empty()) return text;
    for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
        text.replace(at, from.size(), to);
    }
    return text;
}

std::string ascii_lower(std::string text) { return shift_letters(std::move(text), 'A', 'a'); }
std::string ascii_upper(std::string text) { return shift_letters(std::move(text), 'a', 'A'); }

std::string first_part(std::string_view dotted) { return std::string(dotted.substr(0, dotted.find('.'))); }

std::string after_first_part(std::string_view dotted) {
    const std::size_t dot = dotted.find('.');
    return dot == std::string_view::npos ? "" : std::string(dotted.substr(dot + 1));
}

std::string before_last_part(std::string_view dotted) {
    const std::size_t dot = dotted.rfind('.');
    return dot == std::string_view::npos ? "" : std::string(dotted.substr(0, dot));
}

std::string last_part(std::string_view dotted) { return std::string(dotted.substr(dotted.rfind('.') + 1)); }

bool is_within(std::string_view dotted, std::string_view parent, char separator) {
    return dotted.starts_with(parent) && (dotted.size() == parent.size() || dotted[parent.size()] == separator);
}

bool contains_any(std::string_view text, std::initializer_list<std::string_view> parts) {
    return std::ranges::any_of(parts, [&](std::string_view part) { return contains(text, part); });
}

bool is_one_of(std::string_view text, std::initializer_list<std::string_view> options) { return has(options, text); }

std::u32string decode_utf8(std::string_view text) {
    std::u32string decoded;
    while (!text.empty()) {
        const auto lead = static_cast<unsigned char>(text[0]);
        const auto length = static_cast<std::size_t>(std::countl_one(lead));
        bool valid = length >= 2 && length <= 4 && length <= text.size();
        char32_t letter = lead & (0x7FU >> length);
        for (std::size_t i = 1; valid && i < length; ++i) {
            const auto next = static_cast<unsigned char>(text[i]);
            valid = (next & 0xC0U) == 0x80U;
            letter = (letter << 6U) | (next & 0x3FU);
        }
        const bool is_surrogate = letter >= 0xD800 && letter < 0xE000;
        valid = valid && letter >= kLeastOfLength.at(length - 2) && letter <= 0x10FFFF && !is_surrogate;
        decoded.push_back(valid ? letter : lead);
        text.remove_prefix(valid ? length : 1);
    }
    return decoded;
}

std::string encode_utf8(std::u32string_view text) {
    constexpr std::array<unsigned, 4> kLeads{0x00, 0xC0, 0xE0, 0xF0};
    std::string encoded;
    for (const char32_t letter : text) {
        auto tail = static_cast<unsigned>(std::ranges::upper_bound(kLeastOfLength, letter) - kLeastOfLength.begin());
        encoded.push_back(static_cast<char>(kLeads.at(tail) | (letter >> (6 * tail))));
        while (tail-- > 0) encoded.push_back(static_cast<char>(0x80U | ((letter >> (6 * tail)) & 0x3FU)));
    }
    return encoded;
}

std::string abbreviate(std::string_view text, std::size_t length) {
    const std::u32string letters = decode_utf8(text);
    return letters.size() <= length ? std::string(text) : encode_utf8(letters.substr(0, length - 3)) + "...";
}

std::string printable(std::string_view text) {
    std::u32string letters = decode_utf8(text);
    for (char32_t& letter : letters) {
        if (letter == '\t' || letter == '\n' || letter == '\r') {
            letter = ' ';
        } else if (letter < ' ' || (letter >= 0x7F && letter < 0xA0)) {
            letter = U'\uFFFD';
        }
    }
    return encode_utf8(letters);
}

std::string count_of(std::size_t count, std::string_view noun, std::string_view plural) {
    if (count == 1) return fmt::format("1 {}", noun);
    return plural.empty() ? fmt::format("{} {}s", count, noun) : fmt::format("{} {}", count, plural);
}

std::size_t edit_distance(std::string_view from, std::string_view to) {
    std::vector<std::size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : from) {
        std::size_t diagonal = row[0]++;
        for (std::size_t i = 1; i < row.size(); ++i) {
            const std::size_t replaced = diagonal + (letter == to[i - 1] ? 0 : 1);
            diagonal = row[i];
            row[i] = std::min({replaced, row[i] + 1, row[i - 1] + 1});
        }
    }
    return row.back();
}

std::string nearest(std::string_view word, const std::vector<std::string>& candidates) {
    std::string best;
    std::size_t best_distance = (word.size() / 3) + 2;
    for (const std::string& candidate : candidates) {
        const std::size_t distance = edit_distance(word, candidate);
        if (distance < best_distance) {
            best = candidate;
            best_distance = distance;
        }
    }
    return best;
}

}  // namespace mlassay
