#include "judge/attribution.h"

#include "base/text.h"

namespace mlassay {
namespace {

using Source = Field::Source;

/// No value of any input would have avoided it.
bool is_plain_slip(const Finding& finding) {
    const bool is_of_type = finding.exception == "TypeError" ||
                            (finding.exception == "AttributeError" && !contains(finding.source_line, "self."));
    return finding.exception == "NameError" || (is_of_type && !contains(finding.message, "None"));
}

}  // namespace

bool is_undefined_name(const Finding& finding) { return is_one_of(finding.exception, {"NameError", "AttributeError"}); }

bool attribute(Finding& finding, std::vector<RelevantPart> relevant, MadeUp made_up, bool is_only_guessed) {
    const bool is_made_up = made_up != MadeUp::nothing;
    const auto is_caused_by = [&](Source source) {
        return std::ranges::any_of(relevant,
                                   [&](const RelevantPart& part) { return part.is_cause && part.source == source; });
    };
    const bool has_real_cause = is_caused_by(Source::declared) || is_caused_by(Source::media);
    if (is_made_up && !has_real_cause && is_caused_by(Source::stubbed)) return false;
    const bool follows_answer = made_up == MadeUp::choices &&
                                std::ranges::find(relevant, Source::declared, &RelevantPart::source) != relevant.end();
    const bool is_unexplained = is_made_up && !has_real_cause && !is_caused_by(Source::guessed) && !follows_answer;
    // What only leads the way to the failing line is not to blame.
    std::erase_if(relevant, [&](const RelevantPart& part) {
        const bool is_bystander = !part.is_cause || (has_real_cause && !part.is_argument);
        return part.source == Source::stubbed || (is_made_up && part.source == Source::guessed && is_bystander);
    });

    finding.matters.emplace();
    for (const RelevantPart& part : relevant) {
        if (!has(*finding.matters, part.name)) finding.matters->push_back(part.name);
    }
    const auto comes_from = [&](Source source) {
        return static_cast<std::size_t>(std::ranges::count(relevant, source, &RelevantPart::source));
    };
    if (comes_from(Source::declared) < relevant.size() || is_only_guessed)
        finding.severity = std::max(finding.severity, Severity::warning);
    // Then the guess is more likely wrong than the code.
    const bool is_guess_alone = is_made_up ? !has_real_cause && is_caused_by(Source::guessed)
                                           : !relevant.empty() && comes_from(Source::guessed) == relevant.size();
    if (is_guess_alone) finding.severity = Severity::note;
    if (is_unexplained && !is_plain_slip(finding)) {
        finding.severity = Severity::note;
        finding.caveat = "the run had made-up values, and mlassay could not rule them out as the cause";
    }
    return true;
}

}  // namespace mlassay
