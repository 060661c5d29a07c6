#pragma once

#include <array>
#include <cstddef>

namespace mlassay {

/// How many items a stub may have, the simplest first. A case, and an answer to the runner, hold a position in this
/// table, which the runner gets when it loads a target. Stored cases rely on the order.
constexpr std::array<std::size_t, 4> kStubCounts{1, 2, 3, 0};

}  // namespace mlassay
