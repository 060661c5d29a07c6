#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/json.h"
#include "model/target.h"
#include "model/trace.h"

namespace mlassay {

// Every request that the engine makes of the runner. Each is one line of JSON, with the fields below and an `op`, and
// gets one line in reply. Until then the runner may send `{"ask": question}`, which `Responder` answers, and
// `{"started": true}`, which starts a case's timeout. Any reply may be `{"broken": traceback}`, for a bug in mlassay.
// Texts in a reply are only ever shown. What the engine decides by has a field of its own.

/// How much the project's code is rewritten.
enum class Mode : std::uint8_t {
    plain,
    probed,   // for coverage
    tracked,  // and to follow the inputs, which can change what the code does
};

enum class Device : std::uint8_t {
    usual,
    counting,  // the usual one, and a layer's trace has its `weights`
    meta,      // PyTorch's, or JAX's tracing, which have shapes and no values
    shapes,    // the usual one, with zeros for large weights and no backward pass
};

/// What a target with a world is told about it.
struct WorldRequest {
    std::string medium;    // what its services take: pictures, sounds or texts
    bool guesses = false;  // at further arguments, and at a way past a failure
};

enum class Purpose : std::uint8_t {
    target,
    discovery,  // `loaded` lists what the module annotates
    root,       // nothing is imported
};

/// Imports a target, in a new process. The reply has `loaded`; or `untestable`, with the reason; or a trace.
struct LoadRequest {
    const Target& target;
    Purpose purpose = Purpose::target;
    Mode mode = Mode::plain;
    std::string folder;  // to run in
    std::optional<WorldRequest> world;
    Json fixture;  // `file` and `function`, or null
    Json edit;     // `text` in place of a `line` of a `file`, or null
    Json counted;  // the models and calls to report on, as `runner/source/sightings.py` describes, or null
    std::vector<Obstacle> supplied;  // to be given placeholders
    std::size_t deepest = 0;         // how far constraints may nest
    bool wants_options = false;      // of a script's command line
    bool runs_networks = false;
    bool cuts_training = false;
    bool only_definitions = false;  // of the target's file
    Json sandbox;                   // `root`, `mirror`, `writable` and `kernel_confines`
};

/// For a case whose trace has all the `LayerFacts`.
struct Learning {
    std::int64_t most_weights = 0;  // a larger model is not called
    bool records = false;           // its examples
};

/// Runs one case. The reply is a trace, with `reusable`: whether the process can take another.
struct CaseRequest {
    Json input;  // its recipe
    std::uint32_t seed = 0;
    Json sample;  // the realistic `file` or `text`, or null
    std::optional<Place> watch;
    Device device = Device::usual;
    std::optional<Learning> learning;
    bool is_timed = false;
    std::string variation;  // of its inputs, as `runner/relations/variations.py` names them
    /// The checks to make after a call that returns. With this, the trace has `CheckFacts`.
    std::optional<std::vector<std::string>> checks;
};

/// Runs cases until one has more to tell than its probes. The reply has `paths`, each a set of probes; `passed`, a
/// path's number for each case; and `last`, a trace. It has none of them if the cases left state behind.
struct BatchRequest {
    std::vector<std::pair<Json, std::uint32_t>> cases;  // recipes and seeds
    bool seeds_each = false;
};

/// Which candidates for a variable would turn one of the last case's conditions: their positions, in `flips`.
struct TryRequest {
    std::size_t condition = 0;
    std::string variable;
    Json candidates;
};

/// Which candidates would meet a condition's constants: `met`, `spellings`, `is_enum` and `is_unchanged`.
struct MatchRequest {
    std::size_t condition = 0;
    Json candidates;
    std::string how;
    Json constants;
};

/// What the source says about a network's parameters, as `inputs/clue.h` reads that.
struct CluesRequest {};

/// Where these files show how a network is used: `roots`, `users`, `constructions`, and `values` for the `names`.
struct SurveyRequest {
    std::vector<std::pair<std::string, bool>> files;  // each with whether it holds tests
    std::vector<std::string> settings_files;
    std::vector<std::string> names;
};

/// Code of the project that builds and calls things. `runner/observing/survey.py` has the kinds.
struct Root {
    std::string kind;
    Module module;
    int line = 1;
    std::string name;  // of its function or class
};

/// Runs a root, in a process that has imported nothing. The reply has its `examples`, and whether it
/// `skipped_a_call` of a model with more weights.
struct RootRequest {
    Root root;
    std::int64_t most_weights = 0;
};

/// A case as plain Python: `spellings`, each with `imports` and a `body`, the simplest first.
struct SpellRequest {
    Json input;
    std::uint32_t seed = 0;
    std::string kind;  // of its finding, if it has one
    int line = 0;
    bool is_random = false;
    bool may_refuse = false;
    Json timeout;
};

/// A file's syntax tree, for `read_outline`.
struct OutlineRequest {
    std::string path;
};

/// A file's comparisons with constants, for `read_clauses`.
struct ClausesRequest {
    std::string path;
};

/// The parts of one comparison, for a fix.
struct ComparisonRequest {
    std::string path;
    int line = 0;
    int column = 0;
};

/// Sets variables before a target is loaded.
struct EnvironmentRequest {
    std::map<std::string, std::string> variables;
};

Json as_message(const LoadRequest& request);
Json as_message(const CaseRequest& request);
Json as_message(const BatchRequest& request);
Json as_message(const TryRequest& request);
Json as_message(const MatchRequest& request);
Json as_message(const CluesRequest& request);
Json as_message(const SurveyRequest& request);
Json as_message(const RootRequest& request);
Json as_message(const SpellRequest& request);
Json as_message(const OutlineRequest& request);
Json as_message(const ClausesRequest& request);
Json as_message(const ComparisonRequest& request);
Json as_message(const EnvironmentRequest& request);

}  // namespace mlassay
