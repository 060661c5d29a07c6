#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/json.h"
#include "model/edit.h"
#include "model/occasion.h"
#include "model/place.h"
#include "model/trace.h"

namespace mlassay {

struct ServiceAnswer {
    std::string call;
    Json answer;  // as the service's REST interface would give it
    Occasion occasion;
};

/// A value that a user would have typed, or that a stub gave.
struct GivenValue {
    std::string subject;
    std::string value;
};

/// How often the program decided as a person would, before and after a fix, on inputs that it was not fitted to.
struct FixScore {
    double before = 0;
    double after = 0;
};

struct Finding {
    std::string id;  // equal for every failure that is the same bug
    std::string kind;
    Severity severity = Severity::error;
    std::string target;
    Frame frame;                 // its place
    std::string source_line;     // the text there
    std::vector<Frame> callers;  // the project's frames that led there, the nearest first
    std::string title;
    std::string message;
    std::string exception;
    std::string input;
    std::vector<ServiceAnswer> answers;
    std::vector<GivenValue> given;
    std::string caveat;  // why it may not be the program's fault
    bool shrunk = false;
    /// The arguments, axes and answers with another value of which the failure goes away. Absent if not worked out.
    std::optional<std::vector<std::string>> matters;
    std::string output;  // the last words of a process that died
    Fix fix;
    std::optional<FixScore> fix_score;
    std::optional<double> recall;
    std::string rule;                                          // when it fails, as a Python expression
    std::vector<std::pair<std::string, std::string>> remarks;  // each under a label
    std::string evidence;                                      // who answered, unless mlassay itself or nobody did
    bool is_about_answers = false;                             // it holds of a service's answers, and not of one input
    Json stored_case;                                          // null for such a one
    Json rule_cases;  // the `variables` that the rule names, and their values in the `failing` and `passing` cases
    /// Which inputs reached which outputs: their `unit`, and `cells`, a row for each input. A cell is 0 where the
    /// output stayed, 1 where it changed as it may, and 2 where it changed and must not.
    Json influence;
    Rarity rarity = Rarity::everyday;  // of the answers that it takes
    /// The request and the reply that a helper passed on, where the failure is in a caller that takes the result.
    std::string cause;
    std::vector<Finding> others;  // the same bug, as each of the other targets met it
};

/// What a case means.
struct Verdict {
    enum class Kind : std::uint8_t {
        passed,
        rejected,  // not a valid input, so it doesn't count
        refused,   // the program turned it down properly
        blocked,   // something other than the program stopped it
        ran_out,   // of its time budget
        failed,
    };

    Kind kind = Kind::passed;
    std::string reason;           // with the remedy, where there is one
    Finding finding;              // where it failed: a candidate, until it is confirmed
    bool is_provisional = false;  // it is blocked on a suspicion that a later case may refute
};

}  // namespace mlassay
