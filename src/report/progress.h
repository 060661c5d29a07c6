#pragma once

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <set>
#include <string>
#include <thread>
#include <vector>

#include "base/clock.h"
#include "model/results.h"

namespace mlassay {

/// Tells standard error how a run is going: on a terminal in one line that is redrawn, and elsewhere in a line per
/// target. Each finding gets a line as soon as it is known. Any thread may call it.
class Progress {
public:
    explicit Progress(std::size_t targets);
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress();

    void started(const std::string& target);
    void ran_case() { ++cases_; }
    /// Only the first of an id is shown.
    void found(const Finding& finding);
    /// For targets that get a second look.
    void add_targets(std::size_t count);
    void finished(const TargetResult& result, std::size_t findings);

private:
    void redraw_until_done();

    std::size_t targets_;
    const bool redraws_;
    const Moment start_ = Clock::now();
    std::atomic<std::size_t> cases_ = 0;
    std::mutex mutex_;
    std::condition_variable done_signal_;
    bool is_done_ = false;
    std::size_t finished_ = 0;
    std::set<std::string> findings_;
    std::vector<std::string> running_;
    std::thread painter_;
};

}  // namespace mlassay
