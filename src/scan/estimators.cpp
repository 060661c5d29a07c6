#include "scan/estimators.h"

#include "base/text.h"
#include "scan/network_inputs.h"

namespace mlassay {

bool uses_estimator(const Index& index, const Symbol& method) {
    const Function& function = *method.function;
    if (function.owner.empty() || function.parameters.empty() ||
        !is_one_of(last_part(function.name),
                   {"transform", "inverse_transform", "predict", "predict_proba", "decision_function"}))
        return false;
    const Symbol type{method.outline, nullptr, method.outline->class_named(function.owner)};
    return type.type != nullptr && has_library_base(index, type, "sklearn.");
}

std::vector<const Binding*> pipelines_of(Origins& origins, const Outline& file) {
    const auto is_sklearns = [](const Import& one) { return first_part(one.loads) == "sklearn"; };
    const auto is_pipeline = [](const Origin& origin) {
        return (origin.chain.starts_with("sklearn.pipeline.") || origin.chain.starts_with("sklearn.compose.")) &&
               origin.chain.find('(') + 2 == origin.chain.size() && !contains(origin.chain, "selector");
    };
    std::vector<const Binding*> found;
    if (std::ranges::none_of(file.imports, is_sklearns)) return found;
    for (const Binding& binding : file.bindings) {
        if (origins.function_at(file, binding.line).name != kModuleBody || contains(binding.target.text(), ".") ||
            std::ranges::none_of(origins.of(file, binding.line, binding.value), is_pipeline))
            continue;
        if (!found.empty() && found.back()->target == binding.target) found.pop_back();
        found.push_back(&binding);
    }
    return found;
}

}  // namespace mlassay
