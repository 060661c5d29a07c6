#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "model/trace.h"

namespace mlassay {

/// What became of a failure in a run that was given something that the program had lacked.
enum class Effect : std::uint8_t {
    stays,    // it failed just as before
    changes,  // the failing line went well, or the library that had failed turned down the placeholder
    avoids,   // the run ended well, by a way that leaves that line out
    unknown,  // it can't be supplied, or its placeholder stopped the run at or before that line
};

/// Runs the failing case again in a clean process, with its failing line watched and a placeholder for each of these.
/// With none, it is the control.
using Resupply = std::function<Trace(const std::vector<Obstacle>& supplied)>;

/// Finds out by experiment which of the things that a target lacked are behind a failure. Each experiment costs a
/// process, so the results are kept for all the target's cases.
class Experiments {
public:
    /// For each of the failure's obstacles. They are all `unknown` where there is no way to `resupply`.
    std::vector<Effect> effects_on(const Trace& failure, const Resupply& resupply);

    /// A case that lacks something and still ends well shows that the program can do without it.
    void note_passing(const Trace& trace);
    /// Whether a case that looked for it has passed.
    [[nodiscard]] bool is_dispensable(const Obstacle& obstacle) const;
    /// Whether a case with the same lack has passed after taking all these branches, and so the failing line too.
    [[nodiscard]] bool is_dispensable_on(const std::vector<Probe>& path, const Obstacle& obstacle) const;
    [[nodiscard]] bool knows_dispensable() const { return !passing_paths_.empty(); }

private:
    std::map<std::string, std::vector<Effect>> known_;
    std::map<std::tuple<Obstacle::Kind, std::string, bool>, std::set<std::set<Probe>>> passing_paths_;  // by the lack
};

}  // namespace mlassay
