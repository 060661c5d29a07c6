#pragma once

#include <compare>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "base/json.h"
#include "model/domain.h"
#include "model/place.h"
#include "model/target_kind.h"

namespace mlassay {

/// How to import a file. Paths are relative to the project.
struct Module {
    std::string file;
    std::string name;
    std::vector<std::string> search_path;
};

/// A number or text in the code under test.
struct Literal {
    Atom value;
    std::string subject;  // the name that it is compared with, if any
    bool tested = false;  // it stands in a condition
};

/// A point in a file at which the runner notes that a case passed by.
struct Probe {
    std::string file;
    int number = 0;

    auto operator<=>(const Probe&) const = default;
};

/// What a worker does once, so that no session has to: import a library, or set a variable that an import reads.
struct PreludeStep {
    std::string module;
    std::string variable;
    std::string value;
    bool overwrite = false;
    bool is_other = false;  // nothing is known of the library, not even that it is one

    auto operator<=>(const PreludeStep&) const = default;
};
using Prelude = std::vector<PreludeStep>;

/// The constraint that was worked out for an unannotated parameter.
struct Inference {
    Json constraint;
    Field::Source source = Field::Source::guessed;
};
using Inferences = std::map<std::string, Inference>;

/// Inputs for a network that has no annotations.
struct NetworkInputs {
    Inferences call;
    Inferences constructor;
    std::map<std::string, Json> axes;  // a constraint for each
    Ints training;                     // 0 is evaluation mode
    bool has_modes = false;
    bool is_inner = false;              // they are what an outer model passes
    bool is_large = false;              // a case takes long
    bool is_compiled = false;           // so does the first case of each shape
    std::string needed_to_train;        // the optional argument for lack of which training is left out
    std::vector<std::string> left_out;  // the options with which no input passes
    std::string origin;                 // where the project showed how it is used
    std::vector<Json> first_cases;      // as they are stored: the example, and each single change of it
};

/// The project's class that an object which is handed in must be, going by a method that is called on it.
struct Collaborator {
    std::string method;
    Module module;
    std::string class_name;
};

/// How to get the answer that a parameter is used as. A `plain` one is subscripted, and needs no client.
struct ParsedAnswer {
    std::string call;
    Json request;
    bool is_plain = false;
    std::string adapter;  // or else the `method` of the `client`
    std::string client;
    std::string method;
};

/// Whether a method of this name is what calling a model runs.
inline bool is_models_call(std::string_view method) {
    return method == "forward" || method == "call" || method == "__call__";
}

/// Something to test.
struct Target {
    enum class Form : std::uint8_t {
        function,  // or constructor, or method
        module,    // annotated with `module_test`, or a script
        library,   // a function outside the project, which `module` annotates
    };

    std::string name;  // `file.py::Class.method`
    Form form = Form::function;
    Module module;
    std::string qualified_name;
    int first_line = 1;  // of its decorators
    int line = 1;
    std::vector<Module> annotation_modules;  // the other files that annotate it or its constructor
    TargetKind kind = TargetKind::plain;
    bool has_main_block = false;
    std::vector<std::string> service_calls;  // those that it can reach
    std::vector<Collaborator> collaborators;
    std::vector<Collaborator> implementations;   // of its class, where that leaves methods to its subclasses
    std::map<std::string, ParsedAnswer> parsed;  // by parameter
    std::string tested_file;                     // where it is not selected itself, and hands answers to that one
    Inferences inferred;
    Inferences inferred_for_constructor;
    std::vector<Literal> literals;
    std::set<Probe> branches;
    Prelude prelude;

    [[nodiscard]] Place place() const { return {module.file, line}; }
    [[nodiscard]] bool is_annotated() const { return traits_of(kind).arguments == ArgumentOrigin::annotations; }
    [[nodiscard]] bool is_network() const { return traits_of(kind).arguments == ArgumentOrigin::learning; }
    [[nodiscard]] bool has_world() const { return traits_of(kind).has_world; }
    [[nodiscard]] bool is_training_script() const { return kind == TargetKind::script; }
    /// Whether mlassay, and not the user, chose some of its inputs.
    [[nodiscard]] bool may_refuse() const {
        return traits_of(kind).may_refuse || !inferred.empty() || !inferred_for_constructor.empty();
    }
};

}  // namespace mlassay
