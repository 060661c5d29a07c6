#include "commands/run_memory.h"

#include "base/error.h"
#include "judge/kinds/table.h"
#include "report/json_report.h"
#include "source/stored_fix.h"

namespace mlassay {
namespace {

/// The realistic inputs that a finding on accuracy rests on. Null for any other.
Json tried_for(const Finding& finding, const std::vector<ClauseAccuracy>& clauses) {
    const ClauseAccuracy* own = nullptr;
    for (const ClauseAccuracy& clause : clauses) {
        const Place& place = finding.frame.place;
        // A decision on a sentiment is listed under its first clause.
        const bool is_in_decision = finding.kind == kPoorThreshold.name && !clause.recall &&
                                    clause.place.file == place.file && clause.place.line <= place.line &&
                                    (own == nullptr || own->place < clause.place);
        if (is_in_decision || (finding.recall && clause.recall == finding.recall && clause.place == place))
            own = &clause;
    }
    if (own == nullptr) return {};
    Json tried;
    for (const TriedInput& input : own->inputs) {
        if (input.was_meant)
            tried.push_back({{"name", input.name},
                             {"label", input.label},
                             {"taken", input.was_taken},
                             {"case", input.stored_case}});
    }
    return tried;
}

}  // namespace

RunMemory::RunMemory(const Workspace& workspace, const std::vector<const Target*>& targets)
    : root_(workspace.index().root()),
      settings_{{"folder", workspace.folder()},
                {"python", workspace.python().string()},
                {"data", workspace.settings().data.string()},
                {"answers", workspace.settings().answers},
                {"catalogues", workspace.settings().catalogues},
                {"media", workspace.settings().media},
                {"recordings", workspace.settings().recordings},
                {"offline", workspace.settings().offline},
                {"inputs", std::to_string(workspace.settings().inputs)},
                {"recall", fmt::to_string(workspace.settings().recall)},
                {"seed", std::to_string(workspace.settings().seed)},
                {"fixture", workspace.settings().fixture_file.string()},
                {"fixture_function", workspace.settings().fixture_function},
                {"limits", changed_limits(workspace.settings().limits)},
                {"memory", std::to_string(workspace.settings().memory)}} {
    CodeDigests digests(workspace.index());
    for (const Target* target : targets) digests_.emplace(target, digests.of(*target));
    if (Store::exists_in(root_)) use([&](Store& store) { searched_ = store.searched(); });
}

News RunMemory::news_of(const Target& target) const {
    const auto before = searched_.find(target.name);
    const CodeDigest& now = digests_.at(&target);
    if (before == searched_.end() || member(before->second, "own") != now.own) return News::own_code;
    return member(before->second, "reached") != now.reached ? News::imported_code : News::none;
}

void RunMemory::note_whole_search(const Target& target) {
    const CodeDigest& code = digests_.at(&target);
    if (news_of(target) != News::none)
        use([&](Store& store) { store.save_searched(target.name, {{"own", code.own}, {"reached", code.reached}}); });
}

std::vector<StoredFinding> RunMemory::recall(const std::string& target) {
    std::vector<StoredFinding> stored;
    if (Store::exists_in(root_)) use([&](Store& store) { stored = store.of_target(target); });
    return stored;
}

void RunMemory::remember(const Target& target, const TargetOutcome& outcome) {
    use([&](Store& store) {
        // A run that did not get to test it says nothing of what it had.
        if (outcome.result.status == Status::tested) {
            store.outdate(target.name);
            store.save_examples(target.name, settings_, outcome.examples);
        }
        for (const Finding& finding : outcome.findings) {
            Json settings = settings_;
            settings["finding"] = json_finding(finding);
            if (Json tried = tried_for(finding, outcome.result.accuracy); !tried.is_null())
                settings["tried"] = std::move(tried);
            if (!finding.fix.empty()) settings["fix"] = storable_fix(root_, finding.fix);
            store.save(finding, settings);
        }
    });
}

void RunMemory::use(const std::function<void(Store&)>& work) {
    const std::scoped_lock lock(mutex_);
    try {
        if (!store_ && failure_.empty()) store_ = std::make_unique<Store>(root_);
        if (store_) work(*store_);
    } catch (const Error& error) {
        failure_ = error.what();
    }
}

}  // namespace mlassay
