#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/json.h"
#include "model/census.h"
#include "model/condition.h"
#include "model/place.h"
#include "model/target.h"
#include "model/violation.h"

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
    enum class Kind : std::uint8_t {
        variable,
        file,
        listing,  // a folder or a pattern without files
        package,
        arguments,  // of the command line
        input,      // standard input
        gpu,
        network,
        service,  // a call that the catalogue lacks
        mode,     // a change of a file's mode, owner or date, which the sandbox passes over
        program,  // one that it started, and that failed
    };

    Kind kind = Kind::file;
    std::string subject;       // as the program named it
    std::string key;           // by which the runner can supply it
    std::vector<Place> stack;  // the project's lines that were running, the deepest last
    bool at_import = false;
};

std::string_view name_of(Obstacle::Kind kind);

/// The variable or attribute of a `NameError` or an `AttributeError`.
struct MissingName {
    std::string name;
    std::string owner;  // the class of the object that lacks it
    bool is_of_module = false;
    std::string package;        // of that class, if it is an installed library's
    bool is_near_miss = false;  // that library's object has a name much like it
};

/// The line that first made a NaN or an infinity.
struct NonFinite {
    Frame frame;
    std::string value;
    bool is_in_gradient = false;
};

/// An operation of a loss whose operands were broadcast against each other.
struct Broadcast {
    Frame frame;
    std::vector<std::vector<std::int64_t>> shapes;  // of the two, and of the result
};

/// What the library's layer in which a call failed wants of its input.
struct WantedSize {
    std::int64_t size = 0;
    std::int64_t given = 0;      // 0 where the input has no such axis
    int axis = 0;                // 1 for channels, -1 for features, and 0 for a table that takes indexes
    std::size_t rank = 0;        // 0 where it takes several
    std::string name;            // the layer's class
    bool follows_layer = false;  // weights had a part in its input
};

/// What is known of a call of a layer. From `progress` on, only when learning.
struct LayerFacts {
    std::optional<bool> is_training;  // absent for code that has no modes
    bool reached_backward = false;    // the forward pass returned
    std::int64_t batch = 0;
    std::int64_t weights = 0;   // when learning or counting
    std::int64_t progress = 0;  // the project's lines that ran
    std::int64_t operations = 0;
    std::int64_t work = 0;  // the elements that those made
    std::int64_t layers = 0;
    bool is_too_large = false;
    bool has_receiver_failed = false;
    std::optional<WantedSize> wanted;
    std::vector<std::vector<std::int64_t>> operands;  // the shapes that the failing operation got
    std::size_t computed_operands = 0;                // how many of them come of the call's arguments
    std::vector<std::string> sources;                 // those arguments
    std::vector<std::string> labels;                  // that the failing estimator holds, which may name columns
    Json examples;                                    // as `runner/observing/recorder.py` describes them
};

/// What came of the checks that every model should pass.
struct CheckFacts {
    std::vector<std::string> made;  // they applied to this case
    std::vector<Violation> violations;
    std::map<std::string, std::string> broken;  // in mlassay's own code, with the reason
    std::vector<std::string> variations;        // those asked for that would apply, each in a run of its own
    std::string variation;                      // the one that this case's inputs had
    Json result_shapes;
};

/// A request that its service is documented to refuse. The engine sees this, and not the runner.
struct Rejection {
    std::string rule;
    std::string message;
    Json value;  // the one that is wrong, where there is one
    Place site;
    std::vector<Place> callers;
    bool breaks_own_turns = false;  // it is about a call that the service itself made, so no input is to blame
    bool is_about_kind = false;
    std::size_t inputs_before = 0;  // of its case; those that came later can't have caused it
};

struct Caught;

/// What the runner saw of one case. It holds facts, and no judgement.
struct Trace {
    Ending ending = Ending::returned;
    Stage stage = Stage::unknown;
    std::vector<Probe> hits;
    std::vector<Condition> conditions;           // of a tracked case, in order
    std::vector<std::pair<Spot, bool>> clauses;  // likewise, with their outcomes, tracked or not
    std::vector<Gap> gaps;                       // likewise, the smallest at each place
    std::vector<Frame> frames;                   // the deepest last
    std::vector<Exception> exceptions;           // the one that was raised, then its causes
    Place condition;                             // the one that was unmet
    std::string library_file;                    // where the exception came from, if not from the project
    std::string library_function;
    std::string missing_package;
    std::optional<MissingName> missing_name;
    std::string unset_in_library;  // an attribute of a library's object that the failing line reads, and that is None
    std::vector<std::string> none_state;   // the globals and attributes of `self` around the failure that are None
    std::vector<std::string> empty_state;  // or an empty collection
    bool reads_nothing = false;            // the failing line, or its caller's, reads a None or an empty collection
    bool involves_none = false;            // an operation was refused for None
    bool involves_stub = false;            // or for a stub
    bool lacks_main_block = false;         // its `__main__` block sets the variable that is missing
    bool calls_module = false;             // the failing line calls a module as if it were a function
    std::optional<int> exit_status;
    std::string detail;  // the signal's name, the condition's kind, why it was invalid, or how the worker broke
    std::string output;  // the end of what a dead process printed
    std::vector<Obstacle> obstacles;
    bool deliberate = false;  // the project's own `raise` or `assert`
    bool declared = false;    // listed in `raises`
    bool used_randomness = false;
    LayerFacts layer;
    CheckFacts checks;
    std::optional<NonFinite> non_finite;
    std::optional<Broadcast> broadcast;
    std::string broken_hint;                  // how the result differs from the shape that its hint declares
    std::optional<std::string> command_line;  // the options that a script was given
    Sightings sightings;
    std::vector<Caught> caught;
    std::optional<Rejection> rejection;
    std::vector<std::string> written;   // the starts of texts that it wrote to files
    std::string called_package;         // by the project's last frame
    bool has_unfinished_reply = false;  // a language model's last one was cut off or withheld
    bool had_outage = false;
    bool is_in_handler = false;  // the exception came while the project was handling another
    Json observed;               // what an exported test may look at
    bool is_oversized = false;   // it is invalid, as its arrays are past the limit
    bool left_running = false;   // a thread or a process outlasted it
    bool used_stub = false;
    bool was_cut = false;  // its training ended early
    bool ran_watched_line = false;
    bool initialised = false;  // it gave a value to a global that had none

    [[nodiscard]] std::string_view exception_class() const {
        return exceptions.empty() ? std::string_view() : exceptions[0].classes[0];
    }
    /// Of the deepest frame. Empty where there is none.
    [[nodiscard]] Place last_place() const { return frames.empty() ? Place() : frames.back().place; }
    /// The project's own `raise`, `assert` or exit.
    [[nodiscard]] bool is_refusal() const { return deliberate || exit_status.has_value(); }
    [[nodiscard]] bool was_killed() const {
        return ending == Ending::timed_out || ending == Ending::out_of_time || ending == Ending::out_of_memory;
    }
};

/// An exception that one of the project's handlers for every exception took.
struct Caught {
    Place handler;
    bool was_answered = false;  // by then
    Trace failure;              // with the frames from the handler's function down
};

/// Reads the runner's reply to a case, or to a load that failed.
Trace read_trace(const Json& reply);

}  // namespace mlassay
