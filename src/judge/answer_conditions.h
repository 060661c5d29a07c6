#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "judge/clause.h"
#include "judge/evidence.h"
#include "services/catalogue.h"

namespace mlassay {

/// All that tracked cases showed of one clause that depends on a service's answer.
struct ClauseFacts {
    /// What trying a whole vocabulary, or a whole enum, on the clause's constants gave.
    struct Matches {
        bool is_enum = false;
        bool is_unchanged = false;  // the subject is the label itself
        std::vector<bool> met;
        std::vector<std::string> spellings;
    };

    const Clause* clause = nullptr;
    const std::vector<Clause>* siblings = nullptr;  // all of its file's
    std::set<bool> results;                         // of its tests
    bool has_one_source = true;                     // it was always the same field, by the same steps
    bool is_on_text = true;                         // and never on a collection of texts
    std::string source;                             // the call and the field
    std::string field;
    const ServiceCall* call = nullptr;
    std::shared_ptr<const Vocabulary> vocabulary;
    bool is_option = false;  // the vocabulary is the names of an enum
    double least_asked = 0;  // the number is never below this, with the requests that were made
    std::vector<std::string> letter_case;
    std::optional<Interval> interval;
    std::optional<Matches> matches;
};

/// Gathers the facts on a target's clauses, and then judges them.
class AnswerConditions {
public:
    AnswerConditions(const Index& index, const Catalogue& catalogue) : index_(index), catalogue_(catalogue) {}

    /// Call it before the process that ran the case runs another.
    void observe(const Case& ran, const Trace& trace, const Study& study);

    /// `uncovered` holds the lines of the branches that no case took.
    [[nodiscard]] std::vector<Finding> findings(const Evidence& evidence, const std::set<Place>& uncovered) const;

private:
    const std::vector<Clause>& clauses_of(const std::string& file, const Study& study);
    void learn_source(ClauseFacts& facts, const Case& ran, const Condition& condition) const;
    [[nodiscard]] bool sees_every_subject(const ClauseFacts& facts, const Evidence& evidence,
                                          const std::set<Place>& uncovered) const;

    const Index& index_;
    const Catalogue& catalogue_;
    std::map<std::string, std::vector<Clause>> clauses_;
    std::map<Spot, ClauseFacts> facts_;
    std::map<Spot, std::set<bool>> outcomes_;  // as written, also where nothing was tracked
};

}  // namespace mlassay
