#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/condition.h"

namespace mlassay {

/// A condition, or one part of one, that holds a subject against constants.
struct Clause {
    struct Test {
        std::string op;               // < <= > >= == contains startswith endswith
        std::vector<Json> constants;  // any of which will do
    };
    struct Guard {
        std::size_t clause;  // on the same subject
        bool holds;
    };

    Spot spot;
    std::vector<Test> tests;  // all of which must hold
    bool negated = false;
    std::vector<Guard> guards;            // what is known whenever it is tested
    bool defensive = false;               // it only guards a `raise`
    bool reassigned = false;              // its subject is a variable that is set in several places
    bool from_parameter = false;          // or one that callers set
    std::string subject;                  // equal for clauses on the same expression
    std::vector<std::string> attributes;  // that the subject reads, without underscores
    std::vector<Json> produced;           // the literals that earlier code assigns or returns
    // In place of tests: the text in `name == "Dog" or "Cat"`, and the clause beside it.
    std::string always;
    std::size_t sibling = 0;
};

std::vector<Clause> read_clauses(const std::string& file, const Json& reply);

bool tests_hold(const Clause& clause, const Json& subject);

struct Interval {
    double min;
    double max;
};

/// What the side of a comparison that holds the input can be, given what the input can.
std::optional<Interval> subject_interval(const Expr& comparison, Interval input);

/// Whether some number in the interval gives the clause's tests this result.
bool can_be(const Clause& clause, bool result, Interval interval);

/// The earlier clause whose outcome keeps this one's tests from ever holding, if plain rules show that there is one.
const Clause* shadowing_clause(const Clause& clause, const std::vector<Clause>& all);

}  // namespace mlassay
