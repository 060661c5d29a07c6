#include "examine/census_taking.h"

#include "base/text.h"
#include "scan/source_kinds.h"
#include "services/counted_libraries.h"

namespace mlassay {
namespace {

Place place_of(const ModelCall& call) { return {call.file->file, call.call->lines.first}; }

std::string target_name(const Outline& file, const Function& function) { return file.file + "::" + function.name; }

/// Whether the finding arose in a call of the model's own method.
bool arose_in(const Finding& finding, const Model& model) {
    const Symbol& method = model.method;
    if (method.function == nullptr || method.outline != model.type.outline ||
        method.function->owner != model.type.type->name)
        return false;
    const auto is_inside = [&](const Frame& frame) {
        return frame.place.file == method.outline->file && method.function->lines.holds(frame.place.line);
    };
    return is_inside(finding.frame) || std::ranges::any_of(finding.callers, is_inside) ||
           finding.target == target_name(*method.outline, *method.function);
}

bool has_returned(const Model& model, const Sightings& sightings) {
    return sightings.returned.contains(model.name) ||
           (model.method.function != nullptr &&
            sightings.returned.contains(model.name + "." + last_part(model.method.function->name)));
}

/// The name that its target has, if it has one, where a base has its code.
std::string inherited_target(const Model& model) {
    return model.name + "." + (model.method.function != nullptr ? last_part(model.method.function->name) : "forward");
}

bool is_excluded(const Annotations& annotations, const Function* function, const Class* type) {
    return (function != nullptr && annotations.of(*function).marks.has_kind("exclude")) ||
           (type != nullptr && annotations.of(*type).marks.has_kind("exclude"));
}

}  // namespace

CensusTaker::CensusTaker(Workspace& workspace) : workspace_(workspace), index_(workspace.index()) {
    for (const Selection& selection : workspace.selections()) {
        if (selection.named_by_user || !is_test_or_build_file(selection.file))
            selected_.emplace(selection.file, selection.name);
    }
    Origins origins(index_);
    models_ = find_models(index_, origins);
    calls_ = find_model_calls(index_, workspace.catalogue(), origins, models_);
}

Json CensusTaker::request() const {
    Json request;
    if (!models_.empty()) request["methods"] = counted_libraries().call_methods;
    for (const Model& model : models_) {
        const auto has_method = [&](std::size_t one) { return models_[one].method.function != nullptr; };
        if (model.method.function == nullptr && std::ranges::none_of(model.subclasses, has_method))
            request["inheriting"].push_back(model.name);
    }
    for (const ModelCall& call : calls_) {
        if (call.is_local)
            request["calls"][call.file->file].push_back({call.call->lines.first, last_part(call.call->callee)});
    }
    return request;
}

const ModelCall* CensusTaker::call_answered_at(const Place& site) const {
    const ModelCall* lazy = nullptr;
    const ModelCall* around = nullptr;
    for (const ModelCall& call : calls_) {
        if (call.file->file != site.file || call.is_presumed || call.call->lines.first > site.line) continue;
        if (call.call->lines.holds(site.line)) around = &call;
        if (call.holder == call.file->function_at(site.line) && counted_libraries().lazy.fit(call.call->callee))
            lazy = &call;
    }
    return around != nullptr ? around : lazy;
}

void CensusTaker::add(TargetOutcome& outcome, bool is_handed_answers) {
    TargetResult& result = outcome.result;
    stops_.add(outcome);
    has_outcomes_ = true;
    if (result.status != Status::tested) return;
    const auto has_run = [&](const Model& model) {
        return has_returned(model, result.sightings) ||
               std::ranges::any_of(outcome.findings, [&](const Finding& one) { return arose_in(one, model); });
    };
    for (const Model& model : models_) {
        // A base without code for a call runs only as one of its subclasses.
        const bool ran_as_base = model.method.function == nullptr &&
                                 std::ranges::any_of(model.subclasses, [&](auto one) { return has_run(models_[one]); });
        if (!ran_as_base && !has_run(model)) continue;
        models_that_ran_.insert(model.name);
        result.ran.insert(model.name);
    }
    std::set<Place> places = result.sightings.computed;
    for (const std::vector<Place>& stack : result.sightings.answered) {
        const Place& site = stack.front();
        if (site.file.empty() && is_handed_answers) continue;
        const ModelCall* call = call_answered_at(site);
        // A helper that retries gets the client's method from its caller.
        for (const Place& caller : std::span(stack).subspan(1)) {
            const ModelCall* outer = call == nullptr ? call_answered_at(caller) : nullptr;
            if (outer != nullptr && outer->call->is_handed_on) call = outer;
        }
        places.insert(call != nullptr ? place_of(*call) : site.file.empty() ? result.place : site);
    }
    for (const Place& place : places) result.ran.insert(place.text());
    calls_that_ran_.merge(places);
}

template <typename IsNamed>
bool CensusTaker::is_selected(const std::string& file, bool ran, IsNamed is_named) const {
    const auto [first, last] = selected_.equal_range(file);
    if (first == last || ran) return first != last;
    const Sieve* sieve = workspace_.sieve();
    return (sieve == nullptr || sieve->admits({file})) &&
           std::any_of(first, last, [&](const auto& entry) { return entry.second.empty() || is_named(entry.second); });
}

void CensusTaker::add_models(const Annotations& annotations, Census& census) const {
    for (const Model& model : models_) {
        const Class& type = *model.type.type;
        const Function* method = model.method.function;
        const bool ran = models_that_ran_.contains(model.name);
        const auto is_named = [&](const std::string& name) {
            return is_within(type.name, name) ||
                   (method != nullptr && name == type.name + "." + last_part(method->name));
        };
        if (!is_selected(model.type.outline->file, ran, is_named)) continue;
        const bool has_own =
            method != nullptr && method->owner == type.name && model.method.outline == model.type.outline;
        census.models.push_back(
            {.name = model.name,
             .place = {model.type.outline->file, type.line},
             .target = has_own ? target_name(*model.type.outline, *method) : inherited_target(model),
             .ran = ran,
             .is_excluded = is_excluded(annotations, method, &type)});
    }
}

void CensusTaker::add_calls(const Annotations& annotations, Census& census) const {
    std::set<Place> unforeseen = calls_that_ran_;
    const bool may_presume = models_.empty() && std::ranges::all_of(calls_, &ModelCall::is_presumed);
    for (const ModelCall& call : calls_) {
        if (call.is_presumed && !may_presume) continue;
        const Place place = place_of(call);
        const bool ran = unforeseen.erase(place) > 0;
        const auto is_named = [&](const std::string& name) { return is_within(call.holder->name, name); };
        if (!is_selected(place.file, ran, is_named)) continue;
        const bool may_run = has_outcomes_ && (call.library.empty() || call.is_local);
        census.calls.push_back(
            {.name = place.text(),
             .place = place,
             .target = target_name(*call.file, *call.holder),
             .library = call.library,
             .ran = ran,
             .is_excluded = is_excluded(annotations, call.holder, call.file->class_named(call.holder->owner)),
             .is_presumed = call.is_presumed,
             .stop = may_run && !ran ? stops_.before(*call.file, call.call->lines) : ""});
    }
    for (const Place& place : unforeseen) {
        if (selected_.contains(place.file)) census.calls.push_back({.name = place.text(), .place = place, .ran = true});
    }
}

/// What such a file holds can't be told, so it counts once, by what it imports.
void CensusTaker::add_unreadable_files(Census& census) const {
    for (const auto& [file, outline] : index_.outlines()) {
        if (!outline.unreadable || !is_selected(file, false, [](const std::string&) { return true; })) continue;
        const std::vector<std::string> modules = apparent_imports(index_, outline);
        const Counted whole{.name = file, .place = {file, 1}, .target = file};
        const auto is_framework = [](const std::string& one) {
            return has(counted_libraries().frameworks, first_part(one));
        };
        const auto is_library = [&](const std::string& one) { return is_model_library(workspace_.catalogue(), one); };
        if (std::ranges::any_of(modules, is_library)) {
            census.calls.push_back(whole);
        } else if (std::ranges::any_of(modules, is_framework)) {
            census.models.push_back(whole);
        }
    }
}

Census CensusTaker::census() const {
    const Annotations annotations(index_, {});
    Census census;
    add_models(annotations, census);
    add_calls(annotations, census);
    add_unreadable_files(census);
    settle(census);
    return census;
}

void settle(Census& census) {
    for (std::vector<Counted>* all : {&census.models, &census.calls}) {
        std::ranges::stable_sort(*all, {},
                                 [](const Counted& one) { return std::tuple(one.place, one.name, !one.ran); });
        const auto repeats = std::ranges::unique(*all, {}, &Counted::name);
        all->erase(repeats.begin(), repeats.end());
    }
    if (std::ranges::any_of(census.calls, &Counted::ran))
        std::erase_if(census.calls, [](const Counted& call) { return call.is_presumed && !call.ran; });
}

}  // namespace mlassay
