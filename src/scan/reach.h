#pragma once

#include <deque>
#include <unordered_map>
#include <vector>

#include "scan/index.h"

namespace mlassay {

/// A function, or the value of a global.
struct Code {
    const Outline* outline = nullptr;
    const Function* function = nullptr;
    const Mentions* mentions = nullptr;
    std::size_t number = 0;            // small, and its own within one graph
    std::vector<const Code*> globals;  // those that it names, once a walk has come by

    [[nodiscard]] Symbol symbol() const { return {outline, function}; }
};

/// The project code that a function can run.
struct Reach {
    std::vector<const Code*> functions;      // the function itself first
    std::vector<const Code*> with_literals;  // those, and the constants that they name

    void append(const Reach& more);
};

/// Resolves each name once, when a walk first comes by it. It is for one thread.
class CallGraph {
public:
    explicit CallGraph(const Index& index);

    [[nodiscard]] const Index& index() const { return index_; }

    /// A method of an object of unknown type counts where its class is named in the code reached so far.
    Reach reach_of(const Symbol& function);

private:
    /// A method's own name, by its place among all of them in order.
    using MethodName = std::uint32_t;

    struct Node;
    struct Method {
        MethodName name = 0;
        Node* function = nullptr;
    };
    /// Also stands for a class.
    struct Node : Code {
        const Class* type = nullptr;
        bool is_resolved = false;
        Node* owner = nullptr;
        std::vector<Node*> steps;  // the functions that it names, and the classes and globals that it holds
        std::vector<MethodName> attributes;
        std::vector<Method> methods;  // of a class, with those that it inherits, in the order of their names
        std::size_t seen_in = 0;      // the walk
        std::size_t called_in = 0;
    };

    Node& node_of(const Symbol& symbol);
    Node& resolved(Node& node);
    void resolve_function(Node& node);
    void resolve_class(Node& node);
    void add_held_by(const Outline& file, const Mentions& mentions, Node& node);
    [[nodiscard]] std::optional<MethodName> method_name(std::string_view name) const;

    void take_step(Node& node, Reach& reach);
    void add_class(Node& type, Reach& reach);

    const Index& index_;
    std::unordered_map<std::string_view, MethodName> method_names_;
    std::vector<bool> is_implicit_;  // calling an instance runs it
    std::deque<Node> nodes_;
    std::unordered_map<const void*, Node*> known_;
    std::size_t walk_ = 0;
    std::vector<std::size_t> named_in_;  // the last walk that met an attribute of that name
    std::vector<Node*> classes_;
};

}  // namespace mlassay
