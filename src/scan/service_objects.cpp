#include "scan/service_objects.h"

#include "base/text.h"

namespace mlassay {
namespace {

/// An outline doesn't tell a call from another mention, nor what is assigned to a name, so these read the lines.
bool has_line_with(const Index& index, const Symbol& function, const std::string& part) {
    const std::vector<std::string> lines = read_lines(index.root() / function.outline->file);
    for (std::size_t i = 0; i < lines.size(); ++i) {
        if (function.function->lines.holds(static_cast<int>(i) + 1) && contains(lines[i], part)) return true;
    }
    return false;
}

}  // namespace

bool mentions_maker(const Index& index, const Symbol& function, const std::string& maker) {
    const auto imports_it = [&](const Import& one) { return first_part(one.loads) == first_part(maker); };
    return std::ranges::any_of(function.outline->imports, imports_it) &&
           std::ranges::any_of(function.function->mentions.references, [&](const std::string& reference) {
               const Symbol found = index.resolve(*function.outline, reference);
               return found.outline == nullptr && found.rest == maker;
           });
}

Reach with_makers_of_objects(const Index& index, Reach reach) {
    for (const Symbol& caller : std::vector(reach.functions)) {
        for (const std::string& reference : caller.function->mentions.references) {
            if (before_last_part(reference) != "self") continue;
            for (const Function& setter : caller.outline->functions) {
                if (setter.owner != caller.function->owner || !has(setter.changes, reference) ||
                    !has_line_with(index, caller, reference + "("))
                    continue;
                const Reach more = reach_of(index, {caller.outline, &setter});
                reach.functions.insert(reach.functions.end(), more.functions.begin(), more.functions.end());
                reach.literals.insert(reach.literals.end(), more.literals.begin(), more.literals.end());
            }
        }
    }
    return reach;
}

bool is_made_object(const Index& index, const Symbol& function, const std::string& name, const Service& service) {
    const Symbol found = index.resolve(*function.outline, name);
    if (found.global == nullptr || !found.rest.empty())
        return before_last_part(name) == "self" ||
               (!name.empty() && has_line_with(index, function, " " + name + " = "));
    // A file may make several, each for another medium.
    const auto is_named = [&](const Json& task) {
        return std::ranges::find(found.global->literals, Atom(task.get<std::string>()), &Literal::value) !=
               found.global->literals.end();
    };
    return std::ranges::any_of(service.calls, [&](const ServiceCall& call) {
        return std::any_of(call.settings.at("tasks").begin(), call.settings.at("tasks").end(), is_named);
    });
}

}  // namespace mlassay
