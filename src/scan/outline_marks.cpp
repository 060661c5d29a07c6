#include "scan/outline_marks.h"

#include "base/text.h"

namespace mlassay {
namespace {

using syntax::Kind;
using syntax::Node;
using syntax::Role;

bool is_in_language(std::string_view dotted) {
    return dotted.starts_with("mlassay.an.") || dotted.starts_with("annotest.an_language.");
}

bool is_module_test(std::string_view kind) { return kind == "module_test" || kind == "annotest_module_test"; }

bool is_decorator(std::string_view kind) {
    return is_one_of(kind, {"args", "arg", "dims", "require", "ensure", "raises", "timeout", "cc_example", "generator",
                            "exclude", "service", "precondition", "deadline"});
}

bool is_in_word(char letter) { return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_'; }

/// The same that `runner/networks/shape_hints.py` knows.
bool is_jaxtyping_type(std::string_view name) {
    if (is_one_of(name, {"Float", "Inexact", "Real", "Num", "Shaped", "Int", "Integer", "UInt", "Complex", "Bool"}))
        return true;
    const std::size_t bits = name.find_last_not_of("0123456789") + 1;
    return bits < name.size() && std::isupper(static_cast<unsigned char>(name[0])) != 0 &&
           is_one_of(ascii_lower(std::string(name.substr(0, bits))), {"float", "bfloat", "int", "uint", "complex"});
}

/// Whether it starts like `Tensor, "batch time"]`.
bool starts_with_array_and_axes(std::string_view rest) {
    const std::size_t comma = rest.find(',');
    const std::string_view array = trim(rest.substr(0, comma));
    if (comma == std::string_view::npos || array.empty() ||
        !std::ranges::all_of(array, [](char letter) { return is_in_word(letter) || letter == '.'; }))
        return false;
    rest = trim(rest.substr(comma + 1));
    const std::size_t closing = rest.find_first_of("\"'", 1);
    return rest.find_first_of("\"'") == 0 && closing != std::string_view::npos &&
           trim(rest.substr(closing + 1)).starts_with(']');
}

bool holds_shape_hint(std::string_view text) {
    for (std::size_t at = text.find('['); at != std::string_view::npos; at = text.find('[', at + 1)) {
        const std::string_view before = text.substr(0, at);
        if (is_jaxtyping_type(before.substr(before.find_last_of(" \t\n[,.") + 1)) &&
            starts_with_array_and_axes(text.substr(at + 1)))
            return true;
    }
    return false;
}

}  // namespace

MarkFinder::MarkFinder(const Node& module, const std::vector<Import>& imports) : module_(module) {
    for (const Node& statement : module.children()) {
        if (const std::string_view name = statement.child(Role::target).dotted();
            statement.kind == Kind::assign && !name.empty())
            aliases_[name] = &statement.child(Role::value);
    }
    const auto may_annotate = [](const Import& one) {
        return is_one_of(syntax::head_of(one.target), {"mlassay", "annotest"});
    };
    if (std::ranges::none_of(imports, may_annotate)) return;
    for (const Import& one : imports) {
        targets_[one.name] = one.target;
        is_starred_ |= one.target == "mlassay.an.*" || one.target == "annotest.an_language.*";
    }
}

Marks MarkFinder::of_definition(const Node& definition) {
    syntax::Nodes decorators;
    for (const Node& decorator : definition.children(Role::decorator)) decorators.push_back(&decorator);
    Marks marks = of_decorators(decorators);
    const std::size_t before = marks.constrained.size();
    for (const Node& parameter : definition.child(Role::signature).children()) {
        if (parameter.kind == Kind::argument && parameter.role != Role::variadic &&
            is_shape_hint(parameter.child(Role::annotation)))
            marks.constrained.emplace_back(parameter.text);
    }
    if (marks.constrained.size() > before) marks.kinds.emplace_back("hints");
    return marks;
}

/// `Float[Tensor, "batch time"]`, in quotes or not, or a name for one.
bool MarkFinder::is_shape_hint(const Node& hint) const {
    const auto alias = aliases_.find(hint.dotted());
    const Node& node = alias == aliases_.end() ? hint : *alias->second;
    if (node.is_text()) return holds_shape_hint(node.text);
    const Node& parts = node.child(Role::index);
    const Node& axes = parts.child_at(1);
    return (parts.kind == Kind::tuple || parts.kind == Kind::list) && axes.is_text() && !parts.child_at(2) &&
           holds_shape_hint(std::string(node.child_at(0).dotted()) + "[" + std::string(parts.child_at(0).dotted()) +
                            ", '" + std::string(axes.text) + "']");
}

Marks MarkFinder::of_decorators(const syntax::Nodes& decorators) {
    Marks marks;
    for (const Node* decorator : decorators) {
        const std::string kind = kind_of(*decorator);
        if (kind.empty()) continue;
        seen_.insert(decorator);
        const bool is_called = decorator->kind == Kind::call;
        const Node& first = decorator->child(Role::argument);
        const bool is_bare = !is_called && kind != "generator" && kind != "exclude";
        marks.kinds.push_back(!is_decorator(kind) || is_bare || (kind == "args" && first) ? "mistake" : kind);
        if (is_called && kind == "arg") marks.constrained.emplace_back(first.is_text() ? first.text : "*");
        if (kind != "args") continue;
        for (const Node& keyword : decorator->children(Role::keyword))
            marks.constrained.emplace_back(keyword.text.empty() ? "*" : keyword.text);
    }
    return marks;
}

void MarkFinder::add_those_outside_decorators(Outline& outline) {
    if (targets_.empty()) return;
    for (const Node& statement : module_.children()) {
        const Node& call = statement.child(Role::value);
        if ((statement.kind != Kind::expression_statement && statement.kind != Kind::assign) || call.kind != Kind::call)
            continue;
        if (is_module_test(kind_of(call))) {
            outline.module_test_line = statement.line;
        } else {
            add_application(call, outline);
        }
    }
    outline.has_indirect_annotations = std::ranges::any_of(syntax::walk(module_), [&](const Node* node) {
        return node->kind == Kind::call && !seen_.contains(node) && is_decorator(kind_of(*node));
    });
}

/// Reads `an.require(...)(an.args(...)(library.function))`.
void MarkFinder::add_application(const Node& call, Outline& outline) {
    syntax::Nodes decorators;
    const Node* subject = &call;
    for (; subject->kind == Kind::call && subject->count(Role::argument) == 1;
         subject = &subject->child(Role::argument)) {
        if (const Node& callee = subject->child(Role::callee); callee.kind == Kind::call && !kind_of(callee).empty()) {
            decorators.push_back(&callee);
        } else if (is_one_of(kind_of(*subject), {"exclude", "generator"})) {
            decorators.push_back(subject);
        } else {
            break;
        }
    }
    const std::string_view name = subject->dotted();
    if (!decorators.empty() && !name.empty() && !name.starts_with('.'))
        outline.applications.push_back({std::string(name), call.line, of_decorators(decorators)});
}

std::string MarkFinder::kind_of(const Node& node) const {
    const std::string_view callee = node.callee();
    if (is_starred_ && (is_decorator(callee) || is_module_test(callee))) return std::string(callee);
    const auto target = targets_.find(syntax::head_of(callee));
    if (target == targets_.end()) return "";
    const std::string name = std::string(target->second).append(callee.substr(target->first.size()));
    return is_in_language(name) ? last_part(name) : "";
}

}  // namespace mlassay
