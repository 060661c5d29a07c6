#pragma once

#include <vector>

#include "media/sources.h"
#include "run/target_outcome.h"
#include "run/trials.h"

namespace mlassay {

/// What the checks of one target's clauses work with.
struct CheckSetup {
    const Settings& settings;
    const Evidence& evidence;
    Trials& trials;
    Sources& sources;
    RealAnswerer& answerer;
    Moment deadline;
    std::size_t share;  // of the inputs, for one clause
};

/// Measures the recall of each clause that looks for something, and fits a fix where that is low.
void check_recall(const CheckSetup& setup, const std::vector<const Goal*>& goals, TargetOutcome& outcome);

/// Measures how the clauses of one sentiment decision part positive from negative texts, and fits a fix.
void check_sentiment(const CheckSetup& setup, const std::vector<const Goal*>& goals, TargetOutcome& outcome);

/// The name under which the goal's call is recorded and answered.
std::string real_call_of(const Goal& goal);

/// Why so few inputs could be used.
std::string reason_for_too_few(const CheckSetup& setup, const Goal& goal, std::size_t found, std::size_t used);

}  // namespace mlassay
