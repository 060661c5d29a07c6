#include "scan/network_inputs.h"

#include "base/text.h"
#include "scan/estimators.h"
#include "scan/models.h"

namespace mlassay {
namespace {

bool is_data_set(const Index& index, const Symbol& type) {
    const Symbol item = index.method(type, "__getitem__");
    if (item.function == nullptr || is_abstract(*item.function) || index.method(type, "__len__").function == nullptr)
        return false;
    return has_library_base(index, type, ".data.") || has_library_base(index, type, ".datasets.") ||
           has_library_base(index, type, "keras.utils.");
}

/// A hint has no module's name, and JAX's arrays go by NumPy's.
bool is_hinted_tensor(const Outline& file, const Parameter& parameter) {
    const auto is_jax = [](const Import& one) { return first_part(one.loads) == "jax"; };
    return parameter.required && (is_tensor_hint(parameter.hint) ||
                                  (parameter.hint == "ndarray" && std::ranges::any_of(file.imports, is_jax)));
}

/// By its hint, or because it has none and the function computes with a framework, or reads a tensor's attributes.
bool has_tensor_parameter(const Index& index, const Symbol& symbol) {
    const Function& function = *symbol.function;
    const auto is_operation = [&](const std::string& reference) {
        const std::string name = index.resolve(*symbol.outline, reference).rest;
        return is_in_framework(name) && last_part(name) == ascii_lower(last_part(name));  // and no class
    };
    const bool computes = std::ranges::any_of(function.mentions.references, is_operation);
    return std::ranges::any_of(function.parameters, [&](const Parameter& parameter) {
        if (!parameter.required || !parameter.hint.text().empty()) return is_hinted_tensor(*symbol.outline, parameter);
        const auto is_tensors = [&](const std::string& reference) {
            return first_part(reference) == parameter.name.text() &&
                   is_one_of(first_part(after_first_part(reference)),
                             {"shape", "dim", "view", "reshape", "sum", "mean"});
        };
        return computes || std::ranges::any_of(function.mentions.references, is_tensors);
    });
}

bool trains_its_argument(const Function& function) {
    const auto is_backward = [](const std::string& reference) { return reference.ends_with(".backward"); };
    return std::ranges::any_of(function.parameters, &Parameter::required) &&
           std::ranges::any_of(function.mentions.references, is_backward);
}

}  // namespace

bool has_library_base(const Index& index, const Symbol& type, std::string_view part) {
    return std::ranges::any_of(index.lineage(type), [&](const Symbol& ancestor) {
        return std::ranges::any_of(ancestor.type->bases, [&](const std::string& name) {
            const Symbol base = index.resolve(*ancestor.outline, name);
            return base.outline == nullptr && contains(base.rest, part);
        });
    });
}

bool is_in_framework(const std::string& dotted) {
    return is_one_of(first_part(dotted), {"torch", "torchvision", "tensorflow", "keras", "jax", "flax"});
}

bool imports_runnable_framework(const Outline& file) {
    return std::ranges::any_of(file.imports, [](const Import& one) { return is_in_framework(one.loads); });
}

bool is_tensor_hint(const std::string& hint) { return contains_any(hint, {"Tensor", "Array"}); }

bool takes_tensors(const Index& index, Origins& origins, const Symbol& symbol) {
    const Function& function = *symbol.function;
    const std::string name = last_part(function.name);
    const bool has_framework = imports_runnable_framework(*symbol.outline);
    if (function.owner.empty())
        return has_framework && (has_tensor_parameter(index, symbol) || trains_its_argument(function));
    const Symbol type{symbol.outline, nullptr, symbol.outline->class_named(function.owner)};
    if (type.type == nullptr || function.is_constructor() || is_abstract(function) ||
        function.has_decorator("property"))
        return false;
    const auto is_tensor = [&](const Parameter& one) { return is_hinted_tensor(*symbol.outline, one); };
    const bool has_hinted_tensor = has_framework && std::ranges::any_of(function.parameters, is_tensor);
    if (function.has_decorator("classmethod")) return has_hinted_tensor;
    if (uses_estimator(index, symbol)) return true;
    if (name == "__getitem__") return is_data_set(index, type);
    if (name == "forward" && has_library_base(index, type, "autograd")) return true;
    const bool is_plain_method = !function.needs_instance() || name.starts_with("__");
    if (is_model(index, origins, type) && (!is_plain_method || is_one_of(name, {"forward", "__call__"}))) {
        // A framework calls these itself, in a state of its own.
        return !is_one_of(name, {"build", "setup", "compute_output_shape"}) && !name.starts_with("on_") &&
               !name.starts_with("configure_");
    }
    if ((has_framework && trains_its_argument(function)) || (has_hinted_tensor && !name.starts_with('_'))) return true;
    return has_framework && (name == "__call__" || !function.needs_instance()) && has_tensor_parameter(index, symbol);
}

bool is_training_script(const Index& index, const Outline& file) {
    if (!imports_runnable_framework(file)) return false;
    const auto takes_step = [](const std::string& reference) {
        return contains(reference, ".") &&
               is_one_of(last_part(reference), {"backward", "fit", "fit_generator", "train_on_batch", "minimize",
                                                "apply_gradients", "Session", "InteractiveSession"});
    };
    // Its own statements, and the functions and classes of the file that those name.
    std::vector<const Function*> reached{file.function(kModuleBody)};
    for (std::size_t i = 0; i < reached.size() && reached[i] != nullptr; ++i) {
        for (const std::string& reference : reached[i]->mentions.references) {
            if (takes_step(reference)) return true;
            const Symbol named = index.resolve(file, reference);
            if (named.outline != &file) continue;
            for (const Function* called :
                 named.type != nullptr ? file.methods_of(named.type->name) : std::vector{named.function}) {
                if (called != nullptr && !has(reached, called)) reached.push_back(called);
            }
        }
    }
    return false;
}

std::string inherited_entry(const Index& index, Origins& origins, const Symbol& type) {
    const auto has_own = [&](const std::string& name) {
        return type.outline->function(type.type->name + "." + name) != nullptr;
    };
    if (type.type->bases.empty()) return "";
    if (is_data_set(index, type)) return has_own("__getitem__") ? "" : "__getitem__";
    if (has_own("forward") || has_own("call") || has_own("__call__") || !is_model(index, origins, type)) return "";
    const Symbol method = call_method_of(index, type);
    if (method.function != nullptr) return is_abstract(*method.function) ? "" : last_part(method.function->name);
    const auto is_only = [&](std::string_view base) { return has_library_base(index, type, base); };
    // The frameworks' own bases do nothing when they are called.
    if (is_only("Module") || is_only(".Layer") || is_only("PreTrainedModel")) return "";
    return is_only("flax") ? "__call__" : is_only("keras") ? "call" : "forward";
}

}  // namespace mlassay
