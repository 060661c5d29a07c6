#pragma once

#include <functional>
#include <memory>
#include <mutex>

#include "examine/target_outcome.h"
#include "scan/code_digests.h"
#include "store/store.h"
#include "subject/workspace.h"

namespace mlassay {

/// How much of a target is new since its last whole search. The most comes first.
enum class News : std::uint8_t { own_code, imported_code, none };

/// The store of a run that goes on without one where it can't be had, and says so. Any thread may use it.
class RunMemory {
public:
    RunMemory(const Workspace& workspace, const std::vector<const Target*>& targets);

    /// As it was when the run began.
    [[nodiscard]] News news_of(const Target& target) const;
    /// Also of one that turned out not to be testable, which is then no longer news.
    void note_whole_search(const Target& target);
    std::vector<StoredFinding> recall(const std::string& target);
    void remember(const Target& target, const TargetOutcome& outcome);

    [[nodiscard]] const std::string& failure() const { return failure_; }

private:
    void use(const std::function<void(Store&)>& work);

    fs::path root_;
    Json settings_;
    std::map<const Target*, CodeDigest> digests_;  // from before any ran, since files may be edited meanwhile
    std::map<std::string, Json> searched_;
    std::mutex mutex_;
    std::unique_ptr<Store> store_;
    std::string failure_;
};

}  // namespace mlassay
