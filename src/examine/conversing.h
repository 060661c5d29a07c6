#pragma once

#include <functional>
#include <map>
#include <set>
#include <vector>

#include "judge/kinds/swallowed_error.h"
#include "services/chat/insistence.h"
#include "subject/subject.h"

namespace mlassay {

/// Puts a program that talks to a language model to the conversations that drawing would not give it, and gathers
/// the findings that take more than one case.
class Conversing {
public:
    /// Runs a case. With `counts`, it is searched for failures like a drawn one.
    using Run = std::function<Evaluation(const Case& planned, Mode mode, const AnswerSource& answers, bool counts)>;

    explicit Conversing(Subject& subject) : subject_(subject) {}

    void observe(const Evaluation& evaluation);
    /// Likewise, for a case that was tracked.
    void observe_conditions(const Evaluation& evaluation);

    void experiment(const Run& run, const AnswerSource& drawn, const std::function<bool()>& has_time);

    /// Gives each ending to the cases that reached something new, and each quirk to `most`. Drawing seldom brings a
    /// rare reply and a rare path together.
    void sweep(const Run& run, std::vector<Case> pioneers, std::size_t most, const std::function<bool()>& has_time);

    [[nodiscard]] std::vector<Finding> findings() const;

private:
    /// A test for a verdict, in a reply that might hold its opposite.
    struct VerdictTest {
        Case ran;
        std::string input;
        std::string verdict;
        std::string opposite;
    };

    /// The most requests from one line, and that line.
    std::pair<std::size_t, Place> insist(const Run& run, const AnswerSource& drawn, std::vector<Insistence> turns,
                                         std::size_t most);
    /// Null unless it is a language model's reply.
    [[nodiscard]] const ServiceCall* model_behind(const Input& input) const;
    void try_loops(const Run& run, const AnswerSource& drawn);
    void try_verdict(const Run& run, const Spot& spot, const VerdictTest& test);
    [[nodiscard]] Evidence evidence() const { return subject_.evidence(nothing_, true); }

    Subject& subject_;
    const Trace nothing_;
    std::optional<Case> opening_;      // of a conversation that may go on, without its answers
    std::optional<Case> first_reply_;  // code without a branch has no case that reached something new
    bool has_tools_ = false;
    bool has_opening_passed_ = false;
    bool may_have_empty_calls_ = false;
    std::map<std::pair<Spot, std::string>, VerdictTest> verdict_tests_;
    SwallowedErrors swallowed_;
    std::map<std::string, Finding> found_;
};

}  // namespace mlassay
