#pragma once

#include <cstddef>
#include <mutex>
#include <optional>

#include "base/clock.h"

namespace mlassay {

/// What one target may spend.
struct TimeBudget {
    Moment end = kNever;          // of its import, its roots and its first case
    double share = 1;             // of the time until then that is left once it has loaded
    std::optional<double> grace;  // the most seconds after its share for its verdicts, where others are waiting
    Moment end_of_all = end;      // of the whole run
};

/// Divides the time of a run so that every target gets a look. A target takes longer than its share, for its import
/// and its verdicts, so the time for that is held back for those that wait. Any thread may use it.
class TimePlan {
public:
    /// The time goes to the `favoured` ones of the targets, which come first. The others share what they leave.
    TimePlan(Moment end_of_run, std::size_t workers, std::size_t targets, std::size_t favoured);

    /// For the next target, at the moment `now`.
    TimeBudget take(Moment now);
    /// A target that began at `start` with this budget has ended.
    void finish(const TimeBudget& budget, Moment start, Moment now);
    /// Keeps some time from all that follow, for a verdict that a look had to leave open.
    void keep_time_for_verdict();

private:
    Moment end_of_run_;
    double workers_;
    std::mutex mutex_;
    std::size_t waiting_;
    std::size_t favoured_;
    double open_verdicts_ = 0;
    // It starts from a guess, as if one target had taken this much more than its share.
    double overruns_ = 1;
    double finished_ = 1;
};

}  // namespace mlassay
