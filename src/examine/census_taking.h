#pragma once

#include <set>
#include <string>
#include <vector>

#include "examine/stops.h"
#include "examine/target_outcome.h"
#include "scan/model_calls.h"
#include "subject/workspace.h"

namespace mlassay {

/// Finds a workspace's models and model calls, and works out from the targets' outcomes which of them ran.
class CensusTaker {
public:
    explicit CensusTaker(Workspace& workspace);

    /// What the runner is to report on, as `runner/source/sightings.py` describes. Null where there is nothing.
    [[nodiscard]] Json request() const;

    /// Takes in what the target's cases ran, and lists that in its result.
    void add(TargetOutcome& outcome, bool is_handed_answers);

    /// All that was selected. Where that is a part of a file, also whatever else ran in that file.
    [[nodiscard]] Census census() const;

private:
    [[nodiscard]] const ModelCall* call_answered_at(const Place& site) const;
    /// Whether it is in the selection. `is_named` says whether a name that the user gave takes it in.
    template <typename IsNamed>
    [[nodiscard]] bool is_selected(const std::string& file, bool ran, IsNamed is_named) const;
    void add_models(const Annotations& annotations, Census& census) const;
    void add_calls(const Annotations& annotations, Census& census) const;
    void add_unreadable_files(Census& census) const;

    Workspace& workspace_;
    const Index& index_;
    std::multimap<std::string, std::string> selected_;  // each file, with a name in it or none
    std::vector<Model> models_;
    std::vector<ModelCall> calls_;
    std::set<std::string> models_that_ran_;
    std::set<Place> calls_that_ran_;
    Stops stops_{index_};
    bool has_outcomes_ = false;
};

/// Puts each list in order, with each name once: as run, if any of its entries says so. Drops the presumed calls once a
/// real one has run.
void settle(Census& census);

}  // namespace mlassay
