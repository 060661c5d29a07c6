#pragma once

#include <map>

#include "inputs/attempt.h"
#include "subject/subject.h"

namespace mlassay {

/// The simplest case, but with a seed for each tensor: were they equal, `log(p / q)` would pass on negative values.
Case ordinary_case(const DomainPtr& domain);

/// Runs examples on a loaded network, each once.
class Attempts {
public:
    explicit Attempts(Subject& subject) : subject_(subject) {}

    /// Until something is good enough to be tested, attempts after this moment or after `--case-time` are hopeless.
    /// Running out of time may skip a network, but must not narrow the bounds of one that is tested.
    void start_clock(Moment deadline);
    [[nodiscard]] bool was_cut_short() const { return was_cut_short_; }

    Outcome run(const Example& example, Manner manner, const AnswerSource& answers = simplest);
    Attempt remembering();

private:
    Subject& subject_;
    Moment deadline_ = kNever;
    Moment end_of_patience_ = kNever;
    bool will_be_tested_ = false;
    bool was_cut_short_ = false;
    std::map<std::string, Outcome> known_;
};

}  // namespace mlassay
