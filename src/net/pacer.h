#pragma once

#include <cstddef>
#include <deque>
#include <map>
#include <mutex>
#include <string>

#include "base/cancellation.h"
#include "net/timing.h"

namespace mlassay {

/// Keeps requests within what each site allows. Usable from several threads.
class Pacer {
public:
    Pacer(Timing timing, const Cancellation* cancellation);

    /// Returns when a request may start. Throws `Error` where the site was given up, and `Cancelled`.
    void wait_for_turn(const std::string& site, std::size_t per_minute);

    /// No request to the site starts within that time.
    void pause(const std::string& site, double seconds);
    void give_up(const std::string& site, const std::string& reason);

private:
    struct Site {
        std::deque<double> starts;  // of the last requests
        double paused_until = 0;
        std::string given_up;
    };

    /// Takes a turn and gives 0, or gives the time until there may be one.
    double try_turn(const std::string& site, std::size_t per_minute);

    Timing timing_;
    const Cancellation* cancellation_;
    std::mutex mutex_;
    std::map<std::string, Site> sites_;
};

}  // namespace mlassay
