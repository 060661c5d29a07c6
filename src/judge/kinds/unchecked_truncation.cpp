#include "base/text.h"
#include "judge/kinds.h"

namespace mlassay {
namespace {

// A shorter text may be in a file by chance.
constexpr std::size_t kShortestTellingText = 6;

bool reads_ending(const Outline& file) {
    const auto is_ending = [](const std::string& name) {
        return contains_any(
            name, {"finish_reason", "finishReason", "stop_reason", "stopReason", "done_reason", "incomplete"});
    };
    return std::ranges::any_of(file.functions, [&](const Function& function) {
        const auto is_it = [&](const Mention& one) { return one.text() != nullptr && is_ending(*one.text()); };
        return std::ranges::any_of(function.mentions.references, is_ending) ||
               std::ranges::any_of(function.mentions.literals, is_it);
    });
}

}  // namespace

std::optional<Finding> unchecked_truncation_finding(const Evidence& evidence, const Place& site,
                                                    const Occasion& occasion) {
    const auto holds_it = [&](const std::string& text) { return contains(text, trim(occasion.cut_text)); };
    const Outline* file = evidence.index.outline(site.file);
    if (trim(occasion.cut_text).size() < kShortestTellingText ||
        std::ranges::none_of(evidence.trace.written, holds_it) || file == nullptr || reads_ending(*file))
        return std::nullopt;
    Finding finding = start_finding(evidence, kUncheckedTruncation, {site, ""}, "", Pin::line);
    finding.title = "a cut reply that " + finding.frame.function + " keeps";
    finding.message = "a reply that this request's limit on tokens cuts off is written to a file as if it were whole";
    finding.remarks.emplace_back("happens when", occasion.words);
    finding.is_about_answers = true;
    return finding;
}

}  // namespace mlassay
