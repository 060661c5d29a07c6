#pragma once

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "base/json.h"
#include "model/target.h"
#include "scan/names.h"

namespace mlassay {

struct LineRange {
    int first = 0;
    int last = 0;

    [[nodiscard]] bool holds(int line) const { return line >= first && line <= last; }
};

/// `name` comes to stand for `target`, once `loads` is imported. Leading dots make these relative.
struct Import {
    Name name;
    Name target;
    Name loads;
};

/// An unconditional import, or a change to the environment. An empty one is a change that can't be foreseen.
struct LoadStep {
    Name module;
    Name variable;
    Name value;
    bool overwrite = false;
    bool changes_search_path = false;  // in place of all the rest
};

/// The annotations that a reader sees on something.
struct Marks {
    std::vector<std::string> kinds;
    std::vector<std::string> constrained;  // parameters; "*" where only running would tell

    [[nodiscard]] bool has_kind(std::string_view kind) const;
    [[nodiscard]] bool constrains(const std::string& parameter) const;
    void add(const Marks& other);
};

/// One thing that is done with a variable. Literals that are passed on come under their type, as in `<str>`.
struct Use {
    enum class How : std::uint8_t { passed, method, assigned, iterated, bound, tested, compared, searched, keyed };

    Name variable;
    How how = How::passed;
    Name what;
    Name slot;
    Name via;   // the steps between: "open read"
    Name word;  // the text that is passed, if it is a short literal without a space
};

/// A `Literal`, in less room.
struct Mention {
    std::variant<std::int64_t, double, Name> value;
    Name subject;
    bool tested = false;

    [[nodiscard]] const std::string* text() const;  // null for a number
    operator Literal() const;
};

struct Mentions {
    std::vector<Name> references;  // dotted; one that starts with a dot is an attribute of something unknown
    std::vector<Mention> literals;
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
    Name name;
    bool required = false;
    Name hint;
};

/// A module's own statements are the function `<module>`. A nested function is part of the one around it.
struct Function : Definition {
    std::string owner;                  // its class
    std::vector<Parameter> parameters;  // those that a caller passes, without `*args` and `**kwargs`
    std::vector<int> branches;
    Mentions mentions;
    std::vector<Use> uses;      // sorted by variable
    std::vector<Name> changes;  // the globals and `self` attributes that it sets or fills
    bool is_variadic = false;

    [[nodiscard]] std::span<const Use> uses_of(std::string_view variable) const;
    [[nodiscard]] bool is_constructor() const;
    [[nodiscard]] bool needs_instance() const;
};

struct Class : Definition {
    std::vector<std::string> bases;
    std::vector<Name> required_fields;  // if it is a dataclass
};

struct BranchPlace {
    LineRange lines;  // of its condition
    const char* outcome = "";
};

/// `an.args(...)(name)`, as a statement.
struct Application {
    std::string name;
    int line = 1;
    Marks marks;
};

/// `callee` is a chain: names, attributes and calls without their arguments, as in `YOLO().predict`. One that starts
/// with a dot starts with some other expression.
struct Call {
    Name callee;
    LineRange lines;
    bool is_handed_on = false;  // it is an argument, which may be a method for the callee to call
};

/// A name or attribute gets the value of a chain. The `target` of a `return` is that word.
struct Binding {
    Name target;
    Name value;
    int line = 1;
};

constexpr std::string_view kModuleBody = "<module>";

/// What a file holds, as far as reading it can tell.
struct Outline {
    std::string file;
    std::optional<Problem> unreadable;
    std::vector<Import> imports;
    std::vector<LoadStep> prelude;
    std::vector<Function> functions;
    std::vector<Class> classes;
    std::map<std::string, Mentions, std::less<>> globals;
    std::vector<Application> applications;
    std::vector<Call> calls;
    std::vector<Binding> bindings;  // sorted by target
    std::vector<LineRange> environment_checks;
    std::vector<LineRange> loops;
    std::map<int, BranchPlace> branch_places;
    int module_test_line = 0;
    bool has_main_block = false;
    bool has_indirect_annotations = false;  // only running the module tells what they apply to
    std::shared_ptr<NamePool> names;
    std::vector<std::uint32_t> functions_by_name;  // positions
    std::vector<std::uint32_t> classes_by_name;

    /// The last of that name.
    [[nodiscard]] const Function* function(std::string_view name) const;
    [[nodiscard]] const Class* class_named(std::string_view name) const;
    [[nodiscard]] const Function* function_at(int line) const;
    [[nodiscard]] std::vector<const Function*> methods_of(const std::string& owner) const;  // in the file's order
};

/// From the runner's reply, which holds the file's syntax tree or an error.
Outline read_outline(const std::string& file, const Json& reply,
                     const std::shared_ptr<NamePool>& names = std::make_shared<NamePool>());

/// Without an interpreter, as Python 3.9 and later would read it. Nothing where only the interpreter can tell.
std::optional<Outline> outline_source(const std::string& file, std::string_view source,
                                      const std::shared_ptr<NamePool>& names);

}  // namespace mlassay
