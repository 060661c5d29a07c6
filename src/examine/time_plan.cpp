#include "examine/time_plan.h"

#include <algorithm>

namespace mlassay {
namespace {

// A target is stopped after this many fair shares, so that it can't starve the rest. A framework's import fits into
// the least.
constexpr double kMostShares = 4;
constexpr double kLeastSeconds = 10;
// Overruns differ, and time that is left over goes to second looks.
constexpr double kCaution = 1.5;
constexpr double kLeastGrace = 0.5;
constexpr double kVerdictSeconds = 5;

double seconds_between(Moment from, Moment to) { return std::chrono::duration<double>(to - from).count(); }

}  // namespace

TimePlan::TimePlan(Moment end_of_run, std::size_t workers, std::size_t targets, std::size_t favoured)
    : end_of_run_(end_of_run), workers_(static_cast<double>(workers)), waiting_(targets), favoured_(favoured) {}

TimeBudget TimePlan::take(Moment now) {
    const std::scoped_lock lock(mutex_);
    const auto sharers = static_cast<double>(favoured_ > 0 ? favoured_-- : std::max<std::size_t>(waiting_, 1));
    waiting_ -= std::min<std::size_t>(waiting_, 1);
    const double left = seconds_between(now, end_of_run_);
    if (end_of_run_ == kNever || left <= 0) return {end_of_run_};
    // Those that the other workers are about to take don't wait for this one.
    const double turns_after = std::max(0.0, (static_cast<double>(waiting_) + 1 - workers_) / workers_);
    const double usable = left - std::min(left / 2, open_verdicts_ * kVerdictSeconds / workers_);
    const double held_back = std::min(usable, turns_after * kCaution * overruns_ / finished_);
    const double fair = std::min(1.0, workers_ / sharers) * (usable - held_back);
    if (turns_after == 0) return {end_of_run_, fair / left};
    const double grace = std::max(kLeastGrace, usable / (turns_after + 1));
    const double limit = std::min(std::max(kLeastSeconds, kMostShares * fair), std::max(usable - held_back, left / 2));
    const auto span = std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>(limit));
    return {now + span, std::min(1.0, fair / limit), grace, end_of_run_};
}

void TimePlan::keep_time_for_verdict() {
    const std::scoped_lock lock(mutex_);
    ++open_verdicts_;
}

void TimePlan::finish(const TimeBudget& budget, Moment start, Moment now) {
    if (end_of_run_ == kNever) return;
    const std::scoped_lock lock(mutex_);
    overruns_ += std::max(0.0, seconds_between(start, now) - (budget.share * seconds_between(start, budget.end)));
    ++finished_;
}

}  // namespace mlassay
