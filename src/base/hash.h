#pragma once

#include <cstdint>
#include <string_view>

namespace mlassay {

/// SplitMix64's output function. Finding ids are made with these, so they must never change.
constexpr std::uint64_t scramble(std::uint64_t bits) {
    bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9ULL;
    bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBULL;
    return bits ^ (bits >> 31U);
}

constexpr std::uint64_t combine(std::uint64_t first, std::uint64_t second) {
    return scramble(scramble(first + 0x9E3779B97F4A7C15ULL) ^ second);
}

/// FNV-1a, scrambled.
constexpr std::uint64_t hash_text(std::string_view text) {
    std::uint64_t bits = 0xCBF29CE484222325ULL;
    for (const char byte : text) bits = (bits ^ static_cast<unsigned char>(byte)) * 0x100000001B3ULL;
    return scramble(bits);
}

}  // namespace mlassay
