#pragma once

#include <algorithm>
#include <chrono>

namespace mlassay {

using Clock = std::chrono::steady_clock;
using Moment = Clock::time_point;

constexpr Moment kNever = Moment::max();

inline Moment after_seconds(double seconds) {
    constexpr double kTenYears = 3e8;  // a longer time would overflow the clock
    const std::chrono::duration<double> span(std::min(seconds, kTenYears));
    return Clock::now() + std::chrono::duration_cast<Clock::duration>(span);
}

inline double seconds_since(Moment start) { return std::chrono::duration<double>(Clock::now() - start).count(); }

}  // namespace mlassay
