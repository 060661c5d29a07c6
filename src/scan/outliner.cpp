#include <numeric>
#include <unordered_map>

#include "base/text.h"
#include "scan/outline_body.h"
#include "scan/outline_calls.h"
#include "scan/outline_environment.h"
#include "scan/outline_marks.h"
#include "scan/syntax/parse.h"

namespace mlassay {
namespace {

using syntax::Kind;
using syntax::Node;
using syntax::Nodes;
using syntax::Role;

LineRange lines_of(const Node& node) {
    const Node& decorator = node.child(Role::decorator);
    return {decorator ? std::min(decorator.line, node.line) : node.line, node.last_line};
}

bool is_main_test(const Node* node) {
    if (node->detail != syntax::Detail::equal) return false;
    bool has_name = false;
    bool has_text = false;
    for (const Node& side : node->children()) {
        has_name |= side.dotted() == "__name__";
        has_text |= side.is_text() && side.text == "__main__";
    }
    return has_name && has_text;
}

bool is_fixed(const Node& test) {
    return !syntax::literal_type(test).empty() || is_main_test(&test) || test.dotted().ends_with("TYPE_CHECKING");
}

bool is_compiled(const Node& function) {
    for (const Node& decorator : function.children(Role::decorator)) {
        if (is_one_of(syntax::tail_of(decorator.callee()),
                      {"jit", "njit", "vectorize", "guvectorize", "script", "script_method", "compile", "function"}))
            return true;
    }
    return false;
}

/// A type hint as text without module names, such as `List[str]`. Of a union, its first member.
std::string hint_of(const Node& node) {
    if (node.kind == Kind::bin_op || node.kind == Kind::tuple) return hint_of(node.child_at(0));
    if (node.kind != Kind::subscript) return last_part(node.is_text() ? node.text : node.dotted());
    const std::string outer = hint_of(node.child_at(0));
    const std::string inner = hint_of(node.child(Role::index));
    return outer == "Optional" || outer == "Union" ? inner : outer + "[" + inner + "]";
}

/// Level by level.
Nodes statements_in(const Node& module) {
    Nodes statements{&module};
    for (std::size_t next = 0; next < statements.size(); ++next) {
        for (const Node& child : statements[next]->children()) {
            if (child.is_statement()) statements.push_back(&child);
        }
    }
    return statements;
}

void add_outside_functions(const Node& parent, Nodes& nodes) {
    for (const Node& node : parent.children()) {
        if (node.kind == Kind::function) continue;
        nodes.push_back(&node);
        add_outside_functions(node, nodes);
    }
}

template <typename Item>
std::vector<std::uint32_t> order_by_name(const std::vector<Item>& items) {
    std::vector<std::uint32_t> positions(items.size());
    std::iota(positions.begin(), positions.end(), 0);
    std::ranges::stable_sort(positions, {}, [&](std::uint32_t at) -> const std::string& { return items[at].name; });
    return positions;
}

class Outliner {
public:
    Outliner(const std::string& file, const std::shared_ptr<NamePool>& names)
        : outline_{.file = file, .names = names}, names_(*names) {}

    Outline of(const Node& module) {
        const Nodes statements = statements_in(module);
        for (const Node* statement : statements) {
            for (const Import& binding : bindings_of(*statement, names_)) outline_.imports.push_back(binding);
            if (statement->kind == Kind::for_loop || statement->kind == Kind::while_loop)
                outline_.loops.push_back(lines_of(*statement));
        }
        for (const Node* check : environment_checks(statements))
            outline_.environment_checks.push_back(lines_of(*check));
        outline_.prelude = load_steps(module, names_);
        number_probes(module);
        add_calls_and_bindings(module, outline_);
        MarkFinder marks(module, outline_.imports);
        add_definitions(module, "", "", marks);
        marks.add_those_outside_decorators(outline_);

        Nodes top_level;
        add_outside_functions(module, top_level);
        outline_.has_main_block = std::ranges::any_of(top_level, is_main_test);
        add_function({{std::string(kModuleBody), 1, {1, module.last_line}}}, top_level);
        for (const Node& statement : module.children()) add_global(statement);
        for (const Node& outer : module.children()) {
            if (outer.kind != Kind::class_def) continue;
            for (const Node& statement : outer.children(Role::body)) add_global(statement);
        }
        outline_.imports.shrink_to_fit();
        outline_.functions.shrink_to_fit();
        outline_.classes.shrink_to_fit();
        outline_.functions_by_name = order_by_name(outline_.functions);
        outline_.classes_by_name = order_by_name(outline_.classes);
        return std::move(outline_);
    }

private:
    /// By the same walk as `runner/source/probes.py`, which puts them there.
    void number_probes(const Node& node) {
        switch (node.kind) {
            case Kind::function:
                if (is_compiled(node)) return;
                break;
            case Kind::if_statement:
                if (!is_fixed(node.child(Role::test))) add_branches(node, Role::test, {"true", "false"});
                break;
            case Kind::while_loop:
                if (!is_fixed(node.child(Role::test))) add_branches(node, Role::test, {"entered", "finished"});
                break;
            case Kind::for_loop:
            case Kind::async_for: add_branches(node, Role::iter, {"entered", "finished"}); break;
            case Kind::if_expression: add_branches(node, Role::test, {"true", "false"}); break;
            case Kind::match_case: add_branches(node, Role::pattern, {"true"}); break;
            case Kind::bool_op: probes_ += static_cast<int>(node.count(Role::value)) - 1; break;
            case Kind::handler:
            case Kind::element_comprehension: ++probes_; break;
            default: break;
        }
        for (const Node* child = node.first; child != nullptr; child = child->next) {
            if (child->role != Role::annotation && child->first != nullptr) number_probes(*child);
        }
    }

    void add_branches(const Node& node, Role head, std::initializer_list<const char*> outcomes) {
        first_branches_[&node] = probes_;
        for (const char* outcome : outcomes) {
            outline_.branch_places.emplace_hint(outline_.branch_places.end(), probes_++,
                                                BranchPlace{lines_of(node.child(head)), outcome});
        }
    }

    void add_definitions(const Node& parent, const std::string& prefix, const std::string& owner, MarkFinder& marks) {
        for (const Node& node : parent.children()) {
            if (node.kind != Kind::function && node.kind != Kind::class_def) {
                if (node.is_statement()) add_definitions(node, prefix, owner, marks);
                continue;
            }
            Definition definition = definition_of(node, prefix, marks.of_definition(node));
            const std::string name = definition.name;
            if (node.kind == Kind::class_def) {
                add_class(std::move(definition), node);
                add_definitions(node, name + ".", name, marks);
                continue;
            }
            const auto is_hint = [](const std::string& kind) { return kind == "hints"; };
            if (!contains(prefix, "<locals>") || !std::ranges::all_of(definition.marks.kinds, is_hint)) {
                Function function{std::move(definition), owner};
                add_parameters(node.child(Role::signature), function);
                body_.clear();
                for (const Node& statement : node.children(Role::body)) syntax::walk(statement, body_);
                add_function(std::move(function), body_);
            }
            add_definitions(node, name + ".<locals>.", "", marks);
        }
    }

    static Definition definition_of(const Node& node, const std::string& prefix, Marks marks) {
        Definition definition{prefix + std::string(node.text), node.line, lines_of(node), {}, std::move(marks)};
        for (const Node& decorator : node.children(Role::decorator)) {
            definition.decorators.emplace_back(decorator.callee());
            // Before Python 3.8, a definition's own line is that of its first decorator.
            definition.line = std::max(definition.line, decorator.last_line + 1);
        }
        for (const char* accessor : {".setter", ".deleter"}) {
            if (definition.decorators.empty() || !has(definition.decorators, std::string(node.text) + accessor))
                continue;
            definition.name += accessor;
            break;
        }
        return definition;
    }

    void add_parameters(const Node& signature, Function& function) {
        const auto add = [&](const Node& parameter, bool required) {
            function.parameters.push_back(
                {names_.intern(parameter.text), required, names_.intern(hint_of(parameter.child(Role::annotation)))});
        };
        const std::size_t positional = signature.count(Role::positional);
        const std::size_t defaults = signature.count(Role::default_value);
        function.parameters.reserve(positional + signature.count(Role::keyword_only));
        for (const Node& parameter : signature.children(Role::positional))
            add(parameter, function.parameters.size() + defaults < positional);
        Node::Children keyword_defaults = signature.children(Role::keyword_default);
        for (const Node& parameter : signature.children(Role::keyword_only)) {
            if (keyword_defaults == nullptr) break;
            add(parameter, !*keyword_defaults);
            ++keyword_defaults;
        }
        function.is_variadic = static_cast<bool>(signature.child(Role::variadic));
    }

    void add_function(Function function, const Nodes& nodes) {
        for (const Node* node : nodes) {
            if (!node->is_statement() && node->kind != Kind::if_expression) continue;
            const auto first = first_branches_.find(node);
            if (first == first_branches_.end()) continue;
            function.branches.push_back(first->second);
            if (node->kind != Kind::match_case) function.branches.push_back(first->second + 1);
        }
        std::ranges::sort(function.branches);
        function.mentions = mentions_in(nodes, names_);
        function.changes = changes_in(nodes, names_);
        function.uses = uses_in(nodes, function.parameters, names_);
        if (!function.owner.empty() && !function.has_decorator("staticmethod") && !function.parameters.empty())
            function.parameters.erase(function.parameters.begin());
        outline_.functions.push_back(std::move(function));
    }

    void add_class(Definition definition, const Node& node) {
        Class type{std::move(definition)};
        for (const Node& base : node.children(Role::base))
            type.bases.emplace_back((base.kind == Kind::subscript ? base.child_at(0) : base).dotted());
        for (const Node& field : node.children(Role::body)) {
            if (field.kind == Kind::annotated_assign && !field.child(Role::value))
                type.required_fields.push_back(names_.intern(field.child(Role::target).dotted()));
        }
        outline_.classes.push_back(std::move(type));
    }

    void add_global(const Node& statement) {
        if (statement.kind != Kind::assign && statement.kind != Kind::annotated_assign) return;
        const Node& target = statement.child(Role::target);
        if (const Node& value = statement.child(Role::value); value && target.kind == Kind::name)
            outline_.globals[std::string(target.text)] = mentions_in(syntax::walk(value), names_);
    }

    Outline outline_;
    NamePool& names_;
    int probes_ = 0;
    std::unordered_map<const Node*, int> first_branches_;
    Nodes body_;
};

}  // namespace

Outline read_outline(const std::string& file, const Json& reply, const std::shared_ptr<NamePool>& names) {
    syntax::Tree tree;
    if (const Node* module = syntax::receive(tree, reply)) return Outliner(file, names).of(*module);
    std::string message = member_or<std::string>(reply, "error", "its syntax tree is nested too deeply, or damaged");
    if (member_or(reply, "python_2", false)) message = "this is Python 2, and mlassay runs Python 3: convert it";
    return {.file = file, .unreadable = Problem{{file, member_or(reply, "error_line", 1)}, std::move(message)}};
}

std::optional<Outline> outline_source(const std::string& file, std::string_view source,
                                      const std::shared_ptr<NamePool>& names) {
    syntax::Tree tree;
    const Node* module = syntax::parse(tree, source);
    return module == nullptr ? std::nullopt : std::optional(Outliner(file, names).of(*module));
}

}  // namespace mlassay
