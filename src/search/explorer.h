#pragma once

#include <deque>
#include <optional>
#include <set>
#include <unordered_map>
#include <vector>

#include "model/case.h"
#include "model/finding.h"
#include "search/draw.h"

namespace mlassay {

/// Chooses a target's cases, one after another, from what the earlier ones did. It never looks at a clock.
class Explorer {
public:
    /// `repeats`: how often the same input may be run under different seeds, if the program draws random numbers.
    Explorer(DomainPtr arguments, std::vector<Literal> literals, std::uint64_t seed, std::size_t repeats);

    /// Nothing once every input has been tried.
    std::optional<Case> next();

    /// The next case, or up to `most` for a batch, once many in a row have reached nothing new.
    std::deque<Case> next_few(std::size_t most);

    /// Draws an answer that the program asks for, and that the current case doesn't hold.
    Value answer(const Domain& domain) { return drawer_.draw(domain, style_); }

    /// `ran` is the last case, with the answers that it used.
    void learn(const Case& ran, const Trace& trace, Verdict::Kind verdict);

    /// Takes note of a case from elsewhere. False if it has been run before.
    bool claim(const Case& proposed);

    /// The cases that each reached something new.
    [[nodiscard]] const std::vector<Case>& pioneers() const { return pioneers_; }

    /// Whether the preconditions turn nearly every drawn case down.
    [[nodiscard]] bool is_starved() const;

    /// Some of the cases that passed, the earliest first.
    [[nodiscard]] const std::vector<Case>& passing_cases() const { return passing_; }

private:
    Case propose();
    Case fresh(Value arguments);
    [[nodiscard]] bool looks_costly(const Case& proposed) const;
    [[nodiscard]] bool is_overused(const Case& proposed) const;

    DomainPtr arguments_;
    Drawer drawer_;
    std::size_t repeats_;
    Style style_ = Style::sweep;
    std::size_t proposals_ = 0;
    std::size_t valid_ = 0;
    std::size_t rejected_ = 0;
    bool asks_ = false;
    bool is_random_ = false;
    std::size_t uneventful_ = 0;                           // cases in a row that passed and reached nothing new
    std::unordered_map<std::uint64_t, std::size_t> runs_;  // by fingerprint
    std::optional<std::vector<Value>> leftovers_;
    std::set<Probe> seen_;
    std::vector<Case> pioneers_;  // each reached something new
    std::vector<Case> passing_;
    std::vector<Case> killed_;    // they ran out of time or memory
    std::vector<Case> accepted_;  // they met the preconditions
};

}  // namespace mlassay
