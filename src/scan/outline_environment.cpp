#include "scan/outline_environment.h"

#include <set>

#include "base/text.h"

namespace mlassay {
namespace {

using syntax::Kind;
using syntax::Node;
using syntax::Role;

bool changes_environment(const Node* node) {
    if (node->kind == Kind::subscript)
        return node->detail != syntax::Detail::none && is_one_of(node->child_at(0).dotted(), {"os.environ", "environ"});
    const auto writers = {"environ.setdefault", "environ.update", "environ.pop", "putenv", "load_dotenv"};
    return node->kind == Kind::call &&
           std::ranges::any_of(writers, [&](const char* writer) { return node->callee().ends_with(writer); });
}

LoadStep setting_of(const Node& statement, NamePool& names) {
    const Node& target = statement.child(Role::target);
    const Node& value = statement.child(Role::value);
    const auto step = [&](const Node& variable, const Node& content, bool overwrite) {
        if (!variable.is_text() || !content.is_text()) return LoadStep{};
        return LoadStep{{}, names.intern(variable.text), names.intern(content.text), overwrite};
    };
    if (statement.kind == Kind::assign && target.kind == Kind::subscript)
        return step(target.child(Role::index), value, true);
    const bool sets_default = statement.kind == Kind::expression_statement &&
                              value.callee().ends_with("environ.setdefault") && value.count(Role::argument) == 2;
    return sets_default ? step(value.child(Role::argument), value.last_child(Role::argument), false) : LoadStep{};
}

bool reads_environment(const Node& node, const std::set<std::string_view>& variables) {
    if (const std::string_view name = node.dotted(); !name.empty()) {
        // The parts before the last are nodes of their own.
        if (variables.contains(name) ||
            is_one_of(syntax::tail_of(name), {"environ", "getenv", "exists", "isfile", "isdir", "is_file", "is_dir",
                                              "is_available", "which", "argv"}))
            return true;
    }
    for (const Node& child : node.children()) {
        if (reads_environment(child, variables)) return true;
    }
    return false;
}

}  // namespace

std::vector<Import> bindings_of(const Node& statement, NamePool& names) {
    std::vector<Import> bindings;
    if (statement.kind != Kind::import && statement.kind != Kind::import_from) return bindings;
    for (const Node& alias : statement.children()) {
        const Name loads = names.intern(std::string(statement.text).append(alias.text));
        const Node& other_name = alias.child_at(0);
        const Name name = names.intern(other_name ? other_name.text : syntax::head_of(alias.text));
        bindings.push_back({name, other_name || statement.kind == Kind::import_from ? loads : name, loads});
    }
    return bindings;
}

std::vector<LoadStep> load_steps(const Node& module, NamePool& names) {
    std::vector<LoadStep> steps;
    for (const Node& statement : module.children()) {
        for (const Import& binding : bindings_of(statement, names)) steps.push_back({binding.loads});
        if (statement.kind == Kind::function || statement.kind == Kind::class_def) continue;
        const syntax::Nodes nodes = syntax::walk(statement);
        if (std::ranges::any_of(nodes, changes_environment)) steps.push_back(setting_of(statement, names));
        if (std::ranges::any_of(nodes, [](const Node* node) { return node->dotted() == "sys.path"; }))
            steps.push_back({.changes_search_path = true});
    }
    steps.shrink_to_fit();
    return steps;
}

syntax::Nodes environment_checks(const syntax::Nodes& statements) {
    const std::set<std::string_view> none;
    std::set<std::string_view> variables;
    for (const Node* statement : statements) {
        if (statement->kind == Kind::assign && reads_environment(statement->child(Role::value), none))
            variables.insert(statement->child(Role::target).dotted());
    }
    syntax::Nodes checks;
    for (const Node* statement : statements) {
        const bool is_assertion = statement->kind == Kind::assertion;
        if ((!is_assertion && statement->kind != Kind::if_statement) ||
            !reads_environment(statement->child(Role::test), variables))
            continue;
        if (is_assertion) checks.push_back(statement);
        for (const Node& inner : statement->children()) {
            if (inner.kind == Kind::raise || inner.kind == Kind::expression_statement) checks.push_back(&inner);
        }
    }
    return checks;
}

}  // namespace mlassay
