#include "scan/implementations.h"

#include "base/text.h"

namespace mlassay {
namespace {

bool is_left_open(const Function& method) {
    return method.has_decorator("abstractmethod") ||
           (method.branches.empty() && has(method.mentions.references, "NotImplementedError"));
}

}  // namespace

bool Implementations::is_complete(const Symbol& type) const {
    for (const Symbol& owner : index_.lineage(type)) {
        for (const Function* method : owner.outline->methods_of(owner.type->name)) {
            if (is_left_open(*method) && index_.method(type, last_part(method->name)).function == method) return false;
        }
    }
    return true;
}

bool Implementations::replaces_part_of(const Symbol& type, const Symbol& base, const Function& method) const {
    return std::ranges::any_of(method.mentions.references, [&](const std::string& reference) {
        if (before_last_part(reference) != "self") return false;
        const Function* usual = index_.method(base, last_part(reference)).function;
        return usual != nullptr && index_.method(type, last_part(reference)).function != usual;
    });
}

std::vector<Symbol> Implementations::of(const Symbol& method) {
    if (!method.function->needs_instance() || is_left_open(*method.function)) return {};
    if (!by_base_) {
        by_base_.emplace();
        for (const auto& [file, outline] : index_.outlines()) {
            for (const Class& type : outline.classes) {
                const Symbol subclass{&outline, nullptr, &type};
                if (type.bases.empty() || contains(type.name, "<locals>") || !is_complete(subclass)) continue;
                for (const Symbol& base : index_.lineage(subclass)) {
                    if (base.type != &type) (*by_base_)[base.type].push_back(subclass);
                }
            }
        }
    }
    const Symbol own{method.outline, nullptr, method.outline->class_named(method.function->owner)};
    std::vector<Symbol> found = (*by_base_)[own.type];
    std::erase_if(found, [&](const Symbol& type) {
        return index_.method(type, last_part(method.function->name)).function != method.function;
    });
    if (found.empty() || !is_complete(own)) return found;
    std::erase_if(found, [&](const Symbol& type) { return !replaces_part_of(type, own, *method.function); });
    if (!found.empty()) found.insert(found.begin(), own);
    return found;
}

}  // namespace mlassay
