#include "scan/origins.h"

#include "base/text.h"

namespace mlassay {
namespace {

// For one chain. A long function may assign one name hundreds of times.
constexpr std::size_t kMostBindings = 40;

/// A chain's first name, and all that follows it.
std::pair<std::string, std::string> split_first(std::string_view chain) {
    const std::size_t end = std::min(chain.find_first_of(".("), chain.size());
    return {std::string(chain.substr(0, end)), std::string(chain.substr(end))};
}

}  // namespace

std::vector<Origin> Origins::of(const Outline& file, int line, const std::string& chain) {
    followed_.clear();
    follow(file, function_at(file, line), chain);
    return std::exchange(found_, {});
}

const Function& Origins::function_at(const Outline& file, int line) {
    std::vector<const Function*>& by_line = functions_by_line_[&file];
    if (by_line.empty()) {
        // The module's body comes last, and holds every line. Of nested functions, the outer one comes first.
        by_line.resize(static_cast<std::size_t>(file.functions.back().lines.last) + 1, &file.functions.back());
        for (auto function = file.functions.rbegin() + 1; function != file.functions.rend(); ++function) {
            const auto end = std::min(static_cast<std::size_t>(function->lines.last) + 1, by_line.size());
            for (auto at = static_cast<std::size_t>(function->lines.first); at < end; ++at) by_line[at] = &*function;
        }
    }
    return *by_line[std::min(static_cast<std::size_t>(line), by_line.size() - 1)];
}

template <typename Admits>
bool Origins::follow_bindings(const Outline& file, std::string_view target, const std::string& rest, Admits admits) {
    bool is_bound = false;
    const auto target_of = [](const Binding& one) { return std::string_view(one.target); };
    const auto bindings = std::ranges::equal_range(file.bindings, target, {}, target_of);
    for (const Binding& binding : bindings) {
        if (followed_.size() == kMostBindings) return true;
        if (!admits(binding.line) || has(followed_, &binding)) continue;
        is_bound = true;
        followed_.push_back(&binding);
        follow(file, function_at(file, binding.line), binding.value.text() + rest);
    }
    return is_bound;
}

void Origins::follow(const Outline& file, const Function& scope, const std::string& chain) {
    const auto [name, rest] = split_first(chain);
    if (name.empty()) return;
    if (const Class* owner = name == "self" ? file.class_named(scope.owner) : nullptr)
        return follow_instance({&file, nullptr, owner}, rest);
    if (scope.name != kModuleBody) {
        const bool is_local = follow_bindings(file, name, rest, [&](int line) { return scope.lines.holds(line); });
        const auto parameter = std::ranges::find(scope.parameters, name, [](const Parameter& one) { return one.name; });
        if (parameter != scope.parameters.end() && is_one_of(parameter->hint, {"Any", "object"})) return;
        if (parameter != scope.parameters.end()) return follow_name(file, parameter->hint.text() + "()" + rest);
        if (is_local && !has(scope.changes, name)) return;
    }
    follow_bindings(file, name, rest, [&, &global = name](int line) {
        const Function& setter = function_at(file, line);
        return setter.name == kModuleBody || has(setter.changes, global);
    });
    follow_name(file, chain);
}

/// The chain starts with something that the file defines or imports.
void Origins::follow_name(const Outline& file, const std::string& chain) {
    const std::size_t end = std::min(chain.find('('), chain.size());
    const Symbol found = index_.resolve(file, chain.substr(0, end));
    const std::string rest = (found.rest.empty() ? "" : "." + found.rest) + chain.substr(end);
    if (found.outline == nullptr && !found.rest.empty()) {
        found_.push_back({rest.substr(1), {}});
    } else if (found.function != nullptr) {
        follow_function(found, rest);
    } else if (found.type != nullptr) {
        if (!rest.empty()) follow_instance(found, rest.starts_with("()") ? rest.substr(2) : rest);
    } else if (found.outline != nullptr && found.outline != &file) {
        const auto is_it = [&](const auto& global) { return &global.second == found.global; };
        const auto global = std::ranges::find_if(found.outline->globals, is_it);
        if (global != found.outline->globals.end())
            follow(*found.outline, found.outline->functions.back(), global->first + rest);
    } else {
        // An optional import, whose name is also set to None, or a library with the name of a file beside this one.
        const auto [name, after] = split_first(chain);
        const auto import = std::ranges::find(file.imports, name, [](const Import& one) { return one.name; });
        if (import != file.imports.end()) found_.push_back({import->target.text() + after, {}});
    }
}

void Origins::follow_function(const Symbol& function, const std::string& rest) {
    const bool is_property =
        function.function->has_decorator("property") || function.function->has_decorator("cached_property");
    if (!is_property && !rest.starts_with("()")) return found_.push_back({"", function});
    follow_bindings(*function.outline, "return", is_property ? rest : rest.substr(2),
                    [&](int line) { return function.function->lines.holds(line); });
}

/// `rest` follows an instance of the project's class.
void Origins::follow_instance(const Symbol& type, const std::string& rest) {
    const auto [attribute, after] = split_first(rest.starts_with('.') ? rest.substr(1) : "__call__" + rest);
    if (const Symbol method = index_.method(type, attribute); method.function != nullptr)
        return follow_function(method, after);
    bool is_own = false;
    const std::vector<Symbol> lineage = index_.lineage(type);
    for (const Symbol& owner : lineage) {
        const auto is_inside = [&](int line) { return owner.type->lines.holds(line); };
        is_own |= follow_bindings(*owner.outline, "self." + attribute, after, is_inside);
        is_own |= follow_bindings(*owner.outline, attribute, after, [&](int line) {
            return is_inside(line) && function_at(*owner.outline, line).name == kModuleBody;
        });
    }
    for (const Symbol& owner : is_own ? std::vector<Symbol>{} : lineage) {
        for (const std::string& name : owner.type->bases) {
            const Symbol base = index_.resolve(*owner.outline, name);
            if (base.outline == nullptr && !base.rest.empty()) found_.push_back({base.rest + "()" + rest, {}});
        }
    }
}

}  // namespace mlassay
