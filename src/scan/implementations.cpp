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

std::vector<Symbol> Implementations::of(const Symbol& method) {
    if (!method.function->needs_instance() || is_left_open(*method.function)) return {};
    if (!by_incomplete_base_) {
        by_incomplete_base_.emplace();
        for (const auto& [file, outline] : index_.outlines()) {
            for (const Class& type : outline.classes) {
                const Symbol subclass{&outline, nullptr, &type};
                if (type.bases.empty() || contains(type.name, "<locals>") || !is_complete(subclass)) continue;
                for (const Symbol& base : index_.lineage(subclass)) {
                    if (base.type != &type && !is_complete(base)) (*by_incomplete_base_)[base.type].push_back(subclass);
                }
            }
        }
    }
    std::vector<Symbol> found = (*by_incomplete_base_)[method.outline->class_named(method.function->owner)];
    std::erase_if(found, [&](const Symbol& type) {
        return index_.method(type, last_part(method.function->name)).function != method.function;
    });
    return found;
}

}  // namespace mlassay
