#include "judge/kinds/swallowed_error.h"

#include <fmt/format.h>

#include "base/text.h"

namespace mlassay {
namespace {

// Fewer may all have had something in common by chance.
constexpr std::size_t kFewestOrdinaryCases = 5;

/// A missing key or a bad number may be the model's doing, and a handler is the right place for those.
bool is_slip(const Caught& caught, bool used_stub) {
    const Trace& failure = caught.failure;
    const std::string_view kind = failure.exception_class();
    const bool may_be_made_up = failure.involves_stub || (used_stub && (failure.involves_none || kind == "TypeError"));
    return caught.was_answered && !failure.deliberate && failure.library_file.empty() && !may_be_made_up &&
           is_one_of(kind, {"NameError", "UnboundLocalError", "AttributeError", "TypeError"});
}

Finding finding_for(const Evidence& evidence, const Caught& caught, std::string_view whose) {
    const Exception& exception = caught.failure.exceptions.at(0);
    Finding finding =
        start_finding(evidence, kSwallowedError, caught.failure.frames.back(), exception.classes[0], Pin::line);
    finding.exception = exception.classes[0];
    finding.title = fmt::format("a hidden {} in {}", finding.exception, finding.frame.function);
    finding.message = fmt::format("this fails on every ordinary answer{} ({}), and the handler at {} hides that", whose,
                                  summary_of(exception), caught.handler.text());
    finding.is_about_answers = true;
    return finding;
}

}  // namespace

void SwallowedErrors::observe(const Trace& trace, const std::vector<ServiceAnswer>& answers) {
    const auto is_plain = [](const ServiceAnswer& one) { return one.occasion.words.empty(); };
    if (answers.empty() || trace.had_outage || !std::ranges::all_of(answers, is_plain)) return;
    ++ordinary_cases_;
    std::set<Place> seen;
    for (const Caught& caught : trace.caught) {
        const Place place = caught.failure.last_place();
        if (is_slip(caught, trace.used_stub) && seen.insert(place).second)
            ++slips_.try_emplace(place, caught, 0).first->second.second;
    }
}

void SwallowedErrors::compare(const Trace& plain, const Trace& with_habit, std::string_view habit) {
    for (const Caught& caught : with_habit.caught) {
        const Place place = caught.failure.last_place();
        const auto is_there = [&](const Caught& other) { return other.failure.last_place() == place; };
        // The stubs gave the same values both times, so they are not the cause.
        if (is_slip(caught, false) && std::ranges::none_of(plain.caught, is_there))
            habitual_slips_.try_emplace(place, caught, habit);
    }
}

std::vector<Finding> SwallowedErrors::findings(const Evidence& evidence) const {
    std::vector<Finding> found;
    for (const auto& [place, slip] : slips_) {
        const auto& [caught, cases] = slip;
        if (cases >= kFewestOrdinaryCases && cases >= ordinary_cases_)
            found.push_back(finding_for(evidence, caught, ""));
    }
    for (const auto& [place, slip] : habitual_slips_) {
        Finding& finding = found.emplace_back(finding_for(evidence, slip.first, " of such a server"));
        finding.remarks.emplace_back("happens when", slip.second);
        finding.rarity = Rarity::now_and_then;
    }
    return found;
}

}  // namespace mlassay
