#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "model/finding.h"
#include "model/place.h"

namespace mlassay {

enum class Status : std::uint8_t { testable, tested, skipped, blocked };

constexpr std::string_view name_of(Status status) {
    if (status == Status::testable) return "testable";
    if (status == Status::tested) return "tested";
    return status == Status::skipped ? "skipped" : "blocked";
}

struct BranchCount {
    std::size_t covered = 0;
    std::size_t total = 0;
};

struct UncoveredBranch {
    Place place;
    std::string outcome;  // "true" or "false"; for a loop, "entered" or "finished"
    std::string reason;
};

/// One realistic input, and what the program made of it.
struct TriedInput {
    std::string name;
    std::string label;
    std::string file;
    std::string text;
    std::string source;
    std::string licence;
    bool was_meant = false;  // for the clause
    bool was_taken = false;  // its branch
    Json answer;
};

/// How a clause did on realistic inputs.
struct ClauseAccuracy {
    Place place;
    std::string call;
    std::vector<std::string> subjects;
    std::string not_measured;  // why, where it was not
    std::optional<double> recall;
    std::optional<double> precision;
    std::pair<double, double> interval;  // of the recall
    std::size_t left_out = 0;            // inputs without an answer, or that never got to the clause
    std::vector<TriedInput> inputs;
};

struct TargetResult {
    std::string name;
    Place place;
    Status status = Status::skipped;
    std::string reason;
    std::size_t cases = 0;
    BranchCount branches;
    bool was_expected = false;  // it is annotated, named or was about to run, so skipping it is news
    std::vector<UncoveredBranch> uncovered;
    std::set<std::string> calls;                     // of services, that its cases made
    std::map<std::string, std::string> substitutes;  // what it got a stand-in for, and why
    std::vector<ClauseAccuracy> accuracy;
};

/// All that a report says.
struct Results {
    std::vector<TargetResult> targets;
    std::vector<Finding> findings;
    std::vector<Finding> flaky;  // failures that did not recur in a clean process
    std::vector<Problem> problems;
    std::vector<std::string> notes;
    BranchCount branches;                    // each counted once, however many targets share it
    std::vector<UncoveredBranch> uncovered;  // by every target
    std::string replay_options;  // what `mlassay replay` needs, from here, to find this project and interpreter
    std::uint64_t seed = 0;
    double seconds = 0;
    bool interrupted = false;

    [[nodiscard]] std::map<std::string, std::string> substitutes() const {
        std::map<std::string, std::string> all;
        for (const TargetResult& target : targets) all.insert(target.substitutes.begin(), target.substitutes.end());
        return all;
    }
};

}  // namespace mlassay
