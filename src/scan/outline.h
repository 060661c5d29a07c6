#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/json.h"
#include "model/target.h"

namespace mlassay {

struct LineRange {
    int first = 0;
    int last = 0;

    [[nodiscard]] bool holds(int line) const { return line >= first && line <= last; }
};

/// `name` comes to stand for `target`, once `loads` is imported. Leading dots make these relative.
struct Import {
    std::string name;
    std::string target;
    std::string loads;
};

/// The annotations that a reader sees on something.
struct Marks {
    std::vector<std::string> kinds;
    std::vector<std::string> constrained;  // parameters; "*" where only running would tell

    [[nodiscard]] bool has_kind(std::string_view kind) const;
    [[nodiscard]] bool constrains(const std::string& parameter) const;
    void add(const Marks& other);
};

/// One thing that is done with a variable. `via` lists the steps between: "open", then "read".
struct Use {
    std::string how;
    std::string what;
    std::string slot;
    std::vector<std::string> via;
};

struct Mentions {
    std::vector<std::string> references;  // dotted; one that starts with a dot is an attribute of something unknown
    std::vector<Literal> literals;
};

struct Definition {
    std::string name;  // qualified
    int line = 1;
    LineRange lines;  // with its decorators
    std::vector<std::string> decorators;
    Marks marks;

    [[nodiscard]] bool has_decorator(std::string_view last_part_of_name) const;
};

struct Parameter {
    std::string name;
    bool required = false;
    std::string hint;
};

/// A module's own statements are the function `<module>`. A nested function is part of the one around it.
struct Function : Definition {
    std::string owner;                  // its class
    std::vector<Parameter> parameters;  // those that a caller passes, without `*args` and `**kwargs`
    std::vector<int> branches;
    Mentions mentions;
    std::map<std::string, std::vector<Use>> uses;
    std::vector<std::string> changes;  // the globals and `self` attributes that it sets or fills
    bool is_variadic = false;

    [[nodiscard]] bool is_constructor() const;
    [[nodiscard]] bool needs_instance() const;
};

struct Class : Definition {
    std::vector<std::string> bases;
    std::vector<std::string> required_fields;  // if it is a dataclass
};

struct BranchPlace {
    LineRange lines;  // of its condition
    std::string outcome;
};

/// `an.args(...)(name)`, as a statement.
struct Application {
    std::string name;
    int line = 1;
    Marks marks;
};

constexpr std::string_view kModuleBody = "<module>";

/// What a file holds, as far as reading it can tell.
struct Outline {
    std::string file;
    std::optional<Problem> unreadable;
    std::vector<Import> imports;
    Prelude prelude;  // every unconditional import; an empty step is a change to the environment that can't be foreseen
    std::vector<Function> functions;
    std::vector<Class> classes;
    std::map<std::string, Mentions> globals;
    std::vector<Application> applications;
    std::vector<LineRange> environment_checks;
    std::vector<LineRange> loops;
    std::map<int, BranchPlace> branch_places;
    int module_test_line = 0;
    bool has_main_block = false;
    bool has_indirect_annotations = false;  // only running the module tells what they apply to

    [[nodiscard]] const Function* function(std::string_view name) const;
    [[nodiscard]] const Class* class_named(std::string_view name) const;
    [[nodiscard]] const Function* function_at(int line) const;
};

Outline read_outline(const std::string& file, const Json& reply);

}  // namespace mlassay
