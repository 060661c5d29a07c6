#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace mlassay {

/// How often a service answers in some way. The commonest compares least.
enum class Rarity : std::uint8_t { everyday, now_and_then, rare };
inline constexpr std::array<std::string_view, 3> kRarityNames{"everyday", "now and then", "rare"};

/// What sets a language model's reply apart from a plain finished one.
struct Occasion {
    std::string words;  // in the service's own terms; empty for a plain reply
    Rarity rarity = Rarity::everyday;
    std::string cut_text;        // what came before the program's own limit on tokens
    bool is_unfinished = false;  // it was cut off or withheld
};

}  // namespace mlassay
