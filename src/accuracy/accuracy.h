#pragma once

#include <memory>
#include <vector>

#include "examine/target_outcome.h"
#include "media/sources.h"
#include "services/answerer.h"
#include "subject/workspace.h"

namespace mlassay {

/// The second stage: realistic inputs for the clauses that the first one found.
class AccuracyStage {
public:
    /// Reads the user's media and recordings, so that a bad one shows before anything runs. Throws `Error`.
    AccuracyStage(Workspace& workspace, Cancellation& cancellation);

    /// Adds measurements and findings to each target's outcome. A clause is measured through one target only.
    void run(const std::vector<const Target*>& targets, const std::vector<TargetOutcome*>& outcomes,
             std::size_t workers, Moment deadline);

    [[nodiscard]] std::vector<std::string> notes() const;

private:
    void measure(Worker& worker, const Target& target, TargetOutcome& outcome, Moment deadline,
                 const std::function<void()>& on_input);
    void announce_cost(const std::vector<TargetOutcome*>& outcomes) const;
    void name_evidence(Finding& finding, const std::vector<Goal>& goals) const;

    Workspace& workspace_;
    Cancellation& cancellation_;
    Scratch scratch_;
    std::vector<std::string> notes_;
    RealAnswerer answerer_;
    std::unique_ptr<Sources> sources_;
};

}  // namespace mlassay
