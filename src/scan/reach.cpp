#include "scan/reach.h"

#include "base/text.h"

namespace mlassay {

void Reach::append(const Reach& more) {
    functions.insert(functions.end(), more.functions.begin(), more.functions.end());
    with_literals.insert(with_literals.end(), more.with_literals.begin(), more.with_literals.end());
}

CallGraph::CallGraph(const Index& index) : index_(index) {
    for (const auto& [file, outline] : index.outlines()) {
        for (const Function& function : outline.functions) {
            if (!function.owner.empty() && !function.is_constructor())
                method_names_.try_emplace(std::string_view(function.name).substr(function.owner.size() + 1));
        }
    }
    std::vector<std::string_view> names;
    names.reserve(method_names_.size());
    for (const auto& [name, number] : method_names_) names.push_back(name);
    std::ranges::sort(names);
    for (const std::string_view name : names) {
        method_names_[name] = static_cast<MethodName>(is_implicit_.size());
        is_implicit_.push_back(is_one_of(name, {"__call__", "forward", "call", "build"}));
    }
    named_in_.resize(names.size());
}

std::optional<CallGraph::MethodName> CallGraph::method_name(std::string_view name) const {
    const auto found = method_names_.find(name);
    return found == method_names_.end() ? std::nullopt : std::optional(found->second);
}

CallGraph::Node& CallGraph::node_of(const Symbol& symbol) {
    const Mentions* mentions = symbol.function != nullptr ? &symbol.function->mentions : symbol.global;
    Node*& node = known_[mentions != nullptr ? static_cast<const void*>(mentions) : symbol.type];
    if (node == nullptr)
        node = &nodes_.emplace_back(Node{{symbol.outline, symbol.function, mentions, nodes_.size()}, symbol.type});
    return *node;
}

CallGraph::Node& CallGraph::resolved(Node& node) {
    if (std::exchange(node.is_resolved, true)) return node;
    if (node.function != nullptr) {
        resolve_function(node);
    } else if (node.type != nullptr) {
        resolve_class(node);
    } else {
        add_held_by(*node.outline, *node.mentions, node);
    }
    node.steps.shrink_to_fit();
    return node;
}

void CallGraph::resolve_function(Node& node) {
    const Outline& file = *node.outline;
    if (const Class* owner = file.class_named(node.function->owner)) node.owner = &node_of({&file, nullptr, owner});
    for (const std::string& reference : node.mentions->references) {
        const Symbol found = index_.resolve(file, reference);
        if (found.outline == nullptr && !found.rest.empty()) continue;  // a library's
        if (found.type != nullptr && found.rest.empty()) {
            if (const Symbol constructor = index_.method(found, "__init__"); constructor.function != nullptr)
                node.steps.push_back(&node_of(constructor));
        }
        if (found.outline != nullptr) node.steps.push_back(&node_of(found));
        if (found.global != nullptr) node.globals.push_back(node.steps.back());
        std::string_view rest = found.outline != nullptr ? found.rest : reference;
        const auto take_part = [&] {
            const std::string_view part = rest.substr(0, rest.find('.'));
            rest.remove_prefix(std::min(part.size() + 1, rest.size()));
            return part;
        };
        if (found.outline == nullptr) take_part();
        while (!rest.empty()) {
            const std::string_view attribute = take_part();
            if (const std::optional<MethodName> name = method_name(attribute)) node.attributes.push_back(*name);
            if (const auto constant = file.globals.find(attribute); constant != file.globals.end())  // of a class
                node.steps.push_back(&node_of({&file, nullptr, nullptr, &constant->second}));
        }
    }
}

void CallGraph::resolve_class(Node& node) {
    const Symbol type{node.outline, nullptr, node.type};
    if (const Symbol constructor = index_.method(type, "__init__"); constructor.function != nullptr)
        add_held_by(*constructor.outline, constructor.function->mentions, node);
    for (const Symbol& owner : index_.lineage(type)) {
        const std::vector<const Function*> methods = owner.outline->methods_of(owner.type->name);
        // The last of a name counts.
        for (auto method = methods.rbegin(); method != methods.rend(); ++method) {
            if (const auto name = method_name(std::string_view((*method)->name).substr(owner.type->name.size() + 1)))
                node.methods.push_back({*name, &node_of({owner.outline, *method})});
        }
    }
    std::ranges::stable_sort(node.methods, {}, &Method::name);
    node.methods.erase(std::ranges::unique(node.methods, {}, &Method::name).begin(), node.methods.end());
    node.methods.shrink_to_fit();
}

/// What a class or a global holds was built earlier, so its methods can run, and its constructor can't.
void CallGraph::add_held_by(const Outline& file, const Mentions& mentions, Node& node) {
    for (const std::string& reference : mentions.references) {
        const Symbol found = index_.resolve(file, reference);
        if (found.type != nullptr || found.global != nullptr) node.steps.push_back(&node_of(found));
        if (found.global != nullptr) node.globals.push_back(node.steps.back());
    }
}

void CallGraph::take_step(Node& node, Reach& reach) {
    if (node.type != nullptr) {
        node.called_in = walk_;
        return add_class(node, reach);
    }
    if (std::exchange(node.seen_in, walk_) == walk_) return;
    if (node.function != nullptr) return reach.functions.push_back(&node);
    reach.with_literals.push_back(&node);
    for (Node* step : resolved(node).steps) take_step(*step, reach);
}

void CallGraph::add_class(Node& type, Reach& reach) {
    if (std::exchange(type.seen_in, walk_) == walk_) return;
    classes_.push_back(&type);
    for (Node* step : resolved(type).steps) take_step(*step, reach);
}

Reach CallGraph::reach_of(const Symbol& function) {
    ++walk_;
    classes_.clear();
    Reach reach;
    take_step(node_of(function), reach);
    for (std::size_t next = 0; next < reach.functions.size();) {
        for (; next < reach.functions.size(); ++next) {
            const Node& node = resolved(nodes_[reach.functions[next]->number]);
            reach.with_literals.push_back(&node);
            if (node.owner != nullptr) add_class(*node.owner, reach);
            for (Node* step : node.steps) take_step(*step, reach);
            for (const MethodName name : node.attributes) named_in_[name] = walk_;
        }
        for (const Node* type : classes_) {
            for (const Method& method : type->methods) {
                if (named_in_[method.name] == walk_ || (type->called_in == walk_ && is_implicit_[method.name]))
                    take_step(*method.function, reach);
            }
        }
    }
    return reach;
}

}  // namespace mlassay
