#pragma once

#include <map>
#include <set>
#include <vector>

#include "judge/goals.h"
#include "model/results.h"

namespace mlassay {

struct TargetOutcome {
    TargetResult result;
    std::vector<Finding> findings;
    std::vector<Finding> flaky;
    std::vector<Problem> problems;
    std::set<Probe> branches;
    std::set<Probe> covered;
    std::map<Probe, UncoveredBranch> uncovered;
    std::vector<Goal> goals;                   // for realistic inputs
    std::vector<std::string> caused_by_stubs;  // failures that are no findings, as `Suspects` names them
    bool lacked_solver = false;
    bool import_failed = false;
    bool was_cut_short = false;     // by `--time` or a signal, in its search or in the work on its failures
    bool has_open_verdict = false;  // a finding is a note only for lack of time
    std::vector<Json> examples;     // stored cases
};

}  // namespace mlassay
