#pragma once

#include <map>
#include <mutex>
#include <string>

#include "base/json.h"

namespace mlassay {

/// Results that are costly to work out, and the same whoever asks. Threads may share it.
class Memo {
public:
    /// `work` may ask for other keys. Two threads that want one key at once both do the work.
    template <typename Work>
    Json get(const std::string& key, Work work) {
        std::unique_lock lock(mutex_);
        if (const auto known = known_.find(key); known != known_.end()) return Json::parse(known->second);
        lock.unlock();
        Json result = work();
        lock.lock();
        return Json::parse(known_.emplace(key, to_text(result)).first->second);
    }

    [[nodiscard]] bool has(const std::string& key) {
        const std::scoped_lock lock(mutex_);
        return known_.contains(key);
    }

private:
    std::mutex mutex_;
    std::map<std::string, std::string> known_;  // as text, which takes a tenth of the room
};

}  // namespace mlassay
