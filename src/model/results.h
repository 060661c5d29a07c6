#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "model/census.h"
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

/// One outcome of a condition.
struct Branch {
    Place place;  // without a line in a library's file
    int number = 0;
    std::string outcome;
    bool is_covered = false;
    std::string reason;  // why not
    std::string target;  // the first that has it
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
    Json stored_case;
    std::map<Place, double> compared;  // the number that each line first held against a threshold
    std::optional<double> score;       // the one of these that the clause looks at
    std::string preview;               // a picture or sound as a `data:` address, for the reports that show one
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
    std::vector<double> thresholds;  // of a decision on a score, the clause's own first
    bool holds_above = false;        // its own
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
    std::size_t position = 0;   // among the targets of all shards
    bool is_required = false;   // it is annotated or named, so a run without it is no pass
    std::string named_as;       // the file or class that the user named, if it is a part of one
    bool time_ran_out = false;  // `--time` left it out, or cut it short
    Sightings sightings;
    std::set<std::string> ran;     // the names of the models and model calls that those come to
    std::set<std::string> checks;  // of those that every model should pass, the ones that applied
};

/// One machine's share of a run.
struct Shard {
    std::size_t number = 1;
    std::size_t count = 1;
    bool is_idle = false;  // all that can be tested went to the others
};

struct SourceFile {
    std::string sha256;
    std::optional<std::string> text;         // for the reports that show it
    std::map<int, std::string> line_hashes;  // of its findings' lines, as GitHub's code scanning knows them
    std::vector<CellLine> cells;             // of a notebook, for each line of the text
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
    std::vector<Finding> ignored;    // by a comment
    std::vector<Finding> baselined;  // known already
    std::vector<Branch> coverage;
    std::map<std::string, SourceFile> files;  // that the report speaks of
    Shard shard;
    Json identity;                       // what the shards of one run have in common; null unless it is a test
    std::string version;                 // mlassay's
    std::string project;                 // its folder, from the current one
    std::string repository_folder;       // and from the top of its git repository
    std::optional<Census> census;        // absent in a replay, and in the reports of the first release
    std::vector<std::string> notebooks;  // in the selection

    [[nodiscard]] std::map<std::string, std::string> substitutes() const {
        std::map<std::string, std::string> all;
        for (const TargetResult& target : targets) all.insert(target.substitutes.begin(), target.substitutes.end());
        return all;
    }
};

}  // namespace mlassay
