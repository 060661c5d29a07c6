#include <fmt/ranges.h>

#include "base/text.h"
#include "judge/kinds.h"
#include "judge/line_fix.h"
#include "model/display.h"

namespace mlassay {

std::vector<std::string> nearest_labels(const Vocabulary& vocabulary, const std::string& text) {
    constexpr std::size_t kShown = 3;
    const std::string wanted = ascii_lower(text);
    std::vector<std::pair<double, std::string>> ranked;
    for (const Vocabulary::Entry& entry : vocabulary.entries()) {
        const std::string word = ascii_lower(entry.word);
        // A shared stem says more than a few letters that happen to agree.
        const auto stem = std::ranges::mismatch(word, wanted).in1 - word.begin();
        ranked.emplace_back(static_cast<double>(edit_distance(word, wanted)) - (0.75 * static_cast<double>(stem)),
                            entry.word);
    }
    const std::size_t count = std::min(kShown, ranked.size());
    std::ranges::partial_sort(ranked, ranked.begin() + static_cast<std::ptrdiff_t>(count));
    std::vector<std::string> labels;
    labels.reserve(count);
    for (std::size_t i = 0; i < count; ++i) labels.push_back(python_literal(ranked[i].second));
    return labels;
}

std::optional<Finding> unknown_label_finding(const Evidence& evidence, const ClauseFacts& facts) {
    constexpr std::size_t kMostUnknownNamed = 4;
    if (!facts.has_one_source || !facts.matches || !facts.vocabulary || facts.vocabulary->is_sample() ||
        facts.is_option)
        return std::nullopt;
    const Clause::Test& test = facts.clause->tests[0];
    if (facts.vocabulary->is_exact() && !has(facts.matches->met, true)) return std::nullopt;  // that is a dead branch
    std::vector<std::string> lines;
    std::size_t unknown = 0;
    for (std::size_t i = 0; i < test.constants.size(); ++i) {
        const Json& label = test.constants[i];
        if (facts.matches->met[i] || !label.is_string() || trim(label.get<std::string>()).empty() ||
            is_misspelled_label(facts, i))
            continue;
        const bool is_wrong_case = !facts.letter_case.empty() &&
                                   label != (facts.letter_case[0] == "lower" ? ascii_lower(label) : ascii_upper(label));
        // Code that serves several checkpoints also lists the names of their unnamed classes.
        if (ascii_upper(label).starts_with("LABEL_")) continue;
        if (is_wrong_case || ++unknown > kMostUnknownNamed) continue;
        lines.push_back(fmt::format("{} is not among the known labels of {}: the nearest are {}", python_literal(label),
                                    facts.call->method, fmt::join(nearest_labels(*facts.vocabulary, label), ", ")));
    }
    if (lines.empty()) return std::nullopt;
    if (unknown > kMostUnknownNamed) lines.push_back(fmt::format("and {} more", unknown - kMostUnknownNamed));
    Finding finding = start_clause_finding(evidence, kUnknownLabel, facts.clause->spot, to_text(test.constants[0]));
    finding.title = "a label in " + finding.frame.function + " that the service may never give";
    finding.message = fmt::format("{}", fmt::join(lines, "\n"));
    return finding;
}

}  // namespace mlassay
