#include "scan/answer_callers.h"

#include "base/text.h"
#include "scan/source_kinds.h"

namespace mlassay {
namespace {

bool names_helper(const Index& index, const Outline& file, const Function& holder, const Call& call,
                  const Symbol& helper) {
    const Class* owner = before_last_part(call.callee) == "self" ? file.class_named(holder.owner) : nullptr;
    if (const Class* heir = helper.outline->class_named(helper.function->owner); owner != nullptr && heir != nullptr) {
        const auto ancestors = index.lineage({helper.outline, nullptr, heir});
        if (std::ranges::find(ancestors, owner, &Symbol::type) != ancestors.end()) return true;
    }
    Symbol found = owner != nullptr ? Symbol{&file, nullptr, owner, nullptr, last_part(call.callee)}
                                    : index.resolve(file, call.callee);
    if (found.type != nullptr) found = index.method(found, found.rest);
    return found.function == helper.function;
}

}  // namespace

std::vector<Symbol> callers_with_answers(const Index& index, ServiceFinder& services, const Symbol& helper) {
    const std::string name = last_part(helper.function->name);
    std::vector<Symbol> callers;
    if (!services.has_any()) return callers;
    for (const auto& [file, outline] : index.outlines()) {
        if (is_test_or_build_file(file)) continue;
        for (const Call& call : outline.calls) {
            if (!call.callee.text().ends_with(name) || last_part(call.callee) != name) continue;
            const Function* holder = outline.function_at(call.lines.first);
            if (holder == nullptr || holder->name == kModuleBody ||
                std::ranges::find(callers, holder, &Symbol::function) != callers.end())
                continue;
            const bool is_named = names_helper(index, outline, *holder, call, helper);
            if (!is_named && (helper.function->owner.empty() || !contains(call.callee, "."))) continue;
            const ServiceRoute route = services.route_of({&outline, holder});
            // The object that it asks, such as `self.engine`, may be of the helper's class.
            const auto is_helpers = [&](const Collaborator& one) {
                const auto is_called = [&](const std::string& reference) {
                    return reference == before_last_part(call.callee) + "." + one.method;
                };
                return one.class_name == helper.function->owner && one.module.file == helper.outline->file &&
                       std::ranges::any_of(holder->mentions.references, is_called);
            };
            if (!route.calls.empty() && (is_named || std::ranges::any_of(route.collaborators, is_helpers)))
                callers.push_back({&outline, holder});
        }
    }
    return callers;
}

}  // namespace mlassay
