#include "scan/network_inputs.h"

#include "model/tensor_names.h"

namespace mlassay {
namespace {

bool is_layer(const Index& index, const Symbol& type) {
    return std::ranges::any_of(index.lineage(type), [&](const Symbol& ancestor) {
        return std::ranges::any_of(ancestor.type->bases, [&](const std::string& name) {
            const Symbol base = index.resolve(*ancestor.outline, name);
            return base.outline == nullptr && !contains_any(base.rest, {"autograd", "typing.", "abc."}) &&
                   !base.rest.empty();
        });
    });
}

}  // namespace

bool is_in_framework(const std::string& dotted) {
    return is_one_of(first_part(dotted), {"torch", "tensorflow", "keras", "jax"});
}

bool imports_runnable_framework(const Outline& file) {
    return std::ranges::any_of(file.imports, [](const Import& one) { return is_in_framework(one.loads); });
}

bool takes_tensors(const Index& index, const Symbol& symbol) {
    const Function& function = *symbol.function;
    if (!imports_runnable_framework(*symbol.outline) || std::ranges::none_of(function.parameters, &Parameter::required))
        return false;
    if (function.needs_instance()) {
        const Symbol type{symbol.outline, nullptr, symbol.outline->class_named(function.owner)};
        return is_one_of(last_part(function.name), {"forward", "call"}) && is_layer(index, type);
    }
    bool has_tensor = false;
    for (const Parameter& parameter : function.parameters) {
        const bool is_tensor =
            parameter.hint.text().empty() ? is_tensor_name(parameter.name) : is_tensor_hint(parameter.hint);
        if (parameter.required && !is_tensor && !is_one_of(parameter.hint, {"int", "float", "bool"})) return false;
        has_tensor |= parameter.required && is_tensor;
    }
    // A name alone is too little to go by, in a function that uses no framework itself.
    const auto is_frameworks = [&](const std::string& name) {
        return is_in_framework(index.resolve(*symbol.outline, name).rest);
    };
    const auto is_hinted = [](const Parameter& parameter) { return is_tensor_hint(parameter.hint); };
    return has_tensor && function.owner.empty() &&
           (std::ranges::any_of(function.parameters, is_hinted) ||
            std::ranges::any_of(function.mentions.references, is_frameworks));
}

}  // namespace mlassay
