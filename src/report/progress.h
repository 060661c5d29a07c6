#pragma once

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

#include "base/clock.h"
#include "model/results.h"

namespace mlassay {

/// Tells standard error how a run is going: on a terminal in one line that is redrawn, and elsewhere in a line per
/// target. Any thread may call it.
class Progress {
public:
    explicit Progress(std::size_t targets);
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress();

    void started(const std::string& target);
    void ran_case() { ++cases_; }
    void finished(const TargetResult& result, std::size_t findings);

private:
    void redraw_until_done();

    const std::size_t targets_;
    const bool redraws_;
    const Moment start_ = Clock::now();
    std::atomic<std::size_t> cases_ = 0;
    std::mutex mutex_;
    std::condition_variable done_signal_;
    bool is_done_ = false;
    std::size_t finished_ = 0;
    std::size_t findings_ = 0;
    std::vector<std::string> running_;
    std::thread painter_;
};

}  // namespace mlassay
