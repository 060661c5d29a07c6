#pragma once

#include <map>
#include <set>

#include "scan/outline.h"
#include "scan/syntax/tree.h"

namespace mlassay {

/// Finds annotations in a syntax tree, under whatever names the module imports them.
class MarkFinder {
public:
    MarkFinder(const syntax::Node& module, const std::vector<Import>& imports);

    /// Those of a function's or class's decorators, and of a function's shape hints.
    Marks of_definition(const syntax::Node& definition);

    /// Call this after `of_definition` has seen every definition.
    void add_those_outside_decorators(Outline& outline);

private:
    Marks of_decorators(const syntax::Nodes& decorators);
    void add_application(const syntax::Node& call, Outline& outline);
    [[nodiscard]] std::string kind_of(const syntax::Node& node) const;
    [[nodiscard]] bool is_shape_hint(const syntax::Node& hint) const;

    const syntax::Node& module_;
    std::map<std::string_view, std::string_view> targets_;     // empty where the module has no way to annotate
    std::map<std::string_view, const syntax::Node*> aliases_;  // what is assigned at the top level
    bool is_starred_ = false;
    std::set<const syntax::Node*> seen_;
};

}  // namespace mlassay
