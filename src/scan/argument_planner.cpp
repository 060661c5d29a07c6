#include "scan/argument_planner.h"

#include "base/text.h"
#include "model/signature.h"
#include "scan/answer_callers.h"
#include "scan/network_inputs.h"
#include "scan/parsed_answers.h"
#include "scan/stubbed_inputs.h"

namespace mlassay {
namespace {

/// The first parameter that needs a value and has no source for one.
std::string unconstrained(const Function& function, const Marks& marks, const Inferences& inferred) {
    for (const Parameter& parameter : function.parameters) {
        if (parameter.required && !marks.constrains(parameter.name) && !inferred.contains(parameter.name))
            return parameter.name;
    }
    return "";
}

/// A function whose annotations look mistaken is run, since the runner's error helps more than "no constraint".
bool may_be_mistaken(const Function& function, const Marks& marks) {
    const auto is_parameter = [&](const std::string& name) {
        return std::ranges::find(function.parameters, name, &Parameter::name) != function.parameters.end();
    };
    return marks.has_kind("mistake") || !std::ranges::all_of(marks.constrained, is_parameter);
}

}  // namespace

bool has_only_hints(const Marks& marks) {
    return std::ranges::all_of(marks.kinds, [](const std::string& kind) { return kind == "hints"; });
}

Symbol owner_of(const Symbol& method) {
    return {method.outline, nullptr, method.outline->class_named(method.function->owner)};
}

Function implied_constructor(const Class& type) {
    Function constructor{{type.name + ".__init__", type.line, {type.line, type.line}, {}, {}}, type.name};
    if (type.has_decorator("dataclass")) {
        for (const Name& field : type.required_fields) constructor.parameters.push_back({field, true, {}});
    }
    return constructor;
}

ArgumentPlanner::ArgumentPlanner(const Index& index, const Catalogue& catalogue, const Annotations& annotations,
                                 ServiceFinder& services, Origins& origins)
    : index_(index),
      catalogue_(catalogue),
      annotations_(annotations),
      services_(services),
      origins_(origins),
      directory_(index),
      is_annotest_(index.imports("annotest")) {}

ServiceRoute ArgumentPlanner::route_for(const Symbol& symbol, const Marks& marks) {
    const bool may_be_tested = !marks.kinds.empty() || unconstrained(*symbol.function, marks, {}).empty() ||
                               takes_tensors(index_, origins_, symbol);
    return may_be_tested || !services_.is_known_to_reach_none(symbol) ? services_.route_of(symbol) : ServiceRoute{};
}

std::optional<std::string> ArgumentPlanner::plan(const Symbol& symbol, ServiceRoute& route, Target& target,
                                                 Annotated& annotated) {
    const Function& function = *symbol.function;
    const Symbol owner = owner_of(symbol);
    target.service_calls = route.calls;
    target.collaborators = route.collaborators;
    if (annotated.marks.kinds.empty() && !is_annotest_) add_what_is_handed(symbol, route, target);
    const bool is_network = !is_annotest_ && !contains(function.name, "<locals>") && target.parsed.empty() &&
                            needs_learning(symbol, annotated.marks);
    const bool builds_client = is_network && function.needs_instance() && add_calls_of_constructor(owner, target);
    const bool reaches_service = !target.service_calls.empty();
    if (reaches_service) target.inferred = infer(symbol, annotated.marks, target);
    if (is_network && (!reaches_service || leave_to_learning(function, route, target.inferred)))
        target.kind = builds_client ? TargetKind::network_caller : TargetKind::network;
    const std::string missing = unconstrained(function, annotated.marks, target.inferred);
    if (!missing.empty() && !target.is_network() && !may_be_mistaken(function, annotated.marks))
        return missing_annotation_advice(missing);
    if (!function.needs_instance() || (!reaches_service && target.is_network())) return std::nullopt;
    return plan_construction(owner, route, target, annotated);
}

/// The class of its instance, and the answers among its arguments. One that the project hands an answer to is
/// tested through that caller, which may have checked it first.
void ArgumentPlanner::add_what_is_handed(const Symbol& symbol, ServiceRoute& route, Target& target) {
    if (!route.calls.empty()) {
        target.implementations = route.implementations;
        return;
    }
    target.parsed = parsed_answers(catalogue_, *symbol.function);
    if (target.parsed.empty() || !callers_with_answers(index_, services_, symbol).empty()) return target.parsed.clear();
    route = services_.route_of(symbol);
    target.implementations = route.implementations;
    for (const auto& [parameter, answer] : target.parsed) {
        if (!has(target.service_calls, answer.call)) target.service_calls.push_back(answer.call);
    }
}

/// Whoever has annotated some of it wants no guesses for the rest. A layer's hints leave its widths open.
bool ArgumentPlanner::needs_learning(const Symbol& symbol, const Marks& marks) const {
    const Function& function = *symbol.function;
    if (!has_only_hints(marks) || !takes_tensors(index_, origins_, symbol)) return false;
    if (!function.needs_instance()) return !unconstrained(function, marks, {}).empty() || function.is_variadic;
    // Where nothing is to be learned, any failure is a finding.
    const Symbol constructor = index_.method(owner_of(symbol), "__init__");
    const bool is_built_freely = constructor.function != nullptr && !constructor.function->is_variadic &&
                                 unconstrained(*constructor.function, {}, {}).empty();
    if (is_built_freely && function.parameters.empty() && !function.is_variadic) return false;
    return annotations_.of_constructor(owner_of(symbol)).marks.kinds.empty();
}

/// A layer may ask a service while it is built, or only make its client there. True if it does either.
bool ArgumentPlanner::add_calls_of_constructor(const Symbol& type, Target& target) {
    const Symbol constructor = index_.method(type, "__init__");
    if (!services_.has_any() || constructor.function == nullptr) return false;
    const ServiceRoute route = services_.route_of(constructor);
    for (const std::string& call : route.calls) {
        if (!has(target.service_calls, call)) target.service_calls.push_back(call);
    }
    return !route.calls.empty() || std::ranges::any_of(route.reach.functions, [&](const Code* code) {
        return services_.uses_client(code->symbol());
    });
}

/// The reason, where there is no way to build the instance.
std::optional<std::string> ArgumentPlanner::plan_construction(const Symbol& type, const ServiceRoute& route,
                                                              Target& target, Annotated& annotated) {
    const Annotated construction = annotations_.of_constructor(type);
    annotated.files.insert(construction.files.begin(), construction.files.end());
    if (construction.marks.has_kind("cc_example")) return std::nullopt;
    const Function implied = implied_constructor(*type.type);
    Symbol constructor = index_.method(type, "__init__");
    if (constructor.function == nullptr) constructor = {type.outline, &implied};
    if (!target.service_calls.empty()) target.inferred_for_constructor = infer(constructor, construction.marks, target);
    if (target.is_network()) {
        leave_to_learning(*constructor.function, route, target.inferred_for_constructor);
        return std::nullopt;
    }
    const std::string missing =
        unconstrained(*constructor.function, construction.marks, target.inferred_for_constructor);
    return missing.empty() ? std::nullopt : std::optional(missing_annotation_advice(missing, type.type->name));
}

Inferences ArgumentPlanner::infer(const Symbol& function, const Marks& marks, const Target& target) {
    Inferences inferred;
    for (const Parameter& parameter : function.function->parameters) {
        if (has(marks.constrained, parameter.name.text())) continue;
        const std::optional<Inference> found =
            infer_service_input(directory_, catalogue_, function, parameter, target.service_calls);
        // A default such as "photo.jpg" names a file that may well be missing here.
        const bool is_media = found && found->constraint.contains("form") && marks.kinds.empty();
        const bool is_answer = target.parsed.contains(parameter.name);
        if (!is_answer && found && (parameter.required || is_media)) {
            inferred[parameter.name] = *found;
        } else if (is_answer || parameter.required) {
            inferred[parameter.name] = stub_for(parameter);
        }
    }
    return inferred;
}

}  // namespace mlassay
