#include "net/pacer.h"

#include <thread>

#include "base/clock.h"
#include "base/error.h"

namespace mlassay {
namespace {

constexpr double kMinute = 61;         // with a margin, since the site counts by its own clock
constexpr double kLongestNap = 0.125;  // so that a cancellation is soon noticed

}  // namespace

Pacer::Pacer(Timing timing, const Cancellation* cancellation)
    : timing_(std::move(timing)), cancellation_(cancellation) {
    if (!timing_.now) timing_.now = [start = Clock::now()] { return seconds_since(start); };
    if (!timing_.sleep) timing_.sleep = [](double seconds) { std::this_thread::sleep_until(after_seconds(seconds)); };
}

void Pacer::wait_for_turn(const std::string& site, std::size_t per_minute) {
    while (true) {
        if (cancellation_ != nullptr) cancellation_->throw_if_requested();
        const double wait = try_turn(site, per_minute);
        if (wait <= 0) return;
        timing_.sleep(std::min(wait, kLongestNap));
    }
}

double Pacer::try_turn(const std::string& site, std::size_t per_minute) {
    const std::scoped_lock lock(mutex_);
    Site& state = sites_[site];
    if (!state.given_up.empty()) throw Error("{}", state.given_up);
    const double now = timing_.now();
    while (!state.starts.empty() && state.starts.front() + kMinute <= now) state.starts.pop_front();
    if (now < state.paused_until) return state.paused_until - now;
    if (state.starts.size() >= per_minute) return state.starts.front() + kMinute - now;
    state.starts.push_back(now);
    return 0;
}

void Pacer::pause(const std::string& site, double seconds) {
    const std::scoped_lock lock(mutex_);
    double& until = sites_[site].paused_until;
    until = std::max(until, timing_.now() + seconds);
}

void Pacer::give_up(const std::string& site, const std::string& reason) {
    const std::scoped_lock lock(mutex_);
    sites_[site].given_up = reason;
}

}  // namespace mlassay
