#include "scan/outline_calls.h"

#include <algorithm>

namespace mlassay {
namespace {

using syntax::Kind;
using syntax::Node;
using syntax::Role;

/// Empty for an expression of another form.
std::string chain_of(const Node& node) {
    if (node.kind == Kind::await) return chain_of(node.child_at(0));
    if (node.kind == Kind::call) return chain_of(node.child(Role::callee)) + "()";
    if (!node.dotted().starts_with('.')) return std::string(node.dotted());
    return chain_of(node.child_at(0)).append(".").append(syntax::tail_of(node.text));
}

class Collector {
public:
    explicit Collector(Outline& outline) : outline_(outline), names_(*outline.names) {}

    void visit(const Node& node) {
        if (node.kind == Kind::call) {
            if (const std::string callee = chain_of(node.child(Role::callee)); !callee.empty())
                outline_.calls.push_back({names_.intern(callee), {node.line, node.last_line}});
            add_methods_handed_on(node);
        } else if (node.kind == Kind::return_statement) {
            bind("return", node.child_at(0), node.line);
        } else if (node.kind == Kind::assign || node.kind == Kind::annotated_assign || node.kind == Kind::with_item) {
            const Node& target = node.child(Role::target);
            if (!target.dotted().empty()) bind(target.text, node.child(Role::value), target.line);
        }
        for (const Node& child : node.children()) {
            if (child.first != nullptr) visit(child);
        }
    }

private:
    /// As in `to_thread(client.messages.create, ...)`. Such a function comes first, or after an executor.
    void add_methods_handed_on(const Node& call) {
        int position = 0;
        for (const Node& argument : call.children(Role::argument)) {
            if (position++ == 2) break;
            const std::string chain = argument.dotted().empty() ? "" : chain_of(argument);
            if (chain.find('.', chain.starts_with("self.") ? sizeof "self" : 0) != std::string::npos)
                outline_.calls.push_back({names_.intern(chain), {call.line, call.last_line}, true});
        }
    }

    void bind(std::string_view target, const Node& value, int line) {
        if (value.kind == Kind::if_expression || value.kind == Kind::bool_op) {
            for (const Node& choice : value.children()) {
                if (choice.role != Role::test) bind(target, choice, line);
            }
        } else if (value.kind == Kind::bin_op) {
            for (const Node& part : value.children()) bind(target, part, line);  // as in `prompt | model | parser`
        } else if (const std::string chain = chain_of(value); !chain.empty()) {
            outline_.bindings.push_back({names_.intern(target), names_.intern(chain), line});
        }
    }

    Outline& outline_;
    NamePool& names_;
};

}  // namespace

void add_calls_and_bindings(const Node& module, Outline& outline) {
    Collector(outline).visit(module);
    std::ranges::stable_sort(outline.bindings, {}, [](const Binding& one) { return std::string_view(one.target); });
    outline.calls.shrink_to_fit();
    outline.bindings.shrink_to_fit();
}

}  // namespace mlassay
