#pragma once

#include <atomic>
#include <exception>

namespace mlassay {

/// Unwinds work that is no longer wanted.
struct Cancelled : std::exception {};

/// Lets one thread, or a signal handler, stop the work of the others.
class Cancellation {
public:
    void request() noexcept { requested_ = true; }
    [[nodiscard]] bool requested() const { return requested_; }

    void throw_if_requested() const {
        if (requested_) throw Cancelled();
    }

private:
    std::atomic<bool> requested_ = false;
};

}  // namespace mlassay
