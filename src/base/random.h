#pragma once

#include <cstddef>
#include <cstdint>

#include "base/hash.h"

namespace mlassay {

/// SplitMix64. The standard distributions differ between libraries, and a seed must mean the same everywhere.
class Random {
public:
    explicit Random(std::uint64_t seed) : state_(seed) {}

    std::uint64_t bits() { return scramble(state_ += 0x9E3779B97F4A7C15ULL); }

    /// In [0, 1).
    double unit() { return static_cast<double>(bits() >> 11U) * 0x1.0p-53; }

    bool chance(double probability) { return unit() < probability; }

    /// `count` must be positive.
    std::size_t below(std::size_t count) { return bits() % count; }

    /// Both bounds included.
    std::int64_t between(std::int64_t min, std::int64_t max) {
        const std::uint64_t count = static_cast<std::uint64_t>(max) - static_cast<std::uint64_t>(min) + 1;
        return static_cast<std::int64_t>(static_cast<std::uint64_t>(min) + (count == 0 ? bits() : bits() % count));
    }

    template <typename Range>
    const auto& pick(const Range& items) {
        return items[below(items.size())];
    }

private:
    std::uint64_t state_;
};

}  // namespace mlassay
