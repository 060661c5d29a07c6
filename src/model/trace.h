#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/json.h"
#include "model/condition.h"
#include "model/place.h"
#include "model/target.h"

namespace mlassay {

/// Every way in which a case can end.
enum class Ending : std::uint8_t {
    returned,
    unmet,          // a `require` or `ensure` did not hold, or raised
    invalid,        // its arguments are outside their constraints or the limits, so it was never run
    raised,         // an exception left the call
    signalled,      // a fatal signal
    exited,         // the process ended itself
    timed_out,      // past the target's own timeout
    out_of_time,    // past the budget
    out_of_memory,  // past the cap
    lost,           // the worker broke
};

/// What was running when it ended.
enum class Stage : std::uint8_t { unknown, arguments, generator, constructor, call };

/// A frame in the project's own code.
struct Frame {
    Place place;
    std::string function;
    int column = 0;  // in characters, from 1; 0 where unknown
    int end_column = 0;
    int last_line = 0;  // of a stuck frame that was seen at several lines, of which `place` has the first
};

struct Exception {
    std::vector<std::string> classes;  // its own first
    std::string message;
    int error_number = 0;
};

/// Something that the program wanted and the sandbox or the machine could not give.
struct Obstacle {
    std::string kind;  // "network", "service", "mode", or why a value was "none" or "empty"
    std::string subject;
    bool at_import = false;
};

/// What the runner saw of one case. It holds facts, and no judgement.
struct Trace {
    Ending ending = Ending::returned;
    Stage stage = Stage::unknown;
    std::vector<Probe> hits;
    std::vector<Condition> conditions;           // of a tracked case, in order
    std::vector<std::pair<Spot, bool>> clauses;  // likewise, with their outcomes, tracked or not
    std::vector<Frame> frames;                   // the deepest last
    std::vector<Exception> exceptions;           // the one that was raised, then its causes
    Place condition;                             // the one that was unmet
    std::string library_file;                    // where the exception came from, if not from the project
    std::string missing_package;
    std::string lacking_package;  // whose object lacks an attribute
    std::optional<int> exit_status;
    std::string detail;  // the signal's name, the condition's kind, why it was invalid, or how the worker broke
    std::string output;  // the end of what a dead process printed
    std::vector<Obstacle> obstacles;
    bool deliberate = false;  // the project's own `raise` or `assert`
    bool declared = false;    // listed in `raises`
    bool used_randomness = false;
    Json facts;  // about tensors: where a value first was not finite, and what was broadcast
    bool used_stub = false;
    bool ran_watched_line = false;
    bool initialised = false;  // it gave a value to a global that had none

    [[nodiscard]] bool was_killed() const {
        return ending == Ending::timed_out || ending == Ending::out_of_time || ending == Ending::out_of_memory;
    }
};

/// Reads the runner's reply to a case, or to a load that failed.
Trace read_trace(const Json& reply);

}  // namespace mlassay
