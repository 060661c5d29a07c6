#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "examine/suspects.h"
#include "judge/checks.h"

namespace mlassay {

/// Puts a few of a target's passing cases to the checks that every model should pass, and hands on what fails.
class Checking {
public:
    Checking(Subject& subject, Suspects& suspects, const Signature& signature, const NetworkInputs& learned);

    /// For a network's example, and then for each single change of it.
    void try_on(const Evaluation& first_case, Moment deadline);
    /// After the search. A target with annotations has its only turn here, on some of its `passing` cases.
    void finish(const std::vector<Case>& passing, bool is_large, Moment deadline);

    /// The checks that applied to some case.
    [[nodiscard]] const std::set<std::string>& made() const { return made_; }
    /// A remark on each that could not be made.
    [[nodiscard]] std::vector<std::string> gaps() const;

private:
    /// An option that makes a check apply, as `causal=True` does, is checked beside each of the other options too.
    void run_pairs(Moment deadline);
    void run(const Case& passing, const std::function<bool(const Check&)>& is_due, Moment deadline);
    void run_alone(Case passing, const std::string& check, Moment deadline);
    [[nodiscard]] bool suits(const Check& check) const;
    [[nodiscard]] bool has_time(Moment deadline);

    Subject& subject_;
    Suspects& suspects_;
    const NetworkInputs& learned_;
    bool applies_;
    std::size_t most_cases_;
    std::size_t cases_ = 0;
    std::vector<Case> pioneers_;            // the example, and the changes that reached new branches
    std::vector<Case> options_;             // each passes, and has one changed
    std::map<std::string, Case> enablers_;  // by the check that applied only with that option
    std::set<Probe> hits_;
    std::set<std::string> made_;
    std::set<std::string> failed_;
    std::map<std::string, std::string> broken_;
    bool was_cut_short_ = false;
};

}  // namespace mlassay
