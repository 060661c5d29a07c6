#pragma once

#include <vector>

#include "accuracy/realistic_runs.h"
#include "examine/target_outcome.h"
#include "media/sources.h"

namespace mlassay {

/// What the checks of one target's clauses work with.
struct CheckSetup {
    const Settings& settings;
    const Evidence& evidence;
    RealisticRuns& runs;
    Sources& sources;
    RealAnswerer& answerer;
    Moment deadline;
    std::size_t shares;  // that the inputs are split into

    /// Of the inputs, for one clause.
    [[nodiscard]] std::size_t share() const { return std::max<std::size_t>(settings.inputs / shares, 1); }
};

/// Measures the recall of each clause that looks for something, and fits a fix where that is low.
void check_recall(const CheckSetup& setup, const std::vector<const Goal*>& goals, TargetOutcome& outcome);

/// Notes each substring test that unrelated labels of the vocabulary pass too.
void note_loose_substrings(const CheckSetup& setup, const std::vector<const Goal*>& goals, TargetOutcome& outcome);

/// Measures how the clauses of one sentiment decision part positive from negative texts, and fits a fix.
void check_sentiment(const CheckSetup& setup, const std::vector<const Goal*>& goals, TargetOutcome& outcome);

/// Fits related labels to half of the `meant` inputs, and scores them on the rest. `others` must not take the branch.
void fit_labels(const CheckSetup& setup, const Goal& goal, const std::vector<Attempt>& meant,
                const std::vector<Attempt>& others, Finding& finding);

/// The name under which the goal's call is recorded and answered.
std::string real_call_of(const Goal& goal);

/// "recorded", "stand-in" or "live". A local model is its own stand-in.
std::string who_answers(const Settings& settings, const ServiceCall& call);

/// Says, where no fix is enough, that whoever answered is the limit.
std::string limit_of(const CheckSetup& setup, const Goal& goal);

/// Why so few inputs could be used. The clause's share is split evenly among `kinds` of input, and the counts are of
/// one.
std::string reason_for_too_few(const CheckSetup& setup, const Goal& goal, std::size_t kinds, std::size_t found,
                               std::size_t used);

}  // namespace mlassay
