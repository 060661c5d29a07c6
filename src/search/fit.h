#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace mlassay {

/// One realistic input, for fitting a clause's labels.
struct LabelledOutcome {
    bool is_meant = false;
    bool is_taken = false;
    std::set<std::string> taken_with;  // the labels, any of which would make it take the branch
};

/// Adds, one at a time, the label that raises the recall most without lowering F1, until the recall is `enough`.
/// The `preferred` ones go first, for as long as they raise it at all.
std::vector<std::string> expand_labels(std::vector<LabelledOutcome> inputs, double enough,
                                       const std::set<std::string>& preferred = {});

/// One text, for fitting a decision that should hold for exactly the `is_high` ones.
struct ScoredText {
    bool is_high = false;
    double value = 0;
    double magnitude = 0;
};

/// The roundest number that best separates the high texts from the others, by balanced accuracy. No value equals it.
std::optional<double> best_cut(const std::vector<ScoredText>& texts);

/// It holds where `value + weight * magnitude` is above the cut.
struct LinearCut {
    double weight = 0;
    double cut = 0;
};

/// By logistic regression, with its intercept. Nothing unless a greater value makes a text likelier to be high.
std::optional<LinearCut> regression_cut(const std::vector<ScoredText>& texts);

double balanced_accuracy(const std::vector<ScoredText>& texts, LinearCut rule);

}  // namespace mlassay
