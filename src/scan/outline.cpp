#include "scan/outline.h"

#include "base/text.h"

namespace mlassay {
namespace {

template <typename Item>
auto name_at(const std::vector<Item>& items) {
    return [&items](std::uint32_t position) { return std::string_view(items[position].name); };
}

template <typename Item>
const Item* last_named(const std::vector<Item>& items, const std::vector<std::uint32_t>& order, std::string_view name) {
    const auto after = std::ranges::upper_bound(order, name, {}, name_at(items));
    return after != order.begin() && items[after[-1]].name == name ? &items[after[-1]] : nullptr;
}

}  // namespace

const std::string* Mention::text() const {
    const auto* name = std::get_if<Name>(&value);
    return name == nullptr ? nullptr : &name->text();
}

Mention::operator Literal() const {
    if (const auto* integer = std::get_if<std::int64_t>(&value)) return {*integer, subject, tested};
    return {text() == nullptr ? Atom(std::get<double>(value)) : Atom(*text()), subject, tested};
}

bool Marks::has_kind(std::string_view kind) const { return has(kinds, kind); }

bool Marks::constrains(const std::string& parameter) const {
    return has(constrained, parameter) || has(constrained, "*");
}

void Marks::add(const Marks& other) {
    kinds.insert(kinds.end(), other.kinds.begin(), other.kinds.end());
    constrained.insert(constrained.end(), other.constrained.begin(), other.constrained.end());
}

bool Definition::has_decorator(std::string_view last_part_of_name) const {
    return std::ranges::any_of(decorators,
                               [&](const std::string& decorator) { return last_part(decorator) == last_part_of_name; });
}

std::span<const Use> Function::uses_of(std::string_view variable) const {
    return std::ranges::equal_range(uses, variable, {}, [](const Use& use) { return std::string_view(use.variable); });
}

bool Function::is_constructor() const { return !owner.empty() && is_one_of(last_part(name), {"__init__", "__new__"}); }

bool Function::needs_instance() const {
    return !owner.empty() && !is_constructor() && !has_decorator("staticmethod") && !has_decorator("classmethod");
}

const Function* Outline::function(std::string_view name) const {
    return last_named(functions, functions_by_name, name);
}

const Class* Outline::class_named(std::string_view name) const { return last_named(classes, classes_by_name, name); }

const Function* Outline::function_at(int line) const {
    // The module's body comes last, and holds every line.
    const auto found = std::ranges::find_if(functions, [&](const Function& one) { return one.lines.holds(line); });
    return found == functions.end() ? nullptr : &*found;
}

std::vector<const Function*> Outline::methods_of(const std::string& owner) const {
    const std::string prefix = owner.empty() ? "" : owner + ".";
    std::vector<const Function*> methods;
    for (auto at = std::ranges::lower_bound(functions_by_name, std::string_view(prefix), {}, name_at(functions));
         at != functions_by_name.end() && functions[*at].name.starts_with(prefix); ++at) {
        if (functions[*at].owner == owner) methods.push_back(&functions[*at]);
    }
    std::ranges::sort(methods);
    return methods;
}

}  // namespace mlassay
