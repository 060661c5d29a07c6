#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "model/results.h"
#include "subject/settings.h"
#include "subject/subject.h"

namespace mlassay {

/// Counts how a target's cases end, says when to stop, and words what came of them. It never looks at a clock.
class Tally {
public:
    Tally(const Target& target, const Signature& signature, const Settings& settings);

    void add(const Evaluation& evaluation);
    /// The cases that were blocked for the same reason as this one turn out to end as `again` did.
    void replace(const Evaluation& blocked, const Evaluation& again);
    [[nodiscard]] bool wants_more() const;

    [[nodiscard]] std::size_t valid() const { return called_ + blocks_.size() + ran_out_; }
    [[nodiscard]] std::size_t passed() const { return passed_; }
    /// Whether the target was called often, and always failed in one and the same way.
    [[nodiscard]] bool always_failed_alike() const;

    /// Sets the status, the reason the number of cases that ran, and what they were seen to do.
    /// Throws `AnnotationError` if no input was valid.
    void conclude(TargetResult& result, bool time_ran_out) const;

private:
    void add_sightings(const Evaluation& evaluation);
    [[nodiscard]] bool keeps_running_out() const;
    [[nodiscard]] bool keeps_hanging() const;
    [[nodiscard]] bool keeps_being_rejected() const;
    [[nodiscard]] std::string reason_for_no_test(bool time_ran_out) const;
    [[nodiscard]] std::string remark(bool time_ran_out) const;

    const Target& target_;
    const Signature& signature_;
    const Settings& settings_;
    std::size_t called_ = 0;  // and came to an end
    std::size_t passed_ = 0;
    std::size_t refused_ = 0;
    std::size_t hung_ = 0;
    std::size_t ran_out_ = 0;
    std::size_t rejected_ = 0;
    std::size_t oversized_ = 0;
    std::size_t unevaluable_ = 0;  // a precondition raised on them
    bool was_answered_ = false;
    Sightings sightings_;
    std::map<std::string, std::size_t> failures_;
    std::map<Place, std::size_t> rejections_;
    std::vector<std::string> blocks_;  // the reason of each case that could not run
    std::string first_refusal_;
    std::string first_rejection_;
    std::string first_unevaluable_;
};

}  // namespace mlassay
