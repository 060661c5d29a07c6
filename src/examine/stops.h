#pragma once

#include <map>
#include <string>

#include "examine/target_outcome.h"
#include "scan/index.h"
#include "subject/subject.h"

namespace mlassay {

/// Adds the lines that were running when the case ended early, or when a broad handler took over.
void note_stops(const Evaluation& evaluation, std::map<Place, std::string>& stops);

/// Tells what kept every case from a line.
class Stops {
public:
    explicit Stops(const Index& index) : index_(index) {}

    void add(const TargetOutcome& outcome);

    /// The nearest thing before it in its function, or else in that one's callers. Empty where nothing is known.
    [[nodiscard]] std::string before(const Outline& file, LineRange lines) const;

private:
    [[nodiscard]] std::string within(const Outline& file, const Function& function, LineRange lines) const;

    const Index& index_;
    std::map<Place, std::string> stops_;
    std::set<Probe> covered_;
    std::map<Probe, UncoveredBranch> uncovered_;
};

}  // namespace mlassay
