#include "judge/clause_edit.h"

#include <fmt/ranges.h>

#include <cmath>

#include "base/text.h"

namespace mlassay {
namespace {

/// A part of one line.
class Span {
public:
    static std::optional<Span> of(const Evidence& evidence, const Goal& goal, const std::string& name) {
        const Json& where = member(goal.comparison, name);
        if (!where.is_array()) return std::nullopt;
        const Place place{goal.spot.place.file, where.at(0)};
        Span span(place, evidence.source_line(place), where.at(1), where.at(2));
        return span.end_ <= span.line_.size() ? std::optional(span) : std::nullopt;
    }

    [[nodiscard]] std::string text() const { return line_.substr(start_, end_ - start_); }
    [[nodiscard]] Edit replaced(const std::string& text) const {
        return {place_, line_.substr(0, start_) + text + line_.substr(end_), line_};
    }

private:
    Span(Place place, std::string line, std::size_t start, std::size_t end)
        : place_(std::move(place)), line_(std::move(line)), start_(start), end_(end) {}

    Place place_;
    std::string line_;
    std::size_t start_;
    std::size_t end_;
};

std::string literal_like(const Goal& goal, const std::string& model, std::string label) {
    // Where every label has a capital, a literal without one is compared after `lower()`.
    const bool lacks_capital = member(goal.call->settings, "capitalised") == true && model == ascii_lower(model);
    if (goal.letter_case == "lower" || lacks_capital) label = ascii_lower(label);
    if (goal.letter_case == "upper") label = ascii_upper(label);
    const std::string quote(1, model.back());
    const std::string escaped = to_text(label);  // JSON's escapes are Python's too
    const std::string inner = replace_all(escaped.substr(1, escaped.size() - 2), "\\\"", "\"");
    return quote + replace_all(inner, quote, "\\" + quote) + quote;
}

}  // namespace

std::optional<Edit> with_labels(const Evidence& evidence, const Goal& goal, const std::vector<std::string>& labels) {
    const std::optional<Span> last = Span::of(evidence, goal, "last_constant");
    if (!last || labels.empty()) return std::nullopt;
    std::vector<std::string> literals;
    literals.reserve(labels.size());
    for (const std::string& label : labels) literals.push_back(literal_like(goal, last->text(), label));
    const std::string added = fmt::format("{}", fmt::join(literals, ", "));
    const std::string form = text_member(goal.comparison, "form");
    if (form == "case") return last->replaced(fmt::format("{} | {}", last->text(), fmt::join(literals, " | ")));
    if (form == "listed") return last->replaced(last->text() + ", " + added);

    const std::optional<Span> whole = Span::of(evidence, goal, "whole");
    const std::optional<Span> subject = Span::of(evidence, goal, "subject");
    const std::optional<Span> other = Span::of(evidence, goal, "other");
    if (!whole || !subject || !other) return std::nullopt;
    const bool is_negated = goal.comparison.at("negated");
    const std::string_view negation = is_negated ? "not " : "";
    // The categories that a fix adds lie below the clause's own, and so do the ones that no input showed.
    if (form == "==" && goal.task == "topics")
        return whole->replaced(fmt::format("{}{}.startswith({})", negation, subject->text(), other->text()));
    if (form == "==")
        return whole->replaced(fmt::format("{} {}in ({}, {})", subject->text(), negation, other->text(), added));
    if (form != "contains") return std::nullopt;
    if (labels.size() == 1 && !is_negated && goal.comparison.at("is_operand") == false)
        return whole->replaced(fmt::format("{} or {} in {}", whole->text(), added, subject->text()));
    return whole->replaced(fmt::format("{0}any({1} in {2} for {1} in ({3}, {4}))", negation,
                                       contains(whole->text(), "wanted") ? "keyword" : "wanted", subject->text(),
                                       other->text(), added));
}

std::optional<Edit> with_cut(const Evidence& evidence, const Goal& goal, double cut, double weight) {
    const std::string form = text_member(goal.comparison, "form");
    const std::optional<Span> constant = Span::of(evidence, goal, "last_constant");
    if (!constant || !is_one_of(form, {"<", "<=", ">", ">="})) return std::nullopt;
    if (weight == 0) return constant->replaced(fmt::to_string(cut));
    const std::optional<Span> whole = Span::of(evidence, goal, "whole");
    const std::optional<Span> subject = Span::of(evidence, goal, "subject");
    if (!whole || !subject || !subject->text().ends_with(".score") || contains_any(subject->text(), {"(", " "}))
        return std::nullopt;
    return whole->replaced(fmt::format("{} {} {} * {}.magnitude {} {}", subject->text(), weight < 0 ? '-' : '+',
                                       std::abs(weight), before_last_part(subject->text()), form, cut));
}

}  // namespace mlassay
