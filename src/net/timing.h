#pragma once

#include <functional>

namespace mlassay {

/// How downloads deal with time, in seconds. Tests bring their own clock, so that they needn't wait.
struct Timing {
    std::function<double()> now;        // empty for the real clock
    std::function<void(double)> sleep;  // likewise
    double longest_request = 30;
};

}  // namespace mlassay
