#include "search/relevance.h"

#include <set>

#include "base/text.h"
#include "model/made_up.h"
#include "search/draw.h"

namespace mlassay {
namespace {

constexpr std::size_t kVariations = 5;
constexpr std::size_t kBorrowed = 3;
constexpr std::size_t kDrawnVariations = 30;  // most may be repeats, or break a precondition

void collect_arguments(const Record& call, const std::vector<std::size_t>& path, const std::string& prefix,
                       std::vector<CasePart>& parts) {
    for (std::size_t i = 0; i < call.fields.size(); ++i) {
        const Field& field = call.fields[i];
        Site site{field.domain.get(), path, field.name};
        site.path.push_back(i);
        const auto* constructor = field.role == Field::Role::receiver ? field.domain->as<Record>() : nullptr;
        if (constructor != nullptr) {
            collect_arguments(*constructor, site.path, std::get<CallForm>(constructor->form).name + ".", parts);
        } else {
            const auto* record = field.domain->as<Record>();
            const bool is_size =
                field.role == Field::Role::axis && !field.name.starts_with("batch") && field.name != "training";
            parts.push_back({std::move(site),
                             &field,
                             {prefix + field.name, field.source, true, false,
                              record != nullptr && std::holds_alternative<ArrayForm>(record->form), is_size}});
        }
    }
}

std::vector<Value> variations_of(const Site& site, const Case& failing, const std::vector<Case>& passing) {
    std::vector<Value> values;
    std::set<std::uint64_t> seen{fingerprint(value_at(failing, site))};
    const auto add = [&](Value value) {
        if (seen.insert(fingerprint(value)).second) values.push_back(std::move(value));
    };
    const std::size_t input = site.path[0];
    for (const Case& other : passing) {
        const auto same = std::ranges::find(other.inputs, failing.inputs[input].call, &Input::call);
        if (same != other.inputs.end() && values.size() < kBorrowed)
            add(input == 0 ? value_at(other, site) : same->value);
    }
    Drawer drawer({}, fingerprint(failing));
    for (std::size_t i = 0; i < kDrawnVariations; ++i)
        add(drawer.draw(*site.domain, i < 2 ? Style::sweep : Style::mixed));
    return values;
}

}  // namespace

std::vector<CasePart> variable_parts_of(const Case& whole) {
    std::vector<CasePart> parts;
    if (const auto* call = whole.arguments().domain->as<Record>()) collect_arguments(*call, {0}, "", parts);
    for (std::size_t i = 1; i < whole.inputs.size(); ++i) {
        const std::string& question = whole.inputs[i].call;
        if (is_detour(question) || (is_outage(question) && whole.inputs[i].value.index() == 0)) continue;
        const Field::Source source = source_of_answer(question);
        const std::string name =
            source == Field::Source::declared ? "the answer of " + last_part(question) : subject_of(question);
        parts.push_back({{whole.inputs[i].domain.get(), {i}, ""}, nullptr, {name, source, false}});
    }
    return parts;
}

std::optional<std::vector<RelevantPart>> relevant_parts(const Case& failing, const std::vector<Case>& passing,
                                                        const Trial& trial, std::size_t inputs) {
    std::vector<RelevantPart> relevant;
    for (const CasePart& part : variable_parts_of(failing)) {
        if (part.site.path[0] >= inputs) break;
        const std::vector<Value> variations = variations_of(part.site, failing, passing);
        std::size_t failures = 0;
        std::size_t detours = 0;
        RelevantPart label = part.label;
        for (std::size_t i = 0;
             i < variations.size() && failures + detours < 2 * kVariations && failures < kVariations && !label.is_cause;
             ++i) {
            Case varied = failing;
            value_at(varied, part.site) = variations[i];
            TrialResult outcome = trial(varied);
            // If the call was made more often, a loop got past the varied answer, and failed on a later one.
            const auto times_asked = [&](const Case& one) {
                return std::ranges::count(one.inputs, failing.inputs[part.site.path[0]].call, &Input::call);
            };
            if (outcome == TrialResult::same_failure && label.source == Field::Source::declared &&
                times_asked(varied) > times_asked(failing))
                outcome = TrialResult::something_else;
            if (outcome == TrialResult::no_budget) return std::nullopt;
            if (outcome == TrialResult::same_failure) ++failures;
            if (outcome == TrialResult::gone_elsewhere) ++detours;
            label.is_cause = outcome == TrialResult::something_else;
        }
        if (label.is_cause || detours > 0 || (failures == 0 && !variations.empty())) relevant.push_back(label);
    }
    return relevant;
}

}  // namespace mlassay
