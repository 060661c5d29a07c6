#include "scan/service_objects.h"

#include "base/text.h"
#include "source/source.h"

namespace mlassay {
namespace {

/// An outline doesn't tell a call from another mention, nor what is assigned to a name, so these read the lines.
std::string text_of(const Index& index, const Symbol& function) {
    const std::vector<std::string> lines = Source::read(index.root() / function.outline->file).lines();
    std::string text;
    for (std::size_t i = 0; i < lines.size(); ++i) {
        if (function.function->lines.holds(static_cast<int>(i) + 1)) text += lines[i] + "\n";
    }
    return text;
}

}  // namespace

bool uses_maker(const Index& index, const Outline& file, const std::string& maker) {
    const std::string package = first_part(maker);
    const auto is_from_library = [&](const Import& one) { return is_within(one.loads, package); };
    const auto is_maker = [&](const std::string& reference) {
        const Symbol found = index.resolve(file, reference);
        return found.outline == nullptr && found.rest == maker;
    };
    return std::ranges::any_of(file.imports, is_from_library) &&
           std::ranges::any_of(file.functions, [&](const Function& function) {
               return std::ranges::any_of(function.mentions.references, is_maker);
           });
}

std::vector<const Function*> setters_of_called_attributes(const Index& index, const Symbol& caller) {
    std::vector<const Function*> setters;
    std::optional<std::string> text;
    const std::string& owner = caller.function->owner;
    std::vector<const Function*> siblings;
    for (const std::string& reference : caller.function->mentions.references) {
        if (!reference.starts_with("self.") || before_last_part(reference) != "self") continue;
        if (siblings.empty()) siblings = caller.outline->methods_of(owner);
        for (const Function* setter : siblings) {
            if (!has(setter->changes, reference)) continue;
            if (!text) text = text_of(index, caller);
            if (contains(*text, reference + "(") && !has(setters, setter)) setters.push_back(setter);
        }
    }
    return setters;
}

bool is_made_object(const Index& index, const Symbol& function, const std::string& name, const Service& service) {
    const Symbol found = index.resolve(*function.outline, name);
    if (found.global == nullptr || !found.rest.empty())
        return before_last_part(name) == "self" ||
               (!name.empty() && contains(text_of(index, function), " " + name + " = "));
    // A file may make several, each for another medium.
    const auto is_named = [&](const std::string& task) {
        return std::ranges::any_of(found.global->literals, [&](const Mention& literal) {
            return literal.text() != nullptr && task == *literal.text();
        });
    };
    return std::ranges::any_of(service.calls,
                               [&](const ServiceCall& call) { return std::ranges::any_of(call.tasks, is_named); });
}

}  // namespace mlassay
