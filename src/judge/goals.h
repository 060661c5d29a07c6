#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "model/trace.h"
#include "scan/index.h"
#include "services/catalogue.h"

namespace mlassay {

/// A clause whose outcome should depend on what a picture, text or sound means.
struct Goal {
    Spot spot;
    const ServiceCall* call = nullptr;
    std::string task;                   // as the catalogue names it
    std::vector<std::string> subjects;  // what an input must show or say, to be meant for the clause
    Json comparison;                    // its parts, as the runner's `outline_comparison` gives them
    std::optional<Probe> branch;        // that a match should lead to
    bool is_inverted = false;           // it holds where its subject is absent
    bool is_nested = true;              // it is tested only once another clause has matched
    bool is_on_text = false;            // and not on a list of labels
    std::string letter_case;            // "lower" or "upper", where the answer is brought into that first
    Case base;                          // gets as far as the clause, with solved values of all else
    std::optional<Spot> matched_at;     // for a `case`, the subject of its `match`

    /// A language model's call is another for each prompt, and so for each input.
    [[nodiscard]] bool is_about(const ServiceCall& other) const {
        return call->is_language_model() ? other.name == call->name : &other == call;
    }
    [[nodiscard]] bool is_tested_in(const Condition& condition) const;
    /// It holds a score against a threshold.
    [[nodiscard]] bool is_on_score() const { return task == "sentiment" || task == "own_scores"; }
    /// It compares the names of things that a picture shows.
    [[nodiscard]] bool is_on_labels() const { return task == "labels" || task == "objects"; }
    /// Its answer is any text, and not one of a list.
    [[nodiscard]] bool is_on_free_text() const { return task == "printed_text" || task == "speech"; }
    /// What an answer says that the clause looks at, each once and in the answer's order.
    [[nodiscard]] std::vector<std::string> meanings_in(const Json& answer) const;
};

/// Gathers a target's goals from its tracked cases.
class Goals {
public:
    Goals(const Index& index, const Catalogue& catalogue) : index_(index), catalogue_(catalogue) {}

    /// Call it before the process that ran the case runs another.
    void observe(const Case& ran, const Trace& trace, const Study& study);

    [[nodiscard]] std::vector<Goal> all() const;

private:
    struct Seen {
        Goal goal;
        std::set<std::string> matches;   // the values with which it held
        std::set<std::string> compared;  // the texts that it was held against
        int agreement = 0;               // of its outcome with a high likelihood
        std::map<bool, double> ranks;    // a likelihood for each outcome, where the clause orders them
        int merit = -1;                  // of its base
    };

    /// Null for a test of a `match` that none of its cases of texts made.
    Seen* clause_of(const Condition& condition, const ServiceCall& call, const Study& study);
    void learn(Seen& seen, const Case& ran, const Trace& trace, const Condition& condition, const Site& site) const;
    [[nodiscard]] std::optional<Probe> branch_of(const Goal& goal) const;

    const Index& index_;
    const Catalogue& catalogue_;
    std::map<Spot, Json> comparisons_;
    std::map<Spot, Seen> seen_;
};

}  // namespace mlassay
