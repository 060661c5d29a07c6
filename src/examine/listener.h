#pragma once

#include <functional>

#include "model/finding.h"

namespace mlassay {

/// Hears of a target's test while it goes on.
struct Listener {
    std::function<void()> on_case = [] {};
    /// A failure has recurred in a clean process, and nothing that follows can excuse it. It is not yet shrunk.
    std::function<void(const Finding&)> on_confirmed = [](const Finding&) {};
};

}  // namespace mlassay
